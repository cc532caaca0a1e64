"""Reading a line that is typed at the table: a name, and the arguments after it."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence

from rulewright.diagnostics import listed, suggest, wrong_input
from rulewright.game.steps import Option
from rulewright.game.suggestions import Argument
from rulewright.i18n.phrase import tr
from rulewright.ir.typed import SELF
from rulewright.runtime.parse_input import folded_name, identify, split_list
from rulewright.syntax.dice import is_like_dice
from rulewright.syntax.normalize import fold_word

SLASHES = ("/", "／")
_QUOTED = r"""".*?"|«.*?»|“.*?”|„.*?[“”]|「.*?」|『.*?』|(?<![^\s=])(?:'.*?'|‘.*?’)(?!\S)"""
_WORD = re.compile(rf"(?:{_QUOTED}|\S)+")
_NAMED = re.compile(r"(\w+)[=＝](.*)", re.S)
_RUNS_ON = re.compile(r"[-+*/(＋－−] | [-+*/)＋－−]+$")
_LONGEST_NAME = 30  # words


def words_of(line: str) -> list[str]:
    """Spaces part words, except between quotes."""
    return _WORD.findall(line)


def unquoted(text: str) -> str:
    return text[1:-1] if len(words_of(text)) == 1 and re.fullmatch(_QUOTED, text) else text


def file_named(typed: str) -> str:
    """No shell has read it."""
    return os.path.expanduser(unquoted(typed))


def leading(words: Sequence[str], labels: Mapping[str, str]) -> tuple[str | None, list[str]]:
    """The id that the first words name, by itself or by its label, and the words that are left."""
    for count in range(min(len(words), _LONGEST_NAME), 0, -1):
        if found := identify(" ".join(words[:count]), labels):
            return found, list(words[count:])
    return None, list(words)


def labels_of(options: Sequence[Option]) -> dict[str, str]:
    return {option.id: option.text for option in options}


def in_full(typed: str, labels: Mapping[str, str]) -> str:
    """The id of the one label that has these words in it, as `Ada` for `Ada Lovelace`.
    Anything else comes back as it is."""
    if not (wanted := _bare(typed)).strip() or typed.strip().isdigit() or identify(typed, labels):
        return typed
    found = [id for id, label in labels.items() if wanted in _bare(label)]
    return found[0] if len(found) == 1 else typed


def one_of(typed: str, labels: Mapping[str, str]) -> str:
    """The id of something on the table. Raises InputError."""
    if found := identify(in_full(typed, labels), labels):
        return found
    problem = tr("there is no `{name}` on this table", name=typed[:80])
    raise wrong_input("bad-value", problem, suggest(typed, [*labels, *labels.values()]))


def _bare(text: str) -> str:
    return " ".join(["", *re.findall(r"\w+", folded_name(text)), ""])


def named(word: str) -> tuple[str, str] | None:
    found = _NAMED.fullmatch(word)
    return (fold_word(found[1]), found[2]) if found else None


def read_arguments(move: str, words: Sequence[str], wanted: Sequence[Argument]) -> dict[str, str]:
    """Bare values fill the parameters in order. After `name=`, a value runs up to the next one."""
    by_name = {argument.name: argument for argument in wanted}
    bare: list[str] = []
    given: dict[str, list[str]] = {}
    current = bare
    for word in words:
        pair = named(word)
        if pair is None or (pair[0] not in by_name and is_like_dice(word)):  # `5d10cs=8`
            current.append(word)
            continue
        name, value = pair
        if name not in by_name:
            problem = tr("`{callee}` takes no `{name}`", callee=move, name=name)
            raise wrong_input("bad-argument", problem, suggest(name, by_name))
        if name in given:
            problem = tr("`{name}` is given twice", name=name)
            raise wrong_input("bad-argument", problem, tr("remove one of them"))
        current = given[name] = [value]
    unfilled = [argument for argument in wanted if argument.name not in given]
    if unfilled[1:] and _goes_without_saying(unfilled[0], bare):
        del unfilled[0]
    for argument in unfilled:
        if bare:
            count = _length(bare, argument, argument is unfilled[-1])
            given[argument.name], bare = bare[:count], bare[count:]
    if bare:
        problem = tr("`{move}` has no use for `{words}`", move=move, words=" ".join(bare)[:80])
        repair = tr("it takes {names}", names=listed(by_name)) if wanted else tr("leave them out")
        raise wrong_input("bad-argument", problem, repair)
    return {name: _value(" ".join(found).strip(), by_name[name]) for name, found in given.items()}


def _goes_without_saying(argument: Argument, words: list[str]) -> bool:
    """The only holder of a move's ability need not be named."""
    holders = labels_of(argument.options)
    if argument.name != SELF or len(holders) != 1 or not words:
        return False
    return not leading(words, holders)[0] and in_full(words[0], holders) not in holders


def _length(words: list[str], argument: Argument, is_last: bool) -> int:
    """How many of the words make up this argument's value."""
    if is_last and (argument.is_text or argument.is_list):
        return len(words)
    if argument.is_dice:  # `2d6 + 3` is one value
        ends = (
            n for n in range(1, len(words)) if not _RUNS_ON.search(f"{words[n - 1]} {words[n]}")
        )
        return len(words) if is_last else next(ends, len(words))
    count = max(len(words) - len(leading(words, labels_of(argument.options))[1]), 1)
    while argument.is_list and count < len(words) and words[count - 1].endswith((",", "、")):
        count += 1
    return count


def _value(typed: str, argument: Argument) -> str:
    labels = labels_of(argument.options)
    typed = unquoted(typed)
    if not labels:
        return typed
    if argument.is_list:
        whole, items = identify(typed, labels), split_list(typed, labels.values())
        return whole or ",".join(in_full(item, labels) for item in items)
    return in_full(typed, labels)
