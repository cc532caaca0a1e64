"""A move that uses a check."""

from runtime.playing import game, party, said, told

ORDER = """
rule note(word: text) -> int; say word; return 1; end
check test(late: int = note("default"), early "early": int, bound: int)
  say "check"; outcome hit
end
move go(own "own": int) uses test(bound = note("binding"))
  say "opening"
on hit: say "first"
on hit: say "second"
end"""


def test_the_order_of_parameters_opening_check_and_sections():
    step = game(ORDER).run("go", answers=[1, 2])
    expected = ["own → 1", "early → 2", "opening", "default", "binding", "check", "first", "second"]
    assert told(step, "choice", "say") == expected


def test_a_refusal_comes_before_the_checks_defaults():
    rules = """check test(power: int = ask number "Power?"); outcome hit; end
    move go(ok: bool) uses test; require ok else "No."; end"""
    assert game(rules).run("go", {"ok": False}).reason == "No."


def test_defaults_and_bindings_see_what_the_opening_did():
    rules = """state n: int = 1; check test(a: int, b: int = n); outcome hit; end
    move go uses test(a = twice); n = 4; let twice = n * 2; on hit: say "{a} {b}"; end"""
    assert said(game(rules).run("go")) == ["8 4"]


def test_a_shared_parameter_is_asked_once():
    rules = """check test(n: int); say "check {n}"; outcome hit; end
    move go(n: int) uses test; say "move {n}"; end"""
    assert said(game(rules).run("go", answers=[3])) == ["move 3", "check 3"]


def test_the_opening_sees_the_checks_parameters_that_have_no_default():
    rules = 'check test(hero: Hero); outcome hit; end; move go uses test; say "{hero}"; end'
    assert said(party(rules).run("go", {"hero": "bo"})) == ["Bo"]


def test_sections_see_both_and_the_moves_names_win():
    rules = """check test(a: int = 1); let b = 2; let c = 3; say "{c}"; outcome hit; end
    move go(d: int = 4) uses test; let c = 30; on hit: say "{a} {b} {c} {d}"; end"""
    assert said(game(rules).run("go")) == ["3", "1 2 30 4"]


def test_a_check_can_tell_which_move_is_rolling():
    rules = """check test; if this_move == go; outcome mine; else; outcome other; end; end
    move go uses test; end; move stay uses test; end"""
    outcomes = [game(rules).run(name).outcome for name in ("go", "stay", "test")]
    assert outcomes == ["mine", "other", "other"]


def test_return_before_the_check_skips_the_roll():
    rules = """check test; let n = d6; outcome hit; end
    move go(skip: bool) uses test; if skip; return; end; on hit: say "hit"; end"""
    step = game(rules).run("go", {"skip": True})
    assert (step.status, step.outcome, told(step, "roll", "say")) == ("done", None, [])
