"""`rulewright install` and `rulewright uninstall`."""

from __future__ import annotations

import os

import click

from rulewright.cli import options, output
from rulewright.cli.click_commands import command, option
from rulewright.cli.installation import Installation, broken, dependants, fault_of
from rulewright.cli.options import json_flag, lang_flag, pack_lang_flag
from rulewright.cli.shell import command_line
from rulewright.diagnostics import InputError, listed, suggest, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.packs import installed
from rulewright.packs.files import LoneFile
from rulewright.packs.finder import bundled, is_bundled, locate

_WARNINGS = 5  # whoever installs a pack is seldom the one who can mend it


@command("install", tr("Check a pack and keep it, so that its id is enough to name it."))
@click.argument("file", metavar="FILE|DIR")
@option("--extends", metavar="PACK", help=tr("The base of homebrew that has no pack.yaml."))
@option(
    "--force",
    is_flag=True,
    help=tr("Replace a bundled or a newer pack, or one that others need as it is."),
)
@pack_lang_flag
@json_flag
def install(file: str, extends: str | None, force: bool, lang: str | None, as_json: bool) -> int:
    source = locate(file)
    repair = tr("give the path of a `.rules` file, or of a pack's folder or zip")
    if not os.path.exists(file) and (isinstance(source, installed.Installed) or is_bundled(source)):
        problem = tr("`{id}` is the id of a pack that you have already", id=file)
        raise wrong_input("usage", problem, repair)
    if isinstance(source, LoneFile) and source.path.suffix.lower() != ".rules":
        problem = tr("`{file}` is not a pack", file=file)
        raise wrong_input("not-a-pack", problem, repair)
    with installed.alone():
        plan = Installation(source, extends, options.language(lang))
        objections = list(plan.objections(force))
        if any(found.severity == "error" for found in objections):
            raise InputError(*objections)
        path = installed.put(plan.files.data, plan.label)
    manifest, had = plan.pack.manifest, plan.before.manifest.version if plan.before else None
    if as_json:
        facts = {"id": manifest.id, "version": manifest.version, "replaced": had}
        told = [*plan.warnings, *objections]
        output.write_json(facts | {"file": str(path), "passes_over": plan.rivals()}, told)
        return 0
    output.write_diagnostics(plan.warnings[:_WARNINGS])
    if (more := len(plan.warnings) - _WARNINGS) > 0:
        line = command_line(["rulewright", "check", file])
        output.write(
            tr("… and {count} more, which `{command}` shows.", count=more, command=line), err=True
        )
    output.write_diagnostics(objections)
    name = f"`{manifest.id}` {manifest.version or ''}".strip()
    if had:
        output.write(tr("Installed {pack}, in place of {had}.", pack=name, had=had), fg="green")
    else:
        output.write(tr("Installed {pack}.", pack=name), fg="green")
    if rivals := plan.rivals():
        output.write(
            tr(
                "It is now shown in place of {others}. To see another, name it with `--with`.",
                others=listed(rivals),
            )
        )
    words = [manifest.id]
    if manifest.translates and (codes := plan.label.languages):
        words = [manifest.translates, "--lang", codes[0]]
    output.write(tr("Try it:"))
    output.write("  " + command_line(["rulewright", "play", *words]))
    return 0


@command("uninstall", tr("Remove an installed pack. Saved games are kept."))
@click.argument("id", metavar="ID")
@lang_flag
@json_flag
def uninstall(id: str, as_json: bool) -> int:
    _require(id)  # before the data folder is made
    with installed.alone():
        files = _require(id)
        working = [pack for pack in dependants(files.id) if not fault_of([pack.files])]
        installed.remove(files)
        told = {it.id: broken(it, fault) for it in working if (fault := fault_of([it.files]))}
    if as_json:
        output.write_json({"id": files.id, "needed_by": list(told)}, told.values())
    else:
        output.write_diagnostics(told.values())
        output.write(tr("Removed `{id}`.", id=files.id), fg="green")
    return 0


def _require(id: str) -> installed.Installed:
    if files := installed.find(id):
        return files
    ids = [files.id for files in installed.every()]
    repair = suggest(id, ids, tr("`rulewright list` shows the packs that are"))
    if id in (pack.id for pack in bundled()):
        repair = tr("it is bundled with Rulewright, and cannot be removed")
    raise wrong_input("unknown-pack", tr("`{id}` is not installed", id=id), repair)
