"""Finding a spreadsheet, refusing a bad one, and following it as it changes."""

import csv
import io
import random
import unicodedata
import zipfile

import polib
import pytest

from rulewright import limits, load
from rulewright.diagnostics import Report
from rulewright.packs import csv_files
from rulewright.packs.files import Folder, LoneFile, Zip
from rulewright.web.watching import stamps
from spreadsheet_packs import (
    FOES,
    LOOT,
    WEIGHTED,
    cards_of,
    faults,
    only_fault,
    pack_of,
    rewritten,
    table_of,
    workbook,
)
from support import command, write_files

MANIFEST = "format: 1\nid: wild\nversion: 1.0.0\ntitle: Wild\nlanguage: en\n"
WOLVES = [(1, "wolves")]
ROPE = workbook(["name", "price"], ["Rope", 4])


def naming(name):
    return WEIGHTED.replace("FILE", name)


@pytest.mark.parametrize(
    ("written", "files"),
    [
        ("a.csv", {"in/a.csv": "wolves", "a.csv": "boars"}),
        ("a.csv", {"a.csv": "wolves"}),
        ("../data/a.csv", {"data/a.csv": "wolves"}),
        ("./data/a.tsv", {"data/a.tsv": "wolves"}),
        (r"data\a.csv", {"data/a.csv": "wolves"}),
        ("Data/a.csv", {"data/A.CSV": "wolves"}),
        ("Йети.csv", {unicodedata.normalize("NFD", "йети.csv"): "wolves"}),
        ("no #1.csv", {"no #1.csv": "wolves"}),
        ("b.xlsx#wild ONES", {"b.xlsx": workbook(["boars"], **{"Wild ones": [["wolves"]]})}),
    ],
)
def test_where_a_file_is_found_in_a_folder_and_in_its_zip(written, files, tmp_path):
    unnamed = {"pack.yaml": MANIFEST, "notes.csv": b"\xff", "notes.xlsx": "not one"}
    pack = write_files(tmp_path / "p", files | unnamed | {"in/game.rules": naming(written)})
    assert table_of(Folder(pack)) == WOLVES
    packed = command("pack", pack, "--out", tmp_path / "p.zip", "--json").json
    assert len(packed["files"]) == 3 and {"notes.csv", "notes.xlsx"} <= set(packed["left_out"])
    assert table_of(Zip(tmp_path / "p.zip")) == WOLVES


def test_a_lone_file_reads_its_own_folder_and_is_packed_with_what_it_reads(tmp_path):
    files = {"game.rules": naming("A.csv"), "a.csv": "wolves", "b.csv": "boars"}
    lone = write_files(tmp_path, files) / "game.rules"
    assert table_of(LoneFile(lone)) == WOLVES
    packed = command("pack", lone, "--out", tmp_path / "p.zip", "--json").json
    assert packed["files"] == ["a.csv", "game.rules"]
    assert table_of(Zip(tmp_path / "p.zip")) == WOLVES


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("../secret.csv", "is outside the pack"),
        ("{root}/secret.csv", "is outside the pack"),
        ("C:/secret.csv", "is outside the pack"),
        ("link.csv", "a link that leads out of the pack"),
        ("beats.csv", "did you mean `beasts.csv`?"),
        ("beasts.xlsx", "did you mean `beasts.csv`?"),
        ("zzz.csv", "put the file beside this rule file"),
        ("old.xlsx", "`old.xls` cannot be read"),
        ("old.xls", "`.xls` files cannot be read"),
        ("old.ods#Beasts", "“CSV UTF-8” or `.xlsx`"),
        ("beasts", "ends in `.csv`, `.tsv` or `.xlsx`"),
        ("beasts.csv#Wild", "only an `.xlsx` file has sheets"),
        ("book.xlsx#Wilt", "did you mean `Wild`?"),
    ],
)
@pytest.mark.parametrize("is_lone", [False, True])
def test_a_file_that_cannot_be_read(written, words, is_lone, tmp_path):
    files = {"beasts.csv": "wolves", "old.xls": "", "book.xlsx": workbook(Wild=[["wolves"]])}
    pack = write_files(tmp_path / "p", files | {"g.rules": naming(written.format(root=tmp_path))})
    (tmp_path / "secret.csv").write_text("hidden")
    (pack / "link.csv").symlink_to(tmp_path / "secret.csv")
    assert words in str(only_fault(LoneFile(pack / "g.rules") if is_lone else Folder(pack)))


def test_names_that_only_some_systems_tell_apart_are_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "p.zip", "w") as archive:
        for name, text in {"g.rules": naming("a.csv"), "a.csv": "wolves", "A.csv": "boars"}.items():
            archive.writestr(name, text)
    assert "are one file on other systems" in only_fault(Zip(tmp_path / "p.zip")).message


@pytest.mark.parametrize(
    ("name", "data", "code"),
    [
        ("a.csv", "волки".encode("cp1251"), "encoding"),
        ("a.csv", ROPE, "unreadable"),
        ("a.xlsx", b"name,price\n", "unreadable"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "unreadable"),
        ("a.xlsx", ROPE[:-200], "unreadable"),
        ("a.xlsx", rewritten(ROPE, lambda xml: xml[:-40]), "unreadable"),
    ],
)
def test_another_format_or_encoding_is_told_how_to_save(name, data, code, tmp_path):
    found = only_fault(pack_of(tmp_path, WEIGHTED, data, name))
    assert found.code == code and "“CSV UTF-8” or `.xlsx`" in found.hint


def with_price(cell):
    return rewritten(ROPE, lambda xml: xml.replace('<c r="B2" t="n"><v>4</v></c>', cell))


def test_a_formula_gives_its_saved_value(tmp_path):
    book = with_price('<c r="B2"><f>1+1</f><v>7.0000000000000009</v></c>')
    assert cards_of(pack_of(tmp_path, LOOT, book))["rope"]["price"] == 7
    book = with_price('<c r="B2" t="str"><f>""</f><v></v></c>')
    assert (
        cards_of(pack_of(tmp_path, LOOT.replace(": int", ": int = 9"), book))["rope"]["price"] == 9
    )


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ('<c r="B2"><f>1+1</f></c>', "this formula has no saved value"),
        ('<c r="B2" t="e"><f>C9</f><v>#REF!</v></c>', "this cell holds the error `#REF!`"),
    ],
)
def test_a_formula_with_no_value_is_never_taken_for_an_empty_cell(cell, words, tmp_path):
    found = only_fault(pack_of(tmp_path, LOOT.replace(": int", ": int = 9"), with_price(cell)))
    assert found.message.startswith(f"row 2, column B (price): {words}")


def test_a_cell_that_is_merged_down_is_in_each_row(tmp_path):
    rows = ["name", "price", "suit"], ["Rope", 1, "coins"], ["Ring", 2], ["Map", 3]
    book = workbook(*rows, edit=lambda sheet: sheet.merge_cells("C2:C3"))
    suits = [card["suit"] for card in cards_of(pack_of(tmp_path, LOOT, book)).values()]
    assert suits == ["coins", "coins", "cups"]


def test_a_sheet_that_states_too_few_rows_is_read_whole(tmp_path):
    book = rewritten(ROPE, lambda xml: xml.replace('ref="A1:B2"', 'ref="A1:A1"'))
    assert list(cards_of(pack_of(tmp_path, LOOT, book))) == ["rope"]


def many_sheets(xml):
    sheet = xml[xml.index("<sheet ") : xml.index("</sheets>")]
    return xml.replace(sheet, sheet * 500)


EXTREME = {
    "a bomb": lambda: rewritten(ROPE, lambda xml: xml + " " * limits.PACK_BYTES),
    "claimed rows": lambda: rewritten(ROPE, lambda xml: xml.replace("A1:B2", "A1:B1048576")),
    "claimed columns": lambda: rewritten(ROPE, lambda xml: xml.replace("A1:B2", "A1:XFD2")),
    "a far row": lambda: rewritten(ROPE, lambda xml: xml.replace('row r="2"', 'row r="999999999"')),
    "a far cell": lambda: with_price('<c r="XFD2"/>'),
    "one part as many sheets": lambda: rewritten(ROPE, many_sheets, "xl/workbook.xml"),
    "empty lines": lambda: b"\n" * 200_000,
    "empty columns": lambda: b"," * 2_000,
    "one long cell": lambda: b"a" * 200_000,
}


@pytest.mark.parametrize("case", EXTREME)
def test_past_the_limits(case, tmp_path):
    assert only_fault(pack_of(tmp_path, LOOT, EXTREME[case]())).code == "too-large"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_xml_entities_are_refused(encoding, tmp_path):
    book = rewritten(ROPE, lambda xml: f'<!DOCTYPE a [<!ENTITY b "c">]>{xml}'.encode(encoding))
    assert "XML entities" in only_fault(pack_of(tmp_path, LOOT, book)).message


def test_a_mistake_in_a_workbook_in_the_terminal_and_in_json(tmp_path):
    book = workbook(Foes=[["Monsters"], [], ["name", "Most hit points"], ["Rat", "few"]])
    pack = pack_of(tmp_path, FOES, book, "b.xlsx#Foes").path
    (found,) = command("check", pack, "--json").json["diagnostics"]
    assert (found["file"], found["line"], found["column"]) == (str(pack / "b.xlsx#Foes"), 4, 2)
    printed = command("check", pack).out
    assert "row 4, column B (Most hit points): `few` is not a whole number" in printed
    assert "b.xlsx#Foes:4:2\n" in printed and "4 | Rat | few\n  |       ^^^\n" in printed
    annotation = command("check", pack, "--format", "github").out
    assert "b.xlsx,title=bad-cell::" in annotation and "#Foes: row 4, column B" in annotation


def test_a_cached_program_is_not_used_for_a_changed_file(tmp_path):
    for beast in ("wolves", "horses", "wolves"):
        assert table_of(pack_of(tmp_path, WEIGHTED, beast)) == [(1, beast)]
    (tmp_path / "rows.csv").unlink()
    assert faults(Folder(tmp_path)) == [("unreadable", 1, 26)]


@pytest.mark.parametrize("is_lone", [False, True])
def test_the_studio_watches_the_files_that_are_named_and_no_others(is_lone, tmp_path):
    write_files(tmp_path, {"game.rules": naming("Beasts.xlsx#Wild")})
    files = LoneFile(tmp_path / "game.rules") if is_lone else Folder(tmp_path)
    seen = [stamps([files])]
    for name, text in [("export.csv", "a"), ("beasts.xlsx", "a"), ("beasts.xlsx", "ab")]:
        write_files(tmp_path, {name: text})
        seen.append(stamps([files]))
    assert seen[0] == seen[1] != seen[2] != seen[3]


def test_rows_are_translated(tmp_path):
    rules = WEIGHTED.replace("FILE", "b.csv") + LOOT + "move find\n"
    rules += '  let c = draw(loot)\n  say "{c}, {beast}"\nend\n'
    pack = pack_of(tmp_path, rules, ROPE).path
    write_files(pack, {"pack.yaml": MANIFEST, "b.csv": "wolves"})
    assert command("translate", pack, "ru").status == 0
    catalogue = polib.pofile(str(pack / "locale" / "ru.po"))
    for entry in catalogue:
        entry.msgstr = {"Rope": "Верёвка", "wolves": "волки"}.get(entry.msgid, entry.msgid)
    catalogue.save()
    assert "Верёвка, волки" in command("run", pack, "find", "--lang", "ru").out


def test_a_saved_game_notices_that_a_row_is_gone(tmp_path):
    rules = LOOT + "state held: optional loot\nmove take\n  held = draw(loot)\nend\n"
    pack = pack_of(tmp_path / "p", rules, "name,price\nRope,1\nRing,1\n").path
    with load(pack).open_game(tmp_path / "a.save") as game:
        game.run("take", draws=["rope"])
    pack_of(pack, rules, "name,price\nRing,1\n")
    with load(pack).open_game(tmp_path / "a.save") as game:
        assert any("rope" in notice.message for notice in game.notices)


def test_diff_lists_the_rows_of_homebrew(tmp_path):
    base = pack_of(tmp_path / "base", LOOT, ROPE).path
    own = pack_of(tmp_path / "own", 'cards in loot from "FILE"', "name,price\n\nGem,9\n").path
    write_files(base, {"pack.yaml": MANIFEST})
    write_files(own, {"pack.yaml": MANIFEST.replace("wild", "own") + "extends: {wild: any}\n"})
    (change,) = command("diff", base, own, "--json").json["changes"]
    assert all(it in change.values() for it in ("added", "gem", str(own / "rows.csv"), 3))


def test_each_cell_of_a_written_file_is_read_back_and_found_in_its_text():
    chooser = random.Random(1)
    for _ in range(300):
        separator = chooser.choice(",;\t")
        rows = [
            [
                "x" + "".join(chooser.choices(' ",;\t\nя', k=chooser.randrange(4))) + "y"
                for _ in "abc"
            ]
            for _ in range(chooser.randint(1, 4))
        ]
        csv.writer(stream := io.StringIO(), delimiter=separator).writerows([["a", "b", "c"], *rows])
        grid = csv_files.read("a.csv", stream.getvalue().encode(), Report())
        assert [[cell.text for cell in row] for row in grid.rows[1:]] == rows
        for cell in (cell for row in grid.rows for cell in row):
            span = grid.span(cell)
            assert span.text.replace('""', '"') == cell.text
            assert span.coordinates == (cell.row, cell.column)
