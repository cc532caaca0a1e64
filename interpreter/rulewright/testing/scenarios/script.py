"""A step's answers: those that name their question, those in order, and what fills the gaps."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rulewright.diagnostics import Diagnostic, InputError, wrong_input
from rulewright.i18n.phrase import Joined, Phrase, tr
from rulewright.packs.yaml_tree import Entries, Node, Scalar, to_python
from rulewright.runtime.parse_input import read_bool
from rulewright.runtime.questions import Answers, Question, Waiting
from rulewright.testing.scenarios.languages import Wordings
from rulewright.testing.scenarios.naming import Naming, entries_of

FILE = "!file"  # under which a scenario keeps its file, for the `modules` and `given` of all


def switch(key: str, *holders: Entries) -> bool | None:
    """`yes` or `no`, from the first of them that has the key. Raises InputError."""
    node = next((node for holder in holders if (node := holder.get(key)) is not None), None)
    if not isinstance(node, Scalar):
        return None
    if (said := read_bool(node.text)) is None:
        problem = tr("{subject} cannot be `{value}`", subject=f"`{key}`", value=node.text)
        raise wrong_input("bad-value", problem, tr("answer `yes` or `no`"), node.span)
    return said


def read_answer(question: Question, node: Node, wordings: Wordings) -> Any:
    """An option's label may be in the scenario's own language. Raises InputError."""
    try:
        return question.read(to_python(node))
    except InputError:
        if question.kind == "choice":
            with suppress(InputError):
                return question.read(to_python(node), wordings.own)
        raise


class Script(Answers):
    """`asked` has each question that took an answer, and `rejection` the fault of the answer that
    one would not take."""

    takes_defaults = False
    waits_for: Callable[[Question], bool] | None = None  # which is not answered automatically
    rejection: Diagnostic | None = None

    def __init__(self, step: Entries, naming: Naming) -> None:
        super().__init__()
        written = list(entries_of(step, "answers"))
        self.naming = naming
        self.in_order = deque(node for key, node in written if key is None)
        self.named = [(key, node) for key, node in written if key is not None]
        self.spent: list[tuple[Scalar, Question]] = []
        self.asked: list[Question] = []

    def decide(self, question: Question) -> Any:
        answer = self._decided(question)
        self.asked.append(question)
        return answer

    def _decided(self, question: Question) -> Any:
        for at, (key, node) in enumerate(self.named):
            if self.naming.fits(key, question):
                del self.named[at]
                self.spent.append((key, question))
                return self._read(question, node)
        self._refuse_a_second_fit(question)
        if self.is_brisk and question.is_seldom:
            return super().decide(question)
        if self.in_order:
            return self._read(question, self.in_order.popleft(), is_in_order=True)
        if self.waits_for and self.waits_for(question):
            raise Waiting(question)
        if self.takes_defaults and question.default is not None:
            return question.default
        return super().decide(question)

    def _refuse_a_second_fit(self, question: Question) -> None:
        """One line of the rules that asks again, as in a loop, is still the same question."""
        for key, first in self.spent:
            if first.span != question.span and self.naming.fits(key, question):
                problem = tr(
                    "`{name}` fits two questions: {first} and {second}",
                    name=key.text,
                    first=self.naming.shown(first),
                    second=self.naming.shown(question),
                )
                repair = tr("use words that only one of them has, or list an answer for each")
                places = first.span, question.span
                raise InputError(
                    Diagnostic("ambiguous-name", key.span, problem, repair, related=places)
                )

    def _read(self, question: Question, node: Node, is_in_order: bool = False) -> Any:
        try:
            return read_answer(question, node, self.naming.wordings)
        except InputError as fault:
            found = fault.diagnostics[0]
            if found.code != "bad-answer":
                raise
            self.rejection = found
            if is_in_order:
                repair = tr(
                    "{repair} (if this is meant for a later question, an answer is missing before"
                    " it; `[]` takes nothing)",
                    repair=found.repair,
                )
                found = replace(found, repair=repair)
            raise InputError(replace(found, span=node.span, related=(question.span,))) from None

    def leftovers(self) -> Iterator[Diagnostic]:
        for key, _ in self.named:
            problem = tr("no question took the answer for `{name}`", name=key.text)
            yield Diagnostic(
                "unused-input", key.span, problem, what_was_asked(self.asked, self.naming)
            )


def what_was_asked(asked: Sequence[Question], naming: Naming) -> Phrase:
    if not asked:
        return tr("nothing was asked; a question with one legal answer is not")
    return tr(
        "what was asked: {questions}. Write a name as it is, and words of a prompt in quotes",
        questions=Joined(tuple(map(naming.shown, asked[:20])), ", "),
    )
