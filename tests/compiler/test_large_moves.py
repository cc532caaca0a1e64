"""Work within the limits is done, and exact odds know where the limits are."""

import pytest

from runtime.playing import fault, game, lines, said
from support import rules_of

CARDS = {
    "all different": "deck d; n: int; end; card c in d; each n in 1..5000; end",
    "all alike": "deck d; end; card c in d; copies 5000; end",
}


@pytest.mark.parametrize("deck", CARDS)
@pytest.mark.parametrize(
    "steps",
    [
        "for i in 1..5000; hand += draw(d); end; for x in hand; discard(x); end",
        "hand += draw(d, 5000); discard(hand)",
        "while any(d.pile); hand += draw(d); end; while any(hand); hand -= hand[1]; end",
        "for i in 1..5000; discard(draw(d)); end; shuffle(d); discard(d.pile)",
    ],
)
def test_five_thousand_cards_are_dealt_and_discarded(deck, steps):
    played = game(f"{CARDS[deck]}; state hand: list of d; move go; {steps}; end")
    assert played.run("go").status == "done"
    state = played.state
    assert (state["d.pile"], state["hand"], len(state["d.discards"])) == ([], [], 5000)


@pytest.mark.parametrize("declared", ["let a: list of int = []", "a = []"])
@pytest.mark.parametrize("loop", ["for i in 1..20000", "while size(a) < 20000"])
def test_twenty_thousand_appends(declared, loop):
    state = "" if declared.startswith("let") else "state a: list of int; "
    rule = f"rule go() -> list of int; {declared}; {loop}; a += size(a); end; return a; end"
    assert game(state + rule).run("go").value == list(range(20000))


def test_a_long_list_is_a_value_like_any_other():
    rules = """state a: list of int; state b: list of int
    move go(ok: bool); a = 1..2000; a += 7; b = a; let c = a; a += 8; c += 9; a -= 1
      require size(b) == 2001 and last(c) == 9 and a[1] == 2; require ok; end"""
    played = game(rules)
    assert (played.run("go", {"ok": False}).status, played.state["a"]) == ("refused", [])
    step = played.run("go", {"ok": True})
    assert played.state == {"a": [*range(2, 2001), 7, 8], "b": [*range(1, 2001), 7]}
    assert step.events[-1].text == "a − 1"
    assert step.events[-1].details == {"path": "a", "removed": [1], "added": [], "clamped": False}


@pytest.mark.parametrize(
    "wipe", ["delete E", "for e in E; delete e; end", "while any(E); delete E[1]; end"]
)
def test_five_thousand_entities_are_made_and_deleted(wipe):
    played = game(
        "entity E; hp: int = 1; rival: optional E; end; state band: list of E"
        "; move make; for i in 1..5000; band += new E(rival = last(E)); end; end"
        f"; move wipe; {wipe}; end; move renew; wipe(); make(); end"
    )
    assert played.run("make").status == "done"
    assert played.state["e_5000.rival"] == "e_4999"
    assert played.run("wipe").status == "done"
    assert played.state == {"band": []}


def test_ids_are_not_searched_again_for_each_new_entity():
    made = "for i in 1..5000; new E(); end"
    played = game(f"entity E; hp: int = 1; end; move go; {made}; delete E; {made}; end")
    assert played.run("go").status == "done"
    assert len(played.state) == 5000


GRIND = """state n: int = 0
check grind; for i in 1..{rounds}; for j in 1..2000; n += 1; end; let x = d2; n += x; end
outcome finished; end"""


def test_odds_fail_where_play_runs_out_of_steps():
    rules = rules_of(lines(GRIND.format(rounds=400)))
    assert fault(rules.new_game(1).run("grind")) == "too-large"
    odds = rules.odds("grind")
    assert (odds.failed, any(odds.outcomes.values())) == (1, False)


def test_odds_stay_exact_where_play_has_the_steps():
    rules = rules_of(lines(GRIND.format(rounds=10)))
    assert rules.new_game(1).run("grind").outcome == "finished"
    odds = rules.odds("grind")
    assert (odds.exact, odds.outcomes) == (True, {"finished": 1})


def test_telling_a_move_cannot_change_how_it_ends():
    rules = rules_of(
        lines('rule go() -> int; let a = 1..9000; for i in 1..300; say "{a}"; end; return 1; end')
    )
    step = rules.new_game(1).run("go")
    assert (step.value, rules.odds("go").values) == (1, {1: 1})
    assert (said(step)[0][:4], said(step)[-1]) == ("1, 2", "…")
