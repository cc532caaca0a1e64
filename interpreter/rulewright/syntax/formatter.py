"""A rule file in the one layout, given only if it is seen to mean what it meant before."""

from __future__ import annotations

from rulewright.diagnostics import Report
from rulewright.i18n.phrase import tr
from rulewright.source import Source, Span
from rulewright.syntax import ast
from rulewright.syntax.layout import comments, laid_out
from rulewright.syntax.parser import parse


def formatted(source: Source, report: Report) -> str | None:
    """None if the file must stay as it is, and then `report` says why."""
    before = _read(source, report)
    if before is None:
        return None
    result = Source(source.name, laid_out(source))
    if result.text == source.text:
        return result.text
    after = _read(result, Report())
    if after and shape(after) == shape(before) and [*comments(result)] == [*comments(source)]:
        return result.text
    report.error(
        "syntax",
        Span.of_file(source.name),
        tr("this file is left as it is, since formatting would change its meaning or comments"),
        tr("this is a fault in Rulewright; please report it, with the file"),
    )
    return None


def _read(source: Source, report: Report) -> ast.File | None:
    found = Report()
    file = parse(source, found)
    for node in file.nodes:
        if isinstance(node, ast.Malformed):
            found.error(node.code, node.span, node.problem, node.repair)
    report.add(*(fault for fault in found if fault.severity == "error"))
    return None if found.has_errors else file


def shape(file: ast.File) -> list[object]:
    """All that a tree holds except its spans, in a form that can be compared."""
    found, pending = list[object](), list[object]([file.declarations])
    while pending:
        item = pending.pop()
        if isinstance(item, ast.Node):
            found.append(type(item))
            pending.extend(vars(item).values())
        elif isinstance(item, tuple):
            found.append((tuple, len(item)))
            pending.extend(item)
        else:
            found.append(Span if isinstance(item, Span) else (type(item), item))
    return found
