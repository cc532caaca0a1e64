"""A player who knows only the printed words, and plays by them.

It shares no code with the sheet. A phrase may be split in every way that its words allow, so a
formula that lacks brackets has several readings.
"""

import operator
import re
from functools import cache

import polib

from rulewright.translation.tool_words import TOOL_CATALOGUES

NUMBERS = {
    "{a} if {test}, else {b}": lambda a, test, b: a() if test() else b(),
    "the greater of {a} and {b}": lambda a, b: max(a(), b()),
    "the lesser of {a} and {b}": lambda a, b: min(a(), b()),
    "the gap between {a} and {b}": lambda a, b: abs(a() - b()),
    "{a} ÷ {b}, rounded down": lambda a, b: a() // b(),
    "{a} ÷ {b}, rounded up": lambda a, b: -(-a() // b()),
    "the remainder when {a} is divided by {b}": lambda a, b: a() % b(),
    "a roll of {dice}": lambda dice: dice(),
    "{value}, but kept from {low} to {high}": lambda value, low, high: min(
        max(value(), low()), high()
    ),
    "{value}, but at least {low}": lambda value, low: max(value(), low()),
    "{value}, but at most {high}": lambda value, high: min(value(), high()),
}
COMPARISONS = {
    "{a} is {b}": lambda a, b: a() == b(),
    "{a} is not {b}": lambda a, b: a() != b(),
    "{a} is below {b}": lambda a, b: a() < b(),
    "{a} is above {b}": lambda a, b: a() > b(),
    "{a} is {b} or less": lambda a, b: a() <= b(),
    "{a} is {b} or more": lambda a, b: a() >= b(),
}
JOINTS = {"{a}, and {b}": lambda a, b: a() and b(), "{a}, or {b}": lambda a, b: a() or b()}
SAYS_LESS = ("Update", "Raise", "Lower", "More follows", "Depending on which")
SIGNS = {" + ": operator.add, " − ": operator.sub, " × ": operator.mul}


class SaysLess(Exception):
    """The sheet shows that it leaves something out."""


@cache
def _catalogue(lang):
    path = TOOL_CATALOGUES / f"{lang}.po"
    return {x.msgid: x.msgstr for x in polib.pofile(str(path))} if path.exists() else {}


def _outside_brackets(text, word):
    found = (x.start() for x in re.finditer(re.escape(word), text))
    return [at for at in found if text.count("(", 0, at) == text.count(")", 0, at)]


def _splits(pieces, text):
    """`pieces` are fixed words and names of gaps, in turn."""
    if not text.startswith(pieces[0]):
        return
    text = text[len(pieces[0]) :]
    if len(pieces) == 1:
        yield from [{}] if not text else []
        return
    for at in _outside_brackets(text, pieces[2]) if pieces[2] else [len(text)]:
        for rest in _splits(pieces[2:], text[at:]):
            yield {pieces[1]: text[:at], **rest}


def _in_brackets(text):
    depths = [text.count("(", 0, at) - text.count(")", 0, at) for at in range(1, len(text))]
    return text[:1] == "(" and text[-1:] == ")" and min(depths) > 0


class Reader:
    def __init__(self, lang="en", procedures=()):
        self.procedures = {each.id: each.lines for each in procedures}
        self.lang, self.values, self.dice = lang, {}, iter(())
        self.number, self.test = cache(self._number), cache(self._test)

    def _phrases(self, table, text, read):
        for source, meaning in table.items():
            template = _catalogue(self.lang).get(source) or source
            for gaps in _splits(re.split(r"\{(\w+)\}", template), text):
                readings = [{}]
                for name, words in gaps.items():
                    each = self.test(words) if name == "test" else read(words)
                    readings = [x | {name: one} for x in readings for one in each]
                yield from (lambda x=x, meaning=meaning: meaning(**x) for x in readings)

    def _number(self, text):
        """Every way to read it."""
        if _in_brackets(text):
            return self.number(text[1:-1])
        if text.isdigit():
            return [lambda: int(text)]
        if text == "d6":
            return [lambda: next(self.dice)]
        if re.fullmatch(r"[A-Z][a-z]*( \d+)?|the roll", text):
            return [lambda: self.values[text]]
        found = list(self._phrases(NUMBERS, text, self.number))
        for signs in ((" + ", " − "), (" × ",)):
            if places := [(at, s) for s in signs for at in _outside_brackets(text, s)]:
                at, sign = max(places)
                return found + [
                    lambda a=a, b=b, sign=sign: SIGNS[sign](a(), b())
                    for a in self.number(text[:at])
                    for b in self.number(text[at + 3 :])
                ]
        if text.startswith("−"):
            found += [lambda a=a: -a() for a in self.number(text[1:])]
        return found

    def _test(self, text):
        if _in_brackets(text):
            return self.test(text[1:-1])
        return [
            *self._phrases(COMPARISONS, text, self.number),
            *self._phrases(JOINTS, text, self.test),
        ]

    def says_less(self, text):
        vague = "{a}, or in certain other cases"
        return "…" in text or (_catalogue(self.lang).get(vague) or vague).replace("{a}", "") in text

    def evaluate(self, text, read=None):
        if self.says_less(text):
            raise SaysLess
        readings = (read or self.number)(text)
        assert readings, f"cannot read: {text}"
        return readings[0]()

    def play(self, lines, values, dice, guesses):
        """`guesses` say whether each "sometimes" is this time."""
        self.values, self.dice, self.guesses = dict(values), iter(dice), iter(guesses)
        self.rounds = 0
        self._lines(lines)
        return self.values

    def _lines(self, lines):
        """Gives the order to stop repeating, if there is one."""
        taken, subject = False, None
        for line in lines:
            text, end = line.text, None
            if line.kind == "gap" or text.startswith(SAYS_LESS):
                raise SaysLess
            if line.key:
                subject = self.values["the last"] if subject is None else subject
                taken = taken and line.follows
                if not taken and (taken := self._fits(line, subject)):
                    end = self._lines(line.lines)
            elif line.kind in ("condition", "vague", "otherwise"):
                taken = taken and line.kind == "otherwise"
                if not taken and (taken := self._holds(text)):
                    end = self._lines(line.lines)
            elif line.kind == "hook":
                self._lines(line.lines)
            elif line.rule and line.kind == "step":
                if not line.unsure or next(self.guesses):
                    self._procedure(line)
            elif line.kind == "loop":
                end = self._loop(line)
            elif not line.unsure or next(self.guesses):
                subject, end = None, self._step(text.removesuffix(" (sometimes)"), line.note)
            if end:
                return end
        return None

    def _procedure(self, line):
        """It is given one number, and has its own names."""
        name, amount = re.fullmatch(r"with (\w+) (?:equal to )?(.*)", line.note).groups()
        times = re.search(r"\(×(\d+)\)", line.text)
        for _ in range(int(times[1]) if times else 1):
            outer, given = self.values, self.evaluate(amount)
            self.values = outer | {name: given}
            self._lines(self.procedures[line.rule])
            outer.update({name: self.values[name] for name in ("Gold", "Luck", "Fame")})
            self.values = outer

    def _holds(self, text):
        if text in ("Otherwise:", "Or:"):
            return True
        if test := re.fullmatch(r"(?:If|Otherwise, if) (.*):", text):
            return self.evaluate(test[1], self.test)
        assert re.search("n some cases:|either:", text), text
        return next(self.guesses)

    def _fits(self, row, subject):
        key = row.key.replace("−", "-")
        low, high = re.fullmatch(r"(-?\d+)?(?:[–…](-?\d+)|[+-]|otherwise)?", key).groups()
        if key != "otherwise":
            top = 10**30 if key[-1] == "+" else int(high or low)
            if not (-(10**30) if key[-1] == "-" else int(low)) <= subject <= top:
                return False
        note = row.note.partition(";")[0]
        if note == "in some cases":
            return next(self.guesses)
        return not note.startswith("if ") or self.evaluate(note[3:], self.test)

    def _loop(self, line):
        count = re.fullmatch(r"Repeat ×(.*):", line.text)
        assert count, line.text
        for _ in range(self.evaluate(count[1])):
            if end := self._lines(line.lines):
                return end if end == "Stop all repeating." else None
        return None

    def _step(self, text, note):
        values = self.values
        if text.startswith("Stop"):
            return text
        if found := re.fullmatch(r"Roll (.*?)(?: → (.*))?", text):
            if "…" in text or "in some cases" in text:
                raise SaysLess
            name, value = found[2], self.evaluate(found[1])
            name, values["the last"] = name or "the roll", value
        elif found := re.fullmatch(r"By “(.*)”:", text):
            name, value = "the last", self.evaluate(found[1])
        elif found := re.fullmatch(r"([A-Z][a-z]*(?: \d+)?) [=→] (.*)", text):
            name, value = found[1], self.evaluate(found[2])
        else:
            name, sign, amount = re.fullmatch(r"(\w+(?: \d+)?) ([+−]) ?(.*)", text).groups()
            value = self.evaluate(f"{name} {sign} {amount}")
        if kept := re.fullmatch(r"kept from (\d+) to (\d+)", note):
            value = min(max(value, int(kept[1])), int(kept[2]))
        values[name] = value
        return None
