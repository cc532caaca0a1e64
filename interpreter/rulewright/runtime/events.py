"""What happened in a move. Each event knows its line, and is put into words only when asked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise
from typing import Any, TypeAlias

from rulewright.i18n.phrase import Joined, Phrase, Shown, Text, tr
from rulewright.i18n.voice import Voice
from rulewright.ir.value import Value
from rulewright.runtime import quoting
from rulewright.runtime.state import without
from rulewright.source import Span

Facts: TypeAlias = dict[str, Any]  # an event as data

_LONG_LIST = 32
_LONG_TEXT = 100
_ADDING = " + ", " − "


def is_long(value: object) -> bool:
    """Whether a change to this value is told by what came and went, and not by all of it."""
    if isinstance(value, str):
        return len(value) > _LONG_TEXT
    return isinstance(value, tuple) and len(value) > _LONG_LIST


@dataclass(slots=True)
class Event:
    """`level` is 0 in the move that was run, 1 in a move that it calls, and so on. A change to
    a `hidden` field is bookkeeping that players need not read."""

    span: Span
    level: int
    kind: str
    hidden: bool = field(default=False, kw_only=True)

    def wording(self) -> Shown:
        """Its text in no language yet, as a saved game keeps it."""
        raise NotImplementedError

    def words(self, voice: Voice) -> str:
        return voice.say(self.wording())

    def details(self) -> Facts:
        return {}

    def brief(self) -> Shown:
        """What the story of a move tells of it, which may be nothing. The log has its wording."""
        return None if self.hidden else self.wording()


@dataclass(slots=True)
class Told(Event):
    """An event whose wording is at hand when it happens."""

    text: Shown
    facts: Facts | None = None
    _said: tuple[Voice, str] | None = None  # one that is always the same is made only once

    def wording(self) -> Shown:
        return self.text

    def words(self, voice: Voice) -> str:
        if self._said is None or self._said[0] is not voice:
            self._said = voice, voice.say(self.text)
        return self._said[1]

    def at_level(self, level: int) -> Told:
        return Told(self.span, level, self.kind, self.text, self.facts)

    def details(self) -> Facts:
        return self.facts or {}


@dataclass(slots=True)
class Answered(Told):
    def brief(self) -> Shown:
        facts = self.details()
        return None if facts.get("assumed") or facts["answer"] in ((), None) else self.text


@dataclass(slots=True)
class Thrown:
    """A roll whose value does not tell all: its `text`, and every face that came up."""

    value: Value
    text: str
    faces: list[int]


@dataclass(frozen=True, slots=True)
class Operand:
    """A gap in a sum: a named value, or a roll of `die`."""

    label: Shown
    die: str | None = None

    def figures(self, value: Value | Thrown) -> str:
        """What stands after the label."""
        if type(value) is Thrown:
            return value.text
        if type(value) is tuple:
            return f"{len(value)}{self.die} {list(value)}" if self.die else str(list(value))
        return f"{self.die} [{value}]" if self.die else str(value)


@dataclass(frozen=True, slots=True)
class Worded:
    """A function that is told as a `phrase`, whose placeholders stand for its arguments in order.
    Among the parts of a shape, it opens like a bracket: `", "` parts them, and `")"` ends it."""

    phrase: Phrase


UNNAMED = Operand(None)
Part: TypeAlias = "Shown | Operand | Worded"
Operands: TypeAlias = "tuple[Value | Thrown, ...]"


def _lone_phrase(arguments: list[Joined]) -> Phrase | None:
    match arguments:
        case [Joined(parts=("(", Phrase() as phrase, ")"))]:
            return phrase
    return None


class Shape:
    """The fixed part of an explanation, such as `2d6 … + Power …`."""

    def __init__(self, parts: list[Part], label: Shown, shows_result: bool) -> None:
        self._parts, self._label = [part for part in parts if part != ""], label
        self.operands: list[Operand] = []
        self._around: list[list[Shown]] = [[label, ": "] if label else []]
        for part in parts:
            if isinstance(part, Operand):
                self._around[-1] += [] if part.die or part.label is None else [part.label, " "]
                self._around.append([])
                self.operands.append(part)
            elif not isinstance(part, Worded):
                self._around[-1].append(part)
        self.is_worded = any(isinstance(part, Worded) for part in parts)
        self._around[-1] += [" = "] if shows_result else []
        self._said: tuple[Voice, list[str]] | None = None
        self.shows_result = shows_result

    def filled(self, values: Operands, result: Value, causes: Sequence[Shown] = ()) -> Shown:
        if self.is_worded:
            return self._in_words(values, result, causes)
        parts = list(self._around[0])
        for at, (operand, after) in enumerate(zip(self.operands, self._around[1:], strict=True)):
            cause = (" (", causes[at], ")") if causes and causes[at] else ()
            parts += [operand.figures(values[at]), *cause, *after]
        return Joined((*parts, UNNAMED.figures(result)) if self.shows_result else tuple(parts))

    def _in_words(self, values: Operands, result: Value, causes: Sequence[Shown]) -> Shown:
        """A phrase is in brackets, unless it is the whole sum."""
        parts, places = iter(self._parts), count()

        def up_to_close() -> list[Joined]:
            arguments: list[list[Shown]] = [[]]
            for part in parts:
                told = arguments[-1]
                if isinstance(part, Worded):
                    named = dict(zip(part.phrase.values, up_to_close(), strict=True))
                    told += ["(", Phrase(part.phrase.message, named), ")"]
                elif isinstance(part, Operand):
                    at = next(places)
                    told += [] if part.die or part.label is None else [part.label, " "]
                    told.append(part.figures(values[at]))
                    told += [" (", causes[at], ")"] if causes and causes[at] else []
                elif part == ")":
                    break
                elif part == ", ":
                    arguments.append([])
                elif part == "(" or (isinstance(part, Joined) and part.parts[-1] == "("):
                    inner = up_to_close()
                    told += [part, _lone_phrase(inner) or Joined(tuple(inner), ", "), ")"]
                else:
                    told.append(part)
            return [Joined(tuple(told)) for told in arguments]

        whole = up_to_close()
        label = (self._label, ": ") if self._label else ()
        if phrase := _lone_phrase(whole):
            return Joined((*label, phrase, " → ", UNNAMED.figures(result)))
        return Joined((*label, *whole, " = ", UNNAMED.figures(result)))

    def without_zeros(self, values: Operands, result: Value, causes: Sequence[Shown] = ()) -> Shown:
        """As `filled`, less each named value that is added or taken away and is 0."""
        parts: list[Part] = []
        kept: list[int] = []
        places, skips = count(), False
        for part, following in pairwise([*self._parts, ")"]):
            if isinstance(part, Operand):
                at = next(places)
                is_nothing = values[at] == 0 and not part.die and not (causes and causes[at])
                if (
                    is_nothing
                    and parts
                    and parts[-1] in _ADDING
                    and following in (*_ADDING, ")", ", ")
                ):
                    parts.pop()
                    continue
                if skips := is_nothing and following == " + " and (not parts or parts[-1] == "("):
                    continue
                kept.append(at)
            elif skips:
                skips = False
                continue
            parts.append(part)
        if len(kept) == len(values):
            return self.filled(values, result, causes)
        is_sum = len(parts) > 1 or any(type(values[at]) in (tuple, Thrown) for at in kept)
        shape = Shape(parts, self._label, self.shows_result and is_sum)
        left = tuple(values[at] for at in kept)
        return shape.filled(left, result, [causes[at] for at in kept] if causes else ())

    def around(self, voice: Voice) -> list[str]:
        """The words before each operand, and after the last."""
        if self._said is None or self._said[0] is not voice:
            self._said = voice, [voice.say(Joined(tuple(parts))) for parts in self._around]
        return self._said[1]


@dataclass(slots=True)
class Working(Event):
    """A roll or a sum with all of its parts: `2d6 [3, 4] + Power 2 = 9`."""

    shape: Shape
    values: Operands
    result: Value

    def wording(self) -> Shown:
        return self.shape.filled(self.values, self.result)

    def brief(self) -> Shown:
        is_empty = self.kind == "value" and self.result == 0 and not any(self.values)
        return None if self.hidden or is_empty else self._without_zeros()

    def _without_zeros(self) -> Shown:
        return self.shape.without_zeros(self.values, self.result)

    def words(self, voice: Voice) -> str:
        shape, text = self.shape, ""
        if shape.is_worded:
            return voice.say(self.wording())
        around = shape.around(voice)
        for at, operand in enumerate(shape.operands):
            text += around[at] + operand.figures(self.values[at])
        return text + around[-1] + (UNNAMED.figures(self.result) if shape.shows_result else "")

    def details(self) -> Facts:
        operands = zip(self.shape.operands, self.values, strict=True)
        rolls = [it.faces if type(it) is Thrown else it for operand, it in operands if operand.die]
        dice = [face for it in rolls for face in (it if isinstance(it, tuple | list) else (it,))]
        return {"dice": dice, "value": self.result} if rolls else {"value": self.result}


@dataclass(slots=True)
class HookedWorking(Working):
    """One in which hooks may have changed operands: `d20 [9] + Bonus 5 (Pack tactics)`."""

    causes: tuple[Shown, ...]

    def wording(self) -> Shown:
        return self.shape.filled(self.values, self.result, self.causes)

    def _without_zeros(self) -> Shown:
        return self.shape.without_zeros(self.values, self.result, self.causes)

    def words(self, voice: Voice) -> str:
        return voice.say(self.wording())


@dataclass(slots=True)
class Change(Event):
    """`wanted` is what the rule asked for; it differs from `after` when a range clamped it."""

    kind: str = field(default="change", init=False)
    path: str
    subject: Shown
    before: Any
    after: Any
    wanted: Any
    shown_before: Shown
    shown_after: Shown

    def wording(self) -> Shown:
        change: Shown
        if brief := is_long(self.before) and self._in_brief():
            change = brief
        elif isinstance(self.shown_before, tuple) and isinstance(self.shown_after, tuple):
            change = self._difference(self.shown_before, self.shown_after)
        else:
            change = Joined((self.shown_before, " → ", self.shown_after))
        if self.wanted == self.after:
            return Joined((self.subject, change), " ")
        return tr(
            "{subject} {change} (clamped: {wanted} is outside its range)",
            subject=self.subject,
            change=change,
            wanted=without(self.wanted, self.after) if is_long(self.wanted) else self.wanted,
        )

    def _in_brief(self) -> Shown:
        """A long text that only grew, or a long list of which only the order changed."""
        before, after = self.before, self.after
        if isinstance(before, Text) and isinstance(after, Text):
            path = quoting.path_to(before, after)
            return Joined(("→ ", quoting.replaced(after.phrase, path, "…"))) if path else None
        if isinstance(after, tuple) and len(before) == len(after) and before != after:
            return tr("(in a new order)") if Counter(before) == Counter(after) else None
        return None

    def _difference(self, before: tuple[Shown, ...], after: tuple[Shown, ...]) -> Shown:
        shown = dict(zip((*self.before, *self.after), (*before, *after), strict=True))
        parts: list[Shown] = []
        for sign, these, those in (("−", self.before, self.after), ("+", self.after, self.before)):
            if only := without(these, those):
                parts += [sign, tuple(shown[item] for item in only)]
        return Joined(tuple(parts) or ("→", after), " ")

    def details(self) -> Facts:
        clamped = self.wanted != self.after
        return {"path": self.path, "before": self.before, "after": self.after, "clamped": clamped}
