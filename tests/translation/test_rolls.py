"""Tables, presets and abilities in another language, and texts that roll."""

import openpyxl
import polib
import pytest

from rulewright import load
from support import command, write_files

RULES = """
entity Fighter "Fighter"
  name: text
  hp: 0.. = 50
  traits: list of ability
end
state news: text = ""
preset ogre "Ogre" of Fighter
  about "Big."
  traits = [keen]
end
ability keen "Keen" of Fighter
  about "Sharp eyes."
  before fight if who == self
    bonus += 1
    say "{self} looks hard."
  end
end
table beast "Beast"
  about "By the road."
  "wolves" weight 3
  "boars"
end
table road d6
  1-2: "{d20} days"
  3-6: "{d20} {beast} and {d20} crows"
end
move travel
  news = roll(road)
  let foe = new ogre()
  fight(foe)
end
move fight(who: Fighter, bonus: int = 0)
  who.hp -= d20 + bonus
end
after fight
  say "{d2, select, 1 {Heads} other {Tails}}, {who}."
end
move tell
  say "{news} {Fighter}"
end
move track(beast: int = 7)
  say "{beast}, yes, {beast}"
end
"""
DAYS, FLOCK = "{d20} days", "{d20} {beast} and {d20} crows"
COIN, TRACK = "{d2, select, 1 {Heads} other {Tails}}, {who}.", "{beast}, yes, {beast}"
RUSSIAN = {
    "Ogre": "Огр",
    "Keen": "Зоркость",
    "{self} looks hard.": "{self} всматривается.",
    "wolves": "волки",
    "boars": "кабаны",
    DAYS: "{d20, plural, one {# день} few {# дня} many {# дней}}",
    FLOCK: "вороны ({d20#2}), а с ними {beast} ({d20})",
    COIN: "{who}: {d2, select, 1 {орёл} other {решка}}.",
    TRACK: "да, {beast}",  # a parameter here, and so no roll
}


@pytest.fixture
def pack(tmp_path):
    manifest = "format: 1\nid: road\nversion: 1.0.0\ntitle: Road\nlanguage: en\n"
    return write_files(tmp_path / "road", {"pack.yaml": manifest, "road.rules": RULES})


def translated(pack, words):
    file = polib.pofile(command("translate", pack, "ru", "--json").json["file"], wrapwidth=0)
    for entry in file:
        entry.msgstr = words.get(entry.msgid, "")
    file.save()
    return {entry.msgid: entry for entry in file}


def errors(pack):
    found = command("check", pack, "--json").json["diagnostics"]
    return [(it["code"], it["message"]) for it in found if it["severity"] == "error"]


def travel(pack, *dice):
    return command("run", pack, "travel", "--lang", "ru", "--dice", ",".join(map(str, dice))).out


def test_each_text_has_its_owner_and_line(pack):
    entries, lines = translated(pack, {}), RULES.split("\n")
    owners = {
        "preset ogre": ["Ogre", "Big."],
        "ability keen": ["Keen", "Sharp eyes.", "{self} looks hard."],
        "table beast": ["Beast", "By the road.", "wolves", "boars"],
        "table road": [DAYS, FLOCK],
        "after fight": [COIN],
    }
    for owner, texts in owners.items():
        own = [text for text, entry in entries.items() if entry.msgctxt == owner]
        assert [text for text in own if text != "road"] == texts  # which is an id
        for text in texts:
            ((file, line),) = entries[text].occurrences
            assert file == "road.rules" and f'"{text}"' in lines[int(line) - 1]
    assert "{d20#2}" in entries[FLOCK].comment and entries[DAYS].comment == "A row of a table"


def test_a_translation_moves_rolls_and_counts_them(pack):
    translated(pack, RUSSIAN)
    assert errors(pack) == []
    said = travel(pack, 3, 11, 4, 17, 10, 1)
    for words in (
        "вороны (17), а с ними кабаны (11)",
        "Огр всматривается.",
        "Зоркость",
        "Огр: орёл.",
    ):
        assert words in said
    assert "3 дня" in travel(pack, 1, 3, 10, 2)


@pytest.mark.parametrize("seed", range(5))
def test_one_seed_gives_one_game_in_two_languages(pack, seed):
    translated(pack, RUSSIAN)
    games = [load(pack, lang=lang).new_game(seed) for lang in ("en", "ru")]
    for _ in range(4):
        steps = english, russian = [game.run("travel") for game in games]
        dice = [[it.details["dice"] for it in step.events if it.kind == "roll"] for step in steps]
        assert dice[0] == dice[1] and len(dice[0]) >= 4
        assert games[0].state == games[1].state
        assert [it.text for it in english.events] != [it.text for it in russian.events]


@pytest.mark.parametrize(
    ("source", "words", "code", "told"),
    [
        (DAYS, "дни", "lost-placeholder", "lost `{d20}`"),
        (DAYS, "{d20} или {d20}", "unknown-placeholder", "more often"),
        (DAYS, "{d20#2}", "unknown-placeholder", "more often"),
        (DAYS, "{d12}", "unknown-placeholder", "no `{d12}`"),
        (DAYS, "{d20+1}", "unknown-placeholder", "no `{d20+1}`"),
        (DAYS, "{d20} {beast}", "unknown-placeholder", "no `{beast}`"),
        (DAYS, "{d20} {d6, select, other {}}", "unknown-placeholder", "no `{d6}`"),
        (DAYS, "{d20#0}", "bad-placeholder", "not a name"),
        (FLOCK, "{d20} {beast}", "lost-placeholder", "lost `{d20#2}`"),
        (FLOCK, "{d20#2} {d20#2} {beast}", "lost-placeholder", "lost `{d20}`"),
        (FLOCK, "{d20} {d20} {d20} {beast}", "unknown-placeholder", "more often"),
        (FLOCK, "{d20} {d20} {beast} {beast}", "unknown-placeholder", "more often"),
        (FLOCK, "{d20} {d20} {beast, plural, other {#}}", "bad-placeholder", "not a number"),
        (FLOCK, "{d20} {beast} {beast, select, wolves {{d20}} other {}}", "lost-placeholder", "#2"),
        (COIN, "{who}.", "lost-placeholder", "lost `{d2}`"),
        (TRACK, "{beast} {beast#2}", "unknown-placeholder", "no `{beast#2}`"),
    ],
)
def test_a_translation_cannot_change_what_is_rolled(pack, source, words, code, told):
    translated(pack, {source: words})
    ((found, message),) = errors(pack)
    assert found == code and told in message
    assert "11 boars and 17 crows" in travel(pack, 3, 11, 4, 17, 10, 1)
    assert "3 days" in travel(pack, 1, 3, 10, 2)


def test_a_saved_game_shows_what_was_rolled_in_either_language(pack, tmp_path):
    translated(pack, RUSSIAN)
    save = tmp_path / "game.db"
    assert command("run", pack, "travel", "--save", save, "--dice", "3,11,4,17,10,1").status == 0
    with load(pack, lang="ru").open_game(save) as game:
        shown = " ".join(event.text for event in game.run("tell").events)
    assert "вороны (17), а с ними кабаны (11)" in shown and "Огр" in shown


def test_the_sheet_and_the_odds_are_translated_too(pack):
    translated(pack, RUSSIAN)
    assert command("sheet", pack, "--lang", "ru", "--out", pack.parent / "road.html").status == 0
    sheet = (pack.parent / "road.html").read_text("utf-8")
    assert all(words in sheet for words in ("вороны (", "дней", "кабаны", "Огр", "Зоркость"))
    assert "d20#2" not in sheet
    assert "кабаны 25.00%" in " ".join(command("odds", pack, "beast", "--lang", "ru").out.split())


def test_the_rows_of_spreadsheets(pack):
    book = openpyxl.Workbook()
    for row in (["Foes"], [], ["Name", "About"], ["Cave troll", "Slow."]):
        book.active.append(row)
    book.save(pack / "foes.xlsx")
    rules = 'presets of Fighter from "foes.xlsx"\ntable find d2 from "finds.csv"\n'
    rules += "move meet\n  let foe = new cave_troll()\n  say roll(find)\nend\n"
    write_files(pack, {"more.rules": rules, "finds.csv": "Roll,Result\n1,Mud\n2,{d6} coins\n"})
    words = {"Cave troll": "Тролль", "{d6} coins": "монет: {d6}"}
    translated(pack, words)
    entries = translated(pack, words)  # again, which must keep them as they are
    assert [(entries[it].msgctxt, *entries[it].occurrences) for it in (*words, "Slow.")] == [
        ("preset cave_troll", ("foes.xlsx", "4")),
        ("table find", ("finds.csv", "3")),
        ("preset cave_troll", ("foes.xlsx", "4")),
    ]
    assert errors(pack) == [] and not any(entry.tcomment for entry in entries.values())
    said = command("run", pack, "meet", "--lang", "ru", "--dice", "2,5").out
    assert "Тролль" in said and "монет: 5" in said
