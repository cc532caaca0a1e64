"""Long programs are checked, and absurd ones get a diagnostic."""

import pytest

from support import diagnostics_of


def codes(steps):
    return [found.code for found in diagnostics_of(f"move act\n{steps}\nend\n")]


LONG = {
    "sum": "let n = " + " + ".join(["d6"] * 1000),
    "table": "match d1000\n" + "".join(f'case {n}: say "{n}"\n' for n in range(1, 1001)) + "end",
    "elifs": "if true\n" + "elif true\n" * 1000 + "end",
    "brackets": "let n = " + "(" * 90 + "1" + ")" * 90,
    "blocks": "if true\n" * 90 + "end\n" * 90,
}
DEEP = {
    "round": "let n = " + "(" * 10_000 + "1" + ")" * 10_000,
    "square": "let n = " + "[" * 10_000 + "]" * 10_000,
    "signs": "let n = " + "-" * 10_000 + "1",
    "blocks": "if true\n" * 1000 + "end\n" * 1000,
    "menus": "choose 1\noption a\n" * 1000 + "end\n" * 1000,
    "open-blocks": "match 1\ncase 1\n" * 1000,
}


@pytest.mark.parametrize("name", LONG)
def test_long_is_fine(name):
    assert codes(LONG[name]) == []


@pytest.mark.parametrize("name", DEEP)
def test_too_deep_is_one_error(name):
    assert codes(DEEP[name]) == ["too-deep"]


def test_a_long_chain_of_results_is_one_error():
    chain = "".join(f"check c{n}\nlet x = c{n + 1}().x\nend\n" for n in range(2000))
    found = diagnostics_of(chain + "check c2000\nlet x = 1\nend\n")
    assert [each.code for each in found] == ["too-deep"]


def test_a_huge_gap_in_a_text_is_too_large():
    assert codes('say """a' + " " * 500_000 + 'b"""') == ["too-large"]


def test_a_fault_alone_among_blank_lines_keeps_its_line():
    found = diagnostics_of('move act\n\n\n?\n\n\n"open\n\n# note\n\nsay "Hi."\nend\n')
    assert [(each.code, each.line) for each in found] == [
        ("stray-character", 4),
        ("unclosed-text", 7),
    ]
