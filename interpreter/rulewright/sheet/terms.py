"""Putting values and conditions into words. What would only read as code has none: `None`.

A name stands for what is known of it: a fixed value, as in `hurt(hero, 2)`, or else its label, or
else the words for what it was set to.
"""

from __future__ import annotations

import operator
from dataclasses import dataclass
from typing import Any

from rulewright.analysis import code, types
from rulewright.analysis import program as p
from rulewright.i18n.phrase import Named, Phrase, Shown, tr
from rulewright.runtime.expressions import COMPARISONS
from rulewright.sheet.labels import BLANK, Labels, is_question, number
from rulewright.syntax.ast import Node, walk

UNKNOWN: Any = ...
_LONGEST = 110  # characters; a longer formula is no handout's
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_SUMS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
_OPPOSITE = {"==": "!=", "<": ">=", ">": "<=", "in": "not in"}
_OPPOSITE |= {second: first for first, second in _OPPOSITE.items()}


@dataclass(frozen=True)
class Known:
    words: str | None = None
    value: Any = UNKNOWN
    is_sum: bool = False
    is_choice: bool = False


Names = dict[str, Known]


class Terms:
    def __init__(self, labels: Labels, names: Names | None = None) -> None:
        self.labels = labels
        self.say = labels.say
        self.names: Names = names or {}

    def version(self, call: code.Call) -> p.RoutineVersion:
        routine = self.labels.program.routines[call.routine]
        return self.labels.selection.top(routine.versions, call.below)

    def _gives(self, call: code.Call) -> code.Expr | None:
        """What a rule returns, if that is all that it does."""
        match [node for node in self.version(call).body if not isinstance(node, code.Reached)]:
            case [code.Return(value=value)]:
                return value
        return None

    def _inside(self, call: code.Call) -> Terms:
        return Terms(self.labels, {name: self.known(value) for name, value in call.arguments})

    def _spelt_out(self, node: code.Expr, holds: bool) -> str | None:
        """A rule that only compares two things is clearer as that comparison than as its label."""
        if not isinstance(node, code.Call):
            return None
        test = self._gives(node)
        if not isinstance(test, code.Compare) or any(isinstance(x, code.Call) for x in walk(test)):
            return None
        return self._inside(node).condition(test, holds)

    def known(self, node: code.Expr) -> Known:
        if isinstance(node, code.Local) and node.key in self.names:
            return self.names[node.key]
        return Known(self.words(node), self.value(node), isinstance(node, code.Arithmetic))

    def value(self, node: code.Expr) -> Any:
        """The value, if it is the same whenever this runs."""
        match node:
            case code.Const():
                return node.value
            case code.Local():
                return self.names.get(node.key, Known()).value
            case code.CardField(card=code.Local(key=code.THIS_CARD)):
                return self.names.get(f"{code.THIS_CARD}.{node.field.name}", Known()).value
            case code.Call():
                if isinstance(given := self._gives(node), code.Const):
                    return given.value
            case code.ListOf(items=()):
                return ()
            case code.Negative() if (inner := self.value(node.operand)) is not UNKNOWN:
                return -inner
            case code.Not() if (inner := self.value(node.operand)) is not UNKNOWN:
                return not inner
            case code.Arithmetic():
                total = self.value(node.first)
                for sign, operand in node.rest:
                    other = self.value(operand)
                    if UNKNOWN in (total, other) or sign not in _SUMS or abs(total) > 10**18:
                        return UNKNOWN
                    total = _SUMS[sign](total, other)
                return total
            case code.Builtin(name="max" | "min"):
                numbers = [self.value(argument) for argument in node.arguments]
                if all(type(number) is int for number in numbers):
                    return (max if node.name == "max" else min)(numbers)
            case code.Compare(operator="in", right=code.Every()):  # it has not been deleted
                return True
            case code.Compare() if node.operator in COMPARISONS:
                sides = self.value(node.left), self.value(node.right)
                ordered = node.operator in ("==", "!=") or None not in sides
                if UNKNOWN not in sides and ordered:
                    return COMPARISONS[node.operator](*sides)
            case code.Logic():
                values, decisive = [self.value(x) for x in node.operands], node.operator == "or"
                if decisive in values or UNKNOWN not in values:
                    return decisive if decisive in values else not decisive
        return UNKNOWN

    def words(self, node: code.Expr) -> str | None:
        if (value := self.value(node)) is not UNKNOWN:
            return self.labels.constant(node.type, value)
        words = self._words(node)
        return words if words and (len(words) <= _LONGEST or node.type == types.TEXT) else None

    def _words(self, node: code.Expr) -> str | None:
        labels = self.labels
        match node:
            case code.Local():
                known = self.names.get(node.key)
                return known.words if known else labels.noun(node.label)
            case code.Stored():
                return self.place(node)
            case code.CardField():
                return None if node.field.hidden else labels.written(node.field.label)
            case code.ResultName():
                return labels.noun(node.label)
            case code.Every():
                return labels.kind(node.type)
            case code.Wording():
                return self.text(node)
            case code.Total():
                return self.words(node.pool)
            case code.Roll(faces=int(faces)):
                count = "" if node.count is None else self.words(node.count)
                if count is None:
                    return self.say(tr("a pool of d{sides}", sides=faces))
                if count and not count.isdigit():
                    return f"[{count}] d{faces}"
                return f"{count}d{faces}"
            case code.Arithmetic():
                return self._sum(node)
            case code.Negative() if inner := self._operand(node.operand, True):
                return f"−{inner}"
            case code.ListOf():
                items = tuple(self.words(item) for item in node.items)
                return self.say(items) if all(items) else None
            case code.Range() if (low := self.words(node.low)) and (high := self.words(node.high)):
                return f"{low}–{high}"
            case code.Conditional() if node.type != types.BOOL:
                if (holds := self.value(node.condition)) is not UNKNOWN:
                    return self.words(node.then if holds else node.otherwise)
                test, then = self.condition(node.condition), self.words(node.then)
                if test and then and (other := self.words(node.otherwise)):
                    return self.say(tr("{a} if {test}, else {b}", a=then, test=test, b=other))
            case code.Call() if isinstance(label := self.version(node).label, Phrase):
                return labels.aside(self.say(label), self.arguments(node))
            case code.Call():
                return self._result(node)
            case code.Builtin():
                return self._builtin(node)
        return None

    def _result(self, call: code.Call) -> str | None:
        """The formula of a rule without a label, if it has just one and that calls no other."""
        body = self.version(call).body
        nodes = list(walk(body))
        returns = [node for node in nodes if isinstance(node, code.Return)]
        if len(returns) != 1 or returns[0] is not body[-1] or returns[0].value is None:
            return None
        if any(isinstance(node, code.Call | code.Assign) for node in nodes):
            return None
        words = self._inside(call).words(returns[0].value)
        return f"({words})" if words and isinstance(returns[0].value, code.Arithmetic) else words

    def place(self, node: code.Stored) -> str | None:
        name = None if node.field.hidden else self.labels.written(node.field.label)
        if name and node.key and self.value(node.key) is not UNKNOWN:
            return self.labels.aside(name, [self.words(node.key) or BLANK])
        return name

    def _operand(self, node: code.Expr, tight: bool) -> str | None:
        known = self.known(node)
        loose = isinstance(node, code.Conditional) or (
            tight and known.is_sum and known.value is UNKNOWN
        )
        return f"({known.words})" if known.words and loose else known.words

    def _sum(self, node: code.Arithmetic) -> str | None:
        words = self._operand(node.first, node.rest[0][0] in "*/")
        for sign, operand in node.rest:
            value = self.value(operand)
            if sign in "+-" and isinstance(value, int) and value <= 0:
                more = f" {'−' if sign == '+' else '+'} {number(-value)}" if value else ""
            elif other := self._operand(operand, sign != "+"):
                more = f" {_SIGNS[sign]} {other}"
            else:
                return None
            words = words and words + more
        return words

    def _builtin(self, node: code.Builtin) -> str | None:
        given = [self.words(argument) for argument in node.arguments]
        if not all(given):
            return None
        match node.name, given:
            case (("sum" | "size"), [a]):
                pool = isinstance(kind := node.arguments[0].type, types.List) and kind.pool
                return a if node.name == "sum" or not pool else None
            case "highest", [a]:
                return self.say(tr("the highest of {dice}", dice=a))
            case "lowest", [a]:
                return self.say(tr("the lowest of {dice}", dice=a))
            case "keep_highest", [a, b]:
                return self.say(tr("the best {count} of {dice}", dice=a, count=b))
            case "keep_lowest", [a, b]:
                return self.say(tr("the worst {count} of {dice}", dice=a, count=b))
            case "count", [a, b]:
                return self.say(tr("{dice}, counting the dice that show {faces}", dice=a, faces=b))
            case "reroll", [a, b, *_]:
                return self.say(tr("{dice}, rerolling {faces}", dice=a, faces=b))
            case "max", [a, b]:
                return self.say(tr("the greater of {a} and {b}", a=a, b=b))
            case "min", [a, b]:
                return self.say(tr("the lesser of {a} and {b}", a=a, b=b))
            case "abs", [_] if isinstance(gap := node.arguments[0], code.Arithmetic):
                if [sign for sign, _ in gap.rest] == ["-"]:
                    a, b = self.words(gap.first), self.words(gap.rest[0][1])
                    return self.say(tr("the gap between {a} and {b}", a=a, b=b))
        return None

    def arguments(self, call: code.Call) -> list[str]:
        """Those that tell a reader something: values, not who or what they are about."""
        found: list[str] = []
        given, version = dict(call.arguments), self.version(call)
        usual = {each.name: each.default for each in version.parameters}
        for slot in version.signature or ():
            counts, default = isinstance(slot.type, types.Int), usual.get(slot.name)
            if counts and found and isinstance(default, code.Const) and default.value:
                given.setdefault(slot.name, default)
            if slot.name not in given or isinstance(types.element(slot.type), types.Entity):
                continue
            if (
                not counts
                and self.value(given[slot.name]) is UNKNOWN
                and _is_name(given[slot.name])
            ):
                continue
            words, name = self.words(given[slot.name]), self.labels.noun(slot.label)
            if words == name:
                continue
            if slot.type == types.BOOL:
                words = name if self.value(given[slot.name]) is True else None
            elif words and name and words.isdigit():
                words = self.labels.pair(name, words)
            if words and words.isdigit() and found and not found[-1][-1].isdigit():
                words = f"{found.pop()}\N{NO-BREAK SPACE}{words}"
            found += [words] if words else []
        return found

    def text(self, node: code.Wording) -> str:
        """A placeholder becomes its value, or the label of what it stands for, in brackets."""
        values = {path: self._placeholder(value) for path, value in node.values}
        return self.say(Phrase(node.message, values)).replace(f"{BLANK}.", BLANK)

    def _placeholder(self, node: code.Expr) -> Shown:
        if (value := self.value(node)) is not UNKNOWN:
            if isinstance(value, int) or value is None:
                return value
            return Named(str(value), self.labels.constant(node.type, value))
        if isinstance(node, code.Stored) and node.owner and node.field.name == "name":
            node = node.owner
        words = self.words(node) or self.labels.kind(node.type)
        if not words and isinstance(node, code.Local):
            words = self.labels.written(node.key.partition("#")[0])
        return f"[{words}]" if words and len(words) <= _LONGEST else BLANK

    def question(self, node: code.Expr) -> str | None:
        """A condition that is one labelled thing, and so is answered with yes or no."""
        match node:
            case code.Ask():
                return self.text(node.prompt)
            case code.Call() if self._spelt_out(node, True):
                return None
            case code.Call() | code.Stored() | code.Local() | code.CardField() | code.ResultName():
                return self.words(node)
        return None

    def condition(self, node: code.Expr, holds: bool = True) -> str | None:
        words = self._condition(node, holds)
        return words if words and len(words) <= 2 * _LONGEST else None

    def _condition(self, node: code.Expr, holds: bool) -> str | None:
        match node:
            case code.Not():
                return self.condition(node.operand, not holds)
            case code.Logic():
                open = [x for x in node.operands if self.value(x) is UNKNOWN]
                parts = [self.condition(x, holds) for x in open]
                if len(open) > 1:
                    parts = [x for x, y in zip(parts, open, strict=True) if _is_simple(y)]
                both, told = (node.operator == "and") == holds, [x for x in parts if x]
                if not told or (both and len(told) < len(open)):
                    return None
                words = told[0]
                for b in told[1:]:
                    joined = tr("{a}, and {b}", a=words, b=b) if both else None
                    words = self.say(joined or tr("{a}, or {b}", a=words, b=b))
                if len(told) < len(open):
                    return self.say(tr("{a}, or in certain other cases", a=words))
                return words
            case code.Compare():
                return self._comparison(node, node.operator if holds else _OPPOSITE[node.operator])
            case code.Builtin(name="any", arguments=(items,)):
                return self._presence(items, holds)
        if not (label := self.question(node)):
            return self._spelt_out(node, holds)
        if is_question(label):
            said = (
                tr("“{label}” — yes", label=label) if holds else tr("“{label}” — no", label=label)
            )
            return self.say(said)
        return self.labels.quoted(label) if holds else self.say(tr("not “{label}”", label=label))

    def _presence(self, node: code.Expr, holds: bool) -> str | None:
        if isinstance(node, code.Local) and self.known(node).is_choice:
            return self.say(tr("one was chosen") if holds else tr("none was chosen"))
        if not isinstance(node, code.Stored | code.Call) or not (label := self.words(node)):
            return None
        if holds:
            return self.say(tr("there is any “{label}”", label=label))
        return self.say(tr("there is no “{label}”", label=label))

    def _comparison(self, node: code.Compare, sign: str) -> str | None:
        if self.value(node.right) is None:
            return self._presence(node.left, sign == "!=")
        a, b = self.words(node.left), self.words(node.right)
        if not a or not b or a == b:
            return None
        if isinstance(node.left, code.Roll | code.Total) and has_dice(node.left):
            a = self.say(tr("a roll of {dice}", dice=a))
        elif isinstance(node.left, code.Builtin) and node.left.name == "size":
            a = self.say(tr("the count of “{label}”", label=a))
        if isinstance(self.value(node.left), int) and sign in _MIRRORED:
            a, b, sign = b, a, _MIRRORED[sign]
        if isinstance(node.right, code.ListOf) and sign in ("in", "not in"):
            b = " / ".join(self.labels.quoted(self.words(x) or BLANK) for x in node.right.items)
            sign = "==" if sign == "in" else "!="
        elif isinstance(types.present(node.right.type), types.Enum) and sign in ("==", "!="):
            b = self.labels.quoted(b)
        phrases = {
            "==": tr("{a} is {b}", a=a, b=b),
            "!=": tr("{a} is not {b}", a=a, b=b),
            "<": tr("{a} is below {b}", a=a, b=b),
            "<=": tr("{a} is {b} or less", a=a, b=b),
            ">": tr("{a} is above {b}", a=a, b=b),
            ">=": tr("{a} is {b} or more", a=a, b=b),
            "in": tr("{a} is among “{b}”", a=a, b=b),
            "not in": tr("{a} is not among “{b}”", a=a, b=b),
        }
        return self.say(phrases[sign])


def has_dice(*nodes: Node) -> bool:
    return any(isinstance(part, code.Roll) for part in walk(*nodes))


def _is_name(node: code.Expr) -> bool:
    return isinstance(node, code.Local | code.Stored | code.ResultName)


def _is_simple(node: code.Expr) -> bool:
    """Whether it can stand beside another condition without brackets."""
    return (
        _is_simple(node.operand) if isinstance(node, code.Not) else not isinstance(node, code.Logic)
    )
