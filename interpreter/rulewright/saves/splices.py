"""The difference between two long lists or texts, in time that grows only with their length.

`difflib` takes quadratic time on a list of many equal items, such as a pile of cards.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import compress, count
from operator import is_not, ne
from typing import Any, NamedTuple, TypeAlias

Items: TypeAlias = tuple[Any, ...] | str
Alike: TypeAlias = Callable[[Any, Any], bool]

_ANCHOR = 12  # so many equal items in a row are taken to be the same stretch
_CHUNK = 256


class Splice(NamedTuple):
    """`at` counts in the value as the splices before this one have left it."""

    at: int
    removed: Items
    added: Items


def splices(old: Items, new: Items, alike: Alike | None = None) -> Iterator[Splice]:
    """What turns `old` into `new`. `alike` is for a stricter test than `==`."""
    i = j = 0
    while True:
        kept = _common(old, i, new, j, alike)
        i, j = i + kept, j + kept
        if i == len(old) and j == len(new):
            return
        old_end, new_end = _meeting(old, i, new, j)
        while old_end > i and new_end > j:  # a last stretch that is too short for an anchor
            a, b = old[old_end - 1], new[new_end - 1]
            if not (alike(a, b) if alike else a == b):
                break
            old_end, new_end = old_end - 1, new_end - 1
        yield Splice(j, old[i:old_end], new[j:new_end])
        i, j = old_end, new_end


def _common(old: Items, i: int, new: Items, j: int, alike: Alike | None) -> int:
    """How many items are the same from these places on."""
    most = min(len(old) - i, len(new) - j)
    for done in range(0, most, _CHUNK):
        ours, theirs = old[i + done : i + done + _CHUNK], new[j + done : j + done + _CHUNK]
        if alike or ours != theirs:
            for at in compress(count(), map(is_not if alike else ne, ours, theirs)):
                if not (alike and alike(ours[at], theirs[at])):
                    return done + at
    return most


def _meeting(old: Items, i: int, new: Items, j: int) -> tuple[int, int]:
    """The nearest later places at which the two go on alike, or else their ends."""
    in_old: dict[Items, int] = {}
    in_new: dict[Items, int] = {}
    if i < len(old) and j < len(new):
        for ahead in range(max(len(old) - i, len(new) - j)):
            a, b = i + ahead, j + ahead
            ours, theirs = old[a : a + _ANCHOR], new[b : b + _ANCHOR]
            in_old.setdefault(ours, a)
            in_new.setdefault(theirs, b)
            for anchor in ours, theirs:
                if ahead and anchor and anchor in in_old and anchor in in_new:
                    meeting = in_old[anchor], in_new[anchor]
                    return (i + 1, j + 1) if meeting == (i, j) else meeting  # equal, not alike
    return len(old), len(new)
