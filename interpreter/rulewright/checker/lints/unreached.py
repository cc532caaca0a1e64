"""Replacements, extensions, hooks, sections and handlers that no game can come to run.

Every module counts as on, unless that would hide something. A pack with no base is judged without
what other packs replace and remove, since that is what homebrew is for.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from rulewright.checker.lints.bodies import Body, Code
from rulewright.diagnostics import Report, listed, loosely
from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import program as p
from rulewright.ir import typed
from rulewright.source import Span
from rulewright.syntax import ast


def warn_of_unreached(code: Code, run: Iterable[str], report: Report) -> None:
    """`run` has what scenarios run."""
    program, played = code.program, set(map(loosely, run))
    for is_homebrew in (False, True):
        packs = {it for it in code.packs if bool(program.units[it].bases) == is_homebrew}
        if packs:
            reach = _Reach(code, set(program.units) if is_homebrew else packs, played)
            for origin, span, problem, repair in reach.faults():
                if origin.pack in packs:
                    report.warn("never-runs", span, problem, repair)


_Fault = tuple[typed.Origin, Span, Phrase, Phrase]


class _Reach:
    """Only the replacements and removals of the packs `in_force` hide anything."""

    def __init__(self, code: Code, in_force: set[str], played: set[str]) -> None:
        self.code, self.program, self.in_force = code, code.program, in_force
        self.removals: dict[p.Declared, list[p.Removal]] = defaultdict(list)
        for removal in self.program.removals:
            self.removals[removal.target].append(removal)
        self.callers: dict[p.Declared, dict[str, None]] = defaultdict(dict)
        calls: dict[p.Declared, list[p.Declared]] = defaultdict(list)
        for body in code.bodies:
            targets = list(self._targets(body))
            for target in targets:
                self.callers[target][body.owner.name] = None
            calls[body.owner] += targets if self._may_run(body) else ()
        has_moves = bool(self.program.moves)
        pending = [it for it in calls if not has_moves or self._is_played(it, played)]
        self.reached = set(pending)
        for declared in pending:
            pending += (fresh := set(calls[declared]) - self.reached)
            self.reached |= fresh

    def _targets(self, body: Body) -> Iterator[p.Declared]:
        if isinstance(body.part, p.RoutineVersion) and body.part.check:
            yield self.program.routines[body.part.check]
        for node in body.nodes:
            if isinstance(node, typed.Call) and node.routine != body.owner.name:
                yield self.program.routines[node.routine]
            elif isinstance(node, typed.Emit):
                yield self.program.events[node.event]

    def _may_run(self, body: Body) -> bool:
        if not isinstance(body.owner, p.Routine) or body.part is None:
            return True
        if isinstance(body.part, p.RoutineVersion) and self._over(body.owner.versions, body.part):
            return False
        return self._removal(body.owner, body.part.origin) is None

    def _is_played(self, declared: p.Declared, played: set[str]) -> bool:
        """Whether it can run with nothing to call it."""
        if isinstance(declared, p.Event):
            return declared in self.program.course.events.values()
        if not isinstance(declared, p.Routine) or declared.kind in ("move", "table"):
            return True
        if declared.kind == "check" and not self.callers[declared]:
            return True
        labels = (it.node.label.template for it in declared.versions if it.node.label)
        return not played.isdisjoint(map(loosely, (declared.name, *labels)))

    def _is_on_with(self, upper: typed.Origin, lower: typed.Origin) -> bool:
        is_on = upper.module is None or upper.module in self.program.needed_by(lower.module)
        return is_on and upper.pack in self.in_force

    def _removal(self, target: p.Declared, origin: typed.Origin) -> p.Removal | None:
        return next(
            (it for it in self.removals[target] if self._is_on_with(it.origin, origin)), None
        )

    def _over(
        self,
        versions: Sequence[p.Version],
        version: p.Version,
        seen_from: typed.Origin | None = None,
    ) -> p.Version | None:
        """A later version that takes its place whenever it is on, and never calls it."""
        later = (it for it in versions[version.place + 1 :] if not _calls_original(it))
        origins = version.origin, seen_from or version.origin
        return next(
            (it for it in later if any(self._is_on_with(it.origin, o) for o in origins)), None
        )

    def faults(self) -> Iterator[_Fault]:
        program = self.program
        for table in (
            program.routines,
            program.cards,
            program.presets,
            program.abilities,
            program.invariants,
        ):
            for declared in table.values():
                yield from self._hidden(declared, declared.versions)
        for addition in program.additions:
            yield from self._removed(addition.target, addition.origin, addition.span)
        for routine in program.routines.values():
            yield from (
                self._idle(routine) if routine not in self.reached else self._waiting(routine)
            )
        for event in (it for it in program.events.values() if it not in self.reached):
            yield from self._unheard(event)

    def _hidden(self, declared: p.Declared, versions: Sequence[p.Version]) -> Iterator[_Fault]:
        for version in versions[1:]:
            if upper := self._over(versions, version):
                problem = tr(
                    "this never counts, since `{name}` is replaced again at {place}",
                    name=declared.name,
                    place=upper.span.place,
                )
                repair = tr("merge the two replacements, or remove one")
                if isinstance(declared, p.Routine):
                    repair = tr("call `original(…)` in that replacement, or remove this one")
                yield version.origin, version.span, problem, repair
            yield from self._removed(declared, version.origin, version.span)

    def _removed(self, target: p.Declared, origin: typed.Origin, span: Span) -> Iterator[_Fault]:
        if removal := self._removal(target, origin):
            problem = tr(
                "this never counts, since `{name}` is removed at {place}",
                name=target.name,
                place=removal.span.place,
            )
            yield origin, span, problem, tr("remove one of the two")

    def _idle(self, routine: p.Routine) -> Iterator[_Fault]:
        """A rule that its own pack never calls has a warning of its own."""
        callers = self.callers[routine]
        for part in routine.parts[1:]:
            if callers or part.origin.pack != routine.origin.pack:
                problem = tr("this never runs, since nothing calls `{name}`", name=routine.name)
                if callers:
                    problem = tr(
                        "this never runs, since `{name}` is called only by steps of {callers} that"
                        " never run",
                        name=routine.name,
                        callers=listed(callers),
                    )
                repair = tr(
                    "change a move or a rule that is in use, or call `{name}` from one",
                    name=routine.name,
                )
                yield part.origin, part.node.name.span, problem, repair

    def _unheard(self, event: p.Event) -> Iterator[_Fault]:
        problem = tr("this never runs, since no move comes to emit `{name}`", name=event.name)
        repair = tr(
            "write `emit {name}{arguments}` in the move where it happens",
            name=event.name,
            arguments="(…)" if event.signature else "",
        )
        for origin, block in event.handlers:
            yield origin, block[0].span, problem, repair

    def _waiting(self, routine: p.Routine) -> Iterator[_Fault]:
        """Sections and hooks for outcomes that are written somewhere, but not where they count."""
        outcomes = cache(self._outcomes)
        for part in routine.parts:
            is_hook = isinstance(part, p.Hook)
            lists = (
                [part.node.outcomes]
                if isinstance(part, p.Hook)
                else [it.outcomes for it in part.node.sections]
            )
            if not any(lists) or not self._may_run(self.code.of_part[part]):
                continue
            given = outcomes(routine, part.origin, is_hook, is_hook)
            for name in (it for names in lists for it in names if it.id not in given):
                problem = tr(
                    "`{routine}` can never have the outcome `{name}` by this point",
                    routine=routine.name,
                    name=name.id,
                )
                repair = tr("wait for one of {names}, or remove this", names=listed(given))
                yield part.origin, name.span, problem, repair if given else tr("remove this")

    def _outcomes(
        self, routine: p.Routine, origin: typed.Origin, with_hooks: bool, with_sections: bool
    ) -> dict[str, None]:
        found: dict[str, None] = {}
        for part in routine.parts:
            if isinstance(part, p.RoutineVersion):
                if self._over(routine.versions, part, origin):
                    continue
                if part.check:
                    found |= self._outcomes(
                        self.program.routines[part.check], origin, True, with_sections
                    )
            for node in (
                self.code.of_part[part].nodes if with_hooks or not isinstance(part, p.Hook) else ()
            ):
                if isinstance(node, typed.Outcome) and (node.selects or with_sections):
                    found |= dict.fromkeys(node.names)
        return found


def _calls_original(version: p.Version) -> bool:
    if isinstance(version, p.CardVersion):
        calls = (
            it for it in ast.walk(*version.actions.values()) if isinstance(it, typed.ActionCall)
        )
        return any(call.below is not None for call in calls)
    return isinstance(version, p.RoutineVersion) and version.calls_original
