"""The studio's games: keeping them, going on with them, and what is said of them."""

import html
import re
import shutil
from contextlib import ExitStack, closing

import pytest

from rulewright.diagnostics import InputError
from rulewright.packs.finder import locate
from rulewright.web import playing
from rulewright.web.pages import Pages
from rulewright.web.workshop import Workshop
from rulewright.web.workspace import Bench, Unconfirmed, Work
from support import command, write_files

RULES = """
    state gold "Gold": int = 0
    move dig "Dig"
      gold += 1
    end
    move bet "Bet"
      let first = ask text "Why?"
      let second = ask text "Why?"
      say "{first} {second}"
    end
    module rich "Rich"
      replace move bet "Bet"
        require gold > 100
      end
    end
    module calm "Calm"
      move nap "Nap"
        say "Zzz."
      end
    end
    """


@pytest.fixture
def start(tmp_path):
    house = 'move steal "Steal"\n  gold += 100\nend\n'
    write_files(tmp_path, {"mine/a.rules": RULES, "house.rules": house})
    with ExitStack() as stack:

        def start(*overlays, **flags):
            named = [locate(tmp_path / name) for name in ("mine", *overlays)]
            return stack.enter_context(closing(Bench(Work(named, **flags))))

        yield start


def act(bench, *answers, **form):
    assert playing.act(bench, {"turn": str(bench.turn)} | form, answers) == []


def page(bench, **form):
    return html.unescape(Pages(bench, Workshop(), "en", None).render("play", form))


def offered(bench):
    found = re.search(r'id="go-on"[^>]* value="(.*?)"', page(bench))
    return found and found[1]


def test_a_game_has_a_file_from_its_first_move_and_not_before(start, data_folder):
    bench = start()
    act(bench, do="module", module="calm", on="")
    act(bench, do="dice", on="")
    assert str(data_folder) in page(bench) and not data_folder.exists()
    act(bench, run="bet")
    again = start()
    assert again.game.question is None
    act(again, do="resume", game=offered(again))
    assert (again.game.question.text, again.game.real_dice) == ("Why?", True)
    assert again.edition.rules.modules == ["calm"]


def test_a_new_game_spares_the_old_one(start):
    bench = start(seed=1)
    act(bench, run="dig")
    old = bench.kept_name
    act(bench, do="restart")
    act(bench, run="dig")
    act(bench, run="dig")
    new = bench.kept_name
    for name, gold in ((old, 1), (new, 2)):
        assert f'value="{name}"' in page(bench)
        act(bench, do="resume", game=name)
        assert bench.game.state["gold"] == gold


def test_two_benches_that_begin_at_once_do_not_share_a_game(start):
    one, other = start(), start()
    for bench in (one, other, one):
        act(bench, run="dig")
    assert [bench.game.state["gold"] for bench in (one, other)] == [2, 1]
    act(other, do="rejoin", game=one.kept_name)  # a page that comes back late
    assert one.file != other.file


def test_a_game_brings_its_homebrew_and_a_new_one_does_not_inherit_it(start):
    act(start("house.rules"), run="steal")
    bench = start()
    act(bench, do="resume", game=offered(bench))
    bench.reload()
    act(bench, run="steal")
    assert bench.game.state["gold"] == 200
    act(bench, do="restart")
    assert "steal" not in bench.edition.rules.moves


def test_homebrew_is_added_to_an_earlier_game_only_on_request(start):
    act(plain := start(), run="dig")
    bench = start("house.rules")
    assert offered(bench) is None
    with pytest.raises(Unconfirmed):
        act(bench, do="resume", game=plain.kept_name)
    assert not plain.game.refresh()
    act(bench, do="resume", game=plain.kept_name, sure=str(bench.turn))
    act(bench, run="steal")
    assert bench.game.state["gold"] == 101


def test_only_a_game_of_the_list_can_be_opened(start, tmp_path):
    bench = start()
    act(bench, run="dig")
    shutil.copy(bench.file, tmp_path / "other.save")
    for name in (str(tmp_path / "other.save"), f"../{bench.kept_name}", "", "\0"):
        with pytest.raises(InputError, match="there is no saved game"):
            act(bench, do="resume", game=name)


def test_a_game_that_cannot_be_kept_says_so_and_is_not_dropped_unasked(start, data_folder):
    data_folder.write_text("in the way")
    bench = start()
    act(bench, run="dig")
    assert "This game is not saved" in page(bench)
    with pytest.raises(Unconfirmed):
        act(bench, do="restart")
    data_folder.unlink()
    act(bench, run="dig")
    assert "not saved" not in page(bench)
    act(again := start(), do="resume", game=bench.kept_name)
    assert again.game.state["gold"] == 2


def test_a_switch_lets_the_waiting_move_go_on_or_asks_first(start):
    bench = start()
    act(bench, run="bet")
    act(bench, do="module", module="calm", on="")
    for stale in ({}, {"sure": str(bench.turn - 1)}):
        with pytest.raises(Unconfirmed):
            act(bench, do="module", module="rich", on="", **stale)
    with pytest.raises(InputError, match="would cancel it"):
        start(save=bench.file, switches={"rich": True})
    bench.game.refresh()
    assert (bench.game.question.text, bench.edition.rules.modules) == ("Why?", ["calm"])
    act(bench, do="module", module="rich", on="", sure=str(bench.turn))
    assert bench.game.question is None
    assert "is cancelled" in page(bench) and "othing is lost" not in page(bench)


def test_undo_and_redo_name_their_move(start):
    bench = start()
    for form in ({"run": "dig"}, {"run": "bet"}, {"do": "abandon"}, {"do": "undo"}):
        act(bench, **form)
    assert "Undone: Dig" in page(bench)
    act(bench, do="redo")
    assert "Redone: Dig" in page(bench)
    act(bench, run="dig")
    assert "done: Dig" not in page(bench)


def test_a_draft_belongs_to_one_question(start):
    def key(bench):
        return re.search(r'data-draft="(\w+)"', page(bench))[1]

    bench, keys = start(), []
    for answers, form in [((), {"run": "bet"}), (("a",), {"do": "answer"})] * 2:
        if "run" in form:
            act(bench, do="abandon")
        act(bench, *answers, **form)
        keys.append(key(bench))
    assert len(set(keys)) == 4
    act(bench, do="module", module="calm", on="")
    act(again := start(), do="resume", game=bench.kept_name)
    assert key(again) == keys[-1]


def test_a_scenario_gives_what_the_state_file_set(start, tmp_path):
    write_files(tmp_path, {"rich.yaml": "gold: 40\n"})
    bench = start(state=str(tmp_path / "rich.yaml"))
    act(bench, run="dig")
    act(bench, do="module", module="calm", on="")
    act(bench, run="dig")
    shown = page(bench, scenario="1")
    copied = re.search("(?s)<textarea.*?>(.*)</textarea>", shown)[1]
    assert "gold: 40" in copied and "with warnings" not in shown
    write_files(tmp_path, {"mine/tests/copied.yaml": copied})
    result = command("test", tmp_path / "mine", "--json").json
    assert (result["passed"], result["failed"]) == (2, 0)


def test_an_empty_state_file_is_warned_of(start, tmp_path):
    (tmp_path / "party.yaml").touch()
    shown = page(start(state=str(tmp_path / "party.yaml")))
    assert "nothing loads from this file" in shown.lower()


def test_a_scenario_comes_with_the_warnings_of_export(start, tmp_path):
    bench = start()
    act(bench, run="dig")
    act(bench, run="bet")
    assert "waits for an answer is left out" in page(bench, scenario="1")
    act(bench, do="abandon")
    write_files(tmp_path, {"mine/a.rules": RULES.replace("gold += 1", "gold += 2")})
    bench.reload()
    shown = page(bench, scenario="1")
    assert "does not pass today" in shown and "Copied, with warnings" in shown


def test_looking_in_another_language_leaves_the_game_in_its_own(start):
    bench = start()
    act(bench, run="bet")
    voice = bench.game.session.voice
    assert 'lang="ru"' in Pages(bench, None, None, None).render("play", {"lang": "ru"})
    assert bench.game.session.voice is voice
