"""Bounds and defaults that name other values, and states and fields that are replaced."""

import pytest

from rulewright import PackError
from runtime.playing import game, lines, told
from support import rules_of

SHIPS = """
state sea: 0..9 = 5
state tide: 0..sea = sea
entity Ship
  cap: 4..8 = 6
  hull: 0..cap = cap
  crew: 1..hull = 2
  depth: 0..sea = 3
  trust: 0..cap per Ship = 0
end
move repair(ship: Ship); ship.hull += 9; ship.crew += 9; ship.trust[ship] += 9; end
move refit(ship: Ship, n: int); ship.cap = n; end
move ebb(n: int); sea = n; end
move launch(); new Ship(cap = 8); new Ship(hull = 7); end
rule trust(ship: Ship) -> int; return ship.trust[ship]; end
check both(ship: Ship); repair(ship); refit(ship, d2 + 3); let crew = ship.crew; end
rule crew(ship: Ship) -> int; return both(ship).crew; end
"""


def ships(start="Ship: {a: {}, b: {cap: 4, hull: 3}}"):
    return game(SHIPS, start)


def test_a_default_follows_what_it_names():
    table = ships("sea: 7\nShip: {a: {cap: 8}, b: {hull: 2}}")
    table.run("launch")
    hulls = [table.state[f"{id}.hull"] for id in ("a", "b", "ship_3", "ship_4")]
    assert (table.state["tide"], hulls) == (7, [8, 2, 8, 6])


def test_a_value_is_clamped_to_its_bound_as_it_is_now():
    table = ships()
    step = table.run("repair", {"ship": "b"})
    assert told(step, "change")[0] == "b: hull 3 → 4 (clamped: 12 is outside its range)"


def test_lowering_a_bound_clamps_all_that_depends_on_it():
    table = ships()
    table.run("repair", {"ship": "a"})
    table.run("refit", {"ship": "a", "n": 4})
    assert [table.state[f"a.{name}"] for name in ("hull", "crew")] == [4, 4]
    assert table.run("trust", {"ship": "a"}).value == 4
    table.run("refit", {"ship": "a", "n": 8})
    assert table.state["a.hull"] == 4


def test_a_state_bounds_the_field_of_every_entity():
    table = ships()
    table.run("ebb", {"n": 1})
    assert [table.state["tide"], table.state["a.depth"], table.state["b.depth"]] == [1, 1, 1]


def test_odds_and_simulation_clamp_as_play_does():
    rules = rules_of(lines(SHIPS), "Ship: {a: {}}")
    assert rules.odds("crew", {"ship": "a"}).values == {4: 0.5, 5: 0.5}
    assert set(rules.simulate("crew", {"ship": "a"}, trials=40, seed=1).values) == {4, 5}


def test_a_file_cannot_put_a_value_past_its_bound():
    with pytest.raises(PackError, match=r"outside 0\.\.4"):
        ships("Ship: {a: {hull: 5, cap: 4}}")


def test_paying_stops_at_a_lower_bound_that_is_named():
    table = game(
        "state keep: 0.. = 3; state gold: keep.. = 5; move buy(n: int); pay n from gold; end"
    )
    assert [table.run("buy", {"n": n}).status for n in (3, 2)] == ["refused", "done"]


@pytest.mark.parametrize(("modules", "expected"), [((), [3, 4, 4]), (["hard"], [1, 2, 9])])
def test_a_module_replaces_bounds_labels_and_defaults_while_it_is_on(modules, expected):
    table = game(
        'state gold "Gold": 0..4 = 3; entity Hero; wounds "Wounds": 0..4 = 0; end'
        "; move go(hero: Hero); gold += 9; hero.wounds += 99; end"
        '; module hard; replace state gold "Coins": 0..2 = 1'
        "; extend entity Hero; replace wounds: 0..9; end; end",
        "Hero: {ada: {}}",
        modules=modules,
    )
    first = table.state["gold"]
    step = table.run("go", {"hero": "ada"})
    assert [first, table.state["gold"], table.state["ada.wounds"]] == expected
    assert told(step, "change")[0].startswith("Coins" if modules else "Gold")
    assert told(step, "change")[1].startswith("ada: Wounds")


def test_what_a_new_entity_keeps_per_something_starts_within_its_bounds():
    table = game(
        "enum Stat; might; end; state cap: 1..9 = 2; entity Hero; most: 1.. = 10"
        "; stats: 0..most per Stat = 3; trust: 0..cap per Hero = 3; end"
        "; move go(); new Hero(most = 1); end",
        "Hero: {ada: {}}",
    )
    table.run("go")
    paths = "hero_2.stats.might", "hero_2.trust.ada", "ada.trust.hero_2", "ada.stats.might"
    assert [table.state[path] for path in paths] == [1, 2, 2, 3]
