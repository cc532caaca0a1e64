"""Turning lines into a token stream that Lark is sure to accept, reporting what had to change.

The grammar's own tables are run over each line, without building anything. That gives two things.

Keywords are settled by context. A word is a keyword only where the grammar has a place for it
and the next token fits; otherwise it is a name. So `card.reveal(hero)` and `let state = 1` work,
and a later release can add words without breaking a pack.

Mistakes stay apart. A line that cannot be read is reported once and replaced by a stand-in of
the same shape. A missing or surplus `end` is repaired, and indentation, which means nothing to
the language, is used to guess which block the author meant. After such a guess the declaration
is marked as garbled, and nothing more is said about its structure.
"""

from __future__ import annotations

from dataclasses import dataclass

from rulewright import limits
from rulewright.diagnostics import Diagnostic, Report, nearest
from rulewright.source import Source, Span
from rulewright.syntax import ast, errors
from rulewright.syntax.grammar import Stack, grammar
from rulewright.syntax.lines import logical_lines
from rulewright.syntax.recovered_lines import stand_ins
from rulewright.syntax.tokens import Line, Token

# Where a word could be read either way, as in `not (a)`, these are keywords and the rest names.
_ALWAYS_KEYWORDS = frozenset(
    "true false none not end if elif while match return require choose"
    " one any optional hidden seldom secretly".split()
)
# These are keywords before a space, as in `delete (a)`, and names against a bracket: `delete(a)`.
_KEYWORDS_WHEN_SPACED = frozenset("delete say pay spend limit".split())
_CONTINUERS = frozenset("elif else case option on action entry".split())
_DECLARERS = frozenset(
    "move check rule entity enum state role event upon deck card tile invariant module"
    " replace extend remove table preset presets cards ability before after players"
    " strategy hidden".split()
)
_HEADINGS = (*sorted(_DECLARERS - {"remove", "presets", "cards", "players", "hidden"}), "action")

ReadLine = tuple[Line, list[Token], int]  # with what it was read as, and the blocks open after it


@dataclass(frozen=True)
class _Mark:
    """Everything needed to return to the start of a line."""

    stack: Stack
    length: int
    blocks: tuple[Line, ...]


def _moves_cards(tokens: list[Token]) -> bool:
    """`deal(3) from a into b` is a statement, and `deal(3)` a call."""
    words = iter(token.text for token in tokens)
    return "from" in words and "into" in words


class Recognizer:
    def __init__(self, report: Report) -> None:
        self.grammar = grammar()
        self.report = report
        self.lines: list[ReadLine] = []
        self.tokens: list[Token] = []
        self.garbled: list[int] = []  # offsets at which the blocks had to be guessed
        self.lost: set[str] = set()
        self.stack = self.grammar.start
        self.blocks: tuple[Line, ...] = ()
        self.last_end: tuple[Line, _Mark] | None = None
        self.unclosed: Line | None = None  # a block whose `end` is indented as an outer one's
        self.surplus: Line | None = None  # an `end` indented deeper than the block it closes
        self.doubtful = False  # this declaration's structure can no longer be trusted
        self.skipping = False
        self.late_ends = 0  # of blocks closed early, because a declaration was written inside them

    def read(self, line: Line) -> None:
        declares = self._declares(line)
        if declares and self._among_steps() and line.indent > self.blocks[-1].indent:
            declares = False  # meant as a step, rather than a sign that an `end` is missing
            self.lost.add(line.word(1))
        if declares:
            if not self._opens(self.stack, line):
                self._close_blocks_before(line)
            self.doubtful = self.skipping = False
            self.unclosed = self.surplus = None
        elif self.skipping:
            self.skipping = not (self._closes_module(line) and self._feed(line, line.tokens))
            return
        if line.fault is None and self._feed(line, line.tokens):
            return
        if line.word(0) == "end" and len(line.tokens) == 1 and not line.fault:
            self._misplaced_end(line)
        elif not self._repair_structure(line) or line.fault or not self._feed(line, line.tokens):
            self._stand_in(line, declares)

    def read_file(self, source: Source) -> ast.File:
        limits.reserve_stack()
        for line in logical_lines(source):
            first = len(self.tokens)
            self.read(line)
            self.lines.append((line, self.tokens[first:], len(self.blocks)))
        end = Span(source, len(source.text), len(source.text))
        if self.skipping:
            self.doubtful = True
        while self.blocks:
            self._insert_end(end)
        return ast.File(self.grammar.built(self.tokens, end), frozenset(self.lost))

    # Reading a line

    def _kind(self, stack: Stack, tokens: list[Token], at: int) -> str:
        """Whether the token at `at` is its keyword or a name."""
        token, step = tokens[at], self.grammar.step
        if token.text not in self.grammar.keywords:
            return token.type
        as_keyword, as_name = step(stack, token.type), step(stack, "NAME")
        if not as_keyword or not as_name:
            return "NAME" if as_name else token.type
        following = ["NL"] if at + 1 == len(tokens) else [tokens[at + 1].type]
        if at + 1 < len(tokens) and tokens[at + 1].text in self.grammar.keywords:
            following.append("NAME")
        if not any(step(as_name, kind) for kind in following):
            return token.type
        fits = any(step(as_keyword, kind) for kind in following)
        spaced = at + 1 < len(tokens) and tokens[at + 1].span.start > token.span.end
        wins = token.text in _ALWAYS_KEYWORDS or (spaced and token.text in _KEYWORDS_WHEN_SPACED)
        wins = wins or (token.text in ("put", "deal") and _moves_cards(tokens[at:]))
        if token.text == "require" and following == ["TEXT"]:  # a deck's field, with its label
            wins = [it.text for it in tokens[at + 2 : at + 3]] != [":"]
        wins = wins or (token.text == "about" and self._is_a_note_among_fields(tokens, at))
        return token.type if fits and wins else "NAME"

    def _is_a_note_among_fields(self, tokens: list[Token], at: int) -> bool:
        """With more after its text, `about` is a field with a label."""
        is_inside = bool(self.blocks) and self.blocks[-1].keyword in ("entity", "deck")
        return is_inside and at == 0 and [it.type for it in tokens[1:]] == ["TEXT"]

    def _try(
        self, stack: Stack, line: Line, tokens: list[Token], stop: int | None = None
    ) -> tuple[Stack, list[Token]]:
        """Run as much of a line as fits. All of it did if the last token returned is an NL.

        With `stop`, only so many tokens are run, and the line is left open.
        """
        taken: list[Token] = []
        for at, token in enumerate(tokens[:stop]):
            kind = self._kind(stack, tokens, at)
            moved = self.grammar.step(stack, kind)
            if not moved or (moved[2] > limits.PARSER_DEPTH and kind != "END"):
                return stack, taken
            stack = moved
            taken.append(token if kind == token.type else Token(kind, token.text, token.span))
        if stop is None and (moved := self.grammar.step(stack, "NL")):
            return moved, [*taken, Token("NL", "", line.span)]
        return stack, taken

    def _feed(self, line: Line, tokens: list[Token]) -> bool:
        stack, taken = self._try(self.stack, line, tokens)
        if len(taken) <= len(tokens):
            return False
        before = _Mark(self.stack, len(self.tokens), self.blocks)
        self.stack = stack
        self.tokens += taken
        self.last_end = (line, before) if taken[0].type == "END" else None
        self._track_blocks(line, taken)
        return True

    def _track_blocks(self, line: Line, taken: list[Token]) -> None:
        first = taken[1].type if taken[0].type in ("REPLACE", "HIDDEN") else taken[0].type
        is_one_line = first in ("ACTION", "ENTRY") and not self._among_steps()
        if first == "TABLE":
            is_one_line = taken[-3].type == "FROM"
        is_row = first == "IF" and self.blocks[-1].keyword == "table"
        if first in self.grammar.openers and not (is_one_line or is_row):
            self.blocks += (line,)
        elif self.blocks and (first == "END" or first.lower() in _CONTINUERS):
            if line.indent < self.blocks[-1].indent:
                self.unclosed = self.unclosed or self.blocks[-1]
            if first == "END":
                if line.indent > self.blocks[-1].indent:
                    self.surplus = self.surplus or line
                self.blocks = self.blocks[:-1]

    def _declares(self, line: Line) -> bool:
        return line.word(0) in _DECLARERS and self._starts_with_keyword(line)

    def _starts_with_keyword(self, line: Line) -> bool:
        """`card torch …` declares a card, where `card = …` and `card: text` do not."""
        second = line.word(1)
        is_name = second[:1].isidentifier() and second not in ("was", "weight")
        is_name = is_name or (line.word(0) == "players" and second.isdecimal())
        return is_name and line.tokens[1].type != "TEXT"

    def _opens(self, stack: Stack, line: Line) -> bool:
        """Whether the line's first word may stand here as a keyword."""
        return bool(line.tokens) and bool(self.grammar.step(stack, line.tokens[0].type))

    def _closes_module(self, line: Line) -> bool:
        closes = line.word(0) == "end" and bool(self.blocks)
        return closes and line.indent <= self.blocks[-1].indent

    # Repairing

    def _structural(self, fault: Diagnostic) -> None:
        if not self.doubtful:
            self.report.add(fault)
        self.doubtful = True
        if self.tokens:
            self.garbled.append(self.tokens[-1].span.start)

    def _word(self, kind: str, text: str, span: Span) -> Token:
        return Token(kind, text, Span(span.source, span.start, span.start))

    def _insert_end(self, place: Span) -> None:
        self._structural(errors.missing_end(self.unclosed or self.blocks[-1]))
        self._force_end(place)

    def _force_end(self, place: Span) -> None:
        """Close exactly one block, however deep. The loops that call this end because of that."""
        words = [("END", "end"), ("NL", "")]
        if not self.grammar.step(self.stack, "END"):  # a `choose` with no option yet
            words = [("OPTION", "option"), ("NAME", ast.BROKEN), ("NL", ""), *words]
        for kind, text in words:
            moved = self.grammar.step(self.stack, kind)
            assert moved
            self.stack = moved
            self.tokens.append(self._word(kind, text, place))
        self.blocks, self.last_end = self.blocks[:-1], None

    def _close_blocks_before(self, line: Line) -> None:
        while self.blocks and not self._opens(self.stack, line):
            self.late_ends += line.indent > self.blocks[-1].indent
            self._insert_end(line.span)

    def _misplaced_end(self, line: Line) -> None:
        if self.blocks:
            self._structural(errors.no_options(self.blocks[-1]))
            self._force_end(line.span)
        elif self.late_ends:
            self.late_ends -= 1
        else:
            self._structural(errors.surplus_end(self.surplus or line))

    def _repair_structure(self, line: Line) -> bool:
        """Mend a missing or surplus `end` that keeps a good line from fitting."""
        word = line.word(0)
        continues = word in _CONTINUERS and line.word(1) not in ("=", "+=", "-=", ".")
        if self._opens(self.stack, line) or not (continues or self._between_declarations()):
            return False
        if self.last_end:
            end, before = self.last_end
            _, taken = self._try(before.stack, line, line.tokens)
            if len(taken) > len(line.tokens) and (continues or self.surplus or line.indent > 1):
                self.stack, self.blocks = before.stack, before.blocks
                del self.tokens[before.length :]
                self._structural(errors.surplus_end(self.surplus or end, line))
                return True
        stack: Stack | None = self.stack
        for depth in range(1, len(self.blocks) if continues else 0):
            stack = stack and self.grammar.step(stack, "END")
            stack = stack and self.grammar.step(stack, "NL")
            if stack and self._opens(stack, line):
                for _ in range(depth):
                    self._insert_end(line.span)
                return True
        return False

    def _between_declarations(self) -> bool:
        return bool(self.grammar.step(self.stack, "MOVE"))

    def _among_steps(self) -> bool:
        return bool(self.grammar.step(self.stack, "SAY"))

    def _stand_in(self, line: Line, declares: bool) -> None:
        stack, taken = self._try(self.stack, line, line.tokens)
        if len(taken) > len(line.tokens) and not line.fault:
            return  # a repair made room for it, and it has been fed
        accepts, depth = self.grammar.accepts, stack[2]
        fault = line.fault or (self.blocks and errors.wrong_row(line, self.blocks[-1])) or None
        fault = fault or errors.unexpected(
            line, len(taken), accepts(stack), accepts(self.stack), depth
        )
        misplaced = not taken or (len(taken) == 1 and line.word(0) in _CONTINUERS)
        if misplaced and not line.fault and (self.doubtful or line.word(0) in _CONTINUERS):
            self._structural(fault)
        else:
            self.report.add(fault)
        if fault.code == "too-deep" and depth - self.stack[2] < limits.PARSER_DEPTH // 2:
            self._abandon(line, fault)
            return
        if self._feed_respelt(line):
            return
        if line.word(0) == "module" and not declares:
            self.lost.update(token.text for token in line.tokens[:3])
        elif self._between_declarations() and not declares:
            self.skipping = line.word(0) not in ("about", "needs", "excludes", "let")
            self.lost.update(token.text for token in line.tokens[:3])
            return
        for words in stand_ins(line, self.blocks[-1] if self.blocks else None):
            tokens = [self._stand_in_token(word, line) for word in words]
            if self._feed(line, tokens):
                self.doubtful = self.doubtful or errors.may_hide_a_block(line)
                return
        self.skipping = self._between_declarations()
        self.lost.update(token.text for token in line.tokens[:3] if self.skipping)
        self._structural(fault)

    def _feed_respelt(self, line: Line) -> bool:
        """Take a heading whose only fault is a misspelt first word for what was meant."""
        meant = nearest(line.word(0), _HEADINGS)
        if meant is None or line.fault or line.word(0) in self.grammar.keywords:
            return False
        word = Token(self.grammar.keywords[meant], meant, line.tokens[0].span)
        respelt = Line([word, *line.tokens[1:]], line.span)
        fits = self._opens(self.stack, respelt) and self._starts_with_keyword(respelt)
        return fits and self._feed(respelt, respelt.tokens)

    def _abandon(self, line: Line, fault: Diagnostic) -> None:
        """Give up on the rest of a declaration whose blocks nest too deeply."""
        self._structural(fault)
        while not self._between_declarations():
            self._force_end(line.span)
        self.skipping = True

    def _stand_in_token(self, word: str | Token, line: Line) -> Token:
        if isinstance(word, Token):
            return word if word.type == "TEXT" else Token("NAME", word.text, word.span)
        return self._word(self.grammar.kinds.get(word, "NAME"), word, line.span)
