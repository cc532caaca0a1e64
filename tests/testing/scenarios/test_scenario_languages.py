"""A scenario is matched in its own language, and its failure is told in the reader's."""

import pytest

from support import command, write_files

WORDS = {
    "Нет сил": "Too tired",
    "Где ночуем?": "Where do we sleep?",
    "В пещере": "In the cave",
    "Вы спите.": "You sleep.",
}
BASE = {
    "base/pack.yaml": "{format: 1, id: base, version: 1.0.0, title: Base, language: ru}",
    "base/a.rules": """
        move rest(tired: bool = false)
          require not tired else "Нет сил"
          choose 1 "Где ночуем?"
          option cave "В пещере": say "Вы спите."
          option road: say "Вы спите."
          end
        end
        """,
    "base/locale/en.po": "".join(
        f'msgctxt "move rest"\nmsgid "{source}"\nmsgstr "{words}"\n\n'
        for source, words in WORDS.items()
    ),
    "brew/pack.yaml": (
        "{format: 1, id: brew, version: 1.0.0, title: Brew, language: en, extends: {base: '>=1'}}"
    ),
}
ASLEEP = "answers: {do we sleep: In the cave}, expect: {says: You sleep}"


@pytest.fixture
def played(tmp_path, monkeypatch):
    def played(step, *flags, pack="brew", top="", locale="C"):
        monkeypatch.setenv("LANGUAGE", locale)
        text = f"{top}\nscenarios: [{{name: x, steps: [{{run: rest, {step}}}]}}]"
        write_files(tmp_path, BASE | {f"{pack}/tests/a.yaml": text})
        return command("test", tmp_path / pack, *flags)

    return played


@pytest.mark.parametrize(
    "step",
    [
        ASLEEP,
        "answers: {ночуем: В пещере}, expect: {says: Вы спите}",
        "with: {tired: yes}, expect: {reason: Too tired}",
        "with: {tired: yes}, expect: {reason: Нет сил}",
        "expect: {question: {text: Where do we}}",
    ],
)
@pytest.mark.parametrize("reader", ["en", "ru"])
def test_either_wording_matches_whoever_reads(played, step, reader):
    assert played(step, "--lang", reader).status == 0


def test_what_must_not_be_said_is_looked_for_in_both(played):
    assert played("auto: yes, expect: {never_says: You sleep}").status == 1
    assert played("auto: yes, expect: {never_says: Вы спите}").status == 1


def test_a_file_can_have_a_language_of_its_own(played):
    assert played(ASLEEP, pack="base").status == 1
    assert played(ASLEEP, pack="base", top="language: en").status == 0


@pytest.mark.parametrize(
    ("flags", "locale", "told", "untold"),
    [
        ((), "C", "You sleep.", "Вы спите."),
        ((), "de_DE", "You sleep.", "Вы спите."),
        ((), "ru_RU", "Вы спите.", "You sleep."),
        (("--lang", "en"), "ru_RU", "You sleep.", "Вы спите."),
        (("--lang", "ru"), "C", "Вы спите.", "You sleep."),
    ],
)
def test_a_failure_and_its_trace_are_in_the_readers_language(played, flags, locale, told, untold):
    out = played("auto: yes, expect: {says: dawn}", *flags, locale=locale).out
    assert f"  | {told}" in out
    assert out.count(told) == 2
    assert untold not in out


def test_pack_tells_a_failure_in_the_readers_language_too(played, tmp_path):
    played("auto: yes, expect: {says: dawn}", pack="base")
    assert "You sleep." in command("pack", tmp_path / "base", "--out", tmp_path / "a.zip").err


def test_english_homebrew_for_a_bundled_russian_game(tmp_path):
    files = {
        "pack.yaml": BASE["brew/pack.yaml"].replace("base:", "city-of-mist:"),
        "tests/t.yaml": """
            scenarios:
              - name: english words of the base pack
                steps:
                  - run: give_status
                    with: {victim: collector, tier: 5, name: cut, spectrum: harm, duration: ongoing}
                    expect: {says: is out of action}
            """,
    }
    assert "1 passed, 0 failed" in command("test", write_files(tmp_path, files)).out


def test_check_quotes_a_pack_in_the_readers_language(tmp_path):
    files = {
        "pack.yaml": BASE["base/pack.yaml"],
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
    assert "does not fit `loot`: It is worthless" in command("check", tmp_path).out
    assert "Ничего не стоит" in command("check", tmp_path, "--lang", "ru").out
