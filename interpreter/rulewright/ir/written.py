"""Checked fields, rows of tables and notes, put back as an author would write them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import inf

from rulewright.i18n.phrase import Phrase, Shown
from rulewright.i18n.voice import Voice
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.ranges import Bound, bounds
from rulewright.ir.selection import Selection


def type_of(field: typed.Field) -> str:
    """With the names that are its bounds, as in `0..most`."""
    if field.is_zone:
        return f"zone of {types.spelling(types.element(field.type))}"
    if not (field.bounds and isinstance(field.type, types.Int)):
        return types.spelling(field.type)
    ends = (field.low_by, field.type.low), (field.high_by, field.type.high)
    return "..".join(by.name if by else "" if end is None else str(end) for by, end in ends)


def seen_by(field: typed.Field) -> str:
    """What follows the type of a secret, with the space before it."""
    if field.seen_by is None:
        return ""
    viewers = ("owner" if it == typed.OWNER else it for it in sorted(field.seen_by))
    return f" seen by {', '.join(viewers) or 'nobody'}"


def range_of(seats: p.Seats) -> str:
    return str(seats.most) if seats.fewest == seats.most else f"{seats.fewest}..{seats.most}"


def parameters_of(strategy: p.StrategyVersion) -> str:
    """With their defaults, and in brackets if there are any."""
    spelt = [
        f"{it.name.id}: {it.type.span.text}" + (f" = {it.default.span.text}" if it.default else "")
        for it in strategy.node.parameters or ()
    ]
    return f"({', '.join(spelt)})" if spelt else ""


def rows_of(selection: Selection, table: p.Routine) -> list[typed.Row]:
    """Those in force. Only a weighted table takes the rows of extensions."""
    version = selection.top(table.versions)
    added = (part for part in table.extensions if selection.is_on(part.origin) and not version.dice)
    return [*version.rows, *(row for part in added for row in part.rows)]


def wording_of(row: typed.Row, voice: Voice) -> str:
    """A text is translated, and keeps its placeholders with all their forms."""
    if isinstance(text := row.value, typed.Wording):
        message = text.message
        return voice.wording(message).source if text.values else voice.say(Phrase(message))
    return " ".join(row.value.span.text.split())


def chance_of(*rows: typed.Row) -> str:
    """The bands of some rows of one table, or else their weight."""
    bands = (band for row in rows for band in row.bands)
    return spell_bands(bands) or f"weight {sum(row.weight for row in rows)}"


def spell_bands(bands: Iterable[tuple[int | None, int | None]]) -> str:
    return ", ".join(spell_band(*bounds(types.Int(*band))) for band in bands)


def spell_band(low: Bound, high: Bound) -> str:
    if low == high:
        return str(low)
    if low == -inf or high == inf:
        return ".." if low == -high else f"{high}-" if low == -inf else f"{low}+"
    return f"{low}-{high}" if low >= 0 else f"{low}..{high}"


def about(selection: Selection, found: p.Declared | p.Seats | typed.Field) -> list[Shown]:
    """What the versions in force say that it is for."""
    if isinstance(found, p.State):
        found = found.field
    if isinstance(found, typed.Field):
        text = selection.field(found).about
        return [text] if text else []
    if isinstance(found, p.Preset | p.Ability):
        return [text for part in in_force(selection, found) for text in part.about]
    if isinstance(found, p.Routine):
        return selection.top(found.versions).about
    if isinstance(found, p.Strategy):
        return selection.top(found.versions).about
    return found.about if isinstance(found, p.Module | p.Deck | p.Entity | p.Event) else []


def in_force(
    selection: Selection, found: p.Preset | p.Ability
) -> list[p.PresetVersion | p.AbilityVersion]:
    versions: Sequence[p.PresetVersion | p.AbilityVersion] = found.versions
    added: Sequence[p.PresetVersion | p.AbilityVersion] = found.extensions
    return [selection.top(versions), *(part for part in added if selection.is_on(part.origin))]
