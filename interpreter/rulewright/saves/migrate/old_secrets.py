"""Keeping today's secrets in entries that were logged before they were secrets.

The rules that made such an entry did not follow its values, so this errs towards hiding: an event
is kept from others if it changes a secret, names a card or a label that may be one, or rolls or
chooses in a move that changes one. The file is not changed, and the whole truth stays readable.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, reduce

from rulewright.compiler.engine import Engine
from rulewright.i18n.voice import SOURCE
from rulewright.ir import types
from rulewright.ir.typed import Field
from rulewright.runtime import state
from rulewright.runtime.copies import card_of
from rulewright.runtime.secrecy import NOBODY, Audience, audience_at, both
from rulewright.saves.codec import decode
from rulewright.saves.history import Ledger, Record

_ALWAYS_OPEN = ("move", "turn", "eliminate", "finish", "shuffle")
_WORKINGS = ("roll", "value", "choice", "draw")


class OldSecrets:
    """Reading an entry needs a transaction."""

    def __init__(self, engine: Engine, ledger: Ledger) -> None:
        self._engine, self._ledger, self._program = engine, ledger, engine.program
        self._since = cache(self._new_since)

    def concealed(self, record: Record) -> Record:
        if not self._program.has_secrets:
            return record
        if record["kind"] == "rules":  # its notices quote what was set aside
            events = [event | {"audience": []} for event in record["events"]]
            return record | {"events": events, "secrets": {}}
        fields, words, ids = self._since(record["edition"] if "secrets" in record else None)
        if not fields:
            return record

        def names_one(data: object) -> bool:
            found = state.leaves(value := decode(data))
            text = SOURCE.say(value)
            return any(isinstance(it, str) and card_of(it) in ids for it in found) or any(
                word in text for word in words
            )

        changed = [event.get("details", {}).get("path") for event in record["events"]]
        touched = [
            found
            for path in filter(None, (*record.get("changes", ()), *changed))
            if (found := self._at(fields, path))
        ]
        privy = reduce(both, (audience for _, audience in touched), None) or NOBODY
        has_plain_secret = any(
            not isinstance(types.element(it.type), types.Card) for it, _ in touched
        )

        def audience(event: Record) -> Audience:
            kind, facts = event["kind"], event.get("details", {})
            if kind == "change" and "path" in facts:
                if found := self._at(fields, facts["path"]):
                    return found[1]
                return NOBODY if facts["path"].endswith((".pile", ".top")) else None
            if kind in _ALWAYS_OPEN or (kind == "draw" and not touched):
                return None
            is_secret = (has_plain_secret and kind in _WORKINGS) or any(
                map(names_one, (event["text"], *facts.values()))
            )
            return privy if is_secret else None

        secrets = record.get("secrets", {})
        given = record.get("arguments", {})
        hidden = {
            name: sorted(privy) for name in given if has_plain_secret or names_one(given[name])
        }
        secrets = secrets | {"arguments": secrets.get("arguments", {}) | hidden}
        if any(names_one(record[key]) for key in ("value", "reason", "row") if record.get(key)):
            secrets["privy"] = sorted(privy)
        events = [_narrowed(event, audience(event)) for event in record["events"]]
        return record | {"events": events, "secrets": secrets}

    def _new_since(self, edition: int | None) -> tuple[dict[str, list[Field]], set[str], set[str]]:
        """The fields that fewer may see now, by each name that they have had; the words that may
        give one away; and the ids of the cards that they can hold."""
        then = (
            self._ledger.edition(edition)["description"]
            if edition
            else {"states": {}, "entities": {}}
        )
        fields, words, ids = dict[str, list[Field]](), set[str](), set[str]()
        for field in self._program.all_fields():
            if field.seen_by is None:
                continue
            names = [field.name, *self._former([field.name])]
            groups = then["entities"].values() if field.entity else [then["states"]]
            were = [
                group[name].get("seen_by") for group in groups for name in names if name in group
            ]
            if edition and all(it is not None and field.seen_by.issuperset(it) for it in were):
                continue
            for name in names:
                fields.setdefault(name, []).append(field)
            item = types.element(field.type)
            if isinstance(item, types.Card):
                deck = self._engine.decks[item.name]
                ids.update(deck.copies, self._former(deck.copies))
                words.update(SOURCE.say(deck.face(id).label) for id in deck.copies)
            else:
                words.add(SOURCE.say(field.label))
        return fields, words - {""}, ids

    def _former(self, names: Iterable[str]) -> list[str]:
        now = set(names)
        return [old for old, new in self._program.former_names if new in now]

    def _at(self, fields: dict[str, list[Field]], path: str) -> tuple[Field, Audience] | None:
        """An entity that is gone is taken to be of any kind that has such a field."""
        first, *rest = path.split(".")
        kind = state.kind_of(self._ledger.cells, first)
        own = (
            it
            for it in fields.get(rest[0] if rest else "", ())
            if it.entity and kind in (it.entity, None)
        )
        field = next((it for it in fields.get(first, ()) if not it.entity), None) or next(own, None)
        return (field, audience_at(field, path)) if field else None


def _narrowed(event: Record, audience: Audience) -> Record:
    if audience is None:
        return event
    return event | {"audience": sorted(audience.intersection(event.get("audience", audience)))}
