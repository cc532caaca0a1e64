"""What a pack offers, as plain data: for `show`, and for anything else that lists its contents."""

from __future__ import annotations

import textwrap
from typing import Any

from rulewright.authoring.names import shown_as
from rulewright.game.rules import Rules
from rulewright.i18n.languages import guess_language
from rulewright.i18n.voice import Voice
from rulewright.ir import program as p
from rulewright.ir import typed, types, written
from rulewright.loading.programs import about_pack
from rulewright.packs.pack import Pack
from rulewright.source import Span
from rulewright.state.view import plain
from rulewright.syntax.ast import walk
from rulewright.translation import display


def describe_manifest(pack: Pack, voice: Voice) -> dict[str, Any]:
    manifest = pack.manifest
    return {
        "id": manifest.id,
        "title": voice.say(about_pack(pack, manifest.title)),
        "version": manifest.version,
        "language": manifest.language,
        "languages": display.languages_of([], pack),
        "description": manifest.description and voice.say(about_pack(pack, manifest.description)),
        "translates": manifest.translates,
        "extends": {base.id: str(base.versions) for base in manifest.bases},
    }


def describe_pack(rules: Rules) -> dict[str, Any]:
    selection, say = rules.selection, rules.voice.say
    program, pack = selection.program, rules.loaded.played
    routines = [found for found in program.routines.values() if found not in selection.removed]
    gone, seats = selection.removed, program.course.seats
    guessed = guess_language("".join(message.source for message in program.texts.values()))
    return describe_manifest(rules.loaded.main, rules.voice) | {
        "languages": rules.languages if pack.manifest.language else [guessed, *rules.languages],
        **{
            f"{kind}s": [_heading(rules, r) for r in routines if r.kind == kind]
            for kind in ("move", "check", "rule", "table")
        },
        "presets": [_member(rules, it) for it in program.presets.values() if it not in gone],
        "abilities": [_member(rules, it) for it in program.abilities.values() if it not in gone],
        "players": seats and {"entity": seats.entity, "fewest": seats.fewest, "most": seats.most},
        "strategies": [
            describe_strategy(rules, it) for it in program.strategies.values() if it not in gone
        ],
        "modules": [
            {
                "id": module.name,
                "label": say(module.label),
                "on": module.name in selection.modules,
                "about": " ".join(map(say, module.about)),
                "needs": list(module.needs),
                "excludes": list(module.excludes),
            }
            for module in program.modules.values()
            if module not in selection.removed
        ],
        "decks": [
            {
                "id": deck.name,
                "label": say(deck.label),
                "cards": rules.engine.decks[deck.name].cards.total(),
            }
            for deck in filter(selection.has, program.decks.values())
        ],
    }


def describe_strategy(rules: Rules, found: p.Strategy) -> dict[str, Any]:
    version, say = rules.selection.top(found.versions), rules.voice.say
    parameters = [
        {"name": slot.name, "label": say(slot.label), "type": types.spelling(slot.type)}
        | {"required": not slot.has_default, "default": plain(version.defaults.get(slot.name))}
        for slot in version.signature
    ]
    label, module = say(version.label), found.origin.module
    return {"id": found.name, "label": label, "module": module, "parameters": parameters}


def _member(rules: Rules, found: p.Preset | p.Ability) -> dict[str, Any]:
    label = rules.voice.say(rules.selection.label(found))
    return {"id": found.name, "label": label, "entity": found.entity, "module": found.origin.module}


def _heading(rules: Rules, routine: p.Routine) -> dict[str, Any]:
    version, say = rules.selection.top(routine.versions), rules.voice.say
    return {
        "id": routine.name,
        "kind": routine.kind,
        "label": say(version.label),
        "when": "; ".join(map(say, version.when)),
        "by": version.by,
        "by_active": version.by_active,
        "by_text": say(rules.program.values[version.by].label) if version.by else None,
        "module": routine.origin.module,
        "ability": version.holders.ability if version.holders else None,
    }


def describe_routine(rules: Rules, routine: p.Routine) -> dict[str, Any]:
    """Also for one whose module is off."""
    selection, say = rules.selection, rules.voice.say

    def named(name: str, found: p.Slot | p.Exported) -> dict[str, object]:
        return {"name": name, "label": say(found.label), "type": types.spelling(found.type)}

    version = selection.top(routine.versions)
    parts: list[p.RoutineVersion | p.Extension] = [version]
    while isinstance(first := parts[0], p.RoutineVersion) and first.calls_original:
        parts.insert(0, selection.top(routine.versions, first.place))
    parts += [extension for extension in routine.extensions if selection.is_on(extension.origin)]
    hooks = selection.hooks(routine)
    bodies = [(it.body if isinstance(it, p.RoutineVersion) else (), it.sections) for it in parts]
    options = (node for node in walk(*bodies) if isinstance(node, typed.Option))
    return _heading(rules, routine) | {
        "about": [say(text) for text in version.about],
        "shown_as": shown_as(rules, routine),
        "uses": version.check,
        "parameters": [
            named(slot.name, slot) | {"required": not slot.has_default}
            for slot in version.signature or ()
        ],
        "names": [
            named(name, found)
            for name, found in (version.names or {}).items()
            if routine.kind == "check" and name not in {s.name for s in version.signature or ()}
        ],
        "returns": None if routine.returns == types.NOTHING else types.spelling(routine.returns),
        "outcomes": [
            {"id": id, "label": say(rules.selection.outcome_label(routine.name, id))}
            for id in routine.outcomes
        ],
        "options": [
            {"id": o.id, "label": rules.voice.wording(o.label.message).source if o.label else o.id}
            for o in options
            if selection.is_on(o.origin)
        ],
        "rows": [_row(rules, row) for row in written.rows_of(selection, routine)],
        "hooks": [
            {"time": hook.node.time, "ability": hook.holders.ability if hook.holders else None}
            | {"file": hook.node.span.source.name, "line": hook.node.span.line}
            for hook in hooks
        ],
        "source": [quote(rules, part.node.extent) for part in (*parts, *hooks)],
    }


def _row(rules: Rules, row: typed.Row) -> dict[str, Any]:
    """A row of a table, whether it is written out or is in a spreadsheet."""
    return {
        "roll": written.chance_of(row) if row.bands else None,
        "weight": None if row.bands else row.weight,
        "result": written.wording_of(row, rules.voice),
    }


def quote(rules: Rules, span: Span) -> dict[str, Any]:
    """A declaration as it is written, with its quoted text in the reader's language."""
    texts = rules.program.texts
    span = Span(span.source, span.start - span.column + 1, span.end)  # from the start of its line
    inside = [s for s in texts if s.source is span.source and span.start <= s.start < span.end]
    text = span.text
    for place in sorted(inside, key=lambda found: -found.start):
        if (shown := rules.voice.wording(texts[place])) != texts[place]:
            quoted = '"' + shown.source.replace('"', '\\"').replace("\n", "\\n") + '"'
            text = text[: place.start - span.start] + quoted + text[place.end - span.start :]
    text = textwrap.dedent(text).rstrip()
    return {"file": span.source.name, "line": span.coordinates[0], "text": text}
