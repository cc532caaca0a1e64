"""What became of each mistake, which ones are left out of the count, and the report."""

from __future__ import annotations

import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from planting.kinds import CHANGES, KINDS, SLIPS

HARMLESS = Path(__file__).with_name("harmless.toml")

_COLUMNS = ("left out", "check", "test", "warning", "missed")

Key = tuple[str, str, int, str]


@dataclass(frozen=True)
class Finding:
    """`file` starts with the pack's folder. `result` is one of the report's columns."""

    kind: str
    file: str
    line: int
    was: str
    occurrence: int
    becomes: str
    result: str
    reason: str = ""


def read_harmless(path: Path) -> dict[Key, str]:
    """Entries go by the text of a line, not its number, so that they outlive other edits."""
    return {
        (entry["file"], entry["was"], entry.get("occurrence", 1), entry["becomes"]): entry["reason"]
        for entry in tomllib.loads(path.read_text("utf-8")).get("harmless", [])
    }


def excused(finding: Finding, harmless: dict[Key, str]) -> Finding:
    """Only a mistake that no error or scenario caught can be left out."""
    reason = harmless.get((finding.file, finding.was, finding.occurrence, finding.becomes))
    if reason and finding.result in ("warning", "missed"):
        return replace(finding, result="left out", reason=reason)
    return finding


def report(findings: Sequence[Finding]) -> Iterator[str]:
    for result in ("left out", "warning", "missed"):
        listed = [finding for finding in findings if finding.result == result]
        yield f"{result.capitalize()}: {len(listed)}"
        for found in sorted(listed, key=lambda found: (found.file, found.line)):
            yield f"{found.file}:{found.line}: {found.kind}"
            yield f"  - {found.was}"
            yield f"  + {found.becomes}".rstrip()
            if found.reason:
                yield f"  because {found.reason}"
        yield ""
    yield _cells("", "planted", *_COLUMNS, "caught", "--strict")
    for kind in KINDS:
        yield _row(kind, [found for found in findings if found.kind == kind])
    yield ""
    for pack in dict.fromkeys(found.file.partition("/")[0] for found in findings):
        yield _row(pack, [found for found in findings if found.file.startswith(f"{pack}/")])
    yield ""
    yield _row("slips", [found for found in findings if found.kind in SLIPS])
    yield _row("changes of meaning", [found for found in findings if found.kind in CHANGES])
    yield _row("all", findings)


def _row(name: str, findings: Sequence[Finding]) -> str:
    counts = Counter(finding.result for finding in findings)
    counted = len(findings) - counts["left out"]
    passed = counts["missed"] + counts["warning"], counts["missed"]
    shares = (f"{1 - count / counted:.1%}" if counted else "-" for count in passed)
    return _cells(name, len(findings), *(counts[column] for column in _COLUMNS), *shares)


def _cells(name: str, *cells: object) -> str:
    return f"{name:<20}" + "".join(f"{cell:>9}" for cell in cells)
