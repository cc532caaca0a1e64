"""Prints the exact figures of three small games under uniformly random play, from OpenSpiel.

Usage: tools/python spiel tools/spiel_figures.py > tests/bots/spiel_figures.json

The games are those of docs/examples. Nothing here reads Rulewright, so the tests can hold its
odds and its `random` bot to these figures.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from importlib import import_module
from itertools import product
from typing import Any

GAMES = {
    "kuhn": "kuhn_poker",
    "nim": "nim(pile_sizes=1;2;4,is_misere=False)",
    "goofspiel": "goofspiel(num_cards=4,points_order=random,returns_type=total_points)",
}


def _successors(name: str, state: Any) -> Iterator[tuple[Any, Fraction]]:
    if state.is_chance_node():
        for action, chance in state.chance_outcomes():
            yield state.child(action), Fraction(chance).limit_denominator(1000)
    elif state.is_simultaneous_node():
        joint = list(product(state.legal_actions(0), state.legal_actions(1)))
        for actions in joint:
            (child := state.clone()).apply_actions(list(actions))
            yield child, Fraction(1, len(joint))
    else:
        # A move of our Nim is two questions: an even choice of heap, then of how many stones.
        groups: dict[str, list[int]] = {}
        for action in state.legal_actions():
            heap = state.action_to_string(action).partition(",")[0] if name == "nim" else ""
            groups.setdefault(heap, []).append(action)
        for group in groups.values():
            for action in group:
                yield state.child(action), Fraction(1, len(groups) * len(group))


def _endings(name: str, state: Any, chance: Fraction) -> Iterator[tuple[Any, Fraction]]:
    if state.is_terminal():
        yield state, chance
        return
    for child, share in _successors(name, state):
        yield from _endings(name, child, chance * share)


def figures(name: str) -> dict[str, dict[str, str]]:
    """The chances of each winner, of each return of the first seat, and of each number of turns."""
    game = import_module("pyspiel").load_game(GAMES[name])
    found = defaultdict[str, dict[str, Fraction]](lambda: defaultdict(Fraction))
    for state, chance in _endings(name, game.new_initial_state(), Fraction(1)):
        first, second = map(round, state.returns())
        winner = "draw" if first == second else "player_1" if first > second else "player_2"
        found["winner"][winner] += chance
        found["returns"][str(first)] += chance
        if name != "goofspiel":  # whose last turn OpenSpiel plays by itself
            found["turns"][str(sum(step.player >= 0 for step in state.full_history()))] += chance
    return {key: {it: str(found[key][it]) for it in sorted(found[key])} for key in found}


if __name__ == "__main__":
    print(json.dumps({name: figures(name) for name in GAMES}, indent=2))
