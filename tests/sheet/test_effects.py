"""Nothing is dropped: whatever the compiler's call graph says that a move can change is told in the
move, or in something that its links lead to."""

import pytest

import rulewright
from rulewright.compiler import callees
from rulewright.ir.typed import Field
from rulewright.sheet import anchors, build
from rulewright.sheet.model import every_line
from support import EXAMPLES, rules_of

PACKS = [
    *("city-of-mist", "precious-junk", "ruined-city"),
    *sorted(
        it for it in EXAMPLES.iterdir() if it.suffix == ".rules" or (it / "pack.yaml").exists()
    ),
]
CHANGING = ("step", "gain", "change", "cards", "gap", "say", "menu", "option", "band")


def pieces(sheet):
    """The lines behind each link."""
    moves = (*sheet.moves, *sheet.checks, *sheet.procedures, *sheet.opening)
    found = {it.id: it.lines for it in moves} | {it.id: it.rows for it in sheet.tables}
    found |= {f"module-{it.id}": it.lines for it in sheet.modules}
    found |= {f"ability-{it.id}": it.lines for it in sheet.abilities}
    found["of-abilities"] = tuple(line for it in sheet.abilities for line in it.lines)
    for deck in sheet.decks:
        cards = (*deck.cards, *(tile.card for tile in deck.tiles))
        found[f"deck-{deck.id}"] = tuple(line for card in cards for line in card.lines)
    return {id: lines for id, lines in found.items() if id in anchors(sheet)}


def reachable(told, start):
    ids = [start]
    for id in ids:
        for line in every_line(told[id]):
            yield line
            ids += [line.rule] if line.rule in told and line.rule not in ids else []


def keeps_books(program, callee):
    return isinstance(callee, callees.Routine) and program.routines[callee.name].hidden


def changed(rules, move):
    """The label of each state, field and kind of entity that players see, and each deck's id."""
    engine, program = rules.engine.quiet, rules.engine.program
    functions = [callees.Routine(move, ())]
    for each in functions:
        called = [it for it in engine.graph.summary(each).callees if it not in functions]
        functions += [it for it in called if not keeps_books(program, it)]
    for topic in {it for each in functions for it in engine.graph.summary(each).changes}:
        if isinstance(topic, Field):
            field = engine.selection.field(topic)
            if not field.hidden and not field.is_built_in:
                yield "", rules.voice.say(field.label).replace("_", " ")
        elif topic[1] in program.decks or not program.entities[topic[1]].hidden:
            yield topic[1], rules.voice.say(program.values[topic[1]].label).replace("_", " ")


def dropped(rules):
    sheet = build(rules, lang="en", whole_box=True)
    told, missing = pieces(sheet), set()
    for move in sheet.moves:
        lines = [it for it in reachable(told, move.id) if it.kind in CHANGING]
        words = " ".join(f"{it.text} {it.note}" for it in lines).casefold()
        for name, label in changed(rules, move.id):
            is_a_deck = name in rules.engine.program.decks
            moves_cards = any(it.rule == f"deck-{name}" or it.kind == "cards" for it in lines)
            if label.casefold() not in words and not (is_a_deck and moves_cards):
                missing.add((move.id, label))
    return sorted(missing)


@pytest.mark.parametrize("pack", PACKS, ids=lambda pack: getattr(pack, "name", pack))
def test_all_that_a_move_can_change_is_told_or_linked(pack):
    assert dropped(rulewright.load(pack, lang="en")) == []


@pytest.mark.parametrize(
    ("pack", "modules"),
    [
        ("city-of-mist", "sheet_readings"),
        ("precious-junk", "emotion_loss flashbacks narration npc_help"),
        ("ruined-city", "cat emira desperate_measures farmers sewers sewer_bandits"),
        ("ruined-city", "incidents"),
    ],
)
def test_the_same_with_modules_on(pack, modules):
    assert dropped(rulewright.load(pack, lang="en", modules=modules.split())) == []


@pytest.mark.parametrize(
    ("body", "more"),
    [
        ("for n in 1..3 where rob()\nluck += 1\nend", ""),
        ("while rob()\nend", ""),
        ("if luck > 1 and rob()\nluck += 1\nend", ""),
        ("spree()", "rule spree()\n" + "luck += 1\n" * 20 + "rob()\nend"),
        (
            "a()",
            "".join(
                f"rule {a}()\n{b}()\nend\n"
                for a, b in zip("abcdef", [*"bcdef", "rob"], strict=True)
            ),
        ),
        ("emit dusk", "event dusk\nupon dusk\nrob()\nend"),
        ("ask_for()", "rule ask_for(robbed: bool = rob())\nend"),
        ("if luck > 1\n" * 16 + "rob()\n" + "end\n" * 16, ""),
        ("let thief = first(Thief) or new Thief()", ""),
    ],
)
def test_no_corner_hides_a_change(body, more):
    table = 'state gold "Gold": int = 0\nstate luck "Luck": int = 0\nentity Thief "Thief"\nend\n'
    rob = "rule rob() -> bool\ngold -= 1\nreturn gold > 0\nend\n"
    rules = rules_of(f'{table}move go "Go"\n{body}\nend\n{rob}{more}')
    assert {label for _, label in changed(rules, "go")} & {"Gold", "Thief"}
    assert dropped(rules) == []
