import gc
import os
import tempfile
import uuid
from pathlib import Path

import pytest


def pytest_configure(config):
    """One cache for the whole run, and never the user's. Collecting tests may load packs too."""
    gc.set_threshold(50_000, 20, 100)  # or the collector goes over loaded packs again and again
    if hasattr(config, "workerinput"):
        return  # a worker of pytest-xdist inherits the folders
    for name in ("cache", "data"):
        folder = tempfile.TemporaryDirectory(prefix=f"rulewright-{name}-")
        config.add_cleanup(folder.cleanup)
        os.environ[f"RULEWRIGHT_{name.upper()}"] = folder.name


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def data_folder(monkeypatch):
    """No test is offered the games of another. The folder is not there until one is kept."""
    folder = Path(os.environ["RULEWRIGHT_DATA"], uuid.uuid4().hex)
    monkeypatch.setenv("RULEWRIGHT_DATA", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_locale(monkeypatch):
    """The tests read the same on every machine."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
