"""A real Chromium. With RULEWRIGHT_NEEDS_CHROMIUM set, having none is a failure."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)

# Chromium draws parts of its own window as web pages, which costs more than our page does.
# This list takes the place of Playwright's, so it repeats what we need of that one.
UNWANTED = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup PreloadTopChromeWebUI InitialWebUI
    WebUIReloadButton SpareRendererForSitePerProcess RenderDocument
    AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades
    HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter PaintHolding OptimizationHints
    NetworkTimeServiceQuerying AimEnabled PreconnectToSearch
""".split()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        names = (
            "chromium-headless-shell",  # the same engine, without the cost of a window
            "chromium",
            "chromium-browser",
            "google-chrome",
            playwright.chromium.executable_path,
        )
        path = next(filter(None, map(shutil.which, names)), None)
        if path is None:
            why = "no Chromium is installed; install it, as with `apt-get install chromium`"
            (pytest.fail if os.environ.get("RULEWRIGHT_NEEDS_CHROMIUM") else pytest.skip)(why)
        flags = ["--disable-quic", "--disable-gpu", f"--disable-features={','.join(UNWANTED)}"]
        launched = playwright.chromium.launch(executable_path=path, args=flags)
        yield launched
        launched.close()


@pytest.fixture(scope="module")
def tab(browser):
    """One for all, since a new tab is a new process. Each server's port makes a new origin."""
    context = browser.new_context(locale="en-US", permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(60_000)
    return context.new_page()


@pytest.fixture
def visit(tab, serve):
    """Opens a page of a new server. It must ask nothing of any other, and raise no error."""
    wrong = []
    listeners = {
        "pageerror": lambda error: wrong.append(error),
        "console": lambda told: "Content Security" in told.text and wrong.append(told),
        "request": lambda r: r.url.startswith(tab.server.address) or wrong.append(r.url),
    }

    def open_page(path, *arguments):
        tab.server = server = serve(*arguments)
        tab.goto(f"{server.address}{path}{'&' if '?' in path else '?'}token={server.token}")
        return tab

    tab.set_viewport_size({"width": 1400, "height": 900})
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield open_page
    tab.evaluate("try { sessionStorage.clear(); localStorage.clear() } catch {}")  # ports recur
    tab.goto("about:blank")
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    tab.context.clear_cookies()
    assert wrong == []


def settle(page):
    """As soon as the page is not busy. `expect` would look again only after a long pause."""
    page.evaluate(
        """() => new Promise((done, fail) => {
            const look = () => document.querySelector("html.busy") ? setTimeout(look, 5) : done();
            setTimeout(() => fail(new Error("the page stays busy")), 60000);
            look();
        })"""
    )
