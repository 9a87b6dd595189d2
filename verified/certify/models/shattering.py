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
    walk: list[int | list[Index]] = Field(
        description="Leaves fewer than `size` of the remaining candidates. A step that is a list "
        "applies those symmetries, one after another."
    )
    symmetries: list[list[Index]] = Field(
        default=[],
        description="Each lists the images of the remaining candidates, taken in ascending order.",
    )


class CuttingOrders(Model):
    """The VC dimension is at most the number of orders."""

    kind: Literal["cutting-orders"]
    orders: list[list[Index]] = Field(
        description="What a concept lacks is a union of front parts of these lists of instances."
    )


CLAIMS = (ShatteredSet, NoShatteredSet, CuttingOrders)
