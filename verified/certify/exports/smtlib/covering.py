"""Lower bounds on teaching sets and on maps: each script asks for a smaller one.

A small bound on a teaching set is left to the solver, as clauses. Solvers are poor at counting, so
any other follows the certificate's tree: in place of the rows, the script asserts a case split in
which each case is a weighted sum of rows. Whatever the splits and the weights, that is weaker than
the rows themselves, so it needs no trust.
"""

from collections.abc import Iterable, Iterator

from verified.certify.exports.documents import Claim, Document, legend, twins
from verified.certify.exports.hitting import Problem, problems
from verified.certify.exports.smtlib.terms import at_least, flags, script, some, total
from verified.checker.reading import bits
from verified.checker.table import Table

#: Up to this size a solver is quicker with clauses alone.
MAX_CLAUSAL_SIZE = 8
HINT = (
    "Every row must be at least 1. The last assertion says less: in each of some cases, only a "
    "sum of rows, with weights that are not negative, must be at least its total weight."
)


def _cases(steps: Iterable[str | dict[str, int]]) -> str:
    """A tree in pre-order, from the sum that each split tests and each leaf's weights on rows."""
    pieces: list[str] = []
    children_left: list[int] = []
    for step in steps:
        if isinstance(step, str):
            pieces.append(f"(ite (>= {step} 1)")
            children_left.append(2)
            continue
        surplus = total(f"(* {weight} (- {row} 1))" for row, weight in step.items())
        pieces.append(f"(>= {surplus} 0)")
        while children_left and children_left[-1] == 1:
            children_left.pop()
            pieces[-1] += ")"
        if children_left:
            children_left[-1] = 1
    return "(assert {})".format("\n ".join(pieces))


def _choices(names: list[str], most: int) -> list[str]:
    declared = [f"(declare-const {name} Int) (assert (<= 0 {name} 1))" for name in names]
    return [*declared, f"(assert (<= {total(names)} {most}))"]


def _row(name: str, names: Iterable[str]) -> str:
    return f"(define-fun {name} () Int {total(names)})"


def _names(instances: Iterable[int], prefix: str = "") -> list[str]:
    return [f"{prefix}x{x + 1}" for x in instances]


def _clausal(problem: Problem) -> Document:
    names = _names(range(problem.table.width))
    counter, enough = at_least(names, problem.size)
    return script(
        problem.statement,
        "hasKofN says that K or more of the first N instances are in the set.",
        "QF_UF",
        [
            *flags(names),
            *(f"(assert {some(_names(problem.row(r)))}) ; r{r + 1}" for r in problem.differences),
            *counter,
            f"(assert (not {enough}))",
        ],
        problem.comments()[1:],
    )


def _linear(problem: Problem) -> Document:
    hint = _cases(
        total(_names(problem.twins[step]))
        if isinstance(step, int)
        else {f"r{rival + 1}": weight for rival, weight in step.weights.items()}
        for step in problem.steps()
    )
    choices = _choices(_names(range(problem.table.width)), problem.size - 1)
    rows = [_row(f"r{rival + 1}", _names(problem.row(rival))) for rival in problem.differences]
    lines = [*choices, *rows, hint]
    return script(problem.statement, HINT, "QF_LIA", lines, problem.comments()[1:])


def no_smaller_sets(table: Table, claim: Claim) -> Iterator[Document]:
    for problem in problems(table, claim):
        encode = _clausal if problem.size <= MAX_CLAUSAL_SIZE else _linear
        yield encode(problem)._replace(suffix=problem.suffix)


def no_smaller_map(table: Table, claim: Claim) -> Iterator[Document]:
    if not claim["size"]:
        return
    groups = twins(table)
    pairs: dict[str, tuple[int, int]] = {}
    steps: list[str | dict[str, int]] = []
    concepts: set[int] = set()
    for step in claim["steps"]:
        if isinstance(step, list):
            # The checker's count ignores any other instance, and so may a split.
            steps.append(total(_names(groups.get(step[1], []), f"c{step[0] + 1}")))
            concepts.add(step[0])
            continue
        weights: dict[str, int] = {}
        for *ends, weight in step["pairs"]:
            first, second = sorted(ends)
            name = f"c{first + 1}c{second + 1}"
            pairs[name], weights[name] = (first, second), weights.get(name, 0) + weight
            concepts.update(ends)
        steps.append(weights)
    lines = []
    for concept in sorted(concepts):
        lines += _choices(_names(range(table.width), f"c{concept + 1}"), claim["size"] - 1)
    for name, ends in pairs.items():
        difference = sorted(bits(table.rows[ends[0]] ^ table.rows[ends[1]]))
        lines.append(_row(name, (n for c in ends for n in _names(difference, f"c{c + 1}"))))
    yield script(
        f"nctd >= {claim['size']}.",
        "cNxM is 1 if the set of the N-th concept has the M-th instance. Row cAcB counts the "
        "examples in the two sets on which those concepts differ. Pairs that the proof does not "
        f"need are left out. {HINT}",
        "QF_LIA",
        [*lines, _cases(steps)],
        legend(table),
    )
