"""Which of a pack's texts a player means by typing the words that the screen shows for it.

Rules compare texts by their source wording, so those words must become that wording before a rule
gets them. Otherwise the display language would change the game.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from typing import TypeAlias

from rulewright.compiler import callees
from rulewright.i18n.phrase import Message, Phrase, Text
from rulewright.i18n.template import parse_template
from rulewright.i18n.voice import SOURCE, Voice
from rulewright.ir import constants, typed, types
from rulewright.ir.value import Items, Value
from rulewright.runtime import questions, state
from rulewright.runtime.chance import Chance
from rulewright.runtime.components import Components
from rulewright.runtime.parse_input import ambiguous, folded_name, read_number
from rulewright.runtime.transaction import Failed, Run
from rulewright.syntax.ast import walk

_AS_TYPED = Message("{words}")
_MOST_FILLINGS = 10_000  # of one text's placeholders
_SPELLED_OUT = (0, 1, 2)  # numbers that a `plural` may give in words


Evaluate: TypeAlias = Callable[..., Value]  # takes a run, an expression and the values of its names
Written: TypeAlias = tuple[list[Text], list[typed.Wording]]  # the second have placeholders


@dataclass(eq=False)
class Wordings:
    """The texts that can be meant: those in the state, among the values `at_hand`, or written
    where a rule can hold them. A label, a prompt or a line that is only said is none of them."""

    _parts: Components
    _written: Callable[[], Written]
    _evaluate: Evaluate
    _cells: state.Cells
    _at_hand: Items

    @cached_property
    def _on_the_table(self) -> list[str]:
        program, cells = self._parts.program, self._cells
        return [
            text
            for kind, field in state.all_fields(program)
            if types.element(field.type) == types.TEXT
            for _, path in state.slots(program, cells, kind, field)
            for text in state.leaves(cells.get(path))
        ]

    @cached_property
    def _in_play(self) -> list[Text]:
        return list(_texts_in((*self._at_hand, *self._on_the_table)))

    def shown(self, voice: Voice) -> list[str]:
        """The words for each text."""
        return [voice.say(text) for text in (*self._in_play, *self._written()[0])]

    def meant(self, entered: str, voice: Voice, suggested: Sequence[str] = ()) -> str:
        """The text for a rule to hold, which is shown just as `entered`. Raises InputError if that
        may be two texts, and not just one of them is `suggested`.

        SOURCE is the voice of a file, such as a scenario, whose text is taken as it is written.
        """
        if voice is SOURCE:
            return next((text for text in suggested if text == entered), entered)
        is_own = any(type(text) is str and text == entered for text in self._on_the_table)
        if is_own and not any(voice.say(text) == entered for text in (*suggested, *self._in_play)):
            return entered
        first = list(_texts_in(tuple(suggested)))
        known = [*self._in_play, *self._written()[0]]
        found = _match(entered, voice, first, known, list(self._yet_to_be_made(entered, voice)))
        return entered if found is None else _shown_as(found, entered, voice)

    def _yet_to_be_made(self, entered: str, voice: Voice) -> Iterator[Text]:
        """The texts with placeholders that look like `entered`, filled in every way."""
        words = folded_name(entered)
        alike = [
            node
            for node in self._written()[1]
            if _may_say(voice.wording(node.message), words) or _may_say(node.message, words)
        ]
        held = dict.fromkeys((*self._in_play, *self._on_the_table) if alike else ())
        quoted = [t for t in held if any(folded_name(say(t)) in words for say in (voice.say, str))]
        for node in alike:
            names = {
                local.key: quoted if local.type == types.TEXT else self._values(local.type, words)
                for local in walk(node)
                if isinstance(local, typed.Local)
            }
            yield from (text for text in self._fillings(node, names) if text not in held)

    def _values(self, type: types.Type, words: str) -> Sequence[Value]:
        """What a placeholder may have held, in a text that reads `words`."""
        match type := types.present(type):
            case types.Int():
                entered = map(read_number, re.findall(r"-?\d+", words))
                numbers = [number for number in entered if number is not None and number in type]
                return numbers or sorted(types.values_of(type) or _SPELLED_OUT)
            case types.BOOL:
                return True, False
        return self._parts.candidates(self._cells, type) or ()

    def _fillings(self, node: typed.Wording, names: dict[str, Sequence[Value]]) -> Iterator[Text]:
        # Where the text stands, a rule has made sure that these are not `none`. Owners come first.
        needed = [
            part
            for part in reversed(list(walk(node)))
            if isinstance(part, typed.Stored | typed.CardField)
            and not isinstance(part.type, types.Optional)
        ]
        *tests, fill = (callees.Expression(part, tuple(names)) for part in (*needed, node))
        evaluate = self._evaluate
        for values in islice(product(*names.values()), _MOST_FILLINGS):
            run = Run(self._cells, Chance(None), questions.Answers())
            with suppress(Failed):
                if all(evaluate(run, test, *values) is not None for test in tests):
                    yield from _texts_in((evaluate(run, fill, *values),))


def one_of(entered: str, voice: Voice, legal: Sequence[str]) -> str | None:
    """The text of a list that `entered` names, as it would in a pick. Raises InputError."""
    return None if voice is SOURCE else _match(entered, voice, legal)


def _match(entered: str, voice: Voice, *groups: Sequence[str]) -> str | None:
    """By the words shown, else by the source wording; in each, letter for letter before loosely."""
    for say in (voice.say, str):
        worded = [[(text, say(text)) for text in group] for group in groups]
        for form in (str, folded_name):
            wanted = form(entered)
            for group in worded if wanted else ():
                found = list(dict.fromkeys(text for text, words in group if form(words) == wanted))
                if len(found) > 1:
                    raise ambiguous(entered, map(str, found))
                if found:
                    return found[0]
    return None


def _shown_as(text: str, entered: str, voice: Voice) -> str:
    """Equal to `text`. Unless that is what the screen shows for it, it keeps the typed words."""
    if voice.say(text) == entered:
        return text
    return Text(str(text), Phrase(_AS_TYPED, {"words": entered}))


def _texts_in(values: tuple[Value, ...]) -> Iterator[Text]:
    return (value for value in state.leaves(values) if isinstance(value, Text))


def written(parts: Components) -> Written:
    """What the rules can hold in this game."""
    program, selection, is_on = parts.program, parts.selection, parts.selection.is_on
    fixed = [selection.field(it).default for it in program.all_fields() if is_on(it.origin)]
    bodies: list[object] = []
    bodies += [selection.top(it.versions).condition for it in program.invariants.values()]
    for routine in filter(selection.has, program.routines.values()):
        bodies += [part.code for part in routine.parts if is_on(part.origin)]
    for preset in filter(selection.has, program.presets.values()):
        fixed += selection.preset(preset.name).values()
    for event in filter(selection.has, program.events.values()):
        bodies += [event.parameters, *(body for origin, body in event.handlers if is_on(origin))]
    for deck in filter(selection.has, program.decks.values()):
        faces = parts.decks[deck.name].faces.values()
        fixed += [value for face in faces for value in face.fields.values()]
        bodies += [action.parameters for action in deck.actions.values()]
        for card in filter(selection.has, deck.card_sets):
            for part in (it for it in card.parts if is_on(it.origin)):
                bodies += part.actions.values()
                fixed += [mark[0] for at in part.layout.values() for mark in at.marks.values()]
    only_read: set[int] = set()
    templates = []
    for node in walk(*bodies):
        match node:
            case typed.Ask() | typed.Pick() | typed.Choose() | typed.Spend():
                only_read.add(id(node.prompt))
            case typed.Say(text=words) | typed.Refusal(wording=words) | typed.Option(label=words):
                only_read.add(id(words))
            case typed.Case():
                fixed.append(node.values)
            case typed.Const():
                fixed.append(node.value)
            case typed.Wording() if id(node) not in only_read:
                if node.rolls:  # only the table can tell what it has come to
                    continue
                if node.values:
                    templates.append(node)
                else:
                    fixed.append(constants.value_of(program, node))
    return list(_texts_in(tuple(fixed))), templates


def _may_say(template: Message, words: str) -> bool:
    """Whether `words` have all of a template that is not a placeholder."""
    parts = parse_template(template.source)
    return all(folded_name(part) in words for part in parts if isinstance(part, str))
