"""An edit gives back no used `limit`, and what was set aside displaces no play."""

import pytest

from runtime.playing import lines
from support import rules_of


@pytest.fixture
def opened(tmp_path):
    games = []

    def open_with(rules, start=None, modules=()):
        if games:
            games[-1].close()
        games.append(rules_of(lines(rules), start, modules).open_game(tmp_path / "g.save", 1))
        return games[-1]

    yield open_with
    games[-1].close()


EVENTS = "event dawn; event dusk; move sleep; emit dawn; emit dusk; end; entity Hero; end\n"
PARTY = "Hero: {ada: {}}"
PRAY = "move pray(h: Hero); {}; end"


@pytest.mark.parametrize(
    "edited",
    [
        PRAY.format("limit 5 per dawn; limit 1 per dawn"),
        PRAY.format("limit 1 per dawn; limit 5 per dawn"),
        PRAY.format("if false; limit 1 per dawn; end; limit 1 per dawn"),
        PRAY.format('limit 2 - 1 per dawn else "Enough."'),
        PRAY.format("limit 1 per dawn for h"),
        PRAY.format("limit 1 per dusk"),
        PRAY.format("once()") + "; rule once(); limit 1 per dawn; end",
        "move worship(h: Hero); limit 1 per dawn; end",
    ],
)
def test_a_used_limit_stays_used(opened, edited):
    assert opened(EVENTS + PRAY.format("limit 1 per dawn"), PARTY).run("pray").status == "done"
    game, name = opened(EVENTS + edited, PARTY), "pray" if "pray" in edited else "worship"
    assert game.run(name).status == "refused"
    game.run("sleep")
    assert [game.run(name).status for _ in range(2)] == ["done", "refused"]


def gods(*names):
    options = "".join(f"option {name}; limit 1 per dawn; " for name in names)
    return EVENTS + f"move pray; choose 1; {options}option none_; end; end"


def test_a_use_follows_its_own_limit_through_removal_and_reordering(opened):
    opened(gods("sun", "moon")).run("pray", answers=["moon"])
    assert opened(gods("sun")).run("pray", answers=["sun"]).status == "done"
    game = opened(gods("star", "moon", "sun"))
    statuses = [game.run("pray", answers=[god]).status for god in ("sun", "moon", "star")]
    assert statuses == ["refused", "refused", "done"]


def test_a_replacement_takes_over_the_uses_and_gives_them_back(opened):
    rules = EVENTS + "move pray; limit 2 per dawn; end"
    rules += "; module strict; replace move pray; limit 2 per dawn; end; end"
    opened(rules).run("pray")
    game = opened(rules, modules=["strict"])
    assert [game.run("pray").status for _ in range(2)] == ["done", "refused"]
    assert opened(rules).run("pray").status == "refused"


def test_a_renamed_event_keeps_its_uses(opened):
    opened("event dawn; move pray; limit 1 per dawn; end").run("pray")
    assert opened("event morn; move pray; limit 1 per morn; end").run("pray").status == "refused"


DECK = "deck d; end; card king in d; end; card ace in d; end; state hand: list of d"
DECK += "; move take; shuffle(d); hand += draw(d); end\n"


@pytest.mark.parametrize("vault", ["list of d", "optional d"])
@pytest.mark.parametrize("first", [True, False])
def test_a_restored_state_takes_no_card_from_a_hand(opened, vault, first):
    state = f"state vault: {vault}\n"
    whole = state + DECK if first else DECK + state
    opened(whole, "vault: king")
    opened(DECK).run("take", draws=["king"])
    game = opened(whole)
    assert (game.state["hand"], game.state["vault"] or None) == (["king"], None)
    assert ["elsewhere" in found.message for found in game.notices] == [True]
    assert opened(whole).notices == []


def test_a_module_that_is_on_again_takes_no_card_from_a_hand(opened):
    rules = DECK + "module m; state vault: list of d; end"
    opened(rules, "vault: [king, ace]", ["m"])
    opened(rules).run("take", draws=["king"])
    state = opened(rules, modules=["m"]).state
    assert (state["hand"], state["vault"], state["d.pile"]) == (["king"], ["ace"], [])


def test_a_shared_copy_stays_shared_when_its_card_gets_more(opened):
    rules = DECK + "state chosen: optional d; move point; chosen = hand[1]; end"
    game = opened(rules)
    game.run("take", draws=["king"])
    game.run("point")
    state = opened(rules.replace("king in d;", "king in d; copies 2;")).state
    assert (state["hand"], state["chosen"], state["d.pile"]) == (["king"], "king", ["king", "ace"])


def test_a_value_that_play_has_brought_back_to_its_stand_in_stays(opened):
    rules = "state hp: 0..{} = 0; move set(n: int); hp = n; end"
    opened(rules.format(9)).run("set", {"n": 9})
    game = opened(rules.format(5))
    for n in (3, 5):
        game.run("set", {"n": n})
    opened(rules.format(5) + "; state other: int = 0")
    game = opened(rules.format(9))
    assert (game.state["hp"], "set-aside" in [found.code for found in game.notices]) == (5, True)
