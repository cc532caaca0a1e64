"""What only looks cannot roll, ask or change anything by any route."""

import pytest

import rulewright
from rulewright import InputError, PackError
from runtime.playing import fault, game, lines
from support import diagnostics_of, rules_of, write_files

BASE = """
state n: int = 0; state m: 0.. = 5
entity Thing; size: int = 0; end
event dawn; upon dawn; m += 1; end
deck loot; action show; end; card coin in loot; action show; m += 1; end; end
check test; outcome fine; end
move go; n += 1; end
rule needy(k "K": int) -> int; return k; end
rule sly -> int; m += 1; return 1; end
rule deep -> bool; return true; end
rule ok(k: int = 1) -> bool; return deep() and n < 10; end
"""
INVARIANT = "invariant small: ok()\n"
ACTS = [
    "m += 1",
    "Thing[1].size = 2",
    "let x = d6",
    "let x = roll(2, [1, 2])",
    "let p: list of 1..6 = [1, 2]; let x = reroll(p, 1)",
    "let x = random([1, 2])",
    'let x = ask "Q"',
    'let x = pick one of [1, 2] "Q"',
    'choose 1; option a "A"; option b "B"; end',
    'spend 1; option a "A"; end',
    "pay 1 from m",
    "limit 1 per dawn",
    "emit dawn",
    "let x = new Thing()",
    "delete Thing",
    "let x = draw(loot)",
    "shuffle(loot)",
    "discard(loot.pile)",
    "put_back(loot.discards)",
    "put_on_top(loot.discards)",
    "take_out(loot.pile)",
    "coin.show()",
    "go()",
    "test()",
    "let x = needy()",
    "let x = sly() for t in Thing",
]
ROUTES = [
    "extend rule ok; {}; end",
    "extend rule deep; {}; end",
    "extend rule ok; inner(); end; rule inner; {}; end",
    "replace rule ok; {}; return true; end",
    "replace rule deep; {}; return original(); end",
]
HEADERS = [
    "replace rule ok(k: int = d6) -> bool; return true; end",
    "replace rule ok(k: int = sly()) -> bool; return true; end",
    'replace rule ok(k: int = ask number 1..3 "Q") -> bool; return true; end',
    "replace rule ok(k: int from [1, d6] = 1) -> bool; return true; end",
    "replace rule needy(k: int = 1) -> int; return original(); end; invariant i: needy() > 0",
    "replace rule ok(k: int = 1) -> bool uses test; return true; end",
    "replace rule ok; return original(d6); end",
    "replace invariant small: needy() > 0",
    "extend rule ok; inner(); end; rule inner; end; extend rule inner; m += 1; end",
]


def errors(text):
    return [found for found in diagnostics_of(lines(text)) if found.severity == "error"]


def in_module(change):
    return f"module extra; {change}; end"


@pytest.mark.parametrize("act", ACTS)
def test_no_act_by_any_route(act):
    for route in ROUTES:
        text = BASE + in_module(route.format(act))
        assert errors(text) == []
        (found,) = errors(INVARIANT + text)
        assert (found.code, "only looks" in found.message) == ("misplaced", True)


@pytest.mark.parametrize("change", HEADERS)
def test_nor_through_a_first_line(change):
    assert "misplaced" in [found.code for found in errors(BASE + INVARIANT + in_module(change))]


@pytest.mark.parametrize("route", ROUTES)
def test_nor_does_what_is_observed(route):
    rules = rules_of(lines(BASE + in_module(route.format("m += d6"))), modules=["extra"])
    with pytest.raises(InputError, match="cannot roll"):
        rules.odds("go", of="ok()")


@pytest.mark.parametrize(
    "text",
    [
        in_module('extend rule ok; let x = n + 1; x += 1; say "{x}"; end'),
        in_module("extend rule ok; let x = 3; pay 1 from x; end"),
        in_module("extend rule ok; m += 1; end; remove invariant small"),
        in_module("extend rule ok; m += 1; end; replace invariant small: n < 9"),
        "event ok; upon ok; let x = sly(); end",
        "rule own -> bool; return true; end; module a; invariant mine: own(); end"
        "; module b; excludes a; extend rule own; m += 1; end; end",
    ],
)
def test_what_no_invariant_runs_or_only_looks_passes(text):
    assert errors(BASE + INVARIANT + text) == []


def test_in_homebrew_the_error_is_at_the_step_and_its_repair_works(tmp_path):
    manifest = "format: 1\nid: {}\nversion: 1.0.0\ntitle: T\nlanguage: en\n"
    change = lines("extend rule ok; m += d6; end")
    files = {
        "base/pack.yaml": manifest.format("base"),
        "base/base.rules": lines(BASE + INVARIANT),
        "brew.rules": change,
        "mended.rules": change + "remove invariant small\n",
    }
    write_files(tmp_path, files)
    with pytest.raises(PackError) as caught:
        rulewright.load(tmp_path / "base", overlays=[tmp_path / "brew.rules"])
    (found,) = [found for found in caught.value.diagnostics if found.severity == "error"]
    assert (found.file.endswith("brew.rules"), found.line) == (True, 2)
    assert "`remove invariant small`" in found.hint
    assert rulewright.load(tmp_path / "base", overlays=[tmp_path / "mended.rules"]).moves


@pytest.mark.parametrize("text", ["{sly}", "{d6}", "{coin.show}", "{sly()}"])
def test_a_placeholder_calls_nothing(text):
    assert errors(BASE + f'entity Shown; shown as "{text}"; end')


def test_an_invariant_is_tried_when_what_an_extension_reads_changes():
    text = BASE + INVARIANT + in_module("extend rule ok; require m < 6; end")
    assert fault(game(text, modules=["extra"]).run("sly")) == "invariant"


def test_an_invariant_is_tried_when_what_an_entity_is_shown_by_changes():
    played = game(
        """state era: int = 1; entity Hero; shown as "H{era}"; end
        invariant named: all("{h}" != "H2" for h in Hero); move age; era += 1; end""",
        "Hero: {ada: {}}",
    )
    assert fault(played.run("age")) == "invariant"
