"""Claims about the VC dimension."""

from typing import Literal

from pydantic import Field

from verified.certify.models.base import Index, Model


class ShatteredSet(Model):
    """The VC dimension is at least the number of these instances."""

    kind: Literal["shattered-set"]
    instances: list[Index] = Field(description="The shattered set.")
    concepts: list[Index] = Field(
        description="The concept at position n gives instance i of the set the label in bit i of n."
    )


class NoShatteredSet(Model):
    """The VC dimension is below `size`.

    A step of a walk chooses an instance (0 and up), closes a node (-1) or names a cell (-2 and
    down).
    """

    kind: Literal["no-shattered-set"]
    size: int = Field(ge=1, description="No set of this many instances is shattered.")
    local_walks: list[list[int]] = Field(
        description="Each rules out its first step's instance, among that instance's partners."
    )
    walk: list[int] = Field(description="Leaves fewer than `size` of the remaining candidates.")


CLAIMS = (ShatteredSet, NoShatteredSet)
