"""Packs and rule files that are loaded and bring nothing. Every command warns of them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from rulewright.caching import disk
from rulewright.diagnostics import Report, listed
from rulewright.i18n.phrase import Phrase, tr
from rulewright.loading.programs import Compiled
from rulewright.packs.files import LoneFile, shown_name
from rulewright.packs.pack import Pack, how_to_add_rules
from rulewright.source import Source, Span


def warn_of_empty(packs: Sequence[Pack], main: Pack, compiled: Compiled, report: Report) -> None:
    for pack in map(Pack.afresh, packs):
        misnamed = Report()
        pack.warn_of_misnamed(misnamed)  # which gives the cause, and has been reported
        is_empty = not _brings_something(pack, pack.id == main.id, compiled)
        if is_empty and isinstance(pack.files, LoneFile):
            warn_of_blank(shown_name(pack.files, pack.names[0]), report)
        elif is_empty and not list(misnamed):
            place = Span.of_file(shown_name(pack.files, ""))
            problem = tr("nothing loads from this pack, so it changes nothing")
            if pack.manifest.translates and pack.catalogues():
                problem = tr("no text has been translated yet")
            report.warn("not-a-pack", place, problem, _how_to_fill(pack))
        elif not all(file.declarations for file in compiled.program.units[pack.id].files):
            for source in pack.rules(Report()):
                if source and not source.text.strip():  # a file of comments is meant so
                    warn_of_blank(source.name, report)


def warn_of_blank(file: str, report: Report) -> None:
    problem, repair = tr("nothing loads from this file"), tr("write a move in it, and save it")
    report.warn("not-a-pack", Span.of_file(file), problem, repair)


def _brings_something(pack: Pack, is_main: bool, compiled: Compiled) -> bool:
    if pack.manifest.translates:
        sources = [pack.source(name, Report()) for name in pack.catalogues().values()]
        return any(
            not source or disk.kept(("has words", source.text), partial(_has_words, source))
            for source in sources
        )
    return bool(
        any(file.declarations for file in compiled.program.units[pack.id].files)
        or any(id == pack.id and start.entries for id, start in compiled.starts)
        or len(pack.manifest.bases) > 1
        or pack.manifest.modules
        or (is_main and pack.manifest.bases and pack.scenarios(Report()))
    )


def _has_words(source: Source) -> bool:
    """A file that cannot be read is not empty, and has a message of its own."""
    from rulewright.translation.po import known_po

    catalogue = known_po(source, Report())
    return catalogue is None or any(e.msgstr for e in catalogue if not e.obsolete)


def _how_to_fill(pack: Pack) -> Phrase:
    catalogues = list(pack.catalogues().values())
    if pack.manifest.translates and catalogues:
        return tr("translate the entries of {files}, and save them", files=listed(catalogues))
    if pack.manifest.translates:
        return tr("keep one file for each language, named as in `locale/pt-BR.po`")
    if blank := pack.rule_names():
        return tr("write a move in {files}, and save it", files=listed(blank))
    if catalogues:
        return tr("to translate another pack, write `translates` in place of `extends`")
    return how_to_add_rules(pack.names)
