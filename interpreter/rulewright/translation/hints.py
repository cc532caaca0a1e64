"""Notes on what a translator cannot tell from a wording: the plural forms of their language, the
values that a placeholder takes, and where one of the tool's own words is seen."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulewright.i18n.languages import plural_numbers
from rulewright.i18n.phrase import TOOL
from rulewright.i18n.template import placeholders
from rulewright.ir import types
from rulewright.ir.program import Program
from rulewright.translation.originals import Original
from rulewright.translation.tool_words import files_of_words
from rulewright.translation.uses import WHEN

_MOST_VALUES = 30
# A note for the words of some files, those that players see most coming first
_SEEN = {
    "In a move's story or question": ("runtime/", "i18n/", "game/", "compiler/lower"),
    "The name of a function, where a story shows how a number came about": ("compiler/workings",),
    "On the handout": ("sheet/",),
    "In the page": ("web/",),
    "At the terminal": ("cli/play/",),
}
_AFTER_WHEN = "It follows the word “When”"
# Both are without spaces, since other programs wrap notes.
_FIXED = frozenset("".join(note.split()) for note in (*_SEEN, _AFTER_WHEN))
_MADE = re.compile(r"Pluralforms:(?:[a-z]+\([\d,…]+\),?)+\.|Aselecton\{[^{}]+\}canname:[\w,・-]+\.")


def where_seen(word: str) -> tuple[int, str]:
    """For one of the tool's messages, its rank and its note, which is blank if players see none."""
    files = files_of_words().get(word, ())
    ranked = enumerate(_SEEN)
    seen = (it for it in ranked if any(name.startswith(_SEEN[it[1]]) for name in files))
    return next(seen, (len(_SEEN), ""))


def hints(program: Program, original: Original, language: str) -> Iterator[str]:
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
                yield f"A select on {{{found.path}}} can name: {', '.join(values)}."


def _plural_forms(language: str) -> str:
    forms = (
        f"{form} ({', '.join(map(str, numbers[:3]))}{'…' * (len(numbers) > 3)})"
        for form, numbers in sorted(plural_numbers(language).items(), key=lambda it: it[1][:2][-1])
    )
    return f"Plural forms: {', '.join(forms)}."


def is_a_hint(unspaced: str) -> bool:
    return unspaced in _FIXED or bool(_MADE.fullmatch(unspaced))
