"""What is asked: one move, from one state."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from rulewright.compiler.engine import Engine
from rulewright.i18n.voice import Voice
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.selection import Selection
from rulewright.odds.answering import Policy
from rulewright.runtime import calls, state
from rulewright.runtime.copies import unnumbered
from rulewright.runtime.transaction import RETURNED, Closure, Frame, Run
from rulewright.source import Source
from rulewright.syntax.ast import walk


@dataclass
class Job:
    """`observed` is an expression to read once the move has ended, in place of its value."""

    selection: Selection
    cells: state.Cells
    routine: p.Routine
    arguments: dict[str, Any]
    observed: typed.Expr | None
    answers: list[object]
    auto: bool
    voice: Voice

    @property
    def gives(self) -> types.Type:
        return self.observed.type if self.observed else self.routine.returns

    def observe(self, source: Source) -> None:
        """It may name entities by id, and the routine's own names. Raises InputError."""
        from rulewright.check.observed import observed

        kinds = self.selection.program.entities
        names: dict[str, types.Type] = {
            id: types.Entity(kind) for kind in kinds for id in self.cells[kind]
        }
        names |= {name: exported.type for name, exported in self._own_names().items()}
        self.observed = observed(self.selection, source, names)

    def _own_names(self) -> dict[str, p.Exported]:
        return self.selection.top(self.routine.versions).names or {}

    def policy(self) -> Policy:
        return Policy(self.answers, self.auto, self.voice)

    def closure(self, engine: Engine, changed: Callable[[], Collection[str]] | None) -> Closure:
        """Plays the move to its end, and gives its outcome and its value.

        `changed` gives the paths that the move has changed outside the undo log.
        """
        invoke, arguments = calls.routine(engine, self.routine.name), self.arguments
        observe, span = self.observed and self._observer(engine, self.observed), self.routine.span
        has_invariants, has_decks = bool(engine.kept_invariants), bool(engine.decks)
        seen = unnumbered if engine.has_copies(self.gives) else None

        def play(run: Run, _: Frame) -> tuple[Any, Any]:
            frame = invoke(run, arguments, span)
            if has_invariants or run.doomed or has_decks:
                engine.commit(run, changed() if changed else ())
            value = observe(run, frame) if observe else frame.get(RETURNED)
            return frame.get(typed.OUTCOME), seen(value) if seen else value

        return play

    def _observer(self, engine: Engine, observed: typed.Expr) -> Closure:
        """Gives `none` if the expression names an entity that is gone, or a `let` not reached."""
        read = engine.expression(observed)
        ids = {id: id for kind in engine.program.entities for id in self.cells[kind]}
        own = self._own_names()
        named = {
            node.key: own[node.key].type if node.key in own else node.type
            for node in walk(observed)
            if isinstance(node, typed.Local) and (node.key in own or node.key in ids)
        }

        def observe(run: Run, frame: Frame) -> Any:
            values = {key: frame.get(key) if key in own else key for key in named}
            for key, type in named.items():
                if values[key] is None and not isinstance(type, types.Optional):
                    return None
                held = (
                    state.leaves(values[key])
                    if isinstance(types.element(type), types.Entity)
                    else ()
                )
                if not all(state.kind_of(run.cells, id) for id in held):
                    return None
            return read(run, values)

        return observe
