"""Creating or updating a pack's translation, in the pack itself or as a pack of its own."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass, replace
from pathlib import Path

from packaging.version import Version

from rulewright import limits
from rulewright.compiler.engine import Engine
from rulewright.diagnostics import Diagnostic, InputError, PackError, Report, wrong_input
from rulewright.i18n.languages import is_language, language_hint, no_such_language
from rulewright.i18n.phrase import tr
from rulewright.loading.loaded import load_files
from rulewright.packs import schema_copies
from rulewright.packs.atomic import write_whole
from rulewright.packs.files import Folder
from rulewright.packs.finder import PackName, gather, locate
from rulewright.packs.manifest import FORMAT
from rulewright.packs.pack import Pack, open_pack
from rulewright.source import Source, Span
from rulewright.translation import validation
from rulewright.translation.originals import originals
from rulewright.translation.po import read_po
from rulewright.translation.updating import updated


@dataclass(frozen=True)
class Progress:
    """`counts` has how many entries are `translated`, `stale` and `missing`.

    An entry with a fault counts as stale: like one, it is there but is not shown.
    """

    file: str
    counts: dict[str, int]
    faults: list[Diagnostic]


def translate(name: PackName, language: str, out: Path | None) -> Progress:
    """Raises PackError or InputError, and then has written nothing."""
    loaded = load_files([locate(name)])
    loaded.start(Engine(loaded.select()))  # which finds the text of start.yaml
    pack = loaded.played
    holder = _existing(out, pack) if out else loaded.main
    if out is None and not (isinstance(loaded.main.files, Folder) and loaded.main.manifest.version):
        problem = tr("`{name}` is not a folder with a pack.yaml", name=os.fspath(name))
        raise wrong_input("usage", problem, tr("write a separate translation pack: `--out DIR`"))
    if holder is pack and language == pack.manifest.language:
        problem = tr("`{pack}` is written in `{lang}`", pack=pack.id, lang=language)
        raise wrong_input("usage", problem, tr("for another wording in it, add `--out DIR`"))

    folder = out or Path(loaded.main.files.place)
    known = holder.catalogues().get(language) if holder else None
    path = folder / (known or f"locale/{language}.po")
    if not known and not is_language(language):
        raise wrong_input("bad-value", no_such_language(language), language_hint(language))
    if not known and os.path.lexists(path):  # behind a linked folder, or in an inner pack
        problem = tr("`{file}` is there already, but the pack does not read it", file=str(path))
        raise wrong_input("usage", problem, tr("make `locale` an ordinary folder of this pack"))
    report, old = Report(), None
    if holder and known:
        source = holder.source(known, report)
        if source is None or (old := read_po(source, report)) is None:
            raise PackError(*report)
    sources = originals(loaded.program, pack.id)
    header = {
        "Project-Id-Version": f"{pack.id} {pack.manifest.version or ''}".strip(),
        "Language": language.replace("-", "_"),
        "X-Source-Language": pack.manifest.language
        or next((o.message.language for o in sources.values()), "en"),
    }
    text = str(updated(old, sources, pack.files.place, header))
    if len(text.encode()) > limits.FILE_BYTES:
        problem = tr("this file is larger than {most} bytes", most=limits.FILE_BYTES)
        repair = tr("remove the obsolete `#~` entries, or split the pack into several")
        raise PackError(Diagnostic("too-large", Span.of_file(str(path)), problem, repair))
    catalogue = read_po(Source(str(path), text), report)
    assert catalogue is not None
    _write(folder, path, text)
    if holder is None:
        _write(folder, folder / "pack.yaml", _manifest(pack, folder, language))
        for copy, schema in schema_copies.files("manifest").items():
            _write(folder, folder / copy, schema)

    reading = validation.read(loaded.program, pack.id, catalogue, language, report)
    done, stale = len(reading.usable), len(reading.stale | reading.faulty)
    faults = [found for found in report if found.severity == "error"]
    if out and not faults:  # such as a base that cannot be found from there, or has grown too new
        gather([Folder(out)], unloadable := Report())
        faults = [replace(found, severity="warning") for found in unloadable]
    counts = {"translated": done, "stale": stale, "missing": len(sources) - done - stale}
    return Progress(str(path), counts, faults)


def _existing(out: Path, pack: Pack) -> Pack | None:
    """The translation pack in `out`, or None if there is room for a new one."""
    if out.suffix.lower() == ".zip":
        problem = tr("a translation is edited in a folder, not in a zip")
        raise wrong_input("usage", problem, tr("name a folder; `rulewright pack` zips it later"))
    if not os.path.lexists(out) or (out.is_dir() and not Folder(out).names()):
        return None
    report = Report()
    found = open_pack(Folder(out), report) if out.is_dir() else None
    if found is None or found.manifest.translates != pack.id:
        problem = tr(
            "`{folder}` holds something other than a translation of `{pack}`",
            folder=str(out),
            pack=pack.id,
        )
        raise wrong_input("usage", problem, tr("name a new folder"))
    return found


def _manifest(pack: Pack, folder: Path, language: str) -> str:
    stem = "".join(c if c.isalnum() or c in "-_" else "-" for c in folder.resolve().name)
    stem = f"{pack.id}-{language}" if stem == pack.id else stem
    id = stem if stem.startswith(pack.id) else f"{pack.id}-{stem}"
    major = Version(pack.manifest.version).major if pack.manifest.version else None
    versions = "*" if major is None else f">={pack.manifest.version}, <{major + 1}"
    quoted = [json.dumps(text, ensure_ascii=False) for text in (pack.manifest.title, pack.id)]
    return (
        f"{schema_copies.comment('manifest')}\n"
        f"format: {FORMAT}\nid: {id}\nversion: 0.1.0\ntitle: {quoted[0]}\nlanguage: {language}\n"
        f'translates:\n  {quoted[1]}: "{versions}"\n'
    )


def _write(folder: Path, path: Path, text: str) -> None:
    """Whole or not at all, and never through a link that leaves the pack."""
    target = Path(os.path.realpath(path))
    if not target.is_relative_to(os.path.realpath(folder)):
        cause = tr("this is a link that leads out of the pack")
        problem = tr("{file}: {problem}", file=str(path), problem=cause)
        raise wrong_input("unreadable", problem, tr("copy the file in"))
    try:
        write_whole(target, text.encode())
    except InputError as fault:
        repair = tr("write a separate translation pack: `--out DIR`")
        raise wrong_input("unreadable", fault.diagnostics[0].problem, repair) from None
