"""Setting a value by hand, as a `--state` file would, and telling what that changed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce

from rulewright.compiler.engine import Engine
from rulewright.diagnostics import InputError, Report, wrong_input
from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.i18n.voice import Voice
from rulewright.ir import types
from rulewright.ir.typed import LASTED
from rulewright.packs.yaml_tree import Entries, Scalar, from_python, to_python
from rulewright.runtime import state
from rulewright.runtime.events import Change, Event, Told
from rulewright.runtime.secrecy import NOBODY, Audience, Secret, audience_at, both, only_for
from rulewright.runtime.state import Cells
from rulewright.saves.codec import encode
from rulewright.saves.migrate.notices import broken_invariants
from rulewright.source import NOWHERE
from rulewright.state import view
from rulewright.state.paths import Spot, follow, onlooker
from rulewright.state.setting import Setter
from rulewright.state.values import ValueReader
from rulewright.state.view import subject_of
from rulewright.syntax.normalize import fold_word

_PILES = {"pile": tr("Pile"), "discards": tr("Discards"), "removed": tr("Out of the game")}


class _Corrector(Setter):
    """Reads names and texts as they stood on the screen before the correction."""

    def __init__(self, screen: ValueReader, cells: Cells, report: Report) -> None:
        super().__init__(screen.engine, cells, report)
        self.screen = screen
        self.voice, self.wordings = screen.voice, screen.wordings

    def text(self, node: Scalar, name: str) -> str:
        return node.text if name.startswith(state.TIMES_USED) else self.screen.text(node, name)

    def labels(self, type: types.Type) -> Mapping[str, Shown]:
        known = self.screen.labels(type) if isinstance(type, types.Entity) else {}
        return {id: known.get(id, label) for id, label in super().labels(type).items()}


def corrected(engine: Engine, cells: Cells, path: str, value: object, voice: Voice) -> Cells:
    """A copy of the state with the value set. Raises InputError."""
    report, after, course = Report(), dict(cells), engine.program.course
    setter = _Corrector(ValueReader(engine, cells, voice), after, report)
    setter.apply(Entries(((Scalar(fold_word(path)), from_python(value)),)))
    kept = [found.name for found in course.states.values()]
    if any(after.get(name) != cells.get(name) for name in kept) or fold_word(path) in kept:
        problem = tr("`{path}` follows from the moves, and cannot be corrected", path=path)
        raise wrong_input("bad-value", problem, tr("undo the move that changed it"))
    if course.seats and after[course.seats.entity] != cells[course.seats.entity]:
        problem = tr(
            "this game has begun with {count} players", count=len(cells[course.seats.entity])
        )
        raise wrong_input("bad-value", problem, tr("start a new game"))
    if not report.has_errors:
        # An edit of the pack may have broken several, which are then mended one at a time.
        known = broken_invariants(engine, cells)
        for found in broken_invariants(engine, after):
            if found not in known:
                repair = tr("mend the move or the state that breaks it")
                report.error(found.code, found.span, found.problem, repair)
    if report.has_errors:
        raise InputError(*report)
    return after


def differences(engine: Engine, before: Cells, after: Cells) -> Iterator[Event]:
    for entity in engine.program.entities.values():
        for id in state.without(after[entity.name], before[entity.name]):
            shown = engine.shower(types.Entity(entity.name))(onlooker(after), id)
            text = Joined(("+ ", entity.label, ": ", shown))
            yield Told(NOWHERE, 0, "create", text, {"id": id})
    old, new = view.flat(engine, before), view.flat(engine, after)
    changed = [path for path in old | new if old.get(path) != new.get(path)]
    # The count of an ability that has come or gone is no news.
    for path in [path for path in changed if f".{LASTED}." not in path] or changed:
        try:
            was, now = follow(engine, before, path, None), follow(engine, after, path, None)
        except InputError:  # it belongs to a new entity, or is kept per one
            continue
        show = engine.shower(now.type)
        shown = show(onlooker(before), was.value), show(onlooker(after), now.value)
        subject = _subject(engine, after, now)
        change = Change(NOWHERE, 0, path, subject, was.value, now.value, now.value, *shown)
        yield only_for(change, _audience_at(engine, now))


def _subject(engine: Engine, cells: Cells, spot: Spot) -> Shown:
    if spot.field:
        return subject_of(engine, cells, spot.path, spot.field)
    deck, _, pile = spot.path.partition(".")
    if spot.kind == "pile" and pile in _PILES:
        return Joined((engine.program.decks[deck].label, _PILES[pile]), ": ")
    return spot.path


def _audience_at(engine: Engine, spot: Spot) -> Audience:
    if spot.field:
        return audience_at(spot.field, spot.path)
    deck = engine.decks.get(spot.path.partition(".")[0])
    is_open = deck and spot.path not in (deck.paths["pile"], deck.top)
    return NOBODY if engine.program.has_secrets and not is_open else None


def audience(events: Iterable[Event]) -> Audience:
    """Who may see what was typed: those who see every change but that to a pile."""
    found = [event.audience for event in events if isinstance(event, Secret)]
    return reduce(both, filter(None, found), None if any(found) or not found else NOBODY)


def as_stored(after: Cells, path: str, value: object) -> object:
    """The value for the log: as it was read if it is one cell's, else as it was given."""
    is_cell = path in after and not isinstance(value, Mapping)
    return encode(after[path] if is_cell else to_python(from_python(value)))
