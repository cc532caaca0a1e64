"""The studio: a page in which to write, read, play and translate a pack.

`app` is the whole application, as a function from a request to its answer. `server` and `asgi`
carry it under `serve`, behind the `guard`, and `browser` carries it in the static site. The `start`
page puts packs on the `shelf`, and `transfer` takes them in and out.

For each open pack, `workspace` holds the last good `snapshot` of the rules and the game played with
it. Each view is plain data (`writing`, `catalogue`, `charts`, `playing`, `translations`), which
`pages` renders with templates that escape every string, in the chain that `languages` picks.

The editor sends `editor_requests` about its text. Until that is saved it is one of the `drafts`,
which has a `preview` of its own. Play has a `story` of each move, the controls for `asking` a
question, and the form for `filling` in a move or amending it. A whole game adds its `turns`, a
`lineup` with `bot_players`, and the `screen`, which decides whose secrets a page may have.

The script in the page fetches a page again and swaps the parts that differ, so it holds no words.
"""
