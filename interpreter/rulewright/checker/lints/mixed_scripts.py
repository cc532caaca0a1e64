"""Names and texts with a word that mixes Latin and Cyrillic letters."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from rulewright import alphabets
from rulewright.diagnostics import Report
from rulewright.i18n.phrase import tr
from rulewright.i18n.template import Template, TemplateError, parse_template
from rulewright.ir.program import Program
from rulewright.source import Grid, Span
from rulewright.syntax import ast

_DECLARING = (
    ast.Field | ast.Routine | ast.Entity | ast.Enum | ast.Member | ast.Role | ast.Event | ast.Deck
    | ast.Card | ast.Module | ast.Invariant | ast.Let | ast.Parameter | ast.Option | ast.Outcome
)  # fmt: skip


def warn_of_mixed_letters(program: Program, packs: Collection[str], report: Report) -> None:
    """A name is reported once, where it is declared, and not to those who only build on it.

    A spreadsheet's names are made from its texts and headings, so only its texts are looked at.
    """
    seen: set[str] = set()
    for pack, unit in program.units.items():
        nodes = unit.nodes()
        declared = [node.name for node in nodes if isinstance(node, _DECLARING)]
        for name in (*declared, *(node for node in nodes if isinstance(node, ast.Name))):
            is_own = pack in packs and not isinstance(name.span.source, Grid)
            if name.id not in seen and is_own and (mixed := alphabets.mixed_words(name.id)):
                _warn(report, name.span, mixed[0][0])
            seen.add(name.id)
        for node in nodes if pack in packs else ():
            if isinstance(node, ast.Quoted) and alphabets.has_cyrillic(node.template):
                _check_text(node, report)


def _check_text(text: ast.Quoted, report: Report) -> None:
    try:
        prose = " ".join(_prose(parse_template(text.template)))
    except TemplateError:
        return
    written = text.span.text
    for word in dict.fromkeys(alphabets.disguised_words(prose)):
        start = text.span.start + written.find(word)
        exact = Span(text.span.source, start, start + len(word))
        _warn(report, exact if word in written else text.span, word)


def _prose(template: Template) -> Iterator[str]:
    for part in template:
        if isinstance(part, str):
            yield part
        else:
            for branch in part.branches.values():
                yield from _prose(branch)


def _warn(report: Report, span: Span, word: str) -> None:
    problem = tr("`{word}` mixes Latin and Cyrillic letters", word=word)
    report.warn("mixed-letters", span, problem, alphabets.strangers(word))
