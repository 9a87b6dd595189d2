"""The theorems' bounds with one class's numbers in them. This module needs neither z3 nor sympy."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from verified.statements import TooLarge, parse
from verified.statements.reals import Number, subtract

#: Each bound: the statement of `verified prove` that proves it, and its side condition.
BOUNDS = (
    ("size-upper-bound", "td <= |C| - 1", None),
    ("log-lower-bound", "|C| <= 2^td * binomial(|X|, td)", None),
    ("log-lower-bound", "2^td * binomial(|X|, td) <= 2 * |X|^td", "|X| >= 1"),
    ("log-lower-bound", "td >= (log2(|C|) - 1) / log2(|X|)", "|X| >= 2"),
    ("vc-lower-bound", "td >= (vc - 1) / log2(|X|)", "|X| >= 2"),
    ("vc-upper-bound", "td <= |C| - 2^vc + vc", None),
    ("recursive-teaching", "td_min <= rtd", None),
    ("recursive-teaching", "rtd <= td", None),
)

Figure = int | float | str


@dataclass(frozen=True)
class Bound:
    """One bound on one class. The verdict is exact; the figures may be rounded, for display."""

    theorem: str
    statement: str
    #: "holds", "refuted", or "not evaluated" with the cause in `note`.
    verdict: str
    left: Figure | None = None
    right: Figure | None = None
    #: How far apart the two sides are; 0 where the bound is tight.
    slack: Figure | None = None
    note: str | None = None

    def to_json(self) -> dict[str, object]:
        return dict(vars(self))


def bounds(values: Mapping[str, int | Fraction]) -> list[Bound]:
    """Every bound whose measures are in `values`, which also has "concepts" and "instances"."""
    known = (entry for entry in BOUNDS if parse(entry[1]).variables <= values.keys())
    return [_evaluate(*entry, values) for entry in known]


def _evaluate(
    theorem: str, text: str, condition: str | None, values: Mapping[str, int | Fraction]
) -> Bound:
    if condition and not parse(condition).holds(values):
        return Bound(theorem, text, "not evaluated", note=f"needs {condition}")
    statement = parse(text)
    try:
        verdict = "holds" if statement.holds(values) else "refuted"
        sides = statement.sides(values)
    except TooLarge:
        return Bound(theorem, text, "not evaluated", note="its numbers are too large")
    assert sides is not None
    left, right = sides
    slack = subtract(right, left) if "<=" in text else subtract(left, right)
    return Bound(theorem, text, verdict, *map(_figure, (left, right, slack)))


def _figure(number: Number) -> Figure:
    """An integer exactly, or as text such as "1.268e+30" where floats would lose digits."""
    if isinstance(number, Fraction) and number.denominator == 1:
        whole = number.numerator
        return whole if abs(whole) < 10**15 else f"{Decimal(whole):.3e}"
    return round(float(number), 4)
