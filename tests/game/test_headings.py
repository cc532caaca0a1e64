"""A called move is named in a story only if something is told under its name."""

import pytest

from rulewright.game.log import without_bare_headings
from rulewright.web import story
from runtime.playing import game

RULES = """state seen: hidden int = 0
move idle; seen += 1; end
move idler; idle(); end
move speak; say "word"; end
move relay; idle(); speak(); end
move query; if ask "Well?"; say "yes"; end; end
"""


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("idle(); idler()", []),
        ('idle(); say "own"', ["own"]),
        ("idle(); speak(); idle()", ["speak", "word"]),
        ("idler(); relay()", ["relay", "speak", "word"]),
        ("idle(); query()", ["query"]),
    ],
)
def test_a_heading_with_nothing_under_it_is_left_out(steps, expected):
    step = game(f"{RULES}move go; {steps}; end").run("go")
    goes_on = step.status == "waiting"
    told = without_bare_headings([it for it in step.events if it.brief], goes_on=goes_on)
    assert [it.text for it in told] == ["go", *expected]
    shown = story.tell("go", step.events, (), None, in_detail=False, with_map=True, goes_on=goes_on)
    assert [line.text for line in shown.lines] == expected
