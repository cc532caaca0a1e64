"""A rule that the sheet names: its steps, or its author's summary of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import program as p
from rulewright.sheet import routines
from rulewright.sheet.flow import Callee
from rulewright.sheet.labels import BLANK, Labels
from rulewright.sheet.model import Line, Move, deck_id, every_line, size
from rulewright.sheet.statements import Statements
from rulewright.sheet.steps import can_change

_SHORT = 4  # lines of a rule of the base game that a homebrew's sheet prints again


def mentioned(lines: Iterable[Line], terms: Mapping[str, str]) -> Iterator[str]:
    """What the lines link to, and the rules among `terms` whose labels they use."""
    for line in every_line(lines):
        yield line.rule
        yield from (id for id, label in terms.items() if label in f"{line.text} {line.note}")


def procedure(labels: Labels, rule: p.Routine) -> Move | None:
    """Nothing for a rule that only asks what its label says, or whose words are all missing."""
    move, flow = routines.describe(Statements(labels), rule), labels.flow
    version = labels.selection.top(rule.versions)
    is_amended = bool(flow.extensions(version) or flow.hooks(version))
    if is_amended and move.lines:
        return move
    if move.about:
        lines = every_line(move.lines)
        loose = {labels.say(tr("those concerned")), labels.say(tr("only some of them"))}
        is_clear = not any(
            _is_vague(it) or it.kind in ("gain", "change") or it.note in loose for it in lines
        )
        return move if is_clear else replace(move, lines=_outline(labels, rule, move))
    changes = labels.changed(flow.in_view(*flow.parts(rule)))
    return move if changes or any(map(_tells, every_line(move.lines))) else None


def _is_vague(line: Line) -> bool:
    return line.kind == "vague" or line.unsure or BLANK in line.text + line.note


def _tells(line: Line) -> bool:
    return line.kind in ("say", "menu", "band", "hook", "pass", "out", "finish") or (
        line.kind in ("step", "sum") and not _is_vague(line) and not line.rule
    )


def _outline(labels: Labels, rule: p.Routine, move: Move) -> tuple[Line, ...]:
    """To go with an `about`: what it can change by itself, and what it leads to."""
    program, flow = labels.program, labels.flow
    named = [line.rule for line in every_line(move.lines) if line.rule != rule.name]
    pieces: dict[str, Callee] = dict(program.routines)
    pieces |= {f"upon-{name}": event for name, event in program.events.items()}
    pieces |= {deck_id(name): deck for name, deck in program.decks.items()}
    linked = {id: pieces[id] for id in named if id in pieces and _has_a_name(labels, pieces[id])}
    lines = can_change(labels, flow.in_view(*flow.parts(rule), but=list(linked.values())))
    links = []
    for id, it in linked.items():
        if isinstance(it, p.Routine) and not labels.changed(flow.in_view(*flow.parts(it))):
            continue
        label = labels.event(it) if isinstance(it, p.Event) else labels.selection.label(it)
        links.append(Line("link", labels.title(label), rule=id))
    lines += (line for line in move.lines if line.kind == "proviso")
    if links:
        lines.append(Line("gap", labels.say(tr("See also:")), tuple(links)))
    return tuple(lines)


def _has_a_name(labels: Labels, piece: Callee) -> bool:
    """Any other rule is only a part of this one, which the `about` covers."""
    if not isinstance(piece, p.Routine) or piece.kind != "rule":
        return True
    version = labels.selection.top(piece.versions)
    return isinstance(version.label, Phrase) or bool(version.shown or labels.flow.hooks(version))


def borrowed(move: Move) -> Move | None:
    """A rule of the base game, if it can be told in the few words that a homebrew has room for."""
    is_short = size(move.lines) <= _SHORT and not any(it.rule for it in every_line(move.lines))
    if move.about or (move.lines and is_short):
        return Move(move.id, move.label, () if move.about else move.lines, about=move.about)
    return Move(move.id, move.label, trigger=move.trigger) if move.trigger else None
