"""No request fails, wherever it is made."""

import random
import re

import pytest

from rulewright.diagnostics import Report
from rulewright.editor.service import Editor
from rulewright.lsp.documents import Buffer, Desk
from rulewright.syntax import ast
from rulewright.syntax.parser import parse
from support import EXAMPLES, ROOT

PACKS = sorted(path for path in (ROOT / "rulesets").iterdir() if any(path.rglob("*.rules")))
PACKS += [EXAMPLES / "oracle", EXAMPLES / "skirmish"]
CASES = sorted((ROOT / "tests" / "cases").rglob("*.rules"))
SCRAPS = ["(", "[", '"', "{", ".", "\n", "\nend\n", " ", "🎲", "\ud83d", "\0", ":", '"""', "「"]


def opened(file, text):
    buffer = Buffer(file.as_uri(), "rulewright", 1, text)
    desk = Desk().with_buffer(buffer)
    return Editor(desk.files(desk.root(buffer))), buffer.source


def ask_everything(file, text, offsets):
    editor, source = opened(file, text)
    for offset in (min(offset, len(source.text)) for offset in offsets):
        for item in editor.completions(source, offset):
            assert item.span.start <= offset <= item.span.end
            assert "cursor" not in item.text + item.signature
        said = editor.hover(source, offset)
        names = [it for it in editor.definitions(source, offset) if it.text]  # and not whole files
        assert said.text(markdown=True) if said else not names
    symbols = editor.outline(source)
    for symbol in symbols:
        symbols += symbol.children
        inner, outer = symbol.span, symbol.whole
        assert symbol.name.strip() and outer.start <= inner.start <= inner.end <= outer.end
    editor.formatting(source)
    for found in editor.diagnostics():
        assert found.fix is None or found.fix.span.text != found.fix.text


def damaged(text, chooser):
    at = chooser.randrange(len(text) + 1)
    rest = chooser.choice(["", text[at:], text[at + 5 :], re.sub("^.*", "", text[at:])])
    return text[:at] + chooser.choice(["", *SCRAPS]) + rest, at


@pytest.mark.parametrize("pack", PACKS, ids=lambda pack: pack.name)
def test_a_name_in_a_bundled_pack_is_known_and_offered(pack):
    chooser, voice = random.Random(1), None
    for file in chooser.choices(sorted(pack.rglob("*.rules")), k=8):
        editor, source = opened(file, file.read_text("utf-8"))
        editor.last_voice = voice  # as the language server hands it on
        nodes = list(ast.walk(parse(source, Report()).declarations))
        used = [node.name for node in nodes if isinstance(node, ast.Attribute | ast.Setting)]
        used += [node.callee for node in nodes if isinstance(node, ast.Call)]
        names = [name for name in used if isinstance(name, ast.Name)]
        for name in chooser.sample(names, min(len(names), 2)):
            offered = editor.completions(source, name.span.start)
            assert name.id in [item.text for item in offered], name.span.place
        voice = editor.last_voice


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
