"""`run`, `odds` and `simulate` on games with players."""

from pathlib import Path

import pytest

from support import command, write_files

RULES = """
    entity Racer "Racer"
      place "Place": int = 0
    end
    players 2..4 of Racer
    state wind "Wind": int = 0
    state bet "Bet": int = 0
    upon game_start
      wind = d100
    end
    upon turn_start
      if turn == 1
        bet = ask number 1..9 "How much?"
      end
    end
    move dash "Dash" (lane "Which lane?": 1..3) by active
      active.place = d6 + lane
      finish(active)
    end
    """


@pytest.fixture(autouse=True)
def race():
    write_files(Path(), {"race.rules": RULES})


@pytest.mark.parametrize("more", [(), ("--save", "g.save"), ("--times", "1")])
def test_the_start_takes_the_first_answer_and_none_of_the_dice(more):
    flags = "--players", "3", "--dice", "5", "--answer", "7", "--answer", "2", "--json"
    data = command("run", "race.rules", "dash", *flags, *more).json
    state = data["state"]
    assert (state["bet"], state["racer_1.place"], state["racer_3.place"]) == (7, 7, 0)
    assert (data["active"], data["over"], data["winners"]) == ("racer_1", True, ["racer_1"])
    assert [it["value"] for it in data["start"]["events"] if it["kind"] == "roll"] == [
        state["wind"]
    ]
    assert data["diagnostics"] == []


def test_a_start_that_asks_waits_and_goes_on_in_a_save():
    waiting = command("run", "race.rules", "dash", "--save", "g.save")
    assert waiting.status == 3 and "How much?" in waiting.out and "Dash" not in waiting.out
    data = command("run", "race.rules", "--answer", "4", "--save", "g.save", "--json").json
    assert (data["state"]["bet"], data["over"]) == (4, False)


def test_each_of_several_runs_has_its_own_start():
    data = command("run", "race.rules", "dash", "--auto", "--times", "9", "--seed", "1", "--json")
    assert len({run["start"]["events"][0]["text"] for run in data.json["results"]}) > 1


def test_a_saved_game_keeps_its_number_of_players():
    command("run", "pig.rules", "roll_die", "--save", "g.save")
    finished = command("run", "pig.rules", "roll_die", "--save", "g.save", "--players", "3")
    assert finished.status == 2 and "begun with 2 players" in finished.err


@pytest.mark.parametrize("name", ["odds", "simulate"])
def test_odds_are_for_that_many_players(name):
    asked = "pig.rules", "roll_die", "player_4.score=1..2", "--of", "size(players)+player_4.score"
    rows = command(name, *asked, "--players", "4", "--json").json["rows"]
    assert [list(row["values"]) for row in rows] == [["5"], ["6"]]
    assert "2..4 players" in command(name, "pig.rules", "hold", "--players", "5").err
