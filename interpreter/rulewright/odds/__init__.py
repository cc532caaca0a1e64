"""Exact odds and simulation: a program, a state and a move -> how often each ending comes.

Both run the runtime's own closures, on a quiet engine. `simulation` throws dice. `exact` follows
every result of every die at once:

- `survey` reads the code that the move can reach, and `liveness` finds the names that matter.
- `walker` takes a crowd of weighted worlds through a block, and merges those that have become
  equal. It knows only the order of statements.
- `explorer` runs any other closure once for each way that its chances can fall. A block inside it,
  such as the body of a rule that it calls, is one chance, whose ways the walker works out.
- `readings`, `pools` and `cards` give one branch to all the pools or hands that the rules cannot
  tell apart.
"""
