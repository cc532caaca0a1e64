"""A standard stream that is full, closed or broken gives no traceback, and the right status."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from support import command

pytestmark = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
MOVE = "run first-move.rules push_your_luck --dice 3,4"


@pytest.fixture
def shell(environment):
    def run(line, **settings):
        return subprocess.run(
            ["sh", "-c", f'exec "$0" -m rulewright {line}', sys.executable],
            env=environment,
            text=True,
            timeout=60,
            **{"input": "", "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | settings,
        )

    return run


@pytest.mark.parametrize(
    "line",
    [
        "--version >/dev/full",
        "check --help >&-",
        "check nowhere --json >/dev/full",
        f"{MOVE} --auto >&-",
        "odds first-move.rules push_your_luck --csv >/dev/full",
        "play first-move.rules >/dev/full",
        "serve first-move.rules --port 0 >/dev/full",
    ],
)
def test_lost_output_is_one_error(shell, line):
    finished = shell(line)
    assert (finished.returncode, finished.stderr.count("the output cannot be written")) == (1, 1)
    assert "Traceback" not in finished.stderr and "Exception" not in finished.stderr


def test_the_language_server_ends_when_its_output_is_lost(shell):
    body = '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}'
    finished = shell("lsp >/dev/full", input=f"Content-Length: {len(body)}\r\n\r\n{body}")
    assert (finished.returncode, "Traceback" in finished.stderr) == (1, False)


def test_a_reader_that_has_gone_is_no_error_to_tell(shell):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        finished = shell("explain", stdout=pipe)
    assert (finished.returncode, finished.stderr) == (1, "")


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("check nowhere 2>/dev/full", 2),
        ("check nowhere 2>&-", 2),
        (f"{MOVE} --auto --lang ja 2>/dev/full", 0),
        ("--version >/dev/full 2>/dev/full", 1),
        (f"{MOVE} <&-", 3),
        ("play first-move.rules <&-", 0),
        ("play first-move.rules 0>/dev/null", 0),  # as nohup leaves it
        ("lsp <&-", 1),
    ],
)
def test_the_other_streams_leave_the_status_alone(shell, line, status):
    finished = shell(line)
    assert (finished.returncode, finished.stderr) == (status, "")
    assert "error" not in finished.stdout


def test_a_move_is_saved_whole_with_every_stream_closed(shell):
    assert shell(f"{MOVE} --answer loud --save g.save <&- >&- 2>&-").returncode == 1
    assert Path("g.save").exists()
    assert "noise: 2" in command("export", "first-move.rules", "state", "--save", "g.save").out
