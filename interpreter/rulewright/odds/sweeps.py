"""Arguments such as `power=-2..5`, which stand for each number in turn."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import product
from math import prod

from rulewright.diagnostics import wrong_input
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import types
from rulewright.runtime.parse_input import read_number
from rulewright.state.arguments import find_slot
from rulewright.syntax.normalize import fold_word

MOST_ROWS = 500


def ranges(routine: p.Routine, given: Mapping[str, str]) -> dict[str, range]:
    """The ranges among the arguments. Only a number can be swept. Raises InputError."""
    found = {}
    for name, typed in given.items():
        ends = re.split(r"\.{2,3}", fold_word(typed))
        if len(ends) < 2 or not isinstance(types.present(find_slot(routine, name).type), types.Int):
            continue
        low, high = read_number(ends[0]), read_number(ends[-1])
        if len(ends) > 2 or low is None or high is None or low > high:
            problem = tr("`{name}` cannot be {value}", name=name, value=f"`{typed[:60]}`")
            repair = tr("write a range with its lower end first, as in `{name}=-2..5`", name=name)
            raise wrong_input("bad-value", problem, repair)
        found[name] = range(low, high + 1)
    return found


def combinations(given: Mapping[str, str], swept: Mapping[str, range]) -> list[dict[str, object]]:
    """The arguments of each row; the last range changes fastest. Raises InputError."""
    if (count := prod(map(len, swept.values()))) > MOST_ROWS:
        problem = tr(
            "these ranges make {count} rows, and the most is {most}", count=count, most=MOST_ROWS
        )
        raise wrong_input("bad-value", problem, tr("narrow a range"))
    return [{**given, **dict(zip(swept, row, strict=True))} for row in product(*swept.values())]
