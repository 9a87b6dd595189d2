"""What an answer may mention: names from a list, or points with a number of coordinates."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from verified.grading.core.reading.spelling import Token, plain, tokens

Point = tuple[int | Fraction, ...]
#: An instance as the student sees it: its place in the list, or a point of the infinite grid.
Instance = int | Point

_NUMBER = r"-?(?:0|[1-9]\d{0,99})(?:\.\d{1,99}|/[1-9]\d{0,99})?"
_POINT = re.compile(rf"{_NUMBER}|\({_NUMBER}(?:, ?{_NUMBER})*\)")
_SPACE_BY_PUNCTUATION = re.compile(r" ?([^\w +-]) ?")
_BETWEEN_WORDS = re.compile(r"(?<=[^\W\d_])[ _-](?=[^\W\d_])")


def _loosely(text: str) -> str:
    """Without the differences that people do not mean: case, `x_1` for `x1`, and spacing."""
    return _SPACE_BY_PUNCTUATION.sub(r"\1", " ".join(text.casefold().replace("_", "").split()))


def _shape(word: str) -> str:
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", word))


class Names:
    """Finds names in an answer, whatever spaces and punctuation they hold."""

    def __init__(self, places: Mapping[str, int]) -> None:
        self._exact: dict[str, set[int]] = {}
        self._loose: dict[str, set[int]] = {}
        #: For each first word, how many tokens the names that start with it have.
        self._lengths: dict[str, set[int]] = {}
        self._shapes = set()
        for name, place in places.items():
            text = plain(name)
            self._exact.setdefault(text, set()).add(place)
            # `has fur`, `has_fur` and `has-fur` find each other.
            for spelling in {text, *(_BETWEEN_WORDS.sub(joint, text) for joint in " _-")} - {""}:
                found = tokens(spelling)
                self._loose.setdefault(_loosely(spelling), set()).add(place)
                self._lengths.setdefault(found[0].word.replace("_", ""), set()).add(len(found))
                self._shapes.add(_shape(found[0].word))

    def at(self, text: str, found: Sequence[Token], start: int) -> list[tuple[int, set[int]]]:
        """Each name that starts at this token, longest first: its end, and what it may mean."""
        matches = []
        lengths = self._lengths.get(found[start].word.replace("_", ""), ())
        for end in sorted((start + length for length in lengths), reverse=True):
            if end <= len(found) and found[end - 1].word:
                written = text[found[start].start : found[end - 1].end]
                if places := self._exact.get(written) or self._loose.get(_loosely(written)):
                    matches.append((end, places))
        return matches

    def starts_a_name(self, word: str) -> bool:
        return word.replace("_", "") in self._lengths

    def resembles(self, word: str) -> bool:
        """Whether a word is built like the names, as `x9` is like `x1`."""
        return _shape(word) in self._shapes


class Domain:
    """The instances of a class. `dimension` is 0 when they have names and no coordinates."""

    def __init__(self, instances: Sequence[str] | None, dimension: int = 0) -> None:
        """Without `instances`, the domain is every integer point of that dimension."""
        self.instances, self.dimension = instances, dimension
        self.points: dict[Point, int] = {}
        written = [plain(name) for name in instances or ()]
        if written and all(map(_POINT.fullmatch, written)):
            points = [tuple(map(Fraction, name.strip("()").split(","))) for name in written]
            if len(set(points)) == len(points) and len(set(map(len, points))) == 1:
                self.points = {point: place for place, point in enumerate(points)}
                self.dimension = len(points[0])
        named = () if self.dimension else instances or ()
        self.names = Names({name: place for place, name in enumerate(named)})

    def find(self, point: Point) -> Instance | None:
        if self.instances is not None:
            return self.points.get(point)
        return tuple(map(int, point)) if all(x.denominator == 1 for x in point) else None

    def name(self, instance: Instance) -> str:
        if isinstance(instance, int):
            return (self.instances or ())[instance]
        return point_name(instance)


def point_name(point: Point) -> str:
    return str(point[0]) if len(point) == 1 else f"({','.join(map(str, point))})"
