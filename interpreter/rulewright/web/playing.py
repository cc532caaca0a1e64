"""The Play view, and what its buttons do to the game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from rulewright import sheet
from rulewright.api.offers import Offer, offers
from rulewright.api.saved import SavedGame
from rulewright.api.steps import Option, Question
from rulewright.api.tabletop import Map, Sheet, Value, tabletop
from rulewright.diagnostics import Diagnostic, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.runtime.naming import read_number
from rulewright.sheet.model import Tile
from rulewright.web.bench import Bench
from rulewright.web.charts import typed_arguments

_ENTRIES = 20  # of the log, at a time
_MOST_BUTTONS = 13  # for a number


def act(bench: Bench, form: Mapping[str, str], answers: Sequence[str]) -> list[Diagnostic]:
    """Gives the faults of a move that failed. Raises InputError, PackError or SaveError."""
    game, action = bench.game, form.get("do", "run" if "run" in form else "")
    if game is None:
        raise wrong_input("usage", tr("the pack has not loaded yet"), tr("mend its mistakes first"))
    look_again = tr("look at the game as it is now, and try again")
    if bench.reopen():
        problem = tr("`{file}` has been moved, deleted or replaced", file=bench.work.save)
        raise wrong_input("save-changed", problem, look_again)
    if action in ("answer", "pass", "abandon", "undo", "redo") and form.get("turn") != str(
        bench.turn
    ):
        problem = tr("the game has moved on since this page showed it")
        raise wrong_input("save-changed", problem, look_again)
    faults: list[Diagnostic] = []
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
            game.undo()
        case "redo":
            game.redo()
        case "restart":
            bench.restart()
        case "dice":
            game.real_dice = "on" in form
        case "module":
            bench.switch(form.get("module", ""), "on" in form)
        case "dismiss":
            game.notices = []
        case _:
            problem = tr("there is no command `{name}`", name=action[:60])
            raise wrong_input("usage", problem, tr("reload the page"))
    bench.played(moves_on=action not in ("dice", "module", "dismiss"))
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
    say, low, high = game._voice.say, question.low, question.high
    buttons, default = [], question.default
    default = ("yes" if default else "no") if isinstance(default, bool) else default
    many = default if isinstance(default, list) else [] if default is None else [default]
    defaults = list(map(str, many))
    if question.kind == "choice" and question.most > 1:
        assert game._paused
        copies = [min(choice.copies, question.most) for choice in game._paused[2].choices]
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


def view(bench: Bench, lang: str, form: Mapping[str, str]) -> dict[str, Any]:
    game, edition = bench.game, bench.edition
    assert game and edition
    count = max(read_number(form.get("log", "")) or 0, _ENTRIES)
    log, step, table = game.log(-count - 1), game.step, tabletop(game)
    events = step.events if step else log[-1].events if log else []
    drawn = edition.sheet(lang)
    first = read_number(form.get("scenario", ""))
    return {
        "game": game,
        "step": step,
        "asking": _asking(game, step.question) if step and step.question else None,
        "waiting": game._paused and game._voice.say(game._paused[0].routine.label),
        "log": log[-count:][::-1],
        "more": count * 2 if len(log) > count else None,
        "offers": _by_role(offers(game)),
        "table": table,
        "fresh": {event.details.get("path") for event in events if event.kind == "change"},
        "maps": [(found, _drawn(found, drawn.tiles)) for found in table.maps if found.tiles],
        "modules": drawn.modules,
        "scenario": None if first is None else game.export_scenario(first),
        "particulars": _particulars,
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
