"""A number, as a student writes it: `2`, `2.0`, `40/13`, `two`, `TD(C) = 2`."""

import re
from fractions import Fraction

from verified.grading.core.reading.cursor import CLOSERS, UNITS, Ambiguous, Cursor, Unreadable

_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_VALUES = {word: value for value, word in enumerate(_WORDS.split())}
_HEDGES = {
    *"<>≤≥≠≈~!?",
    *("or", "most", "least", "about", "not", "than", "between", "maybe", "bound"),
    *("under", "below", "above", "around", "roughly", "approximately"),
}
_LEAD = re.compile(r"[^\W\d][\w ()\[\]{},^|*&!+-]{0,120}?(?<!!)(:=|=|:|\b(is|equals)\b:?)|=")
_MEASURE = re.compile(r"((it's|the|teaching|vc|r?td|(vc)?dim|dimension|size)[ -]+)+", re.IGNORECASE)
_WRAPPERS = {**CLOSERS, "*": "*"}


def _unwrapped(text: str) -> str:
    """Without the brackets, quotes or stars around it."""
    text = text.removesuffix(".")
    for _ in range(3):
        if len(text) > 2 and _WRAPPERS.get(text[0]) == text[-1]:
            text = text[1:-1].strip()
    return text


def read_number(text: str) -> Fraction:
    """The value of a plain text. Raises `Unreadable` or `Ambiguous`."""
    # A hedge counts wherever it stands, except within the name in `TD(x1&!x3) = 2`.
    words = [token.word for token in Cursor(re.sub(r"(?<=\w)\([^()]*\)", "", text)).tokens]
    rest = _unwrapped(text)
    for _ in range(3):  # As in `Answer: TD = RTD = 2`.
        lead = _LEAD.match(rest) or _MEASURE.match(rest)
        if lead and Cursor(lead[0]).peek() not in _VALUES:
            rest = rest[lead.end() :].strip()
    cursor = Cursor(_unwrapped(rest))
    word = cursor.take(_VALUES)
    value = _VALUES[word] if word else cursor.number()
    cursor.take(UNITS)
    numbers = sum(word[:1].isdecimal() or word in _VALUES for word in words)
    if (numbers and _HEDGES.intersection(words)) or "none" in words:
        raise Ambiguous("It does not commit to one value.")
    if value is not None and not cursor.peek():
        return Fraction(value)
    if numbers > 1 and value is not None:
        raise Ambiguous("It holds more than one number.")
    raise Unreadable("Expected one number, such as 7 or 22/7.")
