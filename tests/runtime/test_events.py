"""What a move tells its players."""

import pytest

from rulewright.game import saved_session
from runtime.playing import game, party, said, told


@pytest.mark.parametrize(
    ("statement", "dice", "expected"),
    [
        ("let n = 2d6 + power", [3, 4], ["2d6 [3, 4] + Power 2 = 9"]),
        ("let n = d6", [3], ["d6 [3]"]),
        ("let n = (d6 + 1) * power", [3], ["(d6 [3] + 1) × Power 2 = 8"]),
        ("let n = 9 - (d6 - power)", [3], ["9 − (d6 [3] − Power 2) = 8"]),
        ("let n = 9 / (d6 * power)", [2], ["9 / (d6 [2] × Power 2) = 2"]),
        ("let n = d6 * 10 + d6", [3, 4], ["d6 [3] × 10 + d6 [4] = 34"]),
        ("let n = count(2d6, 5..6)", [5, 1], ["2d6 [5, 1], counting the dice that show 5..6 → 1"]),
        ("let n = count(2d6, power)", [2, 2], ["2d6 [2, 2], counting the dice that show 2 → 2"]),
        ("let n = highest(2d6) + power", [5, 1], ["(the highest of 2d6 [5, 1]) + Power 2 = 7"]),
        ("let n = max(lowest(2d6), 2)", [5, 1], ["max((the lowest of 2d6 [5, 1]), 2) = 2"]),
        ("let n = sum(keep_lowest(2d6, 1))", [5, 1], ["sum(the worst 1 of 2d6 [5, 1]) = 1"]),
        ("let p = keep_highest(3d6, 2)", [5, 1, 6], ["the best 2 of 3d6 [5, 1, 6] → [6, 5]"]),
        ("let n = (d4)d6 + 1", [1, 5], ["d4 [1]", "1d6 [5] + 1 = 6"]),
        ("let n = (power - 2)d6 + 1", [], ["0d6 [] + 1 = 1"]),
        ("let p = 2d6; let n = p + power", [3, 4], ["2d6 [3, 4]", "p [3, 4] + Power 2 = 9"]),
        ('let n "Total" = power + 1', [], ["Total: Power 2 + 1 = 3"]),
        ("let n = power + 1", [], []),
    ],
)
def test_a_sum_is_shown_with_its_parts(statement, dice, expected):
    step = game(f'move go(power "Power": int = 2); {statement}; end').run("go", dice=dice)
    assert told(step, "roll", "value") == expected
    assert [face for event in step.events for face in event.details.get("dice", [])] == dice


def test_events_know_their_line_and_level():
    rules = 'move go; inner(); say "b"; end; move inner; say "a"; end'
    events = [(e.kind, e.line, e.level) for e in game(rules).run("go").events]
    assert events == [("move", 1, 0), ("move", 2, 1), ("say", 6, 1), ("say", 3, 0)]


def test_a_change_names_its_owner_and_a_hidden_one_is_marked():
    rules = "state seen: hidden int = 0; move go; Hero[1].wounds += 2; seen += 1; end"
    changes = [(e.text, e.hidden) for e in party(rules).run("go").events[1:]]
    assert changes == [("Ada: Wounds 0 → 2", False), ("seen 0 → 1", True)]


def test_a_list_changes_by_its_difference():
    step = party("state team: list of Hero; move go; team += Hero; team -= Hero[1]; end").run("go")
    assert told(step, "change") == ["team + Ada, Bo", "team − Ada"]


def test_each_handler_sees_the_events_own_parameters_and_a_label_is_announced():
    rules = """event hit "A blow"(n: int = 1); event quiet
    upon hit; n += 5; emit quiet; return; end
    upon quiet; say "inner"; end
    upon hit; say "{n}"; end
    move go; emit hit(2); say "after"; end"""
    step = game(rules).run("go")
    assert (told(step, "event"), said(step)) == (["A blow"], ["inner", "2", "after"])


@pytest.mark.parametrize(("value", "is_same"), [(1, True), (2, False)])
def test_a_roll_that_an_old_save_tells_as_a_call_is_known_by_its_facts(value, is_same):
    roll = game("move go; let n = count(2d6, 5); end").run("go", dice=[5, 1]).events[1]
    details = {"dice": [5, 1], "value": value}
    stored = {"kind": "roll", "text": f"count(2d6 [5, 1], 5) = {value}", "details": details}
    assert saved_session._is_same(stored, roll._event) == is_same
