"""Random moves, each with one small change, against every fall of their dice in plain Python."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from diff.pairs import moves, shifts

TABLE = """
state gold: 0..6 = 2
state lit: bool = false
state marks: list of int = []
state debt: int per Mood = 0
state mood: Mood = calm
enum Mood
  calm
  grim
end
entity Clue
  amount: int
end
"""
START = {"gold": 2, "lit": False, "marks": (), "debt": 0, "mood": "calm", "clues": ()}
DEEDS = [
    ("gold += {n}", lambda now, n, die: {"gold": min(now["gold"] + n, 6)}),
    ("gold -= {n} * {die}", lambda now, n, die: {"gold": max(now["gold"] - n * die, 0)}),
    ("lit = gold > {n}", lambda now, n, die: {"lit": now["gold"] > n}),
    ("marks += {n}", lambda now, n, die: {"marks": (*now["marks"], n)}),
    ("debt[grim] += {n}", lambda now, n, die: {"debt": now["debt"] + n}),
    (
        "mood = if {die} > {n} then grim else calm",
        lambda now, n, die: {"mood": "grim" if die > n else "calm"},
    ),
    ("new Clue(amount = {n})", lambda now, n, die: {"clues": (*now["clues"], n)}),
    (
        "delete c in Clue where c.amount == {n}",
        lambda now, n, die: {"clues": tuple(it for it in now["clues"] if it != n)},
    ),
]
FIGURES = {
    "gold": lambda end: end["gold"],
    "lit=true": lambda end: end["lit"],
    "marks.size": lambda end: len(end["marks"]),
    "marks[2]": lambda end: end["marks"].count(2),
    "debt.grim": lambda end: end["debt"],
    "mood=grim": lambda end: end["mood"] == "grim",
    "new Clue": lambda end: len(end["clues"]),
    "new Clue.amount": lambda end: sum(end["clues"]),
}
CHOICES = [range(2), range(1, 5), range(len(DEEDS)), range(1, 4)]  # die, least face, deed, number


def written(steps):
    lines = ["move go", "let a = d4", "let b = d4"]
    for die, least, deed, n in steps:
        name = "ab"[die]
        lines += [f"if {name} >= {least}", DEEDS[deed][0].format(n=n, die=name), "end"]
    return "\n".join([*lines, "end\n"])


def ends(steps):
    found = []
    for dice in product(range(1, 5), repeat=2):
        now = dict(START)
        for die, least, deed, n in steps:
            now |= DEEDS[deed][1](now, n, dice[die]) if dice[die] >= least else {}
        found.append(now)
    return found


def planted(seed):
    chooser = random.Random(seed)
    before = [[chooser.choice(it) for it in CHOICES] for _ in range(4)]
    after, at = [list(step) for step in before], chooser.randrange(4)
    step = chooser.choice(after)
    step[at] = chooser.choice([it for it in CHOICES[at] if it != step[at]])
    old, new = ends(before), ends(after)
    differs = Counter(map(repr, old)) != Counter(map(repr, new))
    by = {id: Fraction(sum(map(it, new)) - sum(map(it, old)), 16) for id, it in FIGURES.items()}
    return (TABLE + written(before), "replace " + written(after)), differs, by


@pytest.mark.parametrize("seed", range(40))
def test_each_is_found_exactly(seed):
    packs, differs, wanted = planted(seed)
    [move] = moves(*packs)
    assert move["verdict"] == ("shifted" if differs else "same")
    assert {id: shifts(move).get(id, 0) for id in FIGURES} == wanted


@pytest.mark.parametrize("seed", range(40, 46))
def test_an_estimate_finds_each_and_proves_nothing(seed):
    packs, differs, wanted = planted(seed)
    [move] = moves(*packs, "--budget=1")
    assert move["verdict"] == ("shifted" if differs else "unsure")
    for id, by in wanted.items():
        assert shifts(move).get(id, 0) == (by and pytest.approx(by, abs=0.2))
