"""What a player must be able to find on the handouts of the bundled games and the first example."""

import re
import shutil
from functools import cache

import polib
import pytest

import rulewright
from rulewright import sheet
from rulewright.sheet.model import every_line
from sheet.test_pages import Page
from sheet.test_wording import outline
from support import EXAMPLES, command


@cache
def made(pack):
    return sheet.build(rulewright.load(pack, lang="en"), lang="en", whole_box=True)


def move(pack, id):
    return next(it for it in made(pack).moves if it.id == id)


def words(lines):
    return "\n".join(outline(lines))


def test_each_option_of_a_dynamite_hit_gives_the_target_a_status():
    lines = move("city-of-mist", "hit_with_all_youve_got").lines
    menu = next(it for it in lines if it.key == "12+").lines[0]
    assert len(menu.lines) == 4
    assert all(re.search(r"\[Target\] takes .*status", words(it.lines)) for it in menu.lines)


def test_holding_nothing_back_burns_the_tags_of_a_theme():
    lines = move("city-of-mist", "stop_holding_back").lines
    assert all(re.search("[Bb]urn .*power tags", words(it.lines)) for it in lines if it.key)
    assert "Also affects" not in words(lines)


def test_a_homebrew_move_gives_clues_in_plain_words():
    asked = next(it for it in made(EXAMPLES / "street-talk").moves if it.id == "ask_around")
    assert "Take [Effective Power] Clues" in words(asked.lines)


@pytest.mark.parametrize("id", ["make_check", "attack"])
def test_a_check_explains_its_terms_and_links_its_steps(id):
    whole, told = made("precious-junk"), move("precious-junk", id)
    assert all(term in " ".join(told.about) for term in ("TN", "AC", "MC"))
    assert "certain other cases" not in words(told.lines)
    named, links = [it.rule for it in every_line(told.lines) if it.rule], sheet.anchors(whole)
    assert len(named) > 2
    assert Page(sheet.move_html(told, links)).values("href") == [links[it] for it in named]


def test_every_condition_of_precious_junk_is_told():
    assert "Further conditions" not in sheet.page_html(made("precious-junk"))
    assert "another PC, who is in the scene" in words(move("precious-junk", "give_precious").lines)
    assert "The conditions of “Compare AC”" in words(move("precious-junk", "attack").lines)


def test_a_name_without_a_label_keeps_its_formula_in_a_translation(tmp_path):
    rules = shutil.copy(EXAMPLES / "first-move.rules", tmp_path)
    assert command("translate", rules, "es", "--out", tmp_path / "es").status == 0
    catalogue = polib.pofile(str(tmp_path / "es" / "locale" / "es.po"))
    for entry in catalogue:
        entry.msgstr = f"¡{entry.msgid}!"
    catalogue.save()
    spanish = sheet.build(rulewright.load(rules, overlays=[tmp_path / "es"], lang="es"), lang="es")
    assert spanish.moves[0].label == "¡Push your luck!"
    assert "Roll 2d6 + Bonus" in words(spanish.moves[0].lines)


@pytest.mark.parametrize(
    ("id", "option"),
    [
        ("cat", "We took in the cat"),
        ("emira", "This is Emira's script"),
        ("sewers", "The script leads out of the sewers"),
    ],
)
def test_a_module_tells_the_option_that_it_adds(id, option):
    module = next(it for it in made("ruined-city").modules if it.id == id)
    assert option in [it.text for it in every_line(module.lines) if it.kind == "option"]
    assert "Changes" not in dict(module.facts)


def test_placeholders_are_listed_and_not_printed():
    page = Page(sheet.page_html(made("ruined-city")))
    assert "12 × Base-game Event" in page.texts
    assert "Base-game Event" not in page.texts
    assert "Goat" in page.texts


@pytest.mark.parametrize("pack", ["bazaar", "court"])
def test_plain_cards_that_a_game_needs_are_no_placeholders(pack):
    assert [it.id for it in made(EXAMPLES / pack).cards if it.placeholder] == []


def test_tiles_have_a_key():
    assert "A spot with nothing on it" in Page(sheet.page_html(made(EXAMPLES / "crypt"))).texts
