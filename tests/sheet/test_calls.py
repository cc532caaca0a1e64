"""How a call reads, and which steps get a place of their own."""

import pytest

from rulewright.sheet import build
from sheet.test_wording import TABLE, outline, told
from support import rules_of

MORE = """
entity Hero "Hero"
  name "Name": text
end
enum Size "Size"
  small "small"
  big "big"
end
state leader "Leader": optional Hero
state size_now "Size now": Size = small
rule earn(n "Coins": int = 2, size: Size = small, loud: bool = false)
  shown as "take {n, plural, one {a coin} other {# coins}}{size, select, big { in a sack} other {}}"
  gold += n
end
rule shout(loud: bool)
  shown as "{loud, select, true {shout} other {whisper}} for help"
  lit = loud
end
rule need_gold(n: int)
  shown as "only with {n} gold"
  require gold >= n
end
rule greet(who: Hero, word: text = ask text "What?")
  shown as "{who} says {word}"
  gold += 1
end
"""


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("earn(1)", "Take a coin"),
        ("need_gold(3)", "Only with 3 gold"),
        ("earn(3, big)", "Take 3 coins in a sack"),
        ("earn()", "Take 2 coins"),
        ("earn(gold + 1)", "Take [Gold + 1] coins"),
        ("earn(d6)", "Take [d6] coins"),
        ("earn(ticks)", "Take [Coins] coins"),
        ("earn(2, size_now)", "Take 2 coins [Size]"),
        ("shout(true)", "Shout for help"),
        ("shout(lit)", "[Shout / whisper] for help"),
        ('greet(pick one of Hero "Who?", "hello")', "[The one chosen] says hello"),
        ("for h in Hero\ngreet(h)\nend", "  [Each one] says [Word]"),
    ],
)
def test_a_call_reads_as_its_rule_says(call, words):
    assert told(call, MORE)[-1] == words


def test_a_call_that_is_shown_links_to_its_steps():
    made = build(rules_of(f'{TABLE}move go "Go"\nearn(3)\nend\n{MORE}'), lang="en")
    assert made.moves[0].lines[0].rule == "earn"
    assert [(it.id, list(outline(it.lines))) for it in made.procedures] == [
        ("earn", ["Gold + Coins"])
    ]


def test_a_replacement_does_not_read_as_what_it_replaces():
    module = "module tax\nreplace rule shout(loud: bool)\ngold -= 1\nend\nend"
    rules = rules_of(f'{TABLE}move go "Go"\nshout(true)\nend\n{MORE}{module}', modules=["tax"])
    assert list(outline(build(rules, lang="en").moves[0].lines)) == ["Gold −1"]


def test_without_shown_as_a_call_and_a_new_entity_are_still_phrases():
    more = """
    entity Clues "Clues"
      method "Method": text
      amount "Amount": int
    end
    rule learn "Learn" (amount "Amount": int, method "Method": text)
      gold += amount
    end
    """
    assert told('learn(gold, "gossip")\nnew Clues(method = "gossip", amount = 2)', more) == [
        "Learn — with Amount equal to Gold and Method “gossip”",
        "Add Clues with Method “gossip” and Amount 2",
    ]


def test_a_long_rule_without_a_label_gets_a_place_of_its_own():
    steps = "".join(f"gold += {n}\n" for n in range(1, 14))
    made = build(rules_of(f'{TABLE}move go "Go"\nlong_haul()\nend\nrule long_haul()\n{steps}end'))
    assert [(it.text, it.rule) for it in made.moves[0].lines] == [("Long haul", "long_haul")]
    assert list(outline(made.procedures[0].lines)) == [f"Gold +{n}" for n in range(1, 14)]


def test_an_about_stands_in_for_steps_that_have_no_words():
    rules = """
    move go "Go"
      tithe()
    end
    rule tithe "Tithe" ()
      about "Now and then, pay a coin."
      if ticks > 2
        gold -= 1
        relight()
      end
    end
    rule relight "Relight" ()
      lit = true
    end
    """
    made = build(rules_of(TABLE + rules), lang="en")
    assert {it.id: list(outline(it.lines)) for it in made.procedures} == {
        "tithe": ["Can change: Gold", "See also:", "  Relight"],
        "relight": ["Mark “Torch lit”"],
    }


def test_a_term_that_a_formula_uses_is_explained():
    rules = """
    move go "Go"
      gold += target()
    end
    rule target "TN" () -> int
      about "The number to beat."
      return gold + 1
    end
    rule unused "Spare" () -> int
      about "Nothing names it."
      return 1
    end
    """
    made = build(rules_of(TABLE + rules), lang="en")
    assert [(it.label, it.about) for it in made.procedures] == [("TN", ("The number to beat.",))]


def test_what_is_hidden_is_left_out():
    more = "hidden entity Mark\nend\nhidden rule tally()\ngold += 1\nend"
    assert told("tally()\nnew Mark()\ndelete Mark\nlit = true", more) == ["Mark “Torch lit”"]


def test_a_yes_that_is_required_is_not_asked_twice():
    assert told('let sure = ask "Sure?"\nrequire sure') == ["Sure?", "Only if so."]


def test_a_yes_or_no_that_is_kept_is_told_as_its_condition():
    assert told('let rich = gold > 9 or lit\nif not rich\nsay "Poor."\nend')[0] == (
        "If Gold is 9 or less, and not “Torch lit”:"
    )


def outcomes(sections, head=""):
    check = """
    check dare "Dare"
      match 2d6
      case 10+: outcome hit "Hit"
      case 7-9: outcome near "Near"
      case 6-: outcome miss "Miss"
      end
    end
    """
    rules = rules_of(f'{TABLE}{MORE}{check}move go "Go" {head} uses dare\n{sections}\nend')
    return list(outline(build(rules, lang="en").moves[0].lines))[1:]


def test_neighbouring_outcomes_that_do_the_same_share_a_row():
    assert outcomes("on near, miss\ngold -= 1") == ["10+ Hit", "9− Near / Miss", "  Gold −1"]


def test_an_outcome_refers_to_an_earlier_one_that_does_the_same():
    assert outcomes("on hit, miss\ngold -= 1\nlit = true")[-3:] == [
        "7–9 Near",
        "6− Miss",
        "  The same as “Hit”",
    ]


def test_steps_that_only_read_alike_are_not_merged():
    sections = "on hit\ngreet(crew[1])\non near\ngreet(crew[2])"
    rows = [it for it in outcomes(sections, "(crew: list of Hero)") if not it.startswith(" ")]
    assert rows == ["10+ Hit", "7–9 Near", "6− Miss"]


def test_an_event_without_a_label_goes_by_its_about():
    event = 'event dusk about "The sun sets."\nupon dusk\ngold -= 1\nend'
    made = build(rules_of(f'{TABLE}move go "Go"\nemit dusk\nend\n{event}'), lang="en")
    assert list(outline(made.moves[0].lines)) == ["The sun sets"]
    assert [(it.label, it.about) for it in made.procedures] == [("The sun sets", ())]
