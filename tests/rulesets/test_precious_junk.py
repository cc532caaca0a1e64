import itertools
import random

import pytest

import rulewright
from support import command

MODULES = ["exact_critical", "npc_help", "flashbacks", "narration", "emotion_loss"]
MAIN_MOVES = [
    "make_check",
    "opposed_check",
    "attack",
    "give_precious",
    "play_junk",
    "start_combat",
    "start_scene",
    "start_game",
    "end_game",
]


@pytest.fixture(scope="module", params=[[], MODULES], ids=["no modules", "all modules"])
def rules(request):
    return rulewright.load("precious-junk", modules=request.param)


def test_two_hits_against_mc_one_are_a_critical():
    arguments = ["dice=4", "tn=3", "mc=1", "--dice", "3,1,3,6", "--json"]
    run = command("run", "precious-junk", "count_check", *arguments)
    assert (run.status, run.json["outcome"]) == (0, "critical")
    assert not [event for event in run.json["events"] if event["kind"] in ("choice", "change")]


def expected_outcome(hits, mc, exact):
    if hits == 2 * mc or (hits > 2 * mc and not exact):
        return "critical"
    if hits >= mc:
        return "success"
    return "failure" if hits else "fumble"


@pytest.mark.parametrize("exact", [False, True])
def test_count_check_agrees_with_a_model(exact):
    game = rulewright.load("precious-junk", modules=["exact_critical"] if exact else []).new_game(1)
    chance = random.Random(1)
    for size, tn, mc in itertools.product(range(9), range(1, 7), range(1, 4)):
        misses = [face for face in range(1, 7) if face != tn]
        for hits in range(size + 1):
            faces = [tn] * hits + chance.choices(misses, k=size - hits)
            chance.shuffle(faces)
            step = game.run("count_check", {"dice": size, "tn": tn, "mc": mc}, dice=faces)
            assert step.outcome == expected_outcome(hits, mc, exact)


def test_every_move_ends_unattended(rules):
    for move in rules.moves:
        step = rules.new_game(1).run(move, auto=True)
        assert step.status in (["done"] if move in MAIN_MOVES else ["done", "refused"]), move


def test_a_scene_starts_even_when_no_card_is_left_to_draw(rules):
    pile = rules.new_game(1).state["playing_cards.pile"]
    game = rules.new_game(1, {"chiyo.bank": list(pile)})
    step = game.run("start_scene", {"key": "ren"}, auto=True)
    assert (step.status, len(game.state["ren.hand"])) == ("done", 2)


def random_answer(question, chance):
    ids = [option.id for option in question.options]
    if question.kind == "text":
        return "かばう"
    if question.kind == "number":
        return chance.randint(question.low, min(question.high, question.low + 4))
    if question.kind == "yes_no":
        return chance.random() < 0.85
    return chance.sample(ids, chance.randint(question.fewest, min(question.most, len(ids))))


@pytest.mark.parametrize("seed", range(4))
def test_random_play_never_fails_and_a_refusal_changes_nothing(rules, seed):
    chance = random.Random(seed)
    game = rules.new_game(seed)
    moves = list(rules.moves) + ["give_precious", "play_junk", "make_check", "attack"] * 5
    moves += ["start_scene"] * 4
    for _ in range(250):
        move, before = chance.choice(moves), dict(game.state)
        step = game.run(move)
        while step.question:
            step = game.answer(random_answer(step.question, chance))
        assert step.status in ("done", "refused"), (move, step.reason)
        if step.status == "refused":
            assert dict(game.state) == before
