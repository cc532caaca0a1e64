"""What a `let` or a parameter is called from there on.

One without a label is told as its formula wherever it is used, but only if that formula would give
the same again. If it rolls dice, or what it reads may change first, it gets a line and a name.
"""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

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
    later = rest if "#" in key else (*rest, *steps.later)
    known = terms.clamped(value, node.target.type)
    if isinstance(value, typed.Ask) and value.type == types.BOOL:
        known = Known(conditions.question(terms, value))
    elif isinstance(value, typed.Ask):
        known = terms.given(value)
    steps.unborn.discard(key)
    label = steps.labels.noun(node.label)
    variable = _Variable(steps, steps, key, value, later)
    name = variable.free(label)
    if label and not name and (key in steps.changing or known.words != label):
        name = _numbered(steps, value)
    lines += variable.hold(name, known)
    if key not in steps.changing and not terms.names[key].words:
        if isinstance(value, changes.Made):
            alias = steps.say(tr("the new {thing}", thing=steps.labels.kind(value.type)))
            terms.names[key] = Known(alias=alias)
        elif _is_a_plain_test(steps, value) and not variable.may_change():
            tests = {holds: conditions.condition(terms, value, holds) for holds in (True, False)}
            terms.names[key] = Known(tests=tests)
    if isinstance(value, typed.Builtin) and value.name == "first":
        value = value.arguments[0]
    if isinstance(value, typed.Pick) and key not in steps.changing:
        terms.names[key] = replace(terms.names[key], is_choice=True)
    return lines


def _is_a_plain_test(steps: Steps, value: typed.Expr) -> bool:
    """A yes or no that can be told as its condition, since working it out again does nothing."""
    is_open = value.type == types.BOOL and steps.terms.value(value) is UNKNOWN
    return is_open and not steps.effects(value) and not steps.terms.rolls(value)


def defaults(steps: Steps, version: p.RoutineVersion, given: Container[str]) -> list[Line]:
    """What is changed in working out the parameters that are not `given`."""
    left = (it for it in version.parameters if it.name not in given)
    return steps.effects(*(it.default for it in left if steps.untold(it.default)))


def parameters(
    steps: Steps,
    version: p.RoutineVersion,
    caller: Steps,
    given: dict[str, typed.Expr],
    by_players: bool,
) -> list[Line]:
    """Name them. `by_players` may give those that the caller does not."""
    labels, names, lines = steps.labels, steps.terms.names, list[Line]()
    for at, parameter in enumerate(version.parameters):
        key, name, default = parameter.name, labels.noun(parameter.label), parameter.default
        counts = isinstance(parameter.type, types.Int)
        if key in steps.hooked and not name:
            name = steps.terms.must_call(key, parameter.label)
        source = caller if key in given else steps
        value = given.get(key, default)
        if by_players and key not in given:
            steps.terms.whole |= {key} - steps.changing
            is_a_word = len(key) > 1  # else its question says more than `n` does
            spelt = (is_a_word and labels.written(key)) or steps.terms.must_call(
                key, parameter.label
            )
            names[key] = Known(name or (spelt if counts else None))
            if version.by_active and not name and _is_the_only_thing(version, parameter):
                names[key] = Known(is_choice=key not in steps.changing)
            if key == typed.SELF and version.holders:
                steps.name_holder(key)
            is_told = counts and (not name or key in steps.hooked)
            usual = steps.terms.known(default) if is_told and default else Known()
            if usual.words and (usual.value is UNKNOWN or key in steps.hooked):
                name = names[key].words or _numbered(steps, parameter)
                names[key], note = Known(name), steps.say(tr("unless another is given"))
                lines.append(Line("sum", f"{name} = {usual.words}", note=note, subject=name))
            continue
        known = source.terms.known(value) if value else Known()
        if value and known.words:
            later = (*version.parameters[at + 1 :], *steps.earlier, *version.body, *steps.later)
            variable = _Variable(steps, source, key, value, later)
            needed = key in steps.changing or source.terms.rolls(value)
            needed = needed or (known.value is UNKNOWN and variable.may_change())
            lines += variable.hold(variable.free(name) if needed else None, known)
        elif key in steps.changing or known.value is UNKNOWN:
            # A label alone could be taken for the caller's value of the same name.
            taken = counts and name in steps.outer_names
            alias = source.terms.which(value) if value and not known.is_choice else None
            names[key] = replace(known, words=None if taken else name, value=UNKNOWN, alias=alias)
        else:
            names[key] = known
    return lines


def _is_the_only_thing(version: p.RoutineVersion, parameter: typed.Parameter) -> bool:
    """The only card or entity that a move asks for."""
    things = [x for x in version.parameters if isinstance(x.type, types.Card | types.Entity)]
    return len(things) == 1 and things[0] is parameter


@dataclass
class _Variable:
    """`source` is where `value` is worked out, and `steps` where it goes by `key` in `later`."""

    steps: Steps
    source: Steps
    key: str
    value: typed.Expr
    later: Sequence[Node]

    def free(self, label: str | None) -> str | None:
        """The label, unless something else in view is called the same."""
        steps = self.steps
        if not label or label in steps.outer_names or label in steps.names_in_use(but=self.key):
            return None
        reads = (steps.flow.of(node).reads for node in (self.value, *self.later))
        read = set[Topic](steps.labels.program.states.values()).union(*reads)
        fields = (x for x in read if isinstance(x, typed.Field) and not x.hidden)
        numbers = (x for x in fields if isinstance(x.type, types.Int) or x.type == types.BOOL)
        return None if any(steps.labels.field(x) == label for x in numbers) else label

    def hold(self, name: str | None, known: Known) -> list[Line]:
        steps, key, value = self.steps, self.key, self.value
        names, changing = steps.terms.names, key in steps.changing
        if known.value is UNKNOWN and self.source.terms.rolls(value):
            terms = self.source.terms
            dice = known.words or _usual_roll(terms, value)
            if not name and (changing or steps.telling.rolls <= 1):
                name = "" if changing else steps.say(tr("the roll"))
                names[key] = Known(name or None)
                return [replace(terms.roll(value, dice, BLANK if changing else ""), subject=name)]
            name = name or _numbered(steps, value)
            names[key] = Known(name)
            return [replace(terms.roll(value, dice, name), subject=name)]
        if name:
            names[key] = Known(name)
            is_answer = isinstance(value, typed.Ask | typed.Pick)
            if known.words == name or is_answer or known.value in (None, ()):
                return []
            made = name if name in steps.telling.numbers.values() else ""
            return [Line("sum", f"{name} = {known.words or BLANK}", subject=made)]
        if changing:
            known = Known()
        elif known.words and known.value is UNKNOWN and not isinstance(value, typed.Ask):
            calls = self._calls_told()
            routines = {call.routine for call in calls}
            if calls and routines & {x.routine for x in steps.flow.find(typed.Call, *self.later)}:
                known = Known()
            elif value not in calls and self.may_change():
                name = _numbered(steps, value)
                names[key] = Known(name)
                return [Line("sum", f"{name} = {known.words}", subject=name)]
        names[key] = known
        return []

    def may_change(self) -> bool:
        """A name in `value` that is told as its own formula was checked up to this use only."""
        flow, parts = self.steps.flow, {id(self.value): self.value}
        for name in flow.find(typed.Local, self.value):
            parts |= {id(part): part for part in self.source.terms.sources.get(name.key, ())}
        if flow.find(typed.ActionCall, self.value):  # its words stand for the latest result
            return True
        if any(flow.outdates(part, self.key, self.later) for part in parts.values()):
            return True
        self.steps.terms.sources[self.key] = list(parts.values())
        return False

    def _calls_told(self) -> list[typed.Call]:
        """Those that have a line of their own, and whose label then stands for what they gave."""
        flow = self.steps.flow
        calls = flow.find(typed.Call, self.value)
        named = (x for x in calls if flow.is_named(x) or isinstance(flow.version(x).label, Phrase))
        return [x for x in named if flow.notices(x) and not flow.is_table(x)]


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
