"""What a saved game remembers of a waiting move, so as to play it again under other rules.

Each roll, draw and answer is kept with its site, with what it was about, and with how often the
move had come there before. It is given back only for the same three, and only if it is legal.
"""

from __future__ import annotations

import itertools
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from rulewright.diagnostics import InputError
from rulewright.game.sites import Peers, Sites, pair
from rulewright.i18n.phrase import TOOL, Named, Phrase, Shown
from rulewright.i18n.voice import SOURCE, Voice
from rulewright.ir.program import Program
from rulewright.ir.value import Value
from rulewright.runtime.chance import Chance, Labels
from rulewright.runtime.questions import Answers, Question
from rulewright.saves.codec import decode, encode
from rulewright.saves.history import Record
from rulewright.source import Span

CHANCES = ("dice", "draw")


@dataclass(eq=False)
class Result:
    """What came of one roll, draw or question. It has too few `values` while it is waited for.

    One that is `spare` was given under earlier rules, and today's have not come to it yet.
    """

    kind: str
    about: list[str]
    nth: int
    site: tuple[Peers, int]
    values: Sequence[Value]
    spare: bool = False


@dataclass
class _Stop:
    """Where today's move has needed `count` values."""

    kind: str
    about: list[str]
    nth: int
    span: Span
    count: int
    recalled: Result | None = None
    kept: list[Value] = field(default_factory=list)


class Memory:
    """`waiting` is the move as the save has it, if it is being played again."""

    def __init__(self, sites: Sites, waiting: Record | None = None) -> None:
        self._sites, self._pair = sites, cache(pair)
        self._stops: list[_Stop] = []
        self._visits = Counter[tuple[Span, tuple[str, ...]]]()
        stored = waiting or {}
        self._peers = [Peers(*peers) for peers in stored.get("sites", ())]
        self._old = [
            Result(kind, about, nth, (self._peers[group], at), decode(values), spare)
            for kind, about, nth, group, at, values, spare in stored.get("results", ())
        ]
        self._untaken = defaultdict[tuple[Peers, int | None, str, int], list[Result]](list)
        for result in self._old:
            self._untaken[*result.site, result.kind, result.nth].append(result)

    def recall(
        self, kind: str, about: list[str], span: Span, count: int, fits: Callable[[Value], bool]
    ) -> list[Value]:
        """The move has come to a site. Gives up to `count` values that it had there before."""
        visit = span, tuple(about)
        self._stops.append(stop := _Stop(kind, about, self._visits[visit], span, count))
        self._visits[visit] += 1
        for value in self._values_for(stop)[:count]:
            if not (fits(value) or fits(value := renamed(value, self._sites.program))):
                break
            stop.kept.append(value)
        return stop.kept

    def _values_for(self, stop: _Stop) -> Sequence[Value]:
        for old in self._peers:
            peers, at = self._sites.find(stop.span)
            if peers.owner in (old.owner, renamed(old.owner, self._sites.program)):
                found = self._untaken[old, self._pair(old, peers).get(at), stop.kind, stop.nth]
                for result in found:
                    if _is_about(result.about, stop.about):
                        found.remove(result)
                        stop.recalled = result
                        return result.values
        return ()

    def is_unchanged(self) -> bool:
        """Whether the move has come the same way, to the same question."""
        before = [(result, len(result.values)) for result in self._old if not result.spare]
        return before == [(stop.recalled, len(stop.kept)) for stop in self._stops]

    def left_over(self) -> list[Value]:
        """What the move had used, and has not used this time."""
        kept = {stop.recalled: len(stop.kept) for stop in self._stops}
        used = (result for result in self._old if not result.spare)
        return [value for result in used for value in result.values[kept.get(result, 0) :]]

    def spare(self) -> Record | None:
        """A record of the results that the move had before, and has not come to this time."""
        left = self._unreached()
        return _record([], left) if left else None

    def _unreached(self) -> list[Result]:
        taken = {stop.recalled for stop in self._stops}
        return [it for it in self._old if it.values and it not in taken]

    def record(self, chance: Iterable[Value], answers: Iterable[Value]) -> Record:
        """For the save. It is given all the results and answers of the move so far."""
        rolled, told, results = deque(chance), deque(answers), []
        for stop in self._stops:
            source = rolled if stop.kind in CHANCES else told
            values = [source.popleft() for _ in range(min(stop.count, len(source)))]
            site = self._sites.find(stop.span)
            results.append(Result(stop.kind, stop.about, stop.nth, site, values))
        return _record(results, self._unreached())


def _record(results: list[Result], spare: list[Result]) -> Record:
    groups = list(dict.fromkeys(result.site[0] for result in (*results, *spare)))
    return {
        "sites": [[peers.owner, peers.marks] for peers in groups],
        "results": [
            [r.kind, r.about, r.nth, groups.index(r.site[0]), r.site[1], encode(r.values), late]
            for some, late in ((results, False), (spare, True))
            for r in some
        ],
    }


def with_answers(record: Record, answers: Mapping[int, Sequence[Value]]) -> Record:
    """With other values for the answers at these places. With none, the question is open."""
    results, places = [], itertools.count()
    for kind, *site, values, is_spare in record["results"]:
        at = -1 if is_spare or kind in CHANCES else next(places)
        results.append([kind, *site, encode(answers[at]) if at in answers else values, is_spare])
    return record | {"results": results}


class MemoryInOrder(Memory):
    """For a move of which only the order of results and answers is known: one that has ended, or
    that waits in a save of the first release. What is `spare` is only handed on."""

    def __init__(
        self,
        sites: Sites,
        chance: Iterable[Value],
        answers: Iterable[Value],
        spare: Record | None = None,
    ) -> None:
        super().__init__(sites, spare)
        self._chance, self._answers = deque(chance), deque(answers)

    def _values_for(self, stop: _Stop) -> Sequence[Value]:
        source = self._chance if stop.kind in CHANCES else self._answers
        return [source.popleft() for _ in range(min(stop.count, len(source)))]


def _is_about(old: list[str], new: list[str]) -> bool:
    """A reworded prompt may show more values, or fewer. The first says who answers."""
    if len(old) == len(new):
        return old == new
    fewer, more = sorted((old, new), key=len)
    return old[:1] == new[:1] and set(fewer) <= set(more)


def _subjects(prompt: Shown) -> Iterator[str]:
    """The values that the pack's words hold: `Pay 3 to Ada?` is not `Pay 30 to Bo?`."""
    if isinstance(prompt, Phrase):
        for _, value in sorted(prompt.values.items()):
            if prompt.message.pack == TOOL:
                yield from _subjects(value)
            else:
                yield _identity(value)


def _identity(value: Shown) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_identity, value))
    return value.id if isinstance(value, Named) else SOURCE.say(value)


def renamed(value: Value, program: Program) -> Value:
    """With today's name for whatever the pack says `was` called so."""
    if isinstance(value, tuple):
        return tuple(renamed(item, program) for item in value)
    return dict(program.former_names).get(value, value) if isinstance(value, str) else value


class KeptChance(Chance):
    def __init__(
        self,
        memory: Memory,
        random: Callable[[], float],
        dice: Iterable[int],
        draws: Iterable[str],
        voice: Voice,
    ) -> None:
        super().__init__(random, dice, draws, voice)
        self.memory = memory
        self._known = 0  # how many results have their site

    def _recall(
        self, kind: str, about: list[str], span: Span, count: int, among: Sequence[Value]
    ) -> None:
        if count and self._replayed >= self._known:
            self._known += count
            self.record += self.memory.recall(kind, about, span, count, among.__contains__)

    def roll(self, faces: Sequence[int], span: Span) -> int:
        self._recall("dice", [_die(faces)], span, 1, faces)
        return super().roll(faces, span)

    def pool(self, count: int, faces: Sequence[int], span: Span) -> tuple[int, ...]:
        self._recall("dice", [_die(faces)], span, count, faces)
        return super().pool(count, faces, span)

    def draw(self, ids: Sequence[str], labels: Labels, source: Shown, span: Span) -> str:
        self._recall("draw", [], span, 1, ids)
        return super().draw(ids, labels, source, span)


def _die(faces: Sequence[int]) -> str:
    return f"{len(faces)} faces, {faces[0]} to {faces[-1]}" if faces else ""


class KeptAnswers(Answers):
    def __init__(self, memory: Memory, script: Iterable[object], auto: bool, voice: Voice) -> None:
        super().__init__(script, auto=auto, voice=voice)
        self._memory = memory
        self._known = 0

    def decide(self, question: Question) -> Value:
        if len(self.record) >= self._known:
            self._known += 1
            about = [question.by.id if question.by else "", *_subjects(question.prompt)]
            fits = partial(_answers, question=question)
            for kept in self._memory.recall(question.kind, about, question.span, 1, fits):
                return kept
        answer: Value = super().decide(question)
        return answer


def _answers(given: Value, question: Question) -> bool:
    if question.kind == "text" and not question.wants_dice:
        return isinstance(given, str) or (given is None and not question.fewest)
    try:
        read = question.read(given)
    except InputError:
        return False
    return type(read) is type(given) and read == given
