"""Warnings about rules that work, but probably not as meant."""
