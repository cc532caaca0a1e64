"""The core runs where there are no threads, processes or disk."""

import os
import subprocess
import sys

from support import ROOT

PROGRAM = '''
import _thread, os, sys, threading

installed = tuple(os.path.abspath(path) for path in (*sys.path, sys.argv[1]) if path)
met = []

def watch(event, arguments):
    """Only Python's modules and the tool's own files may be read, and nothing written."""
    if event in ("open", "os.listdir", "os.scandir"):
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        is_allowed = str(arguments[0]).startswith(installed) and not writes
    elif event == "sqlite3.connect":
        is_allowed = arguments[0] == "file::memory:"
    else:
        is_allowed = not event.startswith(("os.", "subprocess.", "socket.", "tempfile.", "shutil."))
    if not is_allowed:
        met.append((event, arguments))

def forbidden(*arguments):
    met.append(arguments)
    raise RuntimeError

_thread.start_new_thread = threading.Thread.start = os.geteuid = os.fork = forbidden
sys.addaudithook(watch)

import rulewright
from rulewright.game.host import in_memory

RULES = """
state gold: int = 0
move dig "Dig"
  gold += d6
  require ask "Keep it?"
end
"""
host = in_memory({"mine": {"game.rules": RULES, "start.yaml": "gold: 10"}})
rules = rulewright.load("mine", lang="ru", host=host)
with rules.open_game(None) as game:
    game.run("dig", dice=[4])
    game.answer(True)
    assert game.state == {"gold": 14} and "Dig" in game.export_log()
    assert game.undo().dice == [4] and game.state == {"gold": 10}
odds = rules.odds("dig", of="gold", answers=["yes"])
assert odds.exact and odds.mean * 2 == 27
assert set(rules.simulate("dig", of="gold", answers=["yes"], jobs=4).values) == set(range(11, 17))
assert not met, met
'''


def test_loading_play_odds_and_simulation_need_no_threads_processes_or_disk(tmp_path):
    environment = {"PYTHONPATH": str(ROOT / "interpreter"), "RULEWRIGHT_CACHE": "off"}
    finished = subprocess.run(
        [sys.executable, "-B", "-c", PROGRAM, ROOT / "grammar"],
        env=os.environ | environment,
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert finished.returncode == 0, finished.stderr
