"""A card or tile as one game has it: the version that runs, with the extensions that are on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from rulewright.diagnostics import Diagnostic, listed
from rulewright.i18n.phrase import Phrase, Shown, tr
from rulewright.ir import layouts, typed
from rulewright.ir import program as p
from rulewright.source import Span
from rulewright.syntax import ast

_COPIES = "copies"


class Extended:
    """`version` is the whole card, and `faults` is what keeps its parts from fitting together."""

    def __init__(
        self, program: p.Program, top: p.CardVersion, extensions: Sequence[p.CardVersion]
    ) -> None:
        self.program = program
        self.top = self.version = top
        self.extensions = sorted(extensions, key=lambda part: program.rank(part.origin))
        self.faults: list[Diagnostic] = []
        if extensions:
            parts = [top, *self.extensions]
            self.version = replace(top, sound=all(part.sound for part in parts))
            self._set_fields()
            self._join_actions(parts)
            self._join_layouts()

    def _conflict(self, name: str, first: Span, second: Span) -> None:
        problem = tr(
            "`{name}` of `{card}` is given in two places", name=name, card=self.top.node.name.id
        )
        repair = tr("remove one, or use only one of the two packs or modules")
        self.faults.append(Diagnostic("conflict", second, problem, repair, related=(first,)))

    def _is_over_top(self, part: p.CardVersion) -> bool:
        """False for a replacement that the extension's author cannot have known of."""
        top = self.top
        known = top.place == 0 or top.origin == part.origin
        return known or self.program.outranks(part.origin, top.origin)

    def _set_fields(self) -> None:
        """Of two extensions that set one field, the one that builds on the other wins."""
        program, own = self.program, dict(_settings(self.top))
        setters: dict[str, list[tuple[p.CardVersion, Span]]] = {}
        changed: dict[str, Any] = {}
        for part in self.extensions:
            for name, span in _settings(part):
                if name in own and program.outranks(self.top.origin, part.origin):
                    continue
                if name in own and not self._is_over_top(part):
                    self._conflict(name, own[name], span)
                for earlier, place in setters.setdefault(name, []):
                    if not program.outranks(part.origin, earlier.origin):
                        self._conflict(name, place, span)
                setters[name].append((part, span))
                if name in part.changes:
                    changed[name] = part.changes[name]
                elif name == _COPIES:
                    self.version.copies = part.copies
        fields = program.decks[self.top.node.deck.id].fields
        shown = {n: program.show_constant(fields[n].type, value) for n, value in changed.items()}
        self.version.faces = {}
        for id, face in self.top.faces.items():
            values = face.fields | changed
            notes = [_reprinted(text, shown) for text in face.about]
            for text in (text for part in self.extensions for text in part.about):
                printed = {
                    name: program.show_constant(fields[name].type, values[name])
                    for name, _ in text.values
                    if values.get(name, typed.NO_DEFAULT) is not typed.NO_DEFAULT
                }
                notes.append(Phrase(text.message, printed))
            label = _reprinted(face.label, shown)
            self.version.faces[id] = p.Face(label, notes, values, self.version)

    def _join_actions(self, parts: list[p.CardVersion]) -> None:
        steps: dict[str, list[typed.Block]] = {}
        for part in parts:
            for name, body in part.actions.items():
                if name in steps and (late := _gives_a_value(body)):
                    self._conflict(name, steps[name][0][0].span, late)
                steps.setdefault(name, []).append(body)
        if keyed := [part for part in parts if part.node.entries and ast.ENTRY in part.actions]:
            keys = tuple(dict.fromkeys(key for part in keyed for key in part.entries or ()))
            unsure = any(part.entries is None for part in keyed)
            self.version.entries = None if unsure else keys
            steps[ast.ENTRY] = _entries([part.actions[ast.ENTRY] for part in keyed], keys)
        self.version.actions = {name: bodies[0] for name, bodies in steps.items()}
        self.version.afterwards = {name: bodies[1:] for name, bodies in steps.items()}

    def _join_layouts(self) -> None:
        layout = self.version.layout = {
            name: replace(point, neighbours=list(point.neighbours))
            for name, point in self.top.layout.items()
        }
        shaping = [part for part in self.extensions if part.layout or part.node.paths]
        for part in shaping:
            for name, point in part.layout.items():
                if name not in layout:
                    layout[name] = replace(point, neighbours=[])
                elif not self.program.outranks(self.top.origin, part.origin):
                    self._conflict(name, layout[name].span, point.span)
        paths = [path for part in shaping for path in part.node.paths]
        strays = layouts.join(layout, paths, self.top.span)
        self.faults += strays if self.version.sound else ()
        if shaping and self.version.sound and not self.faults:
            self.faults += layouts.faults(layout, shaping[-1].span)


def _settings(part: p.CardVersion) -> Iterator[tuple[str, Span]]:
    yield from ((setting.name.id, setting.name.span) for setting in part.node.settings)
    yield from ((_COPIES, line.span) for line in part.node.copies[-1:])


def _gives_a_value(body: typed.Block) -> Span | None:
    returns = (node for node in ast.walk(body) if isinstance(node, typed.Return))
    return next((node.span for node in returns if node.value), None)


def _reprinted(text: Shown, fields: dict[str, Shown]) -> Shown:
    if not isinstance(text, Phrase):
        return text
    return Phrase(text.message, {n: fields.get(n, value) for n, value in text.values.items()})


def _entries(bodies: list[typed.Block], keys: tuple[Any, ...]) -> list[typed.Block]:
    """A step that fails on a key that no part has, then each part, passing over those it lacks."""
    matches = [node for body in bodies for node in body if isinstance(node, typed.Match)]
    span = matches[0].span
    known = replace(matches[0], cases=(typed.Case(span, (), keys, None, ()),))
    otherwise = typed.Case(span, (), (), None, ())
    return [(known,), *((replace(node, cases=(*node.cases, otherwise)),) for node in matches)]


def lacking(deck: p.Deck, card: p.CardVersion, demanded: list[p.Procedure]) -> Iterator[Diagnostic]:
    """The actions that a deck has gained, and that nothing has given to this card."""
    missing = [a for a in demanded if a.name not in card.actions and a.name != ast.BROKEN]
    if missing and card.sound and not deck.broken:
        names = listed(action.name for action in missing)
        problem = tr("every card of `{deck}` needs {names}", deck=deck.name, names=names)
        repair = tr(
            "add it inside `extend {word} {name}` … `end`, even if it is empty",
            word=card.node.kind,
            name=card.node.name.id,
        )
        yield Diagnostic("missing-action", card.span, problem, repair, related=(missing[0].span,))
