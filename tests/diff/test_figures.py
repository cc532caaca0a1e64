"""What `diff` compares and how sure it is. The fractions are worked out by hand."""

from fractions import Fraction
from pathlib import Path

import pytest

from diff.pairs import moves, run, shifts, told
from support import EXAMPLES, command, write_files

EXTRA_CLUE = """
extend move investigate
on strong, weak
  gain_clues(hero, 1, method = "ashes", source = "the ashes")
end
"""
CAP = "before power_roll\n  power = min(power, 2)\nend\n"


def in_the_city(rules, *arguments):
    Path("brew.rules").write_text(rules)
    flags = "--move=investigate", "--lang=en", "hero=vera"
    return command("diff", "city-of-mist", "brew.rules", *flags, *arguments)


def over(base, files):
    manifest = (
        f'format: 1\nid: brew\nversion: 1.0.0\ntitle: B\nlanguage: en\nextends: {{{base}: "*"}}\n'
    )
    write_files(Path("brew"), {"pack.yaml": manifest, **files})
    return "brew"


def test_one_more_clue_on_a_hit():
    [move] = in_the_city(EXTRA_CLUE, "power=2", "--json").json["moves"]
    hit = Fraction(30, 36)  # 2d6 + 2 is 7 or more
    assert (shifts(move)["new Clues"], shifts(move)["new Clues.amount"]) == (hit, hit)
    [amount] = [it for it in move["figures"] if it["id"] == "new Clues.amount"]
    assert amount["by_outcome"] == {"strong": "1", "weak": "1"}
    assert all(it["exact"] for it in move["figures"])
    text = " ".join(in_the_city(EXTRA_CLUE, "power=2").out.split())
    assert "total Amount of new Clues 1.67 2.50 +0.83 … on Strong hit, Weak hit +1" in text


def test_a_cap_on_power_over_a_range():
    rows = in_the_city(CAP, "power=1..3", "--json").json["moves"]
    assert [(it["after"]["args"]["power"], it["verdict"]) for it in rows] == [
        (1, "same"),
        (2, "same"),
        (3, "shifted"),
    ]
    assert shifts(rows[2])["strong"] == Fraction(15 - 21, 36)
    assert shifts(rows[2])["new Clues.amount"] == Fraction(2 * 30 - 3 * 33, 36)


PURSE = "state gold: 0..9 = 0\nmove earn(n: int = 1)\n  gold += n\nend\n"


def test_a_range_for_a_state_and_one_that_only_the_homebrew_has():
    brew = "state tax: int = 0\nafter earn\n  gold -= tax\nend\n"
    rows = moves(PURSE, brew, "tax=0..1", "gold=7..8", "n=2")
    assert [shifts(it) for it in rows] == [{}, {}, {"gold": -1}, {"gold": -1}]
    assert rows[3]["after"]["args"] == {"n": 2, "tax": 1, "gold": 8}
    text = told(PURSE, brew, "tax=0..1")
    assert "tax=1 before after shift" in text and "it leaves: earn (tax=0)" in text


@pytest.mark.parametrize("wrong", ["n=3..1", "gold=0..10", "n=1..600", "glod=1..2", "n=1..x"])
def test_a_wrong_range(wrong):
    assert run(PURSE, "after earn\n  gold += 1\nend\n", wrong).status == 2


def replaced(table, before, after, *arguments):
    packs = f"{table}\nmove go\n{before}\nend\n", f"replace move go\n{after}\nend\n"
    [move] = moves(*packs, *arguments)
    return move, lambda: told(*packs, *arguments)


TWO = "state a: int = 0\nstate b: int = 0"


def test_the_same_mean_with_other_chances():
    move, text = replaced(TWO, "a = d3", "a = 2")
    assert shifts(move) == {"a=1": Fraction(-1, 3), "a=2": Fraction(2, 3), "a=3": Fraction(-1, 3)}
    assert "a is 2 33.33% 100% +66.67%" in text()


def test_figures_that_only_come_together_differently():
    move, text = replaced(TWO, "a = d2\nb = d2", "a = d2\nb = a")
    assert (move["verdict"], shifts(move)) == ("shifted", {})
    assert "come together" in text()


def test_another_way_to_the_same_odds_is_proved_the_same():
    move, text = replaced(TWO, "a = d6", "a = 7 - d6")
    assert (move["verdict"], move["unseen"]) == ("same", 0)
    assert "No change at this table" in text()


@pytest.mark.parametrize(
    "after", ["a = 101 - d100", "let n = d100\na = if n < 100 then n + 1 else 1"]
)
def test_luck_that_parts_the_games_is_no_shift(after):
    move, _ = replaced(TWO, "a = d100", after, "--budget=1")
    assert (move["verdict"], move["ended_differently"]) == (
        "differs",
        pytest.approx(move["trials"], abs=2),
    )
    assert shifts(move) == {}


def test_a_shift_too_rare_for_the_trials_is_within_what_may_be_unseen():
    move, text = replaced(TWO, "a = d6", "a = d6\nif 8d6 == 48\nb = 1\nend", "--budget=1")
    assert move["verdict"] == "unsure" and Fraction(1, 6**8) < move["unseen"] < 0.01
    assert "may have gone unseen" in (said := text()) and "No change" not in said


def test_what_has_no_end_is_never_quite_proved():
    move, _ = replaced(TWO, "a = d6!", "a = d6! + 0")
    assert move["verdict"] == "unsure" and 0 < move["unseen"] < 1e-8


def test_the_same_luck_shows_a_small_shift_among_large_numbers():
    move, _ = replaced(TWO, "a = 10d20", "a = 10d20 + 1", "--budget=1")
    assert shifts(move) == {"a": pytest.approx(1)}


def test_too_many_ends_are_worked_out_a_field_at_a_time():
    table = "\n".join(f"state {name}: int = 0" for name in "stuvwxyz")
    body = "\n".join(f"{name} += d6" for name in "stuvwxyz")
    move, _ = replaced(table, body, body + "\nif 6d6 == 36\nz += 1\nend", "--budget=30000")
    assert move["trials"] and shifts(move) == {"z": Fraction(1, 6**6)}


DECK = "deck loot\nend\ncard coin in loot\n  copies 3\nend\ncard gem in loot\nend\n"
DECK += "state hand: list of loot = []"


def test_where_the_cards_are():
    move, text = replaced(DECK, "discard(draw(loot))", "hand += draw(loot)")
    kept = {".size": 1, "[coin]": Fraction(3, 4), "[gem]": Fraction(1, 4)}
    wanted = {f"hand{it}": by for it, by in kept.items()}
    assert shifts(move) == wanted | {f"loot.discards{it}": -by for it, by in kept.items()}
    assert "loot: discards: gem 0.25 0.00 -0.25" in text()


def test_cards_that_no_rule_tells_apart_still_have_their_places():
    table = "deck loot\nend\n" + "".join(f"card {id} in loot\nend\n" for id in ("ax", "bow", "cup"))
    move, _ = replaced(table, "draw(loot)", "take_out(draw(loot))")
    assert {shifts(move)[f"loot.removed[{id}]"] for id in ("ax", "bow", "cup")} == {Fraction(1, 3)}


def test_an_entity_that_is_deleted():
    rules = "after force_a_door on miss\n  delete hero\nend\n"
    arguments = "diff", EXAMPLES / "delve", over("delve", {"b.rules": rules}), "hero=ada"
    [move] = command(*arguments, "--json").json["moves"]
    assert shifts(move)["deleted ada"] == Fraction(10, 36)
    assert "Ada is deleted 0% 27.78% +27.78%" in " ".join(command(*arguments).out.split())


def test_a_limit_that_comes_with_the_homebrew():
    move, _ = replaced(TWO + "\nevent dawn", "a = 1", "limit 1 per dawn\na = 1")
    assert shifts(move) == {"times-used.dawn.size": 1}


def test_a_changed_card_bears_only_on_what_reads_the_field():
    brew = over("bazaar", {"b.rules": "extend card wool in wares\n  fame = 2\nend\n"})
    [move] = command("diff", EXAMPLES / "bazaar", brew, "--budget=1", "--json").json["moves"]
    assert (move["id"], list(shifts(move))) == ("buy", ["trader_1.renown"])
    # It is bought no more often than it is among the 4 of 33 cards, of which 6 are wool.
    assert 0 < shifts(move)["trader_1.renown"] < 1 - Fraction(27 * 26 * 25 * 24, 33 * 32 * 31 * 30)


def test_requirements_and_the_sample_table_are_listed():
    rules = (
        'extend deck finds\n  require size(finds.cards) > 1 else "Too few."\nend\n'
        'extend entity Hero\n  luck: int = 0\nend\nevent noon about "The sun is high."\n'
    )
    start = "Hero:\n  ada: {luck: 3}\n  cy: {name: Cyrus}\n"
    brew = over("delve", {"b.rules": rules, "start.yaml": start})
    found = command("diff", EXAMPLES / "delve", brew, "--json").json
    changes = found["changes"]
    assert found["diagnostics"] == []
    added = {(c["kind"], c["id"]): c for c in changes if c["action"] == "added"}
    assert [id for kind, id in added if kind == "start"] == ["cy", "ada.luck"]
    assert (added["start", "cy"]["label"], added["start", "ada.luck"]["after"]) == ("Cyrus", 3)
    assert added["require", "finds"]["label"] == "size(finds.cards) > 1"
    assert added["event", "noon"]["about"] == ["The sun is high."]
