"""What nothing mentions draws a warning, and any mention at all prevents it."""

import pytest

import rulewright
from support import write_files

MOVE = 'move act\n  say "Done."\nend\n'
HERO = "entity Hero\n  name: text\n  luck: int = 0\nend\n"
RULE = 'rule bonus "The bonus" () -> int\n  return 1\nend\n'


def warned(folder, rules, files=None, **settings):
    write_files(folder, {"game.rules": rules, **(files or {})})
    return [(found.code, found.span.text) for found in rulewright.check(folder, **settings)]


def scenario(step, top=""):
    return {"tests/a.yaml": f"{top}scenarios:\n  - name: a\n    steps: [{{{step}}}]\n"}


@pytest.mark.parametrize(
    "declaration",
    [
        "state luck: int = 0\n",
        "event luck\n",
        HERO,
        HERO + "entity Foe\nend\n# luck\n",
        "deck loot\n  luck: int = 0\nend\ncard coin in loot\nend\n",
        'module extra\n  state luck "luck": int = 0\nend\n',
    ],
)
def test_a_declaration_that_nothing_mentions(tmp_path, declaration):
    assert warned(tmp_path, declaration + MOVE) == [("unused-name", "luck")]


@pytest.mark.parametrize(
    ("rules", "files"),
    [
        ("move wish(hero: Hero)\n  hero.luck += 1\nend\n", {}),
        ('move wish(hero: Hero)\n  say "{hero.luck}"\nend\n', {}),
        ('move wish(h: Hero, n: int)\n  say "{n, select, other {{h.luck}}}"\nend\n', {}),
        ('move hire\n  new Hero(name = "Bo", luck = 1)\nend\n', {}),
        ("", {"start.yaml": "Hero:\n  ada: {name: Ada, luck: 1}\n"}),
        ("", {"start.yaml": "Hero:\n  ada: {name: Ada}\nada.luck: 1\n"}),
        (
            "",
            scenario(
                "run: act, expect: {state: {ada.luck: 0}}", "given: {Hero: {ada: {name: A}}}\n"
            ),
        ),
        (
            "",
            scenario(
                "run: act, expect: {status: done}", "given: {Hero: {a: {name: A, luck: 1}}}\n"
            ),
        ),
    ],
)
def test_a_mention_anywhere_counts(tmp_path, rules, files):
    assert warned(tmp_path, HERO + MOVE + rules, files) == []


def test_an_event_that_only_a_limit_names_is_in_use(tmp_path):
    assert warned(tmp_path, "event dawn\nmove pray\n  limit 1 per dawn\nend\n") == []


def test_a_rule_is_unused_only_beside_moves(tmp_path):
    assert warned(tmp_path, RULE) == []
    assert warned(tmp_path, RULE + MOVE) == [("unused-rule", "bonus")]


def test_calling_itself_is_no_use(tmp_path):
    rules = "rule again(n: int)\n  if n > 0\n    again(n - 1)\n  end\nend\n"
    assert warned(tmp_path, rules + MOVE) == [("unused-rule", "again")]


def test_a_rule_may_be_called_by_an_invariant_or_run_by_a_scenario(tmp_path):
    assert warned(tmp_path, RULE + "invariant fair: bonus() > 0\n" + MOVE) == []
    assert warned(tmp_path, RULE + MOVE, scenario("run: bonus, expect: {value: 1}")) == []


def test_a_use_in_a_loaded_overlay_counts(tmp_path):
    write_files(tmp_path, {"more.rules": "move wish(hero: Hero)\n  hero.luck += bonus()\nend\n"})
    overlays = [tmp_path / "more.rules"]
    assert warned(tmp_path / "base", HERO + RULE + MOVE, overlays=overlays) == []


def test_a_base_that_is_not_named_is_left_alone(tmp_path):
    write_files(tmp_path, {"base/game.rules": HERO + "state cила: int = 0\n"})
    manifest = "format: 1\nid: mine\nversion: 1.0.0\ntitle: M\nlanguage: en\nextends: {base: any}\n"
    rules = "move train\n  cила += 1\nend\n"
    assert warned(tmp_path / "mine", rules, {"pack.yaml": manifest}) == []


def test_an_error_holds_these_warnings_back(tmp_path):
    rules = "state gold: int = 0\nmove dig\n  glod += 1\nend\n"
    assert warned(tmp_path, rules) == [("unknown-name", "glod")]


def test_loading_for_play_does_not_look(tmp_path):
    write_files(tmp_path, {"game.rules": HERO + RULE + MOVE})
    assert list(rulewright.load(tmp_path).diagnostics) == []
