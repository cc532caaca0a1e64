"""Rules in words. Each expected text is what the rule beside it says."""

import textwrap

import pytest

from rulewright.sheet import build
from support import rules_of

TABLE = """
state gold "Gold": 0..99 = 5
state lit "Torch lit": bool = false
state ticks: hidden int = 0
"""


def outline(lines, depth=0):
    for line in lines:
        words = " ".join(filter(None, (line.key, line.text, line.note and f"— {line.note}")))
        yield "  " * depth + words
        yield from outline(line.lines, depth + 1)


def move(body, more=""):
    text = f'{TABLE}\nmove go "Go"\n{body}\nend\n{textwrap.dedent(more)}'
    return build(rules_of(text), lang="en").moves[0]


def told(body, more=""):
    return list(outline(move(body, more).lines))


def test_each_outcome_has_its_band_and_the_sections_that_it_selects():
    rules = rules_of(
        TABLE
        + """
check brave "Brave it" (bonus "Bonus": int = ask number "Bonus?")
  match 2d6 + bonus
  case 12+: outcome triumph "Triumph" else strong
  case 10-11: outcome strong "Strong hit"
  case 7-9: outcome weak "Weak hit"
  case 6-: outcome miss "Miss"
  end
end
move haggle "Haggle" uses brave
on strong
  gold += 3
on weak, miss
  gold -= 1
on miss
  say "The seller laughs."
end
"""
    )
    assert list(outline(build(rules, lang="en").moves[0].lines)) == [
        "Roll 2d6 + Bonus — Brave it",
        "10+ Triumph / Strong hit",
        "  Gold +3",
        "7–9 Weak hit",
        "  Gold −1",
        "6− Miss",
        "  Gold −1",
        "  The seller laughs.",
    ]


@pytest.mark.parametrize(
    ("written", "shown"),
    [("you run", "When you run"), ("When you run", "When you run"), ("Ann runs", "When Ann runs")],
)
def test_a_trigger_has_one_when(written, shown):
    assert move(f'when "{written}"\ngold += 1').trigger == shown


def test_options_have_their_costs_guards_and_effects():
    body = """spend 3 "What do you buy?"
    option rope "A rope"
    option cure "A cure" costs 2 if gold >= 4
      gold -= 4
    end"""
    assert told(body) == [
        "What do you buy? Spend 3 on:",
        "  A rope — costs 1",
        "  A cure — costs 2, if Gold is 4 or more",
        "    Gold −4",
    ]


@pytest.mark.parametrize(
    ("test", "heading"),
    [
        ("gold > 2", "If Gold is above 2:"),
        ("2 > gold", "If Gold is below 2:"),
        ("not (gold > 2)", "If Gold is 2 or less:"),
        ("not (gold > 2 and gold < 9)", "If Gold is 2 or less, or Gold is 9 or more:"),
        ("lit", "Torch lit? If so:"),
        ("d6 <= 2", "If a roll of d6 is 2 or less:"),
        ('ask "Dare you?"', "Dare you? If so:"),
        ('gold > 2 and not ask "Pay?"', "If Gold is above 2, ask: Pay? If not:"),
        ("gold > 2 or ticks > 1", "If Gold is above 2, or in certain other cases:"),
        ('ticks > 2 and ask "Pay?"', "In some cases, ask: Pay? If so:"),
        ("rich(gold)", "If Gold is 10 or more:"),
    ],
)
def test_a_condition_is_put_into_words(test, heading):
    rich = 'rule rich "Is rich" (n: int) -> bool\n  return n >= 10\nend'
    assert told(f"if {test}\ngold += 1\nend", rich) == [heading, "  Gold +1"]


@pytest.mark.parametrize("test", ["ticks > 1", "gold > 2 and ticks > 1"])
def test_an_effect_never_loses_a_condition_that_has_no_words(test):
    assert told(f"if {test}\ngold += 1\nend") == ["Gold +1 (sometimes)"]


def test_what_follows_an_early_return_is_the_other_case():
    assert told("if lit\nreturn\nend\ngold -= 2") == ["Torch lit? If not:", "  Gold −2"]


def test_a_value_kept_from_before_a_change_is_not_told_as_the_new_one():
    body = "let old = gold\ngold = 0\nbank += old"
    assert told(body, 'state bank "Bank": int = 0') == [
        "Value 1 = Gold",
        "Gold → 0",
        "Bank + Value 1",
    ]


def test_bookkeeping_is_left_out():
    assert told("ticks += 1\nlit = true") == ["Mark “Torch lit”"]


def test_a_rule_without_a_label_is_told_in_place():
    assert told("earn(4)", "rule earn(n: int)\n  gold += n\nend") == ["Gold +4"]


def test_a_rule_with_a_label_is_named_and_printed_once():
    text = (
        TABLE + 'move go "Go"\n  toll()\n  toll()\nend\nrule toll "Pay toll" ()\n  gold -= 1\nend'
    )
    sheet = build(rules_of(text), lang="en")
    assert list(outline(sheet.moves[0].lines)) == ["Pay toll (×2)"]
    assert [(x.label, list(outline(x.lines))) for x in sheet.procedures] == [
        ("Pay toll", ["Gold −1"])
    ]


def test_a_rule_that_calls_itself_is_cut_short():
    again = 'rule again()\n  gold += 1\n  if ask "More?"\n    again()\n  end\nend'
    assert told("again()", again)[0] == "Gold +1"


def test_each_card_is_told_with_its_own_values():
    rules = rules_of(
        TABLE
        + """
deck loot "Loot"
  worth "Worth": 0..9 = 0
  action reveal()
end
card coins "{worth} coins" in loot
  each worth in 2..3
  copies 4
  action reveal
    gold += worth
  end
end
"""
    )
    cards = build(rules, lang="en").cards
    assert [(x.label, x.copies, x.values, list(outline(x.lines))) for x in cards] == [
        ("2 coins", 4, (("Worth", "2"),), ["Gold +2"]),
        ("3 coins", 4, (("Worth", "3"),), ["Gold +3"]),
    ]


def test_the_greater_or_lesser_of_fixed_numbers_is_worked_out():
    assert told("gold += max(2 - 1, 3)\ngold -= min(2, 7)") == ["Gold +3", "Gold −2"]
