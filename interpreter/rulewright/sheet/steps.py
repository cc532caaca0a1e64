"""Putting statements into words, as the lines of a handout.

A call to a labelled rule is its label. One without a label is told in place, with its arguments
filled in, and cut to its gist. Bookkeeping is left out, but a condition is never dropped from an
effect that is kept: if it has no words, the effect stands under "In some cases".
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.sheet import branches, changes, editing, holding, menus, reach
from rulewright.sheet.flow import changed_by, may_leave
from rulewright.sheet.formulas import Known, Names
from rulewright.sheet.labels import Labels
from rulewright.sheet.model import GAP, Line, LineKind, every_line
from rulewright.sheet.terms import Terms
from rulewright.syntax.ast import Node, walk

_DEPTH = 4  # of unlabelled rules told within each other
_NESTING = 14  # of blocks
_WORK = 20_000  # nodes of such rules, for one move or card


@dataclass
class Telling:
    """What the steps of one move or card share.

    `numbers` has the names, such as "Value 1", that had to be made up. `has_provisos` is set once
    something may refuse the move for a reason that has no words.
    """

    work: int = _WORK
    nesting: int = 0
    numbers: dict[object, str] = field(default_factory=dict)
    rolls: int = 0

    has_provisos: bool = False


class Sequel(typed.Reached):
    """Stands at the end of a body for what follows unless it returns: its roll and sections."""

    tell: Callable[[], list[Line]]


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
        self.unborn: set[str] = (
            set()
        )  # names whose `let` is still to come, or whose block has ended
        self.later: tuple[Node, ...] = ()  # what runs after the body, and sees its names
        self.outer_names: set[str] = set()  # the words for those of the rules that called it
        self.loops = 0
        self.in_menu = False  # of which several options may run

    def inner(self, version: p.RoutineVersion) -> Steps:
        steps = Steps(self.labels, {}, self.telling, (*self.within, version))
        steps.terms.crowded = set(self.terms.crowded)
        steps.outer_names = self.outer_names | self.names_in_use()
        return steps

    def names_in_use(self, but: str = "") -> set[str]:
        known = self.terms.names.items()
        return {x.words for key, x in known if x.words and key != but and key not in self.unborn}

    def survey(self, *nodes: object) -> None:
        """All that runs with these names: one that it changes anywhere has no fixed value."""
        self.terms.survey(*nodes)
        self.telling.rolls += holding.count_rolls(self.terms, nodes)
        for node in walk(*nodes):
            if isinstance(target := changed_by(node), typed.Local):
                self.changing.add(target.key)
                self.terms.names[target.key] = Known(self.labels.noun(target.label))
        self.unborn |= {x.target.key for x in walk(*nodes) if isinstance(x, typed.Let)}

    def body(self, block: typed.Block) -> list[Line]:
        """A card's action or an event's handler."""
        self.survey(block)
        return self.block(block)

    def provisos(self) -> list[Line]:
        said = self.say(tr("Further conditions apply."))
        return [Line("proviso", said)] if self.telling.has_provisos else []

    def block(self, block: typed.Block) -> list[Line]:
        if self.telling.nesting >= _NESTING and block:
            return [self._cut_short()]
        self.telling.nesting += 1
        lines = self._block(block)
        self.telling.nesting -= 1
        lets = (node.target.key for node in block if isinstance(node, typed.Let))
        self.unborn.update(key for key in lets if "#" in key)
        return lines

    def repeated(self, block: typed.Block) -> list[Line]:
        """The body of a loop. If all that it tells is when to stop, it tells nothing."""
        self.loops, in_menu, self.in_menu = self.loops + 1, self.in_menu, False
        lines = self.block(block)
        self.loops, self.in_menu = self.loops - 1, in_menu
        return lines if editing.tells_more_than_its_end(lines) else []

    def forget_choice(self) -> None:
        """Only what was picked last is "the one chosen"."""
        names = self.terms.names
        names.update({key: replace(x, is_choice=False) for key, x in names.items() if x.is_choice})

    def _cut_short(self) -> Line:
        return Line("vague", self.say(tr("More follows in the full rules.")))

    def _block(self, block: typed.Block) -> list[Line]:
        lines: list[Line] = []
        for at, node in enumerate(block):
            if isinstance(node, typed.Let):
                lines += holding.let(self, node, block[at + 1 :])
            elif not may_leave(node):
                lines += self._statement(node)
            elif isinstance(node, typed.If):
                return lines + branches.conditional(self, node, block[at + 1 :])
            elif isinstance(node, typed.Return | typed.Stop):
                return lines + self._leaving(node)
            else:
                lines += self._statement(node)
                return lines + branches.vague(self, self.block(block[at + 1 :]))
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
            lines = self.effects(node.value) + self.answers.get(self.terms.value(node.value), [])
        return lines + [Line("end", self.say(words)) for words in ends]

    def _statement(self, node: typed.Stmt) -> list[Line]:
        terms = self.terms
        match node:
            case Sequel():
                return node.tell()
            case typed.Assign():
                return self.effects(node.target, node.value) + changes.assignment(terms, node)
            case typed.Perform():
                return self.effects(node.call, performed=True)
            case typed.Say():
                words = terms.words(node.text)
                said = [Line("say", words)] if words and node.text.type == types.TEXT else []
                return self.effects(node.text) + said
            case typed.Outcome():
                label = self.labels.program.outcome_label(node.routine, node.names[0])
                return [Line("band", self.labels.title(label), outcome=(node.routine, *node.names))]
            case typed.Require():
                return self.effects(node.condition) + self._requirement(node)
            case typed.Emit():
                return self.effects(*(value for _, value in node.arguments)) + self._emit(node)
            case typed.Delete():
                return self.effects(node.entities) + changes.cost(terms, node)
            case typed.Pay():
                return self.effects(node.amount, node.purse) + changes.cost(terms, node)
            case typed.Limit():
                return changes.cost(terms, node)
            case typed.If():
                return branches.conditional(self, node, ())
            case typed.Match():
                return branches.table(self, node)
            case typed.For() | typed.While():
                return branches.loop(self, node)
            case typed.Choose() | typed.Spend():
                return menus.menu(self, node)
        return []

    def _emit(self, node: typed.Emit) -> list[Line]:
        event = self.labels.program.events[node.event]
        if words := self.labels.written(event.label):
            return [Line("step", words, rule=f"upon-{node.event}")]
        return [GAP] if self.labels.flow.of(node).writes else []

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
        if holds is not True and (words := self.terms.condition(node.condition)):
            return [Line("step", self.say(tr("Only if {condition}.", condition=words)))]
        self.telling.has_provisos |= holds is not True
        return []

    def roll(self, dice: str, name: str = "") -> Line:
        return Line("menu", self.say(tr("Roll {dice}", dice=dice)), subject=name)

    def effects(self, *nodes: typed.Expr, performed: bool = False) -> list[Line]:
        """What working out these values makes the players do: draw, answer, follow a rule."""
        lines: list[Line] = []
        for node in nodes:
            match node:
                case typed.Call():
                    lines += self.effects(*(value for _, value in node.arguments))
                    lines += self.call(node, performed)
                case typed.ActionCall():
                    lines += self.effects(node.card, *(value for _, value in node.arguments))
                    lines += changes.action(self.terms, node)
                case typed.Builtin():
                    lines += self.effects(*node.arguments) + changes.handling(self.terms, node)
                case typed.Ask():
                    lines.append(menus.question(self.terms, node))
                case typed.Pick():
                    lines += [*self.effects(node.source), menus.question(self.terms, node)]
                    self.forget_choice()
                case typed.New() if performed:
                    lines += self.effects(*(value for _, value in node.fields))
                    lines.append(changes.gain(self.terms, node))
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
                    if each := self.effects(*filter(None, (node.where, node.order, node.value))):
                        heading = self.say(tr("For each one concerned:"))
                        lines.append(Line("loop", heading, tuple(each)))
                case typed.Wording():
                    pass
                case _:
                    lines += self.effects(*_operands(vars(node).values()))
        return lines

    def call(
        self, node: typed.Call, performed: bool, answers: dict[Any, list[Line]] | None = None
    ) -> list[Line]:
        version = self.terms.version(node)
        if not self.notices(node):
            self.telling.has_provisos |= self.labels.flow.of(node).refuses
            return []
        if isinstance(version.label, Phrase) and node.below is None:
            label, given = self.say(version.label), reach.arguments(self.terms, node)
            note = self.say(tuple(given)) if given else ""
            kind: LineKind = "question" if is_asking(version) else "step"
            return [Line(kind, label, note=note, rule=node.routine)]
        self.telling.work -= sum(1 for _ in walk(version.body))
        if version in self.within or len(self.within) >= _DEPTH or self.telling.work < 0:
            return [self._cut_short()]
        inner = self.inner(version)
        inner.answers = answers or {}
        given_lines = inner.enter(version, self, dict(node.arguments), node.below is None)
        if thing := changes.product(inner.terms, node.type, version):
            return given_lines + thing
        lines = inner.routine(version, node.below is None)
        if not performed and self.terms.words(node):  # its words have the dice that it is given
            said = " ".join(f"{x.text} {x.note}" for x in every_line(lines))
            return [x for x in given_lines if x.subject in said] + lines
        if node.below is not None:
            return given_lines + lines
        return given_lines + editing.gist(lines, self.labels)

    def notices(self, node: typed.Call) -> bool:
        version = self.terms.version(node)
        if version not in self.labels.noticed:
            self.labels.noticed[version] = does_something(self.labels, version)
        return self.labels.noticed[version]

    def enter(
        self,
        version: p.RoutineVersion,
        caller: Steps | None = None,
        given: dict[str, typed.Expr] | None = None,
        extended: bool = True,
        *,
        by_players: bool = False,
        then: Sequence[Node] = (),
    ) -> list[Line]:
        """Name the parameters. `by_players` may give those that the caller does not."""
        from rulewright.sheet.moves import after_body

        self.later = (*after_body(self.labels, version, extended), *then)
        self.survey(version.parameters, version.body, self.later[: len(self.later) - len(then)])
        return holding.parameters(self, version, caller, given or {}, by_players)

    def routine(self, version: p.RoutineVersion, extended: bool = True) -> list[Line]:
        from rulewright.sheet.moves import procedure

        return procedure(self, version, extended)


def _operands(values: Iterable[Any]) -> Iterable[Any]:
    for value in values:
        if isinstance(value, typed.Typed):
            yield value
        elif isinstance(value, tuple):
            yield from _operands(value)


def is_asking(version: p.RoutineVersion) -> bool:
    """Whether it only gives the answer to a question."""
    last = version.body[-1] if version.body else None
    asks = isinstance(last, typed.Return) and isinstance(last.value, typed.Ask | typed.Pick)
    return asks and not any(isinstance(node, typed.Assign) for node in walk(version.body))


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
            if isinstance(node, typed.Call) and (called := Terms(labels).version(node)) not in seen:
                seen.add(called)
                pending.append(called)
    return False
