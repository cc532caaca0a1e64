"""Where cards are only dealt at the start, `by_card` goes by the opening hands."""

from support import rules_of

RULES = """\
deck loot
  worth: int
end
card coin in loot
  each worth in 1..3
end
entity Player
  hand: zone of loot seen by owner
  shown: zone of loot
end
players 2 of Player
upon game_start
  for p in players
    deal 1 from loot into p.hand
  end
end
move reveal by active
  for p in players
    put p.hand from p.hand into p.shown
  end
  finish(last(p in players sorted by p.shown[1].worth))
end
"""


def test_the_highest_card_always_wins_and_the_lowest_never():
    (row,) = rules_of(RULES).balance(games=300, seed=1, by_card=True).rows
    assert row.counts_set_up
    assert [card.id for card in row.cards] == ["coin_3", "coin_2", "coin_1"]
    # Its holder wins every time, and any other seat one time in four.
    assert row.cards[0].low < 0.75 < row.cards[0].high
