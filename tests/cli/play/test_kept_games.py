"""`play` keeps a person's games in the data folder, and offers them again."""

import io
import os
import shutil
from pathlib import Path

import pytest

import rulewright
from support import command, write_files

RULES = """
    state gold "Gold": int = 0
    move dig "Dig" (depth "How deep?": 1..9)
      gold += depth
    end
    move bet "Bet"
      gold += 1
      if ask "Again?"
        gold += 1
      end
    end
    module rich "Rich"
      replace move bet "Bet"
        require gold > 0 else "No stake."
        gold += ask number 1..5 "How much?"
      end
    end
    """
HOUSE = 'move steal "Steal"\n  gold += {}\nend\n'


class Person(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def play(monkeypatch):
    write_files(Path(), {"mine.rules": RULES, "a/house.rules": HOUSE.format(100)})

    def play(*lines, flags=(), pack="mine.rules", typist=Person, status=0):
        monkeypatch.setenv("TERM", "dumb")
        monkeypatch.setattr("sys.stdin", typist("".join(f"{line}\n" for line in lines)))
        finished = command("play", pack, *flags)
        assert finished.status == status, finished.err
        return finished

    return play


def gold_in(file):
    """Read from a copy, since opening a game under other rules would change it."""
    with rulewright.load("mine.rules").open_game(shutil.copy(file, "copy.save")) as game:
        return game.state["gold"]


@pytest.fixture
def golds(data_folder):
    return lambda: sorted(map(gold_in, data_folder.rglob("*.save")))


def test_looking_around_and_piped_play_leave_nothing(play, data_folder):
    assert str(data_folder) in play("sheet", "dice on", "dig 77", "quit").out
    assert "kept in" not in play("dig 3", typist=io.StringIO).out
    play("dig 3", flags=["--save", "own.save"])
    assert not data_folder.exists()


@pytest.mark.parametrize("first", ["dig 3", "correct gold 3"])
def test_a_game_is_on_disk_before_the_next_line_is_read(play, golds, first):
    seen = []

    class Watching(Person):
        def readline(self):
            seen.append(golds())
            return super().readline()

    play(first, "dig 1", typist=Watching)
    assert seen == [[], [3], [4]]


def test_enter_goes_on_with_the_waiting_question(play, golds):
    assert "To go on: rulewright play mine.rules\n" in play("dig").out
    out = play("", "4").out
    assert "0 moves · “Dig” waits for an answer" in out and "How deep?" in out
    assert golds() == [4]


def test_the_list_is_in_the_display_language(play):
    play("investigate", pack="city-of-mist")
    assert "“Investigate” waits" in play(pack="city-of-mist", flags=["--lang", "en"]).out


def test_a_new_game_spares_the_old_and_every_one_can_be_opened(play, golds):
    play("dig 1")
    for depth in range(2, 8):
        play("new", f"dig {depth}")
    assert golds() == [1, 2, 3, 4, 5, 6, 7]
    assert "and 2 more" in play("what?", "99", "all", "7", "dig 9").out
    play("", "dig 9")  # the one that was played last
    assert golds() == [2, 3, 4, 5, 6, 7, 19]
    play("quit")
    play()
    assert len(golds()) == 7


def test_two_packs_of_one_name_have_their_own_games(play, golds, monkeypatch):
    write_files(Path("other"), {"mine.rules": RULES})
    play("dig 1")
    assert "Earlier games" not in play("dig 2", pack="other/mine.rules").out
    with monkeypatch.context() as elsewhere:
        elsewhere.chdir("other")
        play("", "dig 5", pack="../mine.rules")
    assert golds() == [2, 6]


def test_a_game_comes_back_with_its_homebrew_and_modules(play, golds):
    play("steal", flags=["--with", "a/house.rules", "--module", "rich"])
    assert "with `house`, `rich`" in play("", "steal", "bet", "5").out
    assert golds() == [205]


@pytest.mark.parametrize(
    "flags",
    [["--with", "b/house.rules"], ["--module", "rich"], ["--seed", "1"], ["--state", "s.yaml"]],
)
def test_flags_that_would_change_the_last_game_make_a_new_one_the_default(play, golds, flags):
    write_files(Path(), {"b/house.rules": HOUSE.format(7), "s.yaml": "gold: 0\n"})
    play("steal", flags=["--with", "a/house.rules"])
    assert "Enter for a new game" in play("", "dig 2", flags=flags).out
    assert golds() == [2, 100]


def test_a_game_that_cannot_be_opened_is_named_and_spared(play, data_folder):
    play("steal", flags=["--with", "a/house.rules"])
    Path("a/house.rules").unlink()
    (file,) = data_folder.rglob("*.save")
    (broken := file.with_name("old.save")).write_text("not a game")
    os.utime(broken, (1e9, 1e9))
    before = file.read_bytes()
    finished = play("1", "2", "new", "dig 1")
    assert "no longer at" in finished.err and "is not a saved game" in finished.err
    assert (file.read_bytes(), broken.read_text()) == (before, "not a game")
    assert len(list(data_folder.rglob("*.save"))) == 3


def test_save_moves_the_game_out_of_the_data_folder(play, golds):
    out = play("dig 1", "save", "save own.save", "dig 2").out
    assert "--save own.save" in out
    assert (golds(), gold_in("own.save")) == ([], 3)


def test_a_save_that_fails_leaves_the_game_where_it_was(play, golds):
    play("dig 1", "save mine.rules", "dig 2")
    assert golds() == [3]


def test_without_a_data_folder_it_warns_once_and_offers_a_file(play, data_folder):
    data_folder.write_text("in the way")
    finished = play("dig 1", "dig 2", "quit", "")
    assert finished.err.count("this game is not saved") == 1
    assert gold_in("mine.save") == 3


def test_it_asks_before_a_module_cancels_the_waiting_move(play):
    own, rich = ["--save", "g.save"], ["--save", "g.save", "--module", "rich"]
    play("bet", flags=own)
    before = Path("g.save").read_bytes()
    assert "would cancel it" in play("", flags=rich, status=2).out
    assert "would cancel it" in play("yes", flags=rich, typist=io.StringIO, status=2).err
    assert Path("g.save").read_bytes() == before
    finished = play("yes", "dig 1", "bet", "4", flags=rich)
    assert "nothing is lost" not in finished.err
    assert gold_in("g.save") == 5


def test_it_does_not_ask_if_the_move_can_go_on(play):
    play("dig", flags=["--save", "g.save"])
    play("4", flags=["--save", "g.save", "--module", "rich"])
    assert gold_in("g.save") == 4
