"""The Littlestone dimension, by a memoised search over subclasses.

A subclass has a mistake tree of depth d if some instance splits it into two sides that each have
one of depth d - 1. Only splits with 2^(d-1) concepts on both sides can work, which is what prunes.
The search recurses at most log2 |C| deep. Subclasses are integers with a bit for each concept.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from verified.classes import ConceptClass
from verified.engine.columns import distinct_columns
from verified.engine.task import Claim, Finding, OutOfReach, Task
from verified.limits import Limit

#: The most memory for the columns, and again for the subclasses that the search remembers.
MAX_BYTES = 2**28
MAX_PROOF_STEPS = 400_000
#: How many subclasses the first attempt at a depth may open. Each round allows twice as many.
FIRST_EFFORT = 2000


class _Paused(Exception):
    """The effort or the time is spent. What the search has learnt stays valid."""


class _Search:
    def __init__(self, columns: dict[int, int], limit: Limit) -> None:
        #: The concepts that hold each instance.
        self.columns = columns
        self.limit = limit
        self.effort = 0
        #: For a subclass, a depth that it reaches, and one side of the split at that tree's root.
        self.reached: dict[int, tuple[int, int]] = {}
        #: For a subclass, a depth that it cannot exceed.
        self.bounded: dict[int, int] = {}

    def reaches(self, subclass: int, depth: int, columns: Iterable[int]) -> bool:
        """Whether a subclass of at least 2^depth concepts has a tree this deep."""
        if depth <= 1:
            return True
        if self.bounded.get(subclass, depth) < depth:
            return False
        if self.reached.get(subclass, (0, 0))[0] >= depth:
            return True
        self.effort -= 1
        if self.effort < 0 or self.limit.expired:
            raise _Paused
        # Columns that agree on this subclass merge, so the sides' searches have fewer to try.
        sides = set(map(subclass.__and__, columns))
        size, needed = subclass.bit_count(), 1 << depth - 1
        splits = [
            (count, side) if 2 * count <= size else (size - count, subclass ^ side)
            for side in sides
            if needed <= (count := side.bit_count()) <= size - needed
        ]
        # An even split is the likeliest to work, and its smaller side the likeliest to fail.
        for _, side in sorted(splits, reverse=True):
            other = subclass ^ side
            if (
                self.bounded.get(other, depth) >= depth - 1
                and self.reaches(side, depth - 1, sides)
                and self.reaches(other, depth - 1, sides)
            ):
                self.reached[subclass] = depth, side
                return True
        self.bounded[subclass] = depth - 1
        return False

    def tree(self, everyone: int, depth: int) -> tuple[int, ...]:
        """The instances of a tree that `reaches` found, level by level."""
        instances, level = [], [everyone]
        for left in range(depth, 0, -1):
            below = []
            for subclass in level:
                wanted = self.reached[subclass][1] if left > 1 else None
                for instance, column in self.columns.items():
                    holders = subclass & column
                    if 0 < holders < subclass and wanted in (None, holders, subclass ^ holders):
                        instances.append(instance)
                        below += [subclass ^ holders, holders]
                        break
            level = below
        return tuple(instances)

    def proof(self, everyone: int) -> list[Claim] | None:
        """The steps that the class's bound rests on, or None if there are too many."""
        steps: list[Claim] = []
        done: set[int] = set()

        def prove(subclass: int, positive: list[int], negative: list[int]) -> None:
            if len(steps) > MAX_PROOF_STEPS or self.limit.expired:
                raise _Paused
            bound = self.bounded[subclass]
            size, needed = subclass.bit_count(), 1 << bound
            for instance, column in self.columns.items():
                holders = subclass & column
                if needed <= holders.bit_count() <= size - needed:
                    others = subclass ^ holders
                    usable = [s for s in (holders, others) if self.bounded.get(s, bound) < bound]
                    if not done.isdisjoint(usable):
                        continue
                    if min(usable, key=int.bit_count) == holders:
                        prove(holders, [*positive, instance], negative)
                    else:
                        prove(others, positive, [*negative, instance])
            done.add(subclass)
            steps.append({"positive": positive, "negative": negative, "bound": bound})

        try:
            prove(everyone, [], [])
        except _Paused:
            return None
        return steps


def _columns(cls: ConceptClass) -> dict[int, int]:
    distinct = distinct_columns(cls)
    columns = {}
    spans = pairwise(distinct.starts.tolist())
    for instance, (start, end) in zip(distinct.instances.tolist(), spans, strict=True):
        held = np.zeros(len(cls), bool)
        held[distinct.holders[start:end]] = True
        columns[instance] = int.from_bytes(np.packbits(held, bitorder="little").tobytes(), "little")
    return columns


def solve(cls: ConceptClass, task: Task) -> Iterator[Finding]:
    """Bounds on ldim. The witness is a mistake tree's instances, level by level."""
    size = len(cls)
    if size * len(distinct_columns(cls).instances) > 8 * MAX_BYTES:
        raise OutOfReach(f"the class has over {8 * MAX_BYTES:,} cells")
    search = _Search(_columns(cls), task.limit)
    everyone = (1 << size) - 1
    most_remembered = MAX_BYTES // (size // 7 + 100)

    def reached(depth: int) -> Finding:
        tree = search.tree(everyone, depth)
        claims = [{"kind": "mistake-tree", "instances": list(tree)}] if task.prove else []
        return Finding(lower=depth, claims=claims, witness=tree)

    lower, upper = min(1, size - 1), size.bit_length() - 1
    yield reached(lower)
    trivial = [{"kind": "trivial-bounds", "measure": "ldim"}] if task.prove else []
    yield Finding(upper=upper, claims=trivial)

    # The depths still worth trying: any other is settled, not asked for, or too long to refute.
    low = max(lower, min(task.floor, task.ceiling)) + 1
    high = min(upper, task.ceiling + 1)
    effort, rising, too_long = FIRST_EFFORT, True, ""
    while low <= high and upper > task.floor and lower <= task.ceiling and not task.limit.expired:
        # The depths next to the true value are the hard ones, so close in from both ends.
        depth = low if rising else high
        task.limit.status = f"ldim: from {lower} to {upper}, trying depth {depth}"
        room = most_remembered - len(search.bounded) - len(search.reached)
        if room <= depth:
            raise OutOfReach(f"the search would remember over {most_remembered:,} subclasses")
        search.effort = min(effort, room)
        try:
            found = search.reaches(everyone, depth, search.columns.values())
        except _Paused:
            effort, rising = effort if rising else 2 * effort, not rising
            continue
        if found:
            lower, low = depth, depth + 1
            yield reached(depth)
            continue
        high = depth - 1
        if not task.prove:
            upper = high
            yield Finding(upper=upper)
        elif steps := search.proof(everyone):
            upper = high
            yield Finding(upper=upper, claims=[{"kind": "no-deeper-tree", "steps": steps}])
        elif not task.limit.expired:
            too_long = f"the proof of ldim <= {high} would pass {MAX_PROOF_STEPS:,} steps"
    if too_long:
        raise OutOfReach(too_long)
