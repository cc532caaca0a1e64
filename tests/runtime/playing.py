"""Short ways to run a few lines of rules."""

from support import game_of

HEROES = """
role gm "Game master"
entity Hero "Hero"
  name: text
  wounds "Wounds": 0..4 = 0
end
"""
PARTY = "Hero: {ada: {name: Ada}, bo: {name: Bo}}"


def lines(text):
    """Rules in which `; ` stands for a line break."""
    return text.replace("; ", "\n") + "\n"


def game(rules, start=None, **options):
    return game_of(lines(rules), start, **options)


def party(rules, **options):
    return game(HEROES + rules, PARTY, **options)


def value(expression, type="int", **script):
    step = game(f"rule f() -> {type}; return {expression}; end").run("f", **script)
    assert (step.status, step.diagnostics) == ("done", [])
    return step.value


def told(step, *kinds):
    return [event.text for event in step.events if event.kind in kinds]


def said(step):
    assert step.status == "done", step
    return told(step, "say")


def offered(step):
    return [option.id for option in step.question.options]


def fault(step):
    assert step.status == "failed", step
    return step.diagnostics[0].code
