"""A small teaching set by local search, with weights on the rivals that keep coming back.

Whenever the set teaches, it is saved and loses its least useful instance. Otherwise it swaps one
instance for one that rules out a live rival, and every live rival gets heavier.
"""

import numpy as np
from numpy.typing import NDArray

from verified.engine.jit import kernel
from verified.engine.teaching.deep.cover import Cover

SWAPS_AN_INSTANCE = 100


def local_search(cover: Cover, flag: NDArray[np.uint8]) -> NDArray[np.bool_]:
    size, width = len(cover.starts) - 1, len(cover.firsts) - 1
    best, chosen = np.ones(width, bool), np.zeros(width, bool)
    weights, hits = np.ones(size, np.int64), np.zeros(size, np.int64)
    _swap(
        cover, best, chosen, weights, hits, np.diff(cover.firsts), np.zeros(width, np.int64), flag
    )
    return best


@kernel
def _swap(
    cover: Cover,
    best: NDArray[np.bool_],
    chosen: NDArray[np.bool_],
    weights: NDArray[np.int64],
    hits: NDArray[np.int64],
    gains: NDArray[np.int64],
    moved: NDArray[np.int64],
    flag: NDArray[np.uint8],
) -> None:
    """`hits[r]` chosen instances rule out r. Flipping x gains `gains[x]` in weight ruled out, and
    x last moved at step `moved[x]`."""
    live, count, smallest = len(hits), 0, len(best) + 1
    for step in range(1, 2 * SWAPS_AN_INSTANCE * len(best)):
        if flag[0]:
            return
        if live == 0:
            smallest = count
            for x in range(len(best)):
                best[x] = chosen[x]
        adding, flip = count < smallest - 1 and live > 0, -1
        start, end = 0, len(best)
        if adding:
            r = step * 7919 % len(hits)
            while hits[r]:
                r = (r + 1) % len(hits)
            start, end = cover.starts[r], cover.starts[r + 1]
        for position in range(start, end):
            x = cover.instances[position] if adding else position
            if chosen[x] != adding and (
                flip < 0
                or moved[flip] == step - 1
                or (moved[x] != step - 1 and (gains[x], -moved[x]) > (gains[flip], -moved[flip]))
            ):
                flip = x
        if flip < 0:
            return
        sign = 1 if adding else -1
        chosen[flip], moved[flip], gains[flip], count = adding, step, -gains[flip], count + sign
        for position in range(cover.firsts[flip], cover.firsts[flip + 1]):
            r = cover.rivals[position]
            others = hits[r] - (not adding)
            hits[r] += sign
            live -= sign * (others == 0)
            for place in range(cover.starts[r], cover.starts[r + 1] if others < 2 else 0):
                x = cover.instances[place]
                if x != flip and others == 0:
                    gains[x] -= sign * weights[r]
                elif x != flip and chosen[x]:
                    gains[x] += sign * weights[r]
        for r in range(len(hits) if adding and count == smallest - 1 else 0):
            if hits[r] == 0:
                weights[r] += 1
                for place in range(cover.starts[r], cover.starts[r + 1]):
                    gains[cover.instances[place]] += 1
