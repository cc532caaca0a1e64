"""Trying a pack out: by its scenarios, and by random play."""
