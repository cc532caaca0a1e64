"""Showing the parts of a number: `2d6 [3, 4] + Power 2 = 9`.

The widest sum around a roll becomes one event. Its fixed parts are worked out here, once.
"""

from __future__ import annotations

from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.ir import typed, types
from rulewright.ir.selection import Selection
from rulewright.runtime.events import Operand, Part, Shape, Worded

# Players read these, so they are translated like any of the tool's words.
_SPELT_OUT = {
    "sum": tr("sum"),
    "highest": tr("highest"),
    "lowest": tr("lowest"),
    "keep_highest": tr("keep_highest"),
    "keep_lowest": tr("keep_lowest"),
    "count": tr("count"),
    "min": tr("min"),
    "max": tr("max"),
    "abs": tr("abs"),
    "divide_up": tr("divide_up"),
    "join": tr("join"),
}
# What is done to a pool is told in the handout's words.
_WORDED = {
    "highest": tr("the highest of {dice}", dice=None),
    "lowest": tr("the lowest of {dice}", dice=None),
    "keep_highest": tr("the best {count} of {dice}", dice=None, count=None),
    "keep_lowest": tr("the worst {count} of {dice}", dice=None, count=None),
    "count": tr("{dice}, counting the dice that show {faces}", dice=None, faces=None),
}
_SIGNS = {"+": " + ", "-": " − ", "*": " × ", "/": " / ", "%": " % "}


def _is_numeric(type: types.Type) -> bool:
    return isinstance(type.item if isinstance(type, types.List) else type, types.Int)


def _operands(node: typed.Expr) -> tuple[typed.Expr, ...]:
    """The parts of a node that a working spells out."""
    match node:
        case typed.Arithmetic(type=types.Int()):
            return (node.first, *(operand for _, operand in node.rest))
        case typed.Negative():
            return (node.operand,)
        case typed.Total():
            return (node.pool,)
        case typed.Builtin() if node.name in _SPELT_OUT and _is_numeric(node.arguments[0].type):
            return node.arguments
    return ()


def involves_dice(node: typed.Expr) -> bool:
    """Whether a node rolls, or works something out from a pool that was rolled earlier."""
    return isinstance(node, typed.Roll | typed.RollValue) or any(
        involves_dice(part) or (isinstance(part, typed.Local) and types.is_pool(part.type))
        for part in _operands(node)
    )


def is_a_sum(node: typed.Expr) -> bool:
    return bool(_operands(node))


def _is_more_than_a_face(node: typed.Expr) -> bool:
    is_counted = isinstance(node, typed.Roll) and node.suffixes and isinstance(node.type, types.Int)
    return bool(is_counted) or isinstance(node, typed.RollValue)


class Working:
    """`operands` are the nodes whose values fill the `shape`, and `spelt` those around them."""

    def __init__(self, selection: Selection, node: typed.Expr, label: Shown) -> None:
        self._selection = selection
        self._parts: list[Part] = []
        self.operands: list[typed.Expr] = []
        self.spelt: list[typed.Expr] = []
        self._spell(node)
        self.shape = Shape(self._parts, label, is_a_sum(node) or _is_more_than_a_face(node))

    def _spell(self, node: typed.Expr, *, is_named: bool = True) -> None:
        parts = self._parts
        match node:
            case typed.Const() | typed.Range(low=typed.Const(), high=typed.Const()):
                parts.append(str(node.value) if isinstance(node, typed.Const) else node.span.text)
            case typed.ListOf(items=(inner,)) | typed.Total(pool=inner):
                self._spell(inner, is_named=is_named)
            case typed.Negative():
                parts.append("−")
                self._bracketed(node.operand, node)
            case typed.Arithmetic() if _operands(node):
                self._bracketed(node.first, node)
                for sign, operand in node.rest:
                    parts.append(_SIGNS[sign])
                    self._bracketed(operand, node)
            case typed.Builtin() if node.name in _WORDED and types.is_pool(node.arguments[0].type):
                for at, argument in enumerate(node.arguments):
                    parts.append(", " if at else Worded(_WORDED[node.name]))
                    self._spell(argument, is_named=not at)
                parts.append(")")
            case typed.Builtin() if _operands(node):
                for at, argument in enumerate(node.arguments):
                    parts.append(", " if at else Joined((_SPELT_OUT[node.name], "(")))
                    self._spell(argument)
                parts.append(")")
            case _:
                parts.append(Operand(self._label(node) if is_named else None, self._die(node)))
                self.operands.append(node)
                return
        self.spelt.append(node)

    def _bracketed(self, inner: typed.Expr, outer: typed.Expr) -> None:
        needed = isinstance(inner, typed.Arithmetic) and (
            inner.rest[0][0] in "+-"
            or not isinstance(outer, typed.Arithmetic)
            or outer.rest[0][0] in "*/%"
        )
        needed = needed or isinstance(inner, typed.RollValue)
        self._parts.append("(" * needed)
        self._spell(inner)
        self._parts.append(")" * needed)

    def _label(self, node: typed.Expr) -> Shown:
        match node:
            case typed.Local() | typed.ResultName():
                return node.label
            case typed.Stored() | typed.CardField():
                return self._selection.field(node.field).label
            case typed.Call():
                return self._selection.program.routines[node.routine].label
            case typed.Builtin(name="size"):
                return self._label(node.arguments[0])
        return None

    def _die(self, node: typed.Expr) -> str | None:
        """A roll that gives a `Thrown` names its own."""
        if isinstance(node, typed.Roll) and isinstance(node.faces, int):
            return f"d{node.faces}"
        return "d" if isinstance(node, typed.Roll | typed.RollValue) else None
