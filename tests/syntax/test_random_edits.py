"""Whatever is done to a bundled pack, checking it ends, and gives only diagnostics with a place."""

import random
import re
from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.diagnostics import Report
from rulewright.loading.loaded import load_files
from rulewright.packs.files import Folder, InMemory
from rulewright.packs.pack import open_pack
from rulewright.syntax.grammar import grammar
from rulewright.testing.scenarios.checking import check_files
from rulewright.testing.scenarios.runner import Runner, read_scenarios
from rulewright.translation.catalogues import check_catalogues
from support import ROOT

WORD = re.compile(r'"[^"\n]*"|\w+|[^\w\s]')
ODD_WORDS = [
    *'( ) [ ] " """ { } : , . .. = == += - + * / # \\ ? ・ 「 « ² ½ ٣ ゙ \xad \0 \r'.split(" "),
    *'0 d0 d6 2d6 99999999999999999999 [] none original this_move this_card "{x}" "{"'.split(),
    *"&a *a !x | > --- ~ null msgid msgstr msgctxt #~ fuzzy plural select other".split(),
]


def edited(text, chance):
    lines = text.split("\n")
    words = [["x", *WORD.findall(text)], sorted(grammar().keywords), ODD_WORDS]
    for _ in range(chance.choice([1, 1, 2, 3, 8])):
        at, edit = chance.randrange(len(lines)), chance.randrange(9)
        line, found = lines[at], list(WORD.finditer(lines[at]))
        if edit == 0:
            lines[at] = ""
        elif edit == 1:
            lines.insert(at, chance.choice(lines))
        elif edit == 2:
            lines[at] = line[: chance.randrange(len(line) + 1)]
        elif edit == 3:
            lines[at : at + chance.randrange(12)] = [chance.choice(["", "end"])]
        elif found:
            old, new = chance.choice(found), chance.choice(chance.choice(words))
            new = {4: "", 5: f"{old[0]} {new}"}.get(edit, new)
            if edit == 6:
                lines = [re.sub(rf"\b{re.escape(old[0])}\b", lambda _, n=new: n, x) for x in lines]
            else:
                lines[at] = line[: old.start()] + new + line[old.end() :]
    return "\n".join(lines)


PACKS = ROOT / "rulesets"
SEEDS = st.integers(0, 2**32)


def quick(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


def bundled(*patterns):
    files = sorted(file for pattern in patterns for file in PACKS.glob(pattern))
    return st.sampled_from([file.relative_to(PACKS) for file in files])


@cache
def loaded(pack):
    return load_files([Folder(PACKS / pack)])


def with_edit(file, seed):
    """The file's pack with this one edited, and without other scenarios and translations."""
    folder = PACKS / file.parts[0]
    kept = [*folder.glob("*.yaml"), *folder.rglob("*.rules"), PACKS / file]
    texts = {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in kept}
    name = "/".join(file.parts[1:])
    if file.suffix == ".po":
        header, *entries = texts[name].split("\n\n")
        texts[name] = "\n\n".join([header, *entries[seed % 20 :: 20]])
    return InMemory(texts | {name: edited(texts[name], random.Random(seed))}, str(folder))


def assert_placed(diagnostics):
    for found in diagnostics:
        assert found.message and found.hint
        assert 1 <= found.line <= found.span.source.text.count("\n") + 1


@quick(12)
@given(bundled("*/**/*.rules"), SEEDS)
def test_edited_rules(file, seed):
    assert_placed(check_files([with_edit(file, seed)]))


@quick(8)
@given(bundled("*/*.yaml"), SEEDS)
def test_edited_manifests_and_sample_tables(file, seed):
    assert_placed(check_files([with_edit(file, seed)]))


@quick(30)
@given(bundled("*/tests/*.yaml"), SEEDS)
def test_edited_scenarios(file, seed):
    report, runner = Report(), Runner(loaded(file.parts[0]), [], [])
    for scenario in read_scenarios(open_pack(with_edit(file, seed), report), report):
        report.add(*runner.check(scenario))
    assert_placed(report)


@quick(30)
@given(bundled("*/locale/*.po"), SEEDS)
def test_edited_translations(file, seed):
    report = Report()
    check_catalogues(
        loaded(file.parts[0]).program, (), open_pack(with_edit(file, seed), report), report
    )
    assert_placed(report)
