"""td, td_min, td_avg and one concept's teaching size, each with only the work that it needs."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from verified.classes import ConceptClass
from verified.engine.task import Finding, Task
from verified.engine.teaching.answers import UNTAUGHT, Answers
from verified.engine.teaching.index import Integers
from verified.engine.teaching.search import Search, searching

LARGEST_WAVE = 8192


def waves(concepts: Integers, first: int) -> Iterator[Integers]:
    """Ever longer runs of concepts: each run gains from the last, and a stop loses only one."""
    while len(concepts):
        yield concepts[:first]
        concepts, first = concepts[first:], min(2 * first, LARGEST_WAVE)


def _upper(answers: Answers, task: Task) -> Finding:
    """The first of the answers, as an upper bound."""
    claims = answers.upper_claims() if task.prove else []
    return Finding(upper=int(answers.upper[0]), claims=claims, witness=answers[0])


def _greedy(search: Search) -> Answers:
    """Some teaching set for each concept: with no budget to keep, the search never turns back."""
    search.task.limit.status = "finding a first teaching set for each concept"
    return search.run(search.everyone, search.width, search.width)


def teaching_size(cls: ConceptClass, concept: int, task: Task) -> Iterator[Finding]:
    """By bisection, so that a stop leaves a proof. The last refutation outweighs all before it."""
    with searching(cls, task) as search:
        target, lower, upper = np.array([concept]), 0, UNTAUGHT
        budget = search.width
        while lower < upper and (found := search.run(target, budget, budget, prove=task.prove)):
            if found.upper[0] < upper:
                upper = int(found.upper[0])
                yield _upper(found, task)
            lower = max(lower, int(found.lower[0]))
            budget = (lower + upper - 1) // 2
            yield Finding(lower=lower, claims=found.lower_claims())
            task.limit.status = f"teaching size: between {lower} and {upper}"


def td(cls: ConceptClass, task: Task) -> Iterator[Finding]:
    """Only a concept whose first set is larger than td so far needs a second look."""
    with searching(cls, task) as search:
        greedy = _greedy(search)
        if len(greedy) < len(cls):
            return
        sizes, improved, lower = greedy.upper.copy(), [], 0
        order = np.argsort(-sizes, kind="stable")
        for wave in waves(order, 1):
            floor = max(lower, task.floor)
            if sizes[wave[0]] <= floor or task.limit.expired:
                break
            task.limit.status = f"td: between {lower} and {sizes.max()}"
            found = search.run(wave[sizes[wave] > floor], floor, task.ceiling)
            improved.append(found.where(found.upper < sizes[found.concepts]))
            sizes[improved[-1].concepts] = improved[-1].upper
            if found and found.lower.max() > floor:
                hardest = found.take(found.lower.argmax(0, keepdims=True))
                lower = int(hardest.lower[0])
                proof = (
                    search.run(hardest.concepts, lower - 1, lower - 1, prove=True)
                    if task.prove
                    else hardest
                )
                if proof:
                    witness = hardest[0] if hardest.upper[0] == lower else None
                    yield Finding(lower=lower, claims=proof.lower_claims(), witness=witness)
                if lower > task.ceiling:
                    return
        best = Answers.joined([greedy.where(greedy.upper == sizes), *improved])
        claims = best.upper_claims() if task.prove else []
        yield Finding(None, int(sizes.max()), claims, best[0] if len(cls) == 1 else None)


def td_min(cls: ConceptClass, task: Task) -> Iterator[Finding]:
    """Every other concept need only be shown to be no easier than the easiest so far."""
    with searching(cls, task) as search:
        greedy = _greedy(search)
        if not greedy:
            return
        order = np.argsort(greedy.upper, kind="stable")
        upper, lower, done = int(greedy.upper[order[0]]), UNTAUGHT, 0
        yield _upper(greedy.take(order[:1]), task)
        for wave in waves(greedy.concepts[order], 16):
            if upper <= task.floor:
                return
            task.limit.status = f"td_min: at most {upper}; {done} of {len(cls)} concepts done"
            found = search.run(wave, task.floor, min(upper - 1, task.ceiling), prove=task.prove)
            if not found:
                return
            if found.upper.min() < upper:
                upper = int(found.upper.min())
                yield _upper(found.take(found.upper.argmin(0, keepdims=True)), task)
            done, lower = done + len(found), min(lower, int(found.lower.min()))
            if upper > task.floor:
                yield Finding(lower if done == len(cls) else None, claims=found.lower_claims())


def td_avg(cls: ConceptClass, task: Task) -> Iterator[Finding]:
    """Every concept's minimum teaching set. The witness lists them all."""
    with searching(cls, task) as search:
        parts: list[Answers] = []
        done = total = 0
        for wave in waves(search.everyone, 64 if task.prove else LARGEST_WAVE):
            task.limit.status = f"minimum teaching sets: {done} of {len(cls)} concepts done"
            found = search.run(wave, 0, search.width, prove=task.prove)
            parts.append(found.without_proofs())
            done, total = done + len(found), total + int(found.upper.sum())
            rest = len(cls) - done
            yield Finding(
                Fraction(total + rest * min(1, len(cls) - 1), len(cls)),
                Fraction(total + rest * min(len(cls.instances), len(cls) - 1), len(cls)),
                found.upper_claims() + found.lower_claims() if task.prove else [],
                None if rest else Answers.joined(parts),
            )
            if task.limit.expired:
                return


def extreme(measure: str, profile: Answers) -> Finding:
    """td or td_min, read off the witness of td_avg, whose claims prove them too."""
    witness = profile[int(profile.upper.argmax() if measure == "td" else profile.upper.argmin())]
    return Finding(len(witness.instances), len(witness.instances), witness=witness)
