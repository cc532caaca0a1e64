"""A move's `when` lines as one sentence, the same wherever it is shown."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from rulewright.i18n.languages import guess_language
from rulewright.i18n.phrase import Phrase, tr


def trigger(lines: Iterable[str], say: Callable[[Phrase], str]) -> str:
    """It gets a "When" unless it was written with one, or is in another script than that word."""
    when = "; ".join(lines)
    opening = say(tr("When {trigger}", trigger="")).strip()
    has_opening = when.casefold().startswith(opening.casefold())
    if when and not has_opening and guess_language(when) == guess_language(opening):
        return say(tr("When {trigger}", trigger=when))
    return when[:1].upper() + when[1:]
