"""Fitting a saved state to a pack that has been edited."""
