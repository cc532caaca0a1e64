"""`play` with turns, bots and secrets."""

import io
import itertools
import re
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

import rulewright
from rulewright.cli.main import execute
from rulewright.cli.play.bots import Bots
from rulewright.cli.play.keyboard import Lines
from support import command, write_files

WIPE = "\x1b[H\x1b[2J\x1b[3J"
# Ann is dealt the Asp, and Bo the Bat. The Cat stays in the pile.
CARDS = """
    role gm "Keeper"
    deck beasts "Beasts"
    end
    card asp "Asp" in beasts
    end
    card bat "Bat" in beasts
    end
    card cat "Cat" in beasts
    end
    entity Spy "Spy"
      name "Name": text
      hand "Hand": zone of beasts seen by owner, gm
      code "Code": int seen by owner = 0
    end
    upon game_start
      for spy in Spy
        put (if spy.name == "Ann" then asp else bat) from beasts into spy.hand
      end
    end
    """
SEATED = """
    players 2 of Spy
    move plot "Plot" (digits "Which code?": 1000..9999 secretly) by active
      active.code = digits
      next_turn()
    end
    move wait "Wait" by active
      next_turn()
    end
    move win "Win" by active
      require turn > 4 else "Too soon."
      finish(active)
    end
    move stretch "Stretch"
      say "Everybody stretches."
    end
    strategy idle "Idle"
      prefer wait
    end
    """
SEATLESS = """
    move plot "Plot" (spy: Spy)
      spy.code = ask number 1000..9999 "Which code?" by spy secretly
    end
    """


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def packs():
    start = "Spy:\n  ann: {name: Ann}\n  bo: {name: Bo}\n"
    for name, rules in (("seated", SEATED), ("seatless", SEATLESS)):
        write_files(Path(name), {"a.rules": CARDS + rules, "start.yaml": start})


@pytest.fixture
def piped(monkeypatch):
    def piped(pack, *lines, flags=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        finished = command("play", pack, *flags)
        assert finished.status == 0, finished.err
        return finished.out + finished.err

    return piped


@pytest.fixture
def screens(monkeypatch):
    """What a terminal holds between one wipe and the next. A line `text<TAB>` lists proposals."""

    class Typist(Lines):
        def read(self, prompt, propose=None, *, unseen=False):
            while (line := super().read(prompt)).endswith("\t"):
                print([(found.text, found.note) for found in propose(line[:-1])])
            print("" if unseen else line)
            return line

    def screens(pack, *lines, flags=(), pause=5):
        clock = itertools.count(step=pause)
        monkeypatch.setattr("rulewright.cli.play.keyboard.monotonic", lambda: next(clock))
        monkeypatch.setenv("NO_COLOR", "1")
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setattr("sys.stdin", Terminal("".join(f"{line}\n" for line in lines)))
        monkeypatch.setattr("rulewright.cli.commands.play.open_lines", Typist)
        with redirect_stdout(Terminal()) as shown, redirect_stderr(sys.stdout):
            assert execute(["play", pack, "--save", "g.save", *flags]) == 0
        return shown.getvalue().split(WIPE)

    return screens


def secrets_in(text):
    return set(re.findall(r"Asp|Bat|Cat|4321|8765", text))


def saved(pack):
    with rulewright.load(pack).open_game("g.save") as game:
        return game.state


LOOKS = "/sheet", "/sheet ann", "/sheet bo", "/hands", "/decks beasts", "/log all", "/moves all"


def test_the_prompt_says_whose_turn_it_is_and_the_end_who_has_won(piped):
    Path("late.yaml").write_text("player_3.score: 98\n")
    flags = "--players", "3", "--state", "late.yaml", "--real-dice"
    out = piped("pig.rules", "roll", "1", "roll", "1", "roll", "2", "hold", "/sheet", flags=flags)
    assert re.findall(r"^(player_\d)> roll", out, re.M) == ["player_1", "player_2", "player_3"]
    assert out.count("Winner: player_3") == 2


def test_the_players_moves_are_apart_from_the_tables(piped):
    listed = r"Moves: Ann\n +1 +Plot.*\n +2 +Wait.*\n(.*Win.*\n)?Moves of the table\n +4 +Stretch"
    assert re.search(listed, piped("seated"))


def test_each_player_has_a_screen_of_their_own(screens):
    ann, bo = ("", "plot", "4321", *LOOKS, ""), (*LOOKS, "", *LOOKS, "plot", "8765", "quit")
    shown = screens("seated", *ann, *bo)
    assert list(map(secrets_in, shown)) == [set(), {"Asp", "4321"}, set(), {"Bat", "8765"}, set()]
    assert "Pass the device to Ann" in shown[0] and "Pass the device to Bo" in shown[2]
    assert "Ann answers in secret" in shown[2] and "Ann answers in secret" in shown[3]
    assert (saved("seated")["ann.code"], saved("seated")["bo.code"]) == (4321, 8765)


def test_no_move_is_made_while_the_device_is_passed(screens):
    shown = screens("seated", "wait", "plot \t", "1")
    assert saved("seated")["turn"] == 1 and len(shown) == 1


def test_enter_pressed_twice_or_held_shows_no_other_hand(screens):
    shown = screens("seated", "", "wait", *[""] * 30, "quit", pause=0.1)
    assert list(map(secrets_in, shown)) == [set(), {"Asp"}, set()]
    assert "Pass the device to Bo" in shown[-1]


def test_a_game_that_goes_on_starts_with_no_secret(screens):
    screens("seated", "", "plot")
    shown = screens("seated", "/log", "", "4321")
    assert "Which code?" not in shown[0] and "Which code?" in shown[1]
    assert list(map(secrets_in, shown)) == [set(), {"Asp", "4321"}, set()]


def test_one_person_among_bots_keeps_the_screen(screens):
    (shown,) = screens("seated", "plot", "4321", *LOOKS, flags=["--bot", "idle"])
    assert secrets_in(shown) == {"Asp", "4321"} and "Pass the device" not in shown
    assert "Turn 3: Ann" in shown


def test_a_saved_game_keeps_its_bots_until_others_are_named(piped):
    save = "--save", "g.save"
    piped("seated", "wait", flags=["--bot", "idle", *save])
    piped("seated", "wait", flags=save)
    assert saved("seated")["turn"] == 5
    Path("seated/a.rules").write_text(Path("seated/a.rules").read_text().replace("idle", "lazy"))
    refused = command("play", "seated", *save)
    assert refused.status == 2 and "say who plays" in refused.err
    piped("seated", "wait", flags=["--bot", "human", *save])
    piped("seated", "wait", flags=save)
    assert saved("seated")["turn"] == 7


def test_completion_and_correction_tell_no_secret(screens):
    lines = "/correct bo.hand.\t", "/correct beasts.pile.\t", "/correct bo.code 0"
    (shown,) = screens("seated", *lines, flags=["--bot", "idle"])
    assert shown.count("[]") == 2 and "`bo.code` is secret" in shown


def test_without_seats_the_screen_is_passed_only_for_a_secret(screens):
    lines = *LOOKS, "plot bo", "", "8765", "", "/as ann", "", "/hands", "/as", "/log"
    shown = screens("seatless", *lines)
    assert list(map(secrets_in, shown)) == [set(), {"Bat", "8765"}, set(), {"Asp"}, set()]


@pytest.mark.parametrize(
    ("flags", "seen"),
    [
        ((), set()),
        (("--as", "ann"), {"Asp"}),
        (("--as", "Keeper"), {"Asp", "Bat"}),
        (("--as", "all"), {"Asp", "Bat", "8765"}),
    ],
)
def test_a_script_has_the_same_lines_whoever_looks(piped, flags, seen):
    out = piped("seatless", "plot bo", "87650", "8765", *LOOKS, flags=[*flags, "--save", "g.save"])
    assert secrets_in(out) == seen
    assert saved("seatless")["bo.code"] == 8765


def test_a_script_can_change_who_looks_and_exports_that_log(piped):
    out = piped("seated", "/as bo", "/hands", "/export log bo.md", "/as", "/hands")
    assert [secrets_in(part) for part in out.split("> /as")] == [set(), {"Bat"}, set()]
    assert secrets_in(Path("bo.md").read_text("utf-8")) == {"Bat"}


@pytest.mark.parametrize(
    ("flags", "seen"),
    [((), set()), (("--as", "Bo"), {"Bat"}), (("--as", "all"), {"Asp", "Bat", "4321"})],
)
def test_an_exported_log_has_the_secrets_of_whoever_is_named(piped, flags, seen):
    piped("seated", "plot", "4321", "/export log table.md", flags=[*flags, "--save", "g.save"])
    printed = command("export", "seated", "log", "--save", "g.save", *flags).out
    assert secrets_in(printed) == seen and printed == Path("table.md").read_text("utf-8")


def test_undo_and_redo_go_from_one_decision_of_a_person_to_the_next(piped):
    flags = "--bot", "idle", "--save", "g.save"
    piped("seated", "wait", "plot 4321", "/undo", flags=flags)
    assert (saved("seated")["turn"], saved("seated")["ann.code"]) == (3, 0)
    piped("seated", "/redo", flags=flags)
    assert (saved("seated")["turn"], saved("seated")["ann.code"]) == (5, 4321)


def test_undo_leaves_a_game_in_which_only_bots_have_moved(piped):
    out = piped("seated", "/undo", flags=["--bot", "idle", "--bot", "human", "--save", "g.save"])
    assert "nothing to undo" in out and saved("seated")["turn"] == 2


def test_bots_that_never_finish_stop(piped, monkeypatch):
    monkeypatch.setattr(Bots, "MOST_IN_A_ROW", 6)
    out = piped("seated", "", flags=["--bot", "idle", "--bot", "idle", "--save", "g.save"])
    assert out.count("The bots have stopped") == 2 and saved("seated")["turn"] == 13


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["--bot", "idel"], "idle"),
        (["--bot", "idle", "--bot", "idle", "--bot", "idle"], "for 2 players"),
        (["--as", "anne"], "did you mean"),
    ],
)
def test_wrong_seating_leaves_no_file(flags, told):
    finished = command("play", "seated", "--save", "g.save", *flags)
    assert finished.status == 2 and told in finished.err and not Path("g.save").exists()
