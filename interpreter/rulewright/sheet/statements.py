"""Putting statements into words, as the lines of a handout.

A new kind of statement needs a case in `facts` and in `_statement`, and nowhere else in the sheet.

A call to a rule that has a label, a `shown as` or a hook is a link to that rule. Any other is told
in place, with its arguments filled in, unless that would be long: then it is a link too. Only
bookkeeping is left out, and a condition is never dropped from an effect: if it has no words, the
effect stands under "In some cases".
"""

from __future__ import annotations

from dataclasses import replace
from itertools import chain
from typing import assert_never

from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.runtime.builtins import builtin
from rulewright.sheet import branches, calls, changes, menus, routines, turns, variables, zones
from rulewright.sheet.flow import PLAIN, Facts, among
from rulewright.sheet.labels import BLANK, capital
from rulewright.sheet.model import Line, LineKind, every_line, size
from rulewright.sheet.steps import Answers, Steps

_DEPTH = 4  # of unlabelled rules told within each other
_SHORT = 12  # lines of such a rule


def facts(program: p.Program, node: typed.Expr | typed.Stmt) -> Facts:
    match node:
        case (
            typed.Local() | typed.Const() | typed.CardField() | typed.ResultName() | typed.Total()
            | typed.ThisMove() | typed.Arithmetic() | typed.Negative() | typed.Compare()
            | typed.Not() | typed.Logic() | typed.Fallback() | typed.Conditional() | typed.Range()
            | typed.ListOf() | typed.ListArithmetic() | typed.Index() | typed.Wording()
            | typed.Let() | typed.Reached() | typed.If() | typed.Match() | typed.Acting()
            | typed.EachHolder() | typed.Perform()
        ):  # fmt: skip
            return PLAIN
        case typed.Stored():
            holds = isinstance(types.element(node.type), types.Entity | types.Card)
            return Facts(("looks",) if holds else ())
        case typed.Every() | typed.Pile() | typed.Holders():
            return Facts(("looks",))
        case typed.Players():
            return Facts(("looks",), reads=(program.course.states["eliminated"],))
        case typed.Put() | typed.Deal():
            places, cards = zones.changed(node), node.source.type
            return Facts(("noticed", "moves"), writes=places, handles=cards)
        case typed.Turn():
            return turns.facts(program.course, node)
        case typed.Roll() | typed.RollValue():
            return Facts(("noticed", "rolls"))
        case typed.Builtin():
            if not builtin(node.name).changes_state:
                return PLAIN
            return Facts(("noticed", "moves"), handles=node.arguments[0].type)
        case typed.Call():
            callee = program.routines[node.routine]
            is_table = callee.kind == "table"
            return Facts(("noticed", "rolls", "calls") if is_table else ("calls",), callee=callee)
        case typed.ActionCall():
            return Facts(("noticed", "calls"), callee=program.decks[node.deck])
        case typed.Emit():
            return Facts(("noticed", "calls"), callee=program.events[node.event])
        case typed.New() | typed.Copy() | typed.Delete():
            kind = types.element((node.entities if isinstance(node, typed.Delete) else node).type)
            if isinstance(kind, types.Entity) and program.entities[kind.name].hidden:
                return Facts(("moves",))
            return Facts(("noticed", "moves"), handles=kind)
        case typed.Say() | typed.Ask() | typed.Outcome() | typed.Limit() | typed.Choose():
            return Facts(("noticed",))
        case typed.Pick():
            return Facts(("noticed", "picks"))
        case typed.Assign():
            seen = isinstance(node.target, typed.Stored) and not node.target.field.hidden
            return Facts(("noticed", "stores") if seen else ("stores",), node.target)
        case typed.Pay():
            return Facts(("noticed",), node.purse)
        case typed.Spend():
            purse = node.budget if isinstance(node.budget, typed.Place) else None
            return Facts(("noticed", "repeats"), purse if node.mode == "from" else None)
        case typed.Require():
            return Facts(("refuses",))
        case typed.For() | typed.While() | typed.Query():
            return Facts(("repeats",))
        case typed.Return():
            return Facts(("returns",))
        case typed.Stop():
            return Facts(("stops",))
        case _:
            assert_never(node)


class Statements(Steps):
    def statements(self, block: typed.Block) -> list[Line]:
        lines: list[Line] = []
        for at, node in enumerate(block, 1):
            may_leave, terms = self.flow.may_leave(node), self.terms
            passes = terms.is_yours and self.flow.passes_the_turn(node)
            terms.is_yours &= not (passes and "repeats" in self.flow.traits(node))
            if may_leave and isinstance(node, typed.If):
                lines += branches.conditional(self, node, block[at:])
                terms.is_yours &= not any(map(self.flow.passes_the_turn, block[at - 1 :]))
                return lines
            if (
                at > 1
                and isinstance(node, typed.Require)
                and (ask := _answered(block[at - 2], node))
            ):
                lines += self._requirement(replace(node, condition=ask))
                continue
            lines += self._statement(node, block[at:])
            terms.is_yours &= not passes
            if may_leave:
                rest = [] if self.flow.leaves((node,)) else self.block(block[at:])
                return lines + branches.vague(self, rest)
        return lines

    def _leaving(self, node: typed.Return | typed.Stop) -> list[Line]:
        lines, ends = [], []
        if self.in_menu:
            ends.append(tr("Skip the other options."))
        if self.loops > 1 and isinstance(node, typed.Return):
            ends.append(tr("Stop all repeating."))
        elif self.loops:
            ends.append(tr("Stop repeating."))
        if isinstance(node, typed.Return) and node.value:
            parts = changes.makings(node.value) if self.gives_result else node.value
            lines = self.effects(parts) + self.answers.get(self.terms.value(node.value), [])
            lines += self.result(node.value) if self.gives_result else []
        return lines + [Line("end", self.say(words)) for words in ends]

    def result(self, node: typed.Expr) -> list[Line]:
        terms = self.terms
        words = changes.made(terms, node) if isinstance(node, changes.Made) else terms.words(node)
        if not words and node.type == types.BOOL and (test := terms.condition(node)):
            words = self.say(tr("yes if {condition}, and otherwise no", condition=test))
        if not words and isinstance(node, typed.Ask):
            words = self.say(tr("the answer"))
        return [Line("step", self.say(tr("Result: {value}", value=words or BLANK)))]

    def _statement(self, node: typed.Stmt, rest: typed.Block) -> list[Line]:
        terms = self.terms
        match node:
            case typed.Reached():
                return node.tell() if isinstance(node, routines.Sequel) else []
            case typed.Let():
                return variables.let(self, node, rest)
            case typed.Return() | typed.Stop():
                return self._leaving(node)
            case typed.Assign():
                told = changes.assignment(terms, node)
                parts = changes.makings(node.value) if told else node.value
                return self.effects(node.target, parts) + told
            case typed.Perform():
                return self.effects(node.call, performed=True)
            case typed.Say():
                words = terms.words(node.text)
                is_text, rolls = node.text.type == types.TEXT, terms.rolls(node.text)
                said = [Line("say", words, rolls=rolls)] if words and is_text else []
                if self.flow.is_table(node.text):
                    said = [terms.roll(node.text, "")]
                if node.to:
                    only = self.say(tr("told only to {who}", who=turns.who(terms, node.to)))
                    said = [replace(line, note=only) for line in said]
                return self.effects(node.text, node.to) + said
            case typed.Outcome():
                label = self.labels.selection.outcome_label(node.routine, node.names[0])
                return [Line("band", self.labels.title(label), outcome=(node.routine, *node.names))]
            case typed.Require():
                return self.effects(node.condition) + self._requirement(node)
            case typed.Emit():
                return self.effects(node.arguments) + self._emit(node)
            case typed.Delete():
                told = changes.removal(terms, node) if self.flow.own(node).handles else []
                return self.effects(node.entities) + told
            case typed.Pay():
                return self.effects(node.amount, node.purse) + changes.payment(terms, node)
            case typed.Limit():
                return changes.limit(terms, node)
            case typed.If():
                return branches.conditional(self, node, ())
            case typed.Match():
                return branches.table(self, node)
            case typed.For() | typed.While():
                return branches.loop(self, node)
            case typed.Choose() | typed.Spend():
                return menus.menu(self, node)
            case typed.Put():
                return self.effects(node.cards, node.source, node.target) + zones.put(terms, node)
            case typed.Deal():
                places = node.source, node.target, node.refill
                return self.effects(node.count, places) + zones.deal(terms, node)
            case typed.Turn():
                return [*self.effects(node.argument), turns.line(self, node)]
            case typed.EachHolder():
                self.name_holder(node.key)
                return self.block(node.body)
            case _:
                assert_never(node)

    def _emit(self, node: typed.Emit) -> list[Line]:
        event = self.labels.program.events[node.event]
        if self.labels.written(event.label) or self.untold(node):
            label = self.labels.title(self.labels.event(event))
            return [Line("step", label, rule=f"upon-{node.event}")]
        return []

    def _requirement(self, node: typed.Require) -> list[Line]:
        holds = self.terms.value(node.condition)
        if holds is False:
            reason = node.refusal.wording
            note = self.terms.text(reason) if reason else ""
            return [Line("step", self.say(tr("This cannot be done.")), note=note)]
        test = node.condition
        if isinstance(test.operand if isinstance(test, typed.Not) else test, typed.Ask):
            said = tr("Only if not.") if isinstance(test, typed.Not) else tr("Only if so.")
            return [Line("step", self.say(said))]
        if holds is True:
            return []
        if words := self.terms.condition(test):
            return [Line("step", self.say(tr("Only if {condition}.", condition=words)))]
        self.telling.provisos.add(self.terms, node.refusal)
        return []

    def effects(self, *roots: object, performed: bool = False) -> list[Line]:
        lines: list[Line] = []
        for node in (x for x in among(roots) if isinstance(x, typed.Expr)):
            if self.flow.traits(node).isdisjoint(("noticed", "calls")):
                continue
            match node:
                case typed.Call() if self.flow.is_table(node):
                    lines += self.effects(node.arguments)
                    lines += [self.terms.roll(node, "")] if performed else []
                case typed.Call():
                    lines += self.effects(node.arguments) + self.call(node, performed, {})
                    self.terms.is_yours &= not self.flow.passes_the_turn(node)
                case typed.ActionCall():
                    lines += self.effects(node.card, node.arguments)
                    lines += changes.action(self.terms, node)
                case typed.Builtin() if builtin(node.name).changes_state:
                    lines += self.effects(*node.arguments) + changes.handling(self.terms, node)
                case typed.Ask():
                    lines.append(menus.question(self.terms, node))
                case typed.Pick():
                    lines += [*self.effects(node.source), menus.question(self.terms, node)]
                    self.forget_choice()
                case typed.New() | typed.Copy():
                    lines += self.effects(changes.makings(node))
                    lines += [changes.gain(self.terms, node)] if self.flow.own(node).handles else []
                case typed.Conditional():
                    lines += self.effects(node.condition)
                    lines += branches.vague(self, self.effects(node.then))
                    lines += branches.vague(self, self.effects(node.otherwise))
                case typed.Logic() | typed.Fallback():
                    lines += self.effects(node.operands[0])
                    for operand in node.operands[1:]:
                        lines += branches.vague(self, self.effects(operand))
                case typed.Query():
                    lines += self.effects(node.source)
                    if each := self.effects(node.where, node.order, node.value):
                        heading = self.say(tr("For each one concerned:"))
                        lines.append(Line("loop", heading, tuple(each)))
                case typed.Wording():
                    lines += self.untold(node)
                case (
                    typed.Const() | typed.Local() | typed.Stored() | typed.CardField() | typed.Not()
                    | typed.Pile() | typed.ResultName() | typed.Every() | typed.ThisMove()
                    | typed.Roll() | typed.Total() | typed.Arithmetic() | typed.Negative()
                    | typed.Compare() | typed.Range() | typed.ListOf() | typed.ListArithmetic()
                    | typed.Index() | typed.Builtin() | typed.Acting()
                    | typed.Holders() | typed.RollValue() | typed.Players()
                ):  # fmt: skip
                    lines += self.effects(*vars(node).values())
                case _:
                    assert_never(node)
        return lines

    def call(self, node: typed.Call, performed: bool, answers: Answers) -> list[Line]:
        version = self.flow.version(node)
        if not self.flow.notices(node):
            if self.flow.of(node).refuses:
                if performed and (condition := calls.shown(self.terms, node)):
                    return [Line("step", capital(condition))]
                is_sure = performed and self.telling.nesting == 1
                self.telling.provisos.add_call(self.terms, node, is_sure)
            return []
        if self.flow.is_named(node):
            return [self._link(node)]
        if node.below is not None and self.telling.is_brief:
            words = tr("Do “{label}” as in the base game", label=self.labels.title(version.label))
            return [Line("step", self.say(words), note=calls.arguments(self.terms, node))]
        self.telling.work -= len(self.flow.nodes(version.body))
        if version in self.within or len(self.within) >= _DEPTH or self.telling.work < 0:
            if node.below is not None:
                return self.cut_short(node)
            return [self._link(node), *branches.vague(self, [*chain(*answers.values())])]
        before = self.telling.so_far()
        inner = self.inner(version)
        inner.answers = answers
        routines.enter(inner, version, node.below is None)
        given_lines = variables.parameters(inner, version, self, dict(node.arguments), False)
        lines = variables.defaults(inner, version, dict(node.arguments))
        lines += routines.procedure(inner, version, node.below is None)
        if not performed and self.terms.words(node):  # its words have the dice that it is given
            said = " ".join(f"{x.text} {x.note}" for x in every_line(lines))
            return [x for x in given_lines if x.subject in said] + lines
        if node.below is not None or answers or size(lines) <= _SHORT:
            return given_lines + lines
        self.telling.go_back_to(before)
        return [self._link(node)]

    def _link(self, node: typed.Call) -> Line:
        version = self.flow.version(node)
        kind: LineKind = "question" if self._only_asks(version) else "step"
        things = (
            it for _, it in node.arguments if isinstance(types.element(it.type), types.Entity)
        )
        line = Line(kind, "", rule=node.routine, whom=tuple(it.span.text for it in things))
        if words := calls.shown(self.terms, node):
            return replace(line, text=capital(words))
        label, note = self.labels.title(version.label), calls.arguments(self.terms, node)
        return replace(line, text=label, note=note)

    def _only_asks(self, version: p.RoutineVersion) -> bool:
        last = version.body[-1] if version.body else None
        asks = isinstance(last, typed.Return) and isinstance(last.value, typed.Ask | typed.Pick)
        return asks and not self.flow.has("stores", version.body)


def _answered(before: typed.Stmt, node: typed.Require) -> typed.Ask | None:
    """The question, if all that is required is a yes to what was asked just now."""
    match before, node.condition:
        case typed.Let(value=typed.Ask() as ask, target=name), typed.Local(key=key):
            return ask if key == name.key else None
    return None
