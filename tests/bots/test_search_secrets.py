"""`search` reads no secret, and uses all that its seat can see.

Each small game is won by guessing one secret. With the secret in the open it wins every time,
so a bot that peeked would be caught.
"""

from functools import cache
from random import Random

import pytest
from ruamel.yaml import YAML

from rulewright import load
from support import EXAMPLES, random_answer, rules_of

SEEDS = range(5)
BOT = "search iterations=16"
TABLE = """
deck cards
  rank: 1..3
end
card one in cards
  rank = 1
end
card two in cards
  rank = 2
end
card three in cards
  rank = 3
end
entity Player
  hand: zone of cards SEEN
  code: 1..3 SEEN = 1
  codes: list of 1..3 SEEN = []
end
players 2 of Player
state notes: 1..3 per Player SEEN = 1
rule rival() -> Player
  return (players - active)[1]
end
rule guess(secret: 1..3)
  finish(if (ask number 1..3 "Which?" by active) == secret then active else rival())
end
"""
CARDS = {1: "one", 2: "two", 3: "three"}


@cache
def guessing(body, is_secret=True, parameters=""):
    text = f"{TABLE}move play {parameters} by active\n{body}\nend\n"
    text = text.replace("SEEN", "seen by owner" * is_secret)
    return rules_of(text.replace("SECRETLY", "secretly" * is_secret))


def guesses(rules, start):
    """For each value of the secret, what is guessed with each seed. `start` gives the state, and
    how the move is run."""

    def guess(secret, seed):
        state, how = start(secret)
        game = rules.new_game(seed, state)
        assert game.run("play", **how).question.by == "player_1"
        events = game.run_bot(BOT).events
        return [event.details["answer"] for event in events if event.kind == "choice"][-1]

    return [[guess(secret, seed) for seed in SEEDS] for secret in CARDS]


RIGHT = [[secret] * len(SEEDS) for secret in CARDS]
SECRETS = {
    "a card in a hand": (
        "guess(rival().hand[1].rank)",
        lambda it: ({"player_2.hand": [CARDS[it]]}, {}),
    ),
    "a card that is dealt in this move": (
        "deal 1 from cards into rival().hand\nguess(rival().hand[1].rank)",
        lambda it: ({}, {"draws": [CARDS[it]]}),
    ),
    "a number": ("guess(rival().code)", lambda it: ({"player_2.code": it}, {})),
    "a list": ("guess(rival().codes[2])", lambda it: ({"player_2.codes": [2, it]}, {})),
    "a state per player": ("guess(notes[rival()])", lambda it: ({"notes.player_2": it}, {})),
    "a roll": ("rival().code = d3\nguess(rival().code)", lambda it: ({}, {"dice": [it]})),
    "an answer": (
        'let secret = ask number 1..3 "Hide which?" by rival() SECRETLY\nguess(secret)',
        lambda it: ({}, {"answers": [it]}),
    ),
}


@pytest.mark.parametrize("name", SECRETS)
def test_a_secret_does_not_change_its_choice(name):
    body, start = SECRETS[name]
    first, second, third = guesses(guessing(body), start)
    assert first == second == third
    assert guesses(guessing(body, is_secret=False), start) == RIGHT


def test_the_top_of_a_pile_does_not_change_its_choice():
    body = """
        let said = ask number 1..3 "Which?" by active
        deal 1 from cards into active.hand
        finish(if said == active.hand[1].rank then active else rival())
    """
    first, second, third = guesses(guessing(body), lambda it: ({"cards.top": [CARDS[it]]}, {}))
    assert first == second == third


@pytest.mark.parametrize(
    ("body", "start"),
    [
        ("guess(active.hand[1].rank)", lambda it: ({"player_1.hand": [CARDS[it]]}, {})),
        (
            'let held = rival().hand[1]\nsay "It is {held}." to active\nguess(held.rank)',
            lambda it: ({"player_2.hand": [CARDS[it]]}, {}),
        ),
        (
            'let told = rival().code\nsay "It is {told}." to active\nguess(told)',
            lambda it: ({"player_2.code": it}, {}),
        ),
        (
            "deal 2 from cards into active.hand\ndeal 1 from cards into rival().hand\n"
            "guess(rival().hand[1].rank)",
            lambda it: ({}, {"draws": [CARDS[other] for other in CARDS if other != it]}),
        ),
    ],
    ids=["its own card", "a card that is shown", "a number that is told", "the one card left"],
)
def test_it_uses_what_its_seat_knows(body, start):
    assert guesses(guessing(body), start) == RIGHT


def test_a_secret_argument_that_a_person_gives_does_not_change_its_choice():
    body = 'finish(if (ask number 1..3 "Which?" by rival()) == secret then rival() else active)'
    parameters = '(secret "Hide which?": 1..3 SECRETLY)'

    def start(secret):
        return {"started": True, "active": "player_2"}, {"arguments": {"secret": secret}}

    first, second, third = guesses(guessing(body, True, parameters), start)
    assert first == second == third
    assert guesses(guessing(body, False, parameters), start) == RIGHT


def test_another_seats_bid_does_not_change_its_own():
    rules = load(EXAMPLES / "goofspiel.rules")

    def bids_left(seed, first_bid):
        game = rules.new_game(seed)
        game.run("auction", answers=[first_bid])
        game.run_bot(BOT)
        return tuple(game.state["player_2.bids"])

    for seed in SEEDS:
        assert len({bids_left(seed, bid) for bid in (1, 2, 3, 4)}) == 1


def position(rules, seed):
    """One after a few random moves."""
    game, chooser = rules.new_game(seed), Random(seed)
    for _ in range(seed % 3):
        step = game.run(chooser.choice(game.legal_moves()))
        while step.question:
            step = game.answer(random_answer(step.question, chooser))
    return game


def twins(rules, game, kind, zones):
    """Two games from there. In one, each card that the active seat cannot see has moved on."""
    state, seen = YAML(typ="safe").load(game.export_state()), game.view(game.active).state
    first = rules.new_game(game.seed, state)
    places = [(who, zone) for who in game.players for zone in zones if f"{who}.{zone}" not in seen]
    held = [card for who, zone in places for card in state[kind][who][zone]]
    (pile,) = (cards for path, cards in game.state.items() if path.endswith(".pile"))
    unseen = iter([pile[-1], *held])
    for who, zone in places:
        state[kind][who][zone] = [next(unseen) for _ in state[kind][who][zone]]
    return first, rules.new_game(game.seed, state)


@pytest.mark.parametrize(
    ("name", "kind", "zones"),
    [("court", "Player", ["hand"]), ("bazaar", "Trader", ["hand", "stock"])],
)
def test_swapping_unseen_cards_does_not_change_a_move(name, kind, zones):
    rules = load(EXAMPLES / name)
    for seed in range(6):
        start = position(rules, seed)
        games = twins(rules, start, kind, zones)
        one, other = (game.view(start.active) for game in games)
        assert one.state == other.state
        assert games[0].state != games[1].state
        is_waiting = True
        while is_waiting:
            first, second = (decided(game.run_bot("search iterations=8")) for game in games)
            assert first == second
            is_waiting = first[0] == "waiting"


def decided(step):
    return step.status, [event.details for event in step.events if event.kind == "choice"]


def test_a_secret_that_decides_what_others_may_answer_does_not_change_its_choice():
    """To see that its own answers are legal, those of the next seat are tried in the true state."""
    body = """
        let said = ask number 1..3 "Which?" by active
        require (ask number 1..3 "Yours?" by rival() secretly) == rival().code else "Be honest."
        finish(if said == rival().code then active else rival())
    """
    first, second, third = guesses(guessing(body), SECRETS["a number"][1])
    assert first == second == third
