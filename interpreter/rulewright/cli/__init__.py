"""The command line: a thin adapter over the API, one file for each command."""
