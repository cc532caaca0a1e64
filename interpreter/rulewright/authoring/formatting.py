"""Formatting the rule files of packs in place."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rulewright import limits
from rulewright.diagnostics import InputError, Report, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.loading.empty_packs import warn_of_blank
from rulewright.packs.atomic import write_whole
from rulewright.packs.files import Files, Folder, LoneFile, Unreadable, Zip, shown_name
from rulewright.packs.finder import locate
from rulewright.packs.pack import Pack, how_to_add_rules, open_pack
from rulewright.source import Span
from rulewright.syntax.formatter import formatted


@dataclass
class Formatting:
    """`changed` were rewritten, or would be. A file with a fault is in neither list."""

    changed: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    report: Report = field(default_factory=Report)


def format_packs(names: Sequence[str], *, write: bool) -> Formatting:
    """Raises InputError, before anything is written."""
    located = [(name, locate(name)) for name in names]
    if write and any(isinstance(files, Zip) for _, files in located):
        problem = tr("a zip cannot be formatted, only checked")
        raise wrong_input("usage", problem, tr("add `--check`, or unzip it and name the folder"))
    result = Formatting()
    seen: set[str] = set()
    for typed, files in located:
        if (pack := open_pack(files, result.report)) is None:
            continue
        pack.warn_of_misnamed(result.report)
        if not (rule_files := _rule_files(pack, typed)):
            problem, repair = tr("there are no rules here"), how_to_add_rules(pack.names)
            if pack.manifest.translates:
                repair = tr("a translation pack has nothing to format")
            result.report.warn("not-a-pack", Span.of_file(shown_name(files, "")), problem, repair)
        for name in rule_files:
            place = os.path.join(os.path.realpath(files.place), name)
            if place not in seen:
                seen.add(place)
                _format_file(pack, name, write, result)
    return result


def _rule_files(pack: Pack, typed: str) -> list[str]:
    """Naming one rule file of a pack leaves the others alone."""
    if isinstance(pack.files, LoneFile):
        return pack.names
    names = [name for name in pack.names if name.lower().endswith(".rules")]
    if typed.lower().endswith(".rules") and os.path.isfile(typed):
        wanted = os.path.abspath(typed)
        return [name for name in names if os.path.abspath(shown_name(pack.files, name)) == wanted]
    return names


def _format_file(pack: Pack, name: str, write: bool, result: Formatting) -> None:
    source = pack.source(name, result.report)
    text = formatted(source, result.report) if source else None
    if source is None or text is None:
        return
    if not source.text.strip():
        warn_of_blank(source.name, result.report)
    data = text.encode()
    try:
        if data == pack.files.read(name):
            result.unchanged.append(source.name)
            return
        if len(data) > limits.FILE_BYTES:
            most = limits.FILE_BYTES
            problem = tr("formatted, this file would be larger than {most} bytes", most=most)
            raise Unreadable(problem, tr("split it into several"), "too-large")
        if write:
            _replace(pack.files, name, data)
        result.changed.append(source.name)
    except Unreadable as fault:
        result.report.error(fault.code, Span.of_file(source.name), fault.problem, fault.repair)
    except InputError as fault:
        result.report.add(*fault.diagnostics)


def _replace(files: Files, name: str, data: bytes) -> None:
    """The file keeps its permissions, and a link within the pack stays a link."""
    folder = Folder(Path(files.place))
    folder.read(name)  # refuses a link that leads out, also where the pack is a lone file
    write_whole(folder.path / name, data)
