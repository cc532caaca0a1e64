"""Names for the files that a command writes."""

from __future__ import annotations

import os
from itertools import count

from rulewright.cli.play.parse_line import unquoted


def file_named(typed: str) -> str:
    """As it is typed at the table, where no shell has read it."""
    return os.path.expanduser(unquoted(typed))


def free_name(stem: str, suffix: str) -> str:
    """The first of `stem.x`, `stem-2.x`, … that nothing has taken."""
    names = (f"{stem}{suffix}" if n == 1 else f"{stem}-{n}{suffix}" for n in count(1))
    return next(name for name in names if not os.path.lexists(name))
