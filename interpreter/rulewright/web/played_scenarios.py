"""Play as a scenario: to copy, or added to the tests of the pack that is being written."""

from __future__ import annotations

import re
from collections.abc import Iterator
from copy import copy
from itertools import count
from typing import Any

from rulewright import limits
from rulewright.diagnostics import InputError, Report, wrong_input
from rulewright.export.scenario_text import left_waiting
from rulewright.game.saved import SavedGame
from rulewright.i18n.phrase import tr
from rulewright.loading.loaded import Loaded, load_files
from rulewright.packs.editing import ABSENT, PackFiles
from rulewright.packs.pack import Pack
from rulewright.packs.yaml_tree import Scalar, read_yaml, to_python
from rulewright.source import Source
from rulewright.state.writing import flow
from rulewright.testing.scenarios.runner import read_scenarios, scenarios_in, unless_it_passes
from rulewright.translation.display import in_voice
from rulewright.web.http import Unconfirmed
from rulewright.web.snapshot import Edition
from rulewright.web.workspace import Added, Bench

_HEADING = "scenarios:\n"
_NAME = re.compile(r"^  - name: .*$", re.M)


def view(bench: Bench, game: SavedGame, first: int | None) -> dict[str, Any]:
    """A scenario has every secret, so it is withheld from all but the host."""
    assert bench.edition
    is_open, voice = bench.screen.shows_all(game), game.session.voice
    added = bench.added if is_open else None
    shown = {
        "has_tests": _home(bench.edition) is not None,
        "added": added and (added, in_voice(added.doubts, voice)),
        "scenario_from": first,
        "scenario": None,
    }
    if first is None or not is_open:
        return shown
    scenario = game.export_scenario(first)
    doubts = [left_waiting()] if game.step else []
    doubts += unless_it_passes(bench.edition.loaded, scenario)
    return shown | {"scenario": scenario, "doubts": in_voice(doubts, voice)}


def add(bench: Bench, game: SavedGame, first: int, last: int | None, *, sure: bool) -> Added:
    """Those entries of the log. Raises RulewrightError, or Unconfirmed if the test would fail."""
    assert bench.edition
    if (pack := _home(bench.edition)) is None:
        problem = tr("this pack cannot be changed here")
        raise wrong_input("usage", problem, tr("start a homebrew for it, or a copy of it"))
    files, scenario = PackFiles(pack.files), game.export_scenario(first, last)
    failures = list(unless_it_passes(_as_tested(bench.edition, pack), scenario))
    if len(scenario.encode()) > limits.FILE_BYTES:
        raise wrong_input("too-large", failures[0].problem, tr("add one move at a time"))
    if failures and not sure:
        raise Unconfirmed(failures[0].problem)
    doubts = [*([left_waiting()] if game.step and last is None else []), *failures]
    renamed = _with_free_names(scenario, pack)
    for name, old, version in _candidates(files):
        if _holds(old, scenario):
            return Added(name, False, doubts)
        if text := renamed if version == ABSENT else _appended(old, renamed):
            files.write(name, text, version)
            bench.wrote()
            return Added(name, True, doubts)
    raise AssertionError("there is always a free name")


def _home(edition: Edition) -> Pack | None:
    """Homebrew that names no base cannot be tested by itself."""
    named = (pack for pack in reversed(edition.packs) if pack.files in edition.named)
    whole = (pack for pack in named if pack.manifest.bases or pack is edition.loaded.played)
    return next((pack for pack in whole if PackFiles(pack.files).can_grow), None)


def _as_tested(edition: Edition, pack: Pack) -> Loaded:
    """`test` loads the pack without the others that were named beside it."""
    if len(edition.named) == 1:
        return edition.loaded
    return load_files([copy(pack.files)], [copy(it.files) for it in edition.packs if it != pack])


def _with_free_names(scenario: str, pack: Pack) -> str:
    taken = {it.text("name") for it in read_scenarios(pack.afresh(), Report())}
    wanted = (it.text("name") for it in scenarios_in(Source("scenario", scenario), Report()))

    def renamed(line: re.Match[str]) -> str:
        if (name := next(wanted)) not in taken:
            return line[0]
        free = next(it for n in count(2) if (it := f"{name}, {n}") not in taken)
        return f"  - name: {flow(Scalar(free, quoted=True))}"

    return _NAME.sub(renamed, scenario)


def _candidates(files: PackFiles) -> Iterator[tuple[str, str, str]]:
    """The name, text and version of each file that might take a scenario."""
    for number in count(1):
        name = f"tests/played{f'-{number}' if number > 1 else ''}.yaml"
        try:
            source, version = files.text(name)
        except InputError:
            if name not in files.names():
                raise
        else:
            yield name, source.text, version


def _parts(text: str) -> tuple[dict[str, Any], list[Any]] | None:
    """A file's settings and its scenarios, if it is in order."""
    report = Report()
    node = read_yaml(Source("scenario", text), report)
    document = to_python(node) if node and not report.has_errors else None
    if not isinstance(document, dict) or not isinstance(some := document.get("scenarios"), list):
        return None
    return {key: document[key] for key in document if key != "scenarios"}, some


def _holds(old: str, scenario: str) -> bool:
    """Under whatever name."""
    theirs, ours = _parts(old), _parts(scenario)
    if theirs is None or ours is None or theirs[0] != ours[0]:
        return False
    known = [it | {"name": ""} for it in theirs[1] if isinstance(it, dict)]
    return all(it | {"name": ""} in known for it in ours[1])


def _appended(old: str, scenario: str) -> str | None:
    """None unless the file then reads as it did, with the scenario after its own. Its settings,
    such as a `language` or a `given`, hold for all that is in it, so they have to be the same."""
    text = old + "\n" * (not old.endswith("\n")) + "\n" + scenario.partition(_HEADING)[2]
    theirs, ours = _parts(old), _parts(scenario)
    if theirs is None or ours is None or len(text.encode()) > limits.FILE_BYTES:
        return None
    is_sound = theirs[0] == ours[0] and _parts(text) == (ours[0], [*theirs[1], *ours[1]])
    return text if is_sound else None
