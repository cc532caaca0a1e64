"""A change to one cell as JSON, which can be made and taken back. Part of the file format.

{"before": value, "after": value}           a side is missing where the cell is
{"items": [[at, removed, added], …]}        splices of a list
{"letters": [[at, removed, added], …]}      splices of a player's text
{"letters": …, "quote": [placeholder, …], "phrase": …, "work": [before, after]}
    a pack's text that quotes what it was: its phrase has a gap at those placeholders
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

from rulewright.i18n.phrase import Text
from rulewright.runtime import quoting
from rulewright.runtime.state import ABSENT, Cells
from rulewright.saves.codec import decode, encode, text_of, work_of
from rulewright.saves.splices import splices

Change: TypeAlias = dict[str, Any]
Side: TypeAlias = Literal["before", "after"]

_SHORT = 8  # items or letters. Splices of less would save nothing


def _alike(old: Any, new: Any) -> bool:
    """Python holds `true` equal to 1, and a pack's text to a player's of the same wording."""
    if old is new:
        return True
    if type(old) is not type(new) or old != new:
        return False
    if isinstance(old, tuple):
        return all(map(_alike, old, new))
    return not isinstance(old, Text) or repr(encode(old)) == repr(encode(new))


def change_of(old: Any, new: Any) -> Change | None:
    """None if there is none. Either value may be ABSENT."""
    if isinstance(old, Text) and isinstance(new, Text) and (path := quoting.path_to(old, new)):
        return {
            "letters": list(splices(str(old), str(new))),
            "quote": path,
            "phrase": encode(quoting.replaced(new.phrase, path, None), "text"),
            "work": [work_of(old), work_of(new)],
        }
    if type(old) is type(new) and type(old) in (tuple, str) and len(old) > _SHORT:
        is_list = type(old) is tuple
        found = splices(old, new, _alike if is_list else None)
        written = [[at, encode(removed), encode(added)] for at, removed, added in found]
        return {"items" if is_list else "letters": written} if written else None
    if _alike(old, new):
        return None
    sides = (("before", old), ("after", new))
    return {side: encode(value) for side, value in sides if value is not ABSENT}


def is_whole(change: Change) -> bool:
    return "before" in change or "after" in change


def changed(value: Any, steps: Iterable[tuple[Side, Change]]) -> Any:
    """A value taken to that side of each change in turn."""
    for side, change in steps:
        if is_whole(change):
            value = decode(change[side]) if side in change else ABSENT
        elif "items" in change:
            value = _spliced(value if type(value) is list else list(value), change["items"], side)
        else:
            wording = "".join(_spliced(list(value), change["letters"], side))
            value = _requoted(value, wording, change, side) if "quote" in change else wording
    return tuple(value) if type(value) is list else value


def _spliced(items: list[Any], written: list[Any], side: Side) -> list[Any]:
    for at, removed, added in written if side == "after" else reversed(written):
        out, back = (removed, added) if side == "after" else (added, removed)
        # A text with many layers is written as an object, and so is a list that holds one.
        items[at : at + len(decode(out))] = decode(back)
    return items


def _requoted(text: Text, wording: str, change: Change, side: Side) -> Text:
    if side == "before":
        return text_of(wording, quoting.quoted_at(text, change["quote"]), change["work"][0])
    phrase = quoting.replaced(decode(change["phrase"]), change["quote"], text)
    return text_of(wording, phrase, change["work"][1])


def apply(cells: Cells, changes: dict[str, Change], side: Side) -> None:
    """Take a state to that side of an entry's changes."""
    for path, change in changes.items():
        value = changed(cells.get(path, ABSENT), [(side, change)])
        if value is ABSENT:
            cells.pop(path, None)
        else:
            cells[path] = value
