"""What a game tracks, as the rows of a record sheet."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from rulewright.i18n.phrase import tr
from rulewright.ir import typed, types
from rulewright.sheet.labels import Labels, band, number
from rulewright.sheet.model import Record, Track

_BOXES = 12


def records(labels: Labels, printed: Callable[[typed.Origin], bool]) -> tuple[Record, ...]:
    def record(label: str, fields: Iterable[typed.Field]) -> Record:
        shown = (field for field in fields if not field.hidden and printed(field.origin))
        return Record(label, tuple(_track(labels, field) for field in shown))

    program = labels.program
    found = [record(labels.say(tr("The table")), program.states.values())]
    found += [record(labels.title(e.label), e.fields.values()) for e in program.entities.values()]
    return tuple(each for each in found if each.tracks)


def _members(labels: Labels, kind: types.Enum) -> tuple[str, ...]:
    members = labels.program.enums[kind.name].members.values()
    return tuple(labels.title(each.label) for each in members if labels.selection.has(each))


def _track(labels: Labels, field: typed.Field) -> Track:
    kind, notes = types.present(field.type), []
    boxes: tuple[str, ...] = ()
    usual = field.default is not typed.NO_DEFAULT
    start = (usual and labels.constant(field.type, field.default)) or ""
    if isinstance(kind, types.Int):
        if kind.low is not None and kind.high is not None and kind.high - kind.low < _BOXES:
            boxes = tuple(map(number, range(kind.low, kind.high + 1)))
        elif kind.low is not None or kind.high is not None:
            notes.append(band(kind.low, kind.high))
    elif isinstance(kind, types.Enum) and len(members := _members(labels, kind)) <= _BOXES:
        boxes = members
    elif kind == types.BOOL:
        boxes = labels.say(True), labels.say(False)
    if start not in ("", "0") and not boxes:
        notes.append(labels.say(tr("starts at {value}", value=start)))
    if field.per:
        each = _members(labels, field.per) if isinstance(field.per, types.Enum) else None
        notes.append(labels.say(tr("for each: {things}", things=each or labels.kind(field.per))))
    module = labels.module(field.origin.module)
    return Track(labels.title(field.label), "; ".join(notes), boxes, start, module)
