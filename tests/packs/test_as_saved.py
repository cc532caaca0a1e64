"""However people save a file or type a word, the result is that of the clean form."""

import re
import unicodedata

import pytest

import rulewright
from rulewright.cli.play.dialogue import meant
from rulewright.diagnostics import Report
from rulewright.packs.manifest import read_manifest
from rulewright.packs.yaml_tree import read_yaml, to_python
from rulewright.source import Source
from support import command, game_of, write_files

CLEAN = {
    "pack.yaml": 'format: 1\nid: p\nversion: 1.0.0\ntitle: "P: q"\nlanguage: ru\n',
    "ход 1.rules": """\
state мой: int
state name: text
move бой "Бой"
  match 2d6-1
  case 10+: outcome strong
  case 7-9: say "Твой ход, {name}"
  case 6-: outcome miss
  end
  мой += 1
end
""",
    "start.yaml": 'мой: -3\nname: "Зой, да"\n',
    "tests/a.yaml": """\
scenarios:
  - name: "a: b"
    steps:
      - run: бой
        dice: [4, 4]
        expect:
          says: ["ход, Зой"]
          state: {мой: -2, name: "Зой, да"}
""",
    "locale/en.po": """\
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

msgctxt "move бой"
msgid "Твой ход, {name}"
msgstr ""
  "Your turn, {name}"
""",
}


def outside_quotes(old, new):
    return lambda text: re.sub(f'("[^"]*")|{old}', lambda found: found[1] or new, text)


def quotes(marks):
    return lambda text: re.sub('"([^"]*)"', rf"{marks[0]}\1{marks[1]}", text)


HABITS = {
    "clean": lambda text: text,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: f"#\n{text}".encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "tabs to indent": lambda text: text.replace("  ", "\t"),
    "tabs between words": outside_quotes(r"(?<=[\w:,]) ", "\t"),
    "no-break spaces": outside_quotes(" ", "\xa0"),
    "ideographic spaces to indent": lambda text: text.replace("  ", "\u3000"),
    "ideographic spaces between words": outside_quotes(r"(?<=[\w:,]) ", "\u3000"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "spaced dash": lambda text: text.replace("7-9", "7 – 9"),
    "minus": outside_quotes(r"-(?=\d)", "−"),
    "full width": lambda text: text.replace("2d6-1", "２Ｄ６－２＋１").replace("4", "４"),
    **{die: lambda text, die=die: text.replace("2d6", die) for die in ("2D6", "2к6", "2д6")},
    **{marks: quotes(marks) for marks in ("“”", "„“", "«»", "「」")},
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("ending", [".rules", ".yaml", ".po"])
def test_a_pack_as_people_save_it(tmp_path, ending, habit):
    folder = tmp_path / "мой набор 遊び"
    for name, text in CLEAN.items():
        saved = HABITS[habit](text) if name.endswith(ending) else text
        data = saved if isinstance(saved, bytes) else saved.encode()
        write_files(folder, {name.replace("pack.yaml", "pack.yml"): data})
    rules = rulewright.load(folder, lang="en")
    game = rules.new_game()
    said = [event.text for event in game.run("бой", dice=[4, 4]).events if event.kind == "say"]
    assert (said, game.state["мой"]) == (["Your turn, Зой, да"], -2)
    assert command("test", folder, "--json").json["passed"] == 1


INSIDE = "a «b» “c” 「d」 7 – 9\xa0２Ｄ６\u3000−1"


@pytest.mark.parametrize("marks", ['""', "«»", "“”", "「」"])
def test_text_inside_quotes_stays_as_typed(marks):
    text = marks[0] + INSIDE + marks[1]
    game = game_of(f"state a: text = {text}\nstate b: text", f"b: {text}")
    assert game.state == {"a": INSIDE, "b": INSIDE}


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ('a: «b "c" #1»  # «d»', 'b "c" #1'),
        ("a: «b» and «c»", "«b» and «c»"),
        ("a: «b", "«b"),
        ('a: "«b»"', "«b»"),
        ("a: «b»\n  c", "«b» c"),
        ("a: b\n  «c»", "b «c»"),
        ('a: "b\n  c: «d»\n  e"', "b c: «d» e"),
        ("a: |\n  «b»\n", "«b»\n"),
        ("a:\n  - «b: c»\n  - d: «e»\n    f: g", ["b: c", {"d": "e", "f": "g"}]),
        ("a: [«b, c», \"d, «e»\", f «g», 'h, «i»']", ["b, c", "d, «e»", "f «g»", "h, «i»"]),
        ("a: [\n  «b, c»,\n  {d: «e»}\n]", ["b, c", {"d": "e"}]),
    ],
)
def test_yaml_quotes_count_only_around_a_whole_value(typed, value):
    assert to_python(read_yaml(Source("a.yaml", typed), Report())) == {"a": value}


ASKING = """
    enum Way
      мой "Кто-то свой"
      far
    end
    module damp
    end
    rule echo(n: int, way: Way, ns: list of int, note: text) -> text
      let face = d6
      let m = ask number "M?"
      let other = pick one of Way "Way?"
      let none_of = pick any of Way "Ways?"
      let picked = size(none_of)
      let free = ask text "Free?"
      return "{n} {way} {ns} {note} {face} {m} {other} {picked} {free}"
    end
    """
FREE = "«２д６ – １»"


@pytest.mark.parametrize(
    "way", ["мои\u0306", "«мой»", "「мой」", "“Кто–то\xa0свой”", "кто-то\u3000свой", "мо\xadй"]
)
def test_arguments_and_answers_are_folded_but_free_text_is_not(tmp_path, way):
    done = command(
        *("run", write_files(tmp_path, {"a.rules": ASKING}), "ｅｃｈｏ", "--json"),
        *("ｎ＝−３", f"way={way}", "ns=［７］", f"note={FREE}"),
        *("--dice", "４", "--seed", "−１", "--module", "ｄａｍｐ", "--lang", "ｅｎ"),
        *("--answer", "–2", "--answer", way, "--answer", "—", "--answer", FREE),
    )
    assert done.json["value"] == f"-3 Кто-то свой 7 {FREE} 4 -2 Кто-то свой 0 {FREE}"
    assert done.json["seed"] == -1


def test_option_numbers_typed_at_a_terminal_are_folded():
    game = game_of('rule r() -> list of text\n return pick any of ["a", "b", "c"] "?"\nend')
    question = game.run("r").question
    assert game.answer(meant(question, "１、\u3000３")).value == ["a", "c"]


def test_full_width_ids_in_a_manifest_are_the_plain_ones():
    text = "format: 1\nid: ｃａｖｅ\nversion: 1.0.0\ntitle: Ｃａｖｅ\nlanguage: ja\n"
    text += 'extends: {ｄｅｌｖｅ: "*"}\nmodules: [ｄａｍｐ]\n'
    found = read_manifest(Source("pack.yaml", text), Report())
    assert (found.id, found.bases[0].id, found.modules[0].text) == ("cave", "delve", "damp")
    assert found.title == "Ｃａｖｅ"
