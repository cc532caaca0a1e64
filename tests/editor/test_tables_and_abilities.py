"""Dice, tables, presets, hooks and abilities in the editor."""

import pytest

from support import write_files

BASE = """
state era: 1..9 = 1
event dusk "Dusk"
entity Fighter
  name: text
  most "Most hit points": 1..
  hp: 0..most = most
  damage "Damage": dice
  traits "Traits": list of ability
end
preset ogre "Ogre" of Fighter
  about "Big."
  most = 30
  damage = 2d8+4
  traits = [keen]
end
ability keen "Keen" of Fighter
  about "Sharp eyes."
  lasts 2 dusk
end
table beast "Beast"
  "wolves" weight 3
  "boars"
end
table weather "Weather" 2d6
  2-6: "Rain"
  7-9: "Fog"
  10+: "{d4} days of sun"
end
move attack(attacker: Fighter, bonus: int = 0)
  if d20 + bonus > 10
    outcome hit "Hit"
  else
    outcome miss
  end
end
"""
MANIFEST = "format: 1\nid: arena\nversion: 1.0.0\ntitle: Arena\nlanguage: en\n"


@pytest.fixture
def file(tmp_path):
    return write_files(tmp_path, {"pack.yaml": MANIFEST, "base.rules": BASE}) / "more.rules"


def step(line):
    return f"move m(who: Fighter, kind: preset of Fighter, blow: dice)\n  {line}\nend\n"


def in_keen(lines):
    return f"ability a of Fighter\n  {lines}\nend\n"


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("‸", "table preset presets cards ability before after", "lasts weight"),
        ("replace ‸", "table preset ability state", "before"),
        ("state s: ‸", "dice ability preset Fighter", "ogre"),
        ("state s: preset of ‸", "Fighter", "dice ogre"),
        ("preset p of ‸", "Fighter", "ogre"),
        ("ability a of ‸\nend\n", "Fighter", "keen"),
        ("presets of ‸", "Fighter", "ogre"),
        ("replace preset ‸", "ogre", "keen Fighter"),
        ("remove ability ‸", "keen", "ogre"),
        ("extend table ‸", "beast", "attack"),
        ("replace state ‸", "era", "hp"),
        ("extend entity Fighter\n  replace ‸\nend\n", "most hp", "era has-lasted"),
        ("entity E\n  a: int\n  t: text\n  b: 0..‸\n  c: int\nend\n", "a era", "b c t"),
        ("entity E\n  a: int\n  b: int = ‸\n  c: int\nend\n", "a era", "b c"),
        ('table t\n  "a" ‸\nend\n', "weight", "ogre"),
        ('table t d6\n  1-6: "{‸}"\nend\n', "beast era", "attack"),
        ("table t\n  roll(‸\nend\n", "beast", "hit"),
        (step("say roll(‸"), "beast weather blow", ""),
        (step("say roll(beast, ‸)"), "era", "weather"),
        (step("say ‸"), "attack acting copy divide_up", "beast self"),
        (step('say "A {‸'), "beast who", "attack"),
        (step('refuse "A {‸}"'), "who", "beast"),
        (step("new ‸"), "Fighter ogre kind", "who keen"),
        (step("new ogre(damage = ‸"), "blow", "beast"),
        (step("who.‸"), "traits", "has-lasted"),
        (step("who.traits += ‸"), "keen", "ogre"),
        ("before ‸", "attack", "beast"),
        ("after attack ‸", "on if", "hit"),
        ("after attack on hit, ‸", "miss", "attack"),
        ("before attack if ‸", "attacker bonus", "outcome self"),
        ("after attack\n  say ‸\nend\n", "attacker outcome", "self"),
        ("preset p of Fighter\n  most = 1\n  ‸\nend\n", "hp damage about", "most has-lasted"),
        ("extend preset ogre\n  traits = [‸", "keen", "ogre"),
        (in_keen("‸"), "lasts before after upon move about", "table"),
        (in_keen("lasts 2 ‸"), "dusk", "attack"),
        (in_keen("before attack if ‸\n  end"), "self acting attacker", ""),
        (in_keen("upon dusk\n    self.‸\n  end"), "hp", "era"),
        (in_keen("move m\n    say ‸\n  end"), "self", ""),
    ],
)
def test_completion(editor, file, text, wanted, unwanted):
    offered = set(editor.complete(file, text))
    assert (set(wanted.split()) - offered, set(unwanted.split()) & offered) == (set(), set())
    assert not any(" of " in word for word in offered)


def test_tables_come_first_in_a_roll(editor, file):
    assert list(editor.complete(file, step("say roll(‸)")))[:2] == ["beast", "weather"]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        # 21 of the 1,296 rolls have three sixes, and the mean is 15869/1296.
        (step("say 4d6‸kh3"), "Keep the highest 3.|mean is 12.24.|- 18: 1.62%, at least 1.62%"),
        (step("say d20‸kl"), "Roll 1 die|Keep the lowest 1."),
        (step("say 1d‸8 + 2"), "1d8 + 2|mean is 6.50.|- 3: 12.50%, at least 100%"),
        (step("say d‸20 + era"), "mean is 10.50."),
        (step("say d‸6!"), "its highest face adds another die"),
        (step("say 2d‸10cs>=8"), "Count the dice that show >= 8.|- 2: 9.00%"),
        (step("say 4‸dF"), "from -1 to 1|- -4: 1.23%"),
        (step("say (era)d6k‸h1"), "Keep the highest 1."),
        (step('say "{2‸d6} rats"'), "mean is 7.00."),
        ('table t d‸66\n  11-66: "a"\nend\n', "digit by digit|mean is 38.50."),
        (step("say roll(be‸ast)"), "Beast|table beast|- wolves (75.00%)\n- boars (25.00%)"),
        (
            step('say "{wea‸ther}"'),
            "table weather 2d6|- 2-6: Rain (41.67%)|{d4} days of sun (16.67%)",
        ),
        ("module x\n  remove table be‸ast\nend\n", "- wolves (75.00%)"),
        (step("new og‸re()"), "preset ogre of Fighter|Big.|- Damage: 2d8+4|- Traits: Keen"),
        (step("who.traits += ke‸en"), "ability keen of Fighter\n  lasts 2 dusk|Sharp eyes."),
        (step("say who.h‸p"), "hp: 0..most = most"),
        ("entity E\n  top: 1..\n  n: 0..t‸op\nend\n", "top: 1.."),
        ("entity E\n  top: 1..\n  n: int = t‸op\nend\n", "top: 1.."),
        (step("say act‸ing"), "acting: optional Fighter"),
        (in_keen("upon dusk\n    say se‸lf\n  end"), "self: Fighter"),
        ("before att‸ack\nend\n", "move attack(attacker: Fighter"),
        ("after attack on h‸it\nend\n", "Hit|outcome hit"),
    ],
)
def test_hover(editor, file, text, wanted):
    said = editor.hover(file, text).text(markdown=False)
    assert [part for part in wanted.split("|") if part not in said] == [], said


def test_a_name_that_looks_like_dice_is_a_name(editor, file):
    said = editor.hover(file, step("let dF = era\n  say d‸F"))
    assert (said.signature, said.rows) == ("dF: 1..9", ())


def test_a_row_shows_all_its_forms(editor, file):
    row = "{d2, select, 1 {Heads} other {Tails}}"
    assert editor.hover(file, f'table ‸t\n  "{row}"\nend\n').rows == (f"{row} (100%)",)


def test_long_lists_are_cut_short(editor, file):
    rows = "".join(f'  "{n}"\n' for n in range(25))
    assert editor.hover(file, f"table ‸t\n{rows}end\n").rows[19:] == ("19 (4.00%)", "… and 5 more")
    assert len(editor.hover(file, step("say d‸%")).rows) == 20


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (step("say roll(be‸ast)"), ['table beast "Beast"']),
        (step('say "{be‸ast}"'), ['table beast "Beast"']),
        (step("new og‸re()"), ['preset ogre "Ogre" of Fighter']),
        ("before att‸ack\nend\n", ["move attack(attacker: Fighter, bonus: int = 0)"]),
        ("preset p of Fighter\n  h‸p = 1\nend\n", ["hp: 0..most = most"]),
        (in_keen("lasts 1 du‸sk"), ['event dusk "Dusk"']),
        (in_keen("upon dusk\n    say se‸lf\n  end"), ["ability a of Fighter"]),
        ("module x\n  replace state e‸ra: 1..3\nend\n", ["state era: 1..9 = 1"]),
        (
            "module x\n  replace state era: 1..3\nend\n" + step("say e‸ra"),
            ["state era: 1..9 = 1", "replace state era: 1..3"],
        ),
    ],
)
def test_definitions(editor, file, text, wanted):
    assert [it.source.line_text(it.line).strip() for it in editor.define(file, text)] == wanted


def test_the_rows_of_a_spreadsheet_are_known(editor, file):
    sheets = {
        "foes.csv": "name,most,damage\nImp,2,d4\nCave troll,40,3d6\n",
        "t.csv": "1,Mud\n2-4,Gold",
    }
    write_files(file.parent, sheets)
    head = 'presets of Fighter from "foes.csv"\ntable t d4 from "t.csv"\n'
    assert editor.complete(file, head + step("new ‸"))["cave_troll"].label == "Cave troll"
    assert "Most hit points: 40" in editor.hover(file, head + step("new cave‸_troll()")).rows
    rows = editor.hover(file, head + step("say roll(‸t)")).rows
    assert rows == ("1: Mud (25.00%)", "2-4: Gold (75.00%)")
    (row,) = editor.define(file, head + step("new cave‸_troll()"))
    assert (row.source.name, row.line) == (str(file.parent / "foes.csv"), 3)
    (sheet,) = editor.define(file, head.replace("t.csv", "t.c‸sv"))
    assert sheet.source.name == str(file.parent / "t.csv")


def test_outline(editor, file):
    text = 'presets of Fighter from "foes.csv"\ntable t d6 from "t.csv"\nextend preset ogre\nend\n'
    service, source, _ = editor.type(file, text + in_keen("after attack on hit, miss\n  end"))
    symbols = service.outline(source)
    assert [(it.name, it.detail, it.kind) for it in (*symbols, *symbols[-1].children)] == [
        ("presets of Fighter", "foes.csv", "spreadsheet"),
        ("t", "table", "table"),
        ("ogre", "extend preset", "preset"),
        ("a", "ability", "ability"),
        ("after attack on hit, miss", "", "event"),
    ]
