"""`rulewright pack`."""

from __future__ import annotations

import hashlib
import os
from pathlib import Path

import click

from rulewright.cli import output
from rulewright.cli.click_commands import command, option
from rulewright.cli.options import json_flag, language, pack_lang_flag
from rulewright.cli.overwriting import force_flag, write_file
from rulewright.diagnostics import PackError, Report, listed, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.loading.loaded import load_files
from rulewright.packs import archive, sharing
from rulewright.packs.finder import locate
from rulewright.testing.scenarios.checking import check_files
from rulewright.testing.scenarios.languages import reader_voice
from rulewright.testing.scenarios.runner import Runner, read_scenarios
from rulewright.translation.display import in_voice


@command("pack", tr("Check and test a pack, and write it as a zip to share."))
@click.argument("folder", metavar="DIR")
@option("--out", metavar="FILE.zip", help=tr("The zip to write. By default, ID-VERSION.zip."))
@option("--with", "bases", multiple=True, metavar="PACK", help=tr("Name a base pack by its path."))
@force_flag
@pack_lang_flag
@json_flag
def pack(
    folder: str,
    out: str | None,
    bases: tuple[str, ...],
    force: bool,
    lang: str | None,
    as_json: bool,
) -> int:
    if out is not None and Path(out).suffix.lower() != ".zip":
        problem = tr("the name of a zip must end in `.zip`")
        raise wrong_input("usage", problem, tr("for example `{example}`", example="my-pack.zip"))
    files, at_hand = locate(folder), list(map(locate, bases))
    report = Report()
    report.add(*check_files([files], at_hand=at_hand, language=language(lang) or "en"))
    if report.has_errors:
        raise PackError(*report)
    loaded = load_files([files], at_hand)
    runner = Runner(loaded)
    runner.hold_to_record(loaded.main, report)
    verdicts = [runner.play(scenario) for scenario in read_scenarios(loaded.main, report)]
    if faults := [fault for verdict in verdicts for fault in verdict.faults]:
        raise PackError(*in_voice(faults, reader_voice(loaded, language(lang))), *report)

    path = Path(out or loaded.main.manifest.zip_name)
    if unmatched := sharing.unmatched(loaded.main):
        raise PackError(*unmatched)
    contents = archive.contents(loaded.main)
    zipped = archive.zipped(contents)
    if any(_is_at(path, files.place, name) for name in contents):
        problem = tr("`{file}` is one of the files to pack", file=str(path))
        raise wrong_input("usage", problem, tr("choose another name"))
    left = [name for name in sharing.left_out(loaded.main) if not _is_at(path, files.place, name)]
    write_file(path, zipped, force, archive.is_ours)
    if as_json:
        data = {
            "file": str(path),
            "files": sorted(contents),
            "left_out": left,
            "sha256": hashlib.sha256(zipped).hexdigest(),
            "passed": len(verdicts),
        }
        output.write_json(data, report)
    else:
        output.write_diagnostics(report)
        output.write(tr("{passed} passed, {failed} failed", passed=len(verdicts), failed=0))
        written = tr(
            "Wrote {file}, with {count, plural, one {# file} other {# files}}.",
            file=str(path),
            count=len(contents),
        )
        output.write(written, fg="green")
        if left:
            brief = sharing.in_brief(left, sharing.shared(loaded.main))
            told = tr(
                "Left out: {files}. To share a file, list it under `include` in pack.yaml.",
                files=listed(brief, len(brief)),
            )
            output.write(told)
    return 0


def _is_at(path: Path, folder: str, name: str) -> bool:
    return os.path.realpath(path) == os.path.realpath(os.path.join(folder, name))
