"""From the names of packs to a checked program and a starting state."""
