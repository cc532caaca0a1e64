"""Program + state + chance + answers -> events and new state. No files, clocks or globals.

`engine.Engine` turns checked code into closures, once and on first use. Each closure takes the
`Run`, which is the transaction, and a frame of local values. Play, tests and simulation differ
only in the `Chance` and `Answers` that they hand to the run.
"""
