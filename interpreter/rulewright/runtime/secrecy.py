"""Who may see what. An audience is the ids of some entities and roles, or None for everybody.

While a move is told, it notes whose secrets it has read. Whatever is rolled, worked out or asked
under a veil is for those who can see all of them.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeAlias

from rulewright.i18n.phrase import Shown
from rulewright.i18n.voice import Voice
from rulewright.ir.typed import OWNER, Field
from rulewright.runtime.events import Event, Facts

Audience: TypeAlias = frozenset[str] | None
NOBODY: frozenset[str] = frozenset()
ALWAYS = ("always", "both")  # the veils that hide even if no secret is read
_VEILED = ("roll", "value", "draw")


@dataclass(slots=True)
class Secret(Event):
    """An event for its `audience`. Everybody else is told the `outside` one, or nothing."""

    event: Event
    audience: frozenset[str]
    outside: Event | None = None

    def wording(self) -> Shown:
        return self.event.wording()

    def words(self, voice: Voice) -> str:
        return self.event.words(voice)

    def details(self) -> Facts:
        return self.event.details()

    def brief(self) -> Shown:
        return None if self.hidden else self.event.brief()


def only_for(event: Event, audience: Audience, outside: Event | None = None) -> Event:
    if audience is None:
        return event
    return Secret(
        event.span, event.level, event.kind, event, audience, outside, hidden=event.hidden
    )


def as_seen_by(event: Event, viewer: str | None) -> Event | None:
    """No `viewer` is an onlooker, who sees only what everybody does."""
    if isinstance(event, Secret):
        return event.event if viewer in event.audience else event.outside
    return event


def audience_of(field: Field, owner: str | None, key: str | None = None) -> Audience:
    """That of one entity's field, or of what a state keeps for `key`."""
    if field.seen_by is None or OWNER not in field.seen_by:
        return field.seen_by
    return field.seen_by - {OWNER} | set(filter(None, [owner or key]))


def audience_at(field: Field, path: str) -> Audience:
    first, *rest = path.split(".")
    return audience_of(field, first if field.entity else None, rest[-1] if field.per else None)


def both(first: Audience, second: Audience) -> Audience:
    """Those who are in both."""
    return second if first is None else first if second is None else first & second


def either(first: Audience, second: Audience) -> Audience:
    return None if first is None or second is None else first | second


@dataclass(slots=True)
class Veils:
    """`privy` are those who can see all that has been read. Each open veil has the place of its
    first event, what was `privy` before it, and whether it hides even if no secret is read.

    `read` are those who can see every secret that the move has read or been told. If it has
    stopped under a veil that hides, `stopped_for` are those who may know where.
    """

    privy: Audience = None
    read: Audience = None
    stopped_for: Audience = None
    has_stopped_unseen: bool = False
    _open: list[tuple[int, Audience, bool]] = field(default_factory=list)

    def note(self, audience: Audience) -> None:
        self.privy, self.read = both(self.privy, audience), both(self.read, audience)

    @property
    def hides(self) -> bool:
        return bool(self._open) and (self.privy is not None or any(it[2] for it in self._open))

    def witnesses(self, answerer: str | None) -> frozenset[str]:
        """Who may see a question under a veil that hides: whoever answers it, and unless it is
        secret in itself, those who can see all the secrets that it depends on."""
        others = NOBODY if any(it[2] for it in self._open) else self.privy or NOBODY
        return others | {answerer} if answerer else others

    def lower(self, events: list[Event], veil: str) -> None:
        """`veil` is an `ir.program.Veil`."""
        is_inner = bool(self._open)
        self._open.append((len(events), self.privy, veil in ALWAYS))
        self.privy = self.privy if is_inner or veil in ("move", "both") else None

    def lift(self, events: list[Event]) -> None:
        audience = NOBODY if self.privy is None and self.hides else self.privy
        first, before, _ = self._open.pop()
        for at, event in enumerate(events[first:] if not self._open else (), first):
            if event.kind in _VEILED and not isinstance(event, Secret):
                events[at] = only_for(event, audience)
        self.privy = both(before, audience)

    def lift_all(self, events: list[Event]) -> None:
        """For a move that stops halfway."""
        if self._open:
            self.has_stopped_unseen, self.stopped_for = self.hides, self.privy
        while self._open:
            self.lift(events)
