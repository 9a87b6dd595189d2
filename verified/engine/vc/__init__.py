"""The VC dimension: ever larger shattered sets, until a size is refuted."""

import logging
import sys
from collections.abc import Iterator

import numpy as np

from verified.classes import ConceptClass
from verified.engine.columns import distinct_columns
from verified.engine.task import Finding, Task
from verified.engine.vc.walk import decide

#: The longest proof, in steps, of which a large cell counts as several.
MAX_PROOF_STEPS = 12_000_000


def _shattered(cls: ConceptClass, instances: tuple[int, ...], prove: bool) -> Finding:
    claims = []
    if prove:
        columns = distinct_columns(cls)
        labels = np.zeros(len(cls), np.int64)
        for place, column in enumerate(np.searchsorted(columns.instances, instances)):
            labels[columns.holders[columns.starts[column] : columns.starts[column + 1]]] += (
                1 << place
            )
        concepts = np.empty(1 << len(instances), np.int64)
        concepts[labels] = np.arange(len(cls))
        claims = [
            {"kind": "shattered-set", "instances": list(instances), "concepts": concepts.tolist()}
        ]
    return Finding(lower=len(instances), claims=claims, witness=instances)


def solve(cls: ConceptClass, task: Task) -> Iterator[Finding]:
    """Bounds on vc. The witness is a shattered set, as a tuple of instances."""
    first = tuple(distinct_columns(cls).instances[:1].tolist())
    yield _shattered(cls, first, task.prove)
    lower, upper = len(first), len(cls).bit_length() - 1
    budget = MAX_PROOF_STEPS if task.prove else sys.maxsize
    size = max(lower, min(task.floor, task.ceiling)) + 1
    while size <= upper and upper > task.floor and lower <= task.ceiling:
        task.limit.status = f"vc: from {lower} to {upper}, looking for {size} shattered instances"
        outcome = decide(cls, size, budget, task)
        if outcome.shattered:
            lower = size
            yield _shattered(cls, outcome.shattered, task.prove)
        elif outcome.refuted:
            yield Finding(upper=size - 1, claims=outcome.claims)
            return
        elif task.limit.expired:
            return
        else:
            logging.getLogger("verified").warning("too long")
        size += 1
    yield Finding(upper=upper)
