"""Completion: the names that fit at the cursor, nearest first, then the keywords."""

from __future__ import annotations

from collections.abc import Iterator

from lsprotocol import types as lsp

from rulewright.i18n.voice import Voice
from rulewright.lsp import names
from rulewright.lsp.documents import Buffer, Desk
from rulewright.lsp.meanings import Meaning
from rulewright.lsp.sight import Sight, sight_at
from rulewright.syntax import ast
from rulewright.syntax.partial import CURSOR, read_at


def completions(desk: Desk, buffer: Buffer, offset: int, voice: Voice) -> list[lsp.CompletionItem]:
    unfinished = read_at(buffer.source, offset)
    if unfinished is None:
        return []
    sight = sight_at(desk, buffer, unfinished.file, unfinished.word.start + 1)
    keywords = [Meaning(word, lsp.CompletionItemKind.Keyword, "") for word in unfinished.keywords]
    offered: dict[str, Meaning] = {}
    for found in (*(_visible(sight) if sight else ()), *keywords):
        offered.setdefault(found.name + found.suffix, found)
    replaced = desk.range(unfinished.word)
    return [
        lsp.CompletionItem(
            label=text.strip(),
            kind=found.kind,
            detail=found.signature or None,
            documentation=label
            if (label := voice.say(found.label or found.name)) != found.name
            else None,
            sort_text=f"{at:05}",
            text_edit=lsp.TextEdit(replaced, text),
        )
        for at, (text, found) in enumerate(offered.items())
    ]


def _visible(sight: Sight) -> Iterator[Meaning]:
    """Without what belongs to a module that this line cannot count on."""
    scope = sight.lookout.scope
    for found in () if names.is_new(sight) else names.candidates(sight):
        is_hidden = scope and found.origin and not scope.context.sees(scope.origin, found.origin)
        if not is_hidden and found.name not in (CURSOR, ast.BROKEN):
            yield found
