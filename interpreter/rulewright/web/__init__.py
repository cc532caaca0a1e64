"""The workbench: a local page that follows a pack's files as they are saved.

`workspace` holds the last good `snapshot` of the rules and the game played with it. Each view is
plain data (`catalogue`, `charts`, `playing`, `translations`), which `pages` renders with templates
that escape every string. A whole game adds its `turns`, a `lineup` with `bot_players`, and the
`screen`, which decides whose secrets a page may have. The script in the page only fetches a page
again and swaps the parts that differ, so it knows nothing of rules or languages. `guard` stands
before every route.
"""
