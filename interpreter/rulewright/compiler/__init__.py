"""A checked program and a choice of modules -> Python functions.

`lower_expressions`, `lower_statements` and `lower_routines` turn the typed tree into the core,
each on top of the one before. `codegen` turns the core into Python, and `engine` runs it.
"""
