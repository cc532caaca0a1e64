import pytest

from rulewright import PackError
from runtime.playing import fault, game, party


@pytest.mark.parametrize(
    ("condition", "change"),
    [
        ("all(h.wounds < 2 for h in Hero)", "Hero[1].wounds = 2"),
        ("total() < 2", "Hero[2].wounds = 2"),
        ("size(Hero) == 2", "delete Hero[1]"),
        ("size(Hero) == 2", 'let h = new Hero(name = "Cy")'),
        ("all(fame[h] == 0 for h in Hero)", "fame[Hero[1]] = 1"),
    ],
)
def test_a_move_that_breaks_an_invariant_fails_and_changes_nothing(condition, change):
    played = party(f"""state fame: int per Hero = 0; invariant sound "Sound": {condition}
    rule total() -> int; return sum(h.wounds for h in Hero); end
    move go; {change}; end""")
    before = played.state
    assert fault(played.run("go")) == "invariant"
    assert played.state == before


def test_an_invariant_may_be_broken_in_the_middle_of_a_move():
    played = game("""state n: int = 0; invariant zero "Zero": n == 0
    move up; n += 1; end; move go; up(); let a = ask "Q"; n -= 1; end""")
    assert played.run("go").status == "waiting"
    assert played.answer(True).status == "done"


def test_an_invariant_must_hold_at_the_start():
    with pytest.raises(PackError, match="Zero"):
        game('state n: int = 1; invariant zero "Zero": n == 0')
