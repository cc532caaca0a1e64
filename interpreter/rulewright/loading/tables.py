"""The table that a game starts from: the packs' sample one, with documents laid over it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from rulewright.compiler.engine import Engine
from rulewright.diagnostics import Diagnostic, InputError, PackError, Report, RulewrightError
from rulewright.i18n.phrase import tr
from rulewright.ir import types
from rulewright.ir.typed import NO_DEFAULT
from rulewright.packs.yaml_tree import Entries
from rulewright.runtime import entities, state, turns
from rulewright.runtime.transaction import Failed
from rulewright.source import Span
from rulewright.state.additions import Additions, arrived
from rulewright.state.making import HAS_HOMEBREW
from rulewright.state.paths import onlooker
from rulewright.state.seats import TableSetter, keep_seats, seat
from rulewright.state.setting import Setter
from rulewright.state.view import shown

# What a scenario leaves open of a game's start is decided by this. Users' scenarios depend on it.
START_SEED = 1


@dataclass
class Start:
    """A sample table. `holders` has each of its entities, with the one it is written inside.

    `homebrew` has what each pack with a base adds to it. `cells` has the fewest players.
    `_unseated` has only those that the packs write out.
    """

    cells: state.Cells
    holders: dict[str, str] = field(default_factory=dict)
    homebrew: list[Additions] = field(default_factory=list)
    _unseated: state.Cells | None = field(default=None, init=False, repr=False)

    @classmethod
    def of(cls, engine: Engine, documents: Sequence[tuple[str, Entries]]) -> Start:
        """Each document comes with its pack. Raises PackError."""
        report, start = Report(), cls(state.initial_cells(engine.selection))
        for pack, document in documents:
            setter = TableSetter(engine, start.cells, report, pack)
            before = dict(start.cells)
            setter.apply(document)
            start.holders |= setter.holders
            if engine.program.units[pack].bases and not (report.has_errors or setter.cleared):
                start.homebrew.append(Additions(engine, pack, before, start.cells, setter.holders))
        for name, declared in engine.program.states.items():
            if declared.default is NO_DEFAULT and name not in start.cells and not report.has_errors:
                problem = tr("`{name}` needs a value to start from", name=name)
                repair = tr("end the line with `=` and a value, or give it one in start.yaml")
                report.error("missing-field", declared.span, problem, repair)
        if engine.program.course.seats and not report.has_errors:
            start._unseated = dict(start.cells)
            with _reported(report):
                seat(engine, start.cells)
        check_invariants(engine, start.cells, report)
        if report.has_errors:
            raise PackError(*report)
        return start

    def laid(
        self,
        engine: Engine,
        documents: Iterable[Entries] = (),
        players: int | None = None,
        *,
        replacing: bool = False,
        notices: list[Diagnostic] | None = None,
    ) -> state.Cells:
        """A new state: these over the sample table, and then the seats filled. Raises InputError.

        When `replacing`, as a `--state` file does, a kind that a document lists has only the
        entities that it writes out and those that homebrew adds. `notices` is told of the latter.
        """
        documents = [document for document in documents if document.entries]
        if not documents and players is None:
            return dict(self.cells)
        cells, report = dict(self._unseated or self.cells), Report()
        needed: dict[str, Span | None] = {}
        is_whole = False
        for document in documents:
            setter = TableSetter(engine, cells, report)
            setter.apply(document)
            if replacing and not report.has_errors:
                told = self._replace_sample(setter, document)
                if notices is not None:
                    notices += told
            if report.has_errors:
                raise InputError(*report)
            is_whole = is_whole or setter.cleared is not None
            kinds = map(document.section, engine.program.entities)
            listed = {id.text for kind in kinds for id, _ in kind.entries}
            named = (setter.made | setter.named).items()
            needed |= {id: span for id, span in named if not (replacing and id in listed)}
        if is_whole and turns.read(engine.program, cells, "started"):
            keep_seats(engine.program, cells, players)
        else:
            seat(engine, cells, players, needed)
        check_invariants(engine, cells, report)
        if report.has_errors:
            raise InputError(*report)
        return cells

    def _replace_sample(self, setter: Setter, document: Entries) -> list[Diagnostic]:
        had, cells = {word.text for word in document.words(HAS_HOMEBREW)}, setter.cells
        coming = [it for it in self.homebrew if it.pack not in had]
        if setter.cleared:
            self._drop_unlisted(setter, document, ())
            return [notice for it in coming for notice in it.bring(cells)]
        kinds = {key.text for key, _ in document.entries}
        self._drop_unlisted(setter, document, {id for it in coming for id in it.guests})
        news = {
            it.pack: [
                shown(setter.engine, cells, types.Entity(kind), id)
                for id in it.newcomers
                if (kind := state.kind_of(cells, id)) in kinds and id not in setter.written
            ]
            for it in coming
        }
        return [arrived(pack, names) for pack, names in news.items() if names]

    def _drop_unlisted(self, setter: Setter, document: Entries, staying: Collection[str]) -> None:
        """The sample ones go, with those that were written inside them and that the file does not
        name. Players sit in the order of the file."""
        engine, cells, course = setter.engine, setter.cells, setter.program.course
        kinds = [key.text for key, _ in document.entries if key.text in engine.program.entities]
        gone = [id for kind in kinds for id in cells[kind] if id not in setter.written]
        gone = [id for id in gone if id not in staying]
        for id in gone:
            if id in setter.named:
                kind = state.kind_of(cells, id)
                problem = tr("`{id}` is not among this file's `{kind}`", id=id, kind=kind)
                repair = tr("list it under `{kind}` too, or leave it out", kind=kind)
                setter.report.error("bad-value", setter.named[id], problem, repair)
        spared = setter.written | setter.named.keys()
        for id in gone:
            inside = (inner for inner, holder in self.holders.items() if holder == id)
            gone += [inner for inner in inside if inner not in gone and inner not in spared]
        if course.seats and cells[active := course.states["active"].name] in gone:
            cells[active] = None
        try:
            ids = [id for id in gone if state.kind_of(cells, id)]
            entities.remove_now(engine, onlooker(cells), ids)
        except Failed as fault:
            setter.report.add(fault.diagnostic)
        if course.seats:
            order = tuple(id.text for id, _ in document.section(course.seats.entity).entries)
            if set(order) == set(cells[course.seats.entity]):
                cells[course.seats.entity] = order


def set_position(engine: Engine, cells: state.Cells, document: Entries) -> None:
    """Lay a document over a game that is under way. Raises RulewrightError."""
    if document.entries:
        Setter(engine, cells, report := Report()).apply(document)
        if not report.has_errors:
            with _reported(report):
                keep_seats(engine.program, cells)
        check_invariants(engine, cells, report)
        if report.has_errors:
            raise RulewrightError(*report)


def check_invariants(engine: Engine, cells: state.Cells, report: Report) -> None:
    try:
        if not report.has_errors:
            engine.uphold(onlooker(cells))
    except Failed as broken:
        report.add(broken.diagnostic)


@contextmanager
def _reported(report: Report) -> Iterator[None]:
    try:
        yield
    except InputError as fault:
        report.add(*fault.diagnostics)
