import shutil

import polib
import pytest

from support import EXAMPLES, command, write_files


def counts(camp):
    report = command("translate", camp.folder, "ru", "--json").json
    return report["translated"], report["stale"], report["missing"]


def test_entries_carry_their_context_line_and_note(camp):
    assert counts(camp) == (0, 0, 13)
    entries = camp.entries()
    rest, wake, ada = (entries[text] for text in ("Rest", "Wake up", "Ada"))
    assert (rest.msgctxt, rest.occurrences) == ("move rest", [("camp.rules", "14")])
    assert (rest.comment, wake.comment) == (
        "The name of a move\na short verb, as on a button",
        "An option to choose\nthe hero does this",
    )
    assert (ada.msgctxt, ada.occurrences) == ("start ada.name", [("start.yaml", "2")])


def test_updating_twice_changes_nothing(camp):
    assert counts(camp.translate()) == (13, 0, 0)
    first = camp.po().read_bytes()
    counts(camp)
    assert camp.po().read_bytes() == first


def test_an_update_keeps_work_and_comments_and_marks_changed_text(camp):
    file = polib.pofile(str(camp.translate().po()))
    file.header, file.metadata["Last-Translator"] = "A first draft.", "the translator"
    for entry in file:
        entry.tcomment = f"about {entry.msgid}"
    file.save()
    camp.reword('"And then?"', '"And what then?"')
    camp.reword('option stay "Stay in bed"', "option stay")
    camp.reword('move sign "Sign"', 'move autograph "Sign"')
    assert counts(camp) == (11, 1, 0)
    file, entries = polib.pofile(str(camp.po())), camp.entries()
    assert (file.header, file.metadata["Last-Translator"]) == ("A first draft.", "the translator")
    changed, moved, gone = (entries[text] for text in ("And what then?", "Sign", "Stay in bed"))
    assert (changed.fuzzy, changed.msgstr, changed.previous_msgid) == (
        True,
        "А потом?",
        "And then?",
    )
    assert changed.tcomment == "about And then?"
    assert (moved.fuzzy, moved.msgctxt, moved.msgstr) == (False, "move autograph", "Подписать")
    assert (bool(gone.obsolete), gone.msgstr, gone.tcomment) == (
        True,
        "Лежать",
        "about Stay in bed",
    )


def test_text_that_comes_back_finds_its_translation(camp):
    camp.translate().reword('option stay "Stay in bed"', "option stay # gone")
    counts(camp)
    camp.reword("option stay # gone", 'option stay "Stay in bed"')
    assert counts(camp) == (13, 0, 0)


def test_a_homebrew_pack_lists_only_its_own_text(tmp_path):
    for name in ("delve", "delve-house-rules"):
        shutil.copytree(EXAMPLES / name, tmp_path / name)
    file = command("translate", tmp_path / "delve-house-rules", "ja", "--json").json["file"]
    assert {entry.msgid for entry in polib.pofile(file)} == {
        "Delve, house rules",
        "Listen at the wall",
        "you hold your breath and listen",
        "You learn what waits on the other side.",
    }


def test_a_separate_pack_is_made_once_and_then_updated(camp, tmp_path):
    out = tmp_path / "mine"
    camp.translate(out=out)
    assert not camp.po().exists()
    assert command("check", out, "--strict").status == 0
    assert command("translate", out, "ru", "--json").json["translated"] == 13


@pytest.mark.parametrize(
    "line",
    [
        ["{pack}", "en"],
        ["{pack}", "not a code"],
        ["{pack}", "ru", "--out", "{busy}"],
        ["{lone}", "ru"],
        ["precious-junk", "de"],  # an upgrade would replace it
    ],
)
def test_wrong_usage_writes_nothing(camp, tmp_path, line):
    write_files(tmp_path, {"busy/notes.txt": "mine", "lone.rules": 'move a "A"\nend\n'})
    before = sorted(tmp_path.rglob("*"))
    places = {"pack": camp.folder, "busy": tmp_path / "busy", "lone": tmp_path / "lone.rules"}
    assert command("translate", *(word.format(**places) for word in line)).status == 2
    assert sorted(tmp_path.rglob("*")) == before


def test_nothing_is_written_through_a_link(camp, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (camp.folder / "locale").symlink_to(tmp_path / "elsewhere")
    assert command("translate", camp.folder, "ru").status != 0
    assert list((tmp_path / "elsewhere").iterdir()) == []


def test_texts_reworded_past_all_likeness_keep_their_places(camp):
    camp.translate().reword('"Rest"', '"Stay in a tent"')
    camp.reword('"Stay in bed"', '"Roll over"')
    camp.reword('"Stay in a tent"', '"Nap"')
    counts(camp)
    entries = camp.entries()
    assert (entries["Nap"].msgstr, entries["Roll over"].msgstr) == ("Отдых", "Лежать")


def test_a_translation_pack_that_can_no_longer_load_is_said_so(camp, tmp_path):
    camp.translate(out=tmp_path / "mine")
    manifest = camp.folder / "pack.yaml"
    manifest.write_text(manifest.read_text().replace("1.2.0", "2.0.0"))
    report = command("translate", camp.folder, "ru", "--out", tmp_path / "mine", "--json").json
    assert [found["code"] for found in report["diagnostics"]] == ["base-version"]


def test_a_language_given_by_name_is_answered_with_its_code(camp):
    assert "`es`" in command("translate", camp.folder, "Spanish").err


@pytest.mark.parametrize("comment", ["##:gc me:1", "# :-) a draft", "# ,so far", "#a draft"])
def test_any_first_comment_survives_an_update(camp, comment):
    path = camp.translate().po()
    path.write_text(f"{comment}\n{path.read_text('utf-8')}", "utf-8")
    assert counts(camp) == counts(camp) == (13, 0, 0)
    assert comment.lstrip("# ") in path.read_text("utf-8").split("\n")[0]


@pytest.mark.parametrize("comment", ["#.", "#:", "#,", '#~| msgid "old"', "#todo"])
def test_a_last_comment_loses_no_entry(camp, comment):
    path = camp.translate().po()
    path.write_text(f"{path.read_text('utf-8')}\n{comment}\n", "utf-8")
    assert counts(camp) == (13, 0, 0)


def test_a_fuzzy_mark_needs_no_space(camp):
    path = camp.translate().po()
    path.write_text(path.read_text("utf-8").replace("msgctxt", "#,fuzzy\nmsgctxt", 1), "utf-8")
    assert counts(camp) == (12, 1, 0)
