"""Moves, checks, rules, events and card actions as functions of the core.

This is the one place that knows which version of a routine runs, what extends it, and in what
order a move settles its parameters, opens, rolls and runs its sections.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import assert_never

from rulewright.compiler import callees, lower_tables
from rulewright.compiler.lower_expressions import telling
from rulewright.compiler.lower_hooks import CHECK, HookLowering
from rulewright.compiler.lower_parameters import Given
from rulewright.i18n.phrase import tr
from rulewright.ir import core, typed, types
from rulewright.ir import program as p
from rulewright.ir.core import (
    AT,
    CHANGES,
    NONE,
    RISK,
    Const,
    Eval,
    Expr,
    Function,
    Set,
    Stmt,
    Var,
    apply,
    infix,
    inline,
    pack,
    when,
)
from rulewright.runtime import bookkeeping, uses
from rulewright.runtime.copies import card_of
from rulewright.runtime.events import Told
from rulewright.runtime.transaction import Run
from rulewright.source import Span

_CALL_COST = 12


class FunctionLowering(HookLowering):
    def function(self, callee: callees.Callee) -> Function:
        match callee:
            case callees.Routine():
                return self._routine(callee)
            case callees.Start():
                assert self.program.course.start
                body = self.start_game(self.program.course.start.span)
                return self._function(("event", "game_start"), {}, body)
            case callees.Event():
                return self._event(callee)
            case callees.Action():
                return self._action(callee)
            case callees.CardAction():
                return self._card_action(callee)
            case callees.Row():
                return self._function(
                    ("routine", callee.table), {}, (), self.expression(callee.value)
                )
            case callees.ShownAs():
                return self._shown_as(self.program.entities[callee.kind])
            case callees.Expression(in_move=True):
                given = _given(*callee.names)
                settled = [Set(self.name(name), it) for name, it in given.items()]
                return self._function(callee.origin, given, settled, self.expression(callee.node))
            case callees.Expression():
                self.ambient = (NONE,) * len(self.ambient)
                opening = self._outside_any_move()
                result, sources = self.expression(callee.node), (callee.node.span,)
                return Function((AT, *callee.names), opening, result, callee.origin, sources)
            case callees.Among():
                return self._among(callee)
            case callees.Guard():
                raise AssertionError("a guard is made from a function that has been lowered")
            case _:
                assert_never(callee)

    def _function(
        self, origin: tuple[str, str], given: Given, body: Sequence[Stmt], result: Expr = NONE
    ) -> Function:
        """A name that an early `return` may have skipped is `none` wherever it is read."""
        unset = [Set(name, NONE) for name in self.used if "#" not in name]
        charge = core.Charge(_CALL_COST + self.cost, Var(AT))
        names = (AT, *callees.ambient(self.program), *(it.name for it in given.values()))
        return Function(names, (*unset, charge, *body), result, origin, tuple(self.sources))

    def _outside_any_move(self) -> core.Block:
        return tuple(Set(name, NONE) for name in callees.ambient(self.program))

    def _among(self, callee: callees.Among) -> Function:
        given = _given(*callee.given)
        versions = [self.selection.top(self.program.routines[callee.routine].versions)]
        if check := self.selection.check_of(versions[0]):
            versions.append(check)
        nodes = [node for version in versions for node in version.parameters]
        found = (at for at, it in enumerate(nodes) if it.name == callee.parameter and it.among)
        if (at := next(found, None)) is None:
            return self._function(("", ""), given, ())
        body = [
            Set(self.name(node.name), given.get(node.name) or self.maybe(node.default))
            for node in nodes[:at]
            if node.name in given or node.default
        ]
        return self._function(("", ""), given, body, self.maybe(nodes[at].among))

    # Routines

    def _routine(self, callee: callees.Routine) -> Function:
        start = self.program.course.start
        is_start = start is not None and callee.name == start.name
        declared = start if start and is_start else self.program.routines[callee.name]
        version = self.selection.top(declared.versions, callee.below)
        self.sources.append(version.span)
        given = _given(*callee.given)
        if declared.kind == "table":
            body = lower_tables.table(self, declared, version, given, callee.below is None)
        else:
            body = self._invocation(callee, declared, version, given)
        if self.tells and not is_start and declared.hidden:
            entered: list[Stmt] = []
            is_outermost = self.held(apply("tell", bookkeeping.enter), entered)
            body = [*entered, *body, Eval(apply("tell", bookkeeping.leave, is_outermost))]
        if is_start or callee.starts:
            opening = [Eval(core.Call((callees.Start(),), (Var(AT), *self.ambient)))]
            if self.parts.decks:  # as when the start is a move of its own
                opening.append(
                    Eval(apply("rest", self.parts.rest_cards, Const({}), effects=CHANGES | RISK))
                )
            body = [*opening, *body]
        result: Expr = NONE
        if callee.gives is not None:
            may_be_edited = {n for n, it in (version.names or {}).items() if types.is_list(it.type)}
            result = pack(*(Var(self.name(name), name in may_be_edited) for name in callee.gives))
        elif declared.returns != types.NOTHING:
            result = Var(self.name(callees.RETURNED))
        function = self._function(("routine", callee.name), given, body, result)
        function.uses = version.check
        return function

    def _invocation(
        self, callee: callees.Routine, declared: p.Routine, version: p.RoutineVersion, given: Given
    ) -> list[Stmt]:
        check = self.program.routines[version.check] if version.check else None
        rolled = check and self.selection.top(check.versions)
        own = {node.name for node in version.parameters}
        of_check = rolled.parameters if rolled else ()
        unbound = [it for it in of_check if it.name not in version.bindings]
        early = [it for it in unbound if it.default is None and it.name not in own]
        roller = None if version.by or not rolled or rolled.by else _first_entity(rolled)
        is_at_hand = any(it.name == roller and (it.name in own or it in early) for it in unbound)
        actor = None if version.by else roller if is_at_hand else _first_entity(version)
        actor, roller = (None, None) if version.by_active else (actor, roller)
        acting = None if declared.kind == "rule" and not callee.is_outermost else actor
        announces = declared.kind == "move" and callee.below is None
        body: list[Stmt] = []
        ending: list[Stmt] = []
        if announces and self.program.reads_this_move:
            body.append(Set(callees.MOVE, Const(declared.name)))
        has_mover = (announces or callee.is_outermost) and not version.by_active
        mover = self.program.actor(version) if has_mover and self.program.reads_acting else None
        if announces and self.program.reads_acting:
            body.append(Set(callees.ACTING, self.built_in("active") if version.by_active else NONE))
        self.mover = mover.name if mover else None
        is_hooked = callee.below is None
        if (
            self._tracks_actor
            and not callee.is_outermost
            and (announces or version.by or acting or roller)
        ):
            scene = self.held(inline("scene", "(run.actor, run.level, run.in_move)"), body)
            ending.append(Eval(inline("scene", "run.actor, run.level, run.in_move = {0}", scene)))
        if announces and self.parts.serves_bots and not callee.is_outermost:
            outer = self.held(inline("scene", "run.inside"), body)
            body.append(Eval(inline("scene", "run.inside += {move}", move=(declared.name,))))
            ending.append(Eval(inline("scene", "run.inside = {0}", outer)))
        if announces and self.tells:
            heading = Told(declared.span, 0, "move", version.label, {"move": declared.name})
            body.append(Eval(apply("tell", _announce, Const(heading), Var(AT))))
        body += self._acts(Const(version.by) if version.by else given.get(acting or ""))
        if version.by_active:
            body += self._acts(self.built_in("active"))
        if announces and self._ends_with_the_game(version, callee.is_outermost):
            is_over = Const(tr("the game is over"))
            body.append(
                when(self.built_in("over"), self.refuse(typed.Refusal(version.span, None), is_over))
            )
        for node in version.parameters:
            body += self.settle(node, given)
            body += self._acts(Var(self.name(node.name)) if node.name == acting else None)
        if rolled:
            self.prefix = CHECK
            body += [Set(self.name(it.name), Var(it.name)) for it in unbound if it.name in own]
            for node in early:
                body += self.settle(node, given)
                body.append(Set(typed.early_key(node.name), Var(self.name(node.name))))
                body += self._acts(Var(self.name(node.name)) if node.name == actor else None)
            self.prefix = ""

        hooks = self.selection.hooks(declared, "before") if is_hooked else []
        names = {node.name: node.name for node in version.parameters}
        names |= {node.name: typed.early_key(node.name) for node in early}
        late = [hook for hook in hooks if not hook.uses <= names.keys()]
        settled = [("", node) for node in version.parameters]
        body += self.before(declared, [it for it in hooks if it not in late], names, settled)

        def opening() -> list[Stmt]:
            steps = list(self.block(version.body))
            if check and rolled:
                steps += self._check(check, version, given, {it.name for it in early}, roller, late)
            return [*steps, *self._sections(version.sections)]

        body += self.until_return(version.span, opening)
        body += [*self._extensions(declared), *self.after(declared)] if is_hooked else ()
        if declared.returns != types.NOTHING:
            returned = Var(self.name(callees.RETURNED))
            body += self.within(declared.name, declared.returns, returned, Const(version.span))
        return body + ending

    def _acts(self, someone: Expr | None) -> list[Stmt]:
        return (
            [Eval(inline("actor", "run.actor = {0}", someone))]
            if someone and self._tracks_actor
            else []
        )

    @property
    def _tracks_actor(self) -> bool:
        """Whose question it is matters to bots, and wherever there are seats."""
        return self.tells or self.parts.serves_bots or self.program.course.seats is not None

    def _ends_with_the_game(self, move: p.RoutineVersion, is_outermost: bool) -> bool:
        """A player's move. With no seats, that is any which is not made by a role."""
        course = self.program.course
        if course.seats:
            return move.by_active
        return is_outermost and "over" in course.states and not move.by

    def _check(
        self,
        check: p.Routine,
        move: p.RoutineVersion,
        given: Given,
        early: set[str],
        roller: str | None,
        late: list[p.Hook],
    ) -> list[Stmt]:
        """The check that a move `uses`, whose outcome and free names the move then takes over.

        The move's `late` hooks name parameters that are settled only here.
        """
        version, body = self.selection.top(check.versions), list[Stmt]()
        own = {node.name for node in move.parameters}
        self.cost += _CALL_COST
        sources = len(self.sources)
        for node in version.parameters:
            self.prefix, name = "", node.name
            bound = self.expression(move.bindings[name]) if name in move.bindings else None
            self.prefix, is_list = CHECK, types.is_list(node.type)
            if bound:
                body += self.accept(node, bound, Const(move.bindings[name].span))
            elif name in own:
                body += self.accept(node, Var(name, is_list), Var(AT))
            elif name in early:  # the opening statements may have changed it
                now = Var(typed.early_key(name), is_list)
                differs = infix(now, "!=", Var(self.name(name)))
                body.append(when(differs, *self.accept(node, now, Var(AT))))
            else:
                body += self.settle(node, given)
            body += self._acts(Var(self.name(name)) if name == roller else None)
        unbound = [node.name for node in version.parameters if node.name not in move.bindings]
        names = {name: name for name in own} | {name: CHECK + name for name in unbound}
        settled = [(CHECK, node) for node in version.parameters]
        own_first = [*(("", node) for node in move.parameters), *settled]
        self.prefix = ""
        body += self.before(self.program.routines[move.node.name.id], late, names, own_first)
        self.prefix, names = CHECK, {node.name: CHECK + node.name for node in version.parameters}
        body += self.before(check, self.selection.hooks(check, "before"), names, settled)
        body += self.until_return(
            version.span, lambda: [*self.block(version.body), *self._sections(version.sections)]
        )
        body += [*self._extensions(check), *self.after(check)]
        del self.sources[sources:]
        keys = typed.OUTCOME, typed.SELECTED, *sorted(move.inherited)
        taken = {key: Var(self.name(key)) for key in keys}
        self.prefix = ""
        for key, value in taken.items():
            either = core.Logic("or", (value, Var(name := self.name(key))))
            body.append(Set(name, value if key in move.inherited else either))
        return body

    def _sections(self, sections: Sequence[typed.Section]) -> list[Stmt]:
        """Those for the outcome; failing any, those for what it counts as."""
        if not sections:
            return []
        body: list[Stmt] = []
        listed = frozenset(outcome for section in sections for outcome in section.outcomes)
        selected = Var(self.name(typed.SELECTED))
        outcome = self.held(core.pure("select", _first_among, selected, Const(listed)), body)
        for section in sections:
            is_listed = infix(outcome, "in", Const(section.outcomes))
            body.append(when(is_listed, *self.block(section.body)))
        return body

    def _extensions(self, declared: p.Routine) -> list[Stmt]:
        body: list[Stmt] = []
        for extension in declared.extensions:
            if self.selection.is_on(extension.origin):
                span = extension.node.span
                body += self.apart(extension.body, span)
                body += self.until_return(span, partial(self._sections, extension.sections))
        return body

    # Events, cards and entities

    def _each_afresh(
        self, bodies: Sequence[typed.Block], start: Mapping[str, Expr], span: Span
    ) -> list[Stmt]:
        """Bodies that all start from the same values, whatever the others do to them."""
        steps: list[Stmt] = []
        texts = [name for name in self.texts if name in start]
        for at, nodes in enumerate(bodies):
            self.prefix = f"{at} "
            self.texts = list(map(self.name, texts))
            body = self.apart(nodes, span)
            own = {self.prefix + key: value for key, value in start.items()}
            steps += [*(Set(name, it) for name, it in own.items() if name in self.used), *body]
        return steps

    def _event(self, callee: callees.Event) -> Function:
        event, given = self.program.events[callee.name], _given(*callee.given)
        body = [step for node in event.parameters for step in self.settle(node, given)]
        if self.tells and not isinstance(event.label, str):  # one with a label of its own is news
            facts = Const({"event": event.name})
            body.append(telling(Told, Var(AT), "event", Const(event.label), facts))
        if any(line.node.event == event.name for line in self.program.limits.values()):
            body.append(Eval(apply("renew", uses.renew, Const(event.name), effects=CHANGES)))
        handlers = [nodes for origin, nodes in event.handlers if self.selection.is_on(origin)]
        settled = {node.name: Var(node.name) for node in event.parameters}
        counted, ended = self.lasting(event)
        body += [*counted, *self._each_afresh(handlers, settled, event.span), *ended]
        return self._function(("event", event.name), given, body)

    def _action(self, callee: callees.Action) -> Function:
        deck, given = self.parts.decks[callee.deck], _given(typed.THIS_CARD, *callee.given)
        nodes = deck.declared.actions[callee.name].parameters
        targets: dict[callees.CardAction, int] = {}
        places: dict[str, int] = {}
        for id, declared in deck.declared.cards.items():
            version = deck.face(id).version
            if callee.below is not None:
                version = self.selection.top(declared.versions, callee.below)
            target = callees.CardAction(callee.deck, callee.name, version)
            at = targets.setdefault(target, len(targets))
            places |= dict.fromkeys((id, *deck.copies[id]), at)
        card = given[typed.THIS_CARD]
        body: list[Stmt] = [Set(typed.THIS_CARD, card)]
        body += [step for node in nodes for step in self.settle(node, given)]
        which = inline("action", "{places}[{0}]", card, topic=("deck", deck.name), places=places)
        arguments = Var(AT), *self.ambient, card, *(Var(node.name) for node in nodes)
        call, origin = core.Call(tuple(targets), arguments, which), f"{callee.deck}.{callee.name}"
        if (returns := deck.declared.actions[callee.name].returns) == types.NOTHING:
            return self._function(("action", origin), given, [*body, Eval(call)])
        value = self.held(call, body)
        body += self.within(callee.name, returns, value, Var(AT))
        return self._function(("action", origin), given, body, value)

    def _card_action(self, callee: callees.CardAction) -> Function:
        nodes = self.program.decks[callee.deck].actions[callee.name].parameters
        version, given = callee.version, _given(typed.THIS_CARD, *(node.name for node in nodes))
        bodies = [version.actions.get(callee.name, ()), *version.afterwards.get(callee.name, ())]

        def printed(copy: str, name: str) -> object:
            face = version.faces.get(card_of(copy)) or next(iter(version.faces.values()))
            return face.fields.get(name)

        card = given[typed.THIS_CARD]
        fields = sorted({name for face in version.faces.values() for name in face.fields})
        start = {name: core.pure("printed", printed, card, Const(name)) for name in fields}
        self.texts = [node.name for node in nodes if types.element(node.type) == types.TEXT]
        body = self._each_afresh(bodies, {**start, **given}, version.span)
        result = Var(returned) if (returned := f"0 {callees.RETURNED}") in self.used else NONE
        function = self._function(("action", f"{callee.deck}.{callee.name}"), given, body, result)
        function.sources = function.sources if self.selection.is_on(version.origin) else ()
        return function

    def _shown_as(self, entity: p.Entity) -> Function:
        assert entity.shown
        template, operands = self.template(entity.shown)
        fields = [entity.fields[name] for name in self.used if name in entity.fields]
        loads = [Set(field.name, core.Load(field, Var("!id"), None)) for field in fields]
        words = apply("words", template.phrase, operands)
        return Function((AT, "!id"), (*self._outside_any_move(), *loads), words)


def _given(*names: str) -> Given:
    return {name: Var(f"={name}") for name in names}


def _first_entity(version: p.RoutineVersion) -> str | None:
    return next((s.name for s in version.signature or () if isinstance(s.type, types.Entity)), None)


def _first_among(names: tuple[str, ...] | None, listed: frozenset[str]) -> str | None:
    for name in names or ():
        if name in listed:
            return name
    return None


def _announce(run: Run, heading: Told, span: Span) -> None:
    run.level += run.in_move
    run.in_move = True
    if span is not heading.span:  # another move has called it
        heading = Told(span, run.level, "move", heading.text, heading.facts)
    run.events.append(heading)
