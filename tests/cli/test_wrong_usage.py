"""A wrong word gets a message that names it and the nearest right one."""

import shlex
from pathlib import Path

import pytest

from support import command, write_files

DOOR = "run delve force_a_door hero=ada"
RUN_KEYS = {"status", "outcome", "value", "events", "question", "state", "diagnostics"}


@pytest.mark.parametrize(
    ("typed", "wrong", "right"),
    [
        ("chek delve", "chek", "`check`"),
        ("check dleve", "`dleve`", "`delve`"),
        ("test dleve", "`dleve`", "`delve`"),
        ("show first-move", "`first-move`", "`first-move.rules`"),
        ("show delve make_cmap", "`make_cmap`", "`make_camp`"),
        ("check delve --module dmap", "`dmap`", "`damp`"),
        ("check delve --lang 123", "`123`", "`en`"),
        ("test delve --only drak", "`drak`", "`dark`"),
        ("run delve", "NAME", "run --help"),
        ("run delve force_door", "`force_door`", "`force_a_door`"),
        ("run delve force_a_door ada", "`ada`", "`name=value`"),
        ("run delve force_a_door heor=ada", "`heor`", "`hero`"),
        ("run delve force_a_door hero=adda", "`adda`", "`ada`"),
        ("run dice.rules best_of dice=30", "`30`", "20"),
        ("run dice.rules best_of dice=3 lucky=maybe", "`maybe`", "`true`"),
        (f"{DOOR} hero=bo", "`hero`", "remove one"),
        (f"{DOOR} bonus=two", "`two`", "whole number"),
        (f"{DOOR} --with delve-house", "`delve-house`", "`delve-house-rules`"),
        (f"{DOOR} --no-module dmap", "`dmap`", "`damp`"),
        (f"{DOOR} --module damp --no-module damp", "`damp`", "remove one"),
        (f"{DOOR} --dice 7", "7", "nearest is 6"),
        (f"{DOOR} --dice 2d6", "`2d6`", "`3,4`"),
        (f"{DOOR} --dice 6,6 --draw torch", "`torch`", "`spare_torch`"),
        (f"{DOOR} --dice 3,3 --answer nois", "`nois`", "`noise`"),
        (f"{DOOR} --dice 3,3 --answer noise,splinters", "noise,splinters", "take 1"),
        (f"{DOOR} --dise 3", "--dise", "--dice"),
        (f"{DOOR} --seed x", "`x`", "whole number"),
        (f"{DOOR} --state absent.yaml", "absent.yaml", "check the spelling"),
        (f"{DOOR} --state typos.yml", "typos.yml", "`typo.yaml`"),
        (f"{DOOR} --state delve", "delve", "cannot be read"),
        (f"{DOOR} --state typo.yaml", "`torchs`", "`torches`"),
    ],
)
def test_wrong_usage(typed, wrong, right):
    write_files(Path(), {"typo.yaml": "torchs: 1"})
    text, data = command(*shlex.split(typed)), command(*shlex.split(typed), "--json")
    assert (text.status, text.out, data.status, data.err) == (2, "", 2, "")
    assert wrong in text.err and right in text.err
    [found] = data.json["diagnostics"]
    assert wrong in found["message"]
    assert not typed.startswith("run") or data.json.keys() >= RUN_KEYS


@pytest.mark.parametrize(
    ("arguments", "keys"),
    [
        (("run", "delve", "make_camp"), RUN_KEYS),
        (("test", "delve"), {"passed", "failed", "coverage"}),
        (("show", "delve"), {"diagnostics"}),
    ],
)
def test_a_faulty_pack_is_status_1_and_still_one_object(arguments, keys):
    write_files(Path("delve"), {"more.rules": "move\n"})
    finished = command(*arguments, "--json")
    assert (finished.status, finished.json.keys() >= keys) == (1, True)
    assert finished.json["diagnostics"][0]["file"] == "delve/more.rules"


def test_no_arguments_show_the_commands():
    finished = command()
    assert (finished.status, "\nCommands\n" in finished.err) == (2, True)


def test_an_empty_file_is_named_as_the_cause(tmp_path):
    (tmp_path / "empty.rules").touch()
    finished = command("run", tmp_path / "empty.rules", "sneak")
    assert (finished.status, "there are no rules here" in finished.err) == (2, True)
