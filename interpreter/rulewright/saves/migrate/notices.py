"""Telling the players what an edit of the pack has done to their game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rulewright.compiler.engine import Engine, broken_invariant
from rulewright.diagnostics import Diagnostic, listed
from rulewright.i18n.phrase import Joined, Phrase, tr
from rulewright.ir import types
from rulewright.ir.typed import Field
from rulewright.runtime import state
from rulewright.saves.migrate.converting import Converter
from rulewright.saves.migrate.description import Datum
from rulewright.source import Span
from rulewright.state.paths import onlooker

_LONGEST = 60
NOTHING_TO_DO = tr("nothing is lost, and there is nothing to do")
_CORRECT = tr("correct the values that are wrong")
_COMES_BACK = tr("it comes back if the edit is undone")


class Notices:
    """Collects what happened, to give one notice for each declaration."""

    def __init__(self, converter: Converter) -> None:
        self.converter = converter
        self.back: list[Datum] = []
        self.overtaken: list[Datum] = []
        self._aside: dict[tuple[str, str], list[Datum]] = {}
        self._others: list[Diagnostic] = []

    def set_aside(self, data: Iterable[Datum]) -> None:
        program = self.converter.program
        for datum in _told(data):
            whole = datum.what == "pile" or datum.home not in program.entities
            name = "" if datum.home and whole else datum.name
            self._aside.setdefault((datum.home, name), []).append(datum)

    def surplus(self, copies: list[Datum], elsewhere: list[Datum]) -> None:
        if elsewhere:
            problem = tr(
                "these cards are elsewhere in the game now, so they stay set aside: {values}",
                values=_held(elsewhere),
            )
            self._others.append(_set_aside(problem, _CORRECT))
            whole = {datum.path for datum in elsewhere if not self.converter.cells.get(datum.path)}
            self.back = [datum for datum in self.back if datum.path not in whole]
        if copies:
            problem = tr(
                "a deck has fewer copies of a card now, so these are set aside: {values}",
                values=_held(copies),
            )
            self._others.append(_set_aside(problem, _COMES_BACK))

    def pointers(self, paths: list[str]) -> None:
        if paths:
            problem = tr(
                "their deck has a zone now, so these only point at cards in the discards: {names}",
                names=listed(paths),
            )
            self._others.append(
                pack_changed(problem, tr("make each a `zone` if it is to hold its cards"))
            )

    def new_id(self, old: str, new: str) -> None:
        problem = tr("the name `{old}` is taken now, so that entity is `{new}`", old=old, new=new)
        self._others.append(pack_changed(problem))

    def guessed(self, field: Field, values: Mapping[str, object]) -> None:
        if values:
            problem = tr(
                "`{name}` has no default, so the game goes on with {values}",
                name=field.name,
                values=_values(values.items()),
            )
            notice = Diagnostic("missing-field", field.span, problem, _CORRECT, "warning")
            self._others.append(notice)

    def all(self, renames: Mapping[tuple[str, str], str]) -> list[Diagnostic]:
        found = []
        if renames:
            pairs = dict.fromkeys(f"{old} → {new}" for (_, old), new in renames.items())
            found.append(pack_changed(tr("renamed: {names}", names=listed(pairs))))
        found += [self._about(*names, data) for names, data in self._aside.items()]
        if paths := dict.fromkeys(datum.path for datum in _told(self.back)):
            problem = tr("data that was set aside is back: {names}", names=listed(paths))
            found.append(pack_changed(problem))
        if overtaken := _told(self.overtaken):
            problem = tr(
                "the game has other values in their place, so these stay set aside: {values}",
                values=_held(overtaken),
            )
            found.append(_set_aside(problem, _CORRECT))
        return found + self._others

    def _about(self, home: str, name: str, data: list[Datum]) -> Diagnostic:
        converter, subject = self.converter, ".".join(filter(None, (home, name)))
        field, values = converter.field(data[0]), _held(data)
        if field is None and converter.type_at(data[0]) is None:
            problem = tr(
                "`{name}` is no longer declared, so this is set aside: {values}",
                name=subject,
                values=values,
            )
            repair = tr(
                "it comes back if the declaration does; if that has a new name, add `was {old}`"
                " to it",
                old=name or home,
            )
            return _set_aside(problem, _COMES_BACK if data[0].what == "uses" else repair)
        problem = tr(
            "`{name}` can no longer hold all of this, so it is set aside: {values}",
            name=subject,
            values=values,
        )
        now = [(d.path, converter.cells[d.path]) for d in data if d.path in converter.cells]
        repair = tr(
            "the game goes on with {values}; correct that, or undo the edit to have it back",
            values=_values(now),
        )
        return _set_aside(problem, repair if now else _COMES_BACK, field.span if field else None)


def _told(data: Iterable[Datum]) -> list[Datum]:
    return [datum for datum in data if not datum.is_a_count]


def left_with(packs: list[str], notice: Diagnostic) -> Diagnostic:
    """A notice of what is set aside, for a game that has lost packs and not been edited."""
    values = notice.problem.values
    if notice.code != "set-aside" or "name" not in values:
        return notice
    problem = tr(
        "without {packs}, this is set aside: {values}", packs=listed(packs), values=values["values"]
    )
    return _set_aside(problem, tr("the save keeps it, and it comes back when the homebrew does"))


def no_value(field: Field, paths: list[str]) -> Diagnostic:
    problem = tr(
        "the saved game has no `{type}` for {names}",
        type=types.spelling(field.type),
        names=listed(paths),
    )
    repair = tr(
        "make `{name}` `optional`, or undo the edit; the game is as it was", name=field.name
    )
    return Diagnostic("missing-field", field.span, problem, repair)


def broken_invariants(engine: Engine, cells: state.Cells) -> list[Diagnostic]:
    repair = tr(
        "correct the values that break it, or undo the edit; until then, a move that"
        " touches them fails unless it mends them"
    )
    faults = map(broken_invariant, engine.broken(onlooker(cells), faults_too=True))
    return [replace(fault.diagnostic, repair=repair, severity="warning") for fault in faults]


def pack_changed(problem: Phrase, repair: Phrase = NOTHING_TO_DO) -> Diagnostic:
    return Diagnostic("pack-changed", None, problem, repair, "warning")


def _set_aside(problem: Phrase, repair: Phrase, span: Span | None = None) -> Diagnostic:
    return Diagnostic("set-aside", span, problem, repair, "warning")


def _held(data: Iterable[Datum]) -> Joined:
    return _values((datum.path, datum.value) for datum in data)


def _values(values: Iterable[tuple[str, object]]) -> Joined:
    written = ((path, _written(value)) for path, value in values)
    return listed(
        f"{path} = {text if len(text) <= _LONGEST else text[:_LONGEST] + '…'}"
        for path, text in written
    )


def _written(value: object) -> str:
    if isinstance(value, tuple):
        return "[" + ", ".join(map(_written, value)) + "]"
    if value is None or isinstance(value, bool):
        return str(value).lower()
    return " ".join(str(value).split()) or '""'
