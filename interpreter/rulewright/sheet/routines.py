"""A whole move, check or rule in words: its steps, its roll, and a row for each outcome."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from rulewright.i18n.phrase import tr
from rulewright.i18n.triggers import trigger
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.sheet import hooks, menus, tidying, variables
from rulewright.sheet.flow import Flow, Topic, check_call
from rulewright.sheet.labels import BLANK, is_question
from rulewright.sheet.model import Line, Move, every_line
from rulewright.sheet.scope import Known
from rulewright.sheet.steps import Steps
from rulewright.syntax.ast import Node

Part = p.RoutineVersion | p.Extension


class Sequel(typed.Reached):
    """Stands at the end of a body for what follows unless it returns: its roll and sections."""

    tell: Callable[[], list[Line]]


def describe(steps: Steps, routine: p.Routine) -> Move:
    labels, version = steps.labels, steps.labels.selection.top(routine.versions)
    enter(steps, version, True)
    if version.by_active:
        steps.terms.begin_turn()
    given = variables.parameters(steps, version, steps, {}, by_players=True)
    flow, name = labels.flow, routine.name
    is_told = isinstance(routine.returns, types.Int) or routine.returns == types.BOOL
    steps.gives_result = is_told or bool(flow.hooks(version))
    early = [it for it in flow.hooks(version, "before") if not _is_late(flow, version, it)]
    lines = _only_for(steps, version) + _asked(steps, version) + given
    lines += _unless_given(steps, variables.defaults(steps, version, ()))
    lines += hooks.in_place(steps, name, early, tr("First"))
    steps.terms.is_yours &= not any(flow.passes_the_turn(x) for it in early for x in it.body)
    lines += procedure(steps, version, True)
    lines += hooks.in_place(steps, name, flow.hooks(version, "after"), tr("Afterwards"))
    return Move(
        routine.name,
        labels.title(version.label),
        tidying.tidy(lines + steps.provisos(), labels),
        labels.module(routine.origin.module),
        trigger(map(labels.say, version.when), labels.say),
        tuple(map(labels.say, version.about)),
    )


def _unless_given(steps: Steps, lines: list[Line]) -> list[Line]:
    if all(line.kind == "step" and not line.note for line in lines):
        return [replace(line, note=steps.say(tr("unless that is settled"))) for line in lines]
    return [Line("condition", steps.say(tr("Unless that is settled:")), tuple(lines))]


def _only_for(steps: Steps, version: p.RoutineVersion) -> list[Line]:
    if not version.holders:
        return []
    words = tr("Only for a holder of “{ability}”.", ability=steps.labels.ability(version.holders))
    return [Line("step", steps.say(words), rule=f"ability-{version.holders.ability}")]


def _is_late(flow: Flow, move: p.RoutineVersion, hook: p.Hook) -> bool:
    """Whether it names a parameter of the move's check that is settled only at the roll."""
    if (check := flow.selection.check_of(move)) is None:
        return False
    late = {it.name for it in check.parameters if it.default is not None}
    return not hook.uses.isdisjoint(late - {it.name for it in move.parameters})


def _asked(steps: Steps, version: p.RoutineVersion) -> list[Line]:
    """What a move needs to be told, on one line. What has terms of its own has its own line."""
    own = {written.name.id for written in version.node.parameters or () if written.label}
    asked, apart = [], []
    for it in version.parameters if version.node.kind == "move" else ():
        words, note = steps.say(it.label), menus.terms_of(steps.terms, it.among, it.secretly)
        if it.refusal.wording and not note and not isinstance(it.among, typed.Every):
            steps.telling.provisos.add(steps.terms, it.refusal)
        if note and it.name != typed.SELF:
            apart.append(Line("question", steps.labels.title(it.label), note=note))
        elif it.name in own and (is_question(words) or not it.default or steps.effects(it.default)):
            asked.append(words)
    return [Line("question", " · ".join(asked))] * bool(asked) + apart


def enter(steps: Steps, version: p.RoutineVersion, extended: bool, *then: Node) -> None:
    """Survey all that sees its names: its body, its roll, sections, extensions and hooks."""
    after: list[Node] = [*check_call(version), *version.sections]
    for extension in steps.flow.extensions(version) if extended else ():
        after += [*extension.body, *extension.sections]
    hooked = steps.flow.hooks(version) if extended else []
    steps.earlier = tuple(x for it in hooked if it.node.time == "before" for x in it.body)
    last = (x for it in hooked if it.node.time == "after" for x in it.body)
    steps.later = (*after, *last, *then)
    steps.survey(
        version.parameters, version.body, *after, *(it.body for it in hooked if not it.holders)
    )
    steps.hooked.update(*(it.changes for it in hooked))
    steps.changing |= steps.hooked


def procedure(steps: Steps, version: p.RoutineVersion, extended: bool) -> list[Line]:
    """A `return` skips the roll and the sections, but not the extensions."""
    name, added = version.node.name.id, steps.flow.extensions(version) if extended else []
    leaves, span = steps.flow.may_leave(*version.body), version.span
    apart = leaves or any(extension.body or extension.about for extension in added)
    parts: list[Part] = [version] if apart else [version, *added]
    if version.check:
        lines = steps.block((*version.body, Sequel(span, lambda: _check(steps, version, parts))))
    elif leaves and version.sections:
        lines = steps.block((*version.body, Sequel(span, lambda: by_outcome(steps, name, parts))))
    else:
        lines = steps.block(version.body)
        rows = _rows(lines, name)
        if rows and rows.stop == len(lines) and not leaves:
            lines[rows] = [_with_sections(steps, row, parts) for row in lines[rows]]
        else:
            lines += by_outcome(steps, name, parts)
    steps.terms.is_yours &= not any(
        map(steps.flow.passes_the_turn, (*check_call(version), *version.sections))
    )
    for extension in added if apart else ():
        if extension.about:
            lines += steps.summed_up(extension)
            continue
        lines += steps.block(extension.body)
        lines += by_outcome(steps, version.check or name, [extension])
    return lines


def _check(steps: Steps, move: p.RoutineVersion, parts: list[Part]) -> list[Line]:
    """The check's roll and its outcomes, without its other steps. The move sees its names."""
    labels, name = steps.labels, move.check or ""
    check = labels.selection.top(labels.program.routines[name].versions)
    inner = steps.inner(check)
    inner.outer_names -= {labels.noun(each.label) or "" for each in check.parameters}
    given = steps.effects(*move.bindings.values())
    sections = [x for x in steps.later if not isinstance(x, typed.Call)]
    enter(inner, check, True, *sections)
    flow, own = steps.flow, {it.name for it in move.parameters}
    inner.hooked |= steps.hooked - own - set(move.bindings)
    told = variables.parameters(inner, check, steps, move.bindings, by_players=True)
    settled = len(told)
    late, first = _before_the_roll(steps, inner, move, check)
    provisos = steps.telling.provisos.copy()
    told += inner.block(check.body)
    steps.telling.provisos = provisos
    last, closing = flow.hooks(check, "after"), list[Line]()
    label = labels.written(check.label) or labels.title(check.label)
    if any(flow.of(node).refuses for node in check.body):
        provisos.add_check(labels, name, label)
    lines, span, rows = [*late, Line("menu", label, rule=name)], _rows(told, name), None
    if flow.find(typed.Outcome, *(hook.body for hook in flow.hooks(check))):
        span = None
    if span and (working := _working(inner, told[: span.start])) is not None:
        rows = [replace(row, lines=()) for row in told[span]]
        ready = sum(any(line is it for it in told[:settled]) for line in working)
        working[ready:ready] = late + first
        roll = next((at for at, line in enumerate(working) if line.kind == "menu"), None)
        if roll is not None:
            working[roll] = replace(working[roll], note=label, rule=name)
        working = [it for it in working if it.subject or not it.text.endswith(f"= {BLANK}")]
        lines = working if roll is not None else lines[-1:] + working
        when = tr("Right after the roll, before the steps of its outcome")
        closing = hooks.in_place(inner, name, last, when)
    steps.terms.is_yours &= not any(map(flow.passes_the_turn, check_call(move)))
    _adopt(steps, inner, set(move.bindings), told, lines)
    if rows is None:
        return given + lines + by_outcome(steps, name, parts)
    rows = [_with_sections(steps, row, parts) for row in rows]
    if _always_has_outcome(steps.flow, check.body):
        rows, ending = tidying.shared_ending(rows)
        rows += [Line("band", steps.say(tr("In every case")), tuple(ending))] * bool(ending)
    return given + lines + rows + closing


def _before_the_roll(
    steps: Steps, inner: Steps, move: p.RoutineVersion, check: p.RoutineVersion
) -> tuple[list[Line], list[Line]]:
    """The move's hooks that wait for the parameters of its check, and the check's own."""
    flow, both, when = steps.flow, steps.aside(), tr("Before the roll")
    both.terms.names = inner.terms.names | {
        x.name: steps.terms.names[x.name] for x in move.parameters
    }
    waiting = [it for it in flow.hooks(move, "before") if _is_late(flow, move, it)]
    late, first = (
        hooks.in_place(both, move.node.name.id, waiting, when),
        flow.hooks(check, "before"),
    )
    changed = (inner.terms.names[key].words for it in first for key in it.changes - move.inherited)
    if shared := tuple(sorted(steps.names_in_use().intersection(changed))):
        when = tr("Before the roll (a change to {things} is for the roll only)", things=shared)
    return late, hooks.in_place(inner, check.node.name.id, first, when)


def _always_has_outcome(flow: Flow, block: typed.Block) -> bool:
    for node in flow.always_run(block):
        match node:
            case typed.Outcome() | typed.Require(condition=typed.Const(value=False)):
                return True
            case typed.If() if node.arms[-1][0] is None:
                if all(_always_has_outcome(flow, body) for _, body in node.arms):
                    return True
            case typed.Match() if not node.entries_of:
                if all(_always_has_outcome(flow, case.body) for case in node.cases):
                    return True
    return False


def _working(check: Steps, lines: list[Line]) -> list[Line] | None:
    """The rolls and sums that lead to the outcome, unless something else may bear on them."""
    kept = [x for x in lines if x.kind in ("menu", "sum") and not x.lines]
    others = [x for x in every_line(lines) if not any(x is line for line in kept)]
    flow, rolls, read = check.flow, check.terms.rolls, set[Topic]()
    written = set[Topic]().union(*(flow.of(node).writes for node in check.within[-1].body))
    if (
        check.changing - check.hooked
        or check.changing & written
        or any(x.kind in ("menu", "sum") for x in others)
    ):
        return None
    for node in reversed(check.within[-1].body):
        decides = flow.find(typed.Outcome, node)
        if read & flow.of(node).writes and not decides:
            return None
        if isinstance(node, typed.Match) and decides:
            tests = [node.subject, *(case.guard for case in node.cases)]
        elif isinstance(node, typed.If) and decides:
            tests = [test for test, _ in node.arms]
        else:
            tests = [node.value] if isinstance(node, typed.Let) and rolls(node.value) else []
        read |= {x.field for x in flow.find(typed.Stored, *tests)}
    return kept


def _adopt(
    steps: Steps, check: Steps, bound: set[str], told: list[Line], printed: list[Line]
) -> None:
    """A name that the sheet made up means nothing where its line is not printed."""
    made = {x.subject for x in told if x.subject and x.text.count(x.subject) <= 1}
    version = check.within[-1]
    labelled = {steps.labels.noun(x.label) for x in check.flow.find(typed.Let, version.body)}
    parameters = {x.name for x in version.parameters} - bound - steps.changing
    lost = made - labelled - {line.subject for line in printed}
    for name, known in check.terms.names.items():
        shared = name in parameters and not steps.terms.names.get(name, Known()).words
        if "#" not in name and (shared or name not in steps.terms.names):
            gone = any(each in (known.words or "") for each in lost)
            steps.terms.names[name] = Known() if gone else known
            steps.terms.sources[name] = check.terms.sources.get(name, [])


def _rows(lines: list[Line], routine: str) -> slice | None:
    """Where the rows of one table or one `if` are, if they alone give the routine's outcomes."""
    places = [at for at, line in enumerate(lines) if line.outcome[:1] == (routine,)]
    count = sum(line.outcome[:1] == (routine,) for line in every_line(lines))
    if not places or count != len(places):
        return None
    start, stop = places[0], places[-1] + 1
    while start and lines[start - 1].kind == "band" and lines[start - 1].key:
        start -= 1
    while stop < len(lines) and lines[stop].kind == "band" and lines[stop].key:
        stop += 1
    rows = lines[start:stop]
    if any(row.kind != "band" for row in rows) or any(not x.follows for x in rows[1:]):
        return None
    return None if rows[0].follows else slice(start, stop)


def _sections(steps: Steps, names: tuple[str, ...], parts: list[Part]) -> list[Line]:
    """Those that an outcome selects. A `return` in one skips the rest of its own part's."""
    lines: list[Line] = []
    with steps.terms.alternative():
        for part in parts:
            own = {outcome for section in part.sections for outcome in section.outcomes}
            counted = next((each for each in names if each in own), None)
            bodies = [section.body for section in part.sections if counted in section.outcomes]
            lines += steps.block(tuple(node for body in bodies for node in body))
    return lines


def _with_sections(steps: Steps, row: Line, parts: list[Part]) -> Line:
    return replace(row, lines=(*row.lines, *_sections(steps, row.outcome[1:], parts)))


def by_outcome(steps: Steps, source: str, parts: list[Part]) -> list[Line]:
    """A row for each outcome that selects a section, without saying how it comes about."""
    if not any(part.sections for part in parts):
        return []
    routine, rows = steps.labels.program.routines[source], []
    found: dict[str, dict[tuple[str, ...], None]] = {name: {} for name in routine.outcomes}
    for node in steps.flow.find(typed.Outcome, *(part.body for part in routine.versions)):
        found.setdefault(node.names[0], {})[node.names] = None
    for name, meanings in found.items():
        for names in meanings or [(name,)]:
            if lines := _sections(steps, names, parts):
                label = steps.labels.title(steps.labels.selection.outcome_label(source, name))
                note = steps.say(tr("in some cases")) if len(meanings) > 1 else ""
                rows.append(Line("band", label, tuple(lines), note=note))
    return [Line("menu", steps.say(tr("By the outcome:"))), *rows] if rows else []
