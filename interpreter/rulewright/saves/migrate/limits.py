"""Keeping a used `limit` used when the rules around it are edited.

A use is counted under the name of its rule and the place of its line among that rule's limits.
An edit can change both, so the limits of the older pack are matched with today's by all that is
known of them. Where a limit could have become any of several, each of them takes over its uses.

When a limit gains a holder, nobody knows whose its uses were, so each counts for everybody. It is
also kept with `*` for that holder, so that it is one use again if the limit loses the holder.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from operator import attrgetter

from rulewright.saves.migrate.description import Limit

_ANYBODY = "*"

# What two limits must share to be taken for one, from the surest to the least sure.
_LIKENESSES = [
    "rule event within times holder",
    "rule event within",
    "rule event times holder",
    "rule event",
    "rule",
    "event within times holder",
    "event",
    "times holder",
]


def successors(old: Sequence[Limit], new: Sequence[Limit]) -> dict[Limit, list[Limit]]:
    found: dict[Limit, list[Limit]] = {}
    for at, likeness in enumerate(_LIKENESSES):
        taken = {limit for limits in found.values() for limit in limits}
        news = _grouped((limit for limit in new if limit not in taken), likeness)
        for shared, olds in _grouped((it for it in old if it not in found), likeness).items():
            alike = news.get(shared, [])
            if at == 0 and len(alike) == len(olds):
                found |= {limit: [twin] for limit, twin in zip(olds, alike, strict=True)}
            elif alike:
                found |= dict.fromkeys(olds, alike)
    return found


def _grouped(limits: Iterable[Limit], likeness: str) -> dict[object, list[Limit]]:
    groups: dict[object, list[Limit]] = {}
    for limit in limits:
        groups.setdefault(attrgetter(*likeness.split())(limit), []).append(limit)
    return groups


def _recounted(
    counted: list[str], old: list[str], new: list[str], members: Callable[[str], Iterable[str]]
) -> list[str]:
    """Each use is the ids of its holders, which were of the `old` sorts and are to be `new`."""
    if old == new:
        return counted

    def copies(use: Sequence[str], sorts: list[str]) -> Iterable[tuple[str, ...]]:
        each = (
            members(it) if id == _ANYBODY else (id,) for id, it in zip(use, sorts, strict=False)
        )
        return product(*each) if _ANYBODY in use else ()

    uses = Counter(tuple(use.split(".")) for use in counted)
    uses -= Counter(copy for use in uses.elements() for copy in copies(use, old))
    recounted: list[Sequence[str]] = []
    for use in uses.elements():
        known: dict[str, list[str]] = {}
        for sort, id in zip(old, use, strict=False):
            known.setdefault(sort, []).append(id)
        ids = [known[sort].pop(0) if known.get(sort) else _ANYBODY for sort in new]
        recounted += [ids, *copies(ids, new)]
    return list(map(".".join, recounted))


def carry_over(
    uses: dict[str, tuple[str, ...]],
    old: Sequence[Limit],
    new: Sequence[Limit],
    members: Callable[[str], Iterable[str]],
) -> tuple[dict[str, tuple[str, ...]], list[Limit]]:
    """The uses by event, under today's limits; and the used limits that are gone, whose uses are
    kept in case they come back. `members` gives everything of a sort."""
    found, by_key = successors(old, new), {(limit.event, limit.key): limit for limit in old}
    live = {(limit.event, limit.key) for limit in new}
    carried: dict[str, Counter[str]] = {event: Counter() for event in uses}
    gone = []
    for event, passes in uses.items():
        holders: dict[str, list[str]] = {}
        for key, _, holder in (use.partition(".") for use in passes):
            holders.setdefault(key, []).append(holder)
        for key, counted in holders.items():
            limit = by_key.get((event, key))
            heirs = found.get(limit, []) if limit else []
            for heir in heirs:
                assert limit
                ids = _recounted(counted, limit.sorts, heir.sorts, members)
                own = carried.setdefault(heir.event, Counter())
                own |= Counter(".".join(filter(None, (heir.key, id))) for id in ids)
            if not heirs:
                while limit and ((event, key) in live or (key != limit.key and key in holders)):
                    key += "-0"
                gone += [limit._replace(key=key)] if limit else []
                carried[event] |= Counter(".".join(filter(None, (key, id))) for id in counted)
    return {event: tuple(sorted(own.elements())) for event, own in carried.items()}, gone
