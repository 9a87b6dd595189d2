"""The checker's two shortcuts for the VC dimension are sound: cutting orders, and symmetries.

Both concern shattered sets within E, the instances that the checker still considers.
"""

from verified.proofs.kernel.terms import INT, Array
from verified.proofs.lemmas import Proof, lemma, take
from verified.proofs.logic import (
    VECTOR,
    M,
    array,
    both,
    for_all,
    for_some,
    implies,
    in_range,
    member,
    n,
    variables,
    witness,
    witnesses,
)
from verified.proofs.theory import twins
from verified.proofs.theory.classes import (
    C,
    L,
    S,
    agree,
    among,
    f,
    g,
    realises,
    shatters,
    size,
    x,
    y,
)
from verified.proofs.theory.sets import i, interval, k, remove, subset
from verified.proofs.theory.sums import one_to_one, pigeonhole
from verified.proofs.theory.twins import E

(Place,) = variables("Place", Array(INT, VECTOR))
(move,) = variables("move", VECTOR)

lacks_front = for_all(
    "lacks_front",
    [f, x, i, Place, E],
    "f lacks x and everything before it in order i, which puts y at Place[i][y]",
    [y],
    implies(both(member(y, E, n), Place[i][y] <= Place[i][x]), ~M[f][y]),
    by_hand=True,
)
cut_off = for_some(
    "cut_off",
    [f, x, Place, k, E],
    "one of the k orders cuts x off from f",
    [i],
    both(in_range(i, k), lacks_front(f, x, i, Place, E)),
)
are_cutting = for_all(
    "are_cutting",
    [Place, k, E, C],
    "whatever a concept of C lacks in E, one of the k orders cuts off",
    [f, x],
    implies(both(among(f, C), member(x, E, n), ~M[f][x]), cut_off(f, x, Place, k, E)),
)
_WITHOUT_X = witness(realises(C, S, remove(S, x)))
order_of = array(
    "order_of",
    [Place, k, E, S, C],
    "for each x, the order that cuts it off from a concept that holds the rest of S",
    x,
    witness(cut_off(_WITHOUT_X, x, Place, k, E)),
)
_ORDER = order_of(Place, k, E, S, C)
_CUTTING = [are_cutting(Place, k, E, C), shatters(C, S), subset(S, E, n)]


@lemma(
    given=[*_CUTTING, member(x, S, n), member(y, S, n)],
    then=[in_range(_ORDER[x], k), implies(x != y, Place[_ORDER[x]][x] < Place[_ORDER[x]][y])],
)
def each_comes_first_somewhere() -> Proof:
    """Each instance of a shattered set comes before all the others in some order."""
    yield take(shatters(C, S), remove(S, x))
    yield take(are_cutting(Place, k, E, C), _WITHOUT_X, x)
    yield take(lacks_front(_WITHOUT_X, x, _ORDER[x], Place, E), y)


@lemma(given=[*_CUTTING, k >= 0], then=[size(S) <= k])
def cutting_orders() -> Proof:
    """A shattered set has at most one instance for each cutting order."""
    yield pigeonhole(hole=_ORDER, A=S, k=n, B=interval(0, k), t=k)
    first, second = witnesses(one_to_one(_ORDER, S, n, interval(0, k), k))
    yield each_comes_first_somewhere(x=first, y=second)
    yield each_comes_first_somewhere(x=second, y=first)


composed = array(
    "composed", [L, move], "the labelling that L gives to moved instances", x, L[move[x]]
)
is_moved = for_some(
    "is_moved",
    [f, move, E, C],
    "some concept of C labels the moved instances of E as f labels E",
    [g],
    both(among(g, C), agree(composed(M[g], move), M[f], E)),
)
keeps_traces = for_all(
    "keeps_traces",
    [move, E, C],
    "moving the instances of E turns each trace of C into a trace of C",
    [f],
    implies(among(f, C), is_moved(f, move, E, C)),
    by_hand=True,
)
_MOVED = twins.image(E, move, S)
_PERMUTES = one_to_one(move, E, n, E, n)


@lemma(given=[_PERMUTES, subset(S, E, n)], then=[size(_MOVED) == size(S)])
def moving_keeps_the_size() -> Proof:
    """A permutation takes a set to one of the same size."""
    yield twins.image_is_no_larger(twin=move, T=S)
    yield pigeonhole(hole=move, A=S, k=n, B=_MOVED, t=n)
    yield take(_PERMUTES, *witnesses(one_to_one(move, S, n, _MOVED, n)))


@lemma(
    given=[_PERMUTES, keeps_traces(move, E, C), shatters(C, S), subset(S, E, n)],
    then=[shatters(C, _MOVED), size(_MOVED) == size(S)],
)
def symmetry() -> Proof:
    """A permutation that keeps the traces takes a shattered set to one of the same size."""
    yield moving_keeps_the_size()
    labels = composed(witness(shatters(C, _MOVED)), move)
    yield take(shatters(C, S), labels)
    yield take(keeps_traces(move, E, C), witness(realises(C, S, labels)))
