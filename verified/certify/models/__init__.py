"""The shape of a certificate, as pydantic models: one module for each topic of the checker."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from verified.certify.models import boxes, littlestone, noclash, shattering, teaching
from verified.certify.models.base import Index, Model


class FiniteClass(Model):
    """A class, listed whole. No two concepts have the same members."""

    instances: list[str]
    concepts: list[str]
    members: list[list[Index]] = Field(description="The positive instances of each concept.")


class InfiniteClass(Model):
    """The non-empty boxes of the integer grid."""

    family: str = Field(pattern="^boxes:Z[1-9][0-9]*$")


class TrivialBounds(Model):
    """The bounds on a measure that follow from the numbers of concepts and instances."""

    kind: Literal["trivial-bounds"]
    measure: Literal["td", "td_min", "td_avg", "rtd", "vc", "nctd", "ldim"]


if TYPE_CHECKING:
    Claim = Model
else:
    _TOPICS = (teaching, shattering, littlestone, noclash, boxes)
    Claim = reduce(or_, (model for topic in _TOPICS for model in topic.CLAIMS), TrivialBounds)


class Certificate(Model):
    """A concept class, and proofs of bounds on its measures."""

    format: Literal["verified-certificate/1"]
    concept_class: FiniteClass | InfiniteClass = Field(alias="class")
    claims: list[Annotated[Claim, Field(discriminator="kind")]] = Field(min_length=1)
