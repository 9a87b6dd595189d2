"""The classes that have a name, such as `boxes:5x5`, and products of classes."""

from verified.classes.families.catalogue import (
    FAMILIES,
    build_family,
    is_family,
    product,
    suggestion,
)

__all__ = ["FAMILIES", "build_family", "is_family", "product", "suggestion"]
