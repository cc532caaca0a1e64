"""The files of a new pack: a manifest, one commented move that suits its base, and a scenario."""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Callable, Iterator
from itertools import count

from packaging.version import Version

from rulewright.authoring import sample_move
from rulewright.checker.builtins import BUILTINS
from rulewright.compiler.engine import Engine
from rulewright.diagnostics import wrong_input
from rulewright.i18n.languages import matching
from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import program as p
from rulewright.ir import types
from rulewright.loading.loaded import Loaded, load_files
from rulewright.packs import schema_copies
from rulewright.packs.files import InMemory
from rulewright.packs.manifest import FORMAT
from rulewright.syntax import ast
from rulewright.syntax.normalize import fold_word
from rulewright.translation.tool_words import tool_language

_BANDS = {"strong": "10+", "weak": "7-9", "miss": "6-"}
_TO_REWRITE = "TODO"
_YAML_WORDS = ("null", "true", "false")
_NOT_IN_AN_ID = re.compile(r"""[\s./\\:,=*?"'<>|]+""")


def pack_id(folder_name: str) -> str:
    printable = "".join(letter for letter in folder_name if letter.isprintable())
    return _NOT_IN_AN_ID.sub("-", printable).strip("-") or "my-pack"


class Scaffold:
    """`say` puts a phrase into `language` if the tool speaks that. If not, what players would see
    is marked as a placeholder. Raises InputError if `base` cannot be built on."""

    def __init__(
        self,
        id: str,
        language: str,
        base: Loaded | None,
        say: Callable[[Phrase], str],
        title: str = "",
    ) -> None:
        self.id, self.language, self.base, self.say = id, language, base, say
        self.title = title or id
        self.has_placeholders = not matching(language, [tool_language(language)])
        if base and id in (pack.id for pack in base.packs):
            problem = tr("two different packs are called `{id}`", id=id)
            raise wrong_input("conflict", problem, tr("give the new folder another name"))
        if base and _NOT_IN_AN_ID.search(base.played.id):
            problem = tr("`{id}` cannot be the id of a base pack", id=base.played.id)
            repair = tr("rename it to `{name}`", name=pack_id(base.played.id))
            raise wrong_input("bad-value", problem, repair)
        words = "_".join(re.findall(r"[^\W_]+", fold_word(id).lower())) or "my"
        words = words if words.isidentifier() else f"my_{words}" if words.isascii() else "my"
        taken = _names(base)
        self.move = _free(words if "_" in words else f"{words}_move", taken)
        self.tally = _free(f"{self.move}_tally", taken)
        self.takes_turns = bool(base and _takes_turns(base.program))

    @property
    def about_placeholders(self) -> Phrase:
        return tr(
            "Each text with {mark} in it is a placeholder: write it anew in `{lang}`.",
            mark=_TO_REWRITE,
            lang=self.language,
        )

    def files(self) -> dict[str, str]:
        rules, sample = self._with_check() or self._with_own_roll()
        return {
            "pack.yaml": self._manifest(),
            "moves.rules": rules,
            "tests/moves.yaml": self._scenario(sample),
            **schema_copies.files("manifest", "scenarios"),
        }

    def bare_files(self) -> dict[str, str]:
        """For a pack whose rules come from elsewhere."""
        return {"pack.yaml": self._manifest(), **schema_copies.files("manifest")}

    def _with_check(self) -> tuple[str, sample_move.Sample] | None:
        """Of the checks that are used about as often, the one with the shortest scenario."""
        if (base := self.base) is None:
            return None
        for group in sample_move.checks(base.select()):
            if played := [(check, found) for check in group if (found := self._try(base, check))]:
                check, sample = min(played, key=lambda pair: pair[1].size)
                return self._using(check, sample.outcome), sample
        return None

    def _try(self, base: Loaded, check: p.Routine) -> sample_move.Sample | None:
        """As a move of the new pack, since a check can tell which move is rolling."""
        draft = {"pack.yaml": self._manifest(), "moves.rules": self._using(check, None)}
        loaded = load_files([InMemory(draft)], [pack.files for pack in base.packs])
        engine = Engine(loaded.select())
        move = loaded.program.routines[self.move]
        return sample_move.play(engine, sample_move.begun(loaded, engine), move)

    def _using(self, check: p.Routine, counted: str | None) -> str:
        slots = check.slots
        who = next((slot.name for slot in slots if isinstance(slot.type, types.Entity)), None)
        about = tr(
            "`uses {check}` rolls as the other moves of `{base}` do. Each `on` section says what"
            " follows from one outcome.",
            check=check.name,
            base=check.origin.pack,
        )
        lines = [*self._opening(about, "", f" uses {check.name}")]
        for outcome in check.outcomes:
            lines += [f"on {outcome}", *self._steps(outcome, who, outcome == counted, "  ")]
        return "\n".join([*lines, "end", ""])

    def _with_own_roll(self) -> tuple[str, sample_move.Sample]:
        who, parameters, arguments = None, "bonus: int = 0", {}
        if self.takes_turns:
            who = "active"
        elif self.base:
            cells = sample_move.begun(self.base, Engine(self.base.select()))
            if (slot := sample_move.actor(self.base.program, cells)) and slot.name != "bonus":
                who, arguments = slot.name, {slot.name: sample_move.entities(cells, slot)[0]}
                asked = self._quoted(tr("Who acts?"))
                parameters = f"{who} {asked}: {types.spelling(slot.type)}, {parameters}"
        about = tr("`match` rolls two dice, adds the bonus, and takes the `case` that fits.")
        labels = {"strong": tr("Strong hit"), "weak": tr("Weak hit"), "miss": tr("Miss")}
        lines = [*self._opening(about, f" ({parameters})"), "  match 2d6 + bonus"]
        for outcome, band in _BANDS.items():
            lines += [f"  case {band}", f"    outcome {outcome} {self._quoted(labels[outcome])}"]
            lines += self._steps(outcome, who, outcome == "strong", "    ")
        sample = sample_move.Sample("strong", arguments, [5, 5], [], [])
        return "\n".join([*lines, "  end", "end", ""]), sample

    def _opening(self, about: Phrase, parameters: str, uses: str = "") -> Iterator[str]:
        if self.has_placeholders:
            yield from self._comment(self.about_placeholders)
            yield ""
        yield from self._comment(tr("A `state` is something that the game keeps track of."))
        yield f"state {self.tally} {self._quoted(tr('Tally'))}: 0.. = 0\n"
        yield from self._comment(tr("A move is something that a player does."))
        yield from self._comment(about)
        if self.takes_turns:
            turns = tr(
                "With `by active` it is made on a player's turn. `next_turn()` would end that."
            )
            yield from self._comment(turns)
        by = " by active" * self.takes_turns
        yield f"move {self.move} {self._quoted(tr('Try your luck'))}{parameters}{by}{uses}"
        yield f"  when {self._quoted(tr('you leave it to chance'))}"
        if self.takes_turns:
            yield "  limit 1 per turn_start"

    def _steps(self, outcome: str, who: str | None, counts: bool, indent: str) -> Iterator[str]:
        text = self._quoted(tr("Write here what happens on `{outcome}`.", outcome=outcome))
        yield f'{indent}say "{{{who}}}: {text[1:]}' if who else f"{indent}say {text}"
        if counts:
            yield f"{indent}{self.tally} += 1"

    def _manifest(self) -> str:
        id = _yaml(self.id)
        lines = [schema_copies.comment("manifest"), f"format: {FORMAT}", f"id: {id}"]
        lines += [
            "version: 0.1.0",
            f"title: {_yaml(self.title)}",
            f"language: {_yaml(self.language)}",
        ]
        if self.base:
            base = self.base.played.manifest
            about = tr("The pack that this one builds on, and the versions that fit.")
            lines += self._comment(about)
            lines += ["extends:", f"  {_yaml(base.id)}: {_yaml(_versions(base.version))}"]
        return "\n".join([*lines, ""])

    def _scenario(self, sample: sample_move.Sample) -> str:
        about = tr("A scenario fixes the dice and the answers, and says what must follow.")
        name = self.say(tr("`{outcome}` adds one to the tally", outcome=sample.outcome))
        given = {
            "with": sample.arguments,
            "dice": sample.dice,
            "draws": sample.draws,
            "answers": sample.answers,
        }
        lines = [
            schema_copies.comment("scenarios", root="../"),
            *self._comment(about),
            "scenarios:",
            f"  - name: {_yaml(name)}",
            "    steps:",
            f"      - run: {_yaml(self.move)}",
            *(f"        {key}: {_yaml(value)}" for key, value in given.items() if value),
            "        expect:",
            f"          outcome: {_yaml(sample.outcome)}",
            f"          state: {_yaml({self.tally: 1})}",
        ]
        return "\n".join([*lines, ""])

    def _comment(self, text: Phrase) -> list[str]:
        return [f"# {line}" for line in textwrap.wrap(self.say(text), 66, break_on_hyphens=False)]

    def _quoted(self, text: Phrase) -> str:
        words = [*[_TO_REWRITE] * self.has_placeholders, *self.say(text).split()]
        return '"' + re.sub(r'[\\"{}#]', r"\\\g<0>", " ".join(words)) + '"'


def _takes_turns(program: p.Program) -> bool:
    """Whether the game has players, and has left them the built-in words."""
    active = program.course.states.get("active")
    return bool(active and active.name == "active" and "turn_start" in program.course.events)


def _names(base: Loaded | None) -> set[str]:
    """Every word that the base's rules use, so that a new name neither clashes nor is hidden."""
    units = base.program.units.values() if base else ()
    nodes = (node for unit in units for node in unit.nodes())
    return {*BUILTINS, "this_move", "this_card", *(n.id for n in nodes if isinstance(n, ast.Name))}


def _free(name: str, taken: set[str]) -> str:
    numbered = (f"{name}_{number}" for number in count(2))
    return name if name not in taken else next(n for n in numbered if n not in taken)


def _versions(version: str | None) -> str:
    """From this version up to the next that may break things."""
    if version is None:
        return "any"
    now = Version(version)
    following = str(now.major + 1) if now.major else f"0.{now.minor + 1}"
    return f">={now.public}, <{f'{now.epoch}!' if now.epoch else ''}{following}"


def _yaml(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return str(value)
        case dict():
            return "{" + ", ".join(f"{_yaml(k)}: {_yaml(v)}" for k, v in value.items()) + "}"
        case tuple() if len(value) == 1:
            return _yaml(value[0])
        case tuple() | list():
            return f"[{', '.join(map(_yaml, value))}]"
    text = str(value)
    is_plain = re.fullmatch(r"[^\W\d][\w-]*", text) and text.lower() not in _YAML_WORDS
    return text if is_plain else json.dumps(text, ensure_ascii=False)
