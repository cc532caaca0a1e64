"""Playing a whole game many times with bots: `plan`, then `running`, `tally` and `results`."""
