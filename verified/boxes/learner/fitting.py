"""`fit`: learning an axis-aligned rectangle from labelled points, in any dimension, exactly."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import Any

import numpy as np

from verified.boxes.faces import Flags, Integers, reach_of, within
from verified.boxes.learner import version_space
from verified.boxes.numbers import json_number
from verified.boxes.points.coordinates import Points
from verified.boxes.points.reading import read_points
from verified.errors import InputError
from verified.limits import Limit

MAX_RECTANGLES = 100_000
TIME_LIMIT = 120.0

#: One (low, high) for each axis. None is unbounded.
Rectangle = tuple[tuple[Fraction | None, Fraction | None], ...]


@dataclass(frozen=True)
class Labelled:
    """A point labelled "positive", "negative" or, only as a prediction, "in doubt"."""

    name: str
    point: tuple[Fraction, ...]
    label: str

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
    predictions: tuple[Labelled, ...]
    points: Points = field(repr=False)

    @property
    def consistent(self) -> bool:
        return self.errors == 0

    @property
    def decided(self) -> bool:
        """False if a limit stopped the work."""
        return self.complete and self.errors == self.errors_lower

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


def fit(
    points: Any,
    labels: Any = None,
    *,
    predict: Any = None,
    decimal: str | None = None,
    ignore_columns: tuple[str, ...] = (),
    max_rectangles: int = MAX_RECTANGLES,
    time_limit: float | None = TIME_LIMIT,
) -> Fit:
    """The rectangles that fit labelled points best, and the labels that they give to `predict`.

    `points` and `predict` are paths, or rows of numbers (lists, an array, a DataFrame). Without
    `labels`, the last column of `points` is the label. `decimal` is "point" or "comma".
    """
    if max_rectangles < 1:
        raise InputError(f"max_rectangles is {max_rectangles}; give 1 or more.")
    reading: dict[str, Any] = {"decimal": decimal, "ignore_columns": ignore_columns}
    sample = read_points(points, labels, **reading)
    new = None if predict is None else read_points(predict, labelled=False, like=sample, **reading)
    for read in filter(None, (sample, new)):
        logging.getLogger("verified").info("%s", read.description)
    limit, positive, reach = Limit(time_limit), sample.positive, reach_of(sample.ranks)
    assert positive is not None
    tightest = reach[positive].max(axis=0) if positive.any() else None
    tightest_errors = int((_holds(tightest, reach) != positive).sum())
    best, errors_lower, maximal, conflict, complete = tightest, 0, [], [], True
    if tightest_errors:
        from verified.boxes.learner.least_error import least_error_box

        conflict = version_space.conflict(reach, positive)
        best, errors_lower = least_error_box(sample.ranks, positive, limit)
        errors_lower = max(errors_lower, 1)
        if (_holds(best, reach) != positive).sum() > tightest_errors:
            best = tightest  # The search was stopped early.
    else:
        limit.status = "listing the most general rectangles"
        found = version_space.maximal_boxes(reach[~positive], tightest, limit)
        maximal = sorted(islice(found, max_rectangles), key=np.ndarray.tolist, reverse=True)
        complete = next(found, None) is None and not limit.flag[0]
    held, rectangle = _holds(best, reach), _rectangles(sample)
    return Fit(
        errors=int((held != positive).sum()),
        errors_lower=errors_lower,
        most_specific=None if best is None else rectangle(best),
        most_general=tuple(map(rectangle, maximal)),
        complete=complete,
        tightest=None if tightest is None else rectangle(tightest),
        tightest_errors=tightest_errors,
        conflict=tuple(
            _labelled(sample, row, "positive" if positive[row] else "negative") for row in conflict
        ),
        predictions=_predictions(sample, held, not conflict, new) if new else (),
        points=sample,
    )


def _holds(box: Integers | None, reach: Integers) -> Flags:
    return np.zeros(len(reach), bool) if box is None else within(reach, box)


def _labelled(points: Points, row: int, label: str) -> Labelled:
    return Labelled(points.name(row), points.coordinates(row), label)


def _rectangles(points: Points) -> Callable[[Integers], Rectangle]:
    """The function from a box's bounds, which are ranks, to its ends in the points' own units."""

    @cache
    def end(axis: int, bound: int) -> Fraction | None:
        return None if bound == version_space.UNBOUNDED else points.axes[axis].value(abs(bound))

    return lambda box: tuple(
        (end(axis, low), end(axis, high))
        for axis, (low, high) in enumerate(box.reshape(-1, 2).tolist())
    )


def _predictions(
    sample: Points, held: Flags, consistent: bool, new: Points
) -> tuple[Labelled, ...]:
    """What all the consistent rectangles say, or if there are none, the one of least error."""
    joined = [known.joined(more) for known, more in zip(sample.axes, new.axes, strict=True)]
    reach = reach_of(np.column_stack([axis.ranks for axis in joined]))
    known, unknown = reach[: len(sample)], reach[len(sample) :]
    box = known[held].max(axis=0) if held.any() else None
    inside = _holds(box, unknown)
    outside = version_space.ruled_out(unknown, known[~held], box) if consistent else ~inside
    labels = np.where(inside, "positive", np.where(outside, "negative", "in doubt"))
    return tuple(_labelled(new, row, label) for row, label in enumerate(labels.tolist()))
