"""What running a move gives back. Text is put into the game's language when it is read."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from rulewright.diagnostics import Diagnostic
from rulewright.i18n.voice import Voice
from rulewright.runtime import events, questions, secrecy
from rulewright.state.view import plain


class Event:
    """One thing that happened: a roll, a draw, a choice, a change, something said."""

    __slots__ = ("_event", "_voice")

    def __init__(self, event: events.Event, voice: Voice) -> None:
        self._event = event
        self._voice = voice

    def __repr__(self) -> str:
        return f"Event({self.kind!r}, {self.text!r})"

    @property
    def kind(self) -> str:
        return self._event.kind

    @property
    def text(self) -> str:
        return self._event.words(self._voice)

    @property
    def brief(self) -> str | None:
        """Its line in the story of a move, with no term that is 0. None if it is only detail:
        bookkeeping, or an answer that is empty or was assumed."""
        brief = self._event.brief()
        return None if brief is None else self._voice.say(brief)

    @property
    def file(self) -> str:
        return self._event.span.source.name

    @property
    def line(self) -> int:
        return self._event.span.line

    @property
    def level(self) -> int:
        """0 in the move that was run, 1 in a move that it calls, and so on."""
        return self._event.level

    @property
    def hidden(self) -> bool:
        """Whether this is `hidden` bookkeeping, which players need not read about."""
        return self._event.hidden

    @property
    def details(self) -> dict[str, Any]:
        """The same facts as data, such as a roll's `dice` or a change's `path`."""
        return {key: plain(value) for key, value in self._event.details().items()}

    @property
    def audience(self) -> list[str] | None:
        """The ids of the entities and roles that see it, or None if everybody does."""
        return sorted(self._event.audience) if isinstance(self._event, secrecy.Secret) else None

    def seen_by(self, viewer: str | None) -> Event | None:
        """The event itself, what others are told in its place, or nothing."""
        if not isinstance(self._event, secrecy.Secret) or viewer in self._event.audience:
            return self
        return Event(self._event.outside, self._voice) if self._event.outside else None


@dataclass(frozen=True)
class Option:
    id: str
    text: str


@dataclass(frozen=True)
class Question:
    """`by` is the id of the role or entity that answers, and `by_text` its name.

    A choice takes from `fewest` to `most` of its options. A number lies from `low` to `high`,
    where None is no bound. `default` is the pack's own suggestion, if it makes one.

    With real dice, a `dice` question takes `most` faces and a `draw` one of its options. An empty
    answer leaves either to the generator.

    One that `is_secret` is seen only by its `audience`: whoever answers it, and unless it is asked
    `secretly`, those who see every secret that it depends on.
    """

    kind: questions.Kind
    text: str
    by: str | None
    by_text: str | None
    options: list[Option]
    fewest: int
    most: int
    low: int | None
    high: int | None
    default: Any
    is_secret: bool = False
    audience: list[str] | None = None

    @property
    def wants_dice(self) -> bool:
        """Whether the text must be a `dice` value, such as `1d8+2`."""
        return isinstance(self, _ForDiceValue)


class _ForDiceValue(Question):
    pass


def present(question: questions.Question, voice: Voice) -> Question:
    return (_ForDiceValue if question.wants_dice else Question)(
        question.kind,
        voice.say(question.prompt),
        question.by.id if question.by else None,
        voice.say(question.by) if question.by else None,
        [Option(str(choice.id), voice.say(choice.label)) for choice in question.choices],
        question.fewest,
        question.most,
        question.bounds.low,
        question.bounds.high,
        voice.say(question.default)
        if isinstance(question.default, str)
        else plain(question.default),
        question.is_secret,
        None if question.audience is None else sorted(question.audience),
    )


@dataclass(slots=True)
class Step:
    """A move as far as it has come. `events` starts at the start of the move.

    `value_text` is the `value` in the game's language, if a table has given it or it is made of
    texts or things with labels. `privy` are those who may see the `value`, the `reason` and the
    `diagnostics`, or None for everybody.
    """

    status: Literal["done", "refused", "failed", "waiting"]
    outcome: str | None
    value: Any
    events: list[Event]
    question: Question | None = None
    reason: str | None = None
    diagnostics: list[Diagnostic] = field(default_factory=list)
    value_text: str | None = None
    privy: list[str] | None = field(default=None, repr=False)
