"""Each tutorial is followed from top to bottom, in an empty folder.

A block such as ```rules my-pack/moves.rules is a file to save. In a ```console block, each `$` line
is run and must succeed, unless an error or a failure is shown; a line `…` stands for any lines,
and `…` in a line for any words. `export NAME=VALUE` sets a variable.
"""

import re
import shlex

import polib
import pytest

import rulewright
from rulewright.translation.tool_words import TOOL_CATALOGUES
from support import ROOT, command, is_tutorial, write_files

TUTORIALS = [page for page in sorted((ROOT / "docs").glob("*.md")) if is_tutorial(page)]
IN_THE_STUDIO = {"en": "first-move.md", "ru": "first-move.ru.md", "ja": "first-move.ja.md"}
BLOCK = re.compile(r"^```(\w+)(?: (\S+))?\n(.*?)^```", re.M | re.S)
COMMAND = re.compile(r"^\$ (.*)\n((?:[^$\n].*\n|\n)*)", re.M)
FAULT = re.compile(r"error\[|\b[1-9]\d* (failed|errors?)\b")


def is_shown(printed, shown):
    lines = shown.strip().splitlines()
    each = (re.escape(line).replace("…", ".*") + "\n" for line in lines)
    pattern = "".join("(?:.*\n)*" if line == ".*\n" else line for line in each)
    printed = re.sub(r"\(seed \d+\)\n", "", printed).strip()
    return bool(re.fullmatch(pattern, printed and printed + "\n"))


def test_dots_skip_lines_or_words_and_nothing_else_is_skipped():
    assert is_shown("a\nb\nc\n", "a\n…\nc\n…\n")
    assert not is_shown("a\nb\nc\n", "a\nc\n")
    assert not is_shown("a\nbc\n", "…\nc\n")
    assert is_shown("a 12 c\n", "a … c\n")
    assert not is_shown("a 1\n2 c\n", "a … c\n")


@pytest.mark.parametrize("language", IN_THE_STUDIO)
def test_the_first_tutorial_names_real_buttons_and_has_one_slip(language, tmp_path):
    """tests/web/test_studio.py follows the English one in a browser."""
    page = (ROOT / "docs" / IN_THE_STUDIO[language]).read_text("utf-8")
    words = polib.pofile(str(TOOL_CATALOGUES / ("ja.po" if language == "ja" else "ru.po")))
    on_pages = (it for it in words if any(file.endswith(".html") for file, _ in it.occurrences))
    known = {it.msgid if language == "en" else it.msgstr for it in on_pages}
    assert set(re.findall(r"\*\*(.*?)\*\*", page)) - known == set()
    [(_, name, text)] = BLOCK.findall(page)
    rules = write_files(tmp_path, {name: text.encode()}) / name
    [slip] = rulewright.check("city-of-mist", overlays=[rules])
    assert (slip.line, slip.fix.span.text, slip.fix.text) == (6, "omnes", "omens")


@pytest.mark.parametrize(
    "page",
    [it for it in TUTORIALS if it.name not in IN_THE_STUDIO.values()],
    ids=lambda it: it.name,
)
def test_tutorial(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("RULEWRIGHT_PATH", raising=False)
    ran = 0
    for language, path, text in BLOCK.findall(page.read_text("utf-8")):
        if path:
            write_files(tmp_path, {path: text.encode()})
        for typed, shown in COMMAND.findall(text) if language == "console" else ():
            program, *arguments = shlex.split(typed)
            if program == "export":
                monkeypatch.setenv(*arguments[0].split("="))
                continue
            finished = command(*arguments)
            printed = finished.out + finished.err
            assert program == "rulewright"
            assert is_shown(printed, shown), f"$ {typed}\n{printed}"
            assert (finished.status != 0) == bool(FAULT.search(shown)), f"$ {typed}\n{printed}"
            ran += 1
    assert ran
