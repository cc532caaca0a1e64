"""`translate --csv` and `--import`. The sheets are edited with `csv` and openpyxl."""

import csv
import datetime
import random

import openpyxl
import polib
import pytest

from rulewright.translation import cells
from support import command, write_files

AWKWARD = [
    "=1+1", "+2 do rzutu", "- lista", "@all", "＝SUM(A1)", "1-3", "007", "TRUE", "prawda", "1e5",
    "50%", "3 maja", "#N/A", "'Tis", "'=x", "''", 'a "b", c; d', '"Halt!" woła', "one\ntwo",
    "tab\there", "a\\\\b", "„Już”",
]  # fmt: skip
both_kinds = pytest.mark.parametrize("name", ["s.csv", "s.xlsx"])


class Sheet:
    def __init__(self, pack, path):
        self.pack, self.path = pack, path

    def run(self, *flags, language="pl"):
        return command("translate", self.pack, language, *flags, "--json")

    def export(self, *flags):
        assert (done := self.run("--csv", self.path, *flags)).status < 2, done
        return self

    def take(self, *flags):
        told = self.run("--import", self.path, *flags).json
        return [(it["severity"], it["code"]) for it in told["diagnostics"]]

    def read(self):
        if self.path.suffix == ".xlsx":
            rows = openpyxl.load_workbook(self.path).active.values
            return [[cell or "" for cell in row] for row in rows]
        with self.path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))

    def write(self, rows, **dialect):
        if self.path.suffix == ".xlsx":
            book = openpyxl.Workbook()
            for row in rows:
                book.active.append(row)
            return book.save(self.path)
        with self.path.open("w", encoding="utf-8", newline="") as file:
            return csv.writer(file, **dialect).writerows(rows)

    def row(self, source):
        headings, *rows = self.read()
        return next(dict(zip(headings, row, strict=True)) for row in rows if row[2] == source)

    def fill(self, words, column="Translation"):
        rows = self.read()
        at = rows[0].index(column)
        for row in rows:
            row[at] = words.get(row[2], row[at])
        self.write(rows)
        return self


@pytest.fixture
def name():
    return "s.csv"


@pytest.fixture
def sheet(camp, tmp_path, name, monkeypatch):
    monkeypatch.setattr("rulewright.translation.draft.words_in_play", lambda _: set())
    monkeypatch.setattr("rulewright.cli.commands.translate._on_sheet", lambda _: set())
    return Sheet(camp.folder, tmp_path / name).export()


def said(camp):
    return {it.msgid: it.msgstr for it in polib.pofile(str(camp.po("pl"))).translated_entries()}


def test_the_rows_are_in_the_order_of_play_and_say_what_each_is(sheet):
    assert [row[2] for row in sheet.read()[:4]] == ["Source", "Camp", "Ada", "Hero"]
    row = sheet.row("Rest")
    assert row["What it is"] == "The name of a move\na short verb, as on a button"
    assert (row["Status"], row["Where"]) == ("missing", "move rest, camp.rules:14")


@both_kinds
def test_awkward_texts_stay_text_and_come_back_as_they_were(tmp_path, name):
    moves = "".join(f'move m{at} "Move {chr(65 + at)}"\nend\n' for at in range(len(AWKWARD)))
    manifest = "format: 1\nid: p\nversion: 1.0.0\ntitle: =P\nlanguage: en\n"
    pack = write_files(tmp_path / "p", {"pack.yaml": manifest, "a.rules": moves})
    words = {f"Move {chr(65 + at)}": text for at, text in enumerate(AWKWARD)}
    file = polib.pofile(command("translate", pack, "ru", "--json").json["file"])
    for entry in file:
        entry.msgstr, entry.tcomment = words.get(entry.msgid, ""), "=note"
    file.save()
    sheet = Sheet(pack, tmp_path / name)
    sheet.run("--csv", sheet.path, language="ru")
    if name == "s.csv":
        assert [row[3] for row in sheet.read()[2:15]] == [f"'{text}" for text in AWKWARD[:13]]
        assert not any(cell.startswith(tuple("=+-@")) for row in sheet.read() for cell in row)
    else:
        held = [cell for row in openpyxl.load_workbook(sheet.path).active for cell in row]
        assert {(it.data_type, it.number_format) for it in held if it.value} == {("s", "@")}
        assert sheet.row("=P")["Comments"] == "=note"
    assert sheet.run("--import", sheet.path, language="ru").json["imported"] == 0
    sheet.run("--import", sheet.path, "--out", tmp_path / "new", language="ru")
    back = polib.pofile(str(tmp_path / "new/locale/ru.po"))
    assert {it.msgid: it.msgstr for it in back.translated_entries()} == words
    assert {it.tcomment for it in back} == {"=note"}


@both_kinds
def test_any_text_that_nobody_edits_is_read_as_unchanged(tmp_path, name):
    chooser, pieces = random.Random(1), [*"='’\"\n\r\t ,;-1a\x0b\u200b\0", "_x000D_", "#N/A"]
    texts = ["".join(chooser.choices(pieces, k=chooser.randint(1, 5))) for _ in range(400)]
    (path := tmp_path / name).write_bytes(cells.written(path, [["a", it, "z"] for it in texts], []))
    back = [cells.text_in(row[1].text) for row in cells.sheets_in(path)[0].rows]
    assert list(map(cells.as_kept, back)) == list(map(cells.as_kept, texts))


@both_kinds
def test_rows_and_columns_may_be_moved_added_and_deleted(sheet, camp):
    sheet.fill({"Rest": " Odpoczynek ", "Sign": "Podpis", "Camp": "Obóz"})
    headings, *rows = (["Who", *reversed(row[2:])] for row in sheet.read())
    rows = [row for row in sorted(rows) if row[-1] not in ("Camp", "Hero")]
    sheet.write([["Our sheet"], [], headings, *rows, ["Again"], headings, *rows], delimiter=";")
    assert sheet.take() == []
    assert said(camp) == {"Rest": "Odpoczynek", "Sign": "Podpis"}
    assert "Odpoczynek" in command("run", camp.folder, "rest", "--auto", "--lang", "pl").out


def test_a_blank_cell_erases_nothing(sheet, camp):
    sheet.fill({"Rest": "Sen"}).fill({"Rest": "too long?\\"}, "Comments").take()
    assert sheet.export().fill({"Rest": ""}).fill({"Rest": ""}, "Comments").take() == []
    assert said(camp) == {"Rest": "Sen"}
    assert camp.entries("pl")["Rest"].tcomment.strip() == "too long?\\"


def test_the_spaces_around_a_text_follow_its_source(sheet, camp):
    camp.reword('"a friend"', '" a friend "')
    sheet.export().fill({" a friend ": "druh"}).take()
    assert said(camp) == {" a friend ": " druh "}


@pytest.mark.parametrize("is_updated", [False, True])
def test_a_row_whose_source_has_changed_comes_in_as_stale(sheet, camp, is_updated):
    sheet.fill({"Rest": "Sen"})
    camp.reword('"Rest"', '"Make camp"')
    if is_updated:
        sheet.run()
    assert sheet.take() == [("warning", "stale-text")]
    entry = camp.entries("pl")["Make camp"]
    assert (entry.msgstr, entry.fuzzy, entry.previous_msgid) == ("Sen", True, "Rest")
    row = sheet.export().row("Make camp")
    assert (row["Status"], row["Problem"].split("\n")[0]) == ("stale", "This was written for: Rest")
    assert (sheet.take(), said(camp)) == ([], {})
    sheet.fill({"Make camp": "OK"}, "Status").take()
    assert said(camp) == {"Make camp": "Sen"}


def test_a_translator_may_call_a_row_stale(sheet, camp):
    sheet.fill({"Rest": "Sen"}).fill({"Rest": "stale"}, "Status").take()
    assert camp.entries("pl")["Rest"].fuzzy
    sheet.export().fill({"Rest": "Odpoczynek"}).take()
    assert said(camp) == {"Rest": "Odpoczynek"}


def test_the_words_for_a_text_that_has_gone_are_kept(sheet, camp):
    sheet.fill({"Stay in bed": "Leż"})
    camp.reword('  option stay "Stay in bed"\n', "")
    assert sheet.take() == [("warning", "orphaned-text")]
    assert [it.msgstr for it in polib.pofile(str(camp.po("pl"))).obsolete_entries()] == ["Leż"]


@both_kinds
def test_a_faulty_translation_is_told_at_its_cell_and_kept_but_not_shown(sheet, camp):
    sheet.fill({camp.sleeps: "{hero.name} śpi."})
    row = [it[2] for it in sheet.read()].index(camp.sleeps) + 1
    ran = sheet.run("--import", sheet.path)
    [fault] = ran.json["diagnostics"]
    assert (ran.status, fault["file"], fault["line"]) == (1, str(sheet.path), row)
    lost = "this translation has lost `{hours}`"
    assert fault["message"] == f"row {row}, column D (Translation): {lost}"
    assert "śpi" not in command("run", camp.folder, "rest", "--auto", "--lang", "pl").out
    again = sheet.export().row(camp.sleeps)
    assert (again["Translation"], again["Status"]) == ("{hero.name} śpi.", "faulty")
    assert again["Problem"] == f"{lost}: {fault['hint']}"


def test_an_entry_that_was_changed_since_the_export_is_not_overwritten(sheet, camp):
    camp.translate("pl", {"Rest": "Odpoczynek", "Sign": "Podpis"})
    assert sheet.fill({"Rest": "Sen", "Camp": "Obóz"}).take() == [("error", "conflict")]
    assert said(camp) == {"Rest": "Odpoczynek", "Sign": "Podpis", "Camp": "Obóz"}
    assert camp.entries("pl")["Rest"].tcomment == "Other wording: Sen"
    assert sheet.take("--force") == [("warning", "conflict")]
    assert said(camp)["Rest"] == "Sen"
    assert "Odpoczynek" in camp.entries("pl")["Rest"].tcomment


def test_one_sheet_can_be_imported_again_and_again(sheet, camp):
    sheet.fill({"Rest": "Sen", "Sign": "Podpis"}).take()
    camp.translate("pl", {"Sign": "Podpisz"})
    assert sheet.fill({"Rest": "Odpoczynek"}).take() == [("warning", "conflict")]
    assert said(camp) == {"Rest": "Odpoczynek", "Sign": "Podpisz"}
    before = camp.po("pl").read_bytes()
    assert (sheet.take(), camp.po("pl").read_bytes()) == ([], before)


def test_an_old_copy_does_not_undo_a_later_sheet(sheet, camp):
    old = sheet.fill({"Rest": "Sen"}).read()
    sheet.take()
    sheet.export().fill({"Rest": "Odpoczynek"}).take()
    sheet.write(old)
    assert (sheet.take(), said(camp)) == ([("error", "conflict")], {"Rest": "Odpoczynek"})


def test_an_erased_entry_comes_back_only_as_stale(sheet, camp):
    camp.translate("pl", {"Rest": "Sen"})
    sheet.export()
    camp.translate("pl", {"Rest": ""})
    assert (sheet.take(), said(camp)) == ([("warning", "stale-text")], {})
    assert camp.entries("pl")["Rest"].msgstr == "Sen"


def test_two_rows_that_disagree_are_both_kept(sheet, camp):
    rows = sheet.fill({"Rest": "Sen"}).read()
    sheet.write(rows + sheet.fill({"Rest": "Odpoczynek"}).read()[1:])
    assert (sheet.take(), said(camp)) == ([("error", "conflict")], {})
    assert camp.entries("pl")["Rest"].tcomment == "Other wording: Sen\nOther wording: Odpoczynek"


def test_sorting_only_some_columns_gives_no_text_a_wrong_translation(sheet, camp):
    rows = sheet.fill({"Camp": "Obóz", "Ada": "Adela", "Rest": "Sen"}).read()
    rows[1][2:4], rows[2][2:4] = rows[2][2:4], rows[1][2:4]
    sheet.write(rows)
    assert (sheet.take(), said(camp)) == ([("error", "bad-cell")] * 2, {"Rest": "Sen"})


@pytest.mark.parametrize("name", ["s.xlsx"])
@pytest.mark.parametrize("value", [datetime.date(2024, 1, 3), "=A1", "#NAME?"])
def test_a_date_or_a_formula_is_not_taken_for_a_translation(sheet, camp, value):
    [(severity, _)] = sheet.fill({"Rest": value}).take()
    assert (severity, said(camp)) == ("error", {})


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text.replace("camp ·", "cave ·").encode(), "of `cave` into `pl`"),
        (lambda text: text.replace("· pl ·", "· cs ·").encode(), "of `camp` into `cs`"),
        (lambda text: text.replace("Key", "").encode(), "no column with the heading `Key`"),
        (lambda text: text.replace("Translation", "Polski").encode(), "heading `Translation`"),
        (lambda text: text.replace("Problem", "Translation").encode(), "two columns"),
        (lambda text: text.encode("cp1252", "replace"), "not in UTF-8"),
        (lambda text: text.encode("ascii", "replace"), "key is missing or has been changed"),
    ],
)
def test_a_wrong_sheet_is_refused_whole_and_is_not_replaced(sheet, camp, spoil, cause):
    before = camp.po("pl").read_bytes()
    sheet.path.write_bytes(data := spoil(sheet.fill({"Rest": "Śpij"}).path.read_text("utf-8")))
    ran = sheet.run("--import", sheet.path)
    assert (ran.status, camp.po("pl").read_bytes()) == (1, before)
    assert cause in ran.json["diagnostics"][0]["message"]
    assert (sheet.run("--csv", sheet.path).status, sheet.path.read_bytes()) == (2, data)


@both_kinds
@pytest.mark.parametrize("column", ["Translation", "Comments"])
def test_a_sheet_with_work_in_it_is_replaced_only_once_that_is_imported(sheet, column):
    data = sheet.fill({"Rest": "Sen"}, column).path.read_bytes()
    assert (sheet.run("--csv", sheet.path).status, sheet.path.read_bytes()) == (2, data)
    assert sheet.export("--import", sheet.path).row("Rest")[column] == "Sen"


def test_an_added_column_is_lost_only_by_force(sheet):
    sheet.write([[*row, "mine"] for row in sheet.read()])
    assert sheet.run("--import", sheet.path, "--csv", sheet.path).status == 2
    assert "mine" not in sheet.export("--force").read()[0]


def test_only_a_spreadsheet_is_written(sheet, camp):
    assert sheet.run("--csv", camp.po("pl"), "--force").status == 2


def test_a_sheet_made_from_another_translation_outlives_a_change_of_that(camp, tmp_path):
    camp.translate()
    sheet, out = Sheet(camp.folder, tmp_path / "s.csv"), ("--out", tmp_path / "pl")
    sheet.export("--from", "ru", *out).fill({"Отдых": "Sen"})
    assert sheet.take("--from", "en", *out) == []
    done = polib.pofile(str(tmp_path / "pl/locale/pl.po")).translated_entries()
    assert (done[0].msgid, done[0].msgstr) == ("Rest", "Sen")
