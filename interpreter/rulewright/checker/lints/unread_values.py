"""Values that are set and never read, and calls whose only work is a value that is thrown away.

A routine's parameters and top-level `let`s outlive its body. They are read by its sections, its
extensions and its `after` hooks, by callers, and by the moves that use it as their check. So
those moves are looked at first, and each routine from its last part to its first.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from operator import and_, or_

from rulewright.checker.expressions import excerpt
from rulewright.checker.lints.bodies import Body, Code
from rulewright.checker.lints.liveness import Liveness, Names, Store
from rulewright.diagnostics import Fix, Report, listed, with_fix
from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.constants import value_of
from rulewright.runtime.builtins import builtin
from rulewright.source import Span
from rulewright.syntax import ast


def warn_of_unread_values(code: Code, report: Report) -> None:
    busy = _routines_that_act(code)
    flow = _Flow(code)
    for routine in sorted(code.program.routines.values(), key=lambda it: it.kind == "check"):
        flow.follow(routine)
    for body in code.bodies:
        steps = tuple(node for node in body.block if isinstance(node, typed.Stmt))
        flow.run(body, steps, 0)
        for node in body.nodes:
            if isinstance(node, typed.Perform) and code.is_own(node.span):
                _warn_if_thrown_away(node.call, busy, report)
    for body, store, local in flow.dead:
        is_dead = code.is_own(store.span) and store.span not in flow.liveness.read
        if is_dead and not _is_harmless(code.program, store, busy, flow.assigned[body.owner]):
            readers = flow.readers(body.owner, local.key)
            problem = _problem(store, _name(local), readers)
            report.warn(
                "never-read", store.span, problem, _repair(code.program, body, store, local)
            )


class _Flow:
    def __init__(self, code: Code) -> None:
        self.code, self.liveness = code, Liveness()
        self.dead: list[tuple[Body, Store, typed.Local]] = []
        self._by_callers: dict[str, Names] = defaultdict(int)
        self._by_moves: dict[p.Declared, dict[str, Names]] = defaultdict(dict)  # for each check
        self._by_some_moves: dict[p.Declared, Names] = {}
        self.assigned: dict[p.Declared, set[str]] = defaultdict(set)
        for body in code.bodies:
            for node in body.nodes:
                if isinstance(node, typed.ResultName) and isinstance(
                    node.result.type, types.Result
                ):
                    self._by_callers[node.result.type.name] |= self.liveness.bit(node.name)
                elif isinstance(node, typed.Assign) and isinstance(node.target, typed.Local):
                    self.assigned[body.owner].add(node.target.key)

    def readers(self, check: p.Declared, key: str) -> list[str]:
        """The moves that read a parameter of their check once it has rolled, if others do not."""
        bit = self.liveness.bit(key) & self._by_some_moves.get(check, 0)
        return sorted(move for move, names in self._by_moves[check].items() if names & bit)

    def run(
        self,
        body: Body,
        steps: typed.Block,
        after: Names,
        returning: Names | None = None,
        some: Names = 0,
    ) -> Names:
        ahead = self.liveness.run(steps, after, after if returning is None else returning, some)
        self.dead += [(body, *found) for found in self.liveness.dead]
        self.liveness.dead.clear()
        return ahead

    def follow(self, routine: p.Routine) -> None:
        of_part, liveness = self.code.of_part, self.liveness
        last, some = self._read_by_moves(routine)
        self._by_some_moves[routine] = some
        last |= self._by_callers[routine.name] | self._on_show(routine)
        for hook in (it for it in routine.hooks if it.node.time == "after"):
            last |= self.run(of_part[hook], hook.body, 0)
        for extension in reversed(routine.extensions):
            last = self._sections(of_part[extension], extension.sections, last, some)
            last |= self.run(of_part[extension], extension.body, last, some=some)
        before = [hook for hook in routine.hooks if hook.node.time == "before"]
        hooked = first = liveness.reads(*(hook.body for hook in before if routine.kind == "move"))
        for version in reversed(routine.versions):
            body = of_part[version]
            after = self._sections(body, version.sections, last, some)
            inherited = after & liveness.names(version.inherited)
            if version.check:
                check = self.code.program.routines[version.check]
                moves = self._by_moves[check]
                moves[routine.name] = moves.get(routine.name, 0) | inherited
                taken = [slot.name for slot in check.slots]
                own = {parameter.name for parameter in version.parameters}
                after |= liveness.names([*own.intersection(taken), *map(typed.early_key, taken)])
                after |= liveness.reads(*version.bindings.values()) | hooked
                first |= liveness.names(taken)
            first |= self.run(body, version.body, after, last, some)
            last |= inherited if version.calls_original else 0
        first |= some | liveness.reads(*(it.among for it in routine.versions[0].parameters))
        for hook in reversed(before):
            first |= self.run(of_part[hook], hook.body, first)

    def _sections(
        self, body: Body, sections: tuple[typed.Section, ...], after: Names, some: Names
    ) -> Names:
        live = after
        for section in reversed(sections):
            live |= self.run(body, section.body, live, after, some)
        return live

    def _read_by_moves(self, check: p.Routine) -> tuple[Names, Names]:
        """What counts as read, and the parameters that do not although some move reads them.

        To change a parameter that the roll has used is nearly always meant to change the roll.
        """
        every = self._by_moves[check].values()
        if not every:
            return 0, 0
        first = check.versions[0]
        rolled = self.liveness.names(it.name for it in first.parameters)
        rolled &= self.liveness.reads(first.body)
        read = reduce(or_, every)
        some = rolled & read & ~reduce(and_, every)
        return read & ~some, some

    def _on_show(self, routine: p.Routine) -> Names:
        """The top-level `let`s that no step goes on to use. They are there for `odds --of`."""
        found = 0
        for version in routine.versions if routine.returns == types.NOTHING else ():
            lets = [step.target.key for step in version.body if isinstance(step, typed.Let)]
            if not lets or version.calls_original:
                continue
            used = self.liveness.reads(version.sections, *version.bindings.values())
            used |= self.liveness.names(_parameters(self.code.program, version.check))
            for step in version.body:
                stores = (it.target for it in ast.walk(step) if isinstance(it, Store))
                changed = (it.key for it in stores if isinstance(it, typed.Local))
                used |= self.liveness.reads(step) & ~self.liveness.names(changed)
            found |= self.liveness.names(lets) & ~used
        return found


def _parameters(program: p.Program, routine: str | None) -> list[str]:
    return [slot.name for slot in program.routines[routine].slots] if routine else []


def _routines_that_act(code: Code) -> set[str]:
    """Those that do more than roll dice and work out a value, through all that they call."""
    callers: dict[str, list[str]] = defaultdict(list)
    pending = [name for name, it in code.program.routines.items() if it.is_played]
    for body in (it for it in code.bodies if it.part):
        if any(map(_acts, body.nodes)):
            pending.append(body.owner.name)
        for node in body.nodes:
            if isinstance(node, typed.Call):
                callers[node.routine].append(body.owner.name)
    found = set(pending)
    for name in pending:
        pending += (fresh := set(callers[name]) - found)
        found |= fresh
    return found


_ACTS = (
    typed.New | typed.Copy | typed.ActionCall | typed.Say | typed.Outcome | typed.Require
    | typed.Emit | typed.Pay | typed.Limit | typed.Delete | typed.Put | typed.Deal | typed.Turn
)  # fmt: skip


def _acts(node: ast.Node) -> bool:
    match node:
        case typed.Assign():
            return isinstance(node.target, typed.Stored)
        case typed.Spend():
            return node.mode == "from"
        case typed.Parameter():
            return node.among is not None
        case typed.Let():
            return node.label is not None
        case typed.Builtin():
            return builtin(node.name).changes_state
    return isinstance(node, _ACTS)


def _warn_if_thrown_away(call: typed.Expr, busy: set[str], report: Report) -> None:
    if isinstance(call, typed.Call) and call.type != types.NOTHING and not _does_more([call], busy):
        written = excerpt(call)
        problem = tr("`{written}` only gives a value, and nothing uses it", written=written)
        repair = tr("keep it: `let name = …` or `name = …`")
        names = (it for _, it in call.arguments if isinstance(it, typed.Local | typed.Stored))
        if same := next((it for it in names if types.fits(call.type, it.type)), None):
            line = f"{same.span.text} = {call.span.text}"
            repair = tr(
                "a rule cannot change what it is given. To keep the value, write `{line}`",
                line=line,
            )
        report.warn("never-read", call.span, problem, repair)


def _does_more(code: Iterable[ast.Node], busy: set[str]) -> bool:
    nodes = ast.walk(*code)
    return any(_acts(it) or (isinstance(it, typed.Call) and it.routine in busy) for it in nodes)


def _is_harmless(program: p.Program, store: Store, busy: set[str], assigned: set[str]) -> bool:
    """A `let` that shows its sum, names something that is done anyway, or only holds the place."""
    if not isinstance(store, typed.Let):
        return False
    if store.label is not None:
        return True
    if store.target.key in assigned and value_of(program, store.value) is not ...:
        return True
    is_call = isinstance(
        store.value, typed.Call | typed.ActionCall | typed.New | typed.Copy | typed.Builtin
    )
    return is_call and _does_more([store.value], busy)


def _name(local: typed.Local) -> str:
    return local.key.partition("#")[0]


def _problem(store: Store, name: str, readers: list[str]) -> Phrase:
    if readers and isinstance(store, typed.Assign):
        return tr(
            "nothing reads the new value of `{name}` for the roll: it counts only in the sections"
            " of {moves}",
            name=name,
            moves=listed(readers),
        )
    if isinstance(store, typed.Let):
        return tr("nothing reads the value that `{name}` gets here", name=name)
    return tr("nothing reads the new value of `{name}`", name=name)


def _repair(program: p.Program, body: Body, store: Store, local: typed.Local) -> Phrase:
    routine, part, name = body.owner, body.part, _name(local)
    plain = tr("use `{name}` after this line, or remove the line", name=name)
    if not isinstance(routine, p.Routine):
        return plain
    check = routine.versions[-1].check
    is_own, is_checks = (name in _parameters(program, it) for it in (routine.name, check))
    if isinstance(part, p.Hook) and part.node.time == "before":
        if isinstance(store, typed.Let) and is_own:
            return _without_let(store, name)
        return _too_late_for_defaults(routine, local.key) or plain
    if isinstance(store, typed.Let) and local.key == name and is_checks:
        words = f"uses {check}({name} = {store.value.span.text})"
        return tr("to give it to the check, write `{words}` in the move's first line", words=words)
    if isinstance(store, typed.Assign) and "#" in local.key.removesuffix("#check"):
        return plain
    is_first = isinstance(part, p.RoutineVersion) and not part.place
    if is_own and is_first and routine.kind == "rule":
        return tr(
            "a rule cannot change what it is given: `return` the new value, and have the caller"
            " keep it"
        )
    if is_own or is_checks:
        hook = routine.name if is_own else f"{check} if this_move == {routine.name}"
        sign = store.operator if isinstance(store, typed.Assign) else "="
        known = _parameters(program, routine.name if is_own else check)
        reads = (it for it in ast.walk(store.value) if isinstance(it, typed.Local))
        can_move = all(_name(it) in known for it in reads)  # a hook sees only parameters
        branches = (it for it in body.nodes if isinstance(it, typed.If | typed.Match))
        can_move = can_move and not any(it is store for it in ast.walk(*branches))
        return tr(
            "to change it before it is used, move this step and any test around it into a hook:"
            " `before {hook}`, then `{step}`, then `end`",
            hook=hook,
            step=f"{name} {sign} {store.value.span.text if can_move else '…'}",
        )
    if isinstance(part, p.RoutineVersion) or name not in (routine.versions[-1].names or ()):
        return plain
    if routine.returns != types.NOTHING:
        return tr(
            "the rule has given its value by now. To change that, write `replace rule {rule}`, and"
            " `return` what you make of `{call}`",
            rule=routine.name,
            call=f"original({', '.join(_parameters(program, routine.name))})",
        )
    return tr(
        "it has been used by now. Change a parameter in `before {name}`, or write"
        " `replace {kind} {name}`",
        kind=routine.kind,
        name=routine.name,
    )


def _without_let(store: typed.Let, name: str) -> Phrase:
    hint = tr("`let` makes a new name. To change the parameter, write `{name} = …`", name=name)
    span = Span(store.span.source, store.span.start, store.value.span.whole.start)
    return with_fix(hint, Fix(span, f"{name} = "))


def _too_late_for_defaults(routine: p.Routine, key: str) -> Phrase | None:
    for parameter in routine.versions[-1].parameters:
        if any(isinstance(it, typed.Local) and it.key == key for it in ast.walk(parameter.default)):
            return tr(
                "`{other}` has been worked out from it by now, so change `{other}` instead",
                other=parameter.name,
            )
    return None
