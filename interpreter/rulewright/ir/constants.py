"""The value of an expression that is known before play."""

from __future__ import annotations

from types import EllipsisType

from rulewright import limits
from rulewright.i18n.phrase import Phrase, Text
from rulewright.i18n.voice import SOURCE
from rulewright.ir import typed, types
from rulewright.ir.program import Program
from rulewright.ir.value import Value
from rulewright.syntax.ast import walk


def value_of(program: Program, node: typed.Expr) -> Value | EllipsisType:
    """`...` if only play can tell."""
    match node:
        case typed.Const():
            value: Value = node.value
            return value
        case typed.Wording(values=()):
            phrase = Phrase(node.message)
            return Text(SOURCE.say(phrase), phrase)
        case typed.Every() if node.name in program.enums:
            return tuple(program.enums[node.name].members)
        case typed.ListOf():
            items = [it for item in node.items if (it := value_of(program, item)) is not ...]
            return tuple(items) if len(items) == len(node.items) else ...
        case typed.Range():
            low, high = value_of(program, node.low), value_of(program, node.high)
            if isinstance(low, int) and isinstance(high, int) and high - low < limits.LIST_LENGTH:
                return tuple(range(low, high + 1))
        case (
            typed.Arithmetic(type=types.Int(constant=int(known)))
            | typed.Negative(type=types.Int(constant=int(known)))
        ):
            plain = typed.Const | typed.Arithmetic | typed.Negative
            return known if all(isinstance(part, plain) for part in walk(node)) else ...
    return ...
