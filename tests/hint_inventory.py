"""Finds the hints that offer code, in the source of the parts that read a pack."""

import ast
import re
from dataclasses import dataclass

from support import ROOT

PACKAGE = ROOT / "interpreter" / "rulewright"
# Which argument says what is wrong, and not how to mend it.
PROBLEM_AT = {
    "error": 2,
    "warn": 2,
    "Diagnostic": 2,
    "Malformed": 1,
    "NotationError": 0,
    "mismatch": 2,
}
# One word in backticks is only spoken of, unless the reader is told to write it.
WORD = re.compile(r"`(?:\{\w+\}|[\w.]+|[^\w`]{1,3}|(?:rulewright |--)[^`]*)`")
TOLD = re.compile(
    r"\b(?:[Ww]rite|mean|as in|example|line with|add|widen) `|: `"
    r"|add \{|write one of|wording of one"
)


@dataclass(frozen=True)
class Hint:
    file: str
    line: int
    words: str


def code_offering_hints():
    for pattern in ("checker/**/*.py", "syntax/*.py", "packs/*.py", "diagnostics.py"):
        for file in sorted(PACKAGE.glob(pattern)):
            nodes = list(ast.walk(ast.parse(file.read_text("utf-8"))))
            problems = {part for node in nodes for it in problems_in(node) for part in ast.walk(it)}
            for node in nodes:
                is_message = isinstance(node, ast.Call) and name_of(node.func) == "tr"
                if is_message and node not in problems and offers_code(node.args[0].value):
                    yield Hint(
                        file.relative_to(PACKAGE).as_posix(), node.lineno, node.args[0].value
                    )


def offers_code(words):
    pieces = re.findall(r"`[^`]+`", words)
    return TOLD.search(words) or not all(map(WORD.fullmatch, pieces))


def name_of(node):
    return getattr(node, "attr", None) or getattr(node, "id", None)


def problems_in(node):
    match node:
        case ast.Assign(targets=[ast.Name(id="problem")]):
            yield node.value
        case ast.Assign(targets=[ast.Tuple(elts=[ast.Name(id="problem"), _])], value=ast.Tuple()):
            yield node.value.elts[0]
        case ast.Return(value=ast.Tuple(elts=[ast.Call() as problem, _])):
            yield problem
        case ast.FunctionDef(name="_problem" | "_why" | "_in_words"):
            yield node
        case ast.Call() if (at := PROBLEM_AT.get(name_of(node.func))) is not None:
            yield from node.args[at : at + 1]
