"""No request fails, wherever it is made. These call the features directly, for speed."""

import random
import re

import pytest
from lsprotocol import types as lsp

from rulewright.diagnostics import Report
from rulewright.i18n.voice import ENGLISH
from rulewright.lsp.checking import Checks
from rulewright.lsp.completion import completions
from rulewright.lsp.documents import Buffer, Desk
from rulewright.lsp.fixes import quick_fixes
from rulewright.lsp.formatting import formatting
from rulewright.lsp.hover import definitions, hover
from rulewright.lsp.outline import outline
from rulewright.lsp.playing import Table
from rulewright.syntax import ast
from rulewright.syntax.parser import parse
from support import ROOT

PACKS = sorted(path for path in (ROOT / "rulesets").iterdir() if any(path.rglob("*.rules")))
CASES = sorted((ROOT / "tests" / "cases").rglob("*.rules"))
WHOLE = lsp.Range(lsp.Position(0, 0), lsp.Position(10**6, 0))
SCRAPS = ["(", "[", '"', "{", ".", "\n", "\nend\n", " ", "🎲", "\ud83d", "\0", ":", '"""', "「"]


def opened(file, text):
    buffer = Buffer(file.as_uri(), "rulewright", 1, text)
    return Desk().with_buffer(buffer), buffer


def damaged(text, chooser):
    at = chooser.randrange(len(text) + 1)
    rest = chooser.choice(["", text[at:], text[at + 5 :], re.sub("^.*", "", text[at:])])
    return text[:at] + chooser.choice(["", *SCRAPS]) + rest, at


def ask_everything(file, text, offsets):
    desk, buffer = opened(file, text)
    table = Table(desk.files(desk.root(buffer)), None)
    for offset in (min(offset, len(buffer.source.text)) for offset in offsets):
        for item in completions(desk, buffer, offset, ENGLISH):
            place = item.text_edit.range
            assert desk.offset(buffer, place.start) <= offset <= desk.offset(buffer, place.end)
            assert "cursor" not in item.label + (item.detail or "")
        said = hover(desk, buffer, offset, table, markdown=True)
        assert said or not definitions(desk, buffer, offset)
    symbols = outline(desk, buffer)
    for symbol in symbols:
        symbols += symbol.children
        inner, outer = symbol.selection_range, symbol.range
        assert symbol.name.strip() and outer.start <= inner.start <= inner.end <= outer.end
    formatting(desk, buffer)
    found = Checks().renewed(desk, ENGLISH).by_file().get(buffer.uri, [])
    list(quick_fixes(desk, buffer, WHOLE, found, ENGLISH))


@pytest.mark.parametrize("pack", PACKS, ids=lambda pack: pack.name)
def test_a_name_in_a_bundled_pack_is_known_and_offered(pack):
    chooser = random.Random(1)
    for file in chooser.choices(sorted(pack.rglob("*.rules")), k=8):
        desk, buffer = opened(file, file.read_text("utf-8"))
        nodes = list(ast.walk(parse(buffer.source, Report()).declarations))
        used = [node.name for node in nodes if isinstance(node, ast.Attribute | ast.Setting)]
        used += [node.callee for node in nodes if isinstance(node, ast.Call)]
        names = [name for name in used if isinstance(name, ast.Name)]
        for name in chooser.sample(names, min(len(names), 2)):
            offered = completions(desk, buffer, name.span.start, ENGLISH)
            assert name.id in [item.label for item in offered], name.span.place


@pytest.mark.parametrize("pack", PACKS, ids=lambda pack: pack.name)
def test_damaged_bundled_packs(pack):
    chooser = random.Random(2)
    for file in chooser.choices(sorted(pack.rglob("*.rules")), k=2):
        text, at = damaged(file.read_text("utf-8"), chooser)
        ask_everything(file, text, [at, chooser.randrange(at + 1)])


def test_files_with_mistakes():
    chooser = random.Random(3)
    for file in chooser.sample(CASES, 100):
        text, at = damaged(file.read_text("utf-8"), chooser)
        ask_everything(file, text, [0, at, at + 1, chooser.randrange(len(text) + 1)])


def test_a_position_past_the_end_is_taken_as_the_end(tmp_path):
    desk, buffer = opened(tmp_path / "a.rules", "a🎲\r\nb")
    places = [(0, 2), (0, 3), (0, 99), (1, 99), (99, 0)]
    assert [desk.offset(buffer, lsp.Position(*place)) for place in places] == [1, 2, 2, 4, 4]
