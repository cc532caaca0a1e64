"""What is wrong with one choice of modules, though each of them is right."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from rulewright import limits
from rulewright.checker import tile_joins
from rulewright.diagnostics import Diagnostic
from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import card_extensions
from rulewright.ir import program as p
from rulewright.ir.selection import Selection
from rulewright.ir.typed import Field, Origin
from rulewright.source import Span


def faults(selection: Selection, *, learn: bool = False) -> Iterator[Diagnostic]:
    """Replacements that compete, uses of what has been removed, and tiles that do not fit.

    Most modules leave most decks alone, so the checker has the program `learn` which are sound.
    """
    program = selection.program
    for deck in filter(selection.has, program.decks.values()):
        choice = deck.name, selection.modules & bearing_on(program, deck)
        if choice not in program.sound_decks:
            found = [*_card_faults(selection, deck), *tile_joins.faults(selection, deck)]
            if learn and not found:
                program.sound_decks.add(choice)
            yield from found
    tables = program.routines, program.cards, program.invariants, program.presets, program.abilities
    for table in (*tables, program.strategies):
        for declared in (it for it in table.values() if len(it.versions) > 1):
            yield from _competing(
                selection, declared.name, declared.versions, selection.removed.get(declared)
            )
    for field in (it for it in program.all_fields() if it.versions):
        yield from _competing(selection, field.name, field.versions, None)
    for preset in (it for it in program.presets.values() if len(it.extensions) > 1):
        yield from _set_twice(selection, preset)
    for target, span in _uses_of_removed(selection) if selection.removed else ():
        removal = selection.removed[target]
        problem = tr("`{name}` is used here, but has been removed", name=target.name)
        repair = tr(
            "{who} removes it at {place}; remove or replace what uses it too",
            who=_who(removal.origin),
            place=removal.span.place,
        )
        yield Diagnostic("removed", span, problem, repair, related=(removal.span,))


def _competing(
    selection: Selection,
    name: str,
    versions: Sequence[p.Version | Field],
    removal: p.Removal | None,
) -> Iterator[Diagnostic]:
    changes = [(it.origin, it.span) for it in versions[1:] if selection.is_on(it.origin)]
    replacements = len(changes)
    changes += [(removal.origin, removal.span)] if removal else []
    for at, second in enumerate(changes):
        for first in changes[:at]:
            if _compete(selection, first[0], second[0], at == replacements):
                yield conflict(
                    name, first, second, isinstance(versions[0], p.RoutineVersion | p.CardVersion)
                )


def _set_twice(selection: Selection, preset: p.Preset) -> Iterator[Diagnostic]:
    on = [part for part in preset.extensions if selection.is_on(part.origin)]
    for first, second in combinations(
        sorted(on, key=lambda it: selection.program.rank(it.origin)), 2
    ):
        shared = sorted(first.values.keys() & second.values.keys())
        if shared and not selection.program.outranks(second.origin, first.origin):
            places = (first.origin, first.span), (second.origin, second.span)
            yield conflict(f"{preset.name}.{shared[0]}", *places, False)


def _card_faults(selection: Selection, deck: p.Deck) -> Iterator[Diagnostic]:
    demanded = [action for action in deck.actions.values() if selection.has(action)]
    for card in filter(selection.has, deck.card_sets):
        yield from selection.extended(card).faults
        yield from card_extensions.lacking(deck, selection.extended(card).version, demanded)
    if sum(face.version.copies for face in selection.faces(deck.name).values()) > limits.DECK_SIZE:
        yield too_many(deck)


def too_many(cards: p.Declared) -> Diagnostic:
    problem = tr("`{name}` has more than {most} cards", name=cards.name, most=limits.DECK_SIZE)
    return Diagnostic("too-large", cards.span, problem, tr("use fewer cards or copies"))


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


def bearing_on(program: p.Program, deck: p.Deck) -> frozenset[str]:
    """The modules that add to, change or remove from a deck, or a deck that its tiles lead to."""
    decks = [deck, *(program.decks[name] for name in deck.entries_in.values())]
    cards = {card for each in decks for card in each.cards.values()}
    parts = {*cards, *deck.actions.values()}
    origins = [part.origin for part in parts]
    origins += [version.origin for card in cards for version in card.parts]
    origins += [removal.origin for removal in program.removals if removal.target in parts]
    return frozenset(origin.module for origin in origins if origin.module)


def _who(origin: Origin) -> Phrase:
    if origin.module:
        return tr("the module `{name}`", name=origin.module)
    return tr("the pack `{name}`", name=origin.pack)


def conflict(
    name: str, first: tuple[Origin, Span], second: tuple[Origin, Span], can_extend: bool = True
) -> Diagnostic:
    problem = tr(
        "{first} and {second} both change `{name}`",
        first=_who(first[0]),
        second=_who(second[0]),
        name=name,
    )
    repair = tr(
        "play with only one of them; to have both, write one as an `extend`,"
        " which adds to `{name}`, instead of a `replace`",
        name=name,
    )
    if not can_extend:
        repair = tr("remove one, or use only one of the two packs or modules")
    return Diagnostic("conflict", second[1], problem, repair, related=(first[1],))
