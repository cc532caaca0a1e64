"""Make a virtual environment from pinned versions, once, and print the path of its Python.

Usage: environment.py run|test|lint|node|d20|spiel

It is made again when its requirements or the Python that it came from change. It lives in the
checkout, or in the user's cache folder if the checkout cannot be written to.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
REQUIREMENTS = ROOT / "tools" / "requirements"


def fingerprint() -> str:
    pins = b"".join(path.read_bytes() for path in sorted(REQUIREMENTS.glob("*.txt")))
    return hashlib.sha256(pins + sys.version.encode() + sys.base_prefix.encode()).hexdigest()


def home(name: str) -> Path:
    if os.access(ROOT, os.W_OK):
        return ROOT / f".venv-{name}"
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return cache / "rulewright" / f"venv-{name}"


def python_of(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def is_ready(folder: Path) -> bool:
    stamp = folder / "fingerprint"
    return stamp.is_file() and stamp.read_text() == fingerprint() and python_of(folder).exists()


def build(name: str, folder: Path) -> None:
    """Build beside the final place and move in, so that two first runs at once both succeed."""
    print(f"Setting up {folder.name} (first use only)...", file=sys.stderr)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f"{folder.name}-", dir=folder.parent) as scratch:
        fresh = Path(scratch) / "new"
        venv.create(fresh, with_pip=True, symlinks=os.name != "nt")
        install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r"]
        done = subprocess.run(
            [python_of(fresh), *install, REQUIREMENTS / f"{name}.txt"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        if done.returncode:
            sys.exit(f"{done.stdout}\nThe packages in {REQUIREMENTS} could not be installed.")
        (fresh / "fingerprint").write_text(fingerprint())
        if not is_ready(folder):
            shutil.rmtree(folder, ignore_errors=True)
            fresh.rename(folder)


if __name__ == "__main__":
    place = home(sys.argv[1])
    if not is_ready(place):
        build(sys.argv[1], place)
    print(python_of(place))
