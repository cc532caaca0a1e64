"""The runtime's engine, with every block and list that is left to chance made one chance."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulewright.compiler.engine import Engine
from rulewright.i18n.phrase import Shown
from rulewright.ir import typed, types
from rulewright.odds import folds, pools
from rulewright.odds.answering import Policy
from rulewright.odds.cards import Lookalikes
from rulewright.odds.explorer import Explorer, Fork, TooMuch, Unresolved
from rulewright.odds.job import Job
from rulewright.odds.liveness import Liveness
from rulewright.odds.readings import ITEMS, Reader, Reading, Readings
from rulewright.odds.spread import Spread
from rulewright.odds.survey import CHANCE, STATE, Survey
from rulewright.odds.walker import Walker
from rulewright.runtime import expressions, statements
from rulewright.runtime.calls import Result
from rulewright.runtime.chance import Labels
from rulewright.runtime.copies import unnumbered
from rulewright.runtime.decks import MOVE_COST, Deck
from rulewright.runtime.questions import Answers, Question
from rulewright.runtime.transaction import Closure, Failed, Frame, Run
from rulewright.source import Span

DEEP_CALL = Unresolved()
_ABSENT_IF_NONE = (typed.OUTCOME, typed.SELECTED)


@dataclass(frozen=True)
class Horizon:
    """How far to follow what may have no end: until a loop has less than `share` of what entered
    it or has gone `rounds`, and through calls `depth` deep."""

    share: float
    rounds: float
    depth: int
    groups_cards: bool = True

    def gives_up(self, share: float, rounds: int) -> bool:
        return share < self.share or rounds > self.rounds


class OddsEngine(Engine):
    edits_locals = False  # worlds share their values, and are compared by them

    def __init__(self, job: Job, policy: Policy, horizon: Horizon, budget: int) -> None:
        super().__init__(job.selection, quiet=True)
        self.job = job
        self.horizon = horizon
        self.survey = survey = Survey(job.selection, job.routine.name)
        for version in self.kept_invariants:
            survey.of(version.condition or ())
        if job.observed:
            survey.exported |= survey.of(job.observed).reads
        self.liveness = Liveness(survey)
        self.reader = Reader(survey)
        self.explorer = _Dealer(self, policy, budget)
        self._walker = Walker(self)
        self.drawn_from: dict[Span, Deck] = {
            node.span: self.decks[types.spelling(node.arguments[0].type)]
            for node in survey.nodes[typed.Builtin]
            if node.name == "draw"
        }
        self._results: dict[object, Result] = {}

    @cached_property
    def lookalikes(self) -> Lookalikes:
        return Lookalikes(self)

    def statement(self, node: typed.Stmt) -> Closure:
        if id(node) in self.liveness.idle or self.survey.is_unwatched(node):
            return statements.nothing
        return statements.compile_statement(self, node)

    def block(self, nodes: typed.Block) -> Closure:
        flags = self.survey.of(nodes).flags if nodes else 0
        if not flags & CHANCE:
            return statements.compile_block(self, nodes)
        chance, deepest = self.chance(*self._walker.fork(nodes), flags), self.horizon.depth

        def block(run: Run, frame: Frame) -> Any:
            if run.depth > deepest:
                raise DEEP_CALL
            return chance(run, frame)

        return block

    def chance(self, fork: Fork, gives: Sequence[str], flags: int) -> Closure:
        """A closure that takes one way of a fork."""
        explorer, tables = self.explorer, self.explorer.tables

        def take(run: Run, frame: Frame) -> Any:
            if explorer.is_new():
                explorer.add(fork.spread(frame, tables.capture() if flags & STATE else None))
            item = explorer.take()
            if type(item) is not tuple:
                raise item
            value, values, table = item
            for name, held in zip(gives, values, strict=True):
                if held is not None or name not in _ABSENT_IF_NONE:
                    frame[name] = held
            if table:
                tables.enter(table)
            return value

        return take

    def expression(self, node: typed.Expr) -> Closure:
        facts = self.survey.of(node)
        if facts.flags & CHANCE and not facts.writes and (fold := folds.fork(self, node)):
            return self.chance(fold, (), facts.flags)
        closure = expressions.compile_expression(self, node)
        if type(node) is typed.Roll and node.count:
            return self._pool(closure, self.reader.readings(node))
        if type(node) is typed.Builtin and node.name == "reroll":
            return self._pool(closure, self.reader.of_rerolled(node))
        if type(node) is typed.Builtin and node.name == "draw" and len(node.arguments) == 2:
            return closure if self.reader.readings(node) is None else self._hand(node)
        if type(node) is typed.Call and isinstance(node.type, types.Result):
            return self._result(node, closure)
        return closure

    def _pool(self, roll: Closure, readings: Readings) -> Closure:
        explorer = self.explorer
        arguments = [r.argument and expressions.sequence(self, r.argument) for r in readings or ()]

        def known(run: Run, frame: Frame) -> tuple[Reading, ...] | None:
            if readings is None:
                return None
            try:
                return tuple(
                    Reading(reading.what, reading.end, argument and argument(run, frame))
                    for reading, argument in zip(readings, arguments, strict=True)
                )
            except (Failed, TypeError):  # the line that reads the pool would not get this far
                return (ITEMS,)

        def pool(run: Run, frame: Frame) -> Any:
            outer, explorer.readings = explorer.readings, lambda: known(run, frame)
            faces = roll(run, frame)
            explorer.readings = outer
            return faces

        return pool

    def _hand(self, node: typed.Builtin) -> Closure:
        """Several cards in one chance, if the pile has them and none is known to be on top."""
        deck, count = self.drawn_from[node.span], self.expression(node.arguments[1])
        explorer, tables, lookalikes = self.explorer, self.explorer.tables, self.lookalikes

        def hand(run: Run, frame: Frame) -> tuple[str, ...]:
            size = count(run, frame)
            if explorer.is_new():
                pile, table = unnumbered(deck.look(run.cells, "pile")), tables.capture()
                spread = Spread([None], [1], 1)
                if 0 < size <= len(pile) and deck.top not in run.cells:
                    spread = lookalikes.hands(deck, run, pile, size)
                explorer.add(spread._replace(items=[(cards, table) for cards in spread.items]))
            cards, table = explorer.take()
            if cards is None:
                return tuple([deck.draw(run, node.span) for _ in range(size)])
            tables.enter(table)
            run.spend(MOVE_COST * size, node.span)
            lookalikes.note_drawn(deck, run, cards)
            return tuple([deck.deal(run, card) for card in cards])

        return hand

    def _result(self, node: typed.Call, call: Closure) -> Closure:
        """Results that read the same become one. That is wrong if the rules compare them."""
        names = self._names_in_results

        def result(run: Run, frame: Frame) -> Result:
            finished = call(run, frame)
            kept = tuple((name, finished[name]) for name in names if name in finished)
            return self._results.setdefault(kept, Result(kept))

        return result

    @cached_property
    def _names_in_results(self) -> list[str]:
        nodes = self.survey.nodes
        compared = [n.right for n in nodes[typed.Compare] if not isinstance(n.left, typed.Const)]
        compared += [n.source for n in nodes[typed.Pick]] + nodes[typed.ListArithmetic]
        compared += [n.value for n in nodes[typed.Assign] if n.operator == "-="]
        telling_apart = ("count", "distinct", "random")
        compared += [n.arguments[0] for n in nodes[typed.Builtin] if n.name in telling_apart]
        if any(isinstance(types.element(node.type), types.Result) for node in compared):
            raise TooMuch
        return list({node.name for node in nodes[typed.ResultName]})


class _Dealer(Explorer):
    """Gives pools and cards as the engine has sorted them."""

    def __init__(self, engine: OddsEngine, policy: Policy, budget: int) -> None:
        super().__init__(engine.job.cells, _EveryAnswer(engine, policy), budget)
        self.engine = engine
        self.readings: Callable[[], tuple[Reading, ...] | None] = lambda: None
        self._pools: dict[object, Spread] = {}

    def pool(self, count: int, faces: Sequence[int], span: Span) -> tuple[int, ...]:
        if self.is_new():
            key = count, faces, self.readings()
            if key not in self._pools:
                self._pools[key] = pools.fall(*key, self.charge)
            self.add(self._pools[key])
        pool: tuple[int, ...] = self.take()
        return pool

    def draw(self, ids: Sequence[str], labels: Labels, source: Shown, span: Span) -> str:
        if (deck := self.engine.drawn_from.get(span)) is None:
            return super().draw(ids, labels, source, span)
        if self.is_new():
            self.add(self.engine.lookalikes.draws(deck, self.run, ids))
        card: str = self.take()
        self.engine.lookalikes.note_drawn(deck, self.run, (card,))
        return card


class _EveryAnswer(Answers):
    def __init__(self, engine: OddsEngine, policy: Policy) -> None:
        self.engine = engine
        self.policy = policy

    def answer(self, question: Question) -> Any:
        engine = self.engine
        if engine.drawn_from and engine.explorer.is_new():
            ids = [choice.id for choice in question.choices]
            engine.lookalikes.note_offered(engine.explorer.run, ids, bool(self.policy.given))
        return engine.explorer.one_of(*self.policy.answers(question))
