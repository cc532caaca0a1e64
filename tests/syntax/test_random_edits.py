"""Whatever is done to a good file, checking it ends, and gives only diagnostics with a place."""

import random
import re

import pytest

from rulewright.analysis.checker import analyse
from rulewright.analysis.program import Unit
from rulewright.diagnostics import Report
from rulewright.source import Source
from rulewright.syntax.grammar import grammar
from rulewright.syntax.parser import parse
from support import EXAMPLES, ROOT

WORD = re.compile(r'"[^"\n]*"|\w+|[^\w\s]')
ODD_WORDS = [
    *'( ) [ ] " """ { } : , . .. = == += - + * / # \\ ? ・ 「 « ² ½ ٣ ゙ \xad \0 \r'.split(" "),
    *'0 d0 d6 2d6 99999999999999999999 [] none original this_move this_card "{x}" "{"'.split(),
]


def originals():
    reference = (ROOT / "docs" / "language.md").read_text("utf-8")
    delve = sorted((EXAMPLES / "delve").glob("*.rules"))
    return [
        "\n".join(re.findall(r"^```rules\n(.*?)^```", reference, re.M | re.S)),
        "\n".join(file.read_text("utf-8") for file in delve),
        *(file.read_text("utf-8") for file in sorted(EXAMPLES.glob("*.rules"))),
    ]


def edited(text, chance):
    lines = text.split("\n")
    words = [["x", *WORD.findall(text)], sorted(grammar().keywords), ODD_WORDS]
    for _ in range(chance.choice([1, 1, 2, 3, 8])):
        at, edit = chance.randrange(len(lines)), chance.randrange(9)
        line, found = lines[at], list(WORD.finditer(lines[at]))
        if edit == 0:
            lines[at] = ""
        elif edit == 1:
            lines.insert(at, chance.choice(lines))
        elif edit == 2:
            lines[at] = line[: chance.randrange(len(line) + 1)]
        elif edit == 3:
            lines[at : at + chance.randrange(12)] = [chance.choice(["", "end"])]
        elif found:
            old, new = chance.choice(found), chance.choice(chance.choice(words))
            new = {4: "", 5: f"{old[0]} {new}"}.get(edit, new)
            if edit == 6:
                lines = [re.sub(rf"\b{re.escape(old[0])}\b", lambda _, n=new: n, x) for x in lines]
            else:
                lines[at] = line[: old.start()] + new + line[old.end() :]
    return "\n".join(lines)


def check_survives(text):
    report = Report()
    file = parse(Source("game.rules", text), report)
    analyse([Unit("game", None, frozenset(), (file,))], report)
    for found in report:
        assert found.message and found.hint, text
        assert 1 <= found.line <= text.count("\n") + 1, text


@pytest.mark.parametrize("seed", range(8))
def test_random_edits_give_only_diagnostics(seed):
    chance, texts = random.Random(seed), originals()
    for _ in range(30):
        check_survives(edited(chance.choice(texts), chance))
