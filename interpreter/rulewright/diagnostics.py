"""What is wrong, where, and how to mend it: one value for the terminal, JSON and the API."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from rulewright import alphabets
from rulewright.i18n.phrase import Joined, Phrase, tr
from rulewright.i18n.voice import ENGLISH, Voice
from rulewright.source import Grid, Span

Severity = Literal["error", "warning"]


@dataclass(frozen=True, slots=True)
class Fix:
    """An edit that mends a fault: `text` in place of `span`."""

    span: Span
    text: str


@dataclass(slots=True)
class _Mending(Phrase):
    fix: Fix | None = None


def with_fix(hint: Phrase, fix: Fix | None) -> Phrase:
    """A hint and its edit travel as one, so that whoever rewords the hint drops the edit."""
    return _Mending(hint.message, hint.values, fix) if fix else hint


def fix_of(hint: Phrase) -> Fix | None:
    return hint.fix if isinstance(hint, _Mending) else None


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """A fault or a warning. `span` is None when the cause is not in a file, as with an argument."""

    code: str
    span: Span | None
    problem: Phrase
    repair: Phrase
    severity: Severity = "error"
    related: tuple[Span, ...] = ()
    voice: Voice | None = field(default=None, compare=False, repr=False)

    @property
    def message(self) -> str:
        problem = self.problem
        if self.span and isinstance(grid := self.span.source, Grid):
            row, column = self.span.coordinates
            problem = tr(
                "row {row}, column {column}: {problem}",
                row=str(row),
                column=grid.column_name(column),
                problem=problem,
            )
        return (self.voice or ENGLISH).say(problem)

    @property
    def hint(self) -> str:
        return (self.voice or ENGLISH).say(self.repair)

    @property
    def fix(self) -> Fix | None:
        """The hint as an edit, which is always in the file of `span`. A spreadsheet gets none."""
        fix = fix_of(self.repair)
        if fix and isinstance(fix.span.source, Grid):
            return None
        return fix if fix and self.span and fix.span.source is self.span.source else None

    @property
    def file(self) -> str | None:
        return self.span.source.name if self.span else None

    @property
    def line(self) -> int | None:
        return self.span.coordinates[0] if self.span else None

    @property
    def column(self) -> int | None:
        return self.span.coordinates[1] if self.span else None

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}: " if self.span else ""
        return f"{place}{self.severity}[{self.code}]: {self.message} ({self.hint})"


class RulewrightError(Exception):
    """Something was wrong with what Rulewright was given. `diagnostics` says what."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = list(diagnostics)

    def __str__(self) -> str:
        return "\n".join(str(diagnostic) for diagnostic in self.diagnostics)


class PackError(RulewrightError):
    """A pack's files have faults."""


class InputError(RulewrightError):
    """A wrong pack name, move, argument, die, draw or answer. The game is unchanged."""


def wrong_input(code: str, problem: Phrase, repair: Phrase, span: Span | None = None) -> InputError:
    return InputError(Diagnostic(code, span, problem, repair))


class Report:
    """Collects diagnostics, keeping one of each code at a place."""

    def __init__(self) -> None:
        self._found: dict[object, Diagnostic] = {}

    def add(self, *diagnostics: Diagnostic) -> None:
        for found in diagnostics:
            span = found.span
            place = (span.source.name, span.start) if span else found.message
            self._found.setdefault((found.code, place), found)

    def error(
        self, code: str, span: Span | None, problem: Phrase, repair: Phrase, *related: Span
    ) -> None:
        self.add(Diagnostic(code, span, problem, repair, "error", related))

    def warn(
        self, code: str, span: Span | None, problem: Phrase, repair: Phrase, *related: Span
    ) -> None:
        self.add(Diagnostic(code, span, problem, repair, "warning", related))

    @property
    def has_errors(self) -> bool:
        return any(found.severity == "error" for found in self._found.values())

    def __iter__(self) -> Iterator[Diagnostic]:
        def order(found: Diagnostic) -> tuple[str, int]:
            return (found.span.source.name, found.span.start) if found.span else ("", 0)

        return iter(sorted(self._found.values(), key=order))


def loosely(word: str) -> str:
    """A word as people may type it: in any letter case or width, and with е for ё."""
    return unicodedata.normalize("NFKC", word).casefold().replace("ё", "е").strip()


def nearest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    by_loose_form = {loosely(name): name for name in known}
    typed = loosely(word)[:100]
    close = get_close_matches(typed, list(by_loose_form), n=1, cutoff=0.6)
    if not close and len(typed) >= 3:
        close = [name for name in by_loose_form if name.startswith(typed)]
    return by_loose_form[close[0]] if close else None


def listed(names: Iterable[object], most: int = 12) -> Joined:
    """Names in backticks, for a message."""
    quoted = [f"`{name}`" for name in names]
    return Joined(tuple(quoted if len(quoted) <= most else [*quoted[:most], "…"]), ", ")


def new_name(word: str, known: Collection[str], renames: Iterable[tuple[str, str]]) -> str | None:
    """The one of `known` that used to be called `word`. `renames` has each old name and its new."""
    return next((new for old, new in renames if old == word and new in known), None)


def _respelt(word: str, name: str, at: Span | None) -> Fix | None:
    """`at` may be wider than the word, as a path or a quoted value is."""
    if at is None:
        return None
    found = list(re.finditer(rf"(?<![\w・]){re.escape(word)}(?![\w・])", at.text))
    if len(found) == 1:
        return Fix(Span(at.source, at.start + found[0].start(), at.start + found[0].end()), name)
    is_the_word = re.fullmatch(r"""[^\s."']+""", at.text)  # in another spelling
    return Fix(at, name) if is_the_word else None


def did_you_mean(name: str, at: Span | None = None) -> Phrase:
    return with_fix(tr("did you mean `{name}`?", name=name), Fix(at, name) if at else None)


def now_called(old: str, new: str, at: Span | None = None) -> Phrase:
    hint = tr("did you mean `{name}`? That is what `{typed}` is called now", name=new, typed=old)
    return with_fix(hint, _respelt(old, new, at))


def suggest(
    word: str,
    known: Iterable[str],
    otherwise: Phrase | None = None,
    renames: Iterable[tuple[str, str]] = (),
    at: Span | None = None,
) -> Phrase:
    """The hint for a word that is not one of `known`. If it is written `at`, a guess has a fix."""
    names = list(dict.fromkeys(known))
    if new := new_name(word, names, renames):
        return now_called(word, new, at)
    if twin := next((name for name in names if alphabets.look_alike(word, name)), None):
        hint = tr(
            "did you mean `{name}`? It looks the same, but one has a Cyrillic letter where the"
            " other has a Latin one",
            name=twin,
        )
        return with_fix(hint, _respelt(word, twin, at))
    close, mixed = nearest(word, names), alphabets.mixed_words(word)
    fix = None if close is None else _respelt(word, close, at)
    if mixed and not (close and alphabets.mixed_words(close)):
        retype = alphabets.strangers(mixed[0][0])
        hint = tr("{retype}; did you mean `{name}`?", retype=retype, name=close)
        return with_fix(hint, fix) if close else retype
    if close is not None:
        return with_fix(did_you_mean(close), fix)
    if otherwise is not None:
        return otherwise
    if not names:
        return tr("there are none to choose from, so leave it out")
    return tr("use one of {names}", names=listed(names))
