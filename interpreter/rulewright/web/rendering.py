"""The templates, which escape every string, and what they may call."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from babel import Locale, UnknownLocaleError
from markupsafe import Markup

from rulewright import limits, sheet
from rulewright.i18n.phrase import Message, Phrase, Shown
from rulewright.i18n.voice import Voice
from rulewright.source import Grid, Span
from rulewright.web.http import address

CARRIED = ("open", "lang")  # what an address passes on to every link of its page
_AROUND = 1  # lines of an excerpt, on either side of the marked one
_WIDEST = 200  # characters on either side of the mark
_UNFIT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@jinja2.pass_context
def _tr(context: jinja2.runtime.Context, source: str, /, **values: Shown) -> str:
    voice: Voice = context["voice"]
    return voice.say(Phrase(Message(source), values))


@jinja2.pass_context
def _spoken(context: jinja2.runtime.Context, value: Any) -> str:
    voice: Voice = context["voice"]
    return voice.say(tuple(value) if isinstance(value, list) else value)


def _with_code(text: str, labels: Mapping[str, str] | None = None) -> Markup:
    """What a message has in backticks, as code, or else by its label among `labels`."""

    def marked(name: str) -> Markup:
        label = (labels or {}).get(name)
        return Markup("<i>{}</i>" if label else "<code>{}</code>").format(label or name)

    parts = re.split("`([^`]*)`", text)
    return Markup().join(marked(part) if at % 2 else part for at, part in enumerate(parts))


def _sentence(text: str) -> str:
    """With a capital, unless it begins with the name of a file."""
    return text if re.match(r"[\w-]*[./\\]\w", text) else text[:1].upper() + text[1:]


@cache
def _language_name(code: str) -> str:
    try:
        name = Locale.parse(code, sep="-").display_name or code
    except (UnknownLocaleError, ValueError):
        return code
    return _sentence(name)


@dataclass(frozen=True)
class Line:
    number: int
    before: str
    marked: str | None = None
    after: str = ""


def _excerpt(span: Span) -> list[Line]:
    """The source lines that a mistake is shown with. Nothing for a fault in a file as a whole."""
    source, at = span.source, span.column - 1
    if not source.text:
        return []
    last = max(source.text.rstrip("\n").count("\n") + 1, span.line)
    lines = []
    for number in range(max(span.line - _AROUND, 1), min(span.line + _AROUND, last) + 1):
        text = source.line_text(number)
        if number == span.line:
            end = at + min(span.end - span.start, _WIDEST)
            before = text[:at] if at <= _WIDEST else "…" + text[at - 30 : at]
            lines.append(Line(number, before, text[at:end] or " ", _cut(text[end:])))
        else:
            lines.append(Line(number, _cut(text)))
    return lines


@dataclass(frozen=True)
class Cells:
    """A few of a spreadsheet's columns, in the row that has a mistake."""

    row: int
    columns: list[tuple[str, str, bool]]  # the name, the cell's text, and whether it is marked


def _cells(span: Span) -> Cells | None:
    if not isinstance(grid := span.source, Grid) or not grid.rows:
        return None
    number, column = span.coordinates
    row = grid.rows[bisect_left(grid.rows, number, key=lambda cells: cells[0].row)]
    near = (it for it in row if it.column == 1 or abs(it.column - column) <= _AROUND)
    return Cells(
        number, [(grid.column_name(x.column), _cut(x.text), x.column == column) for x in near]
    )


def _cut(text: str) -> str:
    return text if len(text) <= _WIDEST else text[:_WIDEST] + "…"


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).resolve().parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        carried=CARRIED, tr=_tr, excerpt=_excerpt, cells=_cells, most_mistakes=limits.DIAGNOSTICS
    )
    environment.filters.update(
        code=_with_code,
        sentence=_sentence,
        spoken=_spoken,
        language=_language_name,
        move=lambda move, links: Markup(sheet.move_html(move, links)),
        roll_table=lambda table, links: Markup(sheet.table_html(table, links)),
        profile=lambda profile, sort, links: Markup(sheet.profile_html(profile, sort, links)),
        card=lambda card, links: Markup(sheet.card_html(card, links)),
        module=lambda module, links: Markup(sheet.module_html(module, links)),
        tile=lambda tile: Markup(sheet.tile_svg(tile)),
    )
    return environment


def compile_templates() -> None:
    for name in _environment().list_templates():
        _environment().get_template(name)


@dataclass(frozen=True)
class Site:
    """`key` lets a page in again after a restart, and `nonce` lets the editor add its styles."""

    key: str = ""
    nonce: str = ""
    is_static: bool = False  # it all runs in the browser, so no path on a disk means anything


def linker(view: str, form: Mapping[str, str]) -> Callable[..., str]:
    def link(to: str = view, /, **more: object) -> str:
        """To a view of the same pack, in the same language."""
        query = {name: form.get(name) for name in CARRIED} | more
        return address(to, {key: query[key] for key in query if query[key] is not None})

    return link


def render(template: str, context: Mapping[str, Any]) -> str:
    page = _environment().get_template(f"{template}.html").render(context)
    return _UNFIT.sub(lambda found: ascii(found[0])[1:-1], page)
