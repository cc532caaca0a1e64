"""A deck's `require` holds every card to it, whichever pack or module has the card."""

import shutil

import pytest

import rulewright
from support import EXAMPLES, diagnostics_of, rules_of

DECK = """\
deck loot
  worth: int = 1
  require worth <= 9 else "{this_card} is worth {worth}."
  require size(loot.cards) <= 3
end
card ruby in loot
end
"""
TILES = """\
extend module sewers
  tile siphon in sewer_tiles
    side north long
    side south long
    spot chapel: room("C")
    path north - chapel - south
  end
  tile second_start in sewer_tiles
    side east short
    start grate: room("H")
    path grate - east
  end
end
"""


def unfit(found):
    return [(it.line, it.severity, it.message) for it in found if it.code == "unfit-card"]


@pytest.mark.parametrize(
    ("more", "line"),
    [
        ('card crown "Crown" in loot\n  worth = 12\nend\n', 8),
        ('module royal\n  card crown "Crown" in loot\n    worth = 12\n  end\nend\n', 9),
        (
            'card crown "Crown" in loot\nend\nmodule m\nextend card crown\nworth = 12\nend\nend\n',
            11,
        ),
    ],
)
def test_check_names_the_card_also_in_a_module_that_is_off(more, line):
    message = "`crown` does not fit `loot`: Crown is worth 12."
    assert unfit(diagnostics_of(DECK + more)) == [(line, "error", message)]


def test_one_that_names_no_card_is_about_the_whole_deck():
    found = diagnostics_of(DECK + "card coin in loot\n  copies 3\nend\n")
    assert unfit(found) == [(4, "error", "`loot` is not as it must be: `size(loot.cards) <= 3`")]


def test_a_game_still_opens_and_warns():
    rules = rules_of(DECK + "card crown in loot\n  worth = 12\nend\n")
    assert [(it.code, it.severity) for it in rules.notices] == [("unfit-card", "warning")]
    assert "crown" in rules.new_game().state["loot.pile"]


def test_sewer_tiles_need_an_exit_and_only_one_start(tmp_path):
    (homebrew := tmp_path / "tiles.rules").write_text(TILES)
    found = unfit(rulewright.check("ruined-city", overlays=[homebrew]))
    assert [(line, severity) for line, severity, _ in found] == [(2, "error"), (8, "error")]


def test_a_box_can_be_added_to_the_stand_ins(tmp_path):
    ignored = shutil.ignore_patterns("stand_ins.rules", "tests")
    assert (
        rulewright.check(shutil.copytree(EXAMPLES / "my-box", tmp_path / "box", ignore=ignored))
        == []
    )
