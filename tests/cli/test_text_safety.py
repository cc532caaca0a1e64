"""People's text stays text, whatever it holds and whatever the locale."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from support import command, write_files

ECHO = 'rule echo(word: text) -> text\n  say "{word}"\n  return word\nend\n'
NASTY = "\x1b[2J\x07\x9b\u202e[red]{x}"
SHOWN = r"\x1b[2J\x07\x9b\u202e[red]{x}"
IN_YAML = r'"\e[2J\a\x9b\u202e[red]{x}"'


@pytest.mark.parametrize(
    "arguments",
    [
        ("run", "p", "echo", f"word={NASTY}"),
        ("run", "p", "echo", "--answer", NASTY),
        ("run", "p", NASTY),
        ("run", "p", "greet"),
        ("show", "p"),
        ("test", "p"),
        ("check", NASTY),
    ],
    ids=ascii,
)
def test_control_characters_are_shown_and_not_obeyed(arguments):
    files = {
        "pack.yaml": f"format: 1\nid: p\nversion: 1\nlanguage: en\ntitle: {IN_YAML}",
        "a.rules": ECHO + 'state motto: text\nmove greet\n  say "{motto}"\nend\n',
        "start.yaml": f"motto: {IN_YAML}",
        "tests/t.yaml": f"scenarios: [{{name: {IN_YAML}, steps: [{{run: echo}}]}}]",
    }
    write_files(Path("p"), files)
    finished = command(*arguments)
    assert SHOWN in finished.out + finished.err
    assert not set("\x1b\x07\x9b\u202e") & set(finished.out + finished.err)


def test_a_quoted_line_of_rules_is_escaped_too():
    write_files(Path(), {"a.rules": f"mvoe # {NASTY}\n"})
    assert f"mvoe # {SHOWN}" in command("check", "a.rules").out


def test_json_keeps_the_text_exactly():
    write_files(Path(), {"a.rules": ECHO})
    finished = command("run", "a.rules", "echo", f"word={NASTY}", "--json")
    assert (finished.json["value"], set("\x1b\x9b") & set(finished.out)) == (NASTY, set())


def test_an_argument_that_is_not_valid_text():
    finished = command("run", "delve", "caf\udce9")
    assert (finished.status, r"`caf\udce9`" in finished.err) == (2, True)


@pytest.mark.parametrize(
    "locale",
    [
        {"LC_ALL": "C"},
        {"PYTHONIOENCODING": "cp1252"},
    ],
    ids=["ascii", "cp1252"],
)
def test_a_locale_that_is_not_utf_8(environment, locale):
    write_files(Path(), {"правила/ход.rules": ECHO.replace("echo", "эхо")})
    finished = subprocess.run(
        [sys.executable, "-m", "rulewright", "run", "правила", "эхо", "word=勇者", "--json"],
        env=environment | locale,
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    told = json.loads(finished.stdout.decode())
    assert (finished.returncode, told["value"]) == (0, "勇者")
