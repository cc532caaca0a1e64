"""The standard streams, any of which may be closed, full, or a pipe whose reader has gone.

Input that cannot be read has ended. Output that cannot be written stops the command. What cannot
be written to standard error is dropped, as there is nowhere left to say so.
"""

from __future__ import annotations

import errno
import io
import os
import sys
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer, WriteableBuffer


class OutputLost(Exception):
    """No OSError, so that nobody takes it for trouble with a file of their own."""

    def __init__(self, fault: OSError) -> None:
        super().__init__(fault)
        self.cause = fault.strerror or str(fault)
        # The reader, such as `head`, has seen enough. Windows calls that an invalid argument.
        self.is_unwanted = fault.errno in (errno.EPIPE, errno.ECONNRESET, errno.EINVAL)


class _Input(io.FileIO):
    def readinto(self, buffer: WriteableBuffer) -> int:
        try:
            return super().readinto(buffer) or 0
        except OSError:
            return 0


class _Output(io.FileIO):
    is_lost = False

    def write(self, data: ReadableBuffer) -> int:
        try:
            if not self.is_lost:
                return os.write(self.fileno(), data)
        except OSError as fault:
            self.is_lost = True
            if self.fileno() == 1:
                raise OutputLost(fault) from None
        return memoryview(data).nbytes


def set_up() -> None:
    sys.stdin, sys.stdout, sys.stderr = map(_guarded, range(3), (sys.stdin, sys.stdout, sys.stderr))


def _guarded(number: int, stream: TextIO | None) -> TextIO:
    if stream is None:  # held open, or the next file to be opened would take its number
        os.dup2(os.open(os.devnull, os.O_RDONLY), number)
        os.set_inheritable(number, True)
    is_terminal = stream is not None and stream.isatty()
    encoding = stream.encoding if stream and is_terminal else "utf-8"
    errors = "backslashreplace" if number else "replace"
    if sys.platform == "win32" and is_terminal and isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors=errors)
        if number:
            _switch_on_colours(number)
        return stream
    if number == 0:
        return io.TextIOWrapper(io.BufferedReader(_Input(0, closefd=False)), encoding, errors)
    buffer = io.BufferedWriter(_Output(number, "w", closefd=False))
    return io.TextIOWrapper(buffer, encoding, errors, line_buffering=is_terminal or number == 2)


def _switch_on_colours(number: int) -> None:
    """The old console of Windows prints escape codes as text, until it is told to obey them."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt
        from ctypes import wintypes

        system, obeys_codes = ctypes.WinDLL("kernel32"), 0x0004
        handle, mode = wintypes.HANDLE(msvcrt.get_osfhandle(number)), wintypes.DWORD()
        is_console = system.GetConsoleMode(handle, ctypes.byref(mode))
        if is_console and not system.SetConsoleMode(handle, mode.value | obeys_codes):
            os.environ["NO_COLOR"] = "1"
