"""The Play view, and what its buttons do to the game."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

from rulewright.diagnostics import Diagnostic, wrong_input
from rulewright.game.amending import Answer, Given
from rulewright.game.autosave import is_begun
from rulewright.game.last_move import LastMove
from rulewright.game.legal_moves import Offer
from rulewright.game.log import Entry
from rulewright.game.saved import SavedGame
from rulewright.game.steps import Step
from rulewright.game.view import Sheet, Value
from rulewright.i18n.phrase import Phrase, tr
from rulewright.runtime.parse_input import read_number
from rulewright.saves.migrate.notices import NOTHING_TO_DO
from rulewright.state.arguments import find_routine
from rulewright.translation.display import in_voice
from rulewright.web import (
    asking,
    correcting,
    filling,
    http,
    kept_games,
    lineup,
    maps,
    played_scenarios,
    story,
    turns,
)
from rulewright.web.catalogue import is_homebrew
from rulewright.web.charts import typed_arguments
from rulewright.web.snapshot import Edition
from rulewright.web.workspace import Bench

_ENTRIES = 20  # of the log, at a time
_CHANGED = {"change": "path", "cards": "to", "deal": "to", "create": "id"}  # by the kind of event
_KEEPING = ("keep", "keep-from")  # a move, or the game from there on, as a scenario
_NAMED = ("run", "look", "take", *_KEEPING)  # buttons whose own value is not the action
# These change no question, and these mean something only for the game that the page has shown.
_STILL = ("dice", "ask", "module", "dismiss", "look", "take", "rest", "wake", "delete", *_KEEPING)
_AS_SEEN = (
    "answer",
    "pass",
    "abandon",
    "undo",
    "redo",
    "take",
    "amend",
    "amend-none",
    "correct",
    *_KEEPING,
)


def act(
    bench: Bench, form: Mapping[str, str], answers: Sequence[str]
) -> list[Diagnostic] | http.Response:
    """Gives the faults of a move that failed, or a file. Raises RulewrightError or Unconfirmed."""
    game, action = bench.game, form.get("do", next((it for it in _NAMED if it in form), ""))
    if game is None:
        raise wrong_input("usage", tr("the pack has not loaded yet"), tr("mend its mistakes first"))
    look_again = tr("look at the game as it is now, and try again")
    file = bench.kept_name or bench.file
    if bench.reopen():
        problem = tr("`{file}` has been moved, deleted or replaced", file=file)
        raise wrong_input("save-changed", problem, look_again)
    is_stale = form.get("turn") != str(bench.turn)
    if is_stale and action in _AS_SEEN:
        problem = tr("the game has moved on since this page showed it")
        raise wrong_input("save-changed", problem, look_again)
    _require_a_say(bench, game, action, form.get("move" if action == "make" else "run", ""))
    step: Step | None = None
    mended: tuple[str, int] | None = None
    sure = form.get("sure") == str(bench.turn)
    match action:
        case "run":
            step = game.run(form.get("run", ""), typed_arguments(form))
        case "make":
            step = filling.make(bench, game, form)
        case "amend" | "amend-none":
            step = filling.amend(bench, game, form, answers if action == "amend" else None)
        case "answer":
            step = game.answer(asking.answer_to(game.question, answers))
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
        case "correct":
            correcting.correct(game, bench.screen.view(game), form.get("path", ""), answers)
        case "download":
            _require_the_host(bench, game, tr("a save file has every secret of its game"))
            return kept_games.download(bench, game, form.get("game", ""))
        case "upload":
            kept_games.upload(bench, form, sure=sure)
        case "delete":
            kept_games.delete(bench, form.get("game", ""), sure=sure)
        case "keep" | "keep-from":
            _require_the_host(bench, game, tr("a scenario has every secret of the game"))
            first = max(read_number(form.get(action, "")) or 0, 1)
            last = first if action == "keep" else None
            bench.added = played_scenarios.add(bench, game, first, last, sure=sure)
        case "dice":
            game.real_dice = "on" in form
        case "ask":
            game.brisk = bench.is_brisk = "on" not in form
        case "module":
            bench.switch(form.get("module", ""), "on" in form, sure=sure)
            # The log tells of a switch, so one that has cost nothing needs no warning as well.
            game.notices = [it for it in game.notices if it.repair != NOTHING_TO_DO]
        case "dismiss":
            game.notices = []
        case _:
            raise http.unknown_command(action)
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
    if action in ("run", "make"):
        move = find_routine(engine.selection, name, voice=game.session.voice)
        is_anothers = engine.selection.top(move.versions).by_active
    else:
        is_anothers = action in ("answer", "pass")
    if is_anothers and bench.bots.are_due:
        raise wrong_input("usage", tr("a bot is playing"), tr("wait for your turn"))
    if is_anothers and bench.screen.awaited(game):
        repair = tr("pass the device in the Play view first")
        raise wrong_input("usage", tr("this is for somebody else to do"), repair)


def _require_the_host(bench: Bench, game: SavedGame, problem: Phrase) -> None:
    if not bench.screen.shows_all(game):
        raise wrong_input(
            "usage", problem, tr("choose “The host: every secret” under “At the screen” first")
        )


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
    fresh = {it.details.get(_CHANGED[it.kind]) for it in events if it.kind in _CHANGED}
    drawn = edition.sheet(lang)
    voice, namesakes = game.session.voice, asking.Namesakes(table)
    last = None if bots.are_ready else filling.amendable(bench, game)
    pictures = maps.view(game, table, drawn.tiles, question)
    return {
        "game": game,
        "step": step,
        "namesakes": namesakes,
        "asking": question
        and asking.controls(question, game.session.waiting()[1].choices, namesakes, voice),
        **_forms(bench, game, last, namesakes, form),
        **_stories(game, log[-count:], step, last, form, has_picture=bool(pictures["maps"])),
        "draft": _draft_key(bench, game) if question and not question.is_secret else "",
        "bot_faults": in_voice(bot_faults, game.session.voice),
        "lineup": lineup.choices(edition.rules, game) if "new" in form and table.seats else None,
        "is_begun": is_begun(game),
        "mended": _mended(bench, game),
        "log": log[-count:][::-1],
        "steps": [it.number for it in log[-count:] if _is_a_step(it)],
        "more": count * 2 if len(log) > count else None,
        "offers": _by_role(_homebrew_first(edition, [it for it in offers if not it.by_active])),
        "tables": game.session.tables(),
        "table": table,
        "fresh": fresh,
        "changed": {path.partition(".")[0] for path in fresh if path and "." in path},
        **pictures,
        "modules": drawn.modules,
        "module_labels": {it.id: it.label for it in drawn.modules},
        "particulars": _particulars,
        **played_scenarios.view(bench, game, read_number(form.get("scenario", ""))),
        **kept_games.view(bench, game, form),
        **correcting.view(game, seen, table, namesakes, form.get("correct", "")),
        **turns.view(bench, game, table, drawn, log, offers),
    }


def _is_a_step(entry: Entry) -> bool:
    """Whether it can be a step of a scenario."""
    return entry.kind == "move" and entry.status not in ("abandoned", "cancelled")


def _forms(
    bench: Bench,
    game: SavedGame,
    last: LastMove | None,
    namesakes: asking.Namesakes,
    form: Mapping[str, str],
) -> dict[str, Any]:
    """That of a new move or of the last one's arguments, or else one of its questions."""
    item, filled, question = filling.item_of(last, form.get("amend", "")), None, None
    if last and isinstance(item, Given):
        filled = filling.amend_form(bench, game, last, item, form)
    elif last and isinstance(item, Answer):
        question = filling.amend_question(last, item, namesakes)
    elif "move" in form:
        filled = filling.form_of(bench, game, form["move"], form)
    note = tr("The move is made again with the same dice.")
    if last and last.since:
        note = tr(
            "The move is made again with the same dice. The bots' moves since are taken back."
        )
    is_kept = filled and not game.session.engine.program.has_secrets
    return {
        "filling": filled,
        "amending": question,
        "amend_note": note,
        "last": last,
        "form_draft": _draft_key(bench, game) if is_kept else "",
    }


def _stories(
    game: SavedGame,
    log: Sequence[Entry],
    step: Step | None,
    last: LastMove | None,
    form: Mapping[str, str],
    *,
    has_picture: bool,
) -> dict[str, Any]:
    """By the entry's number, with 0 for the move that waits. A map is told only by the latest, and
    only if the page has no picture of it."""
    session, detail = game.session, read_number(form.get("detail", ""))
    with game.store.transaction():
        given = session.given_since(log[0].number) if log else {}
    moves = {
        it.number: (
            it.label,
            it.events,
            [x for x in given.get(it.number, ()) if x.name in it.arguments],
        )
        for it in log
    }
    amendable = last and (last.rehearsal.played.number or 0)
    if step:
        label = session.engine.selection.top(session.waiting()[0].routine.versions).label
        own = [it for it in last.items if isinstance(it, Given)] if last and not amendable else []
        moves[0] = session.voice.say(label), step.events, own
    latest = next(reversed(moves), None)
    stories = {
        number: story.tell(
            *move,
            last if number == amendable else None,
            in_detail=number == detail,
            with_map=number == latest and not has_picture,
            goes_on=number == 0,
        )
        for number, move in moves.items()
    }
    return {"stories": stories, "detail": detail}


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


def _homebrew_first(edition: Edition, offers: Sequence[Offer]) -> list[Offer]:
    """Its author has come to try those moves, and the base pack may have dozens."""
    routines = edition.program.routines
    return sorted(offers, key=lambda offer: not is_homebrew(edition, routines[offer.id]))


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
