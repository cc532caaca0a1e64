"""Running a function that only calls our own Python, such as a bare roll, without compiling it.

Python takes longer to compile such a function than its odds take to work out.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from rulewright.compiler.codegen import Compiled
from rulewright.ir import core
from rulewright.runtime.transaction import OutOfSteps, Run
from rulewright.source import Span

_LONGEST = 6  # statements

_Names: TypeAlias = dict[str, Any]
_Reader: TypeAlias = Callable[[Run, _Names], Any]


def direct(function: core.Function) -> Compiled | None:
    """None if it has anything else, or is long."""
    if len(function.body) > _LONGEST or not (result := _reader(function.result)):
        return None
    steps: list[tuple[str | None, int, _Reader]] = []
    for it in function.body:
        if type(it) is core.Set and (value := _reader(it.value)):
            steps.append((it.name, 0, value))
        elif type(it) is core.Charge and (place := _reader(it.at)):
            steps.append((None, it.steps, place))
        else:
            return None

    def call(run: Run, *arguments: object) -> object:
        names = dict(zip(function.parameters, arguments, strict=True))
        for name, cost, read in steps:
            if name is not None:
                names[name] = read(run, names)
            else:
                run.steps -= cost
                if run.steps < 0:
                    raise OutOfSteps(read(run, names))
        return result(run, names)

    return call


def _reader(node: core.Expr) -> _Reader | None:
    if type(node) is core.Const:
        return lambda run, names: node.value
    if type(node) is core.Var:
        return None if node.freezes else lambda run, names: names[node.name]
    if type(node) is core.Roll:
        operands = (node.count, node.faces) if node.count else (node.faces,)
        return _calling(_pool if node.count else _die, True, (*operands, core.Const(node.span)))
    if type(node) is not core.Op:
        return None
    if node.name == "pack":
        return _calling(_packed, False, node.operands)
    slots = core.slots(len(node.operands))
    if (takes_run := node.code == f"{{f}}(run, {slots})") or node.code == f"{{f}}({slots})":
        return _calling(node.constants["f"], takes_run, node.operands)
    return None


def _calling(work: Any, takes_run: bool, operands: tuple[core.Expr, ...]) -> _Reader | None:
    """Constant operands are filled in once."""
    constants: list[object] = []
    readers: list[tuple[int, _Reader]] = []
    for at, node in enumerate(operands):
        if type(node) is core.Const:
            constants.append(node.value)
        elif reader := _reader(node):
            constants.append(None)
            readers.append((at, reader))
        else:
            return None

    def call(run: Run, names: _Names) -> Any:
        values = constants.copy()
        for at, read in readers:
            values[at] = read(run, names)
        return work(run, *values) if takes_run else work(*values)

    return call


def _pool(run: Run, count: int, faces: Sequence[int], span: Span) -> tuple[int, ...]:
    return run.chance.pool(count, faces, span)


def _die(run: Run, faces: Sequence[int], span: Span) -> int:
    return run.chance.roll(faces, span)


def _packed(*values: object) -> tuple[object, ...]:
    return values
