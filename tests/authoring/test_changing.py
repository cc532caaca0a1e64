"""A copy to change does what its original does, until its author changes it."""

import random

import pytest

import rulewright
from rulewright.authoring.changing import Changes, whole_of
from rulewright.loading.loaded import load_files
from rulewright.packs.finder import locate
from rulewright.translation.display import Translated, choose_words
from support import EXAMPLES, random_move, write_files

MANIFEST = "format: 1\nid: mine\nversion: 1.0.0\ntitle: Mine\nlanguage: en\nextends: {{{}: any}}\n"


def all_changed(base, folder):
    """An English homebrew with a copy of everything that can be changed."""
    loaded = load_files([locate(base)])
    program, files = loaded.program, {"pack.yaml": MANIFEST.format(loaded.main.id)}
    changes = Changes(loaded, Translated(choose_words(program, loaded.packs, "en").words, "en"))
    kinds = (program.routines, program.cards, program.presets, program.abilities)
    for declared in {whole_of(program, it): None for kind in kinds for it in kind.values()}:
        folder_name = type(declared).__name__
        files |= {f"{folder_name}/{name}": data for name, data in changes.of(declared).items()}
    return write_files(folder, files)


def course_of(rules):
    """What random play comes to, but for its wording."""
    game, chooser, moves = rules.new_game(1), random.Random(1), sorted(rules.moves)
    for _ in range(60):
        step = random_move(game, chooser.choice(moves), chooser)
        figures = {path: it for path, it in game.state.items() if isinstance(it, int)}
        yield step and (step.status, step.outcome), figures


@pytest.mark.parametrize(
    "base", ["city-of-mist", EXAMPLES / "skirmish", EXAMPLES / "oracle"], ids=str
)
def test_copies_of_everything_check_and_play_as_the_originals_do(base, tmp_path):
    mine = all_changed(base, tmp_path / "mine")
    assert rulewright.check(base, overlays=[mine]) == []
    before, after = (rulewright.load(base, overlays=more) for more in ([], [mine]))
    assert list(course_of(after)) == list(course_of(before))


def test_a_copy_is_in_the_homebrews_language_but_for_what_rules_compare(tmp_path):
    files = {
        "pack.yaml": "format: 1\nid: base\nversion: 1.0.0\ntitle: B\nlanguage: ru\n",
        "a.rules": """
            state mood: text = "зол"
            move rest "Отдых"
              # Пояснение
              require mood == "зол" else "Хм."
            end
            """,
        "locale/en.po": """
            msgctxt "move rest"
            msgid "Отдых"
            msgstr "Rest"

            msgctxt "move rest"
            msgid "зол"
            msgstr "angry"

            msgctxt "move rest"
            msgid "Хм."
            msgstr "A \\"hm\\"."
            """,
    }
    text = (
        all_changed(write_files(tmp_path / "base", files), tmp_path / "mine") / "Routine/rest.rules"
    ).read_text("utf-8")
    assert "# “зол” means “angry”." in text
    assert text.endswith(
        'replace move rest "Rest"\n  require mood == "зол" else "A \\"hm\\"."\nend\n'
    )


def test_what_a_module_has_replaced_is_wrapped_so_that_the_module_still_counts(tmp_path):
    rules = """
        state gold: int = 0
        rule wage(days: int) -> int
          return days
        end
        move work
          gold += wage(2)
        end
        module boom
          replace rule wage
            return original(days) * 10
          end
        end
        """
    base = write_files(tmp_path / "base", {"a.rules": rules})
    mine = all_changed(base, tmp_path / "mine")
    for modules, gold in (([], 2), (["boom"], 20)):
        game = rulewright.load(mine, modules=modules).new_game(1)
        game.run("work")
        assert game.state["gold"] == gold
