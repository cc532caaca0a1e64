import random
from itertools import product

import pytest

import rulewright
from support import EXAMPLES

FACES = range(1, 7)


@pytest.fixture(scope="module")
def dice():
    game = rulewright.load(EXAMPLES / "dice.rules").new_game(1)

    def run(name, faces, **arguments):
        step = game.run(name, arguments, dice=faces)
        rolled = [face for event in step.events for face in event.details.get("dice", [])]
        assert (step.status, rolled) == ("done", list(faces))
        return step.outcome or step.value

    return run


def test_pools(dice):
    for roll in product(FACES, repeat=4):
        assert dice("ability_score", roll) == sum(roll) - min(roll)
        assert dice("成功数", roll, 個数=4, 目標=3) == roll.count(3)
        lead = (roll[0] > 4) + (roll[1] > 4) + (roll[2] > 4) - (roll[3] > 4)
        expected = "победа" if lead > 0 else "поражение" if lead else "ничья"
        assert dice("дуэль", roll, свои=3, чужие=1) == expected


@pytest.mark.parametrize("lucky", [True, False])
def test_best_of(dice, lucky):
    for roll in product(FACES, repeat=2):
        flawless = lucky and 6 in roll and 1 not in roll
        expected = "flawless" if flawless else "hit" if max(roll) > 3 else "miss"
        assert dice("best_of", roll, dice=2, lucky=lucky) == expected


def test_open_ended(dice):
    assert [dice("open_ended", roll) for roll in ([5], [6, 1], [6, 6, 3])] == [5, 7, 15]


def trek(stages, chooser):
    health, food, loot, rolled = 6, 4, 0, []
    while stages and health > 0:
        stages -= 1
        danger, stores, hunger = (chooser.randint(1, 10) for _ in range(3))
        rolled += [danger, stores, hunger]
        loot += danger > 5
        food = max(food - (stores <= 4) + (stores == 10), 0)
        health -= (danger <= 2) + (danger <= 5) + (hunger <= 3 and food == 0)
    return rolled, loot // 2 if health <= 2 else loot


def test_trek(dice):
    for seed in range(200):
        rolled, loot = trek(seed % 12, random.Random(seed))
        assert dice("trek", rolled, stages=seed % 12) == loot


def test_first_move():
    game = rulewright.load(EXAMPLES / "first-move.rules").new_game(1)
    for roll, outcome in [([4, 5], "strong"), ([3, 3], "weak"), ([2, 3], "miss")]:
        assert game.run("push_your_luck", {"bonus": 1}, dice=roll, auto=True).outcome == outcome
    assert game.state == {"noise": 0}


def test_delve():
    game = rulewright.load(EXAMPLES / "delve", modules=["damp"]).new_game(1)
    step = game.run("force_a_door", {"hero": "ada"}, dice=[3, 3], draws=["spare_torch"])
    assert (step.question.by, game.state["torches"]) == ("guide", 4)
    assert game.answer("splinters").events[-1].text == "Ada takes 1 wound."
    game.run("make_camp", dice=[2])
    assert (game.state["ada.wounds"], game.state["torches"]) == (1, 3)


def test_delve_with_house_rules():
    rules = rulewright.load(EXAMPLES / "delve", overlays=[EXAMPLES / "delve-house-rules"])
    game = rules.new_game(1)
    assert game.run("force_a_door", {"hero": "bo"}, dice=[2, 2]).outcome == "miss"
    assert game.run("listen", {"hero": "bo"}, dice=[2, 3]).outcome == "weak"
    assert (game.state["bo.wounds"], game.state["torches"]) == (1, 1)
