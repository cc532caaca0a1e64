"""Each file under `cases/` draws exactly the diagnostics that its lines are marked with."""

import re

import pytest

from rulewright.testing.scenarios.checking import check_files
from support import ROOT, diagnostics_of, in_memory

CASES = ROOT / "tests" / "cases"
MARK = re.compile(r"# (error|warning): ([a-z0-9-]+)")


@pytest.mark.parametrize(
    "case", sorted(CASES.rglob("*.rules")), ids=lambda case: f"{case.parent.name}/{case.stem}"
)
def test_case(case):
    text = case.read_text("utf-8")
    marked = [
        (number, severity, code)
        for number, line in enumerate(text.split("\n"), 1)
        for severity, code in MARK.findall(line)
    ]
    found = diagnostics_of(text)
    if case.parent.name.startswith("never-"):  # a warning that the other cases are spared
        found += [it for it in check_files([in_memory(text)]) if it.code == case.parent.name]
    drawn = sorted((each.line, each.severity, each.code) for each in found)
    assert drawn == sorted(marked), "\n".join(map(str, found))
    assert all(each.file and each.column and each.message and each.hint for each in found)
