"""A progress bar on standard error, if that is a terminal."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rulewright.cli import output
from rulewright.i18n.phrase import Shown


@contextmanager
def progress_bar(title: Shown, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to tell how many more are done."""
    if total < 2 or not sys.stderr.isatty():
        yield lambda count: None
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
        task, drawn = bar.add_task(output.plain(title), total=total), monotonic()

        def advance(count: int) -> None:
            nonlocal drawn
            bar.advance(task, count)
            if monotonic() - drawn > 0.1:
                bar.refresh()
                drawn = monotonic()

        yield advance
