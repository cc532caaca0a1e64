"""The typed code of a program, body by body, and all that a piece of it can come to run."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.ir import program as p
from rulewright.ir import typed
from rulewright.syntax import ast


def of_routine(program: p.Program, routine: p.Routine) -> list[object]:
    """In every module, with the checks that it uses."""
    checks = {version.check for version in routine.versions if version.check}
    every = routine, *(program.routines[name] for name in sorted(checks))
    return [part.code for each in every for part in each.parts]


def of_event(event: p.Event) -> list[object]:
    return [event.parameters, *(body for _, body in event.handlers)]


def action_bodies(deck: p.Deck, action: str) -> list[typed.Block]:
    parts = (part for card in deck.card_sets for part in card.parts)
    return [part.actions[action] for part in parts if action in part.actions]


def reached(program: p.Program, *roots: object, across_turns: bool = True) -> Iterator[ast.Node]:
    """Every node of `roots`, and of whatever they call, emit or play."""
    pending, seen = list(roots), set[object]()
    for code in pending:
        for node in ast.walk(code):
            yield node
            key: object = None
            match node:
                case typed.Call() if (key := node.routine) not in seen:
                    pending += of_routine(program, program.routines[node.routine])
                case typed.Emit() if (key := ("event", node.event)) not in seen:
                    pending += of_event(program.events[node.event])
                case typed.ActionCall() if (key := (node.deck, node.action, None)) not in seen:
                    deck = program.decks[node.deck]
                    pending += (
                        deck.actions[node.action].parameters,
                        *action_bodies(deck, node.action),
                    )
                case typed.Turn(action="next_turn") if across_turns and (key := ()) not in seen:
                    event = program.course.events.get("turn_start")
                    pending += of_event(event) if event else ()
            seen.add(key)
