"""What an author reads in `diff`, and the tables that it lays for them."""

from fractions import Fraction
from pathlib import Path

import pytest

from diff.pairs import moves, run, shifts, told

TOWN = """
state gold: 0..5 = 0
entity Person
  name: text
  purse: int = 1
  marked "Marked": bool = false
  traits: list of ability
end
move tax(who: Person)
  who.purse -= 1
end
"""
USURY = """
ability usury of Person
  move collect
    choose 1
    option coin "Coin"
      gold += self.purse
    option mark "Mark"
      let who = pick one of Person "Who?"
      who.marked = true
    end
  end
end
"""
BROKER = 'preset broker "The Broker" of Person\n  purse = 4\n  traits = [usury]\nend\n'


def state(text):
    Path("state.yaml").write_text(text)
    return "--state=state.yaml"


def after(move):
    return {it["id"]: Fraction(it["after"]) for it in move["figures"] if it["id"]}


def test_a_state_with_a_preset_that_only_the_homebrew_has():
    flags = state("Person: {bo: {preset: broker}}"), "--move=collect", "--move=tax"
    collect, tax = moves(TOWN, USURY + BROKER, *flags)
    assert (after(collect)["gold"], collect["holder"]) == (2, None)
    [purse] = [it for it in tax["figures"] if it["id"] == "bo.purse"]
    assert (purse["before"], purse["after"], tax["verdict"]) == ("3", "3", "same")
    said = told(TOWN, USURY + BROKER, *flags)
    assert "goes without them: `bo.preset: broker`, `bo.traits: usury`" in said


@pytest.mark.parametrize(
    ("brew", "written", "unread"),
    [
        (USURY, "Person: {bo: {name: Bo, traits: [usury]}}", ["bo.traits: usury"]),
        ("state fee: int = 0\n", "fee: 2\ngold: 1", ["fee"]),
        ("replace state gold: 0..9 = 0\n", "gold: 8", ["gold"]),
        ("entity Shop\n  size: int\nend\n", "Shop: {pawn: {size: 1}}", ["Shop"]),
    ],
)
def test_the_base_gets_what_it_can_read(brew, written, unread):
    done = run(TOWN, brew, state(written), "--json")
    assert (done.status, done.json["not_in_base"]) == (0, unread)


def test_a_state_that_the_homebrew_cannot_read_either_is_refused():
    done = run(TOWN, USURY + BROKER, state("Person: {bo: {preset: brokr}}"))
    assert done.status == 2 and "did you mean `broker`" in done.err


def test_a_new_move_is_tried_with_a_holder_from_its_preset():
    [move] = moves(TOWN, USURY + BROKER)
    assert move["holder"] == "The Broker"
    assert after(move) == {"gold": 2, "person_1.marked=true": Fraction(1, 2)}
    assert "try `--state`" not in told(TOWN, USURY + BROKER)


def test_or_with_somebody_at_the_table_and_both_options_show():
    five = state("Person: {" + ", ".join(f"{id}: {{name: {id}}}" for id in "abcef") + "}")
    said = told(TOWN, USURY, five)
    assert "tried with a." in said and "gold 0.50" in said
    assert "Person: Marked, how many 0.50" in said


ROLL = """
check test(power: int = 0)
  if 2d6 + power >= 8
    outcome hit "Hit"
  else
    outcome miss "Miss"
  end
end
"""
FOUR = ROLL + "".join(f"move {id} uses test\nend\n" for id in ("run", "hide", "fight", "talk"))
CAP = "before test\n  power = min(power, 2)\nend\n"


def test_a_cap_that_the_default_never_meets_is_tried_over_a_range():
    rows = moves(FOUR, CAP, "--move=run")
    by_power = {it["after"]["args"]["power"]: shifts(it).get("hit") for it in rows}
    assert by_power == {1: None, 2: None, 3: Fraction(26 - 30, 36)}
    assert [it["verdict"] for it in moves(FOUR, CAP, "--move=run", "power=0")] == ["same"]


def test_many_moves_get_a_line_each_and_the_way_to_more():
    out = run(FOUR, CAP).out
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert "run power=3: Hit 83.33% → 72.22%; Miss 16.67% → 27.78%" in lines[:6]
    assert len(lines) < 15
    words = lines[-1].partition("for example: ")[2].split()
    assert words[::2] == ["--move", "power=1..3"] and "-11.11%" in told(FOUR, CAP, *words)


def test_plays_that_end_differently_are_a_change():
    base = "state a: int = 0\nmove go\n  a = d100\nend\n"
    said = told(base, "replace move go\n  a = 101 - d100\nend\n", "--budget=1")
    assert "plays end differently" in said.partition("Changed")[0] and "unseen" not in said


BOOKS = 'state gold: int = 0\nstate tick "Tick": hidden int = 0\nmove go\nend\n'


def test_hidden_bookkeeping_is_a_change_but_comes_behind_the_rest():
    said = told(BOOKS, "after go\n  tick += 1\n  gold += 1\nend\n")
    assert "Hidden bookkeeping changes too" in said and "Tick" not in said
    said = told(BOOKS, "after go\n  tick += 1\nend\n")
    assert "go only hidden bookkeeping" in said and "Tick 0.00 1.00" in said


def test_what_is_made_in_plain_words():
    base = 'entity Wound\n  tier "Tier": int\nend\nmove go\n  new Wound(tier = d3)\nend\n'
    said = told(base, "replace move go\n  new Wound(tier = 2)\nend\n")
    assert "new Wound (Tier: 2), how many 0.33 1.00" in said
    said = told(base, "after go\n  new Wound(tier = 2)\nend\n")
    assert "total Tier of new Wound 2.00 4.00" in said
