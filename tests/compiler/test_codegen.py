"""Rules past what Python itself can nest, and random ones beside the same thing in Python."""

import random
import re

import pytest

from rulewright.compiler import codegen
from runtime.playing import lines
from support import rules_of


def every_way(text):
    """The value of `f` in play, in simulation and in exact odds, which each compile their own."""
    rules = rules_of(lines(text))
    step = rules.new_game(1).run("f")
    assert (step.status, step.diagnostics) == ("done", [])
    assert rules.simulate("f", trials=2, seed=1).values == {step.value: 2}
    assert rules.odds("f").values == {step.value: 1}
    return step.value


def rule(body):
    return f"rule f() -> int; let n = 0; {body}; return n; end"


def test_loops_nest_deeper_than_pythons():
    opening = "; ".join(f"for i{at} in 1..{2 if at % 10 == 0 else 1}" for at in range(45))
    assert every_way(rule(f"{opening}; n += 1" + "; end" * 45)) == 2**5


def test_a_return_leaves_loops_that_were_split_into_functions():
    opening = "; ".join(f"for i{at} in 1..3" for at in range(30))
    assert every_way(rule(f"{opening}; n += 1; if n == 5; return 50; end" + "; end" * 30)) == 50


def test_a_stop_leaves_its_loop_from_deep_inside_branches():
    opening = "; ".join(f"if n < {1000 + at}" for at in range(60))
    body = f"for i in 1..9; {opening}; if i == 4; stop; end" + "; end" * 60 + "; n += i; end"
    assert every_way(rule(body)) == 1 + 2 + 3


def test_a_sum_of_a_thousand_terms():
    assert every_way(rule("n = 1; n = " + " + ".join(["n"] * 1000))) == 1000


def test_a_match_of_a_thousand_cases():
    cases = "; ".join(f"case {at}: n = {at * 7}" for at in range(1, 1001))
    assert every_way(rule(f"let k: 1..1000 = 987; match k; {cases}; end")) == 987 * 7


def test_a_long_chain_of_tests_that_each_call_a_rule():
    arms = "; ".join(f"elif g({at}) == 77; n = {at}" for at in range(1, 100))
    helper = "rule g(k: int) -> int; let t = 0; for i in 1..k; t += 1; end; return t; end"
    assert every_way(f"{helper}; {rule(f'if n > 0; n = -1; {arms}; end')}") == 77


def test_no_word_of_a_pack_reaches_pythons_parser(monkeypatch):
    sources = []
    monkeypatch.setattr(
        codegen,
        "compile",
        lambda source, *rest, **more: sources.append(source) or compile(source, *rest, **more),
        raising=False,
    )
    text = """
        entity Zq1 "Zq2"; zq3 "Zq4": 0..9 = 0; zq5: text = "zq6"; end
        enum Zq7; zq8 "Zq9"; end
        state zq10: Zq7 = zq8
        deck zq11; zq12: int = 3; end
        card zq13 "Zq14" in zq11; end
        rule zq15(zq16: int) -> int; return zq16 + d6; end
        move zq17 "Zq18"
          let zq19 = new Zq1(zq5 = "zq20')")
          zq19.zq3 += zq15(draw(zq11).zq12)
          choose 1 "zq21"; option zq22 "zq23" if zq10 == zq8: say "zq24 {zq19.zq5}"; end
          outcome zq25 "zq26"
        end
    """
    rules = rules_of(lines(text))
    assert rules.new_game(1).run("zq17", auto=True).outcome == "zq25"
    assert rules.simulate("zq17", trials=1).outcomes == {"zq25": 1}
    assert rules.odds("zq17").outcomes == {"zq25": 1}
    assert sources
    assert not [source for source in sources if re.search("zq|['\"]", source, re.IGNORECASE)]


class Twins:
    """Random code as a pair: in the language, and in Python. `bump` changes what `total` reads,
    so both must work their operands out in the same order, and skip the same ones."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.loops = 0

    def number(self, depth):
        kind = self.random.randrange(7 if depth else 3)
        if kind < 3:
            return 2 * [[str(self.random.randrange(9)), "n", "total"][kind]]
        (a, b), (c, d) = self.number(depth - 1), self.number(depth - 1)
        if kind == 3:
            return f"bump({a})", f"bump({b})"
        if kind == 4:
            test, same = self.test(depth - 1)
            return f"(if {test} then {a} else {c})", f"({b} if {same} else {d})"
        if kind == 5:
            name = f"x{depth}"
            return (
                f"sum({name} + {a} for {name} in 1..2)",
                f"sum([{name} + {b} for {name} in (1, 2)])",
            )
        sign = self.random.choice("+-")
        return f"({a} {sign} {c})", f"({b} {sign} {d})"

    def test(self, depth):
        deeper = depth and self.random.random() < 0.5
        part, sign = (self.test, ["and", "or"]) if deeper else (self.number, ["<", ">="])
        (a, b), (c, d) = part(max(depth - 1, 0)), part(max(depth - 1, 0))
        sign = self.random.choice(sign)
        return f"({a} {sign} {c})", f"({b} {sign} {d})"

    def block(self, depth, in_loop=False):
        ours, theirs = [], []
        for _ in range(self.random.randint(1, 3)):
            kind = self.random.randrange(4 if depth else 2)
            (test, same), (a, b) = self.test(2), self.number(3)
            if kind == 0:
                ours += [f"n = min(max({a}, -50), 50)"]
                theirs += [f"n = min(max({b}, -50), 50)"]
            elif kind == 1:
                stops = in_loop and self.random.random() < 0.8
                ours += [
                    f"if {test} and n > 3",
                    "stop" if stops else "return n * 100 + total",
                    "end",
                ]
                theirs += [f"if {same} and n > 3: {'break' if stops else 'return n * 100 + total'}"]
            else:
                inner, twin = self.block(depth - 1, in_loop or kind == 2)
                self.loops += 1
                if kind == 2:
                    ours += [f"for i{self.loops} in 1..3", *inner, "end"]
                    theirs += ["for _ in range(3):", *(f" {line}" for line in twin)]
                else:
                    ours += [f"if {test}", "n += 1", f"elif {a} > 4", *inner, "end"]
                    theirs += [f"if {same}: n += 1", f"elif {b} > 4:", *(f" {it}" for it in twin)]
        return ours, theirs


BUMP = """
state total: int = 0
rule bump(by_how_much: int) -> int
  total += 1
  if total > 40
    total = 0
    return 1
  end
  return min(by_how_much, total)
end
"""
BUMP_IN_PYTHON = """
total = 0
def bump(by_how_much):
    global total
    total += 1
    if total > 40:
        total = 0
        return 1
    return min(by_how_much, total)
"""


@pytest.mark.parametrize("seed", range(30))
def test_random_code_gives_what_python_gives(seed):
    ours, theirs = Twins(seed).block(3)
    names = {}
    body = ["n = 0", *theirs, "return n * 100 + total"]
    exec(BUMP_IN_PYTHON + "def f():\n " + "\n ".join(body), names)
    assert every_way(BUMP + rule("; ".join([*ours, "n = n * 100 + total"]))) == names["f"]()


@pytest.mark.parametrize(
    ("test", "holds", "calls"),
    [
        ("any(bump(x) > 0 for x in 1..4)", True, 4),
        ("all(bump(x) > 9 for x in 1..4 where x != 2)", False, 3),
        ("any(x == 3 for x in 1..4 where bump(x) > 0)", True, 4),
        ("any(x > 0 for x in 1..n)", False, 0),
        ("all(x > 9 for x in 1..n)", True, 0),
        ("any(x in [false, true] where x)", True, 0),
        ("all(x in [false, true] sorted by 1)", False, 0),
        ("any(all(x > 2 for x in row) for row in [[1, 3], [3, 4], [4, 1]])", True, 0),
    ],
)
def test_any_and_all_still_call_a_rule_for_every_item(test, holds, calls):
    assert every_way(BUMP + rule(f"if {test}; n = 100; end; n += total")) == 100 * holds + calls
