"""Wins, lengths, measures and cards, against figures that follow from the rules."""

import shutil
from collections import defaultdict

import pytest

import rulewright
from bots.tables import for_two, is_near
from runtime.playing import lines
from support import EXAMPLES, rules_of

DUEL = """
state edge: int = 0
move roll_off by active
  let die = d6 + edge
  if die >= 5; finish(active); elif die == 4; finish(players); elif die == 3; finish()
  else; finish(Player[2]); end
end
"""


def first_seat_wins_pig(limit):
    """Exactly. The first seat wins if it needs no more turns than the second."""

    def turn_from(score):
        ends, pots = defaultdict(float), defaultdict(float, {0: 1.0})
        for pot in range(limit + 6):
            if pot >= limit or score + pot >= 100:
                ends[min(score + pot, 100)] += pots[pot]
            else:
                ends[score] += pots[pot] / 6
                for face in range(2, 7):
                    pots[pot + face] += pots[pot] / 6
        return ends

    turns, scores, wins = [turn_from(score) for score in range(100)], {0: 1.0}, 0
    while (still_playing := sum(scores.values())) > 1e-9:
        after = defaultdict(float)
        for score, chance in scores.items():
            for end, share in turns[score].items():
                after[end] += chance * share
        wins += after.pop(100, 0) * still_playing
        scores = after
    return wins


def test_the_first_seat_of_pig_wins_53_5_percent_when_both_hold_at_20():
    exact = first_seat_wins_pig(20)
    assert round(exact, 3) == 0.535
    (row,) = (
        rulewright.load(EXAMPLES / "pig.rules").balance(games=4000, bots="hold_at", seed=1).rows
    )
    assert 0.5 < row.seats[0].low < exact < row.seats[0].high
    assert row.seats[0].wins + row.seats[1].wins == 4000


def test_a_shared_win_counts_for_each_seat_but_once_for_their_bot():
    (row,) = for_two(DUEL).balance(games=3000, seed=1).rows
    assert [(seat.id, seat.bot) for seat in row.seats] == [
        ("player_1", "random"),
        ("player_2", "random"),
    ]
    assert all(is_near(seat.wins, 3000, 1 / 2) for seat in row.seats)
    assert is_near(row.draws, 3000, 1 / 6)
    assert [bot.wins for bot in row.bots] == [3000 - row.draws]


def test_intervals_hold_the_truth_19_times_in_20():
    rules = for_two(f"state luck: int = 0; upon game_start; luck = d6; end; {DUEL}")
    rows = [rules.balance(games=40, seed=seed, measures=["luck"]).rows[0] for seed in range(200)]
    assert is_near(sum(row.seats[0].low < 0.5 < row.seats[0].high for row in rows), 200, 0.95)
    means = [row.measures["luck"] for row in rows]
    assert is_near(sum(mean.low < 3.5 < mean.high for mean in means), 200, 0.95)
    assert rows[0].seats[0].high - rows[0].seats[0].low < 0.31  # 2 × 1.96 × √(¼ ÷ 40)


RACE = """
entity Runner; at: int = 0; end; players 2..4 of Runner
move walk by active; advance(1); end
move sprint by active; advance(2); end
move wait by active; end
rule advance(n: int); active.at += n; if active.at >= 4; finish(active); else; next_turn(); end; end
strategy slow; prefer walk; end
strategy fast(until: int = 9); prefer sprint if self.at < until; prefer walk; end
"""


def test_each_seat_has_its_bot_and_lengths_and_measures_are_counted():
    measures = ["runner_1.at", "sum(it.at for it in players)", "runner_2 in winners"]
    result = rules_of(lines(RACE)).balance(
        games=5, bots=["slow", "fast", "slow"], measures=measures
    )
    (row,) = result.rows
    assert [(seat.bot, seat.wins) for seat in row.seats] == [("slow", 0), ("fast", 5), ("slow", 0)]
    assert [(bot.bot, bot.wins) for bot in row.bots] == [("slow", 0), ("fast", 5)]
    assert (row.turns.mean, row.moves.mean, row.draws, row.failed) == (5, 5, 0, 0)
    assert [row.measures[text].mean for text in measures] == [2, 7, 1]


def test_ranges_in_a_bot_and_in_the_state_give_a_row_for_each_pair():
    rows = (
        rules_of(lines(RACE))
        .balance(games=1, bots=["slow", "fast until=0..1"], settings={"runner_1.at": "0..1"})
        .rows
    )
    assert [(row.arguments, row.seats[0].wins, row.turns.mean) for row in rows] == [
        ({"until": 0, "runner_1.at": 0}, 1, 7),
        ({"until": 0, "runner_1.at": 1}, 1, 5),
        ({"until": 1, "runner_1.at": 0}, 0, 6),
        ({"until": 1, "runner_1.at": 1}, 1, 5),
    ]


def test_a_row_is_the_same_with_or_without_its_neighbours():
    rules = for_two(DUEL)
    alone, among = (
        rules.balance(games=50, seed=3, settings={"edge": it}).rows for it in ("1", "-1..2")
    )
    assert alone == [among[2]]


def test_a_game_with_no_players_is_won_lost_or_drawn():
    text = """move venture; match d6; case 1-3: finish(true); case 4: finish(false)
        case 5: finish(); case 6: say "Again."; end; end"""
    (row,) = rules_of(lines(text)).balance(games=1000, seed=1).rows
    assert is_near(row.seats[0].wins, 1000, 3 / 5) and is_near(row.lost, 1000, 1 / 5)
    assert row.seats[0].wins + row.draws == 1000
    assert row.moves.mean == pytest.approx(6 / 5, abs=0.06)


def test_a_cheap_famous_card_planted_in_bazaar_comes_first(tmp_path):
    pack = shutil.copytree(EXAMPLES / "bazaar", tmp_path / "bazaar")
    with (pack / "wares.csv").open("a") as file:
        file.write("relic,Relic,2,2,0,15\n")
    cards = rulewright.load(pack).balance(games=200, by_card=True, seed=1).rows[0].cards
    assert cards[0].id == "relic" and cards[0].low > 0.3
    assert [card.shift for card in cards] == sorted((card.shift for card in cards), reverse=True)
    assert "penny" not in [card.id for card in cards]  # it only moves among a seat's own zones


def test_the_shift_of_a_card_is_the_difference_in_wins():
    """Each seat gets one of three cards. The ace wins, and without it the first seat does."""
    text = """
        deck cards; end; card ace in cards; end; card two in cards; end; card three in cards; end
        entity Player; hand: zone of cards; end; players 2 of Player
        move take by active
          deal 1 from cards into active.hand
          if turn == 1; next_turn(); elif ace in active.hand; finish(active)
          else; finish(Player[1]); end
        end"""
    cards = rules_of(lines(text)).balance(games=1500, by_card=True, seed=1).rows[0].cards
    exact = {"ace": 1 - 1 / 4, "two": 1 / 4 - 5 / 8, "three": 1 / 4 - 5 / 8}
    assert {card.id: card.shift for card in cards} == pytest.approx(exact, abs=0.08)
    assert all(card.low < card.shift < card.high < card.low + 0.1 for card in cards)


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"games": 0}, "cannot be 0"),
        ({"bots": ["slow"] * 3, "players": 2}, "3 bots for 2 seats"),
        ({"players": 5}, "5"),
        ({"bots": ["fast until=5..1"]}, "cannot be `5..1`"),
        ({"bots": ["fast until=1..99999999999"]}, "the most is 500"),
        ({"measures": ["active"]}, "has no mean"),
        ({"measures": ["palyers"]}, "palyers"),
        ({"settings": {"speed": 1}}, "speed"),
        ({"by_card": True}, "no zones"),
    ],
)
def test_a_wrong_request_is_refused_before_any_game(asked, words):
    with pytest.raises(rulewright.InputError, match=words):
        rules_of(lines(RACE)).balance(**asked, progress=pytest.fail)


def test_rules_with_no_end_are_refused():
    with pytest.raises(rulewright.InputError, match="no end"):
        rulewright.load(EXAMPLES / "first-move.rules").balance()
