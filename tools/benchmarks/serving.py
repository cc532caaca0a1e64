"""From the save of a file to the page that shows it."""

from __future__ import annotations

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from rows import Row

import rulewright
from rulewright.resources import data_folder

_PACKS = {"city-of-mist": "investigate", "ruined-city": "go_scavenging"}


def measure() -> list[Row]:
    return [_reloading(pack, move) for pack, move in _PACKS.items()]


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


def _reloading(pack: str, move: str) -> Row:
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(data_folder("rulesets") / pack, Path(scratch) / pack)
        file = next(f for f in copy.rglob("*.rules") if f"move {move} " in f.read_text("utf-8"))
        variables = os.environ | {
            "PYTHONPATH": str(Path(rulewright.__file__).resolve().parent.parent),
            "RULEWRIGHT_CACHE": str(Path(scratch) / "cache"),
            "RULEWRIGHT_DATA": str(Path(scratch) / "data"),
        }
        line = [sys.executable, "-m", "rulewright", "serve", str(copy), "--port", "0"]
        with subprocess.Popen(line, env=variables, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            try:
                get = _browser(server.stdout.readline())
                seconds = []
                for turn in range(7):
                    time.sleep(3)  # an author types in between
                    seconds.append(_save_and_wait(get, file, move, f"Edit{turn}"))
            finally:
                server.terminate()
    work = f"`serve {pack}`, from a save to the new page"
    return Row(work, statistics.median(seconds), 1, "s", "the limit", 1)
