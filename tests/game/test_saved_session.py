"""A saved game plays as a plain one does, and is the same after a restart."""

import random

import pytest

from rulewright import InputError, SaveError
from saves.small_game import rolled, small
from support import bundled, random_answer

PACKS = ["city-of-mist", "precious-junk", "ruined-city"]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game?#%41 ж.save"


def codes(raised):
    return [found.code for found in raised.value.diagnostics]


def told(step):
    return [(e.kind, e.text, e.level, e.hidden, e.line, e.details) for e in step.events]


@pytest.mark.parametrize("real_dice", [False, True])
@pytest.mark.parametrize("pack", PACKS)
def test_reopened_before_every_answer_it_matches_a_plain_game(pack, real_dice, file):
    """The plain game speaks Russian throughout. The saved one is played in the pack's language."""
    rules, russian = bundled(pack), bundled(pack, "ru")
    plain, chooser, expected = russian.new_game(5), random.Random(5), []
    with rules.open_game(file, 5) as game:
        plain.real_dice = game.real_dice = real_dice
    for _ in range(8):
        name = chooser.choice(sorted(rules.moves))
        step = plain.run(name)
        with rules.open_game(file) as game:
            game.run(name)
        while step.question:
            by_chance = step.question.kind in ("dice", "draw")
            answer = "" if by_chance else random_answer(step.question, chooser)
            with russian.open_game(file) as game:
                assert (game.question, game.state) == (plain.question, plain.state)
                assert told(game.step) == told(step)
                if answer is None:
                    plain.abandon(), game.abandon()
                    break
                step = plain.answer(answer)
                game.answer(answer)
        if step.status != "waiting":
            expected.append((name, step.status, step.outcome, step.value, told(step)))
    with rules.open_game(file) as game:
        game.speak("ru")
        kept = [entry for entry in game.log() if entry.status != "abandoned"]
        assert [(e.move, e.status, e.outcome, e.value, told(e)) for e in kept] == expected
        assert (game.state, game.notices) == (plain.state, [])
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("pack", PACKS)
def test_undo_and_redo_restore_every_state_exactly(pack, file):
    rules, chooser = bundled(pack), random.Random(2)
    with rules.open_game(file, 2) as game:
        states = [dict(game.session.cells)]
        for _ in range(60):
            if game.run(chooser.choice(sorted(rules.moves)), auto=True).status == "done":
                states.append(dict(game.session.cells))
        log = [(entry.number, told(entry)) for entry in game.log()]
        assert len(states) > 5
        for state in reversed(states[:-1]):
            assert game.undo().status == "undone"
            assert game.session.cells == state
    with rules.open_game(file) as game:
        assert (game.can_undo, game.session.cells) == (False, states[0])
        for state in states[1:]:
            assert game.redo().status == "done"
            assert game.session.cells == state
        assert not game.can_redo
        assert [(entry.number, told(entry)) for entry in game.log()] == log


def test_nothing_rewinds_the_generator(file):
    plain = small().new_game(3)
    expected = [rolled(plain.run("throw"))[0] for _ in range(6)]
    seen = []
    for act in ("jinx", "wager", "throw", "wrong answer", "throw", "throw"):
        with small().open_game(file, 3) as game:
            if act == "wrong answer":
                with pytest.raises(InputError):
                    game.run("wager", answers=[9])
                seen.append(expected[3])
                continue
            seen += rolled(game.run(act))
            game.abandon()
            if game.can_undo:
                game.undo()
    assert seen == expected


def test_a_refusal_keeps_the_redo_and_a_move_ends_it():
    game = small().open_game(None)
    [face] = rolled(game.run("throw"))
    game.undo()
    game.run("jinx")
    assert (game.redo().dice, game.state["total"]) == ([face], face)
    assert game.undo().move == "throw"
    game.run("tick")
    with pytest.raises(InputError) as raised:
        game.redo()
    assert codes(raised) == ["no-history"]
    assert [(e.number, e.status) for e in game.log()] == [(2, "refused"), (3, "done")]
    assert [e.status for e in game.log(undone=True)] == ["undone", "refused", "done"]


def test_a_stretch_of_the_log():
    game = small().open_game(None)
    for _ in range(5):
        game.run("tick")
    stretches = [game.log(2, 3), game.log(4), game.log(last=1), game.log(-2), game.log(9, 99)]
    assert [[e.number for e in log] for log in stretches] == [[2, 3], [4, 5], [1], [4, 5], []]


def test_an_entry_holds_what_the_move_was_given():
    game = small().open_game(None)
    game.run("wager", dice=[7], answers=[2, "yes"])
    [entry] = game.log()
    assert (entry.kind, entry.dice, entry.answers) == ("move", [7], [2, True])
    assert entry.events[0].file == "game.rules"


def test_nothing_else_changes_the_game_while_a_question_waits():
    game = small().open_game(None)
    game.run("tick"), game.run("wager")
    assert not game.can_undo
    for act in (game.undo, game.redo, lambda: game.correct("count", 5), lambda: game.run("tick")):
        with pytest.raises(InputError) as raised:
            act()
        assert codes(raised) == ["question-waiting"]
    game.abandon()
    assert (game.state["count"], game.step, game.log()[-1].status) == (1, None, "abandoned")


def test_a_correction_is_logged_and_can_be_undone(file):
    with small().open_game(file) as game:
        step = game.correct("ada.wounds", "2")
        assert [event.text for event in step.events] == ["Ada: wounds 0 → 2"]
        game.correct("Hero", {"bo": {"name": "Bo"}})
    with small().open_game(file) as game:
        assert (game.state["ada.wounds"], game.state["bo.name"]) == (2, "Bo")
        assert [e.arguments for e in game.log()] == [
            {"ada.wounds": 2},
            {"Hero": {"bo": {"name": "Bo"}}},
        ]
        assert [game.undo().kind, game.undo().kind] == ["correction"] * 2
        assert game.state == small().new_game().state


@pytest.mark.parametrize(
    ("path", "value", "code"),
    [
        ("ada.wounds", 4, "out-of-range"),
        ("ada.wounds", "many", "bad-value"),
        ("ada.wound", 1, "unknown-path"),
        ("", 1, "unknown-path"),
        ("ada", 1, "bad-value"),
        ("torches", 0, "invariant"),
    ],
)
def test_a_wrong_correction_changes_nothing(path, value, code):
    game = small().open_game(None, state={"total": 10**9})
    before = game.state
    with pytest.raises(InputError) as raised:
        game.correct(path, value)
    assert (codes(raised), game.state, game.log()) == ([code], before, [])


@pytest.mark.parametrize("text", ["'); DROP TABLE cells;--", "{x}\0\n", "\udcff \\udcff", "🎲"])
def test_a_players_text_comes_back_as_it_was(text, file):
    with small().open_game(file) as game:
        game.run("write", answers=[text])
    with small().open_game(file) as game:
        assert (game.state["note"], game.log()[0].answers) == (text, [text])


def test_seed_and_state_count_only_for_a_new_file(file):
    with pytest.raises(InputError):
        small().open_game(file, state={"count": "x"})
    assert not file.exists()
    small().open_game(file, 10**30, {"count": 4}).close()
    with small().open_game(file, 2, {"count": 9}) as game:
        assert (game.seed, game.state["count"]) == (10**30, 4)
    with pytest.raises(SaveError, match="closed"):
        game.run("tick")
