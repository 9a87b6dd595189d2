"""Claims about teaching sets and recursive teaching."""

from typing import Literal

from pydantic import Field

from verified.certify.models.base import Index, Model


class TeachingSet(Model):
    """Instances on which no rival agrees with the concept. The concept supplies the labels."""

    concept: Index
    examples: list[Index]
    rivals_left: list[Index] = Field([], description="Optional: the count after each example.")


class Packing(Model):
    """Live rivals whose total weight is more than the budget can rule out."""

    rivals: list[Index]
    weights: list[Index]


class Tree(Model):
    """A proof that each teaching set of the concept has at least `size` examples."""

    concept: Index
    size: Index
    steps: list[Index | list[Index] | Literal["exhaust"] | Packing] = Field(
        description="In pre-order: an instance to branch on, disjoint rivals, exhaust or a packing."
    )
    rivals: list[Index] = Field([], description="The rivals that exhaust steps use.")


class TeachingSets(Model):
    """Upper bounds on the teaching sizes of single concepts."""

    kind: Literal["teaching-sets"]
    sets: list[TeachingSet]


class NoSmallerSets(Model):
    """Lower bounds on the teaching sizes of single concepts."""

    kind: Literal["no-smaller-sets"]
    trees: list[Tree]


class TeachingPlan(Model):
    """An upper bound on rtd: every concept once, each taught against the later ones."""

    kind: Literal["teaching-plan"]
    sets: list[TeachingSet]


class HardSubclass(Model):
    """A lower bound on rtd: a tree for each concept of a subclass, using no rival outside it."""

    kind: Literal["hard-subclass"]
    trees: list[Tree]


CLAIMS = (TeachingSets, NoSmallerSets, TeachingPlan, HardSubclass)
