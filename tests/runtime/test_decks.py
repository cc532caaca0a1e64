import random
import re
from collections import Counter

import pytest

from rulewright import InputError
from runtime.playing import fault, game, said

DECK = """
deck loot; worth: int = 0; action show(by: int); {empty}end
card trap in loot; copies 2; action show; say "{{this_card}} {{by}}"; end; end
card coin "{{worth}} coins" in loot; each worth in 2..3; action show; say "{{worth}}"; end; end
entity Hero; hand: list of loot; end
state shown: optional loot
move take(hero: Hero); hero.hand += draw(loot); end
move burn; let card = draw(loot); card.show(7); end
"""
ALL = ["trap", "trap", "coin_2", "coin_3"]


def table(rules="", empty="", start="Hero: {ada: {}, bo: {}}", **options):
    return game(DECK.format(empty=empty) + rules, start, **options)


def piles(played):
    return played.state["loot.pile"], played.state["loot.discards"]


def test_a_drawn_card_is_held_or_else_discarded():
    played = table()
    assert piles(played) == (ALL, [])
    played.run("take", {"hero": "ada"}, draws=["trap"])
    assert said(played.run("burn", draws=["coin_3"])) == ["3"]
    assert said(played.run("burn", draws=["trap"])) == ["trap 7"]
    assert piles(played) == (["coin_2"], ["trap", "coin_3"])
    assert played.state["ada.hand"] == ["trap"]
    with pytest.raises(InputError):
        played.run("burn", draws=["trap"])


def test_an_empty_pile_takes_back_the_discards_but_not_the_hands():
    played = table()
    for card in ALL[:3]:
        played.run("take", {"hero": "ada"}, draws=[card])
    played.run("burn")
    step = played.run("take", {"hero": "bo"})
    assert [e.kind for e in step.events] == ["move", "shuffle", "draw", "change"]
    assert played.state["bo.hand"] == ["coin_3"]
    assert played.run("burn").status == "refused"


def test_one_move_cannot_draw_a_card_twice():
    played = table("rule f(n: int) -> list of loot; return draw(loot, n); end")
    assert played.run("f", {"n": 5}).status == "refused"
    assert Counter(played.run("f", {"n": 4}).value) == Counter(ALL)


def test_a_deck_can_refuse_to_reshuffle_unasked():
    played = table("move mix; shuffle(loot); end", empty='when empty refuse "Gone."; ')
    assert [played.run("burn").reason for _ in range(5)] == [None] * 4 + ["Gone."]
    played.run("mix")
    assert piles(played) == (ALL, [])


@pytest.mark.parametrize("cards", [["coin_3", "trap", "coin_2"], ["trap", "trap"]])
def test_cards_on_top_are_drawn_in_order(cards):
    played = table(f"move go; put_on_top([{', '.join(cards)}]); end")
    played.run("go")
    assert played.state["loot.top"] == cards
    for _ in cards:
        played.run("take", {"hero": "ada"})
    assert played.state["ada.hand"] == cards


def test_a_card_taken_out_stays_out_until_it_is_put_back():
    played = table(
        "move out; take_out(coin_2); shuffle(loot); end; move back; put_back(coin_2); end"
    )
    played.run("out")
    assert (piles(played), played.state["loot.removed"]) == (
        (["trap", "trap", "coin_3"], []),
        ["coin_2"],
    )
    played.run("back")
    assert piles(played) == (ALL, [])


def test_a_card_that_starts_in_a_hand_is_discarded_when_let_go():
    played = table("move go; Hero[1].hand = []; end", start="Hero: {ada: {hand: [coin_2]}}")
    played.run("go")
    assert piles(played)[1] == ["coin_2"]


def test_a_deleted_entity_drops_its_cards():
    played = table("move go; delete Hero[1]; end")
    played.run("take", {"hero": "ada"}, draws=["coin_2"])
    played.run("go")
    assert piles(played)[1] == ["coin_2"]


def test_the_copy_that_moves_is_the_one_that_the_rule_names():
    played = table(
        "move go(hero: Hero); put_back(hero.hand); end; move mill; discard(loot.pile); end"
    )
    played.run("take", {"hero": "ada"}, draws=["trap"])
    played.run("mill")
    assert (piles(played), played.state["ada.hand"]) == (([], ALL[1:]), ["trap"])
    played.run("go", {"hero": "ada"})
    assert (piles(played), played.state["ada.hand"]) == ((["trap"], ALL[1:]), [])


def test_searching_the_pile_leaves_a_copy_in_the_discards_alone():
    played = table('move go; Hero[1].hand += pick one of loot.pile "Which?"; end')
    played.run("burn", draws=["trap"])
    played.run("go", answers=["trap"])
    assert piles(played) == (["coin_2", "coin_3"], ["trap"])


def test_a_default_card_is_discarded_when_let_go():
    played = table("state trump: loot = coin_2; move go; trump = coin_3; end")
    played.run("go")
    assert piles(played) == (["trap", "trap"], ["coin_2"])


def test_a_card_that_has_changed_hands_can_be_discarded_in_the_same_move():
    played = table("move go; Hero[2].hand += coin_2; Hero[1].hand -= coin_2; discard(coin_2); end")
    played.run("take", {"hero": "ada"}, draws=["coin_2"])
    played.run("go")
    assert (played.state["bo.hand"], piles(played)[1]) == ([], ["coin_2"])


@pytest.mark.parametrize("how", ["discard", "put_back", "put_on_top", "take_out"])
def test_a_card_cannot_leave_a_field_that_must_hold_one(how):
    assert fault(table(f"state trump: loot = coin_2; move go; {how}(trump); end").run("go")) == (
        "still-needed"
    )


def test_an_invariant_sees_the_discards_change():
    rules = 'invariant tidy "Tidy": size(loot.discards) == 0; move go; Hero[1].hand = []; end'
    played = table(rules)
    played.run("take", {"hero": "ada"})
    assert fault(played.run("go")) == "invariant"


PLAY = """
move give(hero: Hero, card: loot from hero.hand); for other in Hero - hero; other.hand += card; end
  hero.hand -= card; end
move drop(hero: Hero, card: loot from hero.hand); hero.hand -= card; end
move flip; shown = draw(loot); end
move mix; shuffle(loot); end
move salvage(hero: Hero); hero.hand += random(loot.discards); end
move search(hero: Hero); hero.hand += random(loot.pile); end
move peek; put_on_top(draw(loot, 2)); end
""" + "".join(
    f"move {how}_{at}(hero: Hero); {how}({cards}); end\n"
    for how in ("discard", "put_back", "put_on_top", "take_out")
    for at, cards in enumerate(["random(loot.cards)", "hero.hand", "loot.removed", "draw(loot)"])
)


@pytest.mark.parametrize("seed", range(3))
def test_no_card_is_ever_lost_or_doubled(seed):
    played, chooser = table(PLAY, seed=seed), random.Random(seed)
    names = re.findall(r"^move (\w+)", PLAY, re.MULTILINE)
    names += ["take", "burn", "put_back_2"] * 4
    for _ in range(500):
        step = played.run(chooser.choice(names))
        while step.question:
            step = played.answer(chooser.choice(step.question.options).id)
        state = played.state
        places = ("loot.pile", "loot.discards", "loot.removed", "ada.hand", "bo.hand")
        found = [card for place in places for card in state.get(place, [])]
        assert step.status != "failed"
        assert Counter(found + [state["shown"]] * bool(state["shown"])) == Counter(ALL)
        assert Counter(state.get("loot.top", [])) <= Counter(state["loot.pile"])
