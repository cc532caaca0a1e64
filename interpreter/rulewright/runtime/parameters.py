"""Settling a parameter: from its argument, else its default, else a question."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rulewright.i18n.phrase import Phrase, Shown, tr
from rulewright.ir import typed, types
from rulewright.runtime import asking, display, expressions
from rulewright.runtime.copies import unnumbered, without_cards
from rulewright.runtime.places import clamper
from rulewright.runtime.questions import NO_ANSWER
from rulewright.runtime.state import without
from rulewright.runtime.transaction import Failed, Frame, Refused, Run, bulk
from rulewright.source import Span

if TYPE_CHECKING:
    from rulewright.compiler.engine import Engine


def out_of_range(span: Span, name: str, value: Any, type: types.Type) -> Failed:
    problem = tr(
        "`{written}` is outside {range}, the range of `{name}`",
        written=value,
        range=str(types.element(type)),
        name=name,
    )
    return Failed("out-of-range", span, problem, tr("keep it in range with `min` and `max`"))


def no_entities_yet() -> Phrase:
    return tr(
        "the game has none yet: give some in the start.yaml of a pack's folder, or by `--state`"
    )


def _copies_among(cards: Any, among: tuple[Any, ...]) -> Any:
    """A card given for a `from` list is a copy in that list."""
    wanted = cards if isinstance(cards, tuple) else (cards,)
    spare = list(without(among, without_cards(among, wanted)))
    found = []
    for card in wanted:
        alike = (copy for copy in spare if unnumbered(copy) == unnumbered(card))
        found.append(copy := card if card in spare else next(alike, card))
        if copy in spare:
            spare.remove(copy)
    return tuple(found) if isinstance(cards, tuple) else found[0]


class Parameter:
    def __init__(self, engine: Engine, node: typed.Parameter) -> None:
        self.engine = engine
        self.node = node
        self.name = node.name
        self.has_default = node.default is not None
        self._default = node.default and engine.expression(node.default)
        self._among = node.among and expressions.sequence(engine, node.among)
        self._reason = display.reason(engine, node.refusal, None)
        self._clamp = clamper(node.type)
        self._has_copies = engine.has_copies(node.type)
        self._takes_anything = not (self._clamp or self._among)

    def among(self, run: Run, frame: Frame) -> Sequence[Any] | None:
        """Its `from` list, if it has one."""
        return self._among(run, frame) if self._among else None

    def settle(self, run: Run, frame: Frame, arguments: dict[str, Any], span: Span) -> None:
        if self._takes_anything and self.name in arguments:
            frame[self.name] = arguments[self.name]
        elif self.name in arguments:
            self.accept(run, frame, arguments[self.name], span)
        elif self._default:
            self.accept(run, frame, self._default(run, frame), self.node.span)
        else:
            among = self.among(run, frame)
            value = asking.ask_for(self.engine, run, frame, self.node, among)
            if value is NO_ANSWER:
                general = tr("nothing can be chosen for “{prompt}”", prompt=self.node.label)
                if among is None:
                    general = tr("{refusal}; {why}", refusal=general, why=no_entities_yet())
                raise self._refusal(run, frame, general)
            frame[self.name] = value

    def accept(self, run: Run, frame: Frame, value: Any, span: Span) -> None:
        if self._clamp and isinstance(value, tuple):
            run.spend(2 * bulk(value), span)
        if self._clamp and self._clamp(value) != value:
            raise out_of_range(span, self.name, value, self.node.type)
        if self._among and value is not None:
            among = self._among(run, frame)
            items = value if isinstance(value, tuple) else (value,)
            run.steps -= bulk(items) + (bulk(among) if isinstance(among, tuple) else 0)
            if self._has_copies:
                value = _copies_among(value, among)
                items = value if isinstance(value, tuple) else (value,)
            outside = (
                without(items, among)
                if isinstance(among, tuple)
                else [i for i in items if i not in among]
            )
            if outside:
                shown = self.engine.shower(types.element(self.node.type))(run, outside[0])
                general = tr(
                    "{value} cannot be chosen for “{prompt}”", value=shown, prompt=self.node.label
                )
                raise self._refusal(run, frame, general)
        frame[self.name] = value

    def _refusal(self, run: Run, frame: Frame, general: Shown) -> Refused:
        return Refused(self.node.refusal.span, self._reason(run, frame) or general)
