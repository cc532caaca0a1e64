"""From the save of a file to the page that shows it, and from a key to its mistake."""

from __future__ import annotations

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from keystrokes import chromium, seconds_to_a_mistake
from release import current
from rows import Row

import rulewright
from loading import LARGEST, cold_check
from rulewright.resources import data_folder

_PACKS = {"city-of-mist": "investigate", "ruined-city": "go_scavenging"}


def measure() -> list[Row]:
    return [*(_reloading(pack, move) for pack, move in _PACKS.items()), _typing()]


def _browser(printed: str) -> Callable[[str], str]:
    """Gets a path, with the cookie that the printed address gives."""
    address, token = re.findall(r"(http://\S+)(/\?token=\w+)", printed)[0]
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def get(path: str) -> str:
        with opener.open(address + path) as response:
            return response.read().decode()

    get(token)
    return get


def _save_and_wait(get: Callable[[str], str], file: Path, move: str, word: str) -> float:
    """It asks as the page's script does: for news, and then for the page."""
    path = f"/rules?move={move}&lang=en"
    page, started = get(path), time.perf_counter()
    file.write_text(re.sub(f'(move {move} ")[^"]*', rf"\1{word}", file.read_text("utf-8")), "utf-8")
    while f"<h3>{word}" not in page:
        get("/changes?since=" + re.findall('data-stamp="(.*?)"', page)[0])
        page = get(path)
    return time.perf_counter() - started


@contextmanager
def _serving(pack: Path) -> Iterator[str]:
    """Gives the line that `serve` prints."""
    variables = os.environ | {
        "PYTHONPATH": str(Path(rulewright.__file__).resolve().parent.parent),
        "RULEWRIGHT_CACHE": str(pack.parent / "cache"),
        "RULEWRIGHT_DATA": str(pack.parent / "data"),
    }
    line = [sys.executable, "-m", "rulewright", "serve", str(pack), "--port", "0"]
    with subprocess.Popen(line, env=variables, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            yield server.stdout.readline()
        finally:
            server.terminate()


def _reloading(pack: str, move: str) -> Row:
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(data_folder("rulesets") / pack, Path(scratch) / pack)
        file = next(f for f in copy.rglob("*.rules") if f"move {move} " in f.read_text("utf-8"))
        with _serving(copy) as printed:
            get, seconds = _browser(printed), []
            for turn in range(7):
                time.sleep(3)  # an author types in between
                seconds.append(_save_and_wait(get, file, move, f"Edit{turn}"))
    work = f"`serve {pack}`, from a save to the new page"
    return Row(work, statistics.median(seconds), 1, "s", "the limit", 1)


def _typing() -> Row:
    with tempfile.TemporaryDirectory() as scratch:
        ours, homebrew = current(Path(scratch)), Path(scratch) / "homebrew"
        ours.python("-m", "rulewright", "new", str(homebrew), "--extends", LARGEST.name)
        cold = min(cold_check(ours, homebrew)[0] for _ in range(5))
        with _serving(homebrew) as printed, chromium() as browser:
            page = browser.new_page()
            page.goto(re.findall(r"http://\S+", printed)[0].replace("/?", "/write?"))
            typed = seconds_to_a_mistake(page, keys=7, pause=3)
    work = f"`serve`, from a key to a mistake in homebrew for {LARGEST.name}"
    return Row(work, typed, cold, "s", "a cold `check` of it", 0.25)
