"""No view shows another's secret, in random games. `secret_games.py` says how that is tested."""

from random import Random

import pytest

from game.secret_games import GAMES, Leak, compare, look, play, rules_of
from rulewright.game import legal_moves
from rulewright.game.seat_view import View
from rulewright.game.sight import Sight
from rulewright.runtime.secrecy import Veils


@pytest.mark.parametrize(
    ("name", "moves", "saved"),
    [
        ("bazaar", 16, False),
        ("court", 12, False),
        ("kuhn", 8, True),
        ("goofspiel", 8, False),
        ("precious-junk", 6, False),
        ("spies", 20, False),
    ],
)
def test_random_games_show_no_secret(name, moves, saved):
    assert play(name, 1, moves, saved).total() >= 2


def watch_every_move():
    """With little gold, `gamble` is refused for a reason that names it."""
    poor, rich = (rules_of("spies").new_game(1, {"spy_1.gold": gold}) for gold in (9, 21))
    tries = [(poor, move) for move in GAMES["spies"].moves.split()]
    random = Random(1)
    for game, move in [*tries, (rich, "gamble")]:
        assert any(compare("spies", game, "spy_2", move, random, saved=True) for _ in range(8))


def test_a_rival_learns_nothing_from_any_move_or_its_entry_in_the_log():
    watch_every_move()


def test_an_onlooker_cannot_tell_one_start_from_another():
    first, second = (rules_of("spies").open_game(None, seed) for seed in (1, 2))
    assert first.state != second.state
    assert look(first, None) == look(second, None)


def offers_that_read_everything(view):
    session = view._game.session
    return legal_moves.legal_moves(session.engine, session.settled_cells(), session.voice)


@pytest.mark.parametrize(
    ("part", "owner", "name", "leaky"),
    [
        ("state", Sight, "sees", lambda *_: True),
        ("events", View, "_seen", lambda view, events: list(events)),
        ("events", Veils, "lift", lambda veils, events: veils._open.pop()),
        ("question", View, "_question", lambda view, question: question),
        ("legal moves", View, "offers", offers_that_read_everything),
        ("step", View, "_is_among", lambda view, audience: True),
        ("log", View, "entry", lambda view, entry: entry),
    ],
)
def test_a_planted_leak_is_found(monkeypatch, part, owner, name, leaky):
    monkeypatch.setattr(owner, name, leaky)
    with pytest.raises(Leak, match=f"^{part} of"):
        watch_every_move()
