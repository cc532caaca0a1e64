import os
import tempfile

import pytest


def pytest_configure(config):
    """One cache for the whole run, and never the user's. Collecting tests may load packs too."""
    folder = tempfile.TemporaryDirectory(prefix="rulewright-cache-")
    config.add_cleanup(folder.cleanup)
    os.environ["RULEWRIGHT_CACHE"] = folder.name


@pytest.fixture(autouse=True)
def no_locale(monkeypatch):
    """The tests read the same on every machine."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
