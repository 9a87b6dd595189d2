"""The compiled search for a shattered set of a given size, which leaves the checker's walk behind.

A node has chosen instances and candidates. The chosen instances cut the concepts into cells, and a
candidate stays only if it splits every cell with enough concepts on both sides. Small cells drop
the most candidates, so they are tried first, and the candidate with the least to spare is the next
to be chosen, since its subtree is the smallest.

A *frame* is a bit matrix, `frame[word, column]`, with a bit for each concept that matters. A cell
is a list of *pieces*: a word of the frame, and a mask of the cell's concepts in that word. Once a
node has cost more than a new frame would, it makes one, with a single bit for each distinct trace
on its candidates and with each cell's bits side by side. That makes the cut stronger and the cells
shorter, and never more than doubles the work where it does not help.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from verified.engine.jit import helper, kernel, popcount

Array = NDArray[Any]

#: How the search from one instance ended.
PENDING, REFUTED, FOUND, TOO_LONG = range(4)
#: The columns of the results: that ending, what it cost, and where its steps end.
ENDING, COST, STEPS_END = range(3)

CLOSE = -1
#: To go through this many traces costs the checker about as much as one step.
TRACES_PER_STEP = 32

ZERO, ONE = np.uint64(0), np.uint64(1)
ALL = np.uint64(2**64 - 1)
MIXER = np.uint64(0x9E3779B97F4A7C15)
BUCKETS = 64
STEP_WORK = 1000
PATIENCE = 4


@helper
def lowest_bit(word: np.uint64) -> int:
    return popcount(~word & word - ONE)


@helper
def _reframe(
    old: Array,
    new: Array,
    candidates: Array,
    count: int,
    cells: int,
    ends: Array,
    words: Array,
    masks: Array,
    sizes: Array,
) -> None:
    """Write the node's distinct traces to the frame `new`, and point its cells at them."""
    width = (count + 63) >> 6
    total = 0
    for cell in range(cells):
        total += sizes[cell]
    traces = np.empty((total + 64) * width, np.uint64)
    slots = np.empty(4 * total + 4, np.uint32)
    position = np.empty(64, np.uint32)
    kept = 0
    for cell in range(cells):
        capacity = 2
        while capacity < 2 * sizes[cell]:
            capacity *= 2
        for slot in range(capacity):
            slots[slot] = 0
        before = kept
        for piece in range(ends[cell], ends[cell + 1]):
            mask, read = masks[piece], kept
            while mask:
                position[lowest_bit(mask)] = read * width
                mask &= mask - ONE
                read += 1
            for entry in range(kept * width, read * width):
                traces[entry] = 0
            for place in range(count):
                mask = old[words[piece], candidates[place]] & masks[piece]
                while mask:
                    traces[position[lowest_bit(mask)] + (place >> 6)] |= ONE << np.uint64(
                        place & 63
                    )
                    mask &= mask - ONE
            for trace in range(kept, read):
                digest = ZERO
                for part in range(width):
                    bits = traces[trace * width + part]
                    traces[kept * width + part] = bits
                    digest = (digest ^ bits ^ (digest ^ bits) >> np.uint64(32)) * MIXER
                slot, part = np.int64(digest >> np.uint64(33)) & (capacity - 1), 0
                while slots[slot] and part < width:
                    if traces[(slots[slot] - 1) * width + part] == traces[kept * width + part]:
                        part += 1
                    else:
                        slot, part = (slot + 1) & (capacity - 1), 0
                if part < width:
                    kept += 1
                    slots[slot] = kept
        sizes[cell] = kept - before
    trace = word = 0
    for cell in range(cells):
        for start in range(0, sizes[cell], 64):
            length = min(64, sizes[cell] - start)
            words[word], masks[word] = word, ALL >> np.uint64(64 - length)
            for place in range(count):
                new[word, candidates[place]] = 0
            for bit in range(length):
                for part in range(width):
                    bits = traces[trace * width + part]
                    while bits:
                        new[word, candidates[64 * part + lowest_bit(bits)]] |= ONE << np.uint64(bit)
                        bits &= bits - ONE
                trace += 1
            word += 1
        ends[cell + 1] = word


@helper
def _walk(
    frames: Array,
    holding: int,
    total: int,
    instances: Array,
    chosen: Array,
    steps: Array,
    length: int,
    budget: int,
    halts: Array,
    turn: int,
    flag: Array,
) -> tuple[int, int, int]:
    """Search below the node that has `chosen[0]` alone. Return the ending, cost and new length.

    `frames[0]` has a column for each of the `instances`, and `total` bits, of which the first
    `holding` (rounded up to whole words) are the concepts that hold `chosen[0]`. `steps` is empty
    if no proof is wanted.
    """
    size, count = len(chosen), len(instances)
    proving = len(steps) > 0
    # All by depth. The candidates' slack is the least room that any cell leaves them.
    candidates = np.empty((size, count), np.uint32)
    slack = np.empty((size, count), np.float32)
    ends = np.empty((size, (1 << size - 1) + 1), np.uint32)
    sizes = np.empty((size, 1 << size - 1), np.uint32)
    words = np.empty((size, total + 2), np.uint32)
    masks = np.empty((size, total + 2), np.uint64)
    counts, frame_of, due = (
        np.empty(size, np.int64),
        np.empty(size, np.int64),
        np.empty(size, np.int64),
    )
    ones = np.empty(count, np.uint32)
    heads, following = np.empty(BUCKETS, np.uint32), np.empty(1 << size - 1, np.uint32)

    for place in range(count):
        candidates[1, place] = place
    piece = 0
    for cell in range(2):
        word = 0 if cell else (holding + 63) >> 6
        ends[1, cell], sizes[1, cell] = piece, holding if cell else total - holding
        for start in range(0, sizes[1, cell], 64):
            words[1, piece] = word + (start >> 6)
            masks[1, piece] = ALL >> np.uint64(max(0, 64 + start - sizes[1, cell]))
            piece += 1
    ends[1, 2], frame_of[1] = piece, 0

    depth, work, cost, untested = 1, 0, 0, True
    while depth:
        cells, frame = 1 << depth, frame_of[depth]
        if untested:
            untested, need = False, 1 << size - depth - 1
            # Sort the cells roughly by size: a float's bits are close to its logarithm.
            filled, least, entries = ZERO, np.float32(2 * need).view(np.int32), 0
            for cell in range(cells):
                eighths = np.float32(sizes[depth, cell]).view(np.int32) - least >> 20
                bucket = np.uint64(max(0, min(eighths, BUCKETS - 1)))
                following[cell] = heads[bucket] if filled >> bucket & ONE else cells
                heads[bucket] = cell
                filled |= ONE << bucket
            for place in range(count):
                slack[depth, place] = 0
            cell = cells
            while count + depth >= size and (filled or cell < cells):
                if cell == cells:
                    cell = heads[lowest_bit(filled)]
                    filled &= filled - ONE
                for place in range(count):
                    ones[place] = 0
                for piece in range(ends[depth, cell], ends[depth, cell + 1]):
                    word, mask = words[depth, piece], masks[depth, piece]
                    for place in range(count):
                        ones[place] += popcount(
                            frames[frame, word, candidates[depth, place]] & mask
                        )
                    work += count + 4
                kept, whole = np.uint32(0), np.int64(sizes[depth, cell])
                for place in range(count):
                    side = min(np.int64(ones[place]), whole - ones[place])
                    candidates[depth, kept] = candidates[depth, place]
                    slack[depth, kept] = slack[depth, place] - np.float32(1) / np.float32(
                        side * side
                    )
                    kept = np.uint32(kept + (side >= need))
                entries += whole
                if kept < count:
                    count = kept
                    cost += 1 + whole // TRACES_PER_STEP
                    if proving:
                        steps[length] = CLOSE - 1 - cell
                        length, work = length + 1, work + STEP_WORK
                cell = following[cell]
            due[depth] = work + entries * (count // 2 + 10) * PATIENCE
        if count + depth < size:
            depth -= 1
            count = counts[depth]
            if proving:
                steps[length] = CLOSE
                length += 1
            continue
        if depth + 1 == size:
            chosen[depth] = instances[candidates[depth, 0]]
            return FOUND, cost, length
        if cost > budget:
            return TOO_LONG, cost, length
        if flag[0] or halts[0] < turn:
            return PENDING, cost, length
        if work > due[depth]:
            _reframe(
                frames[frame], frames[depth], candidates[depth], count, cells,
                ends[depth], words[depth], masks[depth], sizes[depth],
            )  # fmt: skip
            frame_of[depth], untested = depth, True
            continue

        best = 0
        for place in range(1, count):
            if slack[depth, place] < slack[depth, best]:
                best = place
        column = candidates[depth, best]
        count -= 1
        candidates[depth, best], slack[depth, best] = candidates[depth, count], slack[depth, count]
        counts[depth], chosen[depth] = count, instances[column]
        cost += 2
        if proving:
            steps[length] = instances[column]
            length += 1
        for place in range(count):
            candidates[depth + 1, place] = candidates[depth, place]
        written = np.uint32(0)
        for cell in range(2 * cells):
            ends[depth + 1, cell], whole = written, 0
            flip = ZERO if cell & 1 else ALL
            for piece in range(ends[depth, cell >> 1], ends[depth, (cell >> 1) + 1]):
                word = words[depth, piece]
                mask = masks[depth, piece] & (frames[frame, word, column] ^ flip)
                words[depth + 1, written], masks[depth + 1, written] = word, mask
                written = np.uint32(written + (mask != ZERO))
                whole += popcount(mask)
            sizes[depth + 1, cell] = whole
        ends[depth + 1, 2 * cells], frame_of[depth + 1] = written, frame
        depth, work, untested = depth + 1, work + 4 * written, True
    return REFUTED, cost, length


@kernel
def search(
    row_starts: Array,
    row_members: Array,
    column_starts: Array,
    column_holders: Array,
    column_of: Array,
    order: Array,
    spelled: int,
    worker: int,
    workers: int,
    budget: int,
    results: Array,
    chosen: Array,
    steps: Array,
    halts: Array,
    flag: Array,
) -> None:
    """At each of the worker's turns t, look for a shattered set of `len(chosen)` instances that
    has `order[t]` and otherwise only earlier ones. Stop at the first turn that is not refuted.

    `halts[0]` is a turn at which some worker stopped, so that later ones do not matter. The walks
    of the turns below `spelled` drop by steps what a local walk leaves out from the start.
    """
    size, concepts, proving = len(chosen), len(row_starts) - 1, len(steps) > 0
    quarter = 1 << size - 2
    turn_of, shared = np.empty(len(column_of), np.int64), np.empty(len(column_of), np.int64)
    for instance in range(len(column_of)):
        turn_of[instance], shared[instance] = len(order), 0
    for turn in range(len(order)):
        turn_of[order[turn]] = turn
    # A concept's bit in the first frame is valid during the turn that stamped it.
    stamp, bit_of = np.empty(concepts, np.int64), np.empty(concepts, np.int64)
    for concept in range(concepts):
        stamp[concept] = -1
    partners = np.empty(len(order) + 1, np.int64)
    length = spent = 0
    for turn in range(worker, len(order), workers):
        if flag[0] or halts[0] < turn:
            return
        first = chosen[0] = order[turn]
        holding = met = 0
        for entry in range(column_starts[column_of[first]], column_starts[column_of[first] + 1]):
            concept = column_holders[entry]
            stamp[concept], bit_of[concept] = turn, holding
            holding += 1
            for member in range(row_starts[concept], row_starts[concept + 1]):
                instance = row_members[member]
                if turn_of[instance] < turn:
                    partners[met] = instance
                    shared[instance] += 1
                    met += shared[instance] == 1
        count, bits = 0, (holding + 63) >> 6 << 6
        outside = bits
        for place in range(met):
            instance = partners[place]
            start, end = column_starts[column_of[instance]], column_starts[column_of[instance] + 1]
            both, shared[instance] = shared[instance], 0
            neither = concepts - holding - (end - start) + both
            if min(min(both, neither), min(holding, end - start) - both) >= quarter:
                partners[count] = instance
                count += 1
                for entry in range(start, end):
                    concept = column_holders[entry]
                    if stamp[concept] != turn:
                        stamp[concept], bit_of[concept] = turn, bits
                        bits += 1
        # One more bit stands for all the concepts that hold none of these instances.
        total = min(holding + bits - outside + 1, concepts)
        frames = np.empty((size, (bits >> 6) + min(1 << size - 1, total) + 1, count), np.uint64)
        for word in range((bits >> 6) + 1):
            for place in range(count):
                frames[0, word, place] = 0
        for place in range(count):
            column = column_of[partners[place]]
            for entry in range(column_starts[column], column_starts[column + 1]):
                bit = bit_of[column_holders[entry]]
                frames[0, bit >> 6, place] |= ONE << np.uint64(bit & 63)
        if proving:
            steps[length], steps[length + 1], steps[length + 2] = first, CLOSE - 2, CLOSE - 1
            length += 3 if turn < spelled else 1
        ending, cost, length = _walk(
            frames, holding, total, partners[:count], chosen,
            steps, length, budget - spent, halts, turn, flag,
        )  # fmt: skip
        spent += cost
        results[turn, COST], results[turn, STEPS_END], results[turn, ENDING] = cost, length, ending
        if ending != REFUTED:
            halts[0] = min(halts[0], turn)
            return
