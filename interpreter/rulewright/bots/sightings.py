"""A move so far as one seat has seen it, found by making it again with its events told."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple, TypeAlias

from rulewright.bots.information_sets import Sight
from rulewright.bots.options import Options, allows, evenly
from rulewright.bots.trail import Record
from rulewright.i18n.phrase import Joined, Named, Phrase, Shown
from rulewright.runtime.chance import Chance, Labels
from rulewright.runtime.events import Event
from rulewright.runtime.questions import Answers, Question, Waiting
from rulewright.runtime.secrecy import as_seen_by
from rulewright.runtime.state import Cells
from rulewright.runtime.transaction import Run
from rulewright.source import Span

Site: TypeAlias = tuple[Span, int]  # a place that rolls, draws or asks, and which time it is
Script: TypeAlias = dict[Site, Any]

_CHANCES = ("roll", "draw", "deal")


class Step(NamedTuple):
    """A die, a draw or an answer. `at` is how many events came before it."""

    site: Site
    value: Any
    at: int
    question: Question | None


@dataclass(slots=True)
class Sighting:
    """An event, or last of all the waiting question. `results` are the dice, cards or answer
    that it shows, and `sites` are where this replay got them."""

    span: Span | None
    kind: str
    content: object
    values: list[Hashable]  # all that it names or counts, in order
    results: Sequence[Any] = ()
    sites: list[Site] = field(default_factory=list, compare=False)


class Replay(Chance, Answers):
    """Makes a move `until` somebody, who has had so many questions in it, is asked another.

    Dice, draws and answers are those of the `script` wherever they are possible, and otherwise by
    chance. With no `generator` they are those of the record, and the move stops where that ends.
    The questions at the `guessed` places stand for secret arguments, and nobody has seen them.
    """

    reads_labels = True

    def __init__(
        self,
        record: Record,
        generator: Random | None = None,
        script: Script | None = None,
        until: tuple[str | None, int] = (None, 0),
        guessed: frozenset[Span] = frozenset(),
    ) -> None:
        self._record, self._generator, self._script = record, generator, script or {}
        self._rolls, self._answers = iter(record.chance), iter(record.answers)
        self._until, self._guessed = until, guessed
        self._times = Counter[Span]()
        self.asked = Counter[str | None]()
        self.steps: list[Step] = []

    def watch(self, sight: Sight, cells: Cells, most_steps: int) -> list[Sighting]:
        """The `cells` are changed. A move that does not come to the question just ends."""
        run = self._run = Run(cells, self, self)
        run.steps = most_steps
        ending = sight.engine.attempt(run, self._record.routine, self._record.arguments)
        self.work = most_steps - run.steps
        found = list(self._sightings(sight, run.events))
        if (question := ending.question) is None:
            return [*found, Sighting(None, "end", None, [])]
        ids = [choice.id for choice in question.choices]
        content = _offer(question), question.prompt, sight.key(cells)
        return [*found, Sighting(question.span, "question", content, [*ids, *_in(question.prompt)])]

    def made(self) -> Record:
        return self._record._replace(
            chance=[step.value for step in self.steps if not step.question],
            answers=[step.value for step in self.steps if step.question],
        )

    def _sightings(self, sight: Sight, events: list[Event]) -> Iterator[Sighting]:
        steps, untold = [*reversed(self.steps)], list[Step]()
        for at, event in enumerate(events):
            while steps and steps[-1].at <= at:
                untold.append(steps.pop())
            own = [step for step in untold if _tells(event, at, step)]
            untold = [step for step in untold if not _tells(event, at, step)] if own else untold
            seen = as_seen_by(event, sight.seat)
            if seen is not None and event.span not in self._guessed:
                yield _sighting(seen, own)

    # Chance and answers

    def _site(self, span: Span) -> Site:
        self._times[span] += 1
        return span, self._times[span]

    def _among(self, results: Sequence[Any], span: Span) -> Any:
        value = self._script.get(site := self._site(span))
        if self._generator is None:
            value = next(self._rolls)
        elif value is None or value not in results:
            value = results[evenly(self._generator, len(results))]
        self.steps.append(Step(site, value, len(self._run.events), None))
        return value

    def roll(self, faces: Sequence[int], span: Span) -> int:
        face: int = self._among(faces, span)
        return face

    def pool(self, count: int, faces: Sequence[int], span: Span) -> tuple[int, ...]:
        return tuple([self._among(faces, span) for _ in range(count)])

    def draw(self, ids: Sequence[str], labels: Labels, source: Shown, span: Span) -> str:
        id: str = self._among(ids, span)
        return id

    def answer(self, question: Question) -> Any:
        who, is_counted = (
            question.by.id if question.by else None,
            question.span not in self._guessed,
        )
        value = self._script.get(site := self._site(question.span), ...)
        if self._generator is None:
            if (value := next(self._answers, ...)) is ...:
                raise Waiting(question)
        elif is_counted and (who, self.asked[who]) == self._until:
            raise Waiting(question)
        elif value is ... or not allows(question, value):
            options = Options(question)
            value = options[evenly(self._generator, options.count)]
        self.asked[who] += is_counted
        self.steps.append(Step(site, value, len(self._run.events), question))
        return value


def _tells(event: Event, at: int, step: Step) -> bool:
    """Whether this is the event that reports a step."""
    outer, inner = event.span, step.site[0]
    if step.question:
        return event.kind == "choice" and step.at == at
    is_around = outer.start <= inner.start and inner.end <= outer.end
    return event.kind in _CHANCES and is_around and outer.source == inner.source


def _offer(question: Question) -> object:
    return question.every_copy(), question.fewest, question.most, question.bounds


def _sighting(event: Event, steps: list[Step]) -> Sighting:
    """Its results are read from the event, since it may show less than the steps have."""
    facts, wording = event.details(), event.wording()
    found = Sighting(event.span, event.kind, (facts, wording), list(_in(wording)))
    if event.kind == "choice" and "answer" in facts:
        found.results = [facts["answer"]]
        for question in filter(None, (step.question for step in steps)):
            found.content = facts, wording, _offer(question)
            found.values[:0] = [choice.id for choice in question.choices]
    elif event.kind in _CHANCES:
        found.results = facts.get("dice") or facts.get("ids") or [*filter(None, [facts.get("id")])]
    if found.results:
        found.sites = [step.site for step in steps]
    found.values += [facts[key] for key in ("value", "after") if type(facts.get(key)) is int]
    return found


def _in(shown: Shown) -> Iterator[Hashable]:
    if isinstance(shown, Named):
        yield shown.id
    elif isinstance(shown, Phrase):
        yield from _in(tuple(shown.values.values()))
    elif isinstance(shown, Joined | tuple):
        for part in shown.parts if isinstance(shown, Joined) else shown:
            yield from _in(part)
    elif shown is not None:
        yield shown
