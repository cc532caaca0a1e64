"""Reading scenario files, checking the names in them, and playing them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from random import Random

from rulewright import limits
from rulewright.compiler.engine import Ending, Engine
from rulewright.diagnostics import (
    Diagnostic,
    InputError,
    PackError,
    Report,
    RulewrightError,
    listed,
    now_called,
    suggest,
    wrong_input,
)
from rulewright.game.move import Move
from rulewright.i18n.phrase import Phrase, Shown, tr
from rulewright.i18n.voice import SOURCE
from rulewright.ir.program import Branch, Routine
from rulewright.ir.value import Value
from rulewright.loading.loaded import Loaded, load_files
from rulewright.loading.tables import START_SEED, Start, set_position
from rulewright.packs.files import Files
from rulewright.packs.pack import Pack
from rulewright.packs.schemas import read_document
from rulewright.packs.yaml_tree import Entries, Scalar, to_python
from rulewright.runtime import turns
from rulewright.runtime.chance import Chance
from rulewright.runtime.events import Event
from rulewright.runtime.parse_input import means_nothing
from rulewright.runtime.questions import Answers
from rulewright.runtime.state import Cells
from rulewright.source import Source, Span
from rulewright.state.arguments import find_routine, find_slot, read_arguments
from rulewright.testing.scenarios import expectations
from rulewright.testing.scenarios.static_check import Foresight, kinds_named_in_play

FILE = "!file"  # under which a scenario keeps its file, for the `modules` and `given` of all


@dataclass
class Verdict:
    """`log` is what the failing step told, to show beside its faults."""

    name: str
    faults: list[Diagnostic] = field(default_factory=list)
    log: list[str] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    asked: list[Shown] = field(default_factory=list)  # the prompts and options of the questions


def read_scenarios(pack: Pack, report: Report) -> list[Entries]:
    return [found for source in pack.scenarios(report) for found in scenarios_in(source, report)]


def scenarios_in(source: Source, report: Report) -> list[Entries]:
    document = read_document(source, "scenarios", report) or Entries(())
    return [
        Entries((*found.entries, (Scalar(FILE), document)), found.span)
        for found in document.each("scenarios")
        if isinstance(found, Entries)
    ]


def steps_of(scenario: Entries) -> list[Entries]:
    return [step for step in scenario.each("steps") if isinstance(step, Entries)]


class Runner:
    """`on` and `off` are modules switched for every scenario."""

    def __init__(self, loaded: Loaded, on: Iterable[str] = (), off: Iterable[str] = ()) -> None:
        self.loaded = loaded
        self.on, self.off = list(map(Scalar, on)), list(map(Scalar, off))
        self.reached: set[Span] = set()
        self._tables: dict[frozenset[str], tuple[Engine, Start]] = {}

    def check_start(self) -> None:
        """Raises InputError or PackError if the modules or the sample table are at fault."""
        self.loaded.start(Engine(self.loaded.select(self.on, self.off)))

    def alone(self, at_hand: Sequence[Files]) -> Runner | None:
        """For the pack under test without those laid over it. `at_hand` may be its bases."""
        try:
            loaded = load_files([self.loaded.main.files], at_hand)
        except PackError:
            return None
        own = loaded.program.modules
        on, off = ([it.text for it in each if it.text in own] for each in (self.on, self.off))
        return Runner(loaded, on, off)

    def branches(self) -> list[Branch]:
        """Those of the pack under test, with all of its modules."""
        every = self.loaded.program.branches.values()
        own = [branch for branch in every if branch.origin.pack == self.loaded.main.id]
        return sorted(own, key=lambda branch: (branch.span.source.name, branch.span.start))

    def _set_up(self, scenario: Entries) -> tuple[Engine, Cells]:
        shared = scenario.section(FILE)
        wanted = [*shared.words("modules"), *scenario.words("modules")]
        off = [name for name in self.off if name.text not in {found.text for found in wanted}]
        selection = self.loaded.select([*self.on, *wanted], [*off, *scenario.words("no_modules")])
        if selection.modules not in self._tables:
            engine = Engine(selection, coverage=True)
            self._tables[selection.modules] = engine, self.loaded.start(engine)
        engine, start = self._tables[selection.modules]
        count = scenario.get("players") or shared.get("players")
        players = int(count.text) if isinstance(count, Scalar) else None
        try:
            cells = start.laid(
                engine, (shared.section("given"), scenario.section("given")), players
            )
        except InputError as fault:
            place = (count or scenario.get("name") or scenario).span
            raise InputError(*(_at_step(found, place) for found in fault.diagnostics)) from None
        _require_steps(engine, cells, scenario)
        return engine, cells

    def check(self, scenario: Entries) -> Iterator[Diagnostic]:
        """What can be seen to be wrong without playing more than the start."""
        try:
            engine, cells = self._set_up(scenario)
            steps, opening = steps_of(scenario), scenario.section("start").section("expect")
            expectations.refuse_blanks(opening)
            start = _start_of(engine, cells, scenario)
            is_known = start is None or _completes(start, engine, cells)
            report = Report()
            if start:
                foresight = Foresight(engine, cells, self._named_in_play, report)
                foresight.expected(start.routine, opening)
            for step in steps[:1] if is_known else ():
                set_position(engine, cells, step.section("given"))
        except RulewrightError as fault:
            yield from fault.diagnostics
            return
        foresight = Foresight(engine, cells, self._named_in_play, report)
        for step in steps:
            if not is_known:
                foresight.given(step.section("given"))
            try:
                routine = _routine_of(engine, scenario, step)
                if is_known:
                    _arguments(engine, cells, routine, step)
            except RulewrightError as fault:
                report.add(*fault.diagnostics)
            else:
                foresight.arguments(routine, step.section("with"))
                foresight.expected(routine, step.section("expect"))
            is_known = False  # only the first step's state is known in full
        yield from report

    @cached_property
    def _named_in_play(self) -> set[str]:
        return kinds_named_in_play(self.loaded.program)

    def play(self, scenario: Entries) -> Verdict:
        verdict, name = Verdict(scenario.text("name") or ""), scenario.get("name")
        place = name.span if name else None
        try:
            engine, cells = self._set_up(scenario)
            if start := _start_of(engine, cells, scenario):
                place = (scenario.get("start") or name or scenario).span
                expectations.refuse_blanks(scenario.section("start").section("expect"))
                self._step(engine, cells, start, scenario.section("start"), verdict)
            for step in steps_of(scenario):
                if verdict.faults:
                    break
                place = (step.get("run") or step).span
                set_position(engine, cells, step.section("given"))
                routine = _routine_of(engine, scenario, step)
                move = _scripted(routine, _arguments(engine, cells, routine, step), step)
                self._step(engine, cells, move, step, verdict)
        except RulewrightError as fault:
            verdict.faults += fault.diagnostics
        verdict.faults = [_at_step(fault, place) for fault in verdict.faults]
        return verdict

    def _step(
        self, engine: Engine, cells: Cells, move: Move, step: Entries, verdict: Verdict
    ) -> None:
        routine, expect = move.routine, step.section("expect")
        try:
            run, ending = move.attempt(engine, cells)
        except InputError as fault:
            verdict.log = _told(move.latest.events if move.latest else [])
            faults = (_if_renamed(found, engine) for found in fault.diagnostics)
            verdict.faults += [_at_its_answer(found, step, move) for found in faults]
            return
        verdict.events += ending.events
        if question := ending.question:
            verdict.asked += [question.prompt, *(choice.label for choice in question.choices)]
        if ending.status != (expected := expectations.expected_status(expect)):
            cannot_begin = routine is engine.program.course.start and ending.status == "refused"
            verdict.faults.append(
                no_start(ending) if cannot_begin else _wrong_status(ending, expected)
            )
        else:
            verdict.faults += _unused(step, move)
            verdict.faults += expectations.unmet(engine, cells, routine, ending, expect)
        if verdict.faults:
            verdict.log = _told(ending.events)
        else:
            self.reached |= run.reached
        if ending.status == "waiting":
            run.roll_back()


def unless_it_passes(loaded: Loaded, text: str) -> Iterator[Diagnostic]:
    """A warning about a scenario that has been exported from a game."""
    why: Phrase | None = tr("it is too long for one file, so export a shorter stretch")
    if len(text.encode()) <= limits.FILE_BYTES:
        report, runner = Report(), Runner(loaded)
        for scenario in scenarios_in(Source("scenario", text), report):
            report.add(*runner.play(scenario).faults)
        why = next((found.problem for found in report), None)
    if why:
        problem = tr("this scenario does not pass today: {why}", why=why)
        repair = tr("mend the rule, or the scenario")
        yield Diagnostic("unexpected", None, problem, repair, "warning")


def _unused(step: Entries, move: Move) -> Iterator[Diagnostic]:
    for key, values in move.unused().items():
        problem = tr("some `{kind}` were not needed: {values}", kind=key, values=listed(values))
        repair = tr("leave them out; a question with one legal answer is not asked")
        yield Diagnostic("unused-input", (step.get(key) or step).span, problem, repair)


def _told(events: list[Event]) -> list[str]:
    return [event.words(SOURCE) for event in events if not event.hidden]


def _if_renamed(fault: Diagnostic, engine: Engine) -> Diagnostic:
    """A draw or an answer may be a card or an enum value by its former name."""
    values, program = fault.problem.values, engine.program
    if fault.code in ("bad-draw", "bad-answer"):
        word = values.get("id") or values.get("typed")
        for (scope, old), new in program.renames.items():
            if old == word and scope.startswith(("card ", "enum ")):
                return replace(fault, repair=now_called(old, new))
    return fault


def _at_its_answer(fault: Diagnostic, step: Entries, move: Move) -> Diagnostic:
    if fault.code != "bad-answer":
        return fault
    written = step.each("answers")[-len(move.answers.script) - 1]
    repair = tr(
        "{repair} (if this is meant for a later question, an answer is missing before it;"
        " `[]` takes nothing)",
        repair=fault.repair,
    )
    related = (fault.span,) if fault.span else ()
    return replace(fault, span=written.span, repair=repair, related=related)


def _scripted(routine: Routine, arguments: dict[str, Value], step: Entries) -> Move:
    dice = [int(die.text) for die in step.words("dice")]
    chance = Chance(None, dice, [draw.text for draw in step.words("draws")])
    return Move(routine, arguments, chance, Answers(map(to_python, step.each("answers"))))


def _start_of(engine: Engine, cells: Cells, scenario: Entries) -> Move | None:
    """If the game has one, and it is still to come."""
    routine, script = engine.program.course.start, scenario.section("start")
    if routine is None or turns.read(engine.program, cells, "started"):
        return None
    move = _scripted(routine, {}, script)
    move.chance.random = Random(START_SEED).random
    move.answers.auto = expectations.expected_status(script.section("expect")) != "waiting"
    return move


def _completes(move: Move, engine: Engine, cells: Cells) -> bool:
    try:
        return move.attempt(engine, cells)[1].status == "done"
    except InputError:
        return False


def no_start(ending: Ending) -> Diagnostic:
    """For a start that is refused."""
    problem = tr("the game cannot begin: {reason}", reason=ending.reason)
    repair = tr("mend `upon game_start`, or the state that it starts from")
    return Diagnostic("no-start", ending.events[-1].span, problem, repair)


def _require_steps(engine: Engine, cells: Cells, scenario: Entries) -> None:
    """A `start` will do in place of `steps`, but only where one is run. Raises InputError."""
    key = next((key for key, _ in scenario.entries if key.text == "start"), None)
    started, steps = turns.read(engine.program, cells, "started"), steps_of(scenario)
    if key is None and not steps:
        problem = tr("this lacks {keys}", keys=listed(["steps"]))
        repair = tr("add `{key}: {example}`", key="steps", example="[{run: my_move}]")
        raise wrong_input("missing-key", problem, repair, scenario.span)
    if key and started is not False:
        problem = tr("this game has no `players` and no `upon game_start`, so it has no start")
        if started:
            problem = tr("this game has started already")
        repair = tr("leave `start` out")
        raise wrong_input("unused-input", problem, repair, key.span)
    status = expectations.expected_status(scenario.section("start").section("expect"))
    if key and steps and status != "done":
        problem = tr("no step can follow a start that is not done")
        repair = tr("write the steps in a scenario of their own")
        raise wrong_input("bad-value", problem, repair, key.span)


def _arguments(engine: Engine, cells: Cells, routine: Routine, step: Entries) -> dict[str, Value]:
    given = {key.text: node for key, node in step.section("with").entries}
    return read_arguments(engine, cells, routine, given)


def _switch_on(scenario: Entries, needed: list[str]) -> Phrase:
    if barred := [word.text for word in scenario.words("no_modules") if word.text in needed]:
        return tr("take {names} out of `no_modules`", names=listed(barred))
    wanted = dict.fromkeys([*(word.text for word in scenario.words("modules")), *needed])
    line = f"modules: [{', '.join(wanted)}]"
    return tr("write `{line}` in the scenario, or in pack.yaml for every game", line=line)


def _routine_of(engine: Engine, scenario: Entries, step: Entries) -> Routine:
    name, span = step.text("run") or "", (step.get("run") or step).span
    routine = find_routine(engine.selection, name, span, switch_on=partial(_switch_on, scenario))
    for key, _ in step.section("with").entries:
        find_slot(routine, key.text, key.span)
    expectations.refuse_blanks(step.section("expect"))
    word = expectations.expected_outcome(step.section("expect"))
    if word and word.text not in routine.outcomes and not means_nothing(word.text):
        typed = word.text
        problem = tr("`{routine}` never has the outcome `{name}`", routine=routine.name, name=typed)
        repair = suggest(typed, routine.outcomes, at=word.span)
        raise wrong_input("unknown-outcome", problem, repair, word.span)
    return routine


def _wrong_status(ending: Ending, expected: str) -> Diagnostic:
    if ending.fault:
        return ending.fault
    if question := ending.question:
        problem = tr("`answers` has nothing left for “{prompt}”", prompt=question.prompt)
        ids = [choice.id for choice in question.choices]
        repair = tr("add an answer")
        if ids:
            repair = tr("take {count} of {ids}", count=question.how_many(), ids=listed(ids))
        return Diagnostic("too-few-answers", question.span, problem, repair)
    refused = tr("refused: {reason}", reason=ending.reason)
    actual = refused if ending.status == "refused" else ending.status
    return expectations.differs(None, "status", expected, actual)


def _at_step(fault: Diagnostic, place: Span | None) -> Diagnostic:
    """Point at the scenario, keeping any line of the rules as a second place."""
    if place is None or (fault.span and fault.span.source.name == place.source.name):
        return fault
    return replace(fault, span=place, related=(fault.span,) if fault.span else ())
