"""A move and its arguments, as somebody names them."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from rulewright.compiler.engine import Engine
from rulewright.diagnostics import InputError, listed, suggest, wrong_input
from rulewright.i18n.phrase import Phrase, tr
from rulewright.i18n.voice import SOURCE, Voice
from rulewright.ir import program as p
from rulewright.ir import types
from rulewright.ir.selection import Selection
from rulewright.ir.types import TEXT, Int, element
from rulewright.ir.value import Value
from rulewright.limits import NUMBER
from rulewright.packs.yaml_tree import from_python
from rulewright.runtime import questions
from rulewright.runtime.parse_input import identify, read_number
from rulewright.runtime.state import Cells
from rulewright.runtime.transaction import Failed, Refused
from rulewright.source import Span
from rulewright.state.paths import onlooker
from rulewright.state.values import ValueReader
from rulewright.syntax.normalize import fold_word


def _by_flags(modules: list[str]) -> Phrase:
    return tr("switch it on: `{flags}`", flags=" ".join(f"--module {id}" for id in modules))


def find_routine(
    selection: Selection,
    name: str,
    span: Span | None = None,
    voice: Voice = SOURCE,
    switch_on: Callable[[list[str]], Phrase] = _by_flags,
) -> p.Routine:
    """A move, check or rule that this game can run, by id or label. Raises InputError."""
    program = selection.program
    routine = program.routines.get(name)
    if routine is None:
        labels = {id: selection.top(found.versions).label for id, found in program.routines.items()}
        routine = program.routines.get(identify(name, labels, voice) or "")
    if routine is None:
        usable = [id for id, found in program.routines.items() if selection.has(found)]
        general = tr("use one of {names}", names=listed(selection.moves or usable))
        repair = suggest(name, program.routines, general, at=span)
        if not program.routines:
            repair = tr("there are no rules here")
        problem = tr("there is no move, check or rule called `{name}`", name=name)
        raise wrong_input("unknown-move", problem, repair, span)
    if removal := selection.removed.get(routine):
        problem = tr("`{name}` is removed at {place}", name=routine.name, place=removal.span.place)
        raise wrong_input("removed", problem, tr("play without that pack or module"), span)
    if not selection.has(routine):
        needed = sorted(program.needed_by(routine.origin.module) - selection.modules)
        problem = tr(
            "`{name}` belongs to the module `{module}`, which is off",
            name=routine.name,
            module=routine.origin.module,
        )
        raise wrong_input("module-off", problem, switch_on(needed), span)
    return routine


def find_slot(routine: p.Routine, name: str, span: Span | None = None) -> p.Slot:
    slots = routine.versions[0].signature or ()
    for slot in slots:
        if slot.name == name:
            return slot
    problem = tr("`{callee}` takes no `{name}`", callee=routine.name, name=name)
    repair = suggest(name, [slot.name for slot in slots], at=span)
    raise wrong_input("bad-argument", problem, repair, span)


def read_arguments(
    engine: Engine,
    cells: Cells,
    routine: p.Routine,
    given: Mapping[str, object],
    voice: Voice = SOURCE,
) -> dict[str, Value]:
    arguments: dict[str, Value] = {}
    texts = []
    for name, value in given.items():
        wanted = find_slot(routine, name).type
        if type(value) is int and type(wanted) is Int and value in wanted and abs(value) <= NUMBER:
            arguments[name] = value
        elif voice is not SOURCE and element(wanted) == TEXT:
            texts.append(name)  # read last, since its `from` list may depend on the others
        else:
            reader = ValueReader(engine, cells, voice)
            arguments[name] = reader.read(from_python(value), wanted, name)
    if not texts:
        return arguments
    for slot in routine.slots:
        if slot.name in texts:
            legal = _from_list(engine, cells, routine, slot.name, arguments)
            reader = ValueReader(engine, cells, voice, legal)
            arguments[slot.name] = reader.read(from_python(given[slot.name]), slot.type, slot.name)
    return {name: arguments[name] for name in given}


def _from_list(
    engine: Engine, cells: Cells, routine: p.Routine, name: str, arguments: dict[str, Value]
) -> Sequence[str]:
    """A parameter's `from` list, if it can be told without a die or a question."""
    # KeyError and TypeError: it reads a parameter that has not been given.
    unknown = (InputError, questions.Waiting, Refused, Failed, RecursionError, KeyError, TypeError)
    with suppress(*unknown):
        among = engine.among(onlooker(dict(cells)), routine, name, arguments) or ()
        return [item for item in among if isinstance(item, str)]
    return ()


def read_range(name: str, given: object, type: types.Type) -> range | None:
    """`-2..5` for a number, or None for anything else. Raises InputError."""
    ends = re.split(r"\.{2,3}", fold_word(given)) if isinstance(given, str) else []
    if len(ends) < 2 or not isinstance(types.present(type), types.Int):
        return None
    low, high = read_number(ends[0]), read_number(ends[-1])
    if len(ends) > 2 or low is None or high is None or low > high:
        problem = tr("`{name}` cannot be {value}", name=name, value=f"`{str(given)[:60]}`")
        repair = tr("write a range with its lower end first, as in `{name}=-2..5`", name=name)
        raise wrong_input("bad-value", problem, repair)
    return range(low, high + 1)
