"""`rulewright test BASE --with OVERLAY`."""

from pathlib import Path

import pytest

from support import command, write_files


@pytest.fixture(autouse=True)
def packs(among_the_examples):
    scenarios = """
        scenarios:
          - {name: cheap, steps: [{run: price, expect: {value: 1}}]}
          - {name: wrong, steps: [{run: price, expect: {value: 9}}]}
          - {name: apart, steps: [{run: rest}]}
    """
    rules = "rule price() -> int\nreturn 1\nend\nmove rest\nend\n"
    write_files(Path("shop"), {"a.rules": rules, "tests/a.yaml": scenarios})
    dear = "replace rule price\nreturn 2\nend\n"
    write_files(Path(), {"dear.rules": dear, "boxed.rules": f"module dear\n{dear}end\n"})


@pytest.mark.parametrize("flags", ["--with dear.rules", "--with boxed.rules --module dear"])
def test_json_tells_changed_from_broken(flags):
    report = command("test", "shop", *flags.split(), "--json").json
    assert (report["passed"], report["failed"], report["changed"]) == (1, 2, 1)
    assert [each["name"] for each in report["scenarios"] if each["changed"]] == ["cheap"]


def test_text_tells_changed_from_broken():
    finished = command("test", "shop", "--with", "dear.rules")
    assert "changes 1 scenario:\n  cheap\nThese fail without it too:\n  wrong\n" in finished.out
    assert ("CHANGED: cheap" in finished.out, finished.status) == (True, 1)


def test_naming_a_base_is_no_homebrew():
    assert "homebrew" not in command("test", "delve-house-rules", "--with", "delve").out
