"""What `fit` returns: the rectangles, their predictions, and how they are shown."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, partial
from typing import Any, Self

import numpy as np

from verified.boxes.faces import Flags, holds, reach_of
from verified.boxes.learner.version_space import ruled_out
from verified.boxes.numbers import json_number, number_text
from verified.boxes.points import Points, read_points
from verified.classes.display import text_html

#: How many most general rectangles the text lists.
SHOWN = 20

#: One (low, high) for each axis. None is unbounded.
Rectangle = tuple[tuple[Fraction | None, Fraction | None], ...]


@dataclass(frozen=True)
class Labelled:
    """A point labelled "positive", "negative" or, only as a prediction, "in doubt"."""

    name: str
    point: tuple[Fraction, ...]
    label: str

    @classmethod
    def of(cls, points: Points, row: int, label: str) -> Self:
        return cls(points.name(row), points.coordinates(row), label)

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(map(number_text, self.point))}): {self.label}"

    def __repr__(self) -> str:
        return f"<{self}>"

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "point": list(map(json_number, self.point)), "label": self.label}


@dataclass(frozen=True)
class Fit:
    #: The empirical error of `most_specific`. No rectangle has less than `errors_lower`.
    errors: int
    errors_lower: int
    #: A rectangle of least error, closed and tight around its positive points. None is empty.
    most_specific: Rectangle | None
    #: The maximal consistent rectangles, which are open. All of them, if `complete`.
    most_general: tuple[Rectangle, ...]
    complete: bool
    #: The tightest rectangle around all the positive points, and its error.
    tightest: Rectangle | None
    tightest_errors: int
    #: If no rectangle is consistent: a negative point, then positive points that enclose it.
    conflict: tuple[Labelled, ...]
    points: Points = field(repr=False)
    #: Which of the points `most_specific` holds.
    held: Flags = field(repr=False, compare=False)
    predictions: tuple[Labelled, ...] = ()

    def __str__(self) -> str:
        return "\n".join(_lines(self))

    def _repr_html_(self) -> str:
        from verified.boxes.pictures import draw_fit, picture_html

        # A notebook shows no log, and what was read as what must always be seen.
        text = f"{self.points.description}\n{self}"
        return text_html(text) + picture_html(partial(draw_fit, self))

    @property
    def consistent(self) -> bool:
        return self.errors == 0

    @property
    def decided(self) -> bool:
        """False if a limit stopped the work."""
        return self.complete and self.errors == self.errors_lower

    def predict(self, new: Any) -> tuple[Labelled, ...]:
        """What all the consistent rectangles say, or if there are none, the one of least error.

        `new` is a path or rows of numbers.
        """
        if not isinstance(new, Points):
            new = read_points(new, labelled=False, like=self.points)
        axes = [known.joined(more) for known, more in zip(self.points.axes, new.axes, strict=True)]
        reach = reach_of(np.column_stack([axis.ranks for axis in axes]))
        known, unknown = reach[: len(self.points)], reach[len(self.points) :]
        box = known[self.held].max(axis=0) if self.held.any() else None
        inside = holds(box, unknown)
        outside = ruled_out(unknown, known[~self.held], box) if self.consistent else ~inside
        labels = np.where(inside, "positive", np.where(outside, "negative", "in doubt"))
        return tuple(Labelled.of(new, row, label) for row, label in enumerate(labels.tolist()))

    def to_json(self) -> dict[str, Any]:
        number = cache(lambda end: None if end is None else json_number(end))

        def sides(rectangle: Rectangle | None) -> list[list[object]] | None:
            return None if rectangle is None else [list(map(number, side)) for side in rectangle]

        return {
            "errors": self.errors,
            "most_specific": sides(self.most_specific),
            "most_general": list(map(sides, self.most_general)),
            "consistent": self.consistent,
            "errors_lower": self.errors_lower,
            "complete": self.complete,
            "tightest": sides(self.tightest),
            "tightest_errors": self.tightest_errors,
            "conflict": [example.to_json() for example in self.conflict],
            "predictions": [prediction.to_json() for prediction in self.predictions],
            "points": len(self.points),
            "axes": [axis.name for axis in self.points.axes],
        }


def _lines(result: Fit) -> Iterator[str]:
    axes = [axis.name for axis in result.points.axes]
    best = _conditions(result.most_specific, axes, "<=")
    if result.consistent:
        yield f"Empirical error: 0 of {len(result.points)}"
        yield f"Most specific: {best}"
        count = len(result.most_general)
        yield f"Most general ({count}{'' if result.complete else ' found before a limit'}):"
        yield from (f"  {_conditions(box, axes, '<')}" for box in result.most_general[:SHOWN])
        if count > SHOWN:
            yield f"  and {count - SHOWN} more, which the JSON lists"
    else:
        negative, *positives = result.conflict
        yield "No rectangle is consistent. Any that holds"
        yield from (f"  {example}" for example in positives)
        yield f"also holds\n  {negative}"
        if result.decided:
            yield f"Least empirical error: {result.errors} of {len(result.points)}, by {best}"
        else:
            yield f"Least empirical error: undecided, from {result.errors_lower} to {result.errors}"
            yield f"Best found: {best}"
        tightest = _conditions(result.tightest, axes, "<=")
        yield f"Tightest around all positives: error {result.tightest_errors}, by {tightest}"
    if result.predictions:
        yield "Predictions:" if result.consistent else "Predictions of the best rectangle:"
        yield from (f"  {prediction}" for prediction in result.predictions)


def _conditions(rectangle: Rectangle | None, axes: list[str], sign: str) -> str:
    if rectangle is None:
        return "the empty rectangle"
    conditions = []
    for name, (low, high) in zip(axes, rectangle, strict=True):
        below = "" if low is None else f"{number_text(low)} {sign} "
        above = "" if high is None else f" {sign} {number_text(high)}"
        if below or above:
            conditions.append(below + name + above)
    return " and ".join(conditions) or "everything"
