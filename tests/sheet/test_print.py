"""On paper, as Chromium lays it out."""

import re
from pathlib import Path

import pytest

import rulewright
from rulewright import sheet
from sheet.test_bundled import made
from web.test_browser import browser  # noqa: F401

MM, POINT = 96 / 25.4, 96 / 72


@pytest.fixture(scope="module")
def tab(browser):  # noqa: F811
    page = browser.new_page()
    page.emulate_media(media="print")
    return page


def test_a_danger_an_ability_and_a_cap_fit_on_two_pages(tab):
    rules = rulewright.load(Path(__file__).parent / "hollow-saint", lang="en")
    tab.set_content(sheet.page_html(sheet.build(rules, lang="en", homebrew=["hollow-saint"])))
    titles = tab.locator("h3").all_inner_texts()
    for name in ("Toll the Bell", "The Hollow Saint", "Bloodhound", "Roll+Power"):
        assert any(title.startswith(name) for title in titles)
    assert 1 <= len(re.findall(rb"/Type /Page\b", tab.pdf(format="Letter"))) <= 2


def test_cards_keep_their_size_with_no_type_under_seven_points(tab):
    tab.set_content(sheet.page_html(made("ruined-city")))
    sizes = tab.evaluate(
        "[...document.querySelectorAll('.card *')].map(it => getComputedStyle(it).fontSize)"
    )
    assert min(float(size.removesuffix("px")) for size in sizes) == pytest.approx(7 * POINT, 0.01)
    heights = tab.evaluate("[...document.querySelectorAll('.card')].map(it => it.offsetHeight)")
    assert max(heights) == pytest.approx(88 * MM, abs=1)
