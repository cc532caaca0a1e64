"""A saved game or a playtest as scenarios."""
