"""Reading a pack's PO files, and reporting what is wrong with them."""

from __future__ import annotations

from rulewright.diagnostics import Report
from rulewright.i18n.languages import is_language, language_hint, no_such_language
from rulewright.i18n.phrase import tr
from rulewright.ir.program import Program
from rulewright.packs.files import shown_name
from rulewright.packs.pack import Pack
from rulewright.source import Span
from rulewright.translation import validation
from rulewright.translation.po import known_po


def read_catalogue(
    program: Program, holder: Pack, code: str, report: Report
) -> validation.Reading | None:
    source = holder.source(holder.catalogues()[code], report)
    catalogue = known_po(source, report) if source else None
    if source is None or catalogue is None:
        return None
    if fault := validation.language_fault(catalogue, code):
        place = catalogue.header.place if catalogue.header and is_language(code) else None
        tell = report.warn if place else report.error
        tell(fault.code, place or Span.of_file(source.name), fault.problem, fault.repair)
    pack = holder.manifest.translates or holder.id
    return validation.read(program, pack, catalogue, code, report)


def check_catalogues(program: Program | None, holder: Pack, report: Report) -> None:
    """Without a program, which a fault in the rules denies us, only the syntax can be checked."""
    known, own = holder.catalogues(), holder.manifest.language
    if program and own and not is_language(own):
        place = holder.manifest.language_place
        report.warn("bad-value", place, no_such_language(own), language_hint(own))
    for code, name in known.items():
        if program:
            read_catalogue(program, holder, code, report)
        elif source := holder.source(name, report):
            known_po(source, report)
    for name in holder.names:
        if name.lower().endswith(".po") and name not in known.values():
            file = Span.of_file(shown_name(holder.files, name))
            repair = tr("keep one file for each language, named as in `locale/pt-BR.po`")
            report.warn("not-a-pack", file, tr("this translation is not read"), repair)
