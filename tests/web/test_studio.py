"""Writing in a real Chromium, under `serve` and on the static site."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from support import ROOT, command
from web.chromium import browser, settle, tab, visit  # noqa: F401
from web.static_site import site_address, site_folder  # noqa: F401

TUTORIAL = (ROOT / "docs/first-move.md").read_text("utf-8")


@pytest.fixture(params=["serve", "site"])
def start_page(request, tab):
    if request.param == "serve":
        yield request.getfixturevalue("visit")("/start")
        return
    wrong = []
    tab.on("pageerror", note := lambda error: wrong.append(error))
    tab.goto(request.getfixturevalue("site_address"))
    yield tab
    tab.goto("about:blank")
    tab.remove_listener("pageerror", note)
    assert wrong == []


def append(page, text):
    page.locator("#text").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(text)


def test_the_first_tutorial_ends_in_a_zip_that_the_command_accepts(start_page, tmp_path):
    page = start_page

    def click(name, role="button"):
        page.get_by_role(role, name=name, exact=True).click()
        settle(page)

    page.locator("#homebrew-base").select_option(label="City of Mist")
    page.locator("#homebrew-title").fill("Rain reader")
    click("Begin a homebrew")
    expect(page.locator("#text")).to_be_focused()
    page.get_by_text("Add a file").click()
    page.locator("#new-name").fill("rain")
    click("Add")

    expect(page.locator("#text")).to_have_accessible_name("rain.rules")
    append(page, re.search(r"(?s)```rules \S+\n(.*?)```", TUTORIAL)[1])
    expect(page.locator(".cm-lintRange-error")).to_have_text("omnes")
    click("Change omnes to omens")
    expect(page.locator("#item h3")).to_have_text("Read the rain")
    # At Power 1, 2d6 gives 10 or more in 10 ways of 36, and 7 to 9 in 16.
    row = page.locator("#figures tbody tr").nth(1)
    expect(row.locator("th, td")).to_contain_text(["1", "27.78%", "44.44%", "27.78%"])

    click("Play it")
    page.get_by_role("radio", name="Vera").check()
    settle(page)
    click("Make the move")
    page.get_by_role("checkbox", name="reads the ashes").check()
    click("Answer")
    while page.locator(".asking").count():
        click("Answer")
    expect(page.locator("#now")).to_contain_text(re.compile("Omens 0 → [12]|It is only rain"))
    click("Add this move to the tests")

    click("Write", "link")
    click("Run the scenarios")
    expect(page.locator("#trial-verdict")).to_have_text("2 passed, 0 failed")
    for name in ("tests/moves.yaml", "moves.rules"):
        click(name, "link")
        page.locator("#file-menu-summary").click()
        page.once("dialog", lambda question: question.accept())
        click("Delete")
        expect(page.get_by_role("link", name=name, exact=True)).to_have_count(0)

    click("Translation", "link")
    page.locator("#translate-into").select_option("ru")
    settle(page)
    page.get_by_role("textbox", name="Read the rain", exact=True).fill("Читать по дождю")
    click("Write", "link")
    with page.expect_download() as download:
        click("Download the zip")
    download.value.save_as(pack := tmp_path / download.value.suggested_filename)

    assert pack.name == "rain-reader-0.1.0.zip"
    assert b"omens += 2" in zipfile.ZipFile(pack).read("rain.rules")
    assert command("check", pack).status == 0
    assert "1 passed, 0 failed" in command("test", pack).out
    assert "Читать по дождю" in command("show", pack, "--lang", "ru").out


def test_the_editor_by_keyboard_with_an_input_method(visit, tmp_path):
    page = visit("/write?file=house.rules", "delve-house-rules")
    keys, text = page.keyboard, page.locator("#text")
    expect(text).to_be_focused()
    keys.press("Control+End")
    keys.type("move rest ")
    method = page.context.new_cdp_session(page)
    for typed in ("「や", "「やすむ", "「休む」"):
        at = {"selectionStart": len(typed), "selectionEnd": len(typed)}
        method.send("Input.imeSetComposition", {"text": typed, **at})
        page.wait_for_timeout(100)  # in which an answer must not break into the word
    keys.insert_text("「休む」")
    expect(page.locator(".as-text").last).to_have_text("「休む」")
    keys.type("\ntorc")
    expect(page.get_by_role("option", name="torches")).to_be_visible()
    page.wait_for_timeout(100)  # a list that has just opened takes no key
    keys.press("Tab")
    keys.type("+=1\nend\n")
    expect(page.locator("#item h3")).to_have_text("休む")
    keys.press("Shift+Alt+F")
    expect(text).to_contain_text("torches += 1")
    for key in ("Control+End", "ArrowUp", "ArrowUp", "Home", "ArrowRight", "F1"):
        keys.press(key)
    expect(page.locator(".explanation")).to_contain_text("Torches")
    keys.press("F12")
    expect(page.locator("#file-bar")).to_contain_text("Read only")
    expect(page.locator(".cm-activeLine")).to_contain_text("state torches")
    saved = (tmp_path / "delve-house-rules/house.rules").read_text("utf-8")
    assert saved.endswith('move rest "休む"\n  torches += 1\nend\n')


@pytest.mark.parametrize("has_bundle", [True, False])
def test_typing_outlives_a_reload_and_another_programs_save(visit, tab, tmp_path, has_bundle):
    if not has_bundle:
        tab.route("**/codemirror.js", lambda route: route.fulfill(status=404))
    page, file = (
        visit("/write?file=house.rules", "delve-house-rules"),
        tmp_path / "delve-house-rules/house.rules",
    )
    before = file.read_text("utf-8")
    append(page, "move rest\n  torchse += 1\nend\n")
    page.reload()
    page.get_by_role("button", name="Change torchse to torches").click()
    assert (page.locator("textarea#text").count() == 0) == has_bundle
    assert file.read_text("utf-8") == before

    file.write_text(theirs := before + "# From another editor\n", "utf-8")
    expect(page.locator("#conflict")).to_be_visible()
    page.keyboard.press("Control+s")
    expect(page.locator("#keep-mine")).to_be_focused()
    assert file.read_text("utf-8") == theirs
    page.keyboard.press("Enter")
    expect(page.locator("#file-bar").get_by_text("Saved")).to_be_visible()
    assert file.read_text("utf-8") == before + "move rest\n  torches += 1\nend\n"

    file.write_text(before + "move nap\n  torchse += 1\nend\n", "utf-8")  # nothing is typed now
    page.get_by_role("button", name="Change torchse to torches").click()
    page.get_by_role("link", name="Play").click()
    expect(page.locator("#run-nap")).to_be_visible()
    tab.unroute_all()


def test_the_back_button_saves_into_the_pack_that_it_leaves(visit):
    page = visit("/start")
    page.locator("#begin-game").click()
    append(page, "# Kept.\n")
    page.go_back()
    with page.expect_download() as download:
        page.locator("#download-1").click()
    assert zipfile.ZipFile(download.value.path()).read("moves.rules").endswith(b"# Kept.\n")
