"""Choosing the installed translations that serve a reader.

They are never among the packs that are loaded, so no rule, check or saved game can depend on one.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from rulewright.diagnostics import Diagnostic, Report
from rulewright.i18n.languages import matching
from rulewright.i18n.phrase import Phrase, tr
from rulewright.packs import bases
from rulewright.packs.installed import Installed, Label
from rulewright.packs.pack import Pack, open_pack

Labels = Mapping[Path, Label | None]


@dataclass
class Serving:
    """Each of `holders` has only the files that were asked for. `notices` tell of translations that
    were passed over, and `doubts` of files too damaged to say what they hold."""

    holders: list[Pack] = field(default_factory=list)
    notices: list[Diagnostic] = field(default_factory=list)
    doubts: list[Diagnostic] = field(default_factory=list)


def languages(labels: Labels, packs: Sequence[Pack]) -> list[str]:
    ids = {pack.id for pack in packs}
    fitting = (label for label in labels.values() if label and label.translates in ids)
    return sorted({code for label in fitting for code in label.languages})


def serving(labels: Labels, packs: Sequence[Pack], chain: str) -> Serving:
    """One translation for each pack and language, so that two vocabularies do not mix: one that is
    among `packs`, or else the first that works."""
    found, by_id = Serving(), {pack.id: pack for pack in packs}
    taken = {(pack.manifest.translates, code) for pack in packs for code in pack.catalogues()}
    for path, label in labels.items():
        if label is None:
            found.doubts.append(damaged(path, "no-translation"))
        elif label.translates in by_id and label.id not in by_id:
            free = (code for code in label.languages if (label.translates, code) not in taken)
            if codes := matching(chain, free):
                holder = _opened(Installed(path, label.id), by_id[label.translates], codes)
                if isinstance(holder, Diagnostic):
                    found.notices.append(holder)
                else:
                    found.holders.append(holder)
                    taken.update((label.translates, code) for code in codes)
    return found


def damaged(path: Path, code: str) -> Diagnostic:
    problem = tr("`{file}` is damaged, or was not put there by `install`", file=str(path))
    repair = tr("delete the file, and install the pack again")
    return Diagnostic(code, None, problem, repair, "warning")


def _opened(files: Installed, base: Pack, codes: Sequence[str]) -> Pack | Diagnostic:
    def passed_over(cause: Phrase, repair: Phrase) -> Diagnostic:
        problem = tr(
            "the installed translation `{id}` is not used: {cause}", id=files.id, cause=cause
        )
        return Diagnostic("no-translation", None, problem, repair, "warning")

    holder = open_pack(files, report := Report())
    unasked = (
        {name for it, name in holder.catalogues().items() if it not in codes} if holder else ()
    )
    if holder:
        holder = replace(holder, names=[name for name in holder.names if name not in unasked])
        for name in holder.catalogues().values():
            holder.afresh().source(name, report)
    if holder is None or report.has_errors:
        repair = tr("install it again, or remove it: `rulewright uninstall {id}`", id=files.id)
        return passed_over(next(iter(report)).problem, repair)
    for wanted in holder.manifest.bases:
        if not bases.fits(base, wanted):
            cause = tr(
                "it is for `{id}` {wanted}, and this is {version}",
                id=base.id,
                wanted=str(wanted.versions),
                version=base.manifest.version,
            )
            repair = tr(
                "install one that fits, or remove it: `rulewright uninstall {id}`", id=files.id
            )
            return passed_over(cause, repair)
    return holder
