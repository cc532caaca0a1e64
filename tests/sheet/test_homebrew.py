"""The sheet of a homebrew has what it adds or changes, and no more."""

import pytest

import rulewright
from rulewright.sheet import build, page_html
from sheet.test_pages import Page, written
from sheet.test_wording import outline
from support import EXAMPLES, command, write_files

BASE = {
    "pack.yaml": "format: 1\nid: keep\nversion: 1.0.0\ntitle: The Keep\nlanguage: en\n",
    "game.rules": """
        state gold "Gold": int = 0
        event dawn "Dawn"
        entity Foe "Foe"
          hp "HP": int = 3
        end
        preset rat "Rat" of Foe
          hp = 1
        end
        check dare "Dare" (power "Power": int = 0)
          match 2d6 + power
          case 7+: outcome hit "Hit"
          case 6-: outcome miss "Miss"
          end
        end
        move climb "Climb" uses dare
        on hit
          loot(2)
        end
        move rest "Rest"
          choose 1 "How?"
          option nap "Nap"
          end
          emit dawn
        end
        move beg "Beg"
          gold += 1
        end
        rule loot "Loot" (n "Coins": int)
          about "Share it out fairly."
          shown as "take {n} coins"
          gold += n
        end
        rule toll "Toll" (n "Coins": int)
          gold -= n
        end
        deck finds "Finds"
        end
        card rope "Rope" in finds
        end
    """,
}
OGRE = {
    "pack.yaml": "format: 1\nid: ogre\nversion: 1.0.0\ntitle: The Ogre\nlanguage: en\n"
    'extends:\n  keep: ">=1.0"\n',
    "ogre.rules": """
        state dread "Dread": 0..3 = 0
        preset ogre "Ogre" of Foe
          hp = 9
        end
        move smash "Smash"
          loot(1)
          dread += 1
        end
        before dare
          power = min(power, 3)
        end
        extend move climb
        on miss
          dread += 1
        end
        extend move rest
        option feast "Feast" beside nap
          gold -= 2
        end
        replace rule toll(n: int)
          original(n + 1)
        end
        remove move beg
        upon dawn
          dread -= 1
        end
        card club "Club" in finds
        end
    """,
}


@pytest.fixture
def packs(tmp_path):
    return write_files(tmp_path / "keep", BASE), write_files(tmp_path / "ogre", OGRE)


def test_it_has_what_is_new_and_what_has_changed(packs):
    made = build(rulewright.load(packs[1]), lang="en", homebrew=["ogre"])
    assert made.title == "The Ogre"
    assert [it.label for it in made.moves] == ["Smash"]
    assert [(it.label, it.facts) for it in made.presets] == [("Ogre", (("HP", "9"),))]
    assert [it.label for it in made.cards] == ["Club"]
    assert [it.label for record in made.records for it in record.tracks] == ["Dread"]
    assert made.checks == ()
    assert {it.label: list(outline(it.lines)) for it in (*made.changes, *made.procedures)} == {
        "Dare": ["Before “Dare”:", "  Power is at most 3"],
        "Climb": ["On “Miss”, also:", "  Dread +1"],
        "Rest": ["More options for “How?”:", "  Feast", "    Gold −2"],
        "Toll, rewritten": ["Do “Toll” as in the base game — with Coins equal to Coins + 1"],
        "No longer in the game": ["Beg"],
        "Dawn": ["Dread −1"],
    }
    assert [(it.label, it.about) for it in made.borrowed] == [("Loot", ("Share it out fairly.",))]


@pytest.mark.parametrize("names", [(1,), (0, 1)])
def test_all_prints_the_whole_game(packs, tmp_path, names):
    arguments = [packs[names[0]], *(x for at in names[1:] for x in ("--with", packs[at]))]
    report, page = written(tmp_path, *arguments)
    assert (report["moves"], report["homebrew"]) == (1, ["ogre"])
    assert set(page.values("href")) == {"#rule-loot", "#deck-finds"}
    report, page = written(tmp_path, *arguments, "--all")
    assert (report["moves"], report["homebrew"]) == (3, [])
    assert {"rule-smash", "rule-climb", "rule-dare"} <= set(page.values("id"))


def test_it_does_not_take_the_file_of_the_whole_game(packs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert command("sheet", packs[0]).status == 0
    assert "--all" in command("sheet", packs[0], "--with", packs[1]).out
    assert sorted(it.name for it in tmp_path.glob("*.html")) == ["keep.html", "ogre.html"]


def test_a_translation_is_no_homebrew(tmp_path):
    report, _ = written(tmp_path, "city-of-mist", "--with", "city-of-mist-sheet")
    assert report["homebrew"] == []


@pytest.mark.parametrize("name", ["street-talk", "generous", "delve-house-rules", "extra-cistern"])
def test_every_link_of_an_example_leads_somewhere(tmp_path, name):
    report, page = written(tmp_path, EXAMPLES / name, "--lang", "en")
    assert report["homebrew"] == [name]
    assert report["moves"] <= 1
    assert set(page.values("href")) <= {f"#{id}" for id in page.values("id")}


PAWN = {
    "pack.yaml": OGRE["pack.yaml"],
    "start.yaml": "Hero: {ann: {name: Ann, abilities: [nimble]}, bo: {name: Bo}}",
    "ogre.rules": """
        entity Hero "Hero"
          name "Name": text
          abilities "Abilities": list of ability
        end
        preset broker "Broker" of Hero
          abilities = [usury]
        end
        ability nimble "Nimble" of Hero
          before dodge if hero == self
            gold += 1
          end
          after dodge if foe == self
            gold += 2
          end
        end
        ability usury "Usury" of Hero
          move collect "Collect" (victim "Who owes?": Hero)
            choose 1 "How?" by victim
            option pay_up "Pay"
              fine(victim)
            end
          end
        end
        move dodge "Dodge" (hero "Who dodges?": Hero, foe "Foe": Hero)
        end
        rule fine(debtor: Hero)
          shown as "{debtor} pays"
          gold += 1
        end
        before dare
          about "Power never counts for more than 2."
          power = min(power, 2)
        end
        extend move climb
          about "A fall costs a coin."
        on miss
          gold -= 1
        end
    """,
}


@pytest.fixture
def pawn(packs, tmp_path):
    return rulewright.load(write_files(tmp_path / "pawn", PAWN))


def test_an_about_stands_for_the_steps_of_a_hook_or_an_extension(pawn):
    made = build(pawn, lang="en", homebrew=["ogre"])
    assert {it.label: list(outline(it.lines)) for it in made.changes} == {
        "Dare": ["Before “Dare”:", "  Power never counts for more than 2."],
        "Climb": ["A fall costs a coin.", "Can change: Gold"],
    }
    climb = next(it for it in build(pawn, lang="en").moves if it.id == "climb")
    lines = [line.strip() for line in outline(climb.lines)]
    assert {"Power never counts for more than 2.", "A fall costs a coin."} <= set(lines)


def test_an_ability_says_who_has_it_and_whose_move_it_changes(pawn):
    nimble = build(pawn, lang="en", homebrew=["ogre"]).abilities[0]
    assert nimble.facts == (("Held at the start by", "Ann"),)
    assert list(outline(nimble.lines)) == [
        "Before “Dodge”, when the holder makes it:",
        "  Gold +1",
        "After “Dodge”:",
        "  If Foe is the holder:",
        "    Gold +2",
    ]


def test_a_menu_says_who_chooses(pawn):
    collect = next(it for it in build(pawn, lang="en").moves if it.id == "collect")
    assert list(outline(collect.lines))[-3:] == [
        "How? Choose 1: — chosen by: Victim",
        "  Pay",
        "    [Victim] pays",
    ]


def test_a_preset_is_printed_with_its_abilities_and_their_moves(pawn):
    page = Page(page_html(build(pawn, lang="en", homebrew=["ogre"])))
    ids = [it.removeprefix("rule-") for it in page.values("id")]
    at = ids.index("preset-broker")
    assert ids[at + 1 : at + 5] == ["ability-usury", "collect", "abilities", "ability-nimble"]
    assert ids.count("collect") == 1


def test_the_about_of_a_hook_can_be_translated(pawn, tmp_path):
    assert command("translate", tmp_path / "pawn", "es").status == 0
    catalogue = (tmp_path / "pawn" / "locale" / "es.po").read_text("utf-8")
    assert "Power never counts" in catalogue
    assert "A fall costs" in catalogue
