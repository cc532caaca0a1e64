"""The form of a move's parameters, for a new move or for a change to the last one.

The address names only the move. What has been filled in comes with each request and is in no
address, since it may be a secret. A field `x` sends `arg.x`, or `arg.x.N` for each ticked box, and
`blank.x` says what it means when it is left empty.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rulewright.diagnostics import wrong_input
from rulewright.game import forms
from rulewright.game.amending import Answer, Given, nothing_to_amend
from rulewright.game.last_move import Decider, LastMove, last_move
from rulewright.game.saved import SavedGame
from rulewright.game.sight import Sight
from rulewright.game.steps import Step
from rulewright.i18n.phrase import tr
from rulewright.ir.program import Routine
from rulewright.ir.value import Value
from rulewright.runtime.state import Cells
from rulewright.state.arguments import find_routine
from rulewright.web import asking
from rulewright.web.workspace import Bench

FIELDS = ("arg.", "blank.")


@dataclass(frozen=True)
class Form:
    """`amend` names the line of the last move that was clicked, and `focus` its field."""

    move: str
    label: str
    when: list[str]
    fields: list[forms.Field]
    amend: str | None = None
    focus: str | None = None


def entered(form: Mapping[str, str]) -> dict[str, object]:
    found: dict[str, object] = {}
    ticked: dict[str, list[str]] = {}
    for prefix in reversed(FIELDS):
        for key, text in form.items():
            name, _, box = key.removeprefix(prefix).partition(".")
            if key.startswith(prefix) and box:
                ticked.setdefault(name, []).append(text)
            elif key.startswith(prefix) and (text.strip() or name not in found):
                found[name] = [] if text == "[]" else text if text.strip() else ""
    return found | ticked


def _setting(bench: Bench, game: SavedGame, cells: Cells) -> forms.Setting:
    view, session = bench.screen.view(game), game.session
    sight = Sight(view.viewer) if view else None
    return forms.Setting(session.engine, cells, session.voice, sight, game.brisk)


def _require_no_refusal(
    setting: forms.Setting,
    routine: Routine,
    arguments: Mapping[str, object],
    kept: Mapping[str, Value],
) -> None:
    """So that the form stays open, and nothing is lost or taken back. Raises InputError."""
    if (reason := forms.refusal(setting, routine, arguments, kept)) is not None:
        problem = tr("Refused: {reason}", reason=reason)
        raise wrong_input("bad-argument", problem, tr("Nothing has changed."))


# A new move


def form_of(bench: Bench, game: SavedGame, name: str, form: Mapping[str, str]) -> Form | None:
    """None if the move cannot be made now, or if a form would be no quicker than a question."""
    selection, say = game.session.engine.selection, game.session.voice.say
    routine = selection.program.routines.get(name)
    if game.step or routine is None or routine.kind == "table" or not selection.has(routine):
        return None
    version = selection.top(routine.versions)
    if version.by_active and (bench.bots.are_due or bench.screen.awaited(game)):
        return None
    setting = _setting(bench, game, game.session.cells)
    blank = forms.fields_of(setting, routine, {})
    if not blank or (len(blank) == 1 and blank[0].is_asked):
        return None
    fields = forms.fields_of(setting, routine, filled) if (filled := entered(form)) else blank
    return Form(name, say(version.label), list(map(say, version.when)), fields)


def make(bench: Bench, game: SavedGame, form: Mapping[str, str]) -> Step:
    """Raises InputError."""
    session = game.session
    session.require_no_question()
    routine = find_routine(session.engine.selection, form.get("move", ""), voice=session.voice)
    arguments = {name: it for name, it in entered(form).items() if it != ""}
    _require_no_refusal(_setting(bench, game, session.cells), routine, arguments, {})
    return game.run(routine.name, arguments)


# The last move


def amendable(bench: Bench, game: SavedGame) -> LastMove | None:
    if game.players and len(game.bots) == len(game.players):
        return None
    decider = Decider(bench.screen.view(game), game.players, game.bots)
    return last_move(game, decider, bench.bots.have_the_move)


def key_of(last: LastMove, at: int) -> str:
    """Names an item in an address, so that it is not taken for one of a later move."""
    return f"{last.rehearsal.played.number or last.name}.{at + 1}"


def item_of(last: LastMove | None, key: str) -> Given | Answer | None:
    found = (it for at, it in enumerate(last.items) if key_of(last, at) == key) if last else ()
    return next(iter(found), None)


def _withheld(last: LastMove) -> set[str]:
    """The arguments that are not for the one at the screen."""
    given = last.rehearsal.played.given(last.session.engine, last.session.voice)
    return {it.name for it in given if it not in last.items}


def _fields_again(
    bench: Bench, game: SavedGame, last: LastMove, filled: Mapping[str, object]
) -> list[forms.Field]:
    """Only those that the one at the screen may change."""
    rehearsal, played, others = last.rehearsal, last.rehearsal.played, _withheld(last)
    places = (it.number - 1 for it in last.items if isinstance(it, Answer))
    before = forms.Before(
        {name: it for name, it in played.arguments.items() if name not in others},
        [(rehearsal.questions[at], played.answers[at]) for at in places],
    )
    filled = {name: it for name, it in filled.items() if name not in others}
    fields = forms.fields_of(_setting(bench, game, played.before), played.routine, filled, before)
    return [field for field in fields if field.name not in others]


def amend_form(
    bench: Bench, game: SavedGame, last: LastMove, item: Given, form: Mapping[str, str]
) -> Form:
    fields = _fields_again(bench, game, last, entered(form))
    return Form(last.name, last.label, [], fields, form["amend"], item.name)


def amend_question(last: LastMove, item: Answer, namesakes: asking.Namesakes) -> asking.Asking:
    """With the answer that it has now as its default."""
    voice, at = last.session.voice, item.number - 1
    now = last.rehearsal.played.answers[at]
    question = replace(
        item.question, default=voice.say(now) if isinstance(now, str) else item.answer
    )
    return asking.controls(question, last.rehearsal.questions[at].choices, namesakes, voice)


def amend(
    bench: Bench, game: SavedGame, form: Mapping[str, str], answers: Sequence[str] | None
) -> Step:
    """No `answers` is the answer none. Raises InputError."""
    last = amendable(bench, game)
    if last is None or (item := item_of(last, form.get("amend", ""))) is None:
        raise nothing_to_amend()
    changes: dict[int, object] = {}
    arguments: dict[str, object] = {}
    dropped: list[str] = []
    if isinstance(item, Answer):
        changes[item.number] = None if answers is None else asking.answer_to(item.question, answers)
    else:
        arguments, dropped = _changed_arguments(bench, game, last, entered(form))
    last.check(changes, arguments)
    if isinstance(item, Given) and not _withheld(last):  # which a reason might tell of
        played = last.rehearsal.played
        kept = {name: it for name, it in played.arguments.items() if name not in dropped}
        _require_no_refusal(_setting(bench, game, played.before), played.routine, arguments, kept)
    last.go_back(game)
    return game.amend(changes, arguments, without=dropped)


def _changed_arguments(
    bench: Bench, game: SavedGame, last: LastMove, filled: Mapping[str, object]
) -> tuple[dict[str, object], list[str]]:
    """Those with a new value, and those that are left to their defaults again."""
    were = {it.name: it for it in _fields_again(bench, game, last, {})}
    now = {it.name: it for it in _fields_again(bench, game, last, filled)}
    arguments = {}
    for name, field in now.items():
        value, old = filled.get(name, ""), were.get(name)
        is_kept = old and (old.chosen, old.is_none) == (field.chosen, field.is_none)
        if value != "" and not (is_kept and (field.chosen or field.is_none)):
            arguments[name] = value
    return arguments, [name for name in were if name not in now or filled.get(name, "") == ""]
