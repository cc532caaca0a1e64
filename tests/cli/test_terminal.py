"""`run` asking its questions, on a pseudo-terminal."""

import json
import os
import select
import subprocess
import sys
import time
from pathlib import Path

import pytest

from support import write_files

pty = pytest.importorskip("pty")

RULES = """
    state gold: int = 0
    move shop
      gold += 100
      choose up to 2 "What do you buy?" default lamp
      option rope "A rope": gold += 1
      option lamp "A lamp": gold += 2
      option map "A map": gold += 4
      end
    end
    rule chat() -> text
      let sure = ask "Sure?" default true
      let n = ask number 1..3 "How many?"
      let face = pick one of [2, 1] "Which face?"
      let name = ask text "Name?"
      return "{sure} {n} {face} {name}"
    end
    """
# Opening the terminal by name makes it the controlling one, so that Ctrl-C sends its signal.
START = """
import os, signal
os.close(os.open(os.ttyname(0), os.O_RDWR))
signal.signal(signal.SIGINT, signal.default_int_handler)
from rulewright.cli.main import main
main()
"""


@pytest.fixture
def talk(environment):
    """Type each reply at a prompt. Gives the exit status, the screen and any piped output."""
    write_files(Path(), {"a.rules": RULES})

    def talk(name, replies, *flags):
        ours, theirs = pty.openpty()
        with subprocess.Popen(
            [sys.executable, "-c", START, "run", "a.rules", name, *flags],
            stdin=theirs,
            stdout=subprocess.PIPE if "--json" in flags else theirs,
            stderr=theirs,
            env=environment,
            start_new_session=True,
        ) as process:
            os.close(theirs)
            screen, waiting, typed = b"", list(replies), b""
            try:
                while chunk := read(ours, typed):
                    screen += chunk
                    if screen.endswith(b"> "):
                        until_asleep(process)
                        os.write(ours, typed := waiting.pop(0).encode())
                piped, _ = process.communicate(timeout=60)
            finally:
                process.kill()
                os.close(ours)
        assert waiting == [] and b"Traceback" not in screen
        return process.returncode, screen.decode(), piped

    return talk


def until_asleep(process):
    """Python misses a signal that comes between its prompt and its read."""
    status = Path(f"/proc/{process.pid}/stat")
    while status.exists() and status.read_text().rpartition(")")[2].split()[0] == "R":
        time.sleep(0.001)


def read(terminal, typed):
    # Where there is no /proc the signal may still be missed, so press the key again.
    if typed == b"\x03" and not select.select([terminal], [], [], 10)[0]:
        os.write(terminal, typed)
    assert select.select([terminal], [], [], 60)[0], "the dialogue hangs"
    try:
        return os.read(terminal, 4096)
    except OSError:  # Linux reports the end of a terminal's output as an error
        return b""


@pytest.mark.parametrize(
    ("reply", "gold"), [("1 3", 105), ("rope, lamp", 103), ("a MAP", 104), ("", 102), ("-", 100)]
)
def test_options_by_number_id_label_default_or_none(talk, reply, gold):
    status, screen, piped = talk("shop", [reply + "\n"], "--json")
    assert (status, json.loads(piped)["state"]["gold"]) == (0, gold)
    assert "2. A lamp" in screen and "Enter for: A lamp" in screen


def test_a_wrong_answer_is_asked_again_and_nothing_is_told_twice(talk):
    status, screen, _ = talk("shop", ["roep\n", "9\n", "1,2,3\n", "3\n"])
    assert (status, "did you mean `rope`?" in screen) == (0, True)
    assert (screen.count("0 → 100"), screen.count("100 → 104")) == (1, 1)


def test_each_kind_of_question(talk):
    status, screen, _ = talk("chat", ["\n", "7\n", "2\n", "1\n", "\n", "Ада {n}\n"])
    assert (status, "the nearest is 3" in screen) == (0, True)
    assert "Result: yes 2 1 Ада {n}" in screen


@pytest.mark.parametrize("key", ["\x03", "\x04"], ids=["Ctrl-C", "Ctrl-D"])
def test_abandoning(talk, key):
    status, screen, _ = talk("shop", [key])
    assert (status, "abandoned" in screen, "Nothing has changed." in screen) == (1, True, True)
    status, _, piped = talk("shop", [key], "--json")
    assert (status, json.loads(piped)["state"]) == (1, {"gold": 0})
