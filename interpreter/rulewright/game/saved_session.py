"""A session that keeps its history in a ledger, and takes up the move that waits there."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from itertools import islice

from rulewright.compiler.engine import Ending
from rulewright.diagnostics import Diagnostic, InputError, listed
from rulewright.game import amending, discretion
from rulewright.game.move import Move
from rulewright.game.replay import (
    CHANCES,
    KeptAnswers,
    KeptChance,
    Memory,
    MemoryInOrder,
    renamed,
)
from rulewright.game.ruleset import Ruleset
from rulewright.game.session import CHANCE_EVENTS, Session
from rulewright.game.steps import Step
from rulewright.i18n.phrase import Named, Shown, tr
from rulewright.i18n.voice import SOURCE, Voice
from rulewright.ir.program import Routine
from rulewright.ir.value import Value
from rulewright.runtime.copies import as_seen
from rulewright.runtime.events import Event, Working
from rulewright.runtime.questions import id_of
from rulewright.runtime.state import Cells
from rulewright.saves import changes, records
from rulewright.saves.codec import decode, decode_each, encode, encode_each
from rulewright.saves.history import Ledger, Record
from rulewright.saves.migrate.notices import pack_changed
from rulewright.state.arguments import find_slot, read_arguments

_LOOKED_BACK = 20  # entries, for a move to amend that has come to nothing
_ONLY_WORDS = "move", "say"  # kinds of event that a pack may reword, add or drop
_TOLD_BY_FACTS = "change", "create", "delete", "draw", "cards"


class SavedSession(Session):
    """The ledger's state has to fit the rules. Nothing here writes the ledger to its file.

    `is_replayed` once today's rules have taken the waiting move anywhere but to its question.
    """

    def __init__(self, rules: Ruleset, ledger: Ledger, voice: Voice) -> None:
        super().__init__(rules.engine, dict(ledger.cells), voice, ledger.head.seed)
        self.rules, self.ledger = rules, ledger
        self.real_dice = ledger.head.real_dice
        self.homebrew = [it.pack for it in rules.start.homebrew]
        self.is_replayed, self._sites = False, rules.sites
        self._past = None  # the ledger has them
        records.restore_generator(self.generator, ledger.head.generator)

    def _move(
        self,
        routine: Routine,
        arguments: dict[str, Value],
        dice: Iterable[int],
        draws: Iterable[str],
        answers: Iterable[object],
        auto: bool,
        memory: Memory | None = None,
    ) -> Move:
        memory = memory or Memory(self._sites)
        chance = KeptChance(memory, self.generator.random, dice, draws, self.voice)
        return Move(routine, arguments, chance, KeptAnswers(memory, answers, auto, self.voice))

    def _attempt(self, move: Move) -> Step:
        move.answers.always_asked = self.ledger.head.bots  # a bot keeps nobody waiting
        return super()._attempt(move)

    def keep_events(self) -> None:
        pass

    def _keep(self, move: Move, ending: Ending) -> None:
        pass

    def _replaying(self, old: Move) -> Move:
        memory = Memory(self._sites, self.ledger.head.waiting)
        return self._move(old.routine, {}, (), (), (), False, memory)

    def _ended(self, move: Move, ending: Ending) -> None:
        ledger, chance = self.ledger, move.chance
        assert isinstance(chance, KeptChance)
        is_start = move.routine is self._start
        if is_start and ending.status in ("refused", "failed"):
            return
        label = tr("The game begins") if is_start else self.rules.selection.label(move.routine)
        record = {
            "kind": "start" if is_start else "move",
            "move": move.routine.name,
            "label": encode(label),
            "arguments": encode_each(move.arguments),
            "chance": list(chance.record),
            "answers": encode(move.answers.record),
            "events": records.event_records(ending.events, self.rules.loaded.packs),
        }
        rarer: Record = {"assumed": sorted(move.answers.assumed), "amends": move.amends}
        rarer["spare"] = None if ending.question else chance.memory.spare()
        record |= {key: value for key, value in rarer.items() if value}
        if self._has_secrets:
            arguments = discretion.secret_arguments(self.engine, ledger.cells, move)
            record["secrets"] = records.secrets_record(move.privy, arguments)
        ledger.head.waiting = None
        if ending.question:
            script = {
                "dice": list(chance.dice),
                "draws": list(chance.draws),
                "answers": [_typed(answer) for answer in move.answers.script],
            }
            record |= chance.memory.record(chance.record, move.answers.record)
            ledger.head.waiting = record | {"script": script, "question": _shape(ending)}
        elif ending.status == "done":
            result = {"status": "done", "outcome": ending.outcome, "value": encode(ending.value)}
            if (row := self._row(move, ending)) is not None:
                result["row"] = encode(row)
            ledger.advance(record | result, self.cells)
        else:
            record["previous"] = ledger.head.top  # the state that it was tried on
            reason = ending.fault.problem if ending.fault else ending.reason
            ledger.note(record | {"status": ending.status, "reason": encode(reason)})

    def _played(self) -> amending.Played | None:
        ledger, top = self.ledger, self.ledger.head.top
        tried = (
            it
            for it in islice(ledger.backwards(top + 1), _LOOKED_BACK)
            if it["status"] in ("refused", "failed")
        )
        record = next((it for it in tried if it["previous"] == top and decode(it["answers"])), None)
        record = record or (ledger.record(top) if top else None)
        if not record or record["kind"] != "move":
            return None
        before = dict(ledger.cells)
        changes.apply(before, record.get("changes", {}), "before")
        return self._as_played(record, before)

    def given_since(self, first: int) -> dict[int, list[amending.Given]]:
        """The arguments of each move in the log from that entry on, named as things stood before
        it. A move that they no longer fit is left out."""
        cells, found = dict(self.ledger.cells), {}
        for record in self.ledger.backwards(first):
            if record.get("undone"):
                continue
            if record["kind"] == "rules" and record.get("changes"):
                break
            changes.apply(cells, record.get("changes", {}), "before")
            is_given = record["kind"] == "move" and record["arguments"]
            if is_given and (played := self._as_played(record, cells)):
                found[record["number"]] = played.given(self.engine, self.voice)
        return found

    def _as_played(self, record: Record, before: Cells) -> amending.Played | None:
        routine = self.rules.program.routines.get(record["move"])
        if routine is None or not self.rules.selection.has(routine):
            return None
        arguments = decode_each(record["arguments"])
        if not all(self._takes(routine, *argument, before) for argument in arguments.items()):
            return None
        given = record["chance"], decode(record["answers"]), record.get("assumed", ())
        ending = record.get("spare"), before, record["status"]
        return amending.Played(routine, arguments, *given, *ending, number=record["number"])

    def _take_back(self, rehearsal: amending.Rehearsal) -> None:
        self.ledger.undo()
        self.cells = dict(self.ledger.cells)

    def keep_generator(self) -> None:
        self.ledger.head.generator = records.generator_state(self.generator)

    def give_up(self, status: str = "abandoned", **more: object) -> None:
        """Put the waiting move in the log. One that the players did not give up themselves keeps
        their answers on show, beside its dice and draws."""
        self.roll_back()
        if waiting := self.ledger.head.waiting:
            kept = ("kind", "move", "label", "arguments", "chance", "answers", "secrets")
            events = _results(waiting, with_answers=status != "abandoned")
            self.ledger.note(
                {key: waiting[key] for key in kept if key in waiting}
                | {"status": status, "events": events}
                | more
            )
            self.ledger.head.waiting = None

    # Taking up the waiting move

    def resume(self) -> list[Diagnostic]:
        """Play it again under today's rules. The notices tell if it has gone another way."""
        if not (waiting := self.ledger.head.waiting):
            return []
        program, is_start = self.rules.program, waiting["kind"] == "start"
        routine = program.course.start if is_start else program.routines.get(waiting["move"])
        if routine is None or not (is_start or self.rules.selection.has(routine)):
            return [self._cancel(waiting)]
        is_format_1 = "results" not in waiting
        memory = Memory(self._sites, waiting)
        if is_format_1:
            memory = MemoryInOrder(self._sites, waiting["chance"], decode(waiting["answers"]))
        arguments, unfit = self._fitted(routine, decode_each(waiting["arguments"]))
        move = self._move(routine, arguments, (), (), (), False, memory)
        move.answers.assumed, move.amends = (
            frozenset(waiting.get("assumed", ())),
            "amends" in waiting,
        )
        move.chance.asks = self.real_dice or is_format_1 or waiting["question"][0] in CHANCES
        run, ending = discretion.attempt(self.engine, self.cells, move)
        self.paused = (move, run, ending) if ending.question else None
        zones = {it.name for it in program.all_fields() if it.is_zone}
        zones |= {deck.name for deck in program.decks.values() if deck.has_zones}
        is_same = (
            _is_as_told(waiting, move, ending, zones) if is_format_1 else memory.is_unchanged()
        )
        if self.paused and is_same and not unfit:
            script = waiting["script"]
            move.chance.lengthen(script["dice"], script["draws"])
            move.answers.script = deque([*move.answers.script, *script["answers"]])
            if is_format_1:
                self._ended(move, ending)
            return []
        self.keep_generator()
        if is_format_1 or ending.status in ("refused", "failed"):
            self.paused, self.cells = None, dict(self.ledger.cells)
            return [self._cancel(waiting)]
        unused = [*unfit, *memory.left_over(), *(v for s in waiting["script"].values() for v in s)]
        notice = self._tell_of_replay(waiting, unused, move, ending)
        self._ended(move, ending)
        return [notice]

    def _fitted(
        self, routine: Routine, given: dict[str, Value]
    ) -> tuple[dict[str, Value], list[Value]]:
        """The arguments that the move still takes, and the values of the others."""
        arguments, unfit = {}, []
        for name, old in given.items():
            for value in (old, renamed(old, self.rules.program)):
                if self._takes(routine, name, value, self.cells):
                    arguments[name] = value
                    break
            else:
                unfit.append(old)
        return arguments, unfit

    def _takes(self, routine: Routine, name: str, value: Value, cells: Cells) -> bool:
        try:
            wanted = find_slot(routine, name).type
            seen = as_seen(value, wanted)
            read = read_arguments(self.engine, cells, routine, {name: seen})[name]
        except InputError:
            return False
        return bool(as_seen(read, wanted) == seen)

    def _tell_of_replay(
        self, waiting: Record, unused: list[Value], move: Move, ending: Ending
    ) -> Diagnostic:
        self.is_replayed = True
        problem = tr(
            "“{move}” was waiting for an answer, and has been played again under the new rules",
            move=decode(waiting["label"]),
        )
        repair = tr("every roll and answer is kept")
        if ending.status == "done":
            outcome = ending.outcome and self.rules.selection.outcome_label(
                move.routine.name, ending.outcome
            )
            end = (
                tr("It is finished now, as “{outcome}”", outcome=outcome)
                if outcome
                else tr("It is finished now")
            )
            problem = tr("{first}. {second}", first=problem, second=end)
        if unused:
            values = listed(SOURCE.say(value)[:60] for value in unused)
            repair = tr("these are not used so far, and the log has them: {values}", values=values)
        told = [{"kind": "notice", "text": encode(text)} for text in (problem, repair)]
        record = {"kind": "rules", "label": encode(tr("The rules have changed")), "status": "done"}
        events = [*told, *_results(waiting, with_answers=True)] if unused else told[:1]
        self.ledger.note(record | {"events": events})
        return pack_changed(problem, repair)

    def _cancel(self, waiting: Record) -> Diagnostic:
        self.is_replayed = True
        problem = tr(
            "“{move}” was waiting for an answer, and is cancelled because its rules have changed",
            move=decode(waiting["label"]),
        )
        self.give_up("cancelled", reason=encode(problem))
        repair = tr("it has changed nothing. Make the move again")
        return Diagnostic("move-cancelled", None, problem, repair, "warning")


def _results(waiting: Record, *, with_answers: bool) -> list[Record]:
    kinds = (*CHANCE_EVENTS, "choice") if with_answers else CHANCE_EVENTS
    return [event for event in waiting["events"] if event["kind"] in kinds]


def _typed(answer: object) -> object:
    if isinstance(answer, list | tuple | set | frozenset):
        return [id_of(item) for item in answer]
    return answer if isinstance(answer, int | None) else str(answer)


def _shape(ending: Ending) -> list[str]:
    asked = ending.question
    return [asked.kind, *(str(choice.id) for choice in asked.choices)] if asked else []


def _is_as_told(waiting: Record, move: Move, ending: Ending, with_zones: set[str]) -> bool:
    """Whether a move of format 1 has done and asks just what the save says. It knew no zones, so
    in a game `with_zones` the cards that it has moved are told in other words."""
    told = [it for it in waiting["events"] if it["kind"] not in _ONLY_WORDS and not _is_idle(it)]
    events = [it for it in ending.events if it.kind not in _ONLY_WORDS]
    if with_zones:
        told = [
            it for it in told if not _moves_cards(it["kind"], it.get("details", {}), with_zones)
        ]
        events = [it for it in events if not _moves_cards(it.kind, it.details(), with_zones)]
    before = waiting["question"], waiting["chance"], list(decode(waiting["answers"])), len(told)
    now = _shape(ending), move.chance.record, move.answers.record, len(events)
    return before == now and all(map(_is_same, told, events))


def _is_idle(stored: Record) -> bool:
    """Format 1 tells of a change that is clamped back to what it was."""
    facts = stored.get("details", {})
    return bool(facts.get("clamped")) and facts["before"] == facts["after"]


def _moves_cards(kind: str, facts: Record, names: set[str]) -> bool:
    """`names` are those of the zones and of their decks."""
    if kind == "change":
        return not names.isdisjoint(facts.get("path", "").split("."))
    return kind in ("draw", "deal", "cards", "shuffle") and facts.get("deck") in names


class _ById(Voice):
    def say(self, shown: Shown, language: str = "en") -> str:
        return shown.id if isinstance(shown, Named) else super().say(shown, language)


def _is_same(stored: Record, event: Event) -> bool:
    """Format 1 words some changes at greater length and some rolls as calls, an entity may be
    named by its cards, and a card or an entity may be shown in another way by now."""
    text, by_id = decode(stored["text"]), _ById()
    if SOURCE.say(text) == event.words(SOURCE) or by_id.say(text) == by_id.say(event.wording()):
        return True
    facts, unclamped = decode_each(stored.get("details", {})), {"clamped": None}
    if isinstance(event, Working) and event.shape.is_worded:
        return event.kind == stored["kind"] and encode_each(facts) == encode_each(event.details())
    is_told_by_facts = event.kind == stored["kind"] and event.kind in _TOLD_BY_FACTS
    return is_told_by_facts and facts | unclamped == event.details() | unclamped
