"""Names for results: a digest of the inputs, and of the code that works on them."""

from __future__ import annotations

import hashlib
import os
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from rulewright.resources import data_folder

_LIBRARIES = ("babel", "lark", "packaging", "ruamel.yaml")


def digest(parts: Iterable[str | bytes]) -> str:
    """Each part goes in with its length, so that no text can pass for two."""
    running = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        running.update(len(data).to_bytes(8))
        running.update(data)
    return running.hexdigest()


@cache
def interpreter() -> str:
    """Changes with our source, grammar or schemas, and with Python or a library. Raises OSError."""
    package = Path(__file__).resolve().parent.parent
    sources = _contents(package, (".py", ".pyc"))
    formats = _contents(data_folder("grammar"), (".lark", ".json"))
    return digest([sys.version, *sources, *formats, *map(_installation, _LIBRARIES)])


def _contents(root: Path, endings: tuple[str, ...]) -> Iterator[str | bytes]:
    for folder, inner, names in os.walk(root):
        inner[:] = sorted(set(inner) - {"__pycache__", "rulesets"})
        for name in sorted(names):
            if name.endswith(endings):
                with open(os.path.join(folder, name), "rb", buffering=0) as stream:
                    yield from (name, stream.read())


def _installation(library: str) -> str:
    """Importing a library to ask for its version would cost what the cache saves."""
    spec = find_spec(library)
    if spec is None or spec.origin is None:
        return ""
    status = os.stat(spec.origin)
    return f"{spec.origin} {status.st_size} {status.st_mtime_ns}"
