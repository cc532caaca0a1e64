"""Where the telling of one body stands. `statements.py` has the words for each statement."""

from __future__ import annotations

from abc import ABC, abstractmethod
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Self

from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import typed
from rulewright.sheet.expressions import Terms
from rulewright.sheet.flow import Footprint, among
from rulewright.sheet.labels import Labels, Survey
from rulewright.sheet.model import Line, every_line
from rulewright.sheet.provisos import Provisos
from rulewright.sheet.scope import Fixed, Known, crowded_in
from rulewright.syntax.ast import Node

Answers = dict[Fixed, list[Line]]
_NESTING = 14  # of blocks
_WORK = 20_000  # nodes of such rules, for one move or card


@dataclass
class Telling:
    """What the steps of one move or card share.

    `numbers` has the names, such as "Value 1", that had to be made up.
    """

    work: int = _WORK
    nesting: int = 0
    numbers: dict[object, str] = field(default_factory=dict)
    rolls: int = 0  # how many things "the roll" could be taken to mean
    provisos: Provisos = field(default_factory=Provisos)
    is_setup: bool = False  # in which `next_turn` only says who goes first
    is_brief: bool = False  # what `original` does is in another handout

    def so_far(self) -> Telling:
        return replace(self, numbers=dict(self.numbers), provisos=self.provisos.copy())

    def go_back_to(self, earlier: Telling) -> None:
        """Lines have been told and thrown away."""
        self.rolls, self.provisos = earlier.rolls, earlier.provisos
        for key in self.numbers.keys() - earlier.numbers.keys():
            del self.numbers[key]


class Steps(ABC):
    """One body. `answers` has the lines that follow from each value that it may return."""

    def __init__(self, labels: Labels, telling: Telling | None = None) -> None:
        self.labels = labels
        self.say = labels.say
        self.flow = labels.flow
        self.terms = Terms(labels)
        self.telling = telling or Telling()
        self.within: tuple[p.RoutineVersion, ...] = ()
        self.answers: Answers = {}
        self.changing: set[str] = set()
        self.unborn: set[str] = set()  # whose `let` is still to come, or whose block has ended
        self.hooked: set[str] = set()  # the parameters that a hook may change
        self.gives_result = False  # whether a `return` tells its value
        self.earlier: tuple[Node, ...] = ()  # what runs between the parameters and the body
        self.later: tuple[Node, ...] = ()  # what runs after the body, and sees its names
        self.outer_names: set[str] = set()  # the words for those of the rules that called it
        self.loops = 0
        self.in_menu = False  # of which several options may run

    @abstractmethod
    def statements(self, block: typed.Block) -> list[Line]:
        """Ask `block`, which bounds their depth."""

    @abstractmethod
    def effects(self, *roots: object, performed: bool = False) -> list[Line]:
        """What working out the values `among` these makes players do: draw, answer, call a rule."""

    @abstractmethod
    def call(self, node: typed.Call, performed: bool, answers: Answers) -> list[Line]: ...

    def inner(self, version: p.RoutineVersion) -> Self:
        steps = type(self)(self.labels, self.telling)
        steps.within = (*self.within, version)
        steps.terms.crowded = set(self.terms.crowded)
        steps.terms.is_turn, steps.terms.is_yours = self.terms.is_turn, self.terms.is_yours
        steps.outer_names = self.outer_names | self.names_in_use()
        return steps

    def names_in_use(self, but: str = "") -> set[str]:
        known = self.terms.names.items()
        return {x.words for key, x in known if x.words and key != but and key not in self.unborn}

    def survey(self, *roots: object) -> None:
        """All that runs with these names: one that it changes anywhere has no fixed value."""
        key, surveys = tuple(map(id, among(roots))), self.labels.surveys
        if key not in surveys:
            surveys[key] = self._surveyed(self.flow.nodes(roots))
        crowded, rolls, changing, lets = surveys[key]
        self.terms.crowded |= crowded
        self.telling.rolls += rolls
        self.changing.update(changing)
        self.terms.names.update({key: Known(words) for key, words in changing.items()})
        self.unborn |= lets

    def _surveyed(self, nodes: list[Node]) -> Survey:
        rolls, changing, lets = 0, {}, set()
        for node in (x for x in nodes if not isinstance(x, typed.Typed)):
            if not self.flow.traits(node).isdisjoint(("rolls", "calls")):
                values = [x for x in vars(node).values() if isinstance(x, typed.Expr)]
                if isinstance(node, typed.If):
                    values = [test for test, _ in node.arms if test]
                rolls += sum(map(self.terms.rolls, values))
            if isinstance(target := self.flow.own(node).changes, typed.Local):
                changing[target.key] = self.labels.noun(target.label)
            elif isinstance(node, typed.Let):
                lets.add(node.target.key)
        return crowded_in(nodes), rolls, changing, lets

    def provisos(self) -> list[Line]:
        return self.telling.provisos.lines(self.labels)

    def block(self, block: typed.Block) -> list[Line]:
        if not block or self.telling.nesting >= _NESTING:
            return self.cut_short(*block) if block else []
        self.telling.nesting += 1
        lines = self.statements(block)
        self.telling.nesting -= 1
        lets = (node.target.key for node in block if isinstance(node, typed.Let))
        self.unborn.update(key for key in lets if "#" in key)
        return lines

    def repeated(self, block: typed.Block) -> list[Line]:
        """The body of a loop. If all that it tells is when to stop, it tells nothing."""
        self.loops, in_menu, self.in_menu = self.loops + 1, self.in_menu, False
        lines = self.block(block)
        self.loops, self.in_menu = self.loops - 1, in_menu
        return lines if any(x.kind != "end" and not x.lines for x in every_line(lines)) else []

    def forget_choice(self) -> None:
        """Only what was picked last is "the one chosen"."""
        names = self.terms.names
        names.update({key: replace(x, is_choice=False) for key, x in names.items() if x.is_choice})

    def cut_short(self, *nodes: Node) -> list[Line]:
        more = Line("vague", self.say(tr("More follows in the full rules.")))
        return [more, *self.untold(*nodes)]

    def untold(self, *nodes: Node | None) -> list[Line]:
        """For steps that have no lines: what they can change."""
        return can_change(self.labels, self.flow.in_view(*nodes))

    def summed_up(self, part: p.Hook | p.Extension) -> tuple[Line, ...]:
        """Its `about` in place of its steps, and what those can change at the table."""
        about = (Line("step", self.say(it)) for it in part.about)
        self.telling.provisos.add_within(self.terms, code := among(part.code))
        return *about, *self.untold(*code)

    def aside(self) -> Self:
        """For a hook, which sees these names and keeps its own to itself."""
        steps = copy(self)
        steps.terms = copy(self.terms)
        steps.terms.names, steps.terms.sources = dict(self.terms.names), dict(self.terms.sources)
        steps.answers, steps.gives_result = {}, False
        return steps

    def name_holder(self, key: str) -> None:
        """An ability's `self`."""
        self.terms.names[key] = Known(self.say(tr("the holder")))


def can_change(labels: Labels, footprint: Footprint) -> list[Line]:
    things = labels.changed(footprint)
    return [Line("gap", labels.say(tr("Can change: {things}", things=things)))] if things else []
