"""The spreadsheets that a pack's rules name: finding them, and reading them as grids.

`fetch` gets their bytes, which is all that the key of a cached program needs. Only when there is no
such program does `Fetched.grids` take them apart.
"""

from __future__ import annotations

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from rulewright import limits
from rulewright.caching.memory import remembered
from rulewright.diagnostics import PackError, Report, did_you_mean, listed, nearest
from rulewright.i18n.phrase import Phrase, tr
from rulewright.packs.files import (
    LoneFile,
    Unreadable,
    Zip,
    is_clutter,
    leads_outside,
    save_again,
    shown_name,
)
from rulewright.packs.pack import Pack, too_large
from rulewright.source import Grid, Source
from rulewright.syntax import ast

ENDINGS = (".csv", ".tsv", ".xlsx")
_OTHER_FORMATS = (".xls", ".xlsm", ".xlsb", ".ods", ".fods", ".numbers", ".gsheet")
_MAY_NAME_ONE = re.compile(r"(?i)\.(?:[ct]sv|xlsx)")
_WITH_SHEET = re.compile(r"(?is)(.*?\.(?:xls[xmb]?|ods|[ct]sv))\s*#(.*)")

Mention = tuple[str, str]  # the name of a rule file, and what it writes after `from`


@dataclass
class Fetched:
    """`found` leads from each mention to a key of `data`, or says why it does not."""

    found: dict[Mention, str | Unreadable] = field(default_factory=dict)
    data: dict[str, bytes | Unreadable] = field(default_factory=dict)  # by the path to show
    room: int = limits.PACK_BYTES  # what is left for workbooks to unpack into

    def parts(self) -> Iterator[str | bytes]:
        yield repr([(key, it) for key, it in self.found.items() if isinstance(it, str)])
        for name, data in self.data.items():
            yield from (name, data) if isinstance(data, bytes) else ()

    def grids(self, files: Iterable[ast.File], report: Report) -> dict[Mention, Grid]:
        """Those that can be read. The others are reported."""
        by_file = defaultdict[str, list[ast.Quoted]](list)
        for text in (text for file in files for text in _mentions(file)):
            found = self.found.get(_key(text)) or _wrong_ending(text.template)
            if isinstance(found, Unreadable):
                report.error(found.code, text.span, found.problem, found.repair)
            else:
                by_file[found].append(text)
        grids: dict[Mention, Grid] = {}
        room = self.room
        for name, texts in by_file.items():
            try:
                if isinstance(data := self.data[name], Unreadable):
                    raise data
                if not name.lower().endswith(".xlsx"):
                    grids |= _of_csv(name, data, texts, report)
                else:
                    room -= _unpacked_size(data, room)
                    grids |= _of_workbook(name, data, texts, report)
            except Unreadable as fault:
                report.add(fault.about(name))
        return grids


def _of_csv(
    name: str, data: bytes, texts: Sequence[ast.Quoted], report: Report
) -> dict[Mention, Grid]:
    from rulewright.packs import csv_files

    grid = csv_files.read(name, data, report)
    return dict.fromkeys(map(_key, texts), grid) if grid else {}


def _unpacked_size(data: bytes, room: int) -> int:
    from rulewright.packs import workbooks

    if (size := workbooks.unpacked_size(data)) > room:
        raise workbooks.too_large()
    return size


def _of_workbook(
    name: str, data: bytes, texts: Sequence[ast.Quoted], report: Report
) -> dict[Mention, Grid]:
    from rulewright.packs import workbooks

    book, grids = workbooks.opened(name, data), {}
    for text in texts:
        try:
            grids[_key(text)] = book.sheet(_split(text.template)[1])
        except workbooks.NoSuchSheet as fault:
            report.error(fault.code, text.span, fault.problem, fault.repair)
    return grids


def fetch(pack: Pack, rules: Iterable[Source]) -> Fetched:
    """Raises PackError if they take the pack past its size."""
    fetched = Fetched()
    for mention, name in _located(pack, rules):
        if isinstance(name, Unreadable):
            fetched.found[mention] = name
            continue
        shown = fetched.found[mention] = shown_name(pack.files, name)
        if shown not in fetched.data:
            try:
                fetched.data[shown] = data = pack.files.read(name)
            except Unreadable as fault:
                fetched.data[shown] = fault
                continue
            pack.bytes_read += len(data)
            if pack.bytes_read > limits.PACK_BYTES:
                raise PackError(too_large().about(pack.files.place))
    fetched.room = limits.PACK_BYTES - pack.bytes_read
    return fetched


def readable(pack: Pack, files: Iterable[ast.File]) -> dict[Mention, Grid]:
    """For an editor, which goes on without those that have a fault."""
    try:
        return fetch(pack, filter(None, pack.afresh().rules(Report()))).grids(files, Report())
    except PackError:
        return {}


def named_files(pack: Pack) -> list[str]:
    """The names of those that are there."""
    located = _located(pack, filter(None, pack.afresh().rules(Report())))
    return list(dict.fromkeys(name for _, name in located if isinstance(name, str)))


def named_in(source: Source, *, is_saved: bool = False) -> tuple[str, ...]:
    """What a rule file writes after `from`. Most files need not be parsed to tell."""
    if not _MAY_NAME_ONE.search(source.text):
        return ()
    return remembered(_named_in, on_disk=is_saved)(source, Report())


def _named_in(source: Source, _: Report) -> tuple[str, ...]:
    from rulewright.syntax.parser import parse

    limits.reserve_stack()
    file = remembered(parse)(source, Report())
    return tuple(dict.fromkeys(text.template for text in _mentions(file)))


def _mentions(holder: ast.File | ast.Module) -> Iterator[ast.Quoted]:
    for node in holder.declarations:
        if isinstance(node, ast.Module):
            yield from _mentions(node)
        elif isinstance(node, ast.Table | ast.Spreadsheet) and node.file:
            yield node.file


def _key(text: ast.Quoted) -> Mention:
    return text.span.source.name, text.template


def _split(written: str) -> tuple[str, str]:
    """The path, and the name of the sheet if there is one."""
    found = _WITH_SHEET.fullmatch(written)
    path, sheet = found.groups() if found else (written, "")
    return re.sub(r"\\+", "/", path.strip()), sheet.strip()


def _folded(name: str) -> str:
    """Systems differ in whether letter case and composed letters count, so here they never do."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())


def base_name(name: str) -> str:
    """The same for a file and for whatever may name it."""
    return _folded(posixpath.basename(_split(name)[0]))


def _located(pack: Pack, rules: Iterable[Source]) -> Iterator[tuple[Mention, str | Unreadable]]:
    files = pack.files
    mentions = [(it.name, text) for it in rules for text in named_in(it, is_saved=pack.is_saved)]
    if not mentions:
        return
    folders = {shown_name(files, name): posixpath.dirname(name) for name in pack.rule_names()}
    names = defaultdict[str, list[str]](list)
    for name in files.beside() if isinstance(files, LoneFile) else pack.names:
        names[_folded(name)].append(name)
    for at, (rule, written) in enumerate(mentions):
        yield (rule, written), _find(pack, names, folders[rule], written, at < limits.DIAGNOSTICS)


def _find(
    pack: Pack, names: dict[str, list[str]], folder: str, written: str, may_guess: bool
) -> str | Unreadable:
    """Beside the rule file, and else at the pack's root."""
    path, sheet = _split(written)
    if not path.lower().endswith(ENDINGS):
        return _wrong_ending(written)
    if sheet and not path.lower().endswith(".xlsx"):
        problem = tr("only an `.xlsx` file has sheets")
        return Unreadable(problem, tr("write `{words}`", words=f'"{path}"'), "bad-value")
    tried = [posixpath.normpath(posixpath.join(start, path)) for start in (folder, "")]
    inside = [] if re.match("[A-Za-z]:|~/", path) else [n for n in tried if not leads_outside(n)]
    if not inside:
        problem = tr("`{name}` is outside the pack", name=path)
        return Unreadable(problem, tr("copy the file in"))
    match next(filter(None, (names.get(_folded(name)) for name in inside)), []):
        case [name]:
            return name
        case []:
            known = [name for same in names.values() for name in same] if may_guess else []
            problem = tr("there is no file `{name}` in this pack", name=path)
            return Unreadable(problem, _where_it_may_be(pack, path, known))
        case twins:
            problem = tr("{names} are one file on other systems", names=listed(twins))
            return Unreadable(problem, tr("rename the file"))


def _wrong_ending(written: str) -> Unreadable:
    path = _split(written)[0]
    ending = posixpath.splitext(path)[1].lower()
    if ending in _OTHER_FORMATS:
        return Unreadable(tr("`{ending}` files cannot be read", ending=ending), save_again())
    problem = tr("`{name}` is not the name of a spreadsheet", name=path[:200])
    return Unreadable(problem, tr("name a file in the pack that ends in `.csv`, `.tsv` or `.xlsx`"))


def _where_it_may_be(pack: Pack, path: str, known: Sequence[str]) -> Phrase:
    def stem(name: str) -> str:
        return base_name(name).partition(".")[0]

    if isinstance(pack.files, LoneFile) and "/" in posixpath.normpath(path):
        return tr(
            "a rule file on its own reads only its own folder; move the file, or add pack.yaml"
        )
    if is_clutter(posixpath.basename(path)):
        return tr("hidden files and editors' backups are never read; rename the file")
    readable = {stem(name): name for name in reversed(known) if name.lower().endswith(ENDINGS)}
    for name in known if stem(path) not in readable else ():
        if stem(name) == stem(path) and name.lower().endswith((*_OTHER_FORMATS, ".txt")):
            return tr("`{name}` cannot be read; {save}", name=name, save=save_again())
    if close := nearest(stem(path), readable):
        return did_you_mean(readable[close])
    if isinstance(pack.files, Zip) and not path.isascii():
        return tr("make the zip again, with `rulewright pack`")
    return tr(
        "put the file beside this rule file, or beside pack.yaml. If you have renamed it, write"
        " its new name here"
    )
