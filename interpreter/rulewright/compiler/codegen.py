"""The core as Python functions.

The source is made of our own templates, generated names and small numbers. All that comes from a
pack is handed over as a constant, so no text of a pack is ever parsed as Python. Equal sources
share their code, whichever game they are in.

Python bounds the nesting of blocks, brackets and `elif`. So a deep body becomes a function of its
own, a long expression is cut into steps, and a long branch is tested in stretches.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from math import floor
from operator import itemgetter
from types import CodeType, FunctionType
from typing import Any, Protocol, TypeAlias, assert_never

from rulewright import limits
from rulewright.ir import core
from rulewright.ir.core import Callee, Function, Label
from rulewright.ir.typed import Field
from rulewright.runtime.lists import gone_through
from rulewright.runtime.transaction import OutOfSteps, too_deep

Compiled: TypeAlias = Callable[..., Any]  # takes the run, and then the function's parameters

_DEEPEST = 12  # indents
_LONGEST = 150  # characters of one expression
_STRETCH = 30  # arms of one `if`
_UNROLLED = 10  # dice
_THROWN = re.compile(r"\((\(floor[^,]*, )+\)")
_GLOBALS = {
    "__builtins__": {f.__name__: f for f in (len, sum, min, max, range, list, tuple, sorted, type)},
    "floor": floor,
    "key": itemgetter(0),
    "OutOfSteps": OutOfSteps,
    "too_deep": too_deep,
}


class Linker(Protocol):
    """Code that `journals` can be rolled back. Code that `throws` its own dice has no record of
    them, and cannot be given any."""

    journals: bool
    throws: bool

    def compiled(self, callee: Callee) -> Compiled: ...

    def to_inline(self, callee: Callee) -> Function | None: ...

    def paths_by_key(self, field: Field) -> Mapping[str, str] | None: ...


def compile_function(linker: Linker, function: Function, is_recursive: bool = False) -> Compiled:
    writer = _Writer(linker, function.parameters, {})
    at = writer.variable(core.AT)
    if is_recursive:
        writer.line("run.depth += 1")
        writer.line(f"if run.depth >= {limits.CALL_DEPTH}: raise too_deep({at})")
    writer.block(function.body)
    result = writer.expression(function.result)
    if is_recursive:
        result = writer.kept(result)
        writer.line("run.depth -= 1")
    writer.line(f"return {result}")
    return writer.finished()


def compile_fragment(
    linker: Linker, inputs: Sequence[str], body: core.Block, exits: Mapping[Label | None, core.Expr]
) -> Compiled:
    """Some statements of a function. It gives the value in `exits` for the way that it is left:
    by an `Exit` to a label around it, or under None, by its end."""
    writer = _Writer(linker, inputs, exits)
    writer.block(body)
    if None in exits:
        writer.line(f"return {writer.expression(exits[None])}")
    return writer.finished()


@lru_cache(maxsize=4096)
def _code(source: str) -> CodeType:
    code: CodeType = compile(source, "<rules>", "exec", dont_inherit=True).co_consts[0]
    return code


@dataclass
class _Frame:
    """A Python loop or function that is being written, and the exits that pass through it."""

    label: Label | None
    leave: str
    crossed: dict[Label, None] = field(default_factory=dict)


class _Writer:
    """Variables are `v0`, `v1` and so on, constants `k0`, and values that never change `t0`."""

    def __init__(
        self, linker: Linker, inputs: Sequence[str], exits: Mapping[Label | None, core.Expr]
    ) -> None:
        self.linker, self.exits = linker, exits
        self.globals: dict[str, Any] = dict(_GLOBALS)
        self.lines: list[str] = []
        self.indent = 1
        self.count = 0
        self.names: dict[str, str] = {}
        self.parameters = [self.variable(name) for name in inputs]
        self.frames: list[_Frame] = []
        self.labels: dict[Label, int] = {}
        self.helpers: list[str] = []
        self.inlined = 0

    def finished(self) -> Compiled:
        body = "\n".join([*self.helpers, *self.lines]) or " pass"
        head = [f"def rule(run, {', '.join(self.parameters)}):"]
        head += [" cells = run.cells"] if "cells" in body else []
        head += [" random = run.random"] if "random()" in body else []
        head += [" leaving = 0"] if self.labels or self.helpers else []
        shared = set(re.findall(r"\bv\d+", body)) - set(self.parameters) if self.helpers else ()
        head += [f" {name} = None" for name in sorted(shared)]
        return FunctionType(_code("\n".join([*head, body])), self.globals)

    def line(self, text: str) -> None:
        self.lines.append(" " * self.indent + text)

    def fresh(self, letter: str) -> str:
        self.count += 1
        return f"{letter}{self.count}"

    def variable(self, name: str) -> str:
        if name not in self.names:
            self.names[name] = self.fresh("v")
        return self.names[name]

    def constant(self, value: object) -> str:
        if value is None or type(value) is bool or (type(value) is int and value >= 0):
            return repr(value)
        self.globals[name := self.fresh("k")] = value
        return name

    def kept(self, text: str) -> str:
        """Work a value out now."""
        if text.isalnum() and text[0] != "v":
            return text
        self.line(f"{(name := self.fresh('t'))} = {text}")
        return name

    # Statements

    def block(self, body: core.Block) -> None:
        if self.indent > _DEEPEST:
            with self.apart():
                self.block(body)
        else:
            for node in body:
                self.statement(node)

    def inside(self, header: str, body: core.Block) -> None:
        self.line(header)
        self.indent, before = self.indent + 1, len(self.lines)
        self.block(body)
        if len(self.lines) == before:
            self.line("pass")
        self.indent -= 1

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Write into a function of its own, which shares this one's variables."""
        outer, self.lines, self.indent = (self.lines, self.indent), [], 2
        self.frames.append(_Frame(None, "return"))
        yield
        name, body = self.fresh("f"), "\n".join(self.lines)
        shared = ", ".join(["leaving", *dict.fromkeys(re.findall(r"\bv\d+", body))])
        self.helpers.append(f" def {name}():\n  nonlocal {shared}\n{body}")
        self.lines, self.indent = outer
        self.line(f"{name}()")
        self.left(self.frames.pop())

    def statement(self, node: core.Stmt) -> None:
        match node:
            case core.Set():
                value = self.expression(node.value)
                self.line(f"{self.variable(node.name)} = {value}")
            case core.Eval():
                self.line(self.expression(node.value))
            case core.Charge():
                self.line(f"run.steps -= {node.steps}")
                if not self.inlined:
                    self.line(f"if run.steps < 0: raise OutOfSteps({self.expression(node.at)})")
            case core.Branch():
                self.branch(node)
            case core.Store():
                owner, value = self.operands((node.owner or core.NONE, node.value))
                path = self.path(node.field.name, owner if node.owner else None, None)
                put = "run.put({}, {})" if self.linker.journals else "cells[{}] = {}"
                self.line(put.format(path, value))
            case core.Exit():
                self.exit(node.label)
            case core.Loop():
                self.loop("while True:", node)
            case core.For():
                items = self.expression(node.items)
                self.loop(f"for {self.variable(node.name)} in {items}:", node)
            case _:
                assert_never(node)

    def branch(self, node: core.Branch) -> None:
        """A stretch of `elif` ends before a test that needs statements. The next one runs if a
        flag says that no arm has been taken."""
        (test, body), *rest = node.arms
        (text,) = self.operands((test,))
        start, base, flag, arms = len(self.lines), self.indent, "", 1
        self.inside(f"if {text}:", body)
        for test, body in rest:
            inner, self.indent = self.indent, base
            lines, text = self.captured(test)
            self.indent = inner
            if lines or arms == _STRETCH:
                if not flag:
                    flag = self.fresh("v")
                    self.lines.insert(start, f"{' ' * base}{flag} = False")
                self.line(f"else: {flag} = True")
                self.indent = base
                self.line(f"if {flag}:")
                self.indent, arms = base + 1, 0
                self.line(f"{flag} = False")
                self.lines += lines
            self.inside(f"{'elif' if arms else 'if'} {text}:", body)
            arms += 1
        if node.otherwise:
            self.inside("else:", node.otherwise)
        self.indent = base

    def loop(self, header: str, node: core.Loop | core.For) -> None:
        ends = node.ends if isinstance(node, core.Loop) else "surely"
        self.frames.append(_Frame(node.label, "break"))
        inlined, self.inlined = self.inlined, self.inlined * (ends == "once")
        if ends == "once":
            self.inside(header, (*node.body, core.Exit(node.label)))
        else:
            at_start = self.kept("run.steps")
            self.line("try:")
            self.indent += 1
            self.inside(header, node.body)
            self.indent -= 1
            blame = f"{at_start} - run.steps, {self.constant(node.span)}, {ends == 'perhaps'}"
            self.line(f"except OutOfSteps as fault: raise fault.in_loop({blame}) from None")
        self.inlined = inlined
        self.left(self.frames.pop())

    def exit(self, label: Label) -> None:
        if label in self.exits and all(frame.leave == "break" for frame in self.frames):
            self.line(f"return {self.expression(self.exits[label])}")
            return
        frame = self.frames[-1]
        if frame.label is not label:
            frame.crossed[label] = None
            self.line(f"leaving = {self.labels.setdefault(label, len(self.labels) + 1)}")
        self.line(frame.leave)

    def left(self, frame: _Frame) -> None:
        """Pass on the exits that have come through a loop or function."""
        for label in frame.crossed:
            self.line(f"if leaving == {self.labels[label]}:")
            self.indent += 1
            self.line("leaving = 0")
            self.exit(label)
            self.indent -= 1

    # Expressions. Each gives its Python, after writing any statements that must come first.

    def expression(self, node: core.Expr) -> str:
        if isinstance(node, core.Var):
            name = self.variable(node.name)
            frozen = f"({name} if type({name}) is not list else ({name} := tuple({name})))"
            return frozen if node.freezes else name
        if isinstance(node, core.Const):
            return self.constant(node.value)
        if self.indent > _DEEPEST + 4:
            name = self.fresh("v")
            with self.apart():
                self.line(f"{name} = {self.expression(node)}")
            return name
        match node:
            case core.Op():
                return self.operation(node)
            case core.Load():
                return self.load(node)
            case core.Call():
                return self.call(node)
            case core.Roll():
                return self.roll(node)
            case core.Do():
                self.block(node.body)
                return self.expression(node.value)
            case core.Logic():
                return self.logic(node)
            case core.Conditional():
                return self.conditional(node)
            case core.Query():
                return f"tuple({self.clauses(node, node.value)})"
            case _:
                assert_never(node)

    def operands(self, nodes: Iterable[core.Expr]) -> list[str]:
        """Those before one that needs statements are worked out ahead of them."""
        texts: list[str] = []
        settled = 0
        for node in nodes:
            before = len(self.lines)
            text = self.expression(node)
            text = self.kept(text) if len(text) > _LONGEST else text
            if len(self.lines) > before and settled < len(texts):
                own, self.lines[before:] = self.lines[before:], []
                texts[settled:] = map(self.kept, texts[settled:])
                self.lines += own
                settled = len(texts)
            texts.append(text)
        return texts

    def captured(self, node: core.Expr) -> tuple[list[str], str]:
        """An expression that may not be reached, with its statements one indent further in."""
        outer, self.lines, self.indent = self.lines, [], self.indent + 1
        (text,) = self.operands((node,))
        lines, self.lines, self.indent = self.lines, outer, self.indent - 1
        return lines, text

    def operation(self, node: core.Op) -> str:
        if node.name in ("any", "all") and isinstance(query := node.operands[0], core.Query):
            return self.quantifier(node, query)
        operands = self.operands(node.operands)
        if node.name == "sum" and not node.effects and _THROWN.fullmatch(operands[0]):
            return operands[0].replace(", )", ")").replace(", ", " + ")
        named = {name: self.constant(value) for name, value in node.constants.items()}
        return node.code.format(*operands, **named, t=self.fresh("w"), u=self.fresh("w"))

    def path(self, name: str, owner: str | None, key: str | None) -> str:
        middle = self.constant(("." if owner else "") + name + ("." if key else ""))
        return " + ".join(filter(None, (owner, middle, key)))

    def load(self, node: core.Load) -> str:
        owner, key = self.operands((node.owner or core.NONE, node.key or core.NONE))
        if node.key and not node.owner and (paths := self.linker.paths_by_key(node.field)):
            path = f"{self.constant(paths)}[{key}]"
        else:
            parts = owner if node.owner else None, key if node.key else None
            path = self.path(node.field.name, *parts)
        if node.freezes and not node.key:
            at, items = self.fresh("w"), self.fresh("w")
            read = f"type({items} := cells[({at} := {path})])"
            return f"({items} if {read} is tuple else run.items({at}))"
        if node.key:
            read = "run.items" if node.freezes else "cells.get"
            return f"{read}({path}, {self.constant(node.field.default)})"
        return f"cells[{path}]"

    def roll(self, node: core.Roll) -> str:
        faces = node.faces.value if isinstance(node.faces, core.Const) else None
        count = node.count.value if isinstance(node.count, core.Const) else None
        if self.linker.throws and isinstance(faces, range) and faces.start == 1:
            die = f"(floor(random() * {len(faces)}.0) + 1)"
            if node.count is None:
                return die
            if isinstance(count, int) and 0 < count <= _UNROLLED:
                return f"({f'{die}, ' * count})"
        operands = self.operands(filter(None, (node.count, node.faces, core.Const(node.span))))
        return f"run.chance.{'pool' if node.count else 'roll'}({', '.join(operands)})"

    def call(self, node: core.Call) -> str:
        which, *arguments = self.operands((node.which or core.NONE, *node.arguments))
        may_inline = not node.which and self.inlined < 3
        if may_inline and (function := self.linker.to_inline(node.targets[0])):
            return self.inline(function, arguments)
        if node.which:
            functions: list[Compiled] = []
            functions += [self.stub(functions, at, it) for at, it in enumerate(node.targets)]
            name = f"{self.constant(functions)}[{which}]"
        else:
            name = self.fresh("k")
            self.globals[name] = self.stub(self.globals, name, node.targets[0])
        return f"{name}(run, {', '.join(arguments)})"

    def stub(self, home: Any, slot: str | int, callee: Callee) -> Compiled:
        """Compiles a function on its first call, and puts it in its own place."""
        linker = self.linker

        def first_call(*arguments: object) -> object:
            home[slot] = function = linker.compiled(callee)
            return function(*arguments)

        return first_call

    def inline(self, function: Function, arguments: list[str]) -> str:
        outer, self.names = self.names, {}
        for name, argument in zip(function.parameters, arguments, strict=True):
            if name == core.AT:  # nothing sets it
                self.names[name] = argument
            else:
                self.line(f"{self.variable(name)} = {argument}")
        self.inlined += 1
        self.block(function.body)
        result = self.expression(function.result)
        self.names, self.inlined = outer, self.inlined - 1
        return result

    def logic(self, node: core.Logic) -> str:
        (first,) = self.operands(node.operands[:1])
        rest = [self.captured(operand) for operand in node.operands[1:]]
        if node.operator != "else" and not any(lines for lines, _ in rest):
            return f"({f' {node.operator} '.join([first, *(text for _, text in rest)])})"
        name = self.fresh("v")
        goes_on = {"and": name, "or": f"not {name}", "else": f"{name} is None"}[node.operator]
        self.line(f"{name} = {first}")
        for lines, text in rest:
            self.assign_under(f"if {goes_on}:", lines, name, text)
        return name

    def conditional(self, node: core.Conditional) -> str:
        (test,) = self.operands((node.test,))
        (then, value), (otherwise, other) = self.captured(node.then), self.captured(node.otherwise)
        if not (then or otherwise):
            return f"({value} if {test} else {other})"
        name = self.fresh("v")
        self.assign_under(f"if {test}:", then, name, value)
        self.assign_under("else:", otherwise, name, other)
        return name

    def assign_under(self, header: str, lines: list[str], name: str, text: str) -> None:
        self.line(header)
        self.lines += lines
        self.line(f" {name} = {text}")

    def quantifier(self, node: core.Op, query: core.Query) -> str:
        """`any` or `all`, with no list of the results. It takes the same steps as with one, and
        stops early only if nothing could tell."""
        is_metered = bool(node.effects & core.RISK)
        pays_ahead = is_metered and not query.where and _is_paid_for(query.source)
        items, item = self.clauses(query, None, pays_ahead), self.variable(query.name)
        name, is_any = self.fresh("v"), node.name == "any"
        self.line(f"{name} = {not is_any}")
        self.line(f"for {item} in {items}:")
        lines, text = self.captured(query.value or core.Var(query.name))
        self.lines += lines
        stop = "; break" if all(map(_only_looks, core.walk(query.value))) else ""
        self.line(f" if {'' if is_any else 'not '}{text}: {name} = {is_any}{stop}")
        if is_metered and not pays_ahead:
            self.line(f"run.steps -= len({items})")
        return name

    def source(self, node: core.Expr, extra: int) -> str:
        """The items of a query, paid for without a call, and with `extra` steps for each."""
        if not (isinstance(node, core.Op) and _is_paid_for(node)):
            return self.kept(self.expression(node))
        items, each, span = map(self.kept, self.operands(node.operands))
        self.line(f"run.steps -= ({each} + {extra:d}) * len({items})")
        self.line(f"if run.steps < 0: raise OutOfSteps({span})")
        return items

    def clauses(self, node: core.Query, value: core.Expr | None, extra: int = 0) -> str:
        items, item = self.source(node.source, extra), self.variable(node.name)

        def each(part: core.Expr, step: str) -> str:
            found = self.kept("[]")
            self.line(f"for {item} in {items}:")
            lines, text = self.captured(part)
            self.lines += lines
            self.line(" " + step.format(found=found, item=item, text=text))
            return found

        if node.where:
            items = each(node.where, "if {text}: {found}.append({item})")
        if node.order:
            ranked = each(node.order, "{found}.append(({text}, {item}))")
            items = self.kept(f"[pair[1] for pair in sorted({ranked}, key=key)]")
        return each(value, "{found}.append({text})") if value else items


def _is_paid_for(source: core.Expr) -> bool:
    return isinstance(source, core.Op) and source.constants.get("f") is gone_through


def _only_looks(node: core.Node) -> bool:
    if isinstance(node, core.Op):
        return not node.effects & ~core.STATE and node.name != "bounded"
    return isinstance(node, core.Const | core.Var | core.Load | core.Logic | core.Conditional)
