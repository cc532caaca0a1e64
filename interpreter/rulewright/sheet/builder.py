"""Gathering a sheet from a pack's declarations."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from statistics import mode

from rulewright.game.rules import Rules
from rulewright.game.ruleset import language_code
from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import program as p
from rulewright.ir import typed
from rulewright.ir.selection import Selection
from rulewright.loading.programs import about_pack
from rulewright.sheet import course, hooks, notation, profiles, routines
from rulewright.sheet.abridge import reckoning, tidy
from rulewright.sheet.cards import card, paragraph_fields, shapes, tile
from rulewright.sheet.flow import Flow
from rulewright.sheet.labels import BLANK, Labels
from rulewright.sheet.model import (
    COURSE,
    Deck,
    Group,
    Line,
    Module,
    Move,
    Profile,
    Record,
    Sheet,
    every_line,
)
from rulewright.sheet.records import track
from rulewright.sheet.statements import Statements, facts
from rulewright.sheet.steps import Telling
from rulewright.sheet.tables import tables
from rulewright.translation.display import Translated

_TURN = "!active"  # among the roles


def build(rules: Rules, *, lang: str | None = None, whole_box: bool = False) -> Sheet:
    """The sheet of the game that `rules` plays.

    With `whole_box`, it also has what the modules that are off would add. The sheet's own words
    are in `lang`, else in the language that most of the pack's text is shown in.
    """
    return _Builder(rules, lang, whole_box).sheet()


class _Builder:
    def __init__(self, rules: Rules, lang: str | None, whole_box: bool) -> None:
        self.selection = rules.engine.selection
        self.program = self.selection.program
        loaded = rules.loaded
        self.pack = loaded.played if loaded.main.manifest.translates else loaded.main
        self.whole_box = whole_box
        texts = self.program.texts.values()
        self.source = mode([text.language for text in texts] or ["en"])
        self.language = mode([rules.voice.wording(text).language for text in texts] or ["en"])
        words = rules.voice.words if isinstance(rules.voice, Translated) else {}
        self.voice = Translated(words, language_code(lang) if lang else self.language)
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

    def sheet(self) -> Sheet:
        say, manifest = self.labels.say, self.pack.manifest
        groups = tuple(self.groups())
        checks = tuple(self.describe(each) for each in self.routines("check") if each.outcomes)
        kept = [m for m in self.program.modules.values() if m not in self.selection.removed]
        modules = tuple(map(self.module, kept))
        decks = tuple(self.deck(deck) for deck in self.program.decks.values() if self.has(deck))
        cards = [card for deck in decks for card in (*deck.cards, *(t.card for t in deck.tiles))]
        rolled = tuple(
            table
            for each in self.routines("table")
            for table in tables(self.labels_in(each.origin.module), each)
        )
        presets = tuple(
            profiles.preset(self.labels_in(each.origin.module), each)
            for each in self.program.presets.values()
            if self.has(each)
        )
        abilities = tuple(self.abilities())
        told: list[tuple[Line, ...]] = [move.lines for group in groups for move in group.moves]
        told += [x.lines for x in checks] + [x.lines for x in modules] + [x.lines for x in cards]
        told += [x.rows for x in rolled] + [x.lines for x in abilities]
        starts = [it for it in self.events() if it.id in course.starts(self.program)]
        told += [x.lines for x in starts]
        procedures = self.procedures(told, everything=not groups)
        procedures, records = tuple(x for x in procedures if x not in starts), tuple(self.records())
        pieces: list[course.Piece] = [move for group in groups for move in group.moves]
        pieces += (*starts, *checks, *procedures, *rolled, *abilities, *modules, *cards)
        zones = [x for x in self.program.all_fields() if x.is_zone and self.prints(x.origin)]
        marks = set[str]().union(*(labels.notation for labels in self._labels.values()))
        headings = {
            "contents": tr("Contents"),
            "summary": tr(
                "A summary made from the rules. It leaves out bookkeeping, and “…” stands for more"
                " that only the full rules give. A number never leaves its range."
            ),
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
            "fitting": tr("Sides with the same mark fit together. A double frame is a start."),
        }
        return Sheet(
            say(about_pack(self.pack, manifest.title)),
            manifest.version or "",
            say(about_pack(self.pack, manifest.description)) if manifest.description else "",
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
            course.players(self.labels),
            course.opening(self.labels, starts, zones),
            course.ending(self.labels, pieces),
        )

    def abilities(self) -> Iterator[Profile]:
        parts = cache(profiles.Abilities)
        for ability in filter(self.has, self.program.abilities.values()):
            yield parts(self.labels_in(ability.origin.module)).profile(ability)

    def routines(self, kind: str) -> list[p.Routine]:
        return [r for r in self.program.routines.values() if r.kind == kind and self.has(r)]

    def describe(self, routine: p.Routine) -> Move:
        return routines.describe(Statements(self.labels_in(routine.origin.module)), routine)

    def groups(self) -> Iterator[Group]:
        """A turn's moves, anyone's, then each role's. Rolls and triggers lead; modules' follow."""
        by_role: dict[str | None, list[tuple[tuple[int, bool, bool], Move]]] = {_TURN: [], None: []}
        order = [None, *self.program.modules]
        for routine in self.routines("move"):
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

    def procedures(self, told: list[tuple[Line, ...]], everything: bool) -> tuple[Move, ...]:
        """The events, the rules that have hooks, and the labelled rules that the sheet names,
        where they read well."""
        rules = {rule.name: rule for rule in self.routines("rule")}
        rules |= {check.name: check for check in self.routines("check") if not check.outcomes}
        found = {move.id: move for move in self.events()}
        pending = [*told, *(move.lines for move in found.values())]
        hooked = {
            x for x, it in rules.items() if self.labels_in(it.origin.module).selection.hooks(it)
        }
        pending += [(Line("step", "", rule=x),) for x in rules if everything or x in hooked]
        seen = set()
        while pending:
            for line in every_line(pending.pop()):
                if line.rule in rules and line.rule not in seen:
                    seen.add(line.rule)
                    move = self.describe(rules[line.rule])
                    is_needed = line.rule in hooked and bool(move.lines)
                    if not (is_needed or _reads_well(move)) and rules[line.rule].kind == "check":
                        move = replace(move, lines=reckoning(move.lines, self.labels))
                    if is_needed or _reads_well(move):
                        found[move.id] = move
                        pending.append(move.lines)
        return tuple(sorted(found.values(), key=lambda move: move.label.casefold()))

    def events(self, module: str | None = None) -> Iterator[Move]:
        """What happens upon each event, outside any module or in one."""
        labels = self.labels_in(module)
        for event in self.program.events.values():
            blocks = [block for origin, block in event.handlers if origin.module == module]
            is_built_in = event in self.program.course.events.values()
            telling, lines = Telling(is_setup=is_built_in and event.name == "game_start"), []
            is_yours = is_built_in and not telling.is_setup
            for block in (block for block in blocks if not profiles.holders_of(block)):
                steps = Statements(labels, telling)
                steps.survey(block)
                if is_yours:
                    steps.terms.begin_turn()
                lines += steps.block(block)
                is_yours = steps.terms.is_yours
            lines += [] if module else _abilities_upon(labels, event)
            label = labels.written(labels.event(event))
            if any(line.kind in COURSE for line in every_line(lines)):
                label = label or labels.title(event.label)
            if lines and label:
                yield Move(f"upon-{event.name}", label, tidy(lines, labels))

    def records(self) -> Iterator[Record]:
        """What is written down for the whole game, and for each entity of a kind."""
        labels, holders = self.labels, self.program.entities.values()
        table = labels.say(tr("The table")), self.program.states
        for label, fields in (table, *((labels.title(x.label), x.fields) for x in holders)):
            own = [
                (self.labels_in(x.origin.module), x)
                for x in fields.values()
                if self.prints(x.origin) and not (x.is_zone or x.is_built_in)
            ]
            if shown := [track(at, x) for at, x in own if not at.selection.field(x).hidden]:
                yield Record(label, tuple(shown))

    def module(self, module: p.Module) -> Module:
        labels, name = self.labels, module.name
        own = [r for r in self.program.routines.values() if r not in self.selection.removed]
        changed = [
            r.label
            for r in own
            if r.origin.module != name
            and any(part.origin.module == name for part in r.parts)
            and (r.kind != "rule" or isinstance(r.label, Phrase))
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
            (*self.hooks(name), *(Line("menu", x.label, x.lines) for x in self.events(name))),
        )

    def hooks(self, module: str) -> tuple[Line, ...]:
        labels, lines = self.labels_in(module), []
        for routine in filter(labels.selection.has, self.program.routines.values()):
            for hook in routine.hooks:
                if hook.origin.module == module and not hook.holders:
                    lines += hooks.alone(Statements(labels), routine, hook)
        return tidy(lines, labels)

    def deck(self, deck: p.Deck) -> Deck:
        cards, tiles, known = [], [], shapes(deck)
        for module in dict.fromkeys(each.origin.module for each in deck.cards.values()):
            labels = self.labels_in(module)
            paragraphs = paragraph_fields(labels, deck)
            for id, face in labels.selection.faces(deck.name).items():
                if deck.cards[id].origin.module != module or not self.has(deck.cards[id]):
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
    ending = tuple(labels.title(selection.label(x)) for x in labels.flow.lasting(event.name))
    told = [
        (acting, tr("These abilities act now, if anyone has them: {things}", things=acting)),
        (ending, tr("Count down these abilities: {things}", things=ending)),
    ]
    return [Line("hook", labels.say(words)) for names, words in told if names]


def _parts(declared: p.Preset | p.Ability) -> list[p.Version]:
    return [*declared.versions, *declared.extensions]


def _adds_to(deck: p.Deck, module: str) -> bool:
    return any(each.origin.module == module for each in (deck, *deck.cards.values()))


def _reads_well(move: Move) -> bool:
    """A rule that only moves things about is told well enough by its label."""
    lines = [line for line in every_line(move.lines) if line.kind not in ("gap", "proviso")]
    vague = sum(line.kind == "vague" or line.unsure or BLANK in line.text for line in lines)
    tells = any(
        line.kind in ("say", "menu", "band", "hook") or line.text[-1:].isdigit() for line in lines
    )
    return (
        bool(move.about)
        or any(line.kind in COURSE for line in lines)
        or (tells and vague * 8 <= len(lines))
    )
