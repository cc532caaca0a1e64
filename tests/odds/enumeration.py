"""Odds by brute force: play the ordinary game once for every die, draw and answer."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import prod

from rulewright.runtime.chance import Chance
from rulewright.runtime.questions import Answers
from rulewright.runtime.transaction import Run
from rulewright.state import view


class TooLong(Exception):
    pass


class Path(Chance, Answers):
    def __init__(self, taken, longest):
        self.taken, self.widths, self.longest = taken, [], longest

    def one(self, items):
        if len(self.widths) == self.longest:
            raise TooLong
        if len(self.widths) == len(self.taken):
            self.taken.append(0)
        self.widths.append(len(items))
        return items[self.taken[len(self.widths) - 1]]

    def roll(self, faces, span):
        return self.one(faces)

    def pool(self, count, faces, span):
        return tuple(self.one(faces) for _ in range(count))

    def draw(self, ids, labels, source, span):
        return self.one(ids)

    def answer(self, question):
        if question.kind == "number":
            return self.one(range(question.bounds.low, question.bounds.high + 1))
        if question.kind == "yes_no":
            return self.one([True, False])
        ids = [choice.id for choice in question.choices for _ in range(choice.copies)]
        sizes = range(question.fewest, question.most + 1)
        return self.one(sorted({taken for size in sizes for taken in combinations(ids, size)}))


def enumerated(rules, name, path_of_value=None, most=1500, longest=None):
    """The probability of each status, outcome and value; None if there are too many paths.
    Those with more than `longest` chances are `cut`."""
    engine, found, taken = rules.engine, Counter(), []
    for left in reversed(range(most)):
        path, cells = Path(taken, longest), dict(rules.start.cells)
        try:
            if start := engine.program.course.start:
                assert engine.attempt(Run(cells, path, path), start, {}).status == "done"
            ending = engine.attempt(Run(cells, path, path), engine.program.routines[name], {})
        except TooLong:
            ending = None
        share = Fraction(1, prod(path.widths))
        found[ending.status if ending else "cut"] += share
        if ending and ending.status == "done":
            value = view.flat(engine, cells).get(path_of_value) if path_of_value else ending.value
            found["outcome", ending.outcome] += share
            found["value", tuple(value) if isinstance(value, list) else value] += share
        while taken and taken[-1] + 1 == path.widths[len(taken) - 1]:
            taken.pop()
        if not taken:
            return found
        if sum(path.widths[: len(taken)]) - sum(taken) - len(taken) > left:
            break  # each branch that is still to be taken has a path at least
        taken[-1] += 1
    return None


def in_the_same_shape(odds):
    found = Counter(done=odds.done, refused=odds.refused, failed=odds.failed)
    found.update({("outcome", name): share for name, share in odds.outcomes.items()})
    found["outcome", None] = odds.done - sum(odds.outcomes.values())
    values = odds.values or {None: odds.done}
    found.update({("value", value): share for value, share in values.items()})
    return +found
