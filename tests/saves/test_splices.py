"""A change to a cell is kept as small as it is, and can be made and taken back exactly."""

import json
import random

import pytest

from rulewright.i18n.phrase import Message, Phrase, Text
from rulewright.saves.changes import change_of, changed
from rulewright.saves.codec import decode, encode
from rulewright.saves.splices import splices


def text(wording, owner="a", **values):
    return Text(wording, Phrase(Message(wording, "en", "pack", owner), values))


def exactly(value):
    return json.dumps(encode(value))


def round_trip(old, new):
    change = json.loads(json.dumps(change_of(old, new)))
    if change is None:
        assert exactly(old) == exactly(new)
    else:
        assert exactly(changed(decode(encode(old)), [("after", change)])) == exactly(new)
        assert exactly(changed(decode(encode(new)), [("before", change)])) == exactly(old)


def test_random_edits_go_both_ways():
    chooser = random.Random(1)
    lookalikes = [1, True, 0, None, "a", text("a"), text("a", "b"), (1,), (True,), ()]
    for kinds in [lookalikes, [0], [0, 1], range(1000), "ab", "abcdefg я\ud800"] * 60:
        old = chooser.choices(kinds, k=chooser.choice([0, 5, 9, 30, 300, 600]))
        new = list(old)
        for _ in range(chooser.randrange(5)):
            at = chooser.randint(0, len(new))
            new[at : at + chooser.randrange(4)] = chooser.choices(kinds, k=chooser.randrange(4))
            new = new[at:] + new[:at] if chooser.random() < 0.2 else new
        make = "".join if isinstance(kinds, str) else tuple
        round_trip(make(old), make(new))


LISTS = {
    "different": tuple(range(5000)),
    "two kinds": tuple(random.Random(1).choices((0, 1), k=5000)),
    "sorted copies": tuple(n // 500 for n in range(5000)),
    "a pattern": (1, 2, 3) * 1667,
}


@pytest.mark.parametrize("old", LISTS.values(), ids=LISTS)
def test_the_splices_are_about_as_large_as_the_edit(old):
    for new in (
        (*old, -1),
        (-1, *old),
        (-1, *old, -1),
        old[:2500] + old[2501:],
        old[1:] + old[:1],
        old[-3:] + old[:-3],
        (*old[1:], -1),
        tuple(item for at, item in enumerate(old) if at % 1000 != 7),
    ):
        assert sum(len(it.removed) + len(it.added) for it in splices(old, new)) <= 12
        round_trip(old, new)


def test_a_text_that_quotes_itself_through_another():
    old = text("old", n=1)
    round_trip(old, text("newer", n=2, tale=text("new", tale=old)))
    round_trip(old, text("twice", first=old, second=old))
