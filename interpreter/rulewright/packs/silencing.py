"""`# allow: CODE`, the comment that silences a warning."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache

from rulewright.diagnostics import Diagnostic, Report
from rulewright.packs.yaml_tree import Entries, Items, Node, known_yaml
from rulewright.source import Grid, Source
from rulewright.syntax.normalize import fold, fold_word

_ALLOW = re.compile(r"# *allow *: *([a-z0-9-]+(?: *, *[a-z0-9-]+)*)")

Allowed = dict[int, set[str]]  # the codes, by line


def unsilenced(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Every error, and the warnings that no comment allows."""
    allowed = cache(_allowed)

    def is_allowed(found: Diagnostic) -> bool:
        span = found.span
        if span and isinstance(span.source, Grid):  # which has no comments of its own
            span = span.source.named_at
        return span is not None and found.code in allowed(span.source).get(span.line, ())

    return [found for found in diagnostics if found.severity == "error" or not is_allowed(found)]


def _codes(comment: str) -> set[str]:
    lists = _ALLOW.findall(fold_word(comment).lower())
    return {code.strip() for codes in lists for code in codes.split(",")}


def _allowed(source: Source) -> Allowed:
    name = source.name.lower()
    if name.endswith(".po"):
        return _by_entry(source)
    is_yaml = name.endswith((".yaml", ".yml"))
    return _by_line(source, _yaml_code(source) if is_yaml else fold(source.text).text)


def _by_line(source: Source, code: str) -> Allowed:
    """`code` is the text with its comments blank. A text of several lines is one line of it."""
    allowed: Allowed = {}
    above: set[str] = set()
    start = 0
    for row in code.split("\n"):
        end, written = start + len(row), len(row.rstrip())
        comment = source.text[start + written : end]
        codes = above | _codes(comment)
        if written and codes:
            lines = range(source.position(start)[0], source.position(end)[0] + 1)
            allowed |= dict.fromkeys(lines, codes)
        above = codes if comment.strip() and not written else set()
        start = end + 1
    return allowed


def _yaml_code(source: Source) -> str:
    """A `#` inside a value starts no comment."""
    tree = known_yaml(source, Report())
    values = sorted(_extents(tree)) if tree else []

    def without_comment(line: re.Match[str]) -> str:
        for mark in re.finditer(r"(?<!\S)#", line[0]):
            at = line.start() + mark.start()
            before = bisect_right(values, (at, len(source.text)))
            if not before or values[before - 1][1] <= at:
                return line[0][: mark.start()].ljust(len(line[0]))
        return line[0]

    return re.sub(".+", without_comment, source.text)


def _extents(node: Node) -> Iterator[tuple[int, int]]:
    if isinstance(node, Entries):
        yield from (each for entry in node.entries for part in entry for each in _extents(part))
    elif isinstance(node, Items):
        yield from (each for item in node.items for each in _extents(item))
    elif node.span:
        yield node.span.start, node.span.end


def _by_entry(source: Source) -> Allowed:
    """A PO file has comments only above an entry, so they count for all of it."""
    allowed: Allowed = {}
    codes: set[str] = set()
    finished = False
    for number, line in enumerate(map(str.strip, source.text.split("\n")), 1):
        if finished and line.startswith(("#", "msgctxt", "msgid")):
            codes, finished = set(), False
        if line.startswith("#") and not line.startswith(("#~", "#|")):
            codes = codes | _codes(line)
        finished = finished or line.removeprefix("#~").lstrip().startswith("msgstr")
        allowed[number] = codes
    return allowed
