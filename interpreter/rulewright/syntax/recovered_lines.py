"""What takes the place of a line that cannot be read, so that its neighbours are still checked."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.syntax.tokens import PREFIXES, Line, Token

# `@` is the name that the broken line declares, and `?` is ast.BROKEN.
_SHAPES = {
    "if": "if ?",
    "elif": "elif ?",
    "else": "else",
    "end": "end",
    "while": "while ?",
    "for": "for ? in ?",
    "match": "match ?",
    "case": "case ?",
    "choose": "choose ?",
    "spend": "spend ?",
    "option": "option ?",
    "on": "on ?",
    "let": "let @ = ?",
    "require": "require ?",
    "when": "when",
    "about": "when",
    "move": "move @ ( ? : ? )",
    "check": "check @ ( ? : ? )",
    "rule": "rule @ ( ? : ? ) -> ?",
    "action": "action @ ( ? : ? )",
    "event": "event @ ( ? : ? )",
    "upon": "upon ?",
    "entity": "entity @",
    "enum": "enum @",
    "deck": "deck @",
    "module": "module @",
    "role": "role @",
    "state": "state @ : ?",
    "card": "card @ in ?",
    "tile": "tile @ in ?",
    "entry": "entry ?",
    "strategy": "strategy @ ( ? : ? )",
    "prefer": "prefer ?",
    "before": "before ?",
    "after": "after ?",
    "ability": "ability @ of ?",
    "preset": "preset @ of ?",
    "invariant": "invariant @ : ?",
}
_ANYWHERE = ("? ( )", "? : ?", "? = ?", "?", "case ?", "option ?", "on ?", "needs ?", "prefer ?")


def stand_ins(line: Line, block: Line | None) -> Iterator[list[str | Token]]:
    """Candidates, best first. The first that the grammar accepts is used."""
    if block and block.keyword == "enum" and (members := _members(line)):
        yield members
    if block and block.keyword == "table":
        yield ["?", ":", "?"]
        yield ["?"]
    prefix: list[str | Token] = [line.word(0)] if line.word(0) in PREFIXES else []
    word = "elif" if (line.word(0), line.word(1)) == ("else", "if") else line.word(len(prefix))
    name_at = len(prefix) + 1
    name = line.tokens[name_at] if line.word(name_at)[:1].isidentifier() else "?"
    shape = _SHAPES.get(word)
    if prefix == ["extend"] and word in ("move", "check", "rule"):
        shape = f"{word} ?"
    if word == "entry" and any(token.text == ":" for token in line.tokens[:-1]):
        shape = "entry ? : ? ( )"
    if shape is None and line.word(2) == "=":  # a misspelt `let`, or `var`
        shape = _SHAPES["let"]
    if (word, line.word(1)) == ("shown", "as"):
        yield [word, "as", Token("TEXT", '""', line.span)]
    elif shape == "when":
        yield [word, Token("TEXT", '""', line.span)]
    elif shape and line.word(name_at) not in ("=", "+=", "-=", "."):
        yield [*prefix, *(name if part == "@" else part for part in shape.split())]
    for shape in _ANYWHERE:
        yield list(shape.split())


def _members(line: Line) -> list[str | Token]:
    """The names that a broken line of an enum starts its entries with, between commas."""
    words: list[str | Token] = []
    for at, token in enumerate(line.tokens):
        if token.text[:1].isidentifier() and (at == 0 or line.word(at - 1) == ","):
            words += [",", token]
    return words[1:]
