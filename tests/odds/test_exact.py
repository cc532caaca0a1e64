from fractions import Fraction as F
from math import comb

import pytest

import rulewright
from rulewright.odds import exact
from support import EXAMPLES, rules_of


def odds(text, name="go", arguments=None, start=None, **settings):
    return rules_of(text.replace("; ", "\n"), start).odds(name, arguments, **settings)


def value(body, before="", **settings):
    found = odds(f"{before}; rule go() -> int; {body}; end", **settings)
    assert found.exact
    return found


def test_refusals_and_failures_are_counted_apart_and_nothing_is_rescaled():
    found = value('let n = d6; require n < 5 else "Too high: {n}."; return 6 / (n - 1)')
    assert (found.refused, found.failed, found.done) == (F(1, 3), F(1, 6), F(1, 2))
    assert found.values == {2: F(1, 6), 3: F(1, 6), 6: F(1, 6)}
    assert found.mean == F(11, 3)
    assert [(r.text, r.share) for r in found.refusals] == [("Too high: ….", F(1, 3))]
    assert [fault.code for fault in found.diagnostics] == ["divide-by-zero"]


def test_a_broken_invariant_is_a_failure():
    found = odds("state n: int = 0; invariant low: n < 5; move go; n += d6; end")
    assert found.failed == F(1, 3)


# What would be far too many paths


@pytest.mark.parametrize(
    "body",
    [
        "return 30d6",
        "return " + " + ".join(["d6"] * 30),
        "return sum(d6 for n in 1..30)",
        "let total = 0; for n in 1..30; total += d6; end; return total",
        "let total = 0; for face in 30d6; total += face; end; return total",
        "return more(30)",
        "return sum(throw(30))",
        "for n in 1..30; emit tick; end; return gold",
    ],
)
def test_thirty_dice_however_they_are_written(body):
    before = """
        state gold: int = 0; event tick; upon tick; gold += d6; end
        rule more(n: int) -> int; return if n == 0 then 0 else d6 + more(n - 1); end
        rule throw(n: int) -> pool; return (n)d6; end"""
    found = value(body, before)
    assert (found.mean, found.values[31], found.unresolved) == (105, F(30, 6**30), 0)


def test_what_is_only_told_does_not_keep_worlds_apart():
    body = """let seen: list of int = []; let hits = 0
        for n in 1..40; let face = d6; seen += face; log += face
        if face == 6; hits += 1; end; end; say "{seen}"; return hits"""
    assert value(body, "state log: list of int").values[0] == F(5, 6) ** 40


CARDS = """deck pack; suit: 1..4; rank: 1..13; end
    card of in pack; each suit in 1..4; each rank in 1..13; end""".replace("card of", "card plain")


@pytest.mark.parametrize(
    "body",
    [
        "return count((card.suit for card in draw(pack, 13)), 1)",
        "let n = 0; for i in 1..13; if draw(pack).suit == 1; n += 1; end; end; return n",
    ],
)
def test_cards_that_look_alike_share_a_branch(body):
    expected = {n: F(comb(13, n) * comb(39, 13 - n), comb(52, 13)) for n in range(14)}
    assert value(body, CARDS).values == expected


@pytest.mark.parametrize(
    ("body", "share"),
    [
        ("let a = draw(pack); put_back(a); return count([draw(pack)], a)", F(1, 52)),
        ("return count(draw(pack, 2), plain_2_5)", F(2, 52)),
        ("let a = first(pack.pile); return if draw(pack) == a then 1 else 0", F(1, 52)),
        ("let a = draw(pack); return if a == named() then 1 else 0", F(1, 52)),
    ],
)
def test_a_card_that_is_remembered_or_named_is_told_apart(body, share):
    named = "; rule named(card: pack) -> pack; return card; end"
    assert value(body, CARDS + named).values[1] == share


def test_a_card_that_is_returned_is_told_apart():
    found = odds(CARDS + "; rule go() -> pack; return draw(pack); end")
    assert len(found.values) == 52 and set(found.values.values()) == {F(1, 52)}


def test_a_pool_is_read_by_a_name_that_differs_from_world_to_world():
    found = value("let wanted = d2; let pool = 40d2; return count(pool, wanted)")
    assert found.values[0] == F(1, 2**40)


def test_results_that_are_compared_are_never_taken_for_one():
    text = "check c; outcome same; let n = d2; end; rule go() -> bool; return c() == c(); end"
    assert list(odds(text).values) == [False]


# What has no end


def test_a_rule_that_calls_itself_without_end():
    found = value("let face = d4; return if face == 4 then 4 + go() else face")
    assert 0 < found.unresolved < F(1, 10**9) and found.values[5] == F(1, 16)
    assert found.done + found.unresolved == 1


def test_many_endless_loops_leave_as_little_as_one():
    before = "rule open() -> int; let n = 0; while d2 == 2; n += 1; end; return n; end"
    found = value("return sum(open() for n in 1..8)", before)
    assert 0 < found.unresolved < F(1, 10**9) and found.values[1] == F(8, 2**9)


def test_a_loop_that_does_end_is_followed_to_its_end():
    found = value("let n = 0; while n < 20 and d6 == 6; n += 1; end; return n")
    assert (found.unresolved, found.values[20]) == (0, F(1, 6**20))


def test_a_loop_with_no_way_out_fails_as_it_would_in_play():
    found = value("let n = d2; while n == 1 and d6 < 7; end; return n")
    assert (found.failed, [fault.code for fault in found.diagnostics]) == (F(1, 2), ["endless"])


@pytest.mark.parametrize(
    "body", ["return size(distinct(30d20))", "return if d2 == 1 then 1 else go() + go()"]
)
def test_what_would_fill_the_memory_is_given_up(body):
    job = rules_of(f"rule go() -> int\n{body}\nend").job("go", None, None, (), False, None)
    assert exact.work_out(job, 2_000_000) is None


def test_past_the_budget_it_is_an_estimate_and_says_so():
    found = odds("rule go() -> int; return 3d6; end", budget=1)
    assert not found.exact and found.trials == 100_000
    assert {type(share) for share in found.values.values()} == {float}
    assert [notice.code for notice in found.diagnostics] == ["estimate"]
    low, high = found.interval(found.values[10])
    assert low - 0.002 < 27 / 216 < high + 0.002 and high - low < 0.005


# Questions

MENU = """state n: int = 0; move go; choose 1..2
    option a; n += 1; option b; n += 2; option c; n += 4
    end; if ask "More?"; n += 10; end; end"""


@pytest.mark.parametrize(
    ("settings", "values", "how"),
    [
        ({}, [1, 2, 3, 4, 5, 6, 11, 12, 13, 14, 15, 16], ["evenly", "evenly"]),
        ({"auto": True}, [1], ["auto", "auto"]),
        ({"answers": ["yes"]}, [11, 12, 13, 14, 15, 16], ["evenly", "answer"]),
        ({"answers": ["yes", "b,c"]}, [16], ["answer", "answer"]),
        ({"answers": ["c"], "auto": True}, [4], ["answer", "auto"]),
    ],
)
def test_who_answers(settings, values, how):
    found = odds(MENU, of="n", **settings)
    assert found.values == dict.fromkeys(values, F(1, len(values)))
    assert [question.how for question in found.questions] == how


def test_what_has_no_end_of_answers_gets_a_fixed_one():
    found = value('let name = ask text "Name?"; return ask number "How many?"')
    assert (found.values, [q.how for q in found.questions]) == ({0: 1}, ["fixed", "fixed"])


def test_an_answer_that_is_never_legal_draws_a_warning():
    assert [found.code for found in odds(MENU, answers=["d"]).diagnostics] == ["unused-input"]


def test_equal_items_make_one_answer():
    found = value('return sum(pick 2 of [1, 1, 1, 5] "Which?")')
    assert found.values == {2: F(1, 2), 6: F(1, 2)}


# The final state


@pytest.fixture(scope="module")
def delve():
    return rulewright.load(EXAMPLES / "delve")


@pytest.mark.parametrize("of", ["ada.wounds", "hero.wounds", "sum(h.wounds for h in Hero)"])
def test_anything_in_the_final_state(delve, of):
    strong, weak, miss, slab = F(10, 36), F(16, 36), F(10, 36), F(1, 4)
    found = delve.odds("force_a_door", {"hero": "ada"}, of=of)
    assert found.values == {
        0: strong * (1 - slab) + weak * (1 - slab) / 2,
        1: strong * slab + weak / 2,
        2: weak * slab / 2 + miss,
    }


@pytest.mark.parametrize(
    ("of", "code", "column"),
    [("ada.wound", "unknown-field", 5), ("1 + d6", "misplaced", 1), ("", "syntax", 1)],
)
def test_a_wrong_expression_is_pointed_at(delve, of, code, column):
    with pytest.raises(rulewright.InputError) as raised:
        delve.odds("make_camp", of=of)
    (found,) = raised.value.diagnostics
    assert (found.code, found.file, found.column) == (code, "--of", column)


def test_an_entity_that_is_gone_has_no_value():
    text = "entity Foe; hp: int = 3; end; move go(foe: Foe); if d2 == 1; delete foe; end; end"
    found = odds(text, start="Foe: {rat: {}}", of="rat.hp")
    assert (found.values, found.mean) == ({None: F(1, 2), 3: F(1, 2)}, 3)


def test_the_odds_leave_the_sample_table_alone(delve):
    before = delve.new_game().state
    delve.odds("force_a_door", of="torches")
    delve.simulate("force_a_door", trials=50)
    assert delve.new_game().state == before
