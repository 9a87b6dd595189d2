"""One example, as a student writes it.

    example  = "(" instance "," label ")"  |  "(" coordinates "," label ")"
             | word "(" instance ")" arrow label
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


class ExampleReader(Cursor):
    def __init__(self, text: str, domain: Domain) -> None:
        super().__init__(text)
        self.domain = domain
        #: Names of several tokens, written without quotes, that start with another name.
        self.compounds: list[str] = []
        #: Names of more tokens than this are overlooked.
        self.longest = len(self.tokens)

    def example(self) -> Example | None:
        if self.peek(1) == "(" and (applied := self.attempt(self._applied)):
            return applied
        if self.peek() in ("(", "[") and (pair := self.attempt(self._pair)):
            return pair
        return self.attempt(self._suffixed) or self.attempt(self._prefixed)

    def named_here(self) -> bool:
        return bool(self._names_here())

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
        labelled = self._labelled(example)
        return labelled if self.take((closer,)) else None

    def _applied(self) -> Example | None:
        if not self.peek()[0].isalpha() or not self.touches(1):
            return None
        self.at += 2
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
                return example if bullet else replace(example, label=False, sign="bullet")
        example = self._instance()
        return example and replace(example, label=SIGNS[sign], sign="")

    def _suffixed(self) -> Example | None:
        example = self._instance()
        if example is None:
            return None
        return self.attempt(lambda: self._suffix(example)) or example

    def _suffix(self, example: Example) -> Example | None:
        if self.take(ARROWS) or (not self.named_here() and self.take(("is",))):
            return self._labelled(example)
        opener = self.take(("(", ","))
        word, numbers = self.peek(), self.domain.dimension == 1
        if word in SIGNS and (self.peek(1) != "1" or numbers):
            leans_right = self.touches(1) and not self.touches()
            if not opener and (not leans_right or self.peek(1) in _ENDS):
                return replace(example, label=SIGNS[self.take(SIGNS)], sign="")
            if self.peek(1) not in _ENDS:
                return None  # The sign belongs to what follows.
        # Without an arrow, a word that could be an instance or a heading is not a label.
        if self.named_here() or (numbers and word.isdecimal()) or self.peek(1) in ARROWS:
            return None
        labelled = None if word in ("t", "f", "y", "n") else self._labelled(example)
        if opener == "(":
            return labelled if self.take((")",)) else None
        # `x1, +` is a row of a table only when it ends its line.
        return labelled if not opener or self.peek() in ("\n", ";", "") else None

    def _labelled(self, example: Example) -> Example | None:
        quote = self.take(QUOTES)
        word = self.take(LABELS)
        if word in SIGNS and self.peek() == "1" and self.touches():
            self.at += 1
        if not word or (quote and not self.take((quote,))):
            return None
        return replace(example, label=LABELS[word], sign="")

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
            value = self.number() if axis == 0 or self.take((",", ";")) else None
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
