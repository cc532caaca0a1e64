"""Whole games under `test`, `check`, `playtest` and `--state`."""

import shutil
from pathlib import Path

import pytest

import rulewright
from rulewright.diagnostics import InputError
from rulewright.packs.files import InMemory
from rulewright.testing.scenarios.checking import check_files
from support import EXAMPLES, command, rules_of, write_files

PIG = (EXAMPLES / "pig.rules").read_text()
CARDS = """
deck pack
end
card ace in pack
end
card two in pack
  copies 2
end
entity Player
  name: text
  hand: zone of pack seen by owner, gm
  wish: optional pack seen by owner = none
  life: 0.. = first_life
end
role gm
state first_life: 0.. = 20
state shown: optional pack = none
state roll: 0..6 = 0
players 2..3 of Player
upon game_start
  roll = d6
  require first_life > 0 else "Nobody is alive."
end
move take by active
  deal 1 from pack into active.hand
  say "Mind the ace." to active
  next_turn()
end
"""


@pytest.fixture
def example(tmp_path):
    def copied(name, **files):
        if name == "bazaar":
            return write_files(shutil.copytree(EXAMPLES / name, tmp_path / name), files)
        return write_files(tmp_path, {"game.rules": PIG if name == "pig" else name, **files})

    return copied


def faults(folder):
    result = command("test", folder, "--json").json
    found = [it for each in result["scenarios"] for it in each["diagnostics"]]
    return [it["message"] for it in (*result["diagnostics"], *found) if it["severity"] == "error"]


def scenario(keys):
    return {"tests/a.yaml": f"scenarios:\n- {{name: x, {keys}}}\n"}


@pytest.mark.parametrize("name", ["pig", "bazaar"])
def test_the_scenarios_pass_and_reach_every_branch(example, name):
    text = (Path(__file__).parent / "examples" / f"{name}.yaml").read_text()
    folder = example(name, **{"tests/all.yaml": text})
    assert (faults(folder), rulewright.check(folder)) == ([], [])
    result = command("test", folder, "--json").json
    assert (result["passed"], result["coverage"]["uncovered"]) == (4, [])


def seen(viewer, expected):
    return f"steps: [{{run: take, draws: [ace], expect: {{seen_by: {{{viewer}: {expected}}}}}}}]"


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ("start: {dice: [4], expect: {state: {roll: 4}}}", None),
        ("start: {dice: [4, 2]}", "not needed: `2`"),
        ("start: {dice: [7]}", "7"),
        ("given: {first_life: 0}, start: {}", "the game cannot begin: Nobody is alive."),
        ("given: {first_life: 0}, start: {expect: {reason: Nobody}}", None),
        ("start: {expect: {reason: x}}, steps: [{run: take}]", "no step can follow"),
        ("given: {started: yes}, start: {dice: [4]}", "started already"),
        (
            "given: {started: yes}, steps: [{run: take, draws: [two], expect: {state: {roll: 0}}}]",
            None,
        ),
        ("players: 2", "lacks `steps`"),
        ("players: 4, start: {}", "for 2..3 players, not 4"),
        ("players: 2, given: {player_3.life: 1}, start: {}", "`player_3` has no seat"),
        ("given: {over: yes, started: yes}, steps: [{run: take, expect: {status: refused}}]", None),
        (seen("gm", "{state: {player_1.hand: [ace]}, secret: player_1.wish}"), None),
        (seen("player_1", "{says: Mind the ace, state: {player_1: {hand.1: ace}}}"), None),
        (seen("player_2", "{never_says: ace, secret: player_1.hand.1}"), None),
        (seen("player_2", "{says: Mind}"), "nothing says"),
        (seen("player_1", "{never_says: Mind}"), "`player_1` is told “Mind the ace.”"),
        (seen("player_1", "{secret: player_1.hand}"), "`player_1` can see `player_1.hand`"),
        (seen("player_2", "{state: {player_1.hand: [ace]}}"), "cannot see `player_1.hand`"),
        (seen("player_2", "{state: {player_1: {hand: {1: ace}}}}"), "cannot see"),
        (seen("player_2", "{state: {pack.pile: [two, two]}}"), "cannot see `pack.pile`"),
        (seen("player_3", "{secret: player_1.hand}"), "no player or role called `player_3`"),
    ],
)
def test_a_scenario(example, keys, fault):
    found = faults(example(CARDS, **scenario(keys)))
    assert [fault in message for message in found] == [True] * bool(fault), found


@pytest.mark.parametrize(
    ("keys", "word"),
    [
        ("start: {expect: {state: {rol: 1}}}", "rol"),
        ("players: 9, start: {}", "9"),
        (seen("gn", "{says: x}"), "gn"),
        (seen("gm", "{secret: [player_1.hnad]}"), "player_1.hnad"),
        ("steps: [{run: take}, {run: take, expect: {state: {winners: [bo]}}}]", "bo"),
    ],
)
def test_check_reads_the_new_keys(keys, word):
    found = check_files(
        [InMemory({"game.rules": CARDS.replace("name: text", ""), **scenario(keys)})]
    )
    assert [it.span.text for it in found if it.severity == "error"] == [word]


@pytest.mark.parametrize(
    ("start", "state", "players", "seats", "active"),
    [
        (None, {"player_3.life": 5}, None, "player_1 player_2 player_3", "player_1"),
        (None, {"active": "player_2"}, 3, "player_1 player_2 player_3", "player_2"),
        (None, {"Player": {"player_2": {"life": 5}}}, None, "player_1 player_2", "player_1"),
        (None, {"Player": {"ann": {"name": "Ann"}}}, None, "ann player_2", "ann"),
        (None, {"started": True, "eliminated": ["player_1"]}, 2, "player_1 player_2", "player_2"),
        ("active: player_2", {"roll": 1}, None, "player_1 player_2", "player_2"),
        ("Player: {a: {name: A}, b: {name: B}, c: {name: C}}", None, 2, "a b", "a"),
        ("Player: {a: {name: A}, b: {name: B}}", {"Player": {"b": {}, "a": {}}}, None, "b a", "b"),
        (
            "Player: {a: {name: A}}\nactive: a",
            {"Player": {"z": {"name": "Z"}}},
            2,
            "z player_2",
            "z",
        ),
    ],
)
def test_who_sits_down(start, state, players, seats, active):
    cells = rules_of(CARDS, start).cells(state, players)
    assert (cells["Player"], cells["active"]) == (tuple(seats.split()), active)


def test_made_up_players_take_the_defaults_that_the_state_gives():
    cells = rules_of(CARDS).cells({"first_life": 30, "player_1.wish": "ace"}, 3)
    assert [cells[f"player_{n}.life"] for n in (1, 2, 3)] == [30, 30, 30]
    assert [cells[f"player_{n}.name"] for n in (1, 3)] == ["Player 1", "Player 3"]


@pytest.mark.parametrize(
    "state",
    [
        {"player_1.hand": ["ace"], "player_2.hand": ["ace"]},
        {"player_1.hand": ["two", "two"], "player_2.hand": ["two"]},
        {"player_1.hand": ["two#1"], "player_2.hand": ["two#1"]},
        {"player_1.hand": ["ace"], "pack.removed": ["ace"]},
        {"player_1.hand": ["ace"], "pack.discards": ["ace"]},
        {"player_1.hand": ["ace"], "pack.pile": ["ace", "two"]},
        {"player_1.hand": ["ace"], "pack.top": ["ace"]},
    ],
)
def test_a_copy_is_in_one_place(state):
    with pytest.raises(InputError) as raised:
        rules_of(CARDS).cells(state)
    assert raised.value.diagnostics[0].code == "bad-value"


def test_other_fields_only_point_at_cards():
    given = {"player_1.hand": ["ace"], "player_2.wish": "ace", "shown": "two"}
    state = rules_of(CARDS).new_game(1, given).state
    assert (state["player_2.wish"], state["shown"]) == ("ace", "two")
    assert (state["pack.pile"], state["pack.discards"]) == (["two", "two"], [])


@pytest.mark.parametrize("name", ["pig", "bazaar"])
def test_a_playtest_finishes_games_of_every_size(example, name):
    given = example(name, **{"near.yaml": "player_1.score: 90" if name == "pig" else "turn: 12"})
    flags = "--seed=1", "--games=3", "--json", "--state", given / "near.yaml"
    result = command("playtest", given, *flags).json
    assert (result["failure"], result["diagnostics"]) == (None, [])
    assert (result["ended"], result["player_counts"]) == (3, [2, 3, 4])
    assert command("playtest", given, *flags, "--players=3").json["player_counts"] == [3]


FAULTS = {
    "no legal move, though the host has one": (
        CARDS.replace("  deal 1", '  require size(pack.pile) > 1 else "Too few."\n  deal 1')
        + "move look by gm\n  roll = 1\nend\n",
        ("dead-end", 2, ["take", "take", "take"]),
    ),
    "a start that fails for three": (
        CARDS + "upon game_start\n  first_life = 6 / (3 - size(players))\nend\n",
        ("divide-by-zero", 3, []),
    ),
    "a start that is refused on a roll": (
        CARDS + 'upon game_start\n  require d4 < 4 else "Bad luck."\nend\n',
        ("no-start", 2, []),
    ),
    "an answer in the first turn": (
        CARDS + 'upon turn_start\n  let n = ask number 0..1 "?"\n  roll = 1 / (turn - n)\nend\n',
        ("divide-by-zero", 2, []),
    ),
    "a game with no players that cannot go on": (
        "state n: int = 0\nmove go\n  require n < 1\n  n += 1\n"
        "  if n > 1\n    finish(true)\n  end\nend\n",
        ("dead-end", None, ["go", "go"]),
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_playtest_writes_a_replay(example, fault):
    rules, expected = FAULTS[fault]
    finished = command("playtest", folder := example(rules), "--seed=1", "--moves=9", "--json")
    failure, code = finished.json["failure"], finished.json["diagnostics"][-1]["code"]
    assert (code, failure["players"], failure["steps"]) == expected
    assert (finished.status, failure["confirmed"], len(faults(folder))) == (1, True, 1)
