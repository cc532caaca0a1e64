"""Which files of a pack's folder are shared: the pack's own, and those that `include` names."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from rulewright.diagnostics import Diagnostic, suggest
from rulewright.i18n.phrase import tr
from rulewright.packs import spreadsheets
from rulewright.packs.files import Zip, is_clutter
from rulewright.packs.pack import Pack
from rulewright.packs.yaml_tree import Scalar

# A README or a licence, maybe in a language (`README.ru.md`) or by name (`LICENSE-CC-BY-4.0`).
_PAPERS = re.compile(
    r"(?:readme|licen[cs]e|copying)(?:[._-][a-z]{2}(?:[_-](?:[a-z]{2}|han[st]))?)?"
    r"(?:\.(?:md|markdown|txt|rst))?"
    r"|licen[cs]e[._-](?:apache|bsd|cc0?|[al]?gpl|mit|ogl|orc)(?:-(?:by|nc|nd|sa|[\d.]+))*"
    r"(?:\.(?:md|txt))?",
    re.IGNORECASE,
)
_SCHEMA_COPY = re.compile(r"schemas/(?:manifest|scenarios|state)\.schema\.json")
# Saved games, zips and leftovers, which a folder or a wildcard does not take along.
_ONLY_BY_NAME = re.compile(r"(?i).*\.(?:save(?:[.-].*)?|zip|bak|orig|swp|tmp|pyc)")


def shared(pack: Pack) -> list[str]:
    chosen = pack.parts()
    for pattern in pack.manifest.include:
        chosen.update(_matches(pattern.text, pack.names))
    chosen.update(filter(_PAPERS.fullmatch, pack.names), filter(_SCHEMA_COPY.fullmatch, pack.names))
    sheets = spreadsheets.named_files(pack)  # those of a lone file are not among its names
    return list(dict.fromkeys([*(name for name in pack.names if name in chosen), *sheets]))


def left_out(pack: Pack) -> list[str]:
    """With the files of packs in inner folders, but without hidden ones."""
    return sorted(set(pack.files.names()).difference(shared(pack)))


def in_brief(left: Sequence[str], kept: Iterable[str]) -> list[str]:
    """A folder from which nothing is kept stands for all its files."""
    used = {folder for name in kept for folder in PurePosixPath(name).parents}

    def outermost(name: str) -> str:
        folders = reversed(PurePosixPath(name).parents[:-1])
        return next((f"{folder}/" for folder in folders if folder not in used), name)

    return list(dict.fromkeys(map(outermost, left)))


def unmatched(pack: Pack) -> list[Diagnostic]:
    """An error for each line of `include` that adds no file."""
    return [_no_match(p, pack) for p in pack.manifest.include if not _matches(p.text, pack.names)]


def _no_match(pattern: Scalar, pack: Pack) -> Diagnostic:
    problem = tr("`{name}` matches no file that can be packed", name=pattern.text)
    if pattern.text != "." and is_clutter(pattern.text):
        repair = tr("hidden files and editors' backups are never packed; rename the file")
    elif isinstance(pack.files, Zip) and not pattern.text.isascii():
        repair = tr("make the zip again, with `rulewright pack`")
    else:
        around = (folder for name in pack.names for folder in PurePosixPath(name).parents[:-1])
        folders = sorted(set(map(str, around)))
        otherwise = tr("give a path from the folder of pack.yaml, such as `map.png` or `art/*.png`")
        repair = suggest(pattern.text, [*pack.names, *folders], otherwise, at=pattern.span)
    return Diagnostic("bad-value", pattern.span, problem, repair)


def _matches(pattern: str, names: Sequence[str]) -> list[str]:
    composed = {name: unicodedata.normalize("NFC", name) for name in names}
    if exact := [name for name in names if composed[name] == pattern]:
        return exact
    steps = PurePosixPath(pattern).parts
    return [n for n in names if not _ONLY_BY_NAME.fullmatch(n) and _leads_to(steps, composed[n])]


def _leads_to(steps: Sequence[str], name: str) -> bool:
    """Whether a pattern matches the file, or a folder around it. Only `*` and `?` are wild."""
    parts, depths = name.split("/"), {0}
    for step in steps:
        if step == "**":
            depths = set(range(min(depths), len(parts)))
        else:
            wild = step.replace("[", "[[]")
            depths = {at + 1 for at in depths if at < len(parts) and fnmatchcase(parts[at], wild)}
        if not depths:
            return False
    return True
