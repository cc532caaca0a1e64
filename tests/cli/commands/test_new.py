"""`rulewright new`."""

import json
import re
import shutil
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from rulewright.packs.finder import bundled
from support import command, write_files

BASES = [None, "delve", "first-move.rules", "crypt", "cookbook", "delve-house-rules"]


def works(*pack):
    report = command("test", *pack, "--json").json
    found = command("check", *pack, "--json").json["diagnostics"]
    return (found, report["passed"], report["failed"]) == ([], 1, 0)


def text(name):
    return Path(name).read_text("utf-8")


@pytest.mark.parametrize("base", [*BASES, *(pack.id for pack in bundled())])
def test_a_new_pack_is_clean_and_passes_its_scenario(base):
    made = command("new", "mine", *(["--extends", base] if base else []), "--json")
    assert (made.status, made.json["with"]) == (0, None)
    assert works("mine")


def test_the_move_suits_its_base():
    command("new", "lucky-break", "--extends", "delve")
    rules = text("lucky-break/moves.rules")
    assert re.search(r"^move lucky_break .* uses brave$", rules, re.M)
    assert re.findall(r"^on (\w+)", rules, re.M) == ["strong", "weak", "miss"]
    assert "with: {hero: ada}" in text("lucky-break/tests/moves.yaml")
    assert 'delve: ">=1.0.0, <2"' in text("lucky-break/pack.yaml")


def test_the_scenario_depends_on_the_rule():
    command("new", "mine", "--extends", "delve")
    write_files(Path("mine"), {"moves.rules": text("mine/moves.rules").replace("+= 1", "+= 2")})
    assert command("test", "mine", "--json").json["failed"] == 1


def test_a_check_that_cannot_be_played_gives_way_to_the_next():
    rules = """
        check shut
          refuse "Never."
          outcome never
        end
        check open
          require ask "Sure?"
          outcome fine
        end
        move one uses shut
        end
    """
    write_files(Path(), {"odd.rules": rules})
    command("new", "mine", "--extends", "odd.rules")
    assert "uses open" in text("mine/moves.rules")
    assert works("mine")


@pytest.mark.parametrize(
    "name", ["force-a-door", "Мои приёмы", "自作", "2024", "no", "a.b #1", "d6"]
)
def test_any_folder_name_will_do(name):
    assert command("new", name, "--extends", "delve").status == 0
    assert works(name)


@pytest.mark.parametrize("lang", ["ru", "ja", "en-GB", "es", "pt-BR", "no", "ar", "sr-Latn", "qaa"])
def test_the_language_is_the_one_asked_for(lang):
    command("new", "mine", "--extends", "delve", "--lang", lang)
    assert f"language: {lang}\n" in text("mine/pack.yaml")
    assert works("mine")
    marked = {"TODO" in it for it in re.findall('".*?"', text("mine/moves.rules"))}
    assert marked == {lang not in ("ru", "ja", "en-GB")}


def test_placeholders_are_in_the_next_language_of_the_locale(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "uk:ru")
    made = command("new", "mine", "--json").json
    assert (made["language"], made["placeholders"], works("mine")) == ("uk", True, True)
    assert re.search('move mine_move "TODO [А-я]', text("mine/moves.rules"))


def test_two_new_packs_load_together():
    assert [command("new", id, "--extends", "delve").status for id in ("one", "two")] == [0, 0]
    assert command("check", "delve", "--with", "one", "--with", "two").status == 0


def test_it_says_how_to_name_a_base_that_is_far_away():
    assert (
        "rulewright test far/mine --with delve"
        in command("new", "far/mine", "--extends", "delve").out
    )
    assert works("far/mine", "--with", "delve")


@pytest.mark.parametrize("taken", ["mine", "mine/moves.rules", "mine/notes.txt"])
def test_it_does_not_overwrite(taken):
    write_files(Path(), {taken: "precious"})
    assert command("new", "mine").status == 2
    assert (text(taken), Path("mine/pack.yaml").exists()) == ("precious", False)


def test_force_replaces_only_the_files_that_it_writes():
    write_files(Path("mine"), {"moves.rules": "old", "notes.txt": "precious"})
    assert command("new", "mine", "--force").status == 0
    assert (works("mine"), text("mine/notes.txt")) == (True, "precious")


def test_a_write_that_fails_is_taken_back():
    write_files(Path("mine"), {"tests": "a file"})
    assert command("new", "mine", "--force").status == 2
    assert [path.name for path in Path("mine").iterdir()] == ["tests"]


@pytest.mark.parametrize(
    "words", [["--extends", "nothing"], ["--extends", "delve"], ["--lang", "?"], ["--lang", "ua"]]
)
def test_wrong_usage_writes_nothing(words):
    assert (command("new", "far/delve", *words).status, Path("far").exists()) == (2, False)


def complaints(path, content=None):
    """What an editor finds: it follows the file's first line, and reads YAML with its own types."""
    named = re.match(r"# yaml-language-server: \$schema=(\.\.?/\S+)\n", text(path))
    schema = json.loads(text(Path(path).parent / named[1]))
    data = YAML(typ="safe").load(content or text(path))
    return [fault.validator for fault in Draft202012Validator(schema).iter_errors(data)]


def test_an_editor_finds_the_schemas_after_the_pack_is_sent():
    command("new", "mine", "--extends", "delve")
    command("translate", "delve", "de", "--out", "german")
    for name in ("mine", "german"):
        assert command("fmt", name).status == 0
        assert command("pack", name, "--out", "sent.zip").status == 0
        shutil.rmtree(name)
        shutil.unpack_archive("sent.zip", f"friend/{name}")
    for name in ("mine/pack.yaml", "mine/tests/moves.yaml", "german/pack.yaml"):
        path = f"friend/{name}"
        assert complaints(path) == []
        assert complaints(path, text(path) + "titel: x\n") == ["additionalProperties"]


def test_an_editor_accepts_what_we_read_as_text_or_as_empty():
    command("new", "mine")
    loose = text("mine/pack.yaml").replace("title: mine", "title: 1984")
    write_files(Path("mine"), {"pack.yaml": loose + "modules:\nlicence: true\n"})
    assert works("mine")
    assert complaints("mine/pack.yaml") == []


def test_a_pack_works_without_its_schemas():
    command("new", "mine")
    shutil.rmtree("mine/schemas")
    assert works("mine")


@pytest.mark.parametrize(("users", "chosen"), [(2, "plain"), (3, "fancy")])
def test_the_simplest_of_the_common_checks_is_used(users, chosen):
    rules = "check fancy\n  let x = 4d6\n  outcome fine\nend\n"
    rules += "check plain\n  let x = d6\n  outcome fine\nend\nmove easy uses plain\nend\n"
    rules += "".join(f"move hard_{n} uses fancy\nend\n" for n in range(users))
    write_files(Path(), {"two.rules": rules})
    command("new", "mine", "--extends", "two.rules")
    assert f"uses {chosen}" in text("mine/moves.rules")


def test_a_first_move_for_precious_junk_is_not_opposed():
    command("new", "mine", "--extends", "precious-junk")
    assert "uses count_check" in text("mine/moves.rules")
