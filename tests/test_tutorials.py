"""Each tutorial is followed from top to bottom, in an empty folder.

A block such as ```rules my-pack/moves.rules is a file to save. In a ```console block, each `$` line
is run and must succeed, unless an error or a failure is shown; a line `…` stands for any lines,
and `…` in a line for any words. `export NAME=VALUE` sets a variable.
"""

import re
import shlex

import pytest

from support import ROOT, command, is_tutorial, write_files

TUTORIALS = [page for page in sorted((ROOT / "docs").glob("*.md")) if is_tutorial(page)]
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


def test_the_first_tutorial_is_found_in_three_languages():
    names = {page.name for page in TUTORIALS}
    assert {"first-move.md", "first-move.ru.md", "first-move.ja.md"} <= names


@pytest.mark.parametrize("page", TUTORIALS, ids=lambda page: page.name)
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
