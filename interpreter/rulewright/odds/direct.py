"""Running a function that only calls our own Python, such as a bare roll, without compiling it.

Python takes longer to compile such a function than its odds take to work out.
"""

from __future__ import annotations

from typing import Any

from rulewright.compiler.codegen import Compiled
from rulewright.ir import core
from rulewright.runtime.transaction import OutOfSteps, Run

_LONGEST = 6  # statements


def direct(function: core.Function) -> Compiled | None:
    """None if it has anything else, or is long."""
    steps = [it for it in function.body if isinstance(it, core.Set | core.Charge)]
    if len(steps) != len(function.body) or len(steps) > _LONGEST:
        return None
    values = [it.value if isinstance(it, core.Set) else it.at for it in steps]
    if not all(map(_is_direct, (*values, function.result))):
        return None

    def call(run: Run, *arguments: object) -> object:
        names = dict(zip(function.parameters, arguments, strict=True))
        for step in steps:
            if isinstance(step, core.Set):
                names[step.name] = _value(step.value, run, names)
            else:
                run.steps -= step.steps
                if run.steps < 0:
                    raise OutOfSteps(_value(step.at, run, names))
        return _value(function.result, run, names)

    return call


def _is_direct(node: core.Expr) -> bool:
    if isinstance(node, core.Op):
        slots = core.slots(len(node.operands))
        is_a_call = node.name == "pack" or node.code in (f"{{f}}({slots})", f"{{f}}(run, {slots})")
        return is_a_call and all(map(_is_direct, node.operands))
    if isinstance(node, core.Roll):
        return _is_direct(node.faces) and _is_direct(node.count or core.NONE)
    return isinstance(node, core.Const) or (isinstance(node, core.Var) and not node.freezes)


def _value(node: Any, run: Run, names: dict[str, object]) -> Any:
    kind = type(node)
    if kind is core.Const:
        return node.value
    if kind is core.Var:
        return names[node.name]
    if kind is core.Roll:
        count, faces = node.count and _value(node.count, run, names), _value(node.faces, run, names)
        chance = run.chance
        return chance.pool(count, faces, node.span) if node.count else chance.roll(faces, node.span)
    operands = [_value(operand, run, names) for operand in node.operands]
    if node.name == "pack":
        return tuple(operands)
    work = node.constants["f"]
    return work(run, *operands) if node.code.startswith("{f}(run") else work(*operands)
