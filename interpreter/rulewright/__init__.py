"""Tabletop rules as data. Every name exported here is supported for good; the rest is private."""

from rulewright.api.game import Game
from rulewright.api.rules import Rules, load
from rulewright.api.steps import Event, Option, Question, Step
from rulewright.diagnostics import Diagnostic, InputError, PackError, RulewrightError
from rulewright.scenarios.checking import check

__version__ = "0.1.0"

__all__ = [
    "Diagnostic",
    "Event",
    "Game",
    "InputError",
    "Option",
    "PackError",
    "Question",
    "Rules",
    "RulewrightError",
    "Step",
    "check",
    "load",
]
