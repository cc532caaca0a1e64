import itertools
import random

import pytest

import rulewright
from support import EXAMPLES, diagnostics_of, game_of, write_files

CRYPT = EXAMPLES / "crypt"
AT_THE_GATE = {"trail": ["gate:porch", "gate:east"]}


def ids(step):
    return [option.id for option in step.question.options]


def test_only_sides_of_the_same_shape_are_offered():
    game = rulewright.load(CRYPT).new_game(state=AT_THE_GATE)
    assert ids(game.run("walk", draws=["fork"])) == ["fork:west", "fork:east"]
    assert ids(game.answer("east")) == ["fork:well-crawl-west", "fork:well-north"]


@pytest.mark.parametrize("seed", range(20))
def test_ways_are_the_paths_that_never_go_back(seed):
    """Against trying every ordering of the spots."""
    chooser, spots = random.Random(seed), list("abcd")
    links = set(itertools.pairwise(["west", *spots, "east"]))
    links |= set(chooser.sample(list(itertools.combinations(["west", "east", *spots], 2)), 4))
    lines = [*(f"spot {spot}" for spot in spots), *(f"path {a} - {b}" for a, b in sorted(links))]
    rules = "deck halls\nend\ntile t in halls\nside west short\nside east short\n" + "\n".join(
        lines
    )
    rules += (
        "\nend\nrule from(s: spot of halls) -> list of list of spot of halls\nreturn ways([s])\nend"
    )
    expected = [
        [f"t:{name}" for name in (*middle, "east")]
        for length in range(5)
        for middle in itertools.permutations(spots, length)
        if all(
            pair in links or pair[::-1] in links
            for pair in itertools.pairwise(["west", *middle, "east"])
        )
    ]
    assert sorted(game_of(rules).run("from", {"s": "t:west"}).value) == sorted(expected)


def test_a_trail_tells_two_copies_of_a_tile_apart():
    game = game_of("""
        deck halls
        end
        tile bend in halls
          copies 2
          side west short
          side east short
          path west - east
        end
        rule tiles(trail: list of spot of halls) -> list of int
          return [size(laid(trail)), size(ways(trail))]
        end
    """)
    trail = ["west", "east", "west"]
    counts = [game.run("tiles", {"trail": trail[:length]}).value for length in range(4)]
    assert counts == [[0, 0], [1, 1], [1, 0], [2, 1]]


def test_a_tile_with_endless_ways_is_refused():
    spots = [f"s{number}" for number in range(30)]
    paths = [f"path {a} - {b}" for a, b in itertools.combinations(["west", "east", *spots], 2)]
    lines = ["side west short", "side east short", *(f"spot {spot}" for spot in spots), *paths]
    rules = "deck halls\nend\ntile t in halls\n" + "\n".join(lines) + "\nend"
    assert [found.code for found in diagnostics_of(rules)] == ["too-large"]


def test_a_homebrew_pack_empties_a_deck_and_keeps_its_own_cards(tmp_path):
    own = 'remove cards in rooms\ncard mine in rooms\nentry "A", "B": candles = 9\nend'
    overlay = write_files(tmp_path, {"mine.rules": own}) / "mine.rules"
    game = rulewright.load(CRYPT, overlays=[overlay]).new_game(state=AT_THE_GATE)
    assert game.state["rooms.pile"] == ["mine"]
    game.run("walk", draws=["nave"])
    assert game.state["candles"] == 9


def test_a_homebrew_card_must_cover_the_letters_of_the_base_tiles(tmp_path):
    overlay = write_files(
        tmp_path, {"mine.rules": 'card mine in rooms\nentry "A": candles = 9\nend'}
    )
    [found] = rulewright.check(CRYPT, overlays=[overlay / "mine.rules"])
    assert (found.code, found.message) == ("missing-entry", "`mine` has no entry for `B`")


def test_a_replaced_tile_is_walked_by_its_new_paths(tmp_path):
    own = "replace tile nave in halls\nside west long\nside east short\npath west - east\nend"
    overlay = write_files(tmp_path, {"mine.rules": own}) / "mine.rules"
    game = rulewright.load(CRYPT, overlays=[overlay]).new_game(state=AT_THE_GATE)
    game.run("walk", draws=["nave"])
    assert game.state["trail"][2:] == ["nave:east", "nave:west"]


def test_an_entry_that_a_card_lacks_fails_the_move():
    game = game_of("""
        deck tunnels
          entry(number: int)
        end
        card dry in tunnels
          entry 1, 2: say "Dust."
        end
        move crawl(number: int)
          draw(tunnels).entry(number)
        end
    """)
    assert [game.run("crawl", {"number": n}).status for n in (2, 3)] == ["done", "failed"]
