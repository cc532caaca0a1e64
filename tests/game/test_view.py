"""The table as plain data, and the moves that it allows."""

import json
import random
from dataclasses import asdict

import pytest

from support import bundled, game_of, random_answer

RULES = """
    enum Stat
      might "Might"
      wits "Wits"
    end
    entity Item "Item"
      name "Name": text
      uses "Uses": 0..3 = 3
    end
    entity Hero "Hero"
      name "Name": text
      wounds "Wounds": 0..4 = 0
      stats "Stats": 0..5 per Stat = 1
      bag "Bag": list of Item
      friends "Friends": list of Hero
      hand "Hand": list of omens
      secret: hidden int = 7
    end
    deck omens "Omens"
    end
    card crow "A crow" in omens
    end
    card owl "An owl" in omens
    end
    card fox "A fox" in omens
    end
    state gold "Gold": 0.. = 0
    state order "Order": list of Hero
    module weather "Weather"
      state rain "Rain": bool = false
    end
    move rest "Rest" (who: Hero)
      require who.wounds > 2 else "Nobody needs it."
      who.wounds = 0
    end
    move name_ship "Name the ship" (name: text)
      require gold > 0 else "No gold."
    end
    move password "Say the word" (word: text)
      require word == "swordfish" else "Wrong."
    end
    move gamble "Gamble"
      require d6 > 6 - gold else "Lost."
    end
    move buy "Buy" (price: int = 5)
      pay price from gold
    end
    move safe "Open the safe"
      let first = ask number 1..3 "First?"
      let second = ask "Second?"
      gold += 1
      require first == 3 and not second else "Locked."
    end
    move spin "Spin"
      while gold >= 0
        gold += 0
      end
    end
    """
START = """
    Hero:
      ada:
        name: Ada
        wounds: 1
        stats: {wits: 4}
        bag: {rope: {name: Rope, uses: 2}}
        hand: [owl]
        friends: [bo]
      bo: {name: Bo}
    Item:
      lamp: {name: Lamp}
    order: [bo]
    omens: {discards: [fox]}
    """


def by_path(values):
    return {value.path: value for value in values}


def reasons(game):
    return {offer.id: offer.reason for offer in game.session.legal_moves() if not offer.possible}


def test_sheets_hold_their_things_and_only_point_at_other_heroes():
    seen = (game := game_of(RULES, START)).session.view().tabletop()
    assert [sheet.title for sheet in seen.sheets] == ["Ada", "Bo", "Lamp"]
    ada = by_path(seen.sheets[0].values)
    assert "ada.secret" not in ada
    wounds = ada["ada.wounds"]
    assert (wounds.label, wounds.value, wounds.low, wounds.high) == ("Wounds", 1, 0, 4)
    assert [(part.path, part.label, part.text, part.usual) for part in ada["ada.stats"].parts] == [
        ("ada.stats.might", "Might", "1", True),
        ("ada.stats.wits", "Wits", "4", False),
    ]
    assert ada["ada.bag"].held == [game.session.view().sheet("rope")]
    assert by_path(ada["ada.bag"].held[0].values)["rope.uses"].value == 2
    assert (ada["ada.friends"].text, ada["ada.friends"].held) == ("Bo", [])


def test_states_hands_and_decks():
    seen = game_of(RULES, START).session.view().tabletop()
    assert [(v.label, v.text) for v in seen.states] == [("Gold", "0"), ("Order", "Bo")]
    assert [(hand.owner_text, [card.label for card in hand.cards]) for hand in seen.hands] == [
        ("Ada", ["An owl"]),
        ("Bo", []),
    ]
    (deck,) = seen.decks
    assert (deck.label, deck.pile, deck.discards, deck.discarded[0].id) == ("Omens", 1, 1, "fox")
    assert "rain" in by_path(game_of(RULES, START, ["weather"]).session.view().tabletop().states)


def test_a_trail_is_a_map_even_when_hidden():
    game = bundled("ruined-city", modules=["sewers"]).new_game(1)
    assert game.session.view().tabletop().maps[0].text == ""
    assert game.run("go_down", answers=["vesna, milosh"], auto=True).status == "done"
    (found,) = game.session.view().tabletop().maps
    assert [spot.id for spot in found.spots] == game.state["trail"] != []
    assert f"● {found.spots[-1].label}" in found.text and found.tiles[0].label in found.text
    assert found.ways


def test_a_move_is_ruled_out_only_for_certain():
    game = game_of(RULES, START)
    before = game.state
    assert reasons(game) == {"rest": "Nobody needs it.", "name_ship": "No gold."}
    assert game.state == before
    assert reasons(game_of(RULES, START.replace("{name: Bo}", "{name: Bo, wounds: 3}"))) == {
        "name_ship": "No gold."
    }


def test_a_waiting_move_does_not_count_and_still_waits():
    game = game_of(RULES + 'move dig\n gold += 1\n say "{gold}"\n let x = ask "On?"\nend', START)
    game.run("dig")
    assert "name_ship" in reasons(game)
    assert game.answer("yes").status == "done"
    assert "name_ship" not in reasons(game)


@pytest.mark.parametrize("pack", ["city-of-mist", "precious-junk", "ruined-city"])
def test_looking_changes_nothing_and_what_is_ruled_out_is_refused(pack):
    rules, chooser = bundled(pack), random.Random(1)
    game, unseen = rules.new_game(4), rules.new_game(4)
    for _ in range(12):
        json.dumps(asdict(game.session.view().tabletop()))
        closed = reasons(game)
        for name in [*closed, chooser.choice([m for m in rules.moves if m not in closed])]:
            step = game.run(name)
            unseen.run(name)
            while step.question and (answer := random_answer(step.question, chooser)) is not None:
                step = game.answer(answer)
                unseen.answer(answer)
            game.abandon()
            unseen.abandon()
            assert name not in closed or step.status != "done", name
        assert game.state == unseen.state
