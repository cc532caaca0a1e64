"""Notes on what a translator cannot tell from a wording: the plural forms of their language, the
values that a placeholder takes, and where one of the tool's own words is seen."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulewright.i18n.languages import plural_numbers
from rulewright.i18n.phrase import TOOL, Phrase, tr
from rulewright.i18n.template import placeholders
from rulewright.ir import types
from rulewright.ir.program import Program
from rulewright.translation.originals import Original, unspaced
from rulewright.translation.tool_words import files_of_words
from rulewright.translation.uses import WHEN

_MOST_VALUES = 30
# A note for the words of some files, those that players see most coming first
_SEEN = (
    (tr("In a move's story or question"), ("runtime/", "i18n/", "game/", "compiler/lower")),
    (
        tr("The name of a function, where a story shows how a number came about"),
        ("compiler/workings",),
    ),
    (tr("On the handout"), ("sheet/",)),
    (tr("In the page"), ("web/",)),
    (tr("At the terminal"), ("cli/play/",)),
)
_AFTER_WHEN = tr("It follows the word “When”")
# Both are without spaces, since other programs wrap notes.
_FIXED = frozenset(
    unspaced(it.message.source) for it in (*(note for note, _ in _SEEN), _AFTER_WHEN)
)
_MADE = re.compile(r"Pluralforms:(?:[a-z]+\([\d,…]+\),?)+\.|Aselecton\{[^{}]+\}canname:[\w,・-]+\.")


def where_seen(word: str) -> tuple[int, Phrase | None]:
    """For one of the tool's messages, its rank, and its note if players see it."""
    files = files_of_words().get(word, ())
    for rank, (note, places) in enumerate(_SEEN):
        if any(name.startswith(places) for name in files):
            return rank, note
    return len(_SEEN), None


def hints(program: Program, original: Original, wording: str, language: str) -> Iterator[Phrase]:
    """`wording` is what the translator is shown, which may be a translation itself."""
    if original.message.pack == TOOL and (note := where_seen(original.message.source)[1]):
        yield note
    if original.use == WHEN:
        yield _AFTER_WHEN
    for found in placeholders(original.read(original.message.source)):
        type = types.present(original.values.get(found.path, types.UNKNOWN))
        if found.kind == "plural":
            yield _plural_forms(language)
        elif isinstance(type, types.Enum):
            values = program.enums[type.name].members
            if len(values) <= _MOST_VALUES:
                path, names = f"{{{found.path}}}", ", ".join(values)
                yield tr("A select on {path} can name: {names}.", path=path, names=names)
    if any(found.kind == "plural" for found in placeholders(original.read(wording))):
        yield _plural_forms(language)


def _plural_forms(language: str) -> Phrase:
    forms = (
        f"{form} ({', '.join(map(str, numbers[:3]))}{'…' * (len(numbers) > 3)})"
        for form, numbers in sorted(plural_numbers(language).items(), key=lambda it: it[1][:2][-1])
    )
    return tr("Plural forms: {forms}.", forms=", ".join(forms))


def is_a_hint(note: str) -> bool:
    """The note is unspaced."""
    return note in _FIXED or bool(_MADE.fullmatch(note))
