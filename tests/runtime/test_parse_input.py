"""A name is found whichever apostrophe, quote, dash or space it is typed or printed with."""

import pytest

from rulewright import InputError, Option
from rulewright.cli.play import completion, parse_line
from rulewright.cli.play.dialogue import meant
from rulewright.game.suggestions import arguments_of
from support import rules_of

PAIRS = [
    ("Smuggler's Lamp", "Smuggler’s Lamp"),
    ("Smuggler's Lamp", "smugglerʼs\xa0lamp"),
    ("Smuggler's Lamp", "Smuggler`s  Lamp"),
    ("Smuggler's Lamp", "Smuggler´s Lamp"),
    ('The "Old" Lamp', "The “Old” Lamp"),
    ('The "Old" Lamp', "The «\u202fOld\u202f» Lamp"),
    ('The "Old" Lamp', "The „Old“ Lamp"),
    ('"Old" Lamp', "‘Old’ Lamp"),
    ("Old Lamp", "«Old Lamp»"),
    ("Will-o-wisp", "Will\u2011o\u2013wisp"),
    ("Lamp -- lit", "Lamp—lit"),
    ("Lamp - lit", "Lamp — lit"),
    ("Who goes there?", "Who goes there\u202f?"),
    ("Wait...", "Wait…"),
]
either_way = pytest.mark.parametrize(("label", "words"), [*PAIRS, *(p[::-1] for p in PAIRS)])


def rules_with(label):
    label = label.replace('"', '\\"')
    return rules_of(f"""
    deck loot
    end
    card lamp "{label}" in loot
    end
    card rope "Rope" in loot
    end
    state best: optional loot
    rule which(c: loot) -> loot
      return c
    end
    rule both(some: list of loot) -> list of loot
      return some
    end
    rule drawn -> loot
      return draw(loot)
    end
    move light "{label}"
      outcome lit
    end
    """)


@either_way
def test_in_an_argument_an_answer_a_draw_a_correction_and_the_name_of_a_move(label, words):
    with rules_with(label).open_game(None) as game:
        assert game.run("which", {"c": words}).value == "lamp"
        assert game.run("both", {"some": f"rope, {words}"}).value == ["rope", "lamp"]
        assert game.run("which", answers=[words]).value == "lamp"
        assert game.run(words).outcome == "lit"
        assert game.run("drawn", draws=[words]).value == "lamp"
        game.undo()
        game.real_dice = True
        game.run("drawn")
        assert game.answer(words).value == "lamp"
        game.correct("best", words)
        assert game.state["best"] == "lamp"


@either_way
def test_at_the_table(label, words):
    game = rules_with(label).new_game(1)
    for line in (words, f"c={words}"):
        given = parse_line.read_arguments(
            "which", parse_line.words_of(line), arguments_of(game.session, "which")
        )
        assert game.run("which", given).value == "lamp"
    assert meant(game.run("which").question, words) == ["lamp"]


def test_part_of_a_label_is_found_and_completed():
    labels = parse_line.labels_of([Option("lamp", "Smuggler's Lamp"), Option("rope", "Rope")])
    assert parse_line.in_full("smugglerʼs", labels) == "lamp"
    assert [found.text for found in completion.among("Smuggler’s L", labels)] == ["Smuggler's Lamp"]


def test_a_mark_is_not_simply_dropped():
    with pytest.raises(InputError):
        rules_with("We're lit").new_game(1).run("which", {"c": "Were lit"})


TOOLS = """
entity Tool
  name: text
  uses: int = 1
  shown as "a tool with {uses} uses"
end
move make(name: text, uses: int)
  let made = new Tool(name = name, uses = uses)
end
move wear(tools: list of Tool = pick any of Tool "Which?")
  for tool in tools
    tool.uses = 0
  end
end
"""


def workshop(*tools):
    game = rules_of(TOOLS).new_game()
    for name, uses in tools:
        game.run("make", {"name": name, "uses": uses})
    return game


@pytest.mark.parametrize("typed", ["saw, fine", "a tool with 3 uses"])
@pytest.mark.parametrize("is_answer", [False, True])
def test_an_entity_is_found_by_its_name_whatever_it_is_shown_as(typed, is_answer):
    game = workshop(("Axe", 2), ("Saw, fine", 3))
    game.run("wear", {} if is_answer else {"tools": typed})
    if is_answer:
        game.answer(typed)
    assert [value for path, value in game.state.items() if path.endswith(".uses")] == [2, 0]


def test_a_name_that_two_entities_have_means_neither():
    with pytest.raises(InputError, match="more than one"):
        workshop(("Axe", 2), ("Axe", 3)).run("wear", {"tools": "Axe"})
