"""What an editor is told at once: colours, and the errors that show in one file."""

import pytest

from rulewright.editor.service import Editor
from rulewright.packs.files import InMemory, shown_name
from rulewright.source import Source
from support import ROOT

BASE = """
state gold: int = 0
check dare(bonus: int = 0)
  let total = 2d6 + bonus
  match total
  case 7+: outcome hit
  case 6-: outcome miss
  end
end
"""


def opened(text, **others):
    files = InMemory({"a.rules": text} | {f"{name}.rules": it for name, it in others.items()})
    return Editor(files), Source(shown_name(files, "a.rules"), text)


def coloured(text):
    editor, source = opened(text)
    return [(text[it.start : it.end], it.colour) for it in editor.colours(source)]


def test_a_word_is_a_keyword_only_where_it_stands_as_one():
    assert coloured('rule check  # a "note"\n  let state = roll(2d6)\n  say "#{state}"\nend\n') == [
        ("rule", "keyword"),
        ("check", "title"),
        ('# a "note"', "comment"),
        ("let", "keyword"),
        ("roll", "call"),
        ("2d6", "number"),
        ("say", "keyword"),
        ('"#{state}"', "text"),
        ("{state}", "placeholder"),
        ("end", "keyword"),
    ]


def test_what_a_japanese_input_method_types_is_coloured():
    assert coloured("ｍｏｖｅ　休む　「休む」　＃注\nend\n")[:4] == [
        ("ｍｏｖｅ", "keyword"),
        ("休む", "title"),
        ("「休む」", "text"),
        ("＃注", "comment"),
    ]


def test_the_first_errors_know_the_names_of_other_files_and_not_their_mistakes():
    text = "move m uses dare\non hit\n  gold += totl\nend\n"
    editor, source = opened(text, b=BASE + "move n\n  nothing()\nend\n")
    [found] = editor.first_errors(source)
    assert (found.line, found.code, found.fix.text) == (3, "unknown-name", "total")


@pytest.mark.parametrize("folder", sorted((ROOT / "tests/cases").iterdir()), ids=lambda it: it.name)
def test_no_first_error_is_taken_back_by_the_whole_check(folder):
    for case in sorted(folder.glob("*.rules"))[:2]:
        text = case.read_text("utf-8")
        editor, source = opened(text)
        for found in editor.first_errors(source):
            assert f"# error: {found.code}" in source.line_text(found.line), (case.name, str(found))
