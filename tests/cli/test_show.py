"""`rulewright list` and `rulewright show`."""

from support import ROOT, command


def test_list_has_every_bundled_pack_and_each_goes_by_its_id():
    ids = sorted(file.parent.name for file in ROOT.glob("rulesets/*/pack.yaml"))
    assert [pack["id"] for pack in command("list", "--json").json["packs"]] == ids
    assert [line.split()[0] for line in command("list").out.splitlines()] == ids
    assert [command("show", id, "--json").json["id"] for id in ids] == ids


def test_a_pack():
    lines = [" ".join(line.split()) for line in command("show", "delve").out.splitlines()]
    assert lines[:2] == ["Delve (delve 1.0.0)", "Languages: en"]
    assert {"make_camp Make camp", "finds Finds 4", "damp off Damp air"} <= set(lines)


def test_a_pack_as_json():
    told = command("show", "delve-house-rules", "--module", "damp", "--json").json
    assert {move["id"] for move in told["moves"]} == {"force_a_door", "make_camp", "listen"}
    assert [(module["id"], module["on"]) for module in told["modules"]] == [("damp", True)]


def test_a_move_with_its_extension():
    told = command("show", "delve-house-rules", "Force a door", "--json").json
    arguments = [(found["name"], found["required"]) for found in told["parameters"]]
    assert arguments == [("hero", True), ("bonus", False)]
    assert [found["id"] for found in told["outcomes"]] == ["strong", "weak", "miss"]
    assert [found["id"] for found in told["options"]] == ["noise", "splinters"]
    out = command("show", "delve-house-rules", "force_a_door").out
    assert "When: you put your shoulder" in out and "extend move force_a_door" in out


def test_a_rule_without_a_label():
    assert command("show", "delve", "hurt").out.startswith("rule hurt\n")


def test_a_language_that_the_pack_lacks_gets_a_notice():
    for arguments in (("show", "delve"), ("run", "delve", "make_camp")):
        finished = command(*arguments, "--lang", "ru")
        assert (finished.status, "Make camp" in finished.out) == (0, True)
        assert "[no-translation]" in finished.err
