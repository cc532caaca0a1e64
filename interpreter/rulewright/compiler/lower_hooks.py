"""Hooks in the core, and the counting of the events that abilities last for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from rulewright.compiler.lower_expressions import EVENT_COST
from rulewright.compiler.lower_parameters import ParameterLowering
from rulewright.i18n.phrase import Joined, Shown
from rulewright.ir import core, typed, types
from rulewright.ir import program as p
from rulewright.ir.core import Const, Eval, Set, Stmt, Var, infix, inline, when
from rulewright.ir.value import Value
from rulewright.runtime.events import Told
from rulewright.runtime.texts import Shower
from rulewright.runtime.transaction import Run
from rulewright.source import Span
from rulewright.syntax.ast import walk

CHECK = "check "  # before the names of a check, in the move that uses it

Settled = Sequence[tuple[str, typed.Parameter]]  # in order, each with the prefix of its routine


class HookLowering(ParameterLowering):
    def before(
        self, routine: p.Routine, hooks: list[p.Hook], names: Mapping[str, str], settled: Settled
    ) -> list[Stmt]:
        """`names` says where this function keeps each parameter."""
        if not hooks:
            return []
        body: list[Stmt] = []
        slots = [it for it in routine.slots if it.name in names]
        changed = [it.name for it in slots if any(it.name in hook.changes for hook in hooks)]
        first = {name: self.held(Var(names[name], True), body) for name in changed}
        for hook in hooks:
            own = [slot for slot in slots if slot.name in hook.changes]
            self.cost += 2 + EVENT_COST * len(own)
            old = [self.held(Var(names[slot.name], True), body) for slot in own if self.tells]
            self.aliases = dict(names)
            body += self.apart(hook.body, hook.node.span)
            self.aliases = {}
            for slot, value in zip(own, old, strict=False):
                body.append(self._tell_change(hook, slot, names[slot.name], value))
        return body + self._accept_again(first, names, settled)

    def _accept_again(
        self, first: Mapping[str, core.Expr], names: Mapping[str, str], settled: Settled
    ) -> list[Stmt]:
        """A parameter that has changed must still be in its `from` list, and so must one whose list
        depends on it."""
        body: list[Stmt] = []
        outer = self.prefix
        for prefix, node in settled if first else ():
            self.prefix = prefix
            reads = {part.key for part in walk(node.among) if isinstance(part, typed.Local)}
            causes = [name for name in first if name == node.name or name in reads]
            tests = (infix(Var(names[name], True), "!=", first[name]) for name in causes)
            if causes and (self.prefix + node.name == names.get(node.name) or not self.prefix):
                steps = self.accept(node, Var(names[node.name], True), Const(node.span))
                body.append(when(core.Logic("or", tuple(tests)), *steps))
        self.prefix = outer
        return body

    def _tell_change(self, hook: p.Hook, slot: p.Slot, name: str, old: core.Expr) -> Stmt:
        """A sum that has the parameter shows the cause. Failing one, a line of its own does."""
        causes = self.causes.setdefault(name, Var("!why " + name.replace("#", " ")))
        self.used[causes.name] = None
        cause, new = self._cause_of(hook), Var(name, True)
        note = Set(causes.name, inline("cause", "(*({0} or ()), {cause})", causes, cause=cause))
        line = _Change(hook.node.span, slot.label, self.parts.shower(slot.type), cause).tell
        code = "({key} in {shown} or {f}(run, {0}, {1}))"
        told = inline("tell", code, old, new, key=name, shown=self.shown_causes, f=line)
        return when(infix(new, "!=", old), note, Eval(self.veiled(hook.node, told)))

    def _cause_of(self, hook: p.Hook) -> Shown:
        """Its ability, else the module that it is written in, else its pack."""
        program, origin = self.program, hook.origin
        if hook.holders:
            return self.selection.label(program.abilities[hook.holders.ability])
        if origin.module and program.modules[origin.module].origin.pack == origin.pack:
            return program.modules[origin.module].label
        return program.units[origin.pack].title

    def after(self, routine: p.Routine) -> list[Stmt]:
        body: list[Stmt] = []
        for hook in self.selection.hooks(routine, "after"):
            self.cost += 2
            last, selected = Var(self.name(typed.OUTCOME)), Var(self.name(typed.SELECTED))
            steps = self.apart(hook.body, hook.node.span)
            if (name := self.prefix + typed.LAST_OUTCOME) in self.used:
                steps = Set(name, inline("outcome", "({0} or (None,))[0]", last)), *steps
            if listed := frozenset(outcome.id for outcome in hook.node.outcomes):
                code = "(not {listed}.isdisjoint(({0} or ()) + ({1} or ())))"
                steps = [when(inline("on", code, selected, last, listed=listed), *steps)]
            body += steps
        return body

    def lasting(self, event: p.Event) -> tuple[list[Stmt], list[Stmt]]:
        """The steps before an event's handlers and after them. An ability that a handler adds is
        not counted, and one that ends still has its own handlers run."""
        counted, ended = list[Stmt](), list[Stmt]()
        for ability in filter(self.selection.has, self.program.abilities.values()):
            lasts = self.selection.lasts(ability)
            if lasts and lasts[1] == event.name:
                entity = self.program.entities[ability.entity]
                lists = [it for it in entity.ability_lists if self.selection.is_on(it.origin)]
                count, end = _counting(ability, entity.fields[typed.LASTED], lists, lasts[0])
                counted += self.statement(count)
                ended += self.statement(end)
        return counted, ended


def _counting(
    ability: p.Ability, lasted: typed.Field, lists: list[typed.Field], most: int
) -> tuple[typed.Stmt, typed.Stmt]:
    kind, span = types.Entity(ability.entity), ability.span
    holders, key = typed.Holders(span, types.List(kind), ability.name, None), "self#0"
    holder = typed.Local(span, kind, key, None)
    value = typed.Const(span, types.abilities_of(ability.entity), ability.name)
    count = typed.Stored(span, lasted.type, holder, lasted, value)
    one_more = typed.Assign(span, count, "+=", typed.Const(span, types.exactly(1), 1))
    is_over = typed.Compare(
        span, types.BOOL, count, ">=", typed.Const(span, types.exactly(most), most)
    )
    gone = typed.ListOf(span, types.List(value.type), (value,))
    takes = tuple(
        typed.Assign(span, typed.Stored(span, it.type, holder, it, None), "-=", gone)
        for it in lists
    )
    end = typed.If(span, ((is_over, takes),))
    return typed.EachHolder(span, holders, key, (one_more,)), typed.EachHolder(
        span, holders, key, (end,)
    )


class _Change:
    """`Bonus 3 → 5 (Pack tactics)`."""

    def __init__(self, span: Span, label: Shown, show: Shower, cause: Shown) -> None:
        self._span, self._label, self._show, self._cause = span, label, show, cause

    def tell(self, run: Run, old: Value, new: Value) -> None:
        before, after = run.tell(self._show, old), run.tell(self._show, new)
        text = Joined((self._label, " ", before, " → ", after, " (", self._cause, ")"))
        run.events.append(Told(self._span, run.level, "value", text, {"value": new}))
