"""Dice, tables, presets, hooks and abilities. Each text is what the rule beside it says."""

import re

import pytest

import rulewright
from rulewright.sheet import build, page_html
from sheet.test_wording import outline
from support import EXAMPLES, rules_of, write_files

TABLE = """
enum Effect "Effect"
  limited "Limited", standard "Standard", great "Great"
end
state gold "Gold": 0..99 = 5
state luck "Luck": int = 0
state effect "Effect": Effect = standard
state ticks: hidden int = 0
entity Hero "Hero"
  most "Most": 1.. = 6
  hp "Health": 0..most = most
  weapon "Weapon": dice = 1d6
  feats "Feats": list of ability
end
preset ogre "Ogre" of Hero
  most = 30
end
event dawn "Dawn"
table loot "Loot"
  "coin" weight 2
  "gem"
end
"""
DARE = """
check dare "Dare" (bonus "Bonus": int = 0)
  match 2d6 + bonus
  case 7+: outcome hit "Hit"
  case 6-: outcome miss "Miss"
  end
end
"""


def sheet(text, modules=(), **how):
    return build(rules_of(TABLE + text, modules=modules), lang="en", **how)


def lines_of(pieces, id):
    return list(outline(next(piece for piece in pieces if piece.id == id).lines))


def told(body, more="", head=""):
    lines = sheet(f'move go "Go" {head}\n{body}\nend\n{more}').moves[0].lines
    return list(outline(line for line in lines if line.kind != "question"))


def rows(table):
    return [(row.key, row.text) for row in table.rows]


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("4d6kh3", "4d6kh3"),
        ("5d10cs>=8", "5d10cs>=8"),
        ("4dF + d%", "4dF + d%"),
        ("(luck)d(gold)", "[Luck] d[Gold]"),
        ("(luck)d10!!kh3", "[Luck] d10!!kh3"),
        ("2d(gold)kl1", "2d[Gold]kl1"),
        ("roll(h.weapon)", "Weapon"),
        ("roll(h.weapon) + 1", "a roll of Weapon + 1"),
        ("roll(1d8+2) * 2", "(1d8+2) × 2"),
    ],
)
def test_dice_are_as_written(dice, words):
    assert told(f"luck = {dice}", head="(h: Hero)") == [f"Roll {words} → Luck"]


def test_dice_that_are_not_yet_rolled_are_not_rolled():
    assert told("h.weapon = 2d6+3", head="(h: Hero)") == ["Weapon → 2d6+3"]


def test_two_spellings_of_the_same_dice_are_not_taken_to_differ():
    rule = "rule pay_for(d: dice, e: dice)\nif d == e\ngold += 1\nend\nend"
    assert told("pay_for(1d6, d6)", rule) == ["If 1d6 is d6:", "  Gold +1"]


def test_the_key_has_only_the_notation_that_is_used():
    made = sheet('move go "Go"\nluck = 4d6kh3\nend\nextend preset ogre\nweapon = 2d8!+1\nend')
    assert [example for example, _ in made.notation] == ["kh3, k3", "!, e6"]
    assert sheet('move go "Go"\nluck = 2d6\nend').notation == ()


def test_the_tables_of_the_oracle():
    made = build(rulewright.load(str(EXAMPLES / "oracle")), lang="en")
    weather, beast, encounter = made.tables
    assert (weather.dice, beast.dice, encounter.dice) == ("2d6", "d4", "d100")
    assert rows(weather) == [("2–6", "Rain"), ("7–9", "Fog"), ("10+", "[d4] days of sun")]
    assert rows(beast) == [("1–3", "wolves"), ("4", "boars")]
    assert rows(encounter)[1::2] == [
        ("41–75", "[2d4] [Beast]"),
        ("96–100", "The toll-keeper's ghost"),
    ]
    assert lines_of(made.moves, "travel")[:2] == ["Roll on “Weather”", "Roll 3d6cs>=5 → Good omens"]
    page = page_html(made)
    assert set(re.findall('href="#(.*?)"', page)) <= set(re.findall(' id="(.*?)"', page))
    assert 'href="#rule-encounter"' in page


def test_every_face_of_a_weighted_table_gives_the_row_that_is_printed():
    text = 'module more "More"\nextend table loot\n"sword" weight 3\n"map"\nend\nend'
    for modules, sides in (((), 3), (["more"], 7)):
        rules = rules_of(TABLE + text, modules=modules)
        (table,) = build(rules, lang="en", whole_box=True).tables
        ends = [([int(end) for end in row.key.split("–")], row.text) for row in table.rows]
        printed = [words for band, words in ends for _ in range(band[0], band[-1] + 1)]
        assert (table.dice, len(printed)) == (f"d{sides}", sides)
        assert printed == [rules.new_game(1).run("loot", dice=[n + 1]).value for n in range(sides)]
    assert [row.by for row in table.rows] == ["", "", "More", "More"]


def test_a_replaced_table_that_is_still_rolled_on_is_printed_too():
    text = """
        table omen "Omen" d66
          11-36: "{d6} and {d6} crows"
          41-66: roll(loot, 1)
        end
        module dark "Dark"
          replace table omen d6
            1, 3-6: original()
            2: "night"
          end
        end
    """
    _, new, old = sheet(text, ["dark"]).tables
    assert rows(new) == [("1, 3–6", "Roll on “Omen” as it was before this change"), ("2", "night")]
    assert (new.rows[0].rule, old.dice) == (old.id, "d66")
    assert rows(old) == [
        ("11–36", "[d6] and [d6] crows"),
        ("41–66", "Roll on “Loot”, adding 1 to its dice"),
    ]


def test_a_table_is_rolled_as_often_as_the_rule_rolls_it():
    table = 'table wage "Wage"\n1\n5\nend'
    assert told("let a = roll(wage)\ngold += a\nluck += a", table) == [
        "Roll on “Wage”",
        "Gold + the roll",
        "Luck + the roll",
    ]
    assert told("gold += roll(wage)", table) == ["Gold + a roll on “Wage”"]
    assert told('say "{2d4} {loot}"\nsay "{2d4} {loot}"') == ["[2d4] [Loot]"] * 2


def test_the_profiles_and_abilities_of_the_skirmish():
    made = build(rulewright.load(str(EXAMPLES / "skirmish")), lang="en")
    assert dict(made.presets[1].facts) == {
        "Side": "Foes",
        "Most hit points": "11",
        "Hit points": "11",
        "Armour": "12",
        "Damage": "1d8+1d4",
        "Traits": "Venom",
    }
    assert lines_of(made.abilities, "venom") == [
        "After “Attack”, when the holder makes it, on “Hit”:",
        "  Add to “Traits (Target)”: Poisoned",
    ]
    poisoned = made.abilities[2]
    assert poisoned.about == ("-2 to attack for two rounds.",)
    assert "“The round ends” has happened 2 times" in dict(poisoned.facts)["Lasts"]
    attack = lines_of(made.moves, "attack")
    assert attack[1] == "First, if anyone has these abilities: Pack tactics, Poisoned"
    assert attack[-1] == "Afterwards, if anyone has these abilities: Venom"
    assert "lasted" not in page_html(made).lower()


def test_a_profile_is_what_play_makes_under_a_module():
    text = """
        move go "Go"
          new ogre()
        end
        module grim "Grim"
          extend entity Hero
            replace most "Limit": 1..12 = 4
          end
          extend preset ogre
            weapon = 3d6
          end
        end
    """
    rules = rules_of(TABLE + text, modules=["grim"])
    (game := rules.new_game(1)).run("go")
    (id,) = game.session.cells["Hero"]
    played = {"Limit": "most", "Health": "hp", "Weapon": "weapon"}
    facts = dict(build(rules, lang="en").presets[0].facts)
    assert facts == {label: str(game.state[f"{id}.{name}"]) for label, name in played.items()}


def test_what_is_made():
    head = '(h "Twin": Hero, kind "Sort": preset of Hero)'
    assert told("new ogre(most = 6)\nnew kind()\ncopy(h)", head=head) == [
        "Add Ogre with Most 6",
        "Add Hero with the profile Sort",
        "Add a copy of Twin",
    ]


def test_whoever_is_acting_is_named():
    assert told("if acting != none\nacting.hp -= 1\nend", head="(h: Hero)") == [
        "If some Hero is making a move:",
        "  Health (the Hero who is making the move) −1",
    ]


def test_an_ability_with_a_handler_a_move_and_a_hook_for_everyone():
    made = sheet(
        DARE
        + """
        ability blessed "Blessed" of Hero
          lasts 1 dawn
          upon dawn
            self.hp += 1
          end
          move pray "Pray"
            gold += 1
          end
          before dare
            bonus += 1
          end
        end
        """
    )
    assert made.abilities[0].facts == (("Lasts", "until the next “Dawn”"), ("Moves", "Pray"))
    assert lines_of(made.abilities, "blessed") == [
        "Before “Dare”, whoever makes it, once for each holder:",
        "  Bonus +1",
        "Upon “Dawn”:",
        "  Health +1",
    ]
    assert lines_of(made.moves, "pray") == ["Only for a holder of “Blessed”.", "Gold +1"]
    assert lines_of(made.procedures, "upon-dawn") == [
        "These abilities act now, if anyone has them: Blessed",
        "Count down these abilities: Blessed",
    ]


def test_only_the_version_of_an_ability_that_is_in_force_is_told():
    text = """
        ability lucky "Lucky" of Hero
          before dare
            bonus += 1
          end
        end
        module plain "Plain"
          replace ability lucky "Charmed"
            after dare
              gold += 1
            end
          end
        end
    """
    made = sheet(DARE + text, ["plain"])
    assert lines_of(made.abilities, "lucky")[1:] == ["  Gold +1"]
    assert [x for x in lines_of(made.checks, "dare") if "abilities" in x] == [
        "Afterwards, if anyone has these abilities: Charmed"
    ]


def test_a_hook_on_a_check_is_in_each_move_that_uses_it_and_its_argument_is_not_folded():
    hooks = "before dare if luck > 2\nbonus += 2\nend\nafter dare on miss\nluck += 1\nend"
    assert told("on hit\ngold += 1", DARE + hooks, "uses dare(bonus = 1)") == [
        "Bonus = 1",
        "Before the roll:",
        "  If Luck is above 2:",
        "    Bonus +2",
        "Roll 2d6 + Bonus — Dare",
        "7+ Hit",
        "  Gold +1",
        "6− Miss",
        "Right after the roll, before the steps of its outcome, on “Miss”:",
        "  Luck +1",
    ]


def test_a_hook_on_a_move_that_changes_a_parameter_of_its_check_waits_for_the_roll():
    assert told("gold += 1", DARE + "before go\nbonus -= 1\nend", "uses dare")[:5] == [
        "Gold +1",
        "Bonus = 0 — unless another is given",
        "Before the roll:",
        "  Bonus −1",
        "Roll 2d6 + Bonus — Dare",
    ]


def test_a_check_changes_only_its_own_copy_of_a_parameter():
    hook, head = "before dare\nbonus += 2\nend", '(bonus "Bonus": int) uses dare'
    assert "Before the roll (a change to Bonus is for the roll only):" in told(
        "on hit\ngold += bonus", DARE + hook, head
    )
    shared = told("on hit\ngold += bonus", f"{DARE}{hook}\nbefore go\nbonus -= 1\nend", "uses dare")
    assert shared[1:5] == ["Before the roll:", "  Bonus −1", "Before the roll:", "  Bonus +2"]


PRICE = """
rule price(count: int) -> int
  return count * 2
end
move go "Go"
  gold -= price(3)
end
module dear "Dear"
  before price
    count += 1
  end
end
"""


def test_a_rule_with_a_hook_is_never_told_as_its_formula():
    made = sheet(PRICE, ["dear"])
    assert lines_of(made.moves, "go") == ["Gold − Price (with Count 3)"]
    assert lines_of(made.procedures, "price") == ["First:", "  Count +1", "Result: Count × 2"]
    assert made.procedures[0].lines[0].by == "Dear"


def test_the_hook_of_a_module_that_is_off_is_only_under_that_module():
    made = sheet(PRICE, whole_box=True)
    assert lines_of(made.moves, "go") == ["Gold −6"]
    assert lines_of(made.modules, "dear") == ["Before “Price”:", "  Count +1"]


def test_a_hooked_rule_that_gives_a_constant_still_has_its_effects():
    rule = "rule ready() -> bool\nreturn true\nend\nbefore ready\nluck += 1\nend"
    assert told("if ready()\ngold += 1\nend", rule) == ["Ready? If so:", "  Gold +1"]


def test_a_hook_that_has_no_words_leaves_a_mark():
    assert told("gold += 1", "before go\nrequire ticks > 0\nend") == [
        "First:",
        "  …",
        "Gold +1",
        "Further conditions apply.",
    ]
    assert told("gold += 1", "before go\nticks += 1\nend") == ["Gold +1"]


def test_the_part_of_a_hooks_condition_that_has_words_is_told():
    assert told("gold += 1", "after go if luck > 1 and ticks > 0\ngold += 2\nend")[1:] == [
        "Afterwards:",
        "  If Luck is above 1:",
        "    Gold +2 (sometimes)",
    ]


def test_a_value_is_kept_from_before_its_bound_falls():
    assert told("let had = h.hp\nh.most -= 2\nluck = had", head="(h: Hero)") == [
        "Value 1 = Health",
        "Most −2",
        "Luck → Value 1",
    ]


def test_a_value_is_kept_from_before_an_ability_ends():
    ability = 'ability warm "Warm" of Hero\nlasts 1 dawn\nend'
    lines = told("let had = size(h.feats)\nemit dawn\nluck = had", ability, "(h: Hero)")
    assert lines == ["Value 1 = the count of “Feats”", "Dawn", "Luck → Value 1"]


def test_the_record_has_the_bounds_in_force():
    text = 'module poor "Poor"\nreplace state gold "Coins": 0..3 = 1\nend\n'
    text += 'move go "Go"\ngold = 50\nend'
    made = sheet(text, ["poor"])
    coins, health = made.records[0].tracks[0], made.records[1].tracks[1]
    assert (coins.label, coins.boxes, coins.start) == ("Coins", ("0", "1", "2", "3"), "1")
    assert health.note == "kept from 0 to “Most”; starts at “Most”"
    assert lines_of(made.moves, "go") == ["Coins → 3"]
    assert sheet(text).records[0].tracks[0].note == "0–99; starts at 5"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("require effect >= standard", "Only if Effect is “Standard” / “Great”."),
        ("require not (standard < effect)", "Only if Effect is “Limited” / “Standard”."),
        ("effect += 1", "Move “Effect” up by 1 — Limited < Standard < Great"),
        ("effect = effect - luck", "Effect → Effect moved down by Luck"),
        ("luck = gold % 3", "Luck → the remainder when Gold is divided by 3"),
        ("luck = divide_up(gold, 2)", "Luck → Gold ÷ 2, rounded up"),
        (
            "for x in Hero sorted by [x.hp, x.most]\ngold += 1\nend",
            "For each Hero: — by “Health (each one)”, lowest first, then by “Most (each one)”",
        ),
        (
            "limit 1 per dawn for h, effect",
            "Uses until “Dawn”: 1 — counted for each combination of: Hero, Effect",
        ),
    ],
)
def test_a_smaller_form(body, words):
    assert told(body, head="(h: Hero)")[0] == words


def test_a_remainder_by_nought_is_not_worked_out():
    assert told("wrap(0)", "rule wrap(n: int)\nluck = 7 % n\nend") == [
        "Luck → the remainder when 7 is divided by 0"
    ]


def test_cards_from_a_spreadsheet_with_an_action_that_gives_a_value(tmp_path):
    rules = """
        deck gear "Gear"
          cost "Cost": int
          action bonus "Bonus" -> int
        end
        cards in gear from "gear.csv"
        extend card rope
          action bonus
            return cost + 1
          end
        end
        state luck "Luck": int = 0
        card lamp "Lamp" in gear
          cost = 2
          action bonus
            return luck + cost
          end
        end
    """
    cells = "id,name,about,copies,Cost\nrope,Rope,Fifty feet.,3,4\n"
    write_files(tmp_path, {"gear.rules": rules, "gear.csv": cells})
    made = build(rulewright.load(str(tmp_path / "gear.rules")), lang="en")
    rope = next(card for card in made.cards if card.id == "rope")
    assert (rope.about, rope.copies, rope.values) == (("Fifty feet.",), 3, (("Cost", "4"),))
    assert lines_of(made.cards, "lamp") == ["Bonus", "  Result: Luck + 2"]
    assert lines_of(made.cards, "rope") == ["Bonus", "  Result: 5"]


def test_users_text_stays_text():
    text = """
        table t "<x>1"
          "<x>2"
        end
        preset p "<x>3" of Hero
          about "<x>4"
        end
        ability a "<x>5" of Hero
          about "<x>6"
        end
        module m "<x>7"
          before dare
            say "<x>8"
          end
        end
    """
    page = page_html(sheet(DARE + text, ["m"]))
    assert "<x>" not in page
    assert set(re.findall(r"&lt;x&gt;(\d)", page)) == set("12345678")
