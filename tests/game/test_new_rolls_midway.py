"""A move that waits after each sort of roll, or inside a hook, is taken up again."""

import pytest

import rulewright
from runtime.playing import lines
from support import rules_of, write_files

RULES = """state got: text = ""; state n: int = 0; state harm: dice = 1d8+1d4
entity Hero; feats: list of ability; end
table beast; "wolves" weight 3; "{d4} boars"; end
table omen d66; 11-36: d6; 41+: 0; end
ability lucky of Hero; before act; n += d6; require ask "Use it?"; end; end
move act; STEP; require ask "Sure?"; end
"""
STEPS = [
    ("n = 4d6kh3", [1, 5, 3, 6], 14),
    ("n = d20kh", [17], 17),
    ("n = 2d6! * 100 + d6e6", [6, 2, 6, 1, 6, 4], 1510),
    ("n = 2d6ro1 + 4dF", [1, 3, 5, -1, -1, 0, 1], 7),
    ("n = (d4)d(2 * d4)", [2, 4, 8, 7], 15),
    ("n = roll(harm)", [7, 2], 9),
    ("n = roll(omen)", [2, 5, 4], 4),
    ('got = "{d6} {2d6} {d6} {1d4+1}"', [1, 2, 3, 4, 2], "1 5 4 3"),
    ('got = "{beast}, {beast}"', [4, 3, 1], "3 boars, wolves"),
]


def rules(step, *edits, start=None):
    text = RULES.replace("STEP", step)
    for old, new in edits:
        assert text.count(old) == 1
        text = text.replace(old, new)
    return rules_of(lines(text), start)


def result(game):
    return game.state["got"] or game.state["n"]


@pytest.mark.parametrize(("step", "dice", "expected"), STEPS)
def test_real_dice_are_asked_for_once_however_often_the_game_is_opened(
    tmp_path, step, dice, expected
):
    pack, faces = rules(step), list(dice)
    with pack.open_game(tmp_path / "g") as game:
        game.real_dice = True
        game.run("act")
    for _ in range(len(dice) + 1):
        with pack.open_game(tmp_path / "g") as game:
            assert game.notices == []
            if (question := game.question) is None:
                break
            if question.kind == "dice":
                game.answer([faces.pop(0) for _ in range(question.most)])
            else:
                game.answer(True)
    with pack.open_game(tmp_path / "g") as game:
        assert (result(game), game.log()[-1].dice) == (expected, dice)


@pytest.mark.parametrize(("step", "dice", "expected"), STEPS)
def test_a_new_roll_of_the_same_dice_does_not_take_the_old_faces(tmp_path, step, dice, expected):
    with rules(step).open_game(tmp_path / "g", 1) as game:
        game.run("act", dice=dice)
    added = 'let a = d20kh; let b = roll(harm) + 4d6kh3; say "{a}{b} {d6} {2d6} {d4} {1d4+1}"'
    with rules(f"{added}; {step}").open_game(tmp_path / "g") as game:
        assert [notice.hint for notice in game.notices] == ["every roll and answer is kept"]
        game.answer(True)
        assert result(game) == expected


def test_a_roll_in_a_text_keeps_its_faces_when_the_text_is_edited(tmp_path):
    with rules('got = "{d1000} men"').open_game(tmp_path / "g", 1) as game:
        game.run("act", dice=[777])
    with rules('got = "{2d1000} horses, {d1000} men"').open_game(tmp_path / "g") as game:
        game.answer(True)
        assert result(game).endswith(" horses, 777 men")


@pytest.mark.parametrize(
    "edits",
    [
        [],
        [("ability lucky of Hero", "ability blessed of Hero was lucky")],
        [('"Use it?"', '"Spend it?"')],
    ],
)
def test_a_move_waits_inside_the_hook_of_each_holder(tmp_path, edits):
    party = "Hero: {ada: {feats: [lucky]}, bo: {feats: [lucky]}}"
    with rules("n = n * 10", start=party).open_game(tmp_path / "g", 1) as game:
        game.run("act", dice=[6, 5], answers=[True])
    with rules("n = n * 10", *edits).open_game(tmp_path / "g") as game:
        assert not game.session.is_replayed
        assert game.answer(True).question.text == "Sure?"
        game.answer(True)
        assert result(game) == 110


def test_a_new_hook_does_not_take_the_roll_of_its_move(tmp_path):
    with rules("n += d1000").open_game(tmp_path / "g", 1) as game:
        game.run("act", dice=[777])
    hook = "before act; n += d1000; n = 0; end; move act"
    with rules("n += d1000", ("move act", hook)).open_game(tmp_path / "g") as game:
        game.answer(True)
        assert result(game) == 777


def test_a_text_that_is_no_formula_is_asked_for_again_once_dice_are_wanted(tmp_path):
    move = 'move act(harm: {}); require ask "Sure?"; end'
    with rules_of(lines(move.format("text"))).open_game(tmp_path / "g") as game:
        game.run("act", answers=["a lot"])
    with rules_of(lines(move.format("dice"))).open_game(tmp_path / "g") as game:
        assert game.question.wants_dice
        assert "a lot" in game.notices[0].hint


@pytest.mark.parametrize(("rows", "is_kept"), [("1,{d1000} men", True), ("1,Nobody", False)])
def test_a_roll_in_a_spreadsheet_belongs_to_its_table(tmp_path, rows, is_kept):
    def opened(first, second):
        tables = 'table men d1 from "men.csv"; table gold d1 from "gold.csv"'
        move = f'move act; {first}; got = roll(men); require ask "Sure?"; end'
        files = {
            "game.rules": lines(f'state got: text = ""; {tables}; {move}'),
            "men.csv": f"Roll,Result\n{second}\n",
            "gold.csv": "Roll,Result\n1,{d1000} coins\n",
        }
        return rulewright.load(write_files(tmp_path / "pack", files)).open_game(tmp_path / "g", 1)

    with opened('got = ""', "1,{d1000} men") as game:
        game.run("act", dice=[1, 777])
    with opened("say roll(gold)", rows) as game:
        said = [event.text for event in game.answer(True).events]
        assert "777 coins" not in said
        assert game.state["got"] == ("777 men" if is_kept else "Nobody")
