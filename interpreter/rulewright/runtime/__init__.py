"""Program + state + chance + answers -> events and new state. No files, clocks or globals.

This is what compiled code calls. Each function of it takes the `Run`, which is the transaction.
Play, tests and odds differ only in the `Chance` and `Answers` that they hand to the run.
"""
