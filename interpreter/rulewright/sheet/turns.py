"""The lines that pass the turn, put a player out and end the game."""

from __future__ import annotations

from typing import assert_never

from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.sheet.changes import alone
from rulewright.sheet.expressions import Terms
from rulewright.sheet.flow import Facts
from rulewright.sheet.lists import members
from rulewright.sheet.model import Line
from rulewright.sheet.scope import UNKNOWN
from rulewright.sheet.steps import Steps

_WRITES = {
    "next_turn": ("active", "turn"),
    "eliminate": ("eliminated",),
    "finish": ("over", "winners", "won"),
}


def facts(course: p.Course, node: typed.Turn) -> Facts:
    writes = tuple(course.states[word] for word in _WRITES[node.action] if word in course.states)
    event = course.events.get("turn_start") if node.action == "next_turn" else None
    return Facts(("noticed",), callee=event, writes=writes)


def who(terms: Terms, node: typed.Expr) -> str:
    """Some players or roles, or one."""
    one = alone(node)
    words = members(terms, one).words if isinstance(one.type, types.List) else terms.which(one)
    return words or terms.say(tr("those concerned"))


def line(steps: Steps, node: typed.Turn) -> Line:
    terms, given = steps.terms, node.argument
    is_you = terms.is_yours and given and terms.labels.built_in(alone(given)) == "active"
    match node.action:
        case "next_turn":
            whom = who(terms, given) if given else terms.say(tr("the next player"))
            first = tr("The first turn goes to {who}", who=whom)
            words = first if steps.telling.is_setup else tr("Pass the turn to {who}", who=whom)
            return Line("pass", terms.say(words), rule="upon-turn_start")
        case "eliminate":
            assert given
            out = tr("Out of the game: {who}", who=who(terms, given))
            return Line("out", terms.say(tr("You are out of the game") if is_you else out))
        case "finish":
            words = tr("The game ends, and you win") if is_you else _ending(terms, given)
            return Line("finish", terms.say(words))
        case _:
            assert_never(node.action)


def _ending(terms: Terms, given: typed.Expr | None) -> Phrase:
    if given is None or terms.value(given) == ():
        return tr("The game ends in a draw")
    if given.type == types.BOOL:
        if (is_won := terms.value(given)) is not UNKNOWN:
            return tr("The game ends, and all win") if is_won else tr("The game ends, and all lose")
        if test := terms.condition(given):
            return tr("The game ends. All win if {condition}, and otherwise lose", condition=test)
        return tr("The game ends. All win in some cases, and otherwise lose")
    return tr("The game ends, and is won by {who}", who=who(terms, given))
