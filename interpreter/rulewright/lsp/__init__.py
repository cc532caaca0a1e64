"""The language server.

`server` holds the protocol and the threads. Each feature is a function of one `Desk`, the open
buffers at one moment, so slow work never sees them change. `checking` runs what `check` runs.
For a name, `sight` runs the checker up to the cursor, `names` lists what may stand there, and
`meanings` describes each; completion, hover and definitions all read that one list.
"""
