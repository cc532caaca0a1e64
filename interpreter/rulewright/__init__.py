"""Tabletop rules as data. Every name exported here is supported for good; the rest is private."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulewright.diagnostics import Diagnostic, InputError, PackError, RulewrightError
    from rulewright.game.amending import Answer
    from rulewright.game.game import Game
    from rulewright.game.log import Entry
    from rulewright.game.rules import Rules, load
    from rulewright.game.saved import SavedGame
    from rulewright.game.seat_view import View
    from rulewright.game.steps import Event, Option, Question, Step
    from rulewright.odds.results import Odds, Simulation
    from rulewright.saves.faults import SaveError
    from rulewright.testing.scenarios.checking import check

__version__ = "0.1.0"

__all__ = [
    "Answer",
    "Diagnostic",
    "Entry",
    "Event",
    "Game",
    "InputError",
    "Odds",
    "Option",
    "PackError",
    "Question",
    "Rules",
    "RulewrightError",
    "SaveError",
    "SavedGame",
    "Simulation",
    "Step",
    "View",
    "check",
    "load",
]

# Each is imported when it is first used, so that a command loads only what it needs.
_HOMES = {
    "odds.results": ("Odds", "Simulation"),
    "game.amending": ("Answer",),
    "game.log": ("Entry",),
    "game.game": ("Game",),
    "game.rules": ("Rules", "load"),
    "game.saved": ("SavedGame",),
    "game.seat_view": ("View",),
    "game.steps": ("Event", "Option", "Question", "Step"),
    "diagnostics": ("Diagnostic", "InputError", "PackError", "RulewrightError"),
    "saves.faults": ("SaveError",),
    "testing.scenarios.checking": ("check",),
}

if not TYPE_CHECKING:  # or a type checker would accept any name at all

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = found = getattr(import_module(f"{__name__}.{home}"), name)
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
