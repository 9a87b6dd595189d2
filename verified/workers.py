"""Other processes to run work on: local cores through loky, or a Dask cluster."""

import signal
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from verified.errors import InputError

CONNECT_SECONDS = 5


@contextmanager
def executor(jobs: int, scheduler: str | None = None) -> Iterator[Executor]:
    """`jobs` local processes, or the workers of a Dask scheduler. Leaving drops unfinished work."""
    if jobs < 1:
        raise InputError(f"The number of jobs is {jobs}; give 1 or more.")
    with _local(jobs) if scheduler is None else _cluster(scheduler) as pool:
        yield pool


@contextmanager
def _local(jobs: int) -> Iterator[Executor]:
    from loky import ProcessPoolExecutor

    # Ctrl-C reaches the whole process group, and only the parent should act on it.
    pool = ProcessPoolExecutor(
        jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def _cluster(scheduler: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            'A scheduler needs Dask. In a clone of the project, run: pip install ".[cluster]"'
        ) from None
    if not scheduler.strip():
        raise InputError("The scheduler's address is empty. Give one like tcp://127.0.0.1:8786.")
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {scheduler}: {error}. "
            "Start one with `dask scheduler` and give the address that it prints."
        ) from None
    with client:
        yield client.get_executor(pure=False)
