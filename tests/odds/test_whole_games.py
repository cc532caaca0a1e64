"""Exact odds of whole games: against OpenSpiel's figures, and against plain enumeration."""

import json
import random

import pytest

from odds.enumeration import enumerated, in_the_same_shape
from support import EXAMPLES, ROOT, rules_of

FIGURES = json.loads((ROOT / "tests" / "bots" / "spiel_figures.json").read_text("utf-8"))
TURNS = {
    "kuhn": "if d2 == 1; pass(); else; bet(); end",
    "nim": "take()",
    "goofspiel": "auction()",
}
RETURNS = {
    "kuhn": "Player[1].chips",
    "nim": "if Player[1] in winners then 1 else -1",
    "goofspiel": "Player[1].points",
}


@pytest.mark.parametrize("name", FIGURES)
def test_random_play_is_exactly_as_in_openspiel(name):
    whole = f"""
        check whole_game; while not over; {TURNS[name]}; end
        if not any(winners); outcome draw; elif Player[1] in winners; outcome player_1
        else; outcome player_2; end; end"""
    rules = rules_of((EXAMPLES / f"{name}.rules").read_text("utf-8") + whole.replace("; ", "\n"))
    odds = rules.odds("whole_game", of=RETURNS[name])
    found = {"winner": odds.outcomes, "returns": odds.values}
    if "turns" in FIGURES[name]:
        found["turns"] = rules.odds("whole_game", of="turn").values
    assert odds.exact
    assert FIGURES[name] == {
        figure: {str(key): str(share) for key, share in shares.items()}
        for figure, shares in found.items()
    }


TABLE = """
deck cards; worth: 0..9; end
card ace in cards; worth = 1; copies 2; end
card two in cards; worth = 2; end
card twin in cards; worth = 2; end
entity Player; hand: zone of cards seen by owner; score: int = 0; end
players 2 of Player
state row: zone of cards
state marked: optional cards
upon game_start; deal 1 from cards into Player[2].hand; end
upon turn_start; active.score += size(active.hand); end
rule worth_of(these: list of cards) -> int; return sum(one.worth for one in these); end
"""
PLACES = ["cards", "cards.discards", "row", "active.hand", "Player[2].hand"]
READINGS = [
    "worth_of(row) * 10 + worth_of(active.hand)",
    "worth_of(cards.discards) * 10 + size(cards.pile)",
    "Player[1].score * 10 + Player[2].score + 100 * turn",
    "if any(row) then row[1].worth else size(winners)",
    "if marked != none and marked in row then 1 else 0",
    "size(distinct(row + active.hand))",
]


def statement(chooser):
    source, target, other = chooser.sample(PLACES, 3)
    listed = "cards.pile" if source == "cards" else source
    return chooser.choice(
        [
            f"deal {chooser.choice(['1', '2', 'd2'])} from {source} into {target}",
            f"deal 2 from {source} into {target} refill from {other}",
            f"deal 1 from cards into {chooser.choice(PLACES[1:])}",
            f"put {listed} from {source} into {target}",
            f"put ace from {source} into {target}",
            f'if any({listed}); put (pick one of {listed} "?") from {source} into {target}; end',
            f"{chooser.choice(['discard', 'put_back', 'put_on_top', 'take_out'])}({listed})",
            f"marked = first({listed})",
            "marked = draw(cards)",
            "next_turn()",
            "if worth_of(active.hand) > 1; finish(active); end",
        ]
    )


def test_zones_and_turns_are_as_enumeration_has_them():
    chooser, compared = random.Random(0), 0
    bodies = [
        "; ".join([*(statement(chooser) for _ in range(4)), f"return {chooser.choice(READINGS)}"])
        for _ in range(25)
    ]
    text = "".join(f"rule game_{n}() -> int; {body}; end\n" for n, body in enumerate(bodies))
    rules = rules_of((TABLE + text).replace("; ", "\n"))
    for n, body in enumerate(bodies):
        if expected := enumerated(rules, f"game_{n}", most=300):
            odds = rules.odds(f"game_{n}")
            assert odds.exact and in_the_same_shape(odds) == expected, body
            compared += 1
    assert compared >= 15
