"""Three planted mistakes give exactly three errors: none hides another, and none echoes."""

from itertools import combinations

import pytest

from support import diagnostics_of

SOUND = """\
state gold: 0..9 = 0
entity Hero
  wounds: 0..4 = 0
end
check brave(hero: Hero)
  match 2d6 - hero.wounds
  case 10+: outcome strong
  case 7-9: outcome weak
  case 6-: outcome miss
  end
end
move haggle uses brave
on strong
  gold += 2
on weak
  say "You keep {gold} gold."
on miss
  hero.wounds += 1
end
move rest(hero: Hero)
  if gold == 0
    say "You sleep rough."
  end
  gold -= 1
end
"""

# For each code: the sound words, the mistake, and the line at which it is reported.
MISTAKES = {
    "band-gap": ("case 7-9", "case 8-9", 6),
    "type-mismatch": ("gold += 2", 'gold += "2"', 14),
    "unknown-outcome": ("on weak", "on waek", 15),
    "unknown-field": ("hero.wounds += 1", "hero.wound += 1", 18),
    "syntax": ("gold == 0", "gold = 0", 21),
    "unclosed-text": ('rough."', "rough.", 22),
    "unknown-name": ("gold -= 1", "glod -= 1", 24),
}


def test_the_sound_pack_draws_nothing():
    assert diagnostics_of(SOUND) == []


@pytest.mark.parametrize("codes", list(combinations(MISTAKES, 3)), ids="+".join)
def test_three_mistakes_give_three_errors(codes):
    rules = SOUND
    for code in codes:
        rules = rules.replace(*MISTAKES[code][:2])
    found = [(each.severity, each.code, each.line) for each in diagnostics_of(rules)]
    assert found == [("error", code, MISTAKES[code][2]) for code in codes]
