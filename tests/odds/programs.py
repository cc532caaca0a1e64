"""Seeded random programs with few enough chances to go through one by one."""

import random

START = """
Hero:
  ada: {name: Ada}
  bo: {name: Bo, hp: 2}
"""

PRELUDE = """
state gold: 0..6 = 2
state log: list of int
state noise: 0.. = 0
entity Hero
  name: text
  hp: 0..3 = 3
  hand: list of loot
  trust: 0..2 per Hero = 0
end
deck loot
  worth: 0..3 = 0
  tone: 1..2 = 1
  action use(n: int)
end
card coin in loot
  each tone in 1..2
  each worth in 1..2
  action use
    gold += worth
  end
end
card trap in loot
  copies 2
  action use
    gold -= d2
  end
end
event alarm(n: int)
invariant solvent: gold != 5
rule best(dice: pool) -> int
  return highest(dice)
end
rule throw(n: int) -> pool
  return (n)d3
end
rule down(n: int) -> int
  if n <= 0 or d2 == 1
    return n
  end
  return 1 + down(n - 1) * 2
end
"""


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.chances = 0
        self.names = 0
        self.callable = set()

    def one(self, *ways):
        way = self.random.choice(ways)
        return way() if callable(way) else way

    def lucky(self, share=0.5):
        """Whether to write one more chance."""
        taken = self.chances > 0 and self.random.random() < share
        self.chances -= taken
        return taken

    def fresh(self, letter):
        self.names += 1
        return f"{letter}{self.names}"

    def named(self, scope, letter):
        return [name for name in scope if name[0] == letter]

    def small(self, scope):
        return self.one("1", "2", *(f"min(abs({n}), 3)" for n in self.named(scope, "n")[-1:]))

    def pool(self, scope):
        known = self.named(scope, "p")
        if known and self.random.random() < 0.7:
            return self.one(*known)
        if not self.lucky(0.9):
            return self.one(*known, "throw(0)")
        return self.one(
            "2d3",
            "3d2",
            "2d4",
            "roll(2, [-1, 0, 0, 2])",
            "reroll(2d3, 1)",
            "join(1d3, 2d2)",
            lambda: f"({self.small(scope)})d3",
            lambda: f"throw({self.small(scope)})",
            lambda: f"keep_{self.one('highest', 'lowest')}(3d3, {self.small(scope)})",
        )

    def reading(self, scope):
        pool, number = self.pool(scope), self.one("1", "2", "gold", *self.named(scope, "n"))
        return self.one(
            f"sum({pool})",
            f"highest({pool})",
            f"lowest({pool})",
            f"best({pool})",
            f"count({pool}, {number})",
            f"count({pool}, {number}..3)",
            f"sum(keep_highest({pool}, {number}))",
            f"sum(keep_lowest({pool}, {number}))",
            f"(first({pool}) or 0)",
            f"size(distinct({pool}))",
            f"size(x in {pool} where x > {number})",
        )

    def number(self, scope, depth=0):
        if depth < 2 and self.random.random() < 0.4:
            sign = self.one("+", "+", "-", "-", "*", "/")
            terms = [self.number(scope, depth + 1) for _ in range(self.one(2, 2, 3))]
            return "(" + f" {sign} ".join(terms) + ")"
        if self.named(scope, "p") and self.random.random() < 0.5:
            return self.reading(scope)
        if self.lucky(0.45):
            return self.one(
                "d2",
                "d3",
                "down(2)",
                lambda: self.reading(scope),
                lambda: self.reading(scope),
                "draw(loot).worth",
                "sum(x.worth for x in draw(loot, 2))",
                "size(distinct(draw(loot, 2)))",
                "sum(d2 for x in 1..2)",
                "highest(d2 + x for x in 1..2)",
                "random([1, 1, 4])",
                '(ask number 1..3 "How many?")',
                'size(pick up to 2 of [1, 1, 2] "Which?")',
                *(["helper(gold)"] * 3 if "helper" in self.callable else []),
                *(["trial(1).total"] * 2 if "trial" in self.callable else []),
            )
        known = [*self.named(scope, "n") * 3, *(f"{c}.worth" for c in self.named(scope, "c"))]
        known += [f"{hero}.hp" for hero in self.named(scope, "h")]
        return self.one("1", "2", "gold", "size(log)", "size(loot.pile)", *known)

    def test(self, scope):
        cards = self.named(scope, "c")
        if cards and self.random.random() < 0.4:
            return f"{cards[-1]} == {self.one(cards[0], 'trap', 'coin_1_2')}"
        test = f"{self.number(scope, 1)} {self.one('<', '>=', '==', '!=')} {self.number(scope, 2)}"
        if self.random.random() < 0.25:
            return f"{test} {self.one('and', 'or')} {self.test(scope)}"
        return test

    def block(self, scope, depth, leave, size=None):
        scope = list(scope)
        count = size or self.random.randint(1, 2)
        return [line for _ in range(count) for line in self.statement(scope, depth, leave)], scope

    def statement(self, scope, depth, leave):
        if depth < 2 and self.random.random() < 0.4:
            return self.compound(scope, depth, leave)
        kind = self.one(*"llllppaaaagggrehhcco")
        numbers, heroes, cards = (self.named(scope, letter) for letter in "nhc")
        changeable = [name for name in numbers if not name.startswith("ni")]
        if kind == "a" and changeable:
            return [f"{self.one(*changeable)} {self.one('=', '+=', '-=')} {self.number(scope)}"]
        if kind == "g":
            return [f"{self.one('gold', 'gold', 'log', 'noise')} += {self.number(scope, 1)}"]
        if kind == "r":
            return [self.one(lambda: f"require {self.test(scope)}", "pay 2 from gold")]
        if kind == "e" and "alarm" in self.callable:
            return [f"emit alarm({self.number(scope, 2)})"]
        if kind == "o" and "outcome" in self.callable:
            return [f"outcome {self.one('good', 'bad')}"]
        if kind == "h" and heroes:
            hero = self.one(*heroes)
            ways = [f"{hero}.hand += {card}" for card in cards]
            ways += [f"{hero}.trust[{heroes[0]}] += 1", f"limit 1 per alarm for {hero}"]
            return [self.one(f"{hero}.hp -= {self.number(scope, 2)}", f"delete {hero}", *ways)]
        if kind == "c" and cards:
            card = self.one(*cards)
            ways = [f"{how}({card})" for how in ("put_back", "put_on_top", "discard", "take_out")]
            return [self.one(f"{card}.use(1)", "shuffle(loot)", *ways)]
        if kind == "p" and self.named(scope, "p") and self.random.random() < 0.3:
            name = self.named(scope, "p")[-1]
            return [f"{name} = {self.one(f'keep_highest({name}, 1)', f'join({name}, 1d2)')}"]
        if kind == "p":
            letter, value = "p", self.pool(scope)
        elif kind == "c" and self.lucky(0.9):
            letter, value = "c", "draw(loot)"
        elif kind == "h" and self.lucky():
            letter, value = "h", 'pick one of Hero "Who?"'
        else:
            letter, value = "n", self.number(scope)
        scope.append(self.fresh(letter))
        return [f"let {scope[-1]} = {value}"]

    def compound(self, scope, depth, leave):
        def body(*names, leave=leave):
            lines, inner = self.block([*scope, *names], depth + 1, leave)
            if self.random.random() < 0.2:
                lines.append(self.one(*leave).replace("?", self.number(inner, 2)))
            return lines

        kind, in_loop = self.one(*"iiimmffwcs"), [*leave, "stop", "stop"]
        if kind == "m":
            cases = [f"case 2 if {self.test(scope)}", *body(), "case 1-", *body(), "else", *body()]
            return [f"match {self.number(scope, 1)}", *cases, "end"]
        if kind == "f":
            name = self.fresh("ni")
            items = self.one("1..2", lambda: f"1..{self.small(scope)}", lambda: self.pool(scope))
            return [f"for {name} in {items}", *body(name, leave=in_loop), "end"]
        if kind == "w":
            name = self.fresh("w")
            head = [f"let {name} = 0", f"while {name} < 2 and ({self.test(scope)})", f"{name} += 1"]
            return [*head, *body(leave=in_loop), "end"]
        if kind in "cs" and self.lucky(0.9):
            head = self.one("choose 1", "choose any") if kind == "c" else "spend up to 2"
            leaving = leave if kind == "c" else in_loop
            first, second = body(leave=leaving), body(leave=leaving)
            return [head, "option a", *first, "option b if gold < 4", *second, "end"]
        otherwise = ["else", *body()] if self.random.random() < 0.5 else []
        return [f"if {self.test(scope)}", *body(), *otherwise, "end"]


def program(seed):
    """The text of a pack with `main`, the modules to switch on, and an expression to observe."""
    writer = Writer(seed)

    def body(scope, chances, size, leave="return"):
        writer.chances = chances
        return writer.block(scope, 0, [leave], size)

    lines, scope = body(["ni"], 1, 2, "return ?")
    text = ["rule helper(ni: int) -> int", *lines, f"return {writer.number(scope)}", "end"]
    text += ["upon alarm", *body([], 1, 1)[0], "end"]
    writer.callable |= {"helper", "alarm"}
    lines, rolled = body(["ni"], 1, 1, "gold += 1")
    text += ["check trial(ni: int)", *lines, "let pool = 2d3", "let total = highest(pool) + ni"]
    text += ["match total", "case 4+: outcome good", "else: outcome bad", "end", "end"]
    writer.callable |= {"trial"}
    if seed % 2:
        lines, scope = body([], 4, 5, "return ?")
        text += ["rule main() -> int", *lines, f"return {writer.number(scope)}", "end"]
        replacement = ["replace rule main() -> int", "return original() + d2", "end"]
    else:
        lines, scope = body(["hero"], 2, 2)
        seen = [*scope, *(name for name in rolled if name != "ni"), "pool"]
        writer.callable |= {"outcome"}
        text += ["move main(hero: Hero) uses trial(ni = gold - 2)", *lines]
        text += ["on good", *body(seen, 1, 2)[0], "on good, bad", *body(seen, 1, 1)[0], "end"]
        replacement = ["replace check trial", "original(ni + d2 - 1)", "end"]
        replacement += ["extend move main", "on bad", *body(["hero"], 1, 1)[0], "end"]
    text += ["module more", *replacement, "end"]
    observed = writer.one(None, None, "gold", "log", "noise", "ada.hp", "ada.hand", "loot.discards")
    return PRELUDE + "\n".join(text) + "\n", writer.one([], [], ["more"]), observed


# Suffixes, tables, presets, hooks and abilities

FIGHTERS = """
state gold: 0..6 = 2
state log: list of int
state noise: 0.. = 0
state cap: 1..4 = 3
state damage: dice = 1d2+1
entity Hero
  name: text
  most: 1..cap = cap
  hp: 0..most = most
  least: 0..2 = 0
  mood: least..3 = least
  hand: list of loot
  trust: 0..2 per Hero = 0
  traits: list of ability
end
preset imp of Hero
  most = 2
  traits = [keen]
end
preset ox of Hero
  least = 1
end
table luck d3
  1: 0
  2: d2
  3+: roll(odd) + gold
end
table odd
  1 weight 2
  find()
end
table tale
  "rain" weight 2
  "{d2} wolves and {odd} boars"
end
rule find() -> int
  noise += 1
  return noise
end
""" + PRELUDE[PRELUDE.index("deck loot") :]


class FightWriter(Writer):
    def pool(self, scope):
        if self.named(scope, "p") or self.random.random() < 0.3 or not self.lucky(0.9):
            return super().pool(scope)
        return self.one(
            "3d2kh2",
            "2d3dl1",
            "2d2ro1",
            "3d2kl2ro1",
            "2d3mi2",
            "2dF",
            lambda: f"({self.small(scope)})d(cap)kh1",
            "keep_highest([d2, d3 + 1, 2], 2)",
            "keep_lowest((roll(luck) for i in 1..2), 1)",
            "keep_highest((d2 + i for i in 1..3), 2)",
            "keep_highest((i in 1..3 where d2 == 1), 2)",
        )

    def number(self, scope, depth=0):
        heroes = self.named(scope, "h")
        if heroes and self.random.random() < 0.25:
            hero = self.one(*heroes)
            return self.one(
                *(f"{hero}.{field}" for field in ("hp", "hp", "most", "mood")),
                f"size({hero}.traits)",
                f"{hero}.trust[{heroes[0]}]",
                f"(if acting == {hero} then 1 else 0)",
                "sum(x.hp for x in Hero)",
            )
        if self.lucky(0.2):
            return self.one("roll(luck)", "roll(luck, gold - 2)", "roll(damage)", "(2d2cs2)")
        return super().number(scope, depth)

    def statement(self, scope, depth, leave):
        heroes = self.named(scope, "h")
        if self.random.random() < 0.45:
            return super().statement(scope, depth, leave)
        if self.lucky(0.15):
            return [self.one('say "{tale}"', 'say "{d2} and {odd}"', 'say "{2d2kh1 + 1}"')]
        if not heroes or self.random.random() < 0.25:
            made = ["new imp()", "new ox(most = gold)", *(f"copy({hero})" for hero in heroes * 2)]
            scope.append(self.fresh("h"))
            return [f"let {scope[-1]} = {self.one(*made)}"]
        hero, number = self.one(*heroes), lambda: self.number(scope, 2)
        calls = [f"strike({hero}, {self.one(*heroes)})", "emit dusk", "emit dusk"]
        return [
            self.one(
                lambda: f"{hero}.{self.one('most', 'hp', 'least', 'mood')} = {number()}",
                lambda: f"{hero}.{self.one('most', 'hp', 'mood')} -= {number()}",
                lambda: f"cap = {number()}",
                f"{hero}.traits += {self.one('keen', 'sick', 'sick')}",
                f"{hero}.traits -= {self.one('keen', 'sick')}",
                f"damage = {self.one('1d3', '2', '1d2*2')}",
                *(calls if "strike" in self.callable else []),
            )
        ]


def program_with_abilities(seed):
    """As `program`."""
    writer = FightWriter(seed)

    def body(heroes, chances, size):
        writer.chances = chances
        names = [writer.fresh("h") for _ in heroes]
        lets = [f"let {name} = {hero}" for name, hero in zip(names, heroes, strict=True)]
        lines, scope = writer.block(names, 1, ["gold += 1"], size)
        return [*lets, *lines], scope

    text = ["event dusk", "move strike(who: Hero, foe: Hero, bonus: 0..3 = 0)"]
    text += [
        "if d2 + bonus >= 2",
        "outcome hit",
        "foe.hp -= 1",
        "else",
        "outcome miss",
        "end",
        "end",
    ]
    text += ["ability keen of Hero", "before strike if who == self", "bonus += 1", "end"]
    text += ["after strike on hit if acting == self", *body(["self", "foe"], 0, 1)[0], "end", "end"]
    text += ["ability sick of Hero", f"lasts {writer.one(1, 2)} dusk"]
    text += ["upon dusk", *body(["self"], seed % 2, 1)[0], "end", "end"]
    hook = body(["foe"], 0, 1)[0]
    writer.callable |= {"strike"}
    lines, scope = body(["who"], 3, 6)
    text += ["rule main(who: Hero) -> int", *lines, f"return {writer.number(scope)}", "end"]
    text += ["module more", "after strike on miss", *hook, "end"]
    text += ["replace state cap: 1..2 = 2", "extend table odd", "5", "end", "end"]
    observed = writer.one(None, None, None, "gold", "noise", "ada.hp", "bo.mood", "ada.traits")
    return FIGHTERS + "\n".join(text) + "\n", writer.one([], [], ["more"]), observed
