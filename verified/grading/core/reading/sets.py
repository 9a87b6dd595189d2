"""A set of examples, as a student writes it.

    answer  = [lead] list                       T = …     The teaching set is …
    list    = { heading | example | "{" list "}" | "∅" | "∪" | separator }
    heading = side (":" | "=")                  positive: …     S+ = …

Where a text has two readings the reader says so, and never asks which of them would be right.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from verified.grading.core.reading.cursor import (
    ARROWS,
    CLOSERS,
    QUOTES,
    SIGNS,
    UNITS,
    Ambiguous,
    Unreadable,
)
from verified.grading.core.reading.domains import Domain
from verified.grading.core.reading.examples import SIDES, Example, ExampleReader
from verified.grading.core.reading.spelling import excerpt, plain, tokens

MAX_DEPTH = 4
SEPARATORS = {",", ";", "\n", "and", "&", "•", "*", "|"}
_ELLIPSES = {"..", "...", "....", "etc", "to", "through"}
_NEGATIONS = {"not", "but", "except", "without", "remove"}
_LEAD = re.compile(r"([^\W\d][\w ^*']{0,60}?)(\([^=:\n]{0,80}\) ?)?(:=|=|:|\b(?:is|are)\b:?)")
_ROW = re.compile(r" *-?\d+[ ,\t]+[+-]?[01] *")
_EMPTY = re.compile(r"(the )?empty( set)?\.?|ø", re.IGNORECASE)
_ITEM_NUMBER = re.compile(r"^ *(\d{1,4})[.)] +(?=\S)", re.MULTILINE)
_BARE_POINT = re.compile(r"-?\d+([ ,\t]+[+-]?\d+)+([ ,\t]+[+-])?")


class _SetReader(ExampleReader):
    def read(self) -> list[Example]:
        examples = self._list("", None, 0)
        if not examples and not {token.word for token in self.tokens} & {*"∅{[(", "none"}:
            raise Unreadable("It lists no examples. The empty set is written {}.")
        unknown = [example for example in examples if example.instance is None]
        if unknown and len(unknown) == len(examples) and not self.domain.dimension:
            first_words = (re.split(r"\W", example.name)[0] for example in unknown)
            formal = self.text[0] == "{" or unknown[0].label is not None
            if not any(
                self.domain.names.resembles(word) or (formal and word.isalpha())
                for word in first_words
            ):
                raise Unreadable("It names no instance of this class.")
        rows = re.split(r"[;\n]+" if "\n" in self.text or ";" in self.text else ",", self.text)
        if self.domain.dimension == 1 and len(rows) > 1 and all(map(_ROW.fullmatch, rows)):
            self.doubts.append("Every second number could be a label or an instance.")
        separated = any(token.word in (",", ";", "\n") for token in self.tokens)
        for name in dict.fromkeys(self.compounds):
            # Someone who separates with commas does not also separate with spaces.
            if not (separated and name.replace(" ", "").isalnum()) and _splits(name, self.domain):
                self.doubts.append(f'"{name}" could be one name or several. Put names in quotes.')
        return self._settle_signs(examples)

    def _list(self, closer: str, side: bool | None, depth: int) -> list[Example]:
        examples: list[Example] = []
        parts = sets = 0  # Since the last heading.
        last: Example | None = None  # The example just read, if no separator has followed it.
        while not (self.peek() == closer and not self.named_here()):
            start = self.at
            named = self.named_here()
            if not named and self.take(SEPARATORS):
                last = None
            elif not named and (heading := self.attempt(self._heading)) is not None:
                side, parts, sets, last = heading, 0, 0, None
            elif not named and parts and self.take(("∪",)):
                parts, sets, last = 0, 0, None
            elif not named and self._filler(side):
                last = None
            elif example := self._example(depth == 0 and parts == 0):
                if last:
                    self._check_neighbours(last, example, start)
                if side is not None and example.label not in (None, side):
                    self.doubts.append(f"{example.name} is given both labels.")
                examples.append(example if side is None else example.labelled(side))
                parts, last = parts + 1, example
            elif depth < MAX_DEPTH and (opener := self.take(CLOSERS)):
                examples += self._list(CLOSERS[opener], side, depth + 1)
                parts, sets, last = parts + 1, sets + 1, None
            elif self.take(("∅",)):
                parts, sets = parts + 1, sets + 1
            else:
                raise self.stuck(f"an example{f' or {closer}' if closer else ''}")
            if sets and parts > 1:
                self.doubts.append("It gives more than one set.")
        self.at += bool(closer)
        return examples

    def _filler(self, side: bool | None) -> bool:
        """Step over something that is not an example."""
        if self.take(("or",)):
            self.doubts.append("It offers alternatives.")
        elif self.take(_ELLIPSES):
            self.doubts.append("It leaves examples to be guessed. List each one.")
        elif self.take(("none", "nothing")):
            if side is None:
                self.doubts.append("It could mean the empty set, written {}, or no answer.")
        elif self.peek() == "." and (self.peek(1) == "\n" or not self.touches(1)):
            counts = self.peek(-1).isdecimal() and self.peek(-2) not in {*ARROWS, *SIGNS}
            if counts and self.peek(1) not in ("", "\n") and side is None:
                self.doubts.append(f'"{self.peek(-1)}." could be a number in a list of items.')
            self.at += 1
        elif self.peek() in ("set", "frozenset") and self.peek(1) == "(":
            self.at += 1
        else:
            return False
        return True

    def _heading(self) -> bool | None:
        quote = self.take(QUOTES)
        if self.peek().isalpha() and self.peek(1) in SIGNS and self.touches(1):
            self.at += 1
        side = self.take(SIDES)
        self.take(UNITS)
        return SIDES[side] if side and self.take(QUOTES) == quote and self.take(ARROWS) else None

    def _example(self, first: bool) -> Example | None:
        start = self.at
        example = self.example()
        opener, alone = self.tokens[start].word, first and self.peek() in ("", ".")
        if example and example.label is not None and alone and opener in ("(", "["):
            # In `(3,1)` the label could as well be a second instance.
            label = self.since(start)[1:-1].rpartition(",")[2].strip()
            number = self.domain.dimension == 1 and label in ("0", "1", "-1")
            if number or (label[:1].isalnum() and _SetReader(label, self.domain).named_here()):
                if opener == "[":
                    self.at = start
                    return None
                self.doubts.append("It could be one labelled example or two instances.")
        return example

    def _check_neighbours(self, left: Example, right: Example, start: int) -> None:
        """Two examples with nothing but space between them; `right` starts at this token."""
        for example in (left, right):
            # In `x1 labelled +`, the word in the middle is not meant as an instance.
            stray = example.instance is None and not example.point
            stray = stray and None in (example.label, left.label)
            if stray and (example.name.isalpha() or not self.domain.names.resembles(example.name)):
                raise Unreadable(f'"{example.name}" is not an instance of this class.')
        before, sign, after = self.tokens[max(start - 2, 0)], *self.tokens[start - 1 : start + 1]
        leans_left = before.end == sign.start and sign.end < after.start
        if sign.word in SIGNS and right.label is None and not leans_left:
            self.doubts.append(
                f"The {sign.word} between {left.name} and {right.name} has more than one reading."
            )

    def _settle_signs(self, examples: list[Example]) -> list[Example]:
        """Decide whether the signs in `+3, -2` are labels or belong to the numbers."""
        if examples and all(example.sign == "bullet" for example in examples):
            self.doubts.append("The dashes could be bullets or negative labels.")
        negative = [example for example in examples if example.sign == "-"]
        present = [example.name for example in negative if example.instance is not None]
        plus = any(example.sign == "+" for example in examples)
        if plus and present:
            self.doubts.append(f"The sign of {present[0]} could be its label.")
        if present or not (plus or len(negative) == len(examples)):
            return examples
        return [
            self.located((max(example.point[0], -example.point[0]),)).labelled(SIGNS[example.sign])
            if example.sign in SIGNS
            else example
            for example in examples
        ]


def _splits(name: str, domain: Domain) -> bool:
    """Whether a name, such as `a,b` or `A+`, can also be read as examples of other names."""
    reader = _SetReader(name, domain)
    reader.longest = len(reader.tokens) - 2
    try:
        parts = reader._list("", None, 0)
    except Unreadable:
        return False
    return bool(parts) and all(part.instance is not None for part in parts)


def _without_leads(text: str, domain: Domain) -> Iterator[str]:
    """The text, then what follows each of `Answer:` and `T =`, unless that drops an example."""
    yield text
    for _ in range(2):
        if (lead := _LEAD.match(text)) is None:
            return
        text, words = text[lead.end() :].strip(), tokens(lead[1])
        named = any(
            domain.names.at(lead[1], words, at) or (domain.dimension and token.word.isdecimal())
            for at, token in enumerate(words)
        )
        if not text or (named and text[0] != "{") or any(t.word in _NEGATIONS for t in words):
            return
        yield text


def _without_layout(text: str, domain: Domain) -> str:
    """Without the numbers of a numbered list, and with brackets around rows of coordinates."""
    numbers = [int(number) for number in _ITEM_NUMBER.findall(text)]
    if len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1)):
        text = _ITEM_NUMBER.sub("", text)
    rows = [row.strip() for row in re.split("[;\n]", text) if row.strip()]
    if domain.dimension > 1 and len(rows) > 1 and all(map(_BARE_POINT.fullmatch, rows)):
        return " ".join(f"({','.join(row.replace(',', ' ').split())})" for row in rows)
    return text


def read_set(text: str, domain: Domain) -> list[Example]:
    """The examples in a plain text, each once. Raises `Unreadable` or `Ambiguous`."""
    readings, failure = [], Unreadable()
    for candidate in _without_leads(text, domain):
        reader = _SetReader(_without_layout(candidate, domain), domain)
        if _EMPTY.fullmatch(candidate) and not reader.named_here():
            return []
        try:
            examples = reader.read()
        except Unreadable as error:
            failure = error
            continue
        readings.append((examples, reader.doubts))
        if all(example.instance is not None for example in examples):
            readings.reverse()
            break
    if not readings:
        raise failure
    examples, doubts = readings[0]
    if doubts:
        raise Ambiguous(excerpt(doubts[0], 200))
    return list({(x.name, x.instance, x.label): x for x in examples}.values())


@lru_cache(maxsize=4096)
def quoted(name: str, domain: Domain) -> str:
    """The name as it must be written in an answer."""
    text = plain(name)
    confusable = not domain.dimension and not text.isalnum() and _splits(text, domain)
    return f'"{name}"' if confusable else name
