"""YAML as a tree of plain strings with positions.

Scalars are never typed here: YAML would turn `1.10` into 1.1 and `no` into false. Whoever knows
what a value should be reads it. Aliases and tags are refused, since a few hundred bytes of
aliases can stand for gigabytes.

A tree is shared, so nobody may change it. It is not frozen only because that is slow to build.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias, assert_never, cast

from rulewright import limits
from rulewright.caching.memory import remembered
from rulewright.diagnostics import Diagnostic, PackError, Report
from rulewright.i18n.phrase import Phrase, tr
from rulewright.packs.yaml_layout import Layout
from rulewright.source import Source, Span

if TYPE_CHECKING:
    from ruamel.yaml.events import Event, ScalarEvent

# What the compiled parser, which follows an older YAML, may accept with another meaning: odd
# characters, directives, explicit keys, a key with no value in brackets, an odd start of a block.
_DISPUTED = re.compile(
    r"[\t\r\x85\u2028\u2029\ufeff]|%(?<!.%)|\?(?<![^\s\[{,]\?)|:\s*+[,\]}]"
    r"|[|>][-+\d]{0,2}(?:#| *+(?:#.{0,999}+)?\n *+\n)"
)
_NUMBER_SIGN = re.compile(r"\s#\d")
_KEY_AND_VALUE = re.compile(r"\s*(?:- +)?([\w.-]+): +(\S.*?)\s*")
_LONGEST_EXAMPLE = 80

# In a file that is slow to parse, a value that opens more lists or mappings than may nest.
_QUICK_TO_PARSE = 100_000
_FAR_TOO_DEEP = re.compile(
    rf"(?m)^ *+(?:- ++|[\w.]++: ++(?=[\[{{])|[\[{{] *+){{{limits.YAML_DEPTH * 2 + 2}}}"
)


@dataclass(slots=True, unsafe_hash=True)
class Scalar:
    text: str
    span: Span | None = None
    quoted: bool = False

    @property
    def is_blank(self) -> bool:
        return not self.quoted and self.text in ("", "~", "null")


@dataclass(slots=True, unsafe_hash=True)
class Items:
    items: tuple[Node, ...]
    span: Span | None = None


@dataclass(slots=True, unsafe_hash=True)
class Entries:
    entries: tuple[tuple[Scalar, Node], ...]
    span: Span | None = None

    def get(self, key: str) -> Node | None:
        for name, value in self.entries:
            if name.text == key:
                return value
        return None

    def text(self, key: str) -> str | None:
        found = self.get(key)
        return found.text if isinstance(found, Scalar) else None

    def section(self, key: str) -> Entries:
        found = self.get(key)
        return found if isinstance(found, Entries) else Entries((), self.span)

    def each(self, key: str) -> tuple[Node, ...]:
        """A list's items; a lone value counts as a list of one."""
        found = self.get(key)
        if found is None or (isinstance(found, Scalar) and found.is_blank):
            return ()
        return found.items if isinstance(found, Items) else (found,)

    def words(self, key: str) -> list[Scalar]:
        return [item for item in self.each(key) if isinstance(item, Scalar)]


Node: TypeAlias = Scalar | Items | Entries
Plain: TypeAlias = "str | list[Plain] | dict[str, Plain]"


def key_words(node: Node) -> Iterator[str]:
    """Every step of every path that is a key, at any depth."""
    if isinstance(node, Entries):
        for key, value in node.entries:
            yield from key.text.split(".")
            yield from key_words(value)
    elif isinstance(node, Items):
        for item in node.items:
            yield from key_words(item)


def from_python(value: object) -> Node:
    """An argument from a program, in the form that one from a file has."""
    if isinstance(value, Scalar | Items | Entries):
        return value
    if isinstance(value, Mapping):
        return Entries(tuple((Scalar(str(key)), from_python(item)) for key, item in value.items()))
    if isinstance(value, list | tuple | set | frozenset | range):
        return Items(tuple(map(from_python, value)))
    if value is None or isinstance(value, bool):
        return Scalar({None: "", True: "true", False: "false"}[value])
    return Scalar(str(value))


def to_python(node: Node) -> Plain:
    match node:
        case Scalar():
            return node.text
        case Items():
            return [to_python(item) for item in node.items]
        case Entries():
            return {key.text: to_python(value) for key, value in node.entries}
        case _:
            assert_never(node)


def read_yaml(source: Source, report: Report, *, colons_in_text: bool = False) -> Node | None:
    from ruamel.yaml.error import YAMLError

    faults = (YAMLError, AssertionError, ValueError, OverflowError)  # also of a directive or `\U`
    try:
        if len(source.text) > _QUICK_TO_PARSE and (deep := _FAR_TOO_DEEP.search(source.text)):
            raise _too_deep(Span(source, deep.end() - 1, deep.end()))
        layout = Layout(source, colons_in_text)
        try:
            documents = _documents(layout, report, pure=bool(_DISPUTED.search(layout.text)))
        except (*faults, PackError):
            documents = _documents(layout, report, pure=True)  # our repairs go by its account
    except faults as fault:
        report.add(_syntax_error(fault, layout))
        return None
    except PackError as fault:
        report.add(*fault.diagnostics)
        return None
    documents = [found for found in documents if not (isinstance(found, Scalar) and found.is_blank)]
    for extra in documents[1:2]:
        problem = tr("a second document starts here")
        report.error("yaml", extra.span, problem, tr("remove the `---` line above it"))
    return documents[0] if documents else Entries((), Span(source, 0, 0))


known_yaml = remembered(read_yaml, on_disk=True)  # which spares even importing the parser


def _documents(layout: Layout, report: Report, *, pure: bool) -> list[Node]:
    """Unless `pure`, by the compiled parser if it is installed. That is ten times as fast."""
    from ruamel.yaml import YAML

    return _nodes(YAML(typ="base", pure=pure).parse(layout.text), layout, report, 0)


def _nodes(events: Iterator[Event], layout: Layout, report: Report, depth: int) -> list[Node]:
    """Up to the end of the enclosing list or mapping."""
    found = []
    for event in events:
        kind = type(event).__name__
        if kind in ("SequenceEndEvent", "MappingEndEvent"):
            break
        if not kind.startswith(("Stream", "Document")):
            found.append(_node(event, events, layout, report, depth))
    return found


def _node(
    event: Event, events: Iterator[Event], layout: Layout, report: Report, depth: int
) -> Node:
    kind, span = type(event).__name__, layout.span(event.start_mark.index, event.end_mark.index)
    start = cast("ScalarEvent", event)  # a list or a mapping has the same anchor and tag
    if kind == "AliasEvent" or start.anchor or start.tag:
        repair = tr("write the value out; put it in quotes if it starts with `&`, `*` or `!`")
        problem = tr("YAML aliases and tags are not allowed")
        raise PackError(Diagnostic("yaml", span, problem, repair))
    if kind == "ScalarEvent":
        return _scalar(start.value, span, bool(start.style), report)
    if depth >= limits.YAML_DEPTH:
        raise _too_deep(span)
    inside = _nodes(events, layout, report, depth + 1)
    if kind == "SequenceStartEvent":
        return Items(tuple(inside), span)
    entries: dict[str, tuple[Scalar, Node]] = {}
    for key, value in zip(inside[::2], inside[1::2], strict=True):
        if not isinstance(key, Scalar):
            report.error("yaml", key.span, tr("a key must be a plain word"), quote_it())
        elif key.text in entries:
            problem = tr("`{name}` is given twice", name=key.text)
            report.error("duplicate-key", key.span, problem, tr("remove one of them"))
        else:
            blank = isinstance(value, Scalar) and not value.text and not value.quoted
            entries[key.text] = key, (Scalar("", key.span) if blank else value)
    return Entries(tuple(entries.values()), span)


def _too_deep(span: Span) -> PackError:
    problem = tr("brackets or blocks nest too deeply here")
    return PackError(Diagnostic("too-deep", span, problem, tr("flatten the structure")))


def _scalar(text: str, span: Span, quoted: bool, report: Report) -> Scalar:
    if quoted:  # JSON writes an emoji as two escapes, which the parser leaves apart
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    elif _NUMBER_SIGN.match(span.source.text, span.end) and re.search(r"[^\W\d]", text):
        problem = tr("`#` starts a comment, so this text would stop at `{text}`", text=text)
        repair = tr("put the whole text in quotes; for a comment, put a space after the `#`")
        report.error("yaml", span, problem, repair)
    return Scalar(unicodedata.normalize("NFC", text if quoted else text.strip()), span, quoted)


def quote_it() -> Phrase:
    return tr("line up the indentation, and put quotes around text that holds `:`, `#` or brackets")


def _syntax_error(fault: Exception, layout: Layout) -> Diagnostic:
    details = vars(fault)
    mark = details.get("problem_mark") or details.get("context_mark")
    at = mark.index if mark else details.get("position", 0)
    cause = details.get("problem") or details.get("reason") or str(fault)
    problem = tr("this is not valid YAML: {cause}", cause=cause)
    opening = details.get("context_mark")
    span, start = layout.span(at, at + 1), opening.index if opening else at
    repair = _repair(f"{details.get('context')}: {cause}", span, layout.span(start, start + 1))
    return Diagnostic("yaml", span, problem, repair)


def _repair(account: str, place: Span, opening: Span) -> Phrase:
    """`opening` is the start of whatever the parser was reading when it failed at `place`."""
    if "escape" in account:
        return tr("between double quotes, write each backslash twice")
    if "quoted scalar" in account:
        return tr("close the quote that opens on line {line}", line=opening.line)
    if "parsing a flow" in account and opening.text in ("[", "{"):
        return tr(
            "close the `{opener}` of line {line} with `{closer}`, and put commas between its items",
            opener=opening.text,
            line=opening.line,
            closer="]" if opening.text == "[" else "}",
        )
    if "simple key" in account:
        return tr("on line {line}, put a `:` and a space after the key", line=opening.line)
    line = place.source.line_text(place.line)
    pair = _KEY_AND_VALUE.fullmatch(line) if len(line) <= _LONGEST_EXAMPLE else None
    if pair and place.column > pair.start(2):
        key, text = pair.groups()
        quoted = "'{}'".format(text.replace("'", "''")) if {'"', "\\"} & set(text) else f'"{text}"'
        return tr("put the text in quotes: `{example}`", example=f"{key}: {quoted}")
    if "mapping values" in account:
        return tr("line this key up with the one above it; that one may lack a space after its `:`")
    if "parsing a block" in account:
        return tr(
            "line this up with the others of its list or group, which starts on line {line}",
            line=opening.line,
        )
    return quote_it()
