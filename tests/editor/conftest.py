"""An author who types into the editor service. A text may mark the cursor with ‸."""

import os
import shutil
import textwrap

import pytest

from rulewright.editor.service import Editor
from rulewright.packs.files import Folder
from rulewright.packs.unsaved import Unsaved
from rulewright.source import Source
from support import EXAMPLES


class Author:
    def __init__(self):
        self.texts = {}

    def type(self, file, marked):
        """Gives the editor of the file's pack, the file's text and the cursor."""
        marked = textwrap.dedent(marked) if marked.startswith("\n") else marked
        text = self.texts[os.path.realpath(file)] = marked.replace("‸", "")
        root = next(folder for folder in file.parents if (folder / "pack.yaml").exists())
        editor = Editor(Unsaved(self.texts).over(Folder(root)))
        return editor, Source(str(file), text), marked.find("‸")

    def check(self, file, text):
        return self.type(file, text)[0].diagnostics()

    def complete(self, file, text):
        return {found.text.strip(): found for found in Editor.completions(*self.type(file, text))}

    def hover(self, file, text):
        return Editor.hover(*self.type(file, text))

    def define(self, file, text):
        return Editor.definitions(*self.type(file, text))

    @staticmethod
    def applied(edit):
        text = edit.span.source.text
        return text[: edit.span.start] + edit.text + text[edit.span.end :]


@pytest.fixture
def editor():
    return Author()


@pytest.fixture
def delve(tmp_path):
    return shutil.copytree(EXAMPLES / "delve", tmp_path / "delve")


@pytest.fixture
def house(tmp_path, delve):
    """A homebrew pack over `delve`."""
    return shutil.copytree(EXAMPLES / "delve-house-rules", tmp_path / "house")
