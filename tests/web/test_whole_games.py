"""Seats, bots, turns and secrets on the page, without a server or a browser."""

import random
import re
from contextlib import ExitStack, closing

import pytest

from rulewright.diagnostics import InputError
from rulewright.packs.finder import locate
from rulewright.web import playing
from rulewright.web.lineup import Lineup
from rulewright.web.workspace import Bench, Work
from support import EXAMPLES, write_files
from web.test_vocabulary import page_of, words

RACE = """
    entity Runner "Runner"
      name "Name": text
      steps "Steps": 0.. = 0
    end
    players 2..3 of Runner
    move walk "Walk" by active
      active.steps += 1
      if active.steps == 3
        finish(active)
      end
      next_turn()
    end
    move wait "Wait" by active
      require active.steps > 0 else "Start first."
      next_turn()
    end
    strategy eager "Eager"
      prefer walk
    end
    """

# Each secret is a word or a number that the page has no other reason to hold.
SPIES = """
    deck names "Names"
    end
    {cards}
    entity Spy "Spy"
      hand "Hand": zone of names seen by owner
      code "Code": int seen by owner = 0
    end
    players 3 of Spy
    state vault "Vault": zone of names seen by nobody
    upon game_start
      deal 1 from names into vault
      for spy in players
        deal 2 from names into spy.hand
        spy.code = 7700000000 + d1000
      end
    end
    move swap "Swap" (mine "Which?": names from active.hand) by active
      put mine from active.hand into names
      deal 1 from names into active.hand
      next_turn()
    end
    move recall "Recall" by active
      say "You hold {{active.hand}}." to active
      next_turn()
    end
    move balk "Balk" by active
      require d2 == 3 else "Not with {{active.hand}}."
    end
    move slip "Slip" by active
      put vault from active.hand into names
    end
    move burn "Burn" (spy: Spy, which: names from spy.hand)
      discard(which)
    end
    move win "Win" by active
      require turn > 4
      finish(active)
    end
    """.format(
    cards="\n    ".join(f'card alias{n}x "Alias{n}x" in names\n    end' for n in range(30))
)


@pytest.fixture
def start(tmp_path):
    write_files(tmp_path, {"race.rules": RACE, "spies.rules": SPIES})
    with ExitStack() as stack:

        def start(pack, *bots, players=None, **flags):
            place = tmp_path / pack if (tmp_path / pack).exists() else pack
            work = Work([locate(place)], seed=1, lineup=Lineup(players, bots), **flags)
            return stack.enter_context(closing(Bench(work)))

        yield start


def click(bench, *answers, **form):
    return playing.act(bench, {"turn": str(bench.turn), **form}, answers)


def told(bench, **form):
    return words(page_of(bench, "play", **form))


def offered(bench):
    return re.findall(r'name="run" value="(\w+)"(?! disabled)', page_of(bench, "play"))


def secrets_in(text):
    return set(re.findall(r"alias\d+x|770000(?!0000)\d{4}", text.lower()))


def let_bots_play(bench):
    while bench.let_a_bot_play():
        pass


def test_only_legal_moves_are_offered_until_somebody_wins(start):
    bench = start("race.rules", players=3)
    assert offered(bench) == ["walk"]
    assert "Turn 1: Runner 1" in told(bench) and "Start first." in told(bench)
    for _ in range(3):
        click(bench, run="walk")
    assert offered(bench) == ["walk", "wait"]
    for _ in range(4):
        click(bench, run="walk")
    assert offered(bench) == []
    assert "Runner 1 has won Runner 2 Runner 3" in told(bench)


def test_a_bot_plays_its_seat_and_undo_goes_back_to_the_persons_move(start):
    bench = start("race.rules", "eager", players=3)
    click(bench, run="walk")
    assert offered(bench) == []
    with pytest.raises(InputError, match="a bot is playing"):
        click(bench, run="walk")
    let_bots_play(bench)
    assert [bench.game.state[f"runner_{n}.steps"] for n in (1, 2, 3)] == [1, 1, 1]
    click(bench, do="undo")
    assert (bench.game.turn, bench.let_a_bot_play()) == (1, False)
    click(bench, do="redo")
    assert bench.game.turn == 4


def test_bots_alone_play_to_the_end_and_can_be_paused(start):
    bench = start("race.rules", "eager", "eager")
    click(bench, do="rest")
    assert not bench.let_a_bot_play()
    click(bench, do="wake")
    let_bots_play(bench)
    assert (bench.game.winners, bench.game.turn) == (["runner_1"], 5)


def test_the_form_seats_a_new_game_and_a_kept_game_has_its_bots(start):
    bench = start("race.rules")
    assert 'name="seat.3"' in page_of(bench, "play", new="1")
    seats = {"seat.2": "search", "with.2.search": "iterations=10", "seat.3": "eager"}
    click(bench, do="restart", players="3", **seats)
    click(bench, run="walk")
    name = bench.kept_name
    click(bench, do="restart", players="2")
    assert (len(bench.game.players), bench.game.bots) == (2, {})
    click(bench, do="resume", game=name)
    assert bench.game.bots == {"runner_2": "search iterations=10", "runner_3": "eager"}
    let_bots_play(bench)
    assert bench.game.turn == 4


@pytest.mark.parametrize(
    ("bots", "players"), [(["eagre"], None), (["eager"] * 2, 3), (["eager n=1"], None), ([], 9)]
)
def test_a_wrong_lineup_is_refused_and_leaves_no_file(start, tmp_path, bots, players):
    with pytest.raises(InputError):
        start("race.rules", *bots, players=players, save=str(tmp_path / "a.game"))
    assert not (tmp_path / "a.game").exists()


def test_bots_stop_when_an_edit_takes_their_strategy_away(start, tmp_path):
    bench = start("race.rules", "eager")
    click(bench, run="walk")
    write_files(tmp_path, {"race.rules": RACE.replace("strategy eager", "strategy keen")})
    bench.reload()
    assert not bench.let_a_bot_play()
    assert "no bot called eager" in told(bench)
    click(bench, do="reseat", **{"seat.2": "keen"})
    assert bench.let_a_bot_play()


def test_a_hand_is_a_count_until_its_owner_takes_the_device(start):
    bench = start(EXAMPLES / "bazaar")
    assert "Pass the device to" in told(bench) and offered(bench) == []
    assert "Hand 3" in told(bench) and "Penny ×3" not in told(bench)
    with pytest.raises(InputError, match="somebody else"):
        click(bench, run="rest")
    click(bench, take="trader_1")
    assert "Hand 3 · secret Penny ×3" in told(bench)
    click(bench, run="rest")
    assert 'name="take" value="trader_2"' in page_of(bench, "play")
    assert "· secret" not in told(bench)


def test_the_first_bid_is_not_on_the_second_bidders_page(start):
    def second_page(bid):
        bench = start(EXAMPLES / "goofspiel.rules")
        for form in ({"run": "auction"}, {"take": "player_1"}, {"do": "answer"}):
            click(bench, bid, **form)
        assert "Your bid?" not in told(bench) and "Something new" not in told(bench)
        click(bench, take="player_2")
        return re.sub(r'name="turn" value="\d+"', "", page_of(bench, "play")).split("<aside")[0]

    one, other = (second_page(bid).split("<main")[1] for bid in "14")
    assert one == other and "Your bid?" in one


@pytest.mark.parametrize("bots", [(), ("human", "random", "human")])
def test_no_page_of_a_random_game_has_anothers_secret(start, bots):
    bench, chance = start("spies.rules", *bots), random.Random(5)
    known, met = {}, set()

    def look(faults=()):
        state, eyes = bench.game.state, bench.screen.eyes
        for spy in bench.game.players:
            own = f"{state[f'{spy}.hand']} {state[f'{spy}.code']}"
            known.setdefault(spy, set()).update(secrets_in(own))
        found = secrets_in(page_of(bench, "play", scenario="1") + " ".join(map(str, faults)))
        assert found <= known.get(eyes, set())
        assert not eyes or str(state[f"{eyes}.code"]) in found

    for _ in range(40):
        game = bench.game
        if who := bench.screen.awaited(game):
            assert bench.screen.eyes is None
            look(click(bench, take=who))
        elif bench.bots.are_due:
            click(bench, do="wake")
            bench.let_a_bot_play()
            look()
        elif game.question:
            look(click(bench, chance.choice(game.question.options).id, do="answer"))
        else:
            moves = [] if game.over else ["swap", "swap", "recall", "balk", "slip", "win"]
            met.add(move := chance.choice(moves + ["undo"] * game.can_undo))
            look(click(bench, do="undo") if move == "undo" else click(bench, run=move))
    assert met == {"swap", "recall", "balk", "slip", "win", "undo"}


def test_only_the_host_gets_a_scenario_or_the_odds_of_the_game(start):
    bench = start("spies.rules")
    click(bench, take="spy_1")
    click(bench, run="recall")
    code, chart = str(bench.game.state["spy_1.code"]), {"table": "game", "of": "spy_1.code"}
    assert "only the host" in told(bench, scenario="1")
    assert "The game in play has secrets" in page_of(bench, "rules", move="recall", **chart)
    click(bench, look="*")
    assert 'id="scenario-text"' in page_of(bench, "play", scenario="1")
    assert code in page_of(bench, "rules", move="recall", **chart).replace(",", "")


def test_naming_a_card_that_another_does_not_hold_does_not_list_their_hand(start):
    bench = start("spies.rules")
    mine = bench.game.state["spy_1.hand"][0]
    click(bench, take="spy_1")
    try:
        faults = click(bench, run="burn", **{"arg.spy": "spy_2", "arg.which": mine})
    except InputError as fault:
        faults = fault.diagnostics
    shown = secrets_in(page_of(bench, "play") + " ".join(map(str, faults)))
    assert mine in shown and shown.isdisjoint(bench.game.state["spy_2.hand"])


def test_a_real_card_drawn_for_a_bot_is_picked_from_the_whole_deck(start):
    bench = start("spies.rules", "random", "human", "human")
    click(bench, do="dice", on="")
    bench.game.run("swap", {"mine": bench.game.state["spy_1.hand"][0]})
    bench.played()
    click(bench, take=bench.screen.awaited(bench.game))
    assert page_of(bench, "play").count('name="answer"') == 30


def test_a_stuck_bot_does_not_tell_why_to_the_others(start, tmp_path):
    stuck = SPIES.split("    move swap")[0] + SPIES[SPIES.index("    move balk") :]
    write_files(tmp_path, {"spies.rules": stuck.split("    move slip")[0]})
    bench = start("spies.rules", "random", "human", "human")
    let_bots_play(bench)
    assert "The bots have stopped" in told(bench) and not secrets_in(page_of(bench, "play"))
    click(bench, look="*")
    assert "has no legal move" in told(bench)


def test_giving_ones_seat_to_a_bot_does_not_show_the_last_persons_hand(start):
    bench = start("spies.rules")
    click(bench, take="spy_1")
    click(bench, do="reseat", **{"seat.1": "random", "seat.2": "random"})
    assert not secrets_in(page_of(bench, "play"))


def test_a_gm_sees_every_hand_and_a_shared_screen_is_lent_for_one_question(start):
    bench = start("precious-junk")
    assert "Queen of Diamonds" not in told(bench)
    click(bench, look="gm")
    assert "Queen of Diamonds" in told(bench) and "7 of Clubs" in told(bench)
    click(bench, look="")
    click(bench, run="play_junk")
    assert "Pass the device" not in told(bench)  # who plays is no secret
    click(bench, "ren", do="answer")
    assert "Pass the device to Ren" in told(bench) and "7 of Clubs" not in told(bench)
    click(bench, take="ren")
    assert "7 of Clubs" in told(bench) and "Queen of Diamonds" not in told(bench)
    click(bench, do="abandon")
    assert "7 of Clubs" not in told(bench)


def test_a_secret_question_for_no_person_is_lent_to_whoever_takes_it(start, tmp_path):
    move = """
        state code "Code": int seen by nobody = 7319
        move guess "Guess"
          let picked = pick one of [code, code + 1] "Which?"
        end
        """
    write_files(tmp_path, {"guess.rules": move})
    bench = start("guess.rules")
    click(bench, run="guess")
    assert "7319" not in told(bench)
    click(bench, take="?")
    assert "7319" in told(bench)
    click(bench, do="abandon")
    assert "7319" not in told(bench)


def test_a_gm_plays_a_card_for_a_character_without_passing_the_device(start):
    bench = start("precious-junk")
    click(bench, look="gm")
    click(bench, run="play_junk")
    for answer in ("ren", "clubs_7", "ren"):
        assert "Pass the device" not in told(bench)
        click(bench, answer, do="answer")
    assert bench.game.state["ren.hand"] == ["joker_1"]
    assert bench.screen.eyes == "gm"
