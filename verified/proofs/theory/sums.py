"""Weighted sums, the union bound and the pigeonhole principle."""

from verified.proofs.kernel.terms import INT, Array
from verified.proofs.lemmas import Proof, induction_hypothesis, lemma, take
from verified.proofs.logic import (
    SET,
    VECTOR,
    array,
    both,
    for_all,
    for_some,
    implies,
    in_range,
    member,
    recursion,
    variables,
    when,
    witness,
    witnesses,
)
from verified.proofs.theory.arithmetic import t, z
from verified.proofs.theory.sets import (
    A,
    B,
    count,
    e,
    i,
    inhabited,
    j,
    k,
    meet,
    minus,
    remove,
    subset,
)

w, cap, hole = variables("w cap hole", VECTOR)
(F,) = variables("F", Array(INT, SET))
(R,) = variables("R", SET)

total = recursion(
    "total",
    [w, A, k],
    "the sum of the weights w of the members of A below k",
    base=0,
    step=lambda before: before(w, A) + when(A[k - 1], w[k - 1], 0),
)
natural = for_all(
    "natural", [w, k], "no weight below k is negative", [e], implies(in_range(e, k), w[e] >= 0)
)
at_most = for_all(
    "at_most",
    [w, A, k, t],
    "no member of A below k weighs more than t",
    [e],
    implies(member(e, A, k), w[e] <= t),
)


@lemma(given=[~inhabited(A, k)], then=[total(w, A, k) == 0], induction=k)
def total_of_nothing() -> None:
    """The empty set weighs nothing."""


@lemma(then=[total(w, A, k) == total(w, meet(A, B), k) + total(w, minus(A, B), k)], induction=k)
def total_split() -> None:
    """A set weighs as much as its part inside another set and its part outside."""


@lemma(given=[natural(w, k), subset(A, B, k)], then=[total(w, A, k) <= total(w, B, k)], induction=k)
def total_subset() -> None:
    """A subset weighs no more."""


@lemma(given=[at_most(w, A, k, t)], then=[total(w, A, k) <= count(A, k) * t], induction=k)
def total_at_most() -> None:
    """A set weighs at most its count times its largest weight."""


reached = for_some(
    "reached",
    [e, F, B, j],
    "e is in F[i] for some i of B below j",
    [i],
    both(member(i, B, j), F[i][e]),
)
covers = for_all(
    "covers",
    [F, B, j, A, k],
    "the sets F[i], for i in B below j, cover A below k",
    [e],
    implies(member(e, A, k), reached(e, F, B, j)),
)
capped = for_all(
    "capped",
    [w, F, B, j, A, k, cap],
    "for each i of B below j, the members of A in F[i] weigh at most cap[i]",
    [i],
    implies(member(i, B, j), total(w, meet(A, F[i]), k) <= cap[i]),
)


@lemma(
    given=[natural(w, k), subset(A, R, k)],
    then=[total(w, meet(A, B), k) <= total(w, meet(R, B), k)],
)
def total_within() -> Proof:
    """Within any set, a subset weighs no more."""
    yield total_subset(A=meet(A, B), B=meet(R, B))


@lemma(
    given=[natural(w, k), covers(F, B, j, A, k), capped(w, F, B, j, A, k, cap)],
    then=[total(w, A, k) <= total(cap, B, j)],
    induction=j,
)
def union_bound() -> Proof:
    """A set that is covered by parts weighs at most the sum of bounds on the parts."""
    yield total_of_nothing()
    # If the last part is in use, set aside what it covers; the other parts cover the rest.
    rest = minus(A, F[j - 1])
    yield total_split(B=F[j - 1])
    yield induction_hypothesis(A=rest, j=j - 1)
    yield total_within(A=rest, R=A, B=F[witness(capped(w, F, B, j - 1, rest, k, cap))])


loads = array(
    "loads", [w, F, A, k], "for each i, the weight of A in F[i]", i, total(w, meet(A, F[i]), k)
)


@lemma(
    given=[
        natural(w, k),
        covers(F, B, j, A, k),
        at_most(loads(w, F, A, k), B, j, t),
        t >= 0,
        count(B, j) <= z,
    ],
    then=[total(w, A, k) <= z * t],
)
def few_light_parts() -> Proof:
    """A set that is covered by at most z parts, each of weight at most t, weighs at most z·t."""
    yield union_bound(cap=loads(w, F, A, k))
    yield total_at_most(w=loads(w, F, A, k), A=B, k=j)


one_to_one = for_all(
    "one_to_one",
    [hole, A, k, B, t],
    "the members of A below k go to different members of B below t",
    [i, j],
    implies(
        both(member(i, A, k), member(j, A, k)),
        both(member(hole[i], B, t), implies(i != j, hole[i] != hole[j])),
    ),
)


@lemma(given=[one_to_one(hole, A, k, B, t)], then=[count(A, k) <= count(B, t)], induction=k)
def pigeonhole() -> Proof:
    """There are as many holes as pigeons, if no two pigeons share one."""
    # The last pigeon, if there is one, takes its hole away from the others.
    free = remove(B, when(A[k - 1], hole[k - 1], -1))
    first, second = witnesses(one_to_one(hole, A, k - 1, free, t))
    for pair in ((k - 1, k - 1), (first, second), (first, k - 1)):
        yield take(one_to_one(hole, A, k, B, t), *pair)
    yield induction_hypothesis(B=free, k=k - 1)
