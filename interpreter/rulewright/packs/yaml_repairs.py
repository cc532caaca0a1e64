"""The repair for a YAML syntax error, from the parser's own account of it."""

from __future__ import annotations

import re

from rulewright.i18n.phrase import Phrase, tr
from rulewright.source import Span

_KEY_AND_VALUE = re.compile(r"\s*(?:- +)?([\w.-]+): +(\S.*?)\s*")
_LONGEST_EXAMPLE = 80


def yaml_repair(account: str, place: Span, opening: Span) -> Phrase | None:
    """`opening` is the start of whatever the parser was reading when it failed at `place`."""
    if "escape" in account:
        return tr("between double quotes, write each backslash twice")
    if "quoted scalar" in account:
        return tr("close the quote that opens on line {line}", line=opening.line)
    if "parsing a flow" in account and opening.text in ("[", "{"):
        return tr(
            "close the `{opener}` of line {line} with `{closer}`, and put commas between its items",
            opener=opening.text,
            line=opening.line,
            closer="]" if opening.text == "[" else "}",
        )
    if "simple key" in account:
        return tr("on line {line}, put a `:` and a space after the key", line=opening.line)
    line = place.source.line_text(place.line)
    pair = _KEY_AND_VALUE.fullmatch(line) if len(line) <= _LONGEST_EXAMPLE else None
    if pair and place.column > pair.start(2):
        quoted = (
            "'{}'".format(pair[2].replace("'", "''"))
            if '"' in pair[2] or "\\" in pair[2]
            else f'"{pair[2]}"'
        )
        return tr("put the text in quotes: `{example}`", example=f"{pair[1]}: {quoted}")
    if "mapping values" in account:
        return tr("line this key up with the one above it; that one may lack a space after its `:`")
    if "parsing a block" in account:
        return tr(
            "line this up with the others of its list or group, which starts on line {line}",
            line=opening.line,
        )
    return None
