"""The work on one class: runs solvers, has their claims checked, and holds the bounds so far."""

import logging
import sys
from contextlib import ExitStack, closing
from dataclasses import replace
from fractions import Fraction
from importlib import import_module
from typing import Any, Self

from verified.analysis.ledger import Ledger
from verified.analysis.results import Certificate, Measure
from verified.checker.bounds import Quantity, trivial_range
from verified.classes import ConceptClass, IntegerBoxes
from verified.engine.task import Claim, Finding, Number, OutOfReach, Task
from verified.errors import InputError

#: Each measure's solver in `verified.engine`, with the ones that tend to be quick first.
SOLVERS = {
    "td": ("teaching", "td"),
    "td_min": ("teaching", "td_min"),
    "rtd": ("teaching", "rtd"),
    "td_avg": ("teaching", "td_avg"),
    "vc": ("vc", "solve"),
    "ldim": ("ldim", "solve"),
    "nctd": ("nctd", "solve"),
}


class Session(ExitStack):
    def __init__(self, cls: ConceptClass | IntegerBoxes, task: Task) -> None:
        super().__init__()
        if not isinstance(task.jobs, int) or task.jobs < 1:
            raise InputError(f"The number of jobs is {task.jobs!r}; give a whole number from 1.")
        self.cls, self.task = cls, task
        self.witnesses: dict[Any, Any] = {}
        self._found: dict[Quantity, tuple[Number, Number]] = {}
        self._out_of_reach: set[Quantity] = set()
        self._ledger: Ledger | None = None
        if task.prove:
            self._ledger = self.enter_context(Ledger(cls.to_json(), task.limit, task.jobs))

    def __enter__(self) -> Self:
        return self

    def solve(self, measure: str, **changes: Any) -> None:
        """Work on a measure, under the session's task with these changes."""
        if isinstance(self.cls, IntegerBoxes):
            from verified.boxes import lattice

            self.record(measure, lattice.solve(self.cls, measure))
        elif measure in ("td", "td_min") and "td_avg" in self.witnesses:
            from verified.engine.teaching import extreme

            self.record(measure, extreme(measure, self.witnesses["td_avg"]))
        elif not self.task.limit.expired and measure not in self._out_of_reach:
            module, name = SOLVERS[measure]
            solver = getattr(import_module(f"verified.engine.{module}"), name)
            self.follow(measure, solver(self.cls, replace(self.task, **changes)))

    def follow(self, quantity: Quantity, findings: Any) -> None:
        try:
            with closing(findings):
                for finding in findings:
                    if not self.record(quantity, finding):
                        break
        except (OutOfReach, MemoryError) as error:
            self._out_of_reach.add(quantity)
            cause = error if isinstance(error, OutOfReach) else "there is not enough memory"
            name = quantity if isinstance(quantity, str) else "The teaching size"
            logging.getLogger("verified").warning("%s is left with bounds: %s.", name, cause)

    def record(self, quantity: Quantity, finding: Finding) -> bool:
        """Take in a finding; False if the limit came before the checker had accepted it."""
        if self._ledger and not self._ledger.enter(finding.claims):
            return False
        lower, upper = self.bounds(quantity)
        better_lower = finding.lower is not None and finding.lower >= lower
        better_upper = finding.upper is not None and finding.upper <= upper
        if finding.witness is not None and (
            better_lower or better_upper or quantity not in self.witnesses
        ):
            self.witnesses[quantity] = finding.witness
        self._found[quantity] = (
            lower if finding.lower is None else max(lower, finding.lower),
            upper if finding.upper is None else min(upper, finding.upper),
        )
        return True

    def bounds(self, quantity: Quantity) -> tuple[Number, Number]:
        """What the engine has found, for planning the work. `measure` is what gets reported."""
        if quantity in self._found:
            return self._found[quantity]
        if isinstance(self.cls, IntegerBoxes):
            return 0, sys.maxsize
        lower, upper = trivial_range(quantity, len(self.cls), len(self.cls.instances))
        return (Fraction(lower), Fraction(upper)) if quantity == "td_avg" else (lower, upper)

    def measure(self, quantity: Quantity) -> Measure:
        """With checking on, the bounds are the checker's own and not the engine's."""
        found = self.bounds(quantity)
        if self._ledger is None:
            return Measure(*found, certified=False)
        lower, upper = self._ledger.proved(quantity)
        if lower is None or upper is None or lower < found[0] or upper > found[1]:
            name = quantity if isinstance(quantity, str) else "td"
            self.conclude({"kind": "trivial-bounds", "measure": name})
            lower, upper = self._ledger.proved(quantity)
        if lower is None or upper is None:
            raise RuntimeError(f"The checker proved no bound on {quantity}.")
        return Measure(lower, upper, certified=True)

    def conclude(self, claim: Claim) -> None:
        """Enter a claim that is quick to check, even past the limit."""
        if self._ledger:
            self._ledger.enter([claim], quick=True)

    def certificate(self) -> Certificate | None:
        return self._ledger.certificate() if self._ledger else None
