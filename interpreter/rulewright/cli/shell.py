"""Where the shells of Windows differ from the others: quoting, and patterns such as `*.rules`."""

from __future__ import annotations

import glob
import os
import re
import shlex
import sys
from collections.abc import Iterable

import click

_BARE = re.compile(r"[\w./\\:+-]+")


def command_line(words: Iterable[str], *, windows: bool = sys.platform == "win32") -> str:
    """A command for the user to copy into a shell."""
    return " ".join(map(_for_windows, words)) if windows else shlex.join(words)


def _for_windows(word: str) -> str:
    """cmd.exe knows only double quotes. `list2cmdline` would leave `&` and `(` outside them."""
    if _BARE.fullmatch(word):
        return word
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'


def _expanded(name: str) -> list[str]:
    """A pattern that matches nothing is kept, to be reported as no pack."""
    if os.path.lexists(name) or not re.search("[*?]", name):
        return [name]
    return sorted(glob.glob(name.replace("[", "[[]"))) or [name]


# Only these are expanded, since `*` and `?` may be meant in any other word.
packs_argument = click.argument(
    "packs",
    nargs=-1,
    required=True,
    metavar="PACK...",
    callback=lambda _, __, names: tuple(path for name in names for path in _expanded(name)),
)
