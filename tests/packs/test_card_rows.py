"""`cards in … from` and `presets of … from`: headings, ids and the types of cells."""

import pytest

from rulewright.game.rules import Rules
from rulewright.i18n.voice import ENGLISH
from rulewright.loading.loaded import load_files
from rulewright.packs.files import InMemory
from rulewright.syntax.grammar import grammar
from rulewright.testing.scenarios.checking import check_files
from spreadsheet_packs import (
    FOES,
    LOOT,
    as_workbook,
    cards_of,
    faults,
    only_fault,
    pack_of,
    presets_of,
    rules_in,
)
from support import without_unused

CARDS = (
    "name,copies,price,suit,cursed,tags,pair\n"
    'Silver ring,2,1500,coins,true,"small, shiny",rope\n'
    "Rope,,-3,,,,\n"
)
RING = {"name": "Silver ring", "copies": 2, "price": 1500, "suit": "coins", "cursed": True}
ROPE = {"name": "Rope", "copies": 1, "price": -3, "suit": "cups", "cursed": False}
EXPECTED = {
    "silver_ring": RING | {"tags": ("small", "shiny"), "pair": "rope"},
    "rope": ROPE | {"tags": (), "pair": None},
}
AS_SAVED = {
    "clean": CARDS,
    "labels": CARDS.replace("price", "Market price").replace("coins", "gold COINS"),
    "a card by its label": CARDS.replace(",rope", ",Rope"),
    "headings in capitals": CARDS.replace("name,copies,price", " NAME ,Copies,MARKET_PRICE"),
    "a title": "Loot,second draft\nName\n\n" + CARDS,
    "short rows": CARDS.replace("-3,,,,", "-3"),
    "numbers": CARDS.replace("1500", "1\xa0500").replace("-3", "−３").replace(",2,", ",2.0,"),
    "a Russian tick box": CARDS.replace("true", "ИСТИНА"),
    "dashes for nothing": CARDS.replace("-3,,,,", "-3,,no,,—"),
    "tabs": CARDS.replace(",", "\t").replace("small\t", "small,"),
    "a workbook": as_workbook(CARDS),
    "a workbook, not from A1": as_workbook("\n\n" + "".join(f",{r}\n" for r in CARDS.splitlines())),
}


@pytest.mark.parametrize("saved", AS_SAVED)
def test_cards_as_people_save_them(saved, tmp_path):
    files = pack_of(tmp_path, LOOT, AS_SAVED[saved])
    assert (cards_of(files), faults(files)) == (EXPECTED, [])


@pytest.mark.parametrize("saved", [str, as_workbook])
def test_presets(saved, tmp_path):
    text = (
        "id,Name,Most hit points,damage,traits,kin\n"
        'spider,Giant spider,11,1D8 + 2,"deadly venom, webs",Queen\n'
        ',Queen,40,3,"Webs, sticky",\n'
    )
    spider = {"most": 11, "damage": "1D8 + 2", "traits": ("venom", "webs"), "kin": "queen"}
    assert presets_of(pack_of(tmp_path, FOES, saved(text))) == {
        "spider": {"name": "Giant spider"} | spider,
        "queen": {"name": "Queen", "most": 40, "damage": "3", "traits": ("webs",)},
    }


def test_only_a_table_has_placeholders(tmp_path):
    files = pack_of(tmp_path, LOOT, "name,about,price,tags\nA {d6} \\ b,{price} {,1,{x}\n")
    (card,) = load_files([files]).program.cards.values()
    face = card.versions[0].faces["a_d6_b"]
    assert [ENGLISH.say(it) for it in (face.label, *face.about)] == ["A {d6} \\ b", "{price} {"]
    assert face.fields["tags"] == ("{x}",)


IDS = {
    "Giant spider": "giant_spider",
    "The toll-keeper’s ghost!": "the_toll_keepers_ghost",
    "Е\u0308ж-великан": "ёж_великан",
    "ｺﾞﾌﾞﾘﾝ・ロード": "ゴブリン・ロード",
    "हिन्दी तलवार": "हिन्दी_तलवार",
    "2 of clubs": "_2_of_clubs",
    "Sword ⚔️": "sword",
    "D20": "_d20",
    "D20 of doom": "d20_of_doom",
    "None": "_none",
}


def test_an_id_from_a_name_can_be_written_in_rules(tmp_path):
    words = [word for word in grammar().keywords if word.isalpha()]
    names = {word: word for word in words if word not in ("true", "false", "none", "not")} | IDS
    uses = "".join(f"extend card {id}\n  price = 2\nend\n" for id in names.values())
    uses += "rule all -> list of loot\n  return [{}]\nend\n".format(
        ", ".join(f"loot.{id}" for id in names.values() if id != "cards")
    )
    files = pack_of(tmp_path, LOOT + uses, "name,price\n" + "".join(f"{n},1\n" for n in names))
    assert list(cards_of(files)) == list(names.values())


def test_a_duplicate_names_both_rows(tmp_path):
    found = only_fault(pack_of(tmp_path, LOOT, "name,price\nAce ♠,1\n\nRope,1\nace ♥,2\n"))
    assert found.message == "row 5, column A (name): rows 2 and 5 are both called `ace`"
    assert [span.coordinates for span in found.related] == [(2, 1)]


@pytest.mark.parametrize("saved", [str, as_workbook])
@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        (LOOT, "name,price\nRope,cheap\n", ("bad-cell", 2, 2)),
        (LOOT, 'name,price\nRope,"1,000"\n', ("bad-cell", 2, 2)),
        (LOOT, "name,price\nRope,1.000\n", ("bad-cell", 2, 2)),
        (LOOT, "name,price\nRope,3-Jan\n", ("date-cell", 2, 2)),
        (LOOT, "name,price\nRope,=1+1\n", ("bad-cell", 2, 2)),
        (LOOT, "name,price\nRope," + "9" * 40 + "\n", ("bad-cell", 2, 2)),
        (LOOT, "name,suit,price\nRing,,1\nRope\n", ("missing-field", 3, 3)),
        (LOOT, "name,suit\nRing,cups\nRope,cups\n", ("missing-field", 1, 1)),
        (LOOT, "name,price,suit\nRope,1,swords\n", ("unknown-name", 2, 3)),
        (LOOT, "name,price,cursed\nRope,1,maybe\n", ("bad-cell", 2, 3)),
        (LOOT, "name,price,copies\nRope,1,-1\n", ("out-of-range", 2, 3)),
        (LOOT, "name,price,Market price\nRope,1,2\n", ("duplicate-name", 1, 3)),
        (LOOT, "name,price,colour\nRope,1,red\nRing,1,red\n", ("unknown-column", 1, 3)),
        (LOOT, "name,price,\nRope,1,red\nRing,1,red\n", ("unknown-column", 2, 3)),
        (LOOT, "name,price\n,1\n", ("bad-cell", 2, 1)),
        (LOOT, "name,price\n♠,1\n", ("bad-cell", 2, 1)),
        (LOOT, "id,price\n12,1\n", ("bad-cell", 2, 1)),
        (LOOT, "price\n12\n", ("missing-field", 1, 1)),
        (LOOT, "Rope,12\n", ("missing-field", 1, 1)),
        (FOES, "name,most\nRat,0\n", ("out-of-range", 2, 2)),
        (FOES, "name,most,damage\nRat,1,2d6r1\n", ("bad-dice", 2, 3)),
        (FOES, 'name,most,traits\nRat,1,"webs, wings"\n', ("unknown-name", 2, 3)),
        (FOES, "name,most,copies\nRat,1,2\n", ("unknown-column", 1, 3)),
    ],
)
def test_a_mistake_has_its_row_and_column(rules, text, expected, saved, tmp_path):
    assert faults(pack_of(tmp_path, rules, saved(text))) == [expected]


def test_hints_guess_at_a_heading_and_a_value(tmp_path):
    files = pack_of(tmp_path, LOOT, "name,price,curse,suit\nRope,1,,Gold cons\n")
    found = without_unused(check_files([files]))
    assert [it.hint for it in found] == ["did you mean `cursed`?", "did you mean `Gold coins`?"]
    assert [it.fix for it in found] == [None, None]


def test_a_comment_on_the_line_that_names_the_file_allows_a_warning(tmp_path):
    text = "name,price,notes # allow: unknown-column\nRope,1,a\n"
    assert faults(pack_of(tmp_path, LOOT, text)) == [("unknown-column", 1, 3)]
    assert faults(pack_of(tmp_path, LOOT.rstrip() + " # allow: unknown-column\n", text)) == []


def test_mixed_letters_are_told_once_and_of_the_text(tmp_path):
    assert faults(pack_of(tmp_path, LOOT, "name,price\nМeчта,1\n")) == [("mixed-letters", 2, 1)]


def test_an_unknown_deck_is_one_mistake(tmp_path):
    found = only_fault(pack_of(tmp_path, LOOT.replace("in loot", "in lot"), CARDS))
    assert (found.code, found.hint) == ("unknown-name", "did you mean `loot`?")


def test_a_row_gets_its_actions_from_extend(tmp_path):
    rules = """
    deck loot
      price: int
      action worth -> int
    end
    cards in loot from "FILE"
    extend card rope
      action worth
        return price * 2
      end
    end
    rule appraise -> int
      return draw(loot).worth()
    end
    """
    game = rules_in(pack_of(tmp_path, rules, "name,price\nRope,4\n")).new_game(1)
    assert game.run("appraise").value == 8


def test_homebrew_replaces_extends_removes_and_adds_rows():
    base = {
        "game.rules": LOOT.replace("FILE", "a.csv")
        + "rule prices -> list of int\n  return c.price for c in loot.cards sorted by c.price\nend",
        "a.csv": "name,price,rarity\nRope,1,x\nRing,2,x\nLamp,3,x\nMap,4,x\n",
    }
    homebrew = {
        "own.rules": """
        extend deck loot
          rarity: int = 0
        end
        replace card rope in loot
          price = 10
        end
        extend card ring
          price = 20
        end
        remove card lamp
        cards in loot from "a.csv"
        """,
        "a.csv": "name,price,rarity\nGem,30,2\n",
    }
    rules = Rules(load_files([InMemory(base, "base"), InMemory(homebrew, "own")]))
    assert list(rules.new_game(1).run("prices").value) == [4, 10, 20, 30]
