"""The forms of a `plural` or a `select`, checked alike in a pack and in its translations."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulewright.diagnostics import suggest
from rulewright.i18n.languages import PLURAL_FORMS, plural_examples
from rulewright.i18n.phrase import Phrase, tr
from rulewright.i18n.template import Placeholder
from rulewright.ir import types
from rulewright.ir.program import Program


class Fault(NamedTuple):
    code: str
    problem: Phrase
    repair: Phrase


def missing_forms(placeholder: Placeholder, language: str) -> list[str]:
    examples = plural_examples(language)
    return sorted(set(examples) - set(placeholder.branches), key=examples.__getitem__)


def plural_faults(placeholder: Placeholder, language: str) -> Iterator[Fault]:
    for key in placeholder.branches:
        if key not in PLURAL_FORMS and not re.fullmatch(r"=-?\d+", key):
            problem = tr("`{form}` is not a plural form", form=key)
            known = [*reversed(plural_examples(language)), "other"]
            yield Fault("bad-placeholder", problem, suggest(key, known))
            return
    if missing := missing_forms(placeholder, language):
        number = plural_examples(language)[missing[-1]]
        problem = tr("`{path}` has no form for {number}", path=placeholder.path, number=number)
        forms = " ".join(f"{form} {{# …}}" for form in missing)
        repair = tr("add `{forms}` after the last form, with your words for the `…`", forms=forms)
        yield Fault("plural-form", problem, repair)


def select_faults(program: Program, placeholder: Placeholder, type: types.Type) -> Iterator[Fault]:
    keys = set(placeholder.branches) - {"other"}
    possible: list[str] | None = None
    match inner := types.present(type):
        case types.Enum():
            possible = list(program.enums[inner.name].members)
        case types.BOOL:
            possible = ["true", "false"]
        case types.List():
            problem = tr("a `select` cannot tell lists apart")
            yield Fault("bad-placeholder", problem, tr("select on one value"))
            return
    if possible is not None:
        possible += ["none"] if isinstance(type, types.Optional) else []
        for key in sorted(keys.difference(possible)):
            problem = tr("`{path}` is never `{key}`", path=placeholder.path, key=key)
            yield Fault("bad-placeholder", problem, suggest(key, possible))
    if "other" not in placeholder.branches and (possible is None or not keys.issuperset(possible)):
        problem = tr("some values of `{path}` have no text", path=placeholder.path)
        yield Fault("bad-placeholder", problem, tr("add a last form, `other \\{…\\}`"))
