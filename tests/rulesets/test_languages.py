"""Every bundled game is complete in Russian, Japanese and English, and plays alike in each."""

import re
import shutil
import subprocess
from functools import cache

import pytest

from rulewright.diagnostics import Report
from rulewright.game.rules import Rules
from rulewright.loading.loaded import load_files
from rulewright.packs.finder import locate
from rulewright.packs.yaml_tree import to_python
from rulewright.testing.scenarios.runner import Runner, read_scenarios
from rulewright.translation.tool_words import TOOL_CATALOGUES
from support import ROOT, command, play_at_random

GAMES = ["city-of-mist", "precious-junk", "ruined-city"]
LANGUAGES = ["en", "ja", "ru"]
CATALOGUES = sorted([*ROOT.glob("rulesets/*/locale/*.po"), *TOOL_CATALOGUES.glob("*.po")])
FOREIGN = {"en": "[А-яЁёぁ-ヿ一-鿿]+", "ja": "[А-яЁё]+", "ru": "[ぁ-ヿ一-鿿]+"}

needs_gettext = pytest.mark.skipif(
    not shutil.which("msgfmt"), reason="GNU gettext is not installed"
)


@cache
def loaded(*names):
    return load_files([locate(name) for name in names])


@cache
def rules_in(game, language):
    return Rules(loaded(game), lang=language)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_falls_back(game, language):
    assert rules_in(game, language).diagnostics == []


@pytest.mark.parametrize("game", GAMES)
def test_no_scenario_shows_another_script_but_for_what_was_typed(game):
    pack = loaded(game)
    runner, voices = (
        Runner(pack, [], []),
        {lang: rules_in(game, lang).voice for lang in LANGUAGES},
    )
    for scenario in read_scenarios(pack.main, Report()):
        steps = [to_python(step) | {"expect": None} for step in scenario.each("steps")]
        typed = f"{steps} {to_python(scenario.section('given'))}"
        verdict = runner.play(scenario)
        for language in set(LANGUAGES) - {pack.main.manifest.language}:
            voice = voices[language]
            told = [event.words(voice) for event in verdict.events]
            shown = " ".join([*told, *map(voice.say, verdict.asked)])
            assert [run for run in re.findall(FOREIGN[language], shown) if run not in typed] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_same_answers_give_the_same_game_in_every_language(game):
    """Random play compares more than outcomes: every move must end alike for the runs to agree."""
    plays = [play_at_random(rules_in(game, language), 3, 40) for language in LANGUAGES]
    assert plays[0] == plays[1] == plays[2] != set()
    states = []
    for language in LANGUAGES:
        rules = rules_in(game, language)
        table = rules.new_game(5)
        states.append([(table.run(move, auto=True).outcome, table.state) for move in rules.moves])
    assert states[0] == states[1] == states[2]


@pytest.mark.parametrize(
    ("cost", "word"), [(1, "очко"), (2, "очка"), (5, "очков"), (11, "очков"), (21, "очко")]
)
def test_russian_counts_read_right(cost, word):
    game = rules_in("precious-junk", "ru").new_game(state={"growth_cost": cost, "playing": False})
    assert f"нужно {cost} {word}." in game.run("raise_ability", auto=True).reason


def test_the_sheet_vocabulary_stands_beside_the_chapters():
    assert Rules(loaded("city-of-mist")).moves["change_the_game"] == "Изменить игру"
    sheet = Rules(loaded("city-of-mist", "city-of-mist-sheet"))
    assert (sheet.moves["change_the_game"], sheet.diagnostics) == ("Поменять расклад", [])


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: "/".join(path.parts[-3:]))
def test_catalogues_say_that_they_are_model_translated(path):
    assert "model-translated" in path.read_text("utf-8")[:600].lower()


@needs_gettext
@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: "/".join(path.parts[-3:]))
def test_catalogues_pass_msgfmt(path, tmp_path):
    done = subprocess.run(
        ["msgfmt", "--check", "-o", tmp_path / "out.mo", path], capture_output=True
    )
    assert done.returncode == 0, done.stderr


@needs_gettext
@pytest.mark.parametrize("game", GAMES)
def test_catalogues_load_after_msgcat(game, tmp_path):
    copy = shutil.copytree(ROOT / "rulesets" / game, tmp_path / game)
    for path in copy.glob("locale/*.po"):
        subprocess.run(["msgcat", "--width=40", "-o", path, path], check=True)
        report = command("translate", copy, path.stem, "--json").json
        assert (report["stale"], report["missing"]) == (0, 0)
