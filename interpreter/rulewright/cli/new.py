"""`rulewright new`."""

from __future__ import annotations

import contextlib
import os
import shlex
from pathlib import Path

import click

from rulewright.api.loading import Loaded, load_files
from rulewright.api.rules import language_code
from rulewright.api.scaffold import Scaffold, pack_id
from rulewright.cli import output
from rulewright.cli.commands import command, option
from rulewright.cli.options import json_flag, user_locale
from rulewright.diagnostics import Report, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.packs.archive import cannot_write
from rulewright.packs.files import Folder, is_clutter
from rulewright.packs.finder import gather, locate, same_files


@command("new", tr("Start a pack, with one move and a scenario for it."))
@click.argument("folder", metavar="DIR")
@option("--extends", metavar="PACK", help=tr("The pack to build on."))
@option("--lang", metavar="L", help=tr("The language to write it in, such as en, ru or ja."))
@json_flag
def new(folder: str, extends: str | None, lang: str | None, as_json: bool) -> int:
    path = Path(folder)
    language = (user_locale() or "en") if lang is None else language_code(lang)
    _require_empty(path)
    base = None if extends is None else load_files([locate(extends)])
    scaffold = Scaffold(pack_id(Path(os.path.abspath(path)).name), language, base, output.plain)
    files = scaffold.files()
    _write(path, files)

    unfound = extends if base and not _finds(path, base) else None
    flags = ["--with", unfound] if unfound else []
    commands = [
        shlex.join(["rulewright", *words, *flags])
        for words in (["run", str(path), scaffold.move], ["test", str(path)])
    ]
    written = [str(path / name) for name in files]
    if as_json:
        made = {"id": scaffold.id, "move": scaffold.move, "files": written, "with": unfound}
        output.write_json(made | {"diagnostics": []})
        return 0
    output.write(tr("Made the pack `{id}`:", id=scaffold.id), fg="green")
    output.write("\n".join(f"  {name}" for name in written))
    if base and unfound:
        notice = tr(
            "`{base}` will not be found from there. Name it with `--with`, put it beside the new"
            " pack, or add its folder to RULEWRIGHT_PATH.",
            base=base.played.id,
        )
        output.write(notice, fg="yellow")
    output.write(tr("Try it:"))
    output.write("\n".join(f"  {line}" for line in commands))
    return 0


def _require_empty(path: Path) -> None:
    """A folder may hold hidden files, such as a new repository's."""
    try:
        taken = os.path.lexists(path) and (
            not path.is_dir() or not all(is_clutter(name) for name in os.listdir(path))
        )
    except OSError as fault:
        raise cannot_write(path, fault) from None
    if taken:
        problem = tr("`{folder}` is there already, and `new` never overwrites", folder=str(path))
        raise wrong_input("usage", problem, tr("name a new or empty folder"))


def _write(folder: Path, files: dict[str, str]) -> None:
    made: list[Path] = []
    try:
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as stream:
                made.append(folder / name)
                stream.write(text.encode())
    except OSError as fault:
        with contextlib.suppress(OSError):
            for path in made:
                path.unlink()
            for inner in {(folder / name).parent for name in files} - {folder}:
                with contextlib.suppress(OSError):
                    inner.rmdir()
        raise cannot_write(folder, fault) from None


def _finds(folder: Path, base: Loaded) -> bool:
    packs, _ = gather([Folder(folder)], Report()) or ([], None)
    return any(same_files(pack, base.played) for pack in packs)
