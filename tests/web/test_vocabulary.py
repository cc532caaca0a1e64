"""Tables, presets, abilities and spreadsheets on the page, without a server or a browser."""

import re
import shutil

import pytest

from rulewright.web import catalogue, playing
from rulewright.web.pages import Pages
from support import EXAMPLES, write_files
from web.test_views import AtOnce, bench_of, chart_of

RAGE = """
ability rage "Rage" of Fighter
  move roar "Roar" (extra "Extra": dice)
    self.most -= roll(extra)
  end
end
move enrage "Enrage" (who: Fighter)
  who.traits += [rage, poisoned]
end
"""


@pytest.fixture
def skirmish(tmp_path):
    shutil.copytree(EXAMPLES / "skirmish", tmp_path / "skirmish")
    write_files(tmp_path, {"skirmish/rage.rules": RAGE})
    return bench_of(tmp_path / "skirmish")


def page_of(bench, view, **form):
    return Pages(bench, AtOnce(), "en", None).render(view, form)


def words(markup):
    return " ".join(re.sub("<[^>]*>", " ", markup).split())


def lines(chart):
    return {label: [part.detail for part in parts] for label, parts in chart.lines}


def test_a_table_is_shown_with_a_line_of_odds_for_each_result():
    bench = bench_of(EXAMPLES / "oracle")
    assert "2d6 Result 2–6 Rain 7–9 Fog" in words(page_of(bench, "rules", move="weather"))
    sun = {f"{days} days of sun": ["1/24"] for days in range(1, 5)}
    assert lines(chart_of(bench, move="weather")) == {"Rain": ["5/12"], "Fog": ["5/12"], **sun}
    assert lines(chart_of(bench, move="beast", **{"arg.modifier": "1"}))["boars"] == ["1/2"]
    swept = chart_of(bench, move="beast", across="modifier")
    assert (swept.lines, len(swept.rows)) == ([], 7)


def test_a_long_table_has_its_likeliest_results_and_a_changed_one_its_base(tmp_path):
    rows = "".join(f'"r{at}"\n' for at in range(149))
    shutil.copytree(EXAMPLES / "oracle", tmp_path / "oracle")
    files = {
        "long.rules": f'table long "Long"\n{rows}"zebra" weight 51\nend',
        "house.rules": 'extend table beast\n"bears" weight 4\nend',
    }
    write_files(tmp_path, files)
    chart = chart_of(bench_of(tmp_path / "long.rules"))
    assert (len(chart.lines), chart.left_out, lines(chart)["zebra"]) == (100, 50, ["51/200"])
    chart = chart_of(bench_of(tmp_path / "oracle", tmp_path / "house.rules"), move="beast")
    shares = {label: [part.text for part in parts] for label, parts in chart.lines}
    assert shares["wolves"] == ["37.50%", "75.00%"]
    assert shares["bears"] == ["50.00%", "0%"]


def test_a_table_is_rolled_in_play():
    bench = bench_of(EXAMPLES / "oracle")
    assert 'id="run-beast"' in page_of(bench, "play")
    playing.act(bench, {"run": "beast", "arg.modifier": "9"}, [])
    assert '<p class="result">boars</p>' in page_of(bench, "play")


def test_presets_and_abilities_are_listed_and_shown(skirmish):
    groups = dict(catalogue.contents(skirmish.edition, "en"))
    assert [item.id for item in groups["Profiles"]] == ["goblin", "spider", "guard"]
    assert {item.id for item in groups["Abilities"]} == {
        "pack_tactics",
        "venom",
        "poisoned",
        "rage",
    }
    spider = words(page_of(skirmish, "rules", preset="spider"))
    assert "Damage 1d8+1d4" in spider
    assert "bestiary.csv:3" in spider
    assert "Whoever it hits is poisoned." in page_of(skirmish, "rules", ability="venom")


def test_a_mistake_quotes_the_pack_in_the_language_of_each_page(tmp_path):
    files = {
        "pack.yaml": "format: 1\nid: loot\nversion: 1.0.0\ntitle: Loot\nlanguage: ru\n",
        "a.rules": """
            deck loot
              worth: int
              require worth > 0 else "Ничего не стоит"
            end
            card dust in loot
              worth = 0
            end
            """,
        "locale/en.po": 'msgctxt "deck loot"\nmsgid "Ничего не стоит"\nmsgstr "It is worthless"\n',
    }
    write_files(tmp_path, files)
    bench = bench_of(tmp_path)
    bench.check_the_rest()
    assert ": It is worthless" in words(page_of(bench, "rules"))
    assert ": Ничего не стоит" in words(page_of(bench, "rules", lang="ru"))


def test_the_move_of_an_ability_its_dice_its_time_and_the_bounds_in_force(skirmish):
    def answer(text):
        playing.act(skirmish, {"do": "answer", "turn": str(skirmish.turn)}, [text])

    assert "run-roar" not in page_of(skirmish, "play")
    playing.act(skirmish, {"run": "enrage", "arg.who": "bo"}, [])
    page = words(page_of(skirmish, "play"))
    assert "Roar Rage: Bo" in page
    assert "Poisoned until “The round ends” ×2" in page
    (holder, _) = chart_of(skirmish, move="roar", table="game").fields
    assert [option.id for option in holder.options] == ["bo"]
    playing.act(skirmish, {"run": "end_round"}, [])
    playing.act(skirmish, {"run": "roar"}, [])
    assert re.search('<input id="answer"[^>]* placeholder="2d6\\+3"', page_of(skirmish, "play"))
    answer("2d1+1")
    page = words(page_of(skirmish, "play"))
    assert "Poisoned until “The round ends” ×1" in page
    assert "Most hit points 8 (≥ 1) Hit points 8/8" in page
    assert "Hit points 20 /20" in page


def test_a_mistake_in_a_spreadsheet_shows_its_cell(skirmish, tmp_path):
    file = tmp_path / "skirmish" / "bestiary.csv"
    file.write_text(file.read_text().replace("Goblin", '"Gob\nlin"').replace("11,12", "11,<b>"))
    skirmish.reload()
    page = page_of(skirmish, "rules")
    assert "Row 3, column D (Armour)" in page
    assert ">bestiary.csv:3</a></figcaption>" in page
    assert "<td>11</td><td><mark>&lt;b&gt;</mark></td><td>1d8+1d4</td>" in page
