"""A program under one choice of modules, compiled on demand, and a move from start to end."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from typing import Literal, NamedTuple

from rulewright import limits
from rulewright.compiler import callees, guards
from rulewright.compiler.codegen import Compiled, compile_function
from rulewright.compiler.lower_routines import FunctionLowering
from rulewright.compiler.wordings import Wordings, Written, written
from rulewright.diagnostics import Diagnostic
from rulewright.i18n.phrase import Shown, tr
from rulewright.ir import core, typed, types
from rulewright.ir.effects import CallGraph
from rulewright.ir.program import InvariantVersion, Routine
from rulewright.ir.selection import Selection
from rulewright.ir.value import Value
from rulewright.runtime import bookkeeping, entities, turns
from rulewright.runtime.components import Components
from rulewright.runtime.copies import as_seen
from rulewright.runtime.events import Event, Told
from rulewright.runtime.questions import Question, Waiting
from rulewright.runtime.real_dice import ChanceQuestion
from rulewright.runtime.secrecy import only_for
from rulewright.runtime.state import Cells, kind_of
from rulewright.runtime.transaction import Failed, OutOfSteps, Refused, Run, too_deep
from rulewright.source import NOWHERE, Span

Status = Literal["done", "refused", "failed", "waiting"]
ENDING = typed.OUTCOME, callees.RETURNED  # what a move gives to whoever runs it
_SHOWN_ON_FAILURE = 50  # an endless loop may have rolled many thousands of times
_INLINED = 120  # nodes


@dataclass(slots=True)
class Ending:
    """How an attempt at a move ended. Unless it is done or waiting, it has been rolled back."""

    status: Status
    events: list[Event]
    outcome: str | None = None
    value: Value = None
    question: Question | None = None
    reason: Shown = None
    fault: Diagnostic | None = None


class Invariant(NamedTuple):
    """`reads` has the words of the paths that it depends on, or is None if it may be any."""

    version: InvariantVersion
    callee: callees.Expression
    reads: frozenset[str] | None


class Engine(Components):
    """One that `throws` its own dice is for simulation: it takes them from `run.random`. One that
    `serves_bots` keeps no undo log, so it is run on a copy of the state."""

    def __init__(
        self,
        selection: Selection,
        *,
        coverage: bool = False,
        quiet: bool = False,
        throws: bool = False,
        serves_bots: bool = False,
    ) -> None:
        limits.reserve_stack()
        super().__init__(selection, tells=not quiet)
        self.coverage, self.throws, self.serves_bots = coverage, throws, serves_bots
        self.graph = CallGraph(self._lower)
        self._declared_invariants = list(filter(selection.has, self.program.invariants.values()))
        # An invariant is tested only if the undo log shows a change to what it reads.
        self.journals = not (throws or serves_bots) or bool(self._declared_invariants)
        self._compiled: dict[core.Callee, Compiled] = {}
        self._entries: dict[tuple[Routine, tuple[str, ...]], Compiled] = {}
        self._paths: dict[str, dict[str, str]] = {}
        self._ambient = (None,) * len(callees.ambient(self.program))

    def __reduce__(self) -> tuple[object, ...]:
        """Another process compiles its own."""
        return partial(Engine, coverage=self.coverage, quiet=not self.tells), (self.selection,)

    @cached_property
    def quiet(self) -> Engine:
        """The same rules, untold."""
        return Engine(self.selection, coverage=self.coverage, quiet=True) if self.tells else self

    @cached_property
    def for_bots(self) -> Engine:
        return self if self.serves_bots else Engine(self.selection, quiet=True, serves_bots=True)

    # Functions

    def _lower(self, callee: core.Callee) -> core.Function:
        assert isinstance(callee, callees.Callee)
        if isinstance(callee, callees.Guard):
            if callee.is_blind:
                return guards.blind(self.graph, self.graph.function(callees.Guard(callee.of)))
            return guards.guard(self.graph, self.graph.function(callee.of))
        return FunctionLowering(self).function(callee)

    def compiled(self, callee: core.Callee) -> Compiled:
        if callee not in self._compiled:
            # Nothing calls a move as it is run from outside, so what it may call is lowered later.
            is_entry = isinstance(callee, callees.Routine) and callee.is_outermost
            is_recursive = not is_entry and self.graph.summary(callee).is_recursive
            function = self.graph.function(callee)
            self._compiled[callee] = compile_function(self, function, is_recursive)
        return self._compiled[callee]

    def to_inline(self, callee: core.Callee) -> core.Function | None:
        summary = self.graph.summary(callee)
        is_hot = self.throws or self.serves_bots
        is_worth_it = is_hot and summary.size <= _INLINED and not summary.is_recursive
        return summary.function if is_worth_it else None

    def paths_by_key(self, field: typed.Field) -> dict[str, str] | None:
        """Those of a state that is kept per enum. Finding one is quicker than making it."""
        if not isinstance(field.per, types.Enum) or field.per.name not in self.program.enums:
            return None
        if field.name not in self._paths:
            members = self.program.enums[field.per.name].members
            self._paths[field.name] = {key: f"{field.name}.{key}" for key in members}
        return self._paths[field.name]

    def entry(
        self, routine: Routine, given: Iterable[str], *more: str, starts: bool = False
    ) -> callees.Routine:
        """A routine as it is run from outside. It gives its ENDING, and `more` of its names."""
        starts = starts and self.program.course.start is not None
        return callees.Routine(routine.name, tuple(given), (*ENDING, *more), None, True, starts)

    def operands(self, routine: Routine, arguments: Mapping[str, Value]) -> tuple[object, ...]:
        """What to call an `entry` with, after the run."""
        return routine.span, *self._ambient, *arguments.values()

    def evaluate(self, run: Run, callee: callees.Expression, *values: Value) -> Value:
        value: Value = self.compiled(callee)(run, callee.node.span, *values)
        return value

    def among(
        self, run: Run, routine: Routine, name: str, arguments: Mapping[str, Value]
    ) -> Sequence[Value] | None:
        """The `from` list of a parameter. It may raise whatever its rules do."""
        listed = self.compiled(callees.Among(routine.name, name, tuple(arguments)))
        value: Sequence[Value] | None = listed(run, *self.operands(routine, arguments))
        return value

    def shown_as(self, run: Run, kind: str, id: str) -> Shown:
        shown: Shown = self.compiled(callees.ShownAs(kind))(run, NOWHERE, id)
        return shown

    def interpreter(self, cells: Cells, at_hand: Iterable[Value] = ()) -> Wordings:
        return Wordings(self, lambda: self._written, self.evaluate, cells, tuple(at_hand))

    @cached_property
    def _written(self) -> Written:
        return written(self)

    # Moves

    def attempt(self, run: Run, routine: Routine, arguments: Mapping[str, Value]) -> Ending:
        """Run until the end or the first unanswered question, whose changes so far stay visible.

        Any exception, such as InputError for a wrong scripted die, leaves the state as it was.
        """
        try:
            try:
                if (play := self._entries.get(key := (routine, tuple(arguments)))) is None:
                    play = self._entries[key] = self.compiled(self.entry(routine, arguments))
                outcome, value = play(run, routine.span, *self._ambient, *arguments.values())
            except RecursionError:
                raise too_deep(routine.span) from None
            self.commit(run, routine.span)
        except Waiting as pause:
            if run.edited:
                run.freeze()
            if run.hidden_from is not None or run.veils:
                bookkeeping.leave(run)
                _lift_veils(run)
            if isinstance(pause.question, ChanceQuestion):
                pause.question.by = self.someone(run, self._maker(run, pause.question))
            return Ending("waiting", run.events, None, None, pause.question)
        except Refused as refusal:
            run.roll_back()
            run.reached.add(refusal.span)
            return self._refused(run, refusal)
        except Failed as failure:
            run.roll_back()
            return Ending("failed", _chances(run)[:_SHOWN_ON_FAILURE], fault=failure.diagnostic)
        except BaseException:
            run.roll_back()
            raise
        value = value and as_seen(value, routine.returns)
        return Ending("done", run.events, outcome and outcome[0], value)

    def _maker(self, run: Run, question: ChanceQuestion) -> str | None:
        """Who makes a real roll or draw. With seats, only a player draws into their own hand."""
        seats = self.program.course.seats
        kind = run.drawer and question.kind == "draw" and kind_of(run.cells, run.drawer)
        return run.drawer if kind and (not seats or kind == seats.entity) else run.actor

    def _refused(self, run: Run, refusal: Refused) -> Ending:
        """In a game with secrets, the reason is only for whoever has tried."""
        audience = frozenset(filter(None, [run.actor])) if self.program.has_secrets else None
        told = only_for(Told(refusal.span, 0, "refusal", refusal.reason), audience)
        return Ending("refused", [*_chances(run), told], reason=refusal.reason)

    def refusal(
        self, run: Run, routine: Routine, arguments: Mapping[str, Value], is_blind: bool = False
    ) -> Ending | None:
        """How the move ends, if its guard refuses it. Nothing is changed and no die is rolled.
        Raises Waiting if the run has no answer for a question of the guard."""
        guard = self.compiled(callees.Guard(self.entry(routine, arguments), is_blind))
        try:
            guard(run, *self.operands(routine, arguments))
        except Refused as refusal:
            return self._refused(run, refusal)
        except (guards.Passed, Failed, RecursionError):
            pass
        return None

    def closed(self, run: Run, routine: Routine) -> Ending | None:
        """How the move ends, if its guard refuses it whatever its arguments and answers."""
        names = (slot.name for slot in routine.slots)
        return self.refusal(run, routine, dict.fromkeys(names), is_blind=True)

    def commit(self, run: Run, span: Span, also_changed: Collection[str] = ()) -> None:
        """End a move. `also_changed` has the paths that it changed outside the undo log."""
        if run.steps < 0:
            raise OutOfSteps(span)
        if run.doomed:
            entities.bury(self, run)
        if self.decks:
            self.rest_cards(run, {})
        if run.edited:
            run.freeze()
        if self._declared_invariants and (run.undo or also_changed):
            paths = chain(run.undo, also_changed)
            changed = {word for path in paths for word in path.split(".")}
            started = self.program.course.states.get("started")
            self.uphold(run, None if started and started.name in changed else changed)

    @cached_property
    def invariants(self) -> list[Invariant]:
        found = []
        for declared in self._declared_invariants:
            version = self.selection.top(declared.versions)
            if version.condition:
                callee = callees.Expression(version.condition, (), ("invariant", declared.name))
                topics = list(self.quiet.graph.reads(callee))
                words = (it.name if isinstance(it, typed.Field) else it[1] for it in topics)
                shows = any(isinstance(it, tuple) and it[0] == "words" for it in topics)
                found.append(Invariant(version, callee, None if shows else frozenset(words)))
        return found

    def broken(
        self, run: Run, changed: set[str] | None = None, *, faults_too: bool = False
    ) -> Iterator[InvariantVersion]:
        """The invariants that read one of `changed`, or anything at all, and do not hold.
        None has to before the game has started."""
        if turns.read(self.program, run.cells, "started") is False:
            return
        for version, callee, reads in self.invariants:
            if changed is None or reads is None or not changed.isdisjoint(reads):
                try:
                    if not self.quiet.evaluate(run, callee):
                        yield version
                except (Refused, Failed, RecursionError) if faults_too else Refused:  # noqa: B030
                    yield version

    def uphold(self, run: Run, changed: set[str] | None = None) -> None:
        """Raises Failed."""
        for version in self.broken(run, changed):
            raise broken_invariant(version)


def broken_invariant(version: InvariantVersion) -> Failed:
    problem = tr("this must always hold, and does not: {rule}", rule=version.label)
    repair = tr("mend the move or the state that breaks it")
    return Failed("invariant", version.node.span, problem, repair)


def _lift_veils(run: Run) -> None:
    if run.veils:
        run.veils.lift_all(run.events)


def _chances(run: Run) -> list[Event]:
    """What stays true of a move that came to nothing: the dice were rolled and the cards seen."""
    _lift_veils(run)
    return [event for event in run.events if event.kind in ("roll", "draw", "deal")]
