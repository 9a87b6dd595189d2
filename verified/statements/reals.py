"""Exact arithmetic on the numbers that statements can name.

A rational number is a Fraction. Any other is a quotient of polynomials in positive *atoms*: primes
(under fractional powers), logarithms and exponentials. Logarithms of rationals are split over
primes, so equal numbers such as log2(9) and 2 * log2(3) cancel term by term. A difference that does
not cancel gets its sign from rigorous enclosures of growing precision, or raises `Unsettled`.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context
from fractions import Fraction
from functools import lru_cache, reduce

from verified.statements.errors import TooLarge, Undefined, Unsettled

MAX_BITS = 2**18
MAX_TERMS = 1000
_PRECISIONS = (30, 120, 600)
_TRIAL_DIVISORS = 4096


@dataclass(frozen=True)
class _Ln:
    argument: "Number"  # Above 1, so that the atom is positive.


@dataclass(frozen=True)
class _Exp:
    argument: "Number"


_Atom = int | _Ln | _Exp
_Monomial = frozenset[tuple[_Atom, Fraction]]  # Atoms with their exponents.
_Term = tuple[_Monomial, Fraction]
_Polynomial = frozenset[_Term]
Enclosure = tuple[Fraction, Fraction]

ZERO, ONE = Fraction(0), Fraction(1)
_UNIT: _Polynomial = frozenset({(frozenset(), ONE)})


@dataclass(frozen=True)
class Real:
    """A number that is not known to be rational."""

    top: _Polynomial
    bottom: _Polynomial = _UNIT

    def __float__(self) -> float:
        return float(enclose(self)[0])


Number = Fraction | Real


def require_bits(bits: float | Fraction) -> None:
    if bits > MAX_BITS:
        raise TooLarge(f"it needs more than {MAX_BITS:,} binary digits")


def _bits(value: Fraction) -> int:
    return max(abs(value.numerator), value.denominator).bit_length()


def _checked(value: Fraction) -> Fraction:
    require_bits(_bits(value))
    return value


def _sum(terms: Iterable[_Term]) -> _Polynomial:
    total: dict[_Monomial, Fraction] = {}
    for monomial, coefficient in terms:
        total[monomial] = _checked(total.get(monomial, ZERO) + coefficient)
    return frozenset(term for term in total.items() if term[1])


def _term(factors: Iterable[tuple[_Atom, Fraction]], coefficient: Fraction = ONE) -> _Term:
    """A product, with whole powers of primes moved into the coefficient."""
    exponents: dict[_Atom, Fraction] = {}
    for atom, exponent in factors:
        exponents[atom] = exponents.get(atom, ZERO) + exponent
    for atom in exponents:
        if isinstance(atom, int):
            whole, exponents[atom] = divmod(exponents[atom], 1)
            coefficient *= _rational_power(Fraction(atom), whole)
    return frozenset(factor for factor in exponents.items() if factor[1]), coefficient


def _product(left: _Polynomial, right: _Polynomial) -> _Polynomial:
    if len(left) * len(right) > MAX_TERMS:
        raise TooLarge(f"it expands to more than {MAX_TERMS:,} terms")
    return _sum(_term([*m, *n], a * b) for m, a in left for n, b in right)


def _inverse(term: _Term) -> _Polynomial:
    return frozenset({_term(((atom, -exponent) for atom, exponent in term[0]), 1 / term[1])})


def _quotient(top: _Polynomial, bottom: _Polynomial = _UNIT) -> Number:
    """`top / bottom`, without the bottom if the result is one term or the bottom is."""
    if not top:
        return ZERO
    divisor = _inverse(next(iter(bottom)))
    if len(bottom) == 1:
        top, bottom = _product(top, divisor), _UNIT
    elif len(top) == len(bottom):
        ratios = (_product(frozenset({term}), divisor) for term in top)
        if ratio := next((r for r in ratios if _product(r, bottom) == top), None):
            top, bottom = ratio, _UNIT
    monomial, coefficient = next(iter(top))
    return coefficient if len(top) == len(bottom) == 1 and not monomial else Real(top, bottom)


def _real(value: Number) -> Real:
    return value if isinstance(value, Real) else Real(_sum([(frozenset(), value)]))


def _atom(atom: _Atom, exponent: Fraction = ONE) -> Number:
    return _quotient(frozenset({_term([(atom, exponent)])}))


def _only_term(value: Number) -> _Term | None:
    real = _real(value)
    return next(iter(real.top)) if len(real.top) == len(real.bottom) == 1 else None


def add(left: Number, right: Number) -> Number:
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return _checked(left + right)
    a, b = _real(left), _real(right)
    top = _sum([*_product(a.top, b.bottom), *_product(b.top, a.bottom)])
    return _quotient(top, _product(a.bottom, b.bottom))


def multiply(left: Number, right: Number) -> Number:
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return _checked(left * right)
    a, b = _real(left), _real(right)
    return _quotient(_product(a.top, b.top), _product(a.bottom, b.bottom))


def negate(value: Number) -> Number:
    return multiply(-ONE, value)


def subtract(left: Number, right: Number) -> Number:
    return add(left, negate(right))


def divide(left: Number, right: Number) -> Number:
    if sign(right) == 0:
        raise Undefined("division by zero")
    return multiply(
        left, 1 / right if isinstance(right, Fraction) else Real(right.bottom, right.top)
    )


def _rational_power(base: Fraction, exponent: int) -> Fraction:
    require_bits((_bits(base) - 1) * abs(exponent))
    return _checked(base ** (exponent if _bits(base) > 1 else exponent and 2 + exponent % 2))


def power(base: Number, exponent: Number) -> Number:
    side = sign(base)
    if side == 0:
        if sign(exponent) < 0:
            raise Undefined("division by zero")
        return ZERO if sign(exponent) else ONE
    if side < 0:
        odd = integer(exponent, "a negative number to a fractional power") % 2
        return multiply(-ONE if odd else ONE, power(negate(base), exponent))
    if isinstance(exponent, Fraction) and exponent.denominator == 1:
        if isinstance(base, Fraction):
            return _rational_power(base, int(exponent))
        if not _only_term(base) and abs(exponent) <= 16:
            result = reduce(multiply, [base] * abs(int(exponent)), _quotient(_UNIT))
            return result if exponent > 0 else divide(ONE, result)
    return _exp(multiply(exponent, ln(base)))


@lru_cache(maxsize=4096)
def _factors(number: int) -> Counter[int]:
    """Small prime factors, and whatever is left as one more: sound, as atoms need not be prime."""
    factors: Counter[int] = Counter()
    for divisor in range(2, min(_TRIAL_DIVISORS, math.isqrt(number) + 1)):
        while number % divisor == 0:
            block, count = divisor, 1
            while number % (block * block) == 0:
                block, count = block * block, 2 * count
            number //= block
            factors[divisor] += count
    if number > 1:
        factors[number] += 1
    return factors


@lru_cache(maxsize=4096)
def ln(value: Number) -> Number:
    if sign(value) <= 0:
        raise Undefined("the logarithm of a number that is not positive")
    term = _only_term(value)
    if term is None:
        return _opaque_ln(value)
    monomial, coefficient = term
    factors: list[tuple[_Atom, int | Fraction]] = [
        *monomial,
        *_factors(coefficient.numerator).items(),
    ]
    factors += [(prime, -count) for prime, count in _factors(coefficient.denominator).items()]
    total: Number = ZERO
    for atom, exponent in factors:
        logarithm = atom.argument if isinstance(atom, _Exp) else _opaque_ln(_atom(atom))
        total = add(total, multiply(Fraction(exponent), logarithm))
    return total


def _opaque_ln(value: Number) -> Number:
    side = compare(value, ONE)
    return multiply(Fraction(side), _atom(_Ln(value if side > 0 else divide(ONE, value))))


def log2(value: Number) -> Number:
    return divide(ln(value), ln(Fraction(2)))


def _exp(value: Number) -> Number:
    require_bits(max(map(abs, enclose(value))) * Fraction(10, 7))
    real = _real(value)
    if real.bottom != _UNIT:
        return _atom(_Exp(real))
    result: Number = ONE
    for monomial, coefficient in real.top:
        factor = _atom(_Exp(_quotient(frozenset({(monomial, ONE)}))), coefficient)
        match list(monomial):
            case [(_Ln(Fraction() as prime), 1)]:
                factor = _atom(int(prime), coefficient)
            case [(_Ln(argument), 1)] if coefficient == 1:
                factor = argument
            case [(_Ln(argument), 1)] if (term := _only_term(argument)) and term[1] == 1:
                factor = _quotient(frozenset({_term((a, e * coefficient) for a, e in term[0])}))
        result = multiply(result, factor)
    return result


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
def _enclose_monomial(monomial: _Monomial, digits: int) -> Enclosure:
    def logarithm(atom: _Atom) -> Enclosure:
        if isinstance(atom, int):
            return _enclose_function("ln", (Fraction(atom), Fraction(atom)), digits)
        ends = _enclose(atom.argument, digits)
        if isinstance(atom, _Exp):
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


def _enclosures(value: Number) -> Iterator[Enclosure]:
    """Ever tighter ranges around the value. Asking for more than there are raises `Unsettled`."""
    for digits in _PRECISIONS:
        try:
            yield _enclose(value, digits)
        except _Coarse:
            continue
    raise Unsettled(f"it rests on two numbers that agree to about {_PRECISIONS[-1]} digits")


def enclose(value: Number) -> Enclosure:
    """Rational ends between which the value lies."""
    return next(_enclosures(value))


def sign(value: Number) -> int:
    if isinstance(value, Fraction):
        return (value.numerator > 0) - (value.numerator < 0)
    return next(1 if low > 0 else -1 for low, high in _enclosures(value) if low > 0 or high < 0)


def compare(left: Number, right: Number) -> int:
    """The sign of `left - right`."""
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return (left > right) - (left < right)
    return sign(subtract(left, right))


def floor(value: Number) -> Fraction:
    return next(Fraction(a // 1) for a, b in _enclosures(value) if a // 1 == b // 1)


def ceil(value: Number) -> Fraction:
    return -floor(negate(value))


def integer(value: Number, otherwise: str) -> int:
    """The value as an int; `otherwise` says what is undefined if it is not one."""
    whole = floor(value)
    if compare(value, whole):
        raise Undefined(otherwise)
    return int(whole)


def binomial(upper: Number, lower: Number) -> Fraction:
    n, k = (integer(value, "the binomial of a fraction") for value in (upper, lower))
    if n < 0:
        raise Undefined("the binomial of a negative number")
    if not 0 <= k <= n:
        return ZERO
    k = min(k, n - k)
    require_bits(k and k * ((n // k).bit_length() - 1))
    return _checked(Fraction(math.comb(n, k)))
