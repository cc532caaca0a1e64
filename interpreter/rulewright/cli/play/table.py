"""The game that `play` has open: its file, and its moves by their numbers."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass

from rulewright import Diagnostic, InputError, Rules, SavedGame, SaveError
from rulewright.cli import output
from rulewright.cli.play import parse_line, views
from rulewright.cli.play.dialogue import Dialogue
from rulewright.cli.play.keyboard import Lines
from rulewright.game import autosave
from rulewright.game.legal_moves import Offer
from rulewright.i18n.phrase import Joined, tr
from rulewright.runtime.parse_input import read_number
from rulewright.saves.library import Library
from rulewright.state.abilities import granting

_FEW = 2  # when more moves than this become possible, the whole list is shown again


@dataclass
class Table(ABC):
    """With a `library`, the game's file is there, or will be from the first move."""

    rules: Rules
    game: SavedGame
    lines: Lines
    pack: str
    file: str | None
    library: Library | None
    language: str | None  # if the players have named one

    def __post_init__(self) -> None:
        self._has_warned = False  # that the game cannot be kept
        self.is_over = False
        self._noticed: list[Diagnostic] = []
        self.start_afresh()

    def start_afresh(self) -> None:
        """Any waiting move is told again from its start."""
        self._dialogue, self._is_posed = Dialogue(self.game, err=False), False
        self.offers = self._numbered()

    def _numbered(self) -> dict[str, Offer]:
        """The players' moves, each role's, the tables, and the moves of abilities. A move keeps
        its number while it is not possible, or nobody holds its ability."""
        session = self.game.session
        selection, offers = session.engine.selection, session.legal_moves()
        roles = list(dict.fromkeys([None, *(offer.by for offer in offers if not offer.ability)]))
        general = sorted((o for o in offers if not o.ability), key=lambda o: roles.index(o.by))
        held = {offer.id: offer for offer in offers}
        granted = [
            held.get(id) for id, move in selection.moves.items() if granting(selection, move)
        ]
        ordered = enumerate([*general, *session.tables(), *granted], 1)
        return {str(number): offer for number, offer in ordered if offer}

    def close(self) -> None:
        self.game.close()

    def find_move(self, line: str) -> tuple[str | None, list[str]]:
        """The move or table that a line starts with, by its number, id or label, and the words
        after it. A check or a rule goes by its id."""
        words = parse_line.words_of(line)
        if words and (offer := self.offers.get(str(read_number(words[0].removesuffix("."))))):
            return offer.id, words[1:]
        return parse_line.leading(words, {offer.id: offer.label for offer in self.offers.values()})

    def look_again(self) -> None:
        """After a change: tell which moves have become possible."""
        before = {offer.id for offer in self.offers.values() if offer.possible}
        self.offers = self._numbered()
        opened = [
            f"{n}. {o.label}" for n, o in self.offers.items() if o.possible and o.id not in before
        ]
        if len(opened) > _FEW and self.lines.is_person:
            output.write()
            return self.show_moves()
        if opened:
            told = tr("Now possible: {moves}", moves=Joined(tuple(opened), " · "))
            views.paragraph(told, "", dim=True)
        output.write()

    def ask_again(self) -> None:
        self._is_posed = False

    def show_moves(self, *, with_ids: bool = False) -> None:
        views.moves(self.offers, self.rules.tables, with_ids=with_ids or not self.lines.is_person)

    def autosave(self) -> None:
        """Give a game that has begun its file, before anything of it is shown."""
        if self.file is None and self.library and autosave.is_begun(self.game):
            try:
                self._go_on_in(*autosave.keep_in(self.library, self.game, self.rules))
            except SaveError as fault:
                if not self._has_warned:
                    repair = tr("`/save FILE` keeps it elsewhere")
                    output.write_diagnostics([autosave.not_kept(fault, repair)])
                self._has_warned = True

    def _go_on_in(self, kept: SavedGame, file: str) -> None:
        if self.language:
            kept.speak(self.language)
        old, self.game, self.file = self.game, kept, file
        self._dialogue.game = kept
        old.close()

    def keep(self, file: str) -> None:
        """Go on in a new file. The library gives the game up, so as not to offer a stale copy."""
        old = self.file if self.library else None
        try:
            self.game.save_as(file)
        except SaveError as fault:  # only a wrong line: the game is where it was
            raise InputError(*fault.diagnostics) from None
        self._go_on_in(self.rules.open_game(file), file)
        self.library = None
        if old:
            with suppress(OSError):
                os.unlink(old)
        self.start_afresh()

    @abstractmethod
    def leave(self) -> None: ...
