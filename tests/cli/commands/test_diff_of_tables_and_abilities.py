"""`diff` of tables, presets, abilities, hooks and replaced fields."""

from fractions import Fraction
from pathlib import Path

import pytest

from support import command, write_files

ARENA = """
state gold "Gold": 0..5 = 4
state owed: 0.. per Fighter = 0
event dusk
entity Fighter
  name: text
  most "Most": 1..
  hp: 0..most = most
  armour: int = 11
  traits: list of ability
end
preset goblin "Goblin" of Fighter
  most = 7
end
preset ogre "Ogre" of Fighter
  most = 30
end
ability keen "Keen" of Fighter
  lasts 1 dusk
  before attack if attacker == self
    bonus += 2
  end
end
table beast "Beast"
  "wolves" weight 3
  "boars"
end
table weather d6
  1-2: "Rain"
  3-6: "Sun"
end
table night d6
  1-3: "Nothing"
  4-6: "Some {beast}"
end
move attack(attacker: Fighter, bonus: int = 0)
  if d20 + bonus >= 11
    outcome hit
  else
    outcome miss
  end
end
move loot
  gold += 3
end
move rest
  emit dusk
end
check hunt
  if roll(beast) == "wolves"
    outcome bitten
  else
    outcome fed
  end
end
check ambush
  let foe = new goblin()
  if d20 <= foe.hp + foe.armour
    outcome lost
  else
    outcome won
  end
end
check debt(who: Fighter)
  if d6 <= owed[who]
    outcome due
  else
    outcome free
  end
end
"""
MANIFEST = "format: 1\nid: {0}\nversion: 1.0.0\ntitle: {0}\nlanguage: en\n"
START = "Fighter:\n  ada: {name: Ada, most: 9, traits: [keen]}\n"


def diff(rules, *arguments, base="arena", files=None, start=START):
    if base == "arena":
        own = {"pack.yaml": MANIFEST.format("arena"), "a.rules": ARENA, "start.yaml": start}
        write_files(Path("arena"), own)
    manifest = MANIFEST.format("brew") + f'extends: {{{base}: "*"}}\n'
    write_files(Path("brew"), {"pack.yaml": manifest, "b.rules": rules, **(files or {})})
    found = command("diff", base, "brew", *arguments, "--json").json
    assert found["diagnostics"] == []
    keys = "action", "kind", "id", "before", "after"
    changes = [tuple(c[key] for key in keys if c[key] is not None) for c in found["changes"]]
    return changes, {move["id"]: move for move in found["moves"]}


def shifts(move):
    return {f["id"] or f["kind"]: Fraction(f["shift"]) for f in move["figures"] if f["shift"]}


def told(*arguments):
    return " ".join(command("diff", "arena", "brew", *arguments).out.split())


def test_a_house_rule_on_a_bundled_check():
    rules = "before count_check\n  dice += 1\nend\n"
    arguments = "dice=1", "tn=4", "mc=1", "--move", "count_check"
    changes, moves = diff(rules, *arguments, base="precious-junk")
    assert changes == [("added", "before", "count_check")]
    # A fumble is no die that shows the target: 5 in 6 with one die, and 25 in 36 with two.
    assert shifts(moves["count_check"])["fumble"] == Fraction(25 - 30, 36)


@pytest.mark.parametrize("hooked", ["brave", "force_a_door"])
def test_a_hook_on_a_check_or_on_a_move_that_uses_it(hooked):
    changes, moves = diff(f"before {hooked}\n  bonus += 1\nend\n", "hero=ada", base="delve")
    assert changes == [("added", "before", hooked)]
    assert shifts(moves["force_a_door"])["strong"] == Fraction(5, 36)  # an 8 is now enough


def test_a_hook_after_an_outcome():
    changes, moves = diff("after attack on hit\n  gold -= 1\nend\n")
    assert (changes, list(moves)) == ([("added", "after", "attack")], ["attack"])
    assert shifts(moves["attack"]) == {"gold": Fraction(-12, 20)}


def test_an_extended_table_shifts_whatever_rolls_it():
    changes, moves = diff('extend table beast\n  "bears" weight 2\nend\n')
    assert changes == [("added", "row", "beast", "weight 2"), ("changed", "table", "beast")]
    assert set(moves) == {"beast", "night", "hunt"}
    wanted = {"wolves": Fraction(-1, 4), "boars": Fraction(-1, 12), "bears": Fraction(1, 3)}
    assert shifts(moves["beast"]) == wanted
    assert shifts(moves["night"])["Some bears"] == Fraction(1, 6)
    assert shifts(moves["hunt"])["fed"] == Fraction(1, 4)
    assert "row beast bears (weight 2)" in told()


def test_a_replaced_table_lists_its_rows():
    changes, moves = diff('replace table weather d6\n  1-3: "Rain"\n  4+: "{d2} gales"\nend\n')
    assert changes == [
        ("added", "row", "weather", "4+"),
        ("changed", "table", "weather"),
        ("changed", "row", "weather", "1-2", "1-3"),
        ("removed", "row", "weather", "3-6"),
    ]
    assert shifts(moves["weather"])["Rain"] == Fraction(1, 6)
    assert "row weather {d2} gales (4+)" in told()


def test_a_long_list_of_rows_is_cut_short():
    rows = "".join(f'  "beast {n}"\n' for n in range(30))
    assert len(diff(f"extend table beast\n{rows}end\n", "--move", "hunt")[0]) == 31
    assert "beast 19 (weight 1) row beast … and 10 more" in told("--move", "hunt")


@pytest.mark.parametrize("word", ["replace", "extend"])
def test_a_changed_preset(word):
    changes, moves = diff(f"{word} preset goblin\n  most = 2\nend\n")
    assert changes == [("changed", "preset", "goblin"), ("changed", "preset", "goblin.most", 7, 2)]
    assert (list(moves), moves["ambush"]["through"]) == (["ambush"], ["goblin"])
    made = {"new Fighter.hp": -5, "new Fighter.most": -5}
    assert shifts(moves["ambush"]) == {"won": Fraction(5, 20), "lost": Fraction(-5, 20)} | made


def test_a_preset_that_nothing_makes_bears_on_nothing():
    changes, moves = diff("remove preset ogre\npreset imp of Fighter\n  most = 1\nend\n")
    assert (changes, moves) == ([("added", "preset", "imp"), ("removed", "preset", "ogre")], {})


@pytest.mark.parametrize(("written", "by"), [("0..9 = 4", 2), ("0..5 = 0", -2)])
def test_a_replaced_state(written, by):
    changes, moves = diff(f"replace state gold: {written}\n")
    assert ("changed", "state", "gold", "0..5 = 4", written) in changes
    assert (list(moves), shifts(moves["loot"])) == (["loot"], {"gold": by})
    assert f"state gold Gold (0..5 = 4 → {written})" in told()


def test_another_default_for_what_is_kept_per_entity():
    _, moves = diff("replace state owed: 0.. per Fighter = 2\n")
    assert (list(moves), shifts(moves["debt"])["due"]) == (["debt"], Fraction(2, 6))


def test_a_replaced_field_bears_on_what_makes_the_entity():
    rules = "extend entity Fighter\n  replace armour: int = 3\nend\n"
    changes, moves = diff(rules, start="Fighter:\n  ada: {name: Ada, most: 9, armour: 1}\n")
    assert ("changed", "field", "Fighter.armour", "int = 11", "int = 3") in changes
    assert shifts(moves["ambush"])["won"] == Fraction(8, 20)


KEENER = "replace ability keen\n  before attack if attacker == self\n    bonus += 5\n  end\nend\n"


def test_a_changed_ability():
    changes, moves = diff(KEENER)
    assert changes == [
        ("changed", "ability", "keen"),
        ("removed", "ability", "keen.lasts", "1 dusk"),
    ]
    assert set(moves) == {"attack", "rest"} and "keen" in moves["attack"]["through"]
    assert shifts(moves["attack"])["hit"] == Fraction(3, 20)
    assert "Nobody" not in told()


def test_an_ability_that_nobody_has_shifts_nothing_and_says_why():
    _, moves = diff(KEENER, start=START.replace("keen", ""))
    assert not moves["attack"]["shifted"]
    assert "Nobody at this table has (try `--state`): keen" in told()


def test_an_ability_that_lasts_longer():
    rules = "extend ability keen\n  lasts 2 dusk\nend\n"
    changes, moves = diff(rules, "--of", "size(ada.traits)")
    assert ("changed", "ability", "keen.lasts", "1 dusk", "2 dusk") in changes
    assert shifts(moves["rest"])["mean"] == 1


def test_a_new_ability_is_listed_with_its_move_and_not_its_hooks():
    rules = (
        "ability rich of Fighter\n  after loot\n    gold = 0\n  end\n  move flaunt\n  end\nend\n"
    )
    assert diff(rules)[0] == [("added", "move", "flaunt"), ("added", "ability", "rich")]


def test_changes_in_a_module_that_is_off_are_listed_and_shift_nothing():
    rules = (
        'module wild\n  extend table beast\n    "bears"\n  end\n  replace state gold: 0..9\nend\n'
    )
    changes, moves = diff(rules)
    assert ("added", "row", "beast", "weight 1") in changes and moves == {}
    assert ("changed", "state", "gold", "0..5 = 4", "0..9 = 4") in changes
    assert shifts(diff(rules, "--module", "wild")[1]["loot"]) == {"gold": 2}


def test_the_rows_of_spreadsheets():
    rules = 'presets of Fighter from "foes.csv"\nreplace table weather d6 from "sky.csv"\n'
    files = {"foes.csv": "name,most\nImp,1\nTroll,40\n", "sky.csv": "1-2,Rain\n3-5,Sun\n6,Hail\n"}
    changes, moves = diff(rules, files=files)
    assert changes == [
        ("added", "row", "weather", "6"),
        ("added", "preset", "imp"),
        ("added", "preset", "troll"),
        ("changed", "table", "weather"),
        ("changed", "row", "weather", "3-6", "3-5"),
    ]
    assert shifts(moves["weather"]) == {"Sun": Fraction(-1, 6), "Hail": Fraction(1, 6)}
    listed = command("diff", "arena", "brew", "--json").json["changes"][:3]
    places = [(Path(change["file"]).name, change["line"]) for change in listed]
    assert places == [("sky.csv", 3), ("foes.csv", 2), ("foes.csv", 3)]
