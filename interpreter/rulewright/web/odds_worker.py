"""Working out the rows of a chart in a process of their own."""

from __future__ import annotations

import multiprocessing
import signal
import threading
from multiprocessing.connection import Connection

from rulewright import limits
from rulewright.web.workshop import Order, Result, Workshop, work_out


class ProcessWorkshop(Workshop):
    def __init__(self) -> None:
        super().__init__()
        self._worker: tuple[multiprocessing.process.BaseProcess, Connection] | None = None
        self._in_hand: Order | None = None
        self._is_closed = False

    def start(self) -> None:
        self._hire()
        threading.Thread(target=self._keep_busy, daemon=True).start()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
            self._dismiss()

    def stop(self) -> None:
        with self._changed:
            super().stop()
            if self._in_hand:
                self._dismiss()

    def _hire(self) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would copy the server's locks
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs,), daemon=True)
        process.start()
        theirs.close()
        self._worker = process, ours

    def _dismiss(self) -> None:
        if self._worker:
            self._worker[0].kill()
            self._worker[0].join()

    def _keep_busy(self) -> None:
        while order := self._next():
            assert self._worker
            try:
                self._worker[1].send(order)
                result = self._worker[1].recv()
            except (EOFError, OSError):
                result = Result(None)
            with self._changed:
                is_gone = result.tally is None or not self._worker[0].is_alive()
                if is_gone and not self._is_closed:
                    self._hire()
                self._in_hand = None
                self.deliver(order, result)

    def _next(self) -> Order | None:
        with self._changed:
            self._changed.wait_for(lambda: self._wanted or self._is_closed)
            self._in_hand = None if self._is_closed else self.due()
            return self._in_hand


def _work(server: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    limits.reserve_stack()
    try:
        while True:
            server.send(work_out(server.recv()))
    except (EOFError, OSError):
        return
