"""The record sheet: each state and field, with the bounds and the default in force."""

from __future__ import annotations

from rulewright.i18n.phrase import Phrase, Shown, tr
from rulewright.ir import typed, types
from rulewright.sheet.labels import BLANK, Labels, band, number
from rulewright.sheet.model import Track

_BOXES = 12  # on one row


def track(labels: Labels, declared: typed.Field) -> Track:
    field = labels.selection.field(declared)
    kind, notes = types.present(field.type), []
    boxes: tuple[str, ...] = ()
    usual = field.default is not typed.NO_DEFAULT and not field.default_by
    start = (usual and labels.constant(field.type, field.default)) or ""
    if isinstance(kind, types.Int):
        if kind.low is not None and kind.high is not None and kind.high - kind.low < _BOXES:
            boxes = tuple(map(number, range(kind.low, kind.high + 1)))
        if field.bounds:
            notes.append(labels.say(_linked_range(labels, field, kind)))
        elif not boxes and (kind.low is not None or kind.high is not None):
            notes.append(band(kind.low, kind.high))
    elif isinstance(kind, types.Enum) and len(members := labels.members(kind)) <= _BOXES:
        boxes = tuple(members.values())
    elif kind == types.BOOL:
        boxes = labels.say(True), labels.say(False)
    if field.default_by:
        notes.append(labels.say(tr("starts at {value}", value=_named(labels, field.default_by))))
    elif start not in ("", "0") and not boxes:
        notes.append(labels.say(tr("starts at {value}", value=start)))
    if field.per:
        each = (
            tuple(labels.members(field.per).values()) if isinstance(field.per, types.Enum) else None
        )
        notes.append(labels.say(tr("for each: {things}", things=each or labels.kind(field.per))))
    if field.seen_by is not None:
        notes.append(labels.say(sight(labels, field)))
    if field.about:
        notes.append(labels.say(field.about))
    module = labels.module(declared.origin.module)
    return Track(labels.title(field.label), "; ".join(notes), boxes, start, module)


def sight(labels: Labels, field: typed.Field) -> Phrase:
    """Who sees a state or a field."""
    if field.seen_by is None:
        return tr("seen by everybody")
    owner = [tr("its owner")] * (typed.OWNER in field.seen_by)
    roles = (labels.program.values[role].label for role in sorted(field.seen_by - {typed.OWNER}))
    who: tuple[Shown, ...] = (*owner, *map(labels.title, roles))
    return tr("seen only by: {who}", who=who) if who else tr("seen by nobody")


def _named(labels: Labels, declared: typed.Field) -> str:
    field = labels.selection.field(declared)
    return BLANK if field.hidden else labels.quoted(labels.title(field.label))


def _linked_range(labels: Labels, field: typed.Field, kind: types.Int) -> Phrase:
    low, high = (
        _named(labels, by) if by else None if end is None else number(end)
        for by, end in ((field.low_by, kind.low), (field.high_by, kind.high))
    )
    if low and high:
        return tr("kept from {low} to {high}", low=low, high=high)
    return tr("at least {low}", low=low) if low else tr("at most {high}", high=high)
