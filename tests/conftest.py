import gc
import os
import shutil
import tempfile
import uuid
from pathlib import Path

import pytest

from kept_programs import keep_in_memory

MEMORY = "/dev/shm"
os.environ["OPENPYXL_LXML"] = "False"  # only the tests install lxml, and users do not have it


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    """One cache for the whole run, and never the user's. Collecting tests may load packs too."""
    gc.set_threshold(200_000, 20, 100)  # or the collector goes over loaded packs again and again
    if hasattr(config, "workerinput"):
        return  # a worker of pytest-xdist inherits the folders
    if "TMPDIR" not in os.environ and _has_room(MEMORY):  # saves wait for a disk at every move
        scratch = tempfile.TemporaryDirectory(prefix="rulewright-", dir=MEMORY)
        config.add_cleanup(scratch.cleanup)
        config.option.basetemp = config.option.basetemp or os.path.join(scratch.name, "tests")
        tempfile.gettempdir()  # this process keeps its own, for what it removes only as it exits
        os.environ["TMPDIR"] = scratch.name
    for name in ("cache", "data"):
        folder = tempfile.TemporaryDirectory(prefix=f"rulewright-{name}-", dir=os.getenv("TMPDIR"))
        config.add_cleanup(folder.cleanup)
        os.environ[f"RULEWRIGHT_{name.upper()}"] = folder.name


def _has_room(folder):
    """A container's is small, and may not let a program run from it."""
    return (
        os.access(folder, os.W_OK)
        and shutil.disk_usage(folder).free > 2**31
        and not os.statvfs(folder).f_flag & os.ST_NOEXEC
    )


def pytest_collection_modifyitems(items):
    """Workers take over tests from the end, so only the first one has to start a browser."""
    items.sort(key=lambda item: "browser" not in getattr(item, "fixturenames", ()))


def pytest_collection_finish():
    gc.freeze()


def pytest_runtest_logfinish():
    """What outlives its test is mostly kept for good, so the collector looks at it only once."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def programs_in_memory():
    with pytest.MonkeyPatch.context() as monkeypatch:
        keep_in_memory(monkeypatch)
        yield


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
