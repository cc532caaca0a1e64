"""Placeholders and plural forms."""

import pytest

from rulewright.i18n.languages import guess_language, normalize_language
from rulewright.i18n.phrase import Message, Named, Phrase
from rulewright.i18n.template import TemplateError, escape, parse_template
from rulewright.i18n.voice import SOURCE


def said(template, language="en", **values):
    return SOURCE.say(Phrase(Message(template, language), values))


FORMS = "{n, plural, one {one} few {few} many {many} other {other}}"


@pytest.mark.parametrize(
    ("language", "form", "numbers"),
    [
        ("en", "one", [1, -1]),
        ("en", "other", [0, 2, 11, 21]),
        ("ru", "one", [1, 21, 101, -1]),
        ("ru", "few", [2, 4, 22, 104]),
        ("ru", "many", [0, 5, 11, 12, 14, 111]),
        ("ru-XX", "few", [2]),
        ("ja", "other", [0, 1, 2]),
        ("xx", "one", [1]),
    ],
)
def test_plural_forms_follow_cldr(language, form, numbers):
    assert {said(FORMS, language, n=n) for n in numbers} == {form}


@pytest.mark.parametrize(
    ("template", "values", "text"),
    [
        ("It's { n }'s #1", {"n": 3}, "It's 3's #1"),
        (r"\{n\} \\ \#", {}, "{n} \\ #"),
        ("{n, plural, =1 {just one} one {# a} other {# b}}", {"n": 1}, "just one"),
        (r"{n, plural, other {\## of {n}}}", {"n": 2}, "#2 of 2"),
        ("{n, plural, other {{b, select, true {# up} other {no}}}}", {"n": 2, "b": True}, "2 up"),
        ("{s, select, bold {Go} other {Wait}}", {"s": Named("bold", "Daring")}, "Go"),
        ("{s, select, none {Nobody} other {{s}}}", {"s": None}, "Nobody"),
        ("{typed}", {"typed": "{n} #"}, "{n} #"),
        ("{items}", {"items": ("a", 2)}, "a, 2"),
        ("{ｎ}と{人々・力}", {"n": 1, "人々・力": 2}, "1と2"),
    ],
)
def test_placeholders(template, values, text):
    assert said(template, **values) == text


def test_japanese_lists_take_their_own_comma():
    assert said("{items}", "ja", items=("剣", "盾")) == "剣、盾"


@pytest.mark.parametrize("text", ["{n}", "\\{", "a\\", "}{#"])
def test_escaped_text_is_shown_as_it_is(text):
    assert said(escape(text)) == text


@pytest.mark.parametrize(
    "template",
    [
        "{",
        "{}",
        "{n + 1}",
        "{n.}",
        "{n, number}",
        "{n, plural,}",
        "{n, plural, one}",
        "{n, plural, one {a}",
        "{n, plural, one {a} one {b}}",
        "{n, select, other {" * 100 + "}}" * 100,
    ],
    ids=lambda template: template[:30],
)
def test_malformed_templates_are_explained(template):
    with pytest.raises(TemplateError) as raised:
        parse_template(template)
    assert SOURCE.say(raised.value.problem) and SOURCE.say(raised.value.repair)


def test_language_codes():
    typed = ["pt_br", "ZH-hant", "../en"]
    assert [normalize_language(code) for code in typed] == ["pt-BR", "zh-Hant", None]


def test_a_lone_file_is_in_the_language_of_its_script():
    assert [guess_language(text) for text in ("Wound", "Рана", "傷")] == ["en", "ru", "ja"]
