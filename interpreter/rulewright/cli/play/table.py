"""The game that `play` has open: its file, and its moves by their numbers."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass, replace

from rulewright import Diagnostic, InputError, Rules, RulewrightError, SavedGame, SaveError, Step
from rulewright.cli import output
from rulewright.cli.play import parse_line, views
from rulewright.cli.play.bots import Bots
from rulewright.cli.play.keyboard import Lines
from rulewright.cli.play.screen import Screen, Who
from rulewright.cli.play.story import Story
from rulewright.cli.render import layout
from rulewright.game import autosave
from rulewright.game.last_move import Decider
from rulewright.game.legal_moves import Offer
from rulewright.game.suggestions import Argument, arguments_of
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
    bots: Bots
    screen: Screen
    flags: list[str]  # to give again next time, since the file does not keep them

    def __post_init__(self) -> None:
        self._has_warned = False  # that the game cannot be kept
        self.is_over = False
        self._noticed: list[Diagnostic] = []
        self._has_changed = False
        self._stage: tuple[object, ...] | None = None  # of which the moves were last listed
        self.start_afresh()

    def start_afresh(self) -> None:
        """Any waiting move is told again from its start."""
        self.tell_afresh()
        self.offers = self._numbered()

    def tell_afresh(self, earlier_map: str | None = None) -> None:
        self.story = Story(self.game, is_typed=self.lines.is_person, earlier_map=earlier_map)
        self._is_posed = False

    def complain(self, fault: RulewrightError) -> None:
        for found in fault.diagnostics:
            voice = found.voice or output.VOICE.get()
            told = Joined((found.problem, found.repair), ": ")
            text = voice.say(told)
            for line in layout.wrapped(text, "", "  ") if self.lines.is_person else [text]:
                output.write(line, err=True, fg="red")

    @property
    def decider(self) -> Decider:
        return Decider(self.screen.view, self.game.players, self.bots.specs)

    def turn_to(self, who: Who) -> None:
        """Wipe the screen, and tell what its next viewer has missed."""
        self.lines.wipe()
        missed = self.screen.turn_to(who)
        self.start_afresh()
        if self.lines.is_person:
            if who is not None:
                output.write(tr("Only for {name}", name=self.screen.name_of(who)), reverse=True)
            for entry in missed:
                self.story.retell(entry)
            if self.game.question:
                self.show_secrets()

    def _numbered(self) -> dict[str, Offer]:
        """The active player's moves, anyone's, each role's, the tables, and the moves of abilities.
        A move keeps its number while it is not possible, or nobody holds its ability."""
        session = self.game.session
        selection, offers = session.engine.selection, self.screen.offers()
        roles = list(dict.fromkeys([None, *(offer.by for offer in offers if not offer.ability)]))
        general = [offer for offer in offers if not offer.ability]
        general.sort(key=lambda offer: -1 if offer.by_active else roles.index(offer.by))
        held = {offer.id: offer for offer in offers}
        granted = [
            held.get(id) for id, move in selection.moves.items() if granting(selection, move)
        ]
        ordered = enumerate([*general, *session.tables(), *granted], 1)
        return {str(number): offer for number, offer in ordered if offer}

    def arguments(self, move: str) -> list[Argument]:
        """Of an ability's holders, only those that the screen may know of are proposed."""
        found = arguments_of(self.game.session, move)
        routine = self.rules.selection.moves.get(move)
        if self.screen.view and routine and granting(self.rules.selection, routine):
            holders = (offer.holders for offer in self.offers.values() if offer.id == move)
            found[0] = replace(found[0], options=next(holders, []))
        return found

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
        """After a change. What is new is told once a person is to move."""
        self._has_changed = True

    def tell_news(self) -> None:
        """The start of a turn, or else which moves have become possible."""
        game, before = self.game, {offer.id for offer in self.offers.values() if offer.possible}
        stage = game.turn, game.active, game.over, self.screen.viewer
        if not self._has_changed and stage == self._stage:
            return None
        is_first, is_new = self._stage is None, stage != self._stage
        self.offers, self._stage, self._has_changed = self._numbered(), stage, False
        if game.over and is_new:
            output.write()
            told = tr("The game is over. `/log` retells it, `/undo` goes back, and `quit` leaves.")
            return views.paragraph(told, "", dim=True)
        if is_first or (is_new and self.lines.is_person):
            output.write()
            self.show_secrets()
            return self.show_moves()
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
        with_ids = with_ids or not self.lines.is_person
        views.moves(self.offers, self.rules.tables, self.active_name(), with_ids=with_ids)

    def active_name(self) -> str | None:
        active = None if self.game.over else self.game.active
        return active and self.screen.table().sheet(active).title

    def show_secrets(self) -> None:
        """What the one at the screen holds, and the others do not see."""
        if self.screen.view and isinstance(viewer := self.screen.viewer, str):
            views.private(self.screen.table().tabletop(), viewer)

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
        kept.brisk = self.game.brisk
        old, self.game, self.file = self.game, kept, file
        self.story.game = self.screen.game = kept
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
    def go_on(self, step: Step) -> None: ...

    @abstractmethod
    def obey(self, line: str) -> None:
        """Carry out a line that starts with a slash. Raises InputError."""

    @abstractmethod
    def leave(self) -> None: ...
