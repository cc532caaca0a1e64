"""An editor for the tests, which talks to `rulewright lsp` over standard input and output."""

import asyncio
import itertools
import os
import re
import shutil
import sys
import textwrap

import pytest
import pytest_asyncio
from lsprotocol import types as lsp
from pytest_lsp import ClientServerConfig, client_capabilities

from support import EXAMPLES, ROOT

CURSOR = "‸"
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Editor:
    """A text may mark the cursor with ‸. Places are counted by encoding the line."""

    def __init__(self, client, encoding):
        self.client = client
        self.codec, self.width = CODECS[encoding]
        self.texts = {}
        self.versions = itertools.count(1)

    def position(self, text, offset):
        *above, row = re.split("\r\n|\r|\n", text[:offset])
        return lsp.Position(len(above), len(row.encode(self.codec)) // self.width)

    def offset(self, text, position):
        starts = [0, *(found.end() for found in re.finditer("\r\n|\r|\n", text))]
        start = starts[position.line]
        before = text[start:].encode(self.codec)[: position.character * self.width]
        return start + len(before.decode(self.codec))

    def covered(self, text, place):
        return text[self.offset(text, place.start) : self.offset(text, place.end)]

    def applied(self, text, edit):
        start, end = (self.offset(text, at) for at in (edit.range.start, edit.range.end))
        return text[:start] + edit.new_text + text[end:]

    def type(self, file, text=None, language="rulewright"):
        """Open or change a buffer, and give the parameters of a request at the cursor."""
        uri = uri_of(file)
        marked = file.read_text("utf-8") if text is None else text
        marked = textwrap.dedent(marked) if marked.startswith("\n") else marked
        text, version = marked.replace(CURSOR, ""), next(self.versions)
        if uri in self.texts:
            document = lsp.VersionedTextDocumentIdentifier(version=version, uri=uri)
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(
                lsp.DidChangeTextDocumentParams(document, [change])
            )
        else:
            item = lsp.TextDocumentItem(uri, language, version, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        self.texts[uri] = text
        position = self.position(text, max(marked.find(CURSOR), 0))
        return {"text_document": lsp.TextDocumentIdentifier(uri), "position": position}

    def close(self, file):
        del self.texts[uri_of(file)]
        document = lsp.TextDocumentIdentifier(uri_of(file))
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(document))

    def shown(self, file):
        return list(self.client.diagnostics.get(uri_of(file), ()))

    async def until(self, holds):
        async with asyncio.timeout(60):
            while not holds():
                await asyncio.sleep(0.01)

    async def check(self, file, text=None, language="rulewright"):
        """The edited file's diagnostics are the last to be published."""
        await self.outline(file)  # a round trip, so that what was sent before has arrived
        self.client.diagnostics.pop(uri_of(file), None)
        self.type(file, text, language)
        await self.until(lambda: uri_of(file) in self.client.diagnostics)
        return self.shown(file)

    async def fixes(self, file, diagnostic):
        document, context = lsp.TextDocumentIdentifier(uri_of(file)), lsp.CodeActionContext([])
        params = lsp.CodeActionParams(document, diagnostic.range, context)
        return await self.client.text_document_code_action_async(params)

    async def complete(self, file, text):
        params = lsp.CompletionParams(**self.type(file, text))
        return {
            item.label: item for item in await self.client.text_document_completion_async(params)
        }

    async def hover(self, file, text):
        return await self.client.text_document_hover_async(lsp.HoverParams(**self.type(file, text)))

    async def define(self, file, text):
        params = lsp.DefinitionParams(**self.type(file, text))
        return await self.client.text_document_definition_async(params)

    async def outline(self, file):
        params = lsp.DocumentSymbolParams(lsp.TextDocumentIdentifier(uri_of(file)))
        return await self.client.text_document_document_symbol_async(params)

    async def format(self, file, text):
        options = lsp.FormattingOptions(tab_size=8, insert_spaces=False)
        params = lsp.DocumentFormattingParams(self.type(file, text)["text_document"], options)
        return await self.client.text_document_formatting_async(params)

    async def quit(self):
        await self.client.shutdown_session()
        await self.client.stop()
        return self.client._server.returncode


def uri_of(file):
    return file if isinstance(file, str) else file.as_uri()


async def start(*flags, encoding="utf-16", locale=None, capabilities=None):
    variables = {"PYTHONPATH": str(ROOT / "interpreter"), "LANGUAGE": "C", "RULEWRIGHT_PATH": ""}
    command = [sys.executable, "-m", "rulewright", "lsp", *flags]
    client = await ClientServerConfig(command, server_env=os.environ | variables).start()
    client.registered = []
    client.feature(lsp.CLIENT_REGISTER_CAPABILITY)(lambda params: client.registered.append(params))
    capabilities = capabilities or client_capabilities("visual-studio-code")
    capabilities.general = lsp.GeneralClientCapabilities(position_encodings=[encoding])
    started = await client.initialize_session(lsp.InitializeParams(capabilities, locale=locale))
    assert started.capabilities.position_encoding == encoding
    return Editor(client, encoding)


@pytest.fixture
def start_editor():
    return start


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def shared_editor():
    editor = await start("--stdio")
    yield editor
    assert await editor.quit() == 0


@pytest_asyncio.fixture(loop_scope="session")
async def editor(shared_editor):
    yield shared_editor
    for uri in list(shared_editor.texts):
        shared_editor.close(uri)
    assert not shared_editor.client.messages


@pytest.fixture
def delve(tmp_path):
    return shutil.copytree(EXAMPLES / "delve", tmp_path / "delve")


@pytest.fixture
def house(tmp_path, delve):
    """A homebrew pack over `delve`."""
    return shutil.copytree(EXAMPLES / "delve-house-rules", tmp_path / "house")
