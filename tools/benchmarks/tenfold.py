"""A pack several times the size of a real one: copies of it, each with names of its own.

And a pack that is one spreadsheet, of any length.
"""

from __future__ import annotations

import csv
import re
from collections.abc import Sequence
from pathlib import Path

import openpyxl
import polib

from rulewright.loading.loaded import Loaded, load_files
from rulewright.packs.files import Folder
from rulewright.packs.yaml_tree import Entries


def _names(loaded: Loaded) -> set[str]:
    """All that a pack may have only one of."""
    program = loaded.program
    names = {*program.values, *program.routines, *program.events, *program.modules}
    names |= {*program.invariants, *program.cards}
    names |= {card for deck in program.decks.values() for card in deck.cards}
    names |= {member for enum in program.enums.values() for member in enum.members}
    for _, start in loaded.starts:
        for kind, entities in start.entries:
            if kind.text in program.entities and isinstance(entities, Entries):
                names |= {id.text for id, _ in entities.entries}
    return names


def multiply(pack: Path, copies: int, target: Path) -> None:
    """Rules, scenarios, the sample table and translations all grow."""
    loaded = load_files([Folder(pack)])
    names = _names(loaded)
    kinds = "|".join(kind.lower() for kind in loaded.program.entities)
    made_in_play = re.compile(rf"(?:{kinds})_\d+")  # such an id follows the name of its kind

    def renamed(text: str, copy: int) -> str:
        def word(found: re.Match[str]) -> str:
            if copy and made_in_play.fullmatch(found[0]):
                return f"c{copy}{found[0]}"
            prefix = f"C{copy}" if found[0][0].isupper() else f"c{copy}_"
            return prefix + found[0] if copy and found[0] in names else found[0]

        return re.sub(r"\w+", word, text)

    def write(name: Path, text: str) -> None:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_text(text, "utf-8")

    for path in sorted(pack.rglob("*")):
        name = path.relative_to(pack)
        if path.suffix not in (".rules", ".yaml", ".po"):
            continue
        texts = [renamed(path.read_text("utf-8"), copy) for copy in range(copies)]
        if path.name == "pack.yaml":
            write(name, texts[0])
        elif path.name == "start.yaml":
            write(name, "\n".join(texts))
        elif path.suffix == ".po":
            merged = polib.pofile(texts[0])
            for text in texts[1:]:
                merged.extend(entry for entry in polib.pofile(text) if entry.msgctxt != "pack")
            for entry in merged:  # with its notes, the file would be past the limit of size
                entry.comment, entry.occurrences = "", []
            write(name, str(merged))
        else:
            for copy, text in enumerate(texts):
                write(name.with_stem(f"{name.stem}_{copy}"), text)


SHEETS = {
    "a table with dice": 'table list "List" d{rows} from "{file}"\n',
    "a weighted table": 'table list "List" from "{file}"\n',
    "cards": 'deck loot\n  price: int\n  pair: optional loot\nend\ncards in loot from "{file}"\n',
    "presets": (
        "entity Foe\n  name: text\n  most: 1..\n  damage: dice\n  kin: optional preset of Foe\n"
        'end\npresets of Foe from "{file}"\n'
    ),
}


def _cells(kind: str, rows: int) -> list[Sequence[object]]:
    """Each card and preset names another by its label, which is the slowest way."""
    numbers = range(1, rows + 1)
    if kind == "a table with dice":
        return [("Roll", "Result"), *((n, f"{{d4}} of thing {n}") for n in numbers)]
    if kind == "a weighted table":
        return [("Weight", "Result"), *((n % 7 + 1, f"Thing {n}") for n in numbers)]
    if kind == "cards":
        cards = ((f"Thing {n}", f"About {n}.", n % 90, f"Thing {rows + 1 - n}") for n in numbers)
        return [("name", "about", "price", "pair"), *cards]
    foes = ((f"Foe {n}", n, f"2d6+{n % 9}", f"Foe {rows + 1 - n}") for n in numbers)
    return [("name", "most", "damage", "kin"), *foes]


def spreadsheet(kind: str, rows: int, ending: str, target: Path) -> Path:
    """A pack of one of SHEETS, with its rows in a `.csv` or an `.xlsx` file."""
    target.mkdir(parents=True)
    file = target / f"rows{ending}"
    (target / "game.rules").write_text(SHEETS[kind].format(rows=rows, file=file.name), "utf-8")
    if ending == ".csv":
        with file.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows(_cells(kind, rows))
    else:
        book = openpyxl.Workbook()
        for row in _cells(kind, rows):
            book.worksheets[0].append(list(row))
        book.save(file)
    return target
