"""The protocol. State changes only on the event loop; all the work is done in threads."""

from __future__ import annotations

import asyncio
import io
import logging
import os
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import FeatureNotificationError
from pygls.lsp.server import LanguageServer

import rulewright
from rulewright.editor.service import Editor
from rulewright.i18n.languages import normalize_language
from rulewright.lsp import replies
from rulewright.lsp.checking import Checks, Finding
from rulewright.lsp.documents import Buffer, Desk
from rulewright.syntax.grammar import grammar
from rulewright.translation.display import Translated

_Work = Callable[[Editor, Desk, Buffer, Any], object]

_PAUSE = 0.15  # seconds without a change, before a check starts
_WATCHED = "**/*.{rules,yaml,yml,po,zip,csv,tsv,xlsx,CSV,TSV,XLSX}"


def serve(language: str | None, locale: str | None) -> int:
    """`language` comes before the editor's own, and `locale` after it. Gives the exit status."""
    logging.getLogger("pygls").setLevel(logging.ERROR)
    grammar()  # before two threads can each start to build it
    session = _Session(language, locale)
    session.server.start_io(stdout=_ToEditor())
    return 0 if session.is_shut_down else 1


class _ToEditor(io.BytesIO):
    """Standard output, which pygls may close. If it cannot be written, the editor has gone."""

    def write(self, data: Any) -> int:
        left = memoryview(data)
        try:
            while left:
                left = left[os.write(sys.stdout.fileno(), left) :]
        except OSError:
            sys.exit(1)  # pygls stops at this, where it would log any other exception and go on
        return len(data)


class _Session:
    def __init__(self, language: str | None, locale: str | None) -> None:
        self.asked, self.language = language, language or locale
        self.voice = Translated({}, self.language)
        self.desk = Desk()
        self.checks = Checks()
        self.published: dict[str, list[Finding]] = {}
        self.editors: dict[Path, tuple[int, Editor]] = {}
        self.changes = 0
        self.is_disk_changed = self.is_shut_down = False
        self.touched: set[str] = set()  # the buffers that are owed diagnostics, even if the same
        self.checking: asyncio.Task[None] | None = None
        # Whole texts, since pygls would apply a change to the wrong line after a U+2028.
        self.server = LanguageServer(
            "rulewright", rulewright.__version__, lsp.TextDocumentSyncKind.Full
        )
        fixes = lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix])
        self._on(lsp.INITIALIZE, self.initialize)
        self._on(lsp.INITIALIZED, self.watch_files)
        self._on(lsp.SHUTDOWN, self.shut_down)
        self._on(lsp.TEXT_DOCUMENT_DID_OPEN, self.opened)
        self._on(lsp.TEXT_DOCUMENT_DID_CHANGE, self.edited)
        self._on(lsp.TEXT_DOCUMENT_DID_CLOSE, self.closed)
        self._on(lsp.TEXT_DOCUMENT_DID_SAVE, self.disk_changed)
        self._on(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, self.disk_changed)
        self._on(lsp.TEXT_DOCUMENT_CODE_ACTION, self.fix, fixes)
        self._answer(lsp.TEXT_DOCUMENT_COMPLETION, self.complete, lsp.CompletionOptions(["."]))
        self._answer(lsp.TEXT_DOCUMENT_HOVER, self.hover)
        self._answer(lsp.TEXT_DOCUMENT_DEFINITION, self.define)
        self._answer(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL, self.outline, otherwise=[])
        self._answer(lsp.TEXT_DOCUMENT_FORMATTING, self.format)

    def _on(self, method: str, handler: Callable[[Any], Any], options: object = None) -> None:
        """pygls marks the function that it is given, which a bound method does not allow."""
        self.server.feature(method, options)(lambda params: handler(params))

    def _client(self, path: str) -> Any:
        found: Any = self.server.client_capabilities
        for name in path.split("."):
            found = getattr(found, name, None)
        return found

    # Starting and stopping

    def initialize(self, params: lsp.InitializeParams) -> None:
        self.language = self.asked or normalize_language(params.locale or "") or self.language
        self.voice = Translated({}, self.language)
        self.desk = Desk({}, self.server.workspace.position_codec)

    def watch_files(self, _: object) -> None:
        if self._client("workspace.did_change_watched_files.dynamic_registration"):
            watcher = lsp.FileSystemWatcher(_WATCHED)
            options = lsp.DidChangeWatchedFilesRegistrationOptions([watcher])
            wish = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self.server.client_register_capability(lsp.RegistrationParams([wish]))

    def shut_down(self, _: object) -> None:
        self.is_shut_down = True
        if self.checking:
            self.checking.cancel()

    # Diagnostics

    def opened(self, params: lsp.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        buffer = Buffer(item.uri, item.language_id, item.version, item.text)
        self.desk = self.desk.with_buffer(buffer)
        self.touched.add(item.uri)
        self.disk_changed()

    def edited(self, params: lsp.DidChangeTextDocumentParams) -> None:
        item = params.text_document
        if (buffer := self.desk.buffer(item.uri)) and params.content_changes:
            text = params.content_changes[-1].text
            self.desk = self.desk.with_buffer(replace(buffer, version=item.version, text=text))
            self.touched.add(buffer.uri)
            self._check_soon()

    def closed(self, params: lsp.DidCloseTextDocumentParams) -> None:
        self.desk = self.desk.without(params.text_document.uri)
        self.disk_changed()

    def disk_changed(self, _: object = None) -> None:
        self.is_disk_changed = True
        self._check_soon()

    def _check_soon(self) -> None:
        self.changes += 1
        if self.checking is None or self.checking.done():
            self.checking = asyncio.create_task(self._check())
            self.checking.add_done_callback(self._report_failure)

    def _report_failure(self, task: asyncio.Task[None]) -> None:
        """Or a fault of ours would look like a pack without any."""
        if not task.cancelled() and isinstance(fault := task.exception(), Exception):
            logging.getLogger(__name__).error("The check failed", exc_info=fault)
            self.server.report_server_error(fault, FeatureNotificationError)

    async def _check(self) -> None:
        """One check at a time. One that a change has overtaken is not published."""
        seen = None
        while seen != self.changes:
            seen = self.changes
            await asyncio.sleep(_PAUSE)
            if seen == self.changes:
                if self.is_disk_changed:
                    self.checks, self.is_disk_changed = Checks(), False
                self.checks = await asyncio.to_thread(self.checks.renewed, self.desk, self.voice)
        self._publish(self.checks.by_file())

    def _publish(self, found: dict[str, list[Finding]]) -> None:
        earlier, self.published = self.published, found
        touched, self.touched = self.touched, set()
        versions = {buffer.uri: buffer.version for buffer in self.desk.buffers.values()}
        for uri in sorted({*earlier, *found, *touched}, key=lambda uri: (uri in touched, uri)):
            old, new = ([each.shown for each in side.get(uri, ())] for side in (earlier, found))
            if old != new or uri in touched:
                params = lsp.PublishDiagnosticsParams(uri, new, versions.get(uri))
                self.server.text_document_publish_diagnostics(params)

    def fix(self, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
        desk, kinds = self.desk, params.context.only
        buffer = desk.buffer(params.text_document.uri)
        if buffer is None or (kinds and not {"", lsp.CodeActionKind.QuickFix} & set(kinds)):
            return []
        found = self.published.get(buffer.uri, [])
        return list(replies.quick_fixes(desk, buffer, params.range, found, self.voice))

    # Requests about a rule file

    def _answer(
        self, method: str, work: _Work, options: object = None, otherwise: object = None
    ) -> None:
        """`work` is done in a thread. A pack's editor is kept until the next change."""

        async def answer(params: Any) -> object:
            desk, buffer = self.desk, self.desk.buffer(params.text_document.uri)
            if buffer is None or not buffer.is_rules:
                return otherwise
            root = desk.root(buffer) or buffer.path
            changes, editor = self.editors.get(root, (None, None))
            if editor is None or changes != self.changes:
                voice = editor.last_voice if editor else None
                editor = Editor(desk.files(root), self.language, last_voice=voice)
                self.editors[root] = self.changes, editor
            return await asyncio.to_thread(work, editor, desk, buffer, params)

        self.server.feature(method, options)(answer)

    def complete(
        self, editor: Editor, desk: Desk, buffer: Buffer, params: lsp.CompletionParams
    ) -> list[lsp.CompletionItem]:
        found = editor.completions(buffer.source, desk.offset(buffer, params.position))
        return [replies.completion(desk, each, rank) for rank, each in enumerate(found)]

    def hover(
        self, editor: Editor, desk: Desk, buffer: Buffer, params: lsp.HoverParams
    ) -> lsp.Hover | None:
        found = editor.hover(buffer.source, desk.offset(buffer, params.position))
        if found is None:
            return None
        formats = self._client("text_document.hover.content_format") or ()
        markdown = lsp.MarkupKind.Markdown in formats
        kind = lsp.MarkupKind.Markdown if markdown else lsp.MarkupKind.PlainText
        content = lsp.MarkupContent(kind, found.text(markdown=markdown))
        return lsp.Hover(content, desk.range(found.span))

    def define(
        self, editor: Editor, desk: Desk, buffer: Buffer, params: lsp.DefinitionParams
    ) -> list[lsp.Location]:
        found = editor.definitions(buffer.source, desk.offset(buffer, params.position))
        places = (desk.location(span) or desk.naming_line(span) for span in found)
        return list(filter(None, places))

    def outline(
        self, editor: Editor, desk: Desk, buffer: Buffer, params: lsp.DocumentSymbolParams
    ) -> list[lsp.DocumentSymbol] | list[lsp.SymbolInformation]:
        symbols = [replies.symbol(desk, found) for found in editor.outline(buffer.source)]
        if self._client("text_document.document_symbol.hierarchical_document_symbol_support"):
            return symbols
        return list(replies.flattened(params.text_document.uri, symbols))

    def format(self, editor: Editor, desk: Desk, buffer: Buffer, _: object) -> list[lsp.TextEdit]:
        """Line endings and a byte order mark are the editor's to choose, and stay."""
        if (edit := editor.formatting(buffer.source)) is None:
            return []
        text = edit.text.replace("\n", "\r\n") if "\r\n" in buffer.text else edit.text
        return [lsp.TextEdit(desk.range(edit.span), text)]
