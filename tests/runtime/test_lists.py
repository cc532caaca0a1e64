import pytest

from runtime.playing import game, said, value


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("2..4", [2, 3, 4]),
        ("1..0", []),
        ("[1, 2] + [3] + 4", [1, 2, 3, 4]),
        ("[1, 2, 1, 3] - 1", [2, 1, 3]),
        ("[1, 2, 1, 3] - [1, 1, 9]", [2, 3]),
        ("(n in [3, 1, 2] where n > 1)", [3, 2]),
        ("(n in [3, 1, 2] sorted by -n)", [3, 2, 1]),
        ("(n in [13, 21, 11] sorted by n / 10)", [13, 11, 21]),
        ("(n * n for n in 1..4 where n != 2)", [1, 9, 16]),
        ("reversed([1, 2, 3])", [3, 2, 1]),
        ("distinct([2, 1, 2])", [2, 1]),
        ("flatten([[1], [2, 3]])", [1, 2, 3]),
        ("[[5, 6][1], [5, 6][2]]", [5, 6]),
        ("[first([5, 6]), last([5, 6]), first(1..0) or 7]", [5, 6, 7]),
        ("[first([0, 1] - 1) or 7]", [0]),
    ],
)
def test_list_expressions(expression, expected):
    assert value(expression, "list of int") == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("any([0])", True),
        ("any(1..0)", False),
        ("any([false, false])", False),
        ("any([false, true])", True),
        ("all([true, false])", False),
        ("all(n > 5 for n in 1..0)", True),
        ("3 in 1..3", True),
        ("3 not in [1, 2]", True),
        ("[1, 2] == [1, 2]", True),
        ("5 in 1..1000000000000", True),
    ],
)
def test_questions_about_lists(expression, expected):
    assert value(expression, "bool") is expected


def test_for_sees_the_list_as_it_was_at_the_start():
    played = game("state ns: list of int = [1, 2]; move go; for n in ns; ns += n * 10; end; end")
    played.run("go")
    assert played.state["ns"] == [1, 2, 10, 20]


def test_stop_leaves_only_the_nearest_loop():
    rules = """move go; for a in 1..2; for b in 1..9
    if b > a; stop; end; say "{a}{b}"
    end; end; end"""
    assert said(game(rules).run("go")) == ["11", "21", "22"]


def test_return_leaves_every_loop():
    rules = "rule f() -> int; for a in 4..9; while true; return a; end; end; return 0; end"
    assert game(rules).run("f").value == 4


def test_a_copy_of_a_list_is_not_changed_with_it():
    rules = 'move go; let a = [1]; let b = a; a += 2; say "{a} / {b}"; end'
    assert said(game(rules).run("go")) == ["1, 2 / 1"]
