"""Which edits cancel a waiting move."""

import os
import subprocess
import sys

import pytest

from rulewright.saves.fingerprint import fingerprint
from support import ROOT, rules_of

RULES = """
enum Stance "Stance"
  wary "Wary", bold
end
entity Item
  name: text
  uses: 0..3 = 3
end
entity Hero
  name: text
  wounds "Wounds": 0..4 = 0
end
state gold "Gold": 0..9 = 0
state noise: int = 0
state bag: list of Item
invariant modest "Not too rich": gold < 8
invariant quiet: noise < 50
event alarm "Alarm"
event dusk
upon alarm
  gold -= 2
end
upon dusk
  noise = 0
end
deck loot "Loot"
  worth: int = 1
  weight: int = 6
  action reveal
end
card gem "Gem" in loot
  copies 2
  action reveal
    gold += worth * 3
  end
end
rule bonus(hero: Hero) -> int
  return 2 - hero.wounds
end
check brave(hero "Who?": Hero)
  match 2d6 + bonus(hero)
  case 7+: outcome strong "Strong"
  case 6-: outcome miss
  end
end
move search "Search" (stance: Stance) uses brave
  when "you look around"
  require gold < 7 else "Too rich."
on strong
  choose 1 "What now?"
  option take "Take it": draw(loot).reveal()
  option leave "Leave it": bag += new Item(name = "Rope")
  end
  say "Found by {hero.name}."
on miss
  emit alarm
end
move shout
  noise += 1
end
module extra
  extend move search
  option hide beside take: noise -= 1
  end
  replace rule bonus
    return original(hero) + 1
  end
end
"""


def digest(rules, modules=(), name="search"):
    return fingerprint(rules_of(rules, modules=modules).engine, name)


def edited(old, new, rules=RULES):
    assert rules.count(old) == 1
    return rules.replace(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *((f'"{text}"', '"Other words"') for text in (
            "Stance", "Wary", "Wounds", "Gold", "Not too rich", "Alarm", "Loot", "Gem", "Who?",
            "Strong", "Search", "you look around", "Too rich.", "What now?", "Take it", "Rope",
            "Found by {hero.name}.",
        )),
        ("enum Stance", "# A comment\n\n\nenum Stance"),
        ("case 7+: outcome", "case 7..\n outcome"),
        ("2d6 + bonus(hero)", "(2d6+\nbonus(hero))"),
        ("noise += 1", "noise += 2"),
        ("noise = 0\nend", "noise = 1\nend"),
        ("noise < 50", "noise < 40"),
        ("weight: int = 6", "weight: int = 7"),
        ("original(hero) + 1", "original(hero) + 2"),
        ("noise -= 1", "noise -= 2"),
        ("entity Hero\n", "move wait\n  let n = d6\nend\nentity Hero\n  age: int = 0\n"),
    ],
)  # fmt: skip
def test_an_edit_that_the_move_cannot_feel_keeps_the_digest(old, new):
    assert digest(edited(old, new)) == digest(RULES)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("2d6", "3d6"),
        ("2 - hero", "3 - hero"),
        ("gold -= 2", "gold -= 1"),
        ("event dusk", "upon alarm\n  noise += 1\nend\nevent dusk"),
        ("worth * 3", "worth * 4"),
        ("worth: int = 1", "worth: int = 2"),
        ("copies 2", "copies 3"),
        ("0..9 = 0", "0..8 = 0"),
        ("uses: 0..3 = 3", "uses: 0..3 = 2"),
        ("gold < 8", "gold < 9"),
        ("gold < 7", "gold <= 7"),
        (", bold", ", bold, calm"),
        ("choose 1", "choose up to 1"),
        ("option leave", "option go"),
        ("on miss", "on miss, strong"),
        ("move shout", "extend move search\non miss\n  noise += 1\nend\nmove shout"),
    ],
)
def test_a_change_of_meaning_changes_the_digest(old, new):
    assert digest(edited(old, new)) != digest(RULES)


def test_a_module_counts_while_it_is_on():
    on = digest(RULES, ["extra"])
    assert on != digest(RULES)
    for old, new in (("noise -= 1", "noise -= 2"), ("2 - hero", "3 - hero")):
        assert digest(edited(old, new), ["extra"]) != on
    assert digest(RULES, ["extra"], "shout") == digest(RULES, (), "shout")


def test_a_text_counts_once_texts_are_compared():
    comparing = edited("gold < 7", 'hero.name != "Nobody"')
    assert digest(edited('"Nobody"', '"Somebody"', comparing)) != digest(comparing)
    assert digest(edited('"What now?"', '"Well?"', comparing)) == digest(comparing)
    assert digest(edited("Found by", "Seen by", comparing)) == digest(comparing)


def test_a_move_that_is_gone_has_no_digest():
    assert digest(RULES, name="dance") == ""


def test_the_digest_is_the_same_in_every_process():
    script = (
        "import rulewright; from rulewright.saves.fingerprint import fingerprint;"
        "rules = rulewright.load('ruined-city');"
        "print(*(fingerprint(rules.engine, name) for name in rules.moves))"
    )
    printed = [
        subprocess.check_output(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": str(ROOT / "interpreter")},
        ).split()
        for seed in "12"
    ]
    assert printed[0] == printed[1]
    assert len(set(printed[0])) == len(printed[0]) > 1
