"""What is wrong with one choice of modules, though each of them is right."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulewright.checker import tile_joins
from rulewright.diagnostics import Diagnostic
from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import card_extensions
from rulewright.ir import program as p
from rulewright.ir.selection import Selection
from rulewright.ir.typed import Origin
from rulewright.source import Span


def faults(selection: Selection) -> Iterator[Diagnostic]:
    """Replacements that compete, uses of what has been removed, and tiles that do not fit."""
    yield from _deck_faults(selection)
    program = selection.program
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
        changes: list[p.Version | p.Removal] = [
            v for v in versions[1:] if selection.is_on(v.origin)
        ]
        changes += [selection.removed[declared]] if declared in selection.removed else []
        for at, second in enumerate(changes):
            for first in changes[:at]:
                if _compete(selection, first.origin, second.origin, isinstance(second, p.Removal)):
                    yield _conflict(declared, first, second)
    for target, span in _uses_of_removed(selection) if selection.removed else ():
        removal = selection.removed[target]
        problem = tr("`{name}` is used here, but has been removed", name=target.name)
        repair = tr(
            "{who} removes it at {place}; remove or replace what uses it too",
            who=_who(removal.origin),
            place=removal.span.place,
        )
        yield Diagnostic("removed", span, problem, repair, related=(removal.span,))


def _deck_faults(selection: Selection) -> Iterator[Diagnostic]:
    """Most modules leave most decks alone, so a deck is not checked again for each."""
    program = selection.program
    for deck in filter(selection.has, program.decks.values()):
        if deck.name not in program.deck_modules:
            program.deck_modules[deck.name] = _bearing_on(program, deck)
        choice = deck.name, selection.modules & program.deck_modules[deck.name]
        if choice not in program.sound_decks:
            found = [*_card_faults(selection, deck), *tile_joins.faults(selection, deck)]
            if not found:
                program.sound_decks.add(choice)
            yield from found


def _card_faults(selection: Selection, deck: p.Deck) -> Iterator[Diagnostic]:
    demanded = [action for action in deck.actions.values() if selection.has(action)]
    for card in filter(selection.has, dict.fromkeys(deck.cards.values())):
        yield from selection.extended(card).faults
        yield from card_extensions.lacking(deck, selection.extended(card).version, demanded)
    yield from card_extensions.oversized(deck, selection.faces(deck.name))


def _uses_of_removed(selection: Selection) -> Iterator[tuple[p.Declared, Span]]:
    """A removal takes with it the extensions that its own pack and its bases wrote."""
    program = selection.program
    for use in program.references:
        if use.target in selection.removed and selection.is_live(use):
            yield use.target, use.span
    for use in program.additions:
        if use.target in selection.removed and selection.is_on(use.origin):
            remover = selection.removed[use.target].origin.pack
            if use.origin.pack not in (remover, *program.units[remover].bases):
                yield use.target, use.span
    for module in filter(selection.has, program.modules.values()):
        for name, span in module.needs.items():
            if program.modules[name] in selection.removed:
                yield program.modules[name], span


def _compete(selection: Selection, first: Origin, second: Origin, second_removes: bool) -> bool:
    if first.pack == second.pack:
        return first.module is not None and (second.module is not None or second_removes)
    return first.pack not in selection.program.units[second.pack].bases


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
