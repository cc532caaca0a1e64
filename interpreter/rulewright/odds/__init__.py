"""Exact odds and simulation: a program, a state and a move -> how often each ending comes.

Both run the core that play does, untold. `simulation` throws dice. `exact` follows every result of
every die at once:

- `demand` finds what each function must know of its values, and rewrites it to keep only that.
- `walker` runs each statement on every possible world, and merges worlds that are equal. It knows
  only the order of statements; the rest is compiled in fragments, as for play, or if it is
  tiny, run by `direct`.
- `explorer` runs a fragment once for each way that its chances can fall. A call that involves
  chance is one chance, whose ways the walker works out.
- `pools` and `cards` give one branch to all the pools or hands that the rules cannot tell apart.
- `notation` turns the suffixes of dice into weighted pools. `throws` makes one chance of such dice,
  of a table's row, and of a list of calls that change nothing.
"""
