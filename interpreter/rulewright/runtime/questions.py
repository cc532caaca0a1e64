"""A question, what counts as an answer to it, and where answers come from."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeAlias, TypeVar

from rulewright import limits
from rulewright.diagnostics import InputError, listed, suggest, wrong_input
from rulewright.i18n.phrase import Named, Phrase, Shown, tr
from rulewright.i18n.voice import SOURCE, Voice
from rulewright.ir.layouts import SEPARATOR
from rulewright.ir.types import INT, Int, Type
from rulewright.ir.value import Value
from rulewright.runtime.events import Told
from rulewright.runtime.parse_input import (
    identify,
    means_nothing,
    read_bool,
    read_number,
    spellings,
    split_list,
)
from rulewright.source import Span
from rulewright.syntax import dice

FIXED_TEXT = "…"
NO_ANSWER: Any = ...

Kind: TypeAlias = Literal["choice", "yes_no", "number", "text", "dice", "draw"]
T = TypeVar("T")
Script: TypeAlias = deque[T] | tuple[()]  # most moves have none, and a deque is slow to make


class Interpreter(Protocol):
    """Tells which of a pack's texts some typed words mean."""

    def meant(self, entered: str, voice: Voice, suggested: Sequence[str] = ()) -> str: ...

    def shown(self, voice: Voice) -> list[str]: ...


@dataclass(slots=True)
class Choice:
    """`copies` is how many times it can be taken, as with two equal cards in a hand."""

    id: str
    label: Shown
    copies: int = 1


@dataclass(slots=True)
class Question:
    """An answer is a tuple of ids for a choice, and otherwise a bool, an int or a str."""

    kind: Kind
    span: Span
    prompt: Shown
    by: Named | None
    choices: tuple[Choice, ...] = ()
    fewest: int = 1
    most: int = 1
    bounds: Int = INT
    default: Any = None
    told: dict[object, Told] = field(default_factory=dict)  # by answer: a fixed menu is reused
    wordings: Interpreter | None = None  # what an answer in words may mean
    wants_dice: bool = False  # the text must be a `dice` value
    audience: frozenset[str] | None = None  # who sees it and the answer, if it is a secret
    is_seldom: bool = False  # it has a default, and is rarely answered otherwise
    items: tuple[Type, Mapping[str, Value]] | None = None  # what the ids of a pick stand for

    @property
    def is_secret(self) -> bool:
        return self.audience is not None

    def only_answer(self) -> Any:
        """The answer, if just one is legal; otherwise NO_ANSWER."""
        if self.kind == "number" and self.bounds.constant is not None and self.fewest:
            return self.bounds.constant
        if self.kind != "choice" or self.fewest != self.most or 0 < self.most < len(self.choices):
            return NO_ANSWER
        copies = self.every_copy()
        forced = self.most in (0, len(copies)) or len(self.choices) == 1
        return copies[: self.most] if forced else NO_ANSWER

    def automatic(self) -> Any:
        """The default, else the first options, the lowest number, no, or a fixed text."""
        if self.default is not None:
            return self.default
        if self.kind == "choice":
            return self.every_copy()[: self.fewest]
        if self.kind == "number":
            return self.bounds.clamp(0) if self.bounds.low is None else self.bounds.low
        if self.wants_dice:
            return "d6"
        return FIXED_TEXT if self.kind == "text" else False

    def every_copy(self) -> tuple[str, ...]:
        return tuple(choice.id for choice in self.choices for _ in range(choice.copies))

    def read(self, given: object, voice: Voice = SOURCE) -> Any:
        """The answer that `given` stands for. Raises InputError."""
        if self.kind == "choice":
            return self._read_choice(given, voice)
        if isinstance(given, list | tuple) and len(given) == 1:
            given = given[0]
        if not self.fewest and (
            given in (None, "") if self.kind == "text" else means_nothing(given)
        ):
            return None
        if self.kind == "yes_no":
            if (agreed := read_bool(given)) is None:
                raise self._wrong(given, tr("answer `yes` or `no`"))
            return agreed
        return self._read_number(given) if self.kind == "number" else self._read_text(given, voice)

    def _wrong(self, given: object, repair: Phrase) -> InputError:
        typed = ", ".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
        problem = tr("`{typed}` does not answer “{prompt}”", typed=typed[:80], prompt=self.prompt)
        return wrong_input("bad-answer", problem, repair, self.span)

    def _read_number(self, given: object) -> int:
        number = read_number(given)
        if number is None:
            raise self._wrong(given, tr("give a whole number"))
        if number not in self.bounds:
            repair = tr(
                "give a number in {range}; the nearest is {closest}",
                range=str(self.bounds),
                closest=self.bounds.clamp(number),
            )
            raise self._wrong(given, repair)
        return number

    def _read_text(self, given: object, voice: Voice) -> str:
        if not isinstance(given, str | int) or isinstance(given, bool):
            raise self._wrong(given, tr("give one piece of text; in YAML, put it in quotes"))
        text = str(given)
        if self.wants_dice:
            try:
                return dice.value(text)
            except dice.NotationError as fault:
                raise self._wrong(given, fault.repair) from None
        if self.default is not None and (not text.strip() or text == voice.say(self.default)):
            default: str = self.default
            return default
        if not text.strip():
            raise self._wrong(given, tr("write at least a word"))
        if len(text) > limits.TEXT_LENGTH:
            raise self._wrong(given, tr("keep it under {most} characters", most=limits.TEXT_LENGTH))
        suggested = () if self.default is None else (self.default,)
        return self.wordings.meant(text, voice, suggested) if self.wordings else text

    def _read_choice(self, given: object, voice: Voice) -> tuple[str, ...]:
        for choice in self.choices if self.fewest <= 1 <= self.most else ():
            if choice.id == given:
                return (choice.id,)
        labels = {choice.id: choice.label for choice in self.choices}
        if isinstance(given, list | tuple | set | frozenset):
            typed = [id_of(item) for item in given]
        elif given is not None and identify(id_of(given), labels, voice):
            typed = [id_of(given)]
        elif means_nothing(given):
            typed = []
        else:
            typed = split_list(id_of(given), [*labels, *spellings(labels, voice)])
        ids = []
        for word in typed:
            if (id := identify(word, labels, voice)) is None:
                raise self._wrong(word, suggest(word, labels))
            ids.append(id)
        for id in Counter(ids) - Counter(self.every_copy()) if len(set(ids)) < len(ids) else ():
            raise self._wrong(given, tr("`{id}` cannot be taken that many times", id=id))
        if not self.fewest <= len(ids) <= self.most:
            repair = tr("take {count} of {ids}", count=self.how_many(), ids=listed(labels))
            raise self._wrong(given, repair)
        return tuple(ids)

    def how_many(self) -> str:
        return str(self.most) if self.fewest == self.most else f"{self.fewest}..{self.most}"


def id_of(value: object) -> str:
    """How a value is named in an answer or a draw. A way over a tile is `fork:crawl-well-east`."""
    if isinstance(value, tuple) and value:
        rest = (id_of(item).rpartition(SEPARATOR)[2] for item in value[1:])
        return "-".join([id_of(value[0]), *rest])
    if isinstance(value, str):
        return value
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


class Waiting(Exception):
    """The move cannot go on until this question is answered."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Answers:
    """A paused move's recorded answers, then a script, then a bot's or automatic ones.

    One that `is_brisk` takes the default of a `seldom` question ahead of the script. `assumed`
    has the places of such answers in the record. Those who are `always_asked` are the exception.
    """

    is_brisk = False
    always_asked: Container[str | None] = ()
    assumed: frozenset[int] = frozenset()
    reads_labels = True
    is_offhand = False  # `offhand` is worth calling
    bot: Callable[[Question], object] | None = None  # answers as a player would

    def __init__(
        self, script: Iterable[object] = (), auto: bool = False, voice: Voice = SOURCE
    ) -> None:
        self.voice = voice
        self.script: Script[object] = deque(script) if script else ()
        self.auto = auto
        self.record: list[Any] = []
        self._replayed = 0

    def rewind(self) -> None:
        self._replayed = 0

    def foregone(self, span: Span, count: int, usual: int | None) -> int | None:
        """The place of the answer among so many, if the question at `span` need not be seen.
        `usual` is that of the automatic answer, if it is known."""
        return None

    def offhand(self, who: str | None, among: Sequence[Any], is_choice: bool) -> int | None:
        """The place of the one that `who` takes, if no question need be made for it. The values
        are numbers, yes and no, or for a choice, whatever `id_of` names."""
        return None

    def answer(self, question: Question) -> Any:
        if self._replayed == len(self.record):
            self.record.append(self.decide(question))
        self._replayed += 1
        return self.record[self._replayed - 1]

    def was_assumed(self, question: Question, answer: object) -> bool:
        """Of the latest answer."""
        return (
            bool(self.assumed) and self._replayed - 1 in self.assumed and answer == question.default
        )

    def decide(self, question: Question) -> Any:
        """The answer to a question that the record has none for."""
        if (
            self.is_brisk
            and question.is_seldom
            and (question.by and question.by.id) not in self.always_asked
        ):
            self.assumed |= {len(self.record)}
            return question.default
        if self.script:
            return question.read(self.script.popleft(), self.voice)
        if self.bot:
            return question.read(self.bot(question), self.voice)
        if self.auto:
            return question.automatic()
        raise Waiting(question)
