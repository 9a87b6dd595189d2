"""What `analyze`, `teach` and `claim` return."""

from dataclasses import dataclass, field
from typing import Any, Literal

from verified.checker.report import ends_json
from verified.classes import ConceptClass, IntegerBoxes
from verified.engine.task import Number

Certificate = dict[str, Any]


@dataclass(frozen=True)
class Measure:
    """Bounds that include both ends. They differ only when a limit stopped the work."""

    lower: Number
    upper: Number
    certified: bool

    @property
    def exact(self) -> bool:
        return self.lower == self.upper

    def to_json(self) -> dict[str, Any]:
        return ends_json(self.lower, self.upper) | {"certified": self.certified}


@dataclass(frozen=True)
class Result:
    concept_class: ConceptClass | IntegerBoxes
    #: None if nothing was checked, or if the checked proofs were too large to keep.
    certificate: Certificate | None = field(repr=False)

    def _repr_html_(self) -> str:
        from verified.report import notebook_html

        return notebook_html(self)

    def _counts(self) -> dict[str, int | None]:
        cls = self.concept_class
        if isinstance(cls, IntegerBoxes):
            return {"concepts": None, "instances": None}
        return {"concepts": len(cls), "instances": len(cls.instances)}


def _measures_json(measures: dict[str, Measure]) -> dict[str, Any]:
    return {"measures": {name: measure.to_json() for name, measure in measures.items()}}


@dataclass(frozen=True)
class Analysis(Result):
    measures: dict[str, Measure]
    #: By measure, in indices. A measure that a limit stopped may have none.
    witnesses: dict[str, Any] = field(repr=False)

    @property
    def decided(self) -> bool:
        return all(measure.exact for measure in self.measures.values())

    def to_json(self) -> dict[str, Any]:
        from verified.analysis.witnesses import named

        witnesses = {name: named(self.concept_class, name, w) for name, w in self.witnesses.items()}
        return self._counts() | _measures_json(self.measures) | {"witnesses": witnesses}


@dataclass(frozen=True)
class Teaching(Result):
    concept: str
    #: The label of each instance in the smallest set found.
    examples: dict[str, int]
    size: Measure
    #: For each example, the rivals that it is the first to rule out. Empty for an infinite class.
    rules_out: dict[str, list[str]] = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        return {
            "concept": self.concept,
            "examples": self.examples,
            "size": self.size.to_json(),
            "rules_out": self.rules_out,
        }


@dataclass(frozen=True)
class Verdict:
    statement: str
    verdict: Literal["holds", "refuted", "undecided"]


@dataclass(frozen=True)
class Claims(Result):
    claims: list[Verdict]
    #: Only as tight as the verdicts needed.
    measures: dict[str, Measure]

    def to_json(self) -> dict[str, Any]:
        claims = [{"statement": c.statement, "verdict": c.verdict} for c in self.claims]
        return {"claims": claims} | self._counts() | _measures_json(self.measures)
