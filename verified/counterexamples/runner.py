"""Running units of work here, on local processes or on a cluster, with the results in order."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import ExitStack
from typing import TypeVar

from verified.counterexamples.cnf import Stopped, poll
from verified.limits import POLL_SECONDS, Limit
from verified.workers import executor

T = TypeVar("T")
Work = Callable[[Limit], T]


def _run(unit: Work[T], limit: Limit) -> T:
    poll(limit)
    # On the main thread PySAT takes Ctrl-C for itself, and leaves its solver unusable.
    on_main_thread = threading.current_thread() is threading.main_thread()
    return limit.run(unit, limit) if on_main_thread else unit(limit)


def _run_for(unit: Work[T], seconds: float) -> T:
    return _run(unit, Limit(seconds))


class Runner(ExitStack):
    def __init__(self, limit: Limit, jobs: int = 1, scheduler: str | None = None) -> None:
        super().__init__()
        self.limit = limit
        self._pool: Executor | None = None
        if jobs != 1 or scheduler is not None:
            self._pool = self.enter_context(executor(jobs, scheduler))

    def release(self) -> None:
        """Drop the units still waiting, and do any later ones here."""
        self._pool = None
        self.close()

    def map(self, units: Iterable[Work[T]]) -> Iterator[T]:
        """Each unit's result. Raises `Stopped` when the limit expires."""
        for unit, future in [(unit, self._submit(unit)) for unit in units]:
            yield self._result(unit, future)

    def _submit(self, unit: Work[T]) -> Future[T] | None:
        try:
            return self._pool.submit(_run_for, unit, self.limit.remaining) if self._pool else None
        except Exception as error:
            self._go_on_alone(error)
            return None

    def _result(self, unit: Work[T], future: Future[T] | None) -> T:
        if future and self._pool:
            while not future.done():
                wait([future], POLL_SECONDS)
                poll(self.limit)
            try:
                return future.result()
            except Stopped:
                raise
            except Exception as error:  # If the unit itself is at fault, it fails again below.
                self._go_on_alone(error)
        return _run(unit, self.limit)

    def _go_on_alone(self, error: Exception) -> None:
        """Dask replaces a lost worker by itself. This is for losing the scheduler or the pool."""
        cause = f"{type(error).__name__}: {error}".splitlines()[0]
        logging.getLogger("verified").warning("The workers failed (%s). Going on here.", cause)
        self._pool = None
