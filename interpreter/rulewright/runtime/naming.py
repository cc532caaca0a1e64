"""Reading what a person typed: an id or a label, a number, yes or no."""

from __future__ import annotations

import re
from collections.abc import Mapping

from rulewright import limits
from rulewright.analysis.layouts import SEPARATOR
from rulewright.diagnostics import listed, loosely, wrong_input
from rulewright.i18n.phrase import Shown, tr
from rulewright.i18n.voice import SOURCE, Voice

_YES = {"yes", "y", "true", "да", "д", "はい"}
_NO = {"no", "n", "false", "нет", "н", "いいえ"}
_NOTHING = {"", "-", "none", "[]", "null", "~"}
_MINUS = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))


def identify(typed: str, labels: Mapping[str, Shown], voice: Voice = SOURCE) -> str | None:
    """The id that `typed` names, by itself or by its label, in any letter case.

    A spot or a way may leave out its tile.
    """
    if typed in labels:
        return typed
    wanted = loosely(typed)
    found = [id for id in labels if loosely(id) == wanted]
    for reader in dict.fromkeys((voice, SOURCE)):
        found = found or [
            id for id, label in labels.items() if loosely(reader.say(label)) == wanted
        ]
    found = found or [id for id in labels if loosely(id.partition(SEPARATOR)[2]) == wanted != ""]
    if len(found) > 1:
        problem = tr("`{name}` could mean more than one thing here", name=typed)
        raise wrong_input(
            "ambiguous-name", problem, tr("write one of {names}", names=listed(found))
        )
    return found[0] if found else None


def read_number(typed: object) -> int | None:
    if isinstance(typed, str):
        plain = loosely(typed).translate(_MINUS)
        typed = int(plain) if re.fullmatch(r"[+-]?\d{1,30}", plain) else None
    if isinstance(typed, int) and not isinstance(typed, bool) and abs(typed) <= limits.NUMBER:
        return typed
    return None


def read_bool(typed: object) -> bool | None:
    if isinstance(typed, bool):
        return typed
    word = loosely(str(typed))
    return True if word in _YES else False if word in _NO else None


def means_nothing(typed: object) -> bool:
    return typed is None or (isinstance(typed, str) and loosely(typed) in _NOTHING)


def split_list(typed: str) -> list[str]:
    """`a, b` or `[a, b]` as its items."""
    inside = typed.strip()
    if inside.startswith("[") and inside.endswith("]"):
        inside = inside[1:-1]
    return [item.strip() for item in re.split("[,，、]", inside) if item.strip()]
