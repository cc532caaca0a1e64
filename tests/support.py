"""What the tests share."""

import contextlib
import io
import json
import random
import re
import textwrap
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rulewright.cli.main import execute
from rulewright.game.rules import Rules, load
from rulewright.game.steps import present
from rulewright.loading.loaded import load_files
from rulewright.packs.files import InMemory
from rulewright.testing.scenarios.checking import check_files

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "docs" / "examples"


def in_memory(rules, start=None):
    files = {"game.rules": textwrap.dedent(rules)}
    return InMemory(files | ({"start.yaml": textwrap.dedent(start)} if start else {}))


def rules_of(rules, start=None, modules=()):
    """A pack that is given as text."""
    return Rules(load_files([in_memory(rules, start)]), modules)


def bundled(id, lang=None, modules=()):
    """A bundled pack, whose moves are compiled once for all the tests. Change nothing in it."""
    return _bundled(id, lang, tuple(sorted(modules)))


@cache
def _bundled(id, lang, modules):
    return load(id, lang=lang, modules=modules)


def game_of(rules, start=None, modules=(), seed=1):
    return rules_of(rules, start, modules).new_game(seed)


def diagnostics_of(rules, start=None):
    """Without the warnings about what does nothing, which most small examples would draw."""
    return without_unused(check_files([in_memory(rules, start)]))


def without_unused(diagnostics):
    idle = "unused-name", "unused-rule", "never-read", "never-true", "never-runs"
    return [found for found in diagnostics if found.code not in idle]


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


def is_tutorial(page):
    """Whether a page has a file to save: a block that names a path after its language."""
    return bool(re.search(r"^```\w+ \S+$", page.read_text("utf-8"), re.M))


def random_answer(question, chooser):
    if question.kind == "number":
        low = question.low if question.low is not None else min(question.high or 0, 0)
        return chooser.randint(
            low, low + 6 if question.high is None else min(question.high, low + 6)
        )
    if question.kind == "text":
        return f"word {chooser.randrange(30)}"
    ids = [option.id for option in question.options]
    count = chooser.randint(question.fewest, min(question.most, question.fewest + 2))
    taken = chooser.sample(ids, min(count, len(ids)))
    return taken if len(taken) == count else None


class _Unanswerable(Exception):
    pass


def random_move(game, name, chooser):
    """Make a move with random answers. Gives None, and changes nothing, if none was found.

    An answer to a waiting move replays it from its start, which is slow for a long one. So only a
    game of seed 0 waits, and in the others a bot gives the same answers.
    """

    def bot(question):
        if (answer := random_answer(present(question, game.session.voice), chooser)) is None:
            raise _Unanswerable
        return answer

    if game.seed:
        with contextlib.suppress(_Unanswerable):
            return game.session.apply(name, bot=bot)
        return None
    step = game.run(name)
    while step.question:
        if (answer := random_answer(step.question, chooser)) is None:
            return game.abandon()
        step = game.answer(answer)
    return step


def play_at_random(rules, seed, turns):
    """Make random moves with random legal answers, and give those that were completed.

    None may fail, and one that is refused must say why and change nothing.
    """
    game, chooser, finished = rules.new_game(seed), random.Random(seed), set()
    moves, before = sorted(rules.moves), game.state
    for _ in range(turns):
        step = random_move(game, name := chooser.choice(moves), chooser)
        if step and step.status == "done":
            finished.add(name)
            before = game.state
            continue
        assert game.state == before
        if step:
            assert step.status == "refused", (seed, name, list(map(str, step.diagnostics)))
            assert step.reason
    return finished
