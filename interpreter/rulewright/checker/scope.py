"""What a line of a body can see: its local names, and which optional values are surely there."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from rulewright.checker.call_graph import ANYTHING, CARDS, footprints, local_changes
from rulewright.checker.context import Context
from rulewright.checker.cursor import Seen
from rulewright.i18n.languages import guess_language
from rulewright.i18n.phrase import Message, Phrase, Shown, Text, numbered, tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.typed import Origin
from rulewright.ir.types import Type
from rulewright.source import Span
from rulewright.syntax import ast

# A local's key or "" for the game's state, then field names: ("hero", "pet").
Path = tuple[str, ...]

# Among the present paths after a test that has a mistake: it may have been a test for anything.
UNSURE: Path = (ast.BROKEN,)

Change = tuple[ast.Expr | None, ast.Expr | None]  # the new value, or else what is added or taken

RESERVED = frozenset({"true", "false", "none", "not"})


@dataclass
class Variable:
    key: str
    type: Type
    label: Shown
    span: Span
    fixed: bool = False
    rerolled_in_loop: typed.Expr | None = None


@dataclass
class Scope:
    context: Context
    origin: Origin
    owner: str
    within: p.Declared | None = None
    version: p.Version | None = None
    action: p.Procedure | None = None
    returns: Type = types.NOTHING
    hook: p.Hook | None = None
    holders: typed.Holders | None = None  # inside an ability
    blocks: list[dict[str, Variable]] = field(default_factory=lambda: [{}])
    changed: dict[str, list[Change]] = field(default_factory=lambda: defaultdict(list))
    lets: dict[str, ast.Let] = field(default_factory=dict)  # the first of each name, in any block
    branches: list[Span] = field(default_factory=list)  # those that lead to this line
    present: frozenset[Path] = frozenset()
    late: frozenset[str] = frozenset()  # names of the check that only sections can see
    lenient: bool = False  # a broken line may have declared names that we do not know
    in_section: bool = False
    stops: list[Span] | None = None  # those of the innermost loop, so far
    band: str | None = None
    keys: int = 0

    @property
    def program(self) -> p.Program:
        return self.context.program

    @property
    def in_loop(self) -> bool:
        return self.stops is not None

    @contextmanager
    def loop(self) -> Iterator[list[Span]]:
        """Gives each `stop` that leaves this loop, and not just a loop inside it."""
        outer, self.stops = self.stops, []
        yield self.stops
        self.stops = outer

    def error(self, kind: str, span: Span, problem: Phrase, repair: Phrase) -> typed.Const:
        """Report a mistake, and give the expression that stands in for it."""
        self.context.report.error(kind, span, problem, repair)
        return unknown(span)

    def warn(self, kind: str, span: Span, problem: Phrase, repair: Phrase) -> None:
        self.context.report.warn(kind, span, problem, repair)

    def message(self, text: ast.Quoted) -> Message:
        """A text that a move or a replacement takes over stays that of its first owner."""
        return self._message(self.program.texts, text.span, text.template)

    def unlabelled(self, name: ast.Name) -> Text:
        """What stands for a label: it is still the name, and a `str`, but can be translated."""
        return Text(name.id, Phrase(self._message(self.program.names, name.span, name.id)))

    def _message(self, known: dict[Span, Message], span: Span, wording: str) -> Message:
        if span not in known:
            pack, used = self.origin.pack, self.context.wordings
            used[key := (pack, self.owner, wording)] += 1
            language = self.program.units[pack].language or guess_language(wording)
            known[span] = Message(wording, language, pack, numbered(self.owner, used[key]))
            if self.origin.module:
                self.program.modules_of[known[span]] = self.origin.module
        return known[span]

    def use(self, target: p.Declared | typed.Field, span: Span) -> None:
        self.context.require_visible(self.origin, target, span)
        if isinstance(target, p.Routine | p.CardSet | p.Preset | p.Ability):
            self.program.references.append(self.reference(target, span))

    def reference(self, target: p.Declared, span: Span) -> p.Reference:
        return p.Reference(target, self.origin, span, self.within, self.version, self.holders)

    def branch(self, kind: str, span: Span) -> typed.Reached:
        self.program.branches.setdefault(span, p.Branch(kind, self.owner, self.origin, span))
        return typed.Reached(span)

    def with_added_options(self, *nodes: object) -> tuple[object, ...]:
        """`nodes`, and the options that extensions put into the menus among them."""
        extensions = self.within.extensions if isinstance(self.within, p.Routine) else []
        added = [option for extension in extensions for option in extension.node.options]
        ids = {own.name.id for done in footprints(nodes if added else ()) for own in done.options}
        for option in added:
            if option.beside and option.beside.id in ids:
                ids.add(option.name.id)
                nodes += (option,)
        return nodes

    # Local names

    def note_changes(self, *nodes: object) -> None:
        """Find the local names that `nodes` change: their first value does not bound them."""
        for done in footprints(nodes):
            if isinstance(done.changes, ast.Name):
                self.changed[done.changes.id].append((done.to, done.by))
            elif done.declares:
                self.lets.setdefault(done.declares.name.id, done.declares)

    def settled(self, name: str, type: Type) -> Type:
        return types.widened(type) if name in self.changed else type

    def lookup(self, name: str) -> Variable | None:
        return next((block[name] for block in reversed(self.blocks) if name in block), None)

    def names(self) -> list[str]:
        return [name for block in self.blocks for name in block]

    def declare(
        self, name: ast.Name, type: Type, label: Shown = None, *, fixed: bool = False
    ) -> Variable:
        earlier = self.blocks[-1].get(name.id)
        if name.id == ast.BROKEN:
            self.lenient = True
        elif name.id in RESERVED:
            self.context.reserved(name)
        elif earlier and earlier.key != typed.early_key(name.id):
            problem = tr("`{name}` already has a value here", name=name.id)
            repair = tr("to change it, write `{name} = …` without `let`", name=name.id)
            self.context.report.error("duplicate-name", name.span, problem, repair, earlier.span)
        self.keys += 1
        key = name.id if len(self.blocks) == 1 else f"{name.id}#{self.keys}"
        variable = Variable(
            key, type, self.unlabelled(name) if label is None else label, name.span, fixed
        )
        self.blocks[-1][name.id] = variable
        self.see(name)
        return variable

    def provide(self, name: str, found: p.Slot | p.Exported, key: str | None = None) -> None:
        """Declare a name that has its value from elsewhere."""
        type = self.settled(name, found.type)
        self.blocks[0][name] = Variable(key or name, type, found.label, found.span)

    def imply(self, name: str, type: Type, span: Span) -> None:
        """Declare a name that no line does, such as `it`."""
        self.blocks[0][name] = Variable(name, type, name, span, fixed=True)

    def see(
        self,
        name: ast.Name,
        *,
        wanted: Type | None = None,
        value: typed.Expr | None = None,
        owner: typed.Expr | None = None,
    ) -> None:
        """Keep what is known here, if this is the name that an editor asks about."""
        lookout = self.context.lookout
        if lookout and not lookout.seen and lookout.holds(name.span) and name.id != ast.BROKEN:
            every = (pair for block in self.blocks for pair in block.items())
            variables = {id: p.Exported(it.type, it.label, it.span) for id, it in every}
            within, wanted = self.action or self.within, types.element(wanted or types.NOTHING)
            lookout.seen = Seen(
                name, self.origin, within, self.version, variables, wanted, value, owner
            )

    @contextmanager
    def block(self) -> Iterator[None]:
        lenient = self.lenient
        self.blocks.append({})
        yield
        self.blocks.pop()
        self.lenient = lenient

    # Optional values that are known to be there

    def learn(self, paths: Iterable[Path]) -> None:
        self.present = self.present.union(paths)

    def assume(self, condition: typed.Expr | None, holds: bool, *since: object) -> None:
        """Learn what a test shows, less what the code that has run `since` it began may undo."""
        self.learn(implied(condition, holds) if condition else ())
        self.forget(*since)

    def forget(self, *nodes: object, locals_too: bool = True) -> None:
        """Forget whatever running `nodes` may empty."""
        if not self.present:
            return
        nodes = self.with_added_options(*nodes)
        fields = self.context.effects.assigned_by(*nodes)
        if CARDS in fields:
            fields |= {it.name for held in self.program.holders_by_deck.values() for _, it in held}
        own = {name for name, value in local_changes(nodes if locals_too else ()) if value}
        self.present = frozenset(
            path
            for path in self.present
            if path[0].partition("#")[0] not in own
            and not (len(path) > 1 and (ANYTHING in fields or fields.intersection(path[1:])))
        )


def unknown(span: Span) -> typed.Const:
    return typed.Const(span, types.UNKNOWN, None)


def path_of(value: typed.Expr) -> Path | None:
    match value:
        case typed.Local():
            return (value.key,)
        case typed.ThisMove():
            return ("!move",)
        case typed.Acting():
            return ("!acting", value.entity)
        case typed.Stored(owner=None, key=None):
            return ("", value.field.name)
        case typed.Stored(owner=owner, key=None) | typed.CardField(card=owner) if owner:
            return (root := path_of(owner)) and (*root, value.field.name)
        case typed.ResultName():
            return (root := path_of(value.result)) and (*root, value.name)
    return None


def implied(condition: typed.Expr, holds: bool) -> set[Path]:
    """The optional values that are there if `condition` is `holds`."""
    match condition:
        case typed.Const(type=types.UNKNOWN):
            return {UNSURE}
        case typed.Not():
            return implied(condition.operand, not holds)
        case typed.Logic() if holds == (condition.operator == "and"):
            return {path for operand in condition.operands for path in implied(operand, holds)}
        case typed.Compare(operator="==" | "!="):
            equal = holds == (condition.operator == "==")
            sides = (condition.left, condition.right)
            for side, other in (sides, sides[::-1]):
                is_sure = not isinstance(other.type, types.Optional)
                there = is_sure if equal else other.type == types.NONE
                if there and isinstance(side.type, types.Optional) and (path := path_of(side)):
                    return {path}
    return set()
