"""Bring the catalogues of the tool's own messages up to date with its source.

Usage: tools/python run tools/messages.py [LANG…]

Every `tr("…")` with words in it, in Python or in a template, is a message. Without a language, the
existing catalogues are updated.
"""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import jinja2.nodes

from rulewright.diagnostics import PackError, Report
from rulewright.i18n.phrase import Message
from rulewright.source import Source, Span
from rulewright.translation.entries import Key
from rulewright.translation.originals import Original
from rulewright.translation.po import read_po
from rulewright.translation.tool_words import TOOL_CATALOGUES
from rulewright.translation.updating import updated

PACKAGE = TOOL_CATALOGUES.parent


def messages() -> dict[Key, Original]:
    found: dict[Key, Original] = {}
    for path in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.html")]):
        source = Source(str(path), path.read_text("utf-8"))
        for text in (in_python if path.suffix == ".py" else in_template)(source.text):
            if re.search("[A-Za-z]", re.sub(r"\{\w+\}", "", text)):
                original = found.setdefault(("", text), Original(Message(text)))
                original.places.append(Span(source, 0, 0))
    return found


def in_python(text: str) -> Iterator[str]:
    calls = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id == "tr":
            yield ast.literal_eval(call.args[0])


def in_template(text: str) -> Iterator[str]:
    for call in jinja2.Environment().parse(text).find_all(jinja2.nodes.Call):
        if isinstance(call.node, jinja2.nodes.Name) and call.node.name == "tr":
            yield call.args[0].as_const()


def update(path: Path) -> None:
    report, text = Report(), path.read_text("utf-8") if path.exists() else ""
    if (old := read_po(Source(str(path), text), report)) is None:
        raise PackError(*report)
    header = {"Project-Id-Version": "rulewright", "Language": path.stem, "X-Source-Language": "en"}
    file = updated(old, messages(), str(PACKAGE), header)
    for entry in file:  # without line numbers, which every edit of the source would change
        entry.references = [re.sub(r":\d+", "", line) for line in entry.references]
        entry.previous = entry.previous if entry.fuzzy else []
    file.entries = [entry for entry in file if not entry.obsolete]
    path.write_text(str(file), "utf-8")
    stale, missing = sum(entry.fuzzy for entry in file), sum(not entry.msgstr for entry in file)
    print(f"{path.name}: {stale} stale, {missing} missing")


if __name__ == "__main__":
    named = [TOOL_CATALOGUES / f"{language}.po" for language in sys.argv[1:]]
    for catalogue in named or sorted(TOOL_CATALOGUES.glob("*.po")):
        update(catalogue)
