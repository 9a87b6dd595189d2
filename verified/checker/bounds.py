"""What the accepted claims add up to."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

#: A measure by its name, or by a concept's index the size of its minimum teaching set.
Quantity = str | int
#: A quantity with a lower and an upper bound on it. Each rule returns a list of these.
Fact = tuple[Quantity, int | None, int | None]
