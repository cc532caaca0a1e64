"""A game written out as a state, a scenario or a log, and read back by the ordinary readers."""

import random
import re
from contextlib import suppress

import pytest
from markdown_it import MarkdownIt
from ruamel.yaml import YAML

import rulewright
from rulewright import InputError, RulewrightError
from rulewright.markdown import escaped
from support import bundled, command, random_answer, rules_of, write_files

SEEDS = range(1)
IN_THE_SEWERS = ["go_down", "walk_sewers"]
MANIFEST = "format: 1\nid: mine\nversion: 0.1.0\ntitle: Mine\nlanguage: en\n"


def cells_of(game):
    """Which of a card's equal copies lies where is no part of a state file."""
    return sorted(re.sub(r"#\d+", "", repr(cell)) for cell in game.session.cells.items())


def other_modules(pack, rules, chooser):
    known = set(rules.engine.program.modules)
    while True:
        on = set(rules.modules) ^ {chooser.choice(sorted(known))}
        with suppress(RulewrightError):  # it needs another module, or excludes one
            return rulewright.load(pack, modules=on, no_modules=known - on)


def make_a_move(game, moves, chooser):
    step = game.run(chooser.choice(sorted(moves)))
    while question := step.question:
        if question.kind == "dice":
            faces = [option.id for option in question.options]
            answer = chooser.choices(faces or range(1, question.high + 1), k=question.most)
        else:
            answer = random_answer(question, chooser)
        if answer is None or chooser.random() < 0.02:
            return game.abandon()
        step = game.answer(answer)


def an_evening(pack, seed):
    """Gives the game at the end of each of three hours. The modules change in between."""
    has_tiles, chooser = pack == "ruined-city", random.Random(seed)
    rules = bundled(pack, modules=["sewers"] if has_tiles else [])
    game = rules.open_game(None, seed)
    for turn in range(1, 120):
        luck = chooser.random()
        if turn % 40 == 0:
            yield rules, game
            game.switch(rules := other_modules(pack, rules, chooser))
        elif luck < 0.06 and game.can_undo:
            game.undo()
        elif luck < 0.3 and game.can_redo:
            game.redo()
        elif luck < 0.14:
            path, value = chooser.choice(sorted(game.state.items()))
            with suppress(InputError):
                game.correct(path, value[1:] if isinstance(value, list) else chooser.randint(0, 2))
        else:
            game.real_dice = luck > 0.7
            make_a_move(game, IN_THE_SEWERS if has_tiles and turn < 40 else rules.moves, chooser)
    yield rules, game


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("pack", ["city-of-mist", "precious-junk", "ruined-city"])
def test_an_evening_of_a_bundled_game_reads_back_and_passes(pack, seed, tmp_path):
    for rules, game in an_evening(pack, seed):
        state = write_files(tmp_path, {"state.yaml": game.export_state().encode()}) / "state.yaml"
        assert cells_of(rules.new_game(1, state)) == cells_of(game) != cells_of(rules.new_game(1))
    log = game.log(undone=True)
    assert {entry.kind for entry in log} == {"move", "correction", "rules"}
    assert "undone" in {entry.status for entry in log}
    done = [entry for entry in log if entry.status == "done"]
    assert any(event.kind == "create" for entry in done for event in entry.events)
    assert pack != "ruined-city" or [entry.move for entry in done].count("walk_sewers") > 1

    undone = [entry.number for entry in log if (entry.kind, entry.status) == ("move", "undone")]
    texts = [game.export_scenario(), game.export_scenario(-12)]
    texts += [game.export_scenario(number - 3, number) for number in undone[-1:]]
    files = {f"tests/{at}.yaml": text.encode() for at, text in enumerate(texts)}
    folder = write_files(
        tmp_path / "mine", files | {"pack.yaml": MANIFEST + f"extends: {{{pack}: '>=0'}}"}
    )
    report = command("test", folder, "--json").json
    assert [found for it in report["scenarios"] for found in it["diagnostics"]] == []
    assert (report["passed"] > len(texts), report["diagnostics"]) == (True, [])
    assert [str(found) for found in rulewright.check(folder) if found.severity == "error"] == []
    steps = [step["run"] for step in steps_of(texts[0]) if "status" not in step["expect"]]
    assert steps == [entry.move for entry in done if entry.move]


MINE = """
state gold "Gold": 0.. = 0
state secret: hidden int = 0
state motto: optional text
move dig "Dig"
  gold += 1d6
  secret = 0
end
move spend "Spend"
  require gold > 0 else "No gold."
  gold -= 1
end
move boast(words: optional text, loud: bool)
  motto = words
end
move rest "Rest"
  secret += 1
  gold += ask number "How long?"
end
"""


def scenarios_of(text):
    return YAML(typ="safe").load(text)["scenarios"]


def steps_of(text):
    return [{"expect": {}} | step for found in scenarios_of(text) for step in found["steps"]]


def dug(face, gold):
    return {"changes": {"gold": gold}, "rolls": [f"1d6 = {face}"], "silent": "yes"}


def verdict(folder, rules, text):
    pack = write_files(folder, {"pack.yaml": MANIFEST, "mine.rules": rules})
    write_files(pack, {"tests/played.yaml": text.encode()})
    report = command("test", pack, "--json").json
    return report["passed"], report["failed"]


@pytest.fixture
def game():
    with rules_of(MINE).open_game(None, 1) as game:
        yield game


def test_a_scenario_starts_where_the_stretch_does_and_holds_the_rules_to_it(game, tmp_path):
    game.run("dig", dice=[4])
    game.run("dig", dice=[2])
    game.correct("gold", 9)
    game.run("spend")
    game.run("spend")
    text = game.export_scenario(2, 4, name="a: b")
    assert scenarios_of(text) == [
        {
            "name": "a: b",
            "given": {"gold": 4},
            "steps": [
                {"run": "dig", "dice": [2], "expect": dug(2, gold=6)},
                {
                    "given": {"gold": 9},
                    "run": "spend",
                    "expect": {"changes": {"gold": 8}, "silent": "yes"},
                },
            ],
        }
    ]
    assert verdict(tmp_path, MINE, text) == (1, 0)
    assert verdict(tmp_path, MINE.replace("-= 1", "-= 2"), text) == (0, 1)


CLIMB = """
state wounds: int = 0
state fame: int = 0
move climb(height: 1..3)
  let roped = ask "Is anyone holding a rope?" default false seldom
  for ledge in 1..2
    choose 1 "Which way?"
    option left: wounds += height
    option right: say "You rest on ledge {ledge}."
    option down if fame > 0: fame -= 1
    end
  end
  if d6 + 1 > 6 and not roped
    say "You slip."
  end
end
"""


@pytest.fixture(params=[False, True], ids=["full", "brisk"])
def climbed(request):
    with rules_of(CLIMB).open_game(None, 1) as game:
        game.brisk = request.param
        game.run("climb", dice=[2], answers=[2, *([] if game.brisk else [False]), "left", "right"])
        return game.export_scenario()


def test_an_export_names_its_answers_and_survives_a_new_question(climbed, tmp_path):
    ways = [{"Which way?": "left"}, {"Which way?": "right"}]
    assert steps_of(climbed)[0]["answers"] == [{"height": 2}, {"roped": "no"}, *ways]
    asking = CLIMB.replace("  let roped", '  let wet = ask "Is it wet?" default false\n  let roped')
    assert verdict(tmp_path, asking, climbed) == (1, 0)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("default false", "default true"),
        ("1..3", "1..4"),
        ("fame > 0", "fame >= 0"),
        ("d6", "d8"),
        ("d6 + 1", "d6 - 1"),
        ("> 6", "< 6"),
        ("{ledge}", "{fame}"),
        ("  if d6", "  fame -= 1\n  if d6"),
    ],
)
def test_an_export_catches_what_leaves_its_changes_alone(climbed, tmp_path, right, wrong):
    assert verdict(tmp_path, CLIMB.replace(right, wrong), climbed) == (0, 1)


def test_an_export_is_in_the_language_that_was_played(tmp_path):
    game = bundled("city-of-mist", "en").open_game(None, 1)
    hit = {"victim": "collector", "tier": 5, "name": "cut", "spectrum": "harm"}
    game.run("give_status", hit | {"duration": "ongoing"})
    text = game.export_scenario()
    assert text.startswith("language: en\n")
    assert any("is out of action" in said for said in steps_of(text)[0]["expect"]["says_only"])
    manifest = MANIFEST.replace("language: en", "language: ja") + "extends: {city-of-mist: '>=0'}"
    write_files(tmp_path, {"pack.yaml": manifest, "tests/a.yaml": text.encode()})
    assert command("test", tmp_path).status == 0


def test_a_refusal_stands_where_it_was_met(game, tmp_path):
    game.run("dig", dice=[1])
    game.undo()
    game.run("spend")
    game.redo()
    game.run("spend")
    game.run("spend")  # refused, on a state that is then undone
    game.undo()
    text = game.export_scenario()
    assert [step["run"] for step in steps_of(text)] == ["spend", "dig"]
    assert verdict(tmp_path, MINE, text) == (1, 0)


def test_a_failed_move_is_exported_with_its_fault(tmp_path):
    pack = MINE + 'invariant modest "No hoards": gold < 5\n'
    game = rules_of(pack).open_game(None)
    assert game.run("dig", dice=[6]).status == "failed"
    text = game.export_scenario()
    assert steps_of(text) == [{"run": "dig", "dice": [6], "expect": {"status": "failed"}}]
    assert verdict(tmp_path, pack, text) == (1, 0)
    assert "No hoards" in game.export_log()


def test_a_move_that_went_wrong_can_be_exported_after_it_is_undone(game):
    game.run("dig", dice=[1])
    game.run("dig", dice=[2])
    game.undo()
    game.run("dig", dice=[5])
    assert [step["dice"] for step in steps_of(game.export_scenario())] == [[1], [5]]
    [scenario] = scenarios_of(game.export_scenario(2, 2))
    assert (scenario["given"], scenario["steps"][0]["expect"]) == (
        {"gold": 1},
        dug(2, gold=3),
    )


@pytest.mark.parametrize("words", [None, "none", "[a, b]", "# x\n- y", "7"])
def test_awkward_answers_are_given_again(game, words, tmp_path):
    game.correct("motto", "Onwards")
    assert game.run("boast", answers=[words, False]).status == "done"
    assert game.state["motto"] == words
    assert verdict(tmp_path, MINE, game.export_scenario()) == (1, 0)


def test_play_from_before_a_rename_is_told_in_the_new_names(game, tmp_path):
    game.run("dig", dice=[4])
    game.run("dig", dice=[1])
    edited = MINE.replace("gold", "coins").replace("0.. = 0", "0.. = 0 was gold")
    game.switch(rules_of(edited))
    game.run("spend")
    text = game.export_scenario(2)
    assert [found["given"] for found in scenarios_of(text)] == [{"coins": 4}, {"coins": 5}]
    assert verdict(tmp_path, edited, text) == (2, 0)


@pytest.mark.parametrize("stretch", [(), (1, 1), (5, 9), (2, 1), (-1,), (1, -1)])
def test_a_stretch_without_a_move_is_refused(game, stretch):
    game.correct("gold", 1)
    with pytest.raises(InputError, match="no move was made"):
        game.export_scenario(*stretch)


def test_the_log_leaves_out_what_is_hidden_or_undone(game):
    game.run("spend")
    game.run("dig", dice=[6])
    game.undo()
    game.run("rest", answers=[2])
    text = game.export_log()
    assert [line for line in text.split("\n") if line.startswith("## ")] == [
        "## 1. Spend",
        "## 3. Rest",
    ]
    assert "- Refused: No gold.\n" in text
    assert "- Gold 0 → 2\n" in text
    assert "secret" not in text
    assert "Spend" not in game.export_log(-1)


READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PLAIN = {"heading", "paragraph", "bullet_list", "list_item", "inline", "text"}


def shown(markdown):
    """Each line as a reader shows it. Nothing in it may be more than a heading or a list."""
    tokens = READER.parse(markdown)
    inner = [child for token in tokens for child in token.children or ()]
    kinds = {token.type.removesuffix("_open").removesuffix("_close") for token in tokens + inner}
    assert kinds <= PLAIN
    return [
        "".join(child.content for child in token.children) for token in tokens if token.children
    ]


@pytest.mark.parametrize(
    "words",
    ["<script>alert(1)</script>", "**a** _b_ `c` ~~d~~", "![a](b) [1](c)", "[1]: d", "# a #",
     "1. a", "- a", "---", "> a", "&lt; <!-- a", "a | b"],
)  # fmt: skip
def test_marks_in_a_label_or_a_name_stay_text(words):
    pack = f'entity Hero\nname: text\nend\nmove hail "{words}" (who: Hero)\nsay "{{who}}"\nend'
    game = rules_of(pack).open_game(None, 1, {"Hero": {"ada": {"name": words}}})
    game.run("hail", {"who": "ada"})
    lines = shown(game.export_log())
    assert (lines[1], lines[-1]) == (f"1. {words}", words)
    assert "<" not in game.export_log()


def test_any_mixture_of_marks_stays_text():
    chooser = random.Random(1)
    pieces = [*"\\`*_[]()<>&#|~!-+=.:1a \n", "[1]", "    ", "```", "&amp;"]
    for _ in range(2000):
        text = "".join(chooser.choices(pieces, k=chooser.randint(1, 7)))
        if line := " ".join(text.split()):
            assert shown(f"## {escaped(text)}\n\n- {escaped(text)}") == [line, line]
            assert len(READER.parse(f"- {escaped(text)}")) == len(READER.parse("- a"))
    assert escaped("2d6 [3, 4] \x1b[2J") == r"2d6 [3, 4] \\x1b\[2J"
