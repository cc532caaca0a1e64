"""A whole move, check or rule in words: its steps, its roll, and a row for each outcome."""

from __future__ import annotations

from dataclasses import replace

from rulewright.analysis import code
from rulewright.analysis import program as p
from rulewright.i18n.phrase import tr
from rulewright.i18n.triggers import trigger
from rulewright.sheet import branches, editing
from rulewright.sheet.labels import Labels, is_question
from rulewright.sheet.model import Line, Move, every_line
from rulewright.sheet.steps import Steps
from rulewright.sheet.terms import Known, has_dice
from rulewright.syntax.ast import walk

Part = p.RoutineVersion | p.Extension


def describe(labels: Labels, routine: p.Routine) -> Move:
    version = labels.selection.top(routine.versions)
    steps = Steps(labels)
    steps.bind(version, {}, defaults=False)
    lines = _asked(steps, version) + procedure(steps, version, True)
    if routine.kind == "check" and routine.outcomes:
        lines = list(editing.without_upkeep(lines))
    return Move(
        routine.name,
        labels.title(version.label),
        editing.tidy(lines, labels),
        labels.module(routine.origin.module),
        trigger(map(labels.say, version.when), labels.say),
        tuple(map(labels.say, version.about)),
    )


def _asked(steps: Steps, version: p.RoutineVersion) -> list[Line]:
    """What a move needs to be told, on one line."""
    own = {written.name.id for written in version.node.parameters or () if written.label}
    asked = [
        words
        for parameter in version.parameters
        if parameter.name in own and version.node.kind == "move"
        if is_question(words := steps.say(parameter.label))
        or parameter.default is None
        or steps.effects(parameter.default)
    ]
    return [Line("question", " · ".join(asked))] if asked else []


def procedure(steps: Steps, version: p.RoutineVersion, extended: bool) -> list[Line]:
    labels = steps.labels
    routine = labels.program.routines[version.node.name.id]
    added = [x for x in routine.extensions if extended and labels.selection.is_on(x.origin)]
    lines = steps.body(version.body)
    parts: list[Part] = [version, *added]
    if version.check:
        check = labels.selection.top(labels.program.routines[version.check].versions)
        lines += _roll(steps, version, check)
        rows, ending = editing.shared_ending(_outcomes(steps, check, parts))
        lines += rows + [Line("band", steps.say(tr("In every case")), tuple(ending))] * bool(ending)
    elif any(part.sections for part in parts):
        lines = _merged(lines, _outcomes(steps, version, parts))
    for extension in added:
        lines += steps.body(extension.body)
    return lines


def _roll(steps: Steps, move: p.RoutineVersion, check: p.RoutineVersion) -> list[Line]:
    """The check's own roll, without the rest of its steps. The move sees the check's names."""
    labels = steps.labels
    inner = Steps(labels)
    given = {name: steps.terms.known(value) for name, value in move.bindings.items()}
    inner.bind(check, {n: k for n, k in given.items() if not isinstance(k.value, str)}, False)
    rolls = [line for line in inner.body(check.body) if line.kind == "menu" and not line.lines]
    for name, known in inner.terms.names.items():
        if "#" not in name and steps.terms.names.get(name, Known()).words is None:
            steps.terms.names[name] = known
    label = labels.written(check.label) or labels.title(check.label)
    if has_dice(*check.body) and rolls:
        return [replace(rolls[0], note=label, rule=move.check or "")]
    return [Line("menu", label, rule=move.check or "")]


def _outcomes(steps: Steps, source: p.RoutineVersion, parts: list[Part]) -> list[Line]:
    """A row for each outcome of `source`, with the sections that it selects."""
    labels, rows = steps.labels, []
    routine = labels.program.routines[source.node.name.id]
    reached = _reached(steps, source)
    for name in dict.fromkeys([*reached, *routine.outcomes]):
        names, key, note = reached.get(name, ((name,), "", ""))
        lines: list[Line] = []
        for part in parts:
            own = {outcome for section in part.sections for outcome in section.outcomes}
            counted = next((each for each in names if each in own), None)
            for section in part.sections:
                lines += steps.body(section.body) if counted in section.outcomes else []
        label = labels.title(labels.program.outcome_label(routine.name, name))
        rows.append(Line("band", label, tuple(lines), key, note))
    return rows


def _reached(steps: Steps, source: p.RoutineVersion) -> dict[str, tuple[tuple[str, ...], str, str]]:
    """For each outcome: what it counts as, its band, and any condition on it."""
    found: dict[str, tuple[tuple[str, ...], str, str]] = {}
    inner = Steps(steps.labels)
    inner.bind(source, {}, defaults=False)
    inner.body(source.body)
    terms = inner.terms

    def note(block: code.Block, key: str, condition: str) -> None:
        for node in block:
            if isinstance(node, code.Outcome):
                _, keys, _ = found.get(node.names[0], ((), "", ""))
                joined = terms.say((keys, key)) if keys and key else key
                found[node.names[0]] = node.names, joined, condition

    for node in walk(source.body):
        if isinstance(node, code.Match):
            for case in node.cases:
                key = branches.case_key(terms, node.subject, case)
                note(case.body, key, branches.guard_note(terms, case.guard))
        elif isinstance(node, code.If):
            for test, block in node.arms:
                last = test is None and any(
                    isinstance(each, code.Outcome) for each in node.arms[0][1]
                )
                words = terms.say(tr("otherwise")) if last else branches.guard_note(terms, test)
                note(block, "", words)
        elif isinstance(node, code.Outcome):
            found.setdefault(node.names[0], (node.names, "", ""))
    if source.calls_original:
        versions = steps.labels.program.routines[source.node.name.id].versions
        return _reached(steps, steps.labels.selection.top(versions, source.place)) | found
    return found


def _merged(lines: list[Line], rows: list[Line]) -> list[Line]:
    """A move that rolls for itself has rows already, and its sections go into them."""
    left = {row.text: row for row in rows if row.lines}
    counts = [line.text for line in every_line(lines) if line.kind == "band"]
    merged = [
        replace(line, lines=line.lines + left.pop(line.text).lines)
        if line.kind == "band" and line.text in left and counts.count(line.text) == 1
        else line
        for line in lines
    ]
    return merged + list(left.values())
