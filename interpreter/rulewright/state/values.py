"""Reading a value from YAML, the command line or a program, by the type that it should have."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from rulewright import limits
from rulewright.compiler.engine import Engine
from rulewright.compiler.wordings import one_of
from rulewright.diagnostics import InputError, suggest, wrong_input
from rulewright.i18n.phrase import Phrase, Shown, tr
from rulewright.i18n.voice import SOURCE, Voice
from rulewright.ir import types
from rulewright.packs.yaml_tree import Entries, Items, Node, Scalar, to_python
from rulewright.runtime.parameters import no_entities_yet
from rulewright.runtime.parse_input import (
    identify,
    means_nothing,
    read_bool,
    read_number,
    spellings,
    split_list,
)
from rulewright.runtime.state import Cells, kind_of
from rulewright.state.paths import onlooker
from rulewright.syntax import dice


class ValueReader:
    """Its methods raise InputError. `name` is what a message calls the value.

    Words that `voice` shows for a pack's text mean that text. `legal` has the texts to try first.
    """

    def __init__(
        self, engine: Engine, cells: Cells, voice: Voice = SOURCE, legal: Sequence[str] = ()
    ) -> None:
        self.voice = voice
        self.engine = engine
        self.cells = cells
        self.legal = legal
        self.wordings = engine.interpreter(cells)

    def read(self, node: Node, type: types.Type, name: str) -> Any:
        if isinstance(type, types.Optional):
            return None if self._is_none(node, type.inner) else self.read(node, type.inner, name)
        if isinstance(type, types.List):
            items = self.items(node, type, name)
            return tuple(self.read(item, type.item, name) for item in items)
        if not isinstance(node, Scalar):
            repair = tr("give one plain value; put text that holds `:` or brackets in quotes")
            raise _wrong(node, type, name, repair)
        if isinstance(type, types.Int):
            return _number(node, type, name)
        if type == types.BOOL:
            if (value := read_bool(node.text)) is None:
                raise _wrong(node, type, name, tr("write `true` or `false`"))
            return value
        if type == types.DICE:
            try:
                return dice.value(node.text)
            except dice.NotationError as fault:
                raise wrong_input("bad-dice", fault.problem, fault.repair, node.span) from None
        if type == types.TEXT:
            if node.span and node.is_blank:
                repair = tr('write some text, or `""` for none')
                raise _wrong(Scalar("", node.span), type, name, repair)
            if len(node.text) > limits.TEXT_LENGTH:
                raise _wrong(
                    node, type, name, tr("keep it under {most} characters", most=limits.TEXT_LENGTH)
                )
            return self.text(node, name)
        return self._member(node, type, name)

    def _is_none(self, node: Node, inner: types.Type) -> bool:
        if not isinstance(node, Scalar) or node.quoted or not means_nothing(node.text):
            return False
        if node.text and node.text in self._shown(inner):
            return False
        return not isinstance(inner, types.Enum) or node.text not in self.ids(inner)

    def _shown(self, type: types.Type) -> list[str]:
        """What a player may have read on the screen for the values of a type."""
        if self.voice is SOURCE:
            return []
        if type == types.TEXT:
            return [*map(self.voice.say, self.legal), *self.wordings.shown(self.voice)]
        return spellings(self.labels(type), self.voice)

    def items(self, node: Node, type: types.List, name: str) -> tuple[Node, ...]:
        if isinstance(node, Entries):
            raise _wrong(node, type, name, tr("for example `{example}`", example="[first, second]"))
        if isinstance(node, Items):
            return node.items
        shown = self._shown(type.item)
        if means_nothing(node.text) and node.text not in shown:
            return ()
        return tuple(Scalar(word, node.span) for word in split_list(node.text, shown))

    def text(self, node: Scalar, name: str) -> str:
        listed = one_of(node.text, self.voice, self.legal)
        return self.wordings.meant(node.text, self.voice) if listed is None else listed

    def ids(self, type: types.Type) -> tuple[str, ...]:
        if isinstance(type, types.Outcome):
            return tuple(self.engine.program.routines[type.name].outcomes)
        return self.engine.candidates(self.cells, type) or ()

    def labels(self, type: types.Type) -> Mapping[str, Shown]:
        show, run = self.engine.shower(type), onlooker(self.cells)
        return {id: show(run, id) for id in self.ids(type)}

    def _member(self, node: Scalar, type: types.Type, name: str) -> str:
        if isinstance(type, types.Entity) and kind_of(self.cells, node.text) == type.name:
            return node.text
        ids = self.ids(type)
        found = (
            node.text if node.text in ids else identify(node.text, self.labels(type), self.voice)
        )
        if found is None:
            problem = tr(
                "`{name}` cannot be `{value}`: there is no such `{type}`",
                name=name,
                value=node.text,
                type=types.spelling(type),
            )
            none_yet = None if ids else no_entities_yet()
            repair = suggest(
                node.text, ids, none_yet, self.engine.program.former_names, at=node.span
            )
            raise wrong_input("bad-value", problem, repair, node.span)
        return found


def _wrong(node: Node, type: types.Type, name: str, repair: Phrase) -> InputError:
    if isinstance(node, Scalar) and not node.text:
        return wrong_input("bad-value", tr("`{name}` has no value", name=name), repair, node.span)
    problem = tr(
        "`{name}` must be {kind}, not `{value}`",
        name=name,
        kind=types.describe(type),
        value=str(to_python(node))[:60],
    )
    return wrong_input("bad-value", problem, repair, node.span)


def _number(node: Scalar, bounds: types.Int, name: str) -> int:
    number = read_number(node.text)
    if number is None:
        raise _wrong(node, bounds, name, tr("give a whole number"))
    if number not in bounds:
        problem = tr(
            "`{written}` is outside {range}, the range of `{name}`",
            written=number,
            range=str(bounds),
            name=name,
        )
        repair = tr("the nearest that fits is {closest}", closest=bounds.clamp(number))
        raise wrong_input("out-of-range", problem, repair, node.span)
    return number
