"""Finding packs and their bases: manifests, folders, zips and links."""

import shutil
import zipfile
from pathlib import Path

import pytest

import rulewright
from support import command, write_files


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("RULEWRIGHT_PATH", raising=False)


def move(name):
    return f'move {name}\n  say "{name}"\nend\n'


def pack(place, version="1.0.0", more=""):
    id = Path(place).name
    manifest = f"format: 1\nid: {id}\nversion: {version}\ntitle: T\nlanguage: en\n{more}\n"
    return write_files(Path(place), {"pack.yaml": manifest, "a.rules": move(id)})


def moves(name, **options):
    return set(rulewright.load(name, **options).moves)


def codes(name, **options):
    return [found.code for found in rulewright.check(name, **options)]


@pytest.mark.parametrize(
    ("old", "new", "code", "line", "words"),
    [
        ("title", "titel", "unknown-key", 4, "did you mean `title`?"),
        ("title: T\n", "", "missing-key", 1, "`title`"),
        ("title: T", "title:", "bad-value", 4, "cannot be empty"),
        ("format: 1", "format: 2\nnew: 1", "format-too-new", 1, "newer Rulewright"),
        ("1.0.0", "2024-13-45x", "bad-value", 3, "`1.0.0`"),
        ("language: en", "language: Русский", "bad-value", 5, "`en`"),
        ("\n\n", "\nextends: base", "bad-value", 6, "base-pack"),
        ("\n\n", "\nextends: {base: ^1}", "bad-value", 6, "not a range"),
        ("\n\n", "\nmodules: [damp]", "unknown-module", 6, "`damp`"),
        ("\n\n", "\n$ref: other.json", "unknown-key", 6, "`$ref`"),
    ],
)
def test_a_faulty_manifest(old, new, code, line, words):
    file = pack("mine") / "pack.yaml"
    file.write_text(file.read_text().replace(old, new), "utf-8")
    [found] = rulewright.check("mine")
    assert (found.code, found.line, words in str(found)) == (code, line, True)


def test_default_modules():
    write_files(pack("mine", more="modules: [x]"), {"x.rules": f"module x\n{move('m')}end\n"})
    assert (moves("mine"), moves("mine", no_modules=["x"])) == ({"mine", "m"}, {"mine"})


@pytest.mark.parametrize(
    ("wanted", "fits"),
    [('">=1.9, <2"', True), ("1.10", True), ("1.*", True), ("any", True), ("1.1", False)],
)
def test_version_ranges(wanted, fits):
    pack("base", "1.10")
    assert codes(pack("mine", more=f"extends:\n  base: {wanted}")) == (
        [] if fits else ["base-version"]
    )


def test_a_missing_base():
    pack("base")
    [found] = rulewright.check(pack("mine", more="extends: {bsae: any}"))
    assert (found.code, found.line, found.hint) == ("missing-base", 6, "did you mean `base`?")


def test_bases_in_a_circle():
    pack("one", more="extends: {two: any}")
    pack("two", more="extends: {one: any}")
    assert codes("one") == codes(pack("own", more="extends: {own: any}")) == ["base-cycle"]


def test_a_base_among_the_packs_named():
    base, mine = pack("far/base"), pack("near/mine", more="extends: {base: any}")
    assert moves(mine, overlays=[base]) == {"base", "mine"}
    assert [command(verb, mine, base).status for verb in ("check", "test")] == [0, 0]


def test_the_search_path_serves_when_the_base_beside_does_not_fit(monkeypatch):
    pack("near/base", "1")
    write_files(pack("far/base", "2"), {"b.rules": move("newer")})
    monkeypatch.setenv("RULEWRIGHT_PATH", "far")
    assert moves(pack("near/mine", more="extends: {base: '>=2'}")) == {"base", "newer", "mine"}
    assert moves(pack("near/old", more="extends: {base: any}")) == {"base", "old"}
    assert moves("base") == {"base", "newer"}


def test_two_packs_with_one_id():
    assert codes(pack("a/same"), overlays=[pack("b/same")]) == ["conflict"]


def test_a_bare_file_builds_on_the_pack_being_run(monkeypatch):
    write_files(Path(), {"house.rules": "move house\n  base()\nend\n"})
    monkeypatch.chdir(pack("base"))
    assert moves(".", overlays=["../house.rules"]) == {"base", "house"}


def test_one_file_of_a_pack_loads_all_of_it():
    write_files(pack("mine"), {"x/y/z/b.rules": move("deep"), "draft.txt": move("draft")})
    assert moves("mine/x/y/z/b.rules") == moves("mine/pack.yaml") == {"mine", "deep"}
    assert moves("mine/draft.txt") == {"draft"}


def test_a_folder_that_is_not_a_pack():
    pack("shelf/mine")
    write_files(Path("notes"), {"game.rules.txt": move("m")})
    assert "`shelf/mine`" in rulewright.check("shelf")[0].hint
    assert "rename `game.rules.txt`" in rulewright.check("notes")[0].hint


def test_a_zip_as_a_pack_and_as_a_base():
    pack("src/base")
    shutil.make_archive("download", "zip", "src")
    with zipfile.ZipFile("download.zip", "a") as archive:
        archive.writestr("__MACOSX/base/._a.rules", b"\x00\x05\x16\x07")
    assert moves("download.zip") == {"base"}
    assert moves(pack("mine", more="extends: {base: any}")) == {"base", "mine"}


def test_a_broken_zip_and_an_oversized_one():
    Path("broken.zip").write_bytes(b"PK\x03\x04")
    with zipfile.ZipFile("big.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.rules", " " * 2_000_001)
    assert (codes("broken.zip"), codes("big.zip")) == (["unreadable"], ["too-large"])


@pytest.mark.parametrize(("link", "target"), [("b.rules", "../out/b.rules"), ("more", "../out")])
def test_a_link_out_of_the_pack_is_refused_unread(link, target):
    write_files(Path("out"), {"b.rules": "private words"})
    (pack("mine") / link).symlink_to(target)
    finished = command("check", "mine")
    assert (finished.status, "leads out of the pack" in finished.out) == (1, True)
    assert "private" not in finished.out
