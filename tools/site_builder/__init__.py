"""Builds the studio as a static site. tools/site has the scripts that go into it.

`payload` gathers the files that Python needs. `image` runs Pyodide over them under Node, lets
`warm_up` import and parse all that it can, and keeps Python's memory as it then is, so that a
browser starts from there. `building` puts the folder together.
"""
