"""A pack's own text, with words in place of the values that only play would give."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rulewright.i18n.phrase import Named, Phrase, Shown
from rulewright.i18n.template import Placeholder, Template, parse_template
from rulewright.ir import typed
from rulewright.sheet.formulas import UNKNOWN
from rulewright.sheet.labels import BLANK, LONGEST

if TYPE_CHECKING:
    from rulewright.sheet.terms import Terms


def text(terms: Terms, node: typed.Wording) -> str:
    """Where a `select` depends on play, every form is given, since any one alone may be false."""
    values = {path: _placeholder(terms, value) for path, value in node.values}
    open = {path for path, value in node.values if terms.value(value) is UNKNOWN}
    template = parse_template(terms.labels.voice.wording(node.message).source)
    cases = [
        values | {part.path: Named(key, values[part.path])}
        for part in _selects(template)
        if part.path in open
        for key in part.branches
    ]
    forms = dict.fromkeys(terms.say(Phrase(node.message, each)) for each in cases or [values])
    return " / ".join(forms).replace(f"{BLANK}.", BLANK)


def _selects(template: Template) -> Iterator[Placeholder]:
    for part in template:
        if not isinstance(part, str):
            if part.kind == "select":
                yield part
            for branch in part.branches.values():
                yield from _selects(branch)


def _placeholder(terms: Terms, node: typed.Expr) -> Shown:
    """Its value, or the label of what it stands for, in brackets."""
    labels = terms.labels
    if (value := terms.value(node)) is not UNKNOWN:
        if isinstance(value, int) or value is None:
            return value
        return Named(str(value), labels.constant(node.type, value))
    if isinstance(node, typed.Stored) and node.owner and node.field.name == "name":
        node = node.owner
    words = terms.words(node) or labels.kind(node.type)
    if not words and isinstance(node, typed.Local):
        words = labels.written(node.key.partition("#")[0])
    return f"[{words}]" if words and len(words) <= LONGEST else BLANK
