"""`balance`, on a game whose results are certain."""

import csv
import io
from pathlib import Path

import pytest

from rulewright.bots.match import Match
from support import command, write_files

# Each adds its step in turn, and the first at the goal wins. With steps of 1 and 2 and a goal of
# 4, the second seat wins in turn 4.
RACE = """
    entity Racer "Racer"
      place "Place": int = 0
    end
    players 2..3 of Racer
    state goal "Goal": int = 4
    rule arrived() -> bool
      return active.place >= goal
    end
    move go "Go" (far "How far?": 1..2) by active
      active.place += far
      if arrived()
        finish(active)
      else
        next_turn()
      end
    end
    strategy pace "Pace" (n: int = 1)
      prefer highest 0 - abs(it - n) during go
    end
    """
MANIFEST = "format: 1\nid: {}\nversion: 1.0.0\ntitle: '{}'\nlanguage: en\n"
BOTS = "--bot", "pace n=1", "--bot", "pace n=2"


@pytest.fixture(autouse=True)
def race():
    write_files(Path("race"), {"a.rules": RACE, "pack.yaml": MANIFEST.format("race", "<b>Race")})


def balance(*flags, pack="race"):
    return command("balance", pack, "--games", "10", *flags)


def wins(rows):
    return [[seat["wins"] for seat in row["seats"]] for row in rows]


def homebrew(rules):
    manifest = MANIFEST.format("brew", "Brew") + "extends: {race: '>=1'}\n"
    write_files(Path("brew"), {"a.rules": rules, "pack.yaml": manifest})


def arrival(body):
    homebrew(f"replace rule arrived() -> bool\n  return {body}\nend\n")


def test_the_text_has_wins_with_intervals_the_length_and_measures():
    finished = balance(*BOTS, "--measure", "racer_1.place")
    lines = {" ".join(line.replace("█", "").split()) for line in finished.out.splitlines()}
    assert finished.status == 0
    assert {
        "racer_2 (pace n=2) 100.0% 72.2% … 100.0%",  # Wilson's: 10 / (10 + 1.96²)
        "pace n=1 0.0% 0.0% … 27.8%",
        "Draws 0.0% 0.0% … 27.8%",
        "Turns 4.00 4.00 … 4.00",
        "racer_1.place 2.00 2.00 … 2.00",
    } <= lines


def test_ranges_in_a_bot_and_in_the_state_give_rows():
    flags = "goal=1..2", "--bot", "pace n=1", "--bot", "pace n=1..2"
    rows = balance(*flags, "--json").json["rows"]
    second_wins = [row["arguments"] for row in rows if row["seats"][1]["wins"]]
    assert len(rows) == 4 and second_wins == [{"goal": 2, "n": 2}]
    assert balance(*flags).out.count("100.0% ±27.8") == 8  # by seat, and by bot


@pytest.mark.parametrize("named", [["brew"], ["race", "--with", "brew"]])
def test_homebrew_is_shown_beside_its_base(named):
    homebrew('state luck "Luck": int = 3\nreplace state goal "Goal": int = 1\n')
    flags = *named[1:], *BOTS, "--measure", "luck", "--measure", "goal"
    data = balance(*flags, "--json", pack=named[0]).json
    assert (wins(data["rows"]), wins(data["base"]["rows"])) == ([[10, 0]], [[0, 10]])
    assert list(data["base"]["rows"][0]["measures"]) == ["goal"]
    assert "100.0% ±27.8 0.0% ±27.8 +100.0 *" in " ".join(
        balance(*flags, pack=named[0]).out.split()
    )


def test_a_base_that_lacks_the_bot_is_left_out_with_a_warning():
    homebrew('strategy dash "Dash"\n  prefer highest it during go\nend\n')
    data = balance("--bot", "dash", "--json", pack="brew").json
    assert wins(data["rows"]) == [[10, 0]] and data["base"] is None
    assert "not compared" in data["diagnostics"][0]["message"]


def test_no_cell_is_a_formula():
    out = balance(*BOTS, "--measure", "-goal", "--csv").out
    rows = {row["kind"]: row for row in csv.DictReader(io.StringIO(out))}
    assert (rows["measure"]["label"], float(rows["measure"]["figure"])) == ("'-goal", -4)
    assert (rows["seat"]["id"], rows["seat"]["count"]) == ("racer_2", "10")


@pytest.mark.parametrize("more", [(), ("goal=1..3",)])
def test_the_page_keeps_text_as_text_and_spares_a_foreign_file(more):
    page, flags = Path("report.html"), (*more, "--measure", 'goal<9 and "<i>"!=""', "--out")
    page.write_text("mine")
    assert balance(*flags, page).status == 2 and page.read_text() == "mine"
    assert balance(*flags, page, "--force").status == balance(*flags, page).status == 0
    html = page.read_text("utf-8")
    assert "&lt;b&gt;Race" in html and "<b>" not in html and "<i>" not in html


@pytest.mark.parametrize(
    ("body", "kind"), [("6 / (6 - active.place - d2) > 9", "failed"), ("false", "endless")]
)
def test_the_first_failed_game_is_a_scenario_that_fails(body, kind, monkeypatch):
    monkeypatch.setattr(Match.play, "__defaults__", (30, None))  # the moves of an endless game
    arrival(body)
    finished = balance("goal=5", "--players", "3", "--seed", "1", "--json", pack="brew")
    failure = finished.json["failure"]
    assert (finished.status, failure["kind"]) == (1, kind) and finished.json["rows"][0]["failed"]
    assert Path(failure["file"]).parent == Path("brew/tests")
    tested = command("test", "brew", "--json").json
    (fault,) = tested["scenarios"][0]["diagnostics"]
    assert ("zero" if kind == "failed" else "over") in fault["message"]


@pytest.mark.parametrize(
    "flags",
    [("--out", "a.txt"), ("--out", "a.html", "--csv"), ("--games", "0"), ("--bot", "nobody")],
)
def test_wrong_usage(flags):
    assert balance(*flags).status == 2
