import random
import shutil
from collections import Counter
from pathlib import Path

import pytest

import rulewright
from support import EXAMPLES, bundled, command, random_move

MODULES = ["sewers", "sewer_bandits"]
FLAGS = ["--module", "sewers", "--module", "sewer_bandits"]
TRIP_MOVES = ["walk_sewers", "leave_sewers", "go_home"]
GEAR = {"storage": dict.fromkeys(["shovel", "lockpick", "hatchet", "alcohol", "cigarettes"], 1)}
BRIDGE = """\
extend module sewers
  tile bridge "Bridge" in sewer_tiles
    side west short
    side east short
    side north long
    side south long
    spot hut: room("A"), white
    path west - east
    path north - hut - south
  end
end
"""


@pytest.fixture(scope="module")
def rules():
    return bundled("ruined-city", modules=MODULES)


def said(step):
    return [event.text for event in step.events if event.kind == "say"]


@pytest.mark.parametrize(
    ("arguments", "outcome"),
    [
        (["bandit_ambush", "threat=2", "--dice", "7,2"], "ambush"),
        (["bandit_ambush", "threat=2", "--dice", "7,3"], "clear"),
        (["sewer_exit", "--dice", "6"], "mid"),
    ],
)
def test_the_checks_only_roll_and_read_their_table(arguments, outcome):
    run = command("run", "ruined-city", *arguments, *FLAGS, "--json")
    assert (run.status, run.json["outcome"]) == (0, outcome)
    assert not [event for event in run.json["events"] if event["kind"] in ("choice", "change")]


@pytest.mark.parametrize(
    ("name", "module"),
    [("bandit_ambush", "sewer_bandits"), ("sewer_exit", "sewers"), ("go_down", "sewers")],
)
def test_a_module_that_is_off_is_named(name, module):
    run = command("run", "ruined-city", name)
    assert run.status == 2
    assert f"--module {module}" in run.err


def test_nothing_shows_while_the_module_is_off():
    plain = bundled("ruined-city")
    assert not {"go_down", "show_sewers", *TRIP_MOVES} & set(plain.moves)
    assert not [path for path in plain.new_game(1).state if "sewer" in path or "trip" in path]


def test_the_map_shows_the_tiles_the_team_and_the_open_ways(rules):
    game = rules.new_game(1)
    game.run("go_down", auto=True)
    game.run("walk_sewers", answers=["gallery-east"], draws=["chalk_arrows"])
    game.run("lay_sewer_tile", draws=["settling_tank"])
    before = game.state
    expected = """\
┌─ Люк во дворе
│  Помещение H ═ Туннель 1 ═ Восток
├─ Отстойник
│  ● Запад
│  ├─ Туннель 2 ─ Помещение C · белая буква ─ Юг
│  └─ Туннель 1 ─ Помещение B ─ Юг
└─"""
    assert said(game.run("show_sewers")) == [expected]
    assert game.state == before
    assert said(game.run("walk_sewers")) == []


@pytest.mark.parametrize(
    ("deck", "count"), [("sewer_tiles", 8), ("sewer_tunnels", 12), ("sewer_rooms", 10)]
)
def test_the_stand_ins_come_in_the_booklets_numbers(rules, deck, count):
    assert len(set(rules.new_game(1).state[f"{deck}.pile"])) == count


def play(game, name, chooser):
    """One move with random legal answers. It is done, or it says why not and changes nothing."""
    before, step = game.state, random_move(game, name, chooser)
    assert step.status != "failed", (game.seed, name, [str(found) for found in step.diagnostics])
    if step.status == "refused":
        assert step.reason
        assert game.state == before
    return step.status == "done"


def random_trip(game, chooser):
    """Go down and on until the trip is over, and give the move that ended it."""
    assert play(game, "go_down", chooser)
    for _ in range(10):
        onward = chooser.sample(["lay_sewer_tile", *TRIP_MOVES[:2]], 3)
        order = ["go_home", *onward] if chooser.random() < 0.1 else [*onward, "go_home"]
        made = next((name for name in order if play(game, name, chooser)), None)
        assert made, f"stuck with seed {game.seed}"
        tiles = game.state["sewer_tiles.discards"]
        assert len(tiles) <= 4
        assert set(tiles) == {spot.partition(":")[0] for spot in game.state["trail"]}
        if game.state["trip_stage"] == "trip_over":
            return made
    raise AssertionError(f"no end with seed {game.seed}")


@pytest.mark.parametrize("pack", ["ruined-city", EXAMPLES / "extra-cistern", EXAMPLES / "my-box"])
def test_random_trips_never_fail_and_never_get_stuck(pack):
    rules, endings = rulewright.load(pack, modules=MODULES), Counter()
    for seed in range(40):
        game, chooser = rules.new_game(seed, GEAR), random.Random(seed)
        endings[random_trip(game, chooser)] += 1
        assert game.state["sewer_threat"] == 0
        if play(game, "next_phase", chooser):
            assert (game.state["trail"], game.state["sewer_tiles.discards"]) == ([], [])
        else:
            assert not [path for path in game.state if path.endswith(".whereabouts")]
    assert endings["go_home"] and endings["leave_sewers"]


@pytest.mark.parametrize("pack", ["ruined-city", EXAMPLES / "extra-cistern", EXAMPLES / "my-box"])
@pytest.mark.parametrize("lays_first", [False, True])
def test_a_team_that_presses_on_finds_a_way_out_in_one_move_a_tile(pack, lays_first):
    """With `go_down` and `leave_sewers`, a trip of four tiles is six moves."""
    rules, lengths = rulewright.load(pack, modules=["sewers"]), set()
    for seed in range(25):
        game, chooser = rules.new_game(seed, GEAR), random.Random(seed)
        assert play(game, "go_down", chooser)
        moves = 0
        while game.state["trip_stage"] in ("choosing_way", "at_edge"):
            if lays_first:
                play(game, "lay_sewer_tile", chooser)
            assert play(game, "walk_sewers", chooser), seed
            moves += 1
        if game.state["trip_stage"] == "at_exit":
            lengths.add((len(game.state["sewer_tiles.discards"]), moves))
        is_lost = "in_sewers" not in game.state.values()
        assert is_lost or play(game, "leave_sewers", chooser), seed
    assert lengths == {(4, 4)}


def test_a_way_round_the_exit_is_still_asked_about_after_lay_sewer_tile():
    """Scenarios for the first release give that answer."""
    game = rulewright.load(EXAMPLES / "my-box").new_game(1)
    game.run("go_down", auto=True)
    for tile in ["elbow", "long_gallery", "outfall"]:
        game.run("walk_sewers", auto=True)
        game.run("lay_sewer_tile", draws=[tile], auto=True)
    options = [option.id for option in game.run("walk_sewers").question.options]
    assert options == ["outfall:gatehouse-east", "outfall:sluice-east"]


def test_a_move_that_the_first_release_left_waiting_in_a_tunnel_goes_on(tmp_path):
    """It had shown the map, and drawn `chalk_arrows` for tunnel 2 under another label."""
    save = shutil.copy(Path(__file__).parent / "mid-tile.format-1.save", tmp_path)
    with bundled("ruined-city", modules=["sewers"]).open_game(save) as game:
        assert game.notices == []
        assert game.answer(True).status == "done"
        assert (game.state["findings.canned_food"], game.state["trail"][-1]) == (1, "manhole:south")


def test_a_tile_laid_third_is_joined_only_where_it_leads_to_its_exit(tmp_path):
    (homebrew := tmp_path / "bridge.rules").write_text(BRIDGE)
    rules = rulewright.load("ruined-city", overlays=[homebrew], modules=["sewers"])
    for way, offered in [
        ("crater:north", ["bridge:north-hut-south", "bridge:south-hut-north"]),
        ("crater:east", None),  # its short sides have no way to the hut
    ]:
        trail = ["manhole:hatch", "manhole:east", "camp:west", "camp:east", "crater:west", way]
        start = {"vesna.whereabouts": "in_sewers", "trip_stage": "at_edge", "trail": trail}
        game = rules.new_game(1, start | {"sewer_tiles.pile": ["bridge"]})
        question = game.run("walk_sewers").question
        assert (question and [option.id for option in question.options]) == offered
        assert offered or game.state["trip_stage"] == "climbing_out"


def test_every_move_runs_to_an_end_unattended(rules):
    for seed in range(20):
        game = rules.new_game(seed)
        for name in ["go_down", *["show_sewers", *TRIP_MOVES[:2]] * 5, "go_home"]:
            step = game.run(name, auto=True)
            assert step.status == "done" or (step.status == "refused" and step.reason)
        assert game.state["trip_stage"] == "trip_over"


def test_every_spot_has_words_of_its_own(rules):
    tiles = rules.program.decks["sewer_tiles"].cards.values()
    points = [point for tile in tiles for it in tile.versions for point in it.layout.values()]
    assert points
    assert [point.name for point in points if point.label == "·"] == []
