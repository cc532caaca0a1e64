"""Typing a mistake into homebrew for the largest pack, in Chromium."""

from __future__ import annotations

import shutil
import statistics
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

# From the key's own event to the mark in the text, by the page's clock.
_STOPWATCH = """() => { window.marked = new Promise((done) => {
    addEventListener("keydown", ({ timeStamp }) => new MutationObserver(() => {
        if (document.querySelector(".cm-lintRange-error")) done(performance.now() - timeStamp);
    }).observe(document.body, { subtree: true, childList: true }), { once: true, capture: true });
}) }"""


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def seconds_to_a_mistake(page: Page, keys: int, pause: float) -> float:
    """The median, on a page with the editor. An author thinks for `pause` seconds before a key."""
    page.click(".cm-content")
    page.keyboard.press("Control+End")
    page.keyboard.insert_text('\nmove timed "Timed"\n  let a = 1\n  let b = a\nend')
    page.keyboard.press("ArrowUp")
    page.keyboard.press("End")
    seconds = []
    for letter in "zyxwvutsr"[:keys]:  # so that no text has been checked before
        page.wait_for_timeout(pause * 1000)
        page.evaluate(_STOPWATCH)
        page.keyboard.press(letter)
        seconds.append(page.evaluate("marked") / 1000)
        page.keyboard.press("Backspace")
    return float(statistics.median(seconds))
