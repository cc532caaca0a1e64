"""The site's folder: index.html, the service worker, and one folder that is named for the rest."""

from __future__ import annotations

import json
import shutil
from pathlib import Path

import bundle
from markupsafe import Markup

from rulewright import sheet
from rulewright.translation.display import Translated
from rulewright.web import languages
from rulewright.web.rendering import render
from site_builder import image, payload

LARGEST = 25_000_000  # bytes
RECORD = "rulewright-site.json"  # what the last build put in the folder

_ASSETS = payload.ROOT / "interpreter" / "rulewright" / "web" / "assets"
_OWN = payload.ROOT / "tools" / "site"
_NOT_PRELOADED = ("boot.js", "worker.js", "image.js", "storage.js")


class Refused(Exception):
    pass


def build(out: Path) -> int:
    """Gives the site's size. Raises Refused, bundle.Unavailable or OSError."""
    earlier_build(out)  # before the slow part
    bundle.refresh()
    files = site(image.python_files())
    put(files, out)
    return sum(map(len, files.values()))


def site(python: dict[str, bytes]) -> dict[str, bytes]:
    assets = {
        path.name: path.read_bytes()
        for folder in (_ASSETS, _OWN)
        for path in sorted(folder.iterdir())
        if path.suffix in (".js", ".css", ".svg")
    }
    assets["sheet.css"] = sheet.stylesheet().encode()
    worker = assets.pop("service-worker.js").decode()
    inner = {f"assets/{name}": data for name, data in assets.items()}
    inner |= {f"python/{name}": data for name, data in python.items()}
    version = image.digest(inner | {"service-worker.js": worker.encode()})
    files = {f"{version}/{name}": data for name, data in inner.items()}
    files["assets/icon.svg"] = assets["icon.svg"]  # as the application's pages name it
    listing = json.dumps(json.dumps({"version": version, "files": list(files)}))
    scripts = [name for name in assets if name.endswith(".js") and name not in _NOT_PRELOADED]
    size = sum(len(data) for name, data in python.items() if name.endswith(".bin"))
    return files | {
        "licences.txt": payload.licences().encode(),
        "service-worker.js": worker.replace('JSON.parse("{}")', f"JSON.parse({listing})").encode(),
        "index.html": _index(version, scripts, size).encode(),
    }


def _index(version: str, scripts: list[str], size: int) -> str:
    parts = [
        Markup(render("loading_words", {"voice": Translated({}, lang), "lang": lang}))
        for lang in languages.offered(None)
    ]
    return render(
        "loading", {"version": version, "scripts": scripts, "bytes": size, "parts": parts}
    )


def earlier_build(out: Path) -> list[Path]:
    """What it left in `out`. Raises Refused if the folder holds something else instead."""
    there = list(out.iterdir()) if out.exists() else []
    if (out / RECORD).is_file():
        try:
            names = list(json.loads((out / RECORD).read_bytes()))
        except (ValueError, TypeError):
            raise Refused(f"{out / RECORD} is damaged. Name another folder.") from None
        return [path for path in there if path.name in names]
    if any(not path.name.startswith(".") for path in there):
        raise Refused(f"{out} holds other files. Name a folder that is new or empty.")
    return []


def put(files: dict[str, bytes], out: Path) -> None:
    """In place of an earlier build. What has been added beside that stays. Raises Refused."""
    if (size := sum(map(len, files.values()))) > LARGEST:
        raise Refused(f"it would be {size:,} bytes, and may be {LARGEST:,} at most.")
    old, names = earlier_build(out), sorted({name.partition("/")[0] for name in files})
    image.write({RECORD: json.dumps([*names, *(path.name for path in old)]).encode()} | files, out)
    for path in old:
        if path.name not in names:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    (out / RECORD).write_text(json.dumps(names))
