"""`rulewright run`, with no terminal."""

from pathlib import Path

import pytest

from support import command, write_files

DOOR = ("run", "delve", "force_a_door", "hero=ada")
WEAK = (*DOOR, "--dice", "3,3", "--draw", "spare_torch")


def test_text_explains_the_roll_and_the_changes():
    finished = command(*WEAK, "--answer", "splinters", "--seed", 5)
    assert (finished.status, finished.err) == (0, "")
    for words in ("[3, 3] + bonus 1 = 7", "Weak hit", "Torches 3 → 4", "Ada takes 1 wound."):
        assert words in finished.out
    assert finished.out.endswith("(seed 5)\n")


def test_json_of_a_finished_move():
    told = command(*WEAK, "--answer", "splinters", "--json").json
    assert (told["status"], told["outcome"], told["value"]) == ("done", "weak", None)
    assert (told["question"], told["diagnostics"]) == (None, [])
    assert (told["state"]["torches"], told["state"]["ada.wounds"]) == (4, 1)
    events = {event["kind"]: event for event in told["events"]}
    assert (events["roll"]["dice"], events["roll"]["value"]) == ([3, 3], 7)
    assert (events["draw"]["deck"], events["draw"]["id"]) == ("finds", "spare_torch")
    assert (events["choice"]["by"], events["choice"]["asked"]) == ("guide", True)
    assert [events["change"][key] for key in ("path", "before", "after")] == ["ada.wounds", 0, 1]


def test_a_rule_gives_its_value():
    arguments = ("run", "dice.rules", "ability_score", "--dice", "1 2", "--dice", "３，4")
    assert "Result: 9" in command(*arguments).out
    assert command(*arguments, "--json").json["value"] == 9


def test_labels_work_in_any_letter_case():
    told = command(
        *("run", "delve", "FORCE A DOOR", "hero=BO", "--dice", "3,3", "--json"),
        *("--draw", "loose slab", "--answer", "it costs you blood"),
    ).json
    assert told["state"]["bo.wounds"] == 2


def test_a_refused_move_changes_nothing():
    write_files(Path(), {"dark.yaml": "torches: 0"})
    finished = command(*DOOR, "--state", "dark.yaml")
    assert finished.status == 1
    assert "Refused: It is too dark to try.\nNothing has changed." in finished.out
    told = command(*DOOR, "--state", "dark.yaml", "--json").json
    assert (told["status"], told["reason"]) == ("refused", "It is too dark to try.")


def test_a_failed_move_names_its_line_and_changes_nothing():
    rules = "state n: int = 0\nmove m(by: int)\n  n += 1\n  n = 6 / by\nend\n"
    write_files(Path(), {"a.rules": rules})
    finished = command("run", "a.rules", "m", "by=0", "--json")
    assert (finished.status, finished.json["status"]) == (1, "failed")
    assert (finished.json["state"], finished.json["diagnostics"][0]["line"]) == ({"n": 0}, 4)


def test_a_waiting_question():
    finished = command(*WEAK, "--seed", 8)
    assert finished.status == 3
    assert "noise: Something hears you" in finished.out and "`--seed 8`" in finished.out
    question = command(*WEAK, "--json").json["question"]
    assert question["by"] == "guide"
    assert question["options"][1] == {"id": "splinters", "text": "It costs you blood"}


def test_a_waiting_run_is_repeated_with_the_seed_it_reports():
    rules = 'rule r() -> int\n  let pool = 9d100\n  return pool + (ask number "More?")\nend\n'
    write_files(Path(), {"a.rules": rules})
    waiting = command("run", "a.rules", "r", "--json").json
    [dice] = [event["dice"] for event in waiting["events"] if event["kind"] == "roll"]
    again = command("run", "a.rules", "r", "--seed", waiting["seed"], "--answer", "-2", "--json")
    assert (waiting["status"], again.json["value"]) == ("waiting", sum(dice) - 2)


def test_auto_takes_the_first_option():
    finished = command(*WEAK, "--auto", "--json")
    assert (finished.status, finished.json["state"]["ada.wounds"]) == (0, 0)


@pytest.mark.parametrize(("flags", "torches"), [((), 3), (("--module", "damp"), 2)])
def test_a_module_acts_only_when_on(flags, torches):
    told = command("run", "delve", "make_camp", "--dice", "1", "--json", *flags).json
    assert told["state"]["torches"] == torches


def test_homebrew_over_a_pack():
    state = command(*DOOR, "--dice", "1,1", "--with", "delve-house-rules", "--json").json["state"]
    assert (state["ada.wounds"], state["torches"]) == (1, 2)


def test_dice_left_over_are_a_warning():
    finished = command(*DOOR, "--dice", "1,1,6")
    assert (finished.status, "some `dice` were not needed: `6`" in finished.err) == (0, True)


@pytest.mark.parametrize(
    ("rule", "value", "shown"),
    [("greet", "Hello", "Привет"), ("pick", "axe", "Топор"), ("foes", ["ogre"], "Огр")],
)
def test_a_result_is_in_the_language_and_its_value_is_not(rule, value, shown):
    rules = """
        deck tools "Tools"
        end
        card axe "Axe" in tools
        end
        entity Foe "Foe"
        end
        preset ogre "Ogre" of Foe
        end
        rule greet() -> text
          return "Hello"
        end
        rule pick() -> tools
          return axe
        end
        rule foes() -> list of preset of Foe
          return [ogre]
        end
        """
    words = (
        ("rule greet", "Hello", "Привет"),
        ("card axe", "Axe", "Топор"),
        ("preset ogre", "Ogre", "Огр"),
    )
    files = {
        "pack.yaml": "format: 1\nid: p\nversion: 1.0.0\ntitle: P\nlanguage: en\n",
        "a.rules": rules,
        "locale/ru.po": "\n".join(
            'msgctxt "{}"\nmsgid "{}"\nmsgstr "{}"\n'.format(*w) for w in words
        ),
    }
    write_files(Path("p"), files)
    assert f": {shown}\n" in command("run", "p", rule, "--lang", "ru").out
    assert command("run", "p", rule, "--lang", "ru", "--json").json["value"] == value
