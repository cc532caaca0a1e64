"""Everything that `check` looks at: manifests, rules, sample tables, scenarios and translations."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rulewright.caching.collector import collector_paused
from rulewright.compiler.engine import Engine
from rulewright.diagnostics import Diagnostic, PackError, Report
from rulewright.loading.loaded import load_files
from rulewright.packs.files import Files
from rulewright.packs.finder import PackName, locate
from rulewright.packs.pack import open_pack
from rulewright.packs.silencing import unsilenced
from rulewright.packs.yaml_tree import Scalar
from rulewright.testing.scenarios.lints import warn_of_oversights
from rulewright.testing.scenarios.runner import Runner, read_scenarios
from rulewright.translation.checking import check_catalogues


def check(
    pack: PackName,
    *,
    overlays: Iterable[PackName] = (),
    modules: Iterable[str] = (),
    no_modules: Iterable[str] = (),
) -> list[Diagnostic]:
    """Every error and warning in a pack. Raises InputError only for a wrong name."""
    return check_files([locate(name) for name in (pack, *overlays)], modules, no_modules)


@collector_paused()
def check_files(
    named: Sequence[Files],
    modules: Iterable[str] = (),
    no_modules: Iterable[str] = (),
    at_hand: Sequence[Files] = (),
) -> list[Diagnostic]:
    report = Report()
    pack = open_pack(named[0], report)
    scenarios = read_scenarios(pack, report) if pack else []
    on, off = list(map(Scalar, modules)), list(map(Scalar, no_modules))
    try:
        loaded = load_files(named, at_hand)
        report.add(*loaded.warnings)
        loaded.start(Engine(loaded.select(on, off)))
    except PackError as fault:
        report.add(*fault.diagnostics)
        if pack:
            check_catalogues(None, pack, report)
    else:
        places = {files.place for files in named}
        for holder in (found for found in loaded.packs if found.files.place in places):
            check_catalogues(loaded.program, holder, report)
        runner = Runner(loaded, on, off)
        for scenario in scenarios:
            report.add(*runner.check(scenario))
        if not report.has_errors:
            warn_of_oversights(loaded, [p for p in loaded.packs if p.files in named], report)
    return unsilenced(report)
