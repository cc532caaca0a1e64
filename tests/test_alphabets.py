"""Hints for letters that look alike. Which words are warned of is under `cases/appearance`."""

import pytest

from support import diagnostics_of


@pytest.mark.parametrize(
    ("declared", "typed", "words"),
    [
        ("gold", "gоld", "did you mean `gold`? It looks the same"),
        ("сор", "cop", "did you mean `сор`? It looks the same"),
        ("gold", "gоlds", "(Cyrillic in it: `о`); did you mean `gold`?"),
        ("gold", "cила", "(Latin in it: `c`)"),
    ],
)
def test_an_unknown_name_is_one_error_whose_hint_tells_of_the_letters(declared, typed, words):
    [found] = diagnostics_of(f"state {declared}: int = 0\nmove act\n  {typed} += 1\nend\n")
    assert found.code == "unknown-name"
    assert words in found.hint


def test_the_warning_marks_the_word_and_names_the_letter():
    [found] = diagnostics_of('move act\n  say "Dig for gоld."\nend\n')
    assert (found.column, found.span.text) == (16, "gоld")
    assert "Cyrillic in it: `о`" in found.hint
