"""A move's parameters as one form, as far as they can be told before it runs.

Each `from` list and default is tried on a copy of the state, with the values of the fields before
it. A parameter whose choices hang on a die, an answer or another's secret gets no field, and the
move asks for it as usual.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from rulewright import limits
from rulewright.compiler import callees
from rulewright.compiler.engine import Engine
from rulewright.diagnostics import InputError
from rulewright.game.discretion import mover_of
from rulewright.game.legal_moves import trial
from rulewright.game.sight import Sight
from rulewright.game.steps import Option
from rulewright.i18n.phrase import Shown
from rulewright.i18n.voice import Voice
from rulewright.ir import reach, typed, types
from rulewright.ir.program import Routine
from rulewright.ir.value import Value
from rulewright.runtime.copies import as_seen
from rulewright.runtime.questions import Answers, Question, Waiting
from rulewright.runtime.real_dice import ChanceQuestion
from rulewright.runtime.secrecy import ALWAYS
from rulewright.runtime.state import Cells, without
from rulewright.runtime.transaction import Failed, Refused, Run
from rulewright.source import Span
from rulewright.state.arguments import read_arguments
from rulewright.state.view import shown
from rulewright.syntax import ast

_STEPS = 60_000  # for one list or default

Kind = Literal["choice", "number", "text", "dice"]


@dataclass
class Field:
    """`chosen` has the ids that are taken, or the one text that is typed. An option is listed once
    for each copy of it that can be taken.

    Left blank, it takes its default if it `has_default`, which is `usual` if that is known. Else it
    is none if it `may_be_none`. One that `is_asked` would be a question. One that `needs` another
    field, named by its label, has no options yet.
    """

    name: str
    label: str
    kind: Kind
    is_list: bool
    has_default: bool
    may_be_none: bool
    is_asked: bool
    options: list[Option] = field(default_factory=list)
    chosen: list[str] = field(default_factory=list)
    is_none: bool = False
    offers_none: bool = False  # since its default is something else
    low: int | None = None
    high: int | None = None
    usual: str | None = None
    needs: str | None = None


@dataclass(frozen=True)
class Setting:
    """Where a move would be made, and who fills in its form. With no `sight`, they see all."""

    engine: Engine
    cells: Cells
    voice: Voice
    sight: Sight | None = None
    is_brisk: bool = False


@dataclass(frozen=True)
class Before:
    """What a move that is being amended was given and told."""

    arguments: Mapping[str, Value] = field(default_factory=dict)
    answers: Sequence[tuple[Question, Value]] = ()


def fields_of(
    setting: Setting, routine: Routine, entered: Mapping[str, object], before: Before | None = None
) -> list[Field]:
    """`entered` is what has been filled in so far, with an empty text for a field that is blank.
    Whatever no longer fits its field is dropped."""
    return _Form(setting, routine, entered, before or Before()).fields()


def refusal(
    setting: Setting, routine: Routine, entered: Mapping[str, object], kept: Mapping[str, Value]
) -> Shown:
    """Why the move is refused with these arguments over the `kept` ones, if that is plain before
    any die or question. Raises InputError."""
    engine, cells = setting.engine, dict(setting.cells)
    arguments = {**kept, **read_arguments(engine, cells, routine, entered, setting.voice)}
    ending = engine.attempt(run := trial(cells, Answers(), _STEPS), routine, arguments)
    return ending.reason if _is_in_sight(setting, run) and not run.chance.record else None


def _is_in_sight(setting: Setting, run: Run) -> bool:
    return not (setting.sight and run.veils) or setting.sight.admits(run.veils.read)


def _id(value: Value, type: types.Type) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(as_seen(value, type))


def _names_in(node: typed.Expr) -> set[str]:
    return {it.key for it in ast.walk(node) if isinstance(it, typed.Local)}


class _Unknown(Exception):
    """`field` is the label of the one that would tell, and `question` what the rules would ask.
    It `is_secret` if the one who fills in the form may not know."""

    def __init__(
        self, field: str | None = None, question: Question | None = None, *, is_secret: bool = False
    ) -> None:
        self.field, self.question, self.is_secret = field, question, is_secret


@dataclass
class _Scope:
    """The parameters of a move, or of its check. `blank` has the labels of those with no value."""

    nodes: Sequence[typed.Parameter]
    known: dict[str, Value] = field(default_factory=dict)
    blank: dict[str, str | None] = field(default_factory=dict)


class _Form:
    def __init__(
        self,
        setting: Setting,
        routine: Routine,
        entered: Mapping[str, object],
        before: Before,
    ) -> None:
        self.setting, self.routine, self.entered = setting, routine, entered
        self.given, self.answers = dict(before.arguments), list(before.answers)
        self.engine, self.cells, self.say = setting.engine, setting.cells, setting.voice.say
        self.version = version = self.engine.selection.top(routine.versions)
        check = self.engine.selection.check_of(version)
        self.own, self.rolled = (
            _Scope(version.parameters),
            _Scope(check.parameters if check else ()),
        )

    def fields(self) -> list[Field]:
        found = [self._settle(node, self.own) for node in self.own.nodes]
        own, rolled = {node.name for node in self.own.nodes}, self.rolled
        for node in rolled.nodes:
            if bound := self.version.bindings.get(node.name):
                self._bind(node.name, bound)
            elif node.name not in own:
                found.append(self._settle(node, rolled))
        return [it for it in found if it]

    def _bind(self, name: str, value: typed.Expr) -> None:
        """What the move hands to its check may come from the move's own statements."""
        if _names_in(value) <= {node.name for node in self.own.nodes}:
            try:
                self.rolled.known[name] = self._evaluate(value, self.own)
            except _Unknown as gap:
                self.rolled.blank[name] = gap.field

    @property
    def _mover(self) -> str | None:
        known = self.rolled.known | self.own.known
        return mover_of(self.engine, self.cells, self.routine, known)

    def _settle(self, node: typed.Parameter, scope: _Scope) -> Field | None:
        """One that the move and its check both declare has to suit both."""
        sides = [(node, scope)]
        if scope is self.own and node.name not in self.version.bindings:
            sides += [(it, self.rolled) for it in self.rolled.nodes if it.name == node.name]
        found, values = self._field(node, sides)
        for _, side in sides:
            if values:
                side.known[node.name] = values[0]
            else:
                side.blank[node.name] = found.needs or found.label if found else None
        return found

    def _field(
        self, node: typed.Parameter, sides: list[tuple[typed.Parameter, _Scope]]
    ) -> tuple[Field | None, list[Value]]:
        """Also gives the parameter's value, if that is known."""
        whole, scope = types.present(node.type), sides[0][1]
        is_list, has_default = isinstance(whole, types.List), node.default is not None
        item = whole.item if isinstance(whole, types.List) else whole
        may_be_none, label = is_list or whole != node.type, self.say(node.label)
        found = Field(node.name, label, "text", is_list, has_default, may_be_none, not has_default)
        if self._is_withheld(node) or isinstance(item, types.List | types.Optional | types.Result):
            return None, []
        usual: list[Value] = []
        question = None
        try:
            usual = [self._evaluate(node.default, scope)] if node.default else []
        except _Unknown as gap:
            question = self._only_asked(node, scope, gap.question)
            is_unlisted = not (node.name in self.given or any(it.among for it, _ in sides))
            if (gap.field or gap.is_secret) and is_unlisted and self._picks(node, item):
                # Or it would offer every value of its type, such as a whole deck for a hand.
                found.needs, found.is_asked = gap.field, True
                return found if gap.field else None, []
        seats = self.engine.program.course.seats
        answerer = question.by.id if question and question.by else None
        if seats and answerer in self.cells[seats.entity] and answerer != self._mover:
            return None, []
        found.is_asked |= question is not None
        if is_list and question and not question.fewest:  # so ticking nothing is its answer
            has_default = found.has_default = False
        found.offers_none = may_be_none and has_default and usual != [() if is_list else None]
        self._recall(found, question.span if question else node.span)
        try:
            lists = [self._evaluate(it.among, side) for it, side in sides if it.among]
        except _Unknown as gap:
            found.needs = gap.field
            return found if gap.field else None, [] if self._is_filled(node) else usual
        pool = self._offer(found, item, lists, question)
        if pool is not None and not pool:
            return None, usual
        # The statements of a move run before its check takes its defaults, and may change them.
        is_first = all(isinstance(it, typed.Reached | typed.Require) for it in self.version.body)
        if usual and (scope is self.own or is_first or isinstance(node.default, typed.Const)):
            found.usual = self._text(node.type, usual[0])
        values = self._filled(node, item, pool)
        if not values and not self._is_filled(node):
            values = self._suggested(found, pool, question)
        values = self._take(found, node.type, item, pool, values[0]) if values else []
        is_none = may_be_none and not has_default
        return found, values or usual or ([() if is_list else None] if is_none else [])

    def _picks(self, node: typed.Parameter, item: types.Type) -> bool:
        """Whether its default can come to offer a choice among such items."""
        nodes = reach.reached(self.engine.program, node.default)
        return any(
            isinstance(it, typed.Pick) and types.element(it.source.type) == item for it in nodes
        )

    def _recall(self, found: Field, span: Span) -> None:
        """The answer that it had, if it was asked at that place."""
        at = next((at for at, (it, _) in enumerate(self.answers) if it.span == span), None)
        if at is not None and found.name not in self.given:
            self.given[found.name] = _value_of(*self.answers.pop(at), is_list=found.is_list)

    def _is_withheld(self, node: typed.Parameter) -> bool:
        sight = self.setting.sight
        is_secret = self.engine.selection.veils.get(id(node)) in ALWAYS
        return bool(is_secret and sight and (sight.viewer is None or sight.viewer != self._mover))

    def _offer(
        self, found: Field, item: types.Type, lists: list[Value], question: Question | None
    ) -> list[Value] | None:
        """Gives the field its kind. None if its values cannot be listed."""
        among = [it for it in lists if isinstance(it, tuple | range)]
        if question and question.items:
            values, copies = question.items[1], question.every_copy()
            among.insert(0, tuple(values[id] for id in copies))
        is_listed = any(isinstance(it, tuple) for it in among)
        if isinstance(item, types.Int) and not found.is_list and not is_listed:
            if not all(among):
                return []
            ends = [item, *(types.Int(it[0], it[-1]) for it in among)]  # type: ignore[arg-type]
            ends += [question.bounds] if question else []
            found.kind = "number"
            found.low = max((it.low for it in ends if it.low is not None), default=None)
            found.high = min((it.high for it in ends if it.high is not None), default=None)
            return None
        among.sort(key=lambda it: isinstance(it, range))
        every = (True, False) if item == types.BOOL else self.engine.candidates(self.cells, item)
        if (first := among[0] if among else every) is None:
            found.kind = "dice" if item == types.DICE else "text"
            return None
        pool = [it for it in first[: limits.LIST_LENGTH] if all(it in rest for rest in among[1:])]
        if isinstance(item, types.Int):
            pool = [it for it in pool if isinstance(it, int) and it in item]
        if not found.is_list:
            pool = list({_id(it, item): it for it in pool}.values())
        found.kind = "choice"
        found.options = [Option(_id(it, item), self._text(item, it)) for it in pool]
        return pool

    def _is_filled(self, node: typed.Parameter) -> bool:
        return self.entered.get(node.name, "") != "" or (
            node.name not in self.entered and node.name in self.given
        )

    def _filled(
        self, node: typed.Parameter, item: types.Type, pool: list[Value] | None
    ) -> list[Value]:
        name, voice = node.name, self.setting.voice
        if self._is_filled(node) and name not in self.entered:
            return [self.given[name]]
        offered, entered = {_id(it, item): it for it in pool or ()}, self.entered.get(name)
        if isinstance(entered, list):
            some = tuple(offered[id] for id in entered if id in offered)
            return [some] if some or not entered else []
        if entered in offered:
            return [offered[str(entered)]]
        if self._is_filled(node):
            with suppress(InputError):
                read = read_arguments(self.engine, self.cells, self.routine, {name: entered}, voice)
                return [read[name]]
        return []

    def _suggested(
        self, found: Field, pool: list[Value] | None, question: Question | None
    ) -> list[Value]:
        """The default of its question, or the only value that it can have."""
        if question and question.default is not None:
            return [_value_of(question, question.default, is_list=found.is_list)]
        return pool if pool and len(pool) == 1 and found.is_asked and not found.may_be_none else []

    def _take(
        self,
        found: Field,
        type: types.Type,
        item: types.Type,
        pool: list[Value] | None,
        value: Value,
    ) -> list[Value]:
        """Put as much of a value in its field as fits there."""
        if value is None or value == ():
            found.is_none = True
            return [value]
        if pool is None:
            found.chosen = [self._text(type, value)]
            return [value]
        left, taken = tuple(pool), list[Value]()
        for wanted in value if isinstance(value, tuple) else (value,):
            alike = [it for it in left if _id(it, item) == _id(wanted, item)][:1]
            taken += alike
            left = without(left, tuple(alike))
        found.chosen = [_id(it, item) for it in taken]
        return ([tuple(taken)] if found.is_list else taken) if taken else []

    def _text(self, type: types.Type, value: Value) -> str:
        return self.say(shown(self.engine, self.cells, type, value))

    # Trying the rules

    def _evaluate(self, node: typed.Expr, scope: _Scope, *script: object) -> Value:
        """Raises _Unknown."""
        used = _names_in(node)
        names = tuple(it.name for it in scope.nodes if it.name in used)
        if missing := [name for name in names if name not in scope.known]:
            raise _Unknown(scope.blank.get(missing[0]))
        answers = Answers(script)
        answers.is_brisk = self.setting.is_brisk
        run = trial(dict(self.cells), answers, _STEPS)
        mover, sight = self._mover, self.setting.sight
        run.actor = mover
        scene: dict[str, Value] = {
            callees.MOVE: self.routine.name if self.routine.kind == "move" else None,
            callees.ACTING: None if self.version.by else mover,
        }
        ambient = [scene[name] for name in callees.ambient(self.engine.program)]
        callee, values = callees.Expression(node, names, in_move=True), map(scope.known.get, names)
        question = None
        try:
            value = self.engine.evaluate(run, callee, *ambient, *values)
        except Waiting as pause:
            question = pause.question
        except (Refused, Failed, RecursionError, InputError):
            raise _Unknown(is_secret=not _is_in_sight(self.setting, run)) from None
        if not _is_in_sight(self.setting, run):
            raise _Unknown(is_secret=True)
        if question:
            is_open = not sight or sight.admits(question.audience)
            raise _Unknown(question=question if is_open else None, is_secret=not is_open)
        if script and (run.undo or answers.assumed):  # which an argument would pass over
            raise _Unknown
        return tuple(value) if isinstance(value, list) else value

    def _only_asked(
        self, node: typed.Parameter, scope: _Scope, question: Question | None
    ) -> Question | None:
        """The question, if the default does no more than ask it and give the answer."""
        if not question or not node.default or isinstance(question, ChanceQuestion):
            return None
        if question.kind == "choice" and not question.items:
            return None
        answers = [question.automatic()]
        if question.kind == "choice":
            answers.append(question.every_copy()[-max(question.fewest, 1) :])
        elif question.kind == "number":
            answers.append(question.bounds.clamp(answers[0] + 1))
        elif question.kind == "yes_no":
            answers.append(not answers[0])
        is_list = types.is_list(node.type)
        with suppress(_Unknown):
            results = [self._evaluate(node.default, scope, it) for it in answers]
            wanted = [_value_of(question, it, is_list=is_list) for it in answers]
            if [(type(it), it) for it in results] == [(type(it), it) for it in wanted]:
                return question
        return None


def _value_of(question: Question, answer: Value, *, is_list: bool) -> Value:
    """What a parameter gets from an answer to its question."""
    if question.items is None or not isinstance(answer, tuple):
        return answer
    values = tuple(question.items[1][str(id)] for id in answer)
    return values if is_list else values[0] if values else None
