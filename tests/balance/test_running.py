"""Processes, progress, and games that do not come to their end."""

import pickle

import rulewright
from bots.tables import for_two, is_near
from rulewright.balance.plan import plan
from rulewright.balance.running import _Player
from rulewright.balance.tally import Tally
from support import EXAMPLES

RISKY = """
deck cards; end; card ace in cards; copies 2; end; card two in cards; end
state row: zone of cards
state total: int = 0
upon game_start; total = d6; deal 1 from cards into row; end
move go(n: 1..2) by active
  deal 1 from cards into row
  total += n
  if turn < 2; next_turn(); else; total = total / (d4 - 1); finish(active); end
end
"""


def test_a_seed_gives_the_same_result_in_any_number_of_processes():
    bazaar = rulewright.load(EXAMPLES / "bazaar")
    asked = {"bots": ["spender", "random"], "by_card": True, "measures": ["trader_1.renown"]}
    alone = bazaar.balance(games=60, seed=5, **asked)
    assert alone == bazaar.balance(games=60, seed=5, jobs=3, **asked)
    assert alone.rows != bazaar.balance(games=60, seed=6, **asked).rows
    risky, asked = for_two(RISKY), {"games": 40, "seed": 1, "settings": {"total": "1..2"}}
    one, two = (risky.balance(**asked, jobs=jobs) for jobs in (1, 2))
    assert one.rows == two.rows and repr(one.failure) == repr(two.failure) != "None"


def test_a_plan_can_be_sent_to_a_process_that_starts_afresh():
    rules = rulewright.load(EXAMPLES / "bazaar")
    asked = None, ["spender"], ["turn"], True, None, {}
    planned = plan(rules.engine, rules.cells, rules.voice, *asked)
    sent = pickle.loads(pickle.dumps(planned))
    assert _Player(sent, 1).batch(0, 0, 5) == _Player(planned, 1).batch(0, 0, 5)


def test_progress_rises_to_the_number_of_games_in_all_rows():
    told = []
    for_two(RISKY).balance(
        games=50, settings={"total": "1..2"}, progress=lambda *it: told.append(it)
    )
    assert len(told) > 2 and told == sorted(set(told)) and told[-1] == (100, 100)


def test_a_tally_does_not_grow_with_the_number_of_games():
    rules = for_two(RISKY)
    player = _Player(
        plan(rules.engine, rules.cells, rules.voice, None, [], ["total"], True, None, {}), 1
    )
    tally, sizes = Tally(), []
    for first, games in (0, 100), (100, 2000):
        tally.add(player.batch(0, first, games))
        sizes.append(len(pickle.dumps(tally)))
    assert sizes[1] < sizes[0] + 50


def test_failed_games_are_counted_and_the_first_can_be_played_again():
    rules = for_two(RISKY)
    result = rules.balance(games=400, seed=1)
    (row,), failure = result.rows, result.failure
    assert is_near(row.failed, 400, 1 / 4) and row.seats[1].wins + row.failed == 400
    assert [found.code for found in result.diagnostics] == ["divide-by-zero"]
    assert rules.balance(games=failure.game, seed=1).rows[0].failed == 1
    (total,), (card,) = failure.start.dice, failure.start.draws
    game = rules.new_game(state={"started": True, "total": total, "row": [card]})
    steps = [
        game.run(it.name, dice=it.dice, draws=it.draws, answers=it.answers) for it in failure.moves
    ]
    assert [step.status for step in steps] == ["done", "failed"]


def test_a_game_that_never_ends_is_counted():
    rules = for_two(
        """state fate: int = 0; upon game_start; fate = d2; end
        move go by active; if fate == 1; finish(); end; end"""
    )
    result = rules.balance(games=8, seed=1)
    (row,) = result.rows
    assert 0 < row.failed == 8 - row.draws < 8 and row.moves.mean == 1
    assert (result.failure.kind, result.failure.start.dice) == ("endless", [2])
    assert "10000 moves" in result.diagnostics[0].message


def test_a_seat_with_no_legal_move_is_counted_with_the_reason():
    rules = for_two(
        """move go by active; require turn < 3 else "Too late."; next_turn(); end
        move quit; finish(); end"""
    )
    result = rules.balance(games=3)
    assert (result.rows[0].failed, result.rows[0].turns.mean) == (3, None)
    assert (result.failure.kind, len(result.failure.moves)) == ("stuck", 2)
    assert "`player_1` has no legal move; `go`: Too late." in result.diagnostics[0].message


def test_a_start_that_is_refused_and_a_broken_invariant_are_failures():
    go = "state n: int = 0; move go by active; n += 1; finish(); end; "
    for text, code in [
        ('upon game_start; require n > 0 else "No."; end', "no-start"),
        ('invariant still "Still": n == 0', "invariant"),
    ]:
        result = for_two(go + text).balance(games=2)
        assert (result.rows[0].failed, result.failure.diagnostic.code) == (2, code)


def test_a_measure_that_fails_leaves_out_those_games_with_a_warning():
    rules = for_two("state n: int = 0; move go by active; n = d2 - 1; finish(); end")
    result = rules.balance(games=100, seed=1, measures=["6 / n"])
    mean = result.rows[0].measures["6 / n"]
    assert mean.mean == 6 and is_near(mean.count, 100, 1 / 2)
    assert [found.severity for found in result.diagnostics] == ["warning"]
    assert result.failure is None
