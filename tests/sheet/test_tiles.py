"""Tiles and maps as SVG, with the tiles of docs/examples/crypt."""

import math
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest

import rulewright
from rulewright.sheet import build, map_svg, tile_svg
from support import EXAMPLES, rules_of


@pytest.fixture(scope="module")
def crypt():
    return {tile.card.id: tile for tile in build(rulewright.load(EXAMPLES / "crypt")).tiles}


def stops(svg):
    """Where each spot and side is, in the units of the picture that holds this one."""
    size = float(svg.get("viewBox").split()[2])
    scale = float(svg.get("width", size)) / size
    found = {}
    for stop in svg.findall("{*}g[@data-name]"):
        x, y = map(float, stop.get("transform").removeprefix("translate(").split(")")[0].split())
        left, top = float(svg.get("x", 0)), float(svg.get("y", 0))
        found[stop.get("data-name")] = left + x * scale, top + y * scale
    return found


def states(svg):
    found = svg.findall("{*}g[@data-name]")
    return {
        x.get("data-name"): x.get("class").split()[1] for x in found if x.get("class").split()[1:]
    }


def joined(svg):
    names = {place: name for name, place in stops(svg).items()}
    lines = [x.get("points").split() for x in svg.findall(".//{*}polyline[@class]")]
    ends = [[tuple(map(float, x[at].split(","))) for at in (0, -1)] for x in lines]
    return {frozenset(names[place] for place in pair) for pair in ends}


def test_a_tile_has_its_paths_and_its_sides_face_their_names(crypt):
    svg = ElementTree.fromstring(tile_svg(crypt["fork"]))
    legs = ("west crawl", "crawl well", "well east", "well north")
    assert joined(svg) == {frozenset(leg.split()) for leg in legs}
    at, size = stops(svg), float(svg.get("viewBox").split()[2])
    assert (at["west"][0], at["north"][1], at["east"][0]) == (0, 0, size)
    assert "Room A" in [x.text for x in svg.findall(".//{*}tspan")]


def test_sides_that_fit_have_the_same_mark(crypt):
    svg = ElementTree.fromstring(tile_svg(crypt["fork"]))
    marks = {x.get("data-name"): x[0].get("d") for x in svg.findall("{*}g[@data-name]")}
    assert marks["west"] == marks["east"] != marks["north"]


def test_a_map_lays_each_entrance_on_the_exit_before_it(crypt):
    trail = "gate:porch gate:east fork:east fork:well fork:north nave:west".split()
    svg = ElementTree.fromstring(map_svg(crypt.values(), trail, [["nave:altar", "nave:east"]]))
    gate, fork, nave = svg.findall("{*}svg")
    assert math.dist(stops(gate)["east"], stops(fork)["east"]) < 0.1
    assert math.dist(stops(fork)["north"], stops(nave)["west"]) < 0.1
    assert states(fork) == {"east": "walked", "well": "walked", "north": "walked"}
    assert states(nave) == {"west": "here", "altar": "open", "east": "open"}


@pytest.mark.parametrize("sides", [("west", "north"), ("north", "west_2"), ("west_2", "west")])
def test_a_trail_that_goes_round_covers_no_tile(sides):
    rules = rules_of("""
        deck halls
        end
        tile bend in halls
          side west short
          side west_2 short
          side north short
          spot middle
          path west - middle - north
          path west_2 - middle
        end
    """)
    trail = [f"bend:{name}" for name in (sides[0], "middle", sides[1])] * 6
    svg = ElementTree.fromstring(map_svg(build(rules).tiles, trail))
    laid = svg.findall("{*}svg")
    assert len(laid) == 6
    for a, b in combinations(laid, 2):
        apart = max(abs(float(a.get(axis)) - float(b.get(axis))) for axis in "xy")
        assert apart > float(a.get("width")) - 0.1
    gaps = [math.dist(stops(a)[sides[1]], stops(b)[sides[0]]) > 0.1 for a, b in pairwise(laid)]
    assert 0 < sum(gaps) == len(svg.findall("{*}polyline")) < 5


def test_a_map_leaves_out_what_the_rules_no_longer_have(crypt):
    assert map_svg(crypt.values(), []) == map_svg(crypt.values(), ["gone:west", "gate:gone"]) == ""
