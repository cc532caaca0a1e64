"""`/amend`: answering a question of the last move anew, or giving it another argument.

What bots have done since is taken back, but only once there is a good answer to go on with.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulewright import Answer, InputError, Question, Step
from rulewright.cli import output
from rulewright.cli.play import completion, parse_line, views
from rulewright.cli.play.dialogue import Dialogue, meant
from rulewright.cli.play.keyboard import Proposal, Proposer
from rulewright.cli.play.table import Table
from rulewright.cli.render import layout
from rulewright.diagnostics import wrong_input
from rulewright.game.amending import Given, nothing_to_amend
from rulewright.game.last_move import LastMove, last_move
from rulewright.game.suggestions import Argument
from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.ir import types
from rulewright.runtime.parse_input import identify, read_number
from rulewright.runtime.questions import Kind

_Changes = tuple[dict[int, object], dict[str, object]]  # answers, and arguments


@dataclass(frozen=True)
class _LastMove(LastMove):
    """An argument that was asked for is listed as its question, but can be named among `given`."""

    given: list[Given]
    arguments: dict[str, Argument]

    def checked(self, answers: dict[int, object], arguments: dict[str, object]) -> _Changes:
        """Raises InputError."""
        self.check(answers, arguments)
        return answers, arguments


def reminder(table: Table, step: Step) -> Shown:
    """Of the answers that were assumed for the one at the screen, if any were."""
    choices = (event for event in step.events if event.kind == "choice")
    assumed = [(it.details["by"], it.audience) for it in choices if it.details.get("assumed")]
    if step.status in ("refused", "failed") and any(it.answers for it in table.game.log(-1)):
        answers = table.game.last_answers()  # its events no longer have them
        assumed = [(it.question.by, it.question.audience) for it in answers if it.assumed]
    count = sum(table.decider.decides(*answer) for answer in assumed)
    told = tr("{count, plural, one {# answer} other {# answers}} assumed: `/amend`", count=count)
    return told if count else ""


def after_nothing(table: Table) -> Shown:
    """What to say when a move has been refused, or has failed."""
    if any(entry.amends and entry.status != "done" for entry in table.game.log(-1)):
        return tr("The move is taken back. `/redo` brings it back as it was.")
    return tr("Nothing has changed.")


def amend(table: Table, rest: str) -> None:
    last = _last_move(table)
    if not last.items:
        return output.write(tr("The last move has no answer for you to change."))
    if not rest:
        _list(last)
    changes = _changes(table, last, rest) if rest else _pick(table, last)
    if changes is None:
        return None
    for undone in last.go_back(table.game):
        output.write(tr("Undone: {move}", move=table.screen.entry(undone).label), bold=True)
    step = table.game.amend(*changes)
    table.tell_afresh()
    return table.go_on(step)


def propose(table: Table, begun: str) -> Iterator[Proposal]:
    return _proposals(_last_move(table), begun)


# Finding the move


def _last_move(table: Table) -> _LastMove:
    """Raises InputError."""
    if not (last := last_move(table.game, table.decider, table.bots.have_the_move)):
        raise nothing_to_amend()
    given = [it for it in last.items if isinstance(it, Given)]
    answers = [it for it in last.items if isinstance(it, Answer)]
    asked, names = last.rehearsal.asked_for(last.session.engine, answers), {it.name for it in given}
    items: list[Given | Answer] = [*(it for it in given if it.name not in asked), *answers]
    arguments = {it.name: it for it in table.arguments(last.name) if it.name in names}
    return _LastMove(items, last.session, last.rehearsal, last.since, given, arguments)


# Asking


def _line(item: Given | Answer) -> Shown:
    if isinstance(item, Answer):
        return tr("{answer} (assumed)", answer=item.text) if item.assumed else item.text
    name = item.name if item.label == item.name else f"{item.label} ({item.name})"
    return Joined((name, tr("not given") if item.text is None else item.text), ": ")


def _list(last: _LastMove) -> None:
    views.heading(last.label, tr("a change takes back the bots' moves since") if last.since else "")
    layout.write_terms([(f"{number}.", _line(it)) for number, it in enumerate(last.items, 1)])


def _read(table: Table, prompt: str, propose: Proposer, *, is_free: bool = False) -> str | None:
    """None if the person leaves it as it is, or gives a command instead."""
    try:
        line = table.lines.read(prompt, propose).strip()
    except (EOFError, KeyboardInterrupt):
        return None
    word = line[1:] if line.startswith(parse_line.SLASHES) else line
    leaving = {"cancel": tr("Cancel"), "undo": tr("Undo")}
    if not line or ((word != line or not is_free) and identify(word, leaving, output.VOICE.get())):
        output.write(tr("Nothing has changed."))
    elif word != line or line == "quit":
        table.obey(f"/{word}")
    else:
        return line
    return None


def _pick(table: Table, last: _LastMove) -> _Changes | None:
    if len(last.items) == 1:
        return _ask(table, last, last.items[0])
    views.paragraph(tr("(the number of the one to change; Enter for none)"), "", dim=True)
    while line := _read(table, "", lambda begun: _proposals(last, begun)):
        try:
            return _changes(table, last, line)
        except InputError as fault:
            table.complain(fault)
    return None


def _ask(table: Table, last: _LastMove, item: Given | Answer) -> _Changes | None:
    """Enter keeps what it was."""
    question = _question(last, item)
    Dialogue(table.game, err=False).pose(question, numbered=True)
    while line := _read(
        table, question.by_text or "", lambda it: completion.answers(it, question), is_free=True
    ):
        try:
            return _change(last, item, line)
        except InputError as fault:
            table.complain(fault)
    return None


def _question(last: _LastMove, item: Given | Answer) -> Question:
    if isinstance(item, Answer):
        now = None if item.answer == [] else item.answer
        return replace(item.question, default=now)
    argument = last.arguments[item.name]
    kind: Kind = "choice" if argument.options else "text"
    low = high = None
    if isinstance(whole := types.present(item.type), types.Int):
        kind, low, high = "number", whole.low, whole.high
    fewest = 0 if argument.is_list or whole != item.type else 1
    most = len(argument.options) if argument.is_list else 1
    now = output.plain(tr("not given")) if item.text is None else item.text
    return Question(kind, item.label, None, None, argument.options, fewest, most, low, high, now)


def _item(last: _LastMove, word: str) -> Given | Answer | None:
    """By its number, or an argument by its name or label."""
    number = read_number(word.removesuffix("."))
    if number is not None:
        return last.items[number - 1] if 1 <= number <= len(last.items) else None
    given = {it.name: it for it in last.given}
    return given.get(identify(word, {name: it.label for name, it in given.items()}) or "")


def _changes(table: Table, last: _LastMove, line: str) -> _Changes | None:
    """`N`, `N ANSWER` or `NAME=VALUE…`. Raises InputError."""
    word, *answer = re.split(r"\s+", line, maxsplit=1)
    pair = parse_line.named(word)
    if not (item := _item(last, pair[0] if pair else word)):
        problem = tr("the last move has no answer {number}", number=word[:80])
        raise wrong_input("bad-value", problem, tr("`/amend` lists those that you can change"))
    if pair:
        words, wanted = parse_line.words_of(line), list(last.arguments.values())
        return last.checked({}, {**parse_line.read_arguments(last.name, words, wanted)})
    return _change(last, item, answer[0]) if answer else _ask(table, last, item)


def _change(last: _LastMove, item: Given | Answer, typed: str) -> _Changes:
    question = _question(last, item)
    answer = meant(question, typed)
    if isinstance(item, Given):
        if isinstance(answer, list) and not last.arguments[item.name].is_list:
            answer = answer[0]
        return last.checked({}, {item.name: answer})
    if question.kind == "text" and not question.fewest and typed == "-":
        answer = ""
    return last.checked({item.number: answer}, {})


def _proposals(last: _LastMove, begun: str) -> Iterator[Proposal]:
    word, *answer = re.split(r"\s+", begun.lstrip(), maxsplit=1)
    if parse_line.named(word):
        yield from completion.arguments(list(last.arguments.values()), begun)
    elif not answer:
        names = {
            f"{it.name}=" if isinstance(it, Given) else str(number): output.plain(_line(it))
            for number, it in enumerate(last.items, 1)
        }
        yield from completion.among(word, names, by_id=True)
    elif item := _item(last, word):
        yield from completion.answers(answer[0], _question(last, item))
