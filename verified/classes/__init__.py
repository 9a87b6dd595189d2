"""Concept classes: the type, the named families, and the files that hold them."""

from verified.classes.concept_class import ConceptClass, IntegerBoxes
from verified.classes.families import product
from verified.classes.writing import write_class

__all__ = ["ConceptClass", "IntegerBoxes", "product", "write_class"]
