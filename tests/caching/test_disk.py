"""The cache folder: bounded, private, and never needed."""

import os
import pickle
from pathlib import Path

import pytest

from rulewright.caching import disk, keys, pickles


def keep(key, value):
    return disk.kept([key], lambda: value)


def test_a_result_is_made_once():
    assert [keep("a", 1), keep("a", 2), keep("b", 3)] == [1, 1, 3]


def test_inputs_cannot_run_together():
    assert [disk.kept(["ab", "c"], lambda: 1), disk.kept(["a", "bc"], lambda: 2)] == [1, 2]


def test_another_interpreter_has_its_own_results(monkeypatch):
    keep("a", 1)
    monkeypatch.setattr(keys, "interpreter", lambda: "another")
    assert keep("a", 2) == 2


@pytest.mark.parametrize("changed", ["package/checker/checker.py", "grammar/rules.lark"])
def test_the_interpreter_is_told_by_its_source_and_grammar(changed, monkeypatch):
    monkeypatch.setattr(keys, "__file__", "package/caching/keys.py")
    monkeypatch.setattr(keys, "data_folder", Path)
    Path(changed).parent.mkdir(parents=True)
    Path(changed).write_text("a")
    before = keys.interpreter.__wrapped__()
    Path(changed).write_text("b")
    assert keys.interpreter.__wrapped__() != before


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-3], lambda data: data.replace(b"first", b"worst")],
    ids=["empty", "cut short", "still a pickle"],
)
def test_a_damaged_entry_is_made_again(cache, damage):
    keep("a", "first")
    [entry] = cache.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [keep("a", "second"), keep("a", "third")] == ["second", "second"]


def test_an_entry_under_another_name_is_not_believed(cache):
    keep("a", 1)
    [first] = cache.iterdir()
    keep("b", 2)
    first.replace(*set(cache.iterdir()) - {first})
    assert keep("b", 3) == 3


def test_a_write_that_fails_leaves_nothing(cache, monkeypatch):
    def refuse(*_):
        raise OSError("read-only file system")

    monkeypatch.setattr(os, "replace", refuse)
    assert [keep("a", 1), keep("a", 2), list(cache.iterdir())] == [1, 2, []]


def test_a_file_in_the_place_of_the_folder(cache):
    cache.write_text("mine")
    assert [keep("a", 1), keep("a", 2), cache.read_text()] == [1, 2, "mine"]


@pytest.mark.parametrize("setting", ["off", ".cache"])
def test_a_relative_path_turns_it_off(setting, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_CACHE", setting)
    assert [keep("a", 1), keep("a", 2), os.listdir()] == [1, 2, []]


def test_a_folder_that_others_may_write_is_not_read(cache):
    keep("a", 1)
    cache.chmod(0o777)
    assert keep("a", 2) == 2


def test_the_longest_unused_make_way_and_other_files_stay(cache, monkeypatch):
    monkeypatch.setattr(disk, "MOST_BYTES", 500_000)
    keep("favourite", "kept")
    (cache / "notes.kept").write_text("mine")
    for number in range(30):
        for entry in cache.iterdir():  # the clock may be too coarse to order them
            os.utime(entry, (0, entry.stat().st_mtime - 1))
        assert keep("favourite", "lost") == "kept"
        keep(str(number), "x" * 50_000)
        assert sum(entry.stat().st_size for entry in cache.iterdir()) <= 500_000
    assert [keep("0", "lost"), (cache / "notes.kept").read_text()] == ["lost", "mine"]


@pytest.mark.parametrize("value", [len, Path("a"), keys.digest])
def test_only_our_data_classes_are_read(value):
    with pytest.raises(pickle.UnpicklingError):
        pickles.loads(pickle.dumps(value))
