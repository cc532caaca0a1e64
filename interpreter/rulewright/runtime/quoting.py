"""Texts that grow by quoting what they were, as in `tale = "{tale} And then…"`."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.i18n.phrase import Phrase, Shown, Text

LONG = 200  # characters. Inside another text, a longer one is kept as its phrase alone


def phrase_of(text: Shown) -> Phrase:
    phrase = text.phrase if isinstance(text, Text) else text
    assert isinstance(phrase, Phrase)
    return phrase


def path_to(quoted: Text, text: Text) -> list[str] | None:
    """The placeholders that lead from a text to another inside it."""
    phrases: list[tuple[Phrase, list[str]]] = [(text.phrase, [])]
    while phrases:
        phrase, path = phrases.pop()
        for key, value in phrase.values.items():
            if value is quoted:
                return [*path, key]
            if isinstance(value, Text | Phrase):
                phrases.append((phrase_of(value), [*path, key]))
    return None


def quoted_at(text: Shown, path: Sequence[str]) -> Phrase:
    for key in path:
        text = phrase_of(text).values[key]
    return phrase_of(text)


def replaced(phrase: Phrase, path: Sequence[str], by: Shown) -> Phrase:
    if len(path) > 1:
        inner = phrase.values[path[0]]
        by = replaced(phrase_of(inner), path[1:], by)
        if isinstance(inner, Text) and len(inner) <= LONG:
            by = Text(inner, by)
    return Phrase(phrase.message, {**phrase.values, path[0]: by})
