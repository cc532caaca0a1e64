"""A game with and without a homebrew pack: which moves it bears on, and how their odds shift."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice
from typing import Literal

from rulewright.diagnostics import InputError, Report, suggest, wrong_input
from rulewright.diff import states
from rulewright.diff.dependencies import Part, Reach
from rulewright.diff.measuring import STEPS, Measured, Measuring
from rulewright.diff.quantities import Table
from rulewright.game.rules import Rules
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.loading.loaded import load_files
from rulewright.loading.state_files import StateSource, state_document
from rulewright.odds.job import Job
from rulewright.odds.legend import Legend
from rulewright.packs.finder import locate
from rulewright.packs.pack import open_pack
from rulewright.runtime.state import Cells
from rulewright.state import abilities, view
from rulewright.state.arguments import find_routine
from rulewright.syntax.ast import walk

_EFFORT_ALONE = 4
_MOST_HOLDERS, _WIDEST_RANGE = 4, 8
_OF_A_DECK = ("action", "printed")


def load_pair(
    base: str,
    overlay: str,
    others: Sequence[str],
    modules: Sequence[str],
    no_modules: Sequence[str],
    lang: str | None,
    locale: str | None,
) -> tuple[Rules, Rules]:
    """The `others` are on both sides, unless they build on the overlay."""
    named = [locate(name) for name in (base, overlay, *others)]
    whole = load_files(named)
    ids = [pack.id for files in named if (pack := open_pack(files, Report()))]
    needs = {id: unit.bases for id, unit in whole.program.units.items()}
    kept = [f for f, id in zip(named[2:], ids[2:], strict=True) if ids[1] not in {id, *needs[id]}]
    if ids[1] in {ids[0], *needs[ids[0]]} or not needs[ids[1]] & {ids[0], *needs[ids[0]]}:
        problem = tr("`{overlay}` does not build on `{base}`", overlay=ids[1], base=ids[0])
        repair = tr("name the base first, and then a pack that extends it")
        raise wrong_input("usage", problem, repair)
    gone = {found.name for found in whole.select().removed if isinstance(found, p.Module)}
    after = Rules(whole, [id for id in modules if id not in gone], no_modules, lang, locale)
    alone = load_files([named[0], *kept], [pack.files for pack in whole.packs])
    on, off = ([id for id in each if id in alone.program.modules] for each in (modules, no_modules))
    before = Rules(alone, on, off, lang, locale)
    before.voice = after.voice
    return before, after


@dataclass
class Shift:
    """`through` names what differs within the move's reach. It `may_differ` unless nothing does.
    A `holder` has been given the ability that the move belongs to, since nobody had it."""

    id: str
    through: list[str]
    may_differ: bool
    auto: bool
    measured: Measured
    holder: str | None = None

    @property
    def is_new(self) -> bool:
        return len(self.measured.sides) == 1

    @property
    def is_refused(self) -> bool:
        return all(side.apart["refused"] == 1 for side in self.measured.sides)

    @property
    def verdict(self) -> Literal["new", "shifted", "differs", "same", "unsure"]:
        """`same` is proved: by exact odds, or since the move reaches no difference. It `differs`
        if the same dice and answers have led to different ends, though no figure surely shifts."""
        found = self.measured
        if self.is_new or found.is_shifted:
            return "new" if self.is_new else "shifted"
        if not (found.unseen and self.may_differ):
            return "same"
        return "differs" if found.parted else "unsure"

    @property
    def changes(self) -> bool:
        return self.verdict in ("shifted", "differs") or (self.is_new and not self.is_refused)


@dataclass
class Comparison:
    """`of`, `answers`, `auto`, `state` and `players` are those of `Rules.odds`. The base gets
    what it can read of the state, and `unread` has the rest."""

    before: Rules
    after: Rules
    budget: int = STEPS
    of: str | None = None
    answers: Sequence[object] = ()
    auto: bool = False
    state: StateSource | None = None
    players: int | None = None

    def __post_init__(self) -> None:
        games = self.before, self.after
        own, lay = self._table(self.after, self.state), partial(self._table, self.before)
        theirs, self.unread = states.readable(self.before, self.after, self.state, lay)
        self._cells = {self.before: theirs, self.after: own}
        old, new = (Reach(rules.engine, self._cells[rules]) for rules in games)
        self._reaches = {self.before: old, self.after: new}
        self._differs = cache(lambda part: old.mark(part) != new.mark(part))
        was, now = (Table(rules.engine, self._cells[rules]) for rules in games)
        was.other, now.other = now, was
        self._tables = {self.before: was, self.after: now}

    def _table(self, rules: Rules, state: StateSource | None) -> Cells:
        """Both games have as many players, if there is a number that suits both."""
        own = rules.program.course.seats
        if self.players is not None and (own or rules is self.after):
            return rules.cells(state, self.players)
        cells = rules.cells(state)
        old, new = self.before.program.course.seats, self.after.program.course.seats
        if own and old and new:
            shared = range(max(old.fewest, new.fewest), min(old.most, new.most) + 1)
            if shared and len(cells[own.entity]) < shared[0]:
                with suppress(InputError):  # a game under way keeps its own
                    return rules.cells(state, shared[0])
        return cells

    def _games(self, name: str) -> list[Rules]:
        """Those of the two that have this routine."""
        found = ((rules, rules.program.routines.get(name)) for rules in self._reaches)
        return [rules for rules, routine in found if routine and rules.selection.has(routine)]

    def _jobs(
        self,
        name: str,
        arguments: Mapping[str, object],
        of: str | None = None,
        cells: Cells | None = None,
    ) -> dict[Rules, Job]:
        """Raises InputError."""
        asked = name, arguments, of, self.answers, self.auto
        return {
            it: it.job(*asked, cells=dict(cells or self._cells[it])) for it in self._games(name)
        }

    def _causes(self, name: str) -> list[Part]:
        reached: list[Part] = []
        for reach in (self._reaches[rules] for rules in self._games(name)):
            parts = [*reach.parts(("routine", name)), *reach.opening()]
            reached += [*parts, *reach.invariants(parts)]
        return list(filter(self._differs, dict.fromkeys(reached)))

    def affected(self, named: Sequence[str]) -> list[str]:
        """Those `named`; else the moves, checks and tables that reach a difference, and the rules
        with a value that are one."""
        after = self.after
        if named:
            found = (find_routine(after.selection, name, voice=after.voice) for name in named)
            return list(dict.fromkeys(routine.name for routine in found))

        def counts(routine: p.Routine) -> bool:
            name, has_value = routine.name, routine.returns != types.NOTHING
            is_old = self.before in self._games(name)
            if routine.kind == "rule":
                return is_old and has_value and self._differs(("routine", name))
            return not is_old or bool(self._causes(name))

        routines = filter(after.selection.has, after.program.routines.values())
        return [routine.name for routine in routines if counts(routine)]

    def unheld(self, names: Iterable[str]) -> list[str]:
        """The abilities that differ within reach of these, but that nobody at the table has."""
        old = (name for name in names if not self._unheld_ability(name))
        causes = (id for name in old for kind, id in self._causes(name) if kind == "ability")
        reaches = self._reaches.values()
        return [id for id in dict.fromkeys(causes) if not any(it.is_held(id) for it in reaches)]

    def arguments(self, names: Sequence[str], given: Mapping[str, str]) -> list[dict[str, str]]:
        """Each move takes the arguments that fit it, and all take a path of the state. Raises
        InputError for one that fits none."""
        taken: list[dict[str, str]] = [{} for _ in names]
        program = self.after.program
        for key, value in given.items():
            slots, fault = set(program.states), None
            for name, arguments in zip(names, taken, strict=True):
                own = {it.name: it.type for it in program.routines[name].slots}
                slots.update(own)
                try:
                    if key in own and not (".." in value and _is_a_number(own[key])):
                        self._jobs(name, {key: value})
                    if key in own or key in program.states or "." in key:
                        arguments[key] = value
                except InputError as wrong:
                    fault = fault or wrong
            if not any(key in arguments for arguments in taken):
                problem = tr("none of the affected moves takes `{name}`", name=key)
                repair = suggest(key, slots, tr("leave it out"))
                raise fault or wrong_input("bad-argument", problem, repair)
        return taken

    def check(self, name: str, arguments: Mapping[str, object]) -> None:
        """Raises InputError if a move cannot take these in both games."""
        self._jobs(name, arguments)

    def replaced_kinds(self) -> list[str]:
        """Those of which the state has taken somebody off the sample table, by listing others."""
        cells, sample = self._cells[self.after], self.after.start.cells
        listed = self.state and state_document(self.state, Report())
        kinds = (it for it in self.after.program.entities if listed and listed.get(it))
        return [kind for kind in kinds if set(sample[kind]) - set(cells[kind])]

    def at(self, state: StateSource | None) -> Comparison:
        """At another table."""
        return self if state is self.state else replace(self, state=state)

    def hooked_numbers(self, name: str) -> dict[str, range]:
        """The number parameters that a hook of the homebrew changes, in this move or its check.
        Each has a range around the numbers that the hook names."""
        program, selection = self.after.program, self.after.selection
        routine = program.routines[name]
        check = selection.top(routine.versions).check
        slots = [it.name for it in routine.slots if _is_a_number(it.type)]
        found: dict[str, range] = {}
        for hooked in (program.routines[it] for it in (check, name) if it):
            for hook in selection.hooks(hooked, "before"):
                if hook.origin.pack not in self.before.program.units:
                    named = (it.value for it in walk(hook.body) if isinstance(it, typed.Const))
                    numbers = [it for it in named if type(it) is int] or [1]
                    around = range(min(numbers) - 1, max(numbers) + 2)[-_WIDEST_RANGE:]
                    found |= {it: around for it in slots if it in hook.changes and it not in found}
        return found

    def shift(self, name: str, arguments: Mapping[str, object], is_alone: bool = False) -> Shift:
        """Raises InputError if `of` cannot be read after this move.

        A move that `is_alone` in being compared may have more trials. A new one whose ability
        nobody has is tried with the first holder for whom it is not always refused.
        """
        causes = self._causes(name) if self.before in self._games(name) else []
        names = (id.partition(".")[0] if kind in _OF_A_DECK else id for kind, id in causes)
        through, effort = list(dict.fromkeys(names)), _EFFORT_ALONE if is_alone else 1

        def measured(cells: Cells | None = None, holder: str | None = None) -> Shift:
            found = self._measuring(name, arguments, cells).measured(effort)
            return Shift(name, through, bool(through or self.of), self.auto, found, holder)

        after, tried = self.after, []
        if ability := self._unheld_ability(name):
            tables = states.with_a_holder(after, self._cells[after], ability)
            for cells, id in islice(tables, _MOST_HOLDERS):
                who = view.shown(after.engine, cells, types.Entity(ability.entity), id)
                tried.append(measured(cells, after.voice.say(who)))
                if not tried[-1].is_refused:
                    return tried[-1]
        return tried[0] if tried else measured()

    def _unheld_ability(self, name: str) -> p.Ability | None:
        """That of a new move."""
        ability = abilities.granting(self.after.selection, self.after.program.routines[name])
        is_new = self.before not in self._games(name)
        is_unheld = ability and not self._reaches[self.after].is_held(ability.name)
        return ability if is_new and is_unheld else None

    def _measuring(
        self, name: str, arguments: Mapping[str, object], cells: Cells | None
    ) -> Measuring:
        jobs = self._jobs(name, arguments, self.of, cells)
        legends = [Legend(rules.engine, job) for rules, job in jobs.items()]
        tables = [Table(it.engine, cells) if cells else self._tables[it] for it in jobs]
        return Measuring(list(jobs.values()), tables, legends, self.budget)


def _is_a_number(type: types.Type) -> bool:
    return isinstance(types.present(type), types.Int)
