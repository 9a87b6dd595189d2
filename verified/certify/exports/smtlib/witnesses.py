"""Claims that exhibit something. Each script lists the class and asks for a flaw in the exhibit.

A set of instances is a bit vector whose lowest bit is the first instance.
"""

from collections.abc import Iterable, Iterator

from verified.certify.exports.documents import Claim, Document, quoted
from verified.certify.exports.smtlib.terms import every, script, some, sort, vector
from verified.checker.table import Table, mask

CONCEPTS = "c1, c2, ... are the concepts, as bit vectors whose lowest bit is the first instance."


def _set(table: Table, instances: Iterable[int]) -> str:
    return vector(mask(instances, table.width), table.width)


def _class(table: Table, *unknowns: str) -> list[str]:
    """The concepts, some unknown vectors, and `agree`."""
    own, empty = sort(table.width), vector(0, table.width)
    lines = [
        f"(define-fun c{c + 1} () {own} {vector(row, table.width)}) ; {quoted(table.concepts[c])}"
        for c, row in enumerate(table.rows)
    ]
    body = f"(= (bvand (bvxor a b) examples) {empty})"
    lines.append(f"(define-fun agree ((a {own}) (b {own}) (examples {own})) Bool {body})")
    return lines + [f"(declare-const {name} {own})" for name in unknowns]


def teaching_sets(table: Table, claim: Claim) -> Iterator[Document]:
    sets = claim["sets"]
    is_concept = some(f"(= rival c{c + 1})" for c in range(table.size))
    flaws = (
        f"\n (and (distinct rival c{c}) (agree rival c{c} {_set(table, entry['examples'])}))"
        for entry in sets
        for c in [entry["concept"] + 1]
    )
    largest = max(len(entry["examples"]) for entry in sets)
    statement = f"These {len(sets)} teaching sets, of size at most {largest}, teach their concepts."
    if len(sets) == 1:
        name = quoted(table.concepts[sets[0]["concept"]])
        statement = f"This set of size {largest} teaches {name}."
    yield script(
        statement,
        f"{CONCEPTS} It asks for another concept that agrees with one of them on its set.",
        "QF_BV",
        [*_class(table, "rival"), f"(assert {is_concept})", f"(assert {some(flaws)})"],
    )


def teaching_plan(table: Table, claim: Claim) -> Iterator[Document]:
    lines, later = _class(table, "rival"), "false"
    flaws = []
    for entry in reversed(claim["sets"]):
        c = entry["concept"] + 1
        flaws.append(f"\n (and {later} (agree rival c{c} {_set(table, entry['examples'])}))")
        lines.append(f"(declare-const from{c} Bool)")
        lines.append(f"(assert (= from{c} (or (= rival c{c}) {later})))")
        later = f"from{c}"
    yield script(
        f"rtd <= {max(len(entry['examples']) for entry in claim['sets'])}.",
        f"{CONCEPTS} fromN says that the rival is cN or comes after it in the plan. It asks for a "
        "rival that agrees with an earlier concept on that concept's set.",
        "QF_BV",
        [*lines, f"(assert {some(flaws)})"],
    )


def no_clash_map(table: Table, claim: Claim) -> Iterator[Document]:
    own = sort(table.width)
    entries = (
        f"\n (and (= concept c{c + 1}) (= examples {_set(table, chosen)}))"
        for c, chosen in enumerate(claim["sets"])
    )
    yield script(
        f"nctd <= {max(map(len, claim['sets']))}.",
        f"{CONCEPTS} It asks for two concepts that agree on both of their sets in the map.",
        "QF_BV",
        [
            *_class(table, "first", "second", "first-set", "second-set"),
            f"(define-fun mapped ((concept {own}) (examples {own})) Bool {some(entries)})",
            "(assert (and (mapped first first-set) (mapped second second-set)))",
            "(assert (and (distinct first second) (agree first second (bvor first-set second-set))))",
        ],
    )


def _unrealised(table: Table) -> list[str]:
    misses = (f"(not (agree c{c + 1} labels asked))" for c in range(table.size))
    return [*_class(table, "labels", "asked"), f"(assert {every(misses)})"]


def shattered_set(table: Table, claim: Claim) -> Iterator[Document]:
    yield script(
        f"vc >= {len(claim['instances'])}.",
        f"{CONCEPTS} It asks for labels of the shattered set that no concept gives.",
        "QF_BV",
        [*_unrealised(table), f"(assert (= asked {_set(table, claim['instances'])}))"],
    )


def mistake_tree(table: Table, claim: Claim) -> Iterator[Document]:
    instances = claim["instances"]
    # The instances asked and the positive ones among them, on the way to each node.
    paths: list[tuple[list[int], list[int]]] = [([], [])]
    for node, x in enumerate(instances):
        asked, positive = paths[node]
        paths += [([*asked, x], positive), ([*asked, x], [*positive, x])]
    leaves = (
        f"\n (and (= asked {_set(table, asked)}) (= labels {_set(table, positive)}))"
        for asked, positive in paths[len(instances) :]
    )
    yield script(
        f"ldim >= {len(instances).bit_length()}.",
        f"{CONCEPTS} It asks for a path of the mistake tree that no concept agrees with.",
        "QF_BV",
        [*_unrealised(table), f"(assert {some(leaves)})"],
    )
