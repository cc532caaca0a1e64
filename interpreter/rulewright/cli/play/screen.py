"""Whose eyes are at the screen, and what they may see. All that `play` shows comes through here."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import replace
from enum import Enum
from typing import TypeAlias

from rulewright import Entry, InputError, Question, SavedGame, Step, View
from rulewright.cli import output
from rulewright.cli.play import parse_line
from rulewright.game.legal_moves import Offer
from rulewright.game.suggestions import entities_of
from rulewright.game.view import Viewer
from rulewright.i18n.phrase import tr
from rulewright.ir import types
from rulewright.runtime.secrecy import audience_at
from rulewright.state import paths

_RETOLD = 5  # of the moves that someone has missed. Those with a secret for them are all retold


class Eyes(Enum):
    ALL = "all"
    ANSWERER = "answerer"  # of a secret question that names nobody


Who: TypeAlias = str | Eyes | None  # None is an onlooker


class Screen:
    """It is with `viewer` now. Unless it `is_kept` by its `keeper`, it goes round with the turn.

    A keeper gives it up only for a question that is secret from them.
    """

    def __init__(self, game: SavedGame, people: list[str], keeper: str, *, is_shared: bool) -> None:
        """`people` are the seats that no bot has. A screen that `is_shared` can be passed on."""
        self.game, self._is_shared = game, is_shared
        self._alone = people[0] if len(people) == 1 else None
        self.keeper: Who
        self.give_to(keeper)
        self.viewer: Who = self.keeper
        self.is_lent = False  # so it is wiped on leaving
        self._seen_up_to: dict[Who, int] = {}
        self._first = next((entry.number for entry in game.log(-_RETOLD)), 1)
        program = game.session.engine.program
        self.has_secrets = program.has_secrets
        owners = (program.states, *(kind.fields for kind in program.entities.values()))
        held = (
            types.element(f.type) for it in owners for f in it.values() if f.seen_by is not None
        )
        decks = {item.name for item in held if isinstance(item, types.Card)}
        self._secret_cards = {card for deck in decks for card in program.decks[deck].cards}

    # Who

    def names(self) -> dict[str, str]:
        """Of all who can be at the screen, by their ids."""
        session = self.game.session
        program = session.engine.program
        roles = {id: session.voice.say(program.values[id].label) for id in program.roles}
        others = {"all": output.plain(tr("Everything")), "nobody": output.plain(tr("Nobody"))}
        known = parse_line.labels_of(entities_of(session)) | roles
        return known | {word: label for word, label in others.items() if word not in known}

    def name_of(self, who: Who) -> str:
        if who is Eyes.ANSWERER:
            return output.plain(tr("whoever answers"))
        return self.names().get(who.value if isinstance(who, Eyes) else who or "nobody", str(who))

    def give_to(self, typed: str) -> None:
        """To keep. With no name, the screen is shared again. Raises InputError."""
        if not typed:
            self.keeper, self.is_kept = self._alone, self._alone is not None
            return
        found = parse_line.one_of(typed, self.names())
        words: dict[str, Who] = {"all": Eyes.ALL, "nobody": None}
        self.keeper = found if self._is_someone(found) else words[found]
        self.is_kept = True

    def _is_someone(self, id: str) -> bool:
        try:
            self.game.view(id)
        except InputError:
            return False
        return True

    def wanted(self, bots: Container[str]) -> Who:
        """Who has to look at the screen next."""
        game = self.game
        if isinstance(self.keeper, str) and not self._is_someone(self.keeper):
            self.keeper = None  # the rules have deleted them
        if not (self.has_secrets and self._is_shared) or self.keeper is Eyes.ALL:
            return self.keeper
        actor = game.to_act
        if actor is not None and actor in bots:
            return self.keeper
        if game.question and self._view_of(self.keeper).question is None:
            return actor or Eyes.ANSWERER
        stays = game.question is not None and actor == self.viewer
        if game.question and game.question.kind in ("dice", "draw") and not game.question.is_secret:
            return actor if stays else self.keeper  # anyone can type it in
        return actor if stays or (game.players and not self.is_kept) else self.keeper

    def turn_to(self, who: Who) -> list[Entry]:
        """Gives what they have missed."""
        self._seen_up_to[self.viewer] = next((entry.number for entry in self.game.log(-1)), 0)
        self.viewer, self.is_lent = who, who is not None and self._is_shared
        first = self._seen_up_to[who] + 1 if who in self._seen_up_to else self._first
        missed = [entry for entry in self.game.iter_log(first) if entry.status == "done"]
        theirs = (
            it for it in missed[:-_RETOLD] if any(who in (e.audience or ()) for e in it.events)
        )
        return [self.entry(entry) for entry in (*theirs, *missed[-_RETOLD:])]

    # What

    def _view_of(self, who: Who) -> View:
        return self.game.view(who if isinstance(who, str) and self._is_someone(who) else None)

    @property
    def view(self) -> View | None:
        """None if nothing is kept from the viewer."""
        is_whole = not self.has_secrets or self.viewer is Eyes.ALL
        return None if is_whole else self._view_of(self.viewer)

    def step(self, step: Step) -> Step:
        return view.step(step) if (view := self.view) else step

    def entry(self, entry: Entry) -> Entry:
        return view.entry(entry) if (view := self.view) else entry

    def table(self) -> Viewer:
        return view.table() if (view := self.view) else self.game.session.view()

    def offers(self) -> list[Offer]:
        """Anyone at the screen may make the active player's move for them. Why it would be
        refused is for that player alone."""
        if (view := self.view) is None:
            return self.game.session.legal_moves()
        is_for_another = not self.game.over and self.viewer != self.game.active
        return [
            replace(offer, reason=None) if offer.by_active and is_for_another else offer
            for offer in view.offers()
        ]

    @property
    def question(self) -> Question | None:
        """The waiting one, unless it is secret from the viewer."""
        question, view = self.game.question, self.view
        if question is None or view is None:
            return question
        if self._is_secret_draw(question):
            return replace(question, options=[])
        return question if self.viewer is Eyes.ANSWERER else view.question

    def _is_secret_draw(self, question: Question) -> bool:
        """What is left to draw tells what the others hold."""
        ids = (option.id for option in question.options)
        return question.kind == "draw" and not self._secret_cards.isdisjoint(ids)

    @property
    def hides_answer(self) -> bool:
        """Whether the next line, and what is wrong with it, must stay off the screen."""
        question = self.game.question
        if question is None or self.view is None:
            return False
        return self._is_secret_draw(question) or self.question is None

    def sees(self, path: str) -> bool:
        """Whether a path leads through nothing secret, as far as it leads anywhere."""
        session, spot = self.game.session, None
        for word in path.split(".") if self.view else ():
            try:
                spot = paths.follow(session.engine, session.cells, word, None, spot)
            except InputError:
                break
            if spot.kind == "pile" and word in ("pile", "top"):
                return False
            if spot.kind == "cell" and spot.field:
                audience = audience_at(spot.field, spot.path)
                if audience is not None and self.viewer not in audience:
                    return False
        return True
