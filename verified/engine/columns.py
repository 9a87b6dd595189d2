"""The instances that matter: one for each way of splitting the class in two."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from verified.classes import ConceptClass


@dataclass(frozen=True)
class Columns:
    """Column `j` is instance `instances[j]`, held by `holders[starts[j]:starts[j + 1]]`."""

    instances: NDArray[np.int64]
    starts: NDArray[np.int64]
    holders: NDArray[np.int32]


@lru_cache(maxsize=1)
def distinct_columns(cls: ConceptClass) -> Columns:
    """Leave out each column that is constant, or equal or complementary to an earlier one."""
    size, width = len(cls), len(cls.instances)
    owners = np.repeat(np.arange(size, dtype=np.int32), np.diff(cls.starts))
    # NumPy sorts integers of up to 16 bits in linear time.
    holders = owners[np.argsort(cls.positives.astype(np.min_scalar_type(width)), kind="stable")]
    counts = np.bincount(cls.positives, minlength=width)
    first: dict[bytes, int] = {}
    for instance, (start, end) in enumerate(pairwise([0, *np.cumsum(counts).tolist()])):
        side = holders[start:end]
        if 2 * len(side) > size or (2 * len(side) == size and side[0] == 0):
            others = np.ones(size, bool)
            others[side] = False
            side = np.flatnonzero(others).astype(np.int32)
        if len(side):
            first.setdefault(side.tobytes(), instance)
    instances = np.array(list(first.values()), np.int64)
    kept = np.zeros(width, bool)
    kept[instances] = True
    starts = np.concatenate(([0], np.cumsum(counts[instances])))
    return Columns(instances, starts, holders[np.repeat(kept, counts)])
