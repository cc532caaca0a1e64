"""Measure what the limits cost: `tools/python run tools/hostile.py [WORD...]`.

Each case is written to a temporary folder and given to the command line, in a process of its own
with an empty cache. Past a limit it must be refused with the right code, and below one it must
work; either way within 5 s of CPU time and 500 MB. Words select cases by name. The exit status is 1
if any case fails.
"""

from __future__ import annotations

import io
import json
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, repeat
from pathlib import Path

import openpyxl

SOURCE = Path(__file__).resolve().parent.parent / "interpreter"
SECONDS, MEGABYTES = 5, 500
FULL = 1_990_000  # bytes: just under the limit for a file
WORKS = "works"
SHEET_XML = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


@dataclass
class Case:
    """A file is a text and the number of times that it repeats, then the text that ends it."""

    name: str
    expected: str
    files: dict[str, tuple[str, int, str]]
    zipped: bool = False
    workbook: tuple[str, int, str] | None = None  # the only sheet of `rows.xlsx`


def act(steps: str) -> str:
    return f"move act\n{steps}\nend\n"


def rules(name: str, expected: str, text: str, filler: str = "") -> Case:
    times = (FULL - len(text)) // len(filler) if filler else 0
    return Case(name, expected, {"game.rules": (filler, times, text)})


def beside(name: str, expected: str, file: str, text: str) -> Case:
    game = "state log: list of int = []\n" + act("log += 1")
    return Case(name, expected, {"game.rules": ("", 0, game), file: ("", 0, text)})


def table(name: str, expected: str, filler: str, times: int) -> Case:
    files = {"game.rules": ("", 0, 'table act from "rows.csv"\n'), "rows.csv": (filler, times, "")}
    return Case(name, expected, files)


def sheet(name: str, expected: str, row: str, times: int, before: str = "") -> Case:
    """`before` stands ahead of the XML, and the rows go in the place of `ROWS`."""
    whole = f'{before}<worksheet xmlns="{SHEET_XML}"><sheetData>ROWS</sheetData></worksheet>'
    rule = 'table act from "rows.xlsx"\n'
    return Case(name, expected, {"game.rules": ("", 0, rule)}, workbook=(row, times, whole))


def cases() -> Iterator[Case]:
    nested = "(" * 10_000 + "1" + ")" * 10_000
    brackets, square = act(f"let n = {nested}"), "[" * 10_000 + "]" * 10_000
    aliases = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}*a{n}]\n" for n in range(12))
    yield beside("YAML alias bomb", "yaml", "start.yaml", "a0: &a0 [x]\n" + aliases)
    yield beside("YAML, 10,000 nested brackets", "too-deep", "start.yaml", f"log: {square}")
    yield rules("10,000 nested brackets", "too-deep", brackets)
    yield rules("990,000 nested brackets", "too-deep", act("let n = " + "(" * 990_000 + "1"))
    yield rules("10,000 nested blocks", "too-deep", act("if true\n" * 10_000 + "end\n" * 10_000))
    forms = "{n, plural, other {" * 500 + "}}" * 500
    yield rules("500 nested placeholders", "bad-placeholder", act(f'let n = 1\nsay "{forms}"'))
    yield rules("1000000000d6", "too-large", act("let n = 1000000000d6"))
    yield rules("a pool that grows", "too-large", act("let n = 1000000000\nlet m = (n)d6"))
    yield rules("a die of 1000000000 sides", "bad-dice", act("let n = d1000000000"))
    yield rules("a number of 1,000,000 digits", "too-large", act("let n = " + "9" * 1_000_000))
    for name, start, step in [
        ("a number squared in a loop", "2", "n = n * n"),
        ("a list doubled in a loop", "[1]", "n = n + n"),
        ("a text doubled in a loop", '"x"', 'n = "{n}{n}"'),
    ]:
        yield rules(name, "too-large", act(f"let n = {start}\nwhile true\n{step}\nend"))
    yield rules("an endless loop", "endless", act("let n = 1\nwhile true\nn = 1\nend"))
    yield rules("an endless loop that talks", "endless", act('while true\nsay "Again."\nend'))
    yield rules("an endless loop that rolls", "endless", act("while true\nlet n = 10000d6\nend"))
    events = "event ping\nevent pong\nupon ping\nemit pong\nend\nupon pong\nemit ping\nend\n"
    yield rules("events that emit each other", "endless", events + act("emit ping"))
    yield rules("a rule that calls itself", "endless", "rule f\nf()\nend\n" + act("f()"))
    deck = "deck big\nend\ncard one in big\ncopies 1000000000\nend\n"
    yield rules("a deck of 1000000000 cards", "too-large", deck + act("let c = draw(big)"))

    step = 'say "A step."\n'
    yield Case("a 100 MB file", "too-large", {"game.rules": ("#" * 99 + "\n", 1_000_000, "")})
    many = {f"{n}.rules": (step, FULL // len(step), "") for n in range(15)}
    yield Case("a 30 MB pack", "too-large", many)
    yield Case("a zip that unpacks to 30 MB", "too-large", many, zipped=True)
    yield Case("a zip of one 1 GB file", "too-large", {"a.rules": ("\n" * 10**6, 1000, "")}, True)
    yield Case("2,001 files", "too-large", {f"{n}.rules": ("", 0, "") for n in range(2001)})
    tests = {f"tests/{n}.yaml": ("- a\n", FULL // 4, "") for n in range(15)}
    yield Case("30 MB of scenarios", "too-large", {"game.rules": ("", 0, act(step)), **tests})

    move = 'move m{}\n  let n = 2d6 + 1\n  if n > 7\n    say "You rolled {{n}}."\n  end\nend\n'
    large = "".join(map(move.format, range(25_000)))
    yield rules("nested brackets after 1.9 MB of moves", "too-deep", large + brackets)
    blocks = act("if true\n" * 1000 + "end\n" * 1000)
    yield rules("nested blocks after 1.9 MB of moves", "too-deep", large + blocks)
    yield rules("nested brackets after 2 MB of blank lines", "too-deep", brackets, "\n")
    listed = "log:\n" + "  - 1\n" * 300_000 + f"  - {square}\n"
    yield beside("nested brackets after 1.8 MB of YAML", "too-deep", "start.yaml", listed)
    spaced = f"#~{' ' * 10**6}x\nx"  # a comment, and then a mistake
    yield beside("a PO line of 1,000,000 spaces", "po-syntax", "locale/ru.po", spaced)
    yield rules("2 MB of stray characters", "stray-character", "", "?")

    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'
    entities = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(12))
    laughs = f'<!DOCTYPE worksheet [<!ENTITY a0 "x">{entities}]>'
    yield sheet("a sheet that unpacks to 1 GB", "too-large", " " * 10**6, 1000)
    yield sheet("a sheet of XML entities", "unreadable", cell.format("&a12;"), 1, laughs)
    yield sheet("a sheet of 1,000,000 empty rows", "too-large", "<row/>", 10**6)
    yield sheet(
        "a sheet of 4,000,000 empty cells", "too-large", f"<row>{'<c/>' * 100}</row>", 40_000
    )
    yield sheet("a sheet with one row, the 999,999,999th", "too-large", '<row r="999999999"/>', 1)
    yield table("a sheet of 2 MB of blank lines", "too-large", "\n", FULL)
    yield table("a sheet of 2 MB of commas", "too-large", ",", FULL)
    yield table("a sheet of 2 MB of quotes and separators", "too-large", '",;', FULL // 3)

    yield table("a sheet of 10,000 rows", WORKS, "2,{d4} wolves\n", 10_000)
    yield rules("a 1,000-term sum", WORKS, act("let n = " + " + ".join(["d6"] * 1000)))
    rows = "".join(f'case {n}: say "Row {n}."\n' for n in range(1, 1001))
    yield rules("a 1,000-row table", WORKS, act(f"match d1000\n{rows}end"))
    yield rules("2 MB of blank lines", WORKS, act(step), "\n")
    yield rules("2 MB of comments", WORKS, act(step), "#\n")


def write(case: Case, folder: Path) -> Path:
    pack = folder / ("pack.zip" if case.zipped else "pack")
    with zipfile.ZipFile(folder / "pack.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zip:
        for name, (filler, times, ending) in case.files.items():
            (path := folder / "pack" / name).parent.mkdir(parents=True, exist_ok=True)
            with zip.open(name, "w") if case.zipped else path.open("wb") as stream:
                piece = filler.encode()
                stream.writelines(piece for _ in range(times))
                stream.write(ending.encode())
    if case.workbook:
        write_workbook(pack / "rows.xlsx", *case.workbook)
    return pack


def write_workbook(path: Path, row: str, times: int, whole: str) -> None:
    openpyxl.Workbook().save(empty := io.BytesIO())
    with zipfile.ZipFile(empty) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            if "worksheets/" not in name:
                new.writestr(name, old.read(name))
                continue
            before, after = whole.encode().split(b"ROWS")
            with new.open(name, "w") as stream:
                stream.writelines(chain([before], repeat(row.encode(), times), [after]))


def keep_in_bounds() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (4 * SECONDS,) * 2)
    resource.setrlimit(resource.RLIMIT_AS, (4 * MEGABYTES * 10**6,) * 2)


def measure(case: Case) -> tuple[str, float, float]:
    """The first error's code, the CPU seconds, and the most memory held in MB."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as out:
        pack = str(write(case, Path(folder)))
        unplayed = any(name.startswith(("tests/", "locale/")) for name in case.files)
        arguments = ["check", pack] if unplayed else ["run", pack, "act", "--seed", "1"]
        process = subprocess.Popen(
            [sys.executable, "-m", "rulewright", *arguments, "--json"],
            stdin=subprocess.DEVNULL,
            stdout=out,
            env=os.environ
            | {"PYTHONPATH": str(SOURCE), "RULEWRIGHT_CACHE": str(Path(folder, "cache"))}
            | {"RULEWRIGHT_DATA": str(Path(folder, "data"))},
            preexec_fn=keep_in_bounds,
        )
        _, status, used = os.wait4(process.pid, 0)
        process.returncode = status
        out.seek(0)
        try:
            found = json.load(out).get("diagnostics", [])
        except ValueError:
            found = []
    errors = (each["code"] for each in found if each["severity"] == "error")
    unit = 1 if sys.platform == "darwin" else 1024
    result = next(errors, "no answer" if status else WORKS)
    return result, used.ru_utime + used.ru_stime, used.ru_maxrss * unit / 10**6


def main(words: list[str]) -> int:
    failures = 0
    print(f"{'Case':44}{'Result':17}{'CPU s':>6}{'MB':>6}")
    for case in cases():
        if not words or any(word in case.name for word in words):
            result, seconds, megabytes = measure(case)
            failed = result != case.expected or seconds > SECONDS or megabytes > MEGABYTES
            failures += failed
            verdict = f"  FAILED (expected: {case.expected})" if failed else ""
            print(f"{case.name:44}{result:17}{seconds:6.1f}{megabytes:6.0f}{verdict}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
