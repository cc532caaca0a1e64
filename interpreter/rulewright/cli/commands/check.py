"""`rulewright check`."""

from __future__ import annotations

import click

from rulewright.cli import output
from rulewright.cli.click_commands import command, option
from rulewright.cli.options import Setup, with_setup
from rulewright.cli.render.annotations import annotation
from rulewright.cli.shell import packs_argument
from rulewright.diagnostics import Report, suggest, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.packs.finder import locate
from rulewright.testing.scenarios.checking import check_files

_FORMATS = ("text", "github")


@command("check", tr("Find the mistakes in packs, without playing them."))
@packs_argument
@option("--strict", is_flag=True, help=tr("Fail on warnings too."))
@option(
    "--format",
    "form",
    default="text",
    metavar="text|github",
    help=tr("With `github`, print annotations for GitHub Actions."),
)
@with_setup
def check(packs: tuple[str, ...], strict: bool, form: str, setup: Setup, as_json: bool) -> int:
    if form not in _FORMATS:
        problem = tr("{subject} cannot be `{value}`", subject="`--format`", value=form)
        repair = tr("write `--json` instead") if form == "json" else suggest(form, _FORMATS)
        raise wrong_input("usage", problem, repair)
    if as_json and form == "github":
        problem = tr("`--json` and `--format github` ask for different output")
        raise wrong_input("usage", problem, tr("remove one of them"))
    report = Report()
    named, overlays = list(map(locate, packs)), list(map(locate, setup.overlays))
    for pack in named:
        report.add(*check_files([pack, *overlays], setup.modules, setup.no_modules, named))
    found = list(report)
    errors = sum(diagnostic.severity == "error" for diagnostic in found)
    if as_json:
        output.write_json({"diagnostics": [output.diagnostic_json(each) for each in found]})
    elif found:
        if form == "github":
            click.echo("\n".join(map(annotation, found)))
        else:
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
