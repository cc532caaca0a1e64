"""`before`, `after` and `acting`."""

import pytest

import rulewright
from runtime.playing import party, said, told
from support import write_files

BRAVE = """
check brave(hero: Hero, bonus "Bonus": -3..3 = 0)
  let total = 2d6 + bonus
  match total
  case 12+: outcome triumph else strong
  case 7-11: outcome strong
  case 6-: outcome miss
  end
end
move dare(stake: int = 1) uses brave
  say "opening {stake}"
on strong: say "section"
end
"""


def dare(rules, dice=(3, 3), **arguments):
    return party(BRAVE + rules).run("dare", {"hero": "ada", **arguments}, dice=dice)


def test_hooks_run_around_the_body_and_after_its_extensions():
    rules = (
        'after dare; say "after move"; end; before brave; say "before check"; end'
        '; after brave; say "after check"; end; before dare; say "before move"; end'
        '; module m; extend move dare; say "extension"; end; end'
    )
    step = party(BRAVE + rules, modules=["m"]).run("dare", {"hero": "ada"}, dice=[4, 4])
    assert said(step) == [
        *("before move", "opening 1", "before check", "after check"),
        *("section", "extension", "after move"),
    ]


@pytest.mark.parametrize("routine", ["brave", "dare"])
def test_a_changed_parameter_is_shown_with_its_cause(routine):
    rules = f'module luck "Luck"; before {routine}; bonus += 1; end; end'
    step = party(BRAVE + rules, modules=["luck"]).run("dare", {"hero": "ada"}, dice=[3, 3])
    assert told(step, "roll", "value") == ["2d6 [3, 3] + Bonus 1 (Luck) = 7"]
    assert step.outcome == "strong"


def test_a_change_that_no_sum_shows_has_a_line_of_its_own():
    rules = 'module greed "Greed"; before dare; stake += 4; end; end'
    step = party(BRAVE + rules, modules=["greed"]).run("dare", {"hero": "ada"}, dice=[1, 1])
    assert told(step, "value", "say") == ["stake 1 → 5 (Greed)", "opening 5"]


def test_a_parameter_keeps_its_bounds():
    assert "Bonus 3 " in told(dare("before brave; bonus += 9; end"), "roll")[0]


def test_a_parameter_keeps_to_its_from_list_and_so_does_one_that_depends_on_it():
    table = party(
        'move hit(who: Hero, whom: Hero from Hero - who else "Not yourself."); end'
        "; state swap: int = 0; before hit; if swap == 1; whom = who; elif swap == 2; who = whom"
        "; end; end; move set(n: int); swap = n; end"
    )
    for n, expected in enumerate([None, "Not yourself.", "Not yourself."]):
        table.run("set", {"n": n})
        assert table.run("hit", {"who": "ada", "whom": "bo"}).reason == expected


def test_a_hook_on_a_move_can_change_who_rolls():
    step = dare('before dare; hero = last(Hero) or hero; end; after brave; say "{hero}"; end')
    assert said(step)[-1] == "Bo"


def test_a_refusal_in_a_hook_changes_nothing():
    table = party(
        BRAVE + 'before dare; hero.wounds += 1; end; after dare on miss; refuse "No."; end'
    )
    step = table.run("dare", {"hero": "ada"}, dice=[1, 1])
    assert (step.reason, table.state["ada.wounds"]) == ("No.", 0)


@pytest.mark.parametrize(
    ("dice", "expected"), [([6, 6], ["strong 12", "triumph"]), ([4, 4], ["strong 8"]), ([1, 1], [])]
)
def test_after_sees_the_names_and_matches_as_a_section_does(dice, expected):
    rules = (
        'after dare on strong; say "strong {total}"; end'
        '; after dare if outcome == triumph; say "{outcome}"; end'
    )
    assert [text for text in said(dare(rules, dice)) if text[0] in "st" and text != "section"] == (
        expected
    )


def test_after_a_check_a_new_outcome_is_what_the_move_goes_by():
    step = dare("after brave on miss if total == 6; outcome strong; end")
    assert (step.outcome, said(step)[-1]) == ("strong", "section")


def test_return_ends_only_the_hook():
    rules = 'before dare; return; end; before dare; say "second"; end'
    assert said(dare(rules)) == ["second", "opening 1"]


def test_a_rule_is_hooked_wherever_it_is_called_but_not_as_original():
    table = party(
        "rule twice(n: int) -> int; return n * 2; end; before twice; n += 1; end"
        "; rule f() -> int; return twice(1); end"
        "; module m; replace rule twice; return original(n) + 100; end; end",
        modules=["m"],
    )
    assert table.run("f").value == 104


def test_a_hook_outlasts_a_replacement_that_rolls_without_the_check():
    rules = 'before dare; bonus += 2; end; module m; replace move dare; say "{bonus}"; end; end'
    assert said(party(BRAVE + rules, modules=["m"]).run("dare", {"hero": "ada"})) == ["2"]


def test_acting_is_whose_move_is_under_way():
    table = party(
        BRAVE + 'rule note(); say "{acting}"; end; move idle(); note(); end'
        "; move rule_on(hero: Hero) by gm; note(); end"
        "; move help(helper: Hero, other: Hero); note(); brave(other); idle(); dare(hero = other)"
        "; note(); end; before brave; note(); end"
    )
    step = table.run("help", {"helper": "ada", "other": "bo"}, dice=[1] * 4)
    assert said(step) == ["Ada", "Ada", "—", "opening 1", "Bo", "Ada"]
    assert said(table.run("rule_on", {"hero": "ada"})) == ["—"]


def test_two_unrelated_three_line_house_rules_add_up(tmp_path):
    write_files(
        tmp_path,
        {
            "bold.rules": "before power_roll\n  power += 1\nend\n",
            "bolder.rules": "before power_roll\n  power += 2\nend\n",
        },
    )
    overlays = [tmp_path / "bolder.rules", tmp_path / "bold.rules"]
    table = rulewright.load("city-of-mist", overlays=overlays).new_game(1)
    step = table.run("investigate", {"hero": "vera", "power": 0}, dice=[3, 4], auto=True)
    assert step.outcome == "strong"
    assert any("(bold, bolder)" in event.text for event in step.events)
