"""Presets and abilities, as a bestiary and a list of feats print them."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.i18n.phrase import Shown, tr
from rulewright.ir import program as p
from rulewright.ir import typed, types, written
from rulewright.ir.value import Value
from rulewright.sheet import hooks, tidying
from rulewright.sheet.labels import BLANK, Labels
from rulewright.sheet.model import Line, Profile
from rulewright.sheet.statements import Statements


def preset(labels: Labels, declared: p.Preset) -> Profile:
    """With the defaults of the fields that it leaves out, so that it can be played as it stands."""
    selection, given = labels.selection, labels.selection.preset(declared.name)
    label, facts = labels.name_of(declared), []
    values: dict[typed.Field, Value] = {}  # those that need no game
    for original in labels.program.entities[declared.entity].fields.values():
        field, words = selection.field(original), None
        if original.name in given or (
            field.default_by is None and field.default is not typed.NO_DEFAULT
        ):
            values[original] = _kept(field, given.get(original.name, field.default), values)
        elif field.default_by in values:
            values[original] = _kept(field, values[field.default_by], values)
        elif field.default_by:
            words = labels.field(field.default_by) or BLANK
        value = values.get(original)
        words = words or labels.constant(field.type, value)
        is_title = original.name == "name" and words in (label, declared.name)
        if field.hidden or field.per or is_title or not selection.is_on(original.origin):
            continue
        if words and value is not False:
            facts.append((labels.title(field.label), words))
    lists = labels.program.entities[declared.entity].ability_lists
    held = (str(id) for it in lists if isinstance(ids := values.get(it), tuple) for id in ids)
    return _profile(labels, declared, facts, [], tuple(held))


def _kept(field: typed.Field, value: Value, others: dict[typed.Field, Value]) -> Value:
    """Within the bounds that it has in this game."""
    if type(value) is not int or not isinstance(kind := types.present(field.type), types.Int):
        return value
    low, high = (others.get(it) if it else None for it in (field.low_by, field.high_by))
    linked = types.Int(low if type(low) is int else None, high if type(high) is int else None)
    return kind.clamp(linked.clamp(value))


class Abilities:
    """The parts of every ability, which the program keeps with the others of their sort."""

    def __init__(self, labels: Labels) -> None:
        self._labels, program, selection = labels, labels.program, labels.selection
        self._hooks: dict[str, list[tuple[p.Routine, p.Hook]]] = {x: [] for x in program.abilities}
        self._moves: dict[str, dict[str, str]] = {x: {} for x in program.abilities}
        self._handlers: dict[str, list[tuple[p.Event, typed.Block]]] = {
            x: [] for x in program.abilities
        }
        for routine in filter(selection.has, program.routines.values()):
            if holders := selection.top(routine.versions).holders:
                self._moves[holders.ability][routine.name] = labels.name_of(routine)
            for hook in selection.hooks(routine):
                if hook.holders:
                    self._hooks[hook.holders.ability].append((routine, hook))
        for event in program.events.values():
            for origin, block in event.handlers:
                if (
                    (holders := holders_of(block))
                    and selection.is_on(origin)
                    and selection.is_in_force(holders)
                ):
                    self._handlers[holders.ability].append((event, block))

    def profile(self, declared: p.Ability, holders: tuple[Shown, ...]) -> Profile:
        labels, facts = self._labels, []
        if lasts := labels.selection.lasts(declared):
            event = labels.title(labels.event(labels.program.events[lasts[1]]))
            words = tr("until the next “{event}”", event=event)
            if lasts[0] > 1:
                words = tr(
                    "until “{event}” has happened {count, plural, one {# time} other {# times}};"
                    " gaining it again starts the count again",
                    event=event,
                    count=lasts[0],
                )
            facts.append((labels.say(tr("Lasts")), labels.say(words)))
        if holders:
            facts.append((labels.say(tr("Held at the start by")), labels.say(holders)))
        if moves := self._moves[declared.name]:
            facts.append((labels.say(tr("Moves")), " · ".join(moves.values())))
        return _profile(labels, declared, facts, list(self._lines(declared.name)), tuple(moves))

    def _lines(self, name: str) -> Iterator[Line]:
        labels = self._labels
        for routine, hook in self._hooks[name]:
            yield from hooks.alone(Statements(labels), routine, hook)
        for event, block in self._handlers[name]:
            steps = Statements(labels)
            steps.survey(block)
            if lines := steps.block(block) + steps.provisos():
                heading = tr("Upon “{label}”:", label=labels.title(labels.event(event)))
                yield Line("hook", labels.say(heading), tuple(lines), rule=f"upon-{event.name}")


def holders_of(handler: typed.Block) -> typed.Holders | None:
    """If it is written in an ability."""
    return next((it.holders for it in handler if isinstance(it, typed.EachHolder)), None)


def _profile(
    labels: Labels,
    declared: p.Preset | p.Ability,
    facts: list[tuple[str, str]],
    lines: list[Line],
    parts: tuple[str, ...],
) -> Profile:
    return Profile(
        declared.name,
        labels.name_of(declared),
        labels.title(labels.program.entities[declared.entity].label),
        labels.module(declared.origin.module),
        tuple(dict.fromkeys(map(labels.say, written.about(labels.selection, declared)))),
        tuple(facts),
        tidying.tidy(lines, labels),
        parts,
    )
