"""Running the kernel: memory, threads or a cluster, and turning its log into trees."""

from collections.abc import Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import pairwise
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verified.checker import hitting
from verified.checker.table import MAX_CELLS
from verified.classes import ConceptClass
from verified.classes.sparse import Rows
from verified.engine.task import Claim, OutOfReach, Task
from verified.engine.teaching import kernel
from verified.engine.teaching.answers import UNTAUGHT, Answers
from verified.engine.teaching.index import Index, Integers, Words, bit_set, build_index
from verified.engine.teaching.pool import new_pool
from verified.engine.teaching.tree import DEEP, EXHAUST, FULL, MAX_TREE, PACKING, STOPPED, Log
from verified.limits import POLL_SECONDS, Limit
from verified.workers import executor

#: Past this many subsets an exhaust step is slower to check than the branches that it replaces.
EXHAUST_SUBSETS = 2**15
PIECES_A_JOB, PIECES_A_CLUSTER = 16, 64


@dataclass(frozen=True)
class Question:
    """Bound teaching sizes until each is exact, at most `floor`, or above `ceiling`."""

    index: Index
    alive: Words
    floor: int
    ceiling: int
    prove: bool
    cores: bool


class Search:
    """Answers questions about one class. No answer depends on how the work is divided."""

    def __init__(self, cls: ConceptClass, task: Task, workers: Executor | None) -> None:
        self.index, self.task, self.workers = build_index(cls), task, workers
        self.everyone = np.arange(len(cls))
        self.width = len(self.index.instances)

    def run(
        self,
        concepts: Integers,
        floor: int,
        ceiling: int,
        *,
        among: NDArray[np.bool_] | None = None,
        prove: bool = False,
        cores: bool = False,
    ) -> Answers:
        """Answers in the order asked. If the limit stops the work, some are missing."""
        alive = bit_set(
            np.ones(len(self.everyone), bool) if among is None else among[self.index.order]
        )
        question = Question(self.index, alive, floor, min(ceiling, self.width), prove, cores)
        limit = self.task.limit
        if self.workers is None or len(concepts) < 2:
            return limit.run(answer, question, concepts, limit.flag)
        if self.task.scheduler is None:
            pieces = np.array_split(concepts, min(len(concepts), PIECES_A_JOB * self.task.jobs))
            futures = [self.workers.submit(answer, question, ids, limit.flag) for ids in pieces]
            return Answers.joined([limit.wait(future) for future in futures])
        pieces = np.array_split(concepts, min(len(concepts) // 32 + 1, PIECES_A_CLUSTER))
        futures = [self.workers.submit(_remote, question, ids, limit.remaining) for ids in pieces]
        return Answers.joined([future.result() for future in _finished(futures, limit)])


@contextmanager
def searching(cls: ConceptClass, task: Task) -> Iterator[Search]:
    if len(cls) * len(cls.instances) > MAX_CELLS:
        raise OutOfReach(f"teaching needs a table of over {MAX_CELLS:,} cells")
    with ExitStack() as stack:
        workers: Executor | None = None
        if task.scheduler is not None:
            workers = stack.enter_context(executor(task.jobs, task.scheduler))
        elif task.jobs > 1:
            workers = stack.enter_context(ThreadPoolExecutor(task.jobs))
        yield Search(cls, task, workers)


def _finished(futures: list[Future[Answers]], limit: Limit) -> list[Future[Answers]]:
    """Other machines cannot see the flag, so what they have not done by then is left behind."""
    while not limit.expired and wait(futures, POLL_SECONDS).not_done:
        pass
    return [future for future in futures if future.done()]


def _remote(question: Question, concepts: Integers, seconds: float) -> Answers:
    limit = Limit(seconds)
    return limit.run(answer, question, concepts, limit.flag)


def answer(question: Question, concepts: Integers, stop: bytearray) -> Answers:
    """Call the kernel until each concept is answered, emptying its buffers whenever they fill."""
    index, flag = question.index, np.frombuffer(stop, np.uint8)
    size, width = len(index.rows), len(index.instances)
    pool, parts = new_pool(index), []
    # The length of this tuple picks the kernel that is compiled for rows of one word.
    words = (0,) if width <= 64 else (0, 0)

    def buffer(wanted: bool, length: int) -> NDArray[np.int32]:
        return np.empty(min(length, MAX_TREE) * wanted + 2 * width + 8, np.int32)

    while len(concepts):
        output = kernel.Output(
            table=np.zeros((len(concepts) + 1, 6), np.int64),
            examples=buffer(True, len(concepts) * width),
            cores=buffer(question.cores or question.prove, len(concepts) * size),
        )
        steps, packed = buffer(question.prove, MAX_TREE), buffer(question.prove, MAX_TREE)
        log = Log(steps, packed, np.zeros(2, np.int64), _exhaust_budget(index))
        done, outcome = kernel.teach_each(
            index,
            pool,
            question.alive,
            concepts,
            question.floor,
            question.ceiling,
            output,
            log,
            question.prove,
            question.cores or question.prove,
            flag,
            words,
        )
        parts.append(_read(question, concepts[:done], output, log))
        if outcome == STOPPED:
            break
        if outcome == FULL and done == 0:
            raise OutOfReach(f"the proof for one concept would have over {MAX_TREE:,} steps")
        if outcome == DEEP:
            from verified.engine.teaching.deep import answer_deep

            parts += answer_deep(question, int(concepts[done]), flag)
            done += 1
        concepts = concepts[done:]
    return Answers.joined(parts)


def _exhaust_budget(index: Index) -> int:
    width = len(index.instances)
    if width and index.instances[-1] >= hitting.MAX_EXHAUST_INSTANCES:
        return 0
    budgets = range(hitting.MAX_EXHAUST_BUDGET + 1)
    return max(b for b in budgets if sum(comb(width, k) for k in range(b + 1)) <= EXHAUST_SUBSETS)


def _read(question: Question, concepts: Integers, output: kernel.Output, log: Log) -> Answers:
    table = output.table[: len(concepts) + 1]

    def rows(column: int, values: NDArray[np.int32]) -> Rows:
        return Rows(table[:, column].copy(), values[: table[-1, column]].copy())

    lower, upper = table[1:, kernel.LOWER], table[1:, kernel.UPPER]
    cores, trees = rows(kernel.CORE, output.cores), []
    if question.prove:
        steps = rows(kernel.STEPS, log.steps)
        trees = _trees(concepts, lower, steps, log.packed[: table[-1, kernel.PACKED]], cores)
    upper = np.where(upper < 0, UNTAUGHT, upper)
    return Answers(concepts, lower, upper, rows(kernel.EXAMPLES, output.examples), cores, trees)


def _trees(
    concepts: Integers, sizes: Integers, steps: Rows, packed: NDArray[np.int32], cores: Rows
) -> list[Claim]:
    codes = steps.positives
    ends = np.cumsum(np.concatenate(([0], PACKING - codes[codes <= PACKING])))
    packings = iter(Rows(ends, packed).lists())
    decoded: list[Any] = [
        code if code >= 0 else "exhaust" if code == EXHAUST else next(packings)
        for code in codes.tolist()
    ]
    trees: list[Claim] = [
        {"concept": concept, "size": size, "steps": decoded[start:end]}
        for concept, size, (start, end) in zip(
            concepts.tolist(), sizes.tolist(), pairwise(steps.starts.tolist()), strict=True
        )
    ]
    exhausting = np.unique(steps.owners[codes == EXHAUST])
    listed = cores.take(exhausting)
    for position, rivals in zip(exhausting.tolist(), listed.lists(), strict=True):
        trees[position]["rivals"] = rivals
    return trees
