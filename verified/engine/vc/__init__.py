"""The VC dimension: ever larger shattered sets, until a size is ruled out.

Most sizes are settled by a short search. Only where one is not do we look for structure in the
class: cutting orders, which bound vc without any search, and symmetries, which shorten it.
"""

import logging
import sys
from collections.abc import Iterator

import numpy as np

from verified.classes import ConceptClass
from verified.engine.columns import distinct_columns
from verified.engine.task import Finding, Task
from verified.engine.vc.orders import cutting_orders
from verified.engine.vc.symmetry import symmetries
from verified.engine.vc.walk import candidates, decide

#: Costs for the checker, in steps, of which a large cell counts as several.
SHORT_SEARCH_STEPS = 20_000
MAX_PROOF_STEPS = 20_000_000


def _shattered(cls: ConceptClass, instances: tuple[int, ...], prove: bool) -> Finding:
    if not prove:
        return Finding(lower=len(instances), witness=instances)
    columns = distinct_columns(cls)
    labels = np.zeros(len(cls), np.int64)
    for place, column in enumerate(np.searchsorted(columns.instances, instances)):
        labels[columns.holders[columns.starts[column] : columns.starts[column + 1]]] += 1 << place
    concepts = np.empty(1 << len(instances), np.int64)
    concepts[labels] = np.arange(len(cls))
    claim = {"kind": "shattered-set", "instances": list(instances), "concepts": concepts.tolist()}
    return Finding(lower=len(instances), claims=[claim], witness=instances)


def solve(cls: ConceptClass, task: Task) -> Iterator[Finding]:
    """Bounds on vc. The witness is a shattered set, as a tuple of instances."""
    first = tuple(distinct_columns(cls).instances[:1].tolist())
    yield _shattered(cls, first, task.prove)
    lower, upper = len(first), len(cls).bit_length() - 1
    budget = MAX_PROOF_STEPS if task.prove else sys.maxsize // 2
    # Smaller sizes are not asked for, and so are skipped.
    size = max(lower, min(task.floor, task.ceiling)) + 1
    orders_tried = given_up = False
    while size <= upper and upper > task.floor and lower <= task.ceiling:
        task.limit.status = f"vc: from {lower} to {upper}, looking for {size} shattered instances"
        outcome = decide(cls, size, min(budget, SHORT_SEARCH_STEPS), task, None)
        if not outcome.settled and not orders_tried and not task.limit.expired:
            orders_tried = True
            if orders := cutting_orders(cls, upper - 1, task.limit):
                upper = len(orders)
                claims = [{"kind": "cutting-orders", "orders": orders}] if task.prove else []
                yield Finding(upper=upper, claims=claims)
                continue
        if not outcome.settled and not task.limit.expired:
            group = symmetries(cls, candidates(cls, size), task.limit)
            outcome = decide(cls, size, budget, task, group)
        if outcome.shattered:
            lower = size
            yield _shattered(cls, outcome.shattered, task.prove)
        elif outcome.settled:
            yield Finding(upper=size - 1, claims=outcome.claims)
            return
        elif task.limit.expired:
            return
        elif not given_up:
            given_up = True
            logging.getLogger("verified").warning(
                "vc may be left with bounds: a proof of vc <= %d would pass the limits on its "
                "size, such as %s steps. "
                "--no-check (check=False in Python) gives the value without a proof.",
                size - 1,
                f"{MAX_PROOF_STEPS:,}",
            )
        size += 1
    if lower == upper:
        yield Finding(upper=upper)
