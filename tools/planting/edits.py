"""One mistake in a rule file, and what the kinds of mistake need to know to make one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rulewright.source import Source, Span
from rulewright.syntax import ast

N = TypeVar("N", bound=ast.Node)

_TEXT_OR_COMMENT = re.compile(r'""".*?"""|"(?:\\.|[^"\\\n])*"|#[^\n]*', re.DOTALL)


@dataclass(frozen=True)
class Edit:
    """`span` is to be replaced by `text`."""

    span: Span
    text: str

    def applied(self) -> Source:
        source = self.span.source
        before, after = source.text[: self.span.start], source.text[self.span.end :]
        return Source(source.name, before + self.text + after)

    @property
    def was(self) -> str:
        return self.span.source.line_text(self.span.line).strip()

    @property
    def becomes(self) -> str:
        return self.applied().line_text(self.span.line).strip()

    @property
    def occurrence(self) -> int:
        """Which of the file's lines with this very text it is, counted from 1."""
        above = self.span.source.text.split("\n")[: self.span.line]
        return sum(line.strip() == self.was for line in above)


Site = list[Edit]  # the ways to make one kind of mistake in one place


class RuleFile:
    """A parsed file. `code` is its text with quotations and comments blanked out."""

    def __init__(self, source: Source, tree: ast.File) -> None:
        self.source = source
        self.tree = tree
        self.nodes = list(ast.walk(tree.declarations))
        self.code = _TEXT_OR_COMMENT.sub(lambda found: "~" * len(found[0]), source.text)

    def each(self, kind: type[N]) -> list[N]:
        return [node for node in self.nodes if isinstance(node, kind)]

    def find(self, pattern: str, start: int = 0, end: int | None = None) -> Iterator[Span]:
        """Where the first group of `pattern` matches, outside quotations and comments."""
        stop = len(self.code) if end is None else end
        for found in re.compile(pattern, re.MULTILINE).finditer(self.code, start, stop):
            yield Span(self.source, *found.span(1))

    def between(self, pattern: str, left: ast.Node, right: ast.Node) -> Iterator[Span]:
        return self.find(pattern, left.span.end, right.span.start)

    def rest_of_line(self, start: int) -> Span:
        """Up to the first line break outside brackets."""
        end, depth = start, 0
        while end < len(self.code) and (self.code[end] != "\n" or depth > 0):
            depth += (self.code[end] in "([") - (self.code[end] in ")]")
            end += 1
        return Span(self.source, start, end)

    def without(self, statement: ast.Node) -> Edit:
        """Delete a statement, and with it the colon of a one-line form such as `case 1: stop`."""
        start = statement.span.start
        lead = self.code[:start].rstrip(" \t")
        return Edit(self.rest_of_line(len(lead) - 1 if lead.endswith(":") else start), "")


class Siblings:
    """The names of a pack that could stand in for one another."""

    def __init__(self, files: Sequence[RuleFile]) -> None:
        fields: dict[tuple[str, ...], set[str]] = {}
        members: dict[str, set[str]] = {}
        states: dict[tuple[str, ...], set[str]] = {}
        for file in files:
            for owner in (n for n in file.nodes if isinstance(n, ast.Entity | ast.Deck)):
                for field in owner.fields:
                    fields.setdefault((owner.name.id, *_type(field)), set()).add(field.name.id)
            for state in file.each(ast.State):  # within a file, so that no module is crossed
                group = (file.source.name, *_type(state.field))
                states.setdefault(group, set()).add(state.field.name.id)
            for enum in file.each(ast.Enum):
                members.setdefault(enum.name.id, set()).update(m.name.id for m in enum.members)
        self.fields = _others(list(fields.values()))
        self.states = _others(list(states.values()))
        self.members = _others(list(members.values()))


def _type(field: ast.Field) -> tuple[str, ...]:
    """Numbers count as one type, whatever their bounds."""
    parts = (
        "int" if isinstance(n, ast.RangeType) else n.id if isinstance(n, ast.Name) else type(n)
        for n in ast.walk(field.type, field.per)
    )
    return tuple(map(str, parts))


def _others(groups: list[set[str]]) -> dict[str, list[str]]:
    """A name that is in several groups is ambiguous, and gets only what they all share."""
    return {
        name: sorted(set.intersection(*(group for group in groups if name in group)) - {name})
        for name in set().union(*groups)
    }
