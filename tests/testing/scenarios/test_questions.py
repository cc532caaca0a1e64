"""Named and automatic answers, what is expected of questions, and silence."""

import pytest

from support import command, write_files

RULES = """
    state rope: int = 0
    state wounds: int = 0
    move climb(height: 1..3)
      let roped = ask "Is anyone holding a rope?" default false seldom
      let pace = ask number 0..2 "How fast do you climb?" default 1
      if roped
        rope += 1
        say "The rope holds."
      end
      wounds += height + pace
    end
    move fall
      wounds += 2d6 + 1
    end
    move camp
      for night in 1..2
        choose 1 "What do you do tonight?"
        option rest "Rest": say "You sleep."
        option watch "Keep watch": say "You keep watch."
        end
      end
    end
    """
CLIMB = "run: climb, with: {height: 1}"


@pytest.fixture
def run(tmp_path):
    def run(tool, *steps, top="", head=""):
        listed = "".join(f"  - {{{step}}}\n" for step in steps)
        text = f"{top}\nscenarios:\n- name: x\n  {head}\n  steps:\n{listed}"
        manifest = "{format: 1, id: cliff, version: 1.0.0, title: Cliff, language: en}"
        write_files(tmp_path, {"pack.yaml": manifest, "a.rules": RULES, "tests/a.yaml": text})
        found = command(tool, tmp_path, "--json").json
        faults = [*found["diagnostics"]]
        faults += [it for each in found.get("scenarios", ()) for it in each["diagnostics"]]
        return [f"{it['code']}: {it['message']} ({it['hint']})" for it in faults]

    return run


@pytest.mark.parametrize(
    "step",
    [
        "run: climb, answers: {pace: 2, height: 3}, expect: {state: {wounds: 5, rope: 0}}",
        f"{CLIMB}, answers: {{holding a ROPE: yes}}, expect: {{state: {{wounds: 2, rope: 1}}}}",
        "run: climb, answers: [2, {pace: 0}, yes], expect: {state: {wounds: 2, rope: 1}}",
        "run: climb, auto: yes, expect: {state: {wounds: 2}, silent: yes, never_says: holds}",
        f"{CLIMB}, brisk: yes, answers: [2], expect: {{state: {{wounds: 3, rope: 0}}}}",
        f"{CLIMB}, brisk: yes, answers: [2, roped: yes], expect: {{state: {{wounds: 3, rope: 1}}}}",
        "run: camp, answers: [tonight: watch, tonight: rest], expect: {says_only: [watch, sleep]}",
        "run: climb, auto: yes, expect: {question: {name: pace, default: 1, range: 0..2}}",
        "run: climb, auto: yes, expect: {question: {text: a rope, default: no, rejects: maybe}}",
        "run: climb, auto: yes, expect: {question: {default: none, rejects: [0, 4]}}",
        "run: climb, auto: yes, expect: {asks: {pace: {default: 1}, roped: {default: no}}}",
        "run: camp, auto: yes, expect: {asks: [tonight, tonight: {range: 1}]}",
        f"{CLIMB}, answers: {{pace: 3}}, expect: {{status: rejected, reason: 0..2}}",
        "run: climb, auto: yes, expect: {changes: {wounds: 2}, rolls: []}",
        "run: camp, auto: yes, expect: {changes: {}}",
        "run: fall, dice: [3, 4], expect: {rolls: [2d6], changes: {}, state: {wounds: 8}}",
        "run: fall, dice: [3, 4], expect: {rolls: 2d6 = 8}",
        "run: climb, with: {height: 4}, expect: {status: rejected, state: {wounds: 0}}",
    ],
)
def test_what_holds(run, step):
    assert run("test", step) == run("check", step) == []


@pytest.mark.parametrize(
    ("step", "told"),
    [
        (f"{CLIMB}, answers: {{height: 2}}", "no question took the answer for `height`"),
        (f"{CLIMB}, answers: {{'o': yes}}", "`o` fits two questions: “Is anyone holding a rope?”"),
        (f"{CLIMB}, answers: {{pace: 3}}", "`3` does not answer “How fast do you climb?”"),
        (f"{CLIMB}, auto: no, answers: {{pace: 1}}", "None of `pace` fits “Is anyone"),
        (f"{CLIMB}, answers: [yes]", "nothing left for “How fast"),
        ("run: climb, auto: yes, expect: {changes: {rope: 0}}", "also changes `wounds: 2`"),
        ("run: climb, auto: yes, expect: {changes: {wounds: 3}}", "should be 3, but is 2"),
        ("run: fall, dice: [3, 4], expect: {rolls: [d6]}", "should be d6, but is 2d6 [3, 4] + 1"),
        ("run: fall, dice: [3, 4], expect: {rolls: 2d6 = 7}", "should be 2d6 = 7"),
        ("run: fall, dice: [3, 4], expect: {rolls: []}", "should be [], but is [2d6 = 8]"),
        ("run: camp, answers: {tonight: rest}", "nothing left for “What do you do"),
        ("run: camp, auto: yes, expect: {silent: yes}", "should not say “You sleep.”"),
        ("run: camp, auto: yes, expect: {never_says: sleep}", "should not say “You sleep.”"),
        ("run: camp, auto: yes, expect: {says_only: sleep}", "should not say “You sleep.”"),
        ("run: camp, auto: yes, expect: {says_only: [sleep, watch]}", "nothing says “watch”"),
        ("run: climb, auto: yes, expect: {silent: no}", "`silent` should be no, but is yes"),
        ("run: climb, auto: yes, expect: {asks: {pace: {default: 2}}}", "be 2, but is 1"),
        ("run: climb, auto: yes, expect: {asks: {pace: {default: none}}}", "be none, but is 1"),
        ("run: climb, auto: yes, expect: {asks: {pace: {range: 0..3}}}", "but is 0..2"),
        ("run: climb, auto: yes, expect: {asks: {pace: {rejects: 2}}}", "`2` should be rejected"),
        ("run: climb, auto: yes, expect: {asks: [pace, pace]}", "no question fits `pace`"),
        (f"{CLIMB}, answers: {{pace: 2}}, expect: {{status: rejected}}", "rejected, but is done"),
    ],
)
def test_what_fails(run, step, told):
    [fault] = run("test", step)
    assert told in fault


def test_the_nearest_switch_counts(run):
    step = f"{CLIMB}, expect: {{state: {{wounds: 2}}}}"
    assert run("test", step, top="auto: yes") == []
    assert run("test", step, top="auto: no", head="auto: yes") == []
    assert run("test", f"{step}, auto: no", head="auto: yes") != []
    assert run("test", f"{step}, answers: [1]", top="brisk: yes") == []


def test_one_named_answer_lets_every_step_take_defaults(run):
    last = f"{CLIMB}, expect: {{state: {{wounds: 5}}}}"
    assert run("test", f"{CLIMB}, answers: {{pace: 2}}", last) == []


@pytest.mark.parametrize(
    ("keys", "top", "told"),
    [
        ("answers: {ropde: yes}", "", "no question is called `ropde` (did you mean `roped`?"),
        ("answers: {'': yes}", "", "this names no question"),
        ("expect: {changes: {wuonds: 1}}", "", "did you mean `wounds`?"),
        ("auto: always", "", "`auto` cannot be `always`"),
        ("auto: yes", "brisk: very", "`brisk` cannot be `very`"),
        ("auto: yes", "language: ua", "`uk`"),
        ("expect: {silent: quite}", "", "`silent` cannot be `quite`"),
        ("expect: {question: {name: paec}}", "", "did you mean `pace`?"),
        ("expect: {asks: {pace: {defualt: 1}}}", "", "did you mean `default`?"),
        ("expect: {asks: {pace: {range: 0-2}}}", "", "for example `0..3`"),
        ("expect: {asks: {pace: {default: }}}", "", "`default` has no value"),
    ],
)
def test_what_check_finds(run, keys, top, told):
    [fault] = run(
        "check", "run: camp, auto: yes, expect: {status: done}", f"{CLIMB}, {keys}", top=top
    )
    assert told in fault
