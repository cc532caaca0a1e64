"""A diagnostic's fix gives back the text that was meant."""

import pytest

import rulewright
from support import command


def changed(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    return text.replace(old, new, 1)


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("moves.rules", "require torches", "require torchs"),
        ("moves.rules", "require torches", "requre torches"),
        ("moves.rules", "require torches", "require tоrches"),  # a Cyrillic о
        ("moves.rules", "on miss", "on mis"),
        ("moves.rules", ".reveal(", ".revael("),
        ("game.rules", "hero.wounds", "hero.wonds"),
        ("game.rules", "hero.wounds", "wounds"),
        ("game.rules", "{hero.name}", "{hero.nme}"),
        ("game.rules", "amount: int", "amount: number"),
        ("game.rules", "7-9", "8-9"),
        ("game.rules", "10+", "11+"),
        ("pack.yaml", "title", "titel"),
        ("start.yaml", "grit: 2", "gritt: 2"),
        ("tests/door.yaml", "force_a_door", "force_a_dor"),
        ("tests/door.yaml", "ada.wounds", "ada.wonds"),
    ],
)
def test_a_quick_fix_gives_back_the_right_text(editor, delve, name, right, wrong):
    file = delve / name
    text = changed(file, right, wrong)
    (found,) = editor.check(file, text)
    assert editor.applied(found.fix) == file.read_text("utf-8")


def test_a_translation_is_checked_and_fixed(editor, delve):
    assert command("translate", delve, "de").status == 0
    file = delve / "locale" / "de.po"
    head, _, tail = file.read_text("utf-8").partition("wounds}}.")
    right = (
        head
        + "wounds}}."
        + tail.replace('msgstr ""', 'msgstr "hero.nme "\n"{hero.name} {amount}"', 1)
    )
    wrong = right.replace('"{hero.name} {amount}"', '"{hero.nme} {amount}"')
    found = next(f for f in editor.check(file, wrong) if f.code == "unknown-placeholder")
    assert editor.applied(found.fix) == right


def test_a_former_name_is_fixed(editor, delve):
    text = "state spite: 0.. = 0 was grudge\nmove brood\n  spite += grudge\nend\n"
    (found,) = editor.check(delve / "new.rules", text)
    assert editor.applied(found.fix) == text.replace("+= grudge", "+= spite")


def test_a_wrong_form_does_not_rename_its_placeholder(editor, delve):
    text = "enum Mood\n  calm\nend\nmove m(mood: Mood)\n"
    text += '  say "{mood, select, clam {a} other {b}}"\nend'
    (found,) = editor.check(delve / "new.rules", text)
    assert (found.hint, found.fix) == ("did you mean `calm`?", None)


def test_what_a_player_typed_is_no_reason_to_edit_a_rule(delve):
    with pytest.raises(rulewright.InputError) as raised:
        rulewright.load(delve).new_game().run("force_a_dor")
    (found,) = raised.value.diagnostics
    assert (found.hint, found.fix) == ("did you mean `force_a_door`?", None)
