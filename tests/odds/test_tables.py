"""The odds of tables, of rolls in texts, and of what presets, copies and bounds read."""

from fractions import Fraction as F
from math import comb

import pytest

from odds.enumeration import enumerated, in_the_same_shape
from rulewright.odds import exact
from support import rules_of

BILLIONTH = F(1, 10**9)


def pack(text, start=None):
    return rules_of(text.replace("; ", "\n"), start)


def test_a_long_table_has_a_way_for_each_row_whatever_its_weight():
    rows = "; ".join(f"{at} weight {at % 50 + 1}" for at in range(1000))
    odds = pack(f"table t; {rows}; end").odds("t", budget=100_000)
    assert odds.exact and odds.values == {at: F(at % 50 + 1, 25_500) for at in range(1000)}


def test_a_table_that_rolls_itself():
    odds = pack('table t d6; 1-5: "gold"; 6: "more {t}"; end').odds("t")
    assert odds.exact and 0 < odds.unresolved < BILLIONTH
    assert odds.values["more more gold"] == F(5, 6**3)


def test_a_table_that_rolls_itself_twice():
    """There are Catalan's number of trees with so many leaves."""
    odds = pack("table t d10; 1-9: 1; 10: roll(t) + roll(t); end").odds("t")
    assert odds.exact and 0 < odds.unresolved < BILLIONTH and odds.done + odds.unresolved == 1
    for n in range(1, 8):
        trees = comb(2 * n - 2, n - 1) // n
        assert odds.values[n] == trees * F(9, 10) ** n * F(1, 10) ** (n - 1)


def test_a_table_that_may_roll_itself_for_ever_is_not_taken_to_end():
    rules = pack('table t d3; 1: "gold"; 2-3: "{t} {t}"; end; move go; say "{t}"; end')
    assert exact.work_out(rules.job("go", None, None, (), False, None), 500_000) is None


def test_rolls_that_are_only_said_cost_next_to_nothing():
    text = """table t d6; 1-5: "{d100} gold, {3d6!} silver"; 6: "{t} and {t}"; end
        rule go() -> int; for i in 1..5; say "{t} {100d100} {d6!} {1d8+20d100!} {t}"; end
        return d2; end"""
    odds = pack(text).odds("go", budget=300_000)
    assert odds.exact and odds.values == {1: F(1, 2), 2: F(1, 2)}


@pytest.mark.parametrize("of", [None, "gold"])
def test_a_table_that_is_only_said_still_acts_and_fails(of):
    rules = pack("""state gold: int = 0; rule find() -> int; gold += d2; return gold; end
        table t d3; 1: find(); 2: 6 / (d2 - 1); 3: d6; end
        move go; say "{t} {t}"; end""")
    assert in_the_same_shape(rules.odds("go", of=of)) == enumerated(rules, "go", of)


FOES = """state cap: 1..9 = 5
    entity Foe; most: 1..cap = cap; hp: 0..most = most; rage: 0..3 = 0
    grudge: 0..3 per Foe = 0; end
    preset rat of Foe; rage = 1; end; """


@pytest.mark.parametrize(
    "body",
    [
        "cap = d4; return (new rat()).hp",
        "cap = d4; return (new Foe(hp = 3)).hp",
        "let a = new rat(); a.most = d4; return a.hp",
        "let a = new rat(); cap = d4; return a.hp",
        "let a = new rat(); a.most = d3; let b = copy(a); b.hp += 5; return b.hp",
        "let a = new rat(); a.rage = d3; return copy(a).rage",
        "let a = new rat(); a.grudge[a] = d3; return copy(a).grudge[a]",
    ],
)
def test_no_field_is_dropped_that_a_new_entity_or_a_bound_reads(body):
    rules = pack(f"{FOES} rule go() -> int; {body}; end")
    odds = rules.odds("go")
    assert len(odds.values) > 1 and in_the_same_shape(odds) == enumerated(rules, "go")


@pytest.mark.parametrize(
    "named",
    [
        "table t; plain_2; end; rule named() -> pack; return roll(t); end",
        "entity Fan; likes: pack; end; preset fan of Fan; likes = plain_2; end"
        "; rule named() -> pack; return (new fan()).likes; end",
    ],
)
def test_a_card_that_a_table_or_a_preset_names_is_told_apart(named):
    rules = pack(f"""deck pack; rank: 1..4; end; card plain in pack; each rank in 1..4; end
        {named}; rule go() -> bool; return draw(pack) == named(); end""")
    assert rules.odds("go").values[True] == F(1, 4)


POISON = """event dusk; entity Foe; hp: 0..9 = 9; traits: list of ability; end
    move bite(foe: Foe, bonus: int = 0); if d4 + bonus >= 4; foe.traits += sick; end; end
    ability sick of Foe; lasts 2 dusk; upon dusk; self.hp -= 1; end
    before bite if acting == self; bonus += 1; end; end
    move go(foe: Foe); for day in 1..4; bite(foe); emit dusk; end; end"""


@pytest.mark.parametrize("of", ["rat.hp", "rat.traits"])
def test_an_ability_that_lasts_and_changes_a_roll(of):
    rules = pack(POISON, "Foe: {rat: {}}")
    odds = rules.odds("go", of=of)
    assert len(odds.values) > 1 and in_the_same_shape(odds) == enumerated(rules, "go", of)
