"""`rulewright check`."""

from __future__ import annotations

import re
from pathlib import Path

import click

from rulewright.cli import output
from rulewright.cli.click_commands import command, option
from rulewright.cli.options import Setup, with_setup
from rulewright.cli.shell import packs_argument
from rulewright.diagnostics import Diagnostic, Report, suggest, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.packs.finder import locate
from rulewright.source import Grid
from rulewright.testing.scenarios.checking import check_files

_FORMATS = ("text", "github")
_IN_MESSAGE = {ord("%"): "%25", ord("\n"): "%0A"}
_IN_PROPERTY = _IN_MESSAGE | {ord(":"): "%3A", ord(","): "%2C"}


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
def check(packs: tuple[str, ...], strict: bool, form: str, setup: Setup) -> int:
    if form not in _FORMATS:
        problem = tr("{subject} cannot be `{value}`", subject="`--format`", value=form)
        repair = tr("write `--json` instead") if form == "json" else suggest(form, _FORMATS)
        raise wrong_input("usage", problem, repair)
    if setup.as_json and form == "github":
        problem = tr("`--json` and `--format github` ask for different output")
        raise wrong_input("usage", problem, tr("remove one of them"))
    report = Report()
    named, overlays = list(map(locate, packs)), list(map(locate, setup.overlays))
    for pack in named:
        files, language = [pack, *overlays], setup.language or ""
        report.add(*check_files(files, setup.modules, setup.no_modules, named, language))
    found = list(report)
    errors = sum(diagnostic.severity == "error" for diagnostic in found)
    if setup.as_json:
        output.write_json({}, found)
    elif found:
        if form == "github":
            click.echo("\n".join(map(_annotation, found)))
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


def _annotation(found: Diagnostic) -> str:
    """A workflow command, which GitHub Actions shows beside the line at fault."""
    properties: dict[str, object] = {}
    said, span = output.spoken(found), found.span
    message = said.message + "\n" + output.plain(tr("hint: {hint}", hint=said.hint))
    if span and isinstance(span.source, Grid) and span.source.is_workbook:  # which has no lines
        book = re.sub(r"(?is)(?<=\.xlsx)#.*", "", span.source.name)
        properties["file"] = _from_here(book)
        message = f"{_from_here(span.source.name)}: {message}"
    elif span:
        properties["file"] = _from_here(span.source.name)
        if span.source.text:
            properties |= {"line": span.line, "col": span.column}
    properties["title"] = found.code
    listed = ",".join(
        f"{key}={output.safe(str(value)).translate(_IN_PROPERTY)}"
        for key, value in properties.items()
    )
    return f"::{found.severity} {listed}::{output.safe(message).translate(_IN_MESSAGE)}"


def _from_here(name: str) -> str:
    """GitHub wants paths from the root of the repository, where a job starts."""
    path, here = Path(name), Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()
