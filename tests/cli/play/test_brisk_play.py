"""Brisk play, `/amend`, the story and the log, and whose real dice are asked for."""

import io
import json
from pathlib import Path

import pytest

import rulewright
from rulewright.cli.play.keyboard import Lines
from support import ROOT, command, rules_of, write_files

AMBUSH = str(ROOT / "docs" / "examples" / "ambush.rules")
BRISK = "--brisk", "--real-dice"
DUEL = """
    entity Spy "Spy"
      name "Name": text
      score "Score": int = 0
      code "Code": int seen by owner = 0
    end
    players 2 of Spy
    move score "Score" (extra "Extra": int = 0) by active
      active.score += 1 + extra
      if ask "Double?" default false seldom
        active.score += 10
      end
      next_turn()
    end
    move plot "Plot" by active
      for spy in Spy
        spy.code = ask number 0..9999 "Which code?" by spy default 4321 seldom secretly
      end
    end
    move gamble "Gamble" by active
      active.score += d6
      next_turn()
    end
    strategy scorer "Scorer"
      prefer score
    end
    strategy gambler "Gambler"
      prefer gamble
    end
    """


class Terminal(io.StringIO):
    def isatty(self):
        return True


class Typist(Lines):
    """A line `text<TAB>` lists the proposals."""

    def read(self, prompt, propose=None, *, unseen=False):
        while (line := super().read(prompt)).endswith("\t"):
            print([found.text for found in propose(line[:-1])])
        return line


@pytest.fixture
def play(monkeypatch):
    write_files(
        Path("duel"), {"a.rules": DUEL, "start.yaml": "Spy: {ann: {name: Ann}, bo: {name: Bo}}"}
    )
    monkeypatch.setattr("rulewright.cli.commands.play.open_lines", Typist)

    def play(pack, *lines, flags=(), typed=False, save=("--save", "g.save")):
        stream = Terminal if typed else io.StringIO
        monkeypatch.setattr("sys.stdin", stream("".join(f"{line}\n" for line in lines)))
        finished = command("play", pack, *save, *flags)
        assert finished.status == 0, finished.err
        return finished.out + finished.err

    return play


def saved(pack, *paths):
    with rulewright.load(pack).open_game("g.save") as game:
        return [game.state[path] for path in paths]


@pytest.mark.parametrize(
    ("typed", "flags", "lines", "asks"),
    [
        (True, [], [], False),
        (True, ["--no-brisk"], [], True),
        (True, [], ["/brisk off"], True),
        (False, [], [], True),
        (False, ["--brisk"], [], False),
        (False, [], ["/brisk on"], False),
    ],
)
def test_a_terminal_is_brisk_and_a_pipe_is_not(play, typed, flags, lines, asks):
    told = play(AMBUSH, *lines, "ambush", flags=[*flags, "--real-dice"], typed=typed)
    assert ("Is it dark?" in told, "2 answers assumed: `/amend`" in told) == (asks, not asks)


def test_a_game_stays_brisk_when_it_gets_its_file(play):
    lines = "ambush", "1 1", "/save g.save", "ambush", "1 1"
    assert "Is it dark?" not in play(AMBUSH, *lines, flags=["--real-dice"], typed=True, save=())
    assert saved(AMBUSH, "wounds") == [4]


@pytest.mark.parametrize(
    "lines",
    [
        ["/amend 2 yes"],
        ["/amend 2", "perhaps", "yes"],
        ["/amend", "9", "2", "yes"],
        ["/amend", "2 yes"],
        ["/amend bonus=2"],
        ["/amend", "1", "7", "2"],
    ],
)
def test_amending_turns_a_5_into_a_7(play, lines):
    told = play(AMBUSH, "ambush", "2 3", *lines, "purse", flags=BRISK)
    assert told.count("Roll 2d6") == 1
    assert saved(AMBUSH, "wounds", "loot") == [0, 1]


@pytest.mark.parametrize(
    "lines",
    [
        ["/amend", ""],
        ["/amend 2", ""],
        ["/amend", "/cancel"],
        ["/amend", "/quit", "/amend 2 yes"],
        ["/amend 0 yes", "/amend 4 yes", "/amend 3 9", "/amend bonus=x", "/amend power=1"],
        ["/amend 2 yes", "/cancel"],
        ["/amend 2 yes", "/undo"],
    ],
)
def test_the_move_stands_unless_it_is_amended_to_the_end(play, lines):
    play(AMBUSH, "ambush", "2 3", *lines, flags=BRISK)
    assert saved(AMBUSH, "wounds", "loot") == [2, 0]


def test_an_assumed_answer_is_reached_while_the_move_waits(play):
    told = play(AMBUSH, "ambush", "/amend 3 1", "3 4", flags=BRISK)
    assert "2d6 [3, 4] − Guards 1 = 6" in told


def test_a_refusal_says_what_has_become_of_the_move(play):
    Path("x.rules").write_text(
        'state n: int = 0\nmove go\n  n += 1\n  if ask "Stop?" default (n > 1) seldom\n'
        '    refuse "No."\n  end\nend\n'
    )
    told = play("x.rules", "go", "/amend 1 yes", "/redo", "go", flags=BRISK)
    assert "The move is taken back." in told
    assert "Nothing has changed.\n  1 answer assumed" in told
    assert saved("x.rules", "n") == [1]


def test_tab_completes_the_item_and_its_answer(play):
    lines = "/amend \t", "ambush", "6 6", "1", "/amend \t", "/amend 4 The c\t", "/amend b\t"
    told = play(AMBUSH, *lines, flags=BRISK)
    for proposed in [], ["bonus=", "2", "3", "4"], ["chest"], ["bonus="]:
        assert f"{proposed}\n" in told


def test_the_story_is_brief_and_the_log_is_whole(play):
    story, _, log = play(AMBUSH, "ambush", "3 4", "1", "/log", flags=BRISK, typed=True).partition(
        "#1"
    )
    assert "2d6 [3, 4] = 7" in story
    assert "→ The purse" not in story
    assert "2d6 [3, 4] + Bonus 0 + Cover 0 − Guards 0 = 7" in log
    assert "Is it dark? → no (assumed)" in log
    assert "What do you take? → The purse" in log
    assert "- Is it dark? → no (assumed)" in command(
        "export", AMBUSH, "log", "--save", "g.save"
    ).out.replace("\\", "")


def test_bookkeeping_is_only_in_the_log(play):
    Path("x.rules").write_text("state tally: hidden int = 0\nmove go\n  tally += 1\nend\n")
    story, _, log = play("x.rules", "go", "/log").partition("#1")
    assert ("tally" in story, "tally 0 → 1" in log) == (False, True)


def test_a_map_is_drawn_again_only_on_request(play):
    Path("x.rules").write_text(
        'move look\n  say "┌─ Hall\\n└─"\nend\nmove walk\n  say "┌─ Hall\\n└─"\n  say "On."\nend\n'
        'move rest\n  say "Zz."\nend\n',
        "utf-8",
    )
    told = play("x.rules", "look", "look", "walk", "rest", "walk").split("> ")[1:6]
    assert ["Hall" in it for it in told] == [True, True, False, False, True]


def test_run_is_brisk_on_request_and_tells_all():
    flags = "run", AMBUSH, "ambush", "--dice", "3,4", "--answer", "purse", "--brisk"
    for more in [], ["--times", "1"], ["--save", "g.save"]:
        told = command(*flags, *more).out
        assert "Is it dark? → no (assumed)" in told
        assert "2d6 [3, 4] + Bonus 0 + Cover 0 − Guards 0 = 7" in told
    events = json.loads(command(*flags, "--json").out)["events"]
    assert [(it["assumed"], it["brief"]) for it in events if it["kind"] == "choice"] == [
        (True, None), (True, None), (False, "What do you take? → The purse"),
    ]  # fmt: skip
    assert command("run", AMBUSH, "ambush").status == 3


def test_amending_goes_back_past_the_bots(play):
    flags = "--brisk", "--bot", "scorer"
    told = play("duel", "score", "/amend 2 perhaps", "/amend", "", flags=flags)
    assert "Undone" not in told
    assert told.count("assumed: `/amend`") == 1  # the bot has answered for itself
    told = play("duel", "/amend 2 yes", flags=flags)
    assert told.count("Undone: Score") == 1
    assert saved("duel", "ann.score", "turn") == [11, 3]


def test_amending_goes_back_past_a_bot_that_waits_for_its_dice(play):
    told = play("duel", "score", "/amend extra=4", "2", flags=[*BRISK, "--bot", "gambler"])
    assert told.count("[Bo] Roll d6") == 2
    assert saved("duel", "ann.score", "bo.score") == [5, 2]


def test_only_the_viewers_own_secrets_are_listed_and_changed(play):
    told = play("duel", "plot", "/amend \t", "/amend 1 7", flags=["--brisk"])
    assert "4321" not in told
    assert "assumed" not in told
    told = play("duel", "/amend \t", "/amend 2 7", "/amend 1 8", flags=["--brisk", "--as", "bo"])
    assert "['1']" in told
    assert saved("duel", "ann.code", "bo.code") == [4321, 8]


def test_a_player_cannot_amend_anothers_move(play):
    play("duel", "score", "/amend 2 yes", "/amend extra=5", flags=["--brisk", "--as", "bo"])
    assert saved("duel", "ann.score") == [1]


def test_the_start_of_a_game_is_never_brisk():
    source = """
entity Spy
end
players 2 of Spy
state n: int = 0
upon turn_start
  n = ask number 0..3 "First?"
  n += ask number 0..3 "Second?" default 0 seldom
end
"""
    game = rules_of(source).new_game()
    game.brisk = True
    assert game.answer(1).question.text == "Second?"


WHOSE = """
role gm
deck omens
end
card crow in omens
end
card owl in omens
end
deck coins
end
card gold in coins
end
card tin in coins
end
entity Hero
  hand: list of omens
  purse: zone of coins
  luck: int = 0
end
move give (hero: Hero, other: Hero)
  other.hand += draw(omens)
  hero.luck += d6
  deal 1 from coins into other.purse
  hero.luck += d6
end
move storm (hero: Hero) by gm
  hero.luck -= d6
end
rule weather() -> int
  return d6
end
"""


def test_real_dice_and_draws_say_whose_they_are():
    game = rules_of(WHOSE).new_game(state={"Hero": {"ada": {}, "bo": {}}}, real_dice=True)
    step, asked = game.run("give", {"hero": "ada", "other": "bo"}), []
    while step.question:
        asked.append((step.question.kind, step.question.by))
        step = game.answer("")
    assert asked == [("draw", "bo"), ("dice", "ada"), ("draw", "bo"), ("dice", "ada")]
    assert game.run("storm", {"hero": "ada"}).question.by == "gm"
    game.abandon()
    assert game.run("weather").question.by is None


def test_a_parameter_that_was_asked_for_is_listed_once_and_can_still_be_named(play):
    rules = """
        rule ask_range() -> int
          return ask number 1..9 "How far?"
        end
        move shoot "Shoot" (range "Range": int = ask_range(), bonus "Bonus": int = 0)
          say "Shot at {range}."
        end
        """
    write_files(Path("bow"), {"a.rules": rules})
    out = play("bow", "shoot", "3", "/amend", "", "/amend range=7")
    assert "1.  Bonus (bonus): not given" in out
    assert "2.  How far? → 3" in out
    assert "Range (range)" not in out
    assert "Shot at 7." in out
