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

    done = update(pack, language_code(language), Path(out) if out else None)
    file, counts, faults = done.file, done.counts, done.faults
    if as_json:
        output.write_json({"file": file, **counts}, faults)
    else:
        output.write_diagnostics(faults)
        told = tr(
            "{file}: {translated} translated, {stale} stale, {missing} missing", file=file, **counts
        )
        output.write(told)
    return 1 if any(found.severity == "error" for found in faults) else 0
