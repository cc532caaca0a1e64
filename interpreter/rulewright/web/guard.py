"""Only its starter's own page may talk to the server, and it may load nothing from elsewhere.

The printed address has a token, which a browser exchanges for a cookie. Both last for one run:
while the server is down, anyone may take its port and be sent the cookie by a page left open.
That page gets into the next run by signing the run's challenge with a key that it never sends.
"""

from __future__ import annotations

import hmac
import os
import re
import secrets
from contextlib import suppress
from urllib.parse import quote, urlencode

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rulewright.caching.disk import cache_folder

_KEY_BYTES = 32
# Any port, since a tunnel may forward another. A name that only resolves to loopback will not do.
_LOOPBACK = re.compile(r"(?i)(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{}'; img-src 'self';"
    " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # with `no-referrer`, a form's Origin would be `null`
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Access:
    """`page_key` is the same at every run of this user on this port, and on no other."""

    def __init__(self, port: int) -> None:
        self.token, self.cookie, self.challenge = (secrets.token_hex(24) for _ in range(3))
        self.nonce = secrets.token_hex(12)
        self.page_key = _signed(_users_key(), str(port))
        self.proof = _signed(self.page_key.encode(), self.challenge)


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


def is_own(method: str, headers: Headers) -> bool:
    """A link on another site may open the page, and do no more than that."""
    hosts = headers.getlist("host")
    if len(hosts) != 1 or not _LOOPBACK.fullmatch(hosts[0]):
        return False
    if any(origin != f"http://{hosts[0]}" for origin in headers.getlist("origin")):
        return False
    is_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
    return is_link or headers.get("sec-fetch-site", "none") in ("none", "same-origin")


class Guard:
    """`locked` is the page for a browser that has not been let in."""

    def __init__(self, app: ASGIApp, access: Access, locked: str) -> None:
        self._app, self._access, self._locked = app, access, locked

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = {"Content-Security-Policy": _POLICY.format(self._access.nonce)}
                MutableHeaders(scope=message).update(_HEADERS | policy)
            await send(message)

        if scope["type"] == "http":
            await self._answerer(Request(scope))(scope, receive, with_headers)

    def _answerer(self, request: Request) -> ASGIApp:
        if not is_own(request.method, request.headers):
            return PlainTextResponse("Rulewright answers only its own page.", 403)
        # A browser shares cookies among the ports of a host, so each port needs its own name.
        port = request.headers["host"].rpartition(":")[2]
        access, name = self._access, f"rulewright-{port if port.isdigit() else 80}"
        is_known = _same(request.cookies.get(name, ""), access.cookie)
        token = request.query_params.get("token") if request.method == "GET" else None
        if token is not None and (is_known or _same(token, access.token)):
            admission: Response = RedirectResponse(_without_token(request), 303)
        elif _same(request.headers.get("rulewright-proof", ""), access.proof):
            admission = Response(status_code=204)
        elif is_known:
            return self._app
        else:
            return HTMLResponse(self._locked, 403, {"Rulewright-Challenge": access.challenge})
        admission.set_cookie(name, access.cookie, httponly=True, samesite="lax")
        return admission


def _without_token(request: Request) -> str:
    rest = [pair for pair in request.query_params.multi_items() if pair[0] != "token"]
    return f"/{quote(request.scope['path'].lstrip('/'))}?{urlencode(rest)}".removesuffix("?")
