"""One concept's teaching problem as a sparse hitting-set problem."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from verified.classes.sparse import Rows
from verified.engine.teaching.index import Index, Integers, Words


class Cover(NamedTuple):
    """Rival r differs on `instances[starts[r]:starts[r + 1]]`, and instance x rules out
    `rivals[firsts[x]:firsts[x + 1]]`."""

    starts: NDArray[Any]
    instances: NDArray[Any]
    firsts: NDArray[Any]
    rivals: NDArray[Any]


def _flags(words: Words, length: int) -> NDArray[np.bool_]:
    return np.unpackbits(words.view(np.uint8), -1, length, "little").view(bool)


def minimal_cover(index: Index, alive: Words, concept: int) -> tuple[Integers, Cover]:
    """The rivals whose difference holds no other one, and the problem that they pose."""
    differences = index.rows ^ index.rows[concept]
    waiting = np.flatnonzero(
        _flags(alive, len(differences))[index.places] & differences.any(axis=1)
    )
    widths = np.bitwise_count(differences[waiting]).sum(axis=1)
    waiting, kept = waiting[np.argsort(widths, kind="stable")], []
    while len(waiting):
        kept.append(waiting[0])
        waiting = waiting[(differences[kept[-1]] & ~differences[waiting]).any(axis=1)]
    matrix = _flags(differences[kept], len(index.instances))
    return np.array(kept), Cover(*Rows.of_matrix(matrix), *Rows.of_matrix(matrix.T))
