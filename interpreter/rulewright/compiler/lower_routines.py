"""Moves, checks, rules, events and card actions as functions of the core.

This is the one place that knows which version of a routine runs, what extends it, and in what
order a move settles its parameters, opens, rolls and runs its sections.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import assert_never

from rulewright.compiler import callees
from rulewright.compiler import lower_values as values
from rulewright.compiler.lower_statements import StatementLowering
from rulewright.i18n.phrase import tr
from rulewright.ir import core, typed, types
from rulewright.ir import program as p
from rulewright.ir.core import (
    ASKS,
    AT,
    CHANGES,
    NONE,
    RISK,
    STATE,
    Const,
    Eval,
    Expr,
    Function,
    Label,
    Set,
    Stmt,
    Var,
    apply,
    inline,
    pack,
    when,
)
from rulewright.runtime import asking, parameters, refusals, uses
from rulewright.runtime.copies import card_of
from rulewright.runtime.events import Told
from rulewright.runtime.questions import NO_ANSWER
from rulewright.runtime.transaction import Run
from rulewright.source import Span

_CALL_COST = 12
_CHECK = "check "  # before the names of a check, in the move that uses it

Given = Mapping[str, Expr]


class FunctionLowering(StatementLowering):
    def function(self, callee: callees.Callee) -> Function:
        match callee:
            case callees.Routine():
                return self._routine(callee)
            case callees.Event():
                return self._event(callee)
            case callees.Action():
                return self._action(callee)
            case callees.CardAction():
                return self._card_action(callee)
            case callees.ShownAs():
                return self._shown_as(self.program.entities[callee.kind])
            case callees.Expression():
                self.move = (NONE,) * len(self.move)
                opening = [Set(callees.MOVE, NONE)] * len(self.move)
                result = self.expression(callee.node)
                return Function(
                    (AT, *callee.names), tuple(opening), result, callee.origin, (callee.node.span,)
                )
            case callees.Among():
                return self._among(callee)
            case callees.Guard():
                raise AssertionError("a guard is made from a function that has been lowered")
            case _:
                assert_never(callee)

    def _function(
        self,
        origin: tuple[str, str],
        given: Sequence[str],
        lower: Callable[[Given], Sequence[Stmt]],
        result: Callable[[], Expr] = lambda: NONE,
    ) -> Function:
        """A name that an early `return` may have skipped is `none` wherever it is read."""
        arguments = {name: Var(f"={name}") for name in given}
        body = self.charged(Var(AT), lambda: lower(arguments), _CALL_COST)
        value = result()
        unset = [Set(name, NONE) for name in self.used if "#" not in name]
        hidden = (AT, *[callees.MOVE] * self.program.reads_this_move)
        names = (*hidden, *(argument.name for argument in arguments.values()))
        return Function(names, (*unset, *body), value, origin, tuple(self.sources))

    def _until_return(self, span: Span, lower: Callable[[], Sequence[Stmt]]) -> Sequence[Stmt]:
        outer, label = self.at_return, Label()
        self.at_return = label
        body = lower()
        self.at_return = outer
        if body and isinstance(last := body[-1], core.Exit) and last.label is label:
            body, label.exits = body[:-1], label.exits - 1
        return [core.Loop(label, tuple(body), "once", span)] if label.exits else body

    def _apart(self, nodes: typed.Block, span: Span) -> Sequence[Stmt]:
        """A body that a `return` leaves, without changing what the routine gives."""
        return self._until_return(span, lambda: self.block(nodes))

    # Parameters

    def _settle(self, node: typed.Parameter, given: Given) -> list[Stmt]:
        """From its argument, else its default, else a question."""
        self.cost += 2
        if node.name in given:
            return self._accept(node, given[node.name], Var(AT))
        if node.default:
            return self._accept(node, self.expression(node.default), Const(node.span))
        among = self.sequence(node.among) if node.among else NONE
        at_hand = self.at_hand() if types.element(node.type) == types.TEXT else Const(())
        item, ask = types.element(node.type), asking.ParameterAsker(self.parts, node).value
        of, is_card = types.spelling(item).split()[-1], isinstance(item, types.Card | types.Spot)
        topic: core.Topic | None = None if node.among else ("deck" if is_card else "members", of)
        value = apply("parameter", ask, among, at_hand, effects=ASKS | RISK | STATE, topic=topic)
        general = asking.nothing_to_pick(node.label)
        if node.among is None:
            general = tr("{refusal}; {why}", refusal=general, why=parameters.no_entities_yet())
        name = self.declare(node.name, node.type)
        is_missing = inline("is", "({0} is {nothing})", Var(name), nothing=NO_ANSWER)
        return [Set(name, value), when(is_missing, self.refuse(node.refusal, Const(general)))]

    def _accept(self, node: typed.Parameter, value: Expr, at: Expr) -> list[Stmt]:
        body: list[Stmt] = [Set(name := self.name(node.name), value)]
        body += self._within(node.name, node.type, Var(name), at)
        if node.among:
            test: list[Stmt] = []
            among = self.held(self.sequence(node.among), test)
            if self.parts.has_copies(node.type):
                test.append(Set(name, apply("copies", parameters.copies_among, Var(name), among)))
            outside = self.held(
                apply("outside", parameters.outside, Var(name), among, effects=RISK), test
            )
            show = self.parts.shower(types.element(node.type))
            general = apply(
                "words", refusals.not_among, outside, Const(show), Const(node.label), effects=STATE
            )
            test.append(when(outside, self.refuse(node.refusal, general)))
            body.append(when(inline("is", "({0} is not None)", Var(name)), *test))
        self.declare(node.name, node.type)
        return body

    def _within(self, name: str, type: types.Type, value: Expr, at: Expr) -> list[Stmt]:
        bounds = parameters.Bounds(name, type)
        if not bounds.clamp:
            return []
        require = Eval(apply("within", bounds.require, value, at, effects=RISK))
        if not isinstance(type, types.Int):
            return [require]
        low, high = values.interval(type)
        return [
            when(
                inline("outside", "(not {low} <= {0} <= {high})", value, low=low, high=high),
                require,
            )
        ]

    def _among(self, callee: callees.Among) -> Function:
        versions = [self.selection.top(self.program.routines[callee.routine].versions)]
        if check := versions[0].check:
            versions.append(self.selection.top(self.program.routines[check].versions))
        nodes = [node for version in versions for node in version.parameters]
        at = next(
            (at for at, it in enumerate(nodes) if it.name == callee.parameter and it.among), 0
        )
        among = nodes[at].among if nodes and nodes[at].name == callee.parameter else None

        def settled(given: Given) -> list[Stmt]:
            body: list[Stmt] = []
            for node in nodes[:at]:
                if node.name in given or node.default:
                    body.append(
                        Set(self.name(node.name), given.get(node.name) or self.maybe(node.default))
                    )
            return body

        return self._function(("", ""), callee.given, settled, lambda: self.maybe(among))

    # Routines

    def _routine(self, callee: callees.Routine) -> Function:
        declared = self.program.routines[callee.name]
        version = self.selection.top(declared.versions, callee.below)
        self.sources.append(version.span)

        def result() -> Expr:
            if callee.gives is None:
                return (
                    NONE if declared.returns == types.NOTHING else Var(self.name(callees.RETURNED))
                )
            may_be_edited = {n for n, it in (version.names or {}).items() if types.is_list(it.type)}
            return pack(*(Var(self.name(name), name in may_be_edited) for name in callee.gives))

        def lower(given: Given) -> list[Stmt]:
            return self._invocation(callee, declared, version, given)

        function = self._function(("routine", callee.name), callee.given, lower, result)
        function.uses = version.check
        return function

    def _invocation(
        self, callee: callees.Routine, declared: p.Routine, version: p.RoutineVersion, given: Given
    ) -> list[Stmt]:
        check = self.program.routines[version.check] if version.check else None
        rolled = check and self.selection.top(check.versions)
        own = {node.name for node in version.parameters}
        unbound = [
            it for it in (rolled.parameters if rolled else ()) if it.name not in version.bindings
        ]
        early = [it for it in unbound if it.default is None and it.name not in own]
        roller = None if version.by or not rolled or rolled.by else _first_entity(rolled)
        is_at_hand = any(it.name == roller and (it.name in own or it in early) for it in unbound)
        actor = None if version.by else roller if is_at_hand else _first_entity(version)
        acting = None if declared.kind == "rule" and not callee.is_outermost else actor
        announces = declared.kind == "move" and callee.below is None
        body: list[Stmt] = [Set(callees.MOVE, Const(declared.name))] * (
            announces and bool(self.move)
        )
        restores = (
            self.tells and not callee.is_outermost and (announces or version.by or acting or roller)
        )
        scene = (
            self.held(inline("scene", "(run.actor, run.level, run.in_move)"), body)
            if restores
            else None
        )
        if announces and self.tells:
            heading = Told(declared.span, 0, "move", version.label, {"move": declared.name})
            body.append(Eval(apply("tell", _announce, Const(heading), Var(AT))))
        body += self._acts(Const(version.by) if version.by else given.get(acting or ""))
        for node in version.parameters:
            body += self._settle(node, given)
            body += self._acts(Var(self.name(node.name)) if node.name == acting else None)
        if rolled:
            self.prefix = _CHECK
            body += [Set(self.name(it.name), Var(it.name)) for it in unbound if it.name in own]
            for node in early:
                body += self._settle(node, given)
                body.append(Set(typed.early_key(node.name), Var(self.name(node.name))))
                body += self._acts(Var(self.name(node.name)) if node.name == actor else None)
            self.prefix = ""

        def opening() -> list[Stmt]:
            steps = list(self.block(version.body))
            if check and rolled:
                steps += self._check(check, version, given, {it.name for it in early}, roller)
            return [*steps, *self._sections(version.sections)]

        body += self._until_return(version.span, opening)
        body += self._extensions(declared) if callee.below is None else ()
        if declared.returns != types.NOTHING:
            returned = Var(self.name(callees.RETURNED))
            body += self._within(declared.name, declared.returns, returned, Const(version.span))
        if scene:
            body.append(Eval(inline("scene", "run.actor, run.level, run.in_move = {0}", scene)))
        return body

    def _acts(self, someone: Expr | None) -> list[Stmt]:
        return [Eval(inline("actor", "run.actor = {0}", someone))] if someone and self.tells else []

    def _check(
        self,
        check: p.Routine,
        move: p.RoutineVersion,
        given: Given,
        early: set[str],
        roller: str | None,
    ) -> list[Stmt]:
        """The check that a move `uses`, whose outcome and free names the move then takes over."""
        version, body = self.selection.top(check.versions), list[Stmt]()
        own = {node.name for node in move.parameters}
        self.cost += _CALL_COST
        sources = len(self.sources)
        for node in version.parameters:
            self.prefix, name = "", node.name
            bound = self.expression(move.bindings[name]) if name in move.bindings else None
            self.prefix, is_list = _CHECK, types.is_list(node.type)
            if bound:
                body += self._accept(node, bound, Const(move.bindings[name].span))
            elif name in own:
                body += self._accept(node, Var(name, is_list), Var(AT))
            elif name in early:  # the opening statements may have changed it
                now = Var(typed.early_key(name), is_list)
                differs = inline("!=", "({0} != {1})", now, Var(self.name(name)))
                body.append(when(differs, *self._accept(node, now, Var(AT))))
            else:
                body += self._settle(node, given)
            body += self._acts(Var(self.name(name)) if name == roller else None)
        self.prefix = _CHECK
        body += self._until_return(
            version.span, lambda: [*self.block(version.body), *self._sections(version.sections)]
        )
        body += self._extensions(check)
        del self.sources[sources:]
        taken = {
            key: Var(self.name(key))
            for key in (typed.OUTCOME, typed.SELECTED, *sorted(move.inherited))
        }
        self.prefix = ""
        for key, value in taken.items():
            name = self.name(key)
            body.append(
                Set(name, value if key in move.inherited else core.Logic("or", (value, Var(name))))
            )
        return body

    def _sections(self, sections: Sequence[typed.Section]) -> list[Stmt]:
        """Those for the outcome; failing any, those for what it counts as."""
        if not sections:
            return []
        body: list[Stmt] = []
        listed = {outcome for section in sections for outcome in section.outcomes}
        selected = Var(self.name(typed.SELECTED))
        outcome = self.held(
            inline("select", "{f}({0}, {listed})", selected, f=_first_among, listed=listed), body
        )
        for section in sections:
            is_listed = inline("in", "({0} in {1})", outcome, Const(section.outcomes))
            body.append(when(is_listed, *self.block(section.body)))
        return body

    def _extensions(self, declared: p.Routine) -> list[Stmt]:
        body: list[Stmt] = []
        for extension in declared.extensions:
            if self.selection.is_on(extension.origin):
                span = extension.node.span
                body += self._apart(extension.body, span)
                body += self._until_return(span, partial(self._sections, extension.sections))
        return body

    # Events, cards and entities

    def _each_afresh(self, bodies: Sequence[typed.Block], start: Given, span: Span) -> list[Stmt]:
        """Bodies that all start from the same values, whatever the others do to them."""
        steps: list[Stmt] = []
        for at, nodes in enumerate(bodies):
            self.prefix = f"{at} "
            self.texts = [self.name(name) for name in self.texts if name in start]
            body = self._apart(nodes, span)
            steps += [
                Set(self.prefix + key, it)
                for key, it in start.items()
                if self.prefix + key in self.used
            ]
            steps += body
        return steps

    def _event(self, callee: callees.Event) -> Function:
        event = self.program.events[callee.name]

        def lower(given: Given) -> list[Stmt]:
            body = [step for node in event.parameters for step in self._settle(node, given)]
            if not isinstance(event.label, str):  # an event that its author has labelled is news
                code = "run.events.append({f}({0}, run.level, *{told}))"
                told = "event", event.label, {"event": event.name}
                body += [Eval(inline("tell", code, Var(AT), f=Told, told=told))] * self.tells
            if any(line.node.event == event.name for line in self.program.limits.values()):
                body.append(Eval(apply("renew", uses.renew, Const(event.name), effects=CHANGES)))
            handlers = [nodes for origin, nodes in event.handlers if self.selection.is_on(origin)]
            settled = {node.name: Var(node.name) for node in event.parameters}
            return body + self._each_afresh(handlers, settled, event.span)

        return self._function(("event", event.name), callee.given, lower)

    def _action(self, callee: callees.Action) -> Function:
        deck = self.parts.decks[callee.deck]
        nodes = deck.declared.actions[callee.name].parameters
        targets: dict[callees.CardAction, int] = {}
        places: dict[str, int] = {}
        for id, card in deck.declared.cards.items():
            is_original = callee.below is not None
            version = (
                self.selection.top(card.versions, callee.below)
                if is_original
                else deck.face(id).version
            )
            target = callees.CardAction(callee.deck, callee.name, version)
            places |= dict.fromkeys(
                (id, *deck.copies[id]), targets.setdefault(target, len(targets))
            )

        def lower(given: Given) -> list[Stmt]:
            card = given[typed.THIS_CARD]
            body: list[Stmt] = [Set(typed.THIS_CARD, card)]
            body += [step for node in nodes for step in self._settle(node, given)]
            which = inline(
                "action", "{places}[{0}]", card, topic=("deck", deck.name), places=places
            )
            arguments = Var(AT), *self.move, card, *(Var(node.name) for node in nodes)
            return [*body, Eval(core.Call(tuple(targets), arguments, which))]

        origin = "action", f"{callee.deck}.{callee.name}"
        return self._function(origin, (typed.THIS_CARD, *callee.given), lower)

    def _card_action(self, callee: callees.CardAction) -> Function:
        declared, version = self.program.decks[callee.deck], callee.version
        names = [node.name for node in declared.actions[callee.name].parameters]
        bodies = [version.actions.get(callee.name, ()), *version.afterwards.get(callee.name, ())]

        def printed(copy: str, name: str) -> object:
            face = version.faces.get(card_of(copy)) or next(iter(version.faces.values()))
            return face.fields.get(name)

        def lower(given: Given) -> list[Stmt]:
            card = given[typed.THIS_CARD]
            fields = {name for face in version.faces.values() for name in face.fields}
            start = {
                name: core.pure("printed", printed, card, Const(name)) for name in sorted(fields)
            }
            return self._each_afresh(bodies, {**start, **given}, version.span)

        function = self._function(
            ("action", f"{callee.deck}.{callee.name}"), (typed.THIS_CARD, *names), lower
        )
        function.sources = function.sources if self.selection.is_on(version.origin) else ()
        return function

    def _shown_as(self, entity: p.Entity) -> Function:
        assert entity.shown
        template, operands = self.template(entity.shown)
        fields = [
            (name, core.Load(entity.fields[name], Var("!id"), None))
            for name in self.used
            if name in entity.fields
        ]
        opening = [Set(callees.MOVE, NONE), *(Set(name, value) for name, value in fields)]
        return Function((AT, "!id"), tuple(opening), apply("words", template.phrase, operands))


def _first_entity(version: p.RoutineVersion) -> str | None:
    return next((s.name for s in version.signature or () if isinstance(s.type, types.Entity)), None)


def _first_among(names: tuple[str, ...] | None, listed: set[str]) -> str | None:
    for name in names or ():
        if name in listed:
            return name
    return None


def _announce(run: Run, heading: Told, span: Span) -> None:
    run.level += run.in_move
    run.in_move = True
    is_outermost = span is heading.span
    run.events.append(
        heading if is_outermost else Told(span, run.level, "move", heading.text, heading.facts)
    )
