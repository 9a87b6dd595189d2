"""How an irrational number is written down, and rigorous rational bounds on it.

A `Real` is a quotient of polynomials in positive *atoms*: primes (under fractional powers),
logarithms and exponentials.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context
from fractions import Fraction
from functools import lru_cache

from verified.statements.errors import TooLarge, Unsettled

MAX_BITS = 2**18
_PRECISIONS = (30, 120, 600)


@dataclass(frozen=True)
class Ln:
    argument: "Number"  # Above 1, so that the atom is positive.


@dataclass(frozen=True)
class Exp:
    argument: "Number"


Atom = int | Ln | Exp
Monomial = frozenset[tuple[Atom, Fraction]]  # Atoms with their exponents.
Term = tuple[Monomial, Fraction]
Polynomial = frozenset[Term]
Enclosure = tuple[Fraction, Fraction]

ZERO, ONE = Fraction(0), Fraction(1)
UNIT: Polynomial = frozenset({(frozenset(), ONE)})


@dataclass(frozen=True)
class Real:
    """A number that is not known to be rational."""

    top: Polynomial
    bottom: Polynomial = UNIT

    def __float__(self) -> float:
        return float(enclose(self)[0])


Number = Fraction | Real


def require_bits(bits: float | Fraction) -> None:
    if bits > MAX_BITS:
        raise TooLarge(f"it needs more than {MAX_BITS:,} binary digits")


class _Coarse(Exception):
    """This precision does not show that a divisor or the argument of a logarithm is non-zero."""


def _enclose_function(name: str, ends: Enclosure, digits: int) -> Enclosure:
    """`ln` or `exp` of a range. `decimal` rounds both correctly, so one more step encloses."""
    if name == "ln" and ends[0] <= 0:
        raise _Coarse
    if name == "exp":
        require_bits(max(map(abs, ends)))
    down, up = (Context(digits, way, MIN_EMIN, MAX_EMAX) for way in (ROUND_FLOOR, ROUND_CEILING))
    low = getattr(down, name)(down.divide(*ends[0].as_integer_ratio()))
    high = getattr(up, name)(up.divide(*ends[1].as_integer_ratio()))
    # A result of zero is ln(1), which is exact.
    return Fraction(low and down.next_minus(low)), Fraction(high and up.next_plus(high))


def _enclose_sum(terms: Iterable[tuple[Enclosure, Fraction]]) -> Enclosure:
    scaled = [sorted((low * weight, high * weight)) for (low, high), weight in terms]
    return sum((ends[0] for ends in scaled), ZERO), sum((ends[1] for ends in scaled), ZERO)


@lru_cache(maxsize=4096)
def _enclose_monomial(monomial: Monomial, digits: int) -> Enclosure:
    def logarithm(atom: Atom) -> Enclosure:
        if isinstance(atom, int):
            return _enclose_function("ln", (Fraction(atom), Fraction(atom)), digits)
        ends = _enclose(atom.argument, digits)
        if isinstance(atom, Exp):
            return ends
        return _enclose_function("ln", _enclose_function("ln", ends, digits), digits)

    if not monomial:
        return ONE, ONE
    return _enclose_function("exp", _enclose_sum((logarithm(a), e) for a, e in monomial), digits)


def _enclose(value: Number, digits: int) -> Enclosure:
    if isinstance(value, Fraction):
        return value, value
    top, bottom = (
        _enclose_sum((_enclose_monomial(monomial, digits), weight) for monomial, weight in side)
        for side in (value.top, value.bottom)
    )
    if bottom[0] <= 0 <= bottom[1]:
        raise _Coarse
    corners = [a / b for a in top for b in bottom]
    return min(corners), max(corners)


def enclosures(value: Number) -> Iterator[Enclosure]:
    """Ever tighter ranges around the value. Asking for more than there are raises `Unsettled`."""
    for digits in _PRECISIONS:
        try:
            yield _enclose(value, digits)
        except _Coarse:
            continue
    raise Unsettled(f"it rests on two numbers that agree to about {_PRECISIONS[-1]} digits")


def enclose(value: Number) -> Enclosure:
    """Rational ends between which the value lies."""
    return next(enclosures(value))
