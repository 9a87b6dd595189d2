"""Geometric classes: boxes over Z^d and R^d, classes from a formula, and the rectangle learner."""

from verified.boxes.names import parse_box

__all__ = ["parse_box"]
