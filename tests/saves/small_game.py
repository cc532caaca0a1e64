"""The pack that the tests of saved games share, and a way to start another process on it."""

import os
import subprocess
import sys
import textwrap

from support import ROOT, rules_of

RULES = """
state count: int = 0
state total: int = 0
state torches: 0..5 = 3
state note: text = ""
entity Hero
  name: text
  wounds: 0..3 = 0
end
invariant lit "Riches need light": torches > 0 or total < 1000000000
move tick
  count += 1
end
move throw
  total = d1000000
end
move wager
  total = d1000000
  count += ask number 1..3 "How many?"
  require ask "Sure?"
end
move jinx
  let face = d1000000
  require face < 0
end
move write
  note = ask text "What?"
end
"""
START = "Hero: {ada: {name: Ada}}"


def small():
    return rules_of(RULES, START)


def rolled(step):
    return [event.details["value"] for event in step.events if event.kind == "roll"]


def python(program, *arguments, **options):
    """The program finds `rules`, the small pack, and its arguments in `sys.argv`."""
    prelude = "import sys, rulewright; from saves import small_game; rules = small_game.small()\n"
    paths = os.pathsep.join(str(ROOT / folder) for folder in ("interpreter", "tests"))
    return subprocess.Popen(
        [sys.executable, "-c", prelude + textwrap.dedent(program), *map(str, arguments)],
        env=os.environ | {"PYTHONPATH": paths},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        **options,
    )
