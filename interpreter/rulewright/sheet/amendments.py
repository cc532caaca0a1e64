"""What a module or a homebrew does to a move, check or rule that is not its own."""

from __future__ import annotations

from collections.abc import Container, Iterator
from dataclasses import replace

from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import typed
from rulewright.sheet import hooks, menus, routines
from rulewright.sheet.labels import Labels
from rulewright.sheet.model import Line, every_line
from rulewright.sheet.statements import Statements
from rulewright.sheet.steps import Telling

Origins = Container[typed.Origin]


def amendments(labels: Labels, routine: p.Routine, theirs: Origins, headed: bool) -> list[Line]:
    """A replacement is told whole, with all that is added to it. Otherwise only what is added.

    Lines that are `headed` say which routine they are about.
    """
    version, name = labels.selection.top(routine.versions), labels.name_of(routine)
    if version.place and version.origin in theirs:
        told = routines.describe(Statements(labels, Telling(is_brief=True)), routine)
        heading = labels.say(tr("“{label}” now goes like this:", label=name))
        lines = told.lines or (Line("step", labels.say(tr("Nothing happens."))),)
        link = routine.name if routine.is_played else ""
        return [Line("hook", heading, lines, rule=link)] if headed else list(lines)
    found = list[Line]()
    if added := tuple(_added(labels, routine, version, theirs)):
        heading = labels.say(tr("In “{label}”:", label=name))
        found += [Line("hook", heading, added, rule=routine.name)] if headed else added
    for hook in labels.selection.hooks(routine):
        if hook.origin in theirs and not hook.holders:
            lines = tuple(hooks.alone(Statements(labels), routine, hook))
            found += lines if headed else (replace(line, rule="") for line in lines)
    return found


def _added(
    labels: Labels, routine: p.Routine, version: p.RoutineVersion, theirs: Origins
) -> Iterator[Line]:
    flow, steps = labels.flow, Statements(labels)
    if not (extensions := [it for it in flow.extensions(version) if it.origin in theirs]):
        return
    whole = routines.describe(steps, routine)  # which also gives the names that an extension sees
    lines = list(_extensions(steps, routine, version, extensions))
    words = " ".join(f"{it.text} {it.note}" for it in every_line(lines))
    made_up = (it for it in every_line(whole.lines) if it.subject in steps.telling.numbers.values())
    yield from (it for it in made_up if it.subject in words and it not in every_line(lines))
    yield from lines


def _extensions(
    steps: Statements, routine: p.Routine, version: p.RoutineVersion, extensions: list[p.Extension]
) -> Iterator[Line]:
    flow, labels, theirs = steps.flow, steps.labels, {it.origin for it in extensions}
    ids = {option.name.id for it in extensions for option in it.node.options}
    for menu in flow.nodes(*(it.code for it in routine.versions)):
        if isinstance(menu, typed.Choose | typed.Spend):
            new = [it for it in menu.options if it.id in ids and it.origin in theirs]
            ids -= {it.id for it in new}
            if options := tuple(menus.option(steps, option, menu) for option in new):
                asked = steps.terms.text(menu.prompt) if menu.prompt else ""
                words = (
                    tr("More options for “{question}”:", question=asked)
                    if asked
                    else tr("More options:")
                )
                yield Line("condition", labels.say(words), options)
    for extension in extensions:
        if extension.about:
            yield from steps.summed_up(extension)
            continue
        if last := steps.block(extension.body):
            yield Line("condition", labels.say(tr("At the end, also:")), tuple(last))
        for row in routines.by_outcome(steps, version.check or routine.name, [extension])[1:]:
            words = tr("On “{outcome}”, also:", outcome=row.text)
            yield replace(row, kind="condition", text=labels.say(words))
