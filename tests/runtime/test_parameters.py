import pytest

from runtime.playing import game, offered, party, said


def test_defaults_are_settled_left_to_right_and_may_roll_or_ask():
    rules = 'move go(a: int = d6, b: int = a + d6, c: bool = ask "Sure?"); say "{a} {b} {c}"; end'
    assert said(game(rules).run("go", dice=[2, 5], answers=["yes"])) == ["2 7 yes"]
    assert said(game(rules).run("go", {"a": 9, "c": False}, dice=[1])) == ["9 10 no"]


def test_a_call_may_name_its_arguments():
    rules = """rule g(a: int, b: int = 2, c: int = 3) -> int; return a * 100 + b * 10 + c; end
    rule f() -> int; return g(1, c = 7); end"""
    assert game(rules).run("f").value == 127


@pytest.mark.parametrize(
    ("type", "kind", "options", "answer", "shown"),
    [
        ("1..3", "number", [], 2, "2"),
        ("bool", "yes_no", ["yes", "no"], False, "no"),
        ("text", "text", [], "hi", "hi"),
        ("Hero", "choice", ["ada", "bo"], "bo", "Bo"),
        ("optional Hero", "choice", ["ada", "bo"], [], "—"),
        ("list of Hero", "choice", ["ada", "bo"], ["bo", "ada"], "Ada, Bo"),
        ("int from [2, 4]", "choice", ["2", "4"], 4, "4"),
    ],
)
def test_a_missing_parameter_becomes_a_question(type, kind, options, answer, shown):
    played = party(f'move go(x "Which?": {type}); say "{{x}}"; end')
    step = played.run("go")
    assert (step.question.kind, step.question.text, offered(step)) == (kind, "Which?", options)
    assert said(played.answer(answer)) == [shown]


def test_from_can_use_earlier_parameters_and_refuses_what_is_outside():
    played = party('move go(a: Hero, b: Hero from Hero - a else "Not you."); say "{b}"; end')
    assert said(played.run("go", {"a": "ada"})) == ["Bo"]
    assert played.run("go", {"a": "ada", "b": "ada"}).reason == "Not you."


def test_from_with_nothing_to_offer_refuses():
    rules = 'move go(a: Hero from (h in Hero where h.wounds > 0) else "All well."); end'
    assert party(rules).run("go").reason == "All well."


def test_from_and_the_type_both_bound_a_number():
    question = game("move go(n: 0..5 from 3..9); end").run("go").question
    assert (question.low, question.high) == (3, 5)
