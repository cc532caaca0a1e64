"""Plant single mistakes in packs, and count those that `check` or `test` catches.

Usage: tools/python run tools/plant_mistakes.py [PACK_FOLDER…] [--seed N] [--each N]

Without a folder, the bundled games are used. docs/trust.md gives the method.
"""

import gc
import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

sys.path.insert(0, str(Path(__file__).resolve().parent))  # which `tools/python` leaves out

from planting.findings import HARMLESS, Finding, excused, read_harmless, report
from planting.kinds import KINDS
from planting.trial import Trial, Unfit

from rulewright.diagnostics import RulewrightError

RULESETS = Path(__file__).resolve().parent.parent / "rulesets"


def plant(
    folder: Path, kinds: list[str], each: int, seed: int, covering: bool, recorded: bool
) -> list[Finding]:
    folder = folder.resolve()
    try:
        trial = Trial(folder, covering, recorded)
    except RulewrightError:
        raise Unfit(f"{folder} must pass `check` and `test` first") from None
    gc.freeze()  # or every collection walks the whole pack again
    findings = []
    for kind in kinds:
        click.echo(f"{folder.name}: {kind}", err=True)
        for edit in trial.sample(kind, each, seed):
            file = Path(os.path.relpath(edit.span.source.name, folder.parent)).as_posix()
            place = (file, edit.span.line, edit.was, edit.occurrence, edit.becomes)
            findings.append(Finding(kind, *place, trial.judge(edit)))
    return findings


@click.command(help="Plant single mistakes in packs, and count those that are caught.")
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--seed", default=1, show_default=True)
@click.option("--each", default=10, type=click.IntRange(1), help="Mistakes of a kind in a pack.")
@click.option("--kind", "kinds", multiple=True, type=click.Choice(list(KINDS)), help="Only these.")
@click.option("--covering", is_flag=True, help="Use only enough scenarios to reach each branch.")
@click.option(
    "--recorded", is_flag=True, help="Record the scenarios first, as `test --record` does."
)
@click.option("--jobs", default=1, type=click.IntRange(1), help="Packs to work on at once.")
@click.option(
    "--harmless",
    default=HARMLESS,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The list of mistakes to leave out.",
)
@click.option("--json", "as_json", is_flag=True, help="Print every mistake, as JSON.")
def main(
    folders: tuple[Path, ...],
    seed: int,
    each: int,
    kinds: tuple[str, ...],
    covering: bool,
    recorded: bool,
    jobs: int,
    harmless: Path,
    as_json: bool,
) -> None:
    try:
        reasons = read_harmless(harmless)
    except (ValueError, KeyError, TypeError) as fault:
        needs = "each [[harmless]] needs `file`, `was`, `becomes` and `reason`"
        raise click.ClickException(f"{harmless}: {fault}; {needs}") from None
    games = folders or [path for path in sorted(RULESETS.iterdir()) if any(path.rglob("*.rules"))]
    chosen = [kind for kind in KINDS if kind in kinds or not kinds]
    work = partial(plant, kinds=chosen, each=each, seed=seed, covering=covering, recorded=recorded)
    try:
        with ProcessPoolExecutor(jobs) as pool:
            packs = list((pool.map if jobs > 1 else map)(work, games))
    except Unfit as fault:
        raise click.ClickException(str(fault)) from None
    findings = [excused(finding, reasons) for pack in packs for finding in pack]
    if as_json:
        click.echo(json.dumps(list(map(asdict, findings)), ensure_ascii=False, indent=1))
    else:
        click.echo("\n".join(report(findings)))


if __name__ == "__main__":
    main()
