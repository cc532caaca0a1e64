"""A state under one edition of a pack after another."""

import copy
import json
import random
import re

import pytest

from rulewright import PackError
from rulewright.game.game import Game
from rulewright.game.session import Session
from rulewright.saves.migrate.description import Datum, describe, frozen
from rulewright.saves.migrate.fitting import fit
from support import random_answer, rules_of


def lines(text):
    return text.replace("; ", "\n") + "\n"


def set_aside_values(aside):
    """Each value with the path that it had, newest first."""
    data = [Datum(*frozen(aside[key])) for key in sorted(aside, key=int, reverse=True)]
    return [(datum.path, datum.value) for datum in data if datum.what != "limit"]


class Table:
    """A game that goes through JSON, and is fitted twice, at every edit."""

    def __init__(self, rules, start=None, modules=()):
        self.rules = rules_of(lines(rules), start, modules)
        self.game, self.aside, self.notices = self.rules.new_game(1), {}, []

    def edit(self, rules, start=None, modules=()):
        before = json.loads(json.dumps(describe(self.rules.engine.selection)))
        rules = rules_of(lines(rules), start, modules)
        engine, sample = rules.engine, rules.start.cells
        cells, aside, self.notices = fit(
            engine, self.game.session.cells, before, self.aside, sample
        )
        self.rules, self.aside = rules, json.loads(json.dumps(aside))
        again = fit(engine, cells, describe(engine.selection), self.aside, sample)
        assert again.cells == cells
        assert sorted(map(repr, set_aside_values(again.set_aside))) == sorted(map(repr, self.kept))
        assert [found.code for found in again.notices] == ["invariant"] * len(again.notices)
        assert all(found.message and found.hint for found in self.notices)
        self.game = Game(Session(engine, cells, rules.voice, 1))
        return self

    def run(self, *arguments, **script):
        step = self.game.run(*arguments, **script)
        assert step.status == "done", step
        return self

    def __getitem__(self, path):
        return self.game.state[path]

    @property
    def kept(self):
        return set_aside_values(self.aside)

    @property
    def codes(self):
        return [found.code for found in self.notices]


SET = "; move set(n: int); gold = n; end"
HERO = "entity Hero; name: text; {}; end"
PARTY = "Hero: {ada: {name: Ada}, bo: {name: Bo}}"


def test_new_states_and_fields_take_their_defaults_silently():
    table = Table(HERO.format(""), PARTY)
    table.edit(
        HERO.format("luck: 0..5 = 2; bag: list of int; foe: optional Hero") + "; state day: int = 1"
    )
    assert [table[path] for path in ("day", "bo.luck", "bo.bag", "bo.foe")] == [1, 2, [], None]
    assert (table.notices, table.kept) == ([], [])


def test_a_new_field_without_a_default_takes_the_sample_value_or_a_blank_and_says_so():
    table = Table(HERO.format(""), PARTY)
    table.edit(HERO.format("might: 1..5"), "Hero: {ada: {name: Ada, might: 4}}")
    assert (table["ada.might"], table["bo.might"], table.codes) == (4, 1, ["missing-field"])
    assert "bo.might = 1" in table.notices[0].message


def test_an_entity_is_never_guessed_and_the_way_out_works():
    table = Table(HERO.format(""), PARTY)
    with pytest.raises(PackError) as refusal:
        table.edit(HERO.format("mentor: Hero"))
    [found] = refusal.value.diagnostics
    assert (found.code, found.line) == ("missing-field", 3)
    assert "ada.mentor" in found.message
    assert "optional" in found.hint
    assert table.edit(HERO.format("mentor: optional Hero"))["ada.mentor"] is None


def test_a_narrowed_range_clamps_and_the_value_comes_back():
    table = Table("state gold: 0..9 = 7").edit("state gold: 0..4 = 0")
    assert (table["gold"], table.kept, table.codes) == (4, [("gold", 7)], ["set-aside"])
    assert table.edit("state gold: 0..5 = 0")["gold"] == 5
    assert (table.edit("state gold: 0..9 = 0")["gold"], table.kept) == (7, [])


def test_what_comes_back_never_overwrites_later_play():
    table = Table("state gold: 0..9 = 7").edit("state gold: 0..4 = 0" + SET).run("set", {"n": 1})
    table.edit("state gold: 0..9 = 0" + SET)
    assert (table["gold"], table.kept, table.codes) == (1, [("gold", 7)], ["set-aside"])
    assert table.run("set", {"n": 4}).edit("state gold: 0..9 = 0")["gold"] == 4


@pytest.mark.parametrize(
    ("changed", "meanwhile"),
    [
        ('text = "few"', "few"),
        ("bool = true", True),
        ("list of int", []),
        ("optional Mood", None),
        ("Mood", "calm"),
    ],
)
def test_a_changed_type_sets_the_value_aside_until_it_is_changed_back(changed, meanwhile):
    table = Table("state gold: int = 1")
    table.edit(f"enum Mood; calm; end; state gold: {changed}", "gold: calm" * (changed == "Mood"))
    assert (table["gold"], table.kept, table.codes) == (meanwhile, [("gold", 1)], ["set-aside"])
    assert (table.edit("state gold: int = 0")["gold"], table.kept) == (1, [])


def test_becoming_optional_keeps_the_value():
    table = Table("state gold: int = 3").edit("state gold: optional int")
    assert (table["gold"], table.notices) == (3, [])


def test_a_value_that_is_now_kept_per_something_is_set_aside():
    table = Table(HERO.format("luck: int = 3"), PARTY).edit(HERO.format("luck: int per Hero = 0"))
    assert (table["ada.luck.bo"], table.kept) == (0, [("ada.luck", 3), ("bo.luck", 3)])
    assert table.edit(HERO.format("luck: int = 0"))["bo.luck"] == 3


def test_a_changed_default_leaves_the_values_kept_per_something_alone():
    table = Table("enum Town; oak; end; state fame: int per Town = 1")
    table.edit("enum Town; oak, elm; end; state fame: int per Town = 5")
    assert (table["fame.oak"], table["fame.elm"], table.notices) == (1, 5, [])


def test_a_removed_kind_comes_back_with_all_that_named_it():
    pets = "entity Pet; name: text; end; " + HERO.format("pets: list of Pet; love: int per Pet = 0")
    table = Table(pets, "Hero: {ada: {name: Ada, pets: {rex: {name: Rex}}, love: {rex: 2}}}")
    before = dict(table.game.session.cells)
    table.edit(HERO.format(""))
    assert table.game.state == {"ada.name": "Ada"}
    assert dict(table.kept) == {
        "Pet": ("rex",),
        "rex.name": "Rex",
        "ada.pets": ("rex",),
        "ada.love.rex": 2,
    }
    assert (table.edit(pets).game.session.cells, table.kept) == (before, [])


def test_a_newcomer_does_not_inherit_from_a_deleted_entity_with_its_id():
    moves = '; move hire; new Hero(name = "New"); end; move fire; delete Hero; end'
    table = Table(HERO.format("luck: int = 3") + moves).run("hire")
    table.edit(HERO.format("") + moves).run("fire").run("hire")
    table.edit(HERO.format("luck: int = 0"))
    assert (table["hero_1.luck"], table.kept) == (0, [("hero_1.luck", 3)])


def test_an_entity_whose_id_becomes_a_name_gets_another():
    rules = HERO.format("foe: optional Hero")
    table = Table(rules, PARTY + "\nbo.foe: ada").edit(rules + "; state ada: int = 5")
    assert (table["ada"], table["ada_2.name"], table["bo.foe"]) == (5, "Ada", "ada_2")


def test_a_removed_enum_value():
    rest = "; end; state mood: Mood = calm; state seen: list of Mood; state n: int per Mood = 0"
    table = Table("enum Mood; calm, wild" + rest, "{mood: wild, seen: [wild, calm], n.wild: 2}")
    before = table.game.state
    table.edit("enum Mood; calm" + rest)
    assert table.game.state == {"mood": "calm", "seen": ["calm"], "n.calm": 0}
    assert table.edit("enum Mood; calm, wild" + rest).game.state == before


def cards(**copies):
    declared = "; ".join(f"card {id} in loot; copies {n}; end" for id, n in copies.items())
    return (
        f"deck loot; end; {declared}; state hand: list of loot; move take; hand += draw(loot); end"
        "; move burn; discard(draw(loot)); end"
    )


def test_a_removed_card_returns_to_a_hand_that_has_changed_since():
    table = Table(cards(gem=1, map=1, key=1, axe=1), "{hand: [gem, map], loot.discards: [axe]}")
    table.edit(cards(map=1, key=1)).run("take", draws=["key"])
    assert (table["hand"], table["loot.discards"]) == (["map", "key"], [])
    table.edit(cards(gem=1, map=1, key=1, axe=1))
    assert (table["hand"], table["loot.discards"]) == (["map", "key", "gem"], ["axe"])
    assert (table["loot.pile"], table.kept) == ([], [])


def test_cards_removed_one_after_another_each_return_once():
    table = Table(cards(gem=1, map=1, key=1), "hand: [gem, map, key]")
    table.edit(cards(map=1, key=1)).edit(cards(key=1)).edit(cards(gem=1, key=1))
    assert sorted(table["hand"]) == ["gem", "key"]
    table.edit(cards(gem=1, map=1, key=1))
    assert (sorted(table["hand"]), table.kept) == (["gem", "key", "map"], [])


def test_surplus_copies_leave_the_discards_before_a_hand():
    table = Table(cards(gem=4), "{hand: [gem, gem], loot.discards: [gem]}")
    before = table.game.state
    assert (table.edit(cards(gem=3))["loot.pile"], table.notices) == ([], [])
    assert (table.edit(cards(gem=2))["loot.discards"], table["hand"]) == ([], ["gem", "gem"])
    assert (table.edit(cards(gem=1))["hand"], table.codes) == (["gem"], ["set-aside"])
    assert (table.edit(cards(gem=4)).game.state, table.kept) == (before, [])


def hall(spots, tile="hall"):
    middle = "".join(f"spot {name}; " for name in spots)
    return (
        f"deck halls; end; tile {tile} in halls; copies 2; side west door; side east door; {middle}"
        f"path {'-'.join(['west', *spots, 'east'])}; end; state trail: list of spot of halls"
        "; rule onward() -> int; say tile_map(trail); return size(ways(trail)); end"
    )


def test_a_removed_spot_leaves_the_trail():
    table = Table(hall(["well", "altar"]), 'trail: ["hall:west", "hall:well"]')
    assert table.edit(hall(["altar"]))["trail"] == ["hall:west"]
    assert table.game.run("onward").value == 1
    assert table.edit(hall(["well", "altar"]))["trail"] == ["hall:west", "hall:well"]


def test_the_uses_of_a_removed_event_come_back():
    rules = "event dawn; move pray; limit 1 per dawn; end"
    table = Table(rules).run("pray").edit("move pray; end")
    assert (table.kept, table.codes) == ([("times-used.dawn", ("pray",))], ["set-aside"])
    assert table.edit(rules).game.run("pray").status == "refused"


def test_a_newly_broken_invariant_is_told_and_can_be_mended_by_a_move():
    table = Table("state gold: int = 9").edit("state gold: int = 0; invariant poor: gold < 5" + SET)
    assert (table["gold"], table.codes) == (9, ["invariant"])
    assert table.run("set", {"n": 1})["gold"] == 1


def test_the_data_of_a_module_that_is_off_stays_dormant():
    rules = cards(gem=1) + (
        "; module plague; state fever: int = 0; card rat in loot; end"
        "; extend card gem; copies 2; end; move cough; fever += 1; end; end"
    )
    table = Table(rules, modules=["plague"]).run("cough")
    table.run("burn", draws=["rat"]).run("take").run("take")
    before = dict(table.game.session.cells)
    assert (table.edit(rules).game.session.cells, table.notices, table.kept) == (before, [], [])
    assert table.edit(rules, modules=["plague"])["fever"] == 1


def test_edits_of_text_change_nothing():
    rules = 'enum Town "{0}"; oak "{0}"; end; state motto "{0}": text = "{0}"'
    rules += '; state sign: text per Town = "{0}"'
    table = Table(rules.format("Old"))
    before, description = dict(table.game.session.cells), describe(table.rules.engine.selection)
    table.edit("\n# A comment\n" + rules.format("New"))
    assert (table.game.session.cells, table.notices, table["motto"]) == (before, [], "Old")
    assert describe(table.rules.engine.selection) == description


# Renames

OLD = """
enum Mood; calm, brave; end
entity Character; name: text; hurt: int = 0; mood: Mood = calm; trust: int per Character = 0; end
deck finds; suit: Mood = calm; end
card jewel in finds; end
card rune in finds; each suit in [calm, brave]; end
state coins: int = 0; state hand: list of finds; state seen: int per finds = 0
event dawn; move pray(mood: Mood); limit 1 per dawn for mood; end
"""
NEW = """
enum Stance was Mood; calm, bold was daring was brave; end
entity Hero was Character
name: text; wounds: int = 0 was hurt; stance: Stance = calm was mood; trust: int per Hero = 0; end
deck loot was finds; suit: Stance = calm; end
card gem in loot was jewel; end
card sigil in loot was rune; each suit in [calm, bold]; end
state gold: int = 0 was money was coins; state hand: list of loot; state seen: int per loot = 0
event dawn; move pray(mood: Stance); limit 1 per dawn for mood; end
"""
PLAYED = """
Character: {ada: {name: Ada, hurt: 2, mood: brave, trust: {ada: 1}}}
coins: 7
hand: [rune_brave]
seen.jewel: 3
finds.discards: [jewel]
"""
RENAMED = {
    "gold": 7,
    "hand": ["sigil_bold"],
    "seen.gem": 3,
    "seen.sigil_calm": 0,
    "seen.sigil_bold": 0,
    "ada.name": "Ada",
    "ada.wounds": 2,
    "ada.stance": "bold",
    "ada.trust.ada": 1,
    "loot.pile": ["sigil_calm"],
    "loot.discards": ["gem"],
    "times-used.dawn": ["pray.bold"],
}


def test_everything_is_renamed_at_once():
    table = Table(OLD, PLAYED).run("pray", {"mood": "brave"}).edit(NEW)
    assert (table.game.state, table.kept, table.codes) == (RENAMED, [], ["pack-changed"])


def test_a_forgotten_rename_can_be_declared_later():
    table = Table(OLD, PLAYED).edit(re.sub(r" was \w+", "", NEW))
    assert (table["gold"], table["hand"]) == (0, [])
    assert any("was coins" in found.hint for found in table.notices)
    expected = {path: value for path, value in RENAMED.items() if path != "times-used.dawn"}
    assert (table.edit(NEW).game.state, table.kept) == (expected, [])


def test_a_renamed_tile_keeps_its_trail():
    table = Table(hall(["well"]), 'trail: ["hall:west", "hall:well"]')
    table.edit(hall(["well"], "nave").replace("in halls", "in halls was hall"))
    assert table["trail"] == ["nave:west", "nave:well"]


def test_two_states_merged_by_a_rename_lose_neither_value():
    table = Table("state coins: int = 1; state gold: int = 2").edit("state gold: int = 0 was coins")
    assert (table["gold"], [value for _, value in table.kept]) == (2, [1])


def test_a_hand_that_comes_back_in_part_holds_no_more_copies_than_the_deck_has():
    gem, hand = "deck loot; end; card gem in loot; copies {}; end", "; state hand: list of loot"
    whole = gem.format(2) + "; card map in loot; end" + hand
    table = Table(whole, "hand: [gem, map, gem]")
    table.edit(gem.format(1) + "; state hand: optional loot").edit(gem.format(1) + hand)
    assert table["hand"] == ["gem"]
    table.edit(whole)
    assert (sorted(table["hand"]), table["loot.pile"]) == (["gem", "gem", "map"], [])


# Random edits

CHOICES = [
    [
        "state gold: int = 0",
        "state gold: 0..2 = 1",
        "state gold: optional 3..4",
        "state gold: int per Mood = 0",
    ],
    ["enum Mood; calm, wild, sad; end", "enum Mood; calm; end", "enum Mood; sad, calm; end"],
    ["card gem in loot; copies 3; end", "card gem in loot; end", ""],
    ["card map in loot; copies 2; end", ""],
    [
        "state hand: list of loot; move take; hand += draw(loot); end",
        "state hand: optional loot",
        "",
    ],
    ["state mood: Mood = calm; move feel(m: Mood); mood = m; end", "state mood: bool = false", ""],
    [
        "entity Pet; age: int = 5; pal: optional Pet; end; state pets: list of Pet"
        "; move buy; pets += new Pet(pal = last(pets)); end; move sell(p: Pet); delete p; end",
        "entity Pet; age: 0..1 = 0; end"
        "; move buy; new Pet(); end; move sell(p: Pet); delete p; end",
        "",
    ],
    ["deck loot; end; card key in loot; end; move burn; discard(draw(loot)); end"],
]


@pytest.mark.parametrize("seed", [*range(30), 346])
def test_any_edits_leave_a_playable_game_and_undoing_them_restores_it(seed):
    chooser = random.Random(seed)

    def edition():
        return "; ".join(chooser.choice(choices) for choices in CHOICES)

    rules = "; ".join(choices[0] for choices in CHOICES)
    table = Table(rules)
    for _ in range(4):
        for _ in range(12):
            step = table.game.run(chooser.choice(sorted(table.rules.moves)))
            while step.question:
                step = table.game.answer(random_answer(step.question, chooser))
            assert step.status != "failed"
        twin = copy.copy(table)
        twin.aside = {}  # or older data would come back on the way
        twin.edit(edition()).edit(edition()).edit(rules)
        assert _in_any_order(twin.game.state) == _in_any_order(table.game.state)
        table.edit(rules := edition())


def _in_any_order(state):
    return {path: sorted(v) if isinstance(v, list) else v for path, v in state.items()}
