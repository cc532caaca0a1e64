"""What a game uses once its modules are chosen: which versions run, and what has been removed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import TypeVar, cast

from rulewright.i18n.phrase import Phrase, Shown, Text
from rulewright.i18n.voice import SOURCE
from rulewright.ir import card_extensions, typed, types
from rulewright.ir import program as p
from rulewright.ir.typed import Field, Origin
from rulewright.ir.value import Value

V = TypeVar("V", bound=p.Version)


class Selection:
    """A program with a set of modules switched on."""

    def __init__(self, program: p.Program, modules: Iterable[str]) -> None:
        self.program = program
        self.modules = frozenset(modules)
        self._cards: dict[p.CardSet, card_extensions.Extended] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """What it has worked out does not hold in another process."""
        return Selection, (self.program, self.modules)

    def is_on(self, origin: Origin) -> bool:
        return origin.module is None or origin.module in self.modules

    @cached_property
    def removed(self) -> dict[p.Declared, p.Removal]:
        return {r.target: r for r in self.program.removals if self.is_on(r.origin)}

    def has(self, declared: p.Declared) -> bool:
        return self.is_on(declared.origin) and declared not in self.removed

    @cached_property
    def moves(self) -> dict[str, p.Routine]:
        return {name: it for name, it in self.program.moves.items() if self.has(it)}

    def top(self, versions: Sequence[V], below: int | None = None) -> V:
        """The version that runs; with `below`, the one that `original(…)` calls."""
        if len(versions) == 1:
            return versions[0]
        active = (version for version in reversed(versions[:below]) if self.is_on(version.origin))
        return next(active, versions[0])

    def check_of(self, move: p.RoutineVersion) -> p.RoutineVersion | None:
        """The running version of the check that it uses."""
        return self.top(self.program.routines[move.check].versions) if move.check else None

    def extended(self, card: p.CardSet) -> card_extensions.Extended:
        if card not in self._cards:
            top = self.top(card.versions)
            fits = top.node.deck.id == card.deck
            on = [part for part in card.extensions if fits and self.is_on(part.origin)]
            self._cards[card] = card_extensions.Extended(self.program, top, on)
        return self._cards[card]

    def label(self, declared: p.Declared) -> Shown:
        """That of the version in force."""
        if isinstance(declared, p.Routine | p.Preset | p.Ability):
            versions: Sequence[p.RoutineVersion | p.PresetVersion | p.AbilityVersion] = (
                declared.versions
            )
            return self.top(versions).label
        return declared.label

    def is_in_force(self, holders: typed.Holders | None) -> bool:
        """Whether what is written in an ability counts, as all does that is written outside one."""
        if holders is None:
            return True
        ability = self.program.abilities[holders.ability]
        return self.has(ability) and holders.version in (None, self.top(ability.versions).place)

    def hooks(self, routine: p.Routine, time: str | None = None) -> list[p.Hook]:
        if not routine.hooks:
            return []
        found = (hook for hook in routine.hooks if time in (None, hook.node.time))
        return [it for it in found if self.is_on(it.origin) and self.is_in_force(it.holders)]

    def lasts(self, ability: p.Ability) -> tuple[int, str] | None:
        """For how many of which event."""
        added = (part for part in reversed(ability.extensions) if self.is_on(part.origin))
        return next((part.lasts for part in added if part.lasts), self.top(ability.versions).lasts)

    def field(self, declared: Field) -> Field:
        """A state or a field with the bounds, label and default that it has in this game."""
        on = (version for version in reversed(declared.versions) if self.is_on(version.origin))
        return next(on, declared)

    @cached_property
    def linked(self) -> list[Field]:
        """The states and fields whose bounds or defaults name another, each after what it names."""
        found: dict[Field, None] = {}

        def visit(declared: Field) -> None:
            if declared not in found and (links := self.field(declared).links):
                for link in links:
                    visit(link)
                found[declared] = None

        for declared in self.program.all_fields():
            visit(declared)
        return list(found)

    @cached_property
    def veils(self) -> dict[int, p.Veil]:
        """By the `id` of each node whose events or question may be secret."""
        return {id(node): veil for node, veil in self.program.veiled}

    def preset(self, name: str) -> dict[str, Value]:
        """The fields that a preset gives. A `name` that it leaves out is its label."""
        preset = self.program.presets[name]
        top, named = (
            self.top(preset.versions),
            self.program.entities[preset.entity].fields.get("name"),
        )
        values: dict[str, Value] = {}
        if named and types.present(named.type) == types.TEXT and not named.per:
            is_worded = isinstance(top.label, Phrase)
            values["name"] = (
                Text(SOURCE.say(top.label), cast(Phrase, top.label)) if is_worded else name
            )
        values |= top.values
        for part in sorted(preset.extensions, key=lambda part: self.program.rank(part.origin)):
            if self.is_on(part.origin) and not self.program.outranks(top.origin, part.origin):
                values |= part.values
        return values

    def faces(self, deck: str) -> dict[str, p.Face]:
        """The cards that are in a deck, by id."""
        cards = self.program.decks[deck].card_sets
        tops = (self.extended(card).version for card in cards if self.has(card))
        return {id: face for version in tops for id, face in version.faces.items()}

    def unmet(self) -> Iterator[tuple[p.Module, str, bool]]:
        """Each module that is on, with one that it needs (True) or excludes (False) in vain."""
        for name in sorted(self.modules):
            module = self.program.modules[name]
            yield from ((module, it, True) for it in module.needs if it not in self.modules)
            yield from ((module, it, False) for it in module.excludes if it in self.modules)

    def is_live(self, use: p.Reference) -> bool:
        if not self.is_on(use.origin) or use.within in self.removed:
            return False
        if not self.is_in_force(use.holders):
            return False
        if isinstance(use.within, p.Routine) and use.version:
            later = use.within.versions[use.version.place + 1 :]
            return all(v.calls_original for v in later if self.is_on(v.origin))
        if isinstance(use.within, p.CardSet | p.Preset) and use.version in use.within.extensions:
            return True
        if isinstance(use.within, p.CardSet | p.Preset | p.Invariant | p.Strategy):
            versions: Sequence[p.Version] = use.within.versions
            return use.version is self.top(versions)
        return True

    def outcome_label(self, routine: str, outcome: str) -> Shown:
        """A routine's own label for an outcome, else its check's, else the first of any other."""
        every = self.program.routines
        own = [every[routine]] if routine in every else []
        checks = (every[it.check] for owner in own if (it := self.top(owner.versions)).check)
        owners = [*own, *checks]
        for owner in chain(owners, every.values()):
            for origin, name, label in reversed(owner.labels):
                if name == outcome and self.is_on(origin):
                    return label
        return next((it.unlabelled[outcome] for it in owners if outcome in it.unlabelled), outcome)
