import os
import shutil
from contextlib import suppress

import pytest

from support import EXAMPLES, ROOT

_LONG_AGO = 1_600_000_000


def _stamps(folder):
    """Any change inside the folder changes these, even one within a tick of the clock."""
    found = {}
    for entry in os.scandir(folder):
        status = entry.stat(follow_symlinks=False)
        inside = _stamps(entry.path) if entry.is_dir(follow_symlinks=False) else status.st_mtime_ns
        found[entry.name] = status.st_mode, status.st_ino, status.st_ctime_ns, inside
    return found


@pytest.fixture(scope="session")
def spare_copy(tmp_path_factory):
    return tmp_path_factory.mktemp("spare") / "examples"


@pytest.fixture(autouse=True)
def among_the_examples(tmp_path, monkeypatch, spare_copy):
    """Each test runs in a copy of docs/examples, which it may change. If it has only added to
    the copy, the next test gets the same one without what was added."""
    copy = tmp_path / "examples"
    if spare_copy.exists():
        spare_copy.rename(copy)
    else:
        shutil.copytree(EXAMPLES, copy, copy_function=_copy_as_old)
    before, mode = _stamps(copy), copy.stat().st_mode
    monkeypatch.chdir(copy)
    monkeypatch.delenv("RULEWRIGHT_PATH", raising=False)
    yield
    with suppress(OSError):
        for name in set(os.listdir(copy)) - set(before):
            (copy / name).rename(tmp_path / f"added-{name}")
        if (_stamps(copy), copy.stat().st_mode) == (before, mode):
            copy.rename(spare_copy)


def _copy_as_old(source, target):
    shutil.copyfile(source, target)
    os.utime(target, (_LONG_AGO, _LONG_AGO))


@pytest.fixture
def environment():
    """For running the command line in a process of its own."""
    return os.environ | {"PYTHONPATH": str(ROOT / "interpreter"), "NO_COLOR": "1", "TERM": "dumb"}
