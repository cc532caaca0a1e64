"""Putting values into words. What would only read as code has none: `None`.

A name stands for what is known of it: a fixed value, as in `hurt(hero, 2)`, or else its label, or
else the words for what it was set to.
"""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.runtime.expressions import COMPARISONS
from rulewright.sheet import conditions, reach, wordings
from rulewright.sheet.flow import changed_by, has_dice, may_leave
from rulewright.sheet.formulas import UNKNOWN, Binding, Known, Names
from rulewright.sheet.labels import BLANK, LONGEST, Labels, number
from rulewright.syntax.ast import walk

_SUMS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
_DEEPEST = 8  # formulas within formulas
_Field = typed.Stored | typed.CardField | typed.ResultName


class Terms:
    """`crowded` has the kinds of entity, and the fields, of which more than one is in view."""

    def __init__(self, labels: Labels, names: Names | None = None) -> None:
        self.labels = labels
        self.say = labels.say
        self.names: Names = names or {}
        self.crowded: set[object] = set()
        self.whole: set[str] = set()  # the lists that the move or card itself is about
        self.sources: dict[str, list[typed.Expr]] = {}  # the formulas that a name is told as

    def survey(self, *nodes: object) -> None:
        """Find where "Wounds" would not be enough, and the sheet must say whose."""
        seen: dict[object, set[object]] = defaultdict(set)
        for node in walk(*nodes):
            if isinstance(node, typed.Local | typed.Parameter):
                if isinstance(kind := types.present(node.type), types.Entity):
                    key = node.key if isinstance(node, typed.Local) else node.name
                    seen[kind.name].add(key.removesuffix(typed.early_key("")))
            elif isinstance(node, _Field) and (holder := _holder(node)):
                seen[_what(node)].add(holder.span.text)
                if isinstance(holder.type, types.Entity) and not isinstance(holder, typed.Local):
                    seen[holder.type.name].add(holder.span.text)
            if (
                isinstance(node, typed.Stored)
                and node.key
                and not isinstance(node.key, typed.Const)
            ):
                seen[node.field, "key"].add(node.key.span.text)
        self.crowded |= {what for what, spellings in seen.items() if len(spellings) > 1}

    @contextmanager
    def each(self, key: str) -> Iterator[None]:
        """Inside a loop or a filter, where "each one" is the item of the innermost."""
        alias = self.say(tr("each one"))
        outer = {name: known for name, known in self.names.items() if known.alias == alias}
        self.names.update(dict.fromkeys(outer, Known()), **{key: Known(alias=alias)})
        yield
        self.names.update(outer, **{key: Known()})

    def version(self, call: typed.Call) -> p.RoutineVersion:
        routine = self.labels.program.routines[call.routine]
        return self.labels.selection.top(routine.versions, call.below)

    def gives(self, call: typed.Call) -> typed.Expr | None:
        """What a rule returns, if that is all that it does."""
        match [node for node in self.version(call).body if not isinstance(node, typed.Reached)]:
            case [typed.Return(value=value)]:
                return value
        return None

    def inside(self, call: typed.Call) -> Terms:
        """The names of a rule that is told as its formula. No die may seem to be rolled twice."""
        version, given, inner = self.version(call), dict(call.arguments), Terms(self.labels)
        inner.crowded = set(self.crowded)
        inner.survey(version.body)
        parts = walk(version.parameters, version.body)
        uses = [node.key for node in parts if isinstance(node, typed.Local)]
        for parameter in version.parameters:
            name, known = parameter.name, Known()
            value, terms = given.get(name, parameter.default), self if name in given else inner
            calls = name not in given and any(isinstance(x, typed.Call) for x in walk(value))
            if value and not calls and (uses.count(name) < 2 or not self.rolls(value)):
                known = terms.known(value)
            inner.names[name] = known
        return inner

    def rolls(self, node: typed.Expr) -> bool:
        """Whether its words may have dice in them."""
        calls = (part for part in walk(node) if isinstance(part, typed.Call))
        told = (self.version(call) for call in calls if self._formula(call))
        return has_dice(node) or any(
            has_dice(version.body[-1], *version.parameters) for version in told
        )

    def value(self, node: typed.Expr) -> Any:
        """The value, if it is the same whenever this runs."""
        match node:
            case typed.Const():
                return node.value
            case typed.Local():
                return self.names.get(node.key, Known()).value
            case typed.CardField(card=typed.Local(key=typed.THIS_CARD)):
                return self.names.get(f"{typed.THIS_CARD}.{node.field.name}", Known()).value
            case typed.Call():
                if isinstance(given := self.gives(node), typed.Const):
                    return given.value
            case typed.ListOf(items=()):
                return ()
            case typed.Negative() if (inner := self.value(node.operand)) is not UNKNOWN:
                return -inner
            case typed.Not() if (inner := self.value(node.operand)) is not UNKNOWN:
                return not inner
            case typed.Conditional() if (holds := self.value(node.condition)) is not UNKNOWN:
                return self.value(node.then if holds else node.otherwise)
            case typed.Arithmetic():
                total = self.value(node.first)
                for sign, operand in node.rest:
                    other = self.value(operand)
                    if type(total) is not int or type(other) is not int or abs(total) > 10**18:
                        return UNKNOWN
                    total = _SUMS[sign](total, other) if other or sign != "/" else UNKNOWN
                return total
            case typed.Builtin(name="max" | "min" | "abs"):
                numbers = [self.value(argument) for argument in node.arguments]
                if all(type(number) is int for number in numbers):
                    return {"max": max(numbers), "min": min(numbers)}.get(
                        node.name, abs(numbers[0])
                    )
            case typed.Compare() if node.operator in COMPARISONS:
                sides = self.value(node.left), self.value(node.right)
                ordered = node.operator in ("==", "!=") or None not in sides
                if UNKNOWN not in sides and ordered:
                    return COMPARISONS[node.operator](*sides)
            case typed.Logic():
                values, decisive = [self.value(x) for x in node.operands], node.operator == "or"
                if decisive in values or UNKNOWN not in values:
                    return decisive if decisive in values else not decisive
        return UNKNOWN

    def known(self, node: typed.Expr) -> Known:
        if (value := self.value(node)) is not UNKNOWN:
            return self.fixed(node.type, value)
        if self.labels.depth >= _DEEPEST:
            return Known()
        self.labels.depth += 1
        known = self._known(node)
        self.labels.depth -= 1
        fits = len(known.words or "") <= LONGEST or node.type == types.TEXT
        return known if fits else Known()

    def fixed(self, type: types.Type, value: Any) -> Known:
        several = isinstance(value, tuple) and len(value) > 1
        words = self.labels.constant(type, value)
        return Known(words, value, Binding.PHRASE if several else Binding.ATOM)

    def words(self, node: typed.Expr) -> str | None:
        return self.known(node).words

    def phrase(self, words: Phrase) -> Known:
        return Known(self.say(words), binding=Binding.PHRASE)

    def condition(self, node: typed.Expr, holds: bool = True) -> str | None:
        return conditions.condition(self, node, holds).words

    def text(self, node: typed.Wording) -> str:
        return wordings.text(self, node)

    def _known(self, node: typed.Expr) -> Known:
        labels = self.labels
        match node:
            case typed.Local():
                return self.names.get(node.key) or Known(labels.noun(node.label))
            case typed.Stored() | typed.CardField() | typed.ResultName():
                return Known(self.place(node))
            case typed.Every():
                return Known(labels.kind(node.type))
            case typed.Wording():
                return Known(self.text(node))
            case typed.Total():
                return self._total(node.pool)
            case typed.Roll(faces=int(faces)):
                count = "" if node.count is None else self.words(node.count)
                if count is None:
                    return self.phrase(tr("a pool of d{sides}", sides=faces))
                return Known(f"{count}d{faces}" if count.isdigit() or not count else (
                    f"[{count}] d{faces}"
                ))  # fmt: skip
            case typed.Arithmetic() if not labels.flow.changes_its_own_terms(node):
                return self._sum(node)
            case typed.Negative() if inner := self.known(node.operand).within():
                return Known(f"−{inner}", binding=Binding.PRODUCT)
            case typed.ListOf(items=(only,)):
                known = self.known(only)
                return Known(known.words, binding=known.binding)
            case typed.ListOf():
                items = tuple(self.known(x).within(Binding.SUM, leads=True) for x in node.items)
                return Known(self.say(items) if all(items) else None, binding=Binding.PHRASE)
            case typed.Range():
                low, high = self.known(node.low).within(), self.known(node.high).within()
                if low and high:
                    plain = low.isdigit() and high.isdigit()
                    return Known(f"{low}–{high}", binding=Binding.ATOM if plain else Binding.PHRASE)
            case typed.Query():
                return reach.filtered(self, node)
            case typed.Conditional() if node.type != types.BOOL:
                if (holds := self.value(node.condition)) is not UNKNOWN:
                    return self.known(node.then if holds else node.otherwise)
                test = conditions.condition(self, node.condition).within()
                a, b = (self.known(x).within() for x in (node.then, node.otherwise))
                if test and a and b:
                    return self.phrase(tr("{a} if {test}, else {b}", a=a, test=test, b=b))
            case typed.Call() if formula := self._formula(node):
                return self.inside(node).known(formula)
            case typed.Call() if isinstance(label := self.version(node).label, Phrase):
                name = self.say(label)
                if node.below is not None:
                    name = self.say(tr("{label} as it was before this change", label=name))
                return Known(labels.aside(name, reach.arguments(self, node)))
            case typed.Builtin() if not labels.flow.changes_its_own_terms(node):
                return self._builtin(node)
        return Known()

    def _formula(self, call: typed.Call) -> typed.Expr | None:
        """What a rule without a label gives, if that is one formula and it changes nothing."""
        version = self.version(call)
        if not version.body or (isinstance(version.label, Phrase) and call.below is None):
            return None
        *steps, last = version.body
        if not isinstance(last, typed.Return) or may_leave(*steps):
            return None
        nodes = list(walk(version.body))
        if any(
            isinstance(x, typed.Call | typed.ActionCall | typed.Emit) or changed_by(x)
            for x in nodes
        ):
            return None
        own = {x.target.key for x in nodes if isinstance(x, typed.Let)}
        if any(isinstance(x, typed.Local) and x.key in own for x in walk(last)):
            return None
        return None if self.labels.flow.of(call).writes else last.value

    def place(self, node: _Field) -> str | None:
        if isinstance(node, typed.ResultName):
            name = self.labels.noun(node.label)
        else:
            name = None if node.field.hidden else self.labels.written(node.field.label)
        if not name:
            return None
        details = []
        holder = _holder(node)
        whose = holder.type.name if holder and isinstance(holder.type, types.Entity) else None
        if holder and self.crowded & {_what(node), whose}:
            details.append(self.which(holder) or BLANK)
        if isinstance(node, typed.Stored) and node.key:
            kind = None if (node.field, "key") in self.crowded else self.labels.kind(node.key.type)
            details.append(self.which(node.key) or (f"[{kind}]" if kind else BLANK))
        return self.labels.aside(name, details)

    def which(self, node: typed.Expr) -> str | None:
        """Words that tell an entity, card or value from others of its kind."""
        known = self.known(node)
        if known.words or known.alias:
            return known.within(leads=True) or known.alias
        if known.is_choice:
            return self.say(tr("the one chosen"))
        if not isinstance(node, typed.Local):
            return None
        if isinstance(node.label, Phrase):
            return self.labels.quoted(self.say(node.label).replace("？", "?").partition("?")[0])
        return self.labels.written(node.key.partition("#")[0])

    def _sum(self, node: typed.Arithmetic) -> Known:
        left = self.known(node.first)
        for sign, operand in node.rest:
            right = self.known(operand)
            if not left.words or not right.words:
                return Known()
            if sign in "+-" and isinstance(right.value, int) and right.value <= 0:
                if not right.value:
                    continue
                sign, right = "-" if sign == "+" else "+", Known(number(-right.value))
            if sign == "/":
                a, b = left.within(), right.within()
                left = self.phrase(tr("{a} ÷ {b}, rounded down", a=a, b=b))
            elif sign in "+-":
                a = left.within(Binding.SUM, leads=True)
                b = right.within(Binding.SUM if sign == "+" else Binding.PRODUCT)
                left = Known(f"{a} {'+' if sign == '+' else '−'} {b}", binding=Binding.SUM)
            else:
                a, b = left.within(Binding.PRODUCT, leads=True), right.within()
                left = Known(f"{a} × {b}", binding=Binding.PRODUCT)

        return Known(left.words, binding=left.binding)

    def _total(self, items: typed.Expr) -> Known:
        """Dice stand for their sum."""
        known = self.known(items)
        if types.is_pool(items.type) and not isinstance(items, typed.ListOf):
            return replace(known, value=UNKNOWN)
        words = known.within()
        return self.phrase(tr("the sum of {things}", things=words)) if words else Known()

    def _builtin(self, node: typed.Builtin) -> Known:
        if node.name == "sum":
            return self._total(node.arguments[0])
        given = [self.known(argument).within() for argument in node.arguments[:3]]
        if node.name == "reroll":
            given = given[:2]
        if not all(given):
            return Known()
        pool = types.is_pool(node.arguments[0].type)
        match node.name, given:
            case "size", [_] if not pool and not isinstance(node.arguments[0], typed.ListOf):
                if self.known(node.arguments[0]).binding != Binding.ATOM:
                    return self.phrase(tr("the count of {things}", things=given[0]))
                words = tr("the count of “{label}”", label=given[0])
                return Known(self.say(words))
            case "highest", [a]:
                return self.phrase(tr("the highest of {dice}", dice=a))
            case "lowest", [a]:
                return self.phrase(tr("the lowest of {dice}", dice=a))
            case "keep_highest", [a, b]:
                return self.phrase(tr("the best {count} of {dice}", dice=a, count=b))
            case "keep_lowest", [a, b]:
                return self.phrase(tr("the worst {count} of {dice}", dice=a, count=b))
            case "count", [a, b] if pool:
                return self.phrase(
                    tr("{dice}, counting the dice that show {faces}", dice=a, faces=b)
                )
            case "reroll", [a, b]:
                return self.phrase(tr("{dice}, rerolling {faces} once", dice=a, faces=b))
            case "max", [a, b]:
                return self.phrase(tr("the greater of {a} and {b}", a=a, b=b))
            case "min", [a, b]:
                return self.phrase(tr("the lesser of {a} and {b}", a=a, b=b))
            case "abs", [_] if isinstance(gap := node.arguments[0], typed.Arithmetic):
                if [sign for sign, _ in gap.rest] == ["-"]:
                    a, b = (self.known(x).within() for x in (gap.first, gap.rest[0][1]))
                    return self.phrase(tr("the gap between {a} and {b}", a=a, b=b))
        return Known()

    def clamped(self, node: typed.Expr, type: types.Type) -> Known:
        """The value once it is put where only `type` fits."""
        known, kept, had = self.known(node), types.element(type), types.element(node.type)
        if not isinstance(kept, types.Int) or not isinstance(had, types.Int):
            return known
        if isinstance(known.value, int):
            return self.fixed(type, kept.clamp(known.value))
        low = kept.low if had.low is None or had.low not in kept else None
        high = kept.high if had.high is None or had.high not in kept else None
        if not (limit := self.limit(types.Int(low, high))) or known.value is None:
            return known
        if not (words := known.within()) or isinstance(types.present(type), types.List):
            return Known()
        return self.phrase(tr("{value}, but {limit}", value=words, limit=limit))

    def limit(self, kind: types.Type) -> str | None:
        match kind:
            case types.Int(low=int(low), high=int(high)):
                return self.say(tr("kept from {low} to {high}", low=number(low), high=number(high)))
            case types.Int(low=int(low)):
                return self.say(tr("at least {low}", low=number(low)))
            case types.Int(high=int(high)):
                return self.say(tr("at most {high}", high=number(high)))
        return None


def _holder(node: _Field) -> typed.Expr | None:
    if isinstance(node, typed.Stored):
        return node.owner
    return node.card if isinstance(node, typed.CardField) else node.result


def _what(node: _Field) -> object:
    return ("result", node.name) if isinstance(node, typed.ResultName) else node.field
