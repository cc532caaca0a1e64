"""Write the TextMate grammar of the rule language: `tools/python run tools/textmate.py`.

The language reserves almost no word, so a list of keywords would colour `card.reveal(hero)` and
`let state = 1` wrongly. Three things tell a keyword from a name here.

- A statement is one rule that runs to the end of its line, so the outermost patterns are only ever
  tried where a statement starts.
- Two operands never stand side by side, so a word that follows one joins it to the next: `and`,
  `by`, `where`. The pattern looks behind for the operand's last character.
- A keyword takes the spaces after it, so that it is not mistaken for such an operand.

Editors run the patterns in Oniguruma and the tests run them in Python, so they keep to what both
know. The two differ in that only Oniguruma counts a combining mark as a letter.
"""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any

from rulewright.checker.builtins import BUILTINS
from rulewright.syntax.normalize import CLOSING_QUOTES

FILE = Path(__file__).parent / "vscode" / "rulewright.tmLanguage.json"
Rule = dict[str, Any]

CONTROL, DECLARES, MODIFIER = "keyword.control", "storage.type", "storage.modifier"
FUNCTION, TYPE, MEMBER = "entity.name.function", "entity.name.type", "variable.other.enummember"
VARIABLE, PROPERTY = "variable.other", "variable.other.property"


def signs(plain: str) -> str:
    """Any one of these characters, or of the typographic forms that count as them."""
    others = {"-": "\u2010-\u2015\u2212\ufe63", ",": "、", "*": "×"}
    forms = (re.escape(sign) + chr(ord(sign) + 0xFEE0) + others.get(sign, "") for sign in plain)
    return f"[{''.join(forms)}]"


def words(phrases: str) -> str:
    """One of several whole words or phrases, given with `|` between them."""
    return "(?:" + phrases.replace(" ", r"\s+") + f")(?!{LETTER})"


LETTER = r"[\w・\u00ad]"
NAME = rf"[^\W\d]{LETTER}*(?!{LETTER})"
QUOTE = f"[{''.join(CLOSING_QUOTES)}]"
HASH, COLON, DOT, MINUS, OPEN = (signs(sign) for sign in "#:.-(")
GAP = r"[^\S\n]*"  # a statement's end is found at its line break, so that is left
LAST = rf"\s*(?:{HASH}|$)"
OPERAND = rf"\s*(?:\w|{QUOTE}|{signs('([')}|{signs('+-')}(?!{signs('=')}))"
DIE = "[dDｄＤкКдД]"
SUFFIX = r"(?i:(?:r[or]|cs|e)(?:[<>]=?|==?)\d|k[hl]?|[dp][hl]|r[or]|m[ia]|cs|e|\d|!(?!=))"
DICE = rf"\d*{DIE}(?:\d|[fF]|%(?![\d(])){SUFFIX}*(?!{LETTER})"
CLOSERS = "".join(dict.fromkeys("".join(CLOSING_QUOTES.values())))
AFTER_OPERAND = rf"(?:(?<=[\w・)）\]］!{CLOSERS}])|(?<={DIE}%))"
JOINING = words(
    "and|or|not in|in|if|then|elif|else|for|where|sorted by|by|default|of|from|per|was|costs|beside"
)
DECLARING = words(
    "move|check|rule|entity|enum|state|role|event|upon|deck|card|tile|invariant"
    "|table|preset|ability|before|after|strategy"
)
CLAUSES = words(
    "to|into|refill from|seen by|seldom secretly|seldom|secretly|during|about"
)  # which never start a row
WHOLE = rf"{signs('+-')}?\d+"
BAND = (
    rf"(?:{WHOLE}\s*)?{DOT}{{2}}(?:\s*{WHOLE})?"
    rf"|{WHOLE}(?:\s*{signs('+')}|\s*{MINUS}(?:\s*{WHOLE})?)?"
)
CHANGED = r"(?:(extend|replace|hidden)\s+)?"
# A line that cannot be inside a bracket. While one is being typed, the colours recover here.
AFRESH = rf"^(?=\s*end{LAST}|\s*let\s+{NAME}\s*{signs('=')}|{DECLARING}\s+(?!{JOINING}){NAME})"


def scoped(*scopes: str) -> Rule:
    return {str(at): {"name": f"{scope}.rulewright"} for at, scope in enumerate(scopes, 1)}


def include(*names: str) -> list[Rule]:
    return [{"include": f"#{name}"} for name in names]


def match(pattern: str, *scopes: str) -> Rule:
    """Each group of the pattern gets a scope."""
    return {"match": pattern, "captures": scoped(*scopes)}


def line(start: str, *scopes: str, first: tuple[Rule, ...] = (), until: str = "$") -> Rule:
    """A statement. `first` are patterns that mean something only in it."""
    return {
        "begin": start,
        "beginCaptures": scoped(*scopes),
        "end": f"{until}|{AFRESH}",
        "patterns": [*first, *include("expression")],
    }


def keyword(phrases: str, before: str = "") -> str:
    return rf"({words(phrases)})" + (f"(?={before})" if before else "") + GAP


def naming(phrases: str) -> str:
    """A keyword, and the name that it declares or refers to."""
    return rf"({words(phrases)})\s+({NAME})"


def block(kind: str, *inside: Rule, scope: str = TYPE, joining: str = r"was\s") -> Rule:
    """A declaration whose lines are not statements. In them, `joining` may follow a name."""
    return {
        "begin": CHANGED + naming(kind),
        "beginCaptures": scoped(MODIFIER, DECLARES, scope),
        "end": rf"^\s*(end)(?={LAST})|^(?=\s*{DECLARING}\s+(?!{joining}){NAME})",
        "endCaptures": scoped(CONTROL),
        "patterns": [*inside, *include("expression")],
    }


def tables() -> list[Rule]:
    """One whose rows are in a file is a single line."""
    marks = "".join(CLOSING_QUOTES)
    listed = rf"(?=\s*(?:{ONE_LINE_TEXT})?[^{marks}#＃]*(?<!{LETTER})from\s*{QUOTE})"
    bands = {
        "begin": rf"^(?=(?:[\d\s]|{signs('+-.,')})+{COLON})",
        "end": COLON,
        "patterns": [match(f"({BAND})", "constant.numeric.band")],
    }
    rows = (
        bands,
        match(r"^\s*" + keyword("about", rf"\s*{QUOTE}"), CONTROL),
        match(rf"{AFTER_OPERAND}\s*" + keyword("weight", r"\s+\d"), CONTROL),
        match(rf"^\s*({NAME})(?=\s+weight\s)", VARIABLE),
        match(rf"^\s*(?!{words('if|not in')})({JOINING})", VARIABLE),
    )
    return [
        line(CHANGED + naming("table") + listed, MODIFIER, DECLARES, FUNCTION),
        block("table", *rows, scope=FUNCTION, joining=rf"{JOINING}|weight\s+\d"),
    ]


def declarations() -> list[Rule]:
    field = match(rf"^\s*({NAME})", PROPERTY)
    uses = match(rf"(?:{AFTER_OPERAND}|(?<={DOT}))\s*{naming('uses')}", CONTROL, FUNCTION)
    note = match(r"^\s*" + keyword("about", rf"\s*{QUOTE}(?!{LABELS})"), CONTROL)
    replaced = match(r"^\s*" + naming("replace"), MODIFIER, PROPERTY)
    kind = match(rf"{AFTER_OPERAND}\s*{naming('of')}", CONTROL, TYPE)
    outcomes = rf"{AFTER_OPERAND}\s*(on)\s+({NAME}(?:\s*{signs(',')}\s*{NAME})*)"
    removable = "move|check|rule|card|tile|module|invariant|table|preset|ability|strategy"
    return [
        block("entity", match(r"^\s*" + keyword("shown as"), CONTROL), note, replaced, field),
        block(
            "enum",
            match(rf"{AFTER_OPERAND}\s*{naming('was')}", CONTROL, MEMBER),
            match(rf"\s*({NAME})", MEMBER),
        ),
        block(
            "deck",
            match(
                r"^\s*" + keyword("about|when empty refuse", rf"\s*{QUOTE}(?!{LABELS})"), CONTROL
            ),
            line(r"^\s*" + keyword("require", rf"(?!\s*{QUOTE}{LABELS}){OPERAND}"), CONTROL),
            match(r"^\s*" + keyword("entry", rf"\s*{OPEN}"), DECLARES),
            match(r"^\s*" + naming("action"), DECLARES, FUNCTION),
            match(r"^\s*" + naming("spot|side"), DECLARES, PROPERTY),
            field,
        ),
        *tables(),
        line(CHANGED + naming("move|check|rule"), MODIFIER, DECLARES, FUNCTION, first=(uses,)),
        line(CHANGED + naming("module|card|tile"), MODIFIER, DECLARES, TYPE),
        line(CHANGED + naming("preset|ability"), MODIFIER, DECLARES, MEMBER, first=(kind,)),
        line(CHANGED + naming("invariant"), MODIFIER, DECLARES, FUNCTION, first=UNTYPED),
        line(CHANGED + naming("state"), MODIFIER, DECLARES, VARIABLE),
        line(CHANGED + keyword("players", r"\s+\d"), MODIFIER, DECLARES, first=(kind,)),
        line(CHANGED + naming("strategy"), MODIFIER, DECLARES, FUNCTION),
        line(naming("cards in|presets of"), DECLARES, TYPE),
        line(naming("before|after"), DECLARES, FUNCTION, first=(match(outcomes, CONTROL, MEMBER),)),
        line(rf"(lasts)\s+(\d+)\s+({NAME})", CONTROL, "constant.numeric", FUNCTION),
        line(naming("event|upon|action"), DECLARES, FUNCTION),
        line(naming("role|let|each"), DECLARES, VARIABLE),
        line(naming("spot|start|side"), DECLARES, MEMBER, first=UNTYPED),
        line(r"(remove)\s+" + naming(removable + "|cards in|tiles in"), MODIFIER, DECLARES, TYPE),
    ]


def statements() -> list[Rule]:
    branch = f"{COLON}|$"  # a statement may follow on the same line
    guard = {"begin": GAP + keyword("if", OPERAND), "beginCaptures": scoped(CONTROL)}
    guard |= {"end": f"(?={branch})", "patterns": include("expression")}
    cases = (guard, match(f"({BAND})", "constant.numeric.band"))
    outcomes = (match(keyword("else", rf"\s+{NAME}"), CONTROL), match(f"({NAME})", MEMBER))
    worded = rf"\s*{QUOTE}|\s+\w"
    apart = rf"(?<!{LETTER})"
    places = rf"[^{''.join(CLOSING_QUOTES)}#＃]*{apart}{words('from')}.*{apart}{words('into')}"
    moved = rf"\s+\w|\s+{signs('([')}{LAST}|(?={OPERAND}){places}"
    ranking = keyword("highest|lowest", rf"(?!\s+{words('if|during')}){OPERAND}")
    answer = match(f"({words('it')})", "variable.language")
    return [
        match(keyword("end|stop|return", LAST), CONTROL),
        match(keyword("else", rf"{LAST}|\s*{COLON}") + f"{COLON}?", CONTROL),
        line(keyword("case", rf"{OPERAND}|\s*{DOT}{{2}}"), CONTROL, first=cases, until=branch),
        line(keyword("entry", OPERAND), DECLARES, until=branch),
        line(keyword("on", rf"\s+{NAME}"), CONTROL, first=outcomes[1:], until=branch),
        line(naming("option"), CONTROL, MEMBER, until=branch),
        line(naming("outcome"), CONTROL, MEMBER, first=outcomes),
        line(naming("emit"), CONTROL, FUNCTION),
        line(naming("for"), CONTROL, VARIABLE),
        line(keyword("put|deal", moved), CONTROL),
        line(keyword("prefer") + ranking, CONTROL, CONTROL, first=(answer,)),
        line(keyword("prefer", rf"\s+{NAME}"), CONTROL),
        line(keyword("choose any secretly", LAST), CONTROL),
        line(keyword("choose any", rf"{LAST}|{worded}"), CONTROL),
        line(keyword("spend from", rf"\s+{NAME}"), CONTROL),
        line(keyword("if|elif|while|match|return|require|choose", OPERAND), CONTROL),
        # Against a bracket, these call a rule of that name.
        line(keyword("say|pay|spend|limit|delete", rf"(?!{signs('([')}){OPERAND}"), CONTROL),
        line(keyword("when|about|refuse|needs|excludes|copies|path", worded), CONTROL),
        line(keyword("shown as", rf"\s*{QUOTE}"), CONTROL),
        line(r"(?=[^\s#＃])"),
    ]


def expression() -> list[Rule]:
    number = words("text|number")
    # These are names like any other where they are declared, given a value or called.
    as_a_name = rf"(?!\s*(?:{QUOTE}|{OPEN}|{COLON}\s*\w|{signs('=')}(?!{signs('=')})))"
    computed = rf"(?<=[\d)]){DIE}(?=\()|(?<=\))(?!\d){SUFFIX}+(?!{LETTER})"
    return [
        *include("comment", "text", "type"),
        match(rf"{AFTER_OPERAND}\s*({JOINING}){GAP}", CONTROL),
        match(rf"(?:{AFTER_OPERAND}|(?<={DOT}{{2}})(?=\s+se))\s*({CLAUSES}){GAP}", CONTROL),
        # No operand's last character is at hand after `0..`, or at the start of a row in brackets.
        match(
            rf"(?:^\s*|(?<={DOT}{{2}})\s+)({JOINING})(?=\s(?!\s*{MINUS}\s){OPERAND})\s*", CONTROL
        ),
        match(f"({words('true|false|none')})", "constant.language"),
        match(keyword("not"), CONTROL),
        match(keyword("if", OPERAND), CONTROL),
        match(r"(?<!\bsay\s)" + keyword("up to"), CONTROL),
        match(keyword(f"pick one of|pick any of|ask {number}"), CONTROL),
        match(keyword("ask", rf"\s*{QUOTE}"), CONTROL),
        match(keyword("pick", rf"\s+(?!{JOINING}|{CLAUSES}(?!\s+of))(?:\w|{OPEN})"), CONTROL),
        match(naming("new") + rf"(?=\s*{OPEN})(?<!\sin)(?<!\sor)(?<!\sand)", CONTROL, TYPE),
        match(f"({DICE}|{computed})", "constant.numeric.dice"),
        match(r"(\d+)", "constant.numeric"),
        match(f"({words('this_move|this_card|original')})", "variable.language"),
        match(f"({words('self|acting')}){as_a_name}", "variable.language"),
        match(f"({words('|'.join(sorted(BUILTINS)))})(?={OPEN})", "support.function"),
        match(f"({NAME})(?={OPEN})", FUNCTION),
        match(f"({NAME})", VARIABLE),
        match(f"({DOT}{{2}}|{signs('+-*/%=<>!')})", "keyword.operator"),
        match(rf"{DOT}\s*({NAME})(?={OPEN})", FUNCTION),
        match(rf"{DOT}\s*({NAME})", PROPERTY),
        {"begin": signs("(["), "end": f"{signs(')]')}|{AFRESH}", "patterns": include("expression")},
    ]


def types() -> list[Rule]:
    leading = words("hidden|optional") + rf"(?!\s+seen\s+by)(?=\s+\w|\s*{signs('.+-')})|"
    leading += words("list of|zone of|spot of|preset of|ability of")
    own = words("int|bool|text|pool|dice|ability|preset|Move|Role")
    return [
        match(
            rf"(?:{COLON}|{MINUS}{signs('>')}){GAP}((?:(?:{leading}){GAP})*)"
            rf"(?:(?:({own})|({NAME}))(?!\s*{DOT}{{2}}))?",
            *(MODIFIER, "support.type", TYPE),
        )
    ]


def inside_quotes(opener: str, depth: int = 4) -> str:
    """Paired marks such as «» may nest."""
    closers = CLOSING_QUOTES[opener]
    plain = rf"[^\\\n{''.join(dict.fromkeys(opener + closers))}]|\\."
    if opener in closers or not depth:
        return f"(?:{plain})*"
    return f"(?:{plain}|{opener}{inside_quotes(opener, depth - 1)}[{closers}])*"


ONE_LINE_TEXT = "|".join(f"{o}{inside_quotes(o)}[{c}]" for o, c in CLOSING_QUOTES.items())
LABELS = rf'(?:[^"\\]|\\.)*"\s*{COLON}'  # the rest of a field's label
UNTYPED = ({"match": COLON},)  # no type follows the colon


def texts() -> list[Rule]:
    string = "string.quoted.double.rulewright"
    return [
        {"name": string, "begin": '"""', "end": '"""', "patterns": include("template")},
        {
            "match": f"({ONE_LINE_TEXT}|{QUOTE}.*)",
            "captures": {"1": {"name": string, "patterns": include("template")}},
        },
    ]


def template(*, counted: bool) -> list[Rule]:
    """The inside of a text. In a `plural` form, `#` stands for the number."""
    brace = "punctuation.definition.template-expression"
    closing = {"end": r'(\})|(?=""")', "endCaptures": scoped(brace)}
    roll = rf"(?=[-+*/() \d]*?{DICE})[-+*/()\w!<>=% ]*[\w!%)]"
    path = rf"(\{{)\s*(?:({roll})|({NAME}(?:\.{NAME})*))\s*"
    inner = "constant.numeric.dice", VARIABLE

    def forms(kind: str, inside: str) -> Rule:
        form = {"begin": r'([^{}\s"]+)\s*(\{)', "beginCaptures": scoped(MEMBER, brace)}
        return {
            "begin": rf"{path},\s*({kind})\s*,",
            "beginCaptures": scoped(brace, *inner, CONTROL),
            **closing,
            "patterns": [{**form, **closing, "patterns": include(inside)}],
        }

    marks = "".join(dict.fromkeys("".join([*CLOSING_QUOTES, *CLOSING_QUOTES.values()])))
    return [
        match(rf"(\\[{{}}#\\n{marks}])", "constant.character.escape"),
        match(rf"{path}(\}})", brace, *inner, brace),
        forms("plural", "counted"),
        forms("select", "counted" if counted else "template"),
        *([match("(#)", VARIABLE)] if counted else []),
    ]


def written() -> str:
    parts = {
        "comment": [match(f"({HASH}.*)", "comment.line.number-sign")],
        "declaration": declarations(),
        "statement": statements(),
        "expression": expression(),
        "type": types(),
        "text": texts(),
        "template": template(counted=False),
        "counted": template(counted=True),
    }
    grammar = {
        "comment": "Written by tools/textmate.py. Change that file, and run it.",
        "name": "Rulewright",
        "scopeName": "source.rulewright",
        "fileTypes": ["rules"],
        "patterns": include("comment", "declaration", "statement"),
        "repository": {name: {"patterns": patterns} for name, patterns in parts.items()},
    }
    return json.dumps(grammar, ensure_ascii=False, indent=1) + "\n"


if __name__ == "__main__":
    FILE.write_bytes(written().encode())
