"""The language server: the protocol, threads and open buffers around `editor`.

`server` takes the requests. Each is answered from one `Desk`, the open buffers at one moment,
so slow work never sees them change. `checking` keeps diagnostics, and `replies` words the rest.
"""
