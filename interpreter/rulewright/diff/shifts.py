"""A game with and without a homebrew pack: which moves it bears on, and how their odds shift."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import islice

from rulewright.diagnostics import InputError, Report, suggest, wrong_input
from rulewright.diff.dependencies import Part, Reach
from rulewright.diff.significance import Line, mean_line, one_of, share_lines
from rulewright.game.rules import Rules
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import types
from rulewright.loading.loaded import load_files
from rulewright.odds import exact, simulation
from rulewright.odds.job import Job
from rulewright.odds.legend import Legend, Shares
from rulewright.odds.results import odds_of
from rulewright.packs.finder import locate
from rulewright.packs.pack import open_pack
from rulewright.runtime.state import Cells
from rulewright.state.arguments import find_routine

STEPS = 300_000
_FEW_TRIALS, _MOST_TRIALS = 200, 20_000
_MOST_WATCHED = 6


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
    needs = {pack.id: {base.id for base in pack.manifest.bases} for pack in whole.packs}
    for pack in whole.packs:  # bases come first
        needs[pack.id] = needs[pack.id].union(*(needs[id] for id in needs[pack.id]))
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
    """`before` is None for a new move. `through` names what differs within its reach."""

    id: str
    through: list[str]
    before: Shares | None
    after: Shares | None
    auto: bool
    lines: list[Line] = field(default_factory=list)

    @property
    def is_shifted(self) -> bool:
        return any(line.shift for line in self.lines)

    @property
    def sides(self) -> list[Shares]:
        return [side for side in (self.before, self.after) if side]


class _TooMuch(Exception):
    pass


@dataclass
class Comparison:
    """`of`, `answers`, `auto`, `state` and `players` are those of `Rules.odds`."""

    before: Rules
    after: Rules
    budget: int = STEPS
    of: str | None = None
    answers: Sequence[object] = ()
    auto: bool = False
    state: str | None = None
    estimates: bool = True
    players: int | None = None

    def __post_init__(self) -> None:
        games = self.before, self.after
        self._cells = {rules: self._table(rules) for rules in games}
        old, new = (Reach(rules.engine, self._cells[rules]) for rules in games)
        self._reaches = {self.before: old, self.after: new}
        self._differs = cache(lambda part: old.mark(part) != new.mark(part))

    def _table(self, rules: Rules) -> Cells:
        """Both games have as many players, if there is a number that suits both."""
        own = rules.program.course.seats
        if self.players is not None and (own or rules is self.after):
            return rules.cells(self.state, self.players)
        cells = rules.cells(self.state)
        old, new = self.before.program.course.seats, self.after.program.course.seats
        if own and old and new:
            shared = range(max(old.fewest, new.fewest), min(old.most, new.most) + 1)
            if shared and len(cells[own.entity]) < shared[0]:
                with suppress(InputError):  # a game under way keeps its own
                    return rules.cells(self.state, shared[0])
        return cells

    def _games(self, name: str) -> list[Rules]:
        """Those of the two that have this routine."""
        found = ((rules, rules.program.routines.get(name)) for rules in self._reaches)
        return [rules for rules, routine in found if routine and rules.selection.has(routine)]

    def _jobs(self, name: str, arguments: Mapping[str, str], of: str | None) -> dict[Rules, Job]:
        """Raises InputError."""
        asked, games = (of, self.answers, self.auto), self._games(name)
        return {it: it.job(name, arguments, *asked, cells=dict(self._cells[it])) for it in games}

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
        causes = (id for name in names for kind, id in self._causes(name) if kind == "ability")
        reaches = self._reaches.values()
        return [id for id in dict.fromkeys(causes) if not any(it.is_held(id) for it in reaches)]

    def arguments(self, names: Sequence[str], given: Mapping[str, str]) -> list[dict[str, str]]:
        """Each move takes the arguments that fit it. Raises InputError for one that fits none."""
        taken: list[dict[str, str]] = [{} for _ in names]
        for key, value in given.items():
            slots, fault = set[str](), None
            for name, arguments in zip(names, taken, strict=True):
                signature = self.after.program.routines[name].versions[0].signature or ()
                own = {slot.name for slot in signature}
                slots.update(own)
                try:
                    if key in own:
                        self._jobs(name, {key: value}, None)
                        arguments[key] = value
                except InputError as wrong:
                    fault = fault or wrong
            if not any(key in arguments for arguments in taken):
                problem = tr("none of the affected moves takes `{name}`", name=key)
                repair = suggest(key, slots, tr("leave it out"))
                raise fault or wrong_input("bad-argument", problem, repair)
        return taken

    def shift(self, name: str, arguments: Mapping[str, str]) -> Shift:
        """Raises InputError if `of` cannot be read after this move.

        Where even answers give only an estimate that tells nothing, automatic ones are tried.
        """
        shift = self.shift_as_asked(name, arguments)
        questions = (asked for side in shift.sides for asked in side.result.questions)
        is_vague = any(side.trials for side in shift.sides) and not shift.is_shifted
        if is_vague and any(asked.how == "evenly" for asked in questions):
            automatic = copy(self)  # which shares the work on the two games
            automatic.auto, automatic.estimates = True, False
            with suppress(_TooMuch):
                other = automatic.shift_as_asked(name, arguments)
                if other.is_shifted or (other.before is None and other.sides[0].result.done):
                    return other
        return shift

    def shift_as_asked(self, name: str, arguments: Mapping[str, str]) -> Shift:
        causes = self._causes(name)
        old, new = self._both(name, arguments, self.of)
        through = [id.partition(".")[0] if kind == "action" else id for kind, id in causes]
        shift = Shift(name, list(dict.fromkeys(through)) if old else [], old, new, self.auto)
        shift.lines += share_lines(old, new)
        if any(side.legend.is_number for side in shift.sides):
            values = [side.values if side else {} for side in (old, new)]
            shift.lines.append(mean_line("", self.of or "", (old, new), values))
        is_affordable = all((side.trials or _FEW_TRIALS) >= _FEW_TRIALS for side in shift.sides)
        if self.of is None and is_affordable and any(side.result.done for side in shift.sides):
            with suppress(_TooMuch):
                shift.lines += self._state_means(name, arguments, causes)
        return shift

    def _both(self, name: str, arguments: Mapping[str, str], of: str | None) -> list[Shares | None]:
        sides: dict[Rules, Shares] = {}
        for rules, job in self._jobs(name, arguments, of).items():
            whole = exact.work_out(job, self.budget)
            if not (whole or self.estimates):
                raise _TooMuch
            tally = whole or simulation.estimate(job, _MOST_TRIALS, max(self.budget, STEPS))
            sides[rules] = Shares(odds_of(job, tally, exact=bool(whole)), Legend(rules.engine, job))
        return [sides.get(self.before), sides.get(self.after)]

    def _state_means(
        self, name: str, arguments: Mapping[str, str], causes: Sequence[Part]
    ) -> Iterator[Line]:
        """Of the numbers that are changed nearest to the differences."""
        reaches = [self._reaches[rules] for rules in self._games(name)]
        inner = [part for cause in causes for reach in reaches for part in reach.parts(cause)]
        near = dict.fromkeys([*causes, *inner, *reaches[-1].parts(("routine", name))])
        paths = dict.fromkeys(p for part in near for r in reaches for p in r.numbers_changed(part))
        watched = list(islice(filter(partial(self._can_read, name), paths), _MOST_WATCHED))
        sides = self._both(name, arguments, f"[{', '.join(watched)}]") if watched else []
        for at, path in enumerate(watched):
            each = [one_of(side.values if side else {}, at) for side in sides]
            numbers = {number for found in each for number in found}
            if numbers - {self._cells[self.after].get(path)}:
                yield mean_line(path, path, sides, each)

    def _can_read(self, name: str, path: str) -> bool:
        try:
            self._jobs(name, {}, path)
        except InputError:
            return False
        return True
