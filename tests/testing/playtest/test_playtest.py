"""Faults are planted in tiny packs. The shortest way to each is worked out from its rules."""

import os
import pty
import subprocess
import sys

import polib
import pytest
from ruamel.yaml import YAML

from support import ROOT, command, write_files

NOISE = """
state mood: 0..9 = 0
move hum
  mood = d6
end
"""
CLIMB = """
state height: 0..9 = 0
invariant low "Nobody is above 2": height <= 2
move climb
  height += 1
end
move descend
  height -= 1
end
"""
FUEL = """
state fuel: 0..2 = 2
state home: bool = false
move drive
  pay 1 from fuel else "The tank is empty."
end
"""
PARTY = """
entity Hero
  name: text
  luck: 0..9 = 0
end
invariant modest: all(h.luck <= 5 for h in Hero)
move bless(hero: Hero)
  hero.luck += min(hero.luck, 1)
end
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")


@pytest.fixture
def pack(tmp_path):
    return lambda rules, **more: write_files(tmp_path / "game", {"game.rules": rules} | more)


def playtest(pack, *flags, seed=1):
    return command("playtest", pack, "--seed", seed, "--json", *flags)


def codes(finished):
    return [(found["severity"], found["code"]) for found in finished.json["diagnostics"]]


def scenario_of(finished):
    with open(finished.json["failure"]["file"], encoding="utf-8") as file:
        return YAML(typ="base").load(file)["scenarios"][0]


def codes_in_test(folder):
    return [
        found["code"]
        for scenario in command("test", folder, "--json").json["scenarios"]
        for found in scenario["diagnostics"]
    ]


@pytest.mark.parametrize("seed", range(4))
def test_a_broken_invariant_is_shrunk_to_a_scenario_that_fails_until_it_is_mended(pack, seed):
    folder = pack(NOISE + CLIMB)
    finished = playtest(folder, seed=seed)
    assert (finished.status, codes(finished)) == (1, [("error", "invariant")])
    assert finished.json["failure"]["steps"] == ["climb"] * 3
    assert finished.json["failure"]["confirmed"]
    assert codes_in_test(folder) == ["invariant"]
    pack(NOISE + CLIMB.replace("0..9", "0..2"))
    assert command("test", folder, "--json").json["passed"] == 1


@pytest.mark.parametrize(
    ("code", "body"),
    [
        ("out-of-range", "  take(charge + 1)"),
        ("endless", "  if charge == 2\n    spin()\n  end"),
        ("too-large", "  let n = charge\n  for i in 1..9\n    n = n * n\n  end"),
    ],
)
def test_a_runtime_fault_is_found(pack, code, body):
    rules = (
        'state charge: 0..2 = 0\nrule take(n: 0..2)\n  say "{n}"\nend\nrule spin\n  spin()\nend\n'
        f"move wind\n  charge += 1\nend\nmove fire\n{body}\nend\n"
    )
    folder = pack(NOISE + rules)
    finished = playtest(folder)
    assert codes(finished) == [("error", code)]
    assert finished.json["failure"]["steps"] == ["wind", "wind", "fire"]
    assert codes_in_test(folder) == [code]


def test_the_scenario_has_the_dice_draws_answers_and_arguments_that_the_fault_needs(pack):
    folder = pack("""
        state cursed: bool = false
        invariant safe: not cursed
        deck omens
        end
        card sun in omens
        end
        card moon in omens
        end
        move rite(loud: bool = false)
          let word = ask text "Word?"
          let both = pick any of [1, 2] "Which?"
          let n = ask number 1..2 "How many?"
          cursed = loud and size(both) == 2 and n == 2 and d2 == 2 and draw(omens) == moon
          cursed = cursed and (ask "Sure?")
          say "{word}"
        end
    """)
    (step,) = scenario_of(playtest(folder, "--games", 500))["steps"]
    assert (step["with"], step["dice"], step["draws"]) == ({"loud": "yes"}, ["2"], ["moon"])
    assert (sorted(step["answers"][1]), step["answers"][2:]) == (["1", "2"], ["2", "yes"])
    assert codes_in_test(folder) == ["invariant"]


def test_a_list_that_cannot_be_asked_for_is_given_as_an_argument(pack):
    finished = playtest(pack('move add(ns: list of int)\n  say "{ns}"\nend\n'), "--games", 2)
    assert (codes(finished), finished.json["moves"]) == ([], 100)


MODULES = """
state heat: 0..9 = 0
invariant cool: heat < 2
event tick
move wait
  emit tick
end
module oven
end
module fire
  needs oven
  excludes ice
  upon tick
    heat += 1
  end
end
module ice
end
module music
end
"""
MANIFEST = "format: 1\nid: game\nversion: 1.0.0\ntitle: Game\nlanguage: en\nmodules: [ice]\n"


def test_modules_vary_and_the_scenario_keeps_those_that_matter(pack):
    folder = pack(MODULES, **{"pack.yaml": MANIFEST})
    scenario = scenario_of(playtest(folder))
    assert (scenario["modules"], scenario["no_modules"]) == (["fire", "oven"], ["ice"])
    assert codes_in_test(folder) == ["invariant"]


def test_every_legal_set_of_modules_is_played_and_no_other(pack):
    finished = playtest(pack(MODULES.replace("heat < 2", "heat < 10")), "--moves", 1)
    legal = [[], ["ice"], ["oven"], ["ice", "oven"], ["fire", "oven"]]
    assert finished.json["module_sets"] == sorted(
        [*legal, *(sorted([*modules, "music"]) for modules in legal)]
    )


def test_a_module_flag_fixes_the_modules(pack):
    finished = playtest(pack(MODULES), "--module", "oven", "--games", 5)
    assert (finished.status, finished.json["module_sets"]) == (0, [["oven"]])


def test_a_module_that_breaks_the_sample_table_is_a_fault(pack):
    folder = pack(NOISE + "module glad\n  invariant happy: mood > 0\nend\n")
    finished = playtest(folder)
    assert (finished.status, scenario_of(finished)["modules"]) == (1, ["glad"])
    assert codes_in_test(folder) == ["invariant"]


def test_a_state_file_becomes_the_given_though_the_sample_party_is_back(pack, tmp_path):
    folder = pack(PARTY, **{"start.yaml": "Hero: {ada: {name: Ada}}"})
    write_files(tmp_path, {"mine.yaml": 'Hero: {zed: {name: "Zed: #1", luck: 4}}'})
    scenario = scenario_of(playtest(folder, "--state", tmp_path / "mine.yaml"))
    assert scenario["given"] == {"Hero": {"zed": {"name": "Zed: #1", "luck": "4"}}}
    assert [step["answers"] for step in scenario["steps"]] == [["zed"], ["zed"]]
    assert codes_in_test(folder) == ["invariant"]


def test_running_out_of_moves_is_a_warning_with_the_reasons(pack):
    folder = pack(FUEL)
    finished = playtest(folder, "--games", 3)
    assert (finished.status, codes(finished)) == (0, [("warning", "dead-end")])
    assert (finished.json["stuck"], finished.json["moves"]) == (3, 6)
    assert "The tank is empty." in finished.json["diagnostics"][0]["message"]
    assert not (folder / "tests").exists()


def test_a_dead_end_before_the_declared_end_is_a_fault(pack):
    folder = pack(FUEL + "move honk\n  require fuel > 0\nend\n")
    finished = playtest(folder, "--until", "home")
    assert (finished.status, codes(finished)) == (1, [("error", "dead-end")])
    assert finished.json["failure"]["steps"] == ["drive"] * 3  # the third is the refused one
    assert finished.json["failure"]["confirmed"]
    assert codes_in_test(folder) == ["unexpected"]


def test_a_game_stops_at_its_declared_end(pack):
    rules = FUEL.replace("\nend", "\n  home = fuel == 0\nend")
    finished = playtest(pack(rules), "--until", "home", "--games", 3)
    assert (codes(finished), finished.json["ended"], finished.json["moves"]) == ([], 3, 6)


def test_a_game_that_cannot_begin_is_a_fault(pack):
    finished = playtest(pack(FUEL.replace("= 2", "= 0")))
    assert (finished.status, codes(finished)) == (1, [("error", "dead-end")])


def test_a_move_that_is_seldom_allowed_is_no_dead_end(pack):
    finished = playtest(pack("move try\n  require d20 == 20\nend\n"), "--games", 2)
    assert (codes(finished), finished.json["moves"]) == ([], 100)


def test_a_move_is_called_never_possible_only_after_enough_games(pack):
    folder = pack(NOISE + 'move fly\n  require mood > 6 else "Too glum."\nend\n')
    finished = playtest(folder, "--games", 20)
    assert (finished.status, codes(finished)) == (0, [("warning", "never-possible")])
    assert "`fly`" in finished.json["diagnostics"][0]["message"]
    assert "Too glum." in finished.json["diagnostics"][0]["message"]
    brief = command("playtest", folder, "--games", 19, "--seed", 1)
    assert "too few tries to judge: `fly`" in brief.out
    assert "warning" not in brief.out


def test_a_move_behind_several_rare_conditions_gets_a_second_look(pack):
    """Each lock opens one time in four, and a game of two moves cannot open all three."""
    locks = "".join(
        f"state lock_{n}: bool = false\nmove pick_{n}\n  lock_{n} = lock_{n} or d4 == 1\nend\n"
        for n in range(3)
    )
    vault = "move rob\n" + "".join(f"  require lock_{n}\n" for n in range(3)) + "end\n"
    finished = playtest(pack(locks + vault), "--games", 300, "--moves", 2)
    assert (codes(finished), finished.json["by_move"]["rob"]["completed"]) == ([], 1)


def test_a_comment_allows_a_move_to_be_never_possible(pack):
    folder = pack(NOISE + "# allow: never-possible\nmove fly\n  require mood > 6\nend\n")
    finished = playtest(folder, "--games", 20)
    assert (codes(finished), finished.json["by_move"]["fly"]["completed"]) == ([], 0)


def test_deep_moves_are_reached_among_many_idle_ones(pack):
    """An even choice between an idle move and the next step would take 41 moves a step."""
    idle = "".join(f"move idle_{n}\n  mood = 0\nend\n" for n in range(40))
    chain = "".join(
        f"move step_{n}\n  require depth == {n}\n  depth += 1\nend\n" for n in range(10)
    )
    finished = playtest(pack(f"state depth: int = 0\n{NOISE}{idle}{chain}"), "--games", 40)
    assert finished.json["by_move"]["step_9"]["completed"] > 0


def test_a_seed_gives_the_same_games_in_any_process():
    def played(seed, hashing):
        flags = ["playtest", "ruined-city", "--games", "2", "--seed", seed, "--json"]
        return run_apart(flags, {"PYTHONHASHSEED": hashing}, stdout=subprocess.PIPE).stdout

    assert played("5", "1") == played("5", "2") != b""


def run_apart(flags, variables, **streams):
    variables = os.environ | {"PYTHONPATH": str(ROOT / "interpreter")} | variables
    return subprocess.run(
        [sys.executable, "-m", "rulewright", *flags], env=variables, check=True, **streams
    )


def test_progress_is_shown_on_a_terminal_only(pack):
    flags = ["playtest", str(pack(NOISE)), "--games", "2", "--lang", "en"]
    assert command(*flags).err == ""
    screen, terminal = pty.openpty()
    finished = run_apart(flags, {"TERM": "xterm"}, stdout=subprocess.PIPE, stderr=terminal)
    os.close(terminal)
    assert b"2/2" in os.read(screen, 65536)
    os.close(screen)
    assert finished.stdout.startswith(b"Nothing found in 2 games, 100 moves")


def test_nothing_is_overwritten(pack):
    folder = pack(CLIMB, **{"tests/playtest-invariant.yaml": "mine"})
    assert playtest(folder).json["failure"]["file"].endswith("playtest-invariant-2.yaml")
    mine = folder / "tests" / "playtest-invariant.yaml"
    assert playtest(folder, "--out", mine).status == 2
    assert mine.read_text() == "mine"


def test_the_scenario_of_a_lone_file_goes_to_the_current_folder_or_to_out(pack):
    lone = pack(CLIMB) / "game.rules"
    assert "put it in a pack's tests folder" in command("playtest", lone, "--seed", 1).out
    playtest(lone, "--out", "found.yaml")
    assert sorted(os.listdir()) == ["found.yaml", "playtest-invariant.yaml"]


def test_a_bundled_pack_is_not_written_in(tmp_path):
    brew = "state spilt: bool = false\ninvariant dry: not spilt\nmove spill\n  spilt = true\nend\n"
    write_files(tmp_path, {"brew.rules": brew})
    failure = playtest("ruined-city", "--with", tmp_path / "brew.rules").json["failure"]
    assert (failure["file"], failure["steps"]) == ("playtest-invariant.yaml", ["spill"])
    assert failure["confirmed"]


def test_a_fault_is_still_told_when_its_scenario_cannot_be_written(pack):
    folder = pack(CLIMB)
    finished = playtest(folder, "--out", folder / "game.rules" / "found.yaml")
    assert codes(finished) == [("error", "invariant"), ("error", "usage")]
    assert finished.json["failure"]["file"] is None


@pytest.mark.parametrize(
    "flags", [("--games", 0), ("--moves", -1), ("--until", "fuel"), ("--state", "absent.yaml")]
)
def test_wrong_usage(pack, flags):
    finished = playtest(pack(FUEL), *flags)
    assert (finished.status, finished.json["games"]) == (2, 0)


@pytest.mark.parametrize("game", ["city-of-mist", "precious-junk", "ruined-city"])
def test_a_short_playtest_of_a_bundled_game_finds_nothing(game):
    finished = playtest(game, "--games", 3)
    assert (finished.status, codes(finished), finished.json["moves"]) == (0, [], 150)


def test_a_refusal_names_the_sample_table_in_the_readers_language(pack):
    rules = "entity Hero\n  name: text\nend\n"
    rules += 'move fly(hero: Hero)\n  require d6 > 6 else "{hero}!"\nend\n'
    folder = pack(NOISE + rules, **{"start.yaml": "Hero: {ann: {name: Hawk}}"})
    assert command("translate", folder, "es", "--out", "es").status == 0
    catalogue = polib.pofile("es/locale/es.po")
    catalogue.find("Hawk").msgstr = "Halcón"
    catalogue.save()
    found = playtest(folder, "--games", 20, "--moves", 10, "--with", "es").json["diagnostics"]
    assert "Halcón!" in next(it["message"] for it in found if it["code"] == "never-possible")
