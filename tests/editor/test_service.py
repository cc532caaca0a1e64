"""The service on packs that are only in memory, as in a browser."""

import subprocess
import sys

from rulewright.editor.service import Editor
from rulewright.packs.files import InMemory, shown_name
from rulewright.source import Source
from support import ROOT

MANIFEST = "format: 1\nid: {}\nversion: 1.0.0\ntitle: T\nlanguage: en\n"
BASE = InMemory(
    {"pack.yaml": MANIFEST.format("base"), "base.rules": "state torches: 0..3 = 1"}, "base"
)
RUSSIAN = 'msgctxt "move rest"\nmsgid "Rest"\nmsgstr "Отдых"\n'


def opened(text, language=None, earlier=None):
    manifest = MANIFEST.format("own") + "extends: {base: any}\n"
    files = InMemory({"pack.yaml": manifest, "a.rules": text, "locale/ru.po": RUSSIAN}, "own")
    return Editor(files, language, [BASE], earlier and earlier.last_voice), Source(
        shown_name(files, "a.rules"), text
    )


def test_a_pack_and_its_base_need_no_files():
    text = 'move rest "Rest"\n  torches += torchs\nend\n'
    editor, source = opened(text)
    (found,) = editor.diagnostics()
    assert (found.file, found.fix.span.text, found.fix.text) == (source.name, "torchs", "torches")
    assert "torches" in [each.text for each in editor.completions(source, text.index("torchs"))]
    assert editor.hover(source, text.index("torches")).signature == "state torches: 0..3"
    (place,) = editor.definitions(source, text.index("torches"))
    assert place.place == shown_name(BASE, "base.rules") + ":1"


def test_labels_keep_their_translation_while_the_pack_is_broken():
    text = 'move rest "Rest"\nend\n'
    sound, source = opened(text, "ru")
    assert sound.hover(source, 6).label == "Отдых"
    broken, source = opened(text + "???", "ru", sound)
    assert broken.hover(source, 6).label == "Отдых"


def test_formatting():
    assert Editor.formatting(*opened("move  m\nend")).text == "move m\nend\n"
    assert Editor.formatting(*opened("move m\nend\n")) is None
    assert Editor.formatting(*opened("move  m(\n")) is None


def test_outline_of_a_broken_file():
    def tree(symbols):
        return {symbol.name: tree(symbol.children) for symbol in symbols}

    symbols = Editor.outline(
        *opened("entity Hero\n  hp: int\n  ???\nmove m(a\nstate s: int = 0\nrule")
    )
    assert tree(symbols) == {"Hero": {"hp": {}}, "m": {}, "s": {}}


def test_it_imports_no_protocol():
    code = "import sys, rulewright.editor.service; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "interpreter")
    assert not {b"pygls", b"lsprotocol"} & set(modules.split())
