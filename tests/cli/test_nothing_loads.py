"""Whatever is named and loads nothing says so, in every command."""

import io
import os
from pathlib import Path

import pytest

import rulewright
from support import command, write_files

HEAD = "format: 1\nid: {}\nversion: 1.0.0\ntitle: A pack\nlanguage: {}\n"
HOMEBREW = {"pack.yaml": HEAD.format("hb", "en") + "extends:\n  base: any\n"}
TRANSLATION = {"pack.yaml": HEAD.format("hb", "fr") + "translates:\n  base: any\n"}
HOP = 'move hop "Hop"\n  say "Up."\nend\n'
SCENARIO = (
    "scenarios:\n  - name: goes\n    steps:\n      - run: go\n        expect: {status: done}\n"
)
PO = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\nmsgid "Go"\nmsgstr "{}"\n'

COMMANDS = [
    ["run", "base", "go"],
    ["odds", "base", "go"],
    ["simulate", "base", "go", "--trials", "5"],
    ["playtest", "base", "--games", "1", "--moves", "1"],
    ["diff", "base", "full"],
    ["play", "base"],
    ["sheet", "base"],
    ["show", "base"],
    ["export", "base", "log", "--save", "g.save"],
    ["test", "base"],
    ["check", "base"],
]


@pytest.fixture(autouse=True)
def base(monkeypatch):
    files = {
        "pack.yaml": HEAD.format("base", "en"),
        "a.rules": 'state n: int = 0\n\nmove go "Go"\n  n += 1\nend\n',
        "tests/go.yaml": SCENARIO,
    }
    write_files(Path("base"), files)
    manifest = HOMEBREW["pack.yaml"].replace("hb", "full")
    write_files(Path("full"), {"pack.yaml": manifest, "b.rules": HOP.replace("hop", "skip")})
    command("run", "base", "go", "--save", "g.save")
    monkeypatch.setattr("sys.stdin", io.StringIO(""))


def told(*arguments):
    finished = command(*arguments)
    return finished.status, finished.out + finished.err


@pytest.mark.parametrize("words", COMMANDS, ids=lambda words: words[0])
def test_every_command_tells_once_of_an_empty_homebrew(words):
    write_files(Path("hb"), HOMEBREW | {"moves.txt": HOP})
    status, text = told(*words, "--with", "hb")
    assert (status, text.count("nothing loads from this pack")) == (0, 1)
    assert "rename `moves.txt`" in text
    if words[0] != "play":
        found = command(*words, "--with", "hb", "--json").json["diagnostics"]
        assert [each["code"] for each in found] == ["not-a-pack"]


@pytest.mark.parametrize(
    "words", [["run", "base", "hop", "--with"], ["odds", "base", "hop", "--with"]]
)
def test_it_is_told_beside_the_failure_that_it_causes(words):
    write_files(Path("hb"), HOMEBREW | {"moves.txt": HOP})
    status, text = told(*words, "hb")
    assert (status, "nothing loads from this pack" in text) == (2, True)


@pytest.mark.parametrize(
    ("files", "hint"),
    [
        (HOMEBREW, "add a file"),
        (HOMEBREW | {"a.rules": ""}, "`a.rules`"),
        (HOMEBREW | {"a.rules": "\ufeff# soon\r\n", "start.yaml": "# soon\n"}, "`a.rules`"),
        (HOMEBREW | {"a.rules.txt": HOP}, "named `a.rules`"),
        (HOMEBREW | {"tests/go.yaml": SCENARIO}, "add a file"),
        (HOMEBREW | {"locale/fr.po": PO.format("Va")}, "`translates`"),
        (TRANSLATION, "locale/pt-BR.po"),
        (TRANSLATION | {"fr.po": PO.format("Va")}, "locale/pt-BR.po"),
        (TRANSLATION | {"locale/fr.po": PO.format("")}, "`locale/fr.po`"),
        ({"a.rules": ""}, "`a.rules`"),
        (HOMEBREW | {"a.rules": HOP, "unsaved.rules": "\r\n"}, "save it"),
    ],
)
def test_each_kind_of_empty_pack(files, hint):
    write_files(Path("hb"), files)
    found = command("run", "base", "go", "--with", "hb", "--json").json["diagnostics"]
    [only] = [each for each in found if each["code"] == "not-a-pack"]
    assert hint in only["hint"]


@pytest.mark.parametrize(
    "files",
    [
        HOMEBREW | {"a.rules": HOP, "notes.rules": "# ideas\n"},
        HOMEBREW | {"start.yaml": "n: 2\n"},
        HOMEBREW | {"tests/go.yaml": SCENARIO},
        TRANSLATION | {"locale/fr.po": PO.format("Va")},
    ],
)
def test_a_pack_that_brings_anything_is_not_warned_of(files):
    write_files(Path("hb"), files)
    assert "not-a-pack" not in [found.code for found in rulewright.load("hb").diagnostics]


@pytest.mark.parametrize(
    "words",
    [["check"], ["fmt"], ["show"], ["sheet"], ["run", "base", "go", "--with"], ["diff", "base"]],
)
def test_an_empty_rule_file(words):
    Path("blank.rules").touch()
    status, text = told(*words, "blank.rules")
    assert (status, "nothing loads from this file" in text) == (0, True)


@pytest.mark.parametrize("words", COMMANDS[:6], ids=lambda words: words[0])
@pytest.mark.parametrize("text", ["", "\ufeff# n: 2\r\n", "---\n"])
def test_every_command_tells_once_of_an_empty_state_file(words, text):
    write_files(Path(), {"party.yaml": text})
    status, said = told(*words, "--state", "party.yaml")
    assert (status, said.count("nothing loads from this file")) == (0, 1)
    if words[0] != "play":
        [found] = command(*words, "--state", "party.yaml", "--json").json["diagnostics"]
        assert (found["severity"], found["file"]) == ("warning", "party.yaml")


@pytest.mark.parametrize("words", COMMANDS[:6], ids=lambda words: words[0])
def test_an_empty_state_file_is_told_in_the_display_language(words):
    Path("party.yaml").touch()
    status, said = told(*words, "--state", "party.yaml", "--lang", "ru")
    assert (status, "party.yaml" in said, "nothing loads" in said) == (0, True, False)


@pytest.mark.parametrize(
    ("words", "status"), [(["hop"], 2), (["go", "--save", "new.save"], 0)], ids=["fails", "saves"]
)
def test_an_empty_state_file_is_told_however_the_run_goes(words, status):
    Path("party.yaml").touch()
    ended, said = told("run", "base", *words, "--state", "party.yaml")
    assert (ended, said.count("nothing loads from this file")) == (status, 1)


@pytest.mark.parametrize(("text", "after"), [("{}", 1), ("n: 4", 5)])
def test_a_state_file_that_is_not_blank_loads(text, after):
    write_files(Path(), {"party.yaml": text})
    found = command("run", "base", "go", "--state", "party.yaml", "--json").json
    assert (found["state"], found["diagnostics"]) == ({"n": after}, [])


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="no pipes by name")
@pytest.mark.parametrize(
    ("words", "key", "expected"),
    [
        (["run", "base", "go"], "state", {"n": 5}),
        (["run", "base", "go", "--save", "new.save"], "state", {"n": 5}),
        (["simulate", "base", "go", "--of", "n", "--trials", "3"], "values", {"5": 3}),
    ],
)
def test_a_state_from_a_pipe_is_not_used_up(words, key, expected):
    reading, writing = os.pipe()
    os.write(writing, b"n: 4\n")
    os.close(writing)
    found = command(*words, "--state", f"/dev/fd/{reading}", "--json").json
    os.close(reading)
    assert (found[key], found["diagnostics"]) == (expected, [])


@pytest.mark.parametrize(("entries", "codes"), [("50..60", ["no-history"]), ("-5", [])])
def test_a_stretch_of_the_log_with_nothing_in_it(entries, codes):
    found = command("export", "base", "log", "--save", "g.save", "--entries", entries, "--json")
    assert [each["code"] for each in found.json["diagnostics"]] == codes


def test_test_names_each_pack_that_has_no_scenarios():
    found = command("test", "base", "full", "--json").json
    assert found["passed"] == 1
    assert [(each["file"], each["message"]) for each in found["diagnostics"]] == [
        ("full", "there are no scenarios to run")
    ]


def test_fmt_says_that_there_is_nothing_to_format():
    write_files(Path("hb"), HOMEBREW | {"moves.txt": HOP})
    status, text = told("fmt", "hb")
    assert (status, "rename `moves.txt`" in text, "formatted already" in text) == (0, True, False)
