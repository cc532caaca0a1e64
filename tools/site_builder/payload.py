"""The files that Python has in the browser, by their paths there."""

from __future__ import annotations

import pickle
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path, PurePosixPath
from typing import Any

ROOT = Path(__file__).resolve().parent.parent.parent
LIBRARIES = "babel et_xmlfile jinja2 lark markupsafe openpyxl packaging ruamel.yaml".split()

_DATA = ("grammar", "rulesets", "docs/examples")
_NOT_FOR_A_BROWSER = (
    *("cli/", "lsp/", "__main__.py", "web/assets/"),
    *("web/asgi.py", "web/guard.py", "web/odds_worker.py", "web/server.py"),
)
_NAMES = ("languages", "scripts", "territories", "variants")
_NAMING_ALL = ("en", "ru", "ja")  # in which a user may name any language


def files() -> dict[str, bytes]:
    found = {
        f"app/rulewright/{name}": data
        for name, data in _within(ROOT / "interpreter" / "rulewright")
        if not name.startswith(_NOT_FOR_A_BROWSER)
    }
    for folder in _DATA:
        found |= {f"app/rulewright/{folder}/{name}": data for name, data in _within(ROOT / folder)}
    for library in LIBRARIES:
        for file in distribution(library).files or ():
            if file.parts[0] != ".." and file.suffix in (".py", ".lark", ".dat"):
                found[f"app/{file.as_posix()}"] = file.read_binary()
    return found


def trimmed(whole: dict[str, bytes]) -> dict[str, bytes]:
    """Of Babel's 30 MB, each locale keeps its plural rules and the words of its own name."""
    locales = {
        path: PurePosixPath(path).stem for path in whole if path.startswith("app/babel/locale-data")
    }
    codes: dict[str, set[str]] = {}
    for locale in locales.values():
        codes.setdefault(locale.split("_")[0], set()).update(locale.split("_"))
    parents = pickle.loads(whole["app/babel/global.dat"])["parent_exceptions"]
    for child, parent in parents.items():  # as `nb` has its words from `no`
        codes.setdefault(parent.split("_")[0], set()).update(codes.get(child.split("_")[0], ()))
    return whole | {
        path: pickle.dumps(_needed(pickle.loads(whole[path]), name, codes[name.split("_")[0]]), 4)
        for path, name in locales.items()
    }


def _needed(data: dict[str, Any], locale: str, codes: set[str]) -> dict[str, Any]:
    kept = {key: data[key] for key in ("locale_id", "plural_form") if key in data}
    for kind in _NAMES:
        is_whole = kind == "languages" and locale in _NAMING_ALL
        names = data.get(kind, {})
        kept[kind] = {code: names[code] for code in names if is_whole or code in codes}
    return kept


def licences() -> str:
    texts = [(Path(__file__).parent / "licences.txt").read_text("utf-8")]
    for library in map(distribution, LIBRARIES):
        for file in library.files or ():
            if file.name.upper().startswith(("LICENSE", "LICENCE")):
                heading = f"{library.name} {library.version}: {file.name}"
                texts.append(f"{heading}\n\n{file.read_text('utf-8')}")
    folders = Path(sysconfig.get_path("stdlib")), Path(sysconfig.get_path("stdlib")).parent
    python = next(path for folder in folders for path in folder.glob("LICENSE*"))
    return f"\n{'=' * 79}\n".join([*texts, f"Python\n\n{python.read_text('utf-8')}"])


def _within(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        inner = path.relative_to(folder)
        if path.is_file() and not any(it.startswith((".", "__pycache__")) for it in inner.parts):
            yield inner.as_posix(), path.read_bytes()
