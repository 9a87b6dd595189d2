"""The checker's trees, which show that a concept has no small teaching set, are sound.

A node has the instances `taken`, those still `allowed`, and a `budget`; the others are banned.
"""

from verified.proofs.lemmas import Proof, lemma, take
from verified.proofs.logic import (
    SET,
    M,
    array,
    both,
    for_all,
    for_some,
    implies,
    m,
    n,
    variables,
    witness,
)
from verified.proofs.theory.arithmetic import t
from verified.proofs.theory.classes import C, R, U, agree, among, f, g, size, teaches, x
from verified.proofs.theory.sets import insert, remove, subset, union
from verified.proofs.theory.sums import (
    at_most,
    covers,
    few_light_parts,
    loads,
    natural,
    reached,
    total,
    w,
)
from verified.proofs.theory.upper_bounds import rivals

taken, allowed = variables("taken allowed", SET)
(budget,) = variables("budget")

_WITHIN_BUDGET = both(subset(U, allowed, n), size(U) <= budget)
no_set = for_all(
    "no_set",
    [taken, allowed, budget, f, C],
    "no teaching set for f consists of the taken instances and at most `budget` allowed ones",
    [U],
    implies(_WITHIN_BUDGET, ~teaches(union(taken, U), f, C)),
)
_NODE = no_set(taken, allowed, budget, f, C)
_TAKING = no_set(insert(taken, x), remove(allowed, x), budget - 1, f, C)
_BANNING = no_set(taken, remove(allowed, x), budget, f, C)
#: The further instances of a teaching set that the node denies, were there one.
_FURTHER = witness(_NODE)
_LIVE = subset(R, rivals(taken, f, C), m)


@lemma(given=[_TAKING, _BANNING], then=[_NODE])
def branch() -> Proof:
    """A node holds if it does with one instance taken, for one less, and with that one banned."""
    yield take(_TAKING, remove(_FURTHER, x))
    yield take(_BANNING, _FURTHER)


ruled_out = array(
    "ruled_out", [f, x], "the concepts that differ from f at x", g, M[g][x] != M[f][x]
)
differences = array(
    "differences", [f], "for each instance, the rivals of f that it rules out", x, ruled_out(f, x)
)


@lemma(given=[_LIVE, teaches(union(taken, U), f, C)], then=[covers(differences(f), U, n, R, m)])
def live_rivals_are_ruled_out() -> Proof:
    """The further instances of a teaching set rule out every live rival."""
    rival = witness(covers(differences(f), U, n, R, m))
    yield take(
        reached(rival, differences(f), U, n), witness(agree(M[rival], M[f], union(taken, U)))
    )


@lemma(
    given=[
        _LIVE,
        natural(w, m),
        t >= 0,
        at_most(loads(w, differences(f), R, m), allowed, n, t),
        total(w, R, m) > budget * t,
    ],
    then=[_NODE],
)
def packing() -> Proof:
    """A node holds if live rivals weigh more than its budget times the largest allowed load."""
    yield live_rivals_are_ruled_out(U=_FURTHER)
    yield few_light_parts(F=differences(f), B=_FURTHER, j=n, A=R, k=m, z=budget)


leaves_one = for_some(
    "leaves_one",
    [U, R, f],
    "some concept of R agrees with f on U",
    [g],
    both(among(g, R), agree(M[g], M[f], U)),
)
exhausted = for_all(
    "exhausted",
    [R, allowed, budget, f],
    "every set of at most `budget` allowed instances leaves a concept of R",
    [U],
    implies(_WITHIN_BUDGET, leaves_one(U, R, f)),
)


@lemma(given=[_LIVE, exhausted(R, allowed, budget, f)], then=[_NODE])
def exhaust() -> Proof:
    """A node holds if no set within its budget rules out all the listed live rivals."""
    yield take(exhausted(R, allowed, budget, f), _FURTHER)
