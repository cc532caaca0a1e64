"""A quick look for nesting that is far past the limit, so that a large pack need not be parsed.

The parser is what enforces the limit. This finds only what the parser would refuse as well.
"""

from __future__ import annotations

import re

from rulewright import limits
from rulewright.diagnostics import Diagnostic
from rulewright.source import Source, Span
from rulewright.syntax import errors
from rulewright.syntax.normalize import fold

_MARK = re.compile(
    r"(?P<open>[(\[])|(?P<close>[)\]])|\n *(?:(?P<end>end *$)"
    r"|(?P<block>(?:if|while|for|match|choose|spend) +[\w(\[](?![^\n]*\bthen\b))"
    r"|(?P<declaration>(?:move|check|rule|upon) +\w))",
    re.M,
)


def too_deep(source: Source) -> Diagnostic | None:
    brackets = blocks = 0
    for found in _MARK.finditer(fold(source.text).text):
        kind = found.lastgroup
        if kind == "end":
            brackets, blocks = 0, max(blocks - 1, 0)
        elif kind == "declaration":
            brackets = blocks = 0
        elif kind == "close":
            brackets = max(brackets - 1, 0)
        else:
            blocks += kind == "block" and not brackets
            brackets += found[0][-1] in "(["
            if brackets + blocks > limits.PARSER_DEPTH:
                return errors.deep_nesting(Span(source, found.end() - 1, found.end()))
    return None
