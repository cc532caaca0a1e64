"""The outline, formatting, places in awkward text, and the ways to start the server."""

import sys

import pytest
from lsprotocol import types as lsp

from rulewright.lsp.documents import Buffer, Desk
from support import command, write_files

in_session = pytest.mark.asyncio(loop_scope="session")


def tree(symbols):
    return {symbol.name: tree(symbol.children) for symbol in symbols}


@in_session
async def test_outline(editor, delve):
    editor.type(delve / "moves.rules")
    symbols = await editor.outline(delve / "moves.rules")
    assert tree(symbols) == {
        "force_a_door": {"on strong, weak": {}, "on weak": {}, "on miss": {}},
        "make_camp": {},
        "damp": {"upon dusk": {}},
    }
    door = symbols[0]
    assert (door.detail, door.range.start.line, door.range.end.line) == ("move Force a door", 0, 14)


@in_session
async def test_formatting_is_that_of_fmt(editor, tmp_path):
    text = "move  m「🎲」\nlet x=1+2 # note\n      end"
    file = write_files(tmp_path, {"a.rules": text}) / "a.rules"
    assert command("fmt", file).status == 0
    tidy = file.read_text("utf-8")
    (edit,) = await editor.format(file, text)
    assert editor.applied(text, edit) == tidy != text
    windows = "\ufeff" + text.replace("\n", "\r\n")
    (edit,) = await editor.format(file, windows)
    assert editor.applied(windows, edit) == "\ufeff" + tidy.replace("\n", "\r\n")
    assert not await editor.format(file, tidy)
    assert not await editor.format(file, "move  m(\n")


async def check_places(editor, folder):
    """The name is written decomposed, after wide letters, emoji and what Python calls line ends."""
    name, typo = "か\u3099んは\u3099り𠮷", "か\u3099んは\u3099ら𠮷"
    for start, newline in [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")]:
        text = (
            f'{start}rule r "🎲判定" ({name}: int) -> int # \u2028\f\x85\n'
            f'  return size(["👨‍👩‍👧\u2028й\f"]) +\u2028{typo} + {name}\nend\n'
        ).replace("\n", newline)
        file = folder / "мой 𠮷 #1%" / "a b.rules"
        (found,) = await editor.check(file, text)
        assert editor.covered(text, found.range) == typo
        (fix,) = await editor.fixes(file, found)
        assert editor.covered(text, fix.edit.changes[file.as_uri()][0].range) == typo
        marked = text.replace(f"+ {name}", f"+ ‸{name}")
        assert editor.covered(text, (await editor.hover(file, marked)).range) == name
        (place,) = await editor.define(file, marked)
        assert (place.uri, place.range.start.line) == (file.as_uri(), 0)
        assert editor.covered(text, place.range) == name
        items = await editor.complete(file, text.replace(typo, typo + "‸"))
        assert editor.covered(text, items["がんばり𠮷"].text_edit.range) == typo
        await editor.check(file, "")


@in_session
async def test_places_in_utf_16(editor, tmp_path):
    await check_places(editor, tmp_path)


@in_session
async def test_the_editors_spelling_of_an_address_is_kept(editor, delve, tmp_path):
    (tmp_path / "ссылка").symlink_to(delve)
    uri = f"file://{tmp_path}/ссылка/%67ame.rules"
    found = await editor.check(uri, (delve / "game.rules").read_text("utf-8") + "role guide\n")
    assert [each.code for each in found] == ["duplicate-name"]
    assert found[0].related_information[0].location.uri == uri


@in_session
async def test_utf_8_in_the_editors_language(start_editor, tmp_path, delve):
    editor = await start_editor(encoding="utf-8", locale="ru-RU")
    try:
        await check_places(editor, tmp_path)
        (found,) = await editor.check("untitled:a", "move m\n  x()\nend")
        assert "подсказка" in found.message
        write_files(
            delve, {"locale/ru.po": 'msgctxt "state torches"\nmsgid "Torches"\nmsgstr "Факелы"\n'}
        )
        said = await editor.hover(delve / "a.rules", "move m\n  ‸torches = 1\nend")
        items = await editor.complete(delve / "a.rules", "move m\n  if ‸")
        assert said.contents.value.startswith("**Факелы**")
        assert items["torches"].documentation == "Факелы"
    finally:
        await editor.quit()


@in_session
async def test_utf_32_with_lang_and_a_plain_editor(start_editor, tmp_path):
    plain = lsp.ClientCapabilities()
    editor = await start_editor("--lang", "ja", encoding="utf-32", locale="ru", capabilities=plain)
    try:
        await check_places(editor, tmp_path)
        (found,) = await editor.check("untitled:a", "move m\n  x()\nend")
        assert "ヒント" in found.message
        said = await editor.hover("untitled:a", 'entity ‸E "*e*"\n  f: int\nend')
        assert said.contents == lsp.MarkupContent(lsp.MarkupKind.PlainText, "*e*\n\nentity E")
        symbols = await editor.outline("untitled:a")
        assert [(s.name, s.container_name) for s in symbols] == [("E", None), ("f", "E")]
    finally:
        await editor.quit()


def test_without_the_extra_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    done = command("lsp")
    assert done.status == 2
    assert 'pip install ".[lsp]"' in done.err


def test_a_position_past_the_end_is_taken_as_the_end(tmp_path):
    desk, buffer = Desk(), Buffer((tmp_path / "a.rules").as_uri(), "rulewright", 1, "a🎲\r\nb")
    places = [(0, 2), (0, 3), (0, 99), (1, 99), (99, 0)]
    assert [desk.offset(buffer, lsp.Position(*place)) for place in places] == [1, 2, 2, 4, 4]
