"""Large programs stay in memory between tests, which would unpickle them hundreds of times."""

import os
from copy import copy
from dataclasses import replace

from rulewright.caching import disk

_LARGE = 20  # routines


def keep_in_memory(monkeypatch):
    """Only for the run's own cache folder, so that a test of the cache meets the real thing."""
    folder, from_disk, known = os.environ[disk.VARIABLE], disk.kept, {}

    def kept(inputs, make):
        inputs = tuple(inputs)
        if inputs[0] != "program" or os.environ.get(disk.VARIABLE) != folder:
            return from_disk(inputs, make)
        if inputs not in known:
            made = []
            compiled = from_disk(inputs, lambda: made.append(True) or make())
            if made or len(compiled.program.routines) < _LARGE:
                return compiled
            known[inputs] = compiled  # unpickled, as a second run of the command gets it
        return replace(known[inputs], program=_with_own_tables(known[inputs].program))

    monkeypatch.setattr(disk, "kept", kept)


def _with_own_tables(program):
    """Loading adds to a program's tables, and no other test may see that."""
    return replace(program, **{name: copy(table) for name, table in vars(program).items()})
