"""`rulewright pack`."""

import os
import shutil
import zipfile
from pathlib import Path

import pytest

from support import command, write_files


def packed(folder, out="out.zip"):
    finished = command("pack", folder, "--out", out)
    assert finished.status == 0, finished.err
    return Path(out).read_bytes()


def test_times_order_permissions_and_clutter_do_not_change_the_bytes():
    files = sorted((p for p in Path("delve").rglob("*") if p.is_file()), reverse=True)
    other = write_files(Path("other"), {p.relative_to("delve"): p.read_bytes() for p in files})
    for path in other.rglob("*.rules"):
        os.utime(path, (10**9, 10**9))
        path.chmod(0o700)
    clutter = [".git/HEAD", ".DS_Store", "Thumbs.db", "game.rules~", "game.bak", "old.zip"]
    write_files(other, dict.fromkeys(clutter, "x"))
    assert packed("other") == packed("delve")


def test_it_does_not_pack_its_own_output():
    assert packed("delve", "delve/d.zip") == packed("delve", "delve/d.zip") == packed("delve")


def test_a_zip_packs_to_itself_and_serves_every_command():
    assert packed("delve", "d.zip") == packed("d.zip")
    shutil.rmtree("delve")
    lines = [
        "check d.zip",
        "test d.zip",
        "show d.zip",
        "run d.zip make_camp",
        "new mine --extends d.zip",
        "pack mine",
        "run d.zip mine_move --auto --with mine-0.1.0.zip",
    ]
    assert [command(*line.split()).status for line in lines] == [0] * len(lines)


def test_a_lone_file():
    packed("first-move.rules")
    with zipfile.ZipFile("out.zip") as archive:
        assert archive.namelist() == ["first-move.rules"]


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        ("move m\n  nothing()\nend\n", "unknown-name"),
        ("upon dusk\n  torches = 9\nend\n", "unexpected"),
    ],
)
def test_a_pack_that_is_faulty_or_fails_leaves_the_old_zip(rules, code):
    before = packed("delve")
    write_files(Path("delve"), {"z.rules": rules})
    finished = command("pack", "delve", "--out", "out.zip", "--json")
    assert (finished.status, finished.json["diagnostics"][0]["code"]) == (1, code)
    assert Path("out.zip").read_bytes() == before


def test_a_link_out_of_the_pack_is_not_packed():
    write_files(Path(), {"private.txt": "private"})
    Path("delve/notes.txt").symlink_to("../private.txt")
    finished = command("pack", "delve", "--out", "out.zip")
    assert (finished.status, Path("out.zip").exists()) == (1, False)
    assert "leads out of the pack" in finished.err


@pytest.mark.parametrize("out", ["delve/game.rules", "taken.zip"])
def test_a_wrong_place_leaves_nothing_behind(out):
    Path("taken.zip").mkdir()
    before = {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}
    assert command("pack", "delve", "--out", out).status == 2
    assert {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")} == before
