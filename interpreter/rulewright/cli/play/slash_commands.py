"""The table's own commands. Each takes the rest of its line, and raises InputError."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from rulewright.cli import output
from rulewright.cli.commands import export
from rulewright.cli.play import amend, completion, parse_line, views
from rulewright.cli.play.keyboard import Proposal
from rulewright.cli.play.parse_line import one_of
from rulewright.cli.play.story import Detail
from rulewright.cli.play.table import Table
from rulewright.cli.render import layout
from rulewright.diagnostics import InputError, listed, wrong_input
from rulewright.game.ruleset import language_chain
from rulewright.game.suggestions import entities_of, values_at
from rulewright.i18n.languages import code_of_name
from rulewright.i18n.phrase import Joined, Phrase, tr
from rulewright.runtime.parse_input import identify, read_bool, read_number
from rulewright.syntax.normalize import fold_word
from rulewright.translation.display import tools_part

_LOG_LENGTH = 5

_Proposer = Callable[[Table, str], Iterable[Proposal]]


@dataclass(frozen=True)
class Command:
    """It answers to its `label` too, so that nobody has to change keyboards."""

    label: Phrase
    usage: str
    about: Phrase
    act: Callable[[Table, str], None]
    propose: _Proposer = lambda table, begun: ()


def labels() -> dict[str, str]:
    return {name: output.plain(command.label) for name, command in COMMANDS.items()}


def _misused(name: str) -> InputError:
    usage = f"{name} {COMMANDS[name].usage}".strip()
    problem = tr("`{name}` cannot be used like that", name=name)
    return wrong_input("usage", problem, tr("write `{usage}`", usage=usage))


# Looking


def _help(table: Table, rest: str) -> None:
    if rest and (move := table.find_move(rest)[0]):
        offer = next(offer for offer in table.offers.values() if offer.id == move)
        return views.move(offer, table.arguments(move))
    wanted = [one_of(rest.lstrip("/"), labels())] if rest else list(COMMANDS)
    if not rest:
        views.paragraph(
            tr(
                "Make a move by its number, id or label. It asks for what it needs, or you can add"
                " values in order, or as `name=value`. With `/` before it, a command works even"
                " while a question waits or a move has its name."
            ),
            "",
        )
    rows = []
    for name in wanted:
        command, label = COMMANDS[name], labels()[name].lower()
        about = command.about if label == name else Joined((label, command.about), ": ")
        rows.append((f"/{name} {command.usage}", about))
    layout.write_terms(rows)


def _moves(table: Table, rest: str) -> None:
    if rest not in ("", "all"):
        raise _misused("moves")
    table.show_moves(with_ids=bool(rest))
    if rest:
        views.closed_moves(table.offers)


def _entities(table: Table) -> dict[str, str]:
    """Those with sheets of their own come first."""
    own = {sheet.id: sheet.title for sheet in table.screen.table().tabletop().sheets}
    return own | parse_line.labels_of(entities_of(table.game.session))


def _sheet(table: Table, rest: str) -> None:
    seen = table.screen.table().tabletop()
    if not rest:
        return views.overview(seen)
    own = {sheet.id: sheet.title for sheet in seen.sheets}
    id = identify(parse_line.in_full(rest, own), own) or one_of(rest, _entities(table))
    views.sheet(table.screen.table().sheet(id))


def _owners(table: Table) -> dict[str, str]:
    hands = table.screen.table().tabletop().hands
    return {hand.owner or hand.path: hand.owner_text or hand.label for hand in hands}


def _hands(table: Table, rest: str) -> None:
    owner = rest and one_of(rest, _owners(table))
    hands = table.screen.table().tabletop().hands
    found = [h for h in hands if ((h.owner or h.path) == owner if owner else h.cards or h.size)]
    views.hands(found, with_notes=bool(owner)) if found else views.nothing()


def _deck_labels(table: Table) -> dict[str, str]:
    return {deck.id: deck.label for deck in table.screen.table().tabletop().decks}


def _decks(table: Table, rest: str) -> None:
    id = rest and one_of(rest, _deck_labels(table))
    found = [deck for deck in table.screen.table().tabletop().decks if id in ("", deck.id)]
    views.decks(found, with_discards=bool(id)) if found else views.nothing()


def _map(table: Table, rest: str) -> None:
    found = [drawn for drawn in table.screen.table().tabletop().maps if drawn.spots]
    views.maps(found) if found else views.nothing()
    table.story.map = found[-1].text if found else None


def _log(table: Table, rest: str) -> None:
    length = read_number(rest) if rest else _LOG_LENGTH
    if rest != "all" and (length is None or length < 1):
        raise _misused("log")
    entries = table.game.log(-length if length else None)
    for entry in entries:
        Detail(table.game, err=False).retell(table.screen.entry(entry))
    if not entries:
        output.write(tr("Nothing has happened yet."))


def _as(table: Table, rest: str) -> None:
    screen = table.screen
    screen.give_to(rest)
    if not screen.has_secrets:
        output.write(tr("This game has no secrets."))
    elif screen.viewer not in (None, screen.wanted(table.bots.specs)):
        table.turn_to(None)


# Mending


def _undo(table: Table, rest: str) -> None:
    if rest:
        raise _misused("undo")
    if table.game.question:
        amends = table.game.session.waiting()[0].amends
        _cancel(table, rest)
        if amends or not table.bots.are_due(table.game):
            return
    for entry in table.bots.undo(table.game):
        output.write(tr("Undone: {move}", move=table.screen.entry(entry).label), bold=True)
    table.look_again()


def _redo(table: Table, rest: str) -> None:
    if rest:
        raise _misused("redo")
    for entry in table.bots.redo(table.game):
        output.write(tr("Redone: {move}", move=table.screen.entry(entry).label), bold=True)
    table.look_again()


def _cancel(table: Table, rest: str) -> None:
    amends = table.game.session.waiting()[0].amends
    table.game.abandon()
    output.write(tr("The move stands as it was.") if amends else tr("The move is abandoned."))
    table.tell_afresh()
    table.look_again()


def _correct(table: Table, rest: str) -> None:
    words = parse_line.words_of(rest)
    if words and (joined := fold_word(words[0]).partition("="))[1]:
        words[:1] = filter(None, (joined[0], words[0].replace("＝", "=").partition("=")[2]))
    elif words[1:2] in (["="], ["＝"]):
        del words[1]
    if len(words) < 2:
        raise _misused("correct")
    path, value = fold_word(words[0]), " ".join(words[1:])
    options = parse_line.labels_of(values_at(table.game.session, path))
    if not table.screen.sees(path):
        problem = tr("`{path}` is secret", path=path[:80])
        raise wrong_input("usage", problem, tr("first say who is looking, with `/as NAME`"))
    step = table.game.correct(path, parse_line.in_full(parse_line.unquoted(value), options))
    table.autosave()
    for event in table.screen.step(step).events:
        output.write(f"  {event.text}", fg="green")
    if not step.events:
        output.write(tr("Nothing has changed."))
    table.look_again()


# Settings and files


def _language(table: Table, rest: str) -> None:
    if not rest:
        return output.write(tr("Languages: {codes}", codes=listed(table.rules.languages)))
    code = language_chain(code_of_name(rest) or rest)
    table.game.speak(code)
    table.language = code
    output.VOICE.set(tools_part(table.game.session.voice))
    table.start_afresh()
    if not table.game.question:
        table.show_moves()


def _is_on(name: str, word: str) -> bool:
    if (wanted := {"on": True, "off": False}.get(word.lower(), read_bool(word))) is None:
        raise _misused(name)
    return wanted


def _brisk(table: Table, rest: str) -> None:
    if rest:
        table.game.brisk = _is_on("brisk", rest)
    if table.game.brisk:
        output.write(tr("Rare questions take their usual answers. `/amend` changes them."))
    else:
        output.write(tr("Every question is asked."))


def _dice(table: Table, rest: str) -> None:
    if rest:
        table.game.real_dice = rest.lower() == "real" or _is_on("dice", rest)
    if table.game.real_dice:
        output.write(tr("You roll the dice and draw the cards."))
    else:
        output.write(tr("The computer rolls the dice and draws the cards."))


def _save(table: Table, rest: str) -> None:
    if rest:
        table.keep(parse_line.file_named(rest))
    if table.file is None:
        raise _misused("save")
    output.write(tr("The game is in {file}, and is saved after every line.", file=table.file))


def _export(table: Table, rest: str) -> None:
    export.at_table(table.game, rest, table.screen.view)


def _quit(table: Table, rest: str) -> None:
    if rest:
        raise _misused("quit")
    table.leave()


def _among(known: Callable[[Table], Mapping[str, str]]) -> _Proposer:
    return lambda table, begun: completion.among(begun, known(table))


def _words(*known: str) -> _Proposer:
    return lambda table, begun: completion.words(begun, known)


COMMANDS = {
    "help": Command(
        tr("Help"),
        "[MOVE]",
        tr("This list, or what a move is for. Also `?`."),
        _help,
        _among(lambda table: {offer.id: offer.label for offer in table.offers.values()}),
    ),
    "moves": Command(
        tr("Moves"), "[all]", tr("The moves that are possible now."), _moves, _words("all")
    ),
    "sheet": Command(
        tr("Sheet"), "[NAME]", tr("The whole table, or one sheet."), _sheet, _among(_entities)
    ),
    "hands": Command(tr("Hands"), "[NAME]", tr("Who holds which cards."), _hands, _among(_owners)),
    "decks": Command(
        tr("Decks"), "[NAME]", tr("The piles and the discards."), _decks, _among(_deck_labels)
    ),
    "map": Command(tr("Map"), "", tr("The tiles laid and the ways on."), _map),
    "log": Command(
        tr("Log"), "[N|all]", tr("The latest moves, with all their detail."), _log, _words("all")
    ),
    "as": Command(
        tr("As"),
        "[NAME]",
        tr("Show the secrets that NAME may see, or `all`. With no name, hide them again."),
        _as,
        _among(lambda table: table.screen.names()),
    ),
    "amend": Command(
        tr("Amend"),
        "[N [ANSWER]]",
        tr("Change an answer of the last move, and keep its dice."),
        amend.amend,
        amend.propose,
    ),
    "undo": Command(tr("Undo"), "", tr("Take back the last move or correction."), _undo),
    "redo": Command(tr("Redo"), "", tr("Bring back what was undone."), _redo),
    "cancel": Command(tr("Cancel"), "", tr("Give up the move that is asking."), _cancel),
    "correct": Command(
        tr("Correct"),
        "PATH VALUE",
        tr("Set a value. Sheets show the paths."),
        _correct,
        lambda table, begun: completion.correction(table.screen, begun),
    ),
    "brisk": Command(
        tr("Brisk"),
        "[on|off]",
        tr("Skip the questions that are rarely needed."),
        _brisk,
        _words("on", "off"),
    ),
    "dice": Command(
        tr("Dice"),
        "[on|off]",
        tr("Roll real dice and draw real cards."),
        _dice,
        _words("on", "off"),
    ),
    "language": Command(
        tr("Language"),
        "[L]",
        tr("Change the language."),
        _language,
        lambda table, begun: completion.words(begun, table.rules.languages),
    ),
    "save": Command(tr("Save"), "[FILE]", tr("Keep the game in a new file from now on."), _save),
    "export": Command(
        tr("Export"),
        "WHAT [N..M] [FILE]",
        tr("Write the `state`, the `log` or a `scenario` to a new file."),
        _export,
        _words(*export.KINDS),
    ),
    "quit": Command(tr("Quit"), "", tr("Leave the table. Also Ctrl-D."), _quit),
}
