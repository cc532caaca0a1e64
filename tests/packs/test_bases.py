"""A fault between a pack and its base shows both ends."""

from pathlib import Path

import pytest

import rulewright
from support import write_files


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("RULEWRIGHT_PATH", raising=False)


def pack(folder, extends="", *, id=None, version="1.0", format=1):
    manifest = f"format: {format}\nid: {id or folder}\nversion: {version}\ntitle: T\nlanguage: en\n"
    manifest += f"extends: {{{extends}}}\n" if extends else ""
    return write_files(Path(folder), {"pack.yaml": manifest, "a.rules": ""})


def fault(name, **options):
    [found] = rulewright.check(name, **options)
    return found.code, *(span.place for span in (found.span, *found.related))


def test_a_base_outside_the_range():
    pack("base", version="2.0")
    assert fault(pack("a", "base: '<2'")) == ("base-version", "a/pack.yaml:6", "base/pack.yaml:3")


def test_a_base_in_a_newer_format_whatever_its_folder_is_called():
    pack("b", id="base", format=2)
    assert fault(pack("a", "base: any")) == ("format-too-new", "b/pack.yaml:1", "a/pack.yaml:6")


def test_the_missing_base_of_a_base():
    pack("b", "gone: any")
    assert fault(pack("a", "b: any")) == ("missing-base", "b/pack.yaml:6", "a/pack.yaml:6")


def test_a_circle_shows_only_its_own_links():
    pack("b", "c: any")
    pack("c", "b: any")
    assert fault(pack("a", "b: any")) == ("base-cycle", "b/pack.yaml:6", "c/pack.yaml:6")


def test_two_packs_with_one_id():
    twin = pack("b", id="a")
    assert fault(pack("a"), overlays=[twin]) == ("conflict", "b/pack.yaml:2", "a/pack.yaml:2")


def test_a_lone_file_is_a_base_by_its_stem_and_has_no_version():
    write_files(Path(), {"cave.rules": "move dig\nend\n"})
    assert list(rulewright.load(pack("a", "cave: any")).moves) == ["dig"]
    assert fault(pack("b", "cave: '>=1'")) == ("base-version", "b/pack.yaml:6", "cave.rules:1")
