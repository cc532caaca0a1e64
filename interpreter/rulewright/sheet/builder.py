"""Gathering a sheet from a pack's declarations."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from statistics import mode

from rulewright.game.rules import Rules
from rulewright.game.ruleset import language_chain
from rulewright.i18n.phrase import TOOL, Message, Shown, tr
from rulewright.i18n.voice import Voice
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.selection import Selection
from rulewright.loading.programs import about_pack
from rulewright.sheet import course, notation, profiles, routines
from rulewright.sheet.amendments import amendments
from rulewright.sheet.cards import card, paragraph_fields, shapes, tile
from rulewright.sheet.flow import Flow
from rulewright.sheet.labels import Labels
from rulewright.sheet.model import (
    ABILITIES,
    Deck,
    Group,
    Line,
    Module,
    Move,
    Profile,
    Record,
    Sheet,
    Table,
)
from rulewright.sheet.procedures import borrowed, mentioned, procedure
from rulewright.sheet.records import track
from rulewright.sheet.statements import Statements, facts
from rulewright.sheet.steps import Telling
from rulewright.sheet.tables import tables
from rulewright.sheet.tidying import tidy
from rulewright.state.view import shown
from rulewright.translation.display import Translated

_TURN = "!active"  # among the roles
_Written = p.Declared | p.Version | p.Part | p.Removal | typed.Field


def build(
    rules: Rules,
    *,
    lang: str | None = None,
    whole_box: bool = False,
    homebrew: Collection[str] = (),
) -> Sheet:
    """The sheet of the game that `rules` plays, or only of what the `homebrew` packs do to it.

    With `whole_box`, it also has what the modules that are off would add. The sheet's own words
    are in `lang`, else in the language that most of the pack's text is shown in.
    """
    return _Builder(rules, lang, whole_box, homebrew).sheet()


def piece(
    rules: Rules, lang: str, declared: p.Declared
) -> Move | Table | Profile | Deck | Module | None:
    """One thing as the sheet of the whole box tells it, without the cost of the rest."""
    builder = _Builder(rules, lang, True, ())
    if isinstance(declared, p.Module):
        return builder.module(declared)
    if not builder.has(declared):
        return None
    labels = builder.labels_in(declared.origin.module)
    match declared:
        case p.Deck():
            return builder.deck(declared)
        case p.Preset():
            return profiles.preset(labels, declared)
        case p.Ability():
            return profiles.Abilities(labels).profile(declared, builder.holders(declared))
        case p.Routine(kind="table"):
            return next(tables(labels, declared))
        case p.Routine() if declared.kind == "move" or declared.outcomes:
            return builder.describe(declared)
        case p.Routine():
            return procedure(labels, declared) or builder.describe(declared)
    return None


def tool_words(rules: Rules) -> set[str]:
    """The tool's own messages that the sheet of the whole box has."""
    _Builder(rules, None, True, (), listener := _Listener()).sheet()
    return {message.source for message in listener.heard if message.pack == TOOL}


class _Listener(Voice):
    def __init__(self) -> None:
        self.heard: set[Message] = set()

    def wording(self, message: Message) -> Message:
        self.heard.add(message)
        return message


class _Builder:
    def __init__(
        self,
        rules: Rules,
        lang: str | None,
        whole_box: bool,
        homebrew: Collection[str],
        voice: Voice | None = None,
    ) -> None:
        self.selection = rules.engine.selection
        self.program = self.selection.program
        loaded = rules.loaded
        self.packs = [pack for pack in loaded.packs if pack.id in homebrew] or [loaded.played]
        self.homebrew = homebrew
        self.engine, self.cells = rules.engine, rules.start.cells
        self.whole_box = whole_box
        texts = self.program.texts.values()
        self.source = mode([text.language for text in texts] or ["en"])
        self.language = mode([rules.voice.wording(text).language for text in texts] or ["en"])
        words = rules.voice.words if isinstance(rules.voice, Translated) else {}
        self.voice = voice or Translated(words, language_chain(lang) if lang else self.language)
        self._labels: dict[frozenset[str], Labels] = {}
        self.labels = self.labels_in(None)

    def labels_in(self, module: str | None) -> Labels:
        """What is in a module that is off is told as if that module were on."""
        on = self.selection.modules | self.program.needed_by(module)
        if on not in self._labels:
            same = on == self.selection.modules
            flow = Flow(self.selection if same else Selection(self.program, on), facts)
            self._labels[on] = Labels(flow, self.voice, self.language, self.source)
        return self._labels[on]

    def prints(self, origin: typed.Origin) -> bool:
        if self.selection.is_on(origin):
            return True
        module = self.program.modules.get(origin.module or "")
        return self.whole_box and module is not None and module not in self.selection.removed

    def has(self, declared: p.Declared) -> bool:
        origin = declared.origin
        return self.prints(origin) and self.labels_in(origin.module).selection.has(declared)

    def is_own(self, *parts: _Written) -> bool:
        """Whether any of them is what this sheet is about."""
        own = (it.origin for it in parts if it.origin.pack in self.homebrew)
        return not self.homebrew or any(map(self.prints, own))

    def sheet(self) -> Sheet:
        say, labels = self.labels.say, self.labels
        groups = tuple(self.groups())
        own_checks = filter(self.is_own, self.routines("check"))
        checks = tuple(self.describe(each) for each in own_checks if each.outcomes)
        kept = [m for m in self.program.modules.values() if m not in self.selection.removed]
        modules = tuple(map(self.module, filter(self.is_own, kept)))
        decks = tuple(self.deck(deck) for deck in self.program.decks.values() if self.has(deck))
        cards = [card for deck in decks for card in (*deck.cards, *(t.card for t in deck.tiles))]
        rolled = tuple(
            table
            for each in self.routines("table")
            if self.is_own(*each.versions, *each.extensions)
            for table in tables(self.labels_in(each.origin.module), each)
        )
        presets = tuple(
            profiles.preset(self.labels_in(each.origin.module), each)
            for each in self.program.presets.values()
            if self.has(each) and self.is_own(*_parts(each))
        )
        abilities, changes = tuple(self.abilities()), tuple(self.changes())
        events = list(self.events())
        starts = [it for it in events if it.id in course.starts(self.program)]
        moves = [move for group in groups for move in group.moves]
        before: list[course.Piece] = [*moves, *starts, *checks]
        after: list[course.Piece] = [*rolled, *abilities, *modules, *cards, *changes]
        others = [it for it in events if it not in starts]
        everything = not groups and not self.homebrew
        procedures, borrowed = self.procedures([*before, *others, *after], everything)
        procedures = tuple(
            sorted([*others, *procedures], key=lambda it: self.labels.sort_key(it.label))
        )
        zones = [x for x in self.program.all_fields() if x.is_zone and self.prints(x.origin)]
        if self.homebrew:
            opening = (*starts, *course.zones(labels, list(filter(self.is_own, zones))))
            ending: tuple[Move, ...] = ()
        else:
            opening = course.opening(labels, starts, zones)
            ending = course.ending(labels, [*before, *procedures, *after])
        records, manifest = tuple(self.records()), self.packs[0].manifest
        marks = set[str]().union(*(labels.notation for labels in self._labels.values()))
        summary = tr(
            "A summary made from the rules. It leaves out bookkeeping, and “…” stands for more"
            " that only the full rules give. A number never leaves its range."
        )
        if self.homebrew:
            base = labels.source(typed.Origin(next(iter(self.program.units))))
            summary = tr("Only what this adds to “{game}”, or changes there.", game=base)
        headings = {
            "contents": tr("Contents"),
            "summary": summary,
            "changes": tr("Changes to the game"),
            "borrowed": tr("From the base game"),
            "opening": tr("How to play"),
            "ending": tr("The end of the game"),
            "checks": tr("Checks"),
            "procedures": tr("Procedures"),
            "tables": tr("Tables"),
            "rolling": tr(
                "Roll any dice or table in [brackets]. A total past either end of a table takes"
                " the nearest row."
            ),
            "presets": tr("Profiles"),
            "abilities": tr("Abilities"),
            "notation": tr("Reading the dice"),
            "records": tr("What to keep track of"),
            "modules": tr("Modules"),
            "decks": tr("Decks"),
            "cards": tr("Cards to cut out"),
            "tiles": tr("Tiles to cut out"),
            "cutting": tr("Print at 100% and cut along the dashed lines."),
            "folding": tr("Fold a double card down the middle."),
            "placeholders": tr("Not printed, since any spare card will do:"),
            "key": tr("Key to the tiles"),
            "side": tr("A side. Sides with the same mark fit together."),
            "path": tr("A path"),
            "spot": tr("A spot, with what is there"),
            "bare": tr("A spot with nothing on it"),
            "start": tr("A start: its frame is double"),
        }
        return Sheet(
            " + ".join(say(about_pack(it, it.manifest.title)) for it in self.packs),
            "" if self.packs[1:] else manifest.version or "",
            " ".join(
                say(about_pack(it, words))
                for it in self.packs
                if (words := it.manifest.description)
            ),
            self.language,
            {id: say(words) for id, words in headings.items()},
            groups,
            checks,
            procedures,
            records,
            modules,
            tuple(deck for deck in decks if deck.size),
            rolled,
            presets,
            abilities,
            tuple((example, say(meaning)) for example, meaning in notation.key(marks)),
            "" if self.homebrew else course.players(labels),
            opening,
            ending,
            bool(self.homebrew),
            changes,
            borrowed,
        )

    def abilities(self) -> Iterator[Profile]:
        parts = cache(profiles.Abilities)
        for ability in filter(self.has, self.program.abilities.values()):
            if self.is_own(*_parts(ability)):
                labels = self.labels_in(ability.origin.module)
                yield parts(labels).profile(ability, self.holders(ability))

    def holders(self, ability: p.Ability) -> tuple[Shown, ...]:
        """Those who are known to have it on the sample table."""
        lists = self.program.entities[ability.entity].ability_lists
        return tuple(
            shown(self.engine, self.cells, types.Entity(ability.entity), id)
            for id in self.cells.get(ability.entity, ())
            if any(
                ability.name in self.cells.get(f"{id}.{it.name}", ())
                for it in lists
                if it.seen_by is None
            )
        )

    def routines(self, kind: str) -> list[p.Routine]:
        return [r for r in self.program.routines.values() if r.kind == kind and self.has(r)]

    def describe(self, routine: p.Routine) -> Move:
        return routines.describe(Statements(self.labels_in(routine.origin.module)), routine)

    def groups(self) -> Iterator[Group]:
        """A turn's moves, anyone's, then each role's. Rolls and triggers lead; modules' follow."""
        by_role: dict[str | None, list[tuple[tuple[int, bool, bool], Move]]] = {_TURN: [], None: []}
        order = [None, *self.program.modules]
        for routine in filter(self.is_own, self.routines("move")):
            version = self.labels_in(routine.origin.module).selection.top(routine.versions)
            rank = order.index(routine.origin.module), version.check is None, not version.when
            by = _TURN if version.by_active else version.by
            by_role.setdefault(by, []).append((rank, self.describe(routine)))
        for role, found in by_role.items():
            title, about = tr("Moves"), None
            if role == _TURN:
                title = tr("On your turn")
                about = tr(
                    "Make these moves one at a time, until the turn passes or the game ends."
                )
            elif role:
                title = tr("{role} moves", role=self.labels.title(self.program.values[role].label))
            elif by_role[_TURN]:
                title, about = (
                    tr("The table's moves"),
                    tr("These are no part of a turn. They are for whoever runs the game."),
                )
            if moves := tuple(move for _, move in sorted(found, key=lambda x: x[0])):
                yield Group(self.labels.say(title), moves, self.labels.say(about) if about else "")

    def procedures(
        self, pieces: list[course.Piece], everything: bool
    ) -> tuple[tuple[Move, ...], tuple[Move, ...]]:
        """The rules that the `pieces` lead to, and those that have a hook. Then, for a homebrew,
        what it names of the base game."""
        rules = {it.name: it for it in self.routines("rule")}
        rules |= {it.name: it for it in self.routines("check") if not it.outcomes}
        tops = {name: self.selection.top(it.versions) for name, it in rules.items()}
        terms = {name: self.labels.title(it.label) for name, it in tops.items() if it.about}
        pending = [name for it in pieces for name in mentioned(course.lines_of(it), terms)]
        for name, rule in rules.items():
            selection = self.labels_in(rule.origin.module).selection
            is_wanted = (everything or selection.hooks(rule)) and not rule.hidden
            pending += [name] if is_wanted and self.is_own(rule) else []
        found, named, seen = [], [], {it.id for it in pieces if isinstance(it, Move | Table)}
        for name in pending:
            routine = self.program.routines.get(name)
            if routine is None or name in seen or not self.has(routine):
                continue
            seen.add(name)
            labels = self.labels_in(routine.origin.module)
            move = procedure(labels, routine) if name in rules else self.describe(routine)
            if not move:
                continue
            if self.is_own(routine):
                found.append(move)
                pending += mentioned(move.lines, terms)
            elif brief := borrowed(move):
                named.append(brief)
        return tuple(found), tuple(sorted(named, key=lambda move: self.labels.sort_key(move.label)))

    def changes(self) -> Iterator[Move]:
        """What a homebrew does to the base game's rules. Its own modules tell their own."""
        if not self.homebrew:
            return
        for routine in self.program.routines.values():
            if self.is_own(routine) or routine.kind == "table" or not self.has(routine):
                continue
            if lines := tuple(self.changes_to(routine)):
                version = self.labels_in(routine.origin.module).selection.top(routine.versions)
                anew = self.describe(routine) if self.is_own(version) else Move("", "")
                label = self.labels.title(version.label)
                if self.is_own(version):
                    label = self.labels.say(tr("{label}, rewritten", label=label))
                yield replace(anew, id=f"changed-{routine.name}", label=label, lines=lines)
        removals = (it for it in self.selection.removed.values() if self.is_own(it))
        if gone := tuple(Line("step", self.labels.title(it.target.label)) for it in removals):
            yield Move("of-removals", self.labels.say(tr("No longer in the game")), gone)

    def changes_to(self, routine: p.Routine) -> Iterator[Line]:
        origins = dict.fromkeys(it.origin for it in routine.parts if self.is_own(it))
        for origin in origins:
            if not (origin.module and self.is_own(self.program.modules[origin.module])):
                labels = self.labels_in(origin.module or routine.origin.module)
                for line in tidy(amendments(labels, routine, {origin}, headed=False), labels):
                    yield replace(line, by=labels.module(origin.module) or line.by)

    def events(self, module: str | None = None) -> Iterator[Move]:
        """What happens upon each event, outside any module or in one."""
        labels = self.labels_in(module)
        for event in self.program.events.values():
            handlers = [it for it in event.handlers if not profiles.holders_of(it[1])]
            if self.homebrew:
                handlers = [it for it in handlers if it[0].pack in self.homebrew]
            is_built_in = event in self.program.course.events.values()
            telling, lines = Telling(is_setup=is_built_in and event.name == "game_start"), []
            is_yours = is_built_in and not telling.is_setup
            for block in (block for origin, block in handlers if origin.module == module):
                steps = Statements(labels, telling)
                steps.survey(block)
                if is_yours:
                    steps.terms.begin_turn()
                lines += steps.block(block)
                is_yours = steps.terms.is_yours
            if module is None:
                lines += self.upon_in_modules(event, [origin for origin, _ in handlers])
                lines += [] if self.homebrew else _abilities_upon(labels, event)
            if lines:
                label = labels.title(labels.event(event))
                about = tuple(it for it in map(labels.say, event.about) if not it.startswith(label))
                yield Move(f"upon-{event.name}", label, tidy(lines, labels), about=about)

    def upon_in_modules(self, event: p.Event, origins: list[typed.Origin]) -> Iterator[Line]:
        """A link to each module that has a handler. One that is not on the sheet is told here."""
        for name in dict.fromkeys(it.module for it in origins if self.prints(it)):
            if name is None:
                continue
            label = self.labels.module(name)
            if self.is_own(self.program.modules[name]):
                words = tr("With the module “{label}”, more happens.", label=label)
                yield Line("gap", self.labels.say(words), rule=f"module-{name}")
            else:
                told = (it for it in self.events(name) if it.id == f"upon-{event.name}")
                yield from (Line("hook", "", it.lines, by=label) for it in told)

    def records(self) -> Iterator[Record]:
        """What is written down for the whole game, and for each entity of a kind."""
        labels, holders = self.labels, self.program.entities.values()
        table = labels.say(tr("The table")), self.program.states
        for label, fields in (table, *((labels.title(x.label), x.fields) for x in holders)):
            own = [
                (self.labels_in(x.origin.module), x)
                for x in fields.values()
                if self.prints(x.origin) and not (x.is_zone or x.is_built_in)
                if self.is_own(x, *x.versions)
            ]
            if shown := [track(at, x) for at, x in own if not at.selection.field(x).hidden]:
                yield Record(label, tuple(shown))

    def module(self, module: p.Module) -> Module:
        labels, name = self.labels, module.name
        own = [r for r in self.program.routines.values() if r not in self.selection.removed]
        changed = [
            r.label
            for r in own
            if r.kind == "table" and r.origin.module != name
            if any(part.origin.module == name for part in r.parts)
        ]
        presets, abilities = self.program.presets.values(), self.program.abilities.values()
        profiled: list[p.Preset | p.Ability] = [*presets, *abilities]
        changed += [
            x.label
            for x in profiled
            if x.origin.module != name and any(it.origin.module == name for it in _parts(x))
        ]
        changed += [
            x.label
            for x in self.program.all_fields()
            if not x.hidden and any(it.origin.module == name for it in x.versions[1:])
        ]
        decks = self.program.decks.values()
        lists = [
            (tr("Needs"), [self.program.modules[other].label for other in module.needs]),
            (tr("Not with"), [self.program.modules[other].label for other in module.excludes]),
            (tr("Moves"), [r.label for r in own if r.kind == "move" and r.origin.module == name]),
            (tr("Decks"), [d.label for d in decks if _adds_to(d, name)]),
            (tr("Tables"), [r.label for r in own if r.kind == "table" and r.origin.module == name]),
            (tr("Profiles"), [x.label for x in presets if x.origin.module == name]),
            (tr("Abilities"), [x.label for x in abilities if x.origin.module == name]),
            (tr("Changes"), changed),
        ]
        on = name in self.selection.modules
        return Module(
            name,
            labels.title(module.label),
            on,
            labels.say(tr("in play") if on else tr("optional")),
            tuple(map(labels.say, module.about)),
            tuple((labels.say(h), " · ".join(map(labels.title, x))) for h, x in lists if x),
            (*self.amendments(name), *(Line("menu", x.label, x.lines) for x in self.events(name))),
        )

    def amendments(self, module: str) -> tuple[Line, ...]:
        labels, lines = self.labels_in(module), []
        for routine in filter(labels.selection.has, self.program.routines.values()):
            if routine.kind != "table" and routine.origin.module != module:
                origins = {it.origin for it in routine.parts if it.origin.module == module}
                lines += amendments(labels, routine, origins, headed=True)
        return tidy(lines, labels)

    def deck(self, deck: p.Deck) -> Deck:
        cards, tiles, known = [], [], shapes(deck)
        for module in dict.fromkeys(each.origin.module for each in deck.cards.values()):
            labels = self.labels_in(module)
            paragraphs = paragraph_fields(labels, deck)
            for id, face in labels.selection.faces(deck.name).items():
                each = deck.cards[id]
                if each.origin.module != module or not self.has(each):
                    continue
                if not self.is_own(*each.parts):
                    continue
                front = card(labels, deck, id, face, paragraphs)
                if face.version.layout:
                    tiles.append(tile(labels, deck, front, face, known))
                else:
                    cards.append(front)
        labels = self.labels
        return Deck(
            deck.name,
            labels.title(deck.label),
            labels.module(deck.origin.module),
            tuple(map(labels.say, deck.about)),
            tuple(cards),
            tuple(tiles),
        )


def _abilities_upon(labels: Labels, event: p.Event) -> list[Line]:
    """They are told under their own names."""
    selection = labels.selection
    held = (
        profiles.holders_of(block) for origin, block in event.handlers if selection.is_on(origin)
    )
    acting = tuple(dict.fromkeys(labels.ability(x) for x in held if x and selection.is_in_force(x)))
    ending = tuple(labels.name_of(x) for x in labels.flow.lasting(event.name))
    told = [
        (acting, tr("These abilities act now, if anyone has them: {things}", things=acting)),
        (ending, tr("Count down these abilities: {things}", things=ending)),
    ]
    return [Line("hook", labels.say(words), rule=ABILITIES) for names, words in told if names]


def _parts(declared: p.Preset | p.Ability) -> list[p.Version]:
    return [*declared.versions, *declared.extensions]


def _adds_to(deck: p.Deck, module: str) -> bool:
    return any(each.origin.module == module for each in (deck, *deck.cards.values()))
