"""Teaching the non-empty boxes of Z^d, by construction instead of search.

Two opposite corners keep a box from shrinking, and one point beyond each of its 2d faces keeps it
from growing. None can be spared, except that the corners of a single point coincide.
"""

from verified.boxes.names import parse_box, point_name
from verified.checker.boxes import Box, box_name, contains
from verified.classes import IntegerBoxes
from verified.engine.task import Claim, Finding
from verified.errors import InputError

MEASURES = ("td", "td_min", "rtd", "vc")

_WITHOUT_VALUE = {
    "td_avg": "is undefined, as a mean over infinitely many boxes",
    "ldim": "is infinite, since a search for the end of a box can be made to last any time",
}


def solve(cls: IntegerBoxes, measure: str) -> Finding:
    """The exact value of a measure over all of Z^d."""
    dimension = cls.dimension
    if measure not in MEASURES:
        cause = _WITHOUT_VALUE.get(measure, "has no proof rule on an infinite class")
        raise InputError(
            f"boxes:Z{dimension}: {measure} {cause}. "
            f"Ask for {', '.join(MEASURES)}, or use a finite grid such as boxes:5x5."
        )
    if measure == "vc":
        origin = [0] * dimension
        points = [_moved(origin, axis, step) for axis in range(dimension) for step in (-1, 1)]
        claim = {"kind": "box-shattering", "points": points}
        witness = f"shattered: {{{', '.join(map(point_name, points))}}}"
        return Finding(len(points), len(points), [claim], witness)
    box = [[0, 1 if measure == "td" else 0] for _ in range(dimension)]
    examples, claims = _taught(box)
    shown = ", ".join(f"{'-+'[label]}{point}" for point, label in examples.items())
    witness = f"{'hardest' if measure == 'td' else 'easiest'} to teach: {box_name(box)} by {shown}"
    if measure == "rtd":
        witness = "smaller boxes first, each by one corner and a point beyond each face"
    return Finding(len(examples), len(examples), claims, witness)


def teach(cls: IntegerBoxes, concept: str) -> tuple[str, dict[str, int], Finding]:
    """The box's canonical name, a minimum teaching set, and the proof of its size."""
    box = parse_box(concept, cls.dimension)
    examples, claims = _taught(box)
    return box_name(box), examples, Finding(len(examples), len(examples), claims)


def _taught(box: Box) -> tuple[dict[str, int], list[Claim]]:
    """A teaching set, with the claims that it teaches the box and that no smaller set does."""
    lowest, highest = [low for low, _ in box], [high for _, high in box]
    points = [lowest] if lowest == highest else [lowest, highest]
    points += [_moved(lowest, axis, -1) for axis in range(len(box))]
    points += [_moved(highest, axis, 1) for axis in range(len(box))]
    claims: list[Claim] = [
        {"kind": "box-teaching", "box": box, "points": points},
        {"kind": "box-packing", "box": box, "rivals": _rivals(box)},
    ]
    return {point_name(point): int(contains(box, point)) for point in points}, claims


def _rivals(box: Box) -> list[Box]:
    """As many boxes as the teaching set has examples, no two ruled out by the same example."""
    changes = [
        (axis, grown)
        for axis, (low, high) in enumerate(box)
        for grown in ([low - 1, high], [low, high + 1])
    ]
    axis = max(range(len(box)), key=lambda axis: box[axis][1] - box[axis][0])
    low, high = box[axis]
    if low < high:
        changes += [(axis, [low + 1, high]), (axis, [low, high - 1])]
    else:
        changes.append((axis, [high + 2, high + 2]))
    return [[*box[:axis], side, *box[axis + 1 :]] for axis, side in changes]


def _moved(point: list[int], axis: int, step: int) -> list[int]:
    return [*point[:axis], point[axis] + step, *point[axis + 1 :]]
