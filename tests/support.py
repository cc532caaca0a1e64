"""What the tests share."""

import contextlib
import io
import json
import textwrap
from dataclasses import dataclass
from pathlib import Path

from rulewright.api.loading import load_files
from rulewright.api.rules import Rules
from rulewright.cli.main import execute
from rulewright.packs.files import InMemory
from rulewright.scenarios.checking import check_files

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "docs" / "examples"


def in_memory(rules, start=None):
    files = {"game.rules": textwrap.dedent(rules)}
    return InMemory(files | ({"start.yaml": textwrap.dedent(start)} if start else {}))


def game_of(rules, start=None, modules=(), seed=1):
    """A new game of a pack that is given as text."""
    return Rules(load_files([in_memory(rules, start)]), modules).new_game(seed)


def diagnostics_of(rules, start=None):
    return check_files([in_memory(rules, start)])


def write_files(folder, files):
    """Write a dictionary of relative names and texts or bytes, and give the folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            content if isinstance(content, bytes) else textwrap.dedent(content).encode()
        )
    return folder


@dataclass
class Finished:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def command(*arguments):
    """Run the command line in this process, with no terminal."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = execute([str(argument) for argument in arguments])
    return Finished(status, out.getvalue(), err.getvalue())
