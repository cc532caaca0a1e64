"""The event of a change to a list. It shows only what left and what came."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from rulewright.i18n.phrase import Joined, Shown
from rulewright.runtime.events import Event


@dataclass(slots=True)
class ListChange(Event):
    """`facts` has the list `before` and `after`; for a long one, what was `removed` and `added`."""

    path: str
    subject: Shown
    gone: Shown
    come: Shown
    facts: dict[str, Any]

    @property
    def kind(self) -> str:
        return "change"

    def wording(self) -> Shown:
        parts = [*(("−", self.gone) if self.gone else ()), *(("+", self.come) if self.come else ())]
        return Joined((self.subject, *parts), " ")

    def details(self) -> dict[str, Any]:
        return {"path": self.path, **self.facts, "clamped": False}


class HiddenListChange(ListChange):
    __slots__ = ()
    hidden = True
