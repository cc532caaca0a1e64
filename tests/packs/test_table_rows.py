"""`table … from`: which rows and columns are read, and what a band may look like."""

import datetime

import pytest

from rulewright import check, load
from spreadsheet_packs import (
    BANDED,
    WEIGHTED,
    as_workbook,
    faults,
    only_fault,
    pack_of,
    table_of,
    workbook,
)
from support import EXAMPLES

ROAD = 'Roll,Result\n01-40,Rain\n41-95,"A pedlar, wet"\n96-00,{d4} ghosts\n'
ROAD_ROWS = [(((1, 40),), "Rain"), (((41, 95),), "A pedlar, wet"), (((96, 100),), "{d4} ghosts")]
SEMICOLONS = "Roll;Result\n01-40;Rain\n41-95;A pedlar, wet\n96-00;{d4} ghosts\n"
AS_SAVED = {
    "clean": ROAD,
    "no header": ROAD.partition("\n")[2],
    "dice as a heading": ROAD.replace("Roll,Result", "1d100,What happens"),
    "a mark and CRLF": "\ufeff" + ROAD.replace("\n", "\r\n"),
    "UTF-16": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "semicolons": SEMICOLONS,
    "semicolons, no header": SEMICOLONS.partition("\n")[2],
    "semicolons under a title": "Table 3, the road\nBy Ada\n\n" + SEMICOLONS,
    "a declared separator": "sep=;\n" + SEMICOLONS,
    "bars": SEMICOLONS.replace(";", "|"),
    "a title": "The road,\n,\n" + ROAD,
    "a title and no header": "The road\n" + ROAD.partition("\n")[2],
    "spaces": 'Roll , Result\n 01 - 40 , Rain\xa0\n41-95, "A pedlar, wet" \n96-00,{d4} ghosts',
    "empty rows": ROAD.replace("\n", "\n\n,\n  \n"),
    "empty columns": "".join(f",{line},,\n" for line in ROAD.splitlines()),
    "dashes": ROAD.replace("01-40", "01–40").replace("41-95", "４１〜９５").replace("96-", "96—"),
    "kept as text": ROAD.replace("01-40", "'01-40").replace("41-95", '"=""41-95"""'),
    "the other way round": 'Result,Roll\nRain,01-40\n"A pedlar, wet",41-95\n{d4} ghosts,96-00\n',
    "headings again": ROAD.replace("96", "Roll,Result\n96"),
    "a workbook": as_workbook(ROAD),
    "a workbook with a title": as_workbook("The road\n\n" + ROAD),
}


@pytest.mark.parametrize("saved", AS_SAVED)
def test_a_table_as_people_save_it(saved, tmp_path):
    files = pack_of(tmp_path, BANDED, AS_SAVED[saved])
    assert (table_of(files), faults(files)) == (ROAD_ROWS, [])


def test_every_band_of_match(tmp_path):
    text = '..-3,a\n−2--1,b\n0,c\n"1, 3",d\n2,e\n4..9,f\n10+,g\n'
    assert [bands for bands, _ in table_of(pack_of(tmp_path, BANDED, text))] == [
        ((None, -3),), ((-2, -1),), ((0, 0),), ((1, 1), (3, 3)), ((2, 2),), ((4, 9),), ((10, None),)
    ]  # fmt: skip
    rows = table_of(pack_of(tmp_path, BANDED, "99-,low\n00,high\n"))
    assert rows == [(((None, 99),), "low"), (((100, 100),), "high")]


def test_a_zero_that_is_shown_as_00_is_100(tmp_path):
    def format_as_00(sheet):
        sheet["A2"].number_format = "00"

    book = workbook(["1-99", "low"], [0, "high"], edit=format_as_00)
    assert table_of(pack_of(tmp_path, BANDED, book))[1] == (((100, 100),), "high")


@pytest.mark.parametrize(
    "date",
    [
        *("3-Jan", "Jan-03", "03-Jan-26", "3 janv.", "01.мар", "03. Jan", "1月3日", "1월 3일"),
        *("2026-01-03", "2026-01-03 00:00:00", "1/3/2026", "03.01.2026", "1/3", "2026-01", "46025"),
    ],
)
@pytest.mark.parametrize("header", ["", "Roll,Result\n"])
def test_a_band_that_became_a_date_is_named(date, header, tmp_path):
    found = only_fault(pack_of(tmp_path, BANDED, f"{header}{date},Rain\n4-100,Sun\n"))
    assert (found.code, found.line, found.column) == ("date-cell", 1 + bool(header), 1)
    assert f"`{date}` is a date" in found.message


def test_a_date_cell_of_a_workbook_is_named(tmp_path):
    book = workbook(["Roll", "Result"], [datetime.datetime(2026, 1, 3), "Rain"], ["4+", "Sun"])
    found = only_fault(pack_of(tmp_path, BANDED, book))
    assert found.message.startswith("row 2, column A (Roll): `2026-01-03` is a date")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1-50,a\n50-100,b\n", ("band-overlap", 2, 1)),
        ("1x50,a\n51-100,b\n", ("bad-cell", 1, 1)),
        ("Roll,Result\n1-50,\n51-100,b\n", ("bad-cell", 2, 2)),
        ("1-50,a\n51-100\n", ("bad-cell", 2, 2)),
        ("1-50,a\n,b\n51-100,c\n", ("bad-cell", 2, 1)),
        ("1-50,a\n51-100,b, and c\n", ("bad-cell", 2, 3)),
        ("Roll,Result\n1+,b, and c\n", ("bad-cell", 2, 3)),
        ('1-50,"two\nlines"\n51-100,{nothing}\n', ("unknown-name", 2, 2)),
        ('1-50,"never closed\n51-100,b\n', ("unclosed-text", 1, 2)),
        ("1-50,#REF!\n51-100,b\n", ("bad-cell", 1, 2)),
        ("Rain\nSun\n", ("bad-cell", 1, 1)),
        ("Roll,Result,Page\n1+,a,3\n", ("unknown-column", 1, 3)),
    ],
)
def test_a_mistake_has_its_row_and_column(text, expected, tmp_path):
    assert faults(pack_of(tmp_path, BANDED, text)) == [expected]


def test_a_gap_is_found_as_in_a_written_table(tmp_path):
    assert (
        only_fault(pack_of(tmp_path, BANDED, "1-49,a\n51+,b\n")).message == "nothing happens on 50"
    )


@pytest.mark.parametrize("text", ["", "Roll,Result\n"])
@pytest.mark.parametrize("rules", [BANDED, WEIGHTED])
def test_a_table_needs_rows(rules, text, tmp_path):
    assert only_fault(pack_of(tmp_path, rules, text)).message == "this table has no rows"


@pytest.mark.parametrize(
    "text",
    [
        "3,wolves\n1,boars\n",
        "Weight,Result\n3.0,wolves\n,boars\n",
        "Wild beasts\n\nWEIGHT;Animal\n3;wolves\n1;boars\n",
        "wolves,3\nboars,\n",
        "Beast,Chance\nwolves,3\nboars,1\n",
        "#,Result,Weight\n1,wolves,3\n2,boars,1\n",
        as_workbook("Weight,Result\n3,wolves\n1,boars\n"),
    ],
)
def test_weights(text, tmp_path):
    files = pack_of(tmp_path, WEIGHTED, text)
    assert (table_of(files), faults(files)) == ([(3, "wolves"), (1, "boars")], [])


@pytest.mark.parametrize("header", ["", "Result\n", "Wild beasts\n\nresult\n", "Name\n"])
def test_results_alone(header, tmp_path):
    files = pack_of(tmp_path, WEIGHTED, header + 'a; b\n"c, d"\n12\n"Halt!" he cries\n=1+1\n')
    assert table_of(files) == [(1, it) for it in ("a; b", "c, d", "12", '"Halt!" he cries', "=1+1")]
    assert faults(files) == []


@pytest.mark.parametrize(
    ("text", "results", "row"),
    [
        ("Beasts\nwolves\nboars\n", ["wolves", "boars"], 1),
        ("three,wolves\n1,boars\n2,bats\n", ["boars", "bats"], 1),
        ("The wild\n\nwolves\nboars\n", ["The wild", "wolves", "boars"], 1),
        ("1,a\n2,b\n3,c\n4,d\n", ["a", "b", "c", "d"], 1),
        ("3,wolves\n1,boars\n4,Total\n", ["wolves", "boars"], 3),
        (workbook(["A note"], Beasts=[["wolves"]]), ["A note"], 1),
    ],
)
def test_a_guess_at_what_is_a_row_draws_a_warning(text, results, row, tmp_path):
    files = pack_of(tmp_path, WEIGHTED, text)
    assert [result for _, result in table_of(files)] == results
    assert faults(files) == [("unclear-heading", row, 1)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1-3,wolves\n4,boars\n", ("bad-cell", 1, 1)),
        ("d4,Result\n1,a\n2,b\n3,c\n4,d\n", ("bad-cell", 2, 1)),
        ("Weight,Result\n0.5,wolves\n", ("bad-cell", 2, 1)),
        ("Weight,Result\n0,wolves\n", ("out-of-range", 2, 1)),
        ("Result\nwolves, hungry\nboars\n", ("bad-cell", 2, 2)),
    ],
)
def test_mistakes_in_weights(text, expected, tmp_path):
    assert faults(pack_of(tmp_path, WEIGHTED, text)) == [expected]


def test_a_result_rolls_its_placeholders():
    game = load(EXAMPLES / "oracle").new_game(1)
    assert game.run("encounter", dice=[41, 2, 3, 4]).value == "5 boars"
    assert game.run("encounter", dice=[100]).value == "The toll-keeper's ghost"


def test_what_only_a_result_names_is_in_use(tmp_path):
    assert check(pack_of(tmp_path, "state gold: int = 1\n" + WEIGHTED, "{gold} coins\n").path) == []
