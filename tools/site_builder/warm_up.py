"""Run in Pyodide while the site is built. What it leaves in memory is what every visit starts with.

It writes to /scratch/imported the source files that it has made needless.
"""

import gc
import importlib
import pkgutil
import sys
from pathlib import Path

_USED_LATER = (
    "ruamel.yaml",
    "babel.languages",
    "babel.messages.plurals",
    "encodings.cp437",
    "html",
)


def import_everything() -> None:
    for module in pkgutil.walk_packages(["/app/rulewright"], "rulewright."):
        importlib.import_module(module.name)
    for name in _USED_LATER:
        importlib.import_module(name)


def prepare() -> None:
    from rulewright.caching import keys
    from rulewright.syntax.grammar import grammar
    from rulewright.web import languages, rendering
    from rulewright.web.browser import Application

    keys.interpreter()
    grammar()
    rendering.compile_templates()
    for lang in languages.offered(None):
        assert Application().respond("GET", f"/start?lang={lang}", "", "")["status"] == 200


sys.path.insert(0, "/app")
gc.disable()
import_everything()
prepare()
sources = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
Path("/scratch/imported").write_text("\n".join(filter(None, sources)))
gc.collect()
gc.freeze()
gc.set_threshold(10_000, 20, 100)  # as under `serve`
gc.enable()
