"""Run in Pyodide while the site is built.

Every visit starts with what it leaves in memory and in /cache.
It writes to /scratch/imported the source files that it has made needless.
"""

import gc
import importlib
import pkgutil
import sys
from pathlib import Path
from types import FunctionType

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


def read_bundled_scenarios() -> None:
    """Into the cache folder. Checking any homebrew reads them, and this YAML parser is slow."""
    from rulewright.caching import memory
    from rulewright.diagnostics import Report
    from rulewright.packs.finder import bundled
    from rulewright.testing.scenarios.runner import read_scenarios

    for pack in bundled():
        read_scenarios(pack, Report())
    memory.forget()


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


def drop_annotations() -> None:
    """Each function's are a function of their own, which nothing calls from here on."""
    for found in gc.get_objects():
        if type(found) is FunctionType:
            found.__annotate__ = None


sys.path.insert(0, "/app")
gc.disable()
import_everything()
read_bundled_scenarios()
prepare()
drop_annotations()
sources = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
Path("/scratch/imported").write_text("\n".join(filter(None, sources)))
gc.collect()
gc.freeze()
gc.set_threshold(10_000, 20, 100)  # as under `serve`
gc.enable()
