"""`rulewright check`."""

from __future__ import annotations

import click

import rulewright
from rulewright.cli import output
from rulewright.cli.options import Setup, with_setup
from rulewright.diagnostics import Report
from rulewright.i18n.phrase import tr


@click.command()
@click.argument("packs", nargs=-1, required=True, metavar="PACK...")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@with_setup
def check(packs: tuple[str, ...], strict: bool, setup: Setup, as_json: bool) -> int:
    """Find the mistakes in packs, without playing them."""
    report = Report()
    for pack in packs:
        report.add(
            *rulewright.check(
                pack, overlays=setup.overlays, modules=setup.modules, no_modules=setup.no_modules
            )
        )
    found = list(report)
    errors = sum(diagnostic.severity == "error" for diagnostic in found)
    if as_json:
        output.write_json({"diagnostics": [output.diagnostic_json(each) for each in found]})
    elif found:
        output.write_diagnostics(found, err=False)
        summary = tr(
            "{errors, plural, one {# error} other {# errors}},"
            " {warnings, plural, one {# warning} other {# warnings}}",
            errors=errors,
            warnings=len(found) - errors,
        )
        output.write(summary, bold=True)
    else:
        output.write(tr("No mistakes found."), fg="green")
    return 1 if errors or (strict and found) else 0
