"""Telling the scenarios that a homebrew pack changes from those that fail without it too."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from rulewright.diagnostics import PackError
from rulewright.loading.loaded import Loaded, load_files
from rulewright.packs.files import Files
from rulewright.packs.yaml_tree import Entries, Scalar
from rulewright.testing.scenarios.runner import Runner


def is_overlaid(loaded: Loaded) -> bool:
    """Whether any pack with rules of its own lies over the one that was named first."""
    under = {loaded.main.id, *loaded.program.units[loaded.main.id].bases}
    return any(pack.id not in under and not pack.manifest.translates for pack in loaded.packs)


class Baseline:
    """The pack that `runner` tests, without the packs laid over it. `at_hand` may be its bases."""

    def __init__(self, runner: Runner, at_hand: Sequence[Files]) -> None:
        self._overlaid = runner
        self._at_hand = at_hand

    @cached_property
    def _runner(self) -> Runner | None:
        overlaid = self._overlaid
        try:
            loaded = load_files([overlaid.loaded.main.files], self._at_hand)
        except PackError:
            return None

        def own(modules: list[Scalar]) -> list[Scalar]:
            return [name for name in modules if name.text in loaded.program.modules]

        return Runner(loaded, own(overlaid.on), own(overlaid.off))

    def passes(self, scenario: Entries) -> bool:
        return self._runner is not None and not self._runner.play(scenario).faults
