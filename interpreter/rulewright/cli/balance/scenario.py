"""A game that failed or never ended, as a scenario that `rulewright test` fails on."""

from __future__ import annotations

from rulewright import Rules
from rulewright.balance.results import Failure, Played
from rulewright.cli import failures
from rulewright.cli.output import plain
from rulewright.export.scenario_text import file_pieces, switches
from rulewright.i18n.phrase import tr
from rulewright.state.view import plain as written
from rulewright.state.writing import whole_state


def scenario_text(rules: Rules, failure: Failure, seed: int) -> str:
    name = tr(
        "balance, seed {seed}, game {game}: {code}",
        seed=str(seed),
        game=str(failure.game),
        code=failure.diagnostic.code,
    )
    start = _script(failure.start) if failure.start else {}
    steps = [{"run": move.name, **_script(move)} for move in failure.moves]
    if failure.kind == "failed":
        notes = list(failures.NOTES)
        (steps[-1] if steps else start)["expect"] = {"status": "done"}
    else:
        notes = [tr("The game is not over after these moves. Once it is mended, say how it ends.")]
        over = rules.program.course.states["over"].name
        (steps[-1] if steps else start)["expect"] = {"state": {over: True}}
    scenario = {
        "name": plain(name),
        **switches(rules.loaded, rules.selection.modules),
        "players": failure.players,
        "given": failure.state and whole_state(rules.engine, failure.cells),
        "start": start if failure.start or not steps else None,
        "steps": steps,
    }
    return "".join(file_pieces([scenario], map(plain, notes)))


def _script(played: Played) -> dict[str, object]:
    script = {"dice": played.dice, "draws": played.draws, "answers": written(tuple(played.answers))}
    return {key: values for key, values in script.items() if values}
