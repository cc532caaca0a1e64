"""What `play` asks a person before the table opens: which game, and whether to cancel a move."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rulewright import InputError, Rules, RulewrightError, SavedGame
from rulewright.cli import output
from rulewright.cli.play import views
from rulewright.cli.play.keyboard import Lines
from rulewright.cli.render import layout
from rulewright.game.reopening import cancellation
from rulewright.i18n.phrase import Joined, tr
from rulewright.i18n.voice import Voice
from rulewright.runtime.parse_input import identify, read_bool, read_number
from rulewright.saves.library import KeptGame, Library

_LISTED = 5
_WORDS = {"new": tr("New game"), "all": tr("All games"), "quit": tr("Quit")}

Opened = tuple[Rules, SavedGame, str | None]


def choose(
    library: Library,
    lines: Lines,
    voice: Voice,
    fits: Callable[[KeptGame], bool],
    open_game: Callable[[str | None], Opened],
) -> Opened:
    """Enter takes the latest game that `fits` the command line, or else a new one.

    `voice` has the pack's translations. Raises EOFError or KeyboardInterrupt if the person leaves.
    """
    if not (games := library.games(_LISTED)):
        return open_game(None)
    views.heading(tr("Earlier games"), str(library.folder))
    _list(games, len(library.files()), voice)
    while True:
        usual = next((number for number, game in enumerate(games, 1) if fits(game)), None)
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
                _list(games := library.games(), len(games), voice)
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


def confirm_switch(file: str | None, rules: Rules, lines: Lines) -> None:
    """Raises InputError if the flags would cancel a waiting move, unless a person agrees."""
    if refusal := cancellation(file, rules):
        if lines.is_person:
            views.paragraph(refusal.problem, "", bold=True)
            how = tr("(`yes` to cancel the move, or Enter to leave it waiting)")
            views.paragraph(how, "", dim=True)
            if read_bool(lines.read("").strip()):
                return
        raise InputError(refusal)
