"""How often each ending came: in trials, or out of a common denominator."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from rulewright.diagnostics import Diagnostic
from rulewright.i18n.phrase import Shown
from rulewright.ir.value import Value
from rulewright.odds.answering import Asked
from rulewright.runtime.transaction import Failed, Refused
from rulewright.source import Span

FaultKey = tuple[str, str, int]


def fault_key(fault: Refused | Failed) -> FaultKey:
    """Faults of one kind at one place count together."""
    span = fault.span if isinstance(fault, Refused) else fault.diagnostic.span
    assert span is not None
    return "" if isinstance(fault, Refused) else fault.diagnostic.code, span.source.name, span.start


@dataclass
class Tally:
    """`endings` is by outcome and value. Of each fault, the first that was met is kept."""

    total: int = 0
    endings: Counter[tuple[str | None, Value]] = field(default_factory=Counter)
    faults: Counter[FaultKey] = field(default_factory=Counter)
    refusals: dict[FaultKey, tuple[Span, Shown]] = field(default_factory=dict)
    failures: dict[FaultKey, Diagnostic] = field(default_factory=dict)
    unresolved: int = 0
    asked: dict[object, Asked] = field(default_factory=dict)
    work: int = field(default=0, compare=False)  # the steps that exact odds took

    def add_fault(self, fault: Refused | Failed, weight: int) -> None:
        key = fault_key(fault)
        self.faults[key] += weight
        if isinstance(fault, Refused):
            self.refusals.setdefault(key, (fault.span, fault.reason))
        else:
            self.failures.setdefault(key, fault.diagnostic)

    def add_ending(self, ending: tuple[tuple[str, ...] | None, Value], weight: int) -> None:
        names, value = ending
        key = names[0] if names else None, value
        self.endings[key] = self.endings.get(key, 0) + weight

    def add(self, other: Tally) -> None:
        self.total += other.total
        self.endings.update(other.endings)
        self.faults.update(other.faults)
        self.refusals = other.refusals | self.refusals
        self.failures = other.failures | self.failures
        self.asked = other.asked | self.asked
