"""`rulewright show`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

import click

from rulewright import InputError, Rules
from rulewright.authoring import lookup, outline
from rulewright.authoring.names import describe_names
from rulewright.cli import output
from rulewright.cli.click_commands import command, option
from rulewright.cli.options import Setup, with_setup
from rulewright.cli.render import layout
from rulewright.i18n.phrase import Phrase, Shown, tr
from rulewright.i18n.triggers import trigger
from rulewright.state.writing import flow


@command("show", tr("Show a pack's moves, modules and languages, or one declaration in full."))
@click.argument("pack")
@click.argument("name", required=False)
@option("--names", is_flag=True, help=tr("List all that a homebrew pack can build on."))
@with_setup
def show(pack: str, name: str | None, names: bool, setup: Setup) -> int:
    rules = setup.load(pack)
    described = outline.describe_pack(rules) if name is None else _describe(rules, name)
    if names:
        described["declarations"] = describe_names(rules)
    if setup.as_json:
        output.write_json(described, rules.notices)
    else:
        (_tell_pack if name is None else _tell_named)(described)
        if names:
            _tell_names(described["declarations"])
        output.write_diagnostics(rules.notices)
    return 0


def _describe(rules: Rules, name: str) -> dict[str, Any]:
    """What a pack declares comes first. A built-in name is explained as in an editor."""
    from rulewright.editor import games

    program, say = rules.program, rules.voice.say
    built_in = games.built_in(program)
    meant = built_in.get(name.removesuffix("()"))
    if meant is None:
        return lookup.describe(rules, name, built_in)
    notes = list(map(say, meant.notes))
    if lookup.is_declared(program, name):
        described = lookup.describe(rules, name)
        return described | {"about": described["about"] or notes * (meant.kind != "routine")}
    own: dict[str, Any] = {
        "id": meant.name,
        "kind": "built_in",
        "label": meant.name,
        "module": None,
    }
    own |= {"declaration": meant.signature, "about": notes}
    own |= {"contents": [], "source": [], "namesakes": []}
    with suppress(InputError):  # a field or a label may have the same word
        found = lookup.describe(rules, name)
        return found | {"namesakes": [*found["namesakes"], own]}
    return own


def _section(title: Phrase, rows: Sequence[Sequence[Shown]]) -> None:
    if rows:
        output.write_apart(title, underline=True)
        output.write_table(rows)


def _label(item: dict[str, Any]) -> str:
    label = "" if item["label"] == item.get("id", item.get("name")) else item["label"]
    label = f"{label} ({item['ability']})" if item.get("ability") else label
    return f"{label} [{item['module']}]" if item.get("module") else label


def _tell_pack(pack: dict[str, Any]) -> None:
    release = f" ({pack['id']} {pack['version']})" if pack["version"] else ""
    output.write(pack["title"] + release, bold=True)
    if pack["description"]:
        output.write(pack["description"].strip())
    output.write(tr("Languages: {codes}", codes=tuple(pack["languages"])))
    if seats := pack["players"]:
        counts = "..".join(map(str, dict.fromkeys((seats["fewest"], seats["most"]))))
        output.write(tr("Players: {count}", count=f"{counts} ({seats['entity']})"))
    own = [(move["id"], _label(move)) for move in pack["moves"] if move["by_active"]]
    _section(tr("Moves on your turn"), own)
    if "declarations" in pack:  # which have the rest
        _section(tr("Strategies"), [(_as_a_bot(it), _label(it)) for it in pack["strategies"]])
        _section(tr("Modules"), [(m["id"], _module_status(m), _label(m)) for m in pack["modules"]])
        return
    others = [move for move in pack["moves"] if not move["by_active"]]
    for role in dict.fromkeys([None, *(move["by_text"] for move in others)]):
        rows = [(move["id"], _label(move)) for move in others if move["by_text"] == role]
        general = tr("Other moves") if own else tr("Moves")
        _section(tr("Moves by {role}", role=role) if role else general, rows)
    _section(tr("Checks"), [(check["id"], _label(check)) for check in pack["checks"]])
    if not pack["moves"]:
        _section(tr("Rules"), [(rule["id"], _label(rule)) for rule in pack["rules"]])
    _section(tr("Tables"), [(table["id"], _label(table)) for table in pack["tables"]])
    for title, key in ((tr("Presets"), "presets"), (tr("Abilities"), "abilities")):
        _section(title, [(it["id"], it["entity"], _label(it)) for it in pack[key]])
    decks = [(deck["id"], _label(deck), str(deck["cards"])) for deck in pack["decks"]]
    _section(tr("Decks"), decks)
    _section(tr("Strategies"), [(_as_a_bot(it), _label(it)) for it in pack["strategies"]])
    _section(tr("Modules"), [(m["id"], _module_status(m), _label(m)) for m in pack["modules"]])
    more = tr("Add a name to see it in full, or `--names` for rules and fields.")
    output.write_apart(more, dim=True)


def _as_a_bot(strategy: dict[str, Any]) -> str:
    """As `--bot` takes it, with the defaults."""
    given = (
        f"{it['name']}={'…' if it['required'] else flow(it['default'])}"
        for it in strategy["parameters"]
    )
    return " ".join([strategy["id"], *given])


def _tell_names(declarations: Sequence[dict[str, Any]]) -> None:
    """What homebrew builds on comes first. Bookkeeping is only named, at the end."""
    titles = {
        "check": tr("Checks to use"),
        "rule": tr("Rules to call"),
        "table": tr("Tables"),
        "event": tr("Events"),
        "role": tr("Roles"),
        "state": tr("State"),
        "built_in": tr("Built in"),
        "entity": tr("Entities"),
        "deck": tr("Decks"),
        "field": tr("Fields"),
        "action": tr("Card actions"),
        "enum": tr("Enums"),
        "preset": tr("Presets"),
        "ability": tr("Abilities"),
        "move": tr("Moves to extend"),
        "strategy": tr("Strategies"),
        "sample": tr("On the sample table"),
        "other": tr("Other rules"),
        "invariant": tr("Invariants"),
    }
    plain = [it for it in declarations if not it["hidden"]]
    explains_rules = any(it["about"] for it in plain if it["kind"] == "rule")
    groups: dict[str, list[dict[str, Any]]] = {kind: [] for kind in titles}
    for each in plain:
        is_other = each["kind"] == "rule" and explains_rules and not each["about"]
        groups["other" if is_other else each["kind"]].append(each)
    for kind, found in groups.items():
        if found:
            output.write_apart(titles[kind], underline=True)
        for each in found:
            label = _label(each).strip()
            output.write(f"  {each['declaration']}" + (f"  # {label}" if label else ""))
            for line in _details(each) if kind != "other" else ():
                output.write(f"      {output.one_line(line)}")
    hidden = [it["declaration"] for it in declarations if it["hidden"] and it["kind"] != "sample"]
    if hidden:
        output.write_apart(tr("Hidden bookkeeping"), underline=True)
        names = ", ".join(re.split("[:(]", spelt)[0] for spelt in hidden)
        output.write("\n".join(layout.wrapped(names, "  ", "  ")))


def _details(name: dict[str, Any]) -> Iterator[str]:
    """In the words that declare them, with a line for each kind of part. An outcome is told with
    no label too, since nothing else names it, and so is a `let`."""
    yield from (f"# {paragraph}" for paragraph in name["about"])
    if name["shown_as"]:
        yield f'shown as "{name["shown_as"]}"'
    for kind, parts in groupby(name["parts"], lambda part: part["kind"]):
        word = f"{kind} " if kind in ("outcome", "let") else ""
        labels = ((part["id"], _label(part)) for part in parts)
        told = [f"{word}{id}" + (it and f' "{it}"') for id, it in labels if it or word]
        yield from [", ".join(told)] * bool(told)


def _module_status(module: dict[str, Any]) -> str:
    status = tr("on") if module["on"] else tr("off")
    if needs := tuple(module["needs"]):
        status = tr("{status}, needs {modules}", status=status, modules=needs)
    if excludes := tuple(module["excludes"]):
        status = tr("{status}, excludes {modules}", status=status, modules=excludes)
    return output.plain(status)


def _tell_named(first: dict[str, Any]) -> None:
    for found in (first, *first["namesakes"]):
        if found is not first:
            output.write()
        label, declared = (
            _label(found | {"ability": None}).strip(),
            f"{found['kind']} {found['id']}",
        )
        declared = "players" if found["kind"] == "players" else declared  # a line with no name
        declared = found.get("declaration", declared)
        declared += f", ability {found['ability']}" if found.get("ability") else ""
        output.write(f"{label} ({declared})" if label else declared, bold=True)
        if found.get("when"):
            output.write(trigger([found["when"]], output.plain))
        if found["kind"] == "module":
            output.write(_module_status(found))
        for paragraph in found["about"]:
            output.write(paragraph)
        _section(tr("Fields"), [(v["name"], v["text"], _label(v)) for v in found.get("values", ())])
        if "contents" in found:
            _section(tr("What it holds"), [_content(item) for item in found["contents"]])
        else:
            _tell_routine(found)
        holders = {(hook["file"], hook["line"]): hook["ability"] for hook in found.get("hooks", ())}
        for part in found["source"]:
            ability = holders.get((part["file"], part["line"]))
            within = f" (ability {ability})" if ability else ""
            output.write_apart(f"{part['file']}:{part['line']}{within}", underline=True)
            output.write(part["text"])


def _content(item: dict[str, Any]) -> tuple[str, str, str]:
    copies = "" if item["count"] == 1 else f" ×{item['count']}"
    return item["id"], item["kind"] + copies, _label(item)


def _tell_routine(routine: dict[str, Any]) -> None:
    asked, has_default = tr("asked if left out"), tr("has a default")
    arguments = [
        (p["name"], p["type"], asked if p["required"] else has_default, _label(p))
        for p in routine["parameters"]
    ]
    _section(tr("Arguments"), arguments)
    rows = [(row["roll"] or f"×{row['weight']}", row["result"]) for row in routine["rows"]]
    _section(tr("Rows"), rows)
    given = [(n["name"], n["type"], _label(n)) for n in routine["names"]]
    _section(tr("Names that a move's sections can use"), given)
    _section(tr("Outcomes"), [(found["id"], _label(found)) for found in routine["outcomes"]])
    _section(tr("Options"), [(found["id"], _label(found)) for found in routine["options"]])
