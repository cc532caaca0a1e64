"""Players, zones, secrets and strategies in the editor."""

import shutil

import pytest

from rulewright.editor.outline import outline
from rulewright.source import Source
from support import EXAMPLES


@pytest.fixture
def file(tmp_path):
    return shutil.copytree(EXAMPLES / "bazaar", tmp_path / "bazaar") / "more.rules"


def step(line):
    return f"role gm\nmove m by active\n  {line}\nend\n"


def prefer(line):
    return f"strategy s (n: int = 1)\n  prefer {line}\nend\n"


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("‸", "players strategy", "prefer put"),
        ("replace players 2 of ‸", "Trader", "wares"),
        ("remove strategy ‸", "spender", "buy"),
        ("state s: zone of ‸", "wares", "Trader"),
        ("role gm\nstate s: int seen by ‸", "owner nobody gm", "active stall"),
        ("move m by ‸\nend\n", "active", "owner"),
        ("upon ‸\nend\n", "game_start turn_start", "buy"),
        (step("‸"), "put deal next_turn eliminate finish", "prefer"),
        (step("let a = ‸"), "active turn players over winners", "spender won"),
        (step("put ‸"), "penny stall active", "spender"),
        (step("put [salt, ‸] from wares into stall"), "penny", "spender"),
        (step("put penny from ‸"), "stall wares", "spender"),
        (step("deal 1 from wares.‸"), "discards", "hand"),
        (step("deal 1 from wares into active.‸"), "hand stock used", "cost"),
        (step("deal 1 from wares into stall ‸"), "refill", "into"),
        (step('say "Hello" to ‸'), "active players gm", "spender"),
        (step('let a = ask "Sure?" ‸'), "secretly by", "during"),
        (prefer("‸"), "buy rest penny highest lowest", "close_day"),
        (prefer("‸ during buy"), "penny", "rest"),
        (prefer("penny during ‸"), "buy", "penny close_day"),
        (prefer("highest it.‸ during buy"), "cost fame", "renown"),
        (prefer("buy if self.‸"), "hand renown", "cost"),
        (prefer("buy if ‸"), "n self turn", "finish next_turn"),
    ],
)
def test_completion(editor, file, text, wanted, unwanted):
    offered = set(editor.complete(file, text))
    assert (set(wanted.split()) - offered, set(unwanted.split()) & offered) == (set(), set())


@pytest.mark.parametrize(
    ("text", "signature", "declared"),
    [
        (step("let a = active.ha‸nd"), "hand: zone of wares seen by owner", 'hand "Hand"'),
        (step("deal 1 from wares into st‸all"), "state stall: zone of wares", "state stall"),
        (step("let a = act‸ive"), "active: Trader", "players 2..4"),
        (step("let a = play‸ers"), "players: list of Trader", "players 2..4"),
        (step("next_t‸urn()"), "next_turn([player])", "players 2..4"),
        (step('say "Hello" to g‸m'), "role gm", "role gm"),
        ("move m by act‸ive\nend\n", "by active", "players 2..4"),
        ("remove strategy spen‸der\n", "strategy spender", "strategy spender"),
        (prefer("re‸st"), "move rest() by active", "move rest"),
        (prefer("highest i‸t.cost during buy"), "it: wares", "move buy"),
        (prefer("buy if se‸lf.renown > n"), "self: Trader", "strategy s"),
        (prefer("buy if self.renown > ‸n"), "n: int", "strategy s"),
    ],
)
def test_hover_and_definition(editor, file, text, signature, declared):
    assert editor.hover(file, text).signature == signature
    [place] = editor.define(file, text)
    line = place.source.text.splitlines()[place.source.text.count("\n", 0, place.start)]
    assert line.strip().startswith(declared)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (step("de‸al 1 from wares into stall"), "picked by chance"),
        ("state s: int seen by nob‸ody = 0\n", "No player"),
        ("upon game_st‸art\nend\n", "set a new game up"),
    ],
)
def test_what_no_pack_declares_is_explained(editor, file, text, words):
    assert words in editor.hover(file, text).notes[0]


def test_a_declared_name_wins(editor, file):
    text = 'state turn: text = ""\nstate deal: int = 0\n' + step("LINE")
    assert editor.hover(file, text.replace("LINE", "say tu‸rn")).signature == "state turn: text"
    assert editor.hover(file, text.replace("LINE", "de‸al = 1")).signature == "state deal: int"
    assert "game-turn" not in editor.complete(file, text.replace("LINE", "let a = ‸"))


def test_the_outline():
    text = 'players 2..4 of Trader\nstrategy shy "Shy"\n  prefer rest\nend\nremove strategy bold\n'
    assert [(it.name, it.kind) for it in outline(Source("a.rules", text))] == [
        ("players 2..4 of Trader", "constant"),
        ("shy", "strategy"),
        ("bold", "removal"),
    ]
