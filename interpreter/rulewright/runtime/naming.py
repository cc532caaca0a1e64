"""Reading what a person typed: an id or a label, a number, yes or no."""

from __future__ import annotations

import re
from collections.abc import Mapping

from rulewright import limits
from rulewright.analysis.layouts import SEPARATOR
from rulewright.diagnostics import listed, loosely, wrong_input
from rulewright.i18n.phrase import Shown, tr
from rulewright.i18n.voice import SOURCE, Voice
from rulewright.syntax.folding import fold_word, quoted_end

_YES = {"yes", "y", "true", "да", "д", "はい"}
_NO = {"no", "n", "false", "нет", "н", "いいえ"}
_NOTHING = {"", "-", "none", "[]", "null", "~"}


def _folded(typed: str) -> str:
    """As a rule file would read it, and in any letter case."""
    return " ".join(loosely(fold_word(typed)).split())


def _unquoted(typed: str) -> str:
    """Without the quotes around it. A shell takes off only straight ones."""
    typed = typed.strip()
    is_straight = len(typed) > 1 and typed[0] == typed[-1] == '"'
    return typed[1:-1] if is_straight or quoted_end(typed, 0) == len(typed) else typed


def identify(typed: str, labels: Mapping[str, Shown], voice: Voice = SOURCE) -> str | None:
    """The id that `typed` names, by itself or by its label, in any letter case.

    A spot or a way may leave out its tile.
    """
    return _identify(typed, labels, voice) or _identify(_unquoted(typed), labels, voice)


def _identify(typed: str, labels: Mapping[str, Shown], voice: Voice) -> str | None:
    if typed in labels:
        return typed
    wanted = _folded(typed)
    found = [id for id in labels if _folded(id) == wanted]
    for reader in dict.fromkeys((voice, SOURCE)):
        found = found or [
            id for id, label in labels.items() if _folded(reader.say(label)) == wanted
        ]
    found = found or [id for id in labels if _folded(id.partition(SEPARATOR)[2]) == wanted != ""]
    if len(found) > 1:
        problem = tr("`{name}` could mean more than one thing here", name=typed)
        raise wrong_input(
            "ambiguous-name", problem, tr("write one of {names}", names=listed(found))
        )
    return found[0] if found else None


def read_number(typed: object) -> int | None:
    if isinstance(typed, str):
        plain = _folded(_unquoted(typed))
        typed = int(plain) if re.fullmatch(r"[+-]?\d{1,30}", plain) else None
    if isinstance(typed, int) and not isinstance(typed, bool) and abs(typed) <= limits.NUMBER:
        return typed
    return None


def read_bool(typed: object) -> bool | None:
    if isinstance(typed, bool):
        return typed
    word = _folded(_unquoted(str(typed)))
    return True if word in _YES else False if word in _NO else None


def means_nothing(typed: object) -> bool:
    return typed is None or (isinstance(typed, str) and _folded(typed) in _NOTHING)


def split_list(typed: str) -> list[str]:
    """`a, b` or `[a, b]` as its items."""
    inside = typed.strip()
    if inside.startswith(("[", "［")) and inside.endswith(("]", "］")):
        inside = inside[1:-1]
    return [item.strip() for item in re.split("[,，、､]", inside) if item.strip()]
