"""Homebrew that extends cards, tiles and rules, or changes a base's modules."""

import pytest

from rulewright import InputError
from rulewright.game.rules import Rules
from rulewright.loading.loaded import load_files
from rulewright.packs.files import InMemory
from rulewright.testing.scenarios.checking import check_files
from runtime.playing import fault, lines, said, told

BASE = """
deck loot; worth: int = 1; action show; entry(key: text); end
card gem "Gem of {worth}" in loot; action show; say "gem {worth}"; return; end
entry "A": say "A"; end
move search; draw(loot).show(); end
move read(key: text); draw(loot).entry(key); end
deck halls; end
tile hall in halls; side west short; side east short; spot mid; path west - mid - east; end
rule exits() -> int; return size(ways([spots(hall)[1]])); end
rule price(n: int = 1) -> int; let twice = n * 2; if n > 5; return 0; end
let late = 3; return twice; end
move rest; say "rest"; end
event dusk; move sleep; emit dusk; end
module damp; rule drip() -> int; return 1; end; upon dusk; say "damp"; end; end
module flood; needs damp; rule pour() -> int; return drip() * 10; end; end
"""


def packs(chain=False, **overlays):
    made, below = [], ""
    for id, rules in {"base": BASE, **overlays}.items():
        manifest = f"format: 1\nid: {id}\nversion: 1.0\ntitle: T\nlanguage: en\n"
        manifest += f"extends: {{{below}: any}}\n" if below else ""
        made.append(InMemory({"pack.yaml": manifest, "a.rules": lines(rules)}, id))
        below = id if chain or not below else below
    return made


def game(modules=(), **overlays):
    return Rules(load_files(packs(**overlays)), modules).new_game(1)


def test_a_changed_field_reaches_the_label_and_the_cards_own_action():
    played = game(one="extend card gem; worth = 5; copies 3; end")
    assert played.state["loot.pile"] == ["gem"] * 3
    step = played.run("search")
    assert (told(step, "draw"), said(step)) == (["loot → Gem of 5"], ["gem 5"])


def test_actions_and_entries_are_added_or_run_after_the_cards_own():
    played = game(
        one='extend card gem in loot; action show; say "more"; end; entry "A", "B": say "1"; end',
        two='extend card gem; entry "B": say "2"; end',
    )
    assert said(played.run("search")) == ["gem 1", "more"]
    assert [said(played.run("read", {"key": key})) for key in "AB"] == [["A", "1"], ["1", "2"]]
    assert fault(played.run("read", {"key": "C"})) == "missing-entry"


def test_an_action_that_the_deck_gained():
    played = game(
        one="""extend deck loot; action sell(n: int); end; move sell; draw(loot).sell(4); end
        extend card gem; action sell; say "{n} for {worth}"; end; end"""
    )
    assert said(played.run("sell")) == ["4 for 1"]


@pytest.mark.parametrize(("modules", "ways", "worth"), [([], 1, 1), (["more"], 2, 7)])
def test_extensions_in_a_module_count_while_it_is_on(modules, ways, worth):
    played = game(
        modules,
        one="""module more; extend card gem; worth = 7; end
        extend tile hall; side north short; spot nook; path mid - nook - north; end; end""",
    )
    assert (played.run("exits").value, said(played.run("search"))) == (ways, [f"gem {worth}"])


NEW_GEM = (
    'replace card gem in loot; {}action show; say "new {{worth}}"; end; entry "A": return; end'
)


@pytest.mark.parametrize(
    ("chain", "two", "text"),
    [
        (True, "extend card gem; worth = 3; end", "gem 3"),
        (True, NEW_GEM.format("worth = 3; "), "new 3"),
        (True, NEW_GEM.format(""), "new 2"),
        (False, NEW_GEM.format(""), "new 2"),
    ],
)
def test_a_later_pack_wins_and_a_replacement_keeps_extensions(chain, two, text):
    played = game(chain=chain, one="extend card gem; worth = 2; end", two=two)
    assert said(played.run("search")) == [text]


@pytest.mark.parametrize(("n", "value", "text"), [(2, 4, "4 3"), (6, 0, "12 -1")])
def test_steps_run_after_a_rule_and_leave_its_value(n, value, text):
    played = game(one='extend rule price; let x = late or -1; say "{twice} {x}"; return; end')
    step = played.run("price", {"n": n})
    assert (step.value, said(step)) == (value, [text])


def test_steps_run_after_a_move_that_has_no_outcome():
    assert said(game(one='extend move rest; say "more"; end').run("rest")) == ["rest", "more"]


DRIP = "replace rule drip; return original() + 1; end"


@pytest.mark.parametrize("rules", [DRIP, f"extend module damp; {DRIP}; end"])
def test_replacing_something_in_a_module_of_the_base(rules):
    assert game(["damp", "flood"], one=rules).run("pour").value == 20
    assert said(game(one=rules).run("sleep")) == []


DAMP = 'replace module damp; rule drip() -> int; return 5; end; upon dusk; say "new"; end; end'


def test_a_replaced_module_has_new_contents_and_keeps_its_extensions():
    played = game(
        ["damp", "flood"], one=DAMP, two='extend module damp; upon dusk; say "more"; end; end'
    )
    assert (played.run("pour").value, said(played.run("sleep"))) == (50, ["new", "more"])


def test_a_removed_tile_or_module_is_gone():
    played = game(one="remove rule exits; remove tiles in halls; remove module flood")
    assert played.state["halls.pile"] == []
    with pytest.raises(InputError, match="removes `flood`"):
        game(["damp", "flood"], one="remove module flood")


WORTH, NOOK = (
    "extend card gem; worth = 2; end",
    "extend tile hall; spot n; path west - n - east; end",
)
LUCK = "extend deck loot; luck: int = 0; end"


@pytest.mark.parametrize(
    ("one", "two", "code", "places"),
    [
        (WORTH, WORTH, "conflict", "two one"),
        (WORTH, NEW_GEM.format("worth = 3; "), "conflict", "one two"),
        (NOOK, NOOK, "conflict", "two one"),
        (DRIP, DRIP, "conflict", "two one"),
        (DAMP, DAMP, "conflict", "two one"),
        (LUCK, LUCK, "duplicate-name", "two one"),
        ("replace move rest; end", "remove move rest", "conflict", "two one"),
        (WORTH, "remove card gem", "removed", "one two"),
        ('extend move rest; say "x"; end', "remove move rest", "removed", "one two"),
        ("extend module flood; end", "remove module flood", "removed", "one two"),
        ("remove module damp", "", "removed", "base one"),
        ("remove tile hall", "", "removed", "base one"),
        ("remove rule drip", "", "removed", "base one"),
        ("replace module damp; end", "", "removed", "base one"),
        ("extend deck loot; action sell; end", "", "missing-action", "base one"),
        ("extend tile hall; path mid - nook; end", "", "unknown-spot", "one base"),
        ("extend tile hall; spot nook; path mid - nook; end", "", "no-way-out", "one"),
        ("extend card hall; end", "", "wrong-kind", "one"),
        ("extend card gem in halls; end", "", "signature", "one base"),
        ("extend card gem; wroth = 1; end", "", "unknown-field", "one"),
        ("extend card gem; each worth in 1..2; end", "", "misplaced", "one"),
        ("extend card gem; copies 10001; end", "", "too-large", "base"),
        ("extend card ore; end", "", "unknown-name", "one"),
        ("extend rule price; return 1; end", "", "bad-return", "one"),
        ("replace module dry; end", "", "unknown-name", "one"),
    ],
)
def test_a_fault_shows_every_pack_that_has_a_part_in_it(one, two, code, places):
    [found] = check_files(packs(one=one, two=two))
    shown = [span.source.name.split("/")[0] for span in (found.span, *found.related)]
    assert (found.code, shown) == (code, places.split())
