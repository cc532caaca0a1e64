import itertools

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
