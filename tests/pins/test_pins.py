"""Seeded games, simulations and odds, pinned so that a rebuild of the interpreter changes none.

These alone take their expected values from the program. After a change that is meant to alter
them, such as an edit to a bundled pack, write them again: `UPDATE_PINS=1 tools/test tests/pins`.
"""

import hashlib
import json
import os
import random
from pathlib import Path

import pytest

import rulewright
from support import ROOT, random_answer

EXAMPLES = ROOT / "docs" / "examples"
GAMES = ROOT / "tools" / "benchmarks" / "games"
PACKS = {
    **{id: id for id in ("city-of-mist", "precious-junk", "ruined-city")},
    **{
        path.stem: path
        for path in (
            *(EXAMPLES / name for name in ("cookbook", "crypt", "delve", "delve-house-rules")),
            *(EXAMPLES / name for name in ("dice.rules", "first-move.rules")),
            *(GAMES / name for name in ("court", "pig")),
        )
    },
}
MODULES = {
    "precious-junk": ["emotion_loss", "flashbacks", "narration", "npc_help"],
    "ruined-city": ["cat", "desperate_measures", "emira", "farmers", "incidents", "sewers"],
}
ASKED = "kind text by by_text options fewest most low high default".split()


written = json.JSONEncoder(sort_keys=True, default=str, check_circular=False).encode


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def told(step):
    events = [(e.kind, e.text, e.line, e.level, e.hidden, e.details) for e in step.events]
    faults = [(found.code, found.line, found.message) for found in step.diagnostics]
    question = step.question and {name: getattr(step.question, name) for name in ASKED}
    if question:
        question["options"] = [vars(option) for option in question["options"]]
    return step.status, step.outcome, step.value, step.reason, events, question, faults


def transcript(rules, seed):
    """As JSON, for each move that is tried: all that it tells and asks, and the state at every
    step. Most steps leave the state as it was, and it is by far the longest part."""
    game, chooser, moves = rules.new_game(seed), random.Random(seed), sorted(rules.moves)
    cells = state = None

    def with_the_state(step):
        nonlocal cells, state
        if cells != game.session.cells:
            state, cells = written(game.state), dict(game.session.cells)
        return f"{written(told(step))[:-1]}, {state}]"

    for _ in range(250 if len(moves) > 20 else 25):
        name = chooser.choice(moves)
        steps = [with_the_state(step := game.run(name))]
        while step.question and (answer := random_answer(step.question, chooser)) is not None:
            steps.append(with_the_state(step := game.answer(answer)))
        game.abandon()
        yield f"[{written(name)}, [{', '.join(steps)}]]"


def figures(found):
    shares = [
        {str(key): str(n) for key, n in part.items()} for part in (found.outcomes, found.values)
    ]
    return written([*shares, str(found.refused), str(found.failed)])


def routines(rules, name):
    checks = {"pig": ["duel"], "court": ["game"]}.get(name, [])
    checks += {"dice": ["ability_score", "trek", "дуэль"]}.get(name, [])
    return [*rules.moves, *checks]


def pinned(name):
    rules = rulewright.load(PACKS[name], modules=MODULES.get(name, ()))
    pins = {}
    for seed in range(3) if rules.moves else ():
        pins[f"game {seed}"] = " ".join(digest(move) for move in transcript(rules, seed))
    for routine in routines(rules, name):
        for auto in (False, True):
            found = rules.simulate(routine, trials=30, seed=1, auto=auto)
            pins[f"simulate {routine} {auto}"] = digest(figures(found))
    return rules, pins


@pytest.mark.parametrize("name", PACKS)
def test_games_simulations_and_odds_are_as_pinned(name):
    file = Path(__file__).with_name(f"{name}.json")
    rules, found = pinned(name)
    if os.environ.get("UPDATE_PINS"):
        for routine in routines(rules, name):
            if routine not in ("duel", "game"):
                odds = rules.odds(routine, auto=True, budget=300_000)
                found |= {f"odds {routine}": digest(figures(odds))} if odds.exact else {}
        file.write_text(json.dumps(found, indent=1, ensure_ascii=False) + "\n", "utf-8")
    pins = json.loads(file.read_text("utf-8"))
    for routine in (key.split()[1] for key in pins if key.startswith("odds ")):
        found[f"odds {routine}"] = digest(figures(rules.odds(routine, auto=True)))
    assert found == pins
