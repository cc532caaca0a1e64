"""Holding the cards of a game to what their decks `require`.

`check` reports an unfit card as an error. Play only warns of it, so that a campaign goes on when
a base pack begins to demand what its homebrew does not yet do.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from rulewright.compiler import callees
from rulewright.compiler.engine import Engine
from rulewright.diagnostics import Diagnostic, Severity
from rulewright.i18n.phrase import Shown, tr
from rulewright.ir import program as p
from rulewright.ir import typed
from rulewright.ir.value import Value
from rulewright.runtime.state import Cells
from rulewright.runtime.transaction import Failed, Refused
from rulewright.state.paths import onlooker


def unfit_cards(engine: Engine, cells: Cells, severity: Severity) -> Iterator[Diagnostic]:
    selection = engine.selection
    for deck in filter(selection.has, engine.program.decks.values()):
        for rule in (it for it in deck.requirements if selection.is_on(it.origin)):
            if not rule.names and (reason := _objection(engine, cells, deck, rule, [])):
                problem = tr("`{deck}` is not as it must be: {why}", deck=deck.name, why=reason)
                repair = tr("add, change or remove its cards until this holds")
                yield Diagnostic("unfit-card", rule.span, problem, repair, severity)
            for id, face in selection.faces(deck.name).items() if rule.names else ():
                values = [
                    id if name == typed.THIS_CARD else face.fields[name] for name in rule.names
                ]
                if face.version.copies and (
                    reason := _objection(engine, cells, deck, rule, values)
                ):
                    problem = tr(
                        "`{card}` does not fit `{deck}`: {why}", card=id, deck=deck.name, why=reason
                    )
                    repair = tr("change it to meet the `require` at {place}", place=rule.span.place)
                    card = deck.cards[id]
                    written = [selection.top(card.versions), *card.extensions]
                    last = [part for part in written if selection.is_on(part.origin)][-1]
                    yield Diagnostic(
                        "unfit-card", last.span, problem, repair, severity, (rule.span,)
                    )


def _objection(
    engine: Engine, cells: Cells, deck: p.Deck, rule: p.Requirement, values: list[Value]
) -> Shown:
    """Why a requirement does not hold, if it does not. A test that fails counts as false."""

    def value_of(node: typed.Expr) -> Value:
        callee = callees.Expression(node, rule.names, ("deck", deck.name))
        with suppress(Failed, Refused, RecursionError):
            return engine.quiet.evaluate(onlooker(cells), callee, *values)
        return None

    if value_of(rule.condition):
        return None
    reason = rule.reason and value_of(rule.reason)
    return reason if isinstance(reason, str) and reason else f"`{rule.condition.span.text}`"
