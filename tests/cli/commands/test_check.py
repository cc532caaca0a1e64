"""`rulewright check`."""

from pathlib import Path

import pytest

from support import EXAMPLES, command, write_files

PACKS = sorted(p.name for p in EXAMPLES.iterdir() if p.is_dir() or p.suffix == ".rules")


@pytest.mark.parametrize("pack", PACKS)
def test_each_example_is_clean_and_its_scenarios_pass(pack):
    checked, tested = command("check", pack, "--strict"), command("test", pack, "--json")
    assert (checked.status, checked.out) == (0, "No mistakes found.\n")
    assert (tested.status, tested.json["failed"]) == (0, 0)


def test_a_diagnostic_as_it_is_rendered():
    write_files(Path("delve"), {"start.yaml": "Hero:\n  ada: {name: 勇者, grid: 1}\n"})
    finished = command("check", "delve")
    assert finished.status == 1
    assert finished.out == (
        "error[unknown-path]: the state has no `ada.grid`\n"
        " --> delve/start.yaml:2:19\n"
        "  |\n"
        "2 |   ada: {name: 勇者, grid: 1}\n"
        "  |                     ^^^^\n"
        "  = hint: did you mean `grit`?\n"
        "\n"
        "1 error, 0 warnings\n"
    )


def test_json_has_the_faults_of_every_pack_named():
    write_files(Path(), {"a.rules": "state gold: int = 0\nmove m\n  glod += 1\nend\n"})
    write_files(Path(), {"delve/start.yaml": "torches: 10\n"})
    finished = command("check", "a.rules", "delve", "--json")
    first, second = finished.json["diagnostics"]
    assert finished.status == 1
    assert [first[key] for key in ("file", "line", "column")] == ["a.rules", 3, 3]
    assert (first["severity"], "`gold`" in first["hint"]) == ("error", True)
    assert (second["code"], "`10`" in second["message"]) == ("out-of-range", True)


@pytest.mark.parametrize("name", ["more.rules", "start.yaml", "tests/more.yaml"])
def test_a_name_that_an_editor_extended_is_a_warning_and_fails_strict(name):
    write_files(Path("delve"), {f"{name}.txt": ""})
    finished = command("check", "delve")
    assert finished.status == 0
    assert f"named `{name}`" in finished.out and "0 errors, 1 warning" in finished.out
    assert command("check", "delve", "--strict").status == 1


@pytest.mark.parametrize(
    ("step", "meant"),
    [
        ("{run: make_cmap}", "make_camp"),
        ("{run: force_a_door, with: {heor: ada}}", "hero"),
        ("{run: force_a_door, expect: {outcome: week}}", "weak"),
    ],
)
def test_names_in_scenarios_are_checked_without_playing(step, meant):
    write_files(Path("delve"), {"tests/t.yaml": f"scenarios:\n- name: x\n  steps: [{step}]\n"})
    [found] = command("check", "delve", "--json").json["diagnostics"]
    assert (found["line"], found["hint"]) == (3, f"did you mean `{meant}`?")
