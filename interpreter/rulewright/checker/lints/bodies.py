"""All the typed code of a program, walked once for every lint, and who wrote each piece."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from rulewright.ir import program as p
from rulewright.ir import typed
from rulewright.source import Grid, Span
from rulewright.syntax import ast


@dataclass(frozen=True, eq=False)
class Body:
    """`part` is the version, extension or hook of a routine. A handler has its `block`."""

    owner: p.Declared
    part: p.Part | None
    block: tuple[ast.Node, ...]
    nodes: list[ast.Node]


class Code:
    """`packs` are those to warn of."""

    def __init__(self, program: p.Program, packs: Collection[str]) -> None:
        self.program = program
        self.packs = packs
        self.bodies = list(_bodies(program))
        self.of_part = {body.part: body for body in self.bodies if body.part}
        written = (
            it for pack in packs for file in program.units[pack].files for it in file.declarations
        )
        self._files = {node.span.source.name for node in written}

    def is_own(self, span: Span) -> bool:
        """By its file, since an added option is checked as part of another pack's menu."""
        if isinstance(span.source, Grid) and span.source.named_at:
            span = span.source.named_at
        return span.source.name in self._files

    @cached_property
    def fixed_states(self) -> list[typed.Field]:
        """Those that every game has, and no rule changes."""
        nodes = (node for body in self.bodies for node in body.nodes)
        stores = (it.target for it in nodes if isinstance(it, typed.Assign))
        changed = {it.field for it in stores if isinstance(it, typed.Stored)}
        states = (it for it in self.program.states.values() if it.origin.module is None)
        return [it for it in states if it not in changed and not it.is_built_in]


def _bodies(program: p.Program) -> Iterator[Body]:
    def body(owner: p.Declared, block: tuple[ast.Node, ...]) -> Body:
        return Body(owner, None, block, list(ast.walk(block)))

    for routine in program.routines.values():
        for part in routine.parts:
            yield Body(routine, part, (), list(ast.walk(part.code)))
    for event in program.events.values():
        yield body(event, event.parameters)
        yield from (body(event, block) for _, block in event.handlers)
    for deck in program.decks.values():
        yield from (body(action, action.parameters) for action in deck.actions.values())
        for card in deck.card_sets:
            for version in card.parts:
                for name, block in version.actions.items():
                    yield body(deck.actions[name], block)
    for invariant in program.invariants.values():
        yield body(invariant, tuple(filter(None, (it.condition for it in invariant.versions))))
    for deck in program.decks.values():
        yield body(deck, tuple(it.condition for it in deck.requirements))
    for strategy in program.strategies.values():
        lines = [line for version in strategy.versions for line in version.preferences]
        values = [value for line in lines for _, value in line.rankings]
        yield body(strategy, (*values, *filter(None, (line.condition for line in lines))))
