"""What a board game's rules have around the moves: players, setting up, zones, and the end."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.sheet.labels import Labels, band
from rulewright.sheet.model import Card, Line, Module, Move, Profile, Table, every_line, size
from rulewright.sheet.records import sight
from rulewright.sheet.tidying import excerpt

Piece = Move | Table | Profile | Module | Card
_LONGEST = 12  # lines of an ending that are printed again


def lines_of(piece: Piece) -> tuple[Line, ...]:
    return piece.rows if isinstance(piece, Table) else piece.lines


def starts(program: p.Program) -> list[str]:
    """The ids that the built-in events have on the sheet."""
    return [f"upon-{name}" for name in program.course.events]


def players(labels: Labels) -> str:
    if not (seats := labels.program.course.seats):
        return ""
    words = tr(
        "For {range} {most, plural, one {player} other {players}}",
        range=band(seats.fewest, seats.most),
        most=seats.most,
    )
    return labels.say(words)


def opening(
    labels: Labels, events: Sequence[Move], places: Sequence[typed.Field]
) -> tuple[Move, ...]:
    """`events` are those of the `starts` in which anything happens."""
    setup = [it for it in events if it.id == "upon-game_start"]
    others = [it for it in events if it not in setup]
    return (*setup, *zones(labels, places), *_turns(labels), *others)


def _turns(labels: Labels) -> Iterator[Move]:
    if labels.program.course.seats:
        said = [
            tr(
                "The first player begins, unless the setting up says who does."
                " The next player is the one in the next seat."
            ),
            *[tr("Players who are out are skipped.")] * labels.flow.eliminates,
            tr(
                "Whoever has the turn is the active player. Turns are numbered from 1,"
                " and each player's turn counts."
            ),
        ]
        yield Move(
            "of-turns", labels.say(tr("Turns")), tuple(Line("step", labels.say(x)) for x in said)
        )


def zones(labels: Labels, places: Sequence[typed.Field]) -> Iterator[Move]:
    holders: dict[str, list[Line]] = {}
    for declared in places:
        zone = labels.selection.field(declared)
        kinds = [types.Entity(zone.entity)] if zone.entity else []
        whose = tuple(labels.kind(kind) for kind in (*kinds, zone.per) if kind)
        heading = tr("For each {thing}:", thing=whose) if whose else tr("On the table:")
        label, note = labels.title(zone.label), labels.say(sight(labels, zone))
        line = Line("step", label, note=note, by=labels.module(declared.origin.module))
        holders.setdefault(labels.say(heading), []).append(line)
    if holders:
        about = tr(
            "Anyone may count the cards in any place. Nobody sees into a pile, and everybody sees"
            " the discards. If there are too few cards to deal, deal as many as there are."
        )
        lines = tuple(Line("loop", heading, tuple(some)) for heading, some in holders.items())
        yield Move(
            "of-zones", labels.say(tr("Where the cards are")), lines, about=(labels.say(about),)
        )


def ending(labels: Labels, pieces: Sequence[Piece]) -> tuple[Move, ...]:
    """The steps of all the sheet's `pieces` that end the game or put a player out, once more."""
    if "over" not in labels.program.course.states:
        return ()
    titles = {"finish": tr("Ending the game"), "out": tr("Going out")}
    found = (
        Move(f"of-{kind}", labels.say(title), _gathered(labels, pieces, kind))
        for kind, title in titles.items()
    )
    return tuple(move for move in found if move.lines)


def _gathered(labels: Labels, pieces: Sequence[Piece], kind: str) -> tuple[Line, ...]:
    """Pieces that have the same steps share them."""
    sharing: dict[tuple[Line, ...], list[Piece]] = {}
    for piece in pieces:
        lines = lines_of(piece)
        if any(line.kind == kind for line in every_line(lines)):
            steps = excerpt(lines, kind)
            is_short = size(steps) <= _LONGEST
            sharing.setdefault(steps if is_short else (), []).append(piece)
    found = []
    for steps, some in sharing.items():
        names = tuple(labels.quoted(it.label) for it in some)
        words = tr("In {rules}:", rules=names) if steps else tr("See {rules}.", rules=names)
        rule = some[0].id if len(some) == 1 and isinstance(some[0], Move | Table) else ""
        found.append(Line("hook", labels.say(words), steps, rule=rule))
    return tuple(found)
