import pytest

from rulewright.i18n.phrase import Message
from rulewright.i18n.voice import Voice
from runtime.playing import game, party, said


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{hero} and {hero.name}", "Ada and Ada"),
        ("{n, plural, one {# wound} other {# wounds}}", "1 wound"),
        ("{hero.wounds, plural, =0 {unhurt} other {#}}", "unhurt"),
        ("{mood, select, wild {Run} other {Walk}}: {mood}", "Run: Wild!"),
        ("{all}", "Ada, Bo"),
        (r"it's \{n\}", "it's {n}"),
    ],
)
def test_placeholders(text, expected):
    rules = f"""enum Mood; calm; wild "Wild!"; end
    move go(hero: Hero, n: int = 1, mood: Mood = wild); let all = Hero; say "{text}"; end"""
    assert said(party(rules).run("go", {"hero": "ada"})) == [expected]


def test_an_event_shows_values_as_they_were():
    step = party('move go(h: Hero); say "{h} {h.wounds}"; h.wounds = 2; h.name = "X"; end').run(
        "go", {"h": "ada"}
    )
    assert said(step) == ["Ada 0"]


STORED = """state note: text = "none"; state n: int = 2
move write; note = "{n} wolves"; n += 1; end
move read; say note; say "<{note}>"; end
rule same(other: text) -> bool; return note == other; end
move type(words: text); note = words; end"""


class Translator(Voice):
    def wording(self, message):
        return Message("wolves: {n}") if message.source == "{n} wolves" else message


def test_stored_text_keeps_its_values_and_is_shown_in_the_readers_language():
    played = game(STORED)
    played.session.voice = Translator()
    played.run("write")
    assert said(played.run("read")) == ["wolves: 2", "<wolves: 2>"]
    assert played.state["note"] == "2 wolves"
    assert played.run("same", {"other": "2 wolves"}).value is True


@pytest.mark.parametrize("typed", ["{n} wolves", "{", " 007 ", "no", "a, b", "%s \\{"])
def test_free_text_stays_as_typed(typed):
    for given in ({"answers": [typed]}, {"arguments": {"words": typed}}):
        played = game(STORED)
        played.session.voice = Translator()
        played.run("type", **given)
        assert said(played.run("read")) == [typed, f"<{typed}>"]


def test_text_is_sorted_by_its_source_wording():
    rules = 'rule f(n: int = 1) -> list of text; return t in ["b", "{n}", "a"] sorted by t; end'
    assert game(rules).run("f").value == ["1", "a", "b"]


def test_a_text_can_grow_over_many_moves():
    played = game('state log: text = "a"; move go; log = "{log}b"; end')
    for _ in range(100):
        played.run("go")
    assert played.state["log"] == "a" + "b" * 100
