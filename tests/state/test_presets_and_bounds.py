"""Presets, abilities, `dice` values and named bounds, in state files and corrections."""

import pytest

from rulewright import InputError, PackError
from support import rules_of

RULES = """
    enum Stat
      might, wits
    end
    event dusk
    state cap: 0..9 = 4
    state mana: 0..cap = cap
    entity Fighter
      name: text
      title: text = name
      most: 1.. = 10
      hp "Health": 0..most = most
      armour: int = 10
      stats: 0..most per Stat = 3
      damage: dice = d4
      traits "Traits": list of ability
      pet: optional Fighter
      band: list of Fighter
    end
    preset goblin "Goblin" of Fighter
      most = 7
      armour = 13
      damage = 1d6+2
    end
    preset spider "Giant spider" of Fighter
      most = 11
      hp = 9
      traits = [venom]
    end
    ability venom "Venom" of Fighter
    end
    ability poisoned "Poisoned" of Fighter
      lasts 3 dusk
    end
    move sleep
      emit dusk
    end
    module thin
      replace state cap: 0..2 = 2
      extend entity Fighter
        replace armour: 0..11
      end
    end
"""
START = """
    Fighter:
      ada: {name: Ada, most: 20, traits: [poisoned]}
      grub: {preset: goblin}
      shade: {preset: spider, name: Shade, stats: {wits: 5}}
"""


@pytest.fixture(scope="module")
def rules():
    return rules_of(RULES, START)


def fields(state, id, names):
    return tuple(state[f"{id}.{name}"] for name in names.split())


def test_a_preset_gives_its_fields_and_defaults_follow_what_they_name(rules):
    state, names = rules.new_game().state, "name title most hp damage traits"
    assert fields(state, "ada", names) == ("Ada", "Ada", 20, 20, "d4", ["poisoned"])
    assert fields(state, "grub", names) == ("Goblin", "Goblin", 7, 7, "1d6+2", [])
    assert fields(state, "shade", names) == ("Shade", "Shade", 11, 9, "d4", ["venom"])


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"ada.most": 2}, {"ada.hp": 2, "ada.stats.might": 2}),
        ({"ada.most": 30}, {"ada.hp": 20}),
        ({"ada.hp": 25, "ada.most": 30}, {"ada.hp": 25}),
        ({"Fighter": {"ada": {"most": 30}}}, {"ada.hp": 30}),
        ({"Fighter": {"shade": {"most": 30}}}, {"shade.hp": 9}),
        ({"Fighter": {"cy": {"most": 3, "preset": "spider"}}}, {"cy.hp": 3}),
        ({"Fighter": {"cy": {"most": 3, "preset": "goblin"}}}, {"cy.hp": 3, "cy.armour": 13}),
        ({"cap": 1}, {"mana": 1}),
        ({"cap": 9}, {"mana": 4}),
        ({"from-scratch": True, "cap": 9}, {"mana": 9}),
        ({"ada.pet": {"preset": "goblin"}}, {"ada.pet": "fighter_4", "fighter_4.hp": 7}),
        ({"ada.band": [{"preset": "goblin"}, {"preset": "spider"}]}, {"fighter_5.hp": 9}),
        ({"ada.band": {"nib": {"preset": "goblin", "hp": 1}}}, {"nib.hp": 1, "nib.most": 7}),
        (
            {"shade.armour": 1, "shade": {"preset": "goblin"}},
            {"shade.armour": 1, "shade.hp": 7, "shade.traits": [], "shade.stats.wits": 3},
        ),
        ({"ada.damage": "2D6 + 3"}, {"ada.damage": "2D6 + 3"}),
        ({"ada.traits": ["venom", "Venom"]}, {"ada.traits": ["venom"]}),
    ],
)
def test_a_state_is_laid_over_the_table_and_is_exported_whole(rules, tmp_path, given, expected):
    game = rules.new_game(state=given)
    assert {path: game.state[path] for path in expected} == expected
    (file := tmp_path / "state.yaml").write_text(game.export_state())
    assert rules.new_game(state=file).session.cells == game.session.cells


def test_a_module_narrows_what_a_preset_gives_and_what_a_default_names():
    state = rules_of(RULES, START, ["thin"]).new_game().state
    assert (state["grub.armour"], state["mana"]) == (11, 2)
    wide = RULES.replace("0..2 = 2", "0..20 = 12")
    assert rules_of(wide, START, ["thin"]).new_game().state["mana"] == 12


def test_a_sample_table_is_clamped_to_a_module_s_bounds_but_held_to_its_own():
    start = "{cap: 8, mana: 7, Fighter: {ada: {name: Ada, armour: 15}}}"
    thin = rules_of(RULES, start, ["thin"])
    state = thin.new_game().state
    assert (state["cap"], state["mana"], state["ada.armour"]) == (2, 2, 11)
    with pytest.raises(InputError, match="outside"):
        thin.new_game(state={"cap": 8})
    for wrong, modules in (("cap: 10", ["thin"]), ("mana: 5", [])):
        with pytest.raises(PackError, match="outside"):
            rules_of(RULES, wrong, modules)


@pytest.mark.parametrize(
    ("given", "code", "words"),
    [
        ({"grub.hp": 8}, "out-of-range", "the nearest that fits is 7"),
        ({"grub.most": 2, "grub.stats.wits": 3}, "out-of-range", "the nearest that fits is 2"),
        ({"Fighter": {"cy": {"preset": "gobiln"}}}, "bad-value", "`goblin`"),
        ({"Fighter": {"cy": "goblin"}}, "bad-value", "cy: {preset: goblin}"),
        ({"ada.damage": "2d"}, "bad-dice", ""),
    ],
)
def test_each_mistake_is_told_once(rules, given, code, words):
    with pytest.raises(InputError) as raised:
        rules.new_game(state=given)
    (fault,) = raised.value.diagnostics
    assert fault.code == code
    assert words in fault.hint


def test_the_count_of_an_ability_can_be_given(rules, tmp_path):
    game = rules.new_game(state={"ada.has-lasted.poisoned": 2})
    (file := tmp_path / "state.yaml").write_text(game.export_state())
    game = rules.new_game(state=file)
    game.run("sleep")
    assert fields(game.state, "ada", "traits has-lasted.poisoned") == ([], 0)


def test_a_correction_keeps_bounds_and_tells_what_it_has_clamped(rules):
    with rules.open_game(None) as game:
        step = game.correct("ada.most", 5)
        assert [event.text for event in step.events] == ["Ada: most 20 → 5", "Ada: Health 20 → 5"]
        with pytest.raises(InputError, match=r"0\.\.5"):
            game.correct("ada.hp", 6)
        game.correct("ada.most", 8)
        assert game.state["ada.hp"] == 5


def test_a_correction_restarts_only_the_counts_of_abilities_that_come_or_go(rules):
    with rules.open_game(None) as game:
        game.run("sleep")
        game.correct("ada.traits", "poisoned, venom")
        assert game.state["ada.has-lasted.poisoned"] == 1
        assert len(game.correct("ada.traits", "venom").events) == 1
        game.correct("ada.traits", "poisoned")
        assert game.state["ada.has-lasted.poisoned"] == 0
        assert len(game.correct("ada.has-lasted.poisoned", 2).events) == 1
