"""What a game uses once its modules are chosen: which versions run, and what has been removed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar

from rulewright.check import tile_joins
from rulewright.diagnostics import Diagnostic
from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import card_extensions
from rulewright.ir import program as p
from rulewright.ir.typed import Origin
from rulewright.source import Span

V = TypeVar("V", bound=p.Version)


class Selection:
    """A program with a set of modules switched on."""

    def __init__(self, program: p.Program, modules: Iterable[str]) -> None:
        self.program = program
        self.modules = frozenset(modules)
        self._cards: dict[p.CardSet, card_extensions.Extended] = {}

    def is_on(self, origin: Origin) -> bool:
        return origin.module is None or origin.module in self.modules

    @cached_property
    def removed(self) -> dict[p.Declared, p.Removal]:
        return {r.target: r for r in self.program.removals if self.is_on(r.origin)}

    def has(self, declared: p.Declared) -> bool:
        return self.is_on(declared.origin) and declared not in self.removed

    def top(self, versions: Sequence[V], below: int | None = None) -> V:
        """The version that runs; with `below`, the one that `original(…)` calls."""
        active = (version for version in reversed(versions[:below]) if self.is_on(version.origin))
        return next(active, versions[0])

    def _extended(self, card: p.CardSet) -> card_extensions.Extended:
        if card not in self._cards:
            top = self.top(card.versions)
            fits = top.node.deck.id == card.deck
            on = [part for part in card.extensions if fits and self.is_on(part.origin)]
            self._cards[card] = card_extensions.Extended(self.program, top, on)
        return self._cards[card]

    def faces(self, deck: str) -> dict[str, p.Face]:
        """The cards that are in a deck, by id."""
        cards = dict.fromkeys(self.program.decks[deck].cards.values())
        tops = (self._extended(card).version for card in cards if self.has(card))
        return {id: face for version in tops for id, face in version.faces.items()}

    def unmet(self) -> Iterator[tuple[p.Module, str, bool]]:
        """Each module that is on, with one that it needs (True) or excludes (False) in vain."""
        for name in sorted(self.modules):
            module = self.program.modules[name]
            yield from (
                (module, other, True) for other in module.needs if other not in self.modules
            )
            yield from (
                (module, other, False) for other in module.excludes if other in self.modules
            )

    def faults(self) -> Iterator[Diagnostic]:
        """Replacements that compete, uses of what has been removed, and tiles that do not fit."""
        yield from self._deck_faults()
        program = self.program
        changeable: list[p.Routine | p.CardSet | p.Invariant]
        changeable = [
            *program.routines.values(),
            *program.cards.values(),
            *program.invariants.values(),
        ]
        for declared in changeable:
            versions: Sequence[p.Version] = declared.versions
            if len(versions) < 2:
                continue
            changes: list[p.Version | p.Removal] = [v for v in versions[1:] if self.is_on(v.origin)]
            changes += [self.removed[declared]] if declared in self.removed else []
            for at, second in enumerate(changes):
                for first in changes[:at]:
                    if self._compete(first.origin, second.origin, isinstance(second, p.Removal)):
                        yield _conflict(declared, first, second)
        for target, span in self._uses_of_removed() if self.removed else ():
            removal = self.removed[target]
            problem = tr("`{name}` is used here, but has been removed", name=target.name)
            repair = tr(
                "{who} removes it at {place}; remove or replace what uses it too",
                who=_who(removal.origin),
                place=removal.span.place,
            )
            yield Diagnostic("removed", span, problem, repair, related=(removal.span,))

    def _deck_faults(self) -> Iterator[Diagnostic]:
        """Most modules leave most decks alone, so a deck is not checked again for each."""
        program = self.program
        for deck in filter(self.has, program.decks.values()):
            if deck.name not in program.deck_modules:
                program.deck_modules[deck.name] = _bearing_on(program, deck)
            choice = deck.name, self.modules & program.deck_modules[deck.name]
            if choice not in program.sound_decks:
                found = [*self._card_faults(deck), *tile_joins.faults(self, deck)]
                if not found:
                    program.sound_decks.add(choice)
                yield from found

    def _card_faults(self, deck: p.Deck) -> Iterator[Diagnostic]:
        demanded = [action for action in deck.actions.values() if self.has(action)]
        for card in filter(self.has, dict.fromkeys(deck.cards.values())):
            yield from self._extended(card).faults
            yield from card_extensions.lacking(deck, self._extended(card).version, demanded)
        yield from card_extensions.oversized(deck, self.faces(deck.name))

    def _uses_of_removed(self) -> Iterator[tuple[p.Declared, Span]]:
        """A removal takes with it the extensions that its own pack and its bases wrote."""
        program = self.program
        for use in program.references:
            if use.target in self.removed and self.is_live(use):
                yield use.target, use.span
        for use in program.additions:
            if use.target in self.removed and self.is_on(use.origin):
                remover = self.removed[use.target].origin.pack
                if use.origin.pack not in (remover, *program.units[remover].bases):
                    yield use.target, use.span
        for module in filter(self.has, program.modules.values()):
            for name, span in module.needs.items():
                if program.modules[name] in self.removed:
                    yield program.modules[name], span

    def _compete(self, first: Origin, second: Origin, second_removes: bool) -> bool:
        if first.pack == second.pack:
            return first.module is not None and (second.module is not None or second_removes)
        return first.pack not in self.program.units[second.pack].bases

    def is_live(self, use: p.Reference) -> bool:
        if not self.is_on(use.origin) or use.within in self.removed:
            return False
        if isinstance(use.within, p.Routine) and use.version:
            later = use.within.versions[use.version.place + 1 :]
            return all(v.calls_original for v in later if self.is_on(v.origin))
        if isinstance(use.within, p.CardSet) and use.version in use.within.extensions:
            return True
        if isinstance(use.within, p.CardSet | p.Invariant):
            versions: Sequence[p.Version] = use.within.versions
            return use.version is self.top(versions)
        return True


def _bearing_on(program: p.Program, deck: p.Deck) -> frozenset[str]:
    """The modules that add to, change or remove from a deck, or a deck that its tiles lead to."""
    decks = [deck, *(program.decks[name] for name in deck.entries_in.values())]
    cards = {card for each in decks for card in each.cards.values()}
    parts = {*cards, *deck.actions.values()}
    origins = [part.origin for part in parts]
    origins += [version.origin for card in cards for version in (*card.versions, *card.extensions)]
    origins += [removal.origin for removal in program.removals if removal.target in parts]
    return frozenset(origin.module for origin in origins if origin.module)


def _who(origin: Origin) -> Phrase:
    if origin.module:
        return tr("the module `{name}`", name=origin.module)
    return tr("the pack `{name}`", name=origin.pack)


def _conflict(
    declared: p.Declared, first: p.Version | p.Removal, second: p.Version | p.Removal
) -> Diagnostic:
    problem = tr(
        "{first} and {second} both change `{name}`",
        first=_who(first.origin),
        second=_who(second.origin),
        name=declared.name,
    )
    repair = tr(
        "play with only one of them; to have both, write one as an `extend`,"
        " which adds to `{name}`, instead of a `replace`",
        name=declared.name,
    )
    return Diagnostic("conflict", second.span, problem, repair, related=(first.span,))
