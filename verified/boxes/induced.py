"""The finite class that boxes induce on a user's points: `boxes-on:points.csv`.

Each set that a box cuts out has one tightest box, which names it. The tightest boxes are built an
axis at a time, dropping a choice of ends as soon as some face no longer touches a point.
"""

import logging
from collections.abc import Iterator
from itertools import islice

import numpy as np

from verified.boxes.names import point_name
from verified.boxes.numbers import number_text
from verified.boxes.reading import read_points
from verified.checker.boxes import box_name
from verified.checker.reading import bits
from verified.classes import ConceptClass
from verified.errors import InputError
from verified.files import StrPath

MAX_CONCEPTS = 500_000
MAX_CELLS = 2**27

log = logging.getLogger("verified")


def load_induced(path: StrPath) -> ConceptClass:
    """Every set of the points that a box cuts out. The empty set is one, named `{}`."""
    points = read_points(path, labelled=False)
    log.warning("%s", points.description)
    rows = np.sort(np.unique(points.ranks, axis=0, return_index=True)[1])
    if len(rows) < len(points):
        log.warning("%s: equal points count once, leaving %d.", path, len(rows))
    most = min(MAX_CONCEPTS, MAX_CELLS // len(rows))
    too_many = InputError(
        f"{path}: boxes cut out too many concepts from these {len(rows)} points, over the limit "
        f"of {most}. Use fewer points; `verified fit` takes millions."
    )
    if len(rows) > most:
        raise too_many
    levels = [[0] * (int(column.max()) + 1) for column in points.ranks.T]
    for instance, ranks in enumerate(points.ranks[rows].tolist()):
        for axis, rank in enumerate(ranks):
            levels[axis][rank] |= 1 << instance
    boxes = list(islice(_tightest_boxes(levels, (1 << len(rows)) - 1, []), most))
    if len(boxes) == most:
        raise too_many
    texts = [
        [number_text(axis.value(rank)) for rank in range(len(level))]
        for axis, level in zip(points.axes, levels, strict=True)
    ]
    names = (
        box_name((text[low], text[high]) for text, (low, high) in zip(texts, box, strict=True))
        for box, _ in boxes
    )
    return ConceptClass.from_members(
        [[], *(bits(members) for _, members in boxes)],
        concepts=["{}", *names],
        instances=[point_name(map(number_text, points.coordinates(row))) for row in rows],
    )


def _tightest_boxes(
    levels: list[list[int]], members: int, sides: list[tuple[int, int]]
) -> Iterator[tuple[list[tuple[int, int]], int]]:
    """The tightest boxes that begin with these sides, each with its points as the bits of a mask.

    `levels[axis][rank]` holds the points with that rank on that axis.
    """
    if len(sides) == len(levels):
        yield sides, members
        return
    faces = [level[end] for level, side in zip(levels, sides, strict=False) for end in side]
    occupied = [(rank, at & members) for rank, at in enumerate(levels[len(sides)]) if at & members]
    for start, (low, _) in enumerate(occupied):
        held, untouched = 0, faces
        for high, at in occupied[start:]:
            held |= at
            if not (untouched := [face for face in untouched if not face & at]):
                yield from _tightest_boxes(levels, held, [*sides, (low, high)])
        if untouched:
            return
