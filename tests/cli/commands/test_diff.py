from fractions import Fraction
from pathlib import Path

import pytest

from support import command


def homebrew(rules, start=None, manifest=""):
    Path("brew").mkdir()
    Path("brew/pack.yaml").write_text(
        "format: 1\nid: brew\nversion: 1.0.0\ntitle: Brew\nlanguage: en\n"
        f'extends: {{delve: ">=1"}}\n{manifest}'
    )
    if rules:
        Path("brew/brew.rules").write_text(rules)
    if start:
        Path("brew/start.yaml").write_text(start)


def diff(*arguments, overlay="brew"):
    done = command("diff", "delve", overlay, *arguments, "--json")
    assert done.json["diagnostics"] == []
    changes = {(c["action"], c["kind"], c["id"]) for c in done.json["changes"]}
    return changes, {move["id"]: move for move in done.json["moves"]}


def shifts(move):
    return {f["id"] or f["kind"]: Fraction(f["shift"]) for f in move["figures"] if f["shift"]}


def test_a_move_shifts_through_a_rule():
    changes, moves = diff("hero=ada", overlay="delve-house-rules")
    assert changes == {
        ("added", "move", "listen"),
        ("changed", "rule", "hurt"),
        ("changed", "move", "force_a_door"),
    }
    # Ada misses on 2d6 + 1 <= 6, 10 times in 36: one wound less, and one torch less.
    door = moves["force_a_door"]
    assert shifts(door) == {"ada.wounds": Fraction(-10, 36), "torches": Fraction(-10, 36)}
    assert ("hurt" in door["through"], set(moves)) == (True, {"force_a_door", "listen"})
    assert moves["listen"]["before"] is None
    assert moves["listen"]["after"]["outcomes"]["weak"] == "4/9"


def test_through_a_check():
    homebrew("replace check brave\n  original(hero, bonus + 1)\nend\n")
    shifted = shifts(diff("hero=ada")[1]["force_a_door"])
    assert (shifted["strong"], shifted["miss"]) == (Fraction(5, 36), Fraction(-4, 36))


def test_through_an_event():
    homebrew("upon dusk\n  torches -= 1\nend\n")
    changes, moves = diff()
    assert (changes, list(moves)) == ({("added", "handler", "dusk")}, ["make_camp"])
    assert shifts(moves["make_camp"]) == {"torches": -1}


def test_through_a_deck():
    homebrew("remove card loose_slab\n")
    changes, moves = diff("hero=ada")
    assert (changes, list(moves)) == ({("removed", "card", "loose_slab")}, ["force_a_door"])
    one_hit_in_four = Fraction(26, 36) / 4
    wanted = {"torches": one_hit_in_four, "ada.wounds": -one_hit_in_four}
    # A spare torch is drawn where the slab was, and the pile is a card short from the start.
    wanted |= {
        "finds.discards[loose_slab]": -one_hit_in_four,
        "finds.discards[spare_torch]": one_hit_in_four,
        "finds.pile.size": -1,
        "finds.pile[loose_slab]": one_hit_in_four - 1,
        "finds.pile[spare_torch]": -one_hit_in_four,
    }
    assert shifts(moves["force_a_door"]) == wanted


def test_through_the_sample_table():
    homebrew("", "Hero:\n  ada: {grit: 2}\n")
    changes, moves = diff("hero=ada")
    assert changes == {("changed", "start", "ada.grit")}
    assert shifts(moves["force_a_door"])["strong"] == Fraction(5, 36)
    assert "ada.grit  1 → 2" in command("diff", "delve", "brew").out


def test_through_a_module_that_the_overlay_switches_on():
    homebrew("", manifest="modules: [damp]\n")
    changes, moves = diff()
    assert changes == {("changed", "module", "damp")}
    assert shifts(moves["make_camp"]) == {"torches": Fraction(-1, 3)}
    assert diff("--module", "damp") == (set(), {})


def test_a_new_failure_is_a_fault():
    homebrew("invariant lit: torches < 4\n")
    done = command("diff", "delve", "brew", "hero=ada", "--json")
    assert (done.status, len(done.json["diagnostics"])) == (1, 1)
    assert shifts(done.json["moves"][0])["failed"] == Fraction(26, 36) * 3 / 4


def test_every_kind_is_listed_and_a_module_that_is_off_shifts_nothing():
    homebrew(
        "module luck\n  state coins: int = 0\n  extend entity Hero\n    luck: int = 0\n  end\n"
        '  extend move force_a_door\n  option toll "Pay" beside noise\n    coins -= 1\n  end\n'
        "  remove move make_camp\nend\n"
    )
    changes, moves = diff()
    assert changes == {
        ("added", "module", "luck"),
        ("added", "state", "coins"),
        ("added", "field", "Hero.luck"),
        ("added", "option", "force_a_door.toll"),
        ("changed", "entity", "Hero"),
        ("changed", "move", "force_a_door"),
        ("removed", "move", "make_camp"),
    }
    assert moves == {}
    door = diff("hero=ada", "--module", "luck")[1]["force_a_door"]
    weak, each = Fraction(16, 36), Fraction(1, 3)
    assert shifts(door) == {"ada.wounds": weak * (each - Fraction(1, 2)), "coins": -weak * each}


def test_a_replacement_may_drop_options():
    homebrew("replace move force_a_door uses brave\non miss\n  hurt(hero, 1)\nend\n")
    assert ("removed", "option", "force_a_door.noise") in diff()[0]


def test_a_die_that_only_one_side_rolls_leaves_the_others_as_they_were():
    homebrew('before force_a_door\n  if d6 > 3\n    say "Ouch."\n  end\nend\n')
    door = diff("--budget", 1, "--move=force_a_door", "--move=brave")[1]["force_a_door"]
    assert not any(f["exact"] or f["shift"] for f in door["figures"])
    assert door["ended_differently"] < 5 < 200 < door["trials"]  # only until the dice are known
    assert door["verdict"] == "unsure" and door["unseen"] >= 3 / door["trials"]


def test_a_large_shift_shows_through_the_noise():
    homebrew("replace check brave\n  original(hero, bonus + 3)\nend\n")
    door = diff("hero=ada", "--budget", 1, "--move", "brave")[1]["brave"]
    assert abs(shifts(door)["strong"] - Fraction(16, 36)) < 0.05


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["delve-house-rules", "delve"], "does not build on"),
        (["delve", "crypt"], "does not build on"),
        (["delve", "delve-house-rules", "heroe=ada"], "hero"),
        (["delve", "delve-house-rules", "hero=cy"], "no such"),
        (["delve", "delve-house-rules", "--of", "torchs"], "torches"),
        (["delve", "delve-house-rules", "--move", "lisen"], "listen"),
    ],
)
def test_wrong_usage(arguments, told):
    done = command("diff", *arguments, "--json")
    assert (done.status, done.json["changes"]) == (2, [])
    assert told in str(done.json["diagnostics"])


def test_a_module_may_be_replaced():
    homebrew("replace module damp\n  upon dusk\n    torches -= 2\n  end\nend\n")
    changes, moves = diff("--module", "damp")
    assert {("added", "handler", "dusk"), ("removed", "handler", "dusk")} < changes
    assert shifts(moves["make_camp"]) == {"torches": Fraction(1, 3) - 2}


def test_a_module_that_is_removed_can_be_on_in_the_base():
    homebrew("remove module damp\n")
    changes, moves = diff("--module", "damp")
    assert changes == {("removed", "module", "damp")}
    assert shifts(moves["make_camp"]) == {"torches": Fraction(1, 3)}
