"""Running units of work here, on local processes or on a cluster, with the results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import ExitStack
from typing import TypeVar

from verified.counterexamples.cnf import poll
from verified.limits import POLL_SECONDS, Limit
from verified.workers import executor

T = TypeVar("T")

#: How many units wait at a scheduler, whose number of workers may change at any time.
CLUSTER_WINDOW = 256


def _run_for(seconds: float, unit: Callable[[Limit], T]) -> T:
    limit = Limit(seconds)
    return limit.run(unit, limit)


class Runner(ExitStack):
    def __init__(self, limit: Limit, jobs: int = 1, scheduler: str | None = None) -> None:
        super().__init__()
        self.limit = limit
        self._window = 4 * jobs if scheduler is None else CLUSTER_WINDOW
        self._pool: Executor | None = None
        if jobs != 1 or scheduler is not None:
            self._pool = self.enter_context(executor(jobs, scheduler))

    def here(self, unit: Callable[[Limit], T]) -> T:
        # On the main thread PySAT takes Ctrl-C for itself, and leaves its solver unusable.
        poll(self.limit)
        return self.limit.run(unit, self.limit)

    def map(self, units: Iterable[Callable[[Limit], T]]) -> Iterator[T]:
        """Each unit's result. Raises `Stopped` when the limit expires."""
        if self._pool is None:
            yield from map(self.here, units)
            return
        running: deque[Future[T]] = deque()
        for unit in units:
            running.append(self._pool.submit(_run_for, self.limit.remaining, unit))
            if len(running) >= self._window:
                yield self._result(running.popleft())
        while running:
            yield self._result(running.popleft())

    def _result(self, future: Future[T]) -> T:
        while not wait([future], POLL_SECONDS).done:
            poll(self.limit)
        return future.result()
