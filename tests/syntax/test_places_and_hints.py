"""Where a diagnostic points, and the repair that it offers."""

import pytest

from support import diagnostics_of


def only(step, before=""):
    [found] = diagnostics_of(f"move act(wounds: int)\n{step}\nend\n{before}")
    return found


@pytest.mark.parametrize(
    ("step", "word"),
    [
        ("let n = 1 + missing", "missing"),
        ("\tlet n = missing", "missing"),
        ("let 合計 ＝ ２Ｄ６＋修正", "修正"),
        ("let n = 7\u200a–\u200a9 + шум", "шум"),
        ("let n = ｍｉｓｓｉｎｇ", "ｍｉｓｓｉｎｇ"),
        ("say 「🎲傷は{傷}です」", "傷}"),
        ('say "\\"a\\" {missing}"', "missing"),
        ("say «Тихо» лишнее", "лишнее"),
        ("let n = 1 ÷ 2", "÷"),
        ("let n = max(1, (2)", "(1"),
        ("say “open", "“"),
    ],
)
def test_a_column_counts_the_characters_as_written(step, word):
    found = only(step)
    assert (found.line, found.column) == (2, step.index(word) + 1)


def test_a_line_after_a_long_text_keeps_its_number():
    found = only('say """a\n\n  b {missing}"""')
    assert (found.line, found.column) == (4, 6)


@pytest.mark.parametrize(
    ("step", "repair"),
    [
        ("wuonds += 1", "`wounds`"),
        ("let n = Wounds", "`wounds`"),
        ("let n = higest(2d6)", "`highest`"),
        ("let n: integer = 1", "`int`"),
        ('sya "a"', "`say`"),
        ("if wounds = 1\nend", "`==`"),
        ("if wounds !== 1\nend", "`!=`"),
        ("if wounds => 1\nend", "`>=`"),
        ("if true\nelse if false\nend", "`elif`"),
        ("if true:\nend", "remove the `:`"),
        ("let n = 2 d6", "`2d6`"),
        ("let d6 = 1", "another name"),
        ("  remove wounds", "`delete`"),
        ("match 2d6\ncase 6-\ncase 8-9\ncase 10+\nend", "`7-9`"),
        ("match d6\ncase 6-1\nend", "`1-6`"),
    ],
)
def test_the_hint_names_the_repair(step, repair):
    assert repair in only(step).hint


def test_a_field_without_its_owner_is_traced_to_it():
    found = only("let hero = new Hero()\nluck += 1", "entity Hero\nluck: int = 0\nend")
    assert "`hero.luck`" in found.hint
