"""Every bundled pack is clean, passes its scenarios, and has no branch that they leave out."""

import pytest

from support import ROOT, command

PACKS = sorted(folder.name for folder in (ROOT / "rulesets").iterdir())
GAMES = [pack for pack in PACKS if any((ROOT / "rulesets" / pack).rglob("*.rules"))]


@pytest.mark.parametrize("pack", PACKS)
def test_checks_without_a_warning(pack):
    assert command("check", pack, "--strict", "--json").json == {"diagnostics": []}


@pytest.mark.parametrize("pack", GAMES)
def test_scenarios_pass_and_reach_every_branch(pack):
    report = command("test", pack, "--coverage", "--json").json
    assert [scenario for scenario in report["scenarios"] if not scenario["passed"]] == []
    assert report["diagnostics"] == []
    assert report["coverage"]["uncovered"] == []
    assert report["passed"] > 0


def test_packs_hold_no_code():
    files = [path for path in (ROOT / "rulesets").rglob("*") if path.is_file()]
    assert {path.suffix for path in files} <= {".rules", ".yaml", ".md", ".po"}
