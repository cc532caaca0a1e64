"""The studio as an ASGI application, with its assets, behind the guard."""

from __future__ import annotations

import asyncio
import mimetypes
from collections.abc import Callable

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from rulewright import sheet
from rulewright.i18n.languages import first_of
from rulewright.translation.display import Translated
from rulewright.web import http
from rulewright.web.app import Studio
from rulewright.web.guard import Access, Guard
from rulewright.web.rendering import render

_PATIENCE, _GLANCE = 3.0, 0.02  # seconds. A browser has few connections, so none is held for long
_KINDS = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def application(
    studio: Studio, access: Access, lang: str, is_closing: Callable[[], bool]
) -> ASGIApp:
    """`lang` is that of the page for a browser that has not been let in."""
    for ending, kind in _KINDS.items():  # the registry of Windows may have others, or none
        mimetypes.add_type(kind, ending)

    def stylesheet(request: Request) -> Response:
        return Response(sheet.stylesheet(), media_type="text/css")

    async def changes(request: Request) -> Response:
        """Answers as soon as the bench is no longer as the page saw it."""
        query = request.query_params
        for _ in range(int(_PATIENCE / _GLANCE)):
            if query.get("since") != studio.stamp(query) or is_closing():
                break
            await asyncio.sleep(_GLANCE)
        return PlainTextResponse(studio.stamp(query))

    async def passed_on(request: Request) -> Response:
        try:
            body = await request.body()
        except ClientDisconnect:
            return PlainTextResponse("Bad Request", 400)
        query, languages = dict(request.query_params), request.headers.get("accept-language", "")
        asked = http.Request(request.method, request.scope["path"], query, body, languages)
        answer = await run_in_threadpool(studio.respond, asked)
        return Response(answer.body, answer.status, answer.headers)

    routes = [
        Route("/changes", changes),
        Route("/assets/sheet.css", stylesheet),
        Mount("/assets", StaticFiles(packages=[("rulewright.web", "assets")])),
        Route("/{view:path}", passed_on, methods=["GET", "POST"]),
    ]
    locked = render("locked", {"voice": Translated({}, lang), "lang": first_of(lang)})
    return Guard(Starlette(routes=routes, max_body_size=http.LONGEST_BODY), access, locked)
