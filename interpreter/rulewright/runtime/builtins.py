"""The built-in functions: for each its arguments, its type, its effects, its cost and its work."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import chain, islice
from typing import Any, Literal, TypeAlias

from rulewright import limits
from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.ir import layouts, ranges, types
from rulewright.ir.core import CHANGES, RISK, ROLLS, STATE
from rulewright.ir.types import Int, List, Type
from rulewright.ir.value import Items, Value
from rulewright.runtime import lists
from rulewright.runtime.components import Components
from rulewright.runtime.copies import as_seen
from rulewright.runtime.decks import Deck
from rulewright.runtime.events import UNNAMED, Told
from rulewright.runtime.questions import id_of
from rulewright.runtime.tiles import Tiles
from rulewright.runtime.transaction import Refused, Run, bounded, too_large
from rulewright.source import Span

# What an argument must be. `items` is one or more like those of the first argument.
Argument: TypeAlias = Literal[
    "number", "list", "numbers", "bools", "lists", "items", "deck", "cards", "tile", "side", "trail"
]  # fmt: skip


@dataclass(frozen=True)
class Builtin:
    """In `example`, a last argument in square brackets is optional, and `…` repeats the last.

    `gives` takes the types of the arguments. A function that costs `nothing` or `by size` takes
    only their values. One that charges `its own` steps takes a `Site` and the run first.
    """

    example: str
    takes: tuple[Argument, ...]
    gives: Callable[..., Type]
    run: Callable[..., object]
    cost: Literal["nothing", "by size", "its own"] = "by size"
    effects: int = 0

    @property
    def changes_state(self) -> bool:
        return self.effects & CHANGES == CHANGES


@dataclass(slots=True)
class Site:
    """One call in the rules, with the type of its first argument's items."""

    parts: Components
    item: Type
    span: Span

    @property
    def deck(self) -> Deck:
        return self.parts.decks[types.deck_of(self.item)]


def metered(function: Callable[..., Any], span: Span, run: Run, *values: Value) -> Value:
    """Call a function that costs `by size`."""
    run.spend(sum([lists.bulk(value) for value in values if type(value) is tuple]), span)
    result = function(*values)
    return lists.sized(run, result, span) if type(result) is tuple else bounded(result, span)


def _count(items: Sequence[Value], wanted: Sequence[Value]) -> int:
    if len(wanted) == 1:
        return items.count(wanted[0])
    among = wanted if isinstance(wanted, range) else set(wanted)
    return len([item for item in items if item is not None and item in among])


def _chained(*parts: Sequence[Value]) -> Items:
    return tuple(islice(chain(*parts), limits.LIST_LENGTH + 1))


def _kept(pool: List, count: Int) -> Type:
    return replace(pool, pool=True, size=ranges.combine("min", pool.size, ranges.sized(count)))


def _end_item(listed: List) -> Type:
    return types.optional(listed.item) if 0 in listed.size else listed.item


def _folded(name: str) -> Callable[..., Type]:
    return lambda *numbers: reduce(lambda a, b: ranges.combine(name, a, b), numbers)


def _one_pool(*pools: List) -> Type:
    size = reduce(lambda a, b: ranges.combine("+", a, b), (pool.size for pool in pools))
    item = reduce(types.union, map(ranges.items_of, pools))
    faces = pools[0].faces if all(pool.faces == pools[0].faces for pool in pools) else None
    return List(item, True, size, faces)


def _drawn(deck: types.Deck, count: Int | None = None) -> Type:
    card = types.Card(deck.name)
    return card if count is None else List(card, size=ranges.sized(count))


def _spots(tile: types.Card, side: Type | None = None) -> Type:
    return List(types.Spot(tile.name))


def _reroll(
    site: Site, run: Run, pool: Sequence[int], which: Sequence[int], faces: Sequence[int]
) -> tuple[int, ...]:
    again = which if isinstance(which, range) else set(which)
    run.spend(20 + 4 * len(pool) + (0 if isinstance(again, range) else len(again)), site.span)
    places = [at for at, face in enumerate(pool) if face in again]
    rolled = dict(zip(places, run.chance.pool(len(places), faces, site.span), strict=True))
    after = tuple(rolled.get(at, face) for at, face in enumerate(pool))
    if site.parts.tells:
        listed = UNNAMED.figures
        text = tr("reroll {before} → {after}", before=listed(tuple(pool)), after=listed(after))
        facts = {"dice": list(rolled.values()), "value": after}
        run.events.append(Told(site.span, run.level, "roll", text, facts))
    return after


def _random(site: Site, run: Run, items: Items) -> Value:
    if not items:
        raise Refused(site.span, tr("there is nothing to draw from"))
    run.spend(20 + 2 * lists.bulk(items), site.span)
    ids, show = [id_of(as_seen(item, site.item)) for item in items], site.parts.shower(site.item)
    source = tr("at random")
    id = run.chance.draw(
        ids,
        lambda: {id: run.tell(show, item) for id, item in zip(ids, items, strict=True)},
        source,
        site.span,
    )
    item = items[ids.index(id)]
    if site.parts.tells:
        text = Joined((source, run.tell(show, item)), " → ")
        run.events.append(Told(site.span, run.level, "draw", text, {"id": id}))
    return item


def _draw(site: Site, run: Run, when_empty: Shown, count: int | None = None) -> Value:
    """The deck's name has been lowered to its reason for refusing."""
    deck = site.deck
    if count is None:
        drawn: Value = deck.draw(run, when_empty, site.span)
    else:
        drawn = tuple([deck.draw(run, when_empty, site.span) for _ in range(count)])
    if deck.declared.has_zones:  # no field will take them up
        deck.rest(run)
    return drawn


def _moving(how: str) -> Builtin:
    def place(site: Site, run: Run, cards: tuple[str, ...]) -> None:
        site.deck.place(run, cards, how, site.span)

    return Builtin("cards", ("cards",), lambda _: types.NOTHING, place, "its own", CHANGES | RISK)


def _on_tiles(
    example: str, takes: tuple[Argument, ...], gives: Callable[..., Type], work: Callable[..., Any]
) -> Builtin:
    def walk(site: Site, run: Run, *values: Sequence[str]) -> object:
        run.spend(200 + (40 * len(values[0]) if takes[0] == "trail" else 0), site.span)
        try:
            result = work(Tiles(site.deck), *values)
        except layouts.TooManyWays:
            raise too_large(site.span, tr("the search for ways"), limits.WAY_STEPS) from None
        run.spend(20 * len(result) if isinstance(result, tuple) else len(result), site.span)
        return result

    return Builtin(example, takes, gives, walk, "its own", RISK)


def _bool(listed: List) -> Type:
    return types.BOOL


# fmt: off
BUILTINS: dict[str, Builtin] = {
    "sum": Builtin("pool", ("numbers",), ranges.total, sum),
    "size": Builtin("list", ("list",), lambda listed: listed.size, len, "nothing"),
    "highest": Builtin("pool", ("numbers",), ranges.extreme, lambda pool: max(pool, default=0)),
    "lowest": Builtin("pool", ("numbers",), ranges.extreme, lambda pool: min(pool, default=0)),
    "keep_highest": Builtin(
        "pool, n", ("numbers", "number"), _kept,
        lambda pool, n: tuple(sorted(pool, reverse=True)[: max(n, 0)]),
    ),
    "keep_lowest": Builtin(
        "pool, n", ("numbers", "number"), _kept, lambda pool, n: tuple(sorted(pool)[: max(n, 0)])
    ),
    "count": Builtin("pool, face", ("list", "items"), lambda it, _: Int(0, it.size.high), _count),
    "min": Builtin("a, b, …", ("number",), _folded("min"), min, "nothing"),
    "max": Builtin("a, b, …", ("number",), _folded("max"), max, "nothing"),
    "divide_up": Builtin(
        "a, b", ("number",), lambda a, b: ranges.negated(ranges.combine("/", ranges.negated(a), b)),
        lambda a, b: -(-a // b), "nothing",
    ),
    "abs": Builtin("n", ("number",), ranges.absolute, abs, "nothing"),
    "any": Builtin("list", ("list",), _bool, any),
    "all": Builtin("list", ("bools",), _bool, all),
    "first": Builtin("list", ("list",), _end_item, lambda it: it[0] if it else None, "nothing"),
    "last": Builtin("list", ("list",), _end_item, lambda it: it[-1] if it else None, "nothing"),
    "reversed": Builtin("list", ("list",), lambda listed: listed, lambda items: items[::-1]),
    "distinct": Builtin(
        "list", ("list",), lambda it: List(it.item, size=Int(0, it.size.high)),
        lambda items: tuple(dict.fromkeys(items)),
    ),
    "flatten": Builtin(
        "lists", ("lists",), lambda it: List(it.item.item), lambda parts: _chained(*parts)
    ),
    "join": Builtin("pool, pool, …", ("numbers",), _one_pool, _chained),
    "reroll": Builtin(
        "pool, faces", ("numbers", "items"), lambda pool, _: replace(pool, pool=True),
        _reroll, "its own", ROLLS | RISK,
    ),
    "random": Builtin(
        "list", ("list",), lambda listed: listed.item, _random, "its own", ROLLS | STATE | RISK
    ),
    "draw": Builtin(
        "deck, [n]", ("deck", "number"), _drawn, _draw, "its own", ROLLS | CHANGES | RISK
    ),
    **{how: _moving(how) for how in ("discard", "put_back", "put_on_top", "take_out")},
    "shuffle": Builtin(
        "deck", ("deck",), lambda _: types.NOTHING,
        lambda site, run, _: site.deck.shuffle(run, site.span), "its own", CHANGES | RISK,
    ),
    "spots": _on_tiles("tile", ("tile",), _spots, Tiles.spots),
    "entrances": _on_tiles("tile, side", ("tile", "side"), _spots, Tiles.entrances),
    "ways": _on_tiles("trail", ("trail",), lambda trail: List(List(trail.item)), Tiles.ways),
    "laid": _on_tiles("trail", ("trail",), lambda it: List(types.Card(it.item.name)), Tiles.laid),
    "tile_map": _on_tiles("trail", ("trail",), lambda _: types.TEXT, Tiles.tile_map),
}
# fmt: on

# What `any` is for a list of anything but `bool`.
HAS_ITEMS = Builtin("list", ("list",), _bool, bool, "nothing")


def builtin(name: str) -> Builtin:
    return HAS_ITEMS if name == "has_items" else BUILTINS[name]
