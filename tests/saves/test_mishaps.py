"""Kills, full disks, other processes, and files that are not what they should be."""

import json
import os
import random
import signal
import sqlite3
import sys
import threading
from contextlib import closing

import pytest

import rulewright
from rulewright import InputError, SaveError
from rulewright.saves import store
from saves.small_game import python, small

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork, signals and resource limits")


@pytest.fixture
def file(tmp_path):
    with small().open_game(tmp_path / "game.save", 1) as game:
        for _ in range(3):
            game.run("tick")
    return tmp_path / "game.save"


def sql(file, script):
    with closing(sqlite3.connect(file)) as db:
        db.executescript(script)


def refusal(file, rules=None):
    """The code with which a file is refused. Nothing in its folder may change."""
    before = {path: path.read_bytes() for path in file.parent.iterdir()}
    with pytest.raises(SaveError) as raised:
        (rules or small()).open_game(file)
    assert {path: path.read_bytes() for path in file.parent.iterdir()} == before
    assert file.name in str(raised.value)
    return raised.value.diagnostics[0].code


def finish(process):
    out, _ = process.communicate(timeout=300)
    assert process.returncode == 0
    return json.loads(out)


KILLS = """
import json, os, random, time
signal, rounds, chooser, found = int(sys.argv[2]), int(sys.argv[3]), random.Random(1), []
for round in range(rounds):
    file = f"{sys.argv[1]}/{round // 10}.save"
    heard, tell = os.pipe()
    if not (child := os.fork()):
        try:
            os.write(tell, b">")
            game = rules.open_game(file)
            while True:
                if not game.question:
                    game.run("wager")
                game.answer(1 if game.question.kind == "number" else True)
                os.write(tell, b"." if game.question else b"!")
        finally:
            os._exit(0)
    os.close(tell)
    os.read(heard, 1)
    time.sleep(chooser.random() * (0.03 if round % 10 else 0.004))  # the first makes the file
    os.kill(child, signal)
    time.sleep(0.002)
    os.kill(child, 9)
    os.waitpid(child, 0)
    with open(heard) as pipe:
        acknowledged = pipe.read()
    hot = os.path.exists(file + "-journal")
    with rules.open_game(file) as game:
        log = game.log()
        half = game.question is not None and game.question.kind == "yes_no"
        assert game.state["count"] == len(log) + half
        assert game.question or not log or [game.state["total"]] == log[-1].dice
        found.append([len(acknowledged), 2 * len(log) + half, hot])
print(json.dumps(found))
"""


@posix
@pytest.mark.parametrize(("how", "rounds"), [("SIGKILL", 200), ("SIGINT", 30)])
def test_killed_at_random_moments_a_save_has_every_acknowledged_answer(how, rounds, tmp_path):
    found = finish(python(KILLS, tmp_path, int(getattr(signal, how)), rounds))
    before = 0
    for round, (acknowledged, answers, _) in enumerate(found):
        assert answers - (before if round % 10 else 0) in (acknowledged, acknowledged + 1)
        before = answers
    assert len(found) == rounds


@pytest.mark.parametrize("act", ["run", "answer", "undo", "correct"])
def test_after_ctrl_c_at_any_line_the_game_and_its_file_agree(act, file):
    def interrupt(frame, event, argument):
        nonlocal lines
        if not frame.f_code.co_filename.endswith(("saved.py", "store.py", "ledger.py")):
            return None
        if event == "line" and (lines := lines - 1) == 0:
            raise KeyboardInterrupt
        return interrupt

    rules, tracer = small(), sys.gettrace()
    arguments = {"run": ["throw"], "answer": [2], "undo": [], "correct": ["count", 99]}[act]
    with rules.open_game(file) as game:
        for at in range(1, 400, 7):
            game.run("wager" if act == "answer" else "tick")
            lines = at
            sys.settrace(interrupt)
            try:
                getattr(game, act)(*arguments)
            except KeyboardInterrupt:
                pass
            finally:
                sys.settrace(tracer)
            game.refresh()
            with rules.open_game(file) as other:
                assert (game.state, game.question) == (other.state, other.question)
            game.abandon()


@posix
def test_a_full_disk_refuses_the_move_and_loses_nothing(file):
    program = """
    import json, os, resource, signal
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    game, done = rules.open_game(sys.argv[1]), 3
    _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    found = []
    for room in (0, 5000, os.path.getsize(sys.argv[1]) + 9000):
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, most))
        try:
            while True:
                game.run("tick")
                done += 1
        except rulewright.SaveError as fault:
            found.append([fault.diagnostics[0].code, game.state["count"] - done])
        resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))
        game.run("tick")
        done += 1
    print(json.dumps([found, done]))
    """
    found, done = finish(python(program, file))
    assert found == [["save-failed", 0]] * 3
    with small().open_game(file) as game:
        assert game.state["count"] == len(game.log()) == done > 6


@posix
@pytest.mark.parametrize("file_mode", [0o666, 0o444])
def test_a_game_in_a_read_only_folder_can_be_read_but_not_played(file, file_mode):
    program = """
    import json, os
    rules.open_game(None).run("tick")  # so that nothing is left to import
    if os.getuid() == 0:  # whom no permission stops
        os.chroot(sys.argv[1]), os.chdir("/"), os.setuid(65534)
    else:
        os.chdir(sys.argv[1])
    game, found = rules.open_game("game.save"), []
    for act in (lambda: game.run("tick"), game.undo, lambda: rules.open_game("new.save")):
        try:
            act()
        except rulewright.SaveError as fault:
            found.append("read-only" in str(fault))
    print(json.dumps([found, game.state["count"], len(game.log())]))
    """
    before = file.read_bytes()
    file.chmod(file_mode), file.parent.chmod(0o555)
    try:
        assert finish(python(program, file.parent)) == [[True] * 3, 3, 3]
    finally:
        file.parent.chmod(0o755)
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], before)


def test_processes_that_make_and_play_one_file_keep_all_their_moves(tmp_path):
    program = """
    print(flush=True), input()
    with rules.open_game(sys.argv[1], 1) as game:
        print([game.run("tick") and small_game.rolled(game.run("throw"))[0] for _ in range(30)])
    """
    players = [python(program, tmp_path / "game.save") for _ in range(3)]
    for player in players:
        player.stdout.readline()
    for player in players:
        print(file=player.stdin, flush=True)
    seen = [face for player in players for face in finish(player)]
    plain = small().new_game(1)
    expected = [plain.run("throw") and plain.state["total"] for _ in range(90)]
    with small().open_game(tmp_path / "game.save") as game:
        assert [face for entry in game.log() for face in entry.dice] == expected
        assert (game.state["count"], sorted(seen)) == (90, sorted(expected))


def test_threads_may_share_a_game():
    game = small().open_game(None)
    threads = [
        threading.Thread(target=lambda: [game.run("tick") for _ in range(50)]) for _ in range(3)
    ]
    [thread.start() for thread in threads], [thread.join() for thread in threads]
    assert game.state["count"] == len(game.log()) == 150


def test_nobody_answers_or_undoes_what_they_have_not_seen(file):
    with small().open_game(file) as first, small().open_game(file) as second:
        first.run("tick")
        with pytest.raises(InputError, match="save-changed"):
            second.undo()
        assert second.state["count"] == 4
        first.run("wager")
        with pytest.raises(InputError, match="question-waiting"):
            second.run("tick")
        first.answer(1)
        with pytest.raises(InputError, match="save-changed"):
            second.answer(1)  # which would have been a yes
        assert second.answer("yes").status == "done"
        assert (first.refresh(), first.refresh(), first.step) == (True, False, None)
        assert first.state == second.state


def test_a_file_that_stays_locked(file, monkeypatch):
    monkeypatch.setattr(store, "PATIENCE", 0.01)
    with small().open_game(file) as game, closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(SaveError, match="holding"):
            game.run("tick")
        other.rollback()
        game.run("tick")
        assert game.state["count"] == 4


@posix
def test_a_move_is_not_acknowledged_into_a_deleted_file(file):
    with small().open_game(file) as game:
        file.unlink()
        with pytest.raises(SaveError, match="moved or deleted"):
            game.run("tick")


@pytest.mark.parametrize("content", [b"\n", b"torches: 3\n", bytes(5000), b"SQLite format 3\0"])
def test_a_file_that_is_not_a_save(content, tmp_path):
    (tmp_path / "notes").write_bytes(content)
    assert refusal(tmp_path / "notes") == "not-a-save"


@pytest.mark.parametrize("script", ["CREATE TABLE t (x)", "PRAGMA journal_mode = WAL", "VACUUM"])
def test_another_programs_database(script, tmp_path):
    sql(tmp_path / "other.db", script)
    assert refusal(tmp_path / "other.db") == "not-a-save"


def test_a_folder_and_a_missing_folder(tmp_path):
    for path, code in ((tmp_path, "not-a-save"), (tmp_path / "no" / "game", "no folder")):
        with pytest.raises(SaveError, match=code):
            small().open_game(path)
    assert list(tmp_path.iterdir()) == []


def test_a_newer_format(file):
    sql(file, f"PRAGMA user_version = {store.FORMAT + 1}")
    assert refusal(file) == "save-too-new"


def test_a_game_of_another_pack(file):
    assert refusal(file, rulewright.load("precious-junk")) == "other-game"


@pytest.mark.parametrize(
    "script",
    [
        "UPDATE cells SET body = '7' WHERE key = 'count'",
        "DELETE FROM cells WHERE key = 'count'",
        "DELETE FROM history WHERE key = 2",
        "DELETE FROM game",
        "DROP TABLE editions",
        "CREATE TRIGGER t AFTER INSERT ON history BEGIN DELETE FROM cells; END",
    ],
)
def test_a_save_that_has_been_tampered_with(script, file):
    sql(file, script)
    assert refusal(file) == "save-damaged"


@pytest.mark.parametrize("kept", [100, 4096, 10_000, -4096, -1])
def test_a_save_that_is_cut_short(kept, file):
    file.write_bytes(file.read_bytes()[:kept])
    assert refusal(file) == "save-damaged"


def test_a_changed_byte_is_either_noticed_or_harmless(file):
    def contents():
        with rules.open_game(file) as game:
            return game.state, [[event.text for event in entry.events] for entry in game.log()]

    rules, sound, chooser, noticed = small(), file.read_bytes(), random.Random(1), 0
    expected = contents()
    for at in chooser.sample([at for at, byte in enumerate(sound) if byte], 400):
        broken = sound[:at] + bytes([sound[at] ^ chooser.randrange(1, 256)]) + sound[at + 1 :]
        file.write_bytes(broken)
        try:
            assert contents() == expected
        except SaveError:
            noticed += 1
        assert file.read_bytes() == broken
    assert noticed > 200
