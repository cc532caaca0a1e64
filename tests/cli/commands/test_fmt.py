"""`fmt`: which files it writes, and which it leaves."""

import os
import stat
import zipfile
from pathlib import Path

import pytest

from rulewright import limits
from support import EXAMPLES, ROOT, command, write_files

UNTIDY = "move m «Ход»\r\nlet x=2д6".encode() + b"\r\nend"
TIDY = 'move m "Ход"\n  let x = 2d6\nend\n'.encode()
MANIFEST = "format: 1\nid: p\nversion: 1.0.0\ntitle:   P\nlanguage: en\n"
A, B = Path("p/a.rules"), Path("p/more/b.rules")


@pytest.fixture(autouse=True)
def pack(among_the_examples):
    write_files(Path("p"), {"pack.yaml": MANIFEST, "a.rules": UNTIDY, "more/b.rules": TIDY})


@pytest.mark.parametrize(
    "path",
    sorted([*(ROOT / "rulesets").glob("*/"), *EXAMPLES.glob("*/"), *EXAMPLES.glob("*.rules")]),
    ids=lambda path: path.name,
)
def test_what_is_bundled_is_formatted(path):
    done = command("fmt", "--check", path)
    assert done.status == 0, done.out + done.err


def test_only_untidy_rule_files_are_written():
    A.chmod(0o640)
    before = B.stat().st_ino
    done = command("fmt", "p", "p")
    assert (done.status, done.out) == (0, f"Formatted {A}\n1 file is formatted already.\n")
    assert (A.read_bytes(), stat.S_IMODE(A.stat().st_mode)) == (TIDY, 0o640)
    assert (B.stat().st_ino, Path("p/pack.yaml").read_text()) == (before, MANIFEST)
    assert sorted(os.listdir("p")) == ["a.rules", "more", "pack.yaml"]
    assert command("fmt", "p", "--check").status == 0


def test_check_names_the_files_and_writes_nothing():
    done = command("fmt", "p", "--check")
    assert (done.status, done.out.splitlines()[0]) == (1, f"Would format {A}")
    assert command("fmt", "p", "--check", "--json").json == {
        "changed": [str(A)],
        "unchanged": [str(B)],
        "diagnostics": [],
    }
    assert A.read_bytes() == UNTIDY


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_encoding_alone_is_a_reason_to_write(encoding):
    B.write_bytes(TIDY.decode().encode(encoding))
    assert (command("fmt", "p").status, B.read_bytes()) == (0, TIDY)


def test_naming_one_file_leaves_the_rest_of_its_pack():
    B.write_bytes(UNTIDY)
    assert command("fmt", B, "--json").json["changed"] == [str(B)]
    assert (A.read_bytes(), B.read_bytes()) == (UNTIDY, TIDY)


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"move m\nlet x=\nend", "syntax"),
        (b"move m\nlet x=y where z\nend", "syntax"),
        (b"move m\nstop", "missing-end"),
        ('move m "Дверь открыта"\nend'.encode("cp1251"), "encoding"),
    ],
)
def test_a_faulty_file_is_left_and_the_others_are_formatted(data, code):
    B.write_bytes(data)
    done = command("fmt", "p", "--json")
    assert [(found["file"], found["code"]) for found in done.json["diagnostics"]] == [
        (str(B), code)
    ]
    assert (done.status, A.read_bytes(), B.read_bytes()) == (1, TIDY, data)


def test_a_zip_can_only_be_checked():
    with zipfile.ZipFile("z.zip", "w") as archive:
        archive.writestr("a.rules", UNTIDY)
    checked = command("fmt", "z.zip", "--check", "--json")
    assert (checked.status, checked.json["changed"]) == (1, [os.path.join("z.zip", "a.rules")])
    refused = command("fmt", "p", "z.zip", "--json")
    assert (refused.status, refused.json["changed"], A.read_bytes()) == (2, [], UNTIDY)


@pytest.mark.parametrize(("link", "named"), [("p/c.rules", "p"), ("q/c.rules", "q/c.rules")])
def test_nothing_is_written_through_a_link_that_leads_out(link, named):
    outside = write_files(Path(), {"outside.rules": UNTIDY, "q/note": ""}) / "outside.rules"
    Path(link).symlink_to(outside.resolve())
    done = command("fmt", named)
    assert (done.status, "leads out of the pack" in done.err) == (1, True)
    assert (outside.read_bytes(), Path(link).is_symlink()) == (UNTIDY, True)


def test_a_link_within_the_pack_stays_a_link():
    A.rename("p/kept")
    A.symlink_to("kept")
    assert (command("fmt", "p").status, A.is_symlink(), A.read_bytes()) == (0, True, TIDY)


def test_a_read_only_file_is_left():
    A.chmod(0o444)
    done = command("fmt", "p")
    assert (done.status, "cannot be written" in done.err, A.read_bytes()) == (1, True, UNTIDY)


def test_a_failed_write_leaves_the_file_whole(monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    done = command("fmt", "p")
    assert (done.status, "No space left" in done.err, A.read_bytes()) == (1, True, UNTIDY)
    assert sorted(os.listdir("p")) == ["a.rules", "more", "pack.yaml"]


def test_a_file_is_not_grown_past_the_limit(monkeypatch):
    dense = b"state a:int=" + b"1+" * 100 + b"1"
    A.write_bytes(dense)
    monkeypatch.setattr(limits, "FILE_BYTES", 300)
    [found] = command("fmt", "p", "--json").json["diagnostics"]
    assert (found["code"], A.read_bytes()) == ("too-large", dense)
