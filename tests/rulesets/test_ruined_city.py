import itertools
import re
import shutil

import pytest

import rulewright
from rulewright.game.rules import Rules
from rulewright.loading.loaded import load_files
from rulewright.packs.finder import locate
from rulewright.sheet import build
from support import ROOT, play_at_random, write_files

PACK = ROOT / "rulesets" / "ruined-city"
MODULES = ["emira", "cat", "desperate_measures", "incidents", "farmers", "sewers", "sewer_bandits"]
COMBINATIONS = [
    chosen
    for size in range(len(MODULES) + 1)
    for chosen in itertools.combinations(MODULES, size)
    if "sewers" in chosen or "sewer_bandits" not in chosen
]
# Words that only this module brings into the names of moves, state and cards.
TRACES = {
    "emira": "emira",
    "cat": r"_cat\b",
    "desperate_measures": "measure",
    "incidents": "incident",
    "farmers": "farmer|visit_market|market_sheet|goods|stall|goat|garden|villagers|refugees",
    "sewers": "sewer|tunnel",
}
CARD = re.compile(r'^\s*(card|tile) (\w+) "([^"]*)" in (\w+)', re.MULTILINE)


@pytest.fixture(scope="module")
def loaded():
    return load_files([locate("ruined-city")])


def stand_ins():
    """The kind, id, label and deck of each stand-in outside the sewers."""
    folder = PACK / "stand_ins"
    files = [path for path in folder.rglob("*.rules") if folder / "sewers" not in path.parents]
    return [card for path in files for card in CARD.findall(path.read_text(encoding="utf-8"))]


def play(game, name, arguments=None, **script):
    step = game.run(name, arguments, auto=True, **script)
    assert step.status == "done", (name, step.reason, [str(found) for found in step.diagnostics])
    return step


def go_to(game, phase):
    while game.state["phase"] != phase:
        play(game, "next_phase")


def test_there_are_96_combinations_and_none_is_on_by_default(loaded):
    assert len(COMBINATIONS) == 96
    assert Rules(loaded).modules == []


@pytest.mark.parametrize("modules", COMBINATIONS, ids="+".join)
def test_a_day_with_any_modules(loaded, modules):
    game = Rules(loaded, modules).new_game(seed=COMBINATIONS.index(modules))
    play(game, "start_game")
    if "emira" in modules:
        play(game, "meet_emira")
    if "cat" in modules:
        play(game, "adopt_cat")
        play(game, "call_cat")
    if "desperate_measures" in modules:
        play(game, "add_character", draws=["base_character"])
        play(game, "lose_character", {"who": "goran"}, draws=["strip_the_roof"])
        play(game, "take_desperate_measure")
    if "incidents" in modules:
        play(game, "start_incident")
    go_to(game, "day_actions")
    if "sewers" in modules:
        visit_the_sewers(game)
    play(game, "pursue_incident" if "incidents" in modules else "shelter_action")
    go_to(game, "scavenging")
    play(game, "go_scavenging")
    if "farmers" in modules:
        play(game, "visit_market")
    go_to(game, "morning")
    state = game.state
    assert state["day"] == 2
    assert {value for path, value in state.items() if path.endswith(".whereabouts")} == {"at_home"}
    assert not any(value for path, value in state.items() if path.startswith("findings."))


def visit_the_sewers(game):
    play(game, "go_down")
    play(game, "walk_sewers")
    if game.state["trip_stage"] != "trip_over":
        play(game, "leave_sewers" if game.state["trip_stage"] == "climbing_out" else "go_home")


@pytest.mark.parametrize("module", TRACES)
def test_a_module_that_is_off_leaves_nothing(loaded, module):
    def traces(modules):
        rules = Rules(loaded, modules)
        return re.findall(TRACES[module], f"{list(rules.moves)} {rules.new_game(1).state}")

    assert traces([module])
    assert traces([other for other in TRACES if other != module]) == []


def test_whole_days_play_unattended(loaded):
    for seed in range(5):
        game = Rules(loaded, MODULES).new_game(seed)
        play(game, "start_game")
        for _ in range(7 * 10):
            play(game, "next_phase")
        assert (game.state["day"], game.state["phase"]) == (11, "morning")


def test_every_move_ends_unattended(loaded):
    rules = Rules(loaded, MODULES)
    for name in rules.moves:
        step = rules.new_game(1).run(name, auto=True)
        assert step.status == "done" or (step.status == "refused" and step.reason), name


def test_stand_ins_are_counted():
    decks = [deck for _, _, _, deck in stand_ins()]
    assert {deck: decks.count(deck) for deck in decks} == {
        "measures": 7,
        "goods": 15,
        "market_sheets": 1,
        "fittings": 1,
        "events": 2,
        "night_raids": 2,
        "objectives": 2,
        "narrative_actions": 1,
        "incident_sheets": 1,
        "rewards": 1,
    }


def test_the_sheet_marks_every_stand_in_once_and_no_other_card(loaded):
    files = (PACK / "stand_ins").rglob("*.rules")
    ours = {name for path in files for _, name, _, _ in CARD.findall(path.read_text("utf-8"))}
    sheet = build(Rules(loaded, MODULES))
    cards = [*sheet.cards, *(tile.card for tile in sheet.tiles)]
    marks = {card.id: repr(card).lower().count("наша замена") for card in cards}
    assert marks == {id: int(id in ours) for id in marks} and ours < set(marks)


def test_a_reward_outlives_the_module_in_a_saved_game(loaded):
    start = {"incident": "blood_on_snow", "storage.herbs": 1}
    with Rules(loaded, ["incidents"]).open_game(None, 1, start) as game:
        play(game, "end_incident", {"won": True})
        game.switch(Rules(loaded))
        play(game, "use_reward")
        assert game.state["storage.herbs"] == 0


def test_farmers_add_seven_cards_to_the_base_decks(loaded):
    def sizes(modules):
        state = Rules(loaded, modules).new_game(1).state
        decks = ["fittings", "events", "night_raids", "residents"]
        return [len(state[f"{deck}.pile"]) for deck in decks]

    assert [on - off for on, off in zip(sizes(["farmers"]), sizes([]), strict=True)] == [2, 2, 2, 1]


def test_the_booklets_rules_name_no_stand_in(tmp_path):
    bare = tmp_path / "bare"
    shutil.copytree(PACK, bare, ignore=shutil.ignore_patterns("stand_ins", "tests"))
    errors = [found for found in rulewright.check(bare) if found.severity == "error"]
    assert [found.code for found in errors] == ["unfit-card"]  # there is no start tile


def test_an_owner_swaps_the_stand_ins_for_their_own_cards(tmp_path):
    box = """
        remove card rainy_day_store
        remove card promise_to_neighbour
        remove card long_talk

        extend module incidents
          remove cards in incident_sheets
          remove cards in rewards
        end

        extend module farmers
          remove cards in goods
          remove cards in market_sheets
          remove card rooftop_garden
          remove card refugees_arrive
          remove card the_desperate
          remove card stuck_cart
          remove card tribute_collectors
        end

        extend module desperate_measures
          remove cards in measures
          card from_my_box "Моя карта" in measures
            action play
              storage[water] += 5
            end
          end
        end
    """
    write_files(tmp_path, {"box.rules": box})
    rules = rulewright.load("ruined-city", overlays=[tmp_path / "box.rules"], modules=MODULES[:5])
    game = rules.new_game(1)
    assert not any(f"'{name}'" in str(game.state) for _, name, _, _ in stand_ins())
    play(game, "start_game")
    play(game, "lose_character", {"who": "goran"})
    play(game, "take_desperate_measure")
    assert game.state["storage.water"] == 5
    play(game, "start_incident")
    play(game, "declare_incident", {"won": True})
    go_to(game, "scavenging")
    play(game, "go_scavenging")
    play(game, "visit_market")


def test_random_play_never_fails(loaded):
    rules = Rules(loaded, MODULES)
    finished = set().union(*(play_at_random(rules, seed, 150) for seed in range(8)))
    assert {"next_phase", "call_cat", "take_desperate_measure", "start_incident"} <= finished
