"""Tables, abilities and bounds that name fields, as a front end sees them."""

import pytest

from rulewright.game.rules import Rules
from rulewright.game.suggestions import arguments_of
from rulewright.loading.loaded import load_files
from rulewright.packs.files import InMemory
from support import game_of, rules_of

RULES = """
    enum Sky
      rain "Steady rain", sun "Bright sun"
    end
    event dusk "Dusk"
    state cap "Cap": 0..9 = 4
    entity Hero "Hero"
      name: text
      most "Most": 1.. = 10
      hp "Health": 0..most = most
      luck "Luck": 0..cap = 1
      kin "Kin": preset of Hero = elf
      feats "Feats": list of ability
    end
    preset elf "Wood elf" of Hero
      most = 8
    end
    ability healer "Healer" of Hero
      about "Mends wounds."
      move heal "Heal" (patient: Hero)
        patient.hp += 1
      end
    end
    ability dazed "Dazed" of Hero
      lasts 3 dusk
    end
    table weather "Weather" d6
      1-4: rain
      5+: sun
    end
    move sleep "Sleep"
      emit dusk
    end
    move strike "Strike" (damage: dice)
      say "{damage}"
    end
    module grim "Grim"
      replace state cap "Ceiling": 0..2 = 2
      remove table weather
      remove ability dazed
    end
"""
START = "Hero: {ada: {name: Ada, most: 6, feats: [dazed]}, bo: {name: Bo}}"


def values(game, id):
    return {value.path: value for value in game.session.view().sheet(id).values}


def test_tables_are_listed_apart_from_moves_and_rolled_like_them():
    rules = rules_of(RULES, START)
    game = rules.new_game()
    assert rules.tables == {"weather": "Weather"}
    assert "weather" not in rules.moves
    assert [(it.id, it.label, it.possible) for it in game.session.tables()] == [
        ("weather", "Weather", True)
    ]
    step = game.run("weather", dice=[4])
    assert (step.value, step.value_text) == ("rain", "Steady rain")
    assert game.run("weather", {"modifier": 1}, dice=[4]).value == "sun"
    assert game.run("sleep").value_text is None
    assert rules_of(RULES, START, ["grim"]).tables == {}


def test_the_log_keeps_what_a_table_gave_and_tells_it_in_any_language(tmp_path):
    files = {
        "pack.yaml": "format: 1\nid: sky\nversion: 1.0.0\ntitle: Sky\nlanguage: en\n",
        "sky.rules": 'table sky "Sky"\n  "{d4} clouds"\n  "Sun"\nend\n',
        "locale/de.po": 'msgctxt "table sky"\nmsgid "{d4} clouds"\nmsgstr "{d4} Wolken"\n',
    }
    loaded = load_files([InMemory(files)])
    with Rules(loaded).open_game(tmp_path / "game") as game:
        assert game.run("sky", dice=[1, 3]).value_text == "3 clouds"
    with Rules(loaded, lang="de").open_game(tmp_path / "game") as game:
        assert [(it.value, it.value_text) for it in game.log()] == [("3 clouds", "3 Wolken")]
        assert game.export_log().endswith("\n3 Wolken\n")


def test_the_move_of_an_ability_is_offered_only_to_its_holders():
    game = game_of(RULES, START)
    assert [offer.id for offer in game.session.legal_moves()] == ["sleep", "strike"]
    assert game.run("heal", {"self": "ada", "patient": "bo"}).status == "refused"

    game = rules_of(RULES, START).new_game(state={"bo.feats": ["healer"]})
    *_, heal = game.session.legal_moves()
    assert (heal.id, heal.possible, heal.ability_text) == ("heal", True, "Healer")
    assert [(it.id, it.text) for it in heal.holders] == [("bo", "Bo")]
    holder, patient = arguments_of(game.session, "heal")
    assert [[it.id for it in each.options] for each in (holder, patient)] == [["bo"], ["ada", "bo"]]
    assert game.run("heal", {"self": "ada", "patient": "bo"}).status == "refused"
    assert game.run("heal", {"self": "bo", "patient": "ada"}).status == "done"


@pytest.mark.parametrize(
    ("modules", "label", "cap", "most"), [([], "Cap", 4, 9), (["grim"], "Ceiling", 2, 2)]
)
def test_a_view_has_the_bounds_and_labels_in_force(modules, label, cap, most):
    game = game_of(RULES, START, modules)
    (state,) = game.session.view().tabletop().states
    assert (state.label, state.value, state.high, state.usual) == (label, cap, most, True)
    ada = values(game, "ada")
    assert (ada["ada.hp"].value, ada["ada.hp"].high, ada["ada.hp"].usual) == (6, 6, True)
    assert ada["ada.luck"].high == cap
    assert ada["ada.kin"].text == "Wood elf"


def test_a_view_tells_how_long_an_ability_has_left():
    game = rules_of(RULES, START).new_game(state={"ada.feats": ["healer", "dazed"]})
    game.run("sleep")
    ada = values(game, "ada")
    assert not [path for path in ada if "has-lasted" in path]
    assert ada["ada.feats"].text == "Healer, Dazed (2 left)"
    healer, dazed = ada["ada.feats"].abilities
    assert (healer.about, healer.left) == (["Mends wounds."], None)
    assert (dazed.left, dazed.event, dazed.event_text) == (2, "dusk", "Dusk")
    counts = {path: value for path, value in game.state.items() if "has-lasted" in path}
    assert counts == {"ada.has-lasted.dazed": 1, "bo.has-lasted.dazed": 0}
    assert values(game_of(RULES, START, ["grim"]), "ada")["ada.feats"].abilities == []


def test_a_question_for_a_dice_value_says_so():
    game = game_of(RULES, START)
    assert arguments_of(game.session, "strike")[0].is_dice
    question = game.run("strike").question
    assert (question.kind, question.wants_dice) == ("text", True)
