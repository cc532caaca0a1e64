from support import EXAMPLES, command

DELVE = EXAMPLES / "delve"


def test_names_lists_what_a_homebrew_pack_can_use():
    lines = command("show", DELVE, "--names").out.splitlines()
    assert {
        "  guide  # Guide",
        "  torches: 0..9  # Torches",
        "  Hero.name: text",
        "  finds.reveal(hero: Hero)",
        "  dusk()",
        "  hurt(hero: Hero, amount: int)",
    } <= set(lines)


def test_a_check_shows_the_names_that_sections_can_use():
    shown = command("show", EXAMPLES / "dice.rules", "best_of", "--json").json
    assert shown["names"] == [{"name": "pool", "label": "pool", "type": "pool"}]


def test_the_moves_of_a_role_stand_apart():
    players, by_mc = command("show", "city-of-mist").out.split("Moves by Мастер")
    assert ("investigate" in players, "start_scene" in players) == (True, False)
    assert "start_scene" in by_mc
