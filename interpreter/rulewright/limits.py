"""The bounds that keep any pack from exhausting the machine. They count work, never seconds."""

import sys

FILE_BYTES = 2_000_000
PACK_BYTES = 20_000_000
PACK_FILES = 2_000
YAML_DEPTH = 40
PARSER_DEPTH = 400
TEMPLATE_DEPTH = 8
DIAGNOSTICS = 200

STEPS = 2_000_000
COPIED_PER_STEP = 7  # as powers of two: the items of a list that one step copies, or searches
SEARCHED_PER_STEP = 5
LONG_LIST = 1_000  # past this a list is edited in place, and its events hold only what changes
CALL_DEPTH = 200
DICE = 10_000
SIDES = 1_000_000
FORMULA_LENGTH = 200  # characters of a `dice` value
LIST_LENGTH = 100_000
TEXT_LENGTH = 20_000
NUMBER = 10**18
PLAYERS = 100
DECK_SIZE = 10_000
WAY_STEPS = 2_000

ODDS_STEPS = 20_000_000
ESTIMATE_TRIALS = 100_000
PROCESSES = 60  # the most that Windows can wait for

_PYTHON_FRAMES = 12_000


def reserve_stack() -> None:
    """Let Python recurse as deep as PARSER_DEPTH and CALL_DEPTH need. Never lowers its limit."""
    if sys.getrecursionlimit() < _PYTHON_FRAMES:
        sys.setrecursionlimit(_PYTHON_FRAMES)
