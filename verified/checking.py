"""Running the checker: within a limit, on several cores, and against a class that a user names."""

import time
from collections.abc import Iterator
from concurrent.futures import Executor, wait
from contextlib import ExitStack, closing
from functools import lru_cache
from pickle import dumps, loads
from typing import Any

from verified import checker
from verified.checker import Checker, Report
from verified.checker.bounds import Fact
from verified.checker.reading import Malformed
from verified.checker.table import Table
from verified.limits import POLL_SECONDS, Limit
from verified.workers import executor

#: How long checking may go on past a limit, so that what was found in time is not lost.
GRACE_SECONDS = 0.5
#: Other processes take a while to start, so checks shorter than this stay in this one.
SOLO_SECONDS = 0.1


class Stopped(Exception):
    """The limit ended a check."""


class Checking:
    """Gives the facts of claims in order, however many processes check them."""

    def __init__(self, own: Checker, listing: Any, limit: Limit, jobs: int) -> None:
        self._own, self._listing, self._limit, self._jobs = own, listing, limit, jobs
        self._stack, self._spent = ExitStack(), 0.0
        self._workers: tuple[Executor, bytes] | None = None
        self._give_up: float | None = None
        if isinstance(own.subject, Table):
            own.subject.poll = self._poll

    def close(self) -> None:
        self._stack.close()

    def renew_grace(self) -> None:
        self._give_up = None

    def _poll(self) -> None:
        if self._limit.expired:
            self._give_up = self._give_up or time.monotonic() + GRACE_SECONDS
            if time.monotonic() > self._give_up:
                raise Stopped

    def facts(self, claims: list[Any]) -> Iterator[list[Fact]]:
        for position, claim in enumerate(claims):
            if self._jobs > 1 and self._spent > SOLO_SECONDS and len(claims) > position + 1:
                yield from self._spread(claims[position:])
                return
            self._limit.status = "checking the proof"
            started = time.monotonic()
            yield self._own.facts(claim)
            self._spent += time.monotonic() - started

    def _spread(self, claims: list[Any]) -> Iterator[list[Fact]]:
        if self._workers is None:
            self._workers = self._stack.enter_context(executor(self._jobs)), dumps(self._listing)
        workers, listing = self._workers
        for future in [workers.submit(_facts, listing, claim) for claim in claims]:
            while not wait([future], POLL_SECONDS).done:
                self._poll()
            yield future.result()


@lru_cache(maxsize=1)
def _checker_of(listing: bytes) -> Checker:
    return Checker(loads(listing))


def _facts(listing: bytes, claim: Any) -> list[Fact]:
    return _checker_of(listing).facts(claim)


def check(certificate: Any, cls: Any = None, *, jobs: int = 1) -> Report:
    """Check a parsed certificate or a path. A wrong or malformed one is a result, not an error.

    With `cls` (a class, a path or a family), a certificate about any other class is rejected.
    """

    def run(own: Checker, listing: Any, claims: list[Any]) -> Iterator[list[Fact]]:
        with closing(Checking(own, listing, Limit(), jobs)) as checking:
            yield from checking.facts(claims)

    try:
        certificate = checker.read(certificate)
    except Malformed as error:
        return Report(False, reason=str(error), malformed=True)
    if cls is not None:
        from verified.loading import load

        cls = load(cls).to_json()
    report = checker.check(certificate, run)
    if report.accepted and cls is not None and (cause := _difference(certificate["class"], cls)):
        return Report(False, reason=f"the certificate is about another class: {cause}")
    return report


def _difference(certified: dict[str, Any], given: dict[str, Any]) -> str | None:
    """Instances are matched by name. Concepts are just sets, in any order and under any names."""
    if "family" in certified or "family" in given:
        return None if certified == given else certified.get("family", "a finite one")
    if unmatched := set(certified["instances"]) ^ set(given["instances"]):
        return f"only one of the two has the instance {min(unmatched)!r}"

    def concepts(listing: dict[str, Any]) -> dict[frozenset[str], str]:
        names = listing["instances"]
        sets = (frozenset(names[x] for x in members) for members in listing["members"])
        return dict(zip(sets, listing["concepts"], strict=True))

    ours, theirs = concepts(certified), concepts(given)
    for members in ours:
        if members not in theirs:
            return f"its concept {ours[members]!r} is not in the given one"
    for members in theirs:
        if members not in ours:
            return f"it lacks the concept {theirs[members]!r}"
    return None
