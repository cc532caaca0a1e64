"""Telling whoever started the server from everyone else on the machine.

The printed address has a token, which a browser exchanges for a cookie. Both last for one run:
while the server is down, anyone may take its port and be sent the cookie by a page left open.
That page gets into the next run by signing the run's challenge with a key that it never sends.
"""

from __future__ import annotations

import hmac
import os
import secrets
from contextlib import suppress

from rulewright.caching.disk import cache_folder

_KEY_BYTES = 32


class Access:
    """`page_key` is the same at every run of this user on this port, and on no other."""

    def __init__(self, port: int) -> None:
        self.token, self.cookie, self.challenge = (secrets.token_hex(24) for _ in range(3))
        self.page_key = _signed(_users_key(), str(port))

    def is_token(self, given: str) -> bool:
        return _same(given, self.token)

    def is_cookie(self, given: str) -> bool:
        return _same(given, self.cookie)

    def is_proof(self, given: str) -> bool:
        return _same(given, _signed(self.page_key.encode(), self.challenge))


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _signed(key: bytes, text: str) -> str:
    return hmac.new(key, text.encode(), "sha256").hexdigest()


def _users_key() -> bytes:
    """Without a private folder to keep it in, it lasts for this run."""
    fresh = secrets.token_bytes(_KEY_BYTES)
    if folder := cache_folder():
        path = folder / "workbench.key"
        with suppress(OSError):
            if len(kept := path.read_bytes()) == _KEY_BYTES:
                return kept
        with suppress(OSError), open(path, "wb", opener=_for_the_owner) as stream:
            stream.write(fresh)
    return fresh


def _for_the_owner(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
