"""A run of a pack's scenarios, done a little at a time, so that it shows progress and can stop."""

from __future__ import annotations

import time

from rulewright.diagnostics import Report
from rulewright.loading.loaded import Loaded
from rulewright.packs.pack import Pack
from rulewright.testing.scenarios.runner import Runner, Verdict, read_scenarios

_SLICE = 0.1  # seconds, after which a page may be made


class Trial:
    """`faults` are those of files that cannot be read."""

    def __init__(self, loaded: Loaded, pack: Pack) -> None:
        self.loaded, self._runner, report = loaded, Runner(loaded), Report()
        self._scenarios = read_scenarios(pack.afresh(), report)
        self.pack = pack
        self._runner.hold_to_record(pack, report, even_if_new=True)
        self.faults = list(report)
        self.verdicts: list[Verdict] = []
        self.is_stopped = False

    @property
    def count(self) -> int:
        return len(self._scenarios)

    @property
    def is_running(self) -> bool:
        return not self.is_stopped and len(self.verdicts) < self.count

    @property
    def failures(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.faults]

    @property
    def can_be_recorded(self) -> bool:
        """Whether it is over, and any scenario did what the pack's record does not have."""
        record, is_over = self._runner.record, len(self.verdicts) == self.count
        return bool(record and is_over and not self.faults and record.unrecorded + record.changed)

    def recorded(self) -> str:
        """The new text of the record. Raises InputError."""
        assert self._runner.record
        return self._runner.record.text(self._scenarios)

    def advance(self) -> None:
        end = time.monotonic() + _SLICE
        while self.is_running and time.monotonic() < end:
            try:
                self.verdicts.append(self._runner.play(self._scenarios[len(self.verdicts)]))
            except Exception:  # a bug of ours, which would otherwise be met again and again
                self.is_stopped = True
                raise
