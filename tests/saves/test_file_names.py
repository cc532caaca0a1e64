"""A save is the file that was named, whatever its name means in a URI."""

import os
import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from rulewright.saves.store import uri_of
from saves.small_game import small

posix = pytest.mark.skipif(os.name != "posix", reason="Windows allows no such names")


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\x.save"), "file:////nas/games/x.save"),
        (PureWindowsPath(r"C:\My games\#1.save"), "file:///C:/My%20games/%231.save"),
        (PurePosixPath("/games/100%?.save"), "file:///games/100%25%3F.save"),
    ],
)
def test_a_uri_has_no_host(path, uri):
    assert uri_of(path) == uri


@posix
def test_sqlite_takes_a_path_that_starts_with_two_slashes(tmp_path):
    with closing(sqlite3.connect(uri_of(PurePosixPath(f"/{tmp_path}/x")), uri=True)) as db:
        db.execute("CREATE TABLE t (x)")
    assert os.listdir(tmp_path) == ["x"]


@posix
@pytest.mark.parametrize(
    "name",
    ["a?mode=ro", "a#b", "100%", "%41", "%00", ":memory:", "file:a", "a b&c=d", "игра", "a\\b"],
)
def test_an_odd_name(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for count in (1, 2):
        with small().open_game(name) as game:
            game.run("tick")
            assert game.state["count"] == count
    assert os.listdir() == [name]


def test_only_the_file_is_given_to_sqlite_by_position(tmp_path, monkeypatch):
    """As Python 3.15 demands."""
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda file, **options: connect(file, **options))
    for _ in range(2):
        with small().open_game(tmp_path / "game.save") as game:
            assert game.run("tick").status == "done"
