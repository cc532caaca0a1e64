import pytest

from rulewright import InputError
from runtime.playing import game, offered, party, said, told, value


def menu(head, tail=""):
    return game(f"""state open: int = 3
    move go(n: int = 3); open = n; choose {head}
    option a if open >= 1; open = 0; say "a"
    option b if open >= 2: say "b"
    option c if open >= 3: say "c"
    {tail}
    end; end""")


def test_guards_are_read_once_and_bodies_run_in_the_order_written():
    assert said(menu("2").run("go", answers=[["c", "a"]])) == ["a", "c"]


@pytest.mark.parametrize("answer", [["a"], ["a", "a"], ["a", "b", "c"], ["a", "z"], []])
def test_choose_takes_exactly_that_many_different_options(answer):
    with pytest.raises(InputError):
        menu("2").run("go", answers=[answer])


@pytest.mark.parametrize(("n", "expected"), [(2, ["a", "b"]), (1, ["a"])])
def test_all_that_are_open_are_taken_unasked_if_there_are_no_more(n, expected):
    step = menu("2").run("go", {"n": n})
    assert said(step) == expected
    assert [e.details["asked"] for e in step.events if e.kind == "choice"] == [False]


def test_no_open_option_refuses_unless_there_is_an_else():
    assert menu("1").run("go", {"n": 0}).status == "refused"
    assert said(menu("1", 'else: say "none"').run("go", {"n": 0})) == ["none"]


@pytest.mark.parametrize(
    ("head", "fewest", "most", "automatic"),
    [
        ("2", 2, 2, ["a", "b"]),
        ("1..2", 1, 2, ["a"]),
        ("up to 2", 0, 2, []),
        ("any", 0, 3, []),
        ('1 "Which?" default c', 1, 1, ["c"]),
        ('2 "Which?" default [b, c]', 2, 2, ["b", "c"]),
    ],
)
def test_amounts_and_automatic_answers(head, fewest, most, automatic):
    question = menu(head).run("go").question
    assert (question.fewest, question.most) == (fewest, most)
    assert said(menu(head).run("go", auto=True)) == automatic


def test_a_default_that_is_not_open_is_no_default():
    assert said(menu('1 "Which?" default c').run("go", {"n": 2}, auto=True)) == ["a"]


@pytest.mark.parametrize(
    ("expression", "type", "automatic", "answer", "expected"),
    [
        ('ask "Q"', "bool", False, "yes", True),
        ('ask "Q" default true', "bool", True, "no", False),
        ('ask text "Q"', "text", "…", "a, b", "a, b"),
        ('ask text "Q" default "x"', "text", "x", "", "x"),
        ('ask number "Q"', "int", 0, "-3", -3),
        ('ask number 2..5 "Q"', "int", 2, 5, 5),
        ('ask number -2..5 "Q" default 0', "int", 0, 5, 5),
        ('pick one of [4, 5] "Q"', "int", 4, 5, 5),
        ('pick one of [4, 0] "Q" default 0', "int", 0, 4, 4),
        ('pick 2 of [4, 5, 6] "Q"', "list of int", [4, 5], "6,4", [4, 6]),
        ('pick 2 of [4, 5, 4] "Q"', "list of int", [4, 4], [5, 4], [4, 5]),
        ('pick up to 2 of [4, 5, 6] "Q"', "list of int", [], [5], [5]),
        ('pick any of [4, 5] "Q" default [5]', "list of int", [5], "-", []),
    ],
)
def test_ask_and_pick(expression, type, automatic, answer, expected):
    assert value(expression, type, auto=True) == automatic
    assert value(expression, type, answers=[answer]) == expected


@pytest.mark.parametrize(
    ("expression", "type", "expected"),
    [
        ('ask number 3..3 "Q"', "int", 3),
        ('pick one of [4] "Q"', "int", 4),
        ('pick one of [4, 4] "Q"', "int", 4),
        ('pick 3 of [4, 5] "Q"', "list of int", [4, 5]),
        ('pick any of 1..0 "Q"', "list of int", []),
    ],
)
def test_a_question_with_one_legal_answer_is_not_asked(expression, type, expected):
    assert value(expression, type) == expected


@pytest.mark.parametrize("question", ['pick one of 1..n "Q"', 'ask number 1..n "Q"'])
def test_a_question_with_no_legal_answer_refuses(question):
    played = game(f"rule f(n: int) -> int; return {question}; end")
    assert played.run("f", {"n": 0}).status == "refused"


ASK = 'if ask "Q"; say "yes"; end'
CHECK = "check test(hero: Hero); outcome hit; end; "


@pytest.mark.parametrize(
    ("rules", "by"),
    [
        (f"move go(other: Hero); {ASK}; end", "ada"),
        (f"move go(other: Hero) by gm; {ASK}; end", "gm"),
        ('move go(other: Hero); let a = ask "Q" by gm; end', "gm"),
        ('move go(other: Hero) by gm; let a = ask "Q" by other; end', "ada"),
        (f"rule r(h: Hero); {ASK}; end; move go(other: Hero); r(Hero[2]); end", "ada"),
        (f"move m(h: Hero); {ASK}; end; move go(other: Hero); m(Hero[2]); end", "bo"),
        (f"move m(h: Hero); end; move go(other: Hero); m(Hero[2]); {ASK}; end", "ada"),
        (f"{CHECK}move go(other: Hero, hero: Hero = Hero[2]) uses test; {ASK}; end", "bo"),
        (f"{CHECK}move go(other: Hero) uses test(hero = Hero[2]); on hit; {ASK}; end", "bo"),
        (f"{CHECK}move go(other: Hero) by gm uses test(hero = other); on hit; {ASK}; end", "gm"),
        (
            "check test(hero: Hero = Hero[2]); outcome hit; end; "
            f"move go(other: Hero) uses test; on hit; {ASK}; end",
            "bo",
        ),
    ],
)
def test_who_answers(rules, by):
    assert party(rules).run("go", {"other": "ada"}).question.by == by


def shop(budget):
    return game(f"""state gold: 0.. = 4; state ropes: int = 0
    move go; spend {budget} "Buy"
    option rope if ropes < 2; ropes += 1; say "rope"
    option cure costs 3: say "cure"
    option leave costs 0: stop
    end; end""")


def test_spend_reads_guards_and_costs_again_for_each_purchase():
    played = shop("from gold")
    assert offered(played.run("go")) == ["rope", "cure", "leave"]
    assert offered(played.answer("rope")) == ["rope", "cure", "leave"]
    assert offered(played.answer("rope")) == ["leave"]
    assert said(played.answer([])) == ["rope", "rope"]
    assert played.state["gold"] == 2


def test_spend_goes_on_until_nothing_can_be_bought():
    played = shop("4")
    assert played.run("go").question.fewest == 1
    played.answer("cure")
    assert said(played.answer("rope")) == ["cure", "rope"]
    assert played.state["gold"] == 4


@pytest.mark.parametrize("answer", ["-", "leave"])
def test_spend_up_to_can_be_left(answer):
    step = shop("up to 4").run("go", answers=["rope", answer])
    assert (said(step), len(told(step, "choice"))) == (["rope"], 2)


@pytest.mark.parametrize(
    "rules",
    [
        """event heard(news: text); upon heard; say "First"; end
        upon heard; say ask text "What?"; end
        move go; emit heard("Wolves, {n} of them"); end""",
        """deck tales; action tell(news: text); end
        card tale in tales; action tell; say ask text "What?"; end; end
        move go; draw(tales).tell("Wolves, {n} of them"); end""",
    ],
)
def test_an_answer_can_mean_the_text_that_a_handler_or_an_action_was_given(rules):
    played = game("state n: int = 7; " + rules)
    played.run("go")
    wordings = played.session.waiting()[1].wordings
    assert "Wolves, 7 of them" in wordings.shown(played.session.voice)
