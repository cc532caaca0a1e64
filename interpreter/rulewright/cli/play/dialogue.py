"""Telling a move's events and asking its questions on a terminal."""

from __future__ import annotations

import contextlib
import re
import sys
from collections.abc import Iterable
from typing import Any

import click

from rulewright import Entry, Event, Game, InputError, Option, Question, Step
from rulewright.cli import output
from rulewright.cli.play import views
from rulewright.cli.play.parse_line import in_full, labels_of
from rulewright.cli.render import layout
from rulewright.diagnostics import suggest, wrong_input
from rulewright.game.log import marked, without_bare_headings
from rulewright.i18n.phrase import Joined, Phrase, Shown, tr
from rulewright.runtime.parse_input import (
    ambiguous,
    identify,
    means_nothing,
    read_number,
    split_list,
)

_STYLES: dict[str, dict[str, Any]] = {
    "move": {"bold": True, "underline": True},
    "outcome": {"bold": True},
    "roll": {"fg": "cyan"},
    "value": {"fg": "cyan"},
    "draw": {"fg": "cyan"},
    "change": {"fg": "green"},
    "create": {"fg": "green"},
    "delete": {"fg": "green"},
    "choice": {"dim": True},
    "refusal": {"fg": "red"},
    "deal": {"fg": "cyan"},
    "turn": {"bold": True},
    "eliminate": {"bold": True},
    "finish": {"bold": True, "fg": "yellow"},
}
_LONGEST_COLUMN = 9
_MOST_CARDS = 24  # of a pile that is listed when a real card is drawn


class Dialogue:
    """It tells each line in full, and no bookkeeping."""

    def __init__(self, game: Game, *, err: bool) -> None:
        self.game = game
        self.err = err
        self._told = 0

    def catch_up(self, step: Step) -> None:
        """Show the events that have not been shown yet."""
        events = step.events[self._told :]
        if self._told and step.status in ("refused", "failed"):
            events = [event for event in step.events if event.kind == "refusal"]
        self.tell(self._worth_telling(events, step), goes_on=step.status == "waiting")
        self._told = len(step.events)

    def _worth_telling(self, fresh: list[Event], step: Step) -> Iterable[Event]:
        return fresh

    def _line(self, event: Event) -> str | None:
        return None if event.hidden else event.text

    def _abridged(self, told: list[Event], *, goes_on: bool) -> list[Event]:
        return without_bare_headings(told, goes_on=goes_on)

    def tell(self, events: Iterable[Event], *, goes_on: bool = False) -> None:
        lines = {event: line for event in events if (line := self._line(event)) is not None}
        for event in self._abridged(list(lines), goes_on=goes_on):
            indent = "  " * (event.level + (event.kind != "move"))
            style = {"dim": True} if event.hidden else _STYLES.get(event.kind, {})
            self._write(marked(event, lines[event]), indent, **style)

    def retell(self, entry: Entry) -> None:
        fate = "" if entry.status == "done" else tr("not completed")
        views.heading(Joined((f"#{entry.number}", entry.label), " "), fate)
        has_title = bool(entry.events) and entry.events[0].kind == "move"
        self.tell(entry.events[has_title:])
        if entry.value_text is not None:
            write_value(entry)

    def _write(self, text: Shown, indent: str, hanging: str = "  ", **style: Any) -> None:
        """On a terminal, long lines are folded between words."""
        is_terminal = (sys.stderr if self.err else sys.stdout).isatty()
        for line in output.plain(text).split("\n"):
            pieces = layout.folded(line, len(indent + hanging)) if is_terminal else [line]
            for at, piece in enumerate(pieces):
                margin = indent + hanging if at else indent
                click.echo(margin + output.styled(piece, **style), err=self.err)

    def pose(self, question: Question, *, numbered: bool, aside: Shown = "") -> None:
        who = Joined(("[", question.by_text, "] ")) if question.by else ""
        output.write(err=self.err)
        self._write(Joined((who, question.text)), "", "", bold=True)
        by_number = numbered and not _is_numeric(question)
        lines = [
            f"{number}. {option.text}" if by_number else f"{option.id}: {option.text}"
            for number, option in enumerate(_listed(question), 1)
        ]
        is_narrow = all(output.cell_len(line) < layout.width() - 2 for line in lines)
        if numbered and is_narrow and len(lines) > _LONGEST_COLUMN:
            layout.write_grid(lines, err=self.err)
        else:
            for line in lines:
                self._write(line, "  ", "   ")
        how = Joined(
            ("(", _how_to_answer(question, numbered), ")", *((" ", aside) if aside else ()))
        )
        self._write(how, "", " ", dim=True)

    def finish(self, step: Step, *, saved: bool) -> Step:
        """Ask until the move ends. Ctrl-C or Ctrl-D abandons it, unless the game is `saved`."""
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  # importing it gives `input` line editing
        try:
            while question := step.question:
                self.catch_up(step)
                self.pose(question, numbered=True)
                step = self._ask(question)
        except (EOFError, KeyboardInterrupt):
            output.write(err=self.err)
            if not saved:
                self.game.abandon()
                output.write(tr("The move is abandoned."), err=self.err)
                return Step("refused", None, None, [], reason="abandoned")
        return step

    def _ask(self, question: Question) -> Step:
        while True:
            if self.err:
                click.echo("> ", nl=False, err=True)
            typed = input("" if self.err or not sys.stdout.isatty() else "> ").strip()
            try:
                return self.game.answer(meant(question, typed))
            except InputError as fault:
                if self.game.question is None:  # the answer was good, but a scripted die was not
                    raise
                for found in fault.diagnostics:
                    output.write(f"{found.message}: {found.hint}", err=self.err, fg="red")


def value_text(step: Step | Entry) -> str | None:
    """What a routine has given, as players read it."""
    if step.value_text is not None or step.value is None:
        return step.value_text
    return output.plain(tuple(step.value) if isinstance(step.value, list) else step.value)


def write_value(step: Step | Entry) -> None:
    if (text := value_text(step)) is not None:
        output.write(tr("Result: {value}", value=text), bold=True)


def _is_numeric(question: Question) -> bool:
    return any(read_number(option.id) is not None for option in question.options)


def _listed(question: Question) -> list[Option]:
    is_short_pile = question.kind == "draw" and len(question.options) <= _MOST_CARDS
    return question.options if question.kind == "choice" or is_short_pile else []


def meant(question: Question, typed: str) -> object:
    """On a terminal, an empty line takes the default, and an option can go by its number or by
    some words of its label. Raises InputError in terms of the list that was shown."""
    if not typed and question.default is not None:
        return question.default
    if question.kind == "dice":
        return _faces(question, typed)
    if question.kind not in ("choice", "draw"):
        return typed
    labels = labels_of(question.options)
    if means_nothing(typed) and typed not in labels.values():
        return typed
    shown = () if _is_numeric(question) else _listed(question)
    ids = dict(enumerate((option.id for option in shown), 1))
    words = [word for word in re.split(r"[\s,，、]+", typed) if word]
    if not words or any(read_number(word) is None for word in words):
        is_one = typed in labels.values() or identify(typed, labels)
        words = [typed] if is_one else split_list(typed, labels.values()) or [typed]
    taken = [_option(question, word, ids, labels) for word in words]
    if not question.fewest <= len(taken) <= question.most:
        problem = tr("you have chosen {count}", count=len(taken))
        raise wrong_input("bad-answer", problem, _how_many(question))
    return taken


def _option(question: Question, word: str, ids: dict[int, str], labels: dict[str, str]) -> str:
    """The list shows no ids, so a label comes before an id that is spelled like it."""
    labelled = [id for id, label in labels.items() if label == word]
    if found := ids.get(read_number(word) or 0):
        return found
    if len(labelled) > 1 and word not in labels:
        raise ambiguous(word, [str(n) for n, id in ids.items() if id in labelled] or labelled)
    if found := labelled[0] if len(labelled) == 1 else identify(in_full(word, labels), labels):
        return found
    if question.kind == "draw":  # the nearest name would be another card
        problem = tr("`{id}` is not there to be drawn", id=word[:80])
        raise wrong_input("bad-draw", problem, tr("name one that is still there"))
    otherwise = tr("give the number or the name of one that is listed")
    repair = suggest(word, [*labels.values(), *labels], otherwise) if ids else suggest(word, labels)
    raise wrong_input("bad-answer", tr("there is no option `{name}`", name=word[:80]), repair)


def _faces(question: Question, typed: str) -> str:
    """`4+5` is two faces, and so is `45` where no face has two digits."""
    are_digits = (question.low or 0) >= 0 and (question.high or 0) <= 9
    if are_digits and typed.isdecimal() and len(typed) == question.most:
        return " ".join(typed)
    return re.sub(r"(?<=\d)\s*[+＋]\s*(?=\d)", " ", typed) if are_digits else typed


def _how_many(question: Question) -> Phrase:
    fewest, most = question.fewest, question.most
    if most == 1:
        return tr("choose one")
    if fewest == most:
        return tr("choose {count}, with commas between", count=most)
    return tr("choose {fewest} to {most}, with commas between", fewest=max(fewest, 1), most=most)


def _how_to_answer(question: Question, on_terminal: bool) -> Phrase:
    if question.kind in ("dice", "draw"):
        how = tr(
            "{count, plural, one {the face that it shows} other {# faces, with spaces between}}",
            count=question.most,
        )
        if question.kind == "draw":
            how = tr("choose one") if _listed(question) else tr("its name")
        if on_terminal:
            return tr("{how}; Enter leaves it to the computer", how=how)
        return tr("{how}; `-` leaves it to the computer", how=how)
    if question.kind == "choice":
        how = _how_many(question)
    elif question.kind == "number":
        bounds = "..".join(
            "" if bound is None else str(bound) for bound in (question.low, question.high)
        )
        how = tr("a number") if bounds == ".." else tr("a number, {range}", range=bounds)
    elif question.wants_dice:
        how = tr("dice, such as `{example}`", example="1d8+2")
    else:
        how = tr("yes or no") if question.kind == "yes_no" else tr("in your own words")
    if not on_terminal:
        return how if question.fewest else tr("{how}; `-` for none", how=how)
    if question.default is not None:
        texts = {option.id: option.text for option in question.options}
        many = isinstance(question.default, list)
        default = tuple(texts[id] for id in question.default) if many else question.default
        how = tr("{how}; Enter for: {default}", how=how, default=default)
        may_take_none = question.default != [] and not question.fewest
        return tr("{how}; `-` for none", how=how) if may_take_none else how
    return how if question.fewest else tr("{how}; Enter for none", how=how)
