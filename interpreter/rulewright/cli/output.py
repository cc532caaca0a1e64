"""Writing to the terminal. Text from packs and players passes through `safe` on its way."""

from __future__ import annotations

import io
import json
import os
import re
import sys
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import click

from rulewright import limits
from rulewright.diagnostics import Diagnostic
from rulewright.i18n.phrase import Shown, tr
from rulewright.i18n.voice import ENGLISH, Voice
from rulewright.source import Span

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WIDEST_LINE = 160

VOICE: ContextVar[Voice] = ContextVar("voice", default=ENGLISH)


def safe(text: str) -> str:
    """Control characters as visible text, so that none can act as an escape."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def plain(shown: Shown) -> str:
    """In the language of the command that is running."""
    return VOICE.get().say(shown)


def spoken(found: Diagnostic) -> Diagnostic:
    return found if found.voice else replace(found, voice=VOICE.get())


def styled(shown: Shown, **style: Any) -> str:
    text = safe(plain(shown))
    return click.style(text, **style) if style and not os.environ.get("NO_COLOR") else text


def write(shown: Shown = "", *, err: bool = False, **style: Any) -> None:
    click.echo(styled(shown, **style), err=err)


def write_apart(shown: Shown, *, err: bool = False, **style: Any) -> None:
    """After an empty line."""
    click.echo("\n" + styled(shown, **style), err=err)


def write_json(data: Mapping[str, object], diagnostics: Iterable[Diagnostic] = ()) -> None:
    whole = {**data, "diagnostics": list(map(diagnostic_json, diagnostics))}
    text = json.dumps(whole, ensure_ascii=False, indent=2)
    click.echo(re.sub("[\x7f-\x9f\ud800-\udfff]", lambda found: f"\\u{ord(found[0]):04x}", text))


def cell_len(text: str) -> int:
    """How many columns of a terminal a text takes."""
    if text.isascii() and text.isprintable():
        return len(text)
    from rich import cells

    return cells.cell_len(text)


def one_line(shown: Shown) -> str:
    return safe(" ".join(plain(shown).split()))


def table(
    rows: Sequence[Sequence[Shown]],
    styles: Sequence[str] = (),
    *,
    widths: Sequence[int] = (),
    right: Container[int] = (),
) -> list[str]:
    """One line for each row. The rest is by column: a cell that is too wide for it is cut."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table.grid(padding=(0, 2, 0, 0))
    for at in range(len(rows[0]) if rows else 0):
        width = widths[at] if widths else None
        grid.add_column(justify="right" if at in right else "left", width=width, no_wrap=True)
    for row in rows:
        grid.add_row(*map(Text.assemble, zip_longest(map(one_line, row), styles, fillvalue="")))
    drawn = io.StringIO()
    Console(
        file=drawn,
        width=sys.maxsize,
        height=1,
        color_system=None if os.environ.get("NO_COLOR") else "standard",
        legacy_windows=False,
    ).print(grid)
    return [line.rstrip() for line in drawn.getvalue().splitlines()]


def write_table(rows: Sequence[Sequence[Shown]], indent: str = "  ") -> None:
    for line in table(rows, ["bold"]):
        click.echo((indent + line).rstrip())


def diagnostic_json(found: Diagnostic) -> dict[str, object]:
    found = spoken(found)
    return {
        "file": found.file,
        "line": found.line,
        "column": found.column,
        "severity": found.severity,
        "code": found.code,
        "message": found.message,
        "hint": found.hint,
        "fix": (fix := found.fix)
        and {
            "line": fix.span.line,
            "column": fix.span.column,
            "old": fix.span.text,
            "new": fix.text,
        },
        "related": [
            {"file": s.source.name, "line": s.coordinates[0], "column": s.coordinates[1]}
            for s in found.related
        ],
    }


def render(found: Diagnostic) -> str:
    found = spoken(found)
    kind = tr("error") if found.severity == "error" else tr("warning")
    colour = "red" if found.severity == "error" else "yellow"
    spans = [span for span in (found.span, *found.related) if span]
    margin = " " * max((len(str(span.line)) for span in spans), default=1)
    lines = [
        styled(f"{plain(kind)}[{found.code}]", fg=colour, bold=True)
        + styled(f": {found.message}", bold=True)
    ]
    for span in spans:
        lines += _excerpt(span, margin, "^" if span is found.span else "-", colour)
    lines.append(f"{margin} = " + styled(tr("hint: {hint}", hint=found.hint)))
    return "\n".join(lines)


def _excerpt(span: Span, margin: str, mark: str, colour: str) -> list[str]:
    place = f"{margin}--> " + safe(f"{span.place}:{span.coordinates[1]}")
    if not span.source.text:
        return [place]
    text, start = span.source.line_text(span.line).replace("\t", " "), span.column - 1
    if start > _WIDEST_LINE // 2 and len(text) > _WIDEST_LINE:
        text, start = "…" + text[start - 30 :], 31
    text = text if len(text) <= _WIDEST_LINE else text[:_WIDEST_LINE] + "…"
    before, marked = safe(text[:start]), safe(text[start : start + span.end - span.start])
    underline = " " * cell_len(before) + styled(mark * max(cell_len(marked), 1), fg=colour)
    return [
        place,
        f"{margin} |",
        f"{span.line:>{len(margin)}} | {safe(text)}",
        f"{margin} | {underline}",
    ]


def write_diagnostics(diagnostics: Iterable[Diagnostic], *, err: bool = True) -> None:
    found = list(diagnostics)
    for diagnostic in found[: limits.DIAGNOSTICS]:
        click.echo(render(diagnostic) + "\n", err=err)
    if len(found) > limits.DIAGNOSTICS:
        write(tr("… and {count} more", count=len(found) - limits.DIAGNOSTICS), err=err)


@contextmanager
def progress_bar(title: Shown, total: int) -> Iterator[Callable[[int], None]]:
    """On standard error, if that is a terminal. Gives a function to tell how many more are done."""
    done = 0
    with progress_shown(title) as show:

        def advance(count: int) -> None:
            nonlocal done
            show(done := done + count, total)

        show(0, total)
        yield advance


@contextmanager
def progress_shown(title: Shown) -> Iterator[Callable[[int, int], None]]:
    """The same, with a function to tell how many are done, and out of how many."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from time import monotonic

    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,  # that takes a thread, and forking workers beside one is not safe
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task, drawn = bar.add_task(plain(title), total=None, visible=False), -1.0

        def show(done: int, total: int) -> None:
            nonlocal drawn
            bar.update(task, completed=done, total=total, visible=total > 1)
            if monotonic() - drawn > 0.1:
                bar.refresh()
                drawn = monotonic()

        yield show
