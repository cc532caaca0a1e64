"""No consistent style draws a warning. What does is under `cases/appearance`."""

import re

import pytest

from rulewright.diagnostics import Report
from rulewright.source import Source
from rulewright.syntax.parser import parse
from support import EXAMPLES, ROOT


def warned_lines(text, step):
    """With each two spaces of a margin turned into `step`."""
    restyled = re.sub(r"^(?:  )+", lambda found: step * (len(found[0]) // 2), text, flags=re.M)
    file = parse(Source("game.rules", restyled), report := Report())
    assert not report.has_errors
    return [found.line for found in file.misleading_indents]


@pytest.mark.parametrize("step", ["", " ", "    ", "\t", "\u3000", "\xa0\xa0"], ids=ascii)
def test_the_examples_pass_in_any_style(step):
    texts = [file.read_text("utf-8") for file in sorted(EXAMPLES.rglob("*.rules"))]
    assert warned_lines("\n".join(texts), step) == []


@pytest.mark.parametrize("step", [" ", "\t", "\u3000"], ids=ascii)
def test_a_slip_is_found_in_any_style(step):
    text = (ROOT / "tests/cases/appearance/indentation.rules").read_text("utf-8")
    marked = [number for number, line in enumerate(text.split("\n"), 1) if "# warning" in line]
    assert marked and warned_lines(text, step) == marked
