"""Witnesses by name instead of by index, as the JSON gives them."""

from typing import TYPE_CHECKING, Any

from verified.classes import ConceptClass, IntegerBoxes

if TYPE_CHECKING:
    from verified.engine.teaching import TeachingSet


def labelled(cls: ConceptClass, taught: "TeachingSet") -> dict[str, Any]:
    concept, instances = taught
    positives = set(cls.rows.row(concept).tolist())
    examples = {cls.instances[x]: int(x in positives) for x in instances}
    return {"concept": cls.concepts[concept], "examples": examples}


def named(cls: ConceptClass | IntegerBoxes, measure: str, witness: Any) -> Any:
    if isinstance(cls, IntegerBoxes):
        return witness
    if measure in ("td", "td_min"):
        return labelled(cls, witness)
    if measure == "rtd":
        return [[labelled(cls, taught) for taught in level] for level in witness]
    if measure in ("td_avg", "nctd"):
        return [labelled(cls, taught) for taught in witness]
    return [cls.instances[x] for x in witness]
