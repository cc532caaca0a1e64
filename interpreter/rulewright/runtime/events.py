"""What happened in a move. Each event knows its line, and is put into words only when asked."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, ClassVar

from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.runtime.state import without
from rulewright.source import Span


@dataclass(slots=True)
class Event:
    """`level` is 0 in the move that was run, 1 in a move that it calls, and so on."""

    span: Span
    level: int

    hidden: ClassVar[bool] = False

    @property
    def kind(self) -> str:
        raise NotImplementedError

    def wording(self) -> Shown:
        raise NotImplementedError

    def details(self) -> dict[str, Any]:
        return {}


@dataclass(slots=True)
class Told(Event):
    """An event whose wording is at hand when it happens."""

    name: str
    text: Shown
    facts: dict[str, Any] | None = None

    @property
    def kind(self) -> str:
        return self.name

    def wording(self) -> Shown:
        return self.text

    def details(self) -> dict[str, Any]:
        return self.facts or {}


@dataclass(frozen=True, slots=True)
class Operand:
    """A gap in a sum: a named value, or a roll of `die`."""

    label: Shown
    die: str | None = None

    def wording(self, value: Any) -> Shown:
        faces = f"[{', '.join(map(str, value))}]" if isinstance(value, tuple) else None
        if self.die:
            return f"{len(value)}{self.die} {faces}" if faces else f"{self.die} [{value}]"
        if self.label is None:
            return faces or str(value)
        return Joined((self.label, faces or str(value)), " ")


@dataclass(frozen=True, slots=True)
class Shape:
    """The fixed part of an explanation, such as `2d6 … + Power …`."""

    parts: tuple[Shown | Operand, ...]
    label: Shown
    has_dice: bool
    shows_result: bool


@dataclass(slots=True)
class Working(Event):
    """A roll or a sum with all of its parts: `2d6 [3, 4] + Power 2 = 9`."""

    shape: Shape
    values: list[Any]
    result: Any

    @property
    def kind(self) -> str:
        return "roll" if self.shape.has_dice else "value"

    def wording(self) -> Shown:
        values = iter(self.values)
        parts = [p.wording(next(values)) if isinstance(p, Operand) else p for p in self.shape.parts]
        if self.shape.shows_result:
            parts += [" = ", Operand(None).wording(self.result)]
        return Joined((self.shape.label, ": ", *parts) if self.shape.label else tuple(parts))

    def details(self) -> dict[str, Any]:
        operands = (part for part in self.shape.parts if isinstance(part, Operand))
        rolls = [value for part, value in zip(operands, self.values, strict=True) if part.die]
        dice = [face for roll in rolls for face in (roll if isinstance(roll, tuple) else (roll,))]
        return {"dice": dice, "value": self.result} if rolls else {"value": self.result}


@dataclass(slots=True)
class Change(Event):
    """`wanted` is what the rule asked for; it differs from `after` when a range clamped it."""

    path: str
    subject: Shown
    before: Any
    after: Any
    wanted: Any
    shown_before: Shown
    shown_after: Shown

    @property
    def kind(self) -> str:
        return "change"

    def wording(self) -> Shown:
        if isinstance(self.shown_before, tuple) and isinstance(self.shown_after, tuple):
            change = self._difference(self.shown_before, self.shown_after)
        else:
            change = Joined((self.shown_before, " → ", self.shown_after))
        if self.wanted == self.after:
            return Joined((self.subject, change), " ")
        return tr(
            "{subject} {change} (clamped: {wanted} is outside its range)",
            subject=self.subject,
            change=change,
            wanted=self.wanted,
        )

    def _difference(self, before: tuple[Shown, ...], after: tuple[Shown, ...]) -> Shown:
        shown = dict(zip((*self.before, *self.after), (*before, *after), strict=True))
        parts: list[Shown] = []
        for sign, these, those in (("−", self.before, self.after), ("+", self.after, self.before)):
            if only := without(these, those):
                parts += [sign, tuple(shown[item] for item in only)]
        return Joined(tuple(parts) or ("→", after), " ")

    def details(self) -> dict[str, Any]:
        clamped = self.wanted != self.after
        return {"path": self.path, "before": self.before, "after": self.after, "clamped": clamped}


class HiddenChange(Change):
    """A change to a `hidden` field: bookkeeping that players need not read."""

    __slots__ = ()
    hidden = True
