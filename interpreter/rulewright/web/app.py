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
from rulewright.web import filling, playing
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

    def pages_for(request: Request) -> Pages:
        return pages.for_browser(request.headers.get("accept-language", ""))

    def look(request: Request) -> Response:
        view, query = request.url.path[1:], dict(request.query_params)
        with bench.lock:
            return HTMLResponse(pages_for(request).render(view, query))

    async def click(request: Request) -> Response:
        try:
            form = await request.form(max_files=0, max_fields=_LONGEST_FORM)
        except ClientDisconnect:
            return PlainTextResponse("Bad Request", 400)
        fields = [(name, str(value)) for name, value in form.multi_items()]
        return await run_in_threadpool(act, request, fields)

    def act(request: Request, fields: list[tuple[str, str]]) -> Response:
        view, query = request.url.path[1:], dict(request.query_params)
        form, pages = dict(fields), pages_for(request)
        filled = {key: text for key, text in form.items() if key.startswith(filling.FIELDS)}
        with bench.lock:
            voice = pages.voice(pages.language(query))
            name = form.get("run", "") if "opens" in form else ""  # its form, if it has one
            if name and bench.game and filling.form_of(bench, bench.game, name, {}):
                return RedirectResponse(address(view, query | {"move": name} | filled), 303)
            try:
                answers = [value for name, value in fields if name == "answer"]
                faults = playing.act(bench, form, answers)
            except Unconfirmed as doubt:  # the page asks, and sends the click again with `sure`
                question = voice.say(doubt.question)
                return JSONResponse({"question": question, "sure": bench.turn}, 409)
            except RulewrightError as fault:
                faults = fault.diagnostics
            if faults:
                return HTMLResponse(pages.render(view, query | filled, faults), 422)
        if view == "play":
            query = {key: query[key] for key in query if key not in ("move", "amend")}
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
