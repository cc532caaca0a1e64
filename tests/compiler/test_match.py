import pytest

from runtime.playing import game, said

BANDS = """move go(n: int, lucky: bool = false); match n
case 10+ if lucky: outcome lucky
case 10+: outcome high
case 7-9: outcome middle
case 1, 3, 5: outcome odd
case -3..-1: outcome below
case 0: outcome zero
else: outcome rest
end; end"""


def test_every_number_takes_the_first_case_that_fits():
    expected = "rest below below below zero odd rest odd rest odd rest middle middle middle high"
    played = game(BANDS)
    assert [played.run("go", {"n": n}).outcome for n in range(-4, 11)] == expected.split()


@pytest.mark.parametrize(("n", "outcome"), [(10, "lucky"), (9, "middle")])
def test_a_guard_narrows_its_case(n, outcome):
    assert game(BANDS).run("go", {"n": n, "lucky": True}).outcome == outcome


def test_the_subject_is_rolled_once_and_only_a_fitting_guard_is_read():
    rules = """move go; match d6
    case 6 if d6 > 3: outcome a; case 5-: outcome b; else: outcome c; end; end"""
    for dice, outcome in [([6, 4], "a"), ([6, 1], "c"), ([5], "b")]:
        step = game(rules).run("go", dice=dice)
        assert (step.outcome, step.diagnostics) == (outcome, [])
        assert sum(event.kind == "roll" for event in step.events) == len(dice)


@pytest.mark.parametrize(("mood", "word"), [("calm", "a"), ("wild", "b"), (None, "c")])
def test_enum_values_and_none(mood, word):
    rules = """enum Mood; calm; wild; sad; end
    move go(mood: optional Mood); match mood
    case calm: say "a"; case wild, sad: say "b"; case none: say "c"; end; end"""
    assert said(game(rules).run("go", {"mood": mood})) == [word]
