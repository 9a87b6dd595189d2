"""The claims about the no-clash teaching dimension."""

from typing import Annotated, Literal

from pydantic import Field

from verified.certify.models.base import Index, Model

Branch = Annotated[
    list[Index],
    Field(
        min_length=2,
        max_length=2,
        description="A concept and an instance: first its set takes the instance, then bans it.",
    ),
]
WeightedPair = Annotated[list[Index], Field(min_length=3, max_length=3)]


class NoClashMap(Model):
    """Every two concepts differ on an instance in one of their two sets."""

    kind: Literal["no-clash-map"]
    sets: list[list[Index]] = Field(description="The instances of each concept's set, in order.")


class TooFewSamples(Model):
    """There are fewer sets of `size` - 1 examples than concepts."""

    kind: Literal["too-few-samples"]
    size: Index = Field(description="The lower bound on nctd.")


class WeightedCount(Model):
    """These pairs weigh more than the sets can still cover."""

    pairs: list[WeightedPair] = Field(description="Two concepts and a weight, for each pair.")


class NoSmallerMap(Model):
    """Every map whose sets are smaller than `size` has a clash."""

    kind: Literal["no-smaller-map"]
    size: Index = Field(description="The lower bound on nctd.")
    steps: list[Branch | WeightedCount] = Field(description="The nodes of a tree, in pre-order.")


CLAIMS = (NoClashMap, TooFewSamples, NoSmallerMap)
