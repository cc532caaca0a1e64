"""Running the checker as far as one name in a file."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulewright.caching.memory import remembered
from rulewright.checker.checker import check
from rulewright.checker.context import Context
from rulewright.checker.cursor import Lookout, Seen
from rulewright.checker.linking import explained
from rulewright.diagnostics import Diagnostic, Report
from rulewright.ir.program import Program, Slot, Unit
from rulewright.packs import spreadsheets
from rulewright.packs.files import Files
from rulewright.packs.finder import gather
from rulewright.packs.pack import Pack, open_pack
from rulewright.source import Grid, Source
from rulewright.syntax import ast
from rulewright.syntax.normalize import fold_word
from rulewright.syntax.parser import parse


class Step(NamedTuple):
    """A node, and its field that leads on towards the name."""

    node: ast.Node
    field: str


@dataclass(frozen=True)
class Sight:
    """`trail` starts at the name's parent. It is empty for a placeholder, which is no node."""

    context: Context
    name: ast.Name
    trail: list[Step]
    seen: Seen | None  # only inside a body
    slots: Sequence[Slot]
    is_in_a_value: bool  # in a text that is no label, prompt or refusal, and so may roll

    @property
    def program(self) -> Program:
        return self.context.program


@dataclass(frozen=True)
class Packs:
    """`files` is being edited, and is one of those `named` to be loaded together."""

    files: Files
    named: Sequence[Files]
    at_hand: Sequence[Files]


def errors_in(packs: Packs, source: Source) -> list[Diagnostic]:
    """Those that show without checking the bodies in any other file."""
    report = Report()
    file = parse(source, report)
    if gathered := gather(packs.named, Report(), packs.at_hand):
        units = list(_units(packs.files, gathered[0], source.name, file))
        context = check(units, Lookout(source.name, None))
        report.add(*(explained(context, found) for found in context.report))
    return [it for it in report if it.severity == "error" and it.span and it.span.source is source]


def sight_at(packs: Packs, own: str, file: ast.File, offset: int) -> Sight | None:
    """`file` stands for the text of the file called `own`. None if no name is at `offset`."""
    lookout = Lookout(own, offset)
    found, trail = node_at(file, lookout, _is_a_word)
    if found is None:
        return None
    gathered = gather(packs.named, Report(), packs.at_hand)
    units = list(_units(packs.files, gathered[0] if gathered else [], own, file))
    context, seen = check(units, lookout), lookout.seen
    if isinstance(found, ast.Name):
        return Sight(context, found, trail, seen, lookout.slots, False)
    if seen is None or not _is_written(seen.name):
        return None
    is_value = trail[0].field not in ("label", "prompt", "reason", "shown")
    return Sight(context, seen.name, [], seen, lookout.slots, is_value)


def sheet_at(files: Files, own: str, file: ast.File, offset: int) -> Grid | None:
    """The spreadsheet whose name, after `from`, is at `offset`."""
    text, trail = node_at(file, Lookout(own, offset), _is_a_word)
    if isinstance(text, ast.Quoted) and trail[0].field == "file":
        pack = open_pack(files, Report())
        return spreadsheets.readable(pack, [file]).get((own, text.template)) if pack else None
    return None


def _units(files: Files, gathered: Sequence[Pack], own: str, edited: ast.File) -> Iterator[Unit]:
    """As much as can be read: the pack with its bases, or without them, or the file alone."""
    unheard = Report()
    main = next((it for it in gathered if it.files is files), None) or open_pack(files, unheard)
    if main is None:
        yield Unit("", None, frozenset(), (edited,))
        return
    parsed = remembered(parse)
    below: dict[str, frozenset[str]] = {}
    for pack in gathered or [main]:
        bases = [base.id for base in pack.manifest.bases if base.id in below]
        below[pack.id] = frozenset(bases).union(*(below[id] for id in bases))
        sources = filter(None, pack.rules(unheard))
        trees = [edited if each.name == own else parsed(each, unheard) for each in sources]
        if pack is main and not any(tree is edited for tree in trees):
            trees.append(edited)
        sheets = spreadsheets.readable(pack, trees)
        yield Unit(pack.id, pack.manifest.language, below[pack.id], tuple(trees), None, sheets)


def _is_written(name: ast.Name) -> bool:
    """The parser also makes up names, for broken lines and for what may be left out."""
    return name.id not in ("", ast.BROKEN) and fold_word(name.span.text) == name.id


def _is_a_word(node: ast.Node) -> bool:
    return _is_written(node) if isinstance(node, ast.Name) else isinstance(node, ast.Quoted)


def node_at(
    file: ast.File, lookout: Lookout, fits: Callable[[ast.Node], bool]
) -> tuple[ast.Node | None, list[Step]]:
    """The node at the cursor that `fits`, and the way up from it. A name goes before a text."""
    pending: list[tuple[object, list[Step]]] = [(file.declarations, [])]
    found: list[tuple[ast.Node | None, list[Step]]] = []
    while pending:
        item, trail = pending.pop()
        if isinstance(item, ast.Node):
            if lookout.holds(item.span) and fits(item):
                found.append((item, trail))
            inner = (pair for pair in vars(item).items() if isinstance(pair[1], ast.Node | tuple))
            pending += [(value, [Step(item, field), *trail]) for field, value in inner]
        elif isinstance(item, tuple):
            pending += [(each, trail) for each in item]
    return min(found, key=lambda pair: isinstance(pair[0], ast.Quoted), default=(None, []))
