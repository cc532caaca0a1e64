"""What takes a pack without errors: its translated labels, and odds at its sample table."""

from __future__ import annotations

from fractions import Fraction
from functools import cached_property

from rulewright.diagnostics import RulewrightError
from rulewright.game.rules import Rules
from rulewright.game.ruleset import choose_voice
from rulewright.i18n.phrase import Shown, tr
from rulewright.i18n.voice import Voice
from rulewright.ir.program import Routine
from rulewright.loading.loaded import Loaded, load_files
from rulewright.odds import exact, simulation
from rulewright.odds.legend import APART, Legend, Shares
from rulewright.odds.numerals import marked, percent
from rulewright.odds.results import odds_of
from rulewright.packs.files import Files
from rulewright.translation.display import Translated

_STEPS = 100_000  # for the exact odds, and as many again for an estimate
_TRIALS = 2_000
_FEWEST_TRIALS = 100  # fewer would mislead


class Table:
    """A pack, loaded when first needed. While it has errors, labels are in the `earlier` voice."""

    def __init__(self, files: Files, language: str | None, earlier: Voice | None = None) -> None:
        self._files = files
        self._language = language
        self._earlier = earlier

    @cached_property
    def _loaded(self) -> Loaded | None:
        try:
            return load_files([self._files])
        except RulewrightError:
            return None

    @cached_property
    def voice(self) -> Voice:
        if self._loaded is None:
            return self._earlier or Translated({}, self._language)
        return choose_voice(self._loaded, None, self._language)[0]

    @property
    def known_voice(self) -> Voice | None:
        """The latest voice that can be had without loading anything."""
        known: Voice | None = vars(self).get("voice", self._earlier)
        return known

    def odds(self, routine: Routine) -> tuple[str, list[str]] | None:
        """A heading, and a row for each outcome. The routine's module is switched on for it."""
        if self._loaded is None or not routine.outcomes:
            return None
        program = self._loaded.program
        try:
            rules = Rules(self._loaded, sorted(program.needed_by(routine.origin.module)))
            job = rules.job(routine.name, None, None, (), True, None)
            tally = exact.work_out(job, _STEPS)
            odds = odds_of(
                job, tally or simulation.estimate(job, _TRIALS, _STEPS), exact=bool(tally)
            )
        except RulewrightError:
            return None
        if odds.trials and odds.trials < _FEWEST_TRIALS:
            return None
        figures = Shares(odds, Legend(rules.engine, job))
        shares: list[tuple[Shown, Fraction]] = [
            (rules.selection.outcome_label(routine.name, id), share)
            for id, share in figures.outcomes.items()
        ]
        shares += [(APART[key], it) for key, it in figures.apart.items() if key != "unresolved"]
        heading = [tr("Odds at the sample table.")]
        if odds.questions:
            heading.append(tr("Questions take their automatic answers."))
        if odds.trials:
            heading.append(
                tr(
                    "~ marks an estimate from {trials, plural, one {# trial} other {# trials}}.",
                    trials=odds.trials,
                )
            )
        say = self.voice.say
        rows = [
            f"{say(what)}: {marked(percent(share), odds.trials)}" for what, share in shares if share
        ]
        return " ".join(map(say, heading)), rows
