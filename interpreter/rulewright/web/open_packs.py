"""The packs of a bench as their author sees them: files that can be read, and some written."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from rulewright.diagnostics import wrong_input
from rulewright.i18n.phrase import tr
from rulewright.packs.editing import PackFiles, is_writable
from rulewright.packs.installed import Installed
from rulewright.source import Span
from rulewright.web.workspace import Bench


@dataclass(frozen=True)
class OpenPack:
    """`key` is its `in=` in an address, which the pack that is being worked on goes without.
    `place` counts among those that were named. A base that was only found is never written."""

    name: str
    key: str | None
    place: int | None
    files: PackFiles


class OpenPacks:
    def __init__(self, bench: Bench) -> None:
        packs, named = bench.packs, len(bench.work.named)
        first = max((at for at in range(named) if is_writable(packs[at])), default=0)
        found: dict[str, OpenPack] = {}
        for at in dict.fromkeys([first, *range(len(packs))]):
            files = packs[at]
            name = (
                files.id if isinstance(files, Installed) else Path(os.path.abspath(files.path)).name
            )
            name += f" ({at + 1})" * (name in found)
            own = PackFiles(files, read_only=at >= named)
            found[name] = OpenPack(
                name, None if at == first else name, at if at < named else None, own
            )
        self.every = list(found.values())
        self.foremost = self.every[0]

    def at(self, query: Mapping[str, str]) -> OpenPack:
        """Raises InputError."""
        if found := next((it for it in self.every if it.key == query.get("in")), None):
            return found
        problem = tr("there is no pack `{name}`", name=query["in"][:80])
        raise wrong_input("unknown-pack", problem, tr("reload the page"))

    def query_for(self, span: Span) -> dict[str, object] | None:
        """Of the Write view at that place, in the innermost pack that has the file."""
        path, found = Path(os.path.abspath(span.source.name)), []
        for pack in self.every:
            root = os.path.abspath(pack.files.files.place)
            if path.is_relative_to(root) and pack.files.has(
                name := path.relative_to(root).as_posix()
            ):
                found.append((pack, name))
        if not found:
            return None
        pack, name = min(found, key=lambda pair: len(pair[1]))
        return {"in": pack.key, "file": name, "line": span.line if span.source.text else None}
