"""Knowing a question, a die or a draw again after its pack has been edited.

A site is known among its peers: those of its sort in the declarations of one name. Each has four
marks, from the strictest to the loosest. Old peers are paired with today's by one mark after
another, so a reworded question is told from a new one by what is left over.
"""

from __future__ import annotations

import hashlib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeAlias

from rulewright.checker.labels import locate
from rulewright.i18n.template import TemplateError, is_a_roll, parse_template, uses
from rulewright.ir.program import Unit
from rulewright.ir.selection import Selection
from rulewright.source import Span
from rulewright.syntax import ast
from rulewright.syntax.dice import is_like_dice

_Site: TypeAlias = (
    ast.Dice | ast.Call | ast.Ask | ast.Pick | ast.Choose | ast.Spend | ast.Parameter | ast.Name
    | ast.Table | ast.Deal
)  # fmt: skip
_Line: TypeAlias = (
    ast.Stmt | ast.Arm | ast.Case | ast.Option | ast.Parameter | ast.Row | ast.Declaration
)


@dataclass(frozen=True, eq=False)
class Peers:
    """Saved games hold these, so what goes into a mark is part of their format."""

    owner: str
    marks: Sequence[Sequence[str]]


class Sites:
    """Those of one choice of packs and modules."""

    def __init__(self, selection: Selection) -> None:
        self.program = selection.program
        self._named = defaultdict[str, list[ast.Declaration]](list)
        self._in_file = defaultdict[str, list[ast.Declaration]](list)
        self._readers = defaultdict[str, list[ast.Declaration]](list)  # of each spreadsheet
        for declared in _in_force(selection):
            self._in_file[declared.span.source.name].append(declared)
            if isinstance(declared, ast.Table) and declared.file and declared.rows:
                self._readers[declared.rows[0].span.source.name].append(declared)
            same = self._named[_name(declared)]
            if getattr(declared, "replaces", False) and "original" not in _code(declared):
                same[:] = [other for other in same if type(other) is not type(declared)]
            same.append(declared)
        for declarations in self._in_file.values():
            declarations.sort(key=lambda declared: declared.span.start)
        self.find = cache(self._find)
        self._owned = cache(self._sites_of)

    def _find(self, span: Span) -> tuple[Peers, int]:
        """The peers of whatever rolls, draws or asks there, and its place among them."""
        nearby = self._in_file[span.source.name]
        at = bisect_right(nearby, span.start, key=lambda declared: declared.span.start)
        sites = self._owned(_name(nearby[at - 1])) if at else {}
        for known in (sites, *(self._owned(_name(it)) for it in self._readers[span.source.name])):
            if span in known:
                return known[span]
        around = [
            site
            for site in sites
            if site.source is span.source and site.start <= span.start <= span.end <= site.end
        ]
        if not around:
            return Peers("", [[_digest(span.text)] * 4]), 0
        return sites[min(around, key=lambda site: site.end - site.start)]

    def _sites_of(self, owner: str) -> dict[Span, tuple[Peers, int]]:
        sorts = defaultdict[type, dict[Span, list[str]]](dict)
        line: ast.Node
        for node in ast.walk(*self._named[owner]):
            if isinstance(node, _Line):
                line, code = node, ""
            if isinstance(node, ast.Quoted):
                for written in _rolls_in(node):
                    code = code or _digest(_code(line))
                    marks = [node.template, code], node.template, code, ""
                    found = [_digest([mark, written]) for mark in marks]
                    sorts[ast.Quoted][locate(node, written)] = found
            elif isinstance(node, _Site) and (sort := _sort(node)):
                code = code or _digest(_code(line))
                sorts[sort][node.span] = _marks(node, line.span, code)
        sites: dict[Span, tuple[Peers, int]] = {}
        for same in sorts.values():
            peers = Peers(owner, list(same.values()))
            sites |= {span: (peers, at) for at, span in enumerate(same)}
        return sites


def pair(old: Peers, new: Peers) -> dict[int, int]:
    """For each of today's places, the old one that it stands for, if that is clear."""
    pairs: dict[int, int] = {}
    for mark in range(4):
        olds, news = _by(mark, old, set(pairs.values())), _by(mark, new, set(pairs))
        for key, places in news.items():
            if mark == 0 or len(places) == len(olds[key]):
                pairs.update(zip(places, olds[key], strict=False))
    return pairs


def _by(mark: int, peers: Peers, paired: set[int]) -> dict[str, list[int]]:
    places = defaultdict(list)
    for at, marks in enumerate(peers.marks):
        if at not in paired:
            places[marks[mark]].append(at)
    return places


def _sort(site: _Site) -> type | None:
    """A word such as `d20kh` is dice, and a table with none rolls for its weights."""
    if isinstance(site, ast.Name):
        return ast.Dice if is_like_dice(site.id) else None
    return None if isinstance(site, ast.Table) and site.dice else type(site)


def _rolls_in(text: ast.Quoted) -> list[str]:
    """The dice among its placeholders. A table that it names is rolled at a site of its own."""
    try:
        return [path for path, _ in uses(parse_template(text.template)) if is_a_roll(path)]
    except TemplateError:  # it is no wording, but such as the name of a file
        return []


def _marks(site: _Site, line: Span, line_code: str) -> list[str]:
    """All of it; its wording or purpose; its statement without any wording; its bare shape."""
    code = [line_code, _code(site)]
    wording: object
    shape: object
    if isinstance(site, ast.Parameter | ast.Table):
        wording = shape = site.name.id
    elif isinstance(site, ast.Dice | ast.Name | ast.Call):
        wording, shape = line.source.text[line.start : site.span.start].split(), _code(site)
    elif isinstance(site, ast.Deal):
        wording, shape = [_code(site.source), _code(site.target)], _code(site.source)
    elif isinstance(site, ast.Ask | ast.Pick):
        wording, shape = site.prompt.template, code
    else:
        ids = [option.name.id for option in site.options]
        wording, shape = (site.prompt.template, ids) if site.prompt else (ids, "menu")
    return [_digest(mark) for mark in ([wording, code], wording, code, shape)]


def _code(root: ast.Node) -> list[object]:
    """Its first word, names and numbers: no layout, and no quoted text."""
    nodes = (node for node in ast.walk(root) if not isinstance(node, ast.Quoted))
    parts = [part for node in nodes for part in vars(node).values() if isinstance(part, str | int)]
    return [*root.span.text.split()[:1], *parts] if isinstance(root, _Line) else list(parts)


def _digest(mark: object) -> str:
    return hashlib.sha256(ascii(mark).encode()).hexdigest()[:12]


def _in_force(selection: Selection) -> Iterator[ast.Declaration]:
    """In the order in which they replace one another."""
    for unit in selection.program.units.values():
        written = [declared for file in unit.files for declared in file.declarations]
        yield from (_with_rows(unit, it) for it in written if not isinstance(it, ast.Module))
        for module in written:
            if isinstance(module, ast.Module) and module.name.id in selection.modules:
                yield from (_with_rows(unit, it) for it in module.declarations)


def _with_rows(unit: Unit, declared: ast.Declaration) -> ast.Declaration:
    """A table's file is read after its rules have been parsed."""
    if not (isinstance(declared, ast.Table) and declared.file):
        return declared
    grid = unit.sheets.get((declared.span.source.name, declared.file.template))
    rows = (it for it in unit.rows if isinstance(it, ast.Row))
    return replace(
        declared, rows=tuple(it for it in rows if grid and it.span.source.name == grid.name)
    )


def _name(declared: ast.Declaration) -> str:
    name = next(node.id for node in ast.walk(declared) if isinstance(node, ast.Name))
    return f"{declared.time} {name}" if isinstance(declared, ast.Hook) else name
