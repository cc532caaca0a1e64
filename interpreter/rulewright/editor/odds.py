"""The odds in a hover, with little work: of a move at the sample table, of dice, and of rows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from rulewright.diagnostics import RulewrightError
from rulewright.editor.notation import formula_of_table
from rulewright.game.rules import Rules
from rulewright.i18n.phrase import Phrase, Shown, tr
from rulewright.i18n.voice import Voice
from rulewright.ir import types
from rulewright.ir.program import Routine
from rulewright.ir.typed import Row
from rulewright.loading.loaded import Loaded, load_files
from rulewright.odds import exact, simulation
from rulewright.odds.job import Job
from rulewright.odds.legend import APART, Legend, Shares
from rulewright.odds.numerals import marked, number, percent
from rulewright.odds.results import Odds, odds_of
from rulewright.packs.files import InMemory
from rulewright.syntax import ast

_STEPS = 100_000  # for the exact odds, and as many again for an estimate
_TRIALS = 2_000
_FEWEST_TRIALS = 100  # fewer would mislead
_MOST_TOTALS = 21


def sample_odds(loaded: Loaded, routine: Routine, voice: Voice) -> list[str]:
    """A heading and a row for each outcome, or nothing. The routine's module is switched on."""
    if not routine.outcomes:
        return []
    program = loaded.program
    try:
        rules = Rules(loaded, sorted(program.needed_by(routine.origin.module)))
        job = rules.job(routine.name, auto=True)
    except RulewrightError:
        return []
    if (odds := _quickly(job)) is None:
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
        heading.append(_estimated(odds.trials))
    say = voice.say
    rows = [
        f"{say(what)}: {marked(percent(share), odds.trials)}" for what, share in shares if share
    ]
    return [" ".join(map(say, heading)), *rows]


def _quickly(job: Job) -> Odds | None:
    tally = exact.work_out(job, _STEPS)
    odds = odds_of(job, tally or simulation.estimate(job, _TRIALS, _STEPS), exact=bool(tally))
    return None if odds.trials and odds.trials < _FEWEST_TRIALS else odds


def _estimated(trials: int) -> Phrase:
    return tr(
        "~ marks an estimate from {trials, plural, one {# trial} other {# trials}}.", trials=trials
    )


def _totals(formula: str) -> tuple[dict[int, Fraction], Odds] | None:
    """The share of each total of some dice, lowest first."""
    text = "rule total(formula: dice) -> int\n  return roll(formula)\nend\n"
    try:
        rules = Rules(load_files([InMemory({"dice.rules": text})]))
        job = rules.job("total", {"formula": formula})
    except RulewrightError:
        return None
    if (odds := _quickly(job)) is None or odds.failed or not odds.values:
        return None
    shares = Shares(odds, Legend(rules.engine, job)).values.items()
    return dict(sorted((it, share) for it, share in shares if isinstance(it, int))), odds


def total_odds(formula: str | None, voice: Voice) -> list[str]:
    """A heading and the chance of each total, or of evenly spaced ones if there are many."""
    if not (found := formula and _totals(formula)):
        return []
    shares, odds = found
    mean = marked(number(sum(total * share for total, share in shares.items())), odds.trials)
    heading = [tr("The mean is {mean}.", mean=mean)]
    heading += [_estimated(odds.trials)] if odds.trials else []
    rest, rows = Fraction(1), dict[int, str]()
    for total, share in shares.items():
        if rest > Fraction(1, 1000) or not odds.unresolved:  # exploding dice have no last total
            chances = (marked(percent(it), odds.trials) for it in (share, rest))
            row = tr(
                "{total}: {exactly}, at least {or_more}",
                total=total,
                exactly=next(chances),
                or_more=next(chances),
            )
            rows[total] = voice.say(row)
        rest -= share
    step = -(-len(rows) // _MOST_TOTALS)
    return [" ".join(map(voice.say, heading)), *list(rows.values())[::step]]


def row_shares(rows: Sequence[Row], dice: ast.Expr | None) -> Iterator[str]:
    """The chance of each row of a table, or "" if it depends on the game."""
    whole = sum(row.weight for row in rows)
    found = dice and _totals(formula_of_table(dice))
    for row in rows:
        if found:
            shares, odds = found
            own = (share for total, share in shares.items() if _takes(row, total))
            yield marked(percent(sum(own, Fraction(0))), odds.trials)
        else:
            yield "" if dice or not whole else percent(Fraction(row.weight, whole))


def _takes(row: Row, total: int) -> bool:
    return any(total in types.Int(low, high) for low, high in row.bands)
