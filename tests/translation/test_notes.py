"""What a translator is offered: the order, the notes and the tool's own words."""

import polib

from rulewright.translation import players_words
from rulewright.translation.tool_words import files_of_words
from support import ROOT, command, write_files

RULES = """
enum Suit "Suit"
  cups "Cups"
  swords "Swords"
end
rule late "Late"
end
rule early "Early"
end
move first "First" (suit: Suit, n: int)
  early()
  say "{n, plural, one {# card} other {# cards}} of {suit}"
end
move second "Second"
  late()
end
"""


def entries(tmp_path, rules=RULES):
    manifest = "format: 1\nid: p\nversion: 1.0.0\ntitle: P\nlanguage: en\n"
    pack = write_files(tmp_path, {"pack.yaml": manifest, "a.rules": rules})
    file = polib.pofile(command("translate", pack, "pl", "--json").json["file"])
    return {it.msgid: it.comment.split("\n") for it in reversed(file)}, [it.msgid for it in file]


def test_a_rule_follows_the_first_move_that_calls_it(tmp_path):
    wanted = ["First", "Early", "Second", "Late"]
    assert [text for text in entries(tmp_path)[1] if text in wanted] == wanted


def test_notes_give_the_plural_forms_and_the_values_to_inflect(tmp_path):
    assert entries(tmp_path)[0]["{n, plural, one {# card} other {# cards}} of {suit}"] == [
        "Told to the players",
        "Plural forms: one (1), few (2, 3, 4…), many (0, 5, 6…).",
        "A select on {suit} can name: cups, swords.",
    ]


def test_the_tools_words_are_those_that_this_packs_players_see(tmp_path):
    notes, _ = entries(tmp_path)
    assert notes["Undo"] == ["One of Rulewright's own words", "In the page"]
    assert {"Choose {count}", "When {trigger}", "Abandon the move"} <= notes.keys()
    assert not {"discarded: {cards}", "Pass the device to {who}."} & notes.keys()
    assert not {"`{lang}` is not a language code", "Copy as scenario"} & notes.keys()


def test_each_word_and_file_that_is_listed_is_one_of_the_tools():
    groups = players_words.ALWAYS, players_words.WITH_DECKS, players_words.WITH_PLAYERS
    listed = {*players_words.NOT_FOR_PLAYERS, *(word for it in groups for word in it.others)}
    assert listed - files_of_words().keys() == set()
    package = ROOT / "interpreter" / "rulewright"
    assert [name for it in groups for name in it.files if not (package / name).exists()] == []
