"""The lines for what depends on something: conditions, tables and loops."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from rulewright.analysis import code, types
from rulewright.i18n.phrase import Phrase, tr
from rulewright.sheet import menus
from rulewright.sheet.labels import band, is_question
from rulewright.sheet.model import Line, LineKind
from rulewright.sheet.terms import UNKNOWN, Terms, has_dice
from rulewright.syntax.ast import walk

if TYPE_CHECKING:
    from rulewright.sheet.steps import Steps


def _leaves(block: code.Block) -> bool:
    return bool(block) and isinstance(block[-1], code.Return | code.Stop)


def may_leave(node: code.Stmt) -> bool:
    return any(isinstance(part, code.Return) for part in walk(node))


def leaves_early(node: code.If) -> bool:
    return may_leave(node) or any(_leaves(body) for _, body in node.arms)


def vague(steps: Steps, lines: list[Line]) -> list[Line]:
    if all(line.kind == "vague" for line in lines):
        return lines
    return [Line("vague", steps.say(tr("In some cases:")), tuple(lines))]


def conditional(steps: Steps, node: code.If, rest: code.Block) -> list[Line]:
    """`rest` follows the `if`. Where every arm ends the rule, it is the `else`."""
    arms = list(node.arms)
    while rest and arms[-1][0] is not None and all(_leaves(body) for _, body in arms):
        if not (isinstance(rest[0], code.If) and all(_leaves(body) for _, body in rest[0].arms)):
            return _arms(steps, [*arms, (None, rest)])
        arms, rest = [*arms, *rest[0].arms], rest[1:]
    return _arms(steps, arms) + vague(steps, steps.block(rest))


def _arms(steps: Steps, arms: list[tuple[code.Expr | None, code.Block]]) -> list[Line]:
    terms, lines = steps.terms, list[Line]()
    silent: list[code.Expr] = []  # the conditions of arms that had nothing to tell
    told = False
    for at, (test, block) in enumerate(arms):
        fixed = True if test is None else terms.value(test)
        if fixed is False:
            continue
        if fixed is True or test is None:
            return lines + _otherwise(steps, steps.block(block), silent, lines)
        if not told and not silent:
            if _only_guards_a_pick(test, block) and at == len(arms) - 1:
                return steps.block(block)
            if _decides_by_menu(terms, test) and isinstance(test, code.Call):
                answers = {True: steps.block(block), False: _arms(steps, arms[at + 1 :])}
                return steps.call(test, False, answers)
        if not (body := steps.block(block)):
            silent.append(test)
        elif silent:
            lines += _before(steps, test) + vague(steps, body)
        else:
            lines += _before(steps, test) + _under(steps, test, True, body, told)
            told = True
    return lines + [line for test in silent for line in steps.effects(test)]


def _before(steps: Steps, test: code.Expr) -> list[Line]:
    """What it takes to find out, unless the condition's own words say it."""
    return [] if _heading(steps.terms, test, True) else steps.effects(test)


def _otherwise(
    steps: Steps, body: list[Line], silent: list[code.Expr], before: list[Line]
) -> list[Line]:
    told = any(line.kind in ("band", "condition", "vague") for line in before)
    if len(silent) == 1 and body:
        return _before(steps, silent[0]) + _under(steps, silent[0], False, body, told)
    if silent:
        return steps.effects(*silent) + vague(steps, body)
    if told and body and _is_outcome(body[0]) and before[-1].kind == "band":
        return [replace(body[0], lines=tuple(body[1:]), note=steps.say(tr("otherwise")))]
    if told and body:
        return [Line("otherwise", steps.say(tr("Otherwise:")), tuple(body))]
    return body


def _is_outcome(line: Line) -> bool:
    return line.kind == "band" and not line.key and not line.lines and not line.note


def _under(steps: Steps, test: code.Expr, holds: bool, body: list[Line], told: bool) -> list[Line]:
    if holds and _is_outcome(body[0]):
        return [replace(body[0], lines=tuple(body[1:]), note=guard_note(steps.terms, test))]
    if not (words := _heading(steps.terms, test, holds)):
        return [Line("vague", steps.say(tr("In some cases:")), tuple(body))]
    inner = test.operand if isinstance(test, code.Not) else test
    by = menus.asked_of(steps.terms, inner.by) if isinstance(inner, code.Ask) else ""
    rule = inner.routine if isinstance(inner, code.Call) else ""
    condition = steps.terms.condition(test, holds)
    if told and condition and not steps.terms.question(inner):
        words = tr("Otherwise, if {condition}:", condition=condition)
    elif told:
        words = tr("Otherwise: {rest}", rest=words)
    kind: LineKind = "otherwise" if told else "condition"
    return [Line(kind, steps.say(words), tuple(body), rule=rule, by=by)]


def _heading(terms: Terms, test: code.Expr, holds: bool) -> Phrase | None:
    if isinstance(test, code.Not):
        return _heading(terms, test.operand, not holds)
    if holds and isinstance(test, code.Logic) and test.operator == "and":
        *first, last = test.operands
        inner = last.operand if isinstance(last, code.Not) else last
        before = terms.condition(replace(test, operands=tuple(first)))
        if isinstance(inner, code.Ask) and not before:
            return tr("In some cases, ask: {rest}", rest=_heading(terms, last, True))
        if isinstance(inner, code.Ask):
            return tr(
                "If {condition}, ask: {rest}", condition=before, rest=_heading(terms, last, True)
            )
    if asked := terms.question(test):
        asked = asked if is_question(asked) else terms.say(tr("{label}?", label=asked))
        return tr("{asked} If so:", asked=asked) if holds else tr("{asked} If not:", asked=asked)
    words = terms.condition(test, holds)
    return tr("If {condition}:", condition=words) if words else None


def _only_guards_a_pick(test: code.Expr, block: code.Block) -> bool:
    """`if any(these)`, then `pick one of these`: at a table, that goes without saying."""
    if not (isinstance(test, code.Builtin) and test.name == "any"):
        return False
    nodes = [node for node in block if not isinstance(node, code.Reached)]
    sources = [node.source.span.text for node in walk(*nodes[:1]) if isinstance(node, code.Pick)]
    return test.arguments[0].span.text in sources


def _decides_by_menu(terms: Terms, test: code.Expr) -> bool:
    """A rule without a label whose options say yes or no: what follows goes under them."""
    if not isinstance(test, code.Call) or isinstance(terms.version(test).label, Phrase):
        return False
    nodes = list(walk(terms.version(test).body))
    plain = all(isinstance(x.value, code.Const) for x in nodes if isinstance(x, code.Return))
    return plain and any(isinstance(node, code.Choose) for node in nodes)


def case_key(terms: Terms, subject: code.Expr, case: code.Case) -> str:
    keys = [band(low, high) for low, high in case.bands]
    keys += [terms.labels.constant(subject.type, value) or "—" for value in case.values]
    return terms.say(tuple(keys) or tr("otherwise"))


def guard_note(terms: Terms, guard: code.Expr | None) -> str:
    if guard is None or terms.value(guard) is True:
        return ""
    words = terms.condition(guard)
    return terms.say(tr("if {condition}", condition=words) if words else tr("in some cases"))


def _takes(case: code.Case, value: object) -> bool:
    if isinstance(value, int) and any(value in types.Int(*ends) for ends in case.bands):
        return True
    return value in case.values or not (case.bands or case.values)


def _only_refuses(terms: Terms, block: code.Block) -> bool:
    nodes = [node for node in block if not isinstance(node, code.Reached)]
    return bool(nodes) and all(
        isinstance(node, code.Require) and terms.value(node.condition) is False for node in nodes
    )


def table(steps: Steps, node: code.Match) -> list[Line]:
    terms, rows = steps.terms, []
    if (fixed := terms.value(node.subject)) is not UNKNOWN:
        case = next((case for case in node.cases if _takes(case, fixed)), None)
        if case and not case.guard:
            return steps.block(case.body)
    for case in node.cases:
        if not (case.bands or case.values) and _only_refuses(terms, case.body):
            continue
        body, key = steps.block(case.body), case_key(terms, node.subject, case)
        row = Line("band", "", tuple(body), key, guard_note(terms, case.guard))
        if outcome := next((x for x in body if _is_outcome(x)), None):
            row = replace(row, text=outcome.text, lines=tuple(x for x in body if x is not outcome))
        rows.append(row)
    lines = steps.effects(node.subject)
    if not any(row.text or row.lines for row in rows):
        return lines
    if node.cases[-1].bands or node.cases[-1].values:  # with no `else`, an empty row says nothing
        rows = [row for row in rows if row.text or row.lines or row.note]
    words = terms.words(node.subject)
    if has_dice(node.subject):
        lines.append(steps.roll(words or steps.say(tr("the dice"))))
    elif words and words != steps.say(tr("the roll")):
        lines.append(Line("menu", steps.say(tr("By “{label}”:", label=words))))
    elif not words and not lines and isinstance(node.subject.type, types.Int):
        return vague(steps, rows)
    return lines + rows


def loop(steps: Steps, node: code.For | code.While) -> list[Line]:
    terms, body = steps.terms, steps.block(node.body)
    if isinstance(node, code.While):
        words = terms.condition(node.condition)
        heading = tr("While {condition}:", condition=words) if words else tr("As often as needed:")
        asks_again = all(line.kind == "question" for line in body)
        return body if asks_again else [Line("loop", steps.say(heading), tuple(body))]
    source, lines = node.items.source, steps.effects(node.items.source)
    if not body or terms.value(source) == ():
        return lines
    if isinstance(source, code.Range) and terms.value(source.low) == 1:
        count = terms.words(source.high)
        heading = tr("Repeat ×{count}:", count=count) if count else tr("As often as needed:")
    elif words := terms.words(source) or steps.labels.kind(source.type):
        named = terms.words(source)
        heading = (
            tr("For each of “{things}”:", things=words)
            if named and not isinstance(source, code.Every)
            else tr("For each {thing}:", thing=words)
        )
    else:
        heading = tr("For each:")
    note = guard_note(terms, node.items.where)
    subject = (isinstance(source, code.Stored) and terms.words(source)) or ""
    return [*lines, Line("loop", steps.say(heading), tuple(body), note=note, subject=subject)]
