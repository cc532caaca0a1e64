"""A pack several times the size of a real one: copies of it, each with names of its own."""

from __future__ import annotations

import re
from pathlib import Path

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
            write(name, str(merged))
        else:
            for copy, text in enumerate(texts):
                write(name.with_stem(f"{name.stem}_{copy}"), text)
