"""`rulewright translate`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulewright.cli import output
from rulewright.cli.click_commands import command, option
from rulewright.cli.options import json_flag, lang_flag
from rulewright.cli.render import layout
from rulewright.game.ruleset import language_code
from rulewright.i18n.phrase import tr

if TYPE_CHECKING:
    from rulewright.authoring.translating import Progress
    from rulewright.loading.loaded import Loaded


@command("translate", tr("Create or update the translation of a pack into a language."))
@click.argument("pack")
@click.argument("language", metavar="LANG")
@option(
    "--from", "made_from", metavar="L", help=tr("Show the texts to translate in this language.")
)
@option("--out", metavar="DIR", help=tr("Keep it in a separate translation pack."))
@lang_flag
@json_flag
def translate(
    pack: str, language: str, made_from: str | None, out: str | None, as_json: bool
) -> int:
    from rulewright.authoring.translating import Translation

    codes = language_code(language), made_from and language_code(made_from)
    done = Translation(pack, codes[0], Path(out) if out else None, codes[1], _on_sheet).save()
    if as_json:
        parts = [{"module": id, **it} for id, it in done.modules.items()]
        facts = {"file": done.file, **done.counts, "from": done.made_from, "modules": parts}
        output.write_json(facts | {"names": done.names, "tool": done.tool}, done.faults)
    else:
        output.write_diagnostics(done.faults)
        _write_progress(done)
    return 1 if any(found.severity == "error" for found in done.faults) else 0


def _on_sheet(loaded: Loaded) -> set[str]:
    from rulewright import Rules, sheet

    return sheet.tool_words(Rules(loaded))


def _write_progress(done: Progress) -> None:
    told = tr(
        "{file}: {translated} translated, {stale} stale, {missing} missing",
        file=done.file,
        **done.counts,
    )
    output.write(told)
    parts: dict[str, dict[str, int]] = {}
    if len(done.modules) > 1:
        parts = {id or output.plain(tr("Outside modules")): it for id, it in done.modules.items()}
    parts[output.plain(tr("Names with no label"))] = done.names
    parts[output.plain(tr("Rulewright's own words"))] = done.tool
    rows = [
        (name, tr("{done} of {total}", done=it["translated"], total=total))
        for name, it in parts.items()
        if (total := sum(it.values()))
    ]
    if rows:
        layout.write_terms(rows)
