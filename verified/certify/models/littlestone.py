"""The claims about the Littlestone dimension."""

from typing import Literal

from pydantic import Field

from verified.certify.models.base import Index, Model


class MistakeTree(Model):
    """Some concept agrees with each path of this complete binary tree."""

    kind: Literal["mistake-tree"]
    instances: list[Index] = Field(
        description="Node i has the child 2i + 1 for the label 0, and 2i + 2 for the label 1."
    )


class SubclassBound(Model):
    """A bound on ldim of the concepts that agree with some examples."""

    positive: list[Index] = Field(description="Instances that the subclass holds.")
    negative: list[Index] = Field(description="Instances that the subclass lacks.")
    bound: Index = Field(description="Each instance has a side with ldim below this.")


class NoDeeperTree(Model):
    """Bounds on subclasses, which lead up to a bound on the whole class."""

    kind: Literal["no-deeper-tree"]
    steps: list[SubclassBound] = Field(description="Each step may use the earlier ones.")


CLAIMS = (MistakeTree, NoDeeperTree)
