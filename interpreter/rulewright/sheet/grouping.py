"""The order of a homebrew's page: each preset with its abilities, and each of those with its moves.

In a whole game many presets share an ability, so there each sort has its own section.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rulewright.sheet.model import Group, Move, Profile, Sheet

Entry = tuple[Literal["preset", "ability", "move"], Profile | Move]


@dataclass(frozen=True)
class Sections:
    """Each piece is in one of them. A move that has left its group is tagged with its title."""

    groups: list[Group]
    presets: list[Entry]
    abilities: list[Entry]


def sections(sheet: Sheet) -> Sections:
    abilities = {it.id: it for it in sheet.abilities}
    moves = {it.id: (group, it) for group in sheet.groups for it in group.moves}

    def with_parts(sort: Literal["preset", "ability"], profile: Profile) -> Iterator[Entry]:
        yield sort, profile
        for id in profile.parts if sheet.is_homebrew else ():
            if sort == "preset" and id in abilities:
                yield from with_parts("ability", abilities.pop(id))
            elif sort == "ability" and id in moves:
                group, move = moves.pop(id)
                tags = filter(None, (group.title, move.module))
                yield "move", replace(move, module=" · ".join(tags))

    presets = [entry for it in sheet.presets for entry in with_parts("preset", it)]
    others = [entry for it in abilities.values() for entry in with_parts("ability", it)]
    left = (replace(it, moves=tuple(x for x in it.moves if x.id in moves)) for it in sheet.groups)
    return Sections([it for it in left if it.moves], presets, others)
