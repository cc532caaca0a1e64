"""Translating from a translation, and the chain of languages that a text falls back along."""

import polib
import pytest

import rulewright
from support import command, write_files

MANIFEST = "format: 1\nid: {}\nversion: 1.0.0\ntitle: {}\nlanguage: {}\n"
RULES = """\
move rest "Отдых"
  say "Вы спите."
  choose 1
  option nap "Дрёма"
  option doze "Полусон"
  end
end
module storm "Буря"
  move hide "Укрыться"
    say "Вы промокли."
  end
end
"""
ENGLISH = {
    "Пещера": "Cave", "Отдых": "Rest", "Вы спите.": "You sleep.", "Дрёма": "Nap", "Полусон": "Nap",
    "Буря": "Storm", "Укрыться": "Hide", "Вы промокли.": "You are soaked.",
}  # fmt: skip


def fill(file, words):
    entries = polib.pofile(str(file))
    for entry in entries:
        entry.msgstr = words.get(entry.msgid, entry.msgstr)
    entries.save()


def own(file):
    return [
        it
        for it in polib.pofile(str(file))
        if not it.obsolete and not it.msgctxt.startswith("rulewright")
    ]


def story(*packs, lang=None):
    rules = rulewright.load(packs[0], overlays=packs[1:], lang=lang)
    step = rules.new_game().run("rest")
    return [event.text for event in step.events], step.question.text, rules


def edit(file, old, new):
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


@pytest.fixture
def polish(tmp_path, monkeypatch):
    write_files(
        tmp_path, {"cave/pack.yaml": MANIFEST.format("cave", "Пещера", "ru"), "cave/a.rules": RULES}
    )
    monkeypatch.chdir(tmp_path)
    command("translate", "cave", "en")
    fill("cave/locale/en.po", ENGLISH)
    assert command("translate", "cave", "pl", "--from", "en").status == 0
    fill(file := tmp_path / "cave/locale/pl.po", {"Rest": "Odpoczynek", "Cave": "Jaskinia"})
    return file


def test_the_entries_are_in_english_in_the_order_of_play_with_what_each_is(polish):
    assert [(it.msgid, it.comment) for it in own(polish)] == [
        ("Cave", "The pack's title or description"),
        ("Rest", "The name of a move"),
        ("You sleep.", "Told to the players"),
        ("Nap", "An option to choose"),
        ("Nap", "An option to choose"),
        ("Storm", "The name of a module"),
        ("Hide", "The name of a move\nIn the module storm"),
        ("You are soaked.", "Told to the players\nIn the module storm"),
    ]
    assert polib.pofile(str(polish)).metadata["X-Source-Language"] == "en"


def test_a_later_update_remembers_the_language_and_counts_each_module(polish):
    before = [(it.msgctxt, it.msgid, it.msgstr) for it in own(polish)]
    told = command("translate", "cave", "pl", "--json").json
    assert [(it.msgctxt, it.msgid, it.msgstr) for it in own(polish)] == before
    assert (told["from"], told["modules"]) == ("en", [
        {"module": None, "translated": 2, "stale": 0, "missing": 3},
        {"module": "storm", "translated": 0, "stale": 0, "missing": 3},
    ])  # fmt: skip
    assert command("check", "cave", "--strict").status == 0


def test_what_is_missing_falls_back_to_the_language_that_it_was_made_from(polish):
    told, _, rules = story("cave", lang="pl")
    assert told == ["Odpoczynek", "You sleep."]
    assert "shown in `en` instead" in rules.notices[0].hint
    assert (
        story("cave", lang="pl,ru")[0]
        == story("cave", lang=["PL", "ru"])[0]
        == ["Odpoczynek", "Вы спите."]
    )
    assert story("cave", lang="pl,en")[2].notices == []


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("cave/locale/en.po", 'msgstr "Rest"', 'msgstr "Repose"'), ("both", "Отдых", "Сон")],
)
def test_an_entry_goes_stale_when_either_wording_changes(polish, tmp_path, file, old, new):
    for name in ["cave/a.rules", "cave/locale/en.po"] if file == "both" else [file]:
        edit(tmp_path / name, old, new)
    assert "Odpoczynek" not in story("cave", lang="pl")[0]
    assert [it.code for it in rulewright.check("cave")] == ["stale-text"]
    assert command("translate", "cave", "pl", "--json").json["stale"] == 1
    assert [it.msgstr for it in own(polish) if it.fuzzy] == ["Odpoczynek"]


def test_changing_the_language_to_translate_from_loses_nothing(polish):
    for code, title in ("ru", "Отдых"), ("en", "Rest"):
        told = command("translate", "cave", "pl", "--from", code, "--json").json
        assert (told["translated"], told["stale"]) == (2, 0)
        assert [(it.msgid, it.msgstr) for it in own(polish)][1] == (title, "Odpoczynek")
        assert story("cave", lang="pl")[0][0] == "Odpoczynek"
    assert not polib.pofile(str(polish)).obsolete_entries()


def test_a_language_that_the_pack_lacks_is_refused(polish):
    before = polish.read_bytes()
    for code in "fr", "pl":
        assert "use one of `ru`, `en`" in command("translate", "cave", "pl", "--from", code).err
    assert polish.read_bytes() == before


def test_two_files_that_are_made_from_each_other_still_load(polish):
    command("translate", "cave", "en", "--from", "pl")
    assert story("cave", lang="en")[0][1] == "You sleep."


def test_the_locales_own_list_is_a_chain(polish, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de:pl_PL:ru")
    ran = command("run", "cave", "rest", "--auto")
    assert ("Odpoczynek" in ran.out, "Вы спите." in ran.out, "no-translation" in ran.err) == (
        True,
        True,
        False,
    )


def test_a_base_falls_back_to_the_language_of_its_homebrew(polish, tmp_path):
    write_files(
        tmp_path,
        {
            "mine/pack.yaml": MANIFEST.format("mine", "Mine", "en") + 'extends: {cave: "*"}\n',
            "mine/a.rules": "move wait\nend\n",
        },
    )
    assert story("cave", "mine", lang="de")[0] == ["Rest", "You sleep."]
    assert story("cave", lang="de")[0] == ["Отдых", "Вы спите."]


def test_a_pack_translates_the_tools_own_words(polish):
    fill(polish, {"Choose {count}": "Wybierz {count}", "choose one": "wybierz jedno"})
    assert story("cave", lang="pl")[1] == "Wybierz 1"
    assert story("cave", lang="en")[1] == "Choose 1"
    assert command("check", "cave", "--strict").status == 0
    fill(polish, {"Choose {count}": "Wybierz"})
    assert [it.code for it in rulewright.check("cave")] == ["lost-placeholder"]


def test_a_blank_entry_of_a_text_that_has_changed_draws_no_warning(polish, tmp_path):
    for name in "cave/a.rules", "cave/locale/en.po":
        edit(tmp_path / name, "Вы спите.", "Вы дремлете.")
    assert rulewright.check("cave") == []


def test_a_pack_of_its_own_gets_the_title_that_its_translator_can_read(polish, tmp_path):
    command("translate", "cave", "pl", "--from", "en", "--out", "cave-pl")
    assert 'title: "Cave"' in (tmp_path / "cave-pl/pack.yaml").read_text("utf-8")
