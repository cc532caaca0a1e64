"""The routes. A view is read with GET, and a POST to it is a click that changes the game."""

from __future__ import annotations

import asyncio
import mimetypes
from collections.abc import Callable

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import (
    HTMLResponse,
    JSONResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
)
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from rulewright import sheet
from rulewright.diagnostics import RulewrightError
from rulewright.web import playing
from rulewright.web.guard import Access, Guard
from rulewright.web.pages import VIEWS, Pages, address
from rulewright.web.workspace import Unconfirmed

_LONGEST_FORM = 200_000  # bytes
_PATIENCE, _GLANCE = 3.0, 0.02  # seconds. A browser has few connections, so none is held for long
_KINDS = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def application(pages: Pages, access: Access, is_closing: Callable[[], bool]) -> ASGIApp:
    bench = pages.bench
    for ending, kind in _KINDS.items():  # the registry of Windows may have others, or none
        mimetypes.add_type(kind, ending)

    def home(request: Request) -> Response:
        return RedirectResponse(address("rules", dict(request.query_params)))

    def stylesheet(request: Request) -> Response:
        return Response(sheet.stylesheet(), media_type="text/css")

    async def changes(request: Request) -> Response:
        """Answers as soon as the bench is no longer as the page saw it."""
        for _ in range(int(_PATIENCE / _GLANCE)):
            if request.query_params.get("since") != bench.stamp or is_closing():
                break
            await asyncio.sleep(_GLANCE)
        return PlainTextResponse(bench.stamp)

    def look(request: Request) -> Response:
        with bench.lock:
            return HTMLResponse(pages.render(request.url.path[1:], dict(request.query_params)))

    async def click(request: Request) -> Response:
        try:
            form = await request.form(max_files=0, max_fields=_LONGEST_FORM)
        except ClientDisconnect:
            return PlainTextResponse("Bad Request", 400)
        fields = [(name, str(value)) for name, value in form.multi_items()]
        return await run_in_threadpool(act, request, fields)

    def act(request: Request, fields: list[tuple[str, str]]) -> Response:
        view, query = request.url.path[1:], dict(request.query_params)
        with bench.lock:
            voice = pages.voice(pages.language(query))
            try:
                answers = [value for name, value in fields if name == "answer"]
                faults = playing.act(bench, dict(fields), answers)
            except Unconfirmed as doubt:  # the page asks, and sends the click again with `sure`
                question = voice.say(doubt.question)
                return JSONResponse({"question": question, "sure": bench.turn}, 409)
            except RulewrightError as fault:
                faults = fault.diagnostics
            if faults:
                return HTMLResponse(pages.render(view, query, faults), 422)
        return RedirectResponse(address(view, query), 303)

    routes = [
        Route("/", home),
        Route("/changes", changes),
        Route("/assets/sheet.css", stylesheet),
        Mount("/assets", StaticFiles(packages=[("rulewright.web", "assets")])),
    ]
    for view in VIEWS:
        routes += [Route(f"/{view}", look), Route(f"/{view}", click, methods=["POST"])]
    return Guard(Starlette(routes=routes, max_body_size=_LONGEST_FORM), access, pages.locked())
