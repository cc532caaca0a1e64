"""Packs with spreadsheets."""

import csv
import io
import re
import zipfile

import openpyxl

from rulewright.game.rules import Rules
from rulewright.i18n.voice import ENGLISH
from rulewright.loading.loaded import load_files
from rulewright.packs.files import Folder
from rulewright.testing.scenarios.checking import check_files
from support import without_unused, write_files

LOOT = """
enum Suit
  cups "Cups", coins "Gold coins"
end
deck loot
  price "Market price": int
  suit: Suit = cups
  cursed: bool = false
  tags: list of text
  pair: optional loot
end
cards in loot from "FILE"
"""
FOES = """
entity Foe
  name: text
  most "Most hit points": 1..
  damage: dice = d4
  traits: list of ability
  kin: optional preset of Foe
end
ability venom "Deadly venom" of Foe
end
ability webs "Webs, sticky" of Foe
end
presets of Foe from "FILE"
"""
BANDED = 'table list "List" d100 from "FILE"\n'
WEIGHTED = 'table beast "Beast" from "FILE"\n'


def workbook(*rows, edit=None, **sheets):
    """The bytes of one. `edit` may change the first sheet before it is saved."""
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for title, others in sheets.items():
        sheet = book.create_sheet(title)
        for row in others:
            sheet.append(row)
    if edit:
        edit(book.worksheets[0])
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def as_workbook(text):
    rows = csv.reader(io.StringIO(text))
    number = re.compile(r"-?[1-9]\d*")
    return workbook(*([int(c) if number.fullmatch(c) else c or None for c in r] for r in rows))


def rewritten(data, change, part="xl/worksheets/sheet1.xml"):
    """A workbook with one of its XML files changed."""
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name).decode()) if name == part else old.read(name))
    return stream.getvalue()


def pack_of(folder, rules, content, name=None):
    name = name or ("rows.xlsx" if content[:2] == b"PK" else "rows.csv")
    data = content.encode() if isinstance(content, str) else content
    files = {"game.rules": rules.replace("FILE", name), name.partition("#")[0]: data}
    return Folder(write_files(folder, files))


def faults(files):
    """Each as its code, row and column."""
    return [(it.code, it.line, it.column) for it in without_unused(check_files([files]))]


def only_fault(files):
    (found,) = without_unused(check_files([files]))
    return found


def rules_in(files):
    return Rules(load_files([files]))


def table_of(files):
    """Each row's bands or weight, and its text."""
    (table,) = load_files([files]).program.routines.values()
    return [(row.bands or row.weight, row.value.message.source) for row in table.versions[0].rows]


def cards_of(files):
    return {
        name: {"name": ENGLISH.say(card.label), "copies": card.versions[0].copies}
        | card.versions[0].faces[name].fields
        for name, card in load_files([files]).program.cards.items()
    }


def presets_of(files):
    presets = load_files([files]).program.presets
    return {
        id: {"name": ENGLISH.say(it.label)} | it.versions[0].values for id, it in presets.items()
    }
