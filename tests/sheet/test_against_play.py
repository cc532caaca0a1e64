"""Random rules: whoever follows the sheet gets what the game gives."""

import itertools
import random

import pytest

from rulewright.sheet import build
from sheet.reader import Reader, SaysLess
from support import rules_of

STATES = ("gold", "luck", "fame")
TABLE = "".join(f'state {name} "{name.title()}": int = 0\n' for name in STATES)
TABLE += "state secret: hidden int = 1\n"
TABLE += 'move set_up "Set up" (a: int, b: int, c: int)\ngold = a\nluck = b\nfame = c\nend\n'


class Author:
    def __init__(self, seed, dice):
        self.random, self.dice, self.count, self.rules = random.Random(seed), dice, 0, []

    def number(self, names, depth):
        pick = self.random.choice
        if depth <= 0:
            return pick([*names, *names[-2:], pick("0123"), "(-2)", *["d6"] * self.dice])
        a, b = (self.number(names, depth - pick([1, 1, 2])) for _ in "ab")
        return pick(
            [
                f"({a} + {b})", f"({a} - {b})", f"({a} * {b})", f"(-{a})", f"max({a}, {b})",
                f"min({a}, {b})", f"abs({a} - {b})", f"({a} / {pick('23')})",
                f"({a} * {b} / 2 * {pick(names)})", f"({a} - {b} + {pick(names)})",
                pick([f"({a} % {pick('23')})", f"divide_up({a}, {pick('23')})"]),
                f"(if {self.test(names, depth - 1)} then {a} else {b})",
            ]
        )  # fmt: skip

    def test(self, names, depth):
        pick = self.random.choice
        if depth <= 0 or self.random.random() < 0.4:
            sign = pick(["<", "<=", ">", ">=", "==", "!="])
            left = pick(names)
            others = [name for name in names if name != left]
            return f"{left} {sign} {self.number(others, pick([0, 0, depth]))}"
        a, b = (self.test(names, depth - 1) for _ in "ab")
        return pick([f"({a} and {b})", f"({a} or {b})", f"(not ({a}))", f"(not ({a} or {b}))"])

    def fresh(self):
        self.count += 1
        return "v" + "".join(chr(97 + int(digit)) for digit in str(self.count))

    def block(self, names, depth, looping=False, size=None):
        pick, names, lines = self.random.choice, list(names), []

        def inner(looping=looping):
            body = self.block(names, depth - 1, looping) if self.random.random() < 0.85 else ""
            body = "fame += 1\n" * self.dice + body
            return body + pick(["", "", "", "\nreturn", "\nstop" * looping])

        def test():
            return "secret > 0" if self.random.random() < 0.1 else self.test(names, pick([0, 1]))

        kinds = ["let", "let", "set", "set", "set"]
        for _ in range(size or pick([1, 2])):
            value = self.number(names, pick([0, 1]))
            match pick(kinds + ["if", "if", "match", "for", "call"] * (depth > 0)):
                case "let":
                    name = self.fresh()
                    label = pick(["", "", f' "{name.title()}"', ' "Gold"'])
                    lines.append(f"let {name}{label}{pick(['', '', ': 0..3'])} = {value} + 0")
                    names.append(name)
                case "set":
                    lets = [name for name in names if name[0] == "v" and not self.dice]
                    target = pick([*STATES * 3, *lets[-1:]])
                    lines.append(f"{target} {pick(['=', '+=', '-='])} {value}")
                case "if":
                    lines += [f"if {test()}", inner()]
                    for _ in range(pick([0, 0, 1, 2])):
                        lines += [f"elif {test()}", inner()]
                    lines += [*pick([[], ["else", inner()]]), "end"]
                case "match":
                    lines += [f"match {pick(STATES)} + {value}"]
                    lines += pick([[], [f"case 1+ if {test()}", inner()]])
                    lines += ["case 3+", inner(), "case 0-2", inner(), "else", inner(), "end"]
                case "for":
                    lines += [f"for {self.fresh()} in 1..{pick('23')}", inner(True), "end"]
                case "call":
                    rule, given = self.fresh(), self.fresh()
                    body = f"fame += {given}\n" * self.dice + self.block(
                        [*STATES, given], depth - 1
                    )
                    self.rules.append(f"rule do_{rule}({given}: int)\n{body}\nend")
                    lines.append(f"do_{rule}({value})")
        return "\n".join(lines)


def sheets(bodies, more="", lang="en"):
    moves = "".join(f'move m{at} "M"\n{body}\nend\n' for at, body in enumerate(bodies))
    rules = rules_of(f"{TABLE}{moves}{more}")
    made = build(rules, lang=lang)
    return rules, {move.id: move.lines for move in made.moves}, made.procedures


def played(rules, move, start, dice=()):
    game = rules.new_game(1)
    game.run("set_up", dict(zip("abc", start, strict=True)))
    game.run(move, dice=list(dice))
    return {name.title(): game.state[name] for name in STATES}


@pytest.mark.parametrize("lang", ["en", "ru", "ja"])
def test_every_reading_of_a_formula_gives_what_play_gives(lang):
    author, bodies, read = Author(7, dice=False), [], 0
    for _ in range(90):
        first = author.number(STATES, 1)
        bodies.append(f"let part = {first}\ngold = {author.number([*STATES, 'part'], 2)}")
    rules, told, _ = sheets(bodies, lang=lang)
    reader = Reader(lang)
    for at, body in enumerate(bodies):
        formula = told[f"m{at}"][-1].text.partition("Gold → ")[2]
        formula = "" if reader.says_less(formula) else formula
        read += bool(formula)
        for _ in range(3 if formula else 0):
            start = [author.random.randint(-4, 7) for _ in STATES]
            reader.values = dict(zip(map(str.title, STATES), start, strict=True))
            readings = {reading() for reading in reader.number(formula)}
            assert readings == {played(rules, f"m{at}", start)["Gold"]}, (body, formula)
    assert read > 60


@pytest.mark.parametrize("seed", range(2))
def test_following_the_sheet_gives_what_play_gives(seed):
    """Both take the same dice in turn, so where there are dice, every branch has an effect."""
    author = Author(seed, dice=seed % 2)
    bodies = [author.block(STATES, 2, size=4) for _ in range(40)]
    rules, told, procedures = sheets(bodies, "\n".join(author.rules))
    reader, followed = Reader(procedures=procedures), 0
    for at, body in enumerate(bodies):
        for _ in range(4):
            start = [author.random.randint(-2, 5) for _ in STATES]
            dice = [author.random.randint(1, 6) for _ in range(200)]
            right = played(rules, f"m{at}", start, dice)
            found = follow(reader, told[f"m{at}"], start, dice, right)
            assert found is not False, (body, author.rules, start, dice[:9])
            followed += bool(found)
    assert followed > 60


def hooks_on(author, routine, parameter):
    pick, names, hooks = author.random.choice, [*STATES, parameter], ""
    for time in author.random.sample(["before", "before", "after"], pick([1, 2])):
        test = pick(["", f" if {author.test(names, 0)}"])
        change = f"{parameter} {pick(['=', '+='])} {author.number(names, 0)}" * (time == "before")
        hooks += f"{time} {routine}{test}\n{change}\n{author.block(names, 0)}\nend\n"
    return hooks


def test_following_the_sheet_gives_what_play_gives_under_hooks():
    """A move, the check that it uses and a rule that it calls each have hooks."""
    author, text, count = Author(3, dice=False), TABLE, 30
    pick = author.random.choice
    for at in range(count):
        first, given = author.number(STATES, 0), author.number([*STATES, "extra"], pick([0, 1]))
        text += f"""
            rule r{at}(amount "Amount": int)
              {author.block([*STATES, "amount"], 0)}
            end
            check c{at} "C" (bonus "Bonus": int)
              match d6 + bonus
              case 4+: outcome hit
              case 3-: outcome miss
              end
            end
            move m{at} "M" (extra "Extra": int = {pick("123")}) uses c{at}(bonus = {given})
              let part = {first}
              r{at}({pick(["2", "part", "extra"])})
              fame += part
            on hit
              {author.block([*STATES, "extra", "part"], 0)}
            end
            before c{at} if {author.test([*STATES, "bonus"], 0)}
              {pick(["luck", "gold"])} += 1
              bonus += {author.number(STATES, 0)}
            end
        """
        text += hooks_on(author, f"r{at}", "amount") + hooks_on(author, f"m{at}", "extra")
    rules = rules_of(text)
    made = build(rules, lang="en")
    reader, followed = Reader(procedures=made.procedures), 0
    for move in (each for each in made.moves if each.id != "set_up"):
        for _ in range(4):
            start, dice = [author.random.randint(-2, 5) for _ in STATES], [pick(range(1, 7))]
            found = follow(reader, move.lines, start, dice, played(rules, move.id, start, dice))
            assert found is not False, (move.id, start, dice)
            followed += bool(found)
    assert followed > count * 2


def follow(reader, lines, start, dice, right):
    """Whether some way to take each "sometimes" ends right. None if the sheet says too little."""
    values, pending, unsure = dict(zip(right, start, strict=True)), [()], False
    for _ in range(300):
        if not pending:
            return None if unsure else False
        guesses = pending.pop()
        try:
            ended = reader.play(lines, values, dice, itertools.chain(guesses, iter(_guess, None)))
        except _Open:
            pending += [(*guesses, True), (*guesses, False)]
        except (SaysLess, KeyError) as error:
            assert isinstance(error, SaysLess) or guesses, error
            unsure |= isinstance(error, SaysLess)
        else:
            if all(ended[name] == value for name, value in right.items()):
                return True
    return None


class _Open(Exception):
    pass


def _guess():
    raise _Open
