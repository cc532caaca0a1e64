"""A game's state as people write and read it: paths, YAML values, and the flat view."""
