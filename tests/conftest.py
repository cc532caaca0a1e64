import pytest


@pytest.fixture(autouse=True)
def no_locale(monkeypatch):
    """The tests read the same on every machine."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
