"""Whether some set of a given size is shattered: the compiled search, shared out among threads.

Instances take turns, the most evenly split first, and each is tried with earlier ones only. So the
likeliest sets come first, and the turns are independent. The answer is that of the first turn
that is not refuted, whatever the number of threads.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from verified.classes import ConceptClass
from verified.engine.columns import distinct_columns
from verified.engine.task import Claim, Task
from verified.engine.vc import kernels
from verified.engine.vc.kernels import COST, ENDING, FOUND, REFUTED, STEPS_END, Array

#: The checker takes this many instances in one walk, and any others in a local walk each.
SPELLED = 128


@dataclass(frozen=True)
class Outcome:
    """With neither a set nor a refutation, the budget or the time ran out."""

    shattered: tuple[int, ...] | None = None
    refuted: bool = False
    claims: tuple[Claim, ...] = ()


def decide(cls: ConceptClass, size: int, budget: int, task: Task) -> Outcome:
    """Look for `size` shattered instances, at least 2, spending about `budget` steps at most."""
    columns = distinct_columns(cls)
    held = np.diff(columns.starts)
    balance = np.minimum(held, len(cls) - held)
    ranked = np.argsort(-balance, kind="stable")
    order = columns.instances[ranked[: np.count_nonzero(balance >= 1 << size - 1)]]
    column_of = np.zeros(len(cls.instances), np.int64)
    column_of[columns.instances] = np.arange(len(held))

    workers = max(1, min(task.jobs, len(order)))
    results = np.zeros((len(order), 3), np.int64)
    chosen = np.empty((workers, size), np.int64)
    # The budget is looked at before each branch; a node adds a step for each dropped candidate.
    room = budget + 8 * len(order) + 2 * size + 8 if task.prove else 0
    steps = np.empty((workers, room), np.int32)
    halts = np.array([len(order)])
    flag = np.frombuffer(task.limit.flag, np.uint8)

    def work(worker: int) -> None:
        kernels.search(
            cls.starts, cls.positives, columns.starts, columns.holders, column_of, order, SPELLED,
            worker, workers, budget, results, chosen[worker], steps[worker], halts, flag,
        )  # fmt: skip

    with ThreadPoolExecutor(workers) as threads:
        for future in [threads.submit(work, worker) for worker in range(workers)]:
            task.limit.wait(future)

    affordable = np.cumsum(results[:, COST]) <= budget
    open_turns = np.flatnonzero((results[:, ENDING] != REFUTED) | ~affordable)
    if not len(open_turns):
        claims = (_claim(size, steps, results[:, STEPS_END].tolist()),) if task.prove else ()
        return Outcome(refuted=True, claims=claims)
    turn = open_turns[0]
    if results[turn, ENDING] == FOUND and affordable[turn]:
        return Outcome(shattered=tuple(sorted(chosen[turn % workers].tolist())))
    return Outcome()


def _claim(size: int, steps: Array, ends: list[int]) -> Claim:
    """The checker rules instances out, so it takes the turns from the last to the first."""
    workers = len(steps)
    starts = [0] * workers + ends
    walks = [steps[turn % workers, starts[turn] : end].tolist() for turn, end in enumerate(ends)]
    return {
        "kind": "no-shattered-set",
        "size": size,
        "local_walks": walks[SPELLED:][::-1],
        "walk": [step for walk in reversed(walks[size - 1 : SPELLED]) for step in walk],
    }
