"""Ordered enums, more arithmetic, several keys and holders, and actions that give a value."""

import pytest

from runtime.playing import fault, game, party, told, value

EFFECT = "enum Effect; limited, standard, great; end; "


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("7 % 3", 1),
        ("-7 % 3", 2),
        ("2 * 7 % 4 + 1", 3),
        ("+2 - +1", 1),
        ("divide_up(7, 2)", 4),
        ("divide_up(6, 2)", 3),
        ("divide_up(-7, 2)", -3),
        ("if false then 1 elif 1 > 2 then 2 elif true then 3 else 4", 3),
    ],
)
def test_a_number(expression, expected):
    assert value(expression) == expected


@pytest.mark.parametrize("expression", ["5 % n", "divide_up(5, n)"])
def test_nothing_is_divided_by_zero(expression):
    step = game(f"rule f(n: int) -> int; return {expression}; end").run("f", {"n": 0})
    assert fault(step) == "divide-by-zero"


def test_a_plus_sign_in_a_case_a_bound_and_a_default():
    table = game(
        "rule f(n: -1..+3 = +2) -> int; match n; case -1..0: return 0; case +1: return 1"
        "; case +2+: return 2; end; end"
    )
    assert [table.run("f", given).value for given in ({}, {"n": 1}, {"n": -1})] == [2, 1, 0]


@pytest.mark.parametrize(
    ("expression", "type", "expected"),
    [
        ("e >= standard", "bool", True),
        ("standard < e", "bool", False),
        ("great > limited", "bool", True),
        ("e + 1", "Effect", "great"),
        ("e + 5 - 1", "Effect", "standard"),
        ("e - 5", "Effect", "limited"),
        (
            "x in [great, limited, e] sorted by x",
            "list of Effect",
            ["limited", "standard", "great"],
        ),
    ],
)
def test_enum_values_are_in_the_order_written(expression, type, expected):
    table = game(EFFECT + f"rule f(e: Effect = standard) -> {type}; return {expression}; end")
    assert table.run("f").value == expected


def test_a_step_passes_over_values_whose_module_is_off():
    rules = EFFECT + "state e: Effect = great; move up(); e += 1; end"
    rules += "; module m; extend enum Effect; extreme; end; end"
    for modules, expected in (((), "great"), (["m"], "extreme")):
        table = game(rules, modules=modules)
        table.run("up")
        assert table.state["e"] == expected


def test_several_keys_to_sort_by():
    table = game(
        EFFECT + "entity P; rank: Effect; total: int = 1; end"
        "; rule f() -> list of P; return p in P sorted by [p.rank, -p.total]; end",
        "P: {a: {rank: great}, b: {rank: limited}, c: {rank: limited, total: 2}}",
    )
    assert table.run("f").value == ["c", "b", "a"]


def test_a_limit_counts_each_combination_apart():
    table = party(
        "event dawn; deck gear; end; card wand in gear; end; card ring in gear; end"
        "; move use(hero: Hero, c: gear); limit 1 per dawn for hero, c; end"
        "; move sleep(); emit dawn; end"
    )
    tries = ("ada", "wand"), ("ada", "ring"), ("bo", "wand"), ("ada", "wand")
    found = [table.run("use", {"hero": hero, "c": card}).status for hero, card in tries]
    assert found == ["done", "done", "done", "refused"]
    table.run("sleep")
    assert table.run("use", {"hero": "ada", "c": "wand"}).status == "done"


def test_an_action_gives_a_value_that_a_replacement_can_wrap_and_an_extension_cannot_change():
    rules = (
        "state n: int = 0; deck d; action bonus(k: int) -> int; end"
        "; card a in d; action bonus; return k + 1; end; end"
        "; rule f() -> int; return draw(d).bonus(2) * 10 + n; end"
        "; module m; replace card a in d; action bonus -> int; return original(k) * 2"
        "; end; end; end"
        "; module x; extend card a; action bonus; n += 1; end; end; end"
    )
    found = [game(rules, modules=modules).run("f").value for modules in ((), ["m"], ["x"])]
    assert found == [30, 60, 31]


def test_a_change_that_changes_nothing_is_not_told():
    step = game("state poisoned: 0..3 = 0; move go(); poisoned -= 1; end").run("go")
    assert told(step, "change") == []
