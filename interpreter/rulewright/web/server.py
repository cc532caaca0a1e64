"""Listening on loopback until Ctrl-C or SIGTERM."""

from __future__ import annotations

import errno
import gc
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress

import uvicorn

from rulewright.diagnostics import wrong_input
from rulewright.i18n.phrase import tr
from rulewright.web.app import Studio
from rulewright.web.asgi import application
from rulewright.web.guard import Access
from rulewright.web.odds_worker import ProcessWorkshop
from rulewright.web.rendering import Site
from rulewright.web.workspace import Bench, Work

USUAL_PORT = 8366
_STACK = 32 * 2**20  # bytes. Rules run in threads, whose stacks are small on macOS and Alpine


def _listen(port: int | None) -> socket.socket:
    """With no `port`: the usual one, or if that is taken, any."""
    try:
        return socket.create_server(("127.0.0.1", USUAL_PORT if port is None else port))
    except (OSError, OverflowError) as fault:
        if port is None:
            return _listen(0)
        is_taken = isinstance(fault, OSError) and fault.errno == errno.EADDRINUSE
        problem = (
            tr("another program is using port {port}", port=port)
            if is_taken
            else tr("port {port} cannot be used", port=port)
        )
        repair = tr("leave `--port` out, or give another from 1024 to 65535")
        raise wrong_input("usage", problem, repair) from None


def serve(
    work: Work | None,
    port: int | None,
    lang: str | None,
    locale: str | None,
    ready: Callable[[str], None],
) -> None:
    """`ready` is told the page's address. Raises InputError or SaveError."""
    threading.stack_size(_STACK)
    gc.set_threshold(10_000, 20, 100)  # a full collection takes as long as a reload
    with ExitStack() as held:
        listener = held.enter_context(closing(_listen(port)))
        port = listener.getsockname()[1]
        access, bench = Access(port), Bench(work) if work else None
        workshop, site = ProcessWorkshop(), Site(access.page_key, access.nonce)
        studio = Studio(bench, workshop, site, lang, locale, Bench.start)
        held.callback(studio.close)
        held.callback(workshop.close)
        app = application(studio, access, lang or locale or "en", lambda: server.should_exit)
        settings = uvicorn.Config(
            app, log_level="error", lifespan="off", ws="none", proxy_headers=False
        )
        server: uvicorn.Server = uvicorn.Server(settings)
        with suppress(KeyboardInterrupt):
            if bench:
                bench.start()
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # which the worker has from its birth
            workshop.start()
            for request in (signal.SIGINT, signal.SIGTERM):
                signal.signal(request, signal.default_int_handler)
            ready(f"http://127.0.0.1:{port}/?token={access.token}")
            server.run([listener])
