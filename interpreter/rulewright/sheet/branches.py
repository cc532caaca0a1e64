"""The lines for what depends on something: conditions, tables and loops."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import typed, types
from rulewright.sheet import conditions, menus
from rulewright.sheet.expressions import Terms
from rulewright.sheet.labels import BLANK, band, capital, is_question
from rulewright.sheet.lists import members
from rulewright.sheet.model import GAP, Line, LineKind, every_line
from rulewright.sheet.scope import UNKNOWN, Binding
from rulewright.sheet.steps import Answers, Steps
from rulewright.syntax.ast import walk

_NESTING = 6  # of arms that have to be told inside the one before


@dataclass
class _Arm:
    """`before` is what it takes to find out, beyond what the condition's own words say."""

    test: typed.Expr | None
    before: list[Line]
    body: list[Line]
    block: typed.Block
    heading: Phrase | None = None


def vague(steps: Steps, lines: list[Line]) -> list[Line]:
    if all(line.kind in ("vague", "gap") for line in lines):
        return lines
    return [Line("vague", steps.say(tr("In some cases:")), tuple(lines))]


def conditional(steps: Steps, node: typed.If, rest: typed.Block) -> list[Line]:
    """`rest` follows the `if`. Where every arm ends the rule, it is the `else`."""
    arms, leaves = list(node.arms), steps.flow.leaves
    while rest and arms[-1][0] is not None and all(leaves(body) for _, body in arms):
        if not (isinstance(rest[0], typed.If) and all(leaves(body) for _, body in rest[0].arms)):
            return _arms(steps, [*arms, (None, rest)])
        arms, rest = [*arms, *rest[0].arms], rest[1:]
    lines = _arms(steps, arms)
    steps.terms.is_yours &= not steps.flow.passes_the_turn(node)
    return lines + vague(steps, steps.block(rest))


def _arms(steps: Steps, arms: list[tuple[typed.Expr | None, typed.Block]]) -> list[Line]:
    terms, told = steps.terms, list[_Arm]()
    for at, (test, block) in enumerate(arms):
        fixed = True if test is None else terms.value(test)
        if test is None or fixed is True:
            told.append(_Arm(None, [], steps.effects(test) + steps.block(block), block))
            break
        if not told and isinstance(test, typed.Call) and _decides_by_menu(terms, test):
            answers: Answers = {True: steps.block(block), False: _arms(steps, arms[at + 1 :])}
            return steps.call(test, False, answers)
        before = steps.effects(test)
        if fixed is False and not before:
            continue
        choices = {key: known for key, known in terms.names.items() if known.is_choice}
        heading = _heading(terms, test, True) or _guards_a_pick(test, block)
        with terms.alternative():
            body = [] if fixed is False else steps.block(block)
        terms.names.update(choices)  # a `pick` in this arm is not made in the next
        told.append(_Arm(test, before, body, block, heading))
    while told and not told[-1].body and not told[-1].before:
        told.pop()
    lines = _chain(steps, told, 0)
    if steps.flow.has("picks", *arms):
        steps.forget_choice()
    return lines


def _chain(steps: Steps, arms: list[_Arm], depth: int) -> list[Line]:
    """Only the first arm is a plain "if". Nothing may stand between it and the next."""
    if depth > _NESTING:
        return [GAP, *steps.untold(*(node for arm in arms for node in (arm.test, *arm.block)))]
    lines: list[Line] = []
    for at, arm in enumerate(arms):
        if arm.test is None:
            return lines + (_otherwise(steps, arm.body, lines[-1]) if at else arm.body)
        test, holds, heading, body = arm.test, True, arm.heading, arm.body
        if not body:  # then the other arms are what happens if it does not hold
            end = at + 1
            while end < len(arms) and arms[end].test and not (arms[end].body or arms[end].before):
                end += 1
            tests = tuple(each.test for each in arms[at:end] if each.test)
            test = typed.Logic(test.span, types.BOOL, "or", tests) if end > at + 1 else test
            holds, body = False, _chain(steps, arms[end:], depth + 1)
            heading = _heading(steps.terms, test, False) if body else None
        before = _unsaid(steps, arm.before, heading, _link(steps, test))
        if before and at:
            rest = before + _under(steps, test, holds, heading, body, False)
            if holds:
                rest = _chain(steps, arms[at:], depth + 1)
            return lines + _otherwise(steps, rest, lines[-1])
        lines += before + _under(steps, test, holds, heading, body, bool(at))
        if not holds:
            break
    return lines


def _unsaid(steps: Steps, effects: list[Line], heading: Phrase | None, link: str) -> list[Line]:
    """The lines that the heading does not stand for. It has room for one `link`."""
    words = steps.say(heading).casefold() if heading and effects else ""

    def is_said(line: Line) -> bool:
        return bool(line.text) and line.text.casefold() in words and line.rule in ("", link)

    return [line for line in effects if not all(x.lines or is_said(x) for x in every_line([line]))]


def _link(steps: Steps, test: typed.Expr) -> str:
    """The rule that a condition calls. One that players would notice comes first."""
    flow, inner = steps.flow, test.operand if isinstance(test, typed.Not) else test
    named = (it for it in flow.find(typed.Call, test) if flow.is_named(it) and flow.notices(it))
    return next(
        (it.routine for it in named), inner.routine if isinstance(inner, typed.Call) else ""
    )


def _otherwise(steps: Steps, body: list[Line], last: Line) -> list[Line]:
    if body and _leads_with_outcome(body) and last.kind == "band":
        note = steps.say(tr("otherwise"))
        return [replace(body[0], lines=tuple(body[1:]), note=note, follows=True)]
    return [Line("otherwise", steps.say(tr("Otherwise:")), tuple(body))] if body else []


def _only_outcome(lines: list[Line]) -> Line | None:
    """The outcome that these lines always come to, if they name just one."""
    found = [line for line in every_line(lines) if line.outcome]
    plain = len(found) == 1 and not (found[0].key or found[0].lines or found[0].note)
    return found[0] if plain and any(line is found[0] for line in lines) else None


def _leads_with_outcome(body: list[Line]) -> bool:
    return bool(body[0].outcome) and _only_outcome(body) is body[0]


def _under(
    steps: Steps, test: typed.Expr, holds: bool, words: Phrase | None, body: list[Line], told: bool
) -> list[Line]:
    if not body:
        return []
    terms, is_row, rule = steps.terms, _leads_with_outcome(body), _link(steps, test)
    condition = terms.condition(test, holds) if is_row or told else None
    if is_row and (condition or not words):
        note = tr("if {condition}", condition=condition) if condition else tr("in some cases")
        note = tr("otherwise, {rest}", rest=note) if told else note
        row = replace(body[0], lines=tuple(body[1:]), note=steps.say(note), follows=told)
        return [replace(row, rule=rule) if steps.untold(test) else row]
    if not words:
        if told:
            return [Line("otherwise", steps.say(tr("Otherwise, in some cases:")), tuple(body))]
        return [Line("vague", steps.say(tr("In some cases:")), tuple(body))]
    inner = test.operand if isinstance(test, typed.Not) else test
    by = menus.asked_of(terms, inner.by) if isinstance(inner, typed.Ask) else ""
    if told and condition and not conditions.question(terms, inner):
        words = tr("Otherwise, if {condition}:", condition=condition)
    elif told:
        words = tr("Otherwise: {rest}", rest=words)
    kind: LineKind = "otherwise" if told else "condition"
    return [Line(kind, steps.say(words), tuple(body), rule=rule, by=by)]


def _heading(terms: Terms, test: typed.Expr, holds: bool) -> Phrase | None:
    if terms.value(test) is not UNKNOWN:
        return None
    if isinstance(test, typed.Not):
        return _heading(terms, test.operand, not holds)
    if holds and isinstance(test, typed.Logic) and test.operator == "and":
        *first, last = test.operands
        inner = last.operand if isinstance(last, typed.Not) else last
        if isinstance(inner, typed.Ask):
            rest = _heading(terms, last, True)
            if before := terms.condition(replace(test, operands=tuple(first))):
                return tr("If {condition}, ask: {rest}", condition=before, rest=rest)
            return tr("In some cases, ask: {rest}", rest=rest)
    if asked := conditions.question(terms, test):
        asked = asked if is_question(asked) else terms.say(tr("{label}?", label=capital(asked)))
        return tr("{asked} If so:", asked=asked) if holds else tr("{asked} If not:", asked=asked)
    words = terms.condition(test, holds)
    return tr("If {condition}:", condition=words) if words else None


def _guards_a_pick(test: typed.Expr, block: typed.Block) -> Phrase | None:
    """`if any(these)`, then `pick one of these`."""
    if not (isinstance(test, typed.Builtin) and test.name in ("any", "has_items")):
        return None
    nodes = [node for node in block if not isinstance(node, typed.Reached)]
    sources = [node.source.span.text for node in walk(*nodes[:1]) if isinstance(node, typed.Pick)]
    return tr("If there is any to choose:") if test.arguments[0].span.text in sources else None


def _decides_by_menu(terms: Terms, test: typed.Call) -> bool:
    """A rule without a label whose options say yes or no: what follows goes under them."""
    version = terms.flow.version(test)
    extensions = terms.labels.program.routines[test.routine].extensions
    if isinstance(version.label, Phrase) or extensions or terms.flow.is_named(test):
        return False
    returns = terms.flow.find(typed.Return, version.body)
    plain = all(isinstance(x.value, typed.Const) for x in returns)
    return plain and bool(terms.flow.find(typed.Choose, version.body))


def _case_key(terms: Terms, subject: typed.Expr, case: typed.Case) -> str:
    keys = [band(low, high) for low, high in case.bands]
    keys += [terms.labels.constant(subject.type, value) or "—" for value in case.values]
    return terms.say(tuple(keys) or tr("otherwise"))


def _guard_note(terms: Terms, guard: typed.Expr | None) -> str:
    if guard is None or terms.value(guard) is True:
        return ""
    words = terms.condition(guard)
    return terms.say(tr("if {condition}", condition=words) if words else tr("in some cases"))


def _takes(case: typed.Case, value: object) -> bool:
    if isinstance(value, int) and any(value in types.Int(*ends) for ends in case.bands):
        return True
    return value in case.values or not (case.bands or case.values)


def _overlap(first: typed.Case, second: typed.Case) -> bool:
    if any(_takes(first, value) for value in second.values):
        return True
    return any(
        (low is None or top is None or low <= top) and (high is None or end is None or end <= high)
        for low, high in first.bands
        for end, top in second.bands
    )


def _only_refuses(terms: Terms, block: typed.Block) -> bool:
    nodes = [node for node in block if not isinstance(node, typed.Reached)]
    return bool(nodes) and all(
        isinstance(node, typed.Require) and terms.value(node.condition) is False for node in nodes
    )


def _asked_as(terms: Terms, node: typed.Expr) -> str | None:
    """A parameter's label, even if it is a question."""
    if isinstance(node, typed.Local) and isinstance(node.label, Phrase):
        return words if is_question(words := terms.say(node.label)) else None
    return None


def _is_an_answer(terms: Terms, node: typed.Expr) -> bool:
    given = terms.gives(node) if isinstance(node, typed.Call) else node
    return isinstance(given, typed.Ask | typed.Pick)


def table(steps: Steps, node: typed.Match) -> list[Line]:
    terms, subject = steps.terms, node.subject
    lines = steps.effects(subject)
    cases = [case for case in node.cases if not case.guard or terms.value(case.guard) is not False]
    if (fixed := terms.value(subject)) is not UNKNOWN:
        arms = [(case.guard, case.body) for case in cases if _takes(case, fixed)]
        return lines + _arms(steps, arms)
    words, rows = terms.words(subject) or _asked_as(terms, subject), list[Line]()
    guarded = any(case.guard for case in cases)
    for at, case in enumerate(cases):
        if not (case.bands or case.values) and _only_refuses(terms, case.body):
            for refusal in steps.flow.find(typed.Refusal, case.body):
                steps.telling.provisos.add(terms, refusal)
            continue
        notes = [_guard_note(terms, case.guard)]
        if guarded and any(_overlap(earlier, case) for earlier in cases[:at]):
            notes.append(steps.say(tr("unless a row above applies")))
        with terms.alternative():
            body, note = steps.block(case.body), "; ".join(filter(None, notes))
        row = Line("band", "", tuple(body), _case_key(terms, subject, case), note)
        row = replace(row, bands=() if case.values else case.bands)
        if outcome := _only_outcome(body):
            rest = tuple(line for line in body if line is not outcome)
            row = replace(row, text=outcome.text, lines=rest, outcome=outcome.outcome)
        rows.append(row)
    if not any(row.text or row.lines for row in rows):
        return lines
    if not guarded and (cases[-1].bands or cases[-1].values):  # then an empty row says nothing
        rows = [row for row in rows if row.text or row.lines]
    if terms.rolls(subject):
        lines.append(terms.roll(subject, words or BLANK))
    elif not words and not (lines and _is_an_answer(terms, subject)):
        lines.append(Line("menu", steps.say(tr("Depending on which it is:"))))
    elif words:
        heading = steps.say(tr("By “{label}”:", label=words))
        lines.append(Line("menu", heading, subject=words))
    return [*lines, rows[0], *(replace(row, follows=True) for row in rows[1:])]


def loop(steps: Steps, node: typed.For | typed.While) -> list[Line]:
    terms = steps.terms
    if isinstance(node, typed.While):
        if steps.flow.has("picks", node):
            steps.forget_choice()
        words = terms.condition(node.condition)
        heading = tr("While {condition}:", condition=words) if words else tr("As often as needed:")
        link = _link(steps, node.condition)
        body = steps.repeated(node.body)
        if unsaid := _unsaid(steps, steps.effects(node.condition), heading, link):
            body.insert(0, Line("loop", steps.say(tr("Before each round:")), tuple(unsaid)))
        if not body:
            return steps.untold(node.condition)
        return [Line("loop", steps.say(heading), tuple(body), rule=link)]
    items, source = node.items, node.items.source
    lines, heading = steps.effects(source), _for_each(terms, source)
    if steps.flow.has("picks", node.body):
        steps.forget_choice()
    with terms.each(items.key):
        notes = []
        if items.where and terms.value(items.where) is not True:
            notes.append(_only_where(steps, items.where, node))
        if items.order:
            notes.append(steps.say(_order(terms, items.order)))
        if first := steps.effects(items.where, items.order):
            lines.append(Line("loop", steps.say(tr("For each one concerned:")), tuple(first)))
        body = steps.repeated(node.body)
    if not body or terms.value(source) == ():
        return lines
    return [*lines, Line("loop", steps.say(heading), tuple(body), note="; ".join(notes))]


def _order(terms: Terms, by: typed.Expr) -> Phrase:
    first, *others = map(terms.words, (isinstance(by, typed.ListOf) and by.items) or (by,))
    if not first or not all(others):
        return tr("in a set order")
    order = tr("by “{label}”, lowest first", label=first)
    for key in others:
        order = tr("{order}, then by “{label}”", order=order, label=key)
    return order


def _only_where(steps: Steps, where: typed.Expr, node: typed.For) -> str:
    """The filter is read for every item before the first round."""
    if not (words := steps.terms.condition(where)):
        return steps.say(tr("only some of them"))
    if steps.flow.of(where).reads & steps.flow.of(node).writes:
        return steps.say(tr("only if, at the start, {condition}", condition=words))
    return steps.say(tr("only if {condition}", condition=words))


def _for_each(terms: Terms, source: typed.Expr) -> Phrase:
    if isinstance(source, typed.Range) and terms.value(source.low) == 1:
        return tr("Repeat ×{count}:", count=terms.known(source.high).within() or BLANK)
    kind = terms.labels.kind(source.type)
    if isinstance(source, typed.Every):
        return tr("For each {thing}:", thing=kind)
    if isinstance(source, typed.Players):
        still_in = tr("For each player who is still in:")
        return still_in if terms.flow.eliminates else tr("For each player:")
    if place := terms.card_place(source):
        return tr("For each card in {place}:", place=place)
    known = members(terms, source)
    if not (things := known.words):
        unnamed = tr("For each one concerned:")
        return tr("For each {thing} concerned:", thing=kind) if kind else unnamed
    if isinstance(source, typed.Query | typed.ListArithmetic) or known.binding != Binding.ATOM:
        return tr("For each of these: {things}", things=things)
    if terms.words(source):
        return tr("For each of “{things}”:", things=things)
    return tr("For each of {things}:", things=things)
