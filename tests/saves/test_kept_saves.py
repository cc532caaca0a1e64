"""Games that a released format wrote, which every later release has to open.

Never rewrite a file in `kept/`. For a new format, add a set by running this file:
`PYTHONPATH=interpreter:tests python tests/saves/test_kept_saves.py`.
"""

import json
import random
import shutil
from pathlib import Path

import pytest

import rulewright
from rulewright.saves.store import FORMAT

KEPT = Path(__file__).parent / "kept"
PACKS = ("city-of-mist", "precious-junk", "ruined-city")
each_save = pytest.mark.parametrize("kept", sorted(KEPT.glob("*.save")), ids=lambda path: path.stem)


def facts(game):
    return [
        [e.number, e.move, e.status, e.outcome, e.dice, e.draws, e.answers, len(e.events)]
        for e in game.log(undone=True)
        if e.kind != "rules"
    ]


def record(pack):
    """Random play, an undone move, and a question that waits. The JSON is what was played."""
    rules, chooser = rulewright.load(pack), random.Random(1)
    file, moves = KEPT / f"{pack}.format-{FORMAT}.save", sorted(rules.moves)
    assert not file.exists()
    with rules.open_game(file, seed=1) as game:
        while sum(entry.status == "done" for entry in game.log()) < 10:
            game.run(chooser.choice(moves), auto=True)
        game.undo()
        state = game.state
        while not game.run(waiting := chooser.choice(moves)).question:
            state = game.state
        played = {"pack": pack, "waiting": waiting, "log": facts(game), "state": state}
    file.with_suffix(".json").write_text(json.dumps(played, ensure_ascii=False) + "\n", "utf-8")


def test_each_pack_has_a_save_in_the_current_format():
    assert all((KEPT / f"{pack}.format-{FORMAT}.save").exists() for pack in PACKS)


@each_save
def test_a_kept_save_opens_and_plays_on(kept, tmp_path):
    played = json.loads(kept.with_suffix(".json").read_text("utf-8"))
    rules = rulewright.load(played["pack"], lang="en")
    with rules.open_game(shutil.copy(kept, tmp_path)) as game:
        assert facts(game)[: len(played["log"])] == played["log"]
        assert all(event.text for entry in game.log() for event in entry.events)
        codes = {notice.code for notice in game.notices}
        assert codes <= {"pack-changed"}  # a release sets no data aside
        assert game.question
        game.abandon()
        assert game.log()[-1].move == played["waiting"]

        state = game.state
        same_name = state.keys() & played["state"].keys()
        assert "pack-changed" in codes or same_name == played["state"].keys()
        assert all(state[path] == played["state"][path] for path in same_name)

        undone = 0
        while game.can_undo:
            game.undo()
            undone += 1
        assert undone == sum(status == "done" for _, _, status, *_ in played["log"])
        for _ in range(undone):
            game.redo()
        assert game.state == state
        assert "done" in {game.run(name, auto=True).status for name in rules.moves}


if __name__ == "__main__":
    for pack in PACKS:
        record(pack)
