"""One attempt at one move: a transaction over the state, with its events and its work budget."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rulewright import limits
from rulewright.diagnostics import Diagnostic
from rulewright.i18n.phrase import Phrase, Shown, tr
from rulewright.ir import types
from rulewright.ir.typed import Field
from rulewright.ir.value import Value
from rulewright.runtime.chance import Chance
from rulewright.runtime.events import Event
from rulewright.runtime.questions import Answers
from rulewright.runtime.secrecy import Veils
from rulewright.runtime.state import ABSENT, Cells, pruned
from rulewright.source import Span

CUT_SHORT = "…"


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
    """`by_loop` once the loop that did most of the work has been found. Only a loop that
    `may_not_end` is said to be endless: all other work would have come to an end."""

    def __init__(self, span: Span, *, by_loop: bool = False, may_not_end: bool = False) -> None:
        if may_not_end:
            problem = tr("this loop is still going after {most} steps of work", most=limits.STEPS)
            repair = tr("see that it can end; if it is only long, share it among several moves")
        else:
            problem = tr("this takes more than the {most} steps that a move has", most=limits.STEPS)
            repair = tr("do less here, or share the work among several moves")
        super().__init__("endless" if may_not_end else "too-large", span, problem, repair)
        self.by_loop = by_loop

    def in_loop(self, steps: int, span: Span, may_not_end: bool) -> OutOfSteps:
        """The steps run out wherever they happen to. The innermost loop that has taken most of
        them is the one to show."""
        if self.by_loop or steps <= limits.STEPS // 2:
            return self
        return OutOfSteps(span, by_loop=True, may_not_end=may_not_end)


def too_large(span: Span, what: Phrase, most: int) -> Failed:
    problem = tr("{what} has gone past the limit of {most}", what=what, most=most)
    return Failed("too-large", span, problem, tr("look for a value that grows without end"))


def bounded(number: int, span: Span) -> int:
    if -limits.NUMBER <= number <= limits.NUMBER:
        return number
    raise too_large(span, tr("a number"), limits.NUMBER)


class Run:
    """A list that is being edited stands in its cell as a Python `list`, so that a change costs
    what it changes. `items` and `freeze` make it a value again."""

    __slots__ = (
        "actor", "answers", "cells", "chance", "depth", "doomed", "drawer", "edited", "events",
        "free_ids", "hidden_from", "in_move", "ink", "inside", "is_telling", "level", "on_cards",
        "random", "reached", "referrers", "showing", "steps", "undo", "veils",
    )  # fmt: skip

    random: Callable[[], float]  # only for code that throws its own dice

    def __init__(self, cells: Cells, chance: Chance, answers: Answers) -> None:
        self.cells = cells
        self.chance = chance
        self.answers = answers
        self.undo: Cells = {}  # what each changed cell held at first
        self.edited: dict[str, Value] = {}  # the lists, each with the value that is not stored
        self.events: list[Event] = []
        self.reached: set[Span] = set()
        self.steps = self.ink = limits.STEPS  # `ink` is for putting events into words
        self.is_telling = False
        self.depth = 0  # of recursive calls
        self.level = 0  # of moves within moves
        self.actor: str | None = None
        self.drawer: str | None = None  # whose hand or zone is being drawn into
        self.in_move = False
        self.inside: tuple[str, ...] = ()  # for bots: the moves that other moves have called
        self.on_cards: Callable[..., None] | None = None  # is told of cards that enter a zone
        self.free_ids: dict[str, tuple[int, int]] = {}  # by kind: numbers known to be taken
        self.referrers: dict[str, dict[str, None]] | None = None  # paths that may hold an entity
        self.doomed: dict[str, None] = {}  # deleted entities, readable until the move ends
        self.showing = False
        self.hidden_from: int | None = None  # the first event of the `hidden rule` under way
        self.veils: Veils | None = None  # made when a move that is told first meets a secret

    def secrets(self) -> Veils:
        self.veils = self.veils or Veils()
        return self.veils

    def put(self, path: str, value: object) -> None:
        """Change one cell. ABSENT removes it."""
        if path not in self.undo:
            self.undo[path] = self.cells.get(path, ABSENT)
        if value is ABSENT:
            self.cells.pop(path, None)
        else:
            self.cells[path] = value

    def edit(self, path: str, default: Any = ABSENT) -> list[Any]:
        """A list to change in place. The cell is absent while it equals `default`."""
        items = self.cells.get(path, default)
        if type(items) is not list:
            self.steps -= len(items) >> limits.COPIED_PER_STEP
            self.edited[path] = default
            self.put(path, items := list(items))
        return items

    def items(self, path: str, default: Any = None) -> Any:
        """The value of a cell that may hold a list."""
        value = self.cells.get(path, default)
        if type(value) is list:
            value = tuple(value)
            if not self.is_telling:
                self.cells[path] = value
        return value

    def prune(self, path: str, field: Field, gone: set[str]) -> None:
        """Take cards or entities out of a list or an `optional` field."""
        value, default = self.cells.get(path), field.default if field.per else ABSENT
        if len(gone) == 1 and value and isinstance(value, tuple | list) and _is_flat(field):
            items, (id,), at = self.edit(path, default), gone, 0
            self.steps -= len(items) >> limits.SEARCHED_PER_STEP
            for _ in range(items.count(id)):
                del items[at := items.index(id, at)]
        elif value is not None:
            self.steps -= len(value) if isinstance(value, tuple | list) else 1
            value = pruned(value, gone)
            self.put(path, ABSENT if value == default else value)

    def freeze(self) -> None:
        for path, default in self.edited.items():
            if self.items(path, ABSENT) == default:
                self.cells.pop(path, None)
        self.edited.clear()

    def roll_back(self) -> None:
        for path, value in self.undo.items():
            if value is ABSENT:
                self.cells.pop(path, None)
            else:
                self.cells[path] = value
        self.settle()

    def settle(self) -> None:
        """Take the state as it is now for the one to go back to."""
        self.undo.clear()
        self.edited.clear()
        self.free_ids.clear()
        self.referrers = None

    def tell(self, words: Callable[[Run, Any], Shown], of: object) -> Shown:
        """Words that only people read. They have steps of their own, so a move ends the same way
        whether or not anyone listens; when those run out, the story is cut short."""
        if self.is_telling:
            return words(self, of)
        if self.ink < 0:
            return CUT_SHORT
        steps, self.steps, self.is_telling = self.steps, self.ink, True
        try:
            return words(self, of)
        except OutOfSteps:
            self.showing = False
            return CUT_SHORT
        finally:
            self.ink, self.steps, self.is_telling = self.steps, steps, False

    def spend(self, steps: int, span: Span) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OutOfSteps(span)


def _is_flat(field: Field) -> bool:
    listed = types.present(field.type)
    return isinstance(listed, types.List) and not isinstance(types.present(listed.item), types.List)


def too_deep(span: Span) -> Failed:
    problem = tr("calls go more than {most} deep here", most=limits.CALL_DEPTH)
    repair = tr("a rule or event that leads back to itself needs a case in which it does not")
    return Failed("endless", span, problem, repair)
