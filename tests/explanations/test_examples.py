"""Every example of `explain` is run. UPDATE_SNAPSHOTS=1 rewrites the snapshots, for review."""

import os
import re
import runpy
import shlex
from pathlib import Path

import pytest
from diagnostics_page import PAGE, current_page

from rulewright import RulewrightError
from rulewright.cli.output import render
from rulewright.explanations.examples import examples
from rulewright.explanations.meanings import MEANINGS
from support import Finished, command, write_files

SNAPSHOTS = Path(__file__).parent / "snapshots"
each_code = pytest.mark.parametrize("code", sorted(examples()))


@pytest.fixture
def follow(tmp_path, monkeypatch, capsys):
    """Save an example's files in an empty folder, and run its command there."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.delenv("RULEWRIGHT_PATH", raising=False)

    def follow(example):
        write_files(tmp_path, {f.name: f.text.encode(f.encoding or "utf-8") for f in example.files})
        program, *arguments = shlex.split(example.command)
        if program == "rulewright":
            return command(*arguments, *(["--seed", 1] if arguments[0] == "run" else []))
        try:
            runpy.run_path(*arguments)
        except RulewrightError as fault:
            return Finished(1, "", "\n".join(map(render, fault.diagnostics)))
        return Finished(0, capsys.readouterr().out, "")

    return follow


def codes_in(finished):
    return re.findall(r"^\s*(?:error|warning)\[([a-z0-9-]+)\]", finished.out + finished.err, re.M)


@each_code
def test_the_wrong_example_draws_its_code_alone_as_in_the_snapshot(code, follow):
    wrong = examples()[code].wrong
    finished = follow(wrong)
    assert codes_in(finished) == [code], finished.out + finished.err
    source = "".join(f"--- {file.name}\n{file.text}" for file in wrong.files)
    shown = f"{source}\n$ {wrong.command}\n{finished.out}{finished.err}".rstrip() + "\n"
    shown = re.sub(r"\d+ in all", "N in all", shown)  # a playtest may try moves in any order
    snapshot = SNAPSHOTS / f"{code}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text(shown, "utf-8")
    assert shown == snapshot.read_text("utf-8")


@each_code
def test_the_right_example_draws_nothing(code, follow):
    finished = follow(examples()[code].right)
    assert (finished.status, codes_in(finished)) == (0, []), finished.out + finished.err


def test_every_code_has_examples_and_a_snapshot():
    assert set(MEANINGS) == set(examples()) == {file.stem for file in SNAPSHOTS.iterdir()}


def test_the_page_of_diagnostics_is_current():
    assert PAGE.read_text("utf-8") == current_page(), "run tools/diagnostics_page.py"


def test_explain_lists_the_meanings_of_the_page():
    unlinked = re.sub(r"\[([^\]`]*)\]\([^)]*\)", r"\1", PAGE.read_text("utf-8"))
    documented = re.findall(r"^\| `([a-z0-9-]+)` \| (.*) \|$", unlinked, re.M)
    listed = command("explain", "--json").json["codes"]
    assert [(row["code"], row["meaning"]) for row in listed] == documented
