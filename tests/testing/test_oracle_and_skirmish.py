"""The examples of tables and abilities under `test`, `check`, `playtest` and `export`."""

import shutil
from pathlib import Path

import pytest

import rulewright
from support import EXAMPLES, command, write_files


@pytest.fixture
def example(tmp_path):
    def copied(name, **files):
        return write_files(shutil.copytree(EXAMPLES / name, tmp_path / name), files)

    return copied


def faults(folder):
    scenarios = command("test", folder, "--json").json["scenarios"]
    return [found["message"] for each in scenarios for found in each["diagnostics"]]


@pytest.mark.parametrize(("name", "count"), [("oracle", 6), ("skirmish", 7)])
def test_the_scenarios_pass_and_reach_every_branch(example, name, count):
    text = (Path(__file__).parent / "examples" / f"{name}.yaml").read_text()
    folder = example(name, **{"tests/all.yaml": text})
    assert (faults(folder), rulewright.check(folder)) == ([], [])
    result = command("test", folder, "--json").json
    assert (result["passed"], result["coverage"]["uncovered"]) == (count, [])


def steps(*written):
    listed = "".join(f"  - {{{step}}}\n" for step in written)
    return {"tests/a.yaml": f"scenarios:\n- name: x\n  steps:\n{listed}"}


@pytest.mark.parametrize(
    ("name", "step", "missed"),
    [
        ("oracle", "run: beast, dice: [1]", {"table weather", "table encounter"}),
        (
            "skirmish",
            "run: attack, with: {attacker: grub, target: ada}, dice: [1]",
            {"ability venom", "ability poisoned"},
        ),
    ],
)
def test_coverage_names_the_tables_and_hooks_that_did_not_run(example, name, step, missed):
    uncovered = command("test", example(name, **steps(step)), "--json").json["coverage"][
        "uncovered"
    ]
    assert {it["owner"] for it in uncovered if it["kind"] in ("table", "hook")} == missed


def test_a_wrong_row_fails(example):
    folder = example("oracle", **steps("run: beast, dice: [4], expect: {value: wolves}"))
    assert faults(folder) == ["`value` should be wolves, but is boars"]


@pytest.mark.parametrize(
    ("step", "word"),
    [
        ("given: {Fighter: {nib: {preset: gobiln}}}, run: end_round", "gobiln"),
        ("given: {ada.damage: 2d}, run: end_round", "2d"),
        ("run: spawn, with: {kind: ogre}", "ogre"),
        ("run: end_round, expect: {state: {ada.traits: [posioned]}}", "posioned"),
        (
            "run: end_round, expect: {state: {ada.has-lasted.posioned: 1}}",
            "ada.has-lasted.posioned",
        ),
        ("run: end_round, expect: {state: {ada: {preset: goblin}}}", "preset"),
        ("run: attack, with: {attacker: ada, target: Giant spider}", None),
        ("given: {grub: {preset: spider}, shade.most: 3}, run: end_round", None),
    ],
)
def test_check_reads_later_steps_without_playing(example, step, word):
    found = rulewright.check(example("skirmish", **steps("run: end_round", step)))
    assert [it.span.text for it in found if it.severity == "error"] == ([word] if word else [])


@pytest.mark.parametrize(
    ("name", "moves"),
    [("oracle", {"travel"}), ("skirmish", {"spawn", "attack", "end_round"})],
)
def test_a_playtest_completes_every_move(example, name, moves):
    result = command(
        "playtest", example(name), "--seed=1", "--games=4", "--moves=20", "--json"
    ).json
    assert (result["failure"], result["diagnostics"]) == (None, [])
    assert {move for move, count in result["by_move"].items() if count["completed"]} == moves


FAULTS = {
    "the move of an ability": (
        """
        invariant fit: all(f.armour > 0 for f in Fighter)
        ability raging of Fighter
          move rip(harm: dice)
            self.armour = if roll(harm) + 3d6rr1 > -99 then 0 else 1
          end
        end
        move rage(who: Fighter)
          who.traits += raging
        end
        """,
        ["rage", "rip"],
    ),
    "a row that no move rolls": (
        """
        state none_left: int = 0
        table share
          1
          10 / none_left
        end
        """,
        ["share"],
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_playtest_shrinks_a_fault_to_a_scenario(example, fault):
    rules, shortest = FAULTS[fault]
    folder = example("skirmish", **{"more.rules": rules})
    finished = command("playtest", folder, "--seed=1", "--moves=20", "--json").json
    assert (finished["failure"]["steps"], finished["failure"]["confirmed"]) == (shortest, True)
    assert faults(folder) == [finished["diagnostics"][-1]["message"]]


def test_a_pack_of_tables_alone_can_be_playtested(tmp_path):
    folder = write_files(tmp_path, {"t.rules": 'table coin\n  "heads"\n  "tails"\nend\n'})
    result = command("playtest", folder, "--games=2", "--json")
    assert (result.status, result.json["games"]) == (0, 2)


@pytest.mark.parametrize("name", ["oracle", "skirmish"])
def test_a_game_is_exported_as_scenarios_that_pass(example, name):
    folder = example(name)
    with rulewright.load(folder).open_game(None, seed=1) as game:
        if name == "oracle":
            for move in ("weather", "beast", "encounter", "travel") * 5:
                game.run(move)
        else:
            game.run("attack", {"attacker": "shade", "target": "ada"}, dice=[20, 1, 1])
            game.run("end_round")
            game.run("spawn", {"kind": "spider", "n": 2})
            game.correct("ada.most", 9)
            game.correct("bo.traits", ["poisoned"])
            game.correct("grub", {"preset": "guard"})
            game.run("end_round")
            game.run("battle", {"kind": "goblin", "n": 2})
        files = {f"tests/{first}.yaml": game.export_scenario(first) for first in (1, 3, 7)}
    write_files(folder, files)
    assert (faults(folder), rulewright.check(folder)) == ([], [])
    assert command("test", folder, "--json").json["passed"] == 3
