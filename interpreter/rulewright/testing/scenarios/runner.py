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
from rulewright.export.step_words import question_names
from rulewright.game.move import Move
from rulewright.i18n.languages import is_language, language_hint, normalize_language
from rulewright.i18n.phrase import Joined, Phrase, Shown, tr
from rulewright.i18n.voice import Voice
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
from rulewright.runtime.state import Cells
from rulewright.source import Source, Span
from rulewright.state.arguments import find_routine, find_slot, read_arguments
from rulewright.state.writing import effects
from rulewright.testing.scenarios import asked, expectations
from rulewright.testing.scenarios.languages import Wordings
from rulewright.testing.scenarios.naming import Naming
from rulewright.testing.scenarios.record import Played, Record
from rulewright.testing.scenarios.script import FILE, Script, switch
from rulewright.testing.scenarios.static_check import Foresight, kinds_named_in_play
from rulewright.testing.scenarios.transcript import transcript
from rulewright.translation.display import in_voice


@dataclass
class Verdict:
    """`log` is what the failing step told, to show beside its faults."""

    name: str
    faults: list[Diagnostic] = field(default_factory=list)
    log: list[Shown] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    asked: list[Shown] = field(default_factory=list)  # the prompts and options of the questions
    steps: list[Played] = field(default_factory=list)  # only where there is a record

    def put_in(self, voice: Voice) -> None:
        """Settle the words of a failure."""
        self.faults, self.log = in_voice(self.faults, voice), list(map(voice.say, self.log))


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
    """`on` and `off` are modules switched for every scenario. One that passes is also held to the
    `record`, if there is one."""

    def __init__(self, loaded: Loaded, on: Iterable[str] = (), off: Iterable[str] = ()) -> None:
        self.loaded = loaded
        self.on, self.off = list(map(Scalar, on)), list(map(Scalar, off))
        self.reached: set[Span] = set()
        self.record: Record | None = None
        self._tables: dict[frozenset[str], tuple[Engine, Start]] = {}
        self._namings: dict[str | None, Naming] = {}

    def is_overlaid(self, pack: Pack) -> bool:
        """Whether any pack with rules of its own lies over this one."""
        under = {pack.id, *self.loaded.program.units[pack.id].bases}
        return any(it.id not in under and not it.manifest.translates for it in self.loaded.packs)

    def is_by_itself(self, pack: Pack) -> bool:
        """Whether no other pack lies over it and no module is switched, as a record needs."""
        return not (self.on or self.off or self.is_overlaid(pack))

    def hold_to_record(self, pack: Pack, report: Report, *, even_if_new: bool = False) -> None:
        """Without a record to compare or to write, no transcript is made."""
        record = Record.of(pack, report) if self.is_by_itself(pack) else None
        self.record = record if record and (record.exists or even_if_new) else None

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
            naming = self._naming(scenario)
            start = _start_of(engine, cells, scenario, naming)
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
                _script(scenario, step, naming)
                if is_known and not _is_to_be_rejected(step):
                    _arguments(engine, cells, routine, step)
            except RulewrightError as fault:
                report.add(*fault.diagnostics)
            else:
                if not _is_to_be_rejected(step):
                    foresight.arguments(routine, step.section("with"))
                foresight.expected(routine, step.section("expect"))
            is_known = False  # only the first step's state is known in full
        for step in (scenario.section("start"), *steps):
            report.add(*asked.misnamed(step, naming))
        yield from report

    def _naming(self, scenario: Entries) -> Naming:
        """Raises InputError."""
        language = self.loaded.main.manifest.language
        for word in scenario.section(FILE).words("language"):
            language = normalize_language(word.text)
            if language is None or not is_language(language):
                problem = tr("`{lang}` is not a language code", lang=word.text)
                raise wrong_input("bad-value", problem, language_hint(word.text), word.span)
        if language not in self._namings:
            names = question_names(self.loaded.program)
            self._namings[language] = Naming(names, Wordings(self.loaded, language))
        return self._namings[language]

    @cached_property
    def _named_in_play(self) -> set[str]:
        return kinds_named_in_play(self.loaded.program)

    def play(self, scenario: Entries) -> Verdict:
        verdict, name = Verdict(scenario.text("name") or ""), scenario.get("name")
        place = name.span if name else None
        try:
            engine, cells = self._set_up(scenario)
            naming = self._naming(scenario)
            if start := _start_of(engine, cells, scenario, naming):
                place = (scenario.get("start") or name or scenario).span
                expectations.refuse_blanks(scenario.section("start").section("expect"))
                self._step(engine, cells, start, scenario.section("start"), verdict)
            for step in steps_of(scenario):
                if verdict.faults:
                    break
                place = (step.get("run") or step).span
                set_position(engine, cells, step.section("given"))
                routine = _routine_of(engine, scenario, step)
                move = _scripted(routine, step, _script(scenario, step, naming))
                self._step(engine, cells, move, step, verdict)
        except RulewrightError as fault:
            verdict.faults += fault.diagnostics
        if (
            self.record
            and not verdict.faults
            and (found := self.record.note(scenario, verdict.steps))
        ):
            verdict.faults, verdict.log = [found[0]], found[1].log
        verdict.faults = [_at_step(fault, place) for fault in verdict.faults]
        return verdict

    def _step(
        self, engine: Engine, cells: Cells, move: Move, step: Entries, verdict: Verdict
    ) -> None:
        routine, expect, script = move.routine, step.section("expect"), move.answers
        assert isinstance(script, Script)
        before = dict(cells) if self.record or expect.get("changes") else cells
        try:
            move.arguments = _arguments(engine, cells, routine, step)
            ending = move.attempt(engine, cells)[1]
            status: str = ending.status
        except InputError as fault:
            events = move.latest.events if move.latest else []
            rejection = script.rejection if move.latest else fault.diagnostics[0]
            if not (rejection and _is_to_be_rejected(step)):
                verdict.log = _told(events)
                verdict.faults += [_if_renamed(found, engine) for found in fault.diagnostics]
                return
            reason = Joined((rejection.problem, rejection.repair), ": ")
            status, ending = "rejected", Ending("refused", events, reason=reason)
        verdict.events += ending.events
        if question := ending.question:
            verdict.asked += [question.prompt, *(choice.label for choice in question.choices)]
        if status != (expected := expectations.expected_status(expect)):
            cannot_begin = routine is engine.program.course.start and ending.status == "refused"
            verdict.faults.append(
                no_start(ending) if cannot_begin else _wrong_status(ending, expected, script)
            )
        else:
            verdict.faults += [*_unused(step, move, script), *script.leftovers()]
            wordings = script.naming.wordings
            verdict.faults += expectations.unmet(
                engine, before, cells, routine, ending, expect, wordings
            )
            verdict.faults += asked.unmet(script, ending, expect)
        if verdict.faults:
            verdict.log = _told(ending.events)
        elif move.latest:
            self.reached |= move.latest.reached
        if move.latest and ending.status == "waiting":
            move.latest.roll_back()
        if self.record and not verdict.faults:
            name = "game_start" if routine is engine.program.course.start else routine.name
            lines = transcript(name, status, ending, script, effects(engine, before, cells))
            verdict.steps.append(
                Played((step.get("run") or step).span, _told(ending.events), lines)
            )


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


def _unused(step: Entries, move: Move, script: Script) -> Iterator[Diagnostic]:
    left = move.unused()
    if script.in_order:
        left["answers"] = list(map(to_python, script.in_order))
    for key, values in left.items():
        problem = tr("some `{kind}` were not needed: {values}", kind=key, values=listed(values))
        repair = tr("leave them out; a question with one legal answer is not asked")
        yield Diagnostic("unused-input", (step.get(key) or step).span, problem, repair)


def _told(events: list[Event]) -> list[Shown]:
    return [event.wording() for event in events if not event.hidden]


def _if_renamed(fault: Diagnostic, engine: Engine) -> Diagnostic:
    """A draw or an answer may be a card or an enum value by its former name."""
    values, program = fault.problem.values, engine.program
    if fault.code in ("bad-draw", "bad-answer"):
        word = values.get("id") or values.get("typed")
        for (scope, old), new in program.renames.items():
            if old == word and scope.startswith(("card ", "enum ")):
                return replace(fault, repair=now_called(old, new))
    return fault


def _is_to_be_rejected(step: Entries) -> bool:
    return step.section("expect").text("status") == "rejected"


def _script(scenario: Entries, step: Entries, naming: Naming) -> Script:
    """Raises InputError."""
    script, expect = Script(step, naming), step.section("expect")
    holders = step, scenario, scenario.section(FILE)
    auto = switch("auto", *holders)
    script.auto, script.is_brisk = bool(auto), bool(switch("brisk", *holders))
    script.takes_defaults = auto is None and _names_an_answer(scenario)
    if expectations.expected_status(expect) == "waiting":
        script.waits_for = partial(asked.is_meant, expect.section("question"), naming)
    return script


def _names_an_answer(scenario: Entries) -> bool:
    steps = scenario.section("start"), *steps_of(scenario)
    return any(isinstance(item, Entries) for step in steps for item in step.each("answers"))


def _scripted(routine: Routine, step: Entries, script: Script) -> Move:
    dice = [int(die.text) for die in step.words("dice")]
    chance = Chance(None, dice, [draw.text for draw in step.words("draws")])
    return Move(routine, {}, chance, script)


def _start_of(engine: Engine, cells: Cells, scenario: Entries, naming: Naming) -> Move | None:
    """If the game has one, and it is still to come. Raises InputError."""
    routine, step = engine.program.course.start, scenario.section("start")
    script = _script(scenario, step, naming)
    if routine is None or turns.read(engine.program, cells, "started"):
        return None
    if switch("auto", step) is None and script.waits_for is None:
        script.auto = True
    move = _scripted(routine, step, script)
    move.chance.random = Random(START_SEED).random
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


def _wrong_status(ending: Ending, expected: str, script: Script) -> Diagnostic:
    if ending.fault:
        return ending.fault
    if question := ending.question:
        problem = tr("`answers` has nothing left for “{prompt}”", prompt=question.prompt)
        ids = [choice.id for choice in question.choices]
        repair = tr("add an answer")
        if ids:
            repair = tr(
                "add one that takes {count} of {ids}", count=question.how_many(), ids=listed(ids)
            )
        if not script.named:
            repair = tr(
                "{repair}. With `auto: yes`, the questions that you leave out answer themselves",
                repair=repair,
            )
        else:
            repair = tr(
                "{repair}. None of {names} fits {question}",
                repair=repair,
                names=listed(key.text for key, _ in script.named),
                question=script.naming.shown(question),
            )
        return Diagnostic("too-few-answers", question.span, problem, repair)
    refused = tr("refused: {reason}", reason=ending.reason)
    actual = refused if ending.status == "refused" else ending.status
    return expectations.differs(None, "status", expected, actual)


def _at_step(fault: Diagnostic, place: Span | None) -> Diagnostic:
    """Point at the scenario, keeping any line of the rules as a second place."""
    if place is None or (fault.span and fault.span.source.name == place.source.name):
        return fault
    return replace(fault, span=place, related=(fault.span,) if fault.span else ())
