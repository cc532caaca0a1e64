"""docs/examples/d20 is the same game as one written without presets, spreadsheets or `dice`."""

from pathlib import Path

import pytest

import rulewright
from support import EXAMPLES

FIGHTERS = "brand", "wren", "ode", "fighter_4", "fighter_5"


@pytest.mark.parametrize("kind", ["goblin", "wolf", "zombie", "ghoul", "spider", "ogre"])
def test_one_seed_gives_one_battle(kind):
    both = map(rulewright.load, (EXAMPLES / "d20", Path(__file__).with_name("d20_in_plain_words")))
    battles = []
    for rules in both:
        games = [rules.new_game(seed) for seed in range(5)]
        outcomes = [game.run("battle", {"kind": kind, "n": 2}).outcome for game in games]
        wounds = [[game.state[f"{id}.hp"] for id in FIGHTERS] for game in games]
        battles.append((outcomes, wounds, [game.state["round"] for game in games]))
    assert battles[0] == battles[1]
    assert all(battles[0][2])
