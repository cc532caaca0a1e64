"""`rulewright new`."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable
from pathlib import Path

import click

from rulewright.authoring.scaffold import Scaffold, pack_id
from rulewright.cli import options, output
from rulewright.cli.click_commands import command, option
from rulewright.cli.options import json_flag
from rulewright.cli.overwriting import force_flag, guard, write_file
from rulewright.cli.shell import command_line
from rulewright.diagnostics import Report, wrong_input
from rulewright.i18n.languages import first_of, is_language, language_hint, no_such_language
from rulewright.i18n.phrase import tr
from rulewright.loading.loaded import Loaded, load_files
from rulewright.packs.atomic import cannot_write
from rulewright.packs.files import Folder, is_clutter
from rulewright.packs.finder import gather, locate, same_files


@command("new", tr("Start a pack, with one move and a scenario for it."))
@click.argument("folder", metavar="DIR")
@option("--extends", metavar="PACK", help=tr("The pack to build on."))
@option("--lang", metavar="L", help=tr("The language to write it in, such as en, ru or pt-BR."))
@force_flag
@json_flag
def new(folder: str, extends: str | None, lang: str | None, force: bool, as_json: bool) -> int:
    path = Path(folder)
    language = first_of(options.language(lang) or "en")
    if lang and not is_language(language):
        raise wrong_input("bad-value", no_such_language(language), language_hint(language))
    language = language if is_language(language) else "en"  # as for a locale that is mistyped
    if not force:
        _require_empty(path)
    base = None if extends is None else load_files([locate(extends)])
    scaffold = Scaffold(pack_id(Path(os.path.abspath(path)).name), language, base, output.plain)
    files = scaffold.files()
    _write(path, files, force)

    unfound = extends if base and not _finds(path, base) else None
    flags = ["--with", unfound] if unfound else []
    commands = [
        command_line(["rulewright", *words, *flags])
        for words in (["run", str(path), scaffold.move], ["test", str(path)])
    ]
    written = [str(path / name) for name in files]
    notices = base.unloaded if base else []
    if as_json:
        made: dict[str, object] = {
            "id": scaffold.id,
            "move": scaffold.move,
            "files": written,
            "with": unfound,
        }
        made |= {"language": language, "placeholders": scaffold.has_placeholders}
        output.write_json(made, notices)
        return 0
    output.write_diagnostics(notices)
    output.write(tr("Made the pack `{id}`:", id=scaffold.id), fg="green")
    output.write("\n".join(f"  {name}" for name in written))
    if scaffold.has_placeholders:
        output.write(scaffold.about_placeholders, fg="yellow")
    if base and unfound:
        notice = tr(
            "`{base}` will not be found from there. Install it, name it with `--with`, put it"
            " beside the new pack, or add its folder to RULEWRIGHT_PATH.",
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
        problem = tr("`{file}` is there already", file=str(path))
        repair = tr("name a new or empty folder, or add `--force` to write over what is in it")
        raise wrong_input("usage", problem, repair)


def _write(folder: Path, files: dict[str, str], force: bool) -> None:
    """If one file cannot be written, those that were new are taken back."""
    paths = {folder / name: text for name, text in files.items()}
    for path in paths:
        guard(path, force)
    with contextlib.ExitStack() as undo:
        for inner in {path.parent for path in paths if not os.path.lexists(path.parent)} - {folder}:
            undo.callback(_take_back, inner.rmdir)
        for path, text in paths.items():
            is_new = not os.path.lexists(path)
            write_file(path, text, force)
            if is_new:
                undo.callback(_take_back, path.unlink)
        undo.pop_all()


def _take_back(remove: Callable[[], None]) -> None:
    with contextlib.suppress(OSError):
        remove()


def _finds(folder: Path, base: Loaded) -> bool:
    packs, _ = gather([Folder(folder)], Report()) or ([], None)
    return any(same_files(pack, base.played) for pack in packs)
