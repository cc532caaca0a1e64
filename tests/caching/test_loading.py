"""Whatever changes in a pack is seen at once, and what has not changed is not read again."""

import gc
import os
import subprocess
import sys
from pathlib import Path

import pytest

import rulewright
from rulewright.caching import memory
from rulewright.checker import checker
from rulewright.diagnostics import Report
from rulewright.loading.loaded import load_files
from rulewright.packs.finder import locate
from rulewright.source import Source
from rulewright.syntax import recovery
from rulewright.translation.display import choose_words
from support import ROOT, command, write_files

MANIFEST = "format: 1\nid: {0}\ntitle: {0}\nversion: 1.0.0\nlanguage: en\n"
PO = 'msgctxt "move act"\nmsgid "Act"\nmsgstr "{}"\n'


@pytest.fixture(autouse=True)
def packs(cache):
    files = {
        "base/pack.yaml": MANIFEST.format("base"),
        "base/bonus.rules": "state gold: int = 0\nrule bonus() -> int\n  return 1\nend\n",
        "base/start.yaml": "gold: 10\n",
        "top/pack.yaml": MANIFEST.format("top") + "extends:\n  base: any\n",
        "top/act.rules": 'move act "Act"\n  gold = gold + bonus()\nend\n',
        "top/locale/ru.po": PO.format("Ход"),
    }
    write_files(Path(), files)


def value():
    game = rulewright.load("top").new_game(1)
    game.run("act")
    return game.state["gold"]


def edit(name, old, new):
    """With the file's size and time as they were, so that only its content tells."""
    path = Path(name)
    before = path.stat()
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def faults(pack):
    return [(found.code, found.file) for found in rulewright.check(pack)]


@pytest.mark.parametrize(
    ("name", "old", "new", "after"),
    [
        ("top/act.rules", "+", "-", 9),
        ("base/bonus.rules", "return 1", "return 2", 12),
        ("base/start.yaml", "10", "20", 21),
    ],
)
def test_an_edit_is_seen(name, old, new, after):
    assert value() == value() == 11
    edit(name, old, new)
    assert value() == after


def test_files_that_come_and_go():
    assert value() == 11
    Path("top/more.rules").write_text("replace rule bonus() -> int\n  return 5\nend\n")
    assert value() == 15
    Path("base/start.yaml").unlink()
    assert value() == 5
    Path("top/more.rules").rename("top/more.old")
    assert value() == 1


def test_a_manifest_is_seen():
    assert faults("top") == []
    edit("top/pack.yaml", "base: any", "base: 2.0")
    assert faults("top") == [("base-version", "top/pack.yaml")]


def test_a_translation_is_seen():
    assert rulewright.load("top", lang="ru").moves == {"act": "Ход"}
    edit("top/locale/ru.po", "Ход", "Шаг")
    assert rulewright.load("top", lang="ru").moves == {"act": "Шаг"}


def test_words_chosen_before_the_table_is_laid_do_not_stand_for_those_after():
    entry = 'msgctxt "start motto"\nmsgid "Onward"\nmsgstr "Вперёд"\n'
    rules = "state motto: text\nmove cheer\n  say motto\nend\n"
    files = {"motto.rules": rules, "start.yaml": "motto: Onward\n", "locale/ru.po": entry}
    write_files(Path("top"), files)
    early = load_files([locate("top")])
    choose_words(early.program, early.packs, "ru")
    assert rulewright.load("top", lang="ru").new_game(1).run("cheer").events[-1].text == "Вперёд"


def test_a_new_title_finds_its_translation():
    Path("top/locale/ru.po").write_text('msgctxt "pack"\nmsgid "Peak"\nmsgstr "Пик"\n', "utf-8")
    assert "Пик" not in command("show", "top", "--lang", "ru").out
    edit("top/pack.yaml", "title: top", "title: Peak")
    assert "Пик" in command("show", "top", "--lang", "ru").out


def test_places_follow_the_working_folder_and_the_name(monkeypatch):
    Path("top/a.rules").write_text("state idle: int = 0\n")
    assert faults("top") == faults("top") == [("unused-name", "top/a.rules")]
    Path("top/a.rules").rename("top/b.rules")
    assert faults("top") == [("unused-name", "top/b.rules")]
    monkeypatch.chdir("top")
    assert faults(".") == [("unused-name", "b.rules")]


def test_a_kept_program_is_not_checked_again(monkeypatch):
    value()
    monkeypatch.delattr(checker, "analyse")
    assert value() == 11


def test_only_the_edited_file_is_parsed_again(monkeypatch):
    value()
    parsed, lines = [], recovery.logical_lines
    monkeypatch.setattr(recovery, "logical_lines", lambda s: parsed.append(s.name) or lines(s))
    edit("top/act.rules", "bonus()", "bonus((")
    assert faults("top") == faults("top") != []
    assert parsed == ["top/act.rules"]
    assert gc.isenabled()


def test_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(memory, "MOST_CHARACTERS", 2_500)
    read = []
    recall = memory.remembered(lambda source, report: read.append(source.name))
    for name in "abacab":  # there is room for two
        recall(Source(name, "x" * 1_000), Report())
    assert read == list("abcb")


def test_a_long_chain_of_calls():
    chain = [f"rule r{n}() -> int\n  return r{n + 1}()\nend\n" for n in range(1500)]
    Path("top/chain.rules").write_text("".join(chain) + "rule r1500() -> int\n  return 1\nend\n")
    assert value() == value() == 11


def test_a_second_run_says_the_same_and_imports_no_parser():
    def run():
        flags = ["-X", "importtime", "-m", "rulewright", "run", "top", "act", "--lang", "ru"]
        done = subprocess.run(
            [sys.executable, *flags, "--seed", "1"],
            env=os.environ | {"PYTHONPATH": str(ROOT / "interpreter")},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            check=True,
        )
        imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
        return done.stdout, imported & {
            "lark",
            "ruamel.yaml",
            "rulewright.translation.po",
        }

    (first, cold), (second, warm) = run(), run()
    assert "11" in first
    assert (second, len(cold), warm) == (first, 3, set())
