"""Zones: `put` and `deal`."""

import random
from collections import Counter

import pytest

from runtime.playing import fault, game, lines, said
from support import random_move, rules_of

CARDS = """
deck d "Deck"
end
card ace "Ace" in d
  copies 3
end
card king "King" in d
end
entity P "P"
  name: text
  hand "Hand": zone of d
end
state table_ "Table": zone of d
state chosen: optional d
"""
START = "P: {ann: {name: Ann, hand: [ace, king]}, bo: {name: Bo}}"


def played(steps, start=START, **script):
    table = game(CARDS + f"move go(a: P = P[1], b: P = P[2]); {steps}; end", start)
    return table, table.run("go", **script)


def places(table):
    paths = "ann.hand", "bo.hand", "table_", "d.pile", "d.discards"
    return [" ".join(table.state.get(path, ())) for path in paths]


@pytest.mark.parametrize(
    ("steps", "draws", "expected"),
    [
        ("put king from a.hand into b.hand", [], ["ace", "king", "", "ace ace", ""]),
        ("put a.hand from a.hand into d.discards", [], ["", "", "", "ace ace", "ace king"]),
        ("put [ace, ace] from d into table_", [], ["ace king", "", "ace ace", "", ""]),
        ("put king from a.hand into d", [], ["ace", "", "", "ace ace king", ""]),
        ("put ace from a.hand into a.hand", [], ["king ace", "", "", "ace ace", ""]),
        ("deal 1 from a.hand into b.hand", ["king"], ["ace", "king", "", "ace ace", ""]),
        ("deal 9 from d into b.hand", ["ace"] * 2, ["ace king", "ace ace", "", "", ""]),
        ("deal 9 from d into d.discards", ["ace"] * 2, ["ace king", "", "", "", "ace ace"]),
        ("deal 0 - 1 from d into table_", [], ["ace king", "", "", "ace ace", ""]),
        (
            "discard(king); deal 3 from d into table_",
            ["ace", "ace", "king"],
            ["ace", "", "ace ace king", "", ""],
        ),
        (
            "deal 1 from b.hand into table_ refill from a.hand",
            ["king"],
            ["", "ace", "king", "ace ace", ""],
        ),
        ("put_on_top(king); deal 1 from d into b.hand", [], ["ace", "king", "", "ace ace", ""]),
        ("chosen = a.hand[2]; chosen = none", [], ["ace king", "", "", "ace ace", ""]),
        ("chosen = draw(d)", ["ace"], ["ace king", "", "", "ace", "ace"]),
        (
            "put draw(d) from d.discards into b.hand",
            ["ace"],
            ["ace king", "ace", "", "ace", ""],
        ),
        ("delete a; deal 1 from a.hand into b.hand", [], ["", "", "", "ace ace", "ace king"]),
    ],
)
def test_cards_move(steps, draws, expected):
    table, step = played(steps, draws=draws)
    assert (step.status, step.diagnostics, places(table)) == ("done", [], expected)


def test_a_card_that_is_not_there_fails_the_move():
    table, step = played("put ace from a.hand into table_; put ace from a.hand into table_")
    assert (fault(step), places(table)) == ("not-there", ["ace king", "", "", "ace ace", ""])


def test_a_field_keeps_pointing_at_a_card_that_moves_on():
    table, step = played('chosen = a.hand[1]; discard(a.hand); say "{chosen}"')
    assert (said(step), table.state["chosen"]) == (["Ace"], "ace")


def test_a_copy_of_an_entity_has_empty_zones():
    table, _ = played("copy(a)")
    assert (table.state["ann.hand"], table.state["p_3.hand"]) == (["ace", "king"], [])


def test_put_and_deal_stay_names():
    table = game(
        CARDS + "state put: int = 0; rule deal(n: int); put += n; end"
        "; move go(); deal(2); deal (1) from d into table_; end"
    )
    table.run("go")
    assert (table.state["put"], len(table.state["table_"])) == (2, 1)


def test_every_copy_is_always_in_exactly_one_place():
    spots = ["a.hand", "b.hand", "table_", "d", "d.discards"]
    moves = [
        f"deal 2 from {one} into {other} refill from {third}"
        for one in spots
        for other in spots
        for third in ("a.hand", "d.discards")
    ]
    moves += [
        f'{how}(pick any of {spot} "?")' for how in ("discard", "put_back") for spot in spots[:3]
    ]
    moves += [f'put (pick any of a.hand "?") from a.hand into {spot}' for spot in spots]
    moves += ["chosen = draw(d)", "shuffle(d)"]
    text = "; ".join(f"move m{n}(a: P, b: P); {steps}; end" for n, steps in enumerate(moves))
    rules, chooser = rules_of(lines(CARDS + text), START), random.Random(1)
    table = rules.new_game(1)
    for _ in range(400):
        step = random_move(table, chooser.choice(sorted(rules.moves)), chooser)
        assert step is None or step.status != "failed"
        assert Counter(" ".join(places(table)).split()) == {"ace": 3, "king": 1}
