"""A translation never shows a wrong number."""

import pytest

from rulewright.i18n.phrase import Message, Phrase
from rulewright.i18n.voice import SOURCE
from support import command, write_files

APPLES = "{n, plural, one {# apple} other {# apples}}"
UKRAINIAN = "{n, plural, one {# яблуко} few {# яблука} many {# яблук} other {# яблука}}"


@pytest.fixture
def pack(tmp_path):
    def pack(code=None, text=None, stated=None, source=APPLES, own="en"):
        files = {
            "pack.yaml": f"format: 1\nid: p\nversion: 1.0.0\ntitle: P\nlanguage: {own}\n",
            "a.rules": f'move rest "Rest" (n: int, sure: bool = true)\n  say "{source}"\nend\n',
        }
        if code:
            files[f"locale/{code}.po"] = (
                f'msgid ""\nmsgstr "Language: {stated or code}\\n"\n\n'
                f'msgctxt "move rest"\nmsgid "{source}"\nmsgstr "{text}"\n'
            )
        return write_files(tmp_path, files)

    return pack


def said(folder, number, lang):
    events = command("run", folder, "rest", f"n={number}", "--lang", lang, "--json").json["events"]
    return next(event["text"] for event in events if event["kind"] == "say")


def found_in(folder):
    found = command("check", folder, "--json").json["diagnostics"]
    return [each for each in found if each["code"] != "unused-name"]


@pytest.mark.parametrize(
    ("code", "forms", "number"),
    [
        ("fr", "one {une pomme} other {# pommes}", 0),
        ("fr", "one {# pomme} many {des pommes} other {# pommes}", 2_000_000),
        ("pt", "one {uma maçã} other {# maçãs}", 0),
        ("hi", "one {एक सेब} other {# सेब}", 0),
        ("ru", "one {одно яблоко} few {# яблока} many {# яблок}", 21),
        ("ru", "=1 {яблоко} one {одно яблоко} few {# яблока} many {# яблок}", 21),
        ("sl", "one {# jabolko} two {dve jabolki} few {# jabolka} other {# jabolk}", 102),
        ("lv", "zero {nav ābolu} one {# ābols} other {# āboli}", 10),
        ("ro", "one {un măr} few {câteva mere} other {# de mere}", 3),
    ],
)
def test_a_form_for_several_numbers_must_show_which(pack, code, forms, number):
    folder = pack(code, f"{{n, plural, {forms}}}")
    assert [(f["code"], f["line"]) for f in found_in(folder)] == [("lost-placeholder", 6)]
    assert said(folder, number, code) == f"{number} apples"


def test_even_where_the_source_does_not_always_show_the_number(pack):
    source = f"{{sure, select, true {{{APPLES}}} other {{apples}}}}"
    text = "{sure, select, true {{n, plural, one {une pomme} other {# pommes}}} other {pommes}}"
    [found] = found_in(pack("fr", text, source=source))
    assert "for 0 and for 1" in found["message"]


@pytest.mark.parametrize(
    ("code", "text", "shown"),
    [
        ("fr", "{n, plural, =0 {rien} one {une} other {#}}", {0: "rien", 1: "une", -1: "-1"}),
        ("fr", "{n} {n, plural, one {pomme} other {pommes}}", {0: "0 pomme", -1: "-1 pomme"}),
        ("pt-PT", "{n, plural, one {uma} other {# maçãs}}", {0: "0 maçãs", 1: "uma"}),
        ("pl", "{n, plural, one {jedno} few {# jabłka} many {# jabłek}}", {-1: "-1 jabłek"}),
        ("ru", "{n, plural, =1 {одно} one {# о} few {# а} many {# к}}", {1: "одно", 21: "21 о"}),
        ("qaa", "{n, plural, one {un} other {# uni}}", {1: "un", 21: "21 uni"}),
    ],
)
def test_a_form_for_one_number_may_spell_it_out(pack, code, text, shown):
    folder = pack(code, text)
    assert found_in(folder) == []
    assert {number: said(folder, number, code) for number in shown} == shown


@pytest.mark.parametrize(
    ("code", "forms", "number", "shown"),
    [
        ("en", "one {an apple} other {# apples}", -1, "-1 apples"),
        ("fr", "one {une pomme} other {# pommes}", 0, "0 pommes"),
        ("ru", "one {одно яблоко} few {# яблока} many {# яблок}", 21, "21 яблок"),
        ("ru", "one {одно яблоко} few {# яблока} many {# яблок}", 1, "одно яблоко"),
    ],
)
def test_nor_does_a_source_text_show_one(code, forms, number, shown):
    assert SOURCE.say(Phrase(Message(f"{{n, plural, {forms}}}", code), {"n": number})) == shown


def test_the_rules_are_those_of_the_text_that_is_chosen(pack):
    folder = pack("pt", "{n, plural, one {# maçã} other {# maçãs}}")
    assert (said(folder, 0, "pt-PT"), said(folder, 21, "ru")) == ("0 maçã", "21 apples")


@pytest.mark.parametrize(
    ("code", "stated", "hint"),
    [("ua", "uk", "`uk`"), ("ua", "ua", "`uk`"), ("cz", "cz", "`cs`"), ("xx", "xx", "ISO 639")],
)
def test_a_file_that_is_named_for_no_language(pack, code, stated, hint):
    folder = pack(code, UKRAINIAN, stated)
    found = found_in(folder)[0]
    assert (found["severity"], found["message"]) == ("error", f"`{code}` is not a language code")
    assert hint in found["hint"]
    assert said(folder, 5, code) == "5 apples"


def test_its_other_text_is_still_shown(pack):
    assert said(pack("ua", "Яблук: {n}"), 5, "ua") == "Яблук: 5"


def test_no_file_is_started_for_a_country(pack):
    finished = command("translate", folder := pack(), "jp")
    assert (finished.status, "`ja`" in finished.err) == (2, True)
    assert not (folder / "locale").exists()


@pytest.mark.parametrize(
    ("code", "stated", "severities", "shown"),
    [
        ("uk", "uk_UA", [], "5 яблук"),
        ("uk", "ru", ["warning"], "5 яблук"),
        ("uk", "ua", ["warning"], "5 яблук"),
        ("de", "uk", ["warning", "error"], "5 apples"),
    ],
)
def test_a_header_that_names_another_language(pack, code, stated, severities, shown):
    folder = pack(code, UKRAINIAN, stated)
    assert [found["severity"] for found in found_in(folder)] == severities
    assert said(folder, 5, code) == shown


@pytest.mark.parametrize(("source", "severity"), [(UKRAINIAN, "error"), ("Яблук: {n}", "warning")])
def test_a_manifest_that_names_no_language(pack, source, severity):
    folder = pack(source=source, own="ua")
    [found] = found_in(folder)
    assert (found["severity"], found["line"], "`uk`" in found["hint"]) == (severity, 5, True)
    assert command("run", folder, "rest", "n=5").status == (severity == "error")
