"""A game in play: its rules, its session, its saved form, and what players see of it."""
