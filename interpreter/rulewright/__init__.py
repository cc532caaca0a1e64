"""Tabletop rules as data. Every name exported here is supported for good; the rest is private."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulewright.api.chances import Odds, Simulation
    from rulewright.api.entries import Entry
    from rulewright.api.game import Game
    from rulewright.api.rules import Rules, load
    from rulewright.api.saved import SavedGame
    from rulewright.api.steps import Event, Option, Question, Step
    from rulewright.diagnostics import Diagnostic, InputError, PackError, RulewrightError
    from rulewright.saves.faults import SaveError
    from rulewright.scenarios.checking import check

__version__ = "0.1.0"

__all__ = [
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
    "check",
    "load",
]

# Each is imported when it is first used, so that a command loads only what it needs.
_HOMES = {
    "api.chances": ("Odds", "Simulation"),
    "api.entries": ("Entry",),
    "api.game": ("Game",),
    "api.rules": ("Rules", "load"),
    "api.saved": ("SavedGame",),
    "api.steps": ("Event", "Option", "Question", "Step"),
    "diagnostics": ("Diagnostic", "InputError", "PackError", "RulewrightError"),
    "saves.faults": ("SaveError",),
    "scenarios.checking": ("check",),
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
