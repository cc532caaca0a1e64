"""Reading what a person typed: an id or a label, a number, yes or no."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from rulewright import limits
from rulewright.diagnostics import InputError, listed, loosely, wrong_input
from rulewright.i18n.collation import same_letters
from rulewright.i18n.phrase import Named, Shown, tr
from rulewright.i18n.voice import SOURCE, Voice
from rulewright.ir.layouts import SEPARATOR
from rulewright.syntax.normalize import fold_word, quoted_end

_YES = {"yes", "y", "true", "да", "д", "はい"}
_NO = {"no", "n", "false", "нет", "н", "いいえ"}
_NOTHING = {"", "-", "none", "[]", "null", "~"}
_COMMA = re.compile("[,，、､]")
_MARKS = {
    **dict.fromkeys(map(ord, '"`´ʹʻʼʽˈ‘’‚‛“”„‟′″‹›«»「」『』｢｣〝〞〟＂＇｀'), "'"),
    **dict.fromkeys(map(ord, "⸺⸻﹘"), "-"),
    **dict.fromkeys(map(ord, "\u200c\u200d\u200e\u200f"), ""),
}


def _folded(typed: str) -> str:
    """As a rule file would read it, and in any letter case."""
    return " ".join(loosely(fold_word(typed)).split())


def _unquoted(typed: str) -> str:
    """Without the quotes around it. A shell takes off only straight ones."""
    typed = typed.strip()
    is_straight = len(typed) > 1 and typed[0] == typed[-1] == '"'
    return typed[1:-1] if is_straight or quoted_end(typed, 0) == len(typed) else typed


@lru_cache(maxsize=4096)  # each answer is held against every text of the pack
def folded_name(words: str) -> str:
    """A name or a label, less what a keyboard or a typesetter changes: letter case, the kind of
    quote, apostrophe, dash or space, and the spaces beside a mark."""
    plain = _folded(words.translate(_MARKS))
    return re.sub("-+", "-", re.sub(r" ?([-'!?:;,]) ?", r"\1", plain))


def _bare_name(words: str) -> str:
    return folded_name(words).strip("'")


def identify(typed: str, labels: Mapping[str, Shown], voice: Voice = SOURCE) -> str | None:
    """The id that `typed` names, by itself or by its label, in any letter case.

    Only an id that is typed letter for letter comes before the label that is shown. A spot or a
    way may leave out its tile, and an entity's name will do if nothing else fits. Raises
    InputError if it names several.
    """
    found = _identify(typed, labels, voice, folded_name)
    found = found or _identify(_unquoted(typed), labels, voice, _bare_name)
    found = found or _spelt_alike(_unquoted(typed), labels, voice)
    return found or (identify(typed, names, voice) if (names := _names(labels)) else None)


def _names(labels: Mapping[str, Shown]) -> dict[str, Shown]:
    return {id: it.name for id, it in labels.items() if isinstance(it, Named) and it.name}


def spellings(labels: Mapping[str, Shown], voice: Voice) -> list[str]:
    """The labels as they are shown, and the names that stand for them."""
    return [voice.say(it) for it in (*labels.values(), *_names(labels).values())]


def _spelt_alike(typed: str, labels: Mapping[str, Shown], voice: Voice) -> str | None:
    """The one label that has these letters, as its own language counts them."""
    found = []
    for id, label in labels.items():
        language = voice.language_of(label)
        wanted, shown = (_letters(words, language) for words in (typed, voice.say(label)))
        if wanted and wanted == shown:
            found.append(id)
    return found[0] if len(found) == 1 else None


@lru_cache(maxsize=4096)
def _letters(words: str, language: str) -> str:
    return _bare_name(same_letters(words, language))


def _identify(
    typed: str, labels: Mapping[str, Shown], voice: Voice, form: Callable[[str], str]
) -> str | None:
    if typed in labels:
        return typed
    wanted, shown = form(typed), {id: voice.say(label) for id, label in labels.items()}
    by_id = [id for id in labels if form(id) == wanted]
    dotless = typed.replace("ё", "е")  # as it is often typed, whichever is meant
    found = [id for id, words in shown.items() if words.replace("ё", "е") == dotless]
    found = found or [id for id, words in shown.items() if form(words) == wanted]
    if len(found) > 1 and len({form(SOURCE.say(labels[id])) for id in found}) == 1:
        found = [id for id in found if id in by_id] or found  # namesakes in any language
    found = found or by_id
    found = found or [id for id, label in labels.items() if form(SOURCE.say(label)) == wanted]
    found = found or [id for id in labels if form(id.partition(SEPARATOR)[2]) == wanted != ""]
    if len(found) > 1:
        raise ambiguous(typed, found)
    return found[0] if found else None


def ambiguous(typed: str, names: Iterable[str]) -> InputError:
    problem = tr("`{name}` could mean more than one thing here", name=typed)
    return wrong_input("ambiguous-name", problem, tr("write one of {names}", names=listed(names)))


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


def split_list(typed: str, names: Iterable[str] = ()) -> list[str]:
    """`a, b` or `[a, b]` as its items. One of `names` stays whole, though it has a comma."""
    inside = typed.strip()
    if inside.startswith(("[", "［")) and inside.endswith(("]", "］")):
        inside = inside[1:-1]
    pieces = re.split(f"({_COMMA.pattern})", inside)  # each but the last is followed by its comma
    whole = {folded_name(name) for name in names if _COMMA.search(name)}
    lengths = sorted({2 * name.count(",") + 1 for name in whole}, reverse=True)
    items, at = [], 0
    while at < len(pieces):
        length = next((n for n in lengths if folded_name("".join(pieces[at : at + n])) in whole), 1)
        items.append("".join(pieces[at : at + length]).strip())
        at += length + 1
    return list(filter(None, items))
