"""VIPR 1.0: the least number of instances that meets every row is at least the claimed size.

The proof assumes a smaller set and follows the tree. VIPR can split on any integer sum, so a split
on a representative becomes one on the sum of its twins, and the problem keeps every instance.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from verified.certify.exports.documents import Document, commented, text
from verified.certify.exports.hitting import Leaf, Problem


@dataclass
class _Split:
    """An open split, with the indices of its constraints as they are derived."""

    instance: int
    taken: int
    taken_refuted: int | None = None
    banned: int | None = None


def _sum(instances: Iterable[int]) -> str:
    terms = [f"{x} 1" for x in instances]
    return " ".join([str(len(terms)), *terms])


def document(problem: Problem) -> Document:
    width, size = problem.table.width, problem.size
    # Constraint x is the lower bound of variable x.
    constraints = [f"low{x + 1} G 0 {_sum([x])}" for x in range(width)]
    constraints += [f"high{x + 1} L 1 {_sum([x])}" for x in range(width)]
    rows = {rival: 2 * width + place for place, rival in enumerate(problem.differences)}
    constraints += [f"r{rival + 1} G 1 {_sum(problem.row(rival))}" for rival in rows]
    derived: list[str] = []

    def derive(constraint: str, reason: str) -> int:
        index = len(constraints) + len(derived)
        derived.append(f"d{index} {constraint} {{ {reason} }} -1")
        return index

    def absurdity(leaf: Leaf) -> int:
        """The weighted rows less capacity × the budget, with every variable cancelled exactly."""
        factors = {rows[rival]: weight for rival, weight in leaf.weights.items()}
        factors[smaller] = -leaf.capacity
        spare = {x: leaf.capacity - leaf.loads.get(x, 0) for x in range(width)}
        for split in path:
            assumption = split.taken if split.banned is None else split.banned
            if split.banned is None or spare[split.instance] < 0:
                factors[assumption] = spare[split.instance]
                spare.update(dict.fromkeys(problem.twins[split.instance], 0))
        terms = [f"{index} {factor}" for index, factor in (factors | spare).items() if factor]
        return derive("G 1 0", f"lin {len(terms)} {' '.join(terms)}")

    smaller = refuted = derive(f"L {size - 1} OBJ", "asm")
    path: list[_Split] = []
    for step in problem.steps():
        if isinstance(step, int):
            path.append(_Split(step, derive(f"G 1 {_sum(problem.twins[step])}", "asm")))
            continue
        refuted = absurdity(step)
        while path and path[-1].banned is not None:
            split = path.pop()
            sides = f"{refuted} {split.banned} {split.taken_refuted} {split.taken}"
            refuted = derive("G 1 0", f"uns {sides}")
        if path:
            path[-1].taken_refuted = refuted
            path[-1].banned = derive(f"L 0 {_sum(problem.twins[path[-1].instance])}", "asm")
    enough = derive(f"G {size} OBJ", "asm")
    derive(f"G {size} OBJ", f"uns {refuted} {smaller} {enough} {enough}")

    head = [
        "VER 1.0",
        f"VAR {width}",
        " ".join(f"x{x + 1}" for x in range(width)),
        f"INT {width}",
        " ".join(map(str, range(width))),
        "OBJ min",
        _sum(range(width)),
        f"CON {len(constraints)} {2 * width}",
    ]
    goal = [f"RTP range {size} inf", "SOL 0", f"DER {len(derived)}"]
    whole = text(commented("%", problem.comments()), head, constraints, goal, derived)
    return Document(problem.statement, {".vipr": whole}, problem.suffix)
