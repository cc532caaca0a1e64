"""The start, the turns and the end of a game in the core: changes to its built-in states."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from rulewright.compiler import callees
from rulewright.compiler.lower_values import Ranged, interval
from rulewright.i18n.phrase import Shown, tr
from rulewright.ir import core, typed
from rulewright.ir.core import (
    NONE,
    RISK,
    Const,
    Eval,
    Expr,
    Stmt,
    infix,
    inline,
    negated,
    when,
)
from rulewright.runtime import turns
from rulewright.runtime.components import Components
from rulewright.runtime.events import Facts, Told
from rulewright.runtime.transaction import Run
from rulewright.source import Span


class Lowering(Protocol):
    parts: Components
    ambient: tuple[Expr, ...]

    def built_in(self, word: str) -> Expr: ...
    def seats(self) -> Expr: ...
    def maybe(self, node: typed.Expr | None) -> Expr: ...
    def held(self, value: Expr, body: list[Stmt]) -> Expr: ...
    def store_field(
        self, field: typed.Field, address: tuple[Expr, Expr], value: Ranged, span: Span
    ) -> list[Stmt]: ...


def _set(lowering: Lowering, word: str, value: Expr, span: Span) -> list[Stmt]:
    field = lowering.parts.program.course.states[word]
    return lowering.store_field(field, (NONE, NONE), (value, interval(field.type)), span)


def _emit(lowering: Lowering, event: str, span: Span) -> list[Stmt]:
    call = core.Call((callees.Event(event, ()),), (Const(span), *lowering.ambient))
    return [Eval(call)] if event in lowering.parts.program.course.events else []


def _tell(lowering: Lowering, work: core.Work, span: Span, *operands: Expr) -> list[Stmt]:
    parts = lowering.parts
    return [Eval(core.apply("tell", work, Const(parts), Const(span), *operands))] * parts.tells


def start(lowering: Lowering, span: Span) -> list[Stmt]:
    """A `next_turn` in `game_start` only says who goes first."""
    course = lowering.parts.program.course
    body = [*_emit(lowering, "game_start", span), *_set(lowering, "started", Const(True), span)]
    if course.seats:
        body.append(when(negated(lowering.built_in("over")), *_begin_turn(lowering, span)))
    return [when(negated(lowering.built_in("started")), *body)]


def _begin_turn(lowering: Lowering, span: Span) -> list[Stmt]:
    """Its handlers' questions go to the player whose turn it is."""
    active, body = lowering.built_in("active"), list[Stmt]()
    body += _tell(lowering, _announce_turn, span, lowering.built_in("turn"), active)
    event = lowering.parts.program.course.events.get("turn_start")
    if not (event and event.handlers):
        return body + _emit(lowering, "turn_start", span) * _is_counted(lowering)
    outer = lowering.held(inline("scene", "run.actor"), body)
    body += Eval(inline("actor", "run.actor = {0}", active)), *_emit(lowering, "turn_start", span)
    return [*body, Eval(inline("actor", "run.actor = {0}", outer))]


def _is_counted(lowering: Lowering) -> bool:
    """Whether a `limit` or a `lasts` waits for the next turn."""
    program, lasts = lowering.parts.program, lowering.parts.selection.lasts
    events = [line.node.event for line in program.limits.values()]
    return "turn_start" in (
        *events,
        *(found[1] for it in program.abilities.values() if (found := lasts(it))),
    )


def action(lowering: Lowering, node: typed.Turn) -> list[Stmt]:
    """Once the game is over, none of them does anything."""
    body, span = list[Stmt](), node.span
    given = lowering.held(lowering.maybe(node.argument), body)
    match node.action:
        case "next_turn":
            steps = _next_turn(lowering, given, span)
        case "eliminate":
            out = lowering.built_in("eliminated")
            steps = _set(lowering, "eliminated", infix(out, "+", core.pack(given)), span)
            steps = [
                when(
                    infix(given, "not in", out),
                    *steps,
                    *_tell(lowering, _announce_out, span, given),
                )
            ]
        case "finish":
            steps = _finish(lowering, given, span)
    return [*body, when(negated(lowering.built_in("over")), *steps)]


def _next_turn(lowering: Lowering, given: Expr, span: Span) -> list[Stmt]:
    first = (lowering.built_in("active"), Const(1)) if given is NONE else (given, Const(0))
    operands = lowering.seats(), lowering.built_in("eliminated"), *first
    seat = inline(
        "seat", "{f}({0}, {1}, {2}, {3}, {s})", *operands, effects=RISK, f=turns.seat_from, s=span
    )
    counted = _set(lowering, "turn", infix(lowering.built_in("turn"), "+", Const(1)), span)
    begun = when(lowering.built_in("started"), *counted, *_begin_turn(lowering, span))
    return [*_set(lowering, "active", seat, span), begun]


def _finish(lowering: Lowering, given: Expr, span: Span) -> list[Stmt]:
    word = "winners" if lowering.parts.program.course.seats else "won"
    if word == "winners":
        given = core.pure(
            "winners", turns.winners, lowering.seats(), Const(()) if given is NONE else given
        )
    steps = [*_set(lowering, word, given, span), *_set(lowering, "over", Const(True), span)]
    return steps + _tell(lowering, _announce_end, span, lowering.built_in(word))


def _told(run: Run, span: Span, kind: str, text: Shown, facts: Facts) -> None:
    run.events.append(Told(span, run.level, kind, text, facts))


def _announce_turn(run: Run, parts: Components, span: Span, turn: int, seat: str) -> None:
    text = tr("Turn {turn}: {who}", turn=turn, who=parts.someone(run, seat))
    _told(run, span, "turn", text, {"turn": turn, "active": seat})


def _announce_out(run: Run, parts: Components, span: Span, seat: str) -> None:
    _told(run, span, "eliminate", tr("{who} is out", who=parts.someone(run, seat)), {"id": seat})


def _announce_end(
    run: Run, parts: Components, span: Span, result: Sequence[str] | bool | None
) -> None:
    if result is None or isinstance(result, bool):
        _told(run, span, "finish", turns.ending(result), {"won": result})
    else:
        names = tuple([parts.someone(run, seat) for seat in result])
        _told(run, span, "finish", turns.ending(names), {"winners": result})
