"""Every copy of a card is in one place, whatever points at it."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from rulewright import InputError
from runtime.playing import fault, game, lines
from support import rules_of

DECK = """deck d; end; card ace in d; copies 2; end; card king in d; end
state hand: list of d; state played: list of d; state chosen: optional d
move take; hand += draw(d); end
move unpoint; chosen = none; end
"""
WHOLE = Counter(ace=2, king=1)


def places(played):
    state = played.state
    return state["d.pile"], state["hand"], state["d.discards"]


def test_a_card_in_two_fields_is_one_copy():
    rules = rules_of(
        lines(
            DECK + "move redraw; hand = [ace]; played += hand; hand = [draw(d)]"
            "; if ace in hand; outcome got_ace; else; outcome got_king; end; end"
        )
    )
    odds = rules.odds("redraw")
    assert odds.exact
    assert odds.outcomes == {"got_ace": Fraction(1, 2), "got_king": Fraction(1, 2)}


@pytest.mark.parametrize(
    "steps",
    [
        "hand = [king, king, king, king, king]",
        "hand = [ace, ace, ace]",
        "hand += draw(d); hand += hand",
        "let c = draw(d); hand += c; hand += c",
        "for i in 1..3; hand += ace; end",
        "new Bag(cards = [king, king])",
        "take_out(king); hand += king",
        "take_out(king); chosen = first(d.removed)",
    ],
)
def test_a_rule_that_would_multiply_a_card_fails(steps):
    played = game(DECK + f"entity Bag; cards: list of d; end; move go; {steps}; end")
    assert fault(played.run("go")) == "extra-copy"
    assert places(played) == (["ace", "ace", "king"], [], [])


@pytest.mark.parametrize("card", ["king", "ace"])
@pytest.mark.parametrize(
    "pointing",
    [
        'move point(c: d); chosen = pick one of hand "Which?"; end',
        "move point(c: d from hand); chosen = c; end",
        "move point(c: d); require c in hand; chosen = c; end",
        "rule top() -> d; return hand[1]; end; move point(c: d); let x = top(); chosen = x; end",
        "move point(c: d); for x in hand; chosen = x; end; end",
        "move point(c: d); chosen = random(hand); played = hand; played = []; end",
    ],
)
def test_pointing_at_a_card_moves_nothing(card, pointing):
    played = game(DECK + pointing)
    played.run("take", draws=[card])
    before = places(played)
    assert played.run("point", {"c": card}).status == "done"
    assert (places(played), played.state["chosen"]) == (before, card)
    played.run("unpoint")
    assert places(played) == before == (sorted((WHOLE - Counter([card])).elements()), [card], [])


def test_a_twin_is_discarded_though_the_other_is_pointed_at():
    played = game(DECK + "move go; hand = [ace]; played = [ace]; chosen = hand[1]; end"
        "; move drop; played = []; end; move burn; discard(hand); end")  # fmt: skip
    played.run("go")
    played.run("drop")
    assert places(played) == (["king"], ["ace"], ["ace"])
    played.run("burn")
    assert (places(played), played.state["chosen"]) == ((["king"], [], ["ace", "ace"]), None)


def test_a_card_handed_over_by_its_name_draws_no_twin():
    played = game(DECK + "move give(c: d); played += c; hand -= c; end")
    played.run("take", draws=["ace"])
    played.run("give", {"c": "ace"})
    assert (places(played), played.state["played"]) == ((["ace", "king"], [], []), ["ace"])


def test_copies_are_equal_to_rules_and_have_no_number_outside():
    rules = """state seen: int per d = 0
    rule go() -> list of d; hand = [ace, ace]; let other = hand[2]; seen[other] += 1
      require hand[1] == other and count(hand, ace) == 2 and size(distinct(hand)) == 1
      require hand == [ace, ace] and size(hand - [ace, ace]) == 0 and seen[hand[1]] == 1
      match other; case ace: say "{other}"; case king: refuse "no"; end
      return pick 2 of hand "Both"; end"""
    played = game(DECK + rules)
    step = played.run("go")
    assert step.value == ["ace", "ace"]
    assert "#" not in repr([played.state, [(event.text, event.details) for event in step.events]])


def test_an_export_says_which_fields_share_a_copy(tmp_path):
    rules = rules_of(lines(DECK + "move point; chosen = hand[1]; end"))
    played = rules.new_game(1)
    played.run("take", draws=["ace"])
    played.run("point")
    (tmp_path / "s.yaml").write_text(played.export_state())
    again = rules.new_game(1, tmp_path / "s.yaml")
    assert again.state == played.state
    again.run("unpoint")
    assert places(again) == (["ace", "king"], ["ace"], [])


@pytest.mark.parametrize(
    "state", [{"hand": ["king", "king"]}, {"hand": ["king"], "d.removed": ["king"]}]
)
def test_a_state_file_cannot_multiply_a_card(state):
    with pytest.raises(InputError, match="too few of `king`"):
        rules_of(lines(DECK)).new_game(1, state)


# Random programs, against a model in which each copy is an object that lies in one place

LISTS = ["hand", "played", "d.pile", "d.discards"]


def one_card(chooser):
    return chooser.choice(
        ["draw(d)", "ace", "king", "(chosen or ace)", "(Bag[1].top or king)"]
        + [f"({end}({items}) or king)" for items in LISTS for end in ("first", "last")]
    )


def statement(chooser):
    card, hand = one_card(chooser), chooser.choice(["hand", "played", "Bag[1].cards"])
    cards = chooser.choice([*LISTS, f"[{card}]", f"[{card}, {one_card(chooser)}]", "d.removed"])
    how = chooser.choice(["discard", "put_back", "put_on_top", "take_out"])
    return chooser.choice(
        [
            f"{hand} += {card}",
            f"{hand} -= {card}",
            f"{hand} -= {cards}",
            f"{hand} = {cards}",
            f"chosen = {card}",
            f"Bag[1].top = {card}",
            "chosen = none",
            f"{how}({card})",
            f"{how}({cards})",
            "shuffle(d)",
            f"new Bag(cards = {cards}); delete Bag[1]",
        ]
    )


def random_rules(chooser):
    bodies = (
        "; ".join(statement(chooser) for _ in range(chooser.randint(1, 4))) for _ in range(12)
    )
    moves = "".join(f"move m{at}; {body}; end\n" for at, body in enumerate(bodies))
    bag = "entity Bag; cards: list of d; top: optional d; end\n"
    empty = "move empty; hand = []; played = []; chosen = none; delete Bag; end\n"
    return rules_of(lines(DECK + bag + empty + moves), "Bag: {bag: {}}")


@pytest.mark.parametrize("seed", range(25))
def test_random_programs_conserve_their_decks(seed, tmp_path):
    chooser = random.Random(seed)
    rules, done = random_rules(chooser), 0
    played = rules.new_game(seed)
    for turn in range(40):
        step = played.run(f"m{chooser.randrange(12)}")
        assert step.status != "failed" or fault(step) == "extra-copy"
        done += step.status == "done"
        state = played.state
        lying = Counter(state["d.pile"] + state["d.discards"] + state.get("d.removed", []))
        fields = [
            Counter(value if isinstance(value, list) else filter(None, [value]))
            for path, value in state.items()
            if not path.startswith("d.")
        ]
        held = WHOLE - lying
        assert lying <= WHOLE
        assert all(field <= held for field in fields)
        assert held <= sum(fields, Counter())
        assert Counter(state.get("d.top", [])) <= Counter(state["d.pile"])
        if turn % 20 == 19:
            (tmp_path / "s.yaml").write_text(played.export_state())
            assert rules.new_game(1, tmp_path / "s.yaml").state == state
    played.run("empty")
    state = played.state
    assert Counter(state["d.pile"] + state["d.discards"] + state.get("d.removed", [])) == WHOLE
    assert done


@pytest.mark.parametrize("seed", range(12))
def test_the_odds_of_random_card_programs_are_those_of_play(seed):
    chooser = random.Random(seed)
    steps = ["hand += draw(d)", *(statement(chooser) for _ in range(4)), "played += draw(d)"]
    value = "size(d.pile) * 100 + count(d.discards, ace) * 10 + count(played, ace)"
    rule = f"rule f() -> int; {'; '.join(steps)}; return {value}; end"
    bag = "entity Bag; cards: list of d; top: optional d; end\n"
    rules = rules_of(lines(DECK + bag + rule), "Bag: {bag: {}}")
    odds, seen = rules.odds("f"), Counter(rules.new_game(n).run("f").value for n in range(600))
    assert odds.exact
    assert set(seen) - {None} == set(odds.values)
    assert all(abs(seen[value] / 600 - share) < 0.08 for value, share in odds.values.items())
