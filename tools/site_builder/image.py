"""Python for the browser: its engine, its memory after the warm-up, and its files."""

from __future__ import annotations

import gzip
import hashlib
import io
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import bundle

from site_builder import payload

HERE = Path(__file__).resolve().parent
_UNUSED = tuple("_pyrepl/ doctest multiprocessing/ pdb pydoc unittest/ wsgiref/ xmlrpc/".split())


def python_files() -> dict[str, bytes]:
    """The last result is kept, and used again while nothing that goes into it has changed."""
    modules, files = bundle.node_modules(), payload.files()
    makers = [*sorted(HERE.glob("*.*")), modules / ".fingerprint"]
    inputs = files | {path.name: path.read_bytes() for path in makers}
    cache = modules / ".cache" / "rulewright"
    kept = cache / "images" / digest(inputs)
    if not kept.is_dir():
        print("Preparing Python for the browser...", file=sys.stderr)
        kept.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            made = _made(payload.trimmed(files), modules / "pyodide", Path(scratch))
            write(made, fresh := Path(scratch) / "image")
            for old in set(kept.parent.iterdir()) - {kept}:
                shutil.rmtree(old, ignore_errors=True)
            if not kept.is_dir():  # unless another build has just made it
                fresh.rename(kept)
    return {path.name: path.read_bytes() for path in sorted(kept.iterdir())}


def digest(files: dict[str, bytes]) -> str:
    listing = sorted((name, hashlib.sha256(data).hexdigest()) for name, data in files.items())
    return hashlib.sha256(json.dumps(listing).encode()).hexdigest()[:16]


def write(files: dict[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _made(files: dict[str, bytes], pyodide: Path, scratch: Path) -> dict[str, bytes]:
    write(files, scratch)
    (scratch / "cache").mkdir()
    line = [bundle.find_node().program, HERE / "snapshot.mjs", pyodide, scratch]
    done = subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        raise bundle.Unavailable(f"Python did not start under Node:\n{done.stderr[-4000:]}")
    imported = set((scratch / "imported").read_text("utf-8").splitlines())
    rest = {f"/{name}": data for name, data in files.items() if f"/{name}" not in imported}
    rest |= {f"/cache/{it.name}": it.read_bytes() for it in sorted(scratch.glob("cache/*.kept"))}
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    heading = {"lock": lock, "listing": [(path, len(data)) for path, data in rest.items()]}
    parts = {
        "engine.bin": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "script.bin": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "library.bin": _without(imported, pyodide / "python_stdlib.zip"),
        "memory.bin": (scratch / "memory").read_bytes(),
        "files.bin": b"".join([json.dumps(heading).encode(), b"\n", *rest.values()]),
    }
    loader = {"pyodide.js": (pyodide / "pyodide.mjs").read_bytes()}  # an ending that all hosts know
    return loader | {name: gzip.compress(data, 5, mtime=0) for name, data in parts.items()}


def _without(imported: set[str], library: Path) -> bytes:
    """The standard library's other modules, in a zip that is left for gzip to compress."""
    inner = {path.partition(".zip/")[2] for path in imported}
    with zipfile.ZipFile(library) as whole, zipfile.ZipFile(out := io.BytesIO(), "w") as rest:
        for name in whole.namelist():
            if name not in inner and not name.startswith(_UNUSED):
                rest.writestr(zipfile.ZipInfo(name), whole.read(name))
    return out.getvalue()
