"""`rulewright roll`.

A sum of dice and numbers is rolled as a `dice` value is, which needs neither the parser nor the
checker and so starts quickly. Anything else is run as a rule, which also explains any mistake.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random, SystemRandom
from typing import cast

import click

from rulewright.cli import options, output
from rulewright.cli.click_commands import command
from rulewright.cli.expression import RULE, Expression
from rulewright.diagnostics import Diagnostic, RulewrightError, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.runtime.chance import Chance
from rulewright.runtime.dice import total_told
from rulewright.runtime.questions import Answers
from rulewright.runtime.transaction import Failed, Run
from rulewright.syntax import dice as notation
from rulewright.syntax.normalize import fold_word

_MOST_DICE = 1_000_000  # of all the rolls together
_DICE = re.compile(r"(?i)\d*[dкд][^\s()*/+-]+")
_FACES = re.compile(r"\[.*?\]")


@dataclass(frozen=True)
class _Rolled:
    value: int | bool
    text: str
    dice: int


@command("roll", tr("Roll dice, such as 4d6kh3, with no pack."), takes_dice=True)
@click.argument("words", nargs=-1, required=True, metavar="DICE")
@options.times_flag
@options.dice_flag
@options.seed_flag
@options.pack_lang_flag
@options.json_flag
def roll(
    words: tuple[str, ...],
    times: int | None,
    dice: tuple[str, ...],
    seed: int | None,
    lang: str | None,
    as_json: bool,
) -> int:
    typed, language = Expression(words), options.language(lang)
    seed = SystemRandom().randrange(10**9) if seed is None else seed
    roller: _Formula | _Rule
    try:
        roller = _Formula(typed, seed, options.faces(dice))
    except notation.NotationError:
        roller = _Rule(typed, seed, options.faces(dice), language)
    results, count = [], 0
    with typed.placing_faults():
        for rolled in islice(roller.rolls(), times or 1):
            results.append(rolled)
            if (count := count + rolled.dice) > _MOST_DICE:
                repair = tr("roll at most {most} at once", most=_MOST_DICE)
                raise wrong_input("bad-dice", tr("this is too many dice"), repair, typed.span)
    if as_json:
        rows = [{"value": rolled.value, "text": rolled.text} for rolled in results]
        output.write_json({"results": rows, "seed": seed}, roller.unused())
    else:
        output.write("\n".join(rolled.text for rolled in results))
        output.write(tr("(seed {seed})", seed=seed), dim=True)
        output.write_diagnostics(roller.unused())
    return 0


class _Formula:
    """Raises NotationError."""

    def __init__(self, typed: Expression, seed: int, faces: list[str]) -> None:
        self._written, self._span = notation.value(fold_word(typed.text)), typed.span
        self._chance = Chance(Random(seed).random, _read(faces))

    def rolls(self) -> Iterator[_Rolled]:
        while True:
            try:
                thrown = total_told(Run({}, self._chance, Answers()), self._written, self._span)
            except Failed as failure:
                raise RulewrightError(failure.diagnostic) from None
            text = f"{self._with_faces(thrown.text)} = {thrown.value}"
            yield _Rolled(cast(int, thrown.value), text, len(thrown.faces))

    def _with_faces(self, told: str) -> str:
        """Each pool's faces beside it, where a `dice` value has them all at its end."""
        faces = iter(_FACES.findall(told))
        return _DICE.sub(lambda pool: f"{pool[0]} {next(faces)}", self._written)

    def unused(self) -> list[Diagnostic]:
        if not self._chance.dice:
            return []
        from rulewright.game.session import unused_input

        return [unused_input("dice", self._chance.dice)]


def _read(faces: list[str]) -> list[int]:
    if not faces:
        return []
    from rulewright.game.move import read_dice

    return read_dice(faces)


class _Rule:
    def __init__(
        self, typed: Expression, seed: int, faces: list[str], language: str | None
    ) -> None:
        from rulewright.cli.series import Series

        self._typed = typed
        self._series = Series(typed.rules(language), seed, None, {"dice": faces})

    def rolls(self) -> Iterator[_Rolled]:
        while (step := self._series.run(RULE, {})).status == "done":
            told = [event.text for event in step.events]
            text = "; ".join(told) or self._typed.text
            last = step.events[-1].details.get("value") if told else None
            if isinstance(step.value, bool):
                text += f" → {output.plain(step.value)}"
            elif last != step.value:
                text += f" → {step.value}"
            count = sum(len(event.details.get("dice", ())) for event in step.events)
            yield _Rolled(step.value, text, count)
        raise RulewrightError(*step.diagnostics)

    def unused(self) -> list[Diagnostic]:
        return self._series.unused()
