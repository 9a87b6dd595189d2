"""The checker may leave out instances that are constant, or that split the class as another does.

E is the set of representatives, and `twin[x]` is the one for x. It is outside E if x is constant.
"""

from verified.proofs.kernel.terms import Term
from verified.proofs.lemmas import Proof, lemma, take
from verified.proofs.logic import (
    SET,
    VECTOR,
    M,
    array,
    both,
    for_all,
    for_some,
    implies,
    in_range,
    m,
    member,
    n,
    variables,
    witness,
    witnesses,
)
from verified.proofs.theory.classes import (
    C,
    D,
    L,
    P,
    S,
    T,
    agree,
    among,
    clash_free,
    f,
    g,
    is_class,
    realises,
    shatters,
    size,
    teaches,
    x,
    y,
)
from verified.proofs.theory.measures import minimum_set, teaching_size, teaching_size_is_attained
from verified.proofs.theory.sets import EMPTY, insert, k, subset, union
from verified.proofs.theory.sums import one_to_one, pigeonhole
from verified.proofs.theory.trees import no_set

(E,) = variables("E", SET)
(twin,) = variables("twin", VECTOR)

represents = for_all(
    "represents",
    [E, twin, C],
    "two concepts of C differ at x exactly when twin[x] is in E and they differ there",
    [f, g, x],
    implies(
        both(among(f, C), among(g, C), in_range(x, n)),
        (M[f][x] != M[g][x]) == both(member(twin[x], E, n), M[f][twin[x]] != M[g][twin[x]]),
    ),
)
stands_in = for_some(
    "stands_in",
    [y, twin, T],
    "y is the twin of an instance in T",
    [x],
    both(member(x, T, n), twin[x] == y),
)
image = array(
    "image",
    [E, twin, T],
    "T with twins replaced and constants dropped",
    y,
    both(E[y], stands_in(y, twin, T)),
)
origin = array(
    "origin",
    [twin, T],
    "for each twin, an instance of T that has it",
    y,
    witness(stands_in(y, twin, T)),
)
_TWINS = represents(E, twin, C)


def _image(instances: Term) -> Term:
    return image(E, twin, instances)


@lemma(then=[size(_image(T)) <= size(T)])
def image_is_no_larger() -> Proof:
    """Replacing instances by their twins makes no set larger."""
    yield pigeonhole(hole=origin(twin, T), A=_image(T), k=n, B=T, t=n)


@lemma(
    given=[_TWINS, among(f, C), among(g, C), ~agree(M[g], M[f], T)],
    then=[~agree(M[g], M[f], _image(T))],
)
def twins_tell_apart() -> Proof:
    """Two concepts that differ on a set also differ on its twins."""
    instance = witness(agree(M[g], M[f], T))
    yield take(_TWINS, f, g, instance)
    yield take(agree(M[g], M[f], _image(T)), twin[instance])


@lemma(
    given=[_TWINS, subset(D, C, m), is_class(D), among(f, D), no_set(EMPTY, E, k - 1, f, D)],
    then=[teaching_size(f, D) >= k],
)
def twins_teach() -> Proof:
    """If no k - 1 representatives teach a concept in a subclass, then no k - 1 instances do."""
    best = minimum_set(f, D)
    yield from (teaching_size_is_attained(C=D), image_is_no_larger(T=best))
    yield take(no_set(EMPTY, E, k - 1, f, D), _image(best))
    yield twins_tell_apart(T=best, g=witness(teaches(union(EMPTY, _image(best)), f, D)))


images = array("images", [E, twin, P], "the map P with twins replaced", f, _image(P[f]))


@lemma(given=[_TWINS, clash_free(P, C)], then=[clash_free(images(E, twin, P), C)])
def twins_do_not_clash() -> Proof:
    """A map without a clash keeps that property when instances are replaced by their twins."""
    first, second = witnesses(clash_free(images(E, twin, P), C))
    yield take(clash_free(P, C), first, second)
    instance = witness(agree(M[first], M[second], union(P[first], P[second])))
    yield take(_TWINS, first, second, instance)


pulled_back = array(
    "pulled_back",
    [twin, L, f],
    "the labelling that differs from f wherever L does at the twin",
    x,
    (L[twin[x]] == M[f][twin[x]]) == M[f][x],
)


@lemma(given=[_TWINS, shatters(C, S)], then=[one_to_one(twin, S, n, _image(S), n)])
def shattered_sets_have_no_twins() -> Proof:
    """No instance of a shattered set is constant, and no two of them have the same twin."""
    first, second = witnesses(one_to_one(twin, S, n, _image(S), n))
    labellings = EMPTY, insert(EMPTY, first)
    yield from (take(shatters(C, S), labels) for labels in labellings)
    concepts = [witness(realises(C, S, labels)) for labels in labellings]
    yield from (take(_TWINS, *concepts, instance) for instance in (first, second))


@lemma(
    given=[_TWINS, among(f, C), shatters(C, S)],
    then=[shatters(C, _image(S)), size(_image(S)) == size(S)],
)
def twins_shatter() -> Proof:
    """The twins of a shattered set are a shattered set of the same size."""
    yield from (shattered_sets_have_no_twins(), image_is_no_larger(T=S))
    yield pigeonhole(hole=twin, A=S, k=n, B=_image(S), t=n)
    labels = witness(shatters(C, _image(S)))
    yield take(shatters(C, S), pulled_back(twin, labels, f))
    concept = witness(realises(C, S, pulled_back(twin, labels, f)))
    instance = witness(stands_in(witness(agree(M[concept], labels, _image(S))), twin, S))
    yield take(_TWINS, f, concept, instance)
