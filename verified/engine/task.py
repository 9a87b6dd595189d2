"""What a solver is asked, and what it answers.

A solver is a generator, `solve(cls, task) -> Iterator[Finding]`. It yields each bound as soon as
it has it, so whatever stops the work, the bounds so far stand.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from verified.classes import ConceptClass
from verified.limits import Limit

Claim = dict[str, Any]
Number = int | Fraction


@dataclass(frozen=True)
class Task:
    """The solver may stop once the measure is at most `floor`, above `ceiling`, or exact."""

    limit: Limit = field(default_factory=Limit)
    prove: bool = True
    floor: int = 0
    ceiling: int = sys.maxsize
    jobs: int = 1
    scheduler: str | None = None


@dataclass(frozen=True)
class Finding:
    """Bounds on the measure, the claims that prove them (if asked for), and a witness to show."""

    lower: Number | None = None
    upper: Number | None = None
    claims: Sequence[Claim] = ()
    witness: object = None


Solver = Callable[[ConceptClass, Task], Iterator[Finding]]


class OutOfReach(Exception):
    """The search or its proof would pass a limit on size. The bounds found so far stand."""
