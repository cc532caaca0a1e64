"""Sharing batches of work among processes."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")


def in_processes(
    pool: Executor, work: Callable[..., T], batches: Iterable[tuple[int, ...]], jobs: int
) -> Iterator[T]:
    """The results in order. Only a few batches wait at a time, so memory stays flat."""
    pending: deque[Future[T]] = deque()
    try:
        for batch in batches:
            pending.append(pool.submit(work, *batch))
            if len(pending) > 4 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
