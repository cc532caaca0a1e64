"""A deck that is sound with no modules on is checked again for each module that bears on it."""

import pytest

from support import diagnostics_of

SOUND = """
deck halls
  spot room: text in rooms
end
deck rooms
  entry(letter: text)
end
card bare in rooms
  entry "A": say "Dust."
end
tile t in halls
  side west short
  side east short
  spot a: room("A")
  path west - a - east
end
"""


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ('card wet in rooms\nentry "A": say "Mud."\nend', set()),
        ('card wet in rooms\nentry "B": say "Mud."\nend', {"missing-entry"}),
        ('replace card bare in rooms\nentry "B": say "Mud."\nend', {"missing-entry"}),
        ("remove card bare", {"missing-entry"}),
        ("tile u in halls\nside west long\nside east long\npath west - east\nend", {"lonely-tile"}),
    ],
)
def test_a_module_that_is_off_is_checked_against_the_decks(change, expected):
    found = diagnostics_of(f"{SOUND}module extra\n{change}\nend\n")
    assert {fault.code for fault in found if fault.severity == "error"} == expected
