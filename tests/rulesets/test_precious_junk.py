import itertools
import random

import pytest

from support import bundled, command, play_at_random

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
    return bundled("precious-junk", modules=request.param)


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
    game = bundled("precious-junk", modules=["exact_critical"] if exact else []).new_game(1)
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


@pytest.mark.parametrize("move", ["make_check", "opposed_check", "attack"])
def test_an_unattended_check_invents_no_skill(rules, move):
    game = rules.new_game(1)
    before = set(game.state)
    game.run(move, auto=True)
    assert set(game.state) == before


@pytest.mark.parametrize("seed", range(8))
def test_random_play_never_fails_and_a_refusal_changes_nothing(rules, seed):
    assert play_at_random(rules, seed, 200)


def questions_of(game, move):
    """Plays it with the first options, and gives what was asked."""
    asked, step = [], game.run(move)
    while question := step.question:
        asked.append(question)
        step = game.answer(question.options[0].id if question.options else question.low)
    assert step.status == "done"
    return asked


@pytest.mark.parametrize(("move", "kind"), [("play_junk", "clubs"), ("give_precious", "hearts")])
def test_only_the_choice_of_cards_is_a_secret_question(rules, move, kind):
    game = rules.new_game(1, {"akane.hand": [f"{kind}_3", f"{kind}_4"]})
    assert [asked.by for asked in questions_of(game, move) if asked.is_secret] == ["akane"]
