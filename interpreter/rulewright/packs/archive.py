"""Writing a pack as a zip whose bytes depend only on the names and contents of its files."""

from __future__ import annotations

import io
import stat
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from rulewright import limits
from rulewright.diagnostics import PackError, Report
from rulewright.i18n.phrase import Phrase, tr
from rulewright.packs import sharing
from rulewright.packs.files import MANIFESTS, LoneFile, Unreadable, leads_outside, shown_name
from rulewright.packs.pack import Pack, too_large
from rulewright.source import Span

_UNIX = 3
_EARLIEST = (1980, 1, 1, 0, 0, 0)
_MODE = (stat.S_IFREG | 0o644) << 16


def contents(pack: Pack) -> dict[str, bytes]:
    """The files to share, by their names in the zip. Raises PackError."""
    report, found, size = Report(), dict[str, bytes](), 0

    def refuse(name: str, problem: Phrase, repair: Phrase) -> None:
        report.error("unreadable", Span.of_file(shown_name(pack.files, name)), problem, repair)

    lone = pack.files.path.name if isinstance(pack.files, LoneFile) else None
    for name in sharing.shared(pack):
        stored = unicodedata.normalize("NFC", f"{pack.id}.rules" if name == lone else name)
        if "\\" in stored or leads_outside(stored) or not _is_text(stored) or stored in found:
            problem = tr("another system would not tell this name apart, or read it as it is")
            refuse(name, problem, tr("rename the file"))
            continue
        try:
            found[stored] = pack.files.read(name)
        except Unreadable as fault:
            refuse(name, fault.problem, fault.repair)
        if (size := size + len(found.get(stored, b""))) > limits.PACK_BYTES:
            report.add(too_large().about(shown_name(pack.files, "")))
            break
    if report.has_errors:
        raise PackError(*report)
    return found


def _is_text(name: str) -> bool:
    return all(unicodedata.category(letter) not in ("Cs", "Cc") for letter in name)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Stored, not compressed: what a compressor gives differs between its versions."""
    import zipfile

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            member = zipfile.ZipInfo(name, _EARLIEST)
            member.create_system = _UNIX
            member.external_attr = _MODE
            archive.writestr(member, files[name])
    return buffer.getvalue()


def is_ours(path: Path) -> bool:
    """Whether `zipped` wrote this file, and no other program has changed it since."""
    import zipfile

    try:
        with zipfile.ZipFile(path) as archive:
            members, comment = archive.infolist(), archive.comment
    except (ValueError, NotImplementedError, zipfile.BadZipFile):
        return False
    names = [member.filename for member in members]
    marks = {
        (each.date_time, each.compress_type, each.external_attr, each.extra, each.comment)
        for each in members
    }
    return (
        marks == {(_EARLIEST, zipfile.ZIP_STORED, _MODE, b"", b"")}
        and not comment
        and names == sorted(names)
        and any(name.lower() in MANIFESTS or name.lower().endswith(".rules") for name in names)
    )
