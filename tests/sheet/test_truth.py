"""The sheet gives the rule's own formula, condition and reach, or shows that it says less."""

import pytest

import rulewright
from rulewright.sheet import build
from sheet.test_wording import outline
from support import rules_of

TABLE = """
state gold "Gold": 0..99 = 5
state luck "Luck": int = 0
state ticks: hidden int = 0
entity Hero "Hero"
  might "Might": int = 0
end
event dawn "Dawn"
"""


def told(body, more="", head=""):
    made = build(rules_of(f'{TABLE}move go "Go" {head}\n{body}\nend\n{more}'), lang="en")
    return list(outline(made.moves[0].lines))


def test_an_inlined_choice_of_two_values_keeps_its_brackets():
    body = 'let base = if luck < 1 then 1 else luck\nlet haul "Haul" = base + 2\ngold += haul'
    assert told(body) == ["Haul = (1 if Luck is below 1, else Luck) + 2", "Gold + Haul"]


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("max(gold, 1) + 2", "(the greater of Gold and 1) + 2"),
        ("max(gold, 1 + luck)", "the greater of Gold and (1 + Luck)"),
        ("gold * (luck / 2)", "Gold × (Luck ÷ 2, rounded down)"),
        ("-(gold - 1)", "−(Gold − 1)"),
        ("sum([gold, luck])", "the sum of (Gold, Luck)"),
        ("size(Hero) + 1", "the count of “Hero” + 1"),
    ],
)
def test_a_formula(value, words):
    assert told(f"luck = {value}") == [f"Luck → {words}"]


def test_dice_that_are_kept_are_rolled_once():
    assert told("let a = d6\nlet b = d6\nluck = a - b") == [
        "Roll d6 → Value 1",
        "Roll d6 → Value 2",
        "Luck → Value 1 − Value 2",
    ]
    twice = "rule twice(n: int)\ngold += n\nluck += n\nend"
    assert told("twice(d6)", twice) == ["Roll d6", "Gold + the roll", "Luck + the roll"]
    die = "rule die() -> int\nreturn d6\nend"
    assert told("let a = die()\nluck = a * a", die) == [
        "Roll d6 → Value 1",
        "Luck → Value 1 × Value 1",
    ]


def test_a_roll_that_is_not_always_made_says_so():
    assert told("let a = if ticks > 0 then 7 else d6\nluck = a")[0] == (
        "Roll d6 (in some cases 7 instead)"
    )


def test_a_value_is_kept_from_before_a_rule_that_changes_it():
    rob = 'rule rob "Rob" ()\ngold = 0\nend'
    assert told("let had = gold\nrob()\nluck = had", rob) == [
        "Value 1 = Gold",
        "Rob",
        "Luck → Value 1",
    ]


def test_clamps():
    assert told("let n: 0..3 = luck\nluck = n + 1") == ["Luck → (Luck, but kept from 0 to 3) + 1"]
    assert told("let n: 0..3 = 8\nluck = n\ngold = 200") == ["Luck → 3", "Gold → 99"]
    assert told("pay luck from gold") == [
        "Gold − (Luck, but at least 0) — refused if there is not enough"
    ]


def test_an_amount_that_may_be_negative_is_not_called_a_rise():
    assert told("luck += ticks") == ["Update “Luck”"]


def test_whose_field_is_meant():
    head = '(a "Attacker": Hero, b "Defender": Hero)'
    assert told("b.might -= a.might", head=head)[-1] == "Might (Defender) − Might (Attacker)"


def test_nested_conditions_have_brackets():
    assert told("if gold > 1 and not (luck > 2 and gold > 3)\ngold += 1\nend")[0] == (
        "If Gold is above 1, and (Luck is 2 or less, or Gold is 3 or less):"
    )


def test_an_elif_without_words_stays_an_alternative():
    assert told("if luck > 1\ngold += 1\nelif ticks > 1\ngold += 2\nelse\ngold += 3\nend") == [
        "If Luck is above 1:",
        "  Gold +1",
        "Otherwise, in some cases:",
        "  Gold +2",
        "Otherwise:",
        "  Gold +3",
    ]


def test_a_requirement_is_told_or_owned_up_to():
    assert told("require 2 < luck\ngold += 1") == ["Only if Luck is above 2.", "Gold +1"]
    assert told("require ticks > 2\ngold += 1") == ["Gold +1", "Further conditions apply."]


def test_a_deleted_entity_is_not_taken_to_be_there():
    assert told("if h in Hero\ngold += 1\nend", head='(h "Guide": Hero)')[-2:] == [
        "If Guide is still in the game:",
        "  Gold +1",
    ]


@pytest.mark.parametrize(
    ("items", "heading"),
    [
        ("Hero", "For each Hero:"),
        ("Hero where h.might > 2", "For each Hero: — only if Might is above 2"),
        ("Hero where ticks > 2", "For each Hero: — only some of them"),
        ('(pick 2 of Hero "Who?")', "For each of those chosen (2):"),
        ("Hero - (first(Hero) or new Hero())", "For each of these: only some of “Hero”"),
        ("reversed(x in Hero where ticks > 2)", "For each Hero concerned:"),
    ],
)
def test_the_reach_of_a_loop(items, heading):
    assert told(f"for h in {items}\ngold += 1\nend")[-2:] == [heading, "  Gold +1"]


def test_a_loop_that_stops():
    assert told("for h in Hero\nh.might += 1\nif gold > 2\nstop\nend\nend") == [
        "For each Hero:",
        "  Might +1",
        "  If Gold is above 2:",
        "    Stop repeating.",
    ]


def test_what_follows_a_loop_that_may_return_is_not_certain():
    body = "while luck < 3\nluck += 1\nif gold > 2\nreturn\nend\nend\ngold += 1"
    assert told(body)[-1] == "Gold +1 (sometimes)"


def test_a_limit_for_each_entity():
    assert told("limit 1 per dawn for h", head="(h: Hero)") == [
        "Uses until “Dawn”: 1 — counted for each Hero"
    ]


def check(steps):
    return f'check dare "Dare"\n{steps}\nend'


ROWS = 'case 7+: outcome hit "Hit"\ncase 6-: outcome miss "Miss"\nend'


def test_a_move_has_all_that_its_bands_are_read_by():
    lines = told("on hit\ngold += 1", check(f"let r = 2d6\nmatch r + luck\n{ROWS}"), "uses dare")
    assert lines == ["Roll 2d6 — Dare", "By “the roll + Luck”:", "7+ Hit", "  Gold +1", "6− Miss"]


@pytest.mark.parametrize(
    "steps",
    [
        f"match 2d6\n{ROWS}\nif luck > 3\noutcome hit\nend",
        f"if luck > 3\nmatch 2d6\n{ROWS}\nelse\noutcome miss\nend",
        f'let total "Total" = 2d6\ntotal += luck\nmatch total\n{ROWS}',
    ],
)
def test_a_move_has_no_bands_that_do_not_decide_alone(steps):
    lines = told("on hit\ngold += 1", check(steps), "uses dare")
    assert lines == ["Dare", "By the outcome:", "Hit", "  Gold +1"]


def test_a_return_before_the_check_skips_the_roll():
    body = "if luck > 3\nreturn\nend\non hit\ngold += 1"
    assert told(body, check(f"match 2d6\n{ROWS}"), "uses dare")[:2] == [
        "If Luck is 3 or less:",
        "  Roll 2d6 — Dare",
    ]


def test_menus_with_other_effects_are_not_as_above():
    menu = 'choose 1\noption a "A": gold += n\noption b "B"\noption c "C"\nend'
    lines = told("offer(1)\noffer(2)", f"rule offer(n: int)\n{menu}\nend")
    assert [x.strip() for x in lines if "Gold" in x] == ["Gold +1", "Gold +2"]


def test_no_step_of_an_option_is_left_out():
    assert told('choose 1\noption a "A"\ngold = 0\ngold += 1\nend') == [
        "Choose 1:",
        "  A",
        "    Gold → 0",
        "    Gold +1",
    ]


def test_a_text_that_depends_on_play_has_every_form():
    body = 'let won = d6 > 3\nsay "{won, select, true {You win.} other {You lose.}}"'
    assert told(body)[-1] == "You win. / You lose."


def test_the_cards_of_ruined_city_say_whom_they_reach():
    made = build(rulewright.load("ruined-city", lang="en"), lang="en", whole_box=True)
    cards = {card.id: "\n".join(outline(card.lines)) for card in made.cards}
    assert (
        "Those chosen (the lesser of 2 and the count of “People in the Shelter”)" in cards["goat"]
    )
    assert "Those of “The party” for which Empathy is 7 or more" in cards["aid_tins"]
