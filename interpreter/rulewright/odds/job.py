"""What is asked: one move, from one state."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from rulewright.compiler import callees
from rulewright.compiler.codegen import Compiled
from rulewright.compiler.engine import Engine
from rulewright.i18n.voice import Voice
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.selection import Selection
from rulewright.ir.value import Value
from rulewright.odds.answering import Policy
from rulewright.runtime import state, turns
from rulewright.runtime.copies import unnumbered
from rulewright.runtime.transaction import OutOfSteps, Run
from rulewright.source import Source
from rulewright.syntax.ast import walk

Ending: TypeAlias = tuple[tuple[str, ...] | None, Value]  # the outcome and what it counts as


@dataclass(frozen=True)
class Kept:
    """What exact odds keep of the last state, though no rule may read it: these `fields`, and which
    card is where in these `decks`. `read` takes the cells that have changed, and what it gives is
    paired with the value of each ending."""

    fields: Collection[typed.Field]
    decks: Collection[str]
    read: Callable[[Mapping[str, Value]], Any]


@dataclass
class Job:
    """`observed` is an expression to read once the move has ended, in place of its value. The
    `engine` is a quiet one."""

    engine: Engine
    cells: state.Cells
    routine: p.Routine
    arguments: Mapping[str, Value]
    observed: callees.Expression | None
    answers: list[object]
    auto: bool
    voice: Voice
    kept: Kept | None = None

    @property
    def selection(self) -> Selection:
        return self.engine.selection

    @property
    def gives(self) -> types.Type:
        return self.observed.node.type if self.observed else self.routine.returns

    def observe(self, source: Source) -> None:
        """It may name entities by id, and the routine's own names. Raises InputError."""
        from rulewright.checker.observed import observed

        kinds = self.engine.program.entities
        names: dict[str, types.Type] = {
            id: types.Entity(kind) for kind in kinds for id in self.cells[kind]
        }
        names |= {name: exported.type for name, exported in self._own_names.items()}
        node = observed(self.selection, source, names)
        read = (it.key for it in walk(node) if isinstance(it, typed.Local) and it.key in names)
        self.observed = callees.Expression(node, tuple(dict.fromkeys(read)))

    @cached_property
    def _own_names(self) -> dict[str, p.Exported]:
        return self.selection.top(self.routine.versions).names or {}

    @property
    def entry(self) -> callees.Routine:
        own = filter(self._own_names.get, self.observed.names) if self.observed else ()
        return self.engine.entry(self.routine, self.arguments, *own, starts=self._starts)

    @property
    def _starts(self) -> bool:
        return turns.read(self.engine.program, self.cells, "started") is False

    def policy(self) -> Policy:
        return Policy(self.answers, self.auto, self.voice)

    def player(
        self, engine: Engine, play: Compiled, changed: Callable[[], Collection[str]] = tuple
    ) -> Callable[[Run], Ending]:
        """Plays the move to its end. `changed` gives what it has changed outside the undo log."""
        operands, span = engine.operands(self.routine, self.arguments), self.routine.span
        has_copies = engine.has_copies(self.gives)

        def to_the_end(run: Run) -> Ending:
            outcome, value, *own = play(run, *operands)
            engine.commit(run, span, changed() if engine.invariants else ())
            value = self._observed(engine, run, self.observed, own) if self.observed else value
            return outcome, unnumbered(value) if has_copies else value

        return to_the_end

    def stateless_player(self, play: Compiled) -> Callable[[Run], Ending]:
        """The same, where nothing reads or changes the state, so there is nothing to commit."""
        operands = self.engine.operands(self.routine, self.arguments)
        has_copies = self.engine.has_copies(self.gives)

        def to_the_end(run: Run) -> Ending:
            outcome, value = play(run, *operands)
            if run.steps < 0:
                raise OutOfSteps(self.routine.span)
            return outcome, unnumbered(value) if has_copies else value

        return to_the_end

    def _observed(
        self, engine: Engine, run: Run, callee: callees.Expression, own: list[Value]
    ) -> Value:
        """`none` if the expression names an entity that is gone, or a `let` not reached."""
        values, found = [], iter(own)
        for name in callee.names:
            exported = self._own_names.get(name)
            values.append(value := next(found) if exported else name)
            if exported and value is None and not isinstance(exported.type, types.Optional):
                return None
            names_entities = not exported or isinstance(types.element(exported.type), types.Entity)
            ids = state.leaves(value) if names_entities else ()
            if not all(state.kind_of(run.cells, id) for id in ids):
                return None
        return engine.evaluate(run, callee, *values)
