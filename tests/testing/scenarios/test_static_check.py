"""What `check` finds in a scenario's steps, and what it must leave to play."""

import pytest

from rulewright.packs.files import InMemory
from rulewright.testing.scenarios.checking import check_files
from support import command, write_files

RULES = """
entity Item
  name: text
  weight: int = 1
end
entity Hero
  name: text
  wounds: 0..3 = 0
  rival: optional Hero = none
  pack: list of Item = []
  trust: int per Hero = 0
end
state torches: 0..5 = 1
deck finds
end
card gem in finds
end
move loot(hero: Hero)
  hero.pack += new Item(name = "Rope")
  hero.rival = hero
end
move drop(hero: Hero, item: Item, times: 1..3 = 1)
  hero.pack -= item
end
rule light -> int
  return torches
end
"""
LOOT = "run: loot, with: {hero: ada}"


def files(*steps):
    listed = "".join(f"  - {{{step}}}\n" for step in steps)
    return {
        "game.rules": RULES,
        "start.yaml": "Hero: {ada: {name: Ada Byron}}",
        "tests/a.yaml": f"scenarios:\n- name: x\n  steps:\n{listed}",
    }


def errors(*steps):
    found = check_files([InMemory(files(*steps))])
    return [(each.code, each.line, each.span.text) for each in found if each.severity == "error"]


@pytest.mark.parametrize("before", [[], [LOOT]], ids=["first", "later"])
@pytest.mark.parametrize(
    ("step", "code", "word"),
    [
        ("run: light, given: {torchs: 1}", "unknown-path", "torchs"),
        ("run: light, given: {torches: 6}", "out-of-range", "6"),
        ("run: light, given: {ada.rival: bob}", "bad-value", "bob"),
        ("run: light, given: {Hero: {bo: {name: Bo, wonds: 1}}}", "unknown-path", "wonds"),
        ("run: light, given: {ada.pack: [{name: Axe, weight: much}]}", "bad-value", "much"),
        ("run: light, given: {finds.top: [gym]}", "bad-value", "gym"),
        ("run: loot, with: {hero: adda}", "bad-value", "adda"),
        ("run: drop, with: {times: 4}", "out-of-range", "4"),
        ("run: light, expect: {value: bright}", "bad-value", "bright"),
        ("run: light, expect: {state: {adda.wounds: 1}}", "unknown-path", "adda.wounds"),
        ("run: light, expect: {state: {ada: {wonds: 1}}}", "unknown-path", "wonds"),
        ("run: light, expect: {state: {ada.wounds: some}}", "bad-value", "some"),
        ("run: light, expect: {state: {ada.rival.nam: A}}", "unknown-path", "ada.rival.nam"),
        ("run: light, expect: {state: {ada.pack.1.wait: 1}}", "unknown-path", "ada.pack.1.wait"),
        ("run: light, expect: {state: {ada.pack: [{wait: 1}]}}", "unknown-path", "wait"),
        ("run: light, expect: {state: {item_1.wait: 1}}", "unknown-path", "item_1.wait"),
        ("run: light, expect: {state: {ada.trust.bob: 1}}", "unknown-path", "ada.trust.bob"),
        ("run: light, expect: {state: {finds.piles: []}}", "unknown-path", "finds.piles"),
    ],
)
def test_a_mistake_is_found_without_playing(before, step, code, word):
    assert errors(*before, step) == [(code, 4 + len(before), word)]


def test_the_first_step_cannot_name_what_play_has_yet_to_make():
    assert errors("run: drop, with: {item: item_1}") == [("bad-value", 4, "item_1")]


def test_what_only_play_can_tell_draws_no_error(tmp_path):
    steps = [
        f"{LOOT}, expect: {{state: {{item_1.name: Rope, ada.pack: [item_1], Item.size: 1}}}}",
        "run: light, given: {ada.pack.1.weight: 2, ada.rival.wounds: 1},"
        " expect: {value: 1, state: {ada.pack: [{weight: 2}], Hero: {ada: {rival: ada}}}}",
        "run: drop, with: {hero: Ada Byron, item: Rope, times: 2}",
        "run: drop, given: {ada.rival: bo, Hero: {bo: {name: Bo Peep, pack: {axe: {name: Axe}}}}},"
        " with: {hero: Bo Peep, item: axe, times: 1}, expect: {state: {ada.trust.bo: 0}}",
    ]
    assert errors(*steps) == []
    assert command("test", write_files(tmp_path, files(*steps))).status == 0
