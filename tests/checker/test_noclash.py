from itertools import combinations

import oracles
import pytest
from hypothesis import given
from hypothesis import strategies as st

from verified import ConceptClass
from verified.checker import FORMAT, check

SQUARE = [(0, 0), (1, 0), (0, 1), (1, 1)]
CUBE = [(c & 1, c >> 1 & 1, c >> 2) for c in range(8)]
EDGES = [[a, b, 1] for a, b in combinations(range(8), 2) if (a ^ b).bit_count() == 1]
ALL = {"pairs": EDGES}
#: The edges that are left when concept 0 takes instance 0.
REST = {"pairs": EDGES[1:]}


def run(rows, kind, **claim):
    listing = ConceptClass(rows).to_json()
    return check({"format": FORMAT, "class": listing, "claims": [{"kind": kind, **claim}]})


@given(oracles.classes(4, 6), st.data())
def test_a_map_is_accepted_just_when_it_has_no_clash(rows, data):
    chosen = st.lists(st.integers(0, len(rows[0]) - 1), max_size=2, unique=True)
    sets = [data.draw(chosen) for _ in rows]
    pairs = combinations(zip(rows, sets, strict=True), 2)
    clashes = any(oracles.clash(a, b, first + second) for (a, first), (b, second) in pairs)
    report = run(rows, "no-clash-map", sets=sets)
    assert report.accepted != clashes
    assert clashes or report.measures == {"nctd": (None, max(map(len, sets)))}


@pytest.mark.parametrize(
    ("sets", "reason"),
    [
        ([[0], [1], [1]], "each concept needs one set"),
        ([[0], [0], [1], [0]], "'h2' and 'h4' clash"),
        ([[0], [1], [1], [-1]], "outside the range"),
        ([[0], [1], [1], [2]], "outside the range"),
    ],
)
def test_wrong_maps(sets, reason):
    assert reason in run(SQUARE, "no-clash-map", sets=sets).reason


@given(oracles.classes(4, 12), st.integers(-1, 5))
def test_counting_samples_is_sound(rows, size):
    assert not run(rows, "too-few-samples", size=size) or 0 < size <= oracles.nctd(rows)


def test_counting_samples_is_strict_and_ignores_twins():
    assert not run(SQUARE, "too-few-samples", size=2)
    doubled = [row + row for row in CUBE]
    assert run(doubled, "too-few-samples", size=2).measures == {"nctd": (2, None)}


@pytest.mark.parametrize(
    ("size", "steps"),
    [
        (0, []),
        (1, [{"pairs": [[0, 7, 1]]}]),
        (2, [ALL]),
        (2, [[0, 0], REST, ALL]),
        (2, [[0, 0], REST, [1, 0], REST, {"pairs": [[0, 1, 1]]}]),
    ],
)
def test_correct_trees(size, steps):
    assert run(CUBE, "no-smaller-map", size=size, steps=steps).measures == {"nctd": (size, None)}


@pytest.mark.parametrize(
    ("size", "steps", "reason"),
    [
        (3, [ALL], "too light"),
        (2, [{"pairs": EDGES[:8]}], "too light"),
        (1, [{"pairs": []}], "too light"),
        (1, [{"pairs": [[0, 1, 0]]}], "too light"),
        (2, [], "ends before"),
        (2, [[0, 0], REST], "ends before"),
        (2, [ALL, ALL], "already complete"),
        (0, [ALL], "already complete"),
        (3, [{"pairs": [[0, 0, 1]]}], "paired with itself"),
        (2, [[0, 0], ALL, ALL], "already told apart"),
        (2, [[1, 0], ALL, ALL], "already told apart"),
        (2, [[0, 0], [0, 1]], "set is full"),
        (3, [[0, 0], [0, 0]], "already decided"),
        (2, [[0, 0], REST, [0, 0]], "already decided"),
        (2, [[0, 0, 0]], "a branch is"),
        (2, [[-1, 0]], "concept: outside the range"),
        (2, [[0, 3]], "instance: outside the range"),
        (2, [{"pairs": [[0, 1]]}], "a pair is"),
        (2, [{"pairs": [[0, -1, 1]]}], "concepts: outside the range"),
        (2, [{"pairs": [[0, 1, -1]]}], "weight: outside the range"),
        (1, [{"pairs": [[0, 1, True]]}], "weight"),
        (1, [{"pairs": [[0, 1, 2**64]]}], "weight: outside the range"),
        (4, [ALL], "size: outside the range"),
    ],
)
def test_wrong_trees(size, steps, reason):
    assert reason in run(CUBE, "no-smaller-map", size=size, steps=steps).reason


def test_a_ban_does_not_leak_to_a_later_node():
    edge = {"pairs": [[0, 1, 1]]}
    without = {"pairs": [pair for pair in EDGES[1:] if pair != [6, 7, 1]]}
    inner = [[0, 0], without, [1, 0], without, edge]
    assert run(CUBE, "no-smaller-map", size=2, steps=[[7, 0], *inner, ALL])
    assert "too light" in run(CUBE, "no-smaller-map", size=2, steps=[[7, 0], *inner, edge]).reason
