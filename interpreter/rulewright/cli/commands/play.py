"""`rulewright play`, and what it asks a person before the table opens."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import closing

import click

from rulewright import InputError, Rules, RulewrightError, SavedGame
from rulewright.bots.specs import read_seats
from rulewright.cli import options, output
from rulewright.cli.click_commands import command, option
from rulewright.cli.options import Setup
from rulewright.cli.play import views
from rulewright.cli.play.bots import Bots, kept_seats
from rulewright.cli.play.keyboard import Lines, open_lines
from rulewright.cli.play.loop import Loop
from rulewright.cli.play.screen import Screen
from rulewright.cli.render import layout
from rulewright.game.reopening import cancellation
from rulewright.i18n.phrase import Joined, tr
from rulewright.i18n.voice import Voice
from rulewright.packs.finder import locate
from rulewright.runtime.parse_input import identify, read_bool, read_number
from rulewright.saves.library import KeptGame, Library

_LISTED = 5
_WORDS = {"new": tr("New game"), "all": tr("All games"), "quit": tr("Quit")}


@command("play", tr("Play at a table: make moves, look at sheets and cards, undo mistakes."))
@click.argument("pack")
@options.save_flag
@option("--real-dice", is_flag=True, help=tr("Ask what was rolled or drawn."))
@option(
    "--brisk/--no-brisk",
    default=None,
    help=tr("Skip the questions that are rarely needed, as a terminal does unless `--no-brisk`."),
)
@options.seats_flag
@options.viewer_flag
@options.players_flag
@options.seed_flag
@options.state_flag
@options.without_flag
@options.setup_flags
def play(
    pack: str,
    real_dice: bool,
    brisk: bool | None,
    bots: tuple[str, ...],
    viewer: str | None,
    setup: Setup,
) -> int:
    asked, lines = setup.load(pack, setup.save), open_lines()
    library = Library(locate(pack)) if setup.save is None and lines.is_person else None
    flags = ["--as", viewer] if viewer else []

    def seat(rules: Rules, game: SavedGame) -> tuple[Bots, Screen]:
        specs = (
            read_seats(rules.engine, bots, game.session.cells) if bots else kept_seats(rules, game)
        )
        people = [id for id in game.players if id not in specs]
        screen = Screen(game, people, viewer or "", is_shared=lines.is_person)
        game.bots = {seat: spec.text for seat, spec in specs.items()}
        return Bots(game, specs), screen

    def open_game(file: str | None) -> Loop:
        rules = asked if file == setup.save else setup.load(pack, file)
        _confirm_switch(file, rules, lines)
        players = setup.players if setup.players is not None or len(bots) < 2 else len(bots)
        seed = setup.seed
        if file and not os.path.exists(file) and (bots or viewer):  # wrong ones must leave no file
            with rules.open_game(None, seed, setup.state, players=players) as trial:
                seat(rules, trial)
                seed = trial.seed
        game = rules.open_game(file, seed, setup.state, players=players, real_dice=real_dice)
        try:
            late = setup.unused_in(game)
            table = Loop(
                rules, game, lines, pack, file, library, setup.lang, *seat(rules, game), flags
            )
        except BaseException:
            game.close()
            raise
        output.write_diagnostics([*rules.notices, *late])
        return table

    try:
        table = (
            _choose(library, lines, asked, setup, open_game) if library else open_game(setup.save)
        )
    except (EOFError, KeyboardInterrupt):
        return 0
    with closing(table):
        if real_dice:
            table.game.real_dice = True
        table.game.brisk = lines.is_person if brisk is None else brisk
        return table.sit()


def _choose(
    library: Library,
    lines: Lines,
    rules: Rules,
    setup: Setup,
    open_game: Callable[[str | None], Loop],
) -> Loop:
    """Enter takes the latest game that fits the command line, or else a new one.

    Raises EOFError or KeyboardInterrupt if the person leaves.
    """
    if not (games := library.games(_LISTED)):
        return open_game(None)
    views.heading(tr("Earlier games"), str(library.folder))
    _list(games, len(library.files()), rules.voice)
    while True:
        fitting = (n for n, it in enumerate(games, 1) if it.has(rules.loaded.packs, setup.switches))
        sets_up = (setup.seed, setup.state, setup.players) != (None, None, None)
        usual = None if sets_up else next(fitting, None)
        how = (
            tr("(Enter to go on with {number}, another number, or `new`)", number=usual)
            if usual
            else tr("(Enter for a new game, or a number to go on with that one)")
        )
        views.paragraph(how, "", dim=True)
        try:
            said = lines.read("").strip().lstrip("/／")
            word, agreed = identify(said, _WORDS, output.VOICE.get()), read_bool(said)
            number = read_number(said.removesuffix(".")) if said else usual
            if number is None and agreed:
                number = usual or 1
            if number is not None and 1 <= number <= len(games):
                return open_game(str(games[number - 1].path))
            if word == "quit":
                raise EOFError
            if word == "all":
                _list(games := library.games(), len(games), rules.voice)
            elif not said or word == "new" or (number is None and agreed is False):
                break
        except RulewrightError as fault:
            output.write_diagnostics(fault.diagnostics)
    return open_game(None)


def _list(games: Sequence[KeptGame], total: int, voice: Voice) -> None:
    told = (voice.say(Joined((game.when, game.summary), " · ")) for game in games)
    layout.write_terms([(f"{number}.", text) for number, text in enumerate(told, 1)])
    if total > len(games):
        output.write(tr("… and {count} more. `all` lists them.", count=total - len(games)))


def _confirm_switch(file: str | None, rules: Rules, lines: Lines) -> None:
    """Raises InputError if the flags would cancel a waiting move, unless a person agrees."""
    if refusal := cancellation(file, rules):
        if lines.is_person:
            views.paragraph(refusal.problem, "", bold=True)
            how = tr("(`yes` to cancel the move, or Enter to leave it waiting)")
            views.paragraph(how, "", dim=True)
            if read_bool(lines.read("").strip()):
                return
        raise InputError(refusal)
