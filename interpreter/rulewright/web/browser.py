"""The studio in a browser's worker, which has no threads. tools/site has the scripts that call it.

The page makes one call at a time, and between requests it asks for the chores that threads do
under `serve`. Only plain values cross over. An `address` is the application's, as `/play?lang=ru`.
"""

from __future__ import annotations

import gc
import pickle
import random
import traceback
from collections.abc import Mapping
from typing import Literal, TypedDict
from urllib.parse import parse_qsl, urlsplit

from rulewright import limits
from rulewright.web import http, workshop
from rulewright.web.app import Studio
from rulewright.web.rendering import Site
from rulewright.web.workshop import Order, Result, Workshop
from rulewright.web.workspace import Bench

Chore = Literal["", "trial", "bot", "check"]


class Answer(TypedDict):
    """`address` is where the redirections ended."""

    address: str
    status: int
    headers: Mapping[str, str]
    body: bytes


class Status(TypedDict):
    """What is left to do. A row of odds is `taken` until it is delivered, or stopped."""

    chore: Chore
    odds: Literal["", "due", "taken"]


class _WorkerWorkshop(Workshop):
    taken: Order | None = None

    def stop(self) -> None:
        super().stop()
        self.taken = None


def _query(address: str) -> dict[str, str]:
    return dict(parse_qsl(urlsplit(address).query, keep_blank_values=True))


class Application:
    """One that `follows_a_stop` does not take up again, unasked, what may have been stopped."""

    def __init__(self, follows_a_stop: bool = False) -> None:
        limits.reserve_stack()
        random.seed()  # every visit starts from the same image of Python's memory
        self._workshop = _WorkerWorkshop()
        self._studio = Studio(None, self._workshop, Site(is_static=True))
        self._holds_bots = self._holds_check = follows_a_stop

    def close(self) -> None:
        self._studio.close()

    def respond(self, method: str, address: str, body: str, languages: str) -> Answer:
        """It follows redirections, as `fetch` does."""
        path, query = urlsplit(address).path, _query(address)
        try:
            response = self._studio.respond(
                http.Request(method, path, query, body.encode(errors="replace"), languages)
            )
        except Exception:
            traceback.print_exc()
            response = http.text("Internal Server Error", status=500)
        bench = self._bench(address)
        if self._holds_bots and bench and bench.game and bench.file:
            if bench.bots.are_ready:
                bench.bots.rest()
            self._holds_bots = False
        self._holds_check &= not (bench and bench.is_written)
        if response.status == 303:
            return self.respond("GET", response.headers["Location"], "", languages)
        return Answer(
            address=address, status=response.status, headers=response.headers, body=response.body
        )

    def stamp(self, address: str) -> str:
        return self._studio.stamp(_query(address))

    def follow_files(self) -> None:
        """Another tab has changed some."""
        for bench in self._studio.benches:
            bench.glance()
            bench.glance()  # which finds them at rest

    def status(self, address: str) -> Status:
        """For the page at this address. Nothing is spent on a pack that nobody looks at."""
        odds = self._workshop
        return Status(
            chore=self._chore(address), odds="taken" if odds.taken else "due" if odds.due() else ""
        )

    def do_chore(self, address: str) -> None:
        bench, chore = self._bench(address), self._chore(address)
        try:
            if bench and chore == "trial":
                bench.advance_trial()
            elif bench and chore == "bot":
                bench.let_a_bot_play()
            elif bench and chore == "check":
                bench.check_the_rest()
                gc.collect()  # the edition before, at a moment when nobody is waiting
        except Exception:
            traceback.print_exc()

    def _chore(self, address: str) -> Chore:
        if (bench := self._bench(address)) is None:
            return ""
        if bench.trial and bench.trial.is_running:
            return "trial"
        if urlsplit(address).path == "/play" and bench.game and bench.bots.are_ready:
            return "bot"
        return "check" if bench.is_unchecked and not self._holds_check else ""

    def _bench(self, address: str) -> Bench | None:
        return self._studio.loaded(_query(address))

    def take_order(self) -> bytes | None:
        """For `work_out`, in another worker."""
        self._workshop.taken = order = self._workshop.due()
        return pickle.dumps(order) if order else None

    def deliver(self, result: bytes | None) -> None:
        """None if that worker has died."""
        if order := self._workshop.taken:
            self._workshop.deliver(order, pickle.loads(result) if result else Result(None))
        self._workshop.taken = None


def work_out(order: bytes) -> bytes:
    return pickle.dumps(workshop.work_out(pickle.loads(order)))
