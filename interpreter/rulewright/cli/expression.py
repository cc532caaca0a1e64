"""A dice expression that is typed on the command line, as a pack of one rule.

So it means just what it would in a rule. It stays on one line and holds no text or comment, which
keeps it inside that rule. Every fault is then moved back into what was typed.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from rulewright.diagnostics import (
    Diagnostic,
    InputError,
    PackError,
    RulewrightError,
    with_fix,
    wrong_input,
)
from rulewright.i18n.phrase import tr
from rulewright.source import Source, Span
from rulewright.syntax.dice import is_like_dice
from rulewright.syntax.normalize import CLOSING_QUOTES, fold_word

if TYPE_CHECKING:
    from rulewright import Rules

RULE = "Q_Q_Q"  # no typed name reaches it, since those are put in lower case
_OPENING = "rule {name} -> {type:4}\n  return "
_OFFSET = len(_OPENING.format(name=RULE, type=""))
_WORD = re.compile(r"\w+")
_JOINING_WORDS = ("and", "or", "not", "in", "if", "then", "else", "elif", "for", "where")


def is_expression(words: Sequence[str]) -> bool:
    """Whether these words, of which the first is no pack, are more like dice than like a pack's
    name and a move's. `d20-house attack` is not."""
    first, second = (fold_word(word).strip().lower() for word in (*words, "")[:2])
    if first.startswith((".", "/", "\\", "~")) or first.endswith(("/", "\\")):
        return False
    if re.fullmatch(r"[\w./\\:~-]*", first) and not all(map(_is_notation, _WORD.findall(first))):
        return False
    if second.isidentifier() and not _is_notation(second):
        return False
    parts = re.findall(r"[\w%]+", fold_word(" ".join(words)))
    return any(map(is_like_dice, parts)) or bool(re.match(r"[(\[\d+]|-\W*\d|\w+\(", first))


def _is_notation(word: str) -> bool:
    return word.isdecimal() or is_like_dice(word) or word in _JOINING_WORDS


class Expression:
    """Raises InputError."""

    def __init__(self, words: Sequence[str]) -> None:
        self.text = re.sub(r"\s", " ", " ".join(word.strip() for word in words)).strip()
        self._first_word = words[0]
        self.span = Span(Source("DICE", self.text), 0, len(self.text))
        if not self.text:
            raise self._not_dice(None)
        for at, letter in enumerate(self.text):
            is_garbled = "\ud800" <= letter <= "\udfff" or letter < " "
            if is_garbled or letter in CLOSING_QUOTES or letter in "#＃":
                raise self._not_dice(Span(self.span.source, at, at + 1))

    def _not_dice(self, span: Span | None) -> InputError:
        problem = tr("`{written}` is not made of dice and numbers", written=self.text[:60])
        return wrong_input(
            "bad-dice", problem, tr("for example `{example}`", example="2d6+3"), span
        )

    def rules(self, language: str | None) -> Rules:
        """Their one rule gives a number, or else yes or no. Raises InputError."""
        from rulewright import Rules
        from rulewright.loading.loaded import load_files
        from rulewright.packs.files import InMemory

        tries = []
        for type in ("int", "bool"):
            text = _OPENING.format(name=RULE, type=type) + _WORD.sub(_lower, self.text) + "\nend\n"
            try:
                return Rules(load_files([InMemory({"dice.rules": text})]), locale=language)
            except PackError as fault:
                tries.append(
                    [self.placed(it) for it in fault.diagnostics if it.severity == "error"]
                )
        # What depends on the type that was tried is the rule's fault, and not the expression's.
        both = set(map(str, tries[0])) & set(map(str, tries[1]))
        if own := [found for found in tries[0] if str(found) in both]:
            raise InputError(self._reworded(own[0]))
        raise self._not_dice(self.span)

    def _reworded(self, found: Diagnostic) -> Diagnostic:
        """Nothing can be declared here, so a hint for a rule's author would mislead."""
        repair = tr("write dice and numbers. For a pack's table or move, use `run PACK NAME`")
        if found.code == "unknown-name" and (not found.fix or found.fix.text == RULE):
            return replace(found, repair=repair)
        if found.code == "syntax" and not is_expression([self._first_word]):
            return replace(self._not_dice(self.span).diagnostics[0], repair=repair)
        return found

    def placed(self, found: Diagnostic) -> Diagnostic:
        """A fault of the rule, as one of what was typed."""
        if found.code == "estimate":  # there are no arguments or questions to narrow it by
            return replace(found, repair=tr("raise `--budget`"))
        if found.span is None or found.span.source is self.span.source:
            return found
        repair = found.repair
        if fix := found.fix:
            repair = with_fix(repair, replace(fix, span=self._typed(fix.span)))
        return replace(found, span=self._typed(found.span), repair=repair, related=())

    def _typed(self, span: Span) -> Span:
        if span.start < _OFFSET:
            return self.span
        start, end = (min(at - _OFFSET, len(self.text)) for at in (span.start, span.end))
        return Span(self.span.source, start, end)

    @contextmanager
    def placing_faults(self) -> Iterator[None]:
        try:
            yield
        except RulewrightError as fault:
            raise type(fault)(*map(self.placed, fault.diagnostics)) from None


def _lower(word: re.Match[str]) -> str:
    """Dice are shown as they were typed. Columns must stay true."""
    lower = word[0].lower()
    return word[0] if is_like_dice(word[0]) or len(lower) != len(word[0]) else lower
