"""Random rules, with Python as the oracle: what is called idle is idle for every input."""

import random
from itertools import product

import pytest

from rulewright.testing.scenarios.checking import check_files
from support import in_memory

INPUTS = [dict(zip("ab", values, strict=True)) for values in product(range(4), repeat=2)]


def condition(chooser, depth=2):
    """It reads the same in both languages."""
    if depth and chooser.random() < 0.6:
        left, right = condition(chooser, depth - 1), condition(chooser, depth - 1)
        return chooser.choice([f"({left} and {right})", f"({left} or {right})", f"(not {left})"])
    name, number = chooser.choice(["a", "b", "a + b"]), chooser.randint(0, 4)
    if chooser.random() < 0.2:
        return f"{name} {chooser.choice(['in', 'not in'])} [{number}, {chooser.randint(0, 4)}]"
    sign = chooser.choice(["<", "<=", "==", "!=", ">", ">="])
    sides = chooser.sample([name, chooser.choice([number, number, "a", "b"])], 2)
    return f"{sides[0]} {sign} {sides[1]}"


def warnings(lines, code):
    found = check_files([in_memory("\n".join(lines))])
    assert all(it.severity == "warning" for it in found), list(map(str, found))
    return [it for it in found if it.code == code]


def test_what_is_never_true_holds_for_no_input():
    chooser, lines, earlier = random.Random(1), ["move m(a: 0..3, b: 0..3)"], {}
    for _ in range(200):
        tests = [condition(chooser) for _ in range(3)]
        for at, head in enumerate(
            [f"if {tests[0]}", f"elif {tests[1]}", f"elif {tests[2]}", "else"]
        ):
            lines.append(head)
            earlier[len(lines)] = tests[:at]
        lines.append("end")
    found = warnings([*lines, "end"], "never-true")
    assert len(found) > 100
    for each in found:
        test = "True" if lines[each.line - 1] == "else" else each.span.text
        reached = [it for it in INPUTS if not any(eval(t, {}, it) for t in earlier[each.line])]
        assert not any(eval(test, {}, it) for it in reached), str(each)


def steps(chooser, depth, in_loop=False):
    """Pairs of a line of rules, and its indented Python."""
    for _ in range(chooser.randint(1, 3)):
        kind = chooser.choice(["set"] * 5 + ["if", "if", "for", "leave"] if depth else ["set"])
        name, other = chooser.choice("abc"), chooser.choice(["a", "b", "c", "1", "2"])
        if kind == "set":
            line = f"{name} {chooser.choice(['=', '=', '+='])} {other} + 1"
            yield line, line
        elif kind == "leave":
            yield ("stop", "break") if in_loop else (f"return {name}",) * 2
            return
        else:
            head = f"if {name} % 2 == 0"
            heads = [(head, head + ":"), ("else", "else:")][: chooser.randint(1, 2)]
            for head in heads if kind == "if" else [("for i in 1..2", "for i in 1, 2:")]:
                yield head
                inner = steps(chooser, depth - 1, in_loop or kind == "for")
                yield from ((rules, f" {python}") for rules, python in inner)
            yield "end", ""


def results(python):
    names = {}
    exec("def f(a, b, c=7):\n" + "\n".join(f" {line}" for line in python), names)
    return [names["f"](**given) for given in INPUTS]


@pytest.mark.parametrize("seed", range(2))
def test_what_is_never_read_can_be_left_out(seed):
    chooser, lines, homes = random.Random(seed), [], {}
    for number in range(100):
        body = [*steps(chooser, 3), *steps(chooser, 2), ("return a", "return a")]
        lines.append(f"rule r{number}(a: int, b: int, c: int) -> int")
        for at, (line, _) in enumerate(body):
            lines.append(line)
            homes[len(lines)] = [python for _, python in body], at
        lines.append("end")
    found = warnings(lines, "never-read")
    assert len(found) > 100
    for each in found:
        python, at = homes[each.line]
        without = [*python[:at], python[at].replace(python[at].strip(), "pass"), *python[at + 1 :]]
        assert results(without) == results(python), str(each)
