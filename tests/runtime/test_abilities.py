"""Abilities, and the presets that entities are made from."""

import pytest

from runtime.playing import game, said, told

FIGHTERS = """
event dawn
entity Fighter "Fighter"
  name: text
  most "Most": 1..
  hp "HP": 0..most = most
  traits "Traits": list of ability
  grudge: 0..3 per Fighter = 0
end
move attack(attacker: Fighter, bonus "Bonus": int = 0)
  let total = d20 + bonus
end
move sleep
  emit dawn
end
ability weak "Weak" of Fighter
  lasts 2 dawn
  before attack if attacker == self
    bonus -= 2
  end
  upon dawn
    say "{self} shivers."
  end
end
ability banner "Banner" of Fighter
  before attack
    say "{self} waves."
    bonus += 1
    return
  end
  move rally "Rally" (n: int = 1)
    self.hp += n
  end
end
move give(who: Fighter, what: ability); who.traits += what; end
move take(who: Fighter, what: ability); who.traits -= what; end
preset ogre "Ogre" of Fighter
  most = 30
  traits = [banner]
end
"""
START = "Fighter: {ada: {name: Ada, most: 9, hp: 5}, bo: {name: Bo, most: 7}}"


def fighters(more="", start=START, **options):
    return game(FIGHTERS + more, start, **options)


def give(table, who, what, move="give"):
    assert table.run(move, {"who": who, "what": what}).status == "done"


def roll_of(table, who):
    return told(table.run("attack", {"attacker": who}, dice=[10]), "roll")[0]


def test_an_ability_is_on_only_for_its_holder():
    table = fighters()
    give(table, "ada", "weak")
    assert roll_of(table, "ada") == "d20 [10] + Bonus -2 (Weak) = 8"
    assert roll_of(table, "bo") == "d20 [10] + Bonus 0 = 10"


def test_each_holder_has_a_turn_oldest_first():
    table = fighters()
    give(table, "bo", "banner")
    give(table, "ada", "banner")
    give(table, "ada", "weak")
    step = table.run("attack", {"attacker": "ada"}, dice=[10])
    assert said(step) == ["Ada waves.", "Bo waves."]
    assert told(step, "roll") == ["d20 [10] + Bonus 0 (Weak, Banner) = 10"]


def test_it_lasts_so_many_events_and_handles_each_of_them():
    table = fighters()
    give(table, "ada", "weak")
    assert [said(table.run("sleep")) for _ in range(3)] == [["Ada shivers."], ["Ada shivers."], []]
    assert table.state["ada.traits"] == []


@pytest.mark.parametrize("first", ["give", "take"])
def test_adding_it_again_makes_no_copy_and_starts_the_count_again(first):
    table = fighters()
    give(table, "ada", "weak")
    table.run("sleep")
    give(table, "ada", "weak", first)
    give(table, "ada", "weak")
    table.run("sleep")
    assert table.state["ada.traits"] == ["weak"]
    table.run("sleep")
    assert table.state["ada.traits"] == []


def test_the_event_during_which_it_is_added_does_not_count():
    table = fighters(
        "state once: bool = true; upon dawn; for f in Fighter where once; f.traits += weak; end"
        "; once = false; end"
    )
    held = [table.run("sleep") and table.state["bo.traits"] for _ in range(3)]
    assert held == [["weak"], ["weak"], []]


def test_its_move_is_only_for_its_holders():
    table = fighters()
    assert "Banner" in table.run("rally").reason
    give(table, "ada", "banner")
    assert table.run("rally", {"self": "bo"}).status == "refused"
    assert table.run("rally", {"n": 2}).status == "done"
    assert table.state["ada.hp"] == 7


def test_a_replacement_takes_the_place_of_its_hooks_and_moves():
    more = (
        'module m; replace ability banner "Flag"; before attack; bonus += 5; end; end'
        "; extend ability weak; lasts 1 dawn; end; end"
    )
    table = fighters(more, modules=["m"])
    give(table, "ada", "banner")
    assert roll_of(table, "ada") == "d20 [10] + Bonus 5 (Flag) = 15"
    give(table, "bo", "weak")
    table.run("sleep")
    assert table.state["bo.traits"] == []


def test_a_replacement_may_wrap_a_move_of_the_ability():
    more = "module m; replace ability banner; move rally; original(n + 1); end; end; end"
    table = fighters(more, modules=["m"])
    give(table, "ada", "banner")
    table.run("rally")
    assert table.state["ada.hp"] == 7


def test_a_preset_gives_its_fields_and_its_label_as_the_name():
    table = fighters(
        "move one(); new ogre(); end"
        '; move two(kind: preset of Fighter); new kind(name = "Big", most = 40); end'
    )
    table.run("one")
    table.run("two", {"kind": "Ogre"})
    names = "name", "most", "hp", "traits"
    found = [tuple(table.state[f"fighter_{n}.{name}"] for name in names) for n in (3, 4)]
    assert found == [("Ogre", 30, 30, ["banner"]), ("Big", 40, 40, ["banner"])]


def test_a_module_replaces_or_extends_a_preset():
    more = (
        "move one(); new ogre(); end; module a; extend preset ogre; most = 31; end; end"
        '; module b; replace preset ogre "Troll"; most = 50; end; end'
    )
    for module, expected in (("a", ("Ogre", 31, ["banner"])), ("b", ("Troll", 50, []))):
        table = fighters(more, modules=[module])
        table.run("one")
        made = (table.state[f"fighter_3.{name}"] for name in ("name", "hp", "traits"))
        assert tuple(made) == expected


def test_a_copy_is_like_its_original_and_apart_from_it():
    table = fighters(
        "move twin(who: Fighter, foe: Fighter); who.grudge[foe] = 2; let twin = copy(who)"
        '; say "{twin.hp}"; twin.hp -= 1; end'
        "; rule grudge(who: Fighter, foe: Fighter) -> int; return who.grudge[foe]; end"
    )
    assert said(table.run("twin", {"who": "ada", "foe": "bo"})) == ["5"]
    assert [table.state[f"{id}.hp"] for id in ("ada", "fighter_3")] == [5, 4]
    assert table.run("grudge", {"who": "fighter_3", "foe": "bo"}).value == 2
