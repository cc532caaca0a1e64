"""Fuzz one of the readers: `python tools/fuzz.py rules|message|yaml|po|csv [--seconds 600]`.

This needs atheris, which is not among the pinned requirements because CI does not fuzz:

    python3 -m venv ~/fuzzing && ~/fuzzing/bin/pip install atheris -r tools/requirements/run.txt
    ~/fuzzing/bin/python tools/fuzz.py rules

The corpus is seeded from the project's own files and kept, with the finds, outside the checkout.
A find is an exception, a diagnostic that cannot be shown, or an input that takes over 5 s. The
shortest input for each is saved beside its traceback, and the run goes on. libFuzzer's last lines
give the executions; `--replay` runs the saved finds again and fails if any is still there.
"""

from __future__ import annotations

import argparse
import contextlib
import functools
import hashlib
import re
import signal
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import atheris  # type: ignore[import-not-found,import-untyped,unused-ignore]

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "interpreter"))

with atheris.instrument_imports(include=["rulewright"], enable_loader_override=False):
    from rulewright.compiler.engine import Engine
    from rulewright.diagnostics import Diagnostic, Report, RulewrightError
    from rulewright.i18n.template import TemplateError, escape, parse_template
    from rulewright.i18n.voice import ENGLISH
    from rulewright.loading.loaded import load_files
    from rulewright.packs.files import InMemory, decode
    from rulewright.packs.manifest import read_manifest
    from rulewright.packs.schemas import read_document
    from rulewright.packs.silencing import unsilenced
    from rulewright.source import Source
    from rulewright.state.setting import Setter
    from rulewright.syntax.formatter import formatted
    from rulewright.syntax.grammar import grammar
    from rulewright.testing.scenarios.checking import check_files
    from rulewright.testing.scenarios.runner import Runner
    from rulewright.translation import validation
    from rulewright.translation.originals import originals
    from rulewright.translation.po import read_po
    from rulewright.translation.updating import updated

LONGEST, SLOW_SECONDS = 1500, 5
SAMPLE = ROOT / "docs" / "examples" / "delve"
_TEXTS = {file.name: file.read_text("utf-8") for file in SAMPLE.glob("*.*")}
_LOADED = load_files([InMemory(_TEXTS)])
_ENGINE = Engine(_LOADED.select())
_ORIGINALS = originals(_LOADED.program, "delve")


def show(diagnostics: Iterable[Diagnostic]) -> None:
    for found in unsilenced(diagnostics):
        assert found.message and found.hint and str(found)
        assert found.span and 1 <= found.span.line <= found.span.source.text.count("\n") + 1
        assert "fault in Rulewright" not in found.hint, found.message


def source_of(name: str, data: bytes, report: Report) -> Source:
    """Most edits break UTF-8, so a refused file is read too, without its stray bytes."""
    source = decode(name, data, report)
    return source or decode(name, data.decode(errors="ignore").encode(), report) or Source(name, "")


def rules(data: bytes) -> None:
    source = source_of("game.rules", data, report := Report())
    found = check_files([InMemory({"game.rules": source.text})])
    if not any(each.severity == "error" for each in found):
        formatted(source, report)
    show([*report, *found])


def message(data: bytes) -> None:
    text = data.decode(errors="ignore")
    plain = parse_template(escape(text))
    assert all(isinstance(part, str) for part in plain) and "".join(map(str, plain)) == text
    try:
        parse_template(text)
    except TemplateError as fault:
        assert ENGLISH.say(fault.problem) and ENGLISH.say(fault.repair)
    for original in [each for each in _ORIGINALS.values() if each.values][:3]:
        for _, problem, repair in validation.faults(_LOADED.program, original, text, "ru"):
            assert ENGLISH.say(problem) and ENGLISH.say(repair)


def yaml(data: bytes) -> None:
    source = source_of("file.yaml", data, report := Report())
    if "scenarios" in source.text:
        document = read_document(source, "scenarios", report)
        for scenario in document.each("scenarios") if document else ():
            report.add(*Runner(_LOADED, [], []).check(scenario))  # type: ignore[arg-type]
    elif "format" in source.text:
        read_manifest(source, report)
    elif document := read_document(source, "state", report):
        with contextlib.suppress(RulewrightError):
            Setter(_ENGINE, _LOADED.start(_ENGINE).cells, report, "delve").apply(document)
    show(report)


def po(data: bytes) -> None:
    source = source_of("ru.po", data, report := Report())
    if catalogue := read_po(source, report):
        validation.read(_LOADED.program, _ORIGINALS, catalogue, "ru", report)
        text = str(updated(catalogue, _ORIGINALS, ".", {"Language": "ru"}))
        assert read_po(Source("ru.po", text), Report()), "`translate` wrote what it cannot read"
    show(report)


_READERS = (
    'table a d100 from "a.csv"\n',
    'table a from "a.csv"\n',
    "deck a\n  most: int = 1\n  traits: list of a\n  armour: optional bool\nend\n"
    'cards in a from "a.csv"\n',
    "entity A\n  name: text\n  most: 1..\n  damage: dice\n  traits: list of text\nend\n"
    'presets of A from "a.csv"\n',
)


def csv(data: bytes) -> None:
    for reader in _READERS:
        show(check_files([InMemory({"game.rules": reader, "a.csv": data.decode(errors="ignore")})]))


TARGETS = {target.__name__: target for target in (rules, message, yaml, po, csv)}


def own_files(suffix: str) -> Iterator[str]:
    for folder in ("rulesets", "docs", "tests"):
        yield from (file.read_text("utf-8") for file in sorted((ROOT / folder).rglob(f"*{suffix}")))


def seeds(target: str) -> Iterator[str]:
    if target == "rules":
        yield from own_files(".rules")
    elif target in ("yaml", "csv"):
        yield from own_files(f".{target}")
    elif target == "message":
        yield from (original.message.source for original in _ORIGINALS.values())
        for text in own_files(".po"):
            if catalogue := read_po(Source("seed.po", text), Report()):
                yield from (entry.msgstr for entry in catalogue if ", " in entry.msgstr)
    else:
        sample = updated(None, _ORIGINALS, ".", {"Language": "ru"})
        for entry in sample:
            entry.strings["msgstr"] = entry.strings["msgid"]
        for text, stride in [(str(sample), 2), *((text, 40) for text in own_files(".po"))]:
            entries = text.split("\n\n")
            yield from ("\n\n".join(entries[at : at + 3]) for at in range(0, len(entries), stride))


def words(target: str) -> Iterable[str]:
    marks = [*"«»“”「」−–２к\u3000\xa0\u2028\x85\ufeff\u0301²٣", "9" * 20]
    schemas = "".join(file.read_text("utf-8") for file in (ROOT / "grammar").glob("*.json"))
    known = {
        "rules": [*grammar().keywords, '"""', "..", "2d6", "[]", "# allow: "],
        "message": [", plural, ", ", select, ", "one {", "few {", "many {", "other {", "=0 {"],
        "yaml": [*re.findall(r'"(\w+)":', schemas), "&a ", "*a", "<<: ", "!!str ", "---\n", "? "],
        "csv": [
            "sep=;\n",
            '""',
            ";",
            "\t",
            "Weight",
            "Result",
            "copies",
            "3-Jan",
            "#REF!",
            "Total",
        ],
        "po": ['msgctxt "', 'msgid "', 'msgstr "', "msgstr[0] ", "#~ ", "#| ", "#, fuzzy\n", "#: "],
    }
    return sorted({*marks, *known[target]})


def too_slow(*_: object) -> None:
    raise RuntimeError(f"over {SLOW_SECONDS} s of CPU time")


def recording(target: Callable[[bytes], None], finds: Path, data: bytes) -> None:
    signal.setitimer(signal.ITIMER_VIRTUAL, SLOW_SECONDS)
    try:
        target(data)
    except Exception as fault:
        last = traceback.extract_tb(fault.__traceback__)[-1]
        find = finds / f"{type(fault).__name__}-{Path(last.filename).stem}-{last.lineno}.input"
        if not find.exists() or len(data) < find.stat().st_size:
            find.write_bytes(data)
            find.with_suffix(".txt").write_text(traceback.format_exc(), "utf-8", "replace")
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fuzz one of the readers.")
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--keep", type=Path, default=Path(tempfile.gettempdir(), "rulewright-fuzz"))
    parser.add_argument("--replay", action="store_true")
    asked = parser.parse_args()
    target, home = TARGETS[asked.target], asked.keep / asked.target
    corpus, finds, dictionary = home / "corpus", home / "finds", home / "words"
    if asked.replay:
        for find in sorted(finds.glob("*.input")):
            print(find.name)
            target(find.read_bytes())
        return
    for folder in (corpus, finds):
        folder.mkdir(parents=True, exist_ok=True)
    for text in seeds(asked.target):
        data = text.encode()
        data = data if len(data) <= LONGEST else data[: data.rfind(b"\n\n", 0, LONGEST)][:LONGEST]
        (corpus / hashlib.sha1(data).hexdigest()).write_bytes(data)
    spelt = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in words(asked.target))
    dictionary.write_text("".join(f'"{word}"\n' for word in spelt))
    print(f"Finds go to {finds}", flush=True)
    signal.signal(signal.SIGVTALRM, too_slow)
    flags = [f"-max_total_time={asked.seconds}", f"-max_len={LONGEST}", f"-dict={dictionary}"]
    flags += [f"-artifact_prefix={finds}/", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], functools.partial(recording, target, finds))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
