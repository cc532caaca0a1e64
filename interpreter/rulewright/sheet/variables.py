"""What a `let` or a parameter is called from there on.

One without a label is told as its formula wherever it is used, but only if that formula would give
the same again. If it rolls dice, or what it reads may change first, it gets a line and a name.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.sheet import changes, conditions
from rulewright.sheet.expressions import Terms
from rulewright.sheet.flow import Topic
from rulewright.sheet.labels import BLANK
from rulewright.sheet.model import Line
from rulewright.sheet.scope import UNKNOWN, Known
from rulewright.sheet.steps import Steps
from rulewright.syntax.ast import Node


def let(steps: Steps, node: typed.Let, rest: typed.Block) -> list[Line]:
    terms, key, value = steps.terms, node.target.key, node.value
    lines = steps.effects(value)
    if isinstance(value, typed.New):
        lines.append(changes.gain(terms, value))
    later = rest if "#" in key else (*rest, *steps.later)
    known = terms.clamped(value, node.target.type)
    if isinstance(value, typed.Ask) and value.type == types.BOOL:
        known = Known(conditions.question(terms, value))
    steps.unborn.discard(key)
    label = steps.labels.noun(node.label)
    name = _free(steps, key, label, value, later)
    if label and not name and (key in steps.changing or known.words != label):
        name = _numbered(steps, value)
    lines += _hold(steps, steps, key, name, value, known, later)
    picked = (
        value.arguments[0] if isinstance(value, typed.Builtin) and value.name == "first" else value
    )
    if isinstance(picked, typed.Pick) and key not in steps.changing:
        terms.names[key] = replace(terms.names[key], is_choice=True)
    return lines


def parameters(
    steps: Steps,
    version: p.RoutineVersion,
    caller: Steps | None,
    given: dict[str, typed.Expr],
    by_players: bool,
) -> list[Line]:
    labels, names, lines = steps.labels, steps.terms.names, list[Line]()
    for at, parameter in enumerate(version.parameters):
        key, name, default = parameter.name, labels.noun(parameter.label), parameter.default
        counts = isinstance(parameter.type, types.Int)
        source = caller if caller and key in given else steps
        value = given.get(key, default)
        if by_players and key not in given:
            steps.terms.whole |= {key} - steps.changing
            names[key] = Known(name or (labels.written(key) if counts else None))
            usual = steps.terms.known(default) if counts and default and not name else Known()
            if usual.words and usual.value is UNKNOWN:
                name = names[key].words or _numbered(steps, parameter)
                names[key], note = Known(name), steps.say(tr("unless another is given"))
                lines.append(Line("sum", f"{name} = {usual.words}", note=note, subject=name))
            continue
        known = source.terms.known(value) if value else Known()
        if value and known.words:
            later = (*version.parameters[at + 1 :], *version.body, *steps.later)
            needed = key in steps.changing or source.terms.rolls(value)
            needed = needed or (
                known.value is UNKNOWN and _may_change(steps, source, key, value, later)
            )
            named = _free(steps, key, name, value, later) if needed else None
            lines += _hold(steps, source, key, named, value, known, later)
        elif key in steps.changing or known.value is UNKNOWN:
            # A label alone could be taken for the caller's value of the same name.
            taken = counts and name in steps.outer_names
            alias = source.terms.which(value) if value and not known.is_choice else None
            names[key] = replace(known, words=None if taken else name, value=UNKNOWN, alias=alias)
        else:
            names[key] = known
    return lines


def _free(
    steps: Steps, key: str, label: str | None, value: typed.Expr, later: Sequence[Node]
) -> str | None:
    """The label, unless something else in view is called the same."""
    if not label or label in steps.outer_names or label in steps.names_in_use(but=key):
        return None
    states = steps.labels.program.states.values()
    read = set[Topic](states).union(*(steps.flow.of(node).reads for node in (value, *later)))
    fields = (x for x in read if isinstance(x, typed.Field) and not x.hidden)
    numbers = (x for x in fields if isinstance(x.type, types.Int) or x.type == types.BOOL)
    return None if any(steps.labels.written(x.label) == label for x in numbers) else label


def _hold(
    steps: Steps,
    source: Steps,
    key: str,
    name: str | None,
    value: typed.Expr,
    known: Known,
    later: Sequence[Node],
) -> list[Line]:
    """`source` is where `value` is worked out, and `steps` where it goes by `key`."""
    names, changing = steps.terms.names, key in steps.changing
    if known.value is UNKNOWN and source.terms.rolls(value):
        dice = known.words or _usual_roll(source.terms, value)
        if not name and (changing or steps.telling.rolls <= 1):
            name = "" if changing else steps.say(tr("the roll"))
            names[key] = Known(name or None)
            return [steps.roll(f"{dice} → {BLANK}" if changing else dice, name)]
        name = name or _numbered(steps, value)
        names[key] = Known(name)
        return [steps.roll(f"{dice} → {name}", name)]
    if name:
        names[key] = Known(name)
        if (
            known.words == name
            or isinstance(value, typed.Ask | typed.Pick)
            or known.value in (None, ())
        ):
            return []
        made = name if name in steps.telling.numbers.values() else ""
        return [Line("sum", f"{name} = {known.words or BLANK}", subject=made)]
    if changing:
        known = Known()
    elif known.words and known.value is UNKNOWN and not isinstance(value, typed.Ask):
        if (calls := _steps_in(source, value)) and _is_called_again(
            calls, steps.flow.nodes(*later)
        ):
            known = Known()
        elif value not in calls and _may_change(steps, source, key, value, later):
            name = _numbered(steps, value)
            names[key] = Known(name)
            return [Line("sum", f"{name} = {known.words}", subject=name)]
    names[key] = known
    return []


def _may_change(
    steps: Steps, source: Steps, key: str, value: typed.Expr, later: Sequence[Node]
) -> bool:
    """A name in `value` that is told as its own formula was checked up to this use of it only."""
    flow, sources = steps.flow, steps.terms.sources
    parts = [value]
    for node in steps.flow.nodes(value):
        parts += source.terms.sources.get(node.key, ()) if isinstance(node, typed.Local) else ()
    parts = list({id(part): part for part in parts}.values())
    if any(flow.outdates(part, key, later) for part in parts):
        return True
    sources[key] = parts
    return False


def _steps_in(steps: Steps, value: typed.Expr) -> list[typed.Call]:
    """The calls that have a line of their own, and whose label then stands for what they gave."""
    calls = (node for node in steps.flow.nodes(value) if isinstance(node, typed.Call))
    labelled = (call for call in calls if isinstance(steps.terms.version(call).label, Phrase))
    return [call for call in labelled if steps.notices(call)]


def _is_called_again(calls: list[typed.Call], later: Sequence[Node]) -> bool:
    routines = {call.routine for call in calls}
    return any(isinstance(x, typed.Call) and x.routine in routines for x in later)


def _usual_roll(terms: Terms, value: typed.Expr) -> str:
    """Of two alternatives whose condition has no words, the one with dice comes first."""
    if isinstance(value, typed.Conditional) and not terms.rolls(value.condition):
        dice, other = sorted((value.then, value.otherwise), key=terms.rolls, reverse=True)
        if words := terms.words(dice):
            instead = terms.words(other) or BLANK
            return terms.say(tr("{a} (in some cases {b} instead)", a=words, b=instead))
    return BLANK


def _numbered(steps: Steps, node: Node) -> str:
    numbers = steps.telling.numbers
    place = id(node), *map(id, steps.within)
    return numbers.setdefault(place, steps.say(tr("Value {number}", number=len(numbers) + 1)))
