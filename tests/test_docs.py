"""Every example in the README and the docs is run."""

import re
import shlex

import pytest

from support import EXAMPLES, ROOT, command, diagnostics_of, is_tutorial

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), *ROOT.glob("rulesets/*/*.md")]


def blocks(page, language):
    if is_tutorial(page):  # test_tutorials.py runs those
        return []
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def each(language):
    return [
        pytest.param(block, id=f"{page.parent.name}/{page.name}-{number}")
        for page in PAGES
        for number, block in enumerate(blocks(page, language), 1)
    ]


def test_the_language_reference_is_one_clean_pack():
    found = diagnostics_of("\n".join(blocks(ROOT / "docs" / "language.md", "rules")))
    assert [str(diagnostic) for diagnostic in found] == []


@pytest.mark.parametrize("page", [page for page in PAGES if page.name != "language.md"], ids=str)
def test_other_rules_are_quoted_from_files_that_are_tested(page):
    files = [*EXAMPLES.rglob("*.rules"), *(ROOT / "rulesets").rglob("*.rules")]
    texts = [file.read_text("utf-8") for file in files]
    for block in blocks(page, "rules"):
        assert any(block in text for text in texts), block


@pytest.mark.parametrize("block", each("python"))
def test_python_examples_run(block, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert "assert" in block
    exec(block, {})


@pytest.mark.parametrize("block", each("console"))
def test_commands_print_what_is_shown(block, monkeypatch):
    monkeypatch.chdir(ROOT)
    for typed, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n|\n)*)", block, re.M):
        finished = command(*shlex.split(typed)[1:])
        printed = re.sub(r"\(seed \d+\)\n", "", finished.out + finished.err)
        assert printed.strip() == shown.strip()


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target


@pytest.mark.parametrize(
    "pack", ["cookbook", "crypt", "extra-cistern", "my-box", "neon-siren", "street-talk"]
)
def test_the_documented_packs_pass_scenarios_that_reach_every_branch(pack):
    report = command("test", EXAMPLES / pack, "--json").json
    assert (report["failed"], report["coverage"]["uncovered"]) == (0, [])
