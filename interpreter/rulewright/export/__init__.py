"""A saved game as a log, a state or scenarios."""
