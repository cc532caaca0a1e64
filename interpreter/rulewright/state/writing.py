"""A state as the YAML that sets it again, and single values as YAML."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from rulewright.compiler.engine import Engine
from rulewright.ir.typed import NO_DEFAULT, Field
from rulewright.ir.types import Type
from rulewright.ir.value import Value
from rulewright.packs.yaml_tree import Entries, Items, Node, Scalar
from rulewright.runtime import state, uses
from rulewright.runtime.copies import as_seen
from rulewright.runtime.parse_input import means_nothing
from rulewright.state.card_places import kept, written
from rulewright.state.making import FROM_SCRATCH

_MOST_LISTED = 10
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")


def node_of(value: object) -> Node:
    """A value as a file holds it. A text that looks like `none` is in quotes."""
    match value:
        case Scalar() | Items() | Entries():
            return value
        case Mapping():
            return Entries(tuple((Scalar(key), node_of(inner)) for key, inner in value.items()))
        case list() | tuple():
            return Items(tuple(map(node_of, value)))
        case None:
            return Scalar("none")
        case bool():
            return Scalar("yes" if value else "no")
    return Scalar(str(value), quoted=means_nothing(value))


def whole_state(engine: Engine, cells: state.Cells) -> dict[str, object]:
    """A document that gives this state whatever it is laid over. Dormant data is in it."""
    program, cells = engine.program, written(cells, engine.decks)
    document = {FROM_SCRATCH: True, **_fields(engine, cells, "", program.states)}
    for kind, entity in program.entities.items():
        if cells[kind]:
            document[kind] = {
                id: _fields(engine, cells, id + ".", entity.fields) for id in cells[kind]
            }
    return document | {path: items for path, items in _lists(engine, cells) if items}


def changes(engine: Engine, before: state.Cells, after: state.Cells) -> dict[str, object]:
    """A document with what differs. It cannot take an entity away; `whole_state` can."""
    document: dict[str, object] = {}
    for kind in engine.program.entities:
        if made := state.without(after[kind], before[kind]):
            document[kind] = {id: {} for id in made}
    return document | _changed_values(engine, before, after, lambda value, type: value)


def effects(engine: Engine, before: state.Cells, after: state.Cells) -> dict[str, object]:
    """What differs, as a scenario expects it."""
    rosters: dict[str, object] = {}
    for kind in engine.program.entities:
        if (ids := after[kind]) != before[kind]:
            rosters |= {kind: ids} if len(ids) <= _MOST_LISTED else {f"{kind}.size": len(ids)}
    return rosters | _changed_values(engine, before, after, as_seen)


def _changed_values(
    engine: Engine, before: state.Cells, after: state.Cells, form: Callable[[Value, Type], Value]
) -> dict[str, object]:
    """By path. Of a new entity, only the fields that are not at a fixed default."""
    before, after = written(before, engine.decks), written(after, engine.decks)
    old = dict(_lists(engine, before))
    changed: dict[str, object] = {}
    for kind, declared in state.all_fields(engine.program):
        field = engine.selection.field(declared)
        for _, path in state.slots(engine.program, after, kind, field):
            was = before.get(path, NO_DEFAULT if field.default_by else field.default)
            now = form(after.get(path, field.default), field.type)
            if was is NO_DEFAULT or form(was, field.type) != now:
                changed[path] = now
    return changed | {path: items for path, items in _lists(engine, after) if items != old[path]}


def _fields(
    engine: Engine, cells: state.Cells, prefix: str, fields: dict[str, Field]
) -> dict[str, object]:
    document = {}
    for name, field in fields.items():
        if not field.per:
            document[name] = cells[prefix + name]
            continue
        paths = {
            key: f"{prefix}{name}.{key}" for key in state.keys_of(engine.program, cells, field.per)
        }
        if values := {key: cells[path] for key, path in paths.items() if path in cells}:
            document[name] = values
    return document


def _lists(engine: Engine, cells: state.Cells) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Piles and uses. The discards follow from what is removed, and the top from the discards."""
    for name, deck in engine.decks.items():
        loose = Counter[str](cells.get(f"{name}.drawn", ())) - kept(deck, cells)
        yield f"{name}.removed", cells.get(f"{name}.removed", ())
        yield f"{name}.discards", tuple(loose.elements())
        yield f"{name}.top", cells.get(f"{name}.top", ())
    for event in engine.program.events:
        yield (path := uses.path_of(event)), cells.get(path, ())


def block(document: Mapping[str, object], indent: str = "") -> Iterator[str]:
    """The lines of a mapping, with one for each value that is no mapping itself."""
    for key, value in document.items():
        if isinstance(value, Mapping) and value:
            yield f"{indent}{flow(key)}:"
            yield from block(value, indent + "  ")
        else:
            yield f"{indent}{flow(key)}: {flow(value)}"


def flow(value: object) -> str:
    """One line of YAML. A value from a file keeps its quotes, which tell "none" from none."""
    match node := node_of(value):
        case Items():
            return "[" + ", ".join(map(flow, node.items)) + "]"
        case Entries():
            return "{" + ", ".join(f"{flow(k.text)}: {flow(v)}" for k, v in node.entries) + "}"
    if not node.quoted and re.fullmatch(r"-?\w[\w.-]*|~|", node.text):
        return node.text or "~"
    quoted = json.dumps(node.text, ensure_ascii=False)
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)
