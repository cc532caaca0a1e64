"""The forms of a `plural` or a `select`, checked alike in a pack and in its translations."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulewright.diagnostics import suggest
from rulewright.i18n.languages import PLURAL_FORMS, plural_examples, plural_numbers
from rulewright.i18n.phrase import Phrase, tr
from rulewright.i18n.template import Placeholder
from rulewright.ir import types
from rulewright.ir.program import Program


class Fault(NamedTuple):
    code: str
    problem: Phrase
    repair: Phrase


def missing_forms(placeholder: Placeholder, language: str) -> list[str]:
    """One is not missing if forms such as `=1` take all its numbers."""
    examples, branches = plural_examples(language), placeholder.branches
    lacking = sorted(examples.keys() - branches.keys(), key=examples.__getitem__)
    return [form for form in lacking if _left_for(placeholder, form, language) is not None]


def _left_for(placeholder: Placeholder, form: str, language: str) -> int | None:
    """The lowest number of a form that has no form of its own."""
    numbers = plural_numbers(language)[form]
    return next((number for number in numbers if f"={number}" not in placeholder.branches), None)


def plural_faults(placeholder: Placeholder, language: str) -> Iterator[Fault]:
    for key in placeholder.branches:
        if key not in PLURAL_FORMS and not re.fullmatch(r"=-?\d+", key):
            problem = tr("`{form}` is not a plural form", form=key)
            known = [*reversed(plural_examples(language)), "other"]
            yield Fault("bad-placeholder", problem, suggest(key, known))
            return
    if missing := missing_forms(placeholder, language):
        number = _left_for(placeholder, missing[-1], language)
        problem = tr("`{path}` has no form for {number}", path=placeholder.path, number=number)
        forms = " ".join(f"{form} {{# …}}" for form in missing)
        repair = tr("add `{forms}` after the last form, with your words for the `…`", forms=forms)
        yield Fault("plural-form", problem, repair)


def values_to_select(program: Program, type: types.Type) -> list[str] | None:
    """None if there is no end of them."""
    nothing = ["none"] if isinstance(type, types.Optional) else []
    match inner := types.present(type):
        case types.Enum():
            return [*program.enums[inner.name].members, *nothing]
        case types.BOOL:
            return ["true", "false", *nothing]
    return None


def select_faults(program: Program, placeholder: Placeholder, type: types.Type) -> Iterator[Fault]:
    keys = set(placeholder.branches) - {"other"}
    if isinstance(types.present(type), types.List):
        problem = tr("a `select` cannot tell lists apart")
        yield Fault("bad-placeholder", problem, tr("select on one value"))
        return
    if (possible := values_to_select(program, type)) is not None:
        for key in sorted(keys.difference(possible)):
            problem = tr("`{path}` is never `{key}`", path=placeholder.path, key=key)
            yield Fault("bad-placeholder", problem, suggest(key, possible))
    if "other" not in placeholder.branches and (possible is None or not keys.issuperset(possible)):
        problem = tr("some values of `{path}` have no text", path=placeholder.path)
        yield Fault("bad-placeholder", problem, tr("add a last form, `other \\{…\\}`"))
