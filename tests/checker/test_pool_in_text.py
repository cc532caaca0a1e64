"""The warning that a text shows a pool's faces, and its two repairs."""

import re

import pytest

from runtime.playing import game, lines, said
from support import diagnostics_of


def warnings(text):
    found = diagnostics_of(lines(text))
    assert {each.code for each in found} <= {"pool-in-text"}
    return found


@pytest.mark.parametrize(
    "opening",
    [
        "let n = 2d6",
        "let total = 2d6; let n = total",
        "let n: optional pool = 2d6",
        "let n = keep_highest(2d6, 2)",
    ],
)
def test_the_hint_gives_the_total_when_followed(opening):
    (found,) = warnings(f'move go; {opening}; say "{{n}} wolves"; end')
    step, placeholder, comment = re.findall("`(.*?)`", found.hint)
    summed = f'move go; {opening}; {step}; say "{placeholder} wolves"; end'
    faces = f'move go; {opening}; say "{{n}} wolves"  {comment}; end'
    assert warnings(summed) == warnings(faces) == []
    assert said(game(summed).run("go", dice=[5, 2])) == ["7 wolves"]
    assert said(game(faces).run("go", dice=[5, 2])) == ["5, 2 wolves"]


@pytest.mark.parametrize(
    ("text", "can_let"),
    [
        ('move go; let n = 2d6; require false else "{n} {n}"; end', True),
        ('move go; let n = 2d6; let a = ask "{n}?"; end', True),
        ('event e(n: pool); upon e; say "{n}"; end', True),
        ('check c; let n = 2d6; end; move go; let r = c(); say "{r.n}"; end', True),
        ('entity Pack; n: pool; shown as "{n} wolves"; end', False),
        ('move go(n: pool = 2d6, sure: bool = ask "{n}?"); end', False),
    ],
)
def test_every_kind_of_text_warns_once(text, can_let):
    (found,) = warnings(text)
    assert ("`let " in found.hint) == can_let


@pytest.mark.parametrize(
    "steps",
    [
        'let n: int = 2d6; say "{n}"',
        'let n = 2d6 + 1; say "{n}"',
        'let n = d6; say "{n}"',
        'let n = [1, 2]; say "{n}"',
        'let n = 2d6; say "{n} {n, plural, one {wolf} other {wolves}}"',
    ],
)
def test_a_number_or_a_plain_list_does_not_warn(steps):
    assert warnings(f"move go; {steps}; end") == []
