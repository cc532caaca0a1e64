"""`rulewright fmt`."""

from __future__ import annotations

from rulewright.cli import output
from rulewright.cli.click_commands import command, option
from rulewright.cli.options import json_flag, lang_flag
from rulewright.cli.shell import packs_argument
from rulewright.i18n.phrase import tr


@command("fmt", tr("Give rule files the standard layout, keeping their meaning and comments."))
@packs_argument
@option("--check", is_flag=True, help=tr("Write nothing, and fail if a file would change."))
@lang_flag
@json_flag
def fmt(packs: tuple[str, ...], check: bool, as_json: bool) -> int:
    from rulewright.authoring.formatting import format_packs

    done = format_packs(packs, write=not check)
    if as_json:
        output.write_json({"changed": done.changed, "unchanged": done.unchanged}, done.report)
    else:
        output.write_diagnostics(done.report)
        for file in done.changed:
            would, did = tr("Would format {file}", file=file), tr("Formatted {file}", file=file)
            output.write(would if check else did)
        if count := len(done.unchanged):
            told = tr(
                "{count, plural, one {# file is} other {# files are}} formatted already.",
                count=count,
            )
            output.write(told)
    return 1 if done.report.has_errors or (check and done.changed) else 0
