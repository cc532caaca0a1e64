"""The Play view, and what its buttons do to the game."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from rulewright import sheet
from rulewright.diagnostics import Diagnostic, wrong_input
from rulewright.export.scenario_text import left_waiting
from rulewright.game.autosave import is_begun
from rulewright.game.legal_moves import Offer
from rulewright.game.saved import SavedGame
from rulewright.game.steps import Option, Question
from rulewright.game.view import Map, Sheet, Value
from rulewright.i18n.phrase import Phrase, tr
from rulewright.runtime.parse_input import read_number
from rulewright.sheet.model import Tile
from rulewright.testing.scenarios.runner import unless_it_passes
from rulewright.translation.display import in_voice
from rulewright.web.charts import typed_arguments
from rulewright.web.workspace import Bench

_ENTRIES = 20  # of the log, at a time
_GAMES = 10  # of those that are kept, at a time
_MOST_BUTTONS = 13  # for a number


def act(bench: Bench, form: Mapping[str, str], answers: Sequence[str]) -> list[Diagnostic]:
    """Gives the faults of a move that failed. Raises RulewrightError or Unconfirmed."""
    game, action = bench.game, form.get("do", "run" if "run" in form else "")
    if game is None:
        raise wrong_input("usage", tr("the pack has not loaded yet"), tr("mend its mistakes first"))
    look_again = tr("look at the game as it is now, and try again")
    file = bench.file
    if bench.reopen():
        problem = tr("`{file}` has been moved, deleted or replaced", file=file)
        raise wrong_input("save-changed", problem, look_again)
    is_stale = form.get("turn") != str(bench.turn)
    if is_stale and action in ("answer", "pass", "abandon", "undo", "redo"):
        problem = tr("the game has moved on since this page showed it")
        raise wrong_input("save-changed", problem, look_again)
    faults: list[Diagnostic] = []
    mended: tuple[str, int] | None = None
    sure = form.get("sure") == str(bench.turn)
    match action:
        case "run":
            faults = game.run(form.get("run", ""), typed_arguments(form)).diagnostics
        case "answer":
            faults = game.answer(_answer(game.question, answers)).diagnostics
        case "pass":
            faults = game.answer(None).diagnostics
        case "abandon":
            game.abandon()
        case "undo":
            mended = action, game.undo().number
        case "redo":
            mended = action, game.redo().number
        case "restart":
            bench.restart(sure=sure)
        case "resume":
            bench.resume(form.get("game", ""), sure=sure)
        case "rejoin":  # by a page that was open before the server started
            if not is_begun(game):
                bench.resume(form.get("game", ""), sure=False)
        case "dice":
            game.real_dice = "on" in form
        case "module":
            bench.switch(form.get("module", ""), "on" in form, sure=sure)
        case "dismiss":
            game.notices = []
        case _:
            problem = tr("there is no command `{name}`", name=action[:60])
            raise wrong_input("usage", problem, tr("reload the page"))
    bench.keep()
    bench.played(moves_on=action not in ("dice", "module", "dismiss"))
    bench.mended = mended or bench.mended
    return faults


def _answer(question: Question | None, answers: Sequence[str]) -> object:
    if question and question.kind in ("choice", "draw"):
        return [answer for answer in answers if answer]
    return answers[-1] if answers else ""


@dataclass(frozen=True)
class Asking:
    """One of the `buttons` answers at once, `boxes` are ticked, and with neither it is typed.

    `defaults` are the ids that the pack suggests. Their boxes start out ticked.
    """

    question: Question
    buttons: list[Option]
    boxes: list[tuple[Option, bool]]
    defaults: list[str]


def _asking(game: SavedGame, question: Question) -> Asking:
    say, low, high = game.session.voice.say, question.low, question.high
    buttons, default = [], question.default
    default = ("yes" if default else "no") if isinstance(default, bool) else default
    many = default if isinstance(default, list) else [] if default is None else [default]
    defaults = list(map(str, many))
    if question.kind == "choice" and question.most > 1:
        copies = [min(choice.copies, question.most) for choice in game.session.waiting()[1].choices]
        pairs = zip(question.options, copies, strict=True)
        boxes = [(it, at < defaults.count(it.id)) for it, count in pairs for at in range(count)]
        return Asking(question, [], boxes, defaults)
    if question.kind in ("choice", "draw"):
        buttons = question.options
    elif question.kind == "yes_no":
        buttons = [Option("yes", say(True)), Option("no", say(False))]
    elif question.kind == "number" and low is not None and high is not None:
        is_short = high - low < _MOST_BUTTONS
        buttons = [Option(str(n), str(n)) for n in range(low, high + 1)] if is_short else []
    return Asking(question, buttons, [], defaults)


def view(bench: Bench, game: SavedGame, lang: str, form: Mapping[str, str]) -> dict[str, Any]:
    edition = bench.edition
    assert edition
    count = max(read_number(form.get("log", "")) or 0, _ENTRIES)
    log, step, table = game.log(-count - 1), game.step, game.session.view().tabletop()
    events = step.events if step else log[-1].events if log else []
    drawn = edition.sheet(lang)
    first = read_number(form.get("scenario", ""))
    scenario = None if first is None else game.export_scenario(first)
    doubts = [left_waiting()] if scenario and step else []
    doubts += unless_it_passes(edition.loaded, scenario) if scenario else ()
    waiting = step and edition.selection.top(game.session.waiting()[0].routine.versions)
    return {
        "game": game,
        "step": step,
        "asking": _asking(game, step.question) if step and step.question else None,
        "waiting": waiting and game.session.voice.say(waiting.label),
        "draft": step and _draft_key(bench, game),
        "mended": _mended(bench, game),
        "log": log[-count:][::-1],
        "more": count * 2 if len(log) > count else None,
        "offers": _by_role(game.session.legal_moves()),
        "tables": game.session.tables(),
        "table": table,
        "fresh": {event.details.get("path") for event in events if event.kind == "change"},
        "maps": [(found, _drawn(found, drawn.tiles)) for found in table.maps if found.tiles],
        "modules": drawn.modules,
        "scenario": scenario,
        "doubts": in_voice(doubts, game.session.voice),
        "particulars": _particulars,
    } | _kept_games(bench, game, form)


def _draft_key(bench: Bench, game: SavedGame) -> str:
    """Tells the waiting question from every other, and outlasts edits and restarts."""
    waiting = game.session.ledger.head.waiting or {}
    before = [entry.number for entry in game.log(-_ENTRIES, undone=True) if entry.kind != "rules"]
    so_far = [waiting.get(key) for key in ("move", "arguments", "chance", "answers")]
    return hashlib.sha256(ascii((bench.file, game.seed, before[-1:], so_far)).encode()).hexdigest()


def _mended(bench: Bench, game: SavedGame) -> Phrase | None:
    if bench.mended is None:
        return None
    action, number = bench.mended
    label = game.log(number, number, undone=True)[0].label
    return (
        tr("Undone: {move}", move=label) if action == "undo" else tr("Redone: {move}", move=label)
    )


def _kept_games(bench: Bench, game: SavedGame, form: Mapping[str, str]) -> dict[str, Any]:
    count = min(max(read_number(form.get("games", "")) or 0, _GAMES), 10**6)
    found = bench.library.games(count + 1) if bench.library else []
    kept = [one for one in found[:count] if str(one.path) != bench.file]
    return {
        "kept": kept,
        "more_kept": count * 2 if len(found) > count else None,
        "last_game": None if is_begun(game) else next(filter(bench.fits, kept), None),
    }


def _by_role(found: Sequence[Offer]) -> dict[str | None, list[Offer]]:
    roles: dict[str | None, list[Offer]] = {None: []}
    for offer in found:
        roles.setdefault(offer.by_text, []).append(offer)
    return roles


def _particulars(shown: Sheet) -> list[Value]:
    """Of an entity that another holds: what is not blank, and its title does not tell."""
    return [
        value
        for value in shown.values
        if not value.is_blank and value.value not in (None, [], "")
        if not (isinstance(value.value, str) and (value.usual or value.text in shown.title))
    ]


def _drawn(found: Map, tiles: Sequence[Tile]) -> Markup:
    ways = [[spot.id for spot in way] for way in found.ways]
    return Markup(sheet.map_svg(tiles, [spot.id for spot in found.spots], ways))
