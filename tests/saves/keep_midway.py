"""Adds games to `kept/` that stop in the middle of things, with what Rulewright showed of them.

Run it with the Rulewright whose format is to be kept:
`PYTHONPATH=interpreter python tests/saves/keep_midway.py`.
"""

import json
import random
import shutil
import tempfile
from dataclasses import asdict
from pathlib import Path

import rulewright
from rulewright.saves.store import FORMAT

KEPT = Path(__file__).parent / "kept"
MIDWAY = KEPT / "midway"
BUNDLED = ("city-of-mist", "precious-junk", "ruined-city")


def load(pack):
    return rulewright.load(pack if pack in BUNDLED else KEPT / "packs" / pack / "camp.rules")


def state_of(game):
    """How a `limit` names its uses is no part of the game; that it refuses is."""
    return {path: it for path, it in game.state.items() if not path.startswith("times-used.")}


def log_of(game):
    return [
        [e.number, e.move, e.status, e.outcome, e.dice, e.draws, e.answers, texts(e)]
        for e in game.log(undone=True)
        if e.kind != "rules"
    ]


def texts(entry):
    return [event.text for event in entry.events]


def question_of(game):
    asked = game.question and asdict(game.question)
    return asked and {
        key: value for key, value in asked.items() if key not in ("is_secret", "audience")
    }


def some_answer(question):
    if question.options:
        return [option.id for option in question.options[: max(1, question.fewest)]]
    return {"number": question.low or 1, "yes_no": True}.get(question.kind, "Smoke")


def on_a_copy(rules, file, act):
    with (
        tempfile.TemporaryDirectory() as folder,
        rules.open_game(shutil.copy(file, folder)) as game,
    ):
        return act(game)


def stop_midway(game, move):
    """Whether the move has come to a question after a die or a draw, and an answer."""
    step, answered = game.run(move), 0
    while step.question and answered < 12:
        if answered and any(event.kind in ("roll", "draw") for event in step.events):
            return True
        try:
            step, answered = game.answer(some_answer(step.question)), answered + 1
        except rulewright.InputError:
            break
    return False


def finish(game):
    answers = []
    while game.question:
        answers.append(some_answer(game.question))
        step = game.answer(answers[-1])
    return {"answers": answers, "status": step.status, "state": state_of(game)}


def walk(game):
    """The states from the last that can be redone back to the start."""
    game.abandon()
    redone = 0
    while game.can_redo:
        game.redo()
        redone += 1
    states = [state_of(game)]
    while game.can_undo:
        game.undo()
        states.append(state_of(game))
    return {"redone": redone, "states": states}


def refusal(game, move, arguments):
    game.abandon()
    step = game.run(move, arguments, auto=True)
    return step.status == "refused" and step.reason


def describe(pack, file, limited=()):
    rules = load(pack)
    shown = on_a_copy(
        rules,
        file,
        lambda it: {"state": state_of(it), "log": log_of(it), "question": question_of(it)},
    )
    shown["finish"] = on_a_copy(rules, file, finish)
    shown["walk"] = on_a_copy(rules, file, walk)
    shown["refused"] = [
        [*move, on_a_copy(rules, file, lambda it, move=move: refusal(it, *move))]
        for move in limited
    ]
    assert all(reason for *_, reason in shown["refused"])
    if pack == "camp-edited":
        shown["restored"] = on_a_copy(load("camp"), file, lambda it: it.abandon() or state_of(it))
    text = json.dumps({"pack": pack} | shown, ensure_ascii=False, separators=(",", ":"))
    file.with_suffix(".json").write_text(text + "\n", "utf-8")


def keep_camp(pack, file):
    with load("camp").open_game(file, seed=1) as game:
        game.run("deal", draws=["ace", "ace"])
        game.run("hoard", draws=["king", "queen"])
        for move in ("forage", "sleep", "deal", "forage", "pray", "pray", "sort_out"):
            assert game.run(move).status == "done"
        game.switch(load(pack))
        game.run("sleep"), game.run("forage"), game.undo(), game.undo()
        assert stop_midway(game, "gamble")
    describe(pack, file, [("forage", {}), ("pray", {})])


def keep_bundled(pack, file):
    """Random play, until a limit is used up and some move can stop midway."""
    rules = load(pack)
    moves = sorted(rules.moves)
    for seed in range(100):
        file.unlink(missing_ok=True)
        chooser, done, limited = random.Random(seed), 0, []
        with rules.open_game(file, seed=seed) as game:
            for _ in range(150):
                move = chooser.choice(moves)
                if not on_a_copy(
                    rules, file, lambda it, m=move: it.run(m, auto=True).status == "done"
                ):
                    continue
                uses = game.state.keys() - state_of(game).keys()
                game.run(move, auto=True)
                if game.state.keys() - state_of(game).keys() - uses:
                    limited.append((move, game.log(-1)[0].arguments))
                if (done := done + 1) == 14:
                    break
            game.undo(), game.undo()
            limited = [
                it for it in limited if on_a_copy(rules, file, lambda g, it=it: refusal(g, *it))
            ]
            if done < 14 or not (limited or pack == "precious-junk"):  # which has no limit
                continue
            for move in moves:
                if on_a_copy(rules, file, lambda it, move=move: stop_midway(it, move)):
                    stop_midway(game, move)
                    return describe(pack, file, limited)
    raise AssertionError(pack)


if __name__ == "__main__":
    MIDWAY.mkdir(exist_ok=True)
    for pack in ("camp", "camp-edited", *BUNDLED):
        if not (file := MIDWAY / f"{pack}.format-{FORMAT}.save").exists():
            (keep_bundled if pack in BUNDLED else keep_camp)(pack, file)
