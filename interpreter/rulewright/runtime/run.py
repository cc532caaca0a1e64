"""One attempt at one move: a transaction over the state, with its events and its work budget."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from rulewright import limits
from rulewright.diagnostics import Diagnostic
from rulewright.i18n.phrase import Phrase, Shown, tr
from rulewright.runtime.chance import Chance
from rulewright.runtime.events import Event
from rulewright.runtime.questions import Answers
from rulewright.runtime.state import ABSENT, Cells
from rulewright.source import Span


class Refused(Exception):
    """The rules do not allow this move now."""

    def __init__(self, span: Span, reason: Shown) -> None:
        self.span = span
        self.reason = reason


class Failed(Exception):
    """The rules went wrong, in a way that no checker could have foreseen."""

    def __init__(self, code: str, span: Span, problem: Phrase, repair: Phrase) -> None:
        self.diagnostic = Diagnostic(code, span, problem, repair)


class OutOfSteps(Failed):
    def __init__(self, span: Span, *, by_loop: bool = False) -> None:
        problem = tr("this is still going after {most} steps of work", most=limits.STEPS)
        repair = tr("make sure that every loop and every chain of calls comes to an end")
        super().__init__("endless", span, problem, repair)
        self.by_loop = by_loop


def too_large(span: Span, what: Phrase, most: int) -> Failed:
    problem = tr("{what} has gone past the limit of {most}", what=what, most=most)
    return Failed("too-large", span, problem, tr("look for a value that grows without end"))


class Run:
    __slots__ = (
        "actor", "answers", "cells", "chance", "depth", "doomed", "events", "in_air", "level",
        "move", "parts", "reached", "showing", "steps", "touched_decks", "undo",
    )  # fmt: skip

    def __init__(self, cells: Cells, chance: Chance, answers: Answers) -> None:
        self.cells = cells
        self.chance = chance
        self.answers = answers
        self.undo: list[tuple[str, Any]] = []
        self.events: list[Event] = []
        self.reached: set[Span] = set()
        self.steps = limits.STEPS
        self.depth = 0  # of calls
        self.level = 0  # of moves within moves
        self.actor: str | None = None
        self.move: str | None = None
        self.parts: list[Any] = []  # operands of the sum that is being explained
        self.in_air: list[str] = []  # cards drawn or let go that have not come to rest
        self.touched_decks: set[str] = set()
        self.doomed: list[str] = []  # deleted entities, which stay readable until the move ends
        self.showing = False

    def put(self, path: str, value: Any) -> None:
        """Change one cell. ABSENT removes it."""
        self.undo.append((path, self.cells.get(path, ABSENT)))
        if value is ABSENT:
            self.cells.pop(path, None)
        else:
            self.cells[path] = value

    def roll_back(self) -> None:
        while self.undo:
            path, value = self.undo.pop()
            if value is ABSENT:
                self.cells.pop(path, None)
            else:
                self.cells[path] = value

    def spend(self, steps: int, span: Span) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OutOfSteps(span)

    def enter(self, steps: int, span: Span) -> None:
        """Start a call. Whoever calls this lowers `depth` again when the call returns."""
        self.steps -= steps
        if self.steps < 0:
            raise OutOfSteps(span)
        self.depth += 1
        if self.depth > limits.CALL_DEPTH:
            raise too_deep(span)

    def sized(self, items: tuple[Any, ...], span: Span) -> tuple[Any, ...]:
        """Charge for a list that has just been made."""
        size = bulk(items)
        if size > limits.LIST_LENGTH:
            raise too_large(span, tr("a list"), limits.LIST_LENGTH)
        self.spend(size, span)
        return items


def bulk(items: tuple[Any, ...]) -> int:
    """How many items a list has, with those of the lists inside it, up to just past the limit."""
    size = len(items)
    if size and (items[0] is None or isinstance(items[0], tuple)):
        for item in items:
            if size > limits.LIST_LENGTH:
                break
            if isinstance(item, tuple):
                size += bulk(item)
    return size


def too_deep(span: Span) -> Failed:
    problem = tr("calls go more than {most} deep here", most=limits.CALL_DEPTH)
    repair = tr("a rule or event that leads back to itself needs a case in which it does not")
    return Failed("endless", span, problem, repair)


Frame: TypeAlias = dict[str, Any]
Closure: TypeAlias = Callable[[Run, Frame], Any]
Shower: TypeAlias = Callable[[Run, Any], Shown]

# What a statement's closure returns to leave its block; otherwise it returns None.
STOP = "stop"
RETURN = "return"
RETURNED = "!returned"  # where in the frame a rule's value is left
