"""Running moves, checks, rules, card actions and event handlers.

A call gives back its frame. A rule's value, the outcome and the names that a caller reads from a
result are all in it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.runtime.copies import card_of
from rulewright.runtime.events import Told
from rulewright.runtime.parameters import Parameter, out_of_range
from rulewright.runtime.places import clamper, frozen
from rulewright.runtime.state import ABSENT, TIMES_USED
from rulewright.runtime.transaction import RETURN, RETURNED, Closure, Frame, Run
from rulewright.source import Span

if TYPE_CHECKING:
    from rulewright.compiler.engine import Engine

Invoke: TypeAlias = Callable[[Run, dict[str, Any], Span], Frame]

_CALL_COST = 12


class Result(dict[str, Any]):
    """A finished call's frame as a value. Two results are the same only if they are one call."""

    __slots__ = ()
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__
    __ne__ = object.__ne__


def routine(engine: Engine, name: str, below: int | None = None) -> Invoke:
    """The active version with its extensions; with `below`, what `original` calls, without them."""
    key = (name, below)
    if key not in engine.callables:
        engine.callables[key] = _Routine(engine, engine.program.routines[name], below).invoke
    return engine.callables[key]


def _sections(engine: Engine, written: tuple[typed.Section, ...]) -> Closure | None:
    """Runs the sections for the outcome; failing any, those for what it counts as."""
    bodies: dict[str, list[Closure]] = {}
    for section in written:
        body = engine.block(section.body)
        for outcome in dict.fromkeys(section.outcomes):
            bodies.setdefault(outcome, []).append(body)

    def run_sections(run: Run, frame: Frame) -> None:
        for outcome in frame.get(typed.SELECTED, ()):
            if outcome in bodies:
                for body in bodies[outcome]:
                    if body(run, frame):
                        break
                return

    return run_sections if bodies else None


def _afterwards(engine: Engine, written: typed.Block) -> Closure | None:
    """The steps of an extension. A `return` among them leaves the rule's value as it is."""
    body = engine.block(written)

    def run_steps(run: Run, frame: Frame) -> None:
        value = frame.get(RETURNED)
        body(run, frame)
        frame[RETURNED] = value

    return run_steps if written else None


def _first_entity(slots: tuple[p.Slot, ...] | None) -> str | None:
    return next((s.name for s in slots or () if isinstance(s.type, types.Entity)), None)


class _Routine:
    def __init__(self, engine: Engine, declared: p.Routine, below: int | None) -> None:
        self.declared = declared
        self.version = version = engine.selection.top(declared.versions, below)
        self.announces = declared.kind == "move" and below is None
        self.quiet = engine.quiet
        self.heading = Told(declared.span, 0, "move", version.label, {"move": declared.name})
        self.parameters = [Parameter(engine, node) for node in version.parameters]
        self.body = engine.block(version.body)
        self.sections = _sections(engine, version.sections)
        active = [
            e for e in declared.extensions if below is None and engine.selection.is_on(e.origin)
        ]
        self.extensions = [
            run
            for e in active
            for run in (_afterwards(engine, e.body), _sections(engine, e.sections))
            if run
        ]
        self.clamp = clamper(declared.returns)
        bodies = [s.body for s in (*version.sections, *(s for e in active for s in e.sections))]
        bodies += [e.body for e in active if e.body]
        worked_out = [part for node in version.parameters for part in (node.among, node.default)]
        worked_out = [part for part in (*worked_out, *version.bindings.values()) if part]
        extra = 2 * len(version.parameters) + (engine.size(*worked_out) if worked_out else 0)
        self.cost = _CALL_COST + extra + sum(map(engine.cost, (version.body, *bodies)))
        self.check = self.actor = self.roller = None
        if version.check:
            self.check = _Routine(engine, engine.program.routines[version.check], None)
            self.bindings = {
                name: engine.expression(value) for name, value in version.bindings.items()
            }
            own = {parameter.name for parameter in self.parameters}
            unbound = [found for found in self.check.parameters if found.name not in self.bindings]
            self.shared = {found.name for found in unbound if found.name in own}
            self.early = [
                found for found in unbound if not found.has_default and found.name not in own
            ]
            self.roller = None if version.by else self.check.actor
            if self.roller in self.shared or any(self.roller == found.name for found in self.early):
                self.actor = self.roller
        self.actor = None if version.by else self.actor or _first_entity(version.signature)

    def invoke(self, run: Run, arguments: dict[str, Any], span: Span) -> Frame:
        run.enter(self.cost, span)
        actor, move, level = run.actor, run.move, run.level
        if self.announces:
            run.move = self.declared.name
            if move is not None:
                run.level += 1
            if not self.quiet:
                told = self.heading
                if span is not told.span:
                    told = Told(span, run.level, told.name, told.text, told.facts)
                run.events.append(told)
        acting = self.actor
        if acting and self.declared.kind == "rule" and run.depth > 1:
            acting = None
        run.actor = self.version.by or (acting and arguments.get(acting)) or actor
        frame: Frame = {}
        for parameter in self.parameters:
            parameter.settle(run, frame, arguments, span)
            if parameter.name == acting:
                run.actor = frame[parameter.name]
        if self.check:
            self._with_check(self.check, run, frame, arguments, span)
        elif self.sections or self.extensions:
            self._finish(run, frame, self.body(run, frame))
        else:
            self.body(run, frame)
        if self.clamp and self.clamp(frame[RETURNED]) != frame[RETURNED]:
            raise out_of_range(
                self.version.span, self.declared.name, frame[RETURNED], self.declared.returns
            )
        run.actor, run.move, run.level = actor, move, level
        run.depth -= 1
        return frame

    def _finish(self, run: Run, frame: Frame, signal: str | None) -> None:
        if self.sections and signal is not RETURN:
            self.sections(run, frame)
        for extension in self.extensions:
            extension(run, frame)

    def _with_check(
        self, check: _Routine, run: Run, frame: Frame, arguments: dict[str, Any], span: Span
    ) -> None:
        rolled: Frame = {name: frame[name] for name in self.shared}
        for parameter in self.early:
            parameter.settle(run, rolled, arguments, span)
            frame[typed.early_key(parameter.name)] = rolled[parameter.name]
            if parameter.name == self.actor:
                run.actor = rolled[parameter.name]
        signal = self.body(run, frame)
        if signal is not RETURN:
            run.spend(check.cost, span)
            for parameter in check.parameters:
                name, early = parameter.name, typed.early_key(parameter.name)
                if name in self.bindings:
                    value = self.bindings[name](run, frame)
                    parameter.accept(run, rolled, value, self.version.bindings[name].span)
                elif name in self.shared:
                    parameter.accept(run, rolled, frozen(frame[name]), span)
                elif early not in frame:
                    parameter.settle(run, rolled, arguments, span)
                elif frame[early] != rolled[name]:
                    parameter.accept(run, rolled, frozen(frame[early]), span)
                if name == self.roller:
                    run.actor = rolled[name]
            check._finish(run, rolled, check.body(run, rolled))
            adopt(frame, rolled, self.version)
        self._finish(run, frame, signal)


def adopt(frame: Frame, finished: Frame, version: p.RoutineVersion) -> None:
    """Take over the outcome of a check or an original, and those of its names that are free."""
    for key, value in finished.items():
        if key in (typed.OUTCOME, typed.SELECTED) or key in version.inherited:
            frame[key] = value


def _arguments(engine: Engine, given: typed.Arguments) -> Closure:
    values = [(name, engine.expression(value)) for name, value in given]
    return lambda run, frame: {name: value(run, frame) for name, value in values}


def compile_call(engine: Engine, node: typed.Call, *, keeps_result: bool) -> Closure:
    arguments, span = _arguments(engine, node.arguments), node.span
    declared = engine.program.routines[node.routine]
    caller = None if node.below is None else declared.versions[node.below]
    gives_result = isinstance(node.type, types.Result)
    lets_cards_rest = declared.kind == "move" and not keeps_result and not caller

    def call(run: Run, frame: Frame) -> Any:
        given = arguments(run, frame)
        loose = engine.loose_cards(run) if lets_cards_rest else None
        finished = routine(engine, node.routine, node.below)(run, given, span)
        if loose is not None:
            engine.rest_cards(run, loose)
        if caller:
            adopt(frame, finished, caller)
        return Result(finished) if gives_result and keeps_result else finished.get(RETURNED)

    return call


def compile_action(engine: Engine, node: typed.ActionCall) -> Closure:
    deck, span = engine.decks[node.deck], node.span
    card, arguments = engine.expression(node.card), _arguments(engine, node.arguments)
    parameters = [
        Parameter(engine, found) for found in deck.declared.actions[node.action].parameters
    ]
    bodies: dict[p.CardVersion, tuple[list[Closure], int]] = {}

    def act(run: Run, frame: Frame) -> None:
        copy, given = card(run, frame), arguments(run, frame)
        id, face = card_of(copy), deck.face(copy)
        if node.below is not None:
            older = engine.selection.top(deck.declared.cards[id].versions, node.below)
            face = older.faces.get(id) or next(iter(older.faces.values()))
        if face.version not in bodies:
            own, added = face.version.actions, face.version.afterwards
            written = [own.get(node.action, ()), *added.get(node.action, ())]
            work = _CALL_COST + sum(map(engine.cost, written))
            bodies[face.version] = [engine.block(part) for part in written], work
        parts, cost = bodies[face.version]
        run.enter(cost, span)
        inner = face.fields | {typed.THIS_CARD: copy}
        for parameter in parameters:
            parameter.settle(run, inner, given, span)
        for body in parts:
            body(run, dict(inner))
        run.depth -= 1

    return act


def _event(engine: Engine, event: p.Event) -> Invoke:
    parameters = [Parameter(engine, node) for node in event.parameters]
    written = [body for origin, body in event.handlers if engine.selection.is_on(origin)]
    handlers, cost = (
        [engine.block(body) for body in written],
        _CALL_COST + sum(map(engine.cost, written)),
    )
    counted = f"{TIMES_USED}.{event.name}"

    def emit(run: Run, arguments: dict[str, Any], span: Span) -> Frame:
        run.enter(cost, span)
        frame: Frame = {}
        for parameter in parameters:
            parameter.settle(run, frame, arguments, span)
        if not isinstance(event.label, str):  # an event that its author has labelled is news
            run.events.append(Told(span, run.level, "event", event.label, {"event": event.name}))
        if counted in run.cells:
            run.put(counted, ABSENT)
        for handler in handlers:
            handler(run, dict(frame))
        run.depth -= 1
        return frame

    return emit


def compile_emit(engine: Engine, node: typed.Emit) -> Closure:
    arguments, event = _arguments(engine, node.arguments), engine.program.events[node.event]

    def emit(run: Run, frame: Frame) -> None:
        if event not in engine.callables:
            engine.callables[event] = _event(engine, event)
        engine.callables[event](run, arguments(run, frame), node.span)

    return emit
