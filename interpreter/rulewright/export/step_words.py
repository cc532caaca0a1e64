"""What scenarios call the questions and rolls of a move, for exports and `test` alike."""

from __future__ import annotations

import re

from rulewright.i18n.voice import SOURCE
from rulewright.ir.program import Program
from rulewright.ir.types import Int
from rulewright.runtime.events import Event
from rulewright.runtime.questions import Question
from rulewright.source import Span
from rulewright.syntax import ast
from rulewright.syntax.dice import is_like_dice


def question_names(program: Program) -> dict[Span, str]:
    """A question is called by its parameter, or by the `let` that takes its answer."""
    names: dict[Span, str] = {}
    for file in (file for unit in program.units.values() for file in unit.files):
        for node in file.nodes:
            if isinstance(node, ast.Parameter):
                names[node.span] = node.name.id
            elif isinstance(node, ast.Let):
                asks = (it for it in ast.walk(node.value) if isinstance(it, ast.Ask | ast.Pick))
                names |= {it.span: node.name.id for it in asks}
    return names


def range_of(question: Question) -> Int:
    """The numbers that it takes, or how many options."""
    return question.bounds if question.kind == "number" else Int(question.fewest, question.most)


def roll_words(line: str) -> list[str]:
    return re.findall(r"[^\s,():\[\]]+", line)


def roll_in_short(roll: Event) -> str:
    """Its dice and total, as in `2d6 = 9`, so that a new label or a modifier of 0 is no change."""
    words = roll_words(SOURCE.say(roll.wording()))
    total = words[-2:] if words[-2:-1] == ["="] else []
    return " ".join([*filter(is_like_dice, words), *total]) or " ".join(words)
