"""A save grows with what changed, and is exported a piece at a time."""

import json
import random
import sqlite3
import tracemalloc
from contextlib import closing

import pytest

import rulewright
from rulewright.cli.commands.export import copy_of
from rulewright.cli.main import execute
from support import rules_of, write_files

RULES = """
state notes: list of text
state queue: list of int
state tale: text = "Once"
state hand: list of cards
state digits: list of 0..9
deck cards
end
card plain in cards
  copies 4000
end
card rare in cards
  copies 1000
end
move fill
  queue = (n for n in 1..2000)
  digits = (1 for n in 1..2000)
  notes = ("Day {n}" for n in 1..500)
  hand = draw(cards, 200)
end
move append
  let n = size(notes)
  notes += "Day {n}: something happened"
end
move prepend
  queue = [0] + queue
end
move thin
  queue -= random(queue)
end
move rotate
  let head = lowest(queue)
  queue = (queue - [head]) + [head]
end
move clamp
  digits = digits + [12]
end
move retell
  let n = d6
  tale = "{tale}, and then came {n} wolves"
  tale = "{tale}!"
end
move deal
  hand += draw(cards)
end
move wait
  queue += 1
  require ask "Sure?"
end
"""
MOVES = ["append", "prepend", "thin", "rotate", "clamp", "retell", "deal"]


@pytest.fixture(scope="module")
def rules():
    return rules_of(RULES)


def rows(file, table):
    with closing(sqlite3.connect(file)) as db:
        return dict(db.execute(f"SELECT key, body FROM {table}"))


@pytest.mark.parametrize("move", MOVES)
def test_an_entry_is_as_small_as_its_change(move, rules, tmp_path):
    with rules.open_game(file := tmp_path / "game.save", 1) as game:
        assert {game.run(name).status for name in ["fill", *[move] * 20]} == {"done"}
        assert max(len(event.text) for event in game.log(-1)[0].events) < 100
    assert len(rows(file, "history")[21]) < 1500


def test_a_move_rewrites_no_long_list_even_while_it_waits(rules, tmp_path):
    with rules.open_game(file := tmp_path / "game.save", 1) as game:
        game.run("fill")
        cells, head = rows(file, "cells"), rows(file, "game")["head"]
        game.run("wait")
        assert len(rows(file, "game")["head"]) < len(head) + 1000
        game.answer(True)
        assert rows(file, "cells") == cells
    with rules.open_game(file) as game:
        assert game.state["queue"] == [*range(1, 2001), 1]


def test_the_log_tells_what_came_and_went(rules):
    with rules.open_game(None, 1) as game:
        game.run("fill")
        live = game.run("rotate").events[-1]
        assert live.details["before"] == [*range(1, 2001)]
        assert live.details["after"] == [*range(2, 2001), 1]
        stored = game.log(-1)[0].events[-1]
        assert stored.text == live.text == "queue (in a new order)"
        assert stored.details == {"path": "queue", "clamped": False, "removed": [1], "added": [1]}


def test_undo_redo_and_reopening_give_the_states_that_were_played(tmp_path):
    rules = rules_of(RULES.replace("2000)", "40)").replace("500)", "20)").replace("000", "00"))
    file, chooser = tmp_path / "game.save", random.Random(1)
    with rules.open_game(file, 1) as game:
        game.run("fill")
        states, at = [game.state], 0
    for _ in range(12):
        with rules.open_game(file) as game:
            for act in chooser.choices(["run", "undo", "redo"], [3, 2, 1], k=15):
                assert game.state == states[at]
                if act == "undo" and at:
                    game.undo()
                    at -= 1
                elif act == "redo" and game.can_redo:
                    game.redo()
                    at += 1
                else:
                    assert game.run(chooser.choice(MOVES)).status == "done"
                    states[at + 1 :], at = [game.state], at + 1


def test_a_text_as_deep_as_it_may_be_is_shallow_in_the_file(tmp_path):
    rules = rules_of('state tale: text = ""\nmove go\n  tale = "{tale}."\nend\n')
    with rules.open_game(None) as game:
        for _ in range(150):
            game.run("go")
        [(body,)] = game.store._db.execute("SELECT body FROM cells").fetchall()

    def depth(data):
        inside = data.values() if isinstance(data, dict) else data if type(data) is list else ()
        return 1 + max(map(depth, inside), default=0)

    assert depth(json.loads(body)) < 80


JOURNAL = 'state notes: list of text\nmove go\n  let n = size(notes)\n  notes += "Day {n}"\nend\n'


def test_exports_hold_no_more_than_an_entry_and_let_others_play(tmp_path):
    rules = rules_of(f'state n: int = 0\nmove go\n  n += 1\n  say "{"word " * 2000}"\nend\n')
    with rules.open_game(file := tmp_path / "game.save") as game:
        for _ in range(100):
            game.run("go")
        game.export_log(-1), game.export_scenario(-1)  # so that nothing is left to import
        tracemalloc.start()
        try:
            with copy_of(rules, str(file), fitted=False) as read:
                written = sum(map(len, read.iter_export_log()))
                steps = sum(piece.count("run: go") for piece in read.iter_export_scenario())
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
        assert (steps, written > 1_000_000, peak < 400_000) == (100, True, True)
        with copy_of(rules, str(file), fitted=False) as read:
            entries = read.iter_log(-3)
            next(entries), game.run("go")
            assert [entry.number for entry in entries] == [99, 100]


def test_a_scenario_spells_out_a_long_list_once_and_passes(tmp_path):
    write_files(
        tmp_path,
        {
            "pack.yaml": "format: 1\nid: j\nversion: 1.0.0\ntitle: J\nlanguage: en\n",
            "journal.rules": JOURNAL,
        },
    )
    with rulewright.load(tmp_path).open_game(None) as game:
        for _ in range(60):
            game.run("go")
        text = game.export_scenario()
    assert (text.count("Day 40"), text.count("Day 59"), text.count("notes.size: 50")) == (1, 1, 1)
    write_files(tmp_path, {"tests/played.yaml": text})
    assert execute(["test", str(tmp_path)]) == 0
    write_files(tmp_path, {"journal.rules": JOURNAL.replace("{n}", "{n}!")})
    assert execute(["test", str(tmp_path)]) == 1
