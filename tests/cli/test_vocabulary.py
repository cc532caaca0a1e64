"""Tables, presets, abilities and bounds in each command, and ranges of the state."""

import io
from pathlib import Path

import pytest

from support import command, write_files

RULES = """
    role gm "GM"
    state cap "Cap": 1..9 = 4
    state noise "Noise": 1..cap = 3
    state luck "Luck": 0..3 = 1
    invariant not_eight: cap != 8
    entity Hero "Hero"
      name: text
      most "Most": 1.. = 20
      hp "Health": 0..most = most
      traits "Traits": list of ability
    end
    preset ogre "Ogre" of Hero
      most = 30
    end
    event dusk "Dusk"
    ability rage "Rage" of Hero
      about "Can smash."
      lasts 2 dusk
      move smash "Smash" (target: Hero, blow "Blow": dice, extra: int = 0)
        target.hp -= roll(blow) + extra
      end
      before test
        bonus += 1
      end
    end
    move enrage "Enrage" (who: Hero)
      who.traits += rage
    end
    move rest "Rest" by gm
      emit dusk
    end
    move test "Test" (bonus: int = 0)
      require d2 == 1 else "Not now."
      luck += 1 + bonus
    end
    table weather "Weather" 2d6
      2-6: "Rain"
      7-9: "Fog"
      10+: "{d4} days of sun"
    end
    table foe "Random foe"
      ogre
    end
"""
HOUSE = 'replace state luck "Fortune": 0..5 = 2\nextend preset ogre\n  most = 40\nend\n'


@pytest.fixture(autouse=True)
def pack(among_the_examples):
    start = "Hero: {ada: {name: Ada}, bo: {name: Bo}}"
    write_files(Path(), {"game/game.rules": RULES, "game/start.yaml": start, "house.rules": HOUSE})


@pytest.fixture
def play(monkeypatch):
    def typing(*lines, flags=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join([*lines, ""])))
        done = command("play", "game", *flags)
        assert (done.status, done.err) == (0, "")
        return " ".join(done.out.split())

    return typing


def test_a_table_is_run_many_times():
    words = ["run", "game", "weather", "modifier=2", "--times", 3, "--dice", "1,1,3,3,4,4,2"]
    results = command(*words, "--json").json["results"]
    assert [it["value"] for it in results] == ["Rain", "Fog", "2 days of sun"]
    done = command(*words)
    assert (done.out.count("Result: "), done.out.count("(seed "), done.err) == (3, 1, "")


def test_each_run_starts_afresh_and_a_refusal_stops_nothing():
    done = command("run", "game", "test", "--times", 3, "--dice", "1,2,1", "--json")
    assert [it["status"] for it in done.json["results"]] == ["done", "refused", "done"]
    assert (done.status, done.json["state"]["luck"]) == (1, 2)


def test_answers_are_used_up_across_the_runs_until_one_waits():
    done = command(
        "run", "game", "enrage", "--times", 5, "--answer", "ada", "--answer", "bo", "--json"
    )
    assert [it["status"] for it in done.json["results"]] == ["done", "done", "waiting"]
    assert done.status == 3 and done.json["question"]


def test_many_runs_are_not_saved():
    assert command("run", "game", "weather", "--times", 2, "--save", "a.save").status == 2
    assert not Path("a.save").exists()


def test_a_result_is_shown_by_its_label():
    assert "Result: Ogre\n" in command("run", "game", "foe").out


def test_the_odds_of_a_table():
    rows = command("odds", "game", "weather", "modifier=0..1", "--json").json["rows"]
    assert [row["values"]["Rain"] for row in rows] == ["5/12", "5/18"]
    assert rows[0]["values"]["3 days of sun"] == "1/24"


@pytest.mark.parametrize("name", ["odds", "simulate"])
def test_a_swept_bound_clamps_what_it_bounds(name):
    words = [name, "game", "rest", "ada.most=19..21", "cap=2", "--of", "ada.hp + noise", "--json"]
    rows = command(*words).json["rows"]
    assert [row["args"] for row in rows] == [{"ada.most": n, "cap": 2} for n in (19, 20, 21)]
    assert [list(row["values"]) for row in rows] == [["21"], ["22"], ["22"]]


def test_a_sweep_goes_over_a_state_file():
    Path("party.yaml").write_text("cy.most: 9\nHero: {cy: {preset: ogre}}\nluck: 3")
    words = ["cy.most=1..2", "--state", "party.yaml", "--of", "cy.hp + luck", "--json"]
    rows = command("odds", "game", "rest", *words).json["rows"]
    assert [row["values"] for row in rows] == [{"4": "1"}, {"5": "1"}]


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("ada.hp=19..21", "out-of-range"),
        ("noise=1..5", "out-of-range"),
        ("cap=7..9", "invariant"),
        ("ada.hpp=1..2", "unknown-path"),
        ("lucky=1..2", "bad-argument"),
        ("luck=2..1", "bad-value"),
        ("ada.most=1..501", "bad-value"),
    ],
)
def test_a_wrong_sweep(typed, code):
    done = command("simulate", "game", "rest", typed, "--json")
    assert (done.status, [found["code"] for found in done.json["diagnostics"]]) == (2, [code])


def test_a_simulated_row_can_be_repeated_alone():
    asked = ["simulate", "game", "weather", "--trials", 200, "--json"]
    swept = command(*asked, "modifier=0..1").json
    alone = command(*asked, "modifier=1", "--seed", swept["seed"]).json
    assert swept["rows"][1]["values"] == alone["values"] and "rows" not in alone


def test_a_table_in_play(play):
    out = play("Weather +2", "3 2", "/log", "undo", flags=["--real-dice"])
    assert "Tables 4 Weather weather 5 Random foe foe" in out
    assert "#1 Weather Weather: 2d6 [3, 2] + 2 = 7 Result: Fog" in out and "Undone: Weather" in out


def test_an_ability_brings_its_move_and_no_number_changes(play):
    before, held, after = play("enrage ada", "/moves", "rest", "rest", "/moves").split("> /moves")
    assert "smash" not in before + after and "Now possible: 6. Smash" in before
    assert "3 Rest rest Tables 4 Weather weather 5 Random foe foe Rage: Ada 6 Smash smash" in held


@pytest.mark.parametrize("lines", [["smash bo 1d1 + 2 4"], ["6 ada bo 7d1cs=1"], ["6 bo", "7"]])
def test_dice_are_typed_and_an_only_holder_need_not_be(play, lines):
    assert "Bo: Health 20 → 13" in play("enrage ada", *lines)


def test_a_sheet_has_bounds_in_force_and_time_left(play):
    lines = ["enrage ada", "rest", "/correct ada.most 15", "/sheet ada", "/sheet"]
    out = play(*lines, flags=["--with", "house.rules"])
    assert "Health 15/15 ada.hp" in out and "Rage (1 left)" in out and "1 × “Dusk”" in out
    assert "Noise 3 (1..4)" in out and "Fortune 2/5" in out


def shown(*words):
    return command("show", "game", "--with", "house.rules", *words, "--json").json


def test_the_outline():
    pack = shown("--names")
    ids = [[it["id"] for it in pack[key]] for key in ("tables", "presets", "abilities", "rules")]
    assert ids == [["weather", "foe"], ["ogre"], ["rage"], []]
    names = {it["declaration"]: it["label"] for it in pack["declarations"]}
    assert names["luck: 0..5"] == "Fortune" and names["Hero.hp: 0..most"] == "Health"
    assert {"ogre of Hero", "rage of Hero", "weather -> text"} <= set(names)
    assert not [name for name in names if "lasted" in name]


def test_one_name():
    assert {it["name"]: it["value"] for it in shown("Ogre")["values"]}["most"] == 40
    rage = shown("rage")
    assert (rage["lasts"], rage["contents"][0]["id"]) == ({"count": 2, "event": "dusk"}, "smash")
    assert shown("Fortune")["source"][-1]["text"] == HOUSE.splitlines()[0]
    assert shown("Hero.hp")["id"] == "Hero"
    assert shown("weather")["rows"][2] == {
        "roll": "10+",
        "weight": None,
        "result": "{d4} days of sun",
    }
    assert "(ability rage)\nbefore test\n" in command("show", "game", "test").out


def test_rows_of_spreadsheets_are_shown():
    assert "  96-100  The toll-keeper's ghost\n" in command("show", "oracle", "encounter").out
    spider = command("show", "skirmish", "Giant spider", "--json").json
    assert spider["source"][0]["line"] == 3 and spider["values"][-1]["text"] == "Venom"


def test_a_table_is_completed(monkeypatch):
    proposed = []

    def read(self, prompt, propose=None, unseen=False):
        proposed.extend(found.text for line in ("wea", "weather m") for found in propose(line))
        raise EOFError

    monkeypatch.setattr("rulewright.cli.play.keyboard.Lines.read", read)
    command("play", "game")
    assert proposed == ["Weather", "modifier="]


@pytest.mark.parametrize("base", ["game", "oracle", "skirmish"])
def test_new_homebrew_works(base):
    assert command("new", "mine", "--extends", base).status == 0
    assert command("test", "mine", "--json").json["passed"] == 1
    assert command("check", "mine").status == 0


def test_a_fault_in_a_spreadsheet_is_placed_by_its_cell():
    bestiary = Path("skirmish/bestiary.csv")
    bestiary.write_text(bestiary.read_text().replace("11,12", "11,thick"))
    assert "bestiary.csv:3:4\n" in command("show", "skirmish").err
