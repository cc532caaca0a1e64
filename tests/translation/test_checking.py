import shutil

import pytest

from support import command, write_files

HOURS = "{hours, plural, one {# час} few {# часа} many {# часов}}"


def test_a_complete_translation_is_clean_and_so_is_an_empty_one(camp):
    assert camp.translate().translate("de", {}).check() == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("{hero.nmae} спит " + HOURS, "unknown-placeholder"),
        ("{hero.name} ({hero.title}) спит " + HOURS, "unknown-placeholder"),
        ("{hero.name} {hero.mood, select, other {спит}} " + HOURS, "unknown-placeholder"),
        ("Спит " + HOURS, "lost-placeholder"),
        ("{hero.name} спит.", "lost-placeholder"),
        ("{hero.name} {hours, plural, one {час} few {# часа} many {# часов}}", "lost-placeholder"),
        ("{hero.gender, select, female {{hero.name}} other {Он}} " + HOURS, "lost-placeholder"),
        ("{hero.name} {hours, plural, one {# час} other {# часов}}", "plural-form"),
        ("{hero.name} {hours, plural, one {# час} few {# часа} other {# часа}}", "plural-form"),
        ("{hero.name} {hero.gender, select, femal {а} other {}} " + HOURS, "bad-placeholder"),
        ("{hero.name спит", "bad-placeholder"),
    ],
)
def test_a_fault_is_an_error_at_its_line(camp, text, code):
    assert camp.translate(words={camp.sleeps: text}).check() == [
        ("error", code, f'msgstr "{text}"')
    ]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("ja", "{hero.name}は{hours}時間眠る。"),
        ("de", "{hero.name} schläft {hours, plural, one {eine Stunde} other {# Stunden}}."),
        ("ru", "{hero.name}: {hours, plural, =0 {без сна} one {# ч} few {# ч} many {# ч}}"),
    ],
)
def test_forms_that_lose_nothing(camp, language, text):
    assert camp.translate(language, {camp.sleeps: text}).check() == []


def test_changed_and_removed_text_are_warnings(camp):
    camp.translate()
    camp.reword('"And then?"', '"And after that?"')
    camp.reword('option stay "Stay in bed"', "option stay")
    assert camp.check() == [
        ("warning", "stale-text", 'msgstr "А потом?"'),
        ("warning", "orphaned-text", 'msgstr "Лежать"'),
    ]
    command("translate", camp.folder, "ru")
    assert camp.check() == [("warning", "stale-text", 'msgstr "А потом?"')]


@pytest.mark.parametrize(
    "line",
    [
        'msgstr "Отдых',
        'msgstr "От"дых"',
        "msgstr Отдых",
        'msgtsr "Отдых"',
        'msgstr[0] "Отдых"',
        'msgid "x"',
    ],
)
def test_broken_syntax_is_an_error_and_the_file_is_left_alone(camp, line):
    broken = camp.translate().po().read_text("utf-8").replace('msgstr "Отдых"', line)
    camp.po().write_text(broken, "utf-8")
    assert camp.check() == [("error", "po-syntax", line)]
    assert command("translate", camp.folder, "ru").status == 1
    assert camp.po().read_text("utf-8") == broken
    assert camp.rest("--lang", "ru")["status"] == "done"


def test_an_entry_written_twice(camp):
    twice = (
        camp.translate().po().read_text("utf-8")
        + '\nmsgctxt "move rest"\nmsgid "Rest"\nmsgstr "Сон"\n'
    )
    camp.po().write_text(twice, "utf-8")
    assert camp.check() == [("error", "duplicate-key", 'msgstr "Сон"')]


def test_a_po_file_in_the_wrong_place(camp):
    camp.translate().po().rename(camp.folder / "russian.po")
    assert [found[:2] for found in camp.check()] == [("warning", "not-a-pack")]


@pytest.mark.parametrize("name", ["cheat.rules", "start.yaml"])
def test_a_translation_pack_holds_text_only(camp, tmp_path, name):
    camp.translate("de", {}, out=tmp_path / "camp-de")
    write_files(tmp_path / "camp-de", {name: "\n"})
    found = command("check", tmp_path / "camp-de", "--json").json["diagnostics"]
    assert [each["code"] for each in found] == ["text-only"]


def test_an_old_zip_beside_the_pack_does_not_hide_stale_text(camp, tmp_path):
    camp.translate(out=tmp_path / "camp-ru")
    shutil.make_archive(tmp_path / "backup", "zip", camp.folder)
    camp.reword('"Rest"', '"Nap"')
    found = command("check", tmp_path / "camp-ru", "--json").json["diagnostics"]
    assert [each["code"] for each in found] == ["stale-text"]


def test_words_typed_over_the_source_wording_are_noticed(camp):
    text = camp.translate(words={}).po().read_text("utf-8")
    camp.po().write_text(text.replace('msgid "Rest"', 'msgid "Отдых"'), "utf-8")
    assert camp.check() == [("warning", "orphaned-text", 'msgstr ""')]


def test_a_po_file_that_an_editor_renamed(camp):
    camp.translate().po().rename(camp.folder / "locale" / "ru.po.txt")
    assert [found[:2] for found in camp.check()] == [("warning", "not-a-pack")]
