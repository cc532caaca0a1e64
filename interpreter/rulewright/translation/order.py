"""The order in which a player meets a pack's texts.

First the title; then the game without modules, and each module in turn. In each come the sample
table and what a sheet shows, then each move followed by all that it calls, and last the cards.
The tool's own words end the list.
"""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.i18n.phrase import TOOL
from rulewright.ir import program as p
from rulewright.ir import reach, typed
from rulewright.translation.entries import Key, parts_of
from rulewright.translation.hints import where_seen
from rulewright.translation.originals import Original

_BEFORE_PLAY = "pack", "module", "role", "start", "entity", "state", "enum"
_AFTER_PLAY = "ability", "preset", "deck", "card", "tile"


def in_order_of_play(program: p.Program, sources: dict[Key, Original]) -> dict[Key, Original]:
    modules = {name: at for at, name in enumerate([None, *program.modules])}
    steps = {owner: at for at, owner in enumerate(dict.fromkeys(_steps(program)))}

    def place(item: tuple[Key, Original]) -> tuple[int, int, int]:
        owner, original = parts_of(item[0][0])[0], item[1]
        word, _, name = owner.partition(" ")
        if word == TOOL:
            return len(modules), 0, where_seen(original.message.source)[0]
        module = modules[module_of(original)]
        if word in _BEFORE_PLAY:
            return module, 0, _BEFORE_PLAY.index(word)
        if word in _AFTER_PLAY:
            return module, 2, min(_AFTER_PLAY.index(word), 2)  # a deck stays with its cards
        return module, 1, steps.get((word in ("event", "upon"), name), len(steps))

    return dict(sorted(sources.items(), key=place))


def module_of(original: Original) -> str | None:
    word, _, name = original.message.first_use.owner.partition(" ")
    return name if word == "module" else original.module


def _steps(program: p.Program) -> Iterator[tuple[bool, str]]:
    """Each name, after whether it is an event's."""
    start = program.course.events
    roots = [((True, it.name), reach.of_event(it)) for it in start.values()]
    moves = (it for it in program.routines.values() if it.kind == "move")
    roots += [((False, it.name), reach.of_routine(program, it)) for it in moves]
    for step, code in roots:
        yield step
        routine = None if step[0] else program.routines[step[1]]
        yield from ((False, it.check) for it in (routine.versions if routine else ()) if it.check)
        for node in reach.reached(program, *code):
            if isinstance(node, typed.Emit):
                yield True, node.event
            elif isinstance(node, typed.Call) and program.routines[node.routine].kind != "move":
                yield False, node.routine
