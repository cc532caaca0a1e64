"""The workbench: a local page that follows a pack's files as they are saved.

`workspace` holds the last good `snapshot` of the rules and the game played with it. Each view is
plain data (`catalogue`, `charts`, `playing`, `translations`), which `pages` renders with templates
that escape every string, in the chain that `languages` picks. Play has a `story` of each move, the
controls for `asking` a question, and the form for `filling` in a move or amending it. A whole game
adds its `turns`, a `lineup` with `bot_players`, and the `screen`, which decides whose secrets a
page may have. The script in the page only fetches a page again and swaps the parts that differ, so
it knows nothing of rules or languages. `guard` stands before every route.
"""
