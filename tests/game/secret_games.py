"""Random play that looks for a secret in a view, by non-interference.

At each position, a twin game is made that differs only in what one viewer may not see. The
viewer's view of the two must be equal. Then both make the same move, with other secret dice and
answers, and the views must stay equal until the rules reveal something: see `revealed`. In
`spies.rules` they reveal nothing to another seat, but for refusing one of the two moves.

Who sees what is written out here from the rules, and not taken from the program.
"""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from random import Random

from ruamel.yaml import YAML

import rulewright

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
SPIES = Path(__file__).with_name("spies.rules")
OWNER = "owner"


@dataclass
class Secrets:
    """`zones` and `values` have who sees each field or state, and `values` what else it can be.
    `moves` are tried whether they are legal or not; without them, any legal one is."""

    pack: object
    kind: str
    deck: str
    zones: dict
    values: dict = field(default_factory=dict)
    roles: tuple = ()
    moves: str = ""
    reveals: bool = True


GAMES = {
    "bazaar": Secrets(EXAMPLES / "bazaar", "Trader", "wares", {"hand": [OWNER], "stock": []}),
    "court": Secrets(EXAMPLES / "court", "Player", "court", {"hand": [OWNER], "aside": []}),
    "kuhn": Secrets(EXAMPLES / "kuhn.rules", "Player", "cards", {"hand": [OWNER]}),
    "goofspiel": Secrets(EXAMPLES / "goofspiel.rules", "Player", "prizes", {}),
    "precious-junk": Secrets(
        "precious-junk",
        "Character",
        "playing_cards",
        {"hand": [OWNER, "gm"]},
        roles=("gm",),
        moves="give_precious play_junk make_check end_scene start_scene top_up_by_exception",
    ),
    "spies": Secrets(
        SPIES,
        "Spy",
        "files",
        {"hand": [OWNER, "gm"], "drop": []},
        {
            "gold": ([OWNER], range(9, 30)),
            "nerve": ([OWNER], range(10)),
            "cover": ([OWNER, "gm"], ["baker", "tailor", "vicar"]),
            "note": ([OWNER], ["red", "blue"]),
            "bomb": ([], range(30)),
            "plot": (["gm"], range(30)),
        },
        roles=("gm",),
        moves="gamble work bribe boast disguise hide swap shuffle_in blackmail pry defuse vote"
        " scheme count_gold fumble",
        reveals=False,
    ),
}


class Leak(AssertionError):
    pass


@cache
def rules_of(name):
    return rulewright.load(GAMES[name].pack)


def is_unseen(seers, owner, viewer):
    return viewer not in [owner if seer == OWNER else seer for seer in seers]


def twin_states(secrets, game, viewer, random):
    """The state, and one in which what the viewer cannot see is dealt or made up again."""
    text = game.export_state()
    same, other = (YAML(typ="safe").load(text) for _ in range(2))
    holders = [(None, other), *other[secrets.kind].items()]
    zones = [
        fields[name]
        for owner, fields in holders
        for name, seers in secrets.zones.items()
        if name in fields and is_unseen(seers, owner, viewer)
    ]
    zones.append(list(game.state[f"{secrets.deck}.pile"]))
    if secrets.reveals and random.random() < 0.5:  # less is changed, so less will be revealed
        zones = random.sample(zones, min(2, len(zones)))
    cards = [card for zone in zones for card in zone]
    random.shuffle(cards)
    for zone in zones:
        zone[:] = [cards.pop() for _ in zone]
    for owner, fields in holders:
        for name, (seers, values) in secrets.values.items():
            if name in fields and is_unseen(seers, owner, viewer):
                fields[name] = random.choice(values)
    return same, other


def told(events):
    return [(it.kind, it.text, it.details, it.level, it.line, it.audience) for it in events]


def look(game, viewer, step=None):
    """All that a view gives."""
    view = game.view(viewer)
    seen = {
        "state": view.state,
        "table": view.table().tabletop(),
        "legal moves": view.legal_moves() if game.question else view.offers(),
        "question": view.question,
        "events": told(view.events),
    }
    if step:
        step = view.step(step)
        faults = [(it.problem, it.repair) for it in step.diagnostics]
        seen["step"] = told(step.events), step.question, step.value, step.reason, faults
    if isinstance(game, rulewright.SavedGame):
        entries = [vars(it) | {"events": told(it.events)} for it in map(view.entry, game.log())]
        seen["log"] = entries, game.export_log(view=view)
    return seen


def any_answer(question, random):
    if question.options:
        ids = [option.id for option in question.options]
        count = random.randint(min(question.fewest, len(ids)), min(question.most, len(ids)))
        return random.sample(ids, count) if question.kind == "choice" else random.choice(ids)
    if question.kind == "number":
        low = question.low or 0
        return random.randint(low, low + 5 if question.high is None else question.high)
    return random.choice(["red", "blue", "green"])


def watch(game, move, viewer, seed, secret_seed):
    """What the viewer sees at each stop of a move. The answers that they see follow `seed`."""
    openly, secretly, stops = Random(seed), Random(secret_seed), {}
    step = game.run(move)
    while True:
        seen = look(game, viewer, step)
        stops[len(seen["events"]), step.status, seen["question"] is None] = seen
        if not step.question:
            return stops
        step = game.answer(any_answer(step.question, openly if seen["question"] else secretly))


def require_equal(ours, theirs, where):
    for part, seen in ours.items():
        if seen != theirs[part]:
            raise Leak(f"{part} of {where}:\n{seen}\n{theirs[part]}")


def revealed(secrets, seen):
    """The state, whispers, cards that have passed through an open place, and who was asked."""
    shown = [seen["state"]]
    for kind, text, details, *_, audience in seen["events"]:
        if kind == "say" and audience:
            shown.append(text)
        elif "to" in details and details["to"].split(".")[-1] not in (*secrets.zones, "pile"):
            shown.append(details["ids"])
        elif kind == "choice":
            shown.append(details["by"])
    return shown, seen["question"] and seen["question"].by


def compare(name, game, viewer, move, random, saved):
    """Whether the whole move could be compared."""
    secrets, rules, seed = GAMES[name], rules_of(name), random.randrange(10**6)
    may_learn = secrets.reveals or viewer in (game.active, *secrets.roles)
    where = f"{viewer} at {move} in {name}"
    start = partial(rules.open_game, None) if saved else rules.new_game
    same, other = twin_states(secrets, game, viewer, random)
    twins = start(seed, same), start(seed if may_learn else seed + 1, other)
    require_equal(*(look(twin, viewer) for twin in twins), where)
    ours, theirs = (watch(twin, move, viewer, seed, seed + n) for n, twin in enumerate(twins, 1))
    last, their_last = list(ours)[-1], list(theirs)[-1]
    if last[1] != their_last[1]:
        return False
    for stop in filter(theirs.__contains__, ours):
        a, b = ours[stop], theirs[stop]
        if may_learn and revealed(secrets, a) != revealed(secrets, b):
            return False
        require_equal(a, b, where)
    if not may_learn:
        require_equal(ours[last], theirs[their_last], where)
    return last == their_last


def play(name, seed, moves, saved=False):
    """Raises Leak. Counts the moves that were compared to their end."""
    secrets, rules, random, compared = GAMES[name], rules_of(name), Random(seed), Counter()
    game = rules.new_game(seed)
    for _ in range(moves):
        if game.over:
            game = rules.new_game(random.randrange(10**6))
        move = random.choice(secrets.moves.split() or game.legal_moves())
        holders = [path.split(".")[0] for path in game.state if path.endswith(".hand")]
        viewer = random.choice([*(game.players or holders), *secrets.roles, None])
        compared[move] += compare(name, game, viewer, move, random, saved)
        step = game.run(move)
        while step.question:
            step = game.answer(any_answer(step.question, random))
    return compared
