"""start.yaml and state files."""

import pytest

import rulewright
from support import diagnostics_of, write_files

RULES = """
    enum Stance
      wary
      bold "Daring"
    end
    entity Item
      name: text
      uses: 0..3 = 3
    end
    entity Hero
      name: text
      wounds: 0..4 = 0
      stance: Stance = wary
      pack: list of Item
      hand: list of finds
      rival: optional Hero
      trust: -2..2 per Hero = 0
    end
    state torches: 0..9 = 3
    state lit: bool = true
    deck finds
    end
    card coin in finds
      copies 2
    end
    card trap in finds
    end
    event dawn
    move pray(hero: Hero)
      limit 1 per dawn for hero
    end
    rule search() -> finds
      return draw(finds)
    end
    invariant no_own_rival "Nobody is their own rival": all(h.rival != h for h in Hero)
    """
START = """
    Hero:
      ada:
        name: Ada
        rival: bo
        trust: {bo: 1}
        pack:
          rope: {name: Rope}
      bo:
        name: Bo
        pack: [{name: Lamp, uses: 1}]
    """


@pytest.fixture
def game(tmp_path):
    rules = rulewright.load(write_files(tmp_path / "p", {"a.rules": RULES, "start.yaml": START}))
    return lambda text: rules.new_game(1, write_files(tmp_path, {"s.yaml": text}) / "s.yaml")


def ids(state):
    return {path.partition(".")[0] for path in state if path.endswith(".name")}


def test_the_sample_table(game):
    state = game("").state
    [lamp] = state["bo.pack"]
    assert (state["ada.rival"], state["ada.trust.bo"], state["bo.trust.ada"]) == ("bo", 1, 0)
    assert (state["ada.pack"], state["rope.uses"], state[f"{lamp}.uses"]) == (["rope"], 3, 1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("torches: '０7'\nlit: No", {"torches": 7, "lit": False}),
        ("ada: {stance: daring, rival: none}", {"ada.stance": "bold", "ada.rival": None}),
        ("ada.trust.bo: −2", {"ada.trust.bo": -2}),
        ("ada.rival.wounds: 2\nada.pack.1.uses: 0", {"bo.wounds": 2, "rope.uses": 0}),
        ("ada.name: 007\nbo.name: ''", {"ada.name": "007", "bo.name": ""}),
        ("ada.pack: []", {"ada.pack": []}),
        ("finds.pile: [trap]", {"finds.discards": ["coin", "coin"]}),
        ("finds: {discards: [coin]}", {"finds.pile": ["coin", "trap"]}),
        ("ada.hand: [trap]", {"finds.pile": ["coin", "coin"], "finds.discards": []}),
        ("finds.removed: [trap]", {"finds.pile": ["coin", "coin"], "finds.discards": []}),
    ],
)
def test_values_by_path(game, text, expected):
    state = game(text).state
    assert {path: state[path] for path in expected} == expected


def test_the_top_of_a_deck_is_drawn_in_order(game):
    playing = game("finds.top: [coin, trap, coin]")
    assert [playing.run("search").value for _ in range(3)] == ["coin", "trap", "coin"]


def test_uses_of_a_limit(game):
    playing = game("times-used.dawn: [pray.ada]")
    assert [playing.run("pray", {"hero": id}).status for id in ("ada", "bo")] == ["refused", "done"]


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("torches: 10", 10, "the nearest that fits is 9"),
        ("torches: 1.5", 10, "whole number"),
        ("torches:", 1, "`torches` has no value"),
        ("ada.name:", 1, "`ada.name` has no value"),
        ("torches:3", 1, "`torches: 3`"),
        ("ada: {wounds:1}", 7, "space after the `:`"),
        ("ada: {name: Ada, the Bold}", 18, "comma in quotes"),
        ("ada.wonds: 1", 1, "did you mean `wounds`?"),
        ("ada.stance: blod", 13, "did you mean `bold`?"),
        ("ada.trust: {bo: 3}", 17, "the nearest that fits is 2"),
        ("ada.trust: 1", 1, "`ada.trust.ada: …`"),
        ("hero: {cy: {name: Cy}}", 1, "did you mean `Hero`?"),
        ("Hero: [{name: Cy}]", 7, "by id"),
        ("Hero: {cy: {wounds: 1}}", 8, "`cy` needs `name`"),
        ("Hero: {torches: {name: T}}", 8, "is taken"),
        ("Hero: {cy: {name: Cy, rival: ada}}", 30, "`ada` is not among"),
        ("{Hero: {cy: {name: Cy}}, ada.wounds: 1}", 26, "`ada` is not among"),
        ("finds.pile: [trap, trap]", 13, "too few of `trap`"),
    ],
)
def test_a_faulty_state_file(game, text, column, words):
    with pytest.raises(rulewright.InputError) as raised:
        game(text)
    [found] = raised.value.diagnostics
    assert (found.line, found.column, words in str(found)) == (1, column, True)


def test_a_state_that_breaks_an_invariant_leaves_the_sample_table_alone(game):
    with pytest.raises(rulewright.InputError, match="Nobody is their own rival"):
        game("ada.rival: ada")
    assert game("").state["ada.rival"] == "bo"


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Hero: {cy: {name: Cy}}", {"cy"}),
        ("Hero: {ada: , cy: {name: Cy}}", {"ada", "rope", "cy"}),
        ("Hero: {cy: {name: Cy, pack: {rope: {name: Cord}}}}", {"cy", "rope"}),
        ("Hero: {cy: {name: Cy, pack: [rope]}}", {"cy", "rope"}),
        ("Hero: {cy: {name: Cy}}\nItem: {rope: {uses: 1}}", {"cy", "rope"}),
    ],
)
def test_an_own_party_takes_the_place_of_the_sample_one(game, text, left):
    assert ids(game(text).state) == left


def test_a_homebrew_start_adds_to_the_table(tmp_path):
    base = write_files(tmp_path / "base", {"a.rules": RULES, "start.yaml": START})
    more = write_files(tmp_path / "more", {"a.rules": "", "start.yaml": "Hero: {cy: {name: Cy}}"})
    assert ids(rulewright.load(base, overlays=[more]).new_game().state) >= {"ada", "bo", "cy"}


def test_a_state_with_no_default_needs_a_start():
    assert [found.code for found in diagnostics_of("state gold: int")] == ["missing-field"]
    assert diagnostics_of("state gold: int", "gold: 1") == []
