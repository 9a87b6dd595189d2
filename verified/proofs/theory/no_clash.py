"""The checker's trees, which show that every map with small sets has a clash, are sound.

A map P gives each concept a set of instances. At a node, concept f has the instances `Taken[f]`,
and may add those in `Allowed[f]`. A weighted pair e is the concepts `one[e]` and `other[e]`.
"""

from verified.proofs.kernel.terms import BOOL, INT, Array
from verified.proofs.lemmas import Proof, lemma, take
from verified.proofs.logic import (
    SET,
    VECTOR,
    M,
    array,
    both,
    either,
    for_all,
    implies,
    m,
    member,
    n,
    variables,
    when,
    witness,
)
from verified.proofs.theory.classes import C, P, agree, among, clash_free, f, g, size, x, y
from verified.proofs.theory.sets import (
    A,
    count_split,
    count_subset,
    e,
    j,
    k,
    meet,
    minus,
    subset,
    union,
)
from verified.proofs.theory.sums import (
    at_most,
    capped,
    covers,
    few_light_parts,
    loads,
    natural,
    reached,
    total,
    total_within,
    union_bound,
    w,
)

Taken, Allowed = variables("Taken Allowed", Array(INT, SET))
one, other, heaviest = variables("one other heaviest", VECTOR)
(mark,) = variables("mark", BOOL)

respects = for_all(
    "respects",
    [P, Taken, Allowed, k, C],
    "each set has its taken instances, otherwise only allowed ones, and at most k in all",
    [f],
    implies(
        among(f, C),
        both(
            subset(Taken[f], P[f], n), subset(minus(P[f], Taken[f]), Allowed[f], n), size(P[f]) <= k
        ),
    ),
)
no_map = for_all(
    "no_map",
    [Taken, Allowed, k, C],
    "every map that respects the node has a clash",
    [P],
    implies(respects(P, Taken, Allowed, k, C), ~clash_free(P, C)),
)
marked_row = array(
    "marked_row",
    [P, f, x, mark, g],
    "row g of marked(P, f, x, mark)",
    y,
    when(both(g == f, y == x), mark, P[g][y]),
)
marked = array(
    "marked",
    [P, f, x, mark],
    "the sets P, with x put into or left out of the set of f",
    g,
    marked_row(P, f, x, mark, g),
)
_NODE = no_map(Taken, Allowed, k, C)
_TAKING = no_map(marked(Taken, f, x, True), marked(Allowed, f, x, False), k, C)
_BANNING = no_map(Taken, marked(Allowed, f, x, False), k, C)


@lemma(given=[_TAKING, _BANNING], then=[_NODE])
def map_branch() -> Proof:
    """A node holds if it does with an instance taken for one concept, and with it banned."""
    yield from (take(_TAKING, witness(_NODE)), take(_BANNING, witness(_NODE)))


open_pairs = for_all(
    "open_pairs",
    [A, j, one, other, Taken, C],
    "each pair in A is two concepts of C that their taken instances do not tell apart",
    [e],
    implies(
        member(e, A, j),
        both(
            among(one[e], C),
            among(other[e], C),
            one[e] != other[e],
            agree(M[one[e]], M[other[e]], union(Taken[one[e]], Taken[other[e]])),
        ),
    ),
)
split_at = array(
    "split_at",
    [one, other, f, x],
    "the pairs with f in them that differ at x",
    e,
    both(either(one[e] == f, other[e] == f), M[one[e]][x] != M[other[e]][x]),
)
splits = array(
    "splits",
    [one, other, f],
    "for each instance, the pairs with f in them that differ there",
    x,
    split_at(one, other, f, x),
)
_FURTHER = minus(P[f], Taken[f])
settled_by = array(
    "settled_by",
    [one, other, P, Taken, f],
    "the pairs that the further instances of f tell apart",
    e,
    reached(e, splits(one, other, f), _FURTHER, n),
)
settled = array(
    "settled",
    [one, other, P, Taken],
    "for each concept, the pairs that its further instances tell apart",
    f,
    settled_by(one, other, P, Taken, f),
)
bounds_loads = for_all(
    "bounds_loads",
    [heaviest, w, A, j, one, other, Allowed, C],
    "no load of a concept f on an instance that it is allowed is above heaviest[f]",
    [f],
    implies(
        among(f, C),
        both(
            heaviest[f] >= 0,
            at_most(loads(w, splits(one, other, f), A, j), Allowed[f], n, heaviest[f]),
        ),
    ),
)
capacity = array(
    "capacity",
    [heaviest, Taken, k],
    "for each concept, the room left in its set times its largest load",
    f,
    (k - size(Taken[f])) * heaviest[f],
)
_SETTLED = settled(one, other, P, Taken)
_OPEN = open_pairs(A, j, one, other, Taken, C)
_LOADS = [natural(w, j), bounds_loads(heaviest, w, A, j, one, other, Allowed, C)]


@lemma(given=[_OPEN, clash_free(P, C)], then=[covers(_SETTLED, C, m, A, j)])
def open_pairs_are_settled() -> Proof:
    """Without a clash, each open pair differs on a further instance of one of its concepts."""
    pair = witness(covers(_SETTLED, C, m, A, j))
    ends = one[pair], other[pair]
    yield take(clash_free(P, C), *ends)
    instance = witness(agree(M[ends[0]], M[ends[1]], union(P[ends[0]], P[ends[1]])))
    for end in ends:
        yield take(reached(pair, _SETTLED, C, m), end)
        yield take(reached(pair, splits(one, other, end), minus(P[end], Taken[end]), n), instance)


@lemma(
    given=[respects(P, Taken, Allowed, k, C), among(f, C)],
    then=[size(_FURTHER) <= k - size(Taken[f])],
)
def room_left() -> Proof:
    """A concept adds at most k instances, less those that it has taken."""
    yield count_split(A=P[f], B=Taken[f], k=n)
    yield count_subset(A=Taken[f], B=meet(P[f], Taken[f]), k=n)


@lemma(
    given=[*_LOADS, respects(P, Taken, Allowed, k, C), among(f, C)],
    then=[total(w, meet(A, _SETTLED[f]), j) <= capacity(heaviest, Taken, k)[f]],
)
def concept_settles_its_capacity() -> Proof:
    """The pairs that one concept settles weigh at most its capacity."""
    own, parts = meet(A, _SETTLED[f]), splits(one, other, f)
    yield room_left()
    yield few_light_parts(F=parts, B=_FURTHER, j=n, A=own, k=j, t=heaviest[f], z=k - size(Taken[f]))
    heavy = witness(at_most(loads(w, parts, own, j), _FURTHER, n, heaviest[f]))
    yield total_within(A=own, R=A, B=parts[heavy], k=j)


@lemma(
    given=[_OPEN, *_LOADS, total(w, A, j) > total(capacity(heaviest, Taken, k), C, m)], then=[_NODE]
)
def weighted_count() -> Proof:
    """A node holds if open pairs weigh more than the capacities of all the concepts together."""
    sets = witness(_NODE)
    parts, caps = settled(one, other, sets, Taken), capacity(heaviest, Taken, k)
    yield open_pairs_are_settled(P=sets)
    yield concept_settles_its_capacity(P=sets, f=witness(capped(w, parts, C, m, A, j, caps)))
    yield union_bound(F=parts, B=C, j=m, k=j, cap=caps)
