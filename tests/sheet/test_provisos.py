"""Conditions that have no step of their own. Each expected text is what the rule beside it says."""

import pytest

from sheet.test_wording import told

READY = """
rule ready(least: int)
  {about}
  require ticks >= least else "Wait for {{least}} ticks."
end
"""
PLAIN, SUMMED_UP = READY.format(about=""), READY.format(about='about "It takes time."')
REASON = ["Reasons to refuse it:", "  Wait for 2 ticks."]


def test_a_condition_without_words_is_told_by_its_refusal():
    assert told('require ticks > 1 else "Too soon."\nrequire ticks < 9') == [
        "Reasons to refuse it:",
        "  Too soon.",
        "Further conditions apply.",
    ]


def test_a_refusal_is_found_through_calls_and_told_once():
    assert told("outer()\nready(2)", PLAIN + "rule outer()\nready(2)\nend") == REASON


def test_a_rule_that_only_checks_is_told_by_its_about():
    assert told("ready(2)\ngold += 1", SUMMED_UP) == ["Gold +1", "It takes time."]


@pytest.mark.parametrize(
    "body", ["if lit\nready(2)\nend", "if lit\nreturn\nend\nready(2)", "maybe()", "unless()"]
)
def test_an_about_is_no_condition_of_a_move_that_may_skip_its_rule(body):
    more = "rule maybe()\nif lit\nready(2)\nend\nend\n"
    more += "rule unless()\nif lit\nreturn\nend\nready(2)\nend"
    assert told(body, SUMMED_UP + more) == REASON


def test_what_an_argument_rules_out_is_not_told():
    rule = 'rule test(hard: bool)\nrequire not hard or ticks > 0 else "Hard."\nend'
    assert told("test(false)", rule) == []
    assert told("test(true)", rule) == ["Reasons to refuse it:", "  Hard."]


def test_an_argument_that_the_rule_changes_rules_out_nothing():
    rule = 'rule test(hard: bool)\nhard = ticks > 0\nrequire not hard else "Hard."\nend'
    assert told("test(false)", rule) == ["Reasons to refuse it:", "  Hard."]


def test_a_range_reads_as_its_ends():
    assert told("require gold in 1..5") == ["Only if Gold is 1–5."]


def test_a_hook_that_is_told_by_its_about_still_gives_its_reasons():
    hook = 'before go\nabout "Mind the clock."\nrequire ticks > 0 else "Too soon."\nend'
    assert told("gold += 1", hook) == [
        "First:",
        "  Mind the clock.",
        "Gold +1",
        "Reasons to refuse it:",
        "  Too soon.",
    ]
