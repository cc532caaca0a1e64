"""Lines written as one would say them, and the repair that each is offered."""

import pytest

from support import diagnostics_of

GAME = """
enum Kind
  power
end
entity Foe
  name: text
end
check brave(power: int = 0, target: optional Foe = none)
  outcome weak
end
rule scare(foe: Foe)
end
"""


@pytest.mark.parametrize(
    ("rules", "repair"),
    [
        ("move m\n  say You win\nend", "double quotes"),
        ("move m uses brave\non 7-9\nend", "`on weak`"),
        ("state gold = 5", "`state gold: int = …`"),
        ('move m\n  choose 1\n  option "Run"\n  end\nend', '`option my_name "Run"`'),
        ("move Stare Down\nend", '`move stare_down "Stare Down"`'),
        ("move m\n  roll 2d6\nend", "`let total = 2d6`"),
        ("move m\n  draw a card\nend", "draw(deck)"),
        ("move m\n  // later\nend", "`#`"),
        ("move m\n  match d6\n  case 1 to 6\n  end\nend", "`7-9`"),
        ("move m\n  let total = 2d6 + power\nend", "`uses brave`"),
        ("move m uses brave\n  let total = 2d6 + power\nend", "under an `on`"),
        ("move m uses brave\non weak\n  scare(target)\nend", "`(target: Foe)`"),
        ("move m\n  scare(goblin)\nend", "`pick one of Foe`"),
        ('move m\n  scare("goblin")\nend', "`new Foe(…)`"),
        ("move m uses power_roll\nend", "`extends`"),
    ],
)
def test_the_hint_gives_the_repair(rules, repair):
    [found] = diagnostics_of(GAME + rules)
    assert repair in found.hint
