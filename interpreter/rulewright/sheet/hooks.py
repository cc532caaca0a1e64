"""Hooks in words: in place under what they change, or by themselves under a module or an ability.

A move that many abilities change would be lost among them, so there they are only named.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.sheet.labels import Labels
from rulewright.sheet.model import ABILITIES, GAP, Line
from rulewright.sheet.scope import Known
from rulewright.sheet.steps import Steps


def in_place(steps: Steps, routine: str, hooks: Iterable[p.Hook], heading: Phrase) -> list[Line]:
    """In the order that they run, each tagged with its module or pack."""
    labels, lines = steps.labels, list[Line]()
    for of_abilities, some in groupby(hooks, lambda hook: hook.holders is not None):
        if of_abilities:
            names = dict.fromkeys(labels.ability(it.holders) for it in some if it.holders)
            words = steps.say(tr("{when}, if anyone has these abilities", when=heading))
            words = labels.pair(words, steps.say(tuple(names)))
            lines.append(Line("hook", words, rule=ABILITIES))
            continue
        for hook in some:
            if told := _steps(steps.aside(), routine, hook):
                words = _heading(labels, routine, hook, heading)
                lines.append(Line("hook", words, told, by=_source(labels, routine, hook)))
    return lines


def alone(steps: Steps, routine: p.Routine, hook: p.Hook) -> list[Line]:
    labels = steps.labels
    steps.survey(hook.body)
    slots = routine.slots
    kinds = [it.type.name for it in slots if isinstance(it.type, types.Entity)]
    kinds += [types.spelling(types.element(hook.holders.type))] if hook.holders else []
    steps.terms.crowded.update(kind for kind in kinds if kinds.count(kind) > 1)
    own = _as_the_holders_own(steps, routine, hook)
    if not (told := _steps(steps, routine.name, own or hook)):
        return []
    name = labels.name_of(routine)
    is_first = hook.node.time == "before"
    when = tr("Before “{label}”", label=name) if is_first else tr("After “{label}”", label=name)
    if own:
        when = tr("{when}, when the holder makes it", when=when)
    elif hook.holders and not _tests_its_holder(steps, hook):
        when = tr("{when}, whoever makes it, once for each holder", when=when)
    heading = _heading(labels, routine.name, hook, when)
    return [Line("hook", heading, (*told, *steps.provisos()), rule=routine.name)]


def _as_the_holders_own(steps: Steps, routine: p.Routine, hook: p.Hook) -> p.Hook | None:
    """The hook without its `if`, when that only says that the holder is the one who acts."""
    labels = steps.labels
    actor = labels.program.actor(labels.selection.top(routine.versions))
    match hook.body:
        case (typed.EachHolder(body=(typed.If(arms=((typed.Compare() as test, body),)),)) as each,):
            sides = {
                it.key if isinstance(it, typed.Local) else None for it in (test.left, test.right)
            }
            is_mover = routine.kind == "move" and actor and sides == {actor.name, each.key}
            if is_mover and test.operator == "==":
                return replace(hook, body=(replace(each, body=body),))
    return None


def _tests_its_holder(steps: Steps, hook: p.Hook) -> bool:
    """Whether its `if` names `self`. Otherwise a reader would take it for the holder's own move."""
    match hook.body:
        case (typed.EachHolder(key=key, body=(typed.If(arms=((test, _),)),)),):
            return any(name.key == key for name in steps.flow.find(typed.Local, test))
    return False


def _heading(labels: Labels, routine: str, hook: p.Hook, when: Phrase) -> str:
    named = (labels.selection.outcome_label(routine, it.id) for it in hook.node.outcomes)
    if outcomes := " / ".join(labels.quoted(labels.title(label)) for label in named):
        when = tr("{when}, on {outcomes}", when=when, outcomes=outcomes)
    return labels.pair(labels.say(when), "").rstrip()


def _source(labels: Labels, routine: str, hook: p.Hook) -> str:
    """Nothing for a hook that was written along with what it changes."""
    is_own = hook.origin == labels.program.routines[routine].origin
    return "" if is_own else labels.source(hook.origin)


def _steps(steps: Steps, routine: str, hook: p.Hook) -> tuple[Line, ...]:
    """What has no words still leaves a mark, unless it only keeps books."""
    if hook.about:
        return steps.summed_up(hook)
    terms, flow, body = steps.terms, steps.flow, hook.body
    match body:
        case (typed.EachHolder() as each,):
            steps.name_holder(each.key)
            body = each.body
    terms.names[typed.LAST_OUTCOME] = Known(steps.say(tr("the outcome")))
    for slot in steps.labels.program.routines[routine].slots:
        known = terms.names.get(slot.name, Known())
        if slot.name in hook.uses and not known.words and not known.alias:
            words = steps.labels.noun(slot.label) or terms.must_call(slot.name, slot.label)
            terms.names[slot.name] = replace(known, words=words)
    lines = steps.block(_told_first(steps, body))
    is_felt = (
        hook.changes or any(flow.of(node).refuses for node in body) or flow.has("noticed", body)
    )
    return tuple(lines) or (GAP,) * bool(is_felt)


def _told_first(steps: Steps, body: typed.Block) -> typed.Block:
    """Of `if a and b`, where only `a` has words, players still need `a`."""
    match body:
        case (typed.If(arms=((typed.Logic(operator="and") as test, inner),)) as node,):
            said = (at for at, it in enumerate(test.operands) if not steps.terms.condition(it))
            if count := next(said, 0):
                first, rest = (
                    some[0] if len(some) == 1 else replace(test, operands=some)
                    for some in (test.operands[:count], test.operands[count:])
                )
                return (typed.If(node.span, ((first, (typed.If(node.span, ((rest, inner),)),)),)),)
    return body
