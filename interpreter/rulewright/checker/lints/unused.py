"""Declarations that nothing uses.

Mentions are counted by name alone, whatever the name stands for in its place. That can miss an
unused field whose name is also something else's, and can never accuse one that is in use.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from rulewright.diagnostics import Report, loosely
from rulewright.i18n.phrase import Phrase, tr
from rulewright.i18n.template import TemplateError, parse_template, placeholders
from rulewright.ir.program import Program
from rulewright.syntax import ast
from rulewright.syntax.normalize import fold_word


def warn_of_unused(
    program: Program,
    packs: Collection[str],
    mentioned: Iterable[str],
    run: Iterable[str],
    report: Report,
) -> None:
    """`mentioned` has the names in files other than rules, and `run` what scenarios run."""
    written = {pack: unit.nodes() for pack, unit in program.units.items()}
    everything = [node for nodes in written.values() for node in nodes]
    in_rules, elsewhere = _mentions(everything), set(map(loosely, mentioned))
    called, played = set(_calls(everything)), set(map(loosely, run))
    for pack in packs:
        for name, problem in _tracked(written[pack]):
            if name.id not in in_rules and loosely(name.id) not in elsewhere:
                repair = tr(
                    "use it or remove it. If it is there for players or homebrew, end the line"
                    " with `# allow: {code}`",
                    code="unused-name",
                )
                report.warn("unused-name", name.span, problem, repair)
        for rule in _helper_rules(written[pack]):
            spellings = [rule.name.id, *([rule.label.template] if rule.label else [])]
            if rule.name.id not in called and played.isdisjoint(map(loosely, spellings)):
                problem = tr("nothing calls the rule `{name}`", name=rule.name.id)
                repair = tr("call it from a move, make it a `move` itself, or remove it")
                report.warn("unused-rule", rule.name.span, problem, repair)


def _placeholder_names(template: str) -> list[str]:
    try:
        found = list(placeholders(parse_template(template)))
    except TemplateError:
        return []
    return [fold_word(name).strip() for each in found for name in each.path.split(".")]


def _mentions(nodes: list[ast.Node]) -> set[str]:
    declaring = ast.Field | ast.SpotField | ast.Event
    declared = {node.name.span for node in nodes if isinstance(node, declaring)}
    names = {node.id for node in nodes if isinstance(node, ast.Name) and node.span not in declared}
    texts = (node.template for node in nodes if isinstance(node, ast.Quoted))
    if any(isinstance(node, ast.Ability) for node in nodes):  # which are on through these fields
        fields = (node for node in nodes if isinstance(node, ast.Field))
        names |= {
            it.name.id
            for it in fields
            if isinstance(it.type, ast.ListType) and _is_ability(it.type.item)
        }
    return names.union(*map(_placeholder_names, texts))


def _is_ability(type: ast.TypeExpr) -> bool:
    return (type.word if isinstance(type, ast.MemberType) else type.span.text) == "ability"


def _calls(nodes: list[ast.Node]) -> Iterator[str]:
    """A rule that only calls itself is not called."""
    within: ast.Routine | None = None
    for node in nodes:
        if isinstance(node, ast.Declaration):
            within = node if isinstance(node, ast.Routine) else None
        elif isinstance(node, ast.Call) and isinstance(node.callee, ast.Name):
            recurs = within is not None and within.name.id == node.callee.id
            if not recurs:
                yield node.callee.id


def _tracked(nodes: list[ast.Node]) -> Iterator[tuple[ast.Name, Phrase]]:
    """Each state, event and field, with what to say if it is unused. `name` is always shown."""
    for node in nodes:
        if isinstance(node, ast.State):
            name = node.field.name
            yield name, tr("nothing uses the state `{name}`", name=name.id)
        elif isinstance(node, ast.Event):
            yield node.name, tr("nothing emits or handles the event `{name}`", name=node.name.id)
        elif isinstance(node, ast.Entity | ast.Deck):
            marks = node.marks if isinstance(node, ast.Deck) else ()
            for name in (*(field.name for field in node.fields), *(mark.name for mark in marks)):
                problem = tr(
                    "nothing uses the field `{name}` of `{owner}`", name=name.id, owner=node.name.id
                )
                if name.id != "name":
                    yield name, problem


def _helper_rules(nodes: list[ast.Node]) -> list[ast.Routine]:
    """In a pack without moves, the rules are what people run, so none is a mere helper."""
    routines = [node for node in nodes if isinstance(node, ast.Routine)]
    if all(routine.kind != "move" for routine in routines):
        return []
    return [routine for routine in routines if routine.kind == "rule" and not routine.replaces]
