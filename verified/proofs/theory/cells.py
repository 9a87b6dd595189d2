"""The cut in the checker's walk over shattered sets is sound.

Of a shattered set S, the instances T are chosen and the rest are among the candidates U. A cell is
the concepts that label T in one way, and R has one concept for each of its traces on U.
"""

from verified.proofs.lemmas import Proof, induction_hypothesis, lemma, take
from verified.proofs.logic import (
    M,
    array,
    both,
    for_all,
    for_some,
    implies,
    member,
    n,
    when,
    witness,
)
from verified.proofs.theory.arithmetic import two_to
from verified.proofs.theory.classes import (
    C,
    L,
    R,
    S,
    T,
    U,
    a,
    agree,
    among,
    g,
    holding,
    is_class,
    number,
    realises,
    shatters,
    size,
    x,
)
from verified.proofs.theory.measures import largest_shattered, vc, vc_is_attained
from verified.proofs.theory.sets import (
    count_inhabited,
    count_split,
    count_subset,
    inhabited,
    k,
    meet,
    minus,
    remove,
    subset,
)
from verified.proofs.theory.shattering import (
    holders_shatter,
    others_shatter,
    shattering_takes_concepts,
)

has_traces = for_all(
    "has_traces",
    [R, U, L, T, C],
    "R realises the trace on U of each concept of C that labels T as L does",
    [g],
    implies(both(among(g, C), agree(M[g], L, T)), realises(R, U, M[g])),
    by_hand=True,
)
combined = array(
    "combined", [L, T, a], "the labelling that is L on T and a elsewhere", x, when(T[x], L[x], a[x])
)
_REST = minus(S, T)
_WALK = [shatters(C, S), subset(T, S, n), subset(_REST, U, n), has_traces(R, U, L, T, C)]


@lemma(given=_WALK, then=[shatters(R, _REST)])
def cell_shatters_the_rest() -> Proof:
    """The traces of any cell of the chosen instances shatter the rest of the shattered set."""
    labels = combined(L, T, witness(shatters(R, _REST)))
    yield take(shatters(C, S), labels)
    yield take(has_traces(R, U, L, T, C), witness(realises(C, S, labels)))


@lemma(given=[subset(T, S, n)], then=[size(_REST) == size(S) - size(T)])
def size_of_the_rest() -> Proof:
    """Choosing j instances of a set leaves j fewer."""
    yield count_split(A=S, B=T, k=n)
    yield from (count_subset(A=T, B=meet(S, T), k=n), count_subset(A=meet(S, T), B=T, k=n))


_SIDES = meet(R, holding(x)), minus(R, holding(x))


@lemma(
    given=_WALK,
    then=[
        number(R) >= two_to(size(S) - size(T)),
        *(
            implies(member(x, _REST, n), number(side) >= two_to(size(S) - size(T) - 1))
            for side in _SIDES
        ),
    ],
)
def cut() -> Proof:
    """With j of D shattered instances chosen, each cell has 2^(D - j) traces or more, and at least
    2^(D - j - 1) on either side of any further one."""
    yield from (cell_shatters_the_rest(), size_of_the_rest())
    yield shattering_takes_concepts(C=R, S=_REST)
    yield from (holders_shatter(C=R, S=_REST), others_shatter(C=R, S=_REST))
    yield from (shattering_takes_concepts(C=side, S=remove(_REST, x)) for side in _SIDES)


shatters_some = for_some(
    "shatters_some",
    [C, k],
    "C shatters some set of exactly k instances",
    [S],
    both(shatters(C, S), size(S) == k),
)


@lemma(given=[shatters(C, S), k >= 0, k <= size(S)], then=[shatters_some(C, k)], induction=size(S))
def smaller_sets_are_shattered() -> Proof:
    """A class that shatters a set shatters a set of each smaller size."""
    yield from (take(shatters_some(C, k), S), count_inhabited(A=S, k=n))
    smaller = remove(S, witness(inhabited(S, n)))
    yield take(shatters(C, S), witness(shatters(C, smaller)))
    yield induction_hypothesis(S=smaller)


@lemma(given=[is_class(C), k >= 0, ~shatters_some(C, k)], then=[vc(C) < k])
def one_size_is_enough() -> Proof:
    """If no set of exactly k instances is shattered, the VC dimension is below k."""
    yield from (vc_is_attained(), smaller_sets_are_shattered(S=largest_shattered(C)))
