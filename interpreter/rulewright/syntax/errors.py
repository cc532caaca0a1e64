"""Syntax errors in a game designer's words, with the habits of other languages recognised."""

from __future__ import annotations

import re
import unicodedata

from rulewright import limits
from rulewright.diagnostics import Diagnostic, did_you_mean, listed, nearest
from rulewright.i18n.phrase import Joined, Phrase, Shown, tr
from rulewright.source import Span
from rulewright.syntax.normalize import CLOSING_QUOTES
from rulewright.syntax.tokens import Line, Token

_STAND_FOR = {
    "&": "and", "|": "or", "!": "not", "≥": ">=", "≤": "<=", "≠": "!=", "→": "->", "…": "..",
    "÷": "/",
}  # fmt: skip
_OTHER_WORDS = {
    "elseif": "elif", "elsif": "elif", "endif": "end", "break": "stop", "var": "let",
    "print": "say", "def": "rule", "function": "rule", "switch": "match", "default": "else",
}  # fmt: skip
_SUFFIX = r"(?i)(k[hl]?|[dp][hl]|r[or]|m[ia]|cs|e(?=\d))\d*"
_CONDITIONS = ("if", "elif", "while", "require", "case", "option", "before", "after", "prefer")
_PARENTS = {
    "elif": "if", "else": "if", "case": "match", "option": "choose", "on": "move", "action": "card",
    "entry": "card",
}  # fmt: skip


def stray(span: Span) -> Diagnostic:
    mark = span.text
    if mark in _STAND_FOR:
        repair = tr("write `{plain}` instead", plain=_STAND_FOR[mark])
    elif mark in "'‘’`":
        repair = tr('put text between double quotes: "like this"')
    elif mark in "{}":
        repair = tr("a block needs no braces: it runs to its `end`")
    else:
        repair = tr("remove it, or put it inside a quoted text or after a `#`")
    if not mark.isprintable():
        mark = f"U+{ord(mark):04X} {unicodedata.name(mark, '')}".strip()
    return Diagnostic("stray-character", span, tr("`{mark}` means nothing here", mark=mark), repair)


def unclosed_text(span: Span) -> Diagnostic:
    long = span.source.text.startswith('"""', span.start)
    closer = '"""' if long else CLOSING_QUOTES[span.text][0]
    repair = tr(
        'end it with `{closer}`. Text that runs over several lines goes between `"""` marks',
        closer=closer,
    )
    return Diagnostic("unclosed-text", span, tr("this text has no closing quote"), repair)


def unclosed_bracket(bracket: Token) -> Diagnostic:
    problem = tr("this `{bracket}` is never closed", bracket=bracket.text)
    repair = tr("add its `{closer}`", closer=")" if bracket.text == "(" else "]")
    return Diagnostic("unclosed-bracket", bracket.span, problem, repair)


def long_number(span: Span) -> Diagnostic:
    repair = tr("use one of at most {most} digits", most=len(str(limits.NUMBER)) - 1)
    return Diagnostic("too-large", span, tr("this number is too large"), repair)


def missing_end(opener: Line) -> Diagnostic:
    word = opener.keyword
    problem = tr("this `{word}` has no `end`", word=word)
    repair = tr("write `end` on a line of its own after the last line of the `{word}`", word=word)
    return Diagnostic("missing-end", opener.span, problem, repair)


def surplus_end(end: Line, following: Line | None = None) -> Diagnostic:
    word = following.word(0) if following else ""
    if word in _PARENTS:
        problem = tr("this `end` closes the block before its next `{word}`", word=word)
        repair = tr("remove it: one `end` after the last `{word}` closes them all", word=word)
    else:
        problem = tr("there is one `end` too many")
        repair = tr("remove it; each block takes exactly one")
    return Diagnostic("surplus-end", end.span, problem, repair)


def no_options(opener: Line) -> Diagnostic:
    problem = tr("this `{word}` offers nothing", word=opener.word(0))
    repair = tr('give it lines such as `option flee "Run for it"`')
    return Diagnostic("syntax", opener.span, problem, repair)


def wrong_row(line: Line, block: Line) -> Diagnostic | None:
    """For a line that cannot be read, if it is a row for the other sort of table."""
    if block.keyword != "table":
        return None
    has_dice = len(block.tokens) > 2 + (block.word(0) != "table") + any(
        token.type == "TEXT" for token in block.tokens
    )
    has_band = any(token.text == ":" for token in line.tokens)
    if has_band and not has_dice:
        problem = tr("this row has a band, but its table has no dice")
        repair = tr(
            "end the table's first line with its dice, such as `d6`, or leave the bands out"
        )
        return Diagnostic("syntax", block.span, problem, repair)
    if has_dice and not has_band:
        problem = tr("a row of a table with dice starts with its band and a colon")
        return Diagnostic(
            "syntax", line.span, problem, tr("for example `{example}`", example='1-3: "Rain"')
        )
    return None


def may_hide_a_block(line: Line) -> bool:
    """Whether a broken line leaves it unclear how many `end`s should follow."""
    words = [token.text for token in line.tokens]
    one_liner = words[:1] in (["if"], ["while"], ["for"]) and (":" in words[:-1] or "then" in words)
    known = ("let", "say", "outcome", "require", "return", "if", "match", "choose", "while", "for")
    return one_liner or line.word(0) not in (*known, *_PARENTS, *_CONDITIONS)


def deep_nesting(span: Span) -> Diagnostic:
    repair = tr("move part of it into a `let` or a rule of its own")
    return Diagnostic("too-deep", span, tr("brackets or blocks nest too deeply here"), repair)


def unexpected(
    line: Line, at: int, fitting: set[str], starters: set[str], depth: int
) -> Diagnostic:
    """The token at `at` does not fit. `fitting` would have, and `starters` can start the line."""
    token = line.tokens[at] if at < len(line.tokens) else None
    span = token.span if token else line.tokens[-1].span
    if depth >= limits.PARSER_DEPTH - 1:
        return deep_nesting(span)
    if token and (shape := _natural_shape(line, at, starters)):
        problem = tr("`{word}` does not fit here", word=shortened(token.text))
        return Diagnostic("syntax", span, problem, shape)
    if at <= 1 and (first := _wrong_first_word(line, at, starters)):
        return Diagnostic("syntax", line.tokens[0].span, *first)
    if token is None and line.word(at - 1) == ":" and line.word(0) in _PARENTS:
        at, token = at - 1, line.tokens[-1]
    if token and token.type == "DIE" and "NAME" in fitting:
        problem = tr("`{word}` is a die, so it cannot be a name", word=token.text)
        return Diagnostic("syntax", span, problem, tr("choose another name"))
    if token and (habit := _habit(line, at)):
        return Diagnostic("syntax", span, *habit)
    if token is None:
        problem = tr("the line stops too soon after `{word}`", word=shortened(line.tokens[-1].text))
    else:
        problem = tr("`{word}` does not fit here", word=shortened(token.text))
        if close := nearest(token.text, [word for word in fitting if word.islower()]):
            return Diagnostic("syntax", span, problem, did_you_mean(close, span))
    return Diagnostic("syntax", span, problem, _expected(fitting))


def _natural_shape(line: Line, at: int, starters: set[str]) -> Phrase | None:
    """The repair for a line that is written as one would say it."""
    first, second, word = line.word(0), line.word(1), line.word(at)
    kinds = [token.type for token in line.tokens]
    if (first, second) == ("/", "/"):
        return tr("a comment starts with `#`")
    if first not in starters:
        if first == "roll" and kinds[1:2] in (["POOL"], ["DIE"]):
            return tr("write `match {dice}`, or keep it: `let total = {dice}`", dice=second)
        if first == "draw" and at == 1:
            return tr("for example `{example}`", example="let card = draw(deck)")
    elif first == "say" and at == 2 and "TEXT" not in kinds and second.isidentifier():
        return tr('put text between double quotes: "like this"')
    elif first in ("put", "deal") and word in ("to", "in", "on", "onto"):
        return tr("for example `{example}`", example=f"{first} … from deck into player.hand")
    elif first == "on" and word.isdigit():
        return tr("`on` takes the name of an outcome, as in `on weak`; numbers go after `case`")
    elif first == "option" and at == 1 and kinds[1] == "TEXT":
        return tr(
            "give it a name first: `option my_name {label}`",
            label=word if len(word) <= 200 else '"…"',
        )
    elif first == "state" and word == "=" and at <= 3 and ":" not in map(line.word, range(at)):
        value = "".join(kinds[at + 1 : at + 2])
        type = {"TEXT": "text", "POOL": "dice", "DIE": "dice"}.get(value, "int")
        type = "bool" if line.word(at + 1) in ("true", "false") else type
        return tr("say what it holds: `state {name}: {type} = …`", name=second, type=type)
    elif first == "case" and word in ("to", "or"):
        return tr("write a band as `7-9`, `6-` or `10+`, and put commas between several")
    elif first in ("move", "check") and at == 2 and kinds[2] == "NAME" and len(kinds) <= 5:
        if nearest(word, ["uses", "by"]):
            return None
        label = " ".join(token.text for token in line.tokens[1:])
        name = label.lower().replace(" ", "_")
        return tr(
            'a name is one word: `{word} {name} "{label}"`', word=first, name=name, label=label
        )
    return None


def shortened(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"


def _wrong_first_word(line: Line, at: int, starters: set[str]) -> tuple[Phrase, Phrase] | None:
    word = line.word(0)
    keywords = sorted(starter for starter in starters if starter.islower())
    if at == 1 and (word in keywords or line.word(1) in ("==", ":", "+", "-", "*", "/")):
        return None
    problem = tr("a line here cannot start with `{word}`", word=shortened(word))
    if word in _PARENTS:
        return problem, tr("`{word}` belongs inside a `{parent}`", word=word, parent=_PARENTS[word])
    if word in ("when", "about") and "let" in starters:
        return problem, tr("put `{word}` right after the first line of the move", word=word)
    if (word, line.word(1)) == ("shown", "as") and "let" in starters:
        return problem, tr("put `{word}` right after the first line of the move", word="shown as")
    if word == "remove" and "let" in starters:
        return problem, tr("to take an item out of a list, write `-=`; for an entity, `delete`")
    if word in ("move", "check", "rule") and "let" in starters:
        return problem, tr("to call it, leave `{word}` out; declare it after the `end`", word=word)
    if word in ("state", "role", "event", "entity", "enum") and "let" in starters:
        return problem, tr("declare it after the `end`; a name for these steps only takes `let`")
    close = _OTHER_WORDS.get(word) or nearest(word, keywords)
    if close in starters or close in ("elif", "else"):
        return problem, did_you_mean(close, line.tokens[0].span)
    if "move" in starters:
        return problem, tr(
            "steps belong inside a `move` or a `rule`. Here a line starts with one of {words}",
            words=listed(["move", "check", "rule", "state", "entity", "deck", "card", "module"]),
        )
    if line.tokens[0].type == "TEXT" and "say" in starters:
        return problem, tr("to show a text, write `say` before it")
    if "let" in starters:
        return problem, tr(
            "a step starts with a word such as `let`, `if` or `say`, changes a value"
            " (`noise += 1`) or calls a rule (`rest()`)"
        )
    return None if at else (problem, _expected(starters))


def _habit(line: Line, at: int) -> tuple[Phrase, Phrase] | None:
    word, before, first = line.word(at), line.word(at - 1), line.word(0)
    is_last = at == len(line.tokens) - 1
    if (first, word, at) == ("else", "if", 1):
        return tr("`else if` is one word here"), tr("write `elif`")
    if before in ("ask", "pick") and at >= 2 and not line.word(at - 2).isalpha():
        return tr("a question inside a sum needs brackets"), tr("write `({word} …)`", word=before)
    if word == ":" and is_last:
        return tr("a block starts without a colon"), tr("remove the `:`")
    if word in (":", "then") and first in ("if", "elif", "else", "while", "for"):
        problem = tr("`{word}` does not belong after `{first}`", word=word, first=first)
        repair = tr("remove it, put the steps on the lines below, and close the block with `end`")
        return problem, repair
    if (before, word) in (("!=", "="), ("==", "=")):
        return tr("this sign has one `=` too many"), tr("write `{sign}`", sign=before)
    if word == "=" and (sign := line.word(at + 1)) in ("<", ">"):
        return tr("`={sign}` is back to front", sign=sign), tr("write `{sign}=`", sign=sign)
    if word == "=" and first in _CONDITIONS:
        return tr("`=` changes a value, and cannot compare two"), tr("write `==`")
    if word == "==" and first not in _CONDITIONS:
        return tr("`==` compares two values, and cannot change one"), tr("write `=`")
    if line.tokens[at - 1].type in ("DIE", "POOL") and at and re.fullmatch(_SUFFIX, word):
        return tr("a suffix goes right after its dice"), tr("write `{pool}`", pool=before + word)
    if line.tokens[at].type == "DIE" and at:
        start = at - 1
        while start >= 2 and line.word(start - 1) == ".":
            start -= 2
        count = "".join(map(line.word, range(start, at)))
        count = count if count.isdigit() else "(…)" if before == "]" else f"({count})"
        problem = tr("a number of dice is written against the die")
        return problem, tr("write `{pool}`", pool=count + word)
    has_compared = any(token.text.startswith(("<", ">")) for token in line.tokens[:at])
    if word in ("<", "<=", ">", ">=") and has_compared:
        return tr("one comparison cannot follow another"), tr("join the two with `and`")
    if word.isdigit() and before == "." and line.word(at - 2).isdigit():
        return tr("numbers are whole"), tr("for a half, write `/ 2`, which rounds down")
    return None


def _expected(fitting: set[str]) -> Phrase:
    wanted: list[Shown] = []
    if "DIE" in fitting and "NAME" in fitting:
        wanted.append(tr("a value"))
    elif "+" in fitting and "*" in fitting:
        wanted += [f"`{word}`" for word in sorted(fitting & {")", "]", ",", "then", "of", "from"})]
        wanted += [tr("a quoted text")] if "TEXT" in fitting else []
        wanted.append(tr("a sign such as `+`"))
    else:
        kinds = {"NAME": tr("a name"), "NUMBER": tr("a number"), "TEXT": tr("a quoted text")}
        wanted += [kinds[kind] for kind in kinds if kind in fitting]
        wanted += [f"`{word}`" for word in sorted(fitting) if not word.isupper()][:8]
    if "NL" in fitting:
        wanted.append(tr("the end of the line"))
    return tr("what can come here: {things}", things=Joined(tuple(wanted), ", "))
