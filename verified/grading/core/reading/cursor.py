"""Stepping through the tokens of an answer, and the two ways in which reading can fail."""

from collections.abc import Callable, Container
from fractions import Fraction
from typing import TypeVar

from verified.checker.boxes import MAX_DIGITS
from verified.grading.core.reading.spelling import Token, excerpt, tokens

T = TypeVar("T")

ARROWS = {"=", ":", "→", "->", "=>", ":="}
SIGNS = {"+": True, "-": False}
QUOTES = {'"', "'"}
UNITS = {"example", "examples", "instance", "instances", "point", "points"}
CLOSERS = {"(": ")", "[": "]", "{": "}", '"': '"', "'": "'"}


class Unreadable(Exception):
    """The text is not an answer of the kind that was asked for."""


class Ambiguous(Exception):
    """The text has several readings, and a person must choose."""


class Cursor:
    """Rules return None when they do not apply; `attempt` then takes back what they consumed."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self.tokens = [*tokens(text), Token("", len(text) + 1, len(text) + 1)]
        # The padding lets `peek` look a little past either end.
        self._words = [token.word for token in self.tokens] + [""] * 4
        #: Why the answer is ambiguous. Reading goes on, since `unreadable` comes first.
        self.doubts: list[str] = []

    def peek(self, ahead: int = 0) -> str:
        """The next word; empty at the end."""
        return self._words[self.at + ahead]

    def take(self, words: Container[str]) -> str:
        word = self._words[self.at]
        if word in words:
            self.at += 1
            return word
        return ""

    def touches(self, ahead: int = 0) -> bool:
        """Whether no space comes before the next token."""
        place = self.at + ahead
        return place > 0 and self.tokens[place - 1].end == self.tokens[place].start

    def since(self, start: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[self.at - 1].end]

    def attempt(self, rule: Callable[[], T | None]) -> T | None:
        at, doubts = self.at, len(self.doubts)
        result = rule()
        if result is None:
            self.at = at
            del self.doubts[doubts:]
        return result

    def stuck(self, wanted: str) -> Unreadable:
        rest = excerpt(self.text[self.tokens[self.at].start :], 30)
        return Unreadable(f"Expected {wanted} at " + (f'"{rest}".' if rest else "the end."))

    def digits(self) -> int | Fraction | None:
        word = self.peek()
        if not word.replace(".", "", 1).isdecimal() or len(word) > MAX_DIGITS:
            return None
        self.at += 1
        return Fraction(word) if "." in word else int(word)

    def number(self) -> int | Fraction | None:
        """A whole number, a decimal or a fraction, with any sign directly before it."""
        sign = self.take(SIGNS)
        value = self.digits() if not sign or self.touches() else None
        if value is not None and self.take(("/",)):
            divisor = self.digits()
            value = Fraction(value) / divisor if divisor else None
        return -value if value is not None and sign == "-" else value
