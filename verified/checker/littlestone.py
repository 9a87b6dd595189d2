"""The Littlestone dimension.

A *mistake tree* is a complete binary tree with an instance at each inner node, in which some
concept agrees with every path. ldim is the greatest depth of one. A depth of d takes 2^d concepts.
"""

from typing import Any

from .bounds import Fact
from .reading import Rejected, expect, field, index, indices, items, require
from .table import Table

MAX_REMEMBERED_BITS = 2**32


def mistake_tree(table: Table, claim: dict[str, Any]) -> list[Fact]:
    """These instances, level by level, are a mistake tree (the definition; no lemma is needed)."""
    instances = indices(field(claim, "instances"), table.width, "instances")
    depth = len(instances).bit_length()
    expect(len(instances) == 2**depth - 1, "a tree of depth d has 2^d - 1 instances")
    pending = [(0, table.everyone)]
    while pending:
        table.poll()
        node, subclass = pending.pop()
        require(subclass, "no concept agrees with one of the paths")
        if node < len(instances):
            holders = subclass & table.column(instances[node])
            pending += [(2 * node + 1, subclass ^ holders), (2 * node + 2, holders)]
    return [("ldim", depth, None)]


def no_deeper_tree(table: Table, claim: dict[str, Any]) -> list[Fact]:
    """Each step bounds ldim of a subclass, using earlier steps; one must bound the whole class.

    A tree of depth d + 1 has a root whose two sides each have a tree of depth d. So ldim is at most
    d if every instance (by lemma `rule-twins`, every representative) has a side of ldim below d.
    """
    steps = items(field(claim, "steps"), "steps")
    expect(len(steps) * table.size <= MAX_REMEMBERED_BITS, "too many steps for a class this large")
    columns = [table.column(instance) for instance in table.representatives]
    known: dict[int, int] = {}
    for number, step in enumerate(steps, 1):
        table.poll()
        bound = index(field(step, "bound"), table.size.bit_length(), "bound")
        subclass = table.everyone
        for instance in indices(field(step, "positive"), table.width, "positive"):
            subclass &= table.column(instance)
        for instance in indices(field(step, "negative"), table.width, "negative"):
            subclass &= table.complement(instance)
        size, needed = subclass.bit_count(), 2**bound
        for holders in map(subclass.__and__, columns):
            if needed <= holders.bit_count() <= size - needed and (
                min(known.get(holders, bound), known.get(subclass ^ holders, bound)) >= bound
            ):
                raise Rejected(f"step {number}: an instance has no side with a smaller bound")
        known[subclass] = min(bound, known.get(subclass, bound))
    require(table.everyone in known, "no step bounds the whole class")
    return [("ldim", None, known[table.everyone])]


RULES = {"mistake-tree": mistake_tree, "no-deeper-tree": no_deeper_tree}
