"""The odds of a move or a check at its pack's sample table, with little work."""

from __future__ import annotations

from fractions import Fraction

from rulewright.diagnostics import RulewrightError
from rulewright.game.rules import Rules
from rulewright.i18n.phrase import Shown, tr
from rulewright.i18n.voice import Voice
from rulewright.ir.program import Routine
from rulewright.loading.loaded import Loaded
from rulewright.odds import exact, simulation
from rulewright.odds.legend import APART, Legend, Shares
from rulewright.odds.numerals import marked, percent
from rulewright.odds.results import odds_of

_STEPS = 100_000  # for the exact odds, and as many again for an estimate
_TRIALS = 2_000
_FEWEST_TRIALS = 100  # fewer would mislead


def sample_odds(loaded: Loaded, routine: Routine, voice: Voice) -> list[str]:
    """A heading and a row for each outcome, or nothing. The routine's module is switched on."""
    if not routine.outcomes:
        return []
    program = loaded.program
    try:
        rules = Rules(loaded, sorted(program.needed_by(routine.origin.module)))
        job = rules.job(routine.name, auto=True)
        tally = exact.work_out(job, _STEPS)
        odds = odds_of(job, tally or simulation.estimate(job, _TRIALS, _STEPS), exact=bool(tally))
    except RulewrightError:
        return []
    if odds.trials and odds.trials < _FEWEST_TRIALS:
        return []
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
        note = tr(
            "~ marks an estimate from {trials, plural, one {# trial} other {# trials}}.",
            trials=odds.trials,
        )
        heading.append(note)
    say = voice.say
    rows = [
        f"{say(what)}: {marked(percent(share), odds.trials)}" for what, share in shares if share
    ]
    return [" ".join(map(say, heading)), *rows]
