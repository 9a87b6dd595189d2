"""The parts of a page as plain values, each cut to a size that a browser and a reader can take."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from verified.analysis.results import Measure
from verified.classes import ConceptClass, IntegerBoxes
from verified.classes.names import counted, some

if TYPE_CHECKING:
    from verified.proofs.bounds import Bound

#: A concept and the instances that teach it, as indices.
Taught = tuple[int, Sequence[int]]

MAX_EXAMPLES = 24
MAX_LEVELS = 200
MAX_PLAN_STEPS = 4000
MAX_LABELLINGS = 512

MEANINGS = {
    "td": "teaching dimension",
    "td_min": "smallest teaching size",
    "td_avg": "mean teaching size",
    "rtd": "recursive teaching dimension",
    "vc": "VC dimension",
    "nctd": "no-clash teaching dimension",
    "ldim": "Littlestone dimension",
}


class MeasureRow(NamedTuple):
    name: str
    meaning: str
    measure: Measure
    witness: str


class Level(NamedTuple):
    concepts: int
    size: int
    #: The first concepts of the level, each with its examples.
    steps: list[tuple[str, str]]


class Plan(NamedTuple):
    depth: int
    #: By level number. A deep plan keeps its first levels and the one with the largest sets.
    levels: dict[int, Level]


class Shattered(NamedTuple):
    instances: list[str]
    #: The first labellings, as bit strings, each with a concept that gives it.
    labellings: list[tuple[str, str]]


def shape(cls: ConceptClass | IntegerBoxes) -> str:
    return cls.shape_text[0].upper() + cls.shape_text[1:]


def examples_text(cls: ConceptClass, taught: Taught) -> str:
    concept, instances = taught
    positives = set(cls.rows.row(concept).tolist())
    examples = [("+" if x in positives else "−") + cls.instances[x] for x in instances]
    return some(examples, shown=MAX_EXAMPLES) or "no examples"


def measures(
    cls: ConceptClass | IntegerBoxes, found: Mapping[str, Measure], witnesses: Mapping[str, Any]
) -> list[MeasureRow]:
    return [
        MeasureRow(name, MEANINGS[name], measure, _witness_text(cls, name, witnesses.get(name)))
        for name, measure in found.items()
    ]


def _witness_text(cls: ConceptClass | IntegerBoxes, measure: str, witness: Any) -> str:
    if witness is None or isinstance(cls, IntegerBoxes):
        return witness or ""
    if measure in ("td", "td_min"):
        return f"{cls.concepts[witness[0]]} is taught by {examples_text(cls, witness)}"
    if measure == "rtd":
        return f"a plan of {counted(len(witness), 'level')}"
    if measure == "vc":
        return f"{{{', '.join(cls.instances[x] for x in witness)}}} is shattered"
    return ""


def sizes(sets: Sequence[Taught]) -> dict[int, int]:
    """How many concepts have a set of each size."""
    return dict(sorted(Counter(len(instances) for _, instances in sets).items()))


def plan(cls: ConceptClass, levels: Sequence[Sequence[Taught]]) -> Plan:
    largest = [max((len(instances) for _, instances in level), default=0) for level in levels]
    shown = list(range(min(len(levels), MAX_LEVELS)))
    if levels and (hardest := largest.index(max(largest))) >= MAX_LEVELS:
        shown.append(hardest)
    whole = len(cls) <= MAX_PLAN_STEPS
    share = len(cls) if whole else MAX_PLAN_STEPS // max(len(shown), 1)

    def level(at: int) -> Level:
        steps = [(cls.concepts[step[0]], examples_text(cls, step)) for step in levels[at][:share]]
        return Level(len(levels[at]), largest[at], steps)

    return Plan(len(levels), {at + 1: level(at) for at in shown})


def shattered(cls: ConceptClass, instances: Sequence[int] | None) -> Shattered | None:
    if instances is None:
        return None
    weights = np.zeros(len(cls.instances))
    weights[list(instances)] = 2.0 ** np.arange(len(instances))[::-1]
    labels = np.bincount(cls.rows.owners, weights[cls.positives], len(cls)).astype(np.int64)
    codes, firsts = (part[:MAX_LABELLINGS] for part in np.unique(labels, return_index=True))
    return Shattered(
        [cls.instances[x] for x in instances],
        [
            (format(code, f"0{len(instances)}b"), cls.concepts[first])
            for code, first in zip(codes, firsts, strict=True)
        ],
    )


def theorem_bounds(cls: ConceptClass, found: Mapping[str, Measure]) -> list["Bound"]:
    from verified.proofs.bounds import bounds

    values = {name: measure.lower for name, measure in found.items() if measure.exact}
    return bounds(values | {"concepts": len(cls), "instances": len(cls.instances)})
