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

_MOST_VALUES = 30
_SEEN = {
    "compiler/workings.py": "The name of a function, where a story shows how a number came about",
    "cli/play/dialogue.py": "In a question at the terminal",
    "web/": "In the page",
    "sheet/": "On the handout",
}
_IN_STORY = "In a move's story or question"
# Both are without spaces, since other programs wrap notes.
_FIXED = frozenset("".join(note.split()) for note in (*_SEEN.values(), _IN_STORY))
_MADE = re.compile(r"Pluralforms:(?:[a-z]+\([\d,…]+\),?)+\.|Aselecton\{[^{}]+\}canname:[\w,・-]+\.")


def hints(program: Program, original: Original, language: str) -> Iterator[str]:
    if original.message.pack == TOOL:
        files = files_of_words().get(original.message.source, ())
        if any(it.startswith(("runtime/", "i18n/", "game/", "compiler/lower")) for it in files):
            yield _IN_STORY
        else:
            yield from (note for at, note in _SEEN.items() if any(f.startswith(at) for f in files))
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
