"""How much of a move `play` tells: its story as it is made, and all of it in the log."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright import Event, Game, Question, Step
from rulewright.cli.play.dialogue import Dialogue
from rulewright.i18n.phrase import Shown
from rulewright.runtime.tiles import is_map


class Story(Dialogue):
    """One move, without its detail or what is on the screen already.

    `map` is the latest that it has drawn, and `earlier_map` that of the story before it.
    With `is_typed`, a person types the answers, and needs no line that repeats one.
    """

    def __init__(self, game: Game, *, is_typed: bool, earlier_map: str | None = None) -> None:
        super().__init__(game, err=False)
        self.map: str | None = None
        self._aside: Shown = ""
        self._is_typed, self._earlier_map, self._has_asked = is_typed, earlier_map, False

    def pose(self, question: Question, *, numbered: bool, aside: Shown = "") -> None:
        """An `aside` is not repeated."""
        super().pose(question, numbered=numbered, aside="" if aside == self._aside else aside)
        self._aside = aside
        self._has_asked = self._is_typed and question.kind not in ("dice", "draw")

    def _line(self, event: Event) -> str | None:
        return event.brief

    def _worth_telling(self, fresh: list[Event], step: Step) -> Iterator[Event]:
        is_echo, self._has_asked = self._has_asked, False
        for at, event in enumerate(fresh):
            if at == 0 and is_echo and event.kind == "choice" and event.details.get("asked"):
                continue
            if event.kind == "say" and is_map(event.text):
                if event.text == (self.map or self._earlier_map) and not _only_shows(step):
                    continue
                self.map = event.text
            yield event


def _only_shows(step: Step) -> bool:
    """Whether a map is all that the move has to tell, so that it was made for the map."""
    told = [event for event in step.events if event.kind != "move" and event.brief]
    return step.status == "done" and len(told) == 1


class Detail(Dialogue):
    """Bookkeeping too."""

    def _line(self, event: Event) -> str | None:
        return event.text

    def _abridged(self, told: list[Event], *, goes_on: bool) -> list[Event]:
        return told
