"""Only its starter's own page may talk to the server, and it may load nothing from elsewhere."""

from __future__ import annotations

import re
from urllib.parse import quote, urlencode

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rulewright.web.access import Access

# Any port, since a tunnel may forward another. A name that only resolves to loopback will not do.
_LOOPBACK = re.compile(r"(?i)(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # with `no-referrer`, a form's Origin would be `null`
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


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
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] == "http":
            await self._answerer(Request(scope))(scope, receive, with_headers)

    def _answerer(self, request: Request) -> ASGIApp:
        if not is_own(request.method, request.headers):
            return PlainTextResponse("Rulewright answers only its own page.", 403)
        # A browser shares cookies among the ports of a host, so each port needs its own name.
        port = request.headers["host"].rpartition(":")[2]
        access, name = self._access, f"rulewright-{port if port.isdigit() else 80}"
        is_known = access.is_cookie(request.cookies.get(name, ""))
        token = request.query_params.get("token") if request.method == "GET" else None
        if token is not None and (is_known or access.is_token(token)):
            admission: Response = RedirectResponse(_without_token(request), 303)
        elif access.is_proof(request.headers.get("rulewright-proof", "")):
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
