"""A hint speaks in the terms of the file or flag that the mistake is in."""

from pathlib import Path

import pytest

from support import command, write_files

ROOMS = """
deck rooms
  entry(letter: text)
end
card cellar in rooms
  entry "A", "B": say "Dust."
end
rule enter(letter: text)
  draw(rooms).entry(letter)
end
"""


@pytest.mark.parametrize("added", ["", 'extend card cellar\n  entry "B": say "Mud."\nend\n'])
@pytest.mark.parametrize(
    ("letter", "hint"),
    [
        ("Z", "use one of `A`, `B`, or give the card an `entry` for this"),
        ("a", "did you mean `A`?"),
        ("А", "did you mean `A`? It looks the same, but one has a Cyrillic letter"),
        ("в", "did you mean `B`? It looks the same, but one has a Cyrillic letter"),
    ],
)
def test_a_letter_with_no_entry(added, letter, hint):
    write_files(Path(), {"rooms.rules": ROOMS + added})
    (found,) = command("run", "rooms.rules", "enter", f"letter={letter}", "--json").json[
        "diagnostics"
    ]
    assert found["code"] == "missing-entry"
    assert found["message"] == f"`cellar` has no entry for `{letter}`"
    assert found["hint"].startswith(hint)


MANIFEST = "format: 1\nid: mine\nversion: 1.0.0\ntitle: Mine\nlanguage: en\n"
MODULES = """
module caves
end
module rain
end
module bats
  needs caves
  move duck
  end
end
"""


def hints(verb, rules, scenario, start=None):
    files = {"pack.yaml": MANIFEST, "a.rules": rules}
    files["tests/a.yaml"] = f"scenarios:\n  - {{name: it, {scenario}}}\n"
    write_files(Path("mine"), files | ({"start.yaml": start} if start else {}))
    told = command(verb, "mine")
    lines = (told.out + told.err).splitlines()
    return [line.partition("hint: ")[2] for line in lines if "hint: " in line]


@pytest.mark.parametrize("verb", ["check", "test"])
@pytest.mark.parametrize(
    ("switches", "hint"),
    [
        ("", "write `modules: [bats, caves]` in the scenario"),
        ("modules: [rain],", "write `modules: [rain, bats, caves]` in the scenario"),
        ("no_modules: [bats],", "take `bats` out of `no_modules`"),
        ("modules: [bats],", "add `caves` to `modules` too"),
        ("modules: [bats], no_modules: [caves],", "take `caves` out of `no_modules`"),
    ],
)
def test_a_scenario_is_told_to_switch_modules_by_its_own_keys(verb, switches, hint):
    (found,) = hints(verb, MODULES, switches + " steps: [{run: duck}]")
    assert found.startswith(hint)


RENAMED = """
state spite: 0.. = 0 was grudge
state mood: Temper = calm
enum Temper was Humour
  calm, wild was feral
end
entity Hero was Person
  scars: 0.. = 0 was wounds
end
deck loot was bag
end
card coin in loot was penny
end
move brood
  let found = draw(loot)
end
"""
START = "Hero: {ada: {}}\n"


def now(old, new):
    return f"did you mean `{new}`? That is what `{old}` is called now"


@pytest.mark.parametrize(
    ("line", "old", "new"),
    [
        ("grudge += 1", "grudge", "spite"),
        ('say "{grudge}"', "grudge", "spite"),
        ("hero.wounds += 1", "wounds", "scars"),
        ("let x = new Hero(wounds = 1)", "wounds", "scars"),
        ("let x = new Person()", "Person", "Hero"),
        ("mood = feral", "feral", "wild"),
        ("mood = Temper.feral", "feral", "wild"),
        ("match mood\ncase feral: spite = 1\nelse: spite = 2\nend", "feral", "wild"),
        ("let x = draw(bag)", "bag", "loot"),
        ("let x = penny", "penny", "coin"),
        ("let x = loot.penny", "penny", "coin"),
        ("end\nmove other(temper: Humour)", "Humour", "Temper"),
    ],
)
def test_a_former_name_in_a_rule(line, old, new):
    rules = f"{RENAMED}move old(hero: Hero)\n{line}\nend\n"
    assert now(old, new) in hints("check", rules, "steps: [{run: brood}]")


@pytest.mark.parametrize("where", ["start", "given", "expect"])
@pytest.mark.parametrize(
    ("line", "old", "new"),
    [
        ("grudge: 1", "grudge", "spite"),
        ("ada.wounds: 1", "wounds", "scars"),
        ("mood: feral", "feral", "wild"),
        ("bag.pile: []", "bag", "loot"),
        ("loot.pile: [penny]", "penny", "coin"),
    ],
)
def test_a_former_name_in_a_state(where, line, old, new):
    more = {"given": f"given: {{{line}}}", "expect": f"expect: {{state: {{{line}}}}}"}
    scenario = f"steps: [{{run: brood, {more.get(where, '')}}}]"
    start = START + line * (where == "start")
    assert now(old, new) in hints("check", RENAMED, scenario, start)


def test_a_former_name_among_the_draws():
    assert now("penny", "coin") in hints("test", RENAMED, "steps: [{run: brood, draws: [penny]}]")


PATHS = """
enum Good
  water, size
end
entity Hero
  trust: 0.. per Hero = 0
  friends: list of Hero = []
end
state stock: 0.. per Good = 0
move meet(hero: Hero, other: Hero)
  stock[water] += 4
  stock[size] += 7
  hero.trust[other] += 3
  hero.friends += [hero, other]
end
"""


def odds_of(path):
    files = {"a.rules": PATHS, "pack.yaml": MANIFEST, "start.yaml": "Hero: {ada: {}, bo: {}}"}
    write_files(Path("mine"), files)
    return command("odds", "mine", "meet", "hero=ada", "other=bo", "--of", path, "--json").json


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("stock.water", "4"),
        ("stock.size", "7"),
        ("stock[Good.size]", "7"),
        ("stock[water] + stock.water", "8"),
        ("ada.trust.bo", "3"),
        ("ada.friends.size", "2"),
        ("ada.friends.2", "bo"),
        ("ada.friends.1.friends.1.trust.bo", "3"),
    ],
)
def test_of_takes_a_path(path, value):
    assert odds_of(path)["rows"][0]["values"] == {value: "1"}


def test_a_mistake_in_a_path_keeps_its_place():
    path = "ada.friends.1.friends.1.trost"
    (found,) = odds_of(path)["diagnostics"]
    assert (found["column"], found["hint"]) == (path.index("trost") + 1, "did you mean `trust`?")
