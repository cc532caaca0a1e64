"""Gathering a sheet from a pack's declarations."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from statistics import mode

from rulewright.game.rules import Rules
from rulewright.game.ruleset import language_code
from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.selection import Selection
from rulewright.loading.programs import about_pack
from rulewright.sheet import routines
from rulewright.sheet.abridge import reckoning, tidy
from rulewright.sheet.cards import card, paragraph_fields, shapes, tile
from rulewright.sheet.flow import Flow
from rulewright.sheet.labels import BLANK, Labels, band, number
from rulewright.sheet.model import Deck, Group, Line, Module, Move, Record, Sheet, Track, every_line
from rulewright.sheet.statements import Statements, facts
from rulewright.sheet.steps import Telling
from rulewright.translation.display import Translated

_BOXES = 12  # on one row of the record sheet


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
        told: list[tuple[Line, ...]] = [move.lines for group in groups for move in group.moves]
        told += [x.lines for x in checks] + [x.lines for x in modules] + [x.lines for x in cards]
        headings = {
            "contents": tr("Contents"),
            "summary": tr(
                "A summary made from the rules. It leaves out bookkeeping, and “…” stands for more"
                " that only the full rules give. A number never leaves its range."
            ),
            "checks": tr("Checks"),
            "procedures": tr("Procedures"),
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
            self.procedures(told, everything=not groups),
            tuple(self.records()),
            modules,
            tuple(deck for deck in decks if deck.size),
        )

    def routines(self, kind: str) -> list[p.Routine]:
        return [r for r in self.program.routines.values() if r.kind == kind and self.has(r)]

    def describe(self, routine: p.Routine) -> Move:
        return routines.describe(Statements(self.labels_in(routine.origin.module)), routine)

    def groups(self) -> Iterator[Group]:
        """The players' moves, then each role's. Rolls and triggers lead, and modules' come last."""
        by_role: dict[str | None, list[tuple[tuple[int, bool, bool], Move]]] = {None: []}
        order = [None, *self.program.modules]
        for routine in self.routines("move"):
            version = self.labels_in(routine.origin.module).selection.top(routine.versions)
            rank = order.index(routine.origin.module), version.check is None, not version.when
            by_role.setdefault(version.by, []).append((rank, self.describe(routine)))
        for role, found in by_role.items():
            name = role and self.labels.title(self.program.values[role].label)
            title = self.labels.say(tr("{role} moves", role=name) if role else tr("Moves"))
            if found:
                yield Group(title, tuple(move for _, move in sorted(found, key=lambda x: x[0])))

    def procedures(self, told: list[tuple[Line, ...]], everything: bool) -> tuple[Move, ...]:
        """The events, and the labelled rules that the sheet names, where they read well."""
        rules = {rule.name: rule for rule in self.routines("rule")}
        rules |= {check.name: check for check in self.routines("check") if not check.outcomes}
        found = {move.id: move for move in self.events()}
        pending = [*told, *(move.lines for move in found.values())]
        pending += [(Line("step", "", rule=name),) for name in rules if everything]
        seen = set()
        while pending:
            for line in every_line(pending.pop()):
                if line.rule in rules and line.rule not in seen:
                    seen.add(line.rule)
                    move = self.describe(rules[line.rule])
                    if not _reads_well(move) and rules[line.rule].kind == "check":
                        move = replace(move, lines=reckoning(move.lines, self.labels))
                    if _reads_well(move):
                        found[move.id] = move
                        pending.append(move.lines)
        return tuple(sorted(found.values(), key=lambda move: move.label.casefold()))

    def events(self, module: str | None = None) -> Iterator[Move]:
        """What happens upon each event, outside any module or in one."""
        labels = self.labels_in(module)
        for event in self.program.events.values():
            blocks = [block for origin, block in event.handlers if origin.module == module]
            telling, lines = Telling(), []
            for block in blocks:
                steps = Statements(labels, telling)
                steps.survey(block)
                lines += steps.block(block)
            if lines and (label := labels.written(event.label)):
                yield Move(f"upon-{event.name}", label, tidy(lines, labels))

    def records(self) -> Iterator[Record]:
        """What is written down for the whole game, and for each entity of a kind."""
        labels, holders = self.labels, self.program.entities.values()
        table = labels.say(tr("The table")), self.program.states
        for label, fields in (table, *((labels.title(x.label), x.fields) for x in holders)):
            if shown := [x for x in fields.values() if not x.hidden and self.prints(x.origin)]:
                yield Record(label, tuple(_track(labels, field) for field in shown))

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
        decks = self.program.decks.values()
        lists = [
            (tr("Needs"), [self.program.modules[other].label for other in module.needs]),
            (tr("Not with"), [self.program.modules[other].label for other in module.excludes]),
            (tr("Moves"), [r.label for r in own if r.kind == "move" and r.origin.module == name]),
            (tr("Decks"), [d.label for d in decks if _adds_to(d, name)]),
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
            tuple(Line("menu", event.label, event.lines) for event in self.events(name)),
        )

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


def _adds_to(deck: p.Deck, module: str) -> bool:
    return any(each.origin.module == module for each in (deck, *deck.cards.values()))


def _reads_well(move: Move) -> bool:
    """A rule that only moves things about is told well enough by its label."""
    lines = [line for line in every_line(move.lines) if line.kind not in ("gap", "proviso")]
    vague = sum(line.kind == "vague" or line.unsure or BLANK in line.text for line in lines)
    tells = any(line.kind in ("say", "menu", "band") or line.text[-1:].isdigit() for line in lines)
    return bool(move.about) or (tells and vague * 8 <= len(lines))


def _members(labels: Labels, kind: types.Enum) -> tuple[str, ...]:
    members = labels.program.enums[kind.name].members.values()
    return tuple(labels.title(each.label) for each in members if labels.selection.has(each))


def _track(labels: Labels, field: typed.Field) -> Track:
    kind, notes = types.present(field.type), []
    boxes: tuple[str, ...] = ()
    usual = field.default is not typed.NO_DEFAULT
    start = (usual and labels.constant(field.type, field.default)) or ""
    if isinstance(kind, types.Int):
        if kind.low is not None and kind.high is not None and kind.high - kind.low < _BOXES:
            boxes = tuple(map(number, range(kind.low, kind.high + 1)))
        elif kind.low is not None or kind.high is not None:
            notes.append(band(kind.low, kind.high))
    elif isinstance(kind, types.Enum) and len(members := _members(labels, kind)) <= _BOXES:
        boxes = members
    elif kind == types.BOOL:
        boxes = labels.say(True), labels.say(False)
    if start not in ("", "0") and not boxes:
        notes.append(labels.say(tr("starts at {value}", value=start)))
    if field.per:
        each = _members(labels, field.per) if isinstance(field.per, types.Enum) else None
        notes.append(labels.say(tr("for each: {things}", things=each or labels.kind(field.per))))
    module = labels.module(field.origin.module)
    return Track(labels.title(field.label), "; ".join(notes), boxes, start, module)
