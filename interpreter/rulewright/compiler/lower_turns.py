"""The start, the turns and the end of a game in the core: changes to its built-in states."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence

from rulewright.compiler import callees
from rulewright.compiler.lower_expressions import ExpressionLowering
from rulewright.compiler.lower_values import Ranged, interval
from rulewright.i18n.phrase import Shown, tr
from rulewright.ir import core, typed
from rulewright.ir.core import NONE, RISK, Const, Eval, Expr, Stmt, infix, inline, negated, when
from rulewright.runtime import turns
from rulewright.runtime.components import Components
from rulewright.runtime.events import Facts, Told
from rulewright.runtime.transaction import Run
from rulewright.source import Span


class TurnLowering(ExpressionLowering, ABC):
    @abstractmethod
    def store_field(
        self, field: typed.Field, address: tuple[Expr, Expr], value: Ranged, span: Span
    ) -> list[Stmt]: ...

    def _set(self, word: str, value: Expr, span: Span) -> list[Stmt]:
        field = self.program.course.states[word]
        return self.store_field(field, (NONE, NONE), (value, interval(field.type)), span)

    def _emit(self, event: str, span: Span) -> list[Stmt]:
        call = core.Call((callees.Event(event, ()),), (Const(span), *self.ambient))
        return [Eval(call)] if event in self.program.course.events else []

    def _tell(self, work: core.Work, span: Span, *operands: Expr) -> list[Stmt]:
        told = core.apply("tell", work, Const(self.parts), Const(span), *operands)
        return [Eval(told)] * self.tells

    def start_game(self, span: Span) -> list[Stmt]:
        """A `next_turn` in `game_start` only says who goes first."""
        course = self.program.course
        body = [*self._emit("game_start", span), *self._set("started", Const(True), span)]
        if course.seats:
            body.append(when(negated(self.built_in("over")), *self._begin_turn(span)))
        return [when(negated(self.built_in("started")), *body)]

    def _begin_turn(self, span: Span) -> list[Stmt]:
        """Its handlers' questions go to the player whose turn it is."""
        active, body = self.built_in("active"), list[Stmt]()
        body += self._tell(_announce_turn, span, self.built_in("turn"), active)
        event = self.program.course.events.get("turn_start")
        if not (event and event.handlers):
            return body + self._emit("turn_start", span) * self._is_counted()
        outer = self.held(inline("scene", "run.actor"), body)
        body += Eval(inline("actor", "run.actor = {0}", active)), *self._emit("turn_start", span)
        return [*body, Eval(inline("actor", "run.actor = {0}", outer))]

    def _is_counted(self) -> bool:
        """Whether a `limit` or a `lasts` waits for the next turn."""
        program, lasts = self.program, self.selection.lasts
        events = [line.node.event for line in program.limits.values()]
        return "turn_start" in (
            *events,
            *(found[1] for it in program.abilities.values() if (found := lasts(it))),
        )

    def turn(self, node: typed.Turn) -> list[Stmt]:
        """Once the game is over, none of them does anything."""
        body, span = list[Stmt](), node.span
        given = self.held(self.maybe(node.argument), body)
        match node.action:
            case "next_turn":
                steps = self._next_turn(given, span)
            case "eliminate":
                out = self.built_in("eliminated")
                steps = self._set("eliminated", infix(out, "+", core.pack(given)), span)
                steps += self._tell(_announce_out, span, given)
                steps = [when(infix(given, "not in", out), *steps)]
            case "finish":
                steps = self._finish(given, span)
        return [*body, when(negated(self.built_in("over")), *steps)]

    def _next_turn(self, given: Expr, span: Span) -> list[Stmt]:
        first = (self.built_in("active"), Const(1)) if given is NONE else (given, Const(0))
        operands = self.seats(), self.built_in("eliminated"), *first
        seat = inline(
            "seat",
            "{f}({0}, {1}, {2}, {3}, {s})",
            *operands,
            effects=RISK,
            f=turns.seat_from,
            s=span,
        )
        counted = self._set("turn", infix(self.built_in("turn"), "+", Const(1)), span)
        begun = when(self.built_in("started"), *counted, *self._begin_turn(span))
        return [*self._set("active", seat, span), begun]

    def _finish(self, given: Expr, span: Span) -> list[Stmt]:
        word = "winners" if self.program.course.seats else "won"
        if word == "winners":
            given = core.pure(
                "winners", turns.winners, self.seats(), Const(()) if given is NONE else given
            )
        steps = [*self._set(word, given, span), *self._set("over", Const(True), span)]
        return steps + self._tell(_announce_end, span, self.built_in(word))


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
