"""The static site in Chromium, served from this machine: its starts, and typing a mistake."""

from __future__ import annotations

import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from keystrokes import chromium, seconds_to_a_mistake
from playwright.sync_api import Page
from rows import Row

_LARGEST = "ruined-city"
_ROUNDS = 3


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def measure() -> list[Row]:
    sys.path.append(str(Path(__file__).resolve().parent.parent))
    from site_builder.building import build

    with (
        tempfile.TemporaryDirectory() as site,
        ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=site)) as server,
        chromium() as browser,
    ):
        build(Path(site))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        rounds = []
        for _ in range(_ROUNDS):
            with browser.new_context() as context:
                context.set_default_timeout(120_000)
                rounds.append(_visit(context.new_page(), f"http://127.0.0.1:{server.server_port}/"))
        server.shutdown()
    limits = {
        "first start": 5,
        "second start": 3,
        f"reloading homebrew for {_LARGEST}": 10,
        "from a key to a mistake in that homebrew": 0.5,
    }
    return [
        Row(f"The static site, {work}", statistics.median(seconds), limit, "s", "the limit", 1)
        for (work, limit), seconds in zip(limits.items(), zip(*rounds, strict=True), strict=True)
    ]


def _visit(page: Page, address: str) -> tuple[float, ...]:
    def until(selector: str, action: Callable[[], object]) -> float:
        started = time.perf_counter()
        action()
        page.wait_for_function("it => document.querySelector(it)", arg=selector)
        return time.perf_counter() - started

    first = until("#begin-homebrew", lambda: page.goto(address))
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    second = until("#begin-homebrew", page.reload)
    page.select_option("#homebrew-base", _LARGEST)
    until(".cm-content", lambda: page.click("#begin-homebrew"))
    again = until(".cm-content", page.reload)
    return first, second, again, seconds_to_a_mistake(page, keys=3, pause=8)
