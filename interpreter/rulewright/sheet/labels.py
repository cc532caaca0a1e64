"""What to call the things that a pack declares."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.i18n.collation import sort_key
from rulewright.i18n.languages import guess_language
from rulewright.i18n.phrase import Joined, Named, Phrase, Shown, tr
from rulewright.i18n.voice import Voice
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.value import Value
from rulewright.sheet import notation
from rulewright.sheet.flow import Flow, Footprint

BLANK = "…"
LONGEST = 110  # characters; a longer formula is no handout's
# Of a body: what is crowded, its rolls, the words for the names that it changes, and its `let`s.
Survey = tuple[set[object], int, dict[str, str | None], set[str]]


class Labels:
    """The words for one choice of modules. A label that is a `str` is only an id."""

    def __init__(self, flow: Flow, voice: Voice, language: str, source: str) -> None:
        self.flow = flow
        self.selection = flow.selection
        self.program = flow.selection.program
        self.depth = 0  # of the formula that is being put into words
        self.voice = voice
        self.language = language
        self._source = source
        self._wide = language.split("-")[0] in ("ja", "zh")
        self.surveys: dict[tuple[int, ...], Survey] = {}  # by the ids of its statements
        self.notation: set[str] = set()  # the marks of dice that have been put into words

    def say(self, shown: Shown) -> str:
        return self.voice.say(shown, self.language)

    def sort_key(self, words: str) -> tuple[str, ...]:
        return sort_key(words, self.language)

    def title(self, label: Shown) -> str:
        """For what must have a name: without a label, its id is spelt as words."""
        if isinstance(label, Named):
            return self.title(label.label)
        words = self.say(label)
        return capital(words.replace("_", " ")) if isinstance(label, str) else words

    def name_of(self, declared: p.Declared) -> str:
        """The title of the version in force."""
        return self.title(self.selection.label(declared))

    def written(self, label: Shown, source: str = "") -> str | None:
        """The label; else the id, if it can be a word of the sheet's language. Only for what a
        line can do without: a formula or a change needs the `title`. `source` is the language of
        the id's own pack, where that is known."""
        if not isinstance(label, str) or self.say(label) != label:
            return None if label is None else self.title(label)
        source = source or self._source
        native = guess_language(label) == self.language.split("-")[0] == source.split("-")[0]
        return self.title(label) if native else None

    def noun(self, label: Shown) -> str | None:
        """The label, unless it is worded as a question."""
        words = self.say(label) if isinstance(label, Phrase) else ""
        return words if words and not is_question(words) else None

    def kind(self, type: types.Type) -> str | None:
        """What one value of a type is called, or the items of a list."""
        match type := types.element(type):
            case types.Enum() if entity := self.program.enums[type.name].entity:
                is_preset = type == types.presets_of(entity)
                return self.say(tr("profile") if is_preset else tr("ability"))
            case types.Entity() | types.Enum():
                return self.title(self.program.values[type.name].label)
            case types.Card():
                return self.say(tr("card"))
        return None

    def constant(self, type: types.Type, value: Value) -> str | None:
        if value is None or value == ():
            return None
        match type := types.present(type):
            case types.List() if isinstance(value, tuple):
                items = tuple(self.constant(type.item, item) for item in value)
                return self.say(items) if all(items) else None
            case types.Card() if isinstance(value, str):
                versions = self.program.decks[type.name].cards[value].versions
                candidates = (self.selection.top(versions), *versions)
                faces = (v.faces[value] for v in candidates if value in v.faces)
                return next((self.title(face.label) for face in faces), None)
            case types.Entity() | types.Spot():
                return None
            case types.Int() if isinstance(value, int):
                return number(value)
            case types.Enum() if isinstance(value, str):
                member = self.program.enums[type.name].members.get(value)
                return self.title(self.selection.label(member) if member else value)
            case types.Outcome() if isinstance(value, str):
                return self.title(self.selection.outcome_label(type.name, value))
            case types.DICE if isinstance(value, str):
                self.notation.update(notation.marks_in(value))
                return value
        shown = self.program.show_constant(type, value)
        return self.title(shown) if isinstance(shown, Named) else self.say(shown)

    def members(self, kind: types.Enum) -> dict[str, str]:
        """The values that are in play, in order, by id."""
        members = self.program.enums[kind.name].members.items()
        return {id: self.name_of(x) for id, x in members if self.selection.has(x)}

    def field(self, declared: typed.Field) -> str | None:
        """What a state or field is called in this game, if players see it."""
        field = self.selection.field(declared)
        return None if field.hidden else self.title(field.label)

    def changed(self, footprint: Footprint) -> tuple[str, ...]:
        """The states, fields, kinds of entity and decks in it that players see."""
        fields = (x for x in footprint.writes if isinstance(x, typed.Field) and not x.is_built_in)
        kinds = (
            x for x in footprint.handles if isinstance(x, types.Entity | types.Card | types.Deck)
        )
        things = {self.title(self.program.values[kind.name].label) for kind in kinds}
        return tuple(sorted(things.union(filter(None, map(self.field, fields))), key=self.sort_key))

    def joined(self, parts: Sequence[str]) -> str:
        """As in "a, b and c"."""
        *first, last = parts
        return self.say(tr("{a} and {b}", a=tuple(first), b=last)) if first else last

    def built_in(self, node: typed.Expr | None) -> str | None:
        """`active`, `turn` and so on, if it reads a state that keeps track of the turns."""
        field = node.field if isinstance(node, typed.Stored) else None
        return next((word for word, it in self.program.course.states.items() if it is field), None)

    def course_word(self, word: str) -> str | None:
        """For a built-in state, the `players`, or their `size`. A yes or no has none."""
        words = {
            "active": tr("the active player"),
            "turn": tr("the number of the turn"),
            "winners": tr("the winners"),
            "eliminated": tr("the players who are out"),
            "players": tr("the players still in") if self.flow.eliminates else tr("the players"),
            "size": tr("the number of players still in")
            if self.flow.eliminates
            else tr("the number of players"),
        }
        return self.say(words[word]) if word in words else None

    def pile(self, node: typed.Pile) -> str | None:
        deck = self.title(self.program.decks[node.deck].label)
        if node.which == "discards":
            return self.say(tr("the “{deck}” discards", deck=deck))
        return self.say(tr("the “{deck}” pile", deck=deck)) if node.which == "pile" else None

    def event(self, event: p.Event) -> Shown:
        """Its label, or else its `about`. A built-in one has the sheet's own words."""
        if event not in self.program.course.events.values():
            if event.about and not isinstance(event.label, Phrase):
                return Joined((self.say(event.about[0]).rstrip(".。"),))
            return event.label
        return tr("Setting up") if event.name == "game_start" else tr("The start of a turn")

    def ability(self, holders: typed.Holders) -> str:
        return self.name_of(self.program.abilities[holders.ability])

    def module(self, name: str | None) -> str:
        return self.title(self.program.modules[name].label) if name else ""

    def source(self, origin: typed.Origin) -> str:
        """The module, or else the pack."""
        pack = self.program.units[origin.pack]
        return self.module(origin.module) or self.say(pack.title or origin.pack)

    def pair(self, name: str, value: str) -> str:
        return f"{name}：{value}" if self._wide else f"{name}: {value}"

    def quoted(self, words: str) -> str:
        marks = {"ja": "「」", "ru": "«»"}.get(self.language.split("-")[0], "“”")
        return marks[0] + words + marks[1]

    def aside(self, name: str, details: list[str]) -> str:
        if not details:
            return name
        if self._wide:
            return f"{name}（{self.say(tuple(details))}）"
        return f"{name} ({self.say(tuple(details))})"


def is_question(words: str) -> bool:
    return "?" in words or "？" in words


def capital(words: str) -> str:
    at = 2 if words.startswith("[") else 1
    return words[:at].upper() + words[at:]


def number(value: int) -> str:
    return str(value).replace("-", "−")


def band(low: int | None, high: int | None) -> str:
    if low is None:
        return "" if high is None else f"{number(high)}−"
    if high is None:
        return f"{number(low)}+"
    return number(low) if low == high else f"{number(low)}{'…' if low < 0 else '–'}{number(high)}"
