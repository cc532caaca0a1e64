"""Mistakes and definitions that lie in a spreadsheet."""

import openpyxl
import pytest
from lsprotocol import types as lsp

from support import write_files

pytestmark = pytest.mark.asyncio(loop_scope="session")

RULES = """\
entity Foe
  name: text
  armour "Armour": int
end
presets of Foe from "FILE"
move meet
  new tro‸ll()
end
"""
ROWS = [["name", "Armour"], ["Imp", 1], ["Troll", "thick"]]


def saved(editor, file):
    event = lsp.FileEvent(file.as_uri(), lsp.FileChangeType.Changed)
    editor.client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([event]))


def errors(editor, file):
    return [it for it in editor.shown(file) if it.severity == lsp.DiagnosticSeverity.Error]


async def test_a_csv_file(editor, delve):
    sheet, rules, text = delve / "foes.csv", delve / "foes.rules", RULES.replace("FILE", "foes.csv")
    write_files(delve, {"foes.csv": "name,Armour\r\nImp,1\r\nTroll,thick\r\n"})
    await editor.check(rules, text)
    (in_the_cell,), (on_the_line,) = errors(editor, sheet), errors(editor, rules)
    assert in_the_cell.range == lsp.Range(lsp.Position(2, 6), lsp.Position(2, 11))
    assert on_the_line.range.start.line == 4
    assert on_the_line.message.startswith("foes.csv: row 3, column B (Armour): ")
    assert on_the_line.related_information[0].location.range == in_the_cell.range
    (place,) = await editor.define(rules, text)
    assert (place.uri, place.range.start.line) == (sheet.as_uri(), 2)

    (watch,) = editor.client.registered[0].registrations
    assert all(ending in str(watch.register_options) for ending in ("csv", "tsv", "xlsx"))
    saved(editor, write_files(delve, {"foes.csv": "name,Armour\nTroll,9\n"}) / "foes.csv")
    await editor.until(lambda: not errors(editor, sheet) and not errors(editor, rules))
    assert await editor.check(sheet, "name,Armour\nTroll,soft\n", "csv")  # not yet saved


async def test_a_workbook_cannot_be_opened_so_the_line_that_reads_it_stands_in(editor, delve):
    sheet, rules, text = (
        delve / "foes.xlsx",
        delve / "foes.rules",
        RULES.replace("FILE", "foes.xlsx"),
    )
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.save(sheet)
    await editor.check(rules, text)
    (found,) = errors(editor, rules)
    assert found.message.startswith("foes.xlsx: row 3, column B (Armour): ")
    assert (found.range.start.line, found.related_information, editor.shown(sheet)) == (4, None, [])
    (place,) = await editor.define(rules, text)
    assert (place.uri, place.range.start.line) == (rules.as_uri(), 4)

    sheet.write_bytes(b"half saved")
    saved(editor, sheet)
    await editor.until(lambda: errors(editor, rules) != [found])
    assert "foes.xlsx" in errors(editor, rules)[0].message and not editor.shown(sheet)
