"""The claims about teaching sets, and about teaching recursively."""

from typing import Any

from .bounds import Fact
from .hitting import check_tree
from .reading import Rejected, field, index, indices, items, require
from .table import Table


def _check_set(table: Table, entry: Any, among: int) -> tuple[int, int]:
    """A concept, and the size of a set that tells it from all others `among` these concepts."""
    table.poll()
    concept = index(field(entry, "concept"), table.size, "concept")
    examples = indices(field(entry, "examples"), table.width, "examples")
    row, counts = table.rows[concept], []
    for instance in examples:
        among &= table.column(instance) if row >> instance & 1 else table.complement(instance)
        if "rivals_left" in entry:
            counts.append(among.bit_count() - 1)
    if among != 1 << concept:
        raise Rejected(f"the examples do not single out concept {table.concepts[concept]!r}")
    if "rivals_left" in entry:
        stated = indices(entry["rivals_left"], table.size, "rivals_left")
        require(stated == counts, f"the rivals left for {table.concepts[concept]!r} are {counts}")
    return concept, len(examples)


def teaching_sets(table: Table, claim: dict[str, Any]) -> list[Fact]:
    """Each of these concepts is the only one that agrees with its examples."""
    sets = items(field(claim, "sets"), "sets")
    checked = (_check_set(table, entry, table.everyone) for entry in sets)
    return [(concept, None, size) for concept, size in checked]


def no_smaller_sets(table: Table, claim: dict[str, Any]) -> list[Fact]:
    """None of these concepts has a teaching set below the size that its tree states."""
    checked = (check_tree(table, tree) for tree in items(field(claim, "trees"), "trees"))
    return [(concept, size, None) for concept, size in checked]


def teaching_plan(table: Table, claim: dict[str, Any]) -> list[Fact]:
    """Each concept is taught against the later ones (theorem `recursive-teaching`)."""
    remaining, order = table.everyone, 0
    for entry in items(field(claim, "sets"), "sets"):
        concept, size = _check_set(table, entry, remaining)
        remaining ^= 1 << concept
        order = max(order, size)
    require(remaining == 0, "the plan leaves out a concept")
    return [("rtd", None, order)]


def hard_subclass(table: Table, claim: dict[str, Any]) -> list[Fact]:
    """rtd is at least td_min of any subclass (theorem `recursive-teaching`).

    The subclass is the concepts that have a tree here, so none of it can go without one.
    """
    trees = items(field(claim, "trees"), "trees")
    subclass = {index(field(tree, "concept"), table.size, "concept") for tree in trees}
    require(subclass, "the subclass is empty")
    return [("rtd", min(check_tree(table, tree, subclass)[1] for tree in trees), None)]


RULES = {
    "teaching-sets": teaching_sets,
    "no-smaller-sets": no_smaller_sets,
    "teaching-plan": teaching_plan,
    "hard-subclass": hard_subclass,
}
