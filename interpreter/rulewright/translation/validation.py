"""Holding a translation to its source: nothing unknown, nothing lost, every plural form there."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rulewright import limits
from rulewright.analysis import forms, types
from rulewright.analysis.forms import Fault
from rulewright.analysis.program import Program
from rulewright.diagnostics import Report, listed, suggest
from rulewright.i18n.languages import plural_rule
from rulewright.i18n.phrase import Message, tr
from rulewright.i18n.template import (
    Placeholder,
    Template,
    TemplateError,
    parse_template,
    placeholders,
)
from rulewright.translation.originals import Original
from rulewright.translation.po import Catalogue, Key, key_of
from rulewright.translation.updating import pair_up


@dataclass
class Reading:
    """What a catalogue holds for a pack as it is today. Only `usable` is ever shown."""

    usable: dict[Message, Message] = field(default_factory=dict)
    stale: set[Key] = field(default_factory=set)
    faulty: set[Key] = field(default_factory=set)
    withheld: dict[Key, str] = field(default_factory=dict)  # the wording of those two


def read(
    program: Program,
    sources: dict[Key, Original],
    catalogue: Catalogue,
    language: str,
    report: Report,
) -> Reading:
    reading = Reading()
    entries = {key_of(e): e for e in catalogue.file if not e.obsolete and e.msgid}
    for key, entry in entries.items():
        if key not in sources or not entry.msgstr:
            continue
        place, text = catalogue.places[key], unicodedata.normalize("NFC", entry.msgstr)
        if entry.fuzzy:
            reading.stale.add(key)
            problem = tr("this translation is marked fuzzy, so it is not shown")
            report.warn("stale-text", place, problem, tr("check it, then remove the `fuzzy` mark"))
        elif found := list(faults(program, sources[key], text, language)):
            reading.faulty.add(key)
            for code, problem, repair in found:
                report.error(code, place, problem, repair, sources[key].places[0])
        else:
            message = sources[key].message
            reading.usable[message] = replace(message, source=text, language=language)
    orphans = [key for key in entries if key not in sources]
    paired = pair_up([key for key in sources if key not in entries], orphans)
    changed = {key: old for key, old in paired.items() if entries[old].msgstr}
    reading.stale |= set(changed)
    for key in reading.stale | reading.faulty:
        reading.withheld[key] = entries[changed.get(key, key)].msgstr
    update = tr("run `rulewright translate`; it keeps your work")
    for key, old in changed.items():
        problem = tr("the source of this text has changed, so it is not shown")
        report.warn("stale-text", catalogue.places[old], problem, update, sources[key].places[0])
    untranslated = tr(
        "your words go after `msgstr`; if `msgid` is as it was, run `rulewright translate`"
    )
    for key in set(orphans) - set(changed.values()):
        repair = update if entries[key].msgstr else untranslated
        report.warn(
            "orphaned-text", catalogue.places[key], tr("the pack no longer has this text"), repair
        )
    return reading


def faults(program: Program, original: Original, text: str, language: str) -> Iterator[Fault]:
    if len(text) > limits.TEXT_LENGTH:
        problem = tr("this text is longer than {most} characters", most=limits.TEXT_LENGTH)
        yield Fault("too-large", problem, tr("shorten it"))
        return
    try:
        template = parse_template(text)
    except TemplateError as fault:
        yield Fault("bad-placeholder", fault.problem, fault.repair)
        return
    source = parse_template(original.message.source)
    named, unknown = {found.path for found in placeholders(source)}, False
    for found in placeholders(template):
        known = original.values if found.kind == "select" else named
        type = original.values.get(found.path, types.UNKNOWN)
        if found.path not in known:
            unknown = True
            problem = tr("the source has no `\\{{path}\\}`", path=found.path)
            repair = (
                tr(
                    "remove it, or use one that the source has, untranslated: {names}",
                    names=listed(f"{{{path}}}" for path in sorted(known)),
                )
                if known
                else tr("remove it: this text is given no values to show")
            )
            yield Fault("unknown-placeholder", problem, suggest(found.path, sorted(known), repair))
        elif found.kind == "plural" and not types.fits(type, types.INT):
            problem = tr("`{path}` is not a number, so it has no plural", path=found.path)
            yield Fault("bad-placeholder", problem, tr("write `\\{{path}\\}`", path=found.path))
        elif found.kind == "plural":
            yield from forms.plural_faults(found, language)
        elif found.kind == "select" and type != types.UNKNOWN:
            yield from forms.select_faults(program, found, type)
    shown = {found.path for found in placeholders(template) if found.kind == "value"}
    lost = {found.path for found in placeholders(source) if found.kind == "value"} - shown
    lost |= _always_shown(source, original.message.language) - _always_shown(template, language)
    if lost and not unknown:  # a misspelt placeholder is one mistake, not two
        names = listed(f"{{{path}}}" for path in sorted(lost))
        problem = tr("this translation has lost {names}", names=names)
        yield Fault(
            "lost-placeholder",
            problem,
            tr("put it in, in every form; in a plural, `#` is the number"),
        )


def _always_shown(template: Template, language: str) -> set[str]:
    """The values that a reader sees whichever forms are taken."""
    shown: set[str] = set()
    for part in template:
        if isinstance(part, Placeholder) and part.kind == "value":
            shown.add(part.path)
        elif isinstance(part, Placeholder):
            each = [
                _always_shown(branch, language)
                | ({part.path} if _spells_out(part, key, language) else set())
                for key, branch in part.branches.items()
            ]
            shown |= set.intersection(*each)
    return shown


def _spells_out(placeholder: Placeholder, key: str, language: str) -> bool:
    """Whether a plural form stands for a single number, and so may say "a wound" for "1 wound"."""
    rule = plural_rule(language)
    return (
        placeholder.kind == "plural"
        and key != "other"
        and sum(rule(n) == key for n in range(200)) <= 2
    )
