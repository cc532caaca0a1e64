"""Quoted text apart from any values: labels and notes, and the syntax of placeholders."""

from __future__ import annotations

import re

from rulewright import limits
from rulewright.checker.context import Context
from rulewright.i18n.phrase import Phrase, Shown, tr
from rulewright.i18n.template import Placeholder, TemplateError, parse_template, placeholders
from rulewright.ir.typed import Origin
from rulewright.source import Span
from rulewright.syntax import ast


def placeholders_in(context: Context, text: ast.Quoted) -> list[Placeholder] | None:
    if len(text.template) > limits.TEXT_LENGTH:
        problem = tr("this text is longer than {most} characters", most=limits.TEXT_LENGTH)
        context.report.error("too-large", text.span, problem, tr("split it into several"))
        return None
    try:
        return list(placeholders(parse_template(text.template)))
    except TemplateError as fault:
        context.report.error("bad-placeholder", text.span, fault.problem, fault.repair)
        return None


def plain(context: Context, text: ast.Quoted, origin: Origin, owner: str) -> Shown:
    """Text that is shown outside any move, and so has no values to name."""
    found = placeholders_in(context, text)
    if found:
        problem = tr(
            "this text is shown outside of play, where `{path}` has no value", path=found[0].path
        )
        repair = tr("reword it, or write `\\\\\\{` for a brace that is just a brace")
        context.report.error("bad-placeholder", locate(text, found[0].path), problem, repair)
    return Phrase(context.message(text, origin, owner)) if found == [] else text.template


def label(
    context: Context, text: ast.Quoted | None, name: ast.Name, origin: Origin, owner: str
) -> Shown:
    """A declared name's label, which is the name itself if the author gave none."""
    return plain(context, text, origin, owner) if text else name.id


def notes(
    context: Context, written: tuple[ast.Note, ...], kind: str, origin: Origin, owner: str
) -> list[Shown]:
    return [plain(context, note.text, origin, owner) for note in written if note.kind == kind]


def locate(text: ast.Quoted, path: str) -> Span:
    found = re.search(rf"\{{\s*({re.escape(path)})\s*[,}}]", text.span.text)
    if not found:
        return text.span
    return Span(text.span.source, text.span.start + found.start(1), text.span.start + found.end(1))
