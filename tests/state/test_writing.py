"""A state written out and read back."""

import random
import re

import pytest

import rulewright
from rulewright.game.game import Game
from rulewright.game.session import Session
from rulewright.packs.yaml_tree import Scalar
from rulewright.state.card_places import written
from support import bundled, random_move, rules_of


def read_back(rules, game, folder):
    file = folder / "state.yaml"
    file.write_text(game.export_state(), "utf-8")
    return rules.new_game(1, file)


def cells_of(game):
    """Which of a card's equal copies lies where is no part of a state file."""
    return sorted(re.sub(r"#\d+", "", repr(cell)) for cell in game.session.cells.items())


def with_every_module(pack):
    rules = bundled(pack)
    for name in rules.engine.program.modules:
        try:
            rules = bundled(pack, modules=[*rules.modules, name])
        except rulewright.RulewrightError:
            continue
    return rules


@pytest.mark.parametrize("pack", ["city-of-mist", "precious-junk", "ruined-city"])
def test_random_play_reads_back_exactly(pack, tmp_path):
    plain, chooser = bundled(pack), random.Random(pack)
    rules = with_every_module(pack)
    game = rules.new_game(1)
    start, moves = dict(game.session.cells), sorted(rules.moves)
    for _ in range(5):
        for _ in range(60):
            random_move(game, chooser.choice(moves), chooser)
        assert cells_of(read_back(rules, game, tmp_path)) == cells_of(game)
    assert game.session.cells != start
    dormant = Game(
        Session(plain.engine, game.session.cells, plain.voice, 1)
    )  # with the modules switched off
    decks = plain.engine.decks
    again = read_back(plain, dormant, tmp_path).session.cells
    assert written(again, decks) == written(game.session.cells, decks)


RULES = """
entity Hero
  name: text
  motto: optional text
  trust: int per Hero = 0
end
state words: list of text
state grid: list of list of int
state nothing: optional list of int
state leader: Hero
event dawn
move replace_everyone(name: text)
  let newcomer = new Hero(name = name, motto = name)
  leader = newcomer
  delete Hero - newcomer
  newcomer.trust[newcomer] = -2
  words += name
  grid = [[1], []]
  limit 1 per dawn for newcomer
end
move hire
  new Hero(name = "Hireling")
end
"""
START = "Hero: {hero_1: {name: Ada}, hero_2: {name: Bo, trust: {hero_1: 1}}}\nleader: hero_1"


@pytest.mark.parametrize(
    "name",
    ["none", "~", "-", "yes", "1.10", "a, b", "[x]", "a: b # c", ' "q" ', "«ёж」", "a\nb\t", "*&!",
     "\x00\x1b\x85\u2028\ufeff\uffff", "😀\\", "a：b，c\u3000", "“x”, y"],
)  # fmt: skip
def test_deleted_samples_and_awkward_text_read_back(name, tmp_path):
    rules = rules_of(RULES, START)
    game = rules.new_game(1)
    quoted = Scalar(name, quoted=True)
    assert game.run("replace_everyone", {"name": quoted}).status == "done"
    game.run("hire")  # it takes the id of a deleted sample, and stands after a younger one
    assert game.session.cells["Hero"] == ("hero_3", "hero_2")
    assert read_back(rules, game, tmp_path).session.cells == game.session.cells


def test_a_packs_own_text_stays_translatable(tmp_path):
    rules = rules_of(RULES, START)
    game = rules.new_game(1)
    game.run("hire")
    again = read_back(rules, game, tmp_path).session.cells
    for path in ("hero_1.name", "hero_3.name"):
        assert again[path].phrase == game.session.cells[path].phrase


def test_from_scratch_needs_every_state_that_has_no_default():
    with pytest.raises(rulewright.InputError) as fault:
        rules_of(RULES, START).new_game(1, {"from-scratch": True})
    assert [(found.code, "leader" in found.message) for found in fault.value.diagnostics] == [
        ("missing-field", True)
    ]


def test_a_waiting_move_is_left_out_of_the_state():
    rules = rules_of(
        'state gold: int = 0\nmove dig\n  gold += 1\n  gold += ask number "More?"\nend'
    )
    game = rules.new_game(1)
    game.run("dig")
    assert "gold: 0\n" in game.export_state()
    assert game.answer(2).status == "done"
    assert game.state == {"gold": 3}
