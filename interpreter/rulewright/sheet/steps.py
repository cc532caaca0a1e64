"""Putting statements into words, as the lines of a handout.

A call to a labelled rule is its label. One without a label is told in place, with its arguments
filled in, and cut to its gist. Bookkeeping is left out, but a condition is never dropped from an
effect that is kept: if it has no words, the effect stands under "In some cases".
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from rulewright.analysis import code, types
from rulewright.analysis import program as p
from rulewright.i18n.phrase import Phrase, tr
from rulewright.sheet import branches, changes, editing, menus
from rulewright.sheet.labels import Labels
from rulewright.sheet.model import Line
from rulewright.sheet.terms import UNKNOWN, Known, Names, Terms, has_dice
from rulewright.syntax.ast import walk

_DEPTH = 4  # of unlabelled rules told within each other
_NESTING = 14  # of blocks
_WORK = 20_000  # nodes of such rules, for one move or card


@dataclass
class Telling:
    """What the steps of one move or card share."""

    work: int = _WORK
    nesting: int = 0


class Steps:
    """One body. `answers` has the lines that follow from each value that it may return."""

    def __init__(
        self,
        labels: Labels,
        names: Names | None = None,
        telling: Telling | None = None,
        within: tuple[p.RoutineVersion, ...] = (),
    ) -> None:
        self.labels = labels
        self.say = labels.say
        self.terms = Terms(labels, names)
        self.telling = telling or Telling()
        self.within = within
        self.answers: dict[Any, list[Line]] = {}
        self.changing: set[str] = set()
        self.copies: set[str] = set()  # names that are told as what they were set to

    def body(self, block: code.Block) -> list[Line]:
        """A whole body: a name that it changes anywhere has no fixed value."""
        for node in walk(block):
            if isinstance(node, code.Assign | code.Pay):
                target = node.target if isinstance(node, code.Assign) else node.purse
                if isinstance(target, code.Local):
                    self.changing.add(target.key)
                    self.terms.names[target.key] = Known(self.labels.noun(target.label))
        return self.block(block)

    def block(self, block: code.Block) -> list[Line]:
        if self.telling.nesting >= _NESTING:
            return [self._cut_short()]
        self.telling.nesting += 1
        lines = self._block(block)
        self.telling.nesting -= 1
        return lines

    def _cut_short(self) -> Line:
        return Line("vague", self.say(tr("More follows in the full rules.")))

    def _block(self, block: code.Block) -> list[Line]:
        lines: list[Line] = []
        for at, node in enumerate(block):
            if isinstance(node, code.If) and branches.leaves_early(node):
                return lines + branches.conditional(self, node, block[at + 1 :])
            lines += self._statement(node)
            if isinstance(node, code.Match | code.Choose | code.For) and branches.may_leave(node):
                return lines + branches.vague(self, self.block(block[at + 1 :]))
        return lines

    def _statement(self, node: code.Stmt) -> list[Line]:
        terms = self.terms
        match node:
            case code.Let():
                return self._let(node)
            case code.Assign():
                lines = self.effects(node.target, node.value) + changes.assignment(terms, node)
                self._outdate(node.target)
                return lines
            case code.Perform():
                return self.effects(node.call, performed=True)
            case code.Say():
                words = terms.words(node.text)
                return [Line("say", words)] if words and node.text.type == types.TEXT else []
            case code.Outcome():
                label = self.labels.program.outcome_label(node.routine, node.names[0])
                return [Line("band", self.labels.title(label))]
            case code.Require():
                return self.effects(node.condition) + self._requirement(node)
            case code.Return(value=value) if value:
                return self.effects(value) + self.answers.get(terms.value(value), [])
            case code.Emit():
                words = self.labels.written(self.labels.program.events[node.event].label)
                return [Line("step", words, rule=f"upon-{node.event}")] if words else []
            case code.Delete():
                return self.effects(node.entities) + changes.cost(terms, node)
            case code.Pay() | code.Limit():
                lines = changes.cost(terms, node)
                if isinstance(node, code.Pay):
                    self._outdate(node.purse)
                return lines
            case code.If():
                return branches.conditional(self, node, ())
            case code.Match():
                return branches.table(self, node)
            case code.For() | code.While():
                return branches.loop(self, node)
            case code.Choose() | code.Spend():
                return menus.menu(self, node)
        return []

    def _outdate(self, target: code.Expr) -> None:
        """A name that was set from a value no longer stands for it once that has changed."""
        label = self.terms.words(target)
        for key in self.copies:
            words = self.terms.names[key].words
            if label and words and label in words:
                self.terms.names[key] = Known(self.say(tr("{value} before that", value=words)))
                self.copies = self.copies - {key}

    def _requirement(self, node: code.Require) -> list[Line]:
        if self.terms.value(node.condition) is False:
            reason = node.refusal.wording
            note = self.terms.text(reason) if reason else ""
            return [Line("step", self.say(tr("This cannot be done.")), note=note)]
        # What a move checks about its own arguments is for the program, not for the table.
        test = node.condition
        if (
            self.within
            or not isinstance(test, code.Compare)
            or self.terms.value(test.right) is None
        ):
            return []
        if isinstance(test.left, code.Stored) and (words := self.terms.condition(test)):
            return [Line("step", self.say(tr("Only if {condition}.", condition=words)))]
        return []

    def _let(self, node: code.Let) -> list[Line]:
        key, name = node.target.key, self.labels.noun(node.label)
        lines, known = self.effects(node.value), self.terms.known(node.value)
        if roll := rolled(node.value):
            known = Known(name or self.say(tr("the roll")))
            if words := self.terms.words(roll):
                lines.append(self.roll(f"{words} → {name}" if name else words))
        elif name:
            if known.words and known.words != name and known.value != 0:
                lines.append(Line("sum", f"{name} = {known.words}"))
            known = Known(name)
        elif isinstance(node.value, code.Ask) and node.value.type == types.BOOL:
            known = Known(self.terms.question(node.value))
        elif known.value is UNKNOWN:
            self.copies.add(key)
        if _is_choice(node.value):
            known = replace(known, is_choice=True)
        self.terms.names[key] = Known(name) if key in self.changing else known
        return lines

    def roll(self, dice: str) -> Line:
        return Line("menu", self.say(tr("Roll {dice}", dice=dice)))

    def effects(self, *nodes: code.Expr, performed: bool = False) -> list[Line]:
        """What working out these values makes the players do: draw, answer, follow a rule."""
        lines: list[Line] = []
        for node in nodes:
            match node:
                case code.Call():
                    lines += self.effects(*(value for _, value in node.arguments))
                    lines += self.call(node, performed)
                case code.ActionCall():
                    lines += self.effects(node.card) + changes.action(self.terms, node)
                case code.Builtin():
                    lines += self.effects(*node.arguments) + changes.handling(self.terms, node)
                case code.Ask() | code.Pick():
                    lines.append(menus.question(self.terms, node))
                case code.New() if performed:
                    lines.append(changes.gain(self.terms, node))
                case code.Conditional():
                    lines += self.effects(node.condition)
                    lines += branches.vague(self, self.effects(node.then, node.otherwise))
                case code.Logic() | code.Fallback():
                    lines += self.effects(node.operands[0])
                    lines += branches.vague(self, self.effects(*node.operands[1:]))
                case code.Wording():
                    pass
                case _:
                    lines += self.effects(*_operands(vars(node).values()))
        return lines

    def call(
        self, node: code.Call, performed: bool, answers: dict[Any, list[Line]] | None = None
    ) -> list[Line]:
        version = self.terms.version(node)
        if version not in self.labels.noticed:
            self.labels.noticed[version] = does_something(self.labels, version)
        if not self.labels.noticed[version]:
            return []
        if isinstance(version.label, Phrase) and node.below is None:
            label, given = self.say(version.label), self.terms.arguments(node)
            note = self.say(tuple(given)) if given else ""
            return [
                Line(
                    "question" if is_asking(version) else "step",
                    label,
                    note=note,
                    rule=node.routine,
                )
            ]
        self.telling.work -= sum(1 for _ in walk(version.body))
        if version in self.within or len(self.within) >= _DEPTH or self.telling.work < 0:
            return [self._cut_short()]
        inner = Steps(self.labels, {}, self.telling, (*self.within, version))
        inner.answers = answers or {}
        inner.bind(version, {name: self.terms.known(value) for name, value in node.arguments})
        if thing := changes.product(inner.terms, node.type, version):
            return [thing]
        lines = inner.routine(version, node.below is None)
        if not performed and self.terms.words(node):  # its value says it all
            return [line for line in lines if line.kind in ("question", "menu")]
        return lines if node.below is not None else editing.gist(lines, self.labels)

    def bind(self, version: p.RoutineVersion, given: Names, defaults: bool = True) -> None:
        """With `defaults`, a parameter that is not given has its default, if that has words."""
        for parameter in version.parameters:
            name, known = self.labels.noun(parameter.label), given.get(parameter.name)
            if known is None and parameter.default and (defaults or not name):
                known = self.terms.known(parameter.default)
                if not defaults and known.value is not UNKNOWN:  # a player may give another
                    known = None
            if known is None or (known.words is None and known.value is UNKNOWN):
                counts = isinstance(parameter.type, types.Int)
                known = Known(name or (self.labels.written(parameter.name) if counts else None))
            self.terms.names[parameter.name] = known

    def routine(self, version: p.RoutineVersion, extended: bool = True) -> list[Line]:
        from rulewright.sheet.moves import procedure

        return procedure(self, version, extended)


def _operands(values: Iterable[Any]) -> Iterable[Any]:
    for value in values:
        if isinstance(value, code.Typed):
            yield value
        elif isinstance(value, tuple):
            yield from _operands(value)


def _is_choice(node: code.Expr) -> bool:
    if isinstance(node, code.Builtin) and node.name == "first":
        node = node.arguments[0]
    return isinstance(node, code.Pick)


def rolled(node: code.Expr) -> code.Expr | None:
    """The value if it has dice in it; of two alternatives, the only one that has."""
    if isinstance(node, code.Conditional):
        found = [roll for roll in map(rolled, (node.then, node.otherwise)) if roll]
        if len(found) == 1:
            return found[0]
    return node if has_dice(node) else None


def is_asking(version: p.RoutineVersion) -> bool:
    """Whether it only gives the answer to a question."""
    last = version.body[-1] if version.body else None
    asks = isinstance(last, code.Return) and isinstance(last.value, code.Ask | code.Pick)
    return asks and not any(isinstance(node, code.Assign) for node in walk(version.body))


def does_something(labels: Labels, version: p.RoutineVersion) -> bool:
    """Whether players would notice it, or it only checks, works out a value or keeps books."""
    pending, seen = [version], {version}
    while pending:
        version = pending.pop()
        routine = labels.program.routines[version.node.name.id]
        added = [part.body for part in routine.extensions if labels.selection.is_on(part.origin)]
        if version.check or version.sections:
            return True
        for node in walk(version.body, *added):
            if changes.is_noticed(node):
                return True
            if isinstance(node, code.Call) and (called := Terms(labels).version(node)) not in seen:
                seen.add(called)
                pending.append(called)
    return False
