"""Zips as other systems make them, and members that must be refused."""

import stat
import unicodedata
import zipfile

import pytest

import rulewright
from rulewright.packs.files import Zip

MANIFEST = "format: 1\nid: p\nversion: 1.0.0\ntitle: T\nlanguage: en\n"
MOVE = "move m\nend\n"


class Unmarked(zipfile.ZipInfo):
    """A member whose name is in some encoding that the zip does not state."""

    def __init__(self, name, encoding):
        super().__init__(name)
        self.raw = name.encode(encoding)

    def _encodeFilenameFlags(self):
        return self.raw, self.flag_bits


@pytest.fixture
def zipped(tmp_path):
    def zipped(members):
        with zipfile.ZipFile(tmp_path / "p.zip", "w") as archive:
            for member, text in members.items():
                archive.writestr(member, text)
        return tmp_path / "p.zip"

    return zipped


@pytest.mark.parametrize(
    ("encoding", "stem"),
    [
        *(("cp866", s) for s in ["приёмы", "Ходы", "ХОДЫ", "мой ход 2", "бой", "игра", "МоиХоды"]),
        *(("cp932", s) for s in ["ルール", "技", "表", "ソース", "能力", "わざ", "技能", "ヤミ"]),
        ("cp437", "café"),
        ("utf-8", "бой"),
    ],
)
@pytest.mark.parametrize("slash", "/\\")
def test_names_from_windows(zipped, encoding, stem, slash):
    files = {f"{stem}/pack.yaml": MANIFEST, f"{stem}/{stem}/{stem}.rules": MOVE}
    path = zipped({Unmarked(n.replace("/", slash), encoding): text for n, text in files.items()})
    assert list(rulewright.load(path).moves) == ["m"]


@pytest.mark.parametrize(
    ("encoding", "stems"),
    [
        ("cp866", "z Ход бой игра ловушки мир ход"),
        ("utf-8", "z Ход бой игра ловушки мир ход"),
        ("cp932", "z あ か わざ ソース ルール"),
    ],
)
def test_files_keep_their_order_under_the_wrong_letters(zipped, encoding, stems):
    files = {f"{stem}.rules": f"move m{at}\nend\n" for at, stem in enumerate(stems.split())}
    path = zipped({Unmarked(name, encoding): files[name] for name in reversed(files)})
    assert list(rulewright.load(path).moves) == [f"m{at}" for at in range(len(files))]


def test_a_name_that_is_not_found_in_such_a_zip(zipped):
    files = {"pack.yaml": MANIFEST + "include: [карта.png]\n", "a.rules": MOVE}
    [found] = rulewright.check(zipped(files | {Unmarked("карта.png", "cp866"): ""}))
    assert (found.severity, "`rulewright pack`" in found.hint) == ("warning", True)


def test_names_are_composed(zipped):
    path = zipped({unicodedata.normalize("NFD", "a\\бойが.rules"): MOVE, "b.rules": ""})
    assert Zip(path).names() == ["a/бойが.rules", "b.rules"]


def test_a_zip_from_macos(zipped):
    files = {"бой/": "", "бой/й.rules": MOVE, "бой/._й.rules": "\0", "__MACOSX/a.rules": "\0"}
    path = zipped({Unmarked(unicodedata.normalize("NFD", n), "utf-8"): files[n] for n in files})
    assert list(rulewright.load(path).moves) == ["m"]


def test_wrapping_folders_with_a_note_beside_them(zipped):
    path = zipped({"./a/b/pack.yaml": MANIFEST, "./a/b/m.rules": MOVE, "README.txt": ""})
    assert Zip(path).names() == ["m.rules", "pack.yaml"]


def link():
    member = zipfile.ZipInfo("b.rules")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


@pytest.mark.parametrize(
    ("member", "words"),
    [
        ("../b.rules", "`../b.rules`, which leads out"),
        ("x/../../b.txt", "leads out"),
        ("..\\b.rules", "leads out"),
        ("/b.rules", "leads out"),
        ("C:\\b.rules", "leads out"),
        (link(), "`b.rules` in this zip is a link"),
        ("./a.rules", "twice"),
    ],
)
def test_members_that_are_refused(zipped, member, words):
    [found] = rulewright.check(zipped({"a.rules": MOVE, member: "x"}))
    assert (found.code, words in found.message) == ("unreadable", True)


@pytest.mark.parametrize("root", ["/", "./", ".", "\\", "//", ".\\"])
@pytest.mark.parametrize("folder", ["", "./", "p/"])
def test_an_entry_for_the_root_is_skipped(zipped, root, folder):
    path = zipped({root: "", f"{folder}pack.yaml": MANIFEST, f"{folder}a.rules": MOVE})
    assert list(rulewright.load(path).moves) == ["m"]


@pytest.mark.parametrize("marks", [stat.S_IFDIR << 16, 0x10])
def test_a_folder_needs_no_slash(zipped, marks):
    folder = zipfile.ZipInfo("p")
    folder.external_attr = marks
    assert Zip(zipped({folder: "", "p/a.rules": MOVE})).names() == ["a.rules"]
