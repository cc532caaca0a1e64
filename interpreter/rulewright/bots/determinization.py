"""Guessing a world that fits all that a seat knows: a state, and the move so far.

The true world is read once, to learn what the seat has seen of it. Guesses are made from that
alone. Between moves a guess only has to keep the invariants. Inside a move, the move is made again
from the guess, and must show the seat the same events and come to the same question. Chance alone
would seldom manage that, so a guess is mended at the first thing that looks different: it is given
the dice, cards or answer that were seen there, or one of its unseen values is exchanged for the one
that was seen, or some are guessed again. A change that makes it fit worse is taken back.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, NamedTuple

from rulewright import limits
from rulewright.bots.bot import Seat
from rulewright.bots.information_sets import Guess, InformationSet, Sight
from rulewright.bots.options import evenly
from rulewright.bots.sightings import Replay, Script, Sighting
from rulewright.bots.trail import Record
from rulewright.compiler.engine import Engine
from rulewright.ir import typed
from rulewright.runtime.copies import card_of
from rulewright.runtime.questions import Question, id_of
from rulewright.runtime.state import Cells, leaves
from rulewright.source import Span

_TRY_COST = 500  # steps, besides those of the move
_PATIENCE = 60  # changes to one guess that bring it no further


class World(NamedTuple):
    """`cells` are those before the move of `record`."""

    cells: Cells
    record: Record | None


@dataclass
class _Trial:
    """`fit` is how many sightings are right, and how many values of the next."""

    guess: Guess
    script: Script
    seen: list[Sighting]
    fit: tuple[int, int]
    world: World | None = None


class Determinizer:
    """The `engine` tells events. Once `steps` of work are spent, worlds are used again."""

    def __init__(
        self,
        engine: Engine,
        seat: Seat,
        true: World,
        question: Question | None,
        generator: Random,
        steps: int,
    ) -> None:
        asked = question.by.id if question and question.by else None
        self._sight = Sight(engine, seat or asked)
        self._set = InformationSet(self._sight, true.cells)
        self._generator, self._steps = generator, steps
        self._worlds: list[World] = []
        self._shown: Script = {}  # the steps that were seen, where the latest world has them
        self._move: Record | None = None
        self._seen: list[Sighting] = []
        if record := true.record:
            secret = _secret_arguments(engine, record)
            self._guessed = frozenset[Span](node.span for node in secret)
            replay = Replay(record, guessed=self._guessed)
            self._seen = replay.watch(self._sight, true.cells.copy(), limits.STEPS)
            self._until = asked, replay.asked[asked]
            names = {node.name for node in secret}
            arguments = {name: it for name, it in record.arguments.items() if name not in names}
            self._move = Record(record.routine, [], [], arguments)

    def world(self, number: int) -> World | None:
        """The same for the same number. None if no world has been found that fits."""
        while len(self._worlds) <= number and self._steps > 0:
            self._worlds += filter(None, [self._find()])
        return self._worlds[number % len(self._worlds)] if self._worlds else None

    def _find(self) -> World | None:
        best, idle = self._try(self._set.guess(self._generator), self._shown), 0
        while best.world is None and idle < _PATIENCE and self._steps > 0:
            if not self._move:
                return None
            trial = self._try(*self._changed(best, is_first=not idle))
            idle = 0 if trial.fit > best.fit else idle + 1
            best = trial if trial.fit >= best.fit else best
        if best.world:
            self._shown = {site: best.script[site] for it in best.seen for site in it.sites}
        return best.world

    def _try(self, guess: Guess, script: Script) -> _Trial:
        self._steps -= _TRY_COST
        if (cells := self._set.state(guess)) is None:
            return _Trial(guess, script, [], (-1, 0))
        if self._move is None:
            return _Trial(guess, script, [], (0, 0), World(cells, None))
        replay = Replay(self._move, self._generator, script, self._until, self._guessed)
        seen = replay.watch(self._sight, cells.copy(), limits.STEPS)
        self._steps -= replay.work
        script = {step.site: step.value for step in replay.steps}
        if (right := _alike(self._seen, seen)) == len(self._seen):
            return _Trial(guess, script, seen, (right, 0), World(cells, replay.made()))
        wanted, found = self._seen[right], seen[right]
        is_akin = (wanted.span, wanted.kind) == (found.span, found.kind)
        fit = right, 1 + _alike(wanted.values, found.values) if is_akin else 0
        return _Trial(guess, script, seen, fit)

    # Mending

    def _changed(self, trial: _Trial, is_first: bool) -> tuple[Guess, Script]:
        guess, script, (right, values) = trial.guess.copy(), dict(trial.script), trial.fit
        for wanted, found in zip(self._seen, trial.seen, strict=False):
            if (wanted.span, wanted.kind) != (found.span, found.kind):
                break
            # From the last, since a card that is known to be on top is not drawn by chance.
            script |= zip(reversed(found.sites), reversed(wanted.results), strict=False)
        if is_first and script != trial.script:
            return guess, script
        shown = {site for sighting in trial.seen for site in sighting.sites}
        unseen = {site: script.pop(site) for site in trial.script if site not in shown}
        changes: list[Callable[[], None]] = []
        if values:
            pairs = zip(self._seen[right].values, trial.seen[right].values, strict=False)
            for new, old in list(pairs)[values - 1 : values]:
                changes = self._exchanges(guess, unseen, old, new)
        if changes and self._generator.random() < 0.8:
            changes[evenly(self._generator, len(changes))]()
        else:
            self._shake(guess, unseen)
        return guess, script | unseen

    def _exchanges(
        self, guess: Guess, unseen: Script, old: Hashable, new: Any
    ) -> list[Callable[[], None]]:
        """The ways to have `new` in the place of something unseen that is `old`."""
        changes: list[Callable[[], None]] = []
        for secret in self._set.unseen:
            if old in leaves(value := guess.values[secret.path]) and self._set.admits(secret, new):
                changed = self._replaced(value, old, new)
                changes.append(partial(guess.values.__setitem__, secret.path, changed))
        steps: list[Callable[[], None]] = []
        for site, value in unseen.items():
            pair = (id_of(old), id_of(new)) if isinstance(value, tuple) else (old, new)
            if pair[0] in leaves(value):
                steps.append(partial(unseen.__setitem__, site, self._replaced(value, *pair)))
        for deck, cards in guess.cards.items():
            first, second = (self._place_of(deck, cards, card) for card in (old, new))
            if first is not None and second is not None:
                follows = steps if self._generator.random() < 0.5 else []
                changes.append(partial(_swap, cards, first, second, follows))
        return changes + steps

    def _replaced(self, value: Any, old: Hashable, new: Hashable) -> Any:
        if not isinstance(value, tuple):
            return new
        places = [at for at, item in enumerate(value) if old in leaves(item)]
        at = places[evenly(self._generator, len(places))]
        return *value[:at], self._replaced(value[at], old, new), *value[at + 1 :]

    def _place_of(self, deck: str, cards: list[str], card: object) -> int | None:
        """That of one of its copies, which is as often in a zone as in the pile."""
        in_zones = sum(size for _, size in self._set.zones[deck])
        places = [at for at, copy in enumerate(cards) if card_of(copy) == card]
        held = [at for at in places if at < in_zones]
        places = held if held and self._generator.random() < 0.5 else places
        return places[evenly(self._generator, len(places))] if places else None

    def _shake(self, guess: Guess, unseen: Script) -> None:
        """Guess again a share of what is unseen. The share is more often small than large."""
        generator = self._generator
        share = generator.random() ** 2
        for deck, cards in guess.cards.items():
            for at in range(sum(size for _, size in self._set.zones[deck])):
                if generator.random() < share:
                    _swap(cards, at, evenly(generator, len(cards)), [])
        for secret in self._set.unseen:
            if generator.random() < share:
                guess.values[secret.path] = self._set.draw(secret, guess, generator)
        for site in [site for site in unseen if generator.random() < share]:
            del unseen[site]


def _swap(cards: list[str], first: int, second: int, follows: list[Callable[[], None]]) -> None:
    cards[first], cards[second] = cards[second], cards[first]
    for change in follows:
        change()


def _alike(these: list[Any], those: list[Any]) -> int:
    """How many they have in common at their start."""
    pairs = enumerate(zip(these, those, strict=False))
    return next((at for at, (this, that) in pairs if this != that), min(len(these), len(those)))


def _secret_arguments(engine: Engine, record: Record) -> list[typed.Parameter]:
    """The parameters for which a person has given what would have been a secret answer."""
    versions = record.routine.versions
    checks = [engine.program.routines[version.check] for version in versions if version.check]
    return [
        node
        for version in (*versions, *(version for check in checks for version in check.versions))
        for node in version.parameters
        if node.name in record.arguments and id(node) in engine.selection.veils
    ]
