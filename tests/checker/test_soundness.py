"""Whatever the checker accepts runs without a fault of names or types."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright
from rulewright.loading.loaded import load_files
from rulewright.packs.files import InMemory
from support import ROOT

REFERENCE = (ROOT / "docs" / "language.md").read_text("utf-8")
GAME = "\n".join(re.findall(r"^```rules\n(.*?)^```", REFERENCE, re.M | re.S))
START = "Hero:\n  ada: {name: Ada, rival: bo, pack: [{name: Rope}]}\n  bo: {name: Bo, wounds: 2}\n"

ATOMS = (
    "0 2 d6 2d6 (gold)d6 gold hero hero.wounds hero.rival hero.pack hero.stance hero.name bold none"
    ' true "word" Hero Stance [] [1,2] 1..3 draw(loot) loot.pile last_to_act brave(hero) this_move'
).split()
FORMS = [
    *(f"({{}} {sign} {{}})" for sign in "+ - * / == < in or and".split()),
    *(
        f"{name}({{}})"
        for name in "sum size highest first last any reversed distinct random".split()
    ),
    *(f"{name}({{}}, {{}})" for name in "count keep_highest max join reroll".split()),
    *(f"({{}}).{name}" for name in "wounds rival pack worth outcome total".split()),
    "({})[{}]",
    "[{}, {}]",
    "(if {} != none then {} else {})",
    "(x in {} where x != {})",
    '(pick one of {} "?")',
]
STEPS = [
    'let v = {}\nsay "{{v}}"',
    "gold += {}",
    "hero.rival = {}",
    "hero.pack -= {}",
    "delete ({})",
    "discard({})",
    'for x in ({})\nsay "{{x}}"\nend',
    "match {}\nelse: gold = 1\nend",
]


def fill(form, parts):
    return form.format(*parts)


expressions = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.builds(fill, st.sampled_from(FORMS), st.tuples(inner, inner, inner)),
    max_leaves=6,
)
steps = st.builds(fill, st.sampled_from(STEPS), st.tuples(expressions))


def loaded_with(bodies):
    moves = "".join(f"\nmove try_{at}(hero: Hero)\n{body}\nend" for at, body in bodies.items())
    return load_files([InMemory({"game.rules": GAME, "tries.rules": moves, "start.yaml": START})])


def accepted(bodies):
    """The bodies that draw no error. One mistake spares its neighbours, so they go in together."""
    try:
        return bodies, loaded_with(bodies)
    except rulewright.PackError as fault:
        errors = [found.span for found in fault.diagnostics if found.severity == "error"]
        blamed = {
            int(re.findall(r"try_(\d+)", span.source.text[: span.end])[-1]) for span in errors
        }
        return accepted({at: body for at, body in bodies.items() if at not in blamed})


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.lists(steps, min_size=30, max_size=30))
def test_accepted_steps_run(bodies):
    kept, loaded = accepted(dict(enumerate(bodies)))
    rules = rulewright.Rules(loaded)
    for at, body in kept.items():
        for hero in ("ada", "bo"):
            step = rules.new_game(1).run(f"try_{at}", {"hero": hero}, auto=True)
            assert all(event.text is not None for event in step.events)
            unforeseeable = {"out-of-range", "divide-by-zero", "invariant", "too-large"}
            assert {found.code for found in step.diagnostics} <= unforeseeable, body
