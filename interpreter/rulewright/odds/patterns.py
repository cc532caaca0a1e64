"""Shapes of the core that exact odds have a short way for."""

from __future__ import annotations

from rulewright import limits
from rulewright.ir import core
from rulewright.ir.core import ACTS, ASKS, CHANCE, NONE, RISK, Const, Expr, Var
from rulewright.runtime.dice import gives_a_number
from rulewright.syntax.dice import Suffix

WRITES = ACTS & ~CHANCE
NEEDED = ASKS | RISK | WRITES  # what cannot be left out


def is_one(node: Expr) -> bool:
    """Whether it is a single chance, but for its operands."""
    is_thrown = isinstance(node, core.Op) and node.name in ("throw", "total")
    return is_thrown or isinstance(node, core.Roll | core.Call)


def _suffixes(throw: core.Op) -> tuple[Suffix, ...]:
    suffixes = throw.operands[2]
    assert isinstance(suffixes, Const) and isinstance(suffixes.value, tuple)
    return suffixes.value


def is_die_by_die(node: core.Op) -> bool:
    """Whether it is a pool of known dice, each of which falls as it would alone."""
    if node.name != "throw" or not (gives_a_pool(node) and isinstance(node.operands[1], Const)):
        return False
    return all(it.kind in ("ro", "rr", "mi", "ma", "!!") for it in _suffixes(node))


def is_empty(node: Expr) -> bool:
    return isinstance(node, Const) and node.value == ()


def mentions(node: core.Node, name: str) -> bool:
    return any(isinstance(it, Var | core.Set) and it.name == name for it in core.walk(node))


def gives_a_pool(throw: core.Op) -> bool:
    count = throw.operands[0]
    return not gives_a_number(None if count is NONE else count, _suffixes(throw))


def is_harmless(node: core.Op) -> bool:
    """Whether it does nothing but give a value. A text can be too long and a sum too large, but
    not one that is made of rolls alone."""
    if node.name not in ("text", "sum") or not node.effects & NEEDED:
        return not node.effects & NEEDED
    (rolled,) = node.operands
    if node.name == "text":
        return not any(isinstance(it, core.Load) or _is_named(it) for it in core.walk(rolled))
    if isinstance(rolled, core.Op) and rolled.name == "throw":
        return all((it.number or 0) <= limits.SIDES for it in _suffixes(rolled))
    return isinstance(rolled, core.Roll) and isinstance(rolled.faces, Const)


def _is_named(node: core.Node) -> bool:
    return isinstance(node, Var) and not node.name.startswith("!")


def sets_a_name(node: Expr) -> bool:
    """Other than a temporary of its own."""
    names = (it.name for it in core.walk(node) if isinstance(it, core.Set))
    return any(name[0] != "!" or not name[1].isdigit() for name in names)
