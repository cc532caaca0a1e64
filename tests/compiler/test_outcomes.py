from runtime.playing import game, said

TEST = """check test(n: int); let twice = n * 2; match n
case 12+: outcome dynamite else strong
case 7-11: outcome strong
case 6-: outcome miss
end; end
"""


def test_an_outcome_carries_on_and_the_last_is_reported():
    step = game('move go; outcome a; say "on"; outcome b; end').run("go")
    assert (step.outcome, said(step)) == ("b", ["on"])


def test_sections_are_selected_once():
    rules = """move go uses test; on strong; outcome miss; say "a"
    on miss: say "b"; on strong, miss: say "c"; end"""
    step = game(TEST + rules).run("go", {"n": 7})
    assert (step.outcome, said(step)) == ("miss", ["a", "c"])


def test_a_move_without_a_check_has_sections_for_its_own_outcomes():
    rules = 'move go; outcome a; outcome b; on a: say "a"; on b: say "b"; end'
    assert said(game(rules).run("go")) == ["b"]


def test_a_fallback_is_decided_for_the_move_and_for_each_extension():
    rules = """move go uses test; on strong: say "own strong"; end
    module one; extend move go
    on strong: say "one strong"; on dynamite: say "one dynamite"; end; end
    module two; extend move go; on strong: say "two strong"; end; end"""
    step = game(TEST + rules, modules=["two", "one"]).run("go", {"n": 12})
    assert (step.outcome, said(step)) == ("dynamite", ["own strong", "one dynamite", "two strong"])


def test_a_call_gives_a_result_and_leaves_the_callers_outcome_alone():
    rules = """move inner uses test; let own = 5; end
    move go; outcome mine; let r = inner(7); let s = test(1)
    if r.outcome == strong and s.outcome == miss; say "{r.n} {r.twice} {r.own} {s.twice}"
    end; end"""
    step = game(TEST + rules).run("go")
    assert (step.outcome, said(step)) == ("mine", ["7 14 5 2"])


def test_outcomes_and_options_have_their_own_names():
    rules = (
        "state go_on: int = 0; move go; outcome go_on; choose 1; option go_on: go_on += 1; end; end"
    )
    played = game(rules)
    assert (played.run("go").outcome, played.state["go_on"]) == ("go_on", 1)


def test_a_packs_own_rule_wins_over_a_built_in():
    rules = "rule abs(n: int) -> int; return 42; end; rule f() -> int; return abs(1); end"
    assert game(rules).run("f").value == 42
