"""`rulewright list` and `rulewright show`."""

from pathlib import Path

import pytest

import rulewright
from rulewright.authoring import lookup
from support import ROOT, command


def test_list_has_every_bundled_pack_and_each_goes_by_its_id():
    ids = sorted(file.parent.name for file in ROOT.glob("rulesets/*/pack.yaml"))
    assert [pack["id"] for pack in command("list", "--json").json["packs"]] == ids
    assert [line.split()[0] for line in command("list").out.splitlines()] == ids
    assert [command("show", id, "--json").json["id"] for id in ids] == ids


def test_a_pack():
    lines = [" ".join(line.split()) for line in command("show", "delve").out.splitlines()]
    assert lines[:2] == ["Delve (delve 1.0.0)", "Languages: en"]
    assert {"make_camp Make camp", "finds Finds 4", "damp off Damp air"} <= set(lines)


def test_a_pack_as_json():
    told = command("show", "delve-house-rules", "--module", "damp", "--json").json
    assert {move["id"] for move in told["moves"]} == {"force_a_door", "make_camp", "listen"}
    assert [(module["id"], module["on"]) for module in told["modules"]] == [("damp", True)]


def test_a_move_with_its_extension():
    told = command("show", "delve-house-rules", "Force a door", "--json").json
    arguments = [(found["name"], found["required"]) for found in told["parameters"]]
    assert arguments == [("hero", True), ("bonus", False)]
    assert [found["id"] for found in told["outcomes"]] == ["strong", "weak", "miss"]
    assert [found["id"] for found in told["options"]] == ["noise", "splinters"]
    out = command("show", "delve-house-rules", "force_a_door").out
    assert "When you put your shoulder" in out and "extend move force_a_door" in out


def test_a_rule_without_a_label():
    assert command("show", "delve", "hurt").out.startswith("rule hurt\n")


def test_a_language_that_the_pack_lacks_gets_a_notice():
    for arguments in (("show", "delve"), ("run", "delve", "make_camp")):
        finished = command(*arguments, "--lang", "ru")
        assert (finished.status, "Make camp" in finished.out) == (0, True)
        assert "[no-translation]" in finished.err


def test_list_has_diagnostics_like_every_command():
    assert command("list", "--json").json["diagnostics"] == []


@pytest.mark.parametrize(
    ("written", "lang", "told"),
    [
        ("you dig", "en", "When you dig"),
        ("When you dig", "en", "When you dig"),
        ("whenever you dig", "en", "Whenever you dig"),
        ("ты копаешь", "ru", "Когда ты копаешь"),
        ("Когда ты копаешь", "ru", "Когда ты копаешь"),
        ("Когда ты копаешь", "en", "Когда ты копаешь"),
        ("掘るとき", "ja", "掘るとき"),
        ("掘るとき", "en", "掘るとき"),
    ],
)
def test_a_trigger_says_when_once(written, lang, told):
    Path("dig.rules").write_text(f'move dig\n  when "{written}"\nend\n', "utf-8")
    assert command("show", "dig.rules", "dig", "--lang", lang).out.splitlines()[1] == told


DECK = """\
deck loot "Loot"
  worth: int = 1
end
"""
COIN = """\
card coin "Coin" in loot
  copies 3
end
"""
HOARD = f"""{DECK}{COIN}
state gold "Gold": 0.. = 0
invariant modest "Nobody is rich": gold < 100
enum Mood
  calm, wild
end
module loot "More loot"
  card gem "Gem" in loot
  end
  extend card coin
    worth = 2
  end
  move dig
  end
end
"""


def shown(*arguments):
    Path("hoard.rules").write_text(HOARD, "utf-8")
    return command("show", "hoard.rules", *arguments)


def contents(found):
    return [(item["kind"], item["id"], item["count"]) for item in found["contents"]]


def test_a_deck_and_the_module_of_the_same_name():
    deck = shown("loot", "--json").json
    (module,) = deck["namesakes"]
    assert (deck["kind"], contents(deck)) == ("deck", [("card", "coin", 3)])
    assert (module["kind"], module["on"]) == ("module", False)
    assert contents(module) == [("move", "dig", 1), ("card", "gem", 1)]
    assert {"Loot (deck loot)", "More loot (module loot)"} <= set(shown("loot").out.splitlines())


@pytest.mark.parametrize(
    ("arguments", "texts"),
    [
        (["loot"], [DECK]),
        (["Coin"], [COIN]),
        (["coin", "--module", "loot"], [COIN, "extend card coin\n  worth = 2\nend"]),
        (["gem"], ['card gem "Gem" in loot\nend']),
        (["gold"], ['state gold "Gold": 0.. = 0']),
        (["Mood"], ["enum Mood\n  calm, wild\nend"]),
        (["modest"], ['invariant modest "Nobody is rich": gold < 100']),
    ],
)
def test_any_declaration_is_quoted(arguments, texts):
    source = shown(*arguments, "--json").json["source"]
    assert [part["text"] for part in source] == [text.strip() for text in texts]


def test_a_misspelt_card_is_guessed():
    assert "did you mean `coin`?" in shown("coyn").err


def test_names_has_invariants():
    assert "  modest: gold < 100  # Nobody is rich" in shown("--names").out.splitlines()


@pytest.mark.parametrize("pack", ["city-of-mist", "precious-junk", "ruined-city"])
def test_every_declaration_of_a_bundled_pack_can_be_shown(pack):
    rules = rulewright.load(pack, lang="en")
    program = rules.engine.program
    for name in (*program.values, *program.modules, *program.cards, *program.invariants):
        found = lookup.describe(rules, name)
        assert found["id"] == name
        assert found["kind"] == "module" or name in found["source"][0]["text"]
