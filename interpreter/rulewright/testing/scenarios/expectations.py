"""Comparing what a step did with what its `expect` says."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from typing import Any

from rulewright.compiler.engine import Ending, Engine
from rulewright.diagnostics import Diagnostic, listed, wrong_input
from rulewright.export.step_words import roll_in_short, roll_words
from rulewright.i18n.phrase import Joined, Phrase, Shown, tr
from rulewright.ir import types
from rulewright.ir.program import Routine
from rulewright.packs.yaml_tree import Entries, Items, Node, Scalar
from rulewright.runtime.events import Event
from rulewright.runtime.parse_input import means_nothing
from rulewright.runtime.questions import id_of
from rulewright.runtime.secrecy import as_seen_by
from rulewright.runtime.state import Cells, mapped
from rulewright.source import Span
from rulewright.state.paths import Spot
from rulewright.state.values import ValueReader
from rulewright.state.writing import effects, flow
from rulewright.syntax.dice import canonical
from rulewright.syntax.normalize import fold_word
from rulewright.testing.scenarios.languages import Wordings
from rulewright.testing.scenarios.naming import entries_of
from rulewright.testing.scenarios.script import switch
from rulewright.testing.scenarios.sight import Sight


class ExpectationReader(ValueReader):
    """An entity keeps an ability, and a field a preset, whose module is off."""

    def ids(self, type: types.Type) -> tuple[str, ...]:
        enum = self.engine.program.enums[type.name] if isinstance(type, types.Enum) else None
        return tuple(enum.members) if enum and enum.entity else super().ids(type)


def differs(at: Span | None, subject: str, expected: Shown, actual: Shown) -> Diagnostic:
    problem = tr(
        "`{subject}` should be {expected}, but is {actual}",
        subject=subject,
        expected=expected,
        actual=actual,
    )
    return unexpected(at, problem)


def unexpected(at: Span | None, problem: Phrase) -> Diagnostic:
    return Diagnostic("unexpected", at, problem, tr("mend the rule, or the scenario"))


def spelt(value: object) -> str:
    return f"[{', '.join(map(spelt, value))}]" if isinstance(value, tuple | list) else id_of(value)


def lacks(word: Scalar, texts: Sequence[Shown], wordings: Wordings) -> Iterator[Diagnostic]:
    if not any(wordings.has(text, word.text) for text in texts):
        problem = tr("nothing says “{words}”", words=word.text)
        yield Diagnostic("unexpected", word.span, problem, _what_was_said(texts))


def _what_was_said(texts: Sequence[Shown]) -> Phrase:
    return tr("what was said: {texts}", texts=Joined(tuple(texts), " | ") if texts else None)


def expected_status(expect: Entries) -> str:
    implied = "waiting" if expect.get("question") else "refused" if expect.get("reason") else "done"
    return expect.text("status") or implied


def expected_outcome(expect: Entries) -> Scalar | None:
    """`null` and `~` expect that there is no outcome, as `none` does."""
    word = expect.get("outcome")
    if not isinstance(word, Scalar):
        return None
    return Scalar("none" if word.is_blank else fold_word(word.text), word.span)


def refuse_blanks(expect: Entries) -> None:
    """An expectation that was left unfilled would hold of any game. Raises InputError."""
    viewers = expect.section("seen_by")
    asked = (expect.section("question"), *(node for _, node in entries_of(expect, "asks")))
    parts = (*asked, viewers, *(seen for _, seen in viewers.entries))
    inner = (entry for part in parts if isinstance(part, Entries) for entry in part.entries)
    for key, node in (*expect.entries, *inner):
        if key.text != "value" and isinstance(node, Scalar) and not node.text:
            problem = tr("`{name}` has no value", name=key.text)
            repair = tr("write what you expect, or remove it")
            raise wrong_input("bad-value", problem, repair, key.span)
    for part in (expect, *parts):
        if isinstance(part, Entries):
            switch("silent", part)


def unmet(
    engine: Engine,
    before: Cells,
    cells: Cells,
    routine: Routine,
    ending: Ending,
    expect: Entries,
    wordings: Wordings,
) -> Iterator[Diagnostic]:
    """All but what is expected of questions. Raises InputError for one that cannot be read."""
    word = expected_outcome(expect)
    if word and word.text != ending.outcome and (ending.outcome or not means_nothing(word.text)):
        yield differs(word.span, "outcome", word.text, id_of(ending.outcome))
    if (value := expect.get("value")) is not None:
        type = types.NONE if routine.returns == types.NOTHING else types.widened(routine.returns)
        spot = Spot("derived", "value", type, ending.value)
        yield from _compare(Sight(engine, cells), spot, value)
    for word in expect.words("reason"):
        yield from lacks(word, [ending.fault.problem if ending.fault else ending.reason], wordings)
    yield from _heard(ending.events, expect, wordings)
    yield from _rolled(ending.events, expect, wordings)
    sight = Sight(engine, cells)
    for key, node in (*expect.section("state").entries, *expect.section("changes").entries):
        yield from _at(sight, key, node)
    for viewer, seen in expect.section("seen_by").entries:
        if isinstance(seen, Entries):
            yield from _seen(Sight.of(engine, cells, viewer), ending, seen, wordings)
    if (changes := expect.get("changes")) is not None:
        yield from _other_changes(sight, before, changes)


def _other_changes(sight: Sight, before: Cells, node: Node) -> Iterator[Diagnostic]:
    """With `changes`, all that has changed must be named there or under `state`."""
    others = effects(sight.engine, before, sight.cells)
    named = {path.removesuffix(".size") for path in sight.followed}
    lines = [f"{k}: {flow(v)}" for k, v in others.items() if k.removesuffix(".size") not in named]
    if lines:
        problem = tr("the move also changes {values}", values=listed(lines))
        repair = tr("mend the rule, or add that to `changes`")
        yield Diagnostic("unexpected", node.span, problem, repair)


def _rolled(events: Sequence[Event], expect: Entries, wordings: Wordings) -> Iterator[Diagnostic]:
    """Each entry has whole words of one roll's line, in their order."""

    def fits(word: Scalar, text: str) -> bool:
        left = iter(roll_words(text))
        return all(wanted in left for wanted in roll_words(word.text))

    if (node := expect.get("rolls")) is None:
        return
    words, rolls = expect.words("rolls"), [event for event in events if event.kind == "roll"]
    if len(words) != len(rolls):
        actual = spelt([roll_in_short(roll) for roll in rolls])
        yield differs(node.span, "rolls", spelt([word.text for word in words]), actual)
        return
    for word, roll in zip(words, rolls, strict=True):
        if not any(fits(word, text) for text in wordings.of(roll.wording())):
            yield differs(word.span, "rolls", word.text, roll.wording())


def _heard(
    events: Sequence[Event], expect: Entries, wordings: Wordings, viewer: str | None = None
) -> Iterator[Diagnostic]:
    def unwanted(at: Span | None, text: Shown) -> Diagnostic:
        if viewer:
            return unexpected(at, tr("`{viewer}` is told “{words}”", viewer=viewer, words=text))
        return unexpected(at, tr("the move should not say “{words}”", words=text))

    for word in expect.words("says"):
        yield from lacks(word, [event.wording() for event in events], wordings)
    for word in expect.words("never_says"):
        told = (event.wording() for event in events if not event.hidden)
        for text in islice((text for text in told if wordings.has(text, word.text)), 1):
            yield unwanted(word.span, text)
    said = [event.wording() for event in events if event.kind == "say"]
    if (node := expect.get("silent")) is not None:
        is_silent = switch("silent", expect)
        if is_silent and said:
            yield unwanted(node.span, said[0])
        elif not is_silent and not said:
            yield differs(node.span, "silent", "no", "yes")
    if (node := expect.get("says_only")) is not None:
        words = expect.words("says_only")
        for word, text in zip_longest(words, said):
            fault = lacks(word, [text], wordings) if word else iter([unwanted(node.span, text)])
            if found := next(fault, None):
                yield replace(found, repair=_what_was_said(said))
                break


def _seen(
    sight: Sight, ending: Ending, expect: Entries, wordings: Wordings
) -> Iterator[Diagnostic]:
    events = (as_seen_by(event, sight.viewer) for event in ending.events if not event.hidden)
    yield from _heard([event for event in events if event], expect, wordings, sight.viewer)
    for key, node in expect.section("state").entries:
        yield from _at(sight, key, node)
    for path in expect.words("secret"):
        spot, is_reached = sight.follow(path)
        if spot.kind == "group":
            yield _not_one_value(spot, path)
        elif is_reached and sight.sees(spot):
            problem = tr("`{viewer}` can see `{path}`", viewer=sight.viewer, path=spot.path)
            yield unexpected(path.span, problem)


def _at(sight: Sight, key: Scalar, node: Node, within: Spot | None = None) -> Iterator[Diagnostic]:
    spot, is_reached = sight.follow(key, within)
    if is_reached and (isinstance(node, Entries) or sight.sees(spot)):
        yield from _compare(sight, spot, node)
    else:
        problem = tr("`{viewer}` cannot see `{path}`", viewer=sight.viewer, path=spot.path)
        yield unexpected(key.span, problem)


def _compare(sight: Sight, spot: Spot, node: Node) -> Iterator[Diagnostic]:
    """Fields that are written must match; those left out may be anything."""
    engine, cells, type = sight.engine, sight.cells, types.present(spot.type)
    by_fields = isinstance(node, Items) and any(isinstance(item, Entries) for item in node.items)
    if isinstance(node, Entries):
        if spot.value is None and spot.kind != "group":
            yield differs(node.span, spot.path, tr("an entity"), "none")
            return
        owner = None if spot.path in engine.program.entities else spot
        for key, inner in node.entries:
            yield from _at(sight, key, inner, owner)
    elif by_fields and isinstance(node, Items) and isinstance(type, types.List):
        if len(node.items) != len(spot.value or ()):
            yield differs(node.span, f"{spot.path}.size", len(node.items), len(spot.value or ()))
            return
        for position, item in enumerate(node.items, 1):
            yield from _at(sight, Scalar(str(position), item.span), item, spot)
    elif spot.kind == "group":
        yield _not_one_value(spot, node)
    else:
        expected = ExpectationReader(engine, cells).read(node, types.widened(spot.type), spot.path)
        if _comparable(spot, expected) != _comparable(spot, spot.value):
            yield differs(node.span, spot.path, spelt(expected), spelt(spot.value))


def _not_one_value(spot: Spot, node: Node) -> Diagnostic:
    problem = tr("`{path}` is not one value", path=spot.path)
    return Diagnostic("bad-value", node.span, problem, tr("name one of its parts after a dot"))


def _comparable(spot: Spot, value: Any) -> object:
    """A pile has no order, and `1d6 + 2` is `d6+2`."""
    if spot.kind == "pile" and not spot.path.endswith(".top"):
        return sorted(value)
    return mapped(value, canonical) if types.element(spot.type) == types.DICE else value
