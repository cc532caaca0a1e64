"""Each part of a scenario, both passing and failing."""

import shutil

import pytest

from support import EXAMPLES, command, write_files

MORE = """
    rule twice(n: int) -> int
      return 12 / n * 2
    end
    move hire
      let hero = new Hero(name = "Cy")
      say "{hero} joins."
    end
    """
DOOR = "run: force_a_door, with: {hero: ada}"
ASKED = f"{DOOR}, dice: [3, 3], draws: [spare_torch]"
WEAK = f"{ASKED}, answers: [splinters]"
DARK = f"{DOOR}, given: {{torches: 0}}"
TWICE = "run: twice, with: {n: 4}"


@pytest.fixture
def play(tmp_path):
    """The faults of one scenario of the Delve pack."""
    pack = shutil.copytree(EXAMPLES / "delve", tmp_path / "delve")

    def play(*steps, head=""):
        listed = "".join(f"  - {{{step}}}\n" for step in steps)
        text = f"scenarios:\n- name: x\n  {head}\n  steps:\n{listed}"
        write_files(pack, {"more.rules": MORE, "tests/door.yaml": text})
        finished = command("test", pack, "--json")
        [scenario] = finished.json["scenarios"]
        assert finished.status == (0 if scenario["passed"] else 1)
        return scenario["diagnostics"]

    return play


@pytest.mark.parametrize(
    ("step", "expect", "right", "wrong"),
    [
        (WEAK, "status: %s", "done", "refused"),
        (DARK, "status: %s", "refused", "done"),
        (ASKED, "status: %s", "waiting", "failed"),
        ("run: twice, with: {n: 0}", "status: %s", "failed", "done"),
        (WEAK, "outcome: %s", "weak", "strong"),
        (WEAK, "outcome: %s", "weak", "none"),
        (WEAK, "outcome: %s", "ｗｅａｋ", "null"),
        (WEAK, "outcome: %s", "weak", ""),
        (DARK, "reason: %s", "too dark", ""),
        (TWICE, "value: %s", "6", "7"),
        (DARK, "reason: %s", "too dark", "too late"),
        (WEAK, "says: %s", "1 wound", "2 wounds"),
        (WEAK, "says: [Weak hit, %s]", "Ada takes", "Bo takes"),
        (WEAK, "state: {torches: %s}", "4", "40"),
        (WEAK, "state: {ada: {wounds: %s}}", "1", "0"),
        (WEAK, "state: {Hero: %s}", "[ada, bo]", "[ada]"),
        (WEAK, "state: {Hero: %s}", "[{wounds: 1}, {name: Bo}]", "[{wounds: 1}]"),
        (WEAK, "state: {Hero: {bo: {wounds: %s}}}", "0", "1"),
        ("run: hire", "state: {Hero.size: %s}", "3", "2"),
        ("run: hire", "state: {hero_3.name: %s}", "Cy", "Di"),
        (WEAK, "state: {finds.pile: [spare_torch, %s, spare_torch]}", "loose_slab", "spare_torch"),
        (WEAK, "state: {finds.discards: %s}", "[spare_torch]", "[]"),
        (ASKED, "question: {text: %s}", "Choose", "Whom"),
        (ASKED, "question: {by: %s}", "guide", "ada"),
        (ASKED, "question: {options: %s}", "[noise, splinters]", "[noise]"),
        (WEAK, "status: done, %s", "outcome: weak", "question: {by: guide}"),
    ],
)
def test_expectations(play, step, expect, right, wrong):
    assert play(f"{step}, expect: {{{expect % right}}}") == []
    [fault] = play(f"{step}, expect: {{{expect % wrong}}}")
    assert (fault["file"].endswith("door.yaml"), fault["line"]) == (True, 5)


@pytest.mark.parametrize(
    ("script", "code", "words"),
    [
        ("dice: [1]", "too-few-dice", "`dice`"),
        ("dice: [1, 1, 5]", "unused-input", "`5`"),
        ("dice: [1, 7]", "bad-die", "7"),
        ("dice: [6, 6]", "too-few-draws", "`draws`"),
        ("dice: [1, 1], draws: [loose_slab]", "unused-input", "`loose_slab`"),
        ("dice: [6, 6], draws: [slab]", "bad-draw", "`slab`"),
        ("dice: [3, 3], draws: [loose_slab]", "too-few-answers", "`answers`"),
        ("dice: [1, 1], answers: [noise]", "unused-input", "`noise`"),
        ("dice: [3, 3], draws: [loose_slab], answers: [nois]", "bad-answer", "`nois`"),
        ("dice: [1, 1], expect: {state: {ada.wonds: 2}}", "unknown-path", "`ada.wonds`"),
    ],
)
def test_a_script_must_fit_exactly(play, script, code, words):
    [fault] = play(f"{DOOR}, {script}")
    assert (fault["code"], fault["line"], words in fault["message"]) == (code, 5, True)


def test_steps_share_a_game_and_a_waiting_move_is_abandoned(play):
    steps = (
        WEAK,
        f"{ASKED}, expect: {{status: waiting, state: {{torches: 3}}}}",
        "run: make_camp, given: {bo.wounds: 3}, dice: [1],"
        " expect: {state: {torches: 1, ada.wounds: 1, bo.wounds: 3}}",
    )
    assert play(*steps, head="given: {torches: 1}\n  modules: [damp]") == []


def test_given_adds_to_the_sample_party(play):
    step = "run: make_camp, expect: {state: {Hero: [ada, bo, cy]}}"
    assert play(step, head="given: {Hero: {cy: {name: Cy}}}") == []


def test_no_modules(play, tmp_path):
    manifest = tmp_path / "delve" / "pack.yaml"
    manifest.write_text(manifest.read_text() + "modules: [damp]\n")
    assert play("run: make_camp", head="no_modules: [damp]") == []
    assert [fault["code"] for fault in play("run: make_camp")] == ["too-few-dice"]


def test_a_faulty_given_fails_the_scenario(play):
    [fault] = play("run: make_camp", head="given: {torches: 10}")
    assert (fault["code"], fault["line"]) == ("out-of-range", 3)
