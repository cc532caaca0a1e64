"""Following secrets through the rules, to find each event and question that could give one away.

A value is `SECRET` if it is, or is worked out from, a secret field or a deck's pile. A list of
open things that a secret has sifted or sorted is `NARROWED`: as much a secret, but what is picked
from it is not. A value is only `VEILED` if it was chosen or rolled in secret, or has been passed
to another rule: players are not shown its working, but a text may reveal it without a warning. A
card is open again once it has been put where all can see it. The nodes that are found go into
`Program.veiled`, and play works out who may see each of them.

That a step has run is no secret: an `if` on a secret gives it away to whoever sees what follows.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import assert_never

from rulewright.checker import expressions, sight
from rulewright.diagnostics import Report
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import reach, typed, types
from rulewright.syntax import ast

OPEN, VEILED, NARROWED, SECRET = range(4)

# A routine, an event or an action, whose bodies share their names
_Owner = p.Routine | p.Procedure | None
_RESULT = "!result"
_TELLS = (
    typed.Arithmetic | typed.Negative | typed.Total | typed.Builtin | typed.Roll | typed.RollValue
    | typed.Ask | typed.Pick
)  # fmt: skip


def follow(program: p.Program, report: Report) -> None:
    flow = _Flow(program)
    while flow.go_round():
        pass
    program.veiled = list(flow.veiled.values())
    for node in flow.shown.values():
        problem = tr(
            "this shows `{written}`, which is a secret, to everyone",
            written=expressions.excerpt(node),
        )
        repair = tr(
            "tell it to one player with `say … to …`. If it is meant"
            " to be revealed, end the line with `# allow: secret-shown`"
        )
        report.warn("secret-shown", node.span, problem, repair)


def _bodies(program: p.Program) -> Iterator[tuple[p.Procedure, list[typed.Block]]]:
    for event in program.events.values():
        yield event, [body for _, body in event.handlers]
    for deck in program.decks.values():
        for action in deck.actions.values():
            yield action, reach.action_bodies(deck, action.name)


def _parts(node: ast.Node) -> Iterator[typed.Expr]:
    """The expressions directly inside a node."""
    pending = list(vars(node).values())
    for item in pending:
        if isinstance(item, typed.Expr):
            yield item
        elif isinstance(item, tuple):
            pending += item
        elif isinstance(item, typed.Amount | typed.Refusal):
            pending += vars(item).values()


class _Flow:
    """Each round goes through every body, with what the earlier rounds have learnt of the calls."""

    def __init__(self, program: p.Program) -> None:
        self.program = program
        self.veiled: dict[int, tuple[ast.Node, p.Veil]] = {}
        self.shown: dict[object, typed.Expr] = {}
        self._given = defaultdict[_Owner, dict[str, int]](dict)  # the levels of parameters
        self._gives = defaultdict[_Owner, dict[str, int]](dict)  # of names, and of the result
        self._kept = defaultdict[_Owner, set[str]](set)  # the names that end up in a secret
        self._owner: _Owner = None
        self._levels: dict[str, int] = {}
        self._under = OPEN  # the level of the tests that have led here
        self._has_learnt = False

    def go_round(self) -> bool:
        self._has_learnt = False
        for routine in self.program.routines.values():
            for version in routine.versions:
                self._routine(routine, version)
        for owner, bodies in _bodies(self.program):
            for body in bodies:
                self._enter(owner, owner.parameters)
                self._block(body)
        for entity in self.program.entities.values():
            secret = (name for name, field in entity.fields.items() if field.seen_by is not None)
            self._levels = dict.fromkeys(secret, SECRET)
            self._in_public(entity.shown)
        return self._has_learnt

    def _raise(self, levels: dict[str, int], name: str, level: int) -> None:
        if level > levels.get(name, OPEN):
            levels[name], self._has_learnt = level, True

    def _veil(self, node: ast.Node, veil: p.Veil) -> None:
        order: tuple[p.Veil, ...] = ("own", "move", "always", "both")  # as two bits
        known = self.veiled.get(id(node), (node, "own"))[1]
        self.veiled[id(node)] = node, order[order.index(known) | order.index(veil)]

    # Bodies

    def _enter(self, owner: _Owner, parameters: Sequence[typed.Parameter]) -> None:
        self._owner, self._levels, self._under = owner, dict(self._given[owner]), OPEN
        for node in parameters:
            level = max(self._level(node.among), self._level(node.default))
            is_secret = node.secretly or (
                node.name in self._kept[owner] and not types.holds_things(node.type)
            )
            if is_secret or level:
                self._veil(node, "always" if is_secret else "move")
            own = max(
                self._answer(node.among, node.type, level, is_secret), self._level(node.default)
            )
            self._levels[node.name] = max(self._levels.get(node.name, OPEN), own)
            self._to_the_mover(node.refusal)

    def _routine(self, routine: p.Routine, version: p.RoutineVersion) -> None:
        self._enter(routine, version.parameters)
        for hook in (hook for hook in routine.hooks if hook.node.time == "before"):
            self._block(hook.body)
            if any(self._levels.get(name) for name in hook.changes):
                self._veil(hook.node, "move")
        self._block(version.body)
        if version.check:
            check = self.program.routines[version.check]
            self._arguments(check, tuple(version.bindings.items()))
            for slot in version.signature or ():
                self._raise(
                    self._given[check], slot.name, min(self._levels.get(slot.name, OPEN), VEILED)
                )
            self._levels = self._gives[check] | self._levels
        rows = [*version.rows, *(row for part in routine.extensions for row in part.rows)]
        for value in (version.dice, *(row.value for row in rows)):
            self._raise(self._gives[routine], _RESULT, self._level(value))
        later = [part.body for part in routine.extensions]
        later += [hook.body for hook in routine.hooks if hook.node.time == "after"]
        sections = [*version.sections, *(it for part in routine.extensions for it in part.sections)]
        for body in (*(section.body for section in sections), *later):
            self._block(body)
        for name in version.names or ():
            self._raise(self._gives[routine], name, self._levels.get(name, OPEN))
        if self._gives[routine].get(_RESULT):
            self._veil(version.node, "move")

    def _block(self, nodes: typed.Block) -> None:
        for node in nodes:
            self._statement(node)

    def _branches(self, bodies: Sequence[typed.Block], level: int) -> None:
        """Any of them may run, or none."""
        before, after, outer = self._levels, dict(self._levels), self._under
        self._under = max(outer, min(level, VEILED))
        for body in bodies:
            self._levels = dict(before)
            self._block(body)
            after |= {name: it for name, it in self._levels.items() if it > after.get(name, OPEN)}
        self._levels, self._under = after, outer

    def _statement(self, node: typed.Stmt) -> None:
        match node:
            case typed.Let() | typed.Assign():
                self._store(node.target, node.value, isinstance(node, typed.Let))
            case typed.Say():
                if node.to:
                    self._into_a_secret(node.text)
                    self._level(node.to)
                else:
                    self._in_public(node.text)
            case typed.Return():
                self._raise(
                    self._gives[self._owner], _RESULT, max(self._level(node.value), self._under)
                )
            case typed.Emit():
                self._arguments(self.program.callee(node), node.arguments)
            case typed.Require() | typed.Pay() | typed.Limit():
                if max(map(self._level, _parts(node))):
                    self._veil(node, "move")
                self._to_the_mover(node.refusal)
            case typed.Put():
                self._level(node.cards)
                if not sight.is_secret(node.target):
                    self._reveal(node.cards)
            case typed.Perform(call=typed.Builtin(name="discard" | "take_out") as call):
                self._level(call)
                self._reveal(call.arguments[0])
            case typed.Perform() | typed.Deal() | typed.Delete() | typed.Turn():
                for part in _parts(node):
                    self._level(part)
            case typed.If():
                level = max(self._level(test) for test, _ in node.arms)
                self._branches([body for _, body in node.arms], level)
            case typed.Match():
                tests = node.subject, *(case.guard for case in node.cases)
                self._branches([case.body for case in node.cases], max(map(self._level, tests)))
            case typed.Choose() | typed.Spend():
                self._menu(node)
            case typed.For() | typed.While():
                while True:
                    before = dict(self._levels)
                    head = node.items if isinstance(node, typed.For) else node.condition
                    self._branches([node.body], self._level(head))
                    if self._levels == before:
                        break
            case typed.EachHolder():
                self._branches([node.body, node.body], OPEN)
            case typed.Outcome() | typed.Stop() | typed.Reached():
                pass
            case _:
                assert_never(node)

    def _store(self, target: typed.Place, value: typed.Expr, is_new: bool) -> None:
        if isinstance(target, typed.Stored):
            for part in _parts(target):
                self._level(part)
            (self._into_a_secret if sight.is_secret(target) else self._level)(value)
            return
        is_kept = target.key in self._kept[self._owner] and not types.holds_things(target.type)
        level = max(self._into_a_secret(value), VEILED) if is_kept else self._level(value)
        earlier = OPEN if is_new else max(self._levels.get(target.key, OPEN), self._under)
        self._levels[target.key] = max(level, earlier)

    def _menu(self, node: typed.Choose | typed.Spend) -> None:
        parts = [*_parts(node), *(part for it in node.options for part in _parts(it))]
        level = max(map(self._level, parts), default=OPEN)
        if node.secretly or level:
            self._veil(node, "always" if node.secretly else "move")
        bodies = [option.body for option in node.options]
        bodies += [node.otherwise or ()] if isinstance(node, typed.Choose) else bodies
        self._branches(bodies, VEILED if node.secretly else OPEN)

    def _reveal(self, cards: typed.Expr) -> None:
        for card in cards.items if isinstance(cards, typed.ListOf) else (cards,):
            if isinstance(card, typed.Local):
                self._levels[card.key] = OPEN

    # Where values go

    def _in_public(self, text: typed.Expr | None) -> None:
        values = [value for _, value in text.values] if isinstance(text, typed.Wording) else [text]
        for value in values:
            if value and self._level(value) >= NARROWED:
                self.shown.setdefault(value.span, value)

    def _to_the_mover(self, refusal: typed.Refusal) -> None:
        """Only whoever makes a move reads why it is refused."""
        for _, value in refusal.wording.values if refusal.wording else ():
            while isinstance(value, typed.Stored) and value.owner and not sight.is_secret(value):
                value = value.owner  # an open field gives away no more than whose it is
            is_own = isinstance(value, typed.Stored) and sight.is_active(sight.owner_of(value))
            if not is_own and not isinstance(value, typed.Local):
                self._in_public(value)

    def _into_a_secret(self, value: typed.Expr) -> int:
        """Whatever is rolled or asked on the way there is secret too."""
        level, kept = self._level(value), self._kept[self._owner]
        self._veil(value, "always")
        for part in ast.walk(value):
            if isinstance(part, typed.Local | typed.ResultName) and self._level(part):
                self._veil(value, "move")  # it may have come from somebody else's secret
            if isinstance(part, typed.Local) and part.key not in kept:
                kept.add(part.key)
                self._has_learnt = True
        return level

    def _arguments(self, callee: _Owner, arguments: typed.Arguments) -> int:
        levels = [OPEN]
        for name, value in arguments:
            is_kept = name in self._kept[callee] and not types.holds_things(value.type)
            levels.append(self._into_a_secret(value) if is_kept else self._level(value))
            self._raise(self._given[callee], name, min(levels[-1], VEILED))
        return max(levels)

    # Expressions

    def _level(self, node: typed.Expr | None) -> int:
        if node is None:
            return OPEN
        level = self._own_level(node)
        is_table = (
            isinstance(node, typed.Call) and self.program.routines[node.routine].kind == "table"
        )
        if isinstance(node, typed.Ask | typed.Pick) and node.secretly:
            self._veil(node, "always")
        elif level and (is_table or isinstance(node, _TELLS)):
            carried = (typed.Local, typed.ResultName)
            self._veil(
                node, "move" if any(isinstance(it, carried) for it in ast.walk(node)) else "own"
            )
        if isinstance(node, typed.Ask | typed.Pick):
            source = node.source if isinstance(node, typed.Pick) else None
            return self._answer(source, node.type, level, node.secretly)
        return level

    def _own_level(self, node: typed.Expr) -> int:
        if counted := sight.only_counted(node):
            return max(map(self._level, _parts(counted)), default=OPEN)
        match node:
            case typed.Local():
                return self._levels.get(node.key.removesuffix(typed.early_key("")), OPEN)
            case typed.ResultName(result=typed.Typed(type=types.Result(name=name))):
                self._level(node.result)
                return self._gives[self.program.routines[name]].get(node.name, OPEN)
            case typed.Query():
                source = self._levels[node.key] = self._level(node.source)
                sifting = max(self._level(node.where), self._level(node.order))
                return max(source, min(sifting, NARROWED), self._level(node.value))
            case typed.Call() | typed.ActionCall():
                card = self._level(node.card) if isinstance(node, typed.ActionCall) else OPEN
                given = self._arguments(self.program.callee(node), node.arguments)
                if isinstance(node.type, types.Result) or node.type == types.NOTHING:
                    return OPEN
                return max(card, given, self._gives[self.program.callee(node)].get(_RESULT, OPEN))
            case typed.New():
                fields = self.program.entities[node.entity].fields
                for name, value in node.fields:
                    (self._level if fields[name].seen_by is None else self._into_a_secret)(value)
                return OPEN
        return max([SECRET if sight.is_secret(node) else OPEN, *map(self._level, _parts(node))])

    def _answer(
        self, among: typed.Expr | None, type: types.Type, level: int, secretly: bool
    ) -> int:
        """An item of a secret list is a secret. One of an open list that a secret has narrowed
        down is not, and whom a player chooses is plain to see."""
        if self._level(among) == SECRET:
            return SECRET
        is_someone = isinstance(types.element(type), types.Entity)
        return VEILED if secretly or (level and not is_someone) else OPEN
