"""`rulewright translate`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulewright.cli import output, overwriting
from rulewright.cli.click_commands import command, option
from rulewright.cli.options import json_flag, lang_flag
from rulewright.cli.render import layout
from rulewright.diagnostics import PackError, wrong_input
from rulewright.game.ruleset import language_code
from rulewright.i18n.phrase import Phrase, tr
from rulewright.packs.atomic import write_whole

if TYPE_CHECKING:
    from rulewright.authoring.translating import Progress, Translation
    from rulewright.loading.loaded import Loaded


@command("translate", tr("Create or update the translation of a pack into a language."))
@click.argument("pack")
@click.argument("language", metavar="LANG")
@option(
    "--from", "made_from", metavar="L", help=tr("Show the texts to translate in this language.")
)
@option("--out", metavar="DIR", help=tr("Keep it in a separate translation pack."))
@option("--csv", "to_sheet", metavar="FILE", help=tr("Also write the texts as .csv or .xlsx."))
@option("--import", "from_sheet", metavar="FILE", help=tr("Take translations from such a file."))
@option(
    "--force",
    is_flag=True,
    help=tr("Replace a sheet with work in it; in an import, let the sheet win over the PO file."),
)
@lang_flag
@json_flag
def translate(
    pack: str,
    language: str,
    made_from: str | None,
    out: str | None,
    to_sheet: str | None,
    from_sheet: str | None,
    force: bool,
    as_json: bool,
) -> int:
    from rulewright.authoring.translating import Translation

    codes = language_code(language), made_from and language_code(made_from)
    translation = Translation(pack, codes[0], Path(out) if out else None, codes[1], _on_sheet)
    imported = None if from_sheet is None else translation.import_sheet(Path(from_sheet), force)
    if to_sheet is not None:
        _guard(Path(to_sheet), translation, force)
    done = translation.save()
    if to_sheet is not None:
        write_whole(Path(to_sheet), translation.exported(Path(to_sheet), output.plain))
    if as_json:
        parts = [{"module": id, **it} for id, it in done.modules.items()]
        facts = {"file": done.file, **done.counts, "from": done.made_from, "modules": parts}
        more = {"names": done.names, "tool": done.tool, "imported": imported, "sheet": to_sheet}
        output.write_json(facts | more, done.faults)
    else:
        output.write_diagnostics(done.faults)
        if imported is not None:
            told = tr(
                "{file}: {count, plural, one {# translation} other {# translations}} imported",
                file=from_sheet,
                count=imported,
            )
            output.write(told)
        _write_progress(done)
        if to_sheet is not None:
            output.write(
                tr("{file}: fill in the column Translation, then `--import` it", file=to_sheet)
            )
    return 1 if any(found.severity == "error" for found in done.faults) else 0


def _guard(path: Path, translation: Translation, force: bool) -> None:
    from rulewright.translation.cells import ENDINGS

    def is_ours(path: Path) -> bool:
        try:
            if translation.holds_all_of(path):
                return True
        except PackError:
            return False
        problem = tr("`{file}` has work in it that is not in the PO file", file=str(path))
        repair = tr(
            "`--import` it first; if it has rows or columns of your own, choose another name,"
            " or add `--force` to lose them"
        )
        raise wrong_input("usage", problem, repair)

    if path.suffix.lower() not in ENDINGS:
        problem = tr("`{name}` is not the name of a spreadsheet", name=str(path))
        raise wrong_input("usage", problem, tr("end it in `.xlsx` or `.csv`"))
    overwriting.guard(path, force, is_ours)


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
    parts[output.plain(tr("Names with no label (optional)"))] = done.names
    parts[output.plain(tr("Rulewright's own words (optional)"))] = done.tool
    if rows := [(name, _share(it)) for name, it in parts.items() if any(it.values())]:
        layout.write_terms(rows)


def _share(counts: dict[str, int]) -> Phrase:
    share = tr("{done} of {total}", done=counts["translated"], total=sum(counts.values()))
    return (
        tr("{share}, {stale} stale", share=share, stale=counts["stale"])
        if counts["stale"]
        else share
    )
