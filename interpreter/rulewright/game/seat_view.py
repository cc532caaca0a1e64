"""A game as one viewer may see it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rulewright.diagnostics import Diagnostic, suggest, wrong_input
from rulewright.game.legal_moves import Offer, legal_moves
from rulewright.game.log import Entry, Secrets
from rulewright.game.sight import Sight, seen_state
from rulewright.game.steps import Event, Option, Question, Step
from rulewright.game.view import Viewer
from rulewright.i18n.phrase import tr
from rulewright.ir import types
from rulewright.runtime import state
from rulewright.translation.display import in_voice

if TYPE_CHECKING:
    from rulewright.game.game import Game

_ONLOOKER = Sight(None)
_DRAWS = ("draw", "deal")


class View:
    """Made by `Game.view`. It follows the game, and holds only what its `viewer` may see."""

    def __init__(self, game: Game, viewer: str | None) -> None:
        self._game, self._sight = game, Sight(viewer)
        engine, cells = game.session.engine, game.session.cells
        roles = engine.candidates(cells, types.ROLE) or ()
        if viewer is not None and viewer not in roles and not state.kind_of(cells, str(viewer)):
            known = [*(id for kind in engine.program.entities for id in cells[kind]), *roles]
            problem = tr("`{id}` is not a player, an entity or a role in this game", id=str(viewer))
            raise wrong_input("bad-value", problem, suggest(str(viewer), known))
        game.session.keep_events()

    @property
    def viewer(self) -> str | None:
        return self._sight.viewer

    @property
    def state(self) -> dict[str, Any]:
        """As `Game.state`. A pile, or a list that is a secret, has only `path.size`."""
        session = self._game.session
        return seen_state(session.engine, session.cells, self._sight)

    @property
    def events(self) -> list[Event]:
        """The whole game so far, with its start and any move that waits."""
        return self._seen(self._game.events_so_far())

    @property
    def question(self) -> Question | None:
        """None while the question that waits is another's secret."""
        return self._question(self._game.session.question)

    def legal_moves(self) -> list[str]:
        """The moves that are this viewer's to make. One that a secret may forbid is among them."""
        session, viewer = self._game.session, self.viewer
        if viewer is None or session.paused:
            return []
        runs_the_table = viewer not in session.players
        return [
            offer.id
            for offer in self.offers()
            if offer.possible
            and (offer.by_active or (offer.by == viewer if offer.by else runs_the_table))
        ]

    # For front ends

    def offers(self) -> list[Offer]:
        session = self._game.session
        return legal_moves(session.engine, session.settled_cells(), session.voice, self._sight)

    def table(self) -> Viewer:
        session = self._game.session
        return Viewer(session.engine, session.cells, session.voice, self._sight)

    @property
    def has_secret(self) -> bool:
        """Whether it sees more than an onlooker does, in the state or in the waiting question."""
        session = self._game.session
        if (question := self.question) and question.is_secret:
            return True
        if not session.engine.program.has_secrets:
            return False
        public = seen_state(session.engine, session.cells, _ONLOOKER)
        return any(path not in public and value != [] for path, value in self.state.items())

    def learns_from(self, step: Step) -> bool:
        """Whether a step tells it more than it tells an onlooker."""
        question = self._question(step.question)
        audiences = [step.privy, *(event.audience for event in step.events)]
        return bool(question and question.is_secret) or any(
            self.viewer in (audience or ()) for audience in audiences
        )

    def step(self, step: Step) -> Step:
        seen = replace(step, events=self._seen(step.events), question=self._question(step.question))
        if not self._game.session.engine.program.has_secrets:
            return seen
        seen.privy = None
        if not self._is_among(step.privy):
            seen.value = seen.value_text = None
            seen.reason = step.reason and self._secret_reason()
            seen.diagnostics = list(map(self._without_values, step.diagnostics))
        return seen

    def entry(self, entry: Entry) -> Entry:
        """Its dice, draws and answers are those that its events tell this viewer."""
        if entry.secrets is None and all(event.audience is None for event in entry.events):
            return entry
        events, secrets = self._seen(entry.events), entry.secrets or Secrets(None, {})
        facts = [(event.kind, event.details) for event in events]
        drawn = ([it["id"]] if "id" in it else it.get("ids", ()) for k, it in facts if k in _DRAWS)
        seen = replace(
            entry,
            events=events,
            arguments={
                name: value
                for name, value in entry.arguments.items()
                if self._is_among(secrets.arguments.get(name))
            },
            dice=[face for kind, it in facts if kind == "roll" for face in it.get("dice", ())],
            draws=[id for ids in drawn for id in ids],
            answers=[it["answer"] for kind, it in facts if kind == "choice" and it.get("asked")],
            secrets=None,
        )
        if self._is_among(secrets.privy):
            return seen
        reason = entry.reason and self._secret_reason()
        return replace(seen, value=None, value_text=None, reason=reason)

    def _is_among(self, audience: list[str] | None) -> bool:
        return audience is None or self.viewer in audience

    def _seen(self, events: Iterable[Event]) -> list[Event]:
        return [seen for event in events if (seen := event.seen_by(self.viewer))]

    def _secret_reason(self) -> str:
        return self._game.session.voice.say(tr("the reason is a secret"))

    def _without_values(self, found: Diagnostic) -> Diagnostic:
        problem = tr("something has gone wrong here, and the details are a secret")
        repair = tr("whoever hosts the game can read them in its log")
        bare = Diagnostic(found.code, found.span, problem, repair, found.severity)
        return in_voice([bare], self._game.session.voice)[0]

    def _question(self, question: Question | None) -> Question | None:
        if question is None or not self._is_among(question.audience):
            return None
        return self._any_card(question) if question.kind == "draw" else question

    def _any_card(self, question: Question) -> Question:
        """Which cards are left to be drawn may be a secret, so every one of the deck is offered."""
        session, ids = self._game.session, {option.id for option in question.options}
        for deck in session.engine.decks.values():
            if session.engine.program.has_secrets and ids <= deck.faces.keys():
                say = session.voice.say
                cards = [Option(id, say(face.label)) for id, face in deck.faces.items()]
                return replace(question, options=cards)
        return question
