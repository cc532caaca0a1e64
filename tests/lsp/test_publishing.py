"""Diagnostics of unsaved buffers, and their quick fixes."""

import shutil

import pytest
from lsprotocol import types as lsp

from support import write_files

pytestmark = pytest.mark.asyncio(loop_scope="session")

TYPO = "move rest\n  torchs += 1\nend\n"


def codes(diagnostics):
    return [found.code for found in diagnostics]


def changed(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    return text.replace(old, new, 1)


async def test_a_mistake_shows_and_clears_without_a_save(editor, delve):
    file = delve / "new.rules"
    (found,) = await editor.check(file, TYPO)
    assert (found.code, found.severity) == ("unknown-name", lsp.DiagnosticSeverity.Error)
    assert found.range == lsp.Range(lsp.Position(1, 2), lsp.Position(1, 8))
    assert found.message == "nothing here is called `torchs`\nhint: did you mean `torches`?"
    assert await editor.check(file, TYPO.replace("torchs", "torches")) == []
    assert not file.exists()


async def test_other_files_are_told_and_cleared_on_closing(editor, delve):
    game = delve / "game.rules"
    assert await editor.check(game, changed(game, "event dusk", "event night")) == []
    assert codes(editor.shown(delve / "moves.rules")) == ["unknown-name"] * 2
    editor.close(game)
    await editor.until(lambda: not editor.shown(delve / "moves.rules"))


async def test_a_pack_sees_its_open_base(editor, delve, house):
    game, rules = delve / "game.rules", house / "house.rules"
    assert await editor.check(rules) == []
    await editor.check(game, changed(game, "outcome strong", "outcome great"))
    assert codes(editor.shown(rules)) == ["unknown-outcome"]
    assert codes(editor.shown(delve / "moves.rules")) == ["unknown-outcome"]  # once, not twice
    await editor.check(game)
    assert editor.shown(rules) == []


async def test_an_open_copy_elsewhere_is_not_the_base(editor, delve, house, tmp_path):
    game = shutil.copytree(delve, tmp_path / "old" / "delve") / "game.rules"
    await editor.check(game, changed(game, "outcome strong", "outcome great"))
    assert await editor.check(house / "house.rules") == []


async def test_an_unsaved_manifest_of_the_base_counts(editor, delve, house):
    await editor.check(house / "house.rules")
    await editor.check(delve / "pack.yaml", changed(delve / "pack.yaml", "1.0.0", "2.0.0"), "yaml")
    (found,) = editor.shown(house / "pack.yaml")
    (related,) = found.related_information
    assert found.code == "base-version"
    assert related.location.uri == (delve / "pack.yaml").as_uri()
    assert related.message == "version: 2.0.0"


async def test_a_change_on_disk_is_noticed(editor, delve):
    await editor.check(delve / "game.rules")
    (watch,) = editor.client.registered[0].registrations
    assert watch.method == lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES
    file = write_files(delve, {"new.rules": TYPO}) / "new.rules"
    event = lsp.FileEvent(file.as_uri(), lsp.FileChangeType.Created)
    editor.client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([event]))
    await editor.until(lambda: codes(editor.shown(file)) == ["unknown-name"])


async def test_files_outside_a_pack(editor, tmp_path):
    write_files(tmp_path, {"other.rules": "state torchs: int = 0\n"})
    for file in (tmp_path / "lone.rules", "untitled:Untitled-1"):
        assert codes(await editor.check(file, TYPO)) == ["unknown-name"]
    assert await editor.check(tmp_path / "notes.yaml", "a: [", "yaml") == []


async def test_a_pack_that_is_not_on_disk_at_all(editor, delve, tmp_path):
    folder = tmp_path / "fresh"
    manifest = "format: 1\nid: fresh\nversion: 1.0.0\ntitle: F\nlanguage: en\nextends: {delve: any}"
    editor.type(folder / "pack.yaml", manifest, "yaml")
    (found,) = await editor.check(folder / "a.rules", TYPO)
    assert found.message.endswith("did you mean `torches`?")


async def test_a_fault_of_a_whole_folder_shows_in_the_open_file(editor, delve, tmp_path):
    text = (delve / "pack.yaml").read_text("utf-8")
    (found,) = await editor.check(tmp_path / "empty" / "pack.yaml", text, "yaml")
    assert "there are no rules here" in found.message


async def test_warnings_and_silencing(editor, delve):
    (found,) = await editor.check(delve / "new.rules", "state spare: int = 0\n")
    assert (found.code, found.severity) == ("unused-name", lsp.DiagnosticSeverity.Warning)
    assert (
        await editor.check(delve / "new.rules", "state spare: int = 0 # allow: unused-name") == []
    )


async def test_only_the_last_of_quick_changes_stays(editor, delve):
    for length in range(len(TYPO)):
        editor.type(delve / "new.rules", TYPO[:length])
    editor.type(delve / "new.rules", TYPO)
    await editor.until(lambda: codes(editor.shown(delve / "new.rules")) == ["unknown-name"])


async def test_no_fix_is_offered_for_text_that_has_moved(editor, delve):
    (found,) = await editor.check(delve / "new.rules", TYPO)
    editor.type(delve / "new.rules", TYPO.replace("torchs", "let x = 1\n  torches"))
    assert not await editor.fixes(delve / "new.rules", found)
