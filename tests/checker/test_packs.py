"""Names across packs, which one case file cannot show."""

from rulewright.packs.files import InMemory
from rulewright.testing.scenarios.checking import check_files
from support import without_unused


def pack(id, rules, base=None):
    manifest = f"format: 1\nid: {id}\nversion: 1.0.0\ntitle: {id}\nlanguage: en\n"
    manifest += f"extends:\n  {base}: '>=1.0'\n" if base else ""
    return InMemory({"pack.yaml": manifest, f"{id}.rules": rules})


def codes(*packs):
    return [found.code for found in without_unused(check_files(packs))]


BASE = pack("base", "state gold: int = 0\nmove act\nend\n")


def test_declaring_a_name_of_the_base_needs_replace():
    assert codes(BASE, pack("brew", "move act\nend\n", "base")) == ["needs-replace"]
    assert codes(BASE, pack("brew", "replace move act\nend\n", "base")) == []


def test_a_pack_cannot_name_what_its_sibling_declares():
    first = pack("first", "state luck: int = 0\n", "base")
    second = pack("second", "move pray\nluck += gold\nend\n", "base")
    assert codes(BASE, first, second) == ["other-pack"]


def test_two_packs_that_replace_one_move_are_both_named():
    brews = [pack(id, "replace move act\nend\n", "base") for id in ("first", "second")]
    [found] = check_files([BASE, *brews])
    assert found.code == "conflict"
    assert "`first`" in found.message and "`second`" in found.message
