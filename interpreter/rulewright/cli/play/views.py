"""The table on a terminal: moves, sheets, hands, decks and maps."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from itertools import groupby

import click

from rulewright.cli import output
from rulewright.cli.render import layout
from rulewright.game.legal_moves import Offer
from rulewright.game.suggestions import Argument
from rulewright.game.view import Ability, Deck, Hand, Map, Sheet, Tabletop, Value
from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.i18n.triggers import trigger

_LONGEST_TRACK = 10


def heading(title: Shown, aside: Shown = "") -> None:
    line = output.styled(output.one_line(title), bold=True)
    click.echo(f"{line}  {output.styled(output.one_line(aside), dim=True)}" if aside else line)


def paragraph(text: Shown, indent: str = "  ", **style: bool) -> None:
    for line in layout.wrapped(output.plain(text), indent, indent):
        output.write(line, **style)


def nothing() -> None:
    output.write(tr("There is nothing of the kind on this table."))


def moves(
    offers: dict[str, Offer], tables: Container[str], active: str | None, *, with_ids: bool
) -> None:
    """`active` is the name of the player whose turn it is."""
    has_turns = any(offer.by_active for offer in offers.values())

    def title(offer: Offer) -> str:
        if offer.ability:
            return _holders(offer)
        who = active if offer.by_active else offer.by_text
        anyone = tr("Moves of the table") if has_turns else tr("Moves")
        own = tr("Moves: {role}", role=who) if who else tr("Moves") if offer.by_active else anyone
        return output.plain(tr("Tables") if offer.id in tables else own)

    possible = [(number, offer) for number, offer in offers.items() if offer.possible]
    for group, some in groupby(possible, lambda pair: title(pair[1])):
        heading(group)
        if with_ids:
            layout.write_columns([(n, o.label, o.id) for n, o in some], "", "", "dim")
        else:
            layout.write_grid([f"{number}. {offer.label}" for number, offer in some])
    if closed := len(offers) - len(possible):
        told = tr(
            "{count, plural, one {# move is} other {# moves are}} not possible now;"
            " `/moves all` says why.",
            count=closed,
        )
        paragraph(told, "", dim=True)
    elif not offers:
        output.write(tr("This pack has no moves."))


def _holders(offer: Offer) -> str:
    return output.plain(Joined((offer.ability_text, tuple(it.text for it in offer.holders)), ": "))


def closed_moves(offers: dict[str, Offer]) -> None:
    if closed := {number: offer for number, offer in offers.items() if not offer.possible}:
        heading(tr("Not possible now"))
        for number, offer in closed.items():
            heading(Joined((number, offer.label), ". "), offer.id)
            paragraph(offer.reason, "    ")


def move(offer: Offer, arguments: Sequence[Argument]) -> None:
    heading(offer.label, Joined((offer.id, offer.by_text), ", ") if offer.by else offer.id)
    if offer.ability:
        paragraph(_holders(offer))
    if offer.when:
        paragraph(trigger(offer.when, output.plain))
    for text in offer.about:
        paragraph(text)
    rows = [(f"{found.name}=", found.label) for found in arguments]
    layout.write_columns(rows, "dim")
    if offer.reason:
        paragraph(Joined((tr("Not possible now"), offer.reason), ": "))


def standing(table: Tabletop) -> None:
    """Whose turn it is, or how the game has ended."""
    if table.ending:
        paragraph(table.ending, "", bold=True)
    elif active := next((seat for seat in table.seats if seat.is_active), None):
        heading(tr("Turn {turn}: {who}", turn=table.turn, who=active.title))


def private(table: Tabletop, viewer: str) -> None:
    """The viewer's own secrets, and those of the game that they see."""
    own = [value for it in table.sheets if it.id == viewer for value in it.values]
    for value in (*table.states, *own):
        for part in value.parts or [value]:
            if part.is_private and not (value.parts and part.is_blank):
                label = Joined((value.label, " (", part.label, ")")) if value.parts else part.label
                paragraph(Joined((label, part.text), ": "), "")


def overview(table: Tabletop) -> None:
    """The game's own states, and a line or two for each entity."""
    standing(table)
    if table.states:
        heading(tr("The game"))
        _values(table.states)
    out = {seat.id for seat in table.seats if seat.is_out}
    for kind, group in groupby(table.sheets, lambda sheet: sheet.kind):
        sheets = list(group)
        heading(sheets[0].kind_text)
        if kind != table.main_kind and not any(v.held for s in sheets for v in s.values):
            paragraph(Joined(tuple(map(_in_brief, sheets)), "; "))
            continue
        for sheet in sheets:
            click.echo("  ", nl=False)
            asides = [sheet.id] * (sheet.id != sheet.title) + [tr("out")] * (sheet.id in out)
            heading(sheet.title, tuple(asides) or "")
            if told := _particulars(sheet, tracks=True):
                paragraph(told, "    ")
    if not table.states and not table.sheets:
        nothing()


def sheet(shown: Sheet) -> None:
    heading(shown.title, Joined((shown.kind_text, shown.id), ", "))
    _values(shown.values)


def _values(values: Sequence[Value]) -> None:
    rows: list[tuple[str, str, str, Value]] = []
    for value in values:
        if parts := [part for part in value.parts if not part.is_blank]:
            rows.append((value.label, "", "", value))
            rows += [(f"· {part.label}", _text(part), part.path, part) for part in parts]
        elif not _is_empty(value):
            rows.append((value.label, "" if value.held else _text(value), value.path, value))
    lines = layout.columns([row[:3] for row in rows], ("", "bold", "dim"))
    for line, (label, text, path, value) in zip(lines, rows, strict=True):
        if output.cell_len(click.unstyle(line)) <= layout.width():
            click.echo(line)
        else:
            click.echo(layout.columns([(label, path)], ("", "dim"))[0])
            paragraph(text, "    ", bold=True)
        for inner in _held(value.held, "    "):
            output.write(inner)
        for ability in value.abilities:
            if told := _about(ability):
                paragraph(Joined((ability.label, told), ": "), "    ", dim=True)
    if empty := tuple(value.label for value in values if _is_empty(value)):
        paragraph(tr("Empty: {names}", names=empty), dim=True)


def _about(ability: Ability) -> str:
    ends = tr("Ends after {count} × “{event}”.", count=ability.left or 0, event=ability.event_text)
    return " ".join([*ability.about, *([output.plain(ends)] if ability.left else [])])


def _held(sheets: Sequence[Sheet], indent: str) -> Iterator[str]:
    for inner in sheets:
        told = _particulars(inner, tracks=True, held=False)
        line = f"{inner.title} [{inner.id}]" + (f": {told}" if told else "")
        yield from layout.wrapped(" ".join(line.split()), indent, indent + "    ")
        for value in inner.values:
            if value.held:
                yield f"{indent}  {output.one_line(value.label)}:"
                yield from _held(value.held, indent + "    ")


def _in_brief(shown: Sheet) -> str:
    told = _particulars(shown, tracks=False)
    return f"{shown.title} ({told})" if told else shown.title


def _particulars(shown: Sheet, *, tracks: bool, held: bool = True) -> str:
    """What its title does not tell: whatever is not blank, and with `tracks` any track."""
    told = []
    for value in shown.values:
        if parts := [part for part in value.parts if not part.is_blank]:
            told.append(f"{value.label}: " + ", ".join(f"{p.label} {p.text}" for p in parts))
        elif value.parts or _is_empty(value) or (value.held and not held):
            continue
        elif value.value is True:
            told.append(value.label)
        elif tracks and _is_track(value):
            told.append(f"{value.label} {value.value}/{value.high}")
        elif isinstance(value.value, str) and (value.usual or value.text in shown.title):
            continue
        elif not value.is_blank:
            told.append(f"{value.label}: {_out_of(value) if tracks else value.text}")
    return " · ".join(told)


def _is_empty(value: Value) -> bool:
    if value.parts:
        return all(part.is_blank for part in value.parts)
    if value.is_secret:
        return value.size == 0
    return value.value in (None, [], "")


def _is_track(value: Value) -> bool:
    is_short = value.high is not None and value.high <= _LONGEST_TRACK
    return value.low == 0 and is_short and value.value is not None


def _text(value: Value) -> str:
    if _is_track(value):
        return f"{value.value}/{value.high} " + ("■" * int(value.value)).ljust(value.high or 0, "□")
    if value.low and value.high is not None and value.value is not None:
        return f"{value.text} ({value.low}..{value.high})"
    return _out_of(value)


def _out_of(value: Value) -> str:
    has_most = value.low == 0 and value.high is not None and value.value is not None
    return f"{value.text}/{value.high}" if has_most else value.text


def hands(found: Sequence[Hand], *, with_notes: bool) -> None:
    for owner, some in groupby(found, lambda hand: (hand.owner, hand.owner_text)):
        heading(owner[1] or tr("The game"), "" if owner[0] == owner[1] else owner[0] or "")
        for hand in some:
            cards = tuple(card.label for card in hand.cards)
            size = hand.size if hand.is_secret else len(cards)
            label = hand.label if size is None else f"{hand.label} ({size})"
            paragraph(Joined((label, tr("secret") if hand.is_secret else cards), ": "))
            for card in hand.cards if with_notes else ():
                if card.about:
                    paragraph(f"{card.label}: {' '.join(card.about)}", "    ", dim=True)


def decks(found: Sequence[Deck], *, with_discards: bool) -> None:
    rows: list[Sequence[Shown]] = [("", tr("Pile"), tr("Discards"), tr("Out of the game"))]
    rows += [(deck.label, deck.pile, deck.discards, deck.removed) for deck in found]
    layout.write_columns(rows, "bold")
    for deck in found if with_discards else ():
        paragraph(Joined((tr("Discards"), tuple(card.label for card in deck.discarded)), ": "))


def maps(found: Sequence[Map]) -> None:
    for drawn in found:
        heading(drawn.label)
        output.write(drawn.text)
