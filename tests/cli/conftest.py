import os
import shutil

import pytest

from support import EXAMPLES, ROOT


@pytest.fixture(autouse=True)
def among_the_examples(tmp_path, monkeypatch):
    """Each test runs in a copy of docs/examples, which it may change."""
    copy = shutil.copytree(EXAMPLES, tmp_path / "examples", copy_function=shutil.copyfile)
    monkeypatch.chdir(copy)
    monkeypatch.delenv("RULEWRIGHT_PATH", raising=False)


@pytest.fixture
def environment():
    """For running the command line in a process of its own."""
    return os.environ | {"PYTHONPATH": str(ROOT / "interpreter"), "NO_COLOR": "1", "TERM": "dumb"}
