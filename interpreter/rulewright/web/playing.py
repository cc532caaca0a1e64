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
from rulewright.game.steps import Option, Question, Step
from rulewright.game.view import Map, Sheet, Value
from rulewright.i18n.phrase import Phrase, tr
from rulewright.runtime.parse_input import read_number
from rulewright.sheet.model import Tile
from rulewright.state.arguments import find_routine
from rulewright.testing.scenarios.runner import unless_it_passes
from rulewright.translation.display import in_voice
from rulewright.web import lineup, turns
from rulewright.web.charts import typed_arguments
from rulewright.web.workspace import Bench

_ENTRIES = 20  # of the log, at a time
_GAMES = 10  # of those that are kept, at a time
_MOST_BUTTONS = 13  # for a number
_CHANGED = {"change": "path", "cards": "to", "deal": "to"}  # by the kind of event
_NAMED = ("run", "look", "take")  # buttons whose own value is not the action
_STILL = ("dice", "module", "dismiss", "look", "take", "rest", "wake")  # they change no question


def act(bench: Bench, form: Mapping[str, str], answers: Sequence[str]) -> list[Diagnostic]:
    """Gives the faults of a move that failed. Raises RulewrightError or Unconfirmed."""
    game, action = bench.game, form.get("do", next((it for it in _NAMED if it in form), ""))
    if game is None:
        raise wrong_input("usage", tr("the pack has not loaded yet"), tr("mend its mistakes first"))
    look_again = tr("look at the game as it is now, and try again")
    file = bench.file
    if bench.reopen():
        problem = tr("`{file}` has been moved, deleted or replaced", file=file)
        raise wrong_input("save-changed", problem, look_again)
    is_stale = form.get("turn") != str(bench.turn)
    if is_stale and action in ("answer", "pass", "abandon", "undo", "redo", "take"):
        problem = tr("the game has moved on since this page showed it")
        raise wrong_input("save-changed", problem, look_again)
    _require_a_say(bench, game, action, form.get("run", ""))
    step: Step | None = None
    mended: tuple[str, int] | None = None
    sure = form.get("sure") == str(bench.turn)
    match action:
        case "run":
            step = game.run(form.get("run", ""), typed_arguments(form))
        case "answer":
            step = game.answer(_answer(game.question, answers))
        case "pass":
            step = game.answer(None)
        case "abandon":
            game.abandon()
        case "undo" | "redo":
            mended = action, _step_through(bench, game, is_back=action == "undo")
        case "restart":
            bench.restart(lineup.read_lineup(form) if "players" in form else None, sure=sure)
        case "reseat":
            bench.reseat(lineup.read_lineup(form, len(game.players)))
        case "look" | "take":
            bench.screen.give_to(game, form.get(action, ""), lend=action == "take")
        case "rest":
            bench.bots.rest()
        case "wake":
            bench.bots.wake()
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
    if step:
        bench.bots.wake()
    faults = bench.screen.tells(game, step.diagnostics) if step else []
    bench.keep()
    bench.played(step, moves_on=action not in _STILL)
    bench.mended = mended or bench.mended
    return faults


def _require_a_say(bench: Bench, game: SavedGame, action: str, name: str) -> None:
    """Nobody acts for a bot, or for one who has yet to be given the device. Raises InputError."""
    engine = game.session.engine
    if action == "run":
        move = find_routine(engine.selection, name, voice=game.session.voice)
        is_anothers = engine.selection.top(move.versions).by_active
    else:
        is_anothers = action in ("answer", "pass")
    if is_anothers and bench.bots.are_due:
        raise wrong_input("usage", tr("a bot is playing"), tr("wait for your turn"))
    if is_anothers and bench.screen.awaited(game):
        repair = tr("pass the device in the Play view first")
        raise wrong_input("usage", tr("this is for somebody else to do"), repair)


def _step_through(bench: Bench, game: SavedGame, *, is_back: bool) -> int:
    """Undo or redo a person's move with the bots' that followed, and give its number."""
    bots, first = bench.bots, (game.undo if is_back else game.redo)().number
    has_people = len(bots.texts) < len(game.players)
    while has_people and bots.are_due and (game.can_undo if is_back else game.can_redo):
        number = (game.undo if is_back else game.redo)().number
        first = min(first, number)
    if bots.are_due:  # or they would move again at once, and what was undone would be lost
        bots.rest()
    return first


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
    log, step, seen = game.log(-count - 1), game.step, bench.screen.view(game)
    table = (seen.table() if seen else game.session.view()).tabletop()
    if seen:
        log, step = list(map(seen.entry, log)), step and seen.step(step)
    bots, screen = bench.bots, bench.screen
    question = None if bots.are_due or screen.awaited(game) else screen.question(game)
    bot_faults = screen.tells(game, bots.faults) if bots.are_seated else bots.faults
    offers = _offers(bench, game)
    events = step.events if step else log[-1].events if log else []
    drawn = edition.sheet(lang)
    waiting = step and edition.selection.top(game.session.waiting()[0].routine.versions)
    return {
        "game": game,
        "step": step,
        "asking": question and _asking(game, question),
        "waiting": waiting and game.session.voice.say(waiting.label),
        "draft": _draft_key(bench, game) if question and not question.is_secret else "",
        "bot_faults": in_voice(bot_faults, game.session.voice),
        "lineup": lineup.choices(edition.rules, game) if "new" in form and table.seats else None,
        "is_begun": is_begun(game),
        "mended": _mended(bench, game),
        "log": log[-count:][::-1],
        "more": count * 2 if len(log) > count else None,
        "offers": _by_role([offer for offer in offers if not offer.by_active]),
        "tables": game.session.tables(),
        "table": table,
        "fresh": {it.details.get(_CHANGED[it.kind]) for it in events if it.kind in _CHANGED},
        "maps": [(found, _drawn(found, drawn.tiles)) for found in table.maps if found.tiles],
        "modules": drawn.modules,
        "particulars": _particulars,
        **_scenario(bench, game, read_number(form.get("scenario", ""))),
        **_kept_games(bench, game, form),
        **turns.view(bench, game, table, drawn, log, offers),
    }


def _scenario(bench: Bench, game: SavedGame, first: int | None) -> dict[str, Any]:
    """It has every secret, so it is `withheld` from all but the host."""
    assert bench.edition
    if first is None or not bench.screen.shows_all(game):
        return {"scenario": None, "withheld": first}
    scenario = game.export_scenario(first)
    doubts = [left_waiting()] if scenario and game.step else []
    doubts += unless_it_passes(bench.edition.loaded, scenario) if scenario else ()
    return {"scenario": scenario, "withheld": None, "doubts": in_voice(doubts, game.session.voice)}


def _offers(bench: Bench, game: SavedGame) -> list[Offer]:
    """A player who has no secrets can make their moves without taking the device."""
    if (seen := bench.screen.view(game)) is None:
        return game.session.legal_moves()
    if not game.active or bench.bots.are_due or bench.screen.awaited(game) or game.step:
        return seen.offers()
    own = [offer for offer in game.view(game.active).offers() if offer.by_active]
    return own + [offer for offer in seen.offers() if not offer.by_active]


def _draft_key(bench: Bench, game: SavedGame) -> str:
    """Tells the waiting question from every other, and outlasts edits and restarts."""
    waiting = game.session.ledger.head.waiting or {}
    before = [entry.number for entry in game.log(-_ENTRIES, undone=True) if entry.kind != "rules"]
    so_far = [waiting.get(key) for key in ("move", "arguments", "chance", "answers")]
    if game.session.engine.program.has_secrets:
        so_far[1:] = (len(part or ()) for part in so_far[1:])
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
        if not value.is_blank and (value.is_secret or value.value not in (None, [], ""))
        if not (isinstance(value.value, str) and (value.usual or value.text in shown.title))
    ]


def _drawn(found: Map, tiles: Sequence[Tile]) -> Markup:
    ways = [[spot.id for spot in way] for way in found.ways]
    return Markup(sheet.map_svg(tiles, [spot.id for spot in found.spots], ways))
