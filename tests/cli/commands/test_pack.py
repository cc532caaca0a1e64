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


def sorted_out(folder):
    """The names in the zip, and those that are said to be left out."""
    report = command("pack", folder, "--out", "out.zip", "--json").json
    with zipfile.ZipFile("out.zip") as archive:
        assert archive.namelist() == report["files"]
    return report["files"], report["left_out"]


def include(patterns):
    with Path("delve/pack.yaml").open("a", encoding="utf-8") as manifest:
        manifest.write(f"include: {patterns}\n")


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
    assert sorted_out("delve")[1] == ["notes.txt"]
    Path("out.zip").unlink()
    include("[notes.txt]")
    finished = command("pack", "delve", "--out", "out.zip")
    assert (finished.status, Path("out.zip").exists()) == (1, False)
    assert "leads out of the pack" in finished.err


@pytest.mark.parametrize("out", ["delve/game.rules", "taken.zip"])
def test_a_wrong_place_leaves_nothing_behind(out):
    Path("taken.zip").mkdir()
    before = {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}
    assert command("pack", "delve", "--out", out).status == 2
    assert {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")} == before


OWN = ["README.md", "README.ru.md", "LICENSE", "licence.txt", "LICENSE-CC-BY-4.0.txt", "COPYING"]
OWN += ["schemas/state.schema.json", "locale/de.po", "more/extra.rules"]
PRIVATE = [
    *("gm-notes.txt", "rulebook.pdf", "friday.save", "log.md", "delve.html", "party.yaml"),
    *("start.yml", "old/start.yaml", "tests/notes.txt", "draft.po", "locale/old/de.po"),
    *("locale/de.mo", "schemas/keys.json", "README-secrets.md", "license-key.txt", "a.rules.txt"),
    *("notes/README.md", "inner/pack.yaml", "inner/a.rules", "old.zip"),
]


def test_only_the_parts_of_a_pack_are_packed_and_the_rest_is_named():
    before, _ = sorted_out("delve")
    write_files(Path("delve"), dict.fromkeys([*OWN, *PRIVATE], "# mine\n"))
    assert sorted_out("delve") == (sorted({*before, *OWN}), sorted(PRIVATE))
    said = command("pack", "delve").out
    assert all(f"`{name}`" in said for name in ("gm-notes.txt", "inner/", "tests/notes.txt"))


ART = ["art/a.png", "art/b.txt", "art/deep/c.png", "art/game.save", "art/x.zip", "map [1].png"]


@pytest.mark.parametrize(
    ("patterns", "added"),
    [
        ("art", ART[:3]),
        ("./art/", ART[:3]),
        ("[art/*.png]", ["art/a.png"]),
        ("[art\\deep]", ["art/deep/c.png"]),
        ('["**/*.png"]', ["art/a.png", "art/deep/c.png", "map [1].png"]),
        ('["map [1].png", art/game.save]', ["art/game.save", "map [1].png"]),
        ('["map [?].*"]', ["map [1].png"]),
        ("[]", []),
    ],
)
def test_include_adds_files(patterns, added):
    before, _ = sorted_out("delve")
    write_files(Path("delve"), dict.fromkeys(ART, "x"))
    include(patterns)
    assert sorted_out("delve") == (sorted(before + added), sorted(set(ART) - set(added)))
    assert packed("out.zip", "again.zip") == Path("out.zip").read_bytes()


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("../private.txt", "leads out"),
        ("art/../../private.txt", "leads out"),
        ("..\\private.txt", "leads out"),
        ("/private.txt", "leads out"),
        ("C:\\private.txt", "leads out"),
        ("mapp.png", "did you mean `map.png`"),
        ("art/*.jpg", "matches no file"),
        (".hidden", "never packed"),
    ],
)
def test_a_wrong_include_is_shown_at_its_line(pattern, words):
    write_files(Path(), dict.fromkeys(["private.txt", "delve/map.png", "delve/.hidden"], "x"))
    include(f"\n  - {pattern}")
    last = Path("delve/pack.yaml").read_text("utf-8").count("\n")
    for verb in ("pack", "check"):
        [found] = command(verb, "delve", "--json").json["diagnostics"]
        assert (found["line"], words in f"{found['message']} {found['hint']}") == (last, True)
    assert list(Path().glob("*.zip")) == []


@pytest.mark.parametrize("kind", ["photos", "no zip", "empty", "ours, with a file added"])
def test_a_file_that_we_did_not_write_is_replaced_only_by_force(kind):
    path, fresh = Path("photos.zip"), packed("delve")
    path.write_bytes({"no zip": b"mine", "ours, with a file added": fresh}.get(kind, b""))
    if kind not in ("no zip", "empty"):
        with zipfile.ZipFile(path, "a") as archive:
            archive.writestr("zoo.jpg", "a photo")
    before = path.read_bytes()
    finished = command("pack", "delve", "--out", path)
    assert (finished.status, path.read_bytes(), "--force" in finished.err) == (2, before, True)
    assert command("pack", "delve", "--out", path, "--force").status == 0
    assert path.read_bytes() == fresh


def test_its_own_earlier_zip_is_replaced():
    before = packed("delve")
    write_files(Path("delve"), {"more.rules": "move more\nend\n"})
    assert packed("delve") != before
