"""One example, as a student writes it.

    example  = "(" instance "," label ")"  |  "(" coordinates "," label ")"
             | "(" side "," instance ")"  |  word "(" instance ")" arrow label
             | word "=" "(" coordinates ")"  |  instance ("∈" | "∉") word
             | sign instance  |  instance [arrow] label  |  instance "(" label ")"  |  instance
    instance = a name | a number | "(" coordinates ")", perhaps in quotes

Square brackets serve as round ones. Only the domain guides the reading, never the target.
"""

from dataclasses import dataclass, replace

from verified.grading.core.reading.cursor import ARROWS, CLOSERS, QUOTES, SIGNS, Cursor
from verified.grading.core.reading.domains import Domain, Instance, Point, point_name
from verified.grading.core.reading.spelling import excerpt

SIDES = {
    **SIGNS,
    **dict.fromkeys(["positive", "positives", "pos", "yes", "true", "in", "inside"], True),
    **dict.fromkeys("✓✔", True),
    **dict.fromkeys("✗✘", False),
    **dict.fromkeys(["negative", "negatives", "neg", "no", "false", "out", "outside"], False),
}
LABELS = {**SIDES, "1": True, "0": False, "t": True, "f": False, "y": True, "n": False}
KEYWORDS = {"and", "or", "none", "nothing", "empty", "etc", "to", "through", *SIDES}
_ENDS = {",", ";", "\n", "", ".", ")", "]", "}"}


@dataclass(frozen=True)
class Example:
    name: str
    #: None when the domain has no such instance.
    instance: Instance | None
    label: bool | None = None
    #: For a bare number, a sign before it that may yet turn out to be its label.
    sign: str = ""
    point: Point = ()

    def labelled(self, label: bool, sign: str = "") -> "Example":
        return Example(self.name, self.instance, label, sign, self.point)


class ExampleReader(Cursor):
    def __init__(self, text: str, domain: Domain) -> None:
        super().__init__(text)
        self.domain = domain
        #: Names of several tokens, written without quotes, that start with another name.
        self.compounds: list[str] = []
        #: Names of more tokens than this are overlooked.
        self.longest = len(self.tokens)

    def example(self) -> Example | None:
        found = None
        if self.peek() in ("(", "[", "{"):
            found = self.attempt(self._pair) or self.attempt(self._reversed_pair)
        elif self.peek()[:1].isalpha() and self.peek(1) in ("(", "=", "^", "*"):
            found = self.attempt(self._applied) or self.attempt(self._named_point)
        return found or self.attempt(self._suffixed) or self.attempt(self._prefixed)

    def named_here(self) -> bool:
        return self.domain.names.starts_a_name(self.peek()) and bool(self._names_here())

    def _names_here(self) -> list[tuple[int, set[int]]]:
        matches = self.domain.names.at(self.text, self.tokens, self.at)
        return [match for match in matches if match[0] - self.at <= self.longest]

    def located(self, point: Point) -> Example:
        instance = self.domain.find(point)
        name = excerpt(point_name(point)) if instance is None else self.domain.name(instance)
        return Example(name, instance, point=point)

    def _pair(self) -> Example | None:
        closer = CLOSERS[self.take(CLOSERS)]
        example = self.attempt(self._instance) or self._coordinates()
        if example is None or not self.take({",", ";", *ARROWS}):
            return None
        if closer == "}" and (self.peek() not in SIGNS or self.peek(1) != "}"):
            return None  # `{3,1}` is a set.
        labelled = self._labelled(example)
        return labelled if self.take((closer,)) else None

    def _reversed_pair(self) -> Example | None:
        closer = CLOSERS[self.take(CLOSERS)]
        side = "" if self.named_here() else self.take(SIDES)
        example = self._instance() if side and self.take((",", ";")) else None
        return example.labelled(SIDES[side]) if example and self.take((closer,)) else None

    def _named_point(self) -> Example | None:
        """`A = (2,6)`. On integers `x = 3, y = 1` could be an example, so it is left unread."""
        if self.domain.dimension < 2 or self.peek(1) != "=":
            return None
        self.at += 2
        example = self._suffixed()
        # In `A = (2,6), (4,9); B = …` the letters name sets.
        return None if "(" in (self.peek(), self.peek(1)) else example

    def _applied(self) -> Example | None:
        self.at += 1
        self.take(("^",))
        self.take(("*",))
        if not self.touches() or not self.take(("(",)):
            return None
        example = self.attempt(self._instance) or self._coordinates()
        if example and self.take((")",)) and self.take(ARROWS):
            return self._labelled(example)
        return None

    def _prefixed(self) -> Example | None:
        starts_line = self.peek(-1) in ("", "\n")
        sign = self.take(SIGNS)
        if not sign:
            return None
        if sign == "-" and starts_line and not self.touches():
            example = self.attempt(self._pair) if self.peek() == "(" else None
            if example := example or self.attempt(self._suffixed):
                # Before an example with a label of its own, the dash is a bullet.
                bullet = example.label is not None
                return example if bullet else example.labelled(False, "bullet")
        example = self._instance()
        return example and example.labelled(SIGNS[sign])

    def _suffixed(self) -> Example | None:
        example = self._instance()
        if example is None:
            return None
        return self.attempt(lambda: self._suffix(example)) or example

    def _suffix(self, example: Example) -> Example | None:
        if self.take(ARROWS) or (not self.named_here() and self.take(("is",))):
            return self._labelled(example)
        if self.peek() in ("∈", "∉") and self.peek(1)[:1].isalpha():
            self.at += 2
            return example.labelled(self.peek(-2) == "∈")
        if self.peek() == "-" and self.peek(1) in SIDES and self.peek(2) in _ENDS:
            self.at += 1  # The dash of `x1 - positive` is no sign, unless a name follows.
            if self.peek().isalpha() and not self.named_here():
                return self._labelled(example)
            self.at -= 1
        opener = self.take(("(", ","))
        word, numbers = self.peek(), self.domain.dimension == 1
        if word in SIGNS and (self.peek(1) != "1" or numbers):
            leans_right = self.touches(1) and not self.touches()
            if not opener and (not leans_right or self.peek(1) in _ENDS):
                return example.labelled(SIGNS[self.take(SIGNS)])
            if self.peek(1) not in _ENDS:
                return None  # The sign belongs to what follows.
        # Without an arrow, a word that could be an instance or a heading is not a label.
        if self.named_here() or (numbers and word.isdecimal()) or self.peek(1) in ARROWS:
            return None
        labelled = None if word in ("t", "f", "y", "n") else self._labelled(example)
        if opener == "(":
            return labelled if self.take((")",)) else None
        # In `x1, + x3` the sign is not a cell of its own.
        return labelled if not opener or self.peek() in _ENDS - {")"} else None

    def _labelled(self, example: Example) -> Example | None:
        quote = self.take(QUOTES)
        word = self.take(LABELS)
        if word in SIGNS and self.peek() == "1" and self.touches():
            self.at += 1
        if not word or (quote and not self.take((quote,))):
            return None
        return example.labelled(LABELS[word])

    def _instance(self) -> Example | None:
        quote = "" if self.named_here() else self.take(QUOTES)
        example = self._point() if self.domain.dimension else self._name(quote)
        return example if not quote or self.take((quote,)) else None

    def _point(self) -> Example | None:
        if self.domain.dimension == 1 and self.peek() != "(":
            sign = self.peek() if self.peek() in SIGNS else ""
            example = self._coordinates()
            return example and replace(example, sign=sign)
        opener = self.take(("(", "["))
        example = self._coordinates() if opener else None
        return example if example and self.take((CLOSERS[opener],)) else None

    def _coordinates(self) -> Example | None:
        point = []
        for axis in range(self.domain.dimension):
            apart = axis == 0 or self.take((",", ";")) or not self.touches()
            value = self.number() if apart else None
            if value is None:
                return None
            point.append(value)
        return self.located(tuple(point)) if point else None

    def _name(self, quote: str) -> Example | None:
        start = self.at
        matches = self._names_here()
        if quote:
            matches = [match for match in matches if self.tokens[match[0]].word == quote]
        if not matches:
            return self._unknown_name(quote)
        self.at, places = matches[0]
        if len(places) > 1:
            names = " or ".join(sorted(map(self.domain.name, places)))
            self.doubts.append(f'"{self.since(start)}" could be {names}.')
        if len(matches) > 1 or (not quote and self.tokens[start].word in {*SIGNS, *CLOSERS}):
            self.compounds.append(self.since(start))
        return Example(self.domain.name(min(places)), min(places))

    def _ends_name(self) -> bool:
        return self.peek() in KEYWORDS or self.named_here()

    def _unknown_name(self, quote: str) -> Example | None:
        start = self.at
        if not self.peek()[:1].isalnum() or self._ends_name():
            return None
        spaced = quote or self.peek(-1) == "(" or self.domain.names.starts_a_name(self.peek())
        self.at += 1
        while True:
            # The rest of a name such as `legs=7`, `well-fed` or `has wings`.
            joined = self.peek() in ("-", "=", ".") and self.touches() and self.touches(1)
            if joined and self.peek(1)[:1].isalnum() and self.peek(1) not in LABELS:
                self.at += 2
            elif spaced and self.peek().isalpha() and not self._ends_name():
                self.at += 1
            else:
                return Example(excerpt(self.since(start)), None)
