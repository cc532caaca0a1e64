"""`rulewright list`."""

from __future__ import annotations

from typing import Any

from rulewright.authoring import outline
from rulewright.cli import options, output
from rulewright.cli.click_commands import command
from rulewright.cli.options import json_flag, pack_lang_flag
from rulewright.diagnostics import Report
from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.packs import installed
from rulewright.packs.finder import bundled
from rulewright.packs.pack import Pack, open_pack
from rulewright.translation import installed as translations
from rulewright.translation.display import title_voice


@command("list", tr("List the bundled and the installed packs."))
@pack_lang_flag
@json_flag
def list_packs(lang: str | None, as_json: bool) -> int:
    chain, labels, report = options.language(lang), installed.labels(), Report()
    own: list[Pack] = []
    for path, label in labels.items():
        if label and (pack := open_pack(installed.Installed(path, label.id), faults := Report())):
            own.append(pack)
        elif label:
            problem = tr(
                "`{id}` cannot be opened: {cause}", id=label.id, cause=next(iter(faults)).problem
            )
            repair = tr("install it again, or remove it: `rulewright uninstall {id}`", id=label.id)
            report.warn("unreadable", None, problem, repair)
        else:
            report.add(translations.damaged(path, "unreadable"))
    own.sort(key=lambda pack: pack.id)
    shipped = {pack.id: pack for pack in bundled()}

    def describe(pack: Pack) -> dict[str, Any]:
        holders = translations.serving(labels, [pack], chain).holders if chain else []
        facts = outline.describe_manifest(pack, title_voice(pack, chain, holders))
        languages = [*facts["languages"], *translations.languages(labels, [pack])]
        is_installed = isinstance(pack.files, installed.Installed)
        return facts | {
            "languages": list(dict.fromkeys(languages)),
            "installed": is_installed,
            "replaces_bundled": is_installed and pack.id in shipped,
        }

    replaced = {label.id for label in labels.values() if label}
    packs = [describe(it) for it in (*(shipped[id] for id in shipped if id not in replaced), *own)]
    if as_json:
        output.write_json({"packs": packs}, report)
    else:
        output.write_table(list(map(_row, packs)), "")
        output.write_diagnostics(report)
    return 0


def _row(pack: dict[str, Any]) -> tuple[Shown, ...]:
    notes: list[Shown] = [tr("installed")] if pack["installed"] else []
    if pack["replaces_bundled"]:
        notes = [tr("installed in place of the bundled one")]
    if pack["translates"]:
        notes.append(tr("translates {pack}", pack=pack["translates"]))
    elif pack["extends"]:
        notes.append(tr("extends {packs}", packs=tuple(pack["extends"])))
    languages = ", ".join(pack["languages"])
    return pack["id"], pack["version"] or "", languages, pack["title"], Joined(tuple(notes), "; ")
