"""The reasons that are given where a rule gives none of its own."""

from __future__ import annotations

from rulewright import alphabets
from rulewright.diagnostics import listed, suggest
from rulewright.i18n.phrase import Shown, tr
from rulewright.ir import typed
from rulewright.ir.value import Items, Value
from rulewright.runtime.texts import Shower
from rulewright.runtime.transaction import Failed, Run


def too_little(purse: Shown, held: int, amount: int) -> Shown:
    return tr(
        "{purse} is {held}, too little to pay {amount}", purse=purse, held=held, amount=amount
    )


def used_up(times: int, event: Shown) -> Shown:
    return tr(
        "this can be done only {times, plural, one {once} other {# times}} until: {event}",
        times=times,
        event=event,
    )


def not_among(run: Run, outside: Items, show: Shower, prompt: Shown) -> Shown:
    value = run.tell(show, outside[0])
    return tr("{value} cannot be chosen for “{prompt}”", value=value, prompt=prompt)


def unmatched(node: typed.Match, value: Value) -> Failed:
    if node.entries_of is None:
        problem = tr("nothing happens on {values}", values=str(value))
        repair = tr("add a `case` without an `if`, or an `else`")
        return Failed("band-gap", node.span, problem, repair)
    keys = [str(key) for case in node.cases for key in case.values]
    problem = tr("`{name}` has no entry for {keys}", name=node.entries_of, keys=listed([value]))
    repair = tr("use one of {names}, or give the card an `entry` for this", names=listed(keys))
    if isinstance(value, str):
        twins = [key for key in keys if alphabets.look_alike(value.upper(), key.upper())]
        repair = suggest(value, keys, suggest(value.upper(), twins) if twins else repair)
    return Failed("missing-entry", node.span, problem, repair)
