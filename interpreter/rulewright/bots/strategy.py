"""A bot that follows a pack's `prefer` lines: the first that holds and fits something decides.

Where several things are taken at once, a name fits every answer that has it, and an answer ranks
by the total of its items. Taking nothing fits no line.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rulewright import limits
from rulewright.bots.bot import Bot, Seat
from rulewright.bots.match import Match
from rulewright.bots.options import Options, evenly
from rulewright.compiler import callees
from rulewright.compiler.engine import Engine
from rulewright.ir import typed, types
from rulewright.ir.program import Preference, Routine, StrategyVersion
from rulewright.ir.value import Value
from rulewright.runtime.questions import Question
from rulewright.runtime.transaction import Refused
from rulewright.state.paths import onlooker

COMPARED = 2_000  # answers. Of more, it looks at both ends, the likely best and a sample

_TYPES: dict[str, types.Type] = {"number": types.INT, "yes_no": types.BOOL, "text": types.TEXT}
_Look = Callable[[Match, Seat, Value], Any]  # the last is `it`


class StrategyBot(Bot):
    def __init__(
        self, engine: Engine, version: StrategyVersion, arguments: Mapping[str, Value]
    ) -> None:
        self._engine, self._arguments = engine.for_bots, arguments
        self._run = onlooker({})
        lines = [(it, it.condition and self._look(it.condition)) for it in version.preferences]
        self._for_moves = [line for line in lines if line[0].kind == "move"]
        self._for_answers = [line for line in lines if line[0].kind != "move"]
        self._ranks: dict[tuple[int, types.Type | None], _Look] = {
            (id(line), type): self._rank(value)
            for line in version.preferences
            for type, value in line.rankings
        }

    def _look(self, node: typed.Expr) -> _Look:
        """None where a rule that it calls refuses."""
        callee = callees.Expression(node, (typed.SELF, typed.IT, *self._arguments))
        compiled, arguments = self._engine.compiled(callee), tuple(self._arguments.values())
        run, span = self._run, node.span

        def look(match: Match, seat: Seat, it: Value) -> Any:
            run.cells, run.steps, run.depth = match.cells, limits.STEPS, 0
            try:
                return compiled(run, span, seat, it, *arguments)
            except Refused:
                return None

        return look

    def _rank(self, node: typed.Expr) -> _Look:
        look = self._look(node)
        if not isinstance(node.type, types.Enum):
            return look
        places = {
            id: at for at, id in enumerate(self._engine.program.enums[node.type.name].members)
        }
        return lambda match, seat, it: places.get(look(match, seat, it))

    def move(self, match: Match, seat: Seat, moves: Sequence[Routine]) -> int:
        for line, holds in self._for_moves:
            for at, move in enumerate(moves):
                if move.name == line.id and (holds is None or holds(match, seat, None)):
                    return at
        return super().move(match, seat, moves)

    def answer(self, match: Match, seat: Seat, question: Question, answers: Options) -> int:
        for line, holds in self._for_answers:
            if line.during and not match.is_during(line.during):
                continue
            if _suits(line, question) and (holds is None or holds(match, seat, None)):
                fit = self._best if line.rankings else self._naming
                if places := fit(match, seat, line, question, answers):
                    return places[evenly(match.generator, len(places))]
        return super().answer(match, seat, question, answers)

    def _naming(
        self, match: Match, seat: Seat, line: Preference, question: Question, answers: Options
    ) -> list[int]:
        if question.kind == "yes_no":
            return [at for at, answer in enumerate(answers) if answer is (line.id == "yes")]
        id = {"yes": "true", "no": "false"}[line.id or ""] if line.kind == "yes_no" else line.id
        if all(choice.id != id for choice in question.choices):
            return []
        return [at for at in _looked_at(match, question, answers) if id in answers[at]]

    def _best(
        self, match: Match, seat: Seat, line: Preference, question: Question, answers: Options
    ) -> list[int]:
        rank, sign = self._ranks[id(line), _type_of(question)], -1 if line.kind == "lowest" else 1
        places, scores = _looked_at(match, question, answers), dict[int, int]()
        if question.items:
            ranks = {id: rank(match, seat, value) for id, value in question.items[1].items()}
            worth = {id: sign * value for id, value in ranks.items() if value is not None}
            if len(places) < answers.count:
                places = [*places, *_dearest(match, question, answers, worth)]
            for at in places:
                if (ids := answers[at]) and all(id in worth for id in ids):
                    scores[at] = sum([worth[id] for id in ids])
        else:
            for at in places:
                if (it := answers[at]) is not None and (value := rank(match, seat, it)) is not None:
                    scores[at] = sign * value
        best = max(scores.values(), default=0)
        return [at for at, score in scores.items() if score == best]


def _type_of(question: Question) -> types.Type | None:
    """That of `it`. The options of a menu have none."""
    if question.items:
        return types.widened(types.present(question.items[0]))
    return _TYPES.get(question.kind)


def _suits(line: Preference, question: Question) -> bool:
    type = _type_of(question)
    match line.kind:
        case "move":
            return False
        case "option":
            return type is None
        case "card":
            return isinstance(type, types.Card)
        case "value":
            return isinstance(type, types.Enum)
        case "yes_no":
            return type == types.BOOL
        case "highest" | "lowest":
            return any(type == ranked for ranked, _ in line.rankings)


def _looked_at(match: Match, question: Question, answers: Options) -> Sequence[int]:
    if (count := answers.count) <= max(COMPARED, len(question.choices) + 1):
        return range(count)
    sample = {evenly(match.generator, count) for _ in range(COMPARED)}
    return sorted(sample | ({0, count - 2, count - 1} if question.kind == "number" else set()))


def _dearest(
    match: Match, question: Question, answers: Options, worth: Mapping[str, int]
) -> list[int]:
    """The place of the answer with the highest total, unless that has been refused."""
    ids = [id for id in question.every_copy() if id in worth]
    ids.sort(key=lambda id: (-worth[id], match.generator.random()))
    size = min(max(question.fewest, 1, sum(worth[id] > 0 for id in ids)), question.most)
    place = answers.place_of(ids[:size]) if size <= len(ids) else None
    return [] if place is None else [place]
