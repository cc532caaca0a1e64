"""Compiling a program for one choice of modules, and running a move from start to end."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, Literal

from rulewright import limits
from rulewright.diagnostics import Diagnostic
from rulewright.i18n.phrase import Shown, tr
from rulewright.ir import typed, types
from rulewright.ir.program import InvariantVersion, Routine
from rulewright.ir.selection import Selection
from rulewright.runtime import calls, display, entities, expressions, statements
from rulewright.runtime.copies import as_seen, unnumbered
from rulewright.runtime.decks import Deck
from rulewright.runtime.events import Event, Told
from rulewright.runtime.questions import Question, Waiting
from rulewright.runtime.transaction import (
    RETURNED,
    Closure,
    Failed,
    Frame,
    Refused,
    Run,
    Shower,
    bulk,
    too_deep,
)

Status = Literal["done", "refused", "failed", "waiting"]

_SHOWN_ON_FAILURE = 50  # an endless loop may have rolled many thousands of times


@dataclass(slots=True)
class Ending:
    """How an attempt at a move ended. Unless it is done or waiting, it has been rolled back."""

    status: Status
    events: list[Event]
    outcome: str | None = None
    value: Any = None
    question: Question | None = None
    reason: Shown = None
    fault: Diagnostic | None = None


class Engine:
    """Holds the closures, so that any number of games can share them. It keeps no game state.

    A `quiet` engine gives the same results, but spares itself the events and the values of words
    that only people read.
    """

    edits_locals = True  # whether a frame may hold a list that is being edited

    def __init__(
        self, selection: Selection, *, coverage: bool = False, quiet: bool = False
    ) -> None:
        limits.reserve_stack()
        self.selection = selection
        self.program = selection.program
        self.coverage = coverage
        self.quiet = quiet
        self.callables: dict[object, calls.Invoke] = {}
        self._showers: dict[types.Type, Shower] = {}
        self.decks = {name: Deck(self, deck) for name, deck in self.program.decks.items()}
        self._loose = {deck.paths["loose"]: deck for deck in self.decks.values()}
        kept = filter(selection.has, self.program.invariants.values())
        self.kept_invariants = [selection.top(invariant.versions) for invariant in kept]

    def expression(self, node: typed.Expr) -> Closure:
        return expressions.compile_expression(self, node)

    def compared(self, node: typed.Expr, closure: Closure | None = None) -> Closure:
        """An expression, with any cards in its value by their names alone."""
        read = closure or self.expression(node)
        if not self.has_copies(node.type):
            return read

        def names(run: Run, frame: Frame) -> Any:
            value = read(run, frame)
            run.steps -= bulk(value) if isinstance(value, tuple | list) else 0
            return unnumbered(value)

        return names

    def has_copies(self, type: types.Type) -> bool:
        card = types.element(type)
        return isinstance(card, types.Card) and self.decks[card.name].has_copies

    def statement(self, node: typed.Stmt) -> Closure:
        return statements.compile_statement(self, node)

    def block(self, nodes: typed.Block) -> Closure:
        return statements.compile_block(self, nodes)

    def cost(self, nodes: typed.Block) -> int:
        """The steps to charge before a body runs."""
        return statements.cost(nodes)

    def size(self, *nodes: object) -> int:
        return statements.size(*nodes)

    def shower(self, type: types.Type) -> Shower:
        type = types.widened(type) if isinstance(type, types.Int) else type
        if type not in self._showers:
            self._showers[type] = display.make_shower(self, type)
        return self._showers[type]

    def attempt(self, run: Run, routine: Routine, arguments: dict[str, Any]) -> Ending:
        """Run until the end or the first unanswered question, whose changes so far stay visible.

        Any exception, such as InputError for a wrong scripted die, leaves the state as it was.
        """
        try:
            try:
                frame = calls.routine(self, routine.name)(run, arguments, routine.span)
            except RecursionError:
                raise too_deep(routine.span) from None
            self.commit(run)
        except Waiting as pause:
            run.freeze()
            return Ending("waiting", run.events, question=pause.question)
        except Refused as refusal:
            run.roll_back()
            run.reached.add(refusal.span)
            told = Told(refusal.span, 0, "refusal", refusal.reason)
            return Ending("refused", [*_chances(run), told], reason=refusal.reason)
        except Failed as failure:
            run.roll_back()
            return Ending("failed", _chances(run)[:_SHOWN_ON_FAILURE], fault=failure.diagnostic)
        except BaseException:
            run.roll_back()
            raise
        outcome = frame.get(typed.OUTCOME)
        value = as_seen(frame.get(RETURNED), routine.returns)
        return Ending("done", run.events, outcome and outcome[0], value)

    def commit(self, run: Run, also_changed: Collection[str] = ()) -> None:
        """End a move. `also_changed` has the paths that it changed outside the undo log."""
        if run.doomed:
            entities.bury(self, run)
        self.rest_cards(run, {})
        run.freeze()
        if self.kept_invariants and (run.undo or also_changed):
            paths = chain(run.undo, also_changed)
            self.uphold(run, {word for path in paths for word in path.split(".")})

    def loose_cards(self, run: Run) -> dict[str, tuple[str, ...]]:
        return {path: tuple(run.cells[path]) for path in self._loose.keys() & run.cells.keys()}

    def rest_cards(self, run: Run, except_for: dict[str, tuple[str, ...]]) -> None:
        for path, deck in self._loose.items():
            if path in run.cells or deck.borrowed in run.cells:
                deck.rest(run, except_for.get(path, ()))

    @cached_property
    def _invariants(self) -> list[tuple[InvariantVersion, Closure]]:
        return [(v, self.expression(v.condition)) for v in self.kept_invariants if v.condition]

    def uphold(self, run: Run, changed: set[str] | None = None) -> None:
        """Raise Failed if an invariant that reads one of `changed`, or any at all, is broken."""
        told = len(run.events)
        for version, holds in self._invariants:
            if changed is not None and changed.isdisjoint(version.reads):
                continue
            try:
                held = holds(run, {})
            except Refused:
                held = False
            if not held:
                problem = tr("this must always hold, and does not: {rule}", rule=version.label)
                repair = tr("mend the move or the state that breaks it")
                raise Failed("invariant", version.node.span, problem, repair)
        del run.events[told:]


def _chances(run: Run) -> list[Event]:
    """What stays true of a move that came to nothing: the dice were rolled and the cards seen."""
    return [event for event in run.events if event.kind in ("roll", "draw")]
