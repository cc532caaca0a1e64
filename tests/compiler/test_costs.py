"""`pay` and `limit`."""

import pytest

from runtime.playing import game, party
from support import game_of


@pytest.mark.parametrize(
    ("type", "price", "status", "left"),
    [
        ("0..9", 3, "done", 0),
        ("0..9", 4, "refused", 3),
        ("int", 4, "refused", 3),
        ("-2..9", 5, "done", -2),
        ("2..9", 2, "refused", 3),
        ("0..9", -2, "done", 3),
    ],
)
def test_pay_refuses_under_the_lowest_value(type, price, status, left):
    played = game(f"state gold: {type} = 3; move go(n: int); pay n from gold; end")
    assert (played.run("go", {"n": price}).status, played.state["gold"]) == (status, left)


def test_pay_gives_its_own_reason():
    rules = 'state gold: 0.. = 1; move go; pay 2 from gold else "Only {gold}."; end'
    assert game(rules).run("go").reason == "Only 1."


def test_a_limit_counts_until_its_event():
    played = game("""event dawn; move sleep; emit dawn; end
    move pray; limit 2 per dawn else "Enough."; end; move sing; limit 1 per dawn; end""")
    reasons = [played.run(name).reason for name in "pray sing pray pray sleep pray".split()]
    assert reasons == [None, None, None, "Enough.", None, None]


def test_a_limit_counts_each_entity_apart_and_not_a_refused_move():
    played = party(
        "event dawn; move go(h: Hero, ok: bool); limit 1 per dawn for h; require ok; end"
    )
    tries = [("ada", False), ("ada", True), ("bo", True), ("ada", True)]
    statuses = [played.run("go", {"h": hero, "ok": ok}).status for hero, ok in tries]
    assert statuses == ["refused", "done", "done", "refused"]


def test_each_limit_keeps_its_own_count():
    game = game_of("""
        event dawn
        move pray
          choose 1
          option sun
            limit 1 per dawn
          option moon
            limit 1 per dawn
          end
        end
    """)
    statuses = [game.run("pray", answers=[god]).status for god in ("sun", "moon", "sun", "moon")]
    assert statuses == ["done", "done", "refused", "refused"]
