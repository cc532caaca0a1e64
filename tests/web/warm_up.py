"""Run once before servers are forked: it imports the studio and compiles its templates."""

import gc
import importlib
from contextlib import closing

from rulewright.packs.finder import locate
from rulewright.web.pages import Pages
from rulewright.web.workshop import Workshop
from rulewright.web.workspace import Bench, Work
from support import EXAMPLES

for module in ("rulewright.web.server", "uvicorn.protocols.http.auto"):
    importlib.import_module(module)
with closing(Bench(Work([locate(EXAMPLES / "delve")]))) as bench:
    for view in ("rules", "play", "translation"):
        Pages(bench, Workshop(), "en", None).render(view, {})
gc.freeze()
