"""Where the table's lines come from: a terminal with completion, or a pipe."""

from __future__ import annotations

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from time import monotonic

import click

from rulewright.cli import output
from rulewright.diagnostics import wrong_input
from rulewright.i18n.phrase import tr

_WIPE = "\x1b[H\x1b[2J\x1b[3J"  # the last one is for the lines that have scrolled away
_PAGE = 200
_HANDOVER = 0.8  # seconds. An Enter sooner than this after a wipe was pressed twice, or held


@dataclass(frozen=True)
class Proposal:
    """`text` takes the place of the last `back` characters."""

    text: str
    back: int
    note: str = ""


Proposer = Callable[[str], Iterable[Proposal]]


class Lines:
    """Plain lines. Those from a pipe are echoed, so that the output reads as a dialogue."""

    def __init__(self) -> None:
        self.is_person = sys.stdin.isatty()
        self._count = 0
        self._ready_at = 0.0

    def read(self, prompt: str, propose: Proposer | None = None, *, unseen: bool = False) -> str:
        """Raises EOFError, KeyboardInterrupt, or InputError for a line that would be garbled."""
        while not (line := self._read(prompt, propose, unseen)) and monotonic() < self._ready_at:
            self._ready_at = monotonic() + _HANDOVER
        self._ready_at = 0.0
        return line

    def _read(self, prompt: str, propose: Proposer | None, unseen: bool) -> str:
        self._count += 1
        prompt = output.one_line(prompt) + "> "
        if self.is_person and unseen:
            from getpass import getpass

            return getpass(output.safe(prompt))
        if self.is_person:
            click.echo(prompt, nl=False, err=True)
        if not (line := sys.stdin.readline()):
            raise EOFError
        line = line.removeprefix("\ufeff").rstrip("\r\n")
        if not self.is_person:
            output.write(prompt + ("…" if unseen else line), dim=True)
            if "\ufffd" in line:
                problem = tr("line {number} of the input is not in UTF-8", number=self._count)
                raise wrong_input("encoding", problem, tr("save the input as UTF-8"))
        return line

    def wipe(self) -> None:
        """Leave nothing on the screen, or above it, for the next person."""
        if self.is_person:
            self._clear()
            self._ready_at = monotonic() + _HANDOVER

    def _clear(self) -> None:
        is_dumb = os.environ.get("TERM") == "dumb"
        for stream in (sys.stdout, sys.stderr):
            if stream.isatty():
                stream.write("\n" * _PAGE if is_dumb else _WIPE)
                stream.flush()
                return


class Keyboard(Lines):
    """Line editing, history and completion. Ctrl-C on a line that is not empty only clears it."""

    def __init__(self) -> None:
        super().__init__()
        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")  # only a toolbar would need it
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import CompleteEvent, Completer, Completion
        from prompt_toolkit.document import Document
        from prompt_toolkit.filters import has_completions
        from prompt_toolkit.key_binding import KeyBindings

        self._pasted: deque[str] = deque()
        self._propose: Proposer | None = None

        def proposals(begun: str) -> Iterable[Proposal]:
            return self._propose(begun) if self._propose else ()

        class Proposals(Completer):
            def get_completions(self, typed: Document, _: CompleteEvent) -> Iterator[Completion]:
                for found in proposals(typed.text_before_cursor):
                    note = output.one_line(found.note)
                    yield Completion(output.one_line(found.text), -found.back, display_meta=note)

        keys = KeyBindings()
        keys.add("c-c", filter=has_completions)(lambda key: key.current_buffer.cancel_completion())
        self._begin: Callable[[], PromptSession[str]] = lambda: PromptSession(
            completer=Proposals(),
            key_bindings=keys,
            complete_while_typing=False,
            enable_suspend=True,
        )
        self._session = self._begin()

    def _clear(self) -> None:
        """The history too, and the words that were cut or pasted."""
        self._session.output.write_raw(_WIPE)  # which switches escape codes on in Windows
        self._session.output.flush()
        self._session = self._begin()
        self._pasted.clear()

    def _read(self, prompt: str, propose: Proposer | None, unseen: bool) -> str:
        self._propose, session = propose, self._begin() if unseen else self._session
        while not self._pasted:
            try:
                typed = session.prompt(output.one_line(prompt) + "> ", is_password=unseen)
                self._pasted.extend(typed.splitlines() or [""])
            except KeyboardInterrupt:
                if not session.default_buffer.text:
                    raise
        return self._pasted.popleft()


def open_lines() -> Lines:
    is_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    return Keyboard() if is_terminal and os.environ.get("TERM") != "dumb" else Lines()
