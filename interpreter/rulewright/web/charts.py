"""A move's odds across one of its arguments, with the base pack's beside a changed move's."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from rulewright.diagnostics import Diagnostic, InputError, wrong_input
from rulewright.game.rules import Rules
from rulewright.game.steps import Option
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import types
from rulewright.ir.typed import SELF
from rulewright.odds.job import Job
from rulewright.odds.legend import Shares
from rulewright.runtime.parse_input import read_number
from rulewright.runtime.state import Cells
from rulewright.state import abilities
from rulewright.state.values import ValueReader
from rulewright.translation.display import in_voice
from rulewright.web.bars import Bar, Part, Series, fill, one_by_one, paint
from rulewright.web.ranges import usual_range
from rulewright.web.workshop import Workshop

MOST_ROWS = 24
_SWEPT = (types.Int, types.Enum, types.Entity, types.Simple)  # the likeliest to matter first


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    typed: str
    options: list[Option]
    is_dice: bool


@dataclass
class Chart:
    """`across` is the argument that is swept, if any, out of the `axes` that could be.

    A table that is not swept has `lines`, one for each result, and how many are `left_out`.
    """

    axes: list[Option]
    across: Option | None
    fields: list[Field]
    ends: tuple[str, str] | None = None
    rows: list[tuple[str, list[Bar]]] = field(default_factory=list)
    series: list[Series] = field(default_factory=list)
    faults: list[Diagnostic] = field(default_factory=list)
    lines: list[tuple[str, list[Part]]] = field(default_factory=list)
    left_out: int = 0

    @property
    def bars(self) -> list[Bar]:
        return [bar for _, bars in self.rows for bar in bars]

    @property
    def results(self) -> list[Shares]:
        return [bar.shares for bar in self.bars if bar.shares]

    @property
    def is_pending(self) -> bool:
        return any(not (bar.shares or bar.is_lost) for bar in self.bars)

    @property
    def is_bare(self) -> bool:
        """There is nothing to draw."""
        return all(bar.note for bar in self.bars)

    @property
    def refusals(self) -> list[str]:
        drawn = (bar.shares.result for bar in self.bars if bar.shares and not bar.note)
        found = (refusal.text for result in drawn for refusal in result.refusals)
        return list(dict.fromkeys(found))[:4]


def typed_arguments(form: Mapping[str, str]) -> dict[str, str]:
    return {key[4:]: text for key, text in form.items() if key.startswith("arg.") and text.strip()}


def chart(
    workshop: Workshop,
    sides: Sequence[Rules],
    routine: p.Routine,
    cells: Cells | None,
    form: Mapping[str, str],
) -> Chart:
    """`sides` are the rules, and perhaps their base. With no `cells`, each has its sample table."""
    rules, say = sides[0], sides[0].voice.say
    reader = ValueReader(rules.engine, cells or rules.start.cells, rules.voice)
    slots = {slot.name: slot for slot in routine.slots}
    listed = {name: _options(reader, slot) for name, slot in slots.items()}
    if ability := abilities.granting(rules.selection, routine):
        holders = set(abilities.holders(rules.selection, cells or rules.start.cells, ability))
        listed[SELF] = [it for it in listed[SELF] if it.id in holders]
    axes = [slot for slot in slots.values() if _is_number(slot) or len(listed[slot.name]) > 1]
    version = rules.selection.top(routine.versions)
    check = rules.program.routines.get(version.check or "")
    rolled = {slot.name for slot in check.slots} if check else ()
    axes.sort(key=lambda slot: (_rank(slot), slot.name not in rolled))
    is_table = routine.kind == "table"
    wanted = form.get("across", axes[0].name if axes and not is_table else "")
    swept = next((slot for slot in axes if slot.name == wanted), None)
    given = {name: text for name, text in typed_arguments(form).items() if name in slots}
    found = Chart(
        [Option(slot.name, say(slot.label)) for slot in axes],
        Option(swept.name, say(swept.label)) if swept else None,
        [
            Field(
                name,
                say(slot.label),
                given.get(name, ""),
                listed[name],
                types.present(slot.type) == types.DICE,
            )
            for name, slot in slots.items()
            if slot is not swept
        ],
    )
    of, auto = form.get("of", "").strip() or None, form.get("answers") != "evenly"
    try:
        steps = listed[swept.name][:MOST_ROWS] if swept else [Option("", "")]
        if swept and _is_number(swept):
            versions = [version, *([rules.selection.top(check.versions)] if check else [])]
            steps = _numbers(found, swept.name, usual_range(swept, versions), form)
        jobs: list[tuple[Rules, Job]] = []
        for step in steps:
            arguments = given | ({swept.name: step.id} if swept else {})
            asked = routine.name, arguments, of, (), auto, None, cells
            row = [(rules, rules.job(*asked))]
            with suppress(InputError):  # the base is left out if it cannot take these arguments
                row += [(base, base.job(*asked)) for base in sides[1:]]
            found.rows.append((step.text, [Bar(side is not rules) for side, _ in row]))
            jobs += row
    except InputError as fault:
        found.rows, found.faults = [], in_voice(fault.diagnostics, rules.voice)
        return found
    results = workshop.results([workshop.order_for(job, of) for _, job in jobs])
    for bar, (side, job), result in zip(found.bars, jobs, results, strict=True):
        fill(bar, side, job, result)
    found.series = paint(found.bars, rules.voice, by_value=of is not None)
    if is_table and not swept and all(bar.shares for bar in found.bars):
        found.lines, found.left_out = one_by_one(found.bars, rules.voice)
    faults = (fault for shares in found.results for fault in shares.result.diagnostics)
    found.faults = list({str(f): f for f in faults if f.severity == "error"}.values())[:3]
    return found


def _is_number(slot: p.Slot) -> bool:
    return isinstance(types.present(slot.type), types.Int)


def _rank(slot: p.Slot) -> int:
    kind = type(types.present(slot.type))
    return _SWEPT.index(kind) if kind in _SWEPT else len(_SWEPT)


def _options(reader: ValueReader, slot: p.Slot) -> list[Option]:
    kind, say = types.present(slot.type), reader.voice.say
    if kind == types.BOOL:
        return [Option("no", say(False)), Option("yes", say(True))]
    labels = {} if isinstance(kind, types.List) else reader.labels(kind)
    return [Option(id, say(label)) for id, label in labels.items()]


def _numbers(
    found: Chart, name: str, usual: tuple[int, int], form: Mapping[str, str]
) -> list[Option]:
    low, high = usual
    typed = form if form.get("swept", name) == name else {}
    found.ends = typed.get("from") or str(low), typed.get("to") or str(high)
    first, last = map(read_number, found.ends)
    if first is None or last is None or not 0 <= last - first < MOST_ROWS:
        problem = tr("`{name}` cannot be {value}", name=name, value="..".join(found.ends)[:60])
        repair = tr("give the lower number first, and at most {most} in all", most=MOST_ROWS)
        raise wrong_input("bad-value", problem, repair)
    return [Option(str(n), str(n).replace("-", "−")) for n in range(first, last + 1)]
