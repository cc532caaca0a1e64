"""`ask`, `pick`, `choose` and `spend` as closures, and the question for a missing parameter."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rulewright import limits
from rulewright.compiler import wordings
from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.runtime import display, expressions, statements
from rulewright.runtime.copies import as_seen
from rulewright.runtime.events import Told
from rulewright.runtime.places import Place
from rulewright.runtime.questions import NO_ANSWER, Choice, Question, id_of
from rulewright.runtime.state import without
from rulewright.runtime.tiles import Tiles
from rulewright.runtime.transaction import (
    STOP,
    Closure,
    Failed,
    Frame,
    OutOfSteps,
    Refused,
    Run,
    bulk,
)

if TYPE_CHECKING:
    from rulewright.compiler.engine import Engine

_YES_NO = (Choice("yes", True), Choice("no", False))


def _put(engine: Engine, run: Run, question: Question) -> Any:
    """Get an answer, without asking if only one is legal, and tell what it was."""
    run.spend(60 + 10 * len(question.choices), question.span)
    answer = question.only_answer()
    forced = answer is not NO_ANSWER
    if not forced:
        answer = run.answers.answer(question)
    if engine.quiet or (forced and answer == ()):
        return answer
    if question.told is None or question.told[0] != (answer, run.level):
        shown: Shown = answer
        if question.kind == "choice":
            labels = {choice.id: choice.label for choice in question.choices}
            shown = Joined(tuple([labels[id] for id in answer]), "; ") if answer else None
        text = Joined((question.prompt, shown), " → ")
        facts = {"answer": answer, "by": question.by and question.by.id, "asked": not forced}
        question.told = (answer, run.level), Told(question.span, run.level, "choice", text, facts)
    run.events.append(question.told[1])
    return answer


def _answerer(engine: Engine, by: typed.Expr | None) -> Closure:
    named = by and engine.expression(by)
    if engine.quiet:
        return statements.perform(engine, by) if by else statements.nothing
    return lambda run, frame: display.someone(
        engine, run, (named and named(run, frame)) or run.actor
    )


def _amount(
    engine: Engine, node: typed.Amount | None
) -> Callable[[Run, Frame, int], tuple[int, int, bool]]:
    """The fewest and most to take of so many, and whether taking none would be too few."""
    low = node and node.fewest and engine.expression(node.fewest)
    high = node and node.most and engine.expression(node.most)

    def amount(run: Run, frame: Frame, available: int) -> tuple[int, int, bool]:
        fewest = low(run, frame) if low else None
        most = max(high(run, frame), 0) if high else available if node else 1
        fewest = most if fewest is None else min(max(fewest, 0), most)
        return min(fewest, available), min(most, available), fewest > 0

    return amount


def _pick(
    engine: Engine, run: Run, question: Question, items: tuple[Any, ...], type: types.Type
) -> tuple[Any, ...]:
    """Fill in a question's choices, and give the items taken, in the order of the list."""
    run.spend(4 * bulk(items), question.span)
    ids = tuple(map(id_of, as_seen(items, type)))
    values, show = dict(zip(ids, items, strict=True)), engine.shower(type)
    question.choices = tuple(Choice(id, show(run, values[id]), n) for id, n in Counter(ids).items())
    wished = question.default
    if wished is not None:
        legal = question.fewest <= len(wished) <= question.most and not without(wished, ids)
        question.default = wished if legal else None
    owed = Counter(_put(engine, run, question))
    taken = []
    for id, item in zip(ids, items, strict=True):
        if owed[id]:
            owed[id] -= 1
            taken.append(item)
    return tuple(taken)


def _nothing_to_pick(question: Question) -> Refused:
    return Refused(
        question.span, tr("nothing can be chosen for “{prompt}”", prompt=question.prompt)
    )


def compile_ask(engine: Engine, node: typed.Ask) -> Closure:
    prompt, by = display.remark(engine, node.prompt), _answerer(engine, node.by)
    bounds = node.bounds and expressions.sequence(engine, node.bounds)
    default = node.default and engine.expression(node.default)

    def ask(run: Run, frame: Frame) -> Any:
        numbers = bounds and bounds(run, frame)
        question = Question(node.kind, node.span, prompt(run, frame), by(run, frame))
        question.default = default and default(run, frame)
        if node.kind == "yes_no":
            question.choices = _YES_NO
        elif node.kind == "text":
            question.wordings = wordings.Wordings(engine, run.cells, frame.values())
        elif numbers is not None:
            if not numbers:
                raise _nothing_to_pick(question)
            question.bounds = types.Int(numbers[0], numbers[-1])
            question.default = default and question.bounds.clamp(question.default)
        return _put(engine, run, question)

    return ask


def compile_pick(engine: Engine, node: typed.Pick) -> Closure:
    source, amount = engine.expression(node.source), _amount(engine, node.amount)
    prompt, by = display.remark(engine, node.prompt), _answerer(engine, node.by)
    default = node.default and engine.compared(node.default)
    assert isinstance(node.source.type, types.List)
    item = node.source.type.item

    def pick(run: Run, frame: Frame) -> Any:
        items = source(run, frame)
        fewest, most, needed = amount(run, frame, len(items))
        question = Question(
            "choice", node.span, prompt(run, frame), by(run, frame), (), fewest, most
        )
        if needed and not items:
            raise _nothing_to_pick(question)
        if default and (wished := default(run, frame)) is not None:
            question.default = tuple(map(id_of, wished if node.amount else (wished,)))
        taken = _pick(engine, run, question, items, item)
        return taken if node.amount else taken[0]

    return pick


def candidates(engine: Engine, run: Run, type: types.Type) -> tuple[Any, ...] | None:
    """Every value of a type, if it has a list of them."""
    program, selection = engine.program, engine.selection
    declared: list[p.Declared]
    match type:
        case types.Entity():
            return tuple(run.cells[type.name])
        case types.Card():
            return tuple(engine.decks[type.name].faces)
        case types.Spot():
            tiles = Tiles(engine, type.name)
            return tuple(spot for tile in tiles.deck.faces for spot in tiles.spots(tile))
        case types.Enum():
            declared = list(program.enums[type.name].members.values())
        case types.MOVE:
            declared = [routine for routine in program.routines.values() if routine.kind == "move"]
        case types.ROLE:
            declared = [value for value in program.values.values() if isinstance(value, p.Role)]
        case _:
            return None
    return tuple(found.name for found in declared if selection.has(found))


def ask_for(
    engine: Engine, run: Run, frame: Frame, parameter: typed.Parameter, among: Sequence[Any] | None
) -> Any:
    """The question that a parameter with no argument and no default becomes."""
    type = types.present(parameter.type)
    is_list = isinstance(type, types.List)
    item = type.item if isinstance(type, types.List) else type
    fewest = 0 if is_list or type != parameter.type else 1
    by = display.someone(engine, run, run.actor)
    question = Question("choice", parameter.span, parameter.label, by, (), fewest)
    if isinstance(item, types.Int) and not is_list and not isinstance(among, tuple):
        question.kind, question.bounds = "number", item
        if among is not None:
            if not among or item.clamp(among[0]) > among[-1] or item.clamp(among[-1]) < among[0]:
                return NO_ANSWER if fewest else None
            question.bounds = types.Int(item.clamp(among[0]), item.clamp(among[-1]))
        return _put(engine, run, question)
    items = candidates(engine, run, item) if among is None else among
    if items is not None:
        items = run.sized(tuple(items[: limits.LIST_LENGTH + 1]), parameter.span)
        items = tuple(n for n in items if n in item) if isinstance(item, types.Int) else items
        if fewest and not items:
            return NO_ANSWER
        question.most = len(items) if is_list else min(len(items), 1)
        taken = _pick(engine, run, question, items, item)
        return taken if is_list else taken[0] if taken else None
    if is_list:
        problem = tr("a player cannot be asked for {kind}", kind=types.describe(type))
        repair = tr("give `{name}` as an argument", name=parameter.name)
        raise Failed("cannot-ask", parameter.span, problem, repair)
    question.kind, question.choices = ("text", ()) if item == types.TEXT else ("yes_no", _YES_NO)
    question.wordings = wordings.Wordings(engine, run.cells, frame.values())
    return _put(engine, run, question)


@dataclass(slots=True)
class _Option:
    id: str
    label: Closure | None
    guard: Closure | None
    cost: Closure | None
    body: Closure

    def choice(self, run: Run, frame: Frame) -> Choice:
        return Choice(self.id, self.label(run, frame) if self.label else self.id)


def _options(engine: Engine, written: tuple[typed.Option, ...]) -> list[_Option]:
    return [
        _Option(
            option.id,
            option.label and display.remark(engine, option.label),
            option.guard and engine.expression(option.guard),
            option.cost and engine.expression(option.cost),
            engine.block(option.body),
        )
        for option in written
        if engine.selection.is_on(option.origin)
    ]


def compile_choose(engine: Engine, node: typed.Choose) -> Closure:
    options, amount = _options(engine, node.options), _amount(engine, node.amount)
    prompt, by = node.prompt and display.remark(engine, node.prompt), _answerer(engine, node.by)
    otherwise = None if node.otherwise is None else engine.block(node.otherwise)

    def pose(run: Run, frame: Frame) -> tuple[Question, list[_Option]] | None:
        fewest, most, needed = amount(run, frame, len(options))
        open = [option for option in options if not option.guard or option.guard(run, frame)]
        if not open and otherwise:
            return None
        choices = tuple([option.choice(run, frame) for option in open])
        question = Question(
            "choice",
            node.span,
            None,
            by(run, frame),
            choices,
            min(fewest, len(open)),
            min(most, len(open)),
        )
        question.prompt = (
            prompt(run, frame) if prompt else tr("Choose {count}", count=question.how_many())
        )
        if needed and not open:
            raise (
                _nothing_to_pick(question)
                if prompt
                else Refused(node.span, tr("no option is open"))
            )
        if node.default is not None:
            wished = tuple(option.id for option in open if option.id in node.default)
            question.default = wished if question.fewest <= len(wished) <= question.most else None
        return question, open

    is_fixed = _is_fixed(engine, node)
    kept: tuple[Question, list[_Option]] | None = None

    def choose(run: Run, frame: Frame) -> Any:
        nonlocal kept
        if is_fixed and (engine.quiet or run.actor is None):
            posed = kept = kept or pose(run, frame)
        else:
            posed = pose(run, frame)
        if posed is None:
            return otherwise and otherwise(run, frame)
        taken = _put(engine, run, posed[0])
        for option in posed[1]:
            if option.id in taken and (signal := option.body(run, frame)):
                return signal
        return None

    return choose


def _is_fixed(engine: Engine, node: typed.Choose) -> bool:
    """Whether a menu is the same every time, apart from who is acting."""
    counts = (node.amount.fewest, node.amount.most)
    texts = () if engine.quiet else (node.prompt, *(option.label for option in node.options))
    return (
        all(count is None or isinstance(count, typed.Const) for count in counts)
        and not any(text and text.values for text in texts)
        and not any(option.guard for option in node.options)
        and node.by is None
    )


def compile_spend(engine: Engine, node: typed.Spend) -> Closure:
    """One question for each thing bought, so guards and costs see the earlier purchases."""
    options, span = _options(engine, node.options), node.span
    prompt, by = node.prompt and display.remark(engine, node.prompt), _answerer(engine, node.by)
    held = node.budget if node.mode == "from" else None
    purse = Place(engine, held) if isinstance(held, typed.Local | typed.Stored) else None
    budget, work = engine.expression(node.budget), statements.cost((node,))

    def spend(run: Run, frame: Frame) -> Any:
        address = purse and purse.locate(run, frame)
        left = 0 if purse else budget(run, frame)
        while True:
            run.spend(work, span)
            if purse and address:
                left = statements.spare(purse, purse.get(run, frame, address))
            allowed = [o for o in options if left > 0 and (not o.guard or o.guard(run, frame))]
            costs = {o.id: max(o.cost(run, frame), 0) if o.cost else 1 for o in allowed}
            open = {option.id: option for option in allowed if costs[option.id] <= left}
            if not open:
                return None
            choices = tuple(option.choice(run, frame) for option in open.values())
            if any(option.cost for option in options):
                for choice in choices:
                    choice.label = Joined((choice.label, f" ({costs[choice.id]})"))
            heading = prompt(run, frame) if prompt else tr("Spend")
            text = tr("{prompt} ({left} left)", prompt=heading, left=left)
            taken = _put(
                engine,
                run,
                Question(
                    "choice", span, text, by(run, frame), choices, int(node.mode == "exactly")
                ),
            )
            if not taken:
                return None
            left -= costs[taken[0]]
            if purse and address:
                purse.set(
                    run, frame, address, purse.get(run, frame, address) - costs[taken[0]], span
                )
            if signal := open[taken[0]].body(run, frame):
                return None if signal is STOP else signal

    def watched(run: Run, frame: Frame) -> Any:
        at_start = run.steps
        try:
            return spend(run, frame)
        except OutOfSteps as fault:
            if not fault.by_loop and at_start - run.steps > limits.STEPS // 2:
                raise OutOfSteps(span, by_loop=True, may_not_end=True) from None
            raise

    return watched
