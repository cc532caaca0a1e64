"""What Tab proposes at the table. Anything can be found by its id or by a word of its label."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from rulewright.cli import output
from rulewright.cli.play import parse_line
from rulewright.cli.play.keyboard import Proposal
from rulewright.cli.play.screen import Screen
from rulewright.game import suggestions
from rulewright.game.steps import Question
from rulewright.runtime.parse_input import folded_name

_COMMA = re.compile("[,，、]")


def among(begun: str, labels: Mapping[str, str], *, by_id: bool = False) -> Iterator[Proposal]:
    """Those that start with what is typed come first. A label is proposed unless the id is what
    is being typed, or the label could not be read back."""
    begun = begun.lstrip()
    wanted, texts = folded_name(begun), [folded_name(label) for label in labels.values()]
    first, later = [], []
    for (id, label), text in zip(labels.items(), texts, strict=True):
        is_fit = texts.count(text) == 1 and not re.search('[,，、=＝"«“「]', label)
        is_fit = is_fit and not by_id and output.one_line(label) == label and not label.isdigit()
        proposal = Proposal(label, len(begun), id) if is_fit else Proposal(id, len(begun), label)
        if text.startswith(wanted):
            first.append(proposal)
        elif folded_name(id).startswith(wanted):
            first.append(Proposal(id, len(begun), label))
        elif wanted in text or wanted in folded_name(id):
            later.append(proposal)
    yield from first or later


def answers(begun: str, question: Question) -> Iterator[Proposal]:
    last = _COMMA.split(begun)[-1] if question.most > 1 else begun
    return among(last, parse_line.labels_of(question.options))


def arguments(taken: Sequence[suggestions.Argument], rest: str) -> Iterator[Proposal]:
    """`rest` is what follows the move's name."""
    wanted = {found.name: found for found in taken}
    words = parse_line.words_of(rest)
    begun = "" if not words or rest[-1].isspace() else words.pop()
    given = [pair[0] for pair in map(parse_line.named, words) if pair]
    if pair := parse_line.named(begun):
        options = wanted[pair[0]].options if pair[0] in wanted else []
        yield from among(_COMMA.split(pair[1])[-1], parse_line.labels_of(options), by_id=True)
        return
    values: list[Proposal] = []
    if not given and len(words) < len(wanted):
        options = list(wanted.values())[len(words)].options
        values += among(_COMMA.split(begun)[-1], parse_line.labels_of(options), by_id=True)
    yield from values
    bare = next((at for at, word in enumerate(words) if parse_line.named(word)), len(words))
    left = list(wanted.values())[bare:]
    names = {f"{found.name}=": found.label for found in left if found.name not in given}
    for found in among(begun, names, by_id=True):
        if not values or found.text.startswith(begun):
            yield found


def correction(screen: Screen, rest: str) -> Iterator[Proposal]:
    path, *value = re.split(r"\s+", rest.lstrip(), maxsplit=1)
    game = screen.game
    if not screen.sees(path if value else path.rpartition(".")[0]):
        return iter(())
    if value:
        options = suggestions.values_at(game.session, path)
        return among(_COMMA.split(value[0])[-1], parse_line.labels_of(options), by_id=True)
    before, _, begun = path.rpartition(".")
    parts = suggestions.parts_of(game.session, before)
    return among(begun, parse_line.labels_of(parts), by_id=True)


def words(begun: str, known: Sequence[str]) -> Iterator[Proposal]:
    return among(begun, dict.fromkeys(known, ""), by_id=True)
