import re
from pathlib import Path

import pytest

from rulewright.checker.builtins import BUILTINS
from rulewright.editor.functions import NOTES
from support import EXAMPLES, command

DELVE = EXAMPLES / "delve"


def test_names_lists_what_a_homebrew_pack_can_use():
    lines = command("show", DELVE, "--names").out.splitlines()
    assert {
        "  guide  # Guide",
        "  torches: 0..9  # Torches",
        "  Hero.name: text",
        "  finds.reveal(hero: Hero)",
        "  dusk()",
        "  hurt(hero: Hero, amount: int)",
    } <= set(lines)


def test_a_check_shows_the_names_that_sections_can_use():
    shown = command("show", EXAMPLES / "dice.rules", "best_of", "--json").json
    assert shown["names"] == [{"name": "pool", "label": "pool", "type": "pool"}]


def test_the_moves_of_a_role_stand_apart():
    players, by_mc = command("show", "city-of-mist").out.split("Moves by Мастер")
    assert ("investigate" in players, "start_scene" in players) == (True, False)
    assert "start_scene" in by_mc


CAVE = """
state light "Light": 0..3 = 3 about "What is left of the lamp."
entity Bat "Cave bat"
  about "It lives here."
  wings "Wings": int = 2 about "Usually two."
end
enum Depth
  deep "Deep down"
end
rule dim "Dim the lamp" (by "By how much": int)
  about "Never below nothing."
  shown as "lose {by} light"
  light -= by
end
check peer
  let seen "What is seen" = d6
  outcome found "Found it"
end
move look uses peer
on found
  dim(1)
end
"""


def test_names_come_with_what_they_are_for():
    Path("cave.rules").write_text(CAVE)
    told = " ".join(command("show", "cave.rules", "--names").out.split())
    for wanted in (
        "light: 0..3 # Light # What is left of the lamp.",
        "Bat # Cave bat # It lives here.",
        "Bat.wings: int # Wings # Usually two.",
        'Depth: deep deep "Deep down"',
        'peer() let seen "What is seen" outcome found "Found it"',
        "look() uses peer",
    ):
        assert wanted in told
    names = command("show", "cave.rules", "--names", "--json").json["declarations"]
    [dim] = [it for it in names if it["id"] == "dim"]
    assert (dim["about"], dim["shown_as"]) == (["Never below nothing."], "lose {by} light")
    assert dim["parts"] == [{"kind": "parameter", "id": "by", "label": "By how much"}]
    assert command("show", "cave.rules", "light", "--json").json["about"] == [
        "What is left of the lamp."
    ]


@pytest.mark.parametrize("flags", [["--lang", "en"], [], ["--json"]])
def test_homebrew_for_a_russian_pack_needs_no_russian(flags, monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")
    done = command("show", "city-of-mist", "--names", *flags)
    told = str(done.json) if "--json" in flags else done.out
    assert re.findall("[а-яё]+", told, re.IGNORECASE) == []
    assert all(it in told for it in ("Vera Sazhina", "Strong hit", "Who is acting?", "No Return"))


def test_what_homebrew_builds_on_comes_first_and_bookkeeping_last():
    more = (
        "state tick: hidden int = 0\nhidden entity Note\n  words: int\nend\n"
        "invariant lit: light >= 0\nrule add(n: int)\n  tick += n\nend\n"
        "hidden rule tidy\n  tick = 0\nend\n"
    )
    Path("cave.rules").write_text(more + CAVE)
    told = command("show", "cave.rules", "--names").out
    places = [told.index(it) for it in ("peer()", "dim(", "Bat.wings", "add(n", "lit: light")]
    assert places == sorted(places)
    front, last = told.split("Hidden bookkeeping")
    assert set(last.replace(",", "").split()) == {"tick", "Note", "Note.words", "tidy"}
    assert not any(it in front for it in ("tick", "Note", "tidy"))


def test_a_built_in_name_is_explained():
    def about(name, pack="bazaar"):
        shown = command("show", EXAMPLES / pack, name, "--json").json
        return shown.get("declaration"), *shown["about"]

    assert about("divide_up") == ("divide_up(a, b)", "`a / b`, rounded up.")
    assert about("finish")[0] == "finish([winners])"
    assert about("finish", "delve")[0] == "finish([won])"
    assert about("turn")[1] == "The number of this turn, from 1."
    assert "did you mean `divide_up`" in command("show", DELVE, "divideup").err


def test_every_built_in_function_has_its_line():
    assert set(NOTES) == set(BUILTINS)
