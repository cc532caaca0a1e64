"""How the rules read a list that chance makes: only its sum, say, or its three highest items.

The list is followed through functions, names, arguments and returned values. Names are matched by
their spelling across all the reachable code, which can only add readings.
"""

from __future__ import annotations

from typing import Any, Literal, NamedTuple, TypeAlias

from rulewright.ir import typed, types
from rulewright.odds.survey import CHANCE, CHANGE, STATE, Survey
from rulewright.runtime.places import clamper
from rulewright.syntax.ast import walk


class Reading(NamedTuple):
    """The `sum` or the `items` (in no order) of a list, or the `count` of those among `argument`.

    With `end`, only of so many at its high or low end: `argument`, or one.
    """

    what: Literal["sum", "count", "items"]
    end: Literal["high", "low"] | None = None
    argument: Any = None


Readings: TypeAlias = "list[Reading] | None"  # None if the order of the items may matter

SUM, ITEMS = Reading("sum"), Reading("items")
_BY_FUNCTION: dict[str, list[Reading]] = {
    "sum": [SUM],
    "highest": [Reading("items", "high")],
    "lowest": [Reading("items", "low")],
    "size": [],
    "has_items": [],
    "any": [ITEMS],
    "all": [ITEMS],
}
_PATIENCE = 300  # uses to follow from one list


class Reader:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self._following: list[str] = []
        self._left = 0

    def readings(self, node: typed.Expr) -> Readings:
        self._left = _PATIENCE
        return self._of(node)

    def names_needed(self, node: typed.Let) -> set[str]:
        """The names on which it depends how the list in a `let` is read."""
        found = self.readings(node.value) or ()
        return {name for r in found if r.argument for name in self.survey.of(r.argument).reads}

    def _of(self, node: typed.Expr) -> Readings:
        parent = self.survey.of(node).parent
        self._left -= 1
        match parent if self._left > 0 else None:
            case typed.Total():
                return [SUM]
            case typed.Builtin():
                return self._by_function(parent, node)
            case typed.Let():
                return self._by_name(parent.target.key, parent.target.type, parent)
            case typed.Assign(target=typed.Local(), operator="="):
                return self._by_name(parent.target.key, parent.target.type)
            case typed.Return() if rule := self.survey.returns.get(self.survey.of(node).owner):
                return self._by_callers(rule)
            case typed.Call() | typed.ActionCall() | typed.Emit():
                name = next((name for name, given in parent.arguments if given is node), None)
                return None if name is None else self._by_parameter(name)
            case typed.Perform():
                return []
            case typed.Conditional():
                return self._of(parent)
            case typed.Compare(operator="in" | "not in") if parent.right is node:
                return [ITEMS]
            case typed.ListArithmetic() if all(sign == "+" for sign, _ in parent.rest):
                return _as_a_part(self._of(parent))
            case typed.ListArithmetic():
                return _in_no_order(self._of(parent))
            case typed.Query() if parent.source is node:
                parts = (part for part in (parent.where, parent.order, parent.value) if part)
                acts = any(self.survey.of(part).flags & (CHANCE | CHANGE) for part in parts)
                return None if acts else _in_no_order(self._of(parent))
        return None

    def _by_function(self, call: typed.Builtin, node: typed.Expr) -> Readings:
        if call.name == "join":
            return _as_a_part(self._of(call))
        if call.arguments[0] is not node:
            return [ITEMS] if call.name == "count" else None
        if call.name in ("reroll", "distinct", "reversed", "flatten"):
            return _in_no_order(self._of(call))
        if call.name not in ("count", "keep_highest", "keep_lowest"):
            return _BY_FUNCTION.get(call.name)
        argument = call.arguments[1]
        flags = self.survey.of(argument).flags
        if flags & (CHANCE | CHANGE) or (flags & STATE and self.survey.of(call).flags & CHANGE):
            return [ITEMS]  # it cannot be known before the dice are rolled
        if call.name == "count":
            return [Reading("count", None, argument)]
        kept = self._of(call)
        only_summed = kept is not None and all(reading is SUM for reading in kept)
        end: Literal["high", "low"] = "high" if call.name == "keep_highest" else "low"
        return [Reading("sum" if only_summed else "items", end, argument)]

    def of_rerolled(self, call: typed.Builtin) -> Readings:
        """The readings of the new dice, which join those that are kept."""
        found = _as_a_part(self.readings(call))
        return found and [r if self._is_known(r, None) else ITEMS for r in found]

    def _by_name(self, key: str, type: types.Type, let: typed.Let | None = None) -> Readings:
        found = self._by_all(key, self.survey.uses.get(key, []), let)
        changed = clamper(type) and (let is None or type != let.value.type)
        return _in_no_order(found) if changed else found

    def _by_parameter(self, name: str) -> Readings:
        uses = self.survey.uses
        found = self._by_all(name, [*uses.get(name, ()), *uses.get(typed.early_key(name), ())])
        parameters = (each for each in self.survey.nodes[typed.Parameter] if each.name == name)
        checked = any(each.among or clamper(each.type) for each in parameters)
        return _in_no_order(found) if checked else found

    def _by_callers(self, rule: str) -> Readings:
        calls = [call for call in self.survey.nodes[typed.Call] if call.routine == rule]
        found = self._by_all(f"{rule}()", calls) if calls and rule != self.survey.root else None
        return _in_no_order(found) if clamper(self.survey.program.routines[rule].returns) else found

    def _by_all(self, key: str, uses: list[Any], let: typed.Let | None = None) -> Readings:
        if key in self._following:  # whatever else reads it is being collected already
            return [ITEMS]
        self._following.append(key)
        each = [self._of(use) for use in uses]
        self._following.pop()
        if any(found is None for found in each):
            return None
        return [r if self._is_known(r, let) else ITEMS for found in each for r in found or ()]

    def _is_known(self, reading: Reading, let: typed.Let | None) -> bool:
        """Whether a reading's argument already has its value at `let`; without one, anywhere."""
        if reading.argument is None:
            return True
        survey = self.survey
        facts = survey.of(reading.argument)
        if facts.flags & STATE or any(
            type(node) in (typed.Call, typed.ThisMove) for node in walk(reading.argument)
        ):
            return False
        if not facts.reads:
            return True
        if let is None or facts.owner is not survey.of(let).owner or facts.reads & survey.assigned:
            return False
        declared = [(other.target.key, other) for other in survey.nodes[typed.Let]]
        declared += [(query.key, query) for query in survey.nodes[typed.Query]]
        return not any(
            key in facts.reads
            and survey.of(other).owner is facts.owner
            and (other.span.source is not let.span.source or other.span.start >= let.span.start)
            for key, other in declared
        ) and not any(call.below is not None for call in survey.nodes[typed.Call])


def _in_no_order(found: Readings) -> Readings:
    return None if found is None else [ITEMS]


def _as_a_part(found: Readings) -> Readings:
    """The best of a whole list may be any of the best of a part of it."""
    return found and [r._replace(what="items") if r.end else r for r in found]
