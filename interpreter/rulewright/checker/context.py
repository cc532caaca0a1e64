"""What all the passes share: the program so far, the report, and who may name what."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from rulewright import limits
from rulewright.checker.call_graph import Effects
from rulewright.checker.cursor import Lookout
from rulewright.diagnostics import Report, suggest
from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir.program import Declared, Program, Routine, RoutineVersion
from rulewright.ir.typed import Field, Holders, Origin
from rulewright.source import Span
from rulewright.syntax import ast

D = TypeVar("D", bound=Declared | Field)
N = TypeVar("N", bound=ast.Declaration)
Extendable = TypeVar("Extendable", bound=ast.Enum | ast.Entity | ast.Deck)
_RENAMEABLE = ast.State | ast.Entity | ast.Enum | ast.Deck | ast.Card | ast.Preset | ast.Ability


@dataclass
class Context:
    program: Program
    report: Report
    lost: frozenset[str]
    # Reading a name from a result checks that routine on the spot.
    check_version: Callable[[Context, Routine, RoutineVersion], None]
    placed: list[tuple[Origin, ast.Declaration]] = field(default_factory=list)
    effects: Effects = field(default_factory=Effects)
    started: set[RoutineVersion] = field(default_factory=set)
    anchored: set[Span] = field(default_factory=set)  # added options that found their menu
    limits_seen: dict[tuple[str, str], list[Span]] = field(default_factory=dict)
    dropped: dict[str, tuple[Origin, Span]] = field(default_factory=dict)  # by `replace module`
    stands_for: dict[Origin, Origin] = field(default_factory=dict)  # new contents, and the old
    # For each hook, handler and move of an ability: for whom it is on, if that could be read
    holders: dict[Span, Holders | None] = field(default_factory=dict)
    open_tables: dict[Routine, bool] = field(default_factory=dict)  # whether a row has led back
    wordings: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # by pack and owner
    guesses: int = 0
    lookout: Lookout | None = None
    reads_paths: bool = False  # `ada.trust.bo` and `ada.pack.size` mean what they do in a scenario

    def written(self, kind: type[N]) -> list[tuple[Origin, N]]:
        return [(origin, node) for origin, node in self.placed if isinstance(node, kind)]

    def with_extensions_last(self, kind: type[Extendable]) -> list[tuple[Origin, Extendable]]:
        return sorted(self.written(kind), key=lambda item: item[1].extends)

    def renames(self) -> list[tuple[str, str]]:
        """Each former name with today's. Types are looked up before the program knows them."""
        return self.program.former_names or self._written_renames

    @cached_property
    def _written_renames(self) -> list[tuple[str, str]]:
        nodes = ast.walk(*(node for _, node in self.placed if isinstance(node, _RENAMEABLE)))
        written = (parts for parts in map(vars, nodes) if "was" in parts)
        return [(old.id, parts["name"].id) for parts in written for old in parts["was"]]

    def suggest(self, name: ast.Name, known: Iterable[str], otherwise: Phrase) -> Phrase:
        """Each guess compares every name, so a file full of mistakes gets only so many."""
        self.guesses += 1
        if self.guesses > limits.DIAGNOSTICS:
            return otherwise
        return suggest(name.id, known, otherwise, self.renames(), name.span)

    def builds_on(self, pack: str, base: str) -> bool:
        return base in self.program.units[pack].bases

    def sees(self, viewer: Origin, target: Origin) -> bool:
        """Whoever could name a replaced module's contents can name those that take their place."""
        replaced = self.stands_for.get(target)
        if viewer == target or (replaced and self.sees(viewer, replaced)):
            return True
        in_pack = viewer.pack == target.pack or self.builds_on(viewer.pack, target.pack)
        needed = target.module is None or target.module in self.program.needed_by(viewer.module)
        return in_pack and needed

    def require_visible(self, viewer: Origin, target: Declared | Field, span: Span) -> None:
        home = target.origin
        if self.sees(viewer, home) or target.span.start == target.span.end:  # built in
            return
        if viewer.module and home.module in self.lost:  # named on a `needs` that cannot be read
            return
        if not self.sees(viewer, Origin(home.pack)):
            problem = tr("`{name}` belongs to the pack `{pack}`", name=target.name, pack=home.pack)
            repair = tr("list `{pack}` under `extends` in pack.yaml", pack=home.pack)
            self.report.error("other-pack", span, problem, repair, target.span)
            return
        problem = tr(
            "`{name}` belongs to the module `{module}`, which may be off",
            name=target.name,
            module=home.module,
        )
        if viewer.module:
            repair = tr("add `needs {module}` to `{own}`", module=home.module, own=viewer.module)
        else:
            repair = tr(
                "put this declaration inside `extend module {module}` … `end`", module=home.module
            )
        self.report.error("other-module", span, problem, repair, target.span)

    def find(
        self, table: Mapping[str, D], name: ast.Name, viewer: Origin, what: Phrase
    ) -> D | None:
        """Look a name up, reporting it if it is unknown or out of reach."""
        found = table.get(name.id)
        if found is None:
            self.unknown(name, table, what)
        else:
            self.require_visible(viewer, found, name.span)
        return found

    def unknown(self, name: ast.Name, known: Iterable[str], what: Phrase) -> None:
        if name.id != ast.BROKEN and name.id not in self.lost:
            problem = tr("there is no {what} called `{name}`", what=what, name=name.id)
            declare = tr(
                "declare `{name}`. If another pack has it, list that pack under `extends` in"
                " pack.yaml, or add this file to it with `--with`",
                name=name.id,
            )
            repair = self.suggest(name, known, declare)
            self.report.error("unknown-name", name.span, problem, repair)

    def wrong_kind(self, name: ast.Name, real: str, kind: str) -> None:
        problem = tr(
            "`{name}` is declared as `{real}`, not as `{kind}`", name=name.id, real=real, kind=kind
        )
        self.report.error("wrong-kind", name.span, problem, tr("write `{real}`", real=real))

    def nothing_to_replace(self, name: ast.Name, own: Span) -> None:
        problem = tr("`{name}` is declared right here, not in a base pack", name=name.id)
        repair = tr("edit the declaration at {place} instead", place=own.place)
        self.report.error("nothing-to-replace", name.span, problem, repair, own)

    def reserved(self, name: ast.Name) -> None:
        problem = tr("`{name}` is a word of the language", name=name.id)
        self.report.error("reserved-name", name.span, problem, tr("choose another name"))

    def duplicate(self, name: ast.Name, first: Span) -> None:
        if name.id != ast.BROKEN:
            problem = tr("`{name}` is declared twice", name=name.id)
            repair = tr("the first is at {place}; rename or remove one", place=first.place)
            self.report.error("duplicate-name", name.span, problem, repair, first)
