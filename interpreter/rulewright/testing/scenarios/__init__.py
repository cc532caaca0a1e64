"""Scenarios: fixed dice, draws and answers, what must follow, and which branches they reach."""
