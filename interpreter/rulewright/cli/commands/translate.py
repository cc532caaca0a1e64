"""`rulewright translate`."""

from __future__ import annotations

from pathlib import Path

import click

from rulewright.cli import output
from rulewright.cli.click_commands import command, option
from rulewright.cli.options import json_flag, lang_flag
from rulewright.game.ruleset import language_code
from rulewright.i18n.phrase import tr


@command("translate", tr("Create or update the translation of a pack into a language."))
@click.argument("pack")
@click.argument("language", metavar="LANG")
@option("--out", metavar="DIR", help=tr("Keep it in a separate translation pack."))
@lang_flag
@json_flag
def translate(pack: str, language: str, out: str | None, as_json: bool) -> int:
    from rulewright.authoring.translating import translate as update

    progress = update(pack, language_code(language), Path(out) if out else None)
    counts = {
        "translated": progress.translated,
        "stale": progress.stale,
        "missing": progress.missing,
    }
    if as_json:
        faults = [output.diagnostic_json(found) for found in progress.faults]
        output.write_json({"file": str(progress.file), **counts, "diagnostics": faults})
    else:
        output.write_diagnostics(progress.faults)
        output.write(
            tr(
                "{file}: {translated} translated, {stale} stale, {missing} missing",
                file=str(progress.file),
                **counts,
            )
        )
    return 1 if any(found.severity == "error" for found in progress.faults) else 0
