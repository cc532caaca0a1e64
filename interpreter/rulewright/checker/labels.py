"""Quoted text apart from any values: labels and notes, and the syntax of placeholders."""

from __future__ import annotations

import re

from rulewright import limits
from rulewright.checker.scope import Scope
from rulewright.i18n.phrase import Phrase, Shown, tr
from rulewright.i18n.template import (
    Placeholder,
    TemplateError,
    is_a_roll,
    parse_template,
    placeholders,
)
from rulewright.source import Span
from rulewright.syntax import ast


def placeholders_in(scope: Scope, text: ast.Quoted) -> list[Placeholder] | None:
    if len(text.template) > limits.TEXT_LENGTH:
        problem = tr("this text is longer than {most} characters", most=limits.TEXT_LENGTH)
        scope.error("too-large", text.span, problem, tr("split it into several"))
        return None
    try:
        return list(placeholders(parse_template(text.template)))
    except TemplateError as fault:
        scope.error("bad-placeholder", text.span, fault.problem, fault.repair)
        return None


def plain(scope: Scope, text: ast.Quoted) -> Shown:
    """Text that is shown outside any move, and so has no values to name."""
    found = placeholders_in(scope, text)
    if found:
        problem = tr(
            "this text is shown outside of play, where `{path}` has no value", path=found[0].path
        )
        if is_a_roll(found[0].path):
            problem = tr(
                "`\\{{path}\\}` rolls, and a label, a prompt or a refusal cannot",
                path=found[0].path,
            )
        repair = tr("reword it, or write `\\\\\\{` for a brace that is just a brace")
        scope.error("bad-placeholder", locate(text, found[0].path), problem, repair)
    return Phrase(scope.message(text)) if found == [] else text.template


def label(scope: Scope, text: ast.Quoted | None, name: ast.Name) -> Shown:
    """A declared name's label, which is the name itself if the author gave none."""
    return plain(scope, text) if text else scope.unlabelled(name)


def notes(scope: Scope, written: tuple[ast.Note, ...], kind: str) -> list[Shown]:
    return [plain(scope, note.text) for note in written if note.kind == kind]


def locate(text: ast.Quoted, path: str) -> Span:
    found = re.search(rf"\{{\s*({re.escape(path)})\s*[,}}]", text.span.text)
    if not found:
        return text.span
    return Span(text.span.source, text.span.start + found.start(1), text.span.start + found.end(1))
