import pytest

from rulewright import InputError
from runtime.playing import fault, game, said, value


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("7 / 2", 3),
        ("-7 / 2", -4),
        ("7 / -2", -4),
        ("2 + 3 * 4", 14),
        ("(2 + 3) * 4", 20),
        ("10 - 3 - 2", 5),
        ("7 / 2 * 2", 6),
        ("min(3, -1, 2)", -1),
        ("max(3, -1, 2)", 3),
        ("abs(2 - 9)", 7),
        ("if 1 > 2 then 5 else 6", 6),
    ],
)
def test_arithmetic(expression, expected):
    assert value(expression) == expected


@pytest.mark.parametrize(("by", "after"), [(3, 3), (10, 10), (11, 10), (-6, -6), (-7, -6)])
def test_a_change_is_clamped_and_its_event_says_so(by, after):
    played = game("state m: -6..10 = 0; move go(by: int); m += by; end")
    change = played.run("go", {"by": by}).events[-1]
    assert played.state["m"] == after
    assert change.details == {"path": "m", "before": 0, "after": after, "clamped": by != after}
    assert ("clamped" in change.text) == (by != after)


def test_each_change_is_clamped_as_it_happens():
    played = game("state m: 0..4 = 3; move go; m += 5; m -= 2; end")
    played.run("go")
    assert played.state["m"] == 2


def test_a_let_with_bounds_is_clamped_and_one_without_is_not():
    rules = """state m: 0..4 = 4
    move go(by: int); let a: 0..3 = by; let b = m; say "{a}"
    a -= by; b += by; say "{a} {b}"; end"""
    assert said(game(rules).run("go", {"by": 9})) == ["3", "0 13"]


def test_an_argument_or_answer_out_of_range_is_an_error():
    played = game("move go(n: 0..4); end")
    for given in ({"arguments": {"n": 5}}, {"answers": [5]}):
        with pytest.raises(InputError):
            played.run("go", **given)


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        ("rule f(n: int) -> int; return 1 / (n - 5); end", "divide-by-zero"),
        ("rule f(n: int) -> 0..4; return n; end", "out-of-range"),
        ("rule f(n: int); g(n); end; rule g(m: 0..4); end", "out-of-range"),
        ("rule f(n: int) -> int; return [1, 2][n]; end", "out-of-range"),
        ("rule f(n: int) -> int; return [1, 2][n - 5]; end", "out-of-range"),
    ],
)
def test_a_number_that_cannot_be_used_fails_the_move(rules, code):
    assert fault(game(rules).run("f", {"n": 5})) == code
