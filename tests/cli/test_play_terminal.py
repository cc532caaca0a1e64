"""`play` on a pseudo-terminal, read back through a terminal emulator."""

import sys

import pytest

import rulewright

pexpect, pyte = pytest.importorskip("pexpect"), pytest.importorskip("pyte")
pytest.importorskip("pty")

ROWS, COLUMNS = 200, 100


class Terminal:
    def __init__(self, environment, *arguments):
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.stream = pyte.Stream(self.screen)
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "rulewright", "play", *arguments],
            env=environment | {"TERM": "xterm", "COLUMNS": str(COLUMNS)},
            dimensions=(ROWS, COLUMNS),
            encoding="utf-8",
            timeout=120,
        )
        self.child.delaybeforesend = None
        self.child.logfile_read = self
        self.prompted()

    def write(self, text):
        self.stream.feed(text)

    def flush(self):
        pass

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def prompted(self):
        self.child.expect_exact("\x1b[?2004h")  # a prompt starts by asking for bracketed paste

    def enter(self, *lines):
        for line in lines:
            self.press(line + "\r")

    def press(self, keys):
        self.child.send(keys)
        self.prompted()

    def complete(self, keys, shown):
        self.child.send(keys + "\t")
        while shown not in self.text:
            self.child.read_nonblocking(10_000, 60)

    def leave(self, keys):
        self.child.send(keys)
        self.child.expect(pexpect.EOF)
        self.child.close()
        assert self.child.exitstatus == 0 and "Traceback" not in self.text


@pytest.fixture
def terminal(environment):
    opened = []

    def terminal(*arguments):
        opened.append(Terminal(environment, *arguments))
        return opened[-1]

    yield terminal
    for each in opened:
        each.child.close(force=True)


def saved(pack, file="g.save", **setup):
    with rulewright.load(pack, **setup).open_game(file) as game:
        return game.state, game.question
