"""Typed statements in the core. Each becomes a few of its statements."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, assert_never

from rulewright.compiler import callees, workings
from rulewright.compiler import lower_values as values
from rulewright.compiler.lower_expressions import EVENT_COST, telling
from rulewright.compiler.lower_turns import TurnLowering
from rulewright.compiler.lower_values import Ranged
from rulewright.i18n.phrase import Joined, Phrase, Shown, tr
from rulewright.ir import core, typed, types
from rulewright.ir.core import (
    ASKS,
    CHANGES,
    NONE,
    RISK,
    STATE,
    Block,
    Const,
    Eval,
    Expr,
    Label,
    Set,
    Stmt,
    Var,
    apply,
    infix,
    inline,
    negated,
    pack,
    when,
)
from rulewright.runtime import asking, entities, lists, refusals, state, uses, zones
from rulewright.runtime.components import Components
from rulewright.runtime.events import Told
from rulewright.runtime.places import AbilityList, Place
from rulewright.runtime.secrecy import only_for
from rulewright.runtime.transaction import Refused, Run
from rulewright.source import Span

Address = tuple[Expr, Expr]  # the entity that has a field, and what the field is kept per


class StatementLowering(TurnLowering):
    def __init__(self, parts: Components) -> None:
        super().__init__(parts)
        self.sources: list[Span] = []
        self.at_stop = self.at_return = Label()

    def block(self, nodes: typed.Block) -> Block:
        texts = len(self.texts)
        body = [part for node in nodes for part in self.statement(node)]
        self.texts[texts:] = [name for name in self.texts[texts:] if "#" not in name]
        return tuple(body)

    def alternatives(self, bodies: Sequence[typed.Block]) -> list[Block]:
        """Only one of them runs, so they cost what the dearest does."""
        start = dearest = self.cost
        lowered = []
        for body in bodies:
            self.cost = start
            lowered.append(self.block(body))
            dearest = max(dearest, self.cost)
        self.cost = dearest
        return lowered

    def leave(self, label: Label) -> Stmt:
        label.exits += 1
        return core.Exit(label)

    def until_return(self, span: Span, lower: Callable[[], Sequence[Stmt]]) -> Sequence[Stmt]:
        outer, label = self.at_return, Label()
        self.at_return = label
        body = lower()
        self.at_return = outer
        if body and isinstance(last := body[-1], core.Exit) and last.label is label:
            body, label.exits = body[:-1], label.exits - 1
        return [core.Loop(label, tuple(body), "once", span)] if label.exits else body

    def apart(self, nodes: typed.Block, span: Span) -> Sequence[Stmt]:
        """A body that a `return` leaves, without changing what the routine gives."""
        return self.until_return(span, lambda: self.block(nodes))

    def tell(self, event: Told) -> list[Stmt]:
        code = "run.events.append({told}.at_level(run.level) if run.level else {told})"
        return [Eval(inline("tell", code, told=event))] if self.tells else []

    def refuse(self, refusal: typed.Refusal, general: Expr) -> Stmt:
        reason = self.words(refusal.wording) if refusal.wording else general
        code = "raise {f}({s}, {0})"
        return Eval(inline("refuse", code, reason, effects=RISK, f=Refused, s=refusal.span))

    def declare(self, key: str, type: types.Type) -> str:
        self.texts += [self.prefix + key] * (types.element(type) == types.TEXT)
        return self.name(key)

    def statement(self, node: typed.Stmt) -> Sequence[Stmt]:
        self.cost += 1
        match node:
            case typed.Reached():
                self.sources.append(node.span)
                reach = Eval(inline("reach", "run.reached.add({s})", s=node.span))
                return [reach] * self.parts.coverage
            case typed.Let():
                return self._let(node)
            case typed.Assign():
                return self._assign(node)
            case typed.Perform():
                if isinstance(node.call, typed.Call):
                    return [Eval(self.call(node.call, keeps_result=False))]
                return [Eval(self.expression(node.call))]
            case typed.Say():
                return self._say(node)
            case typed.Outcome():
                self.cost += EVENT_COST
                keys = (typed.OUTCOME, typed.SELECTED)[: 1 + node.selects]
                body: list[Stmt] = [Set(self.name(key), Const(node.names)) for key in keys]
                if self.tells:
                    label = self.selection.outcome_label(node.routine, node.names[0])
                    text = Joined((label, f" ({node.band})")) if node.band else label
                    facts = {"outcome": node.names[0]}
                    body += self.tell(Told(node.span, 0, "outcome", text, facts))
                return body
            case typed.Require():
                general = tr("the rules require `{condition}`", condition=node.condition.span.text)
                fails = negated(self.expression(node.condition))
                return [when(fails, self.refuse(node.refusal, Const(general)))]
            case typed.Return():
                body = [self.leave(self.at_return)]
                if node.value:
                    body.insert(0, Set(self.name(callees.RETURNED), self.expression(node.value)))
                return body
            case typed.Stop():
                return [self.leave(self.at_stop)]
            case typed.If():
                tests = [self.expression(test) for test, _ in node.arms if test]
                bodies = self.alternatives([body for _, body in node.arms])
                return [core.Branch(tuple(zip(tests, bodies, strict=False)), *bodies[len(tests) :])]
            case typed.Match():
                return self._match(node)
            case typed.For() | typed.While():
                return [self._loop(node)]
            case typed.Put() | typed.Deal():
                return self._move_cards(node)
            case typed.Turn():
                return self.turn(node)
            case typed.EachHolder():
                return self._each_holder(node)
            case typed.Choose():
                return self._choose(node)
            case typed.Spend():
                return self._spend(node)
            case typed.Emit():
                given, arguments = self.given(node.arguments)
                event = callees.Event(node.event, given)
                return [Eval(core.Call((event,), (Const(node.span), *self.ambient, *arguments)))]
            case typed.Pay():
                return self._pay(node)
            case typed.Limit():
                return self._limit(node)
            case typed.Delete():
                return [self._delete(node)]
            case _:
                assert_never(node)

    def _let(self, node: typed.Let) -> list[Stmt]:
        given = node.value
        is_worked_out = workings.is_a_sum(given) or isinstance(given, typed.Roll | typed.RollValue)
        is_shown = is_worked_out and node.label is not None
        value = self.explained(given, node.label) if is_shown else self.expression(given)
        value = values.clamped((value, values.interval(given.type)), node.target.type, node.span)
        return [Set(self.declare(node.target.key, node.target.type), value)]

    def _say(self, node: typed.Say) -> list[Stmt]:
        self.cost += EVENT_COST
        body: list[Stmt] = []
        if isinstance(node.text, typed.Wording):  # its dice are rolled even if nobody listens
            rolls = node.text.values[: node.text.rolls]
            rolled = [self.veiled(node.text, self.expression(value)) for _, value in rolls]
            said = self.words(node.text, [self.held(value, body) for value in rolled])
        elif self.tells:
            show = self.parts.shower(node.text.type)
            said = inline("words", "run.tell({show}, {0})", self.expression(node.text), show=show)
        else:
            return [Eval(self.expression(node.text)), Eval(self.maybe(node.to))]
        if node.to:
            words, hearers = self.held(said, body), self.expression(node.to)
            told = inline(
                "tell", "{f}(run, {s}, {0}, {1})", words, hearers, f=_whisper, s=node.span
            )
            return [*body, Eval(told if self.tells else hearers)]
        if isinstance(said, Const) and isinstance(said.value, Phrase):
            return body + self.tell(Told(node.span, 0, "say", said.value))
        return [*body, telling(Told, Const(node.span), "say", said)]

    # Changes

    def address(self, target: typed.Place, body: list[Stmt]) -> Address:
        if isinstance(target, typed.Local):
            return NONE, NONE
        self.cost += EVENT_COST
        owner = self.held(self.maybe(target.owner), body)
        return owner, self.held(self.names(target.key), body) if target.key else NONE

    def current(self, target: typed.Place, address: Address) -> Expr:
        if isinstance(target, typed.Local):
            return Var(self.name(target.key))
        return core.Load(target.field, target.owner and address[0], target.key and address[1])

    def place(self, field: typed.Field, span: Span) -> Place:
        entity = self.program.entities.get(field.entity or "")
        kind = AbilityList if entity and field in entity.ability_lists else Place
        return kind(self.parts, field, span)

    def store(self, target: typed.Place, address: Address, value: Ranged, span: Span) -> list[Stmt]:
        if isinstance(target, typed.Local):
            return [Set(self.name(target.key), values.clamped(value, target.type, span))]
        return self.store_field(target.field, address, value, span)

    def store_field(
        self, field: typed.Field, address: Address, value: Ranged, span: Span
    ) -> list[Stmt]:
        """A change, and then the clamping of all that has this field as a bound."""
        own, type = self.selection.field(field), field.type
        if own.low_by or own.high_by:
            ends = (self._bound(end, address[0]) for end in (own.low_by, own.high_by))
            change = self._change(
                "set", self.place(field, span).set_within, field, *address, value[0], *ends
            )
        elif self.tells or field.per or types.is_list(type) or types.holds_things(type):
            place = self.place(field, span)
            is_simple = isinstance(types.present(type), types.Int | types.Enum | types.Entity)
            work = place.set_untold if is_simple and not self.tells else place.set
            change = self._change("set", work, field, *address, value[0])
        else:
            owner = address[0] if field.entity else None
            change = core.Store(field, owner, values.clamped(value, own.type, span))
        bounded = (it for it in self.selection.linked if field in self.selection.field(it).bounds)
        return [change, *(self._clamp_again(it, field, address[0], span) for it in bounded)]

    def _bound(self, field: typed.Field | None, owner: Expr) -> Expr:
        return core.Load(field, owner if field.entity else None, None) if field else NONE

    def _clamp_again(self, field: typed.Field, bound: typed.Field, owner: Expr, span: Span) -> Stmt:
        """That of one entity if it has the bound too, and else those of all."""
        loops: list[tuple[Var, types.Type]] = []
        if field.entity and not bound.entity:
            loops.append((owner := Var(self.temporary()), types.Entity(field.entity)))
        key = Var(self.temporary()) if field.per else None
        if key and field.per:
            loops.append((key, field.per))
        owner = owner if field.entity else NONE

        def lower(loops: list[tuple[Var, types.Type]]) -> list[Stmt]:
            if not loops:
                self.cost += EVENT_COST
                current = core.Load(field, owner if field.entity else None, key)
                return self.store_field(
                    field, (owner, key or NONE), (current, values.interval(field.type)), span
                )
            (item, type), *inner = loops
            keys = partial(state.keys_of, self.program)
            every = inline("every", "{f}(cells, {of})", effects=STATE, f=keys, of=type)
            label, body = self._rounds(span, lambda: lower(inner))
            return [core.For(label, item.name, every, body, span)]

        return when(Const(True), *lower(loops))

    def _change(self, name: str, change: core.Work, field: typed.Field, *operands: Expr) -> Stmt:
        risks = types.holds_things(field.type) or (name != "add" and types.is_list(field.type))
        risks = risks or field.type == types.List(types.abilities_of(field.entity or ""))
        return Eval(apply(name, change, *operands, effects=CHANGES | RISK * risks, topic=field))

    def _assign(self, node: typed.Assign) -> list[Stmt]:
        body: list[Stmt] = []
        target, span, sign = node.target, node.span, node.operator[0]
        address, value = self.address(target, body), self.expression(node.value)
        if self.tells and isinstance(target, typed.Stored) and target.field.seen_by is not None:
            value = self.veiled(node.value, value, self.note(self.audience(target.field, *address)))
        if self.tells and isinstance(target, typed.Stored) and _is_drawn(node.value):
            owner = address[0] if target.owner else address[1]
            body.append(Eval(inline("actor", "run.drawer = {0}", owner)))
            value = self.held(value, body)
            body.append(Eval(inline("actor", "run.drawer = {0}", NONE)))
        type = target.field.type if isinstance(target, typed.Stored) else target.type
        numbers = values.interval(node.value.type)
        if sign == "=":
            return [*body, *self.store(target, address, (value, numbers), span)]
        if isinstance(enum := types.present(type), types.Enum):
            steps = self.held(value, body)
            value = self.stepped(enum, self.current(target, address), sign, steps)
            return [*body, *self.store(target, address, (value, values.interval(enum)), span)]
        if not types.is_list(type):
            value = value if isinstance(value, Var) else self.held(value, body)
            current = self.current(target, address)
            low, high = values.interval(type)
            if isinstance(type, types.Optional):  # `none` counts as 0
                current = core.Logic("or", (current, Const(0)))
                low, high = min(low, 0), max(high, 0)
            total = values.arithmetic(sign, (current, (low, high)), (value, numbers), span, span)
            return [*body, *self.store(target, address, total, span)]
        if isinstance(target, typed.Stored):
            place = self.place(target.field, span)
            name, change = ("add", place.add) if sign == "+" else ("remove", place.remove)
            if sign == "+" and not isinstance(node.value, typed.ListOf):
                value = values.sized(value, span)
            return [*body, self._change(name, change, target.field, *address, value)]
        self.cost += EVENT_COST
        current = self.current(target, address)
        if sign == "-":
            value = self.less(lists.reduced, current, value, type, Const(span))
        else:
            value = values.clamped((value, numbers), type, span)
            risk = 0 if isinstance(node.value, typed.ListOf) else RISK
            value = apply("extend", lists.extended, current, value, Const(span), effects=risk)
        return [Set(self.name(target.key), value)]

    def _move_cards(self, node: typed.Put | typed.Deal) -> list[Stmt]:
        body: list[Stmt] = []
        if isinstance(node, typed.Put):
            is_put, given, refill = True, node.cards, None
        else:
            is_put, given, refill = False, node.count, node.refill
        first = self.held(self.expression(given), body)
        sorts: list[zones.Sort] = []
        addresses: list[Expr] = []
        for place in filter(None, (node.source, node.target, refill)):
            if isinstance(place, typed.Stored):
                sorts.append(place.field)
                addresses.append(pack(*self.address(place, body)))
            else:
                sorts.append("pile" if place.which == "pile" else "discards")
                addresses.append(Const((None, None)))
        mover = zones.Mover(self.parts, node.deck, sorts, node.span)
        name, work = ("put", mover.put) if is_put else ("deal", mover.deal)
        effects = CHANGES | RISK | core.ROLLS * (not is_put)
        moved: Expr = apply(
            name, work, first, *addresses, effects=effects, topic=("deck", node.deck)
        )
        for field in (sort for sort in sorts if isinstance(sort, typed.Field)):
            moved = inline("read", "{0}", moved, effects=STATE, topic=field)
            moved = inline("change", "{0}", moved, effects=CHANGES | RISK, topic=field)
        return [*body, Eval(moved)]

    def _delete(self, node: typed.Delete) -> Stmt:
        topic: core.Topic = "members", types.spelling(types.element(node.entities.type))
        operands = self.expression(node.entities), Const(node.span)
        delete = partial(entities.delete, self.parts)
        return Eval(apply("delete", delete, *operands, effects=CHANGES | RISK, topic=topic))

    def _spare(self, purse: typed.Place, address: Address) -> Expr:
        """How much can be paid: down to the bottom of the purse's range, or to 0 if it has none."""
        field = self.selection.field(purse.field) if isinstance(purse, typed.Stored) else None
        type = field.type if field else purse.type
        assert isinstance(type, types.Int)
        low = (
            self._bound(field.low_by, address[0])
            if field and field.low_by
            else Const(type.low or 0)
        )
        return infix(self.current(purse, address), "-", low)

    def _paid(self, purse: typed.Place, address: Address, amount: Expr, span: Span) -> list[Stmt]:
        left = infix(self.current(purse, address), "-", amount)
        return self.store(purse, address, (left, values.interval(purse.type)), span)

    def _price(self, node: typed.Expr) -> Expr:
        return values.clamped(self.number(node), types.COUNT, node.span)

    def _pay(self, node: typed.Pay) -> list[Stmt]:
        body: list[Stmt] = []
        purse, amount = node.purse, self.held(self._price(node.amount), body)
        address = self.address(purse, body)
        held = self.current(purse, address)
        if isinstance(purse, typed.Local):
            subject: Expr = Const(purse.label)
        else:
            place = self.place(purse.field, node.span)
            subject = apply("subject", place.subject, *address, effects=STATE)
        general: Expr = core.pure("words", refusals.too_little, subject, held, amount)
        if id(node) in self.selection.veils:  # the amounts may be another's secret
            general = Const(tr("there is not enough to pay for this"))
        is_short = core.Logic("and", (amount, infix(amount, ">", self._spare(purse, address))))
        body.append(when(is_short, self.refuse(node.refusal, general)))
        return [*body, *self._paid(purse, address, amount, node.span)]

    def _limit(self, node: typed.Limit) -> list[Stmt]:
        self.cost += EVENT_COST
        body: list[Stmt] = []
        allowed = self.held(self.expression(node.times), body)
        ids = [self.names(holder) for holder in node.holders]
        joined = core.pure("holders", ".".join, pack(*ids)) if ids[1:] else ids[0] if ids else NONE
        holder = self.held(joined, body)
        counter = Const(uses.path_of(node.event)), Const(node.owner), holder
        event = Const(self.program.events[node.event].label)
        general = core.pure("words", refusals.used_up, allowed, event)
        is_used_up = infix(apply("uses", uses.count, *counter, effects=STATE), ">=", allowed)
        use = apply("use", uses.add, *counter, Const(node.span), effects=CHANGES | RISK)
        return [*body, when(is_used_up, self.refuse(node.refusal, general)), Eval(use)]

    # Branches and loops

    def _match(self, node: typed.Match) -> list[Stmt]:
        body: list[Stmt] = []
        given = node.subject
        subject = self.explained(given, None) if workings.is_a_sum(given) else self.names(given)
        subject = self.held(subject, body)
        tests = [self._fits(subject, case) for case in node.cases]
        self.cost += len(tests) // 2
        bodies = self.alternatives([case.body for case in node.cases])
        code = "raise {f}({node}, {0})"
        gap = Eval(inline("gap", code, subject, effects=RISK, f=refusals.unmatched, node=node))
        arms = tuple(zip(tests, bodies, strict=True))
        return [*body, core.Branch(arms, (gap,)) if arms else gap]

    def _fits(self, subject: Expr, case: typed.Case) -> Expr:
        fits = [values.band(subject, low, high) for low, high in case.bands]
        fits += [infix(subject, "in", Const(case.values))] * bool(case.values)
        test = core.Logic("or", tuple(fits)) if fits else Const(True)
        return core.Logic("and", (test, self.expression(case.guard))) if case.guard else test

    def _rounds(self, span: Span, lower: Callable[[], Sequence[Stmt]]) -> tuple[Label, Block]:
        """The body of a loop, which pays for itself each time that it starts."""
        outer, label = (self.at_stop, self.cost), Label()
        self.at_stop, self.cost = label, 2
        body = lower()
        charge = core.Charge(self.cost, Const(span))
        self.at_stop, self.cost = outer
        return label, (charge, *body)

    def _loop(self, node: typed.For | typed.While) -> Stmt:
        if isinstance(node, typed.For):
            query = node.items
            is_whole = not (query.where or query.order)
            items = self.sequence(query.source) if is_whole else self.expression(query)
            texts, name = len(self.texts), self.declare(query.key, query.type)
            label, body = self._rounds(node.span, lambda: self.block(node.body))
            del self.texts[texts:]
            return core.For(label, name, items, body, node.span)

        def round() -> list[Stmt]:
            is_over = negated(self.expression(node.condition))
            return [when(is_over, self.leave(self.at_stop)), *self.block(node.body)]

        return core.Loop(*self._rounds(node.span, round), _ending(node), node.span)

    def _each_holder(self, node: typed.EachHolder) -> list[Stmt]:
        """One who has lost the ability in an earlier holder's turn has no turn."""
        if not self.selection.is_in_force(node.holders):
            return []
        holders, name = self.expression(node.holders), self.name(node.key)
        is_there = inline("there", "({0} not in run.doomed)", Var(name), effects=STATE)
        test = core.Logic("and", (self.holds(node.holders.ability, Var(name)), is_there))
        label, body = self._rounds(
            node.span, lambda: [when(test, *self.apart(node.body, node.span))]
        )
        return [core.For(label, name, holders, body, node.span)]

    # Menus

    def _menu(self, node: typed.Choose | typed.Spend) -> tuple[list[typed.Option], asking.Menu]:
        options = [option for option in node.options if self.selection.is_on(option.origin)]
        default = node.default if isinstance(node, typed.Choose) else None
        ids, seldom = [it.id for it in options], isinstance(node, typed.Choose) and node.seldom
        return options, asking.Menu(self.parts, node.span, ids, default, seldom)

    def _allowed(self, options: list[typed.Option], body: list[Stmt]) -> list[Expr]:
        guards = (self.expression(it.guard) if it.guard else Const(True) for it in options)
        return [self.held(guard, body) for guard in guards]

    def _labels(self, options: list[typed.Option], open: list[Expr]) -> Expr:
        labels = (self.words(it.label) if it.label else Const(it.title) for it in options)
        return pack(*map(_provided, open, labels))

    def _choose(self, node: typed.Choose) -> list[Stmt]:
        body: list[Stmt] = []
        (options, menu), amount = self._menu(node), self.held(self.amount(node.amount), body)
        open = self._allowed(options, body)
        operands = amount, self._labels(options, open), self.maybe(node.by), self.words(node.prompt)
        asked: list[Stmt] = []
        taken = self.held(
            self.veiled(node, apply("choose", menu.choose, *operands, effects=ASKS | RISK)), asked
        )
        written = [option.body for option in options]
        takes_one = isinstance(amount, Const) and amount.value in ((None, 1), (0, 1), (1, 1))
        bodies = self.alternatives(written) if takes_one else list(map(self.block, written))
        tests = [infix(Const(option.id), "in", taken) for option in options]
        arms = tuple(zip(tests, bodies, strict=True))
        asked += [core.Branch(arms)] if takes_one and arms else [core.Branch((it,)) for it in arms]
        if node.otherwise is None:
            return body + asked
        is_any_open = core.Logic("or", (Const(False), *open))
        return [*body, core.Branch(((is_any_open, tuple(asked)),), self.block(node.otherwise))]

    def _spend(self, node: typed.Spend) -> list[Stmt]:
        """One question for each thing bought, so guards and costs see the earlier purchases."""
        before: list[Stmt] = []
        (options, menu), budget, left = self._menu(node), node.budget, Var(self.temporary())
        purse = budget if node.mode == "from" and isinstance(budget, typed.Place) else None
        address = self.address(purse, before) if purse else (NONE, NONE)
        before += [] if purse else [Set(left.name, self.expression(budget))]

        def round() -> list[Stmt]:
            body: list[Stmt] = []
            if purse:
                body.append(Set(left.name, self._spare(purse, address)))
            body.append(when(infix(left, "<=", Const(0)), self.leave(self.at_stop)))
            allowed = self._allowed(options, body)
            prices = (self._price(it.cost) if it.cost else Const(1) for it in options)
            costs = [self.held(cost, body) for cost in map(_provided, allowed, prices)]
            tests = zip(allowed, (infix(cost, "<=", left) for cost in costs), strict=True)
            open = [self.held(core.Logic("and", both), body) for both in tests]
            is_any_open = core.Logic("or", (Const(False), *open))
            body.append(when(negated(is_any_open), self.leave(self.at_stop)))
            shown = pack(*costs) if any(option.cost for option in options) else NONE
            heading = self.words(node.prompt) if node.prompt else Const(tr("Spend"))
            operands = self._labels(options, open), shown, heading, left, self.maybe(node.by)
            fewest = Const(int(node.mode == "exactly"))
            taken = self.held(
                self.veiled(node, apply("buy", menu.buy, *operands, fewest, effects=ASKS | RISK)),
                body,
            )
            enough: Block = (self.leave(self.at_stop),)
            arms = [(infix(taken, "is", NONE), enough)]
            self.cost += EVENT_COST
            for at, bought in enumerate(self.alternatives([option.body for option in options])):
                if purse:
                    paid = self._paid(purse, address, costs[at], node.span)
                else:
                    paid = [Set(left.name, infix(left, "-", costs[at]))]
                arms.append((infix(taken, "==", Const(at)), (*paid, *bought)))
            return [*body, core.Branch(tuple(arms))]

        return [*before, core.Loop(*self._rounds(node.span, round), "perhaps", node.span)]


def _whisper(run: Run, span: Span, words: Shown, hearers: Sequence[str | None]) -> None:
    run.events.append(
        only_for(Told(span, run.level, "say", words), frozenset(filter(None, hearers)))
    )


def _provided(test: Expr, value: Expr) -> Expr:
    return value if isinstance(test, Const) and test.value else core.Conditional(test, value, NONE)


def _ending(node: typed.While) -> Literal["counting", "perhaps"]:
    """A loop counts if each round takes a side of its comparison towards the other."""
    test = node.condition
    if not isinstance(test, typed.Compare) or test.operator not in ("<", "<=", ">", ">="):
        return "perhaps"
    low, high = (test.left, test.right) if "<" in test.operator else (test.right, test.left)
    wanted = {(_counted(low), "+="), (_counted(high), "-=")}
    steps = {(it.target.span.text, it.operator) for it in node.body if isinstance(it, typed.Assign)}
    return "counting" if steps & wanted else "perhaps"


def _counted(side: typed.Expr) -> str:
    match side:
        case typed.Builtin(name="size", arguments=(items,)):
            return items.span.text
    return side.span.text


def _is_drawn(value: typed.Expr) -> bool:
    if isinstance(value, typed.ListOf):
        return any(map(_is_drawn, value.items))
    return isinstance(value, typed.Builtin) and value.name == "draw"
