"""Whose eyes are at the screen, and when the device has to be passed.

A page is made only from what those eyes may see, so a secret is never sent and then hidden. This
is kept by the server and is in no address, so the Back button cannot bring a secret back.
"""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.diagnostics import Diagnostic, wrong_input
from rulewright.game.saved import SavedGame
from rulewright.game.seat_view import View
from rulewright.game.steps import Question, Step
from rulewright.i18n.phrase import tr
from rulewright.ir import typed, types
from rulewright.runtime import state

EVERYTHING = "*"  # the whole truth, for the host
ANSWERER = "?"  # an onlooker, who is also shown a secret question that is for no person
_NO_NEWS = ("choice", "change", "cards", "deal")  # one's own answer, and what the sheets will show


def _only_person(game: SavedGame) -> str | None:
    people = [seat for seat in game.players if seat not in game.bots]
    return people[0] if len(people) == 1 else None


class Screen:
    """`eyes` is an entity, a role, one of the above, or None for what everybody sees.

    `news` are those who have been told something in secret since they last looked.
    """

    def __init__(self, game: SavedGame) -> None:
        self._bots, self._only = game.bots, _only_person(game)
        self.eyes: str | None = self._only
        self.news: set[str] = set()
        self._is_lent = False  # for one question, in a game with no seats
        self._due: str | None = None
        self.follow(game)

    def reseat(self, game: SavedGame) -> None:
        """One who is now the only person may not be the one who holds the device."""
        self._bots, self._only = game.bots, _only_person(game)
        self.follow(game)

    def shows_all(self, game: SavedGame) -> bool:
        return self.eyes == EVERYTHING or not game.session.engine.program.has_secrets

    def view(self, game: SavedGame) -> View | None:
        """None for the whole truth."""
        if self.shows_all(game):
            return None
        return game.view(None if self.eyes == ANSWERER else self.eyes)

    def question(self, game: SavedGame) -> Question | None:
        """The one that waits, if it may be shown."""
        view, question = self.view(game), game.question
        if question and self.eyes == ANSWERER and self.due(game) == ANSWERER:
            return game.view(question.by).question if question.by else question
        return view.question if view else question

    def tells(self, game: SavedGame, found: Sequence[Diagnostic]) -> list[Diagnostic]:
        """For messages that were worded from the whole truth: only their places, if need be."""
        if self.shows_all(game):
            return list(found)
        problem = tr("there is a message here that may tell a secret")
        repair = tr("to read it, put the host at the screen")
        places = {(it.code, it.span): it.severity for it in found}
        return [Diagnostic(*place, problem, repair, grade) for place, grade in places.items()]

    def due(self, game: SavedGame) -> str | None:
        """Who has to act. A secret question that is for no person is the `ANSWERER`'s."""
        who, question = game.to_act, game.question
        is_for_chance = question and question.kind in ("dice", "draw")
        if question and question.is_secret and (not who or (who in self._bots and is_for_chance)):
            return ANSWERER
        return who

    def awaited(self, game: SavedGame) -> str | None:
        """Who must be given the device before the game can go on."""
        who = self.due(game)
        if self.shows_all(game) or who in (None, self.eyes) or who in self._bots:
            return None
        if game.question and not self.question(game):
            return who
        is_seat = who in game.players
        return who if is_seat and (who in self.news or game.view(who).has_secret) else None

    def follow(self, game: SavedGame) -> None:
        """After any change. The screen is cleared as soon as another has to act."""
        before, self._due = self._due, self.due(game)
        if self.eyes not in (None, ANSWERER, *self.viewers(game), EVERYTHING):
            self.eyes = None
        if self._due != before and self.eyes not in (self._due, EVERYTHING):
            is_passed = game.players and self.eyes != self._only and (self._due or game.over)
            if is_passed or self._is_lent or self.awaited(game):
                self.eyes, self._is_lent = None, False

    def note(self, game: SavedGame, step: Step) -> None:
        """After `follow`: what is off the screen now has not been read."""
        if not self.shows_all(game):
            events = (event for event in step.events if event.kind not in _NO_NEWS)
            told = {who for event in events for who in event.audience or ()}
            told.update(step.privy or () if step.reason or step.value is not None else ())
            self.news |= told.intersection(self.viewers(game)) - {self.eyes}

    def give_to(self, game: SavedGame, who: str, *, lend: bool = False) -> None:
        """Nobody is the empty text. Raises InputError."""
        if who not in ("", EVERYTHING, *self.viewers(game), self.awaited(game)):
            problem = tr("`{id}` is not a player, an entity or a role in this game", id=who[:60])
            raise wrong_input("bad-value", problem, tr("reload the page"))
        self.eyes = who or None
        self._is_lent = who == ANSWERER or (lend and not game.players)
        self.news.discard(who)

    def viewers(self, game: SavedGame) -> list[str]:
        """Those who may have secrets: the people's seats, any other owners, and the roles."""
        engine, cells = game.session.engine, game.session.cells
        program, found = engine.program, dict.fromkeys(game.players)
        if not program.has_secrets:
            return []
        for field in program.all_fields():
            owner = types.Entity(field.entity) if field.entity else field.per
            if typed.OWNER in (field.seen_by or ()) and isinstance(owner, types.Entity):
                found |= dict.fromkeys(cells.get(owner.name, ()))
        others = (*sorted(self.news), game.to_act, self.eyes)
        found |= dict.fromkeys(who for who in others if who and state.kind_of(cells, who))
        found |= dict.fromkeys(map(str, engine.candidates(cells, types.ROLE) or ()))
        return [who for who in found if who not in self._bots]
