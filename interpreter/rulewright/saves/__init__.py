"""Saved games: the file, what is in it, and fitting it to a pack that has been edited."""
