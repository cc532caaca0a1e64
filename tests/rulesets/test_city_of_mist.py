import itertools
import statistics
from fractions import Fraction

import pytest

from support import bundled, command, play_at_random

CORE_MOVES = [
    "change_the_game",
    "convince",
    "face_danger",
    "go_toe_to_toe",
    "hit_with_all_youve_got",
    "sneak_around",
    "investigate",
    "take_the_risk",
]


@pytest.fixture(scope="module")
def rules():
    return bundled("city-of-mist")


def test_a_hit_at_negative_power_still_gives_one_clue():
    run = command(
        "run", "city-of-mist", "investigate", "power=-1", "--dice", "6,5", "--auto", "--json"
    )
    state = run.json["state"]
    assert (run.status, run.json["outcome"]) == (0, "strong")
    assert [state[f"{clues}.amount"] for clues in state["vera.clues"]] == [1]


@pytest.mark.parametrize("name", ["power_roll", *CORE_MOVES])
def test_every_roll_finishes_unattended(rules, name):
    for power, dynamite, die in itertools.product((-2, 0, 3, 7), (False, True), range(1, 7)):
        step = rules.new_game(1).run(
            name, {"power": power, "dynamite": dynamite}, dice=[die, die], auto=True
        )
        total = 2 * die + power
        top = "dynamite" if dynamite and total >= 12 else "strong"
        assert (step.status, step.outcome) == (
            "done",
            "miss" if total < 7 else "weak" if total < 10 else top,
        )


def test_stacking_agrees_with_counting_boxes(rules):
    """On the paper track, tier n starts at box 1 + n(n-1)/2, and stacking fills further boxes."""
    starts = {tier: 1 + tier * (tier - 1) // 2 for tier in range(1, 7)}
    for tier, added in itertools.product(range(1, 6), range(1, 7)):
        for pips in range(tier):
            box = starts[added] if added > tier else min(starts[tier] + pips + added, starts[6])
            reached = max(found for found, start in starts.items() if start <= box)
            wound = {"name": "a", "spectrum": "harm", "tier": tier, "pips": pips}
            game = rules.new_game(state={"collector.statuses": {"wound": wound}})
            game.run(
                "inflict", {"target": "collector", "tier": added, "name": "b", "spectrum": "harm"}
            )
            assert (game.state["wound.tier"], game.state["wound.pips"]) == (
                reached,
                box - starts[reached],
            )


@pytest.mark.parametrize("modules", [[], ["sheet_readings"]])
def test_random_play_never_fails(modules):
    rules = bundled("city-of-mist", modules=modules)
    finished = set()
    for seed in range(8):
        finished |= play_at_random(rules, seed, 80)
    assert finished >= set(CORE_MOVES)


TABLE = {"hero": "vera", "target": "collector", "tags": ["flare", "ember"]}


def every_answer(question):
    if question.options:
        ids, sizes = [it.id for it in question.options], range(question.fewest, question.most + 1)
        picks = [list(it) for size in sizes for it in itertools.combinations(ids, size)]
        if question.kind == "yes_no":
            return [True, False]
        return [picks[0], picks[-1]] if len(picks) > 12 else picks
    return [2] if question.kind == "number" else [f"word {len(question.text)}"]


def questions_asked(rules, name, table, die, answers=()):
    """How many questions a brisk game asks, for each way to answer. A defence rolls 7-9."""
    game = rules.new_game(1)
    game.brisk = True
    step = game.run(name, table, dice=[die] * 6, answers=answers)
    if not step.question:
        assert step.status == "done" and step.outcome in ("weak", "strong")
        return [len(answers)]
    return [
        count
        for answer in every_answer(step.question)
        for count in questions_asked(rules, name, table, die, [*answers, answer])
    ]


@pytest.mark.parametrize("target", ["collector", "gleb"])
def test_a_brisk_core_move_asks_few_questions(rules, target):
    """Each move on 7-9 and on 10+ counts with the longest of its ways."""
    table = TABLE | {"target": target}
    most = [max(questions_asked(rules, name, table, die)) for name in CORE_MOVES for die in (3, 4)]
    assert statistics.median(most) <= 2
    assert max(most) <= 6


@pytest.mark.parametrize("name", CORE_MOVES)
def test_the_odds_of_a_core_move_are_exact(rules, name):
    """Two tags make 2d6 + 2. Vera's theme makes 12+ count in one move."""
    ways = {"miss": 6, "weak": 15, "strong": 15}
    if name == "hit_with_all_youve_got":
        ways |= {"strong": 9, "dynamite": 6}
    if name == "sneak_around":  # 1 in 4 must leave something, and half of those do
        ways |= {"weak": Fraction(15 * 7, 8), "strong": Fraction(15 * 9, 8)}
    odds = rules.odds(name, TABLE)
    assert odds.exact
    assert {it: share for it, share in odds.outcomes.items() if share} == {
        outcome: Fraction(count, 36) for outcome, count in ways.items()
    }


def test_spending_is_offered_only_when_somebody_has_something(rules):
    game = rules.new_game(1)
    assert not {"spend_clue", "spend_juice", "improve_theme"} & set(game.legal_moves())
    game.run("investigate", {"power": 1}, dice=[6, 6], auto=True)
    assert "spend_clue" in game.legal_moves()


def test_a_new_scene_does_not_name_the_steps_that_do_nothing():
    run = command("run", "city-of-mist", "start_scene", "--auto", "--lang", "en")
    assert run.out.splitlines()[0] == "Start a Scene"
    assert "End the Fight" not in run.out
    assert "Clear What Has Lapsed" not in run.out
