"""Deep teaching sets: local search finds one, and branching on a linear programme proves it."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from verified.classes.sparse import Rows
from verified.engine.task import OutOfReach
from verified.engine.teaching.answers import Answers, split
from verified.engine.teaching.deep.bounded import Proof, new_state, refute
from verified.engine.teaching.deep.cover import minimal_cover
from verified.engine.teaching.deep.local import local_search
from verified.engine.teaching.tree import FOUND, FULL, MAX_TREE, STOPPED

if TYPE_CHECKING:
    from verified.engine.teaching.search import Question


def answer_deep(question: "Question", concept: int, flag: NDArray[np.uint8]) -> list[Answers]:
    """The answer for one concept, or none if the flag is raised first."""
    rivals, cover = minimal_cover(question.index, question.alive, concept)
    best, lower = np.flatnonzero(local_search(cover, flag)), 0
    room = MAX_TREE * question.prove
    steps, listed, weights = np.empty((3, room), np.int32)
    proof = Proof(steps, listed, weights, np.zeros(2, np.int64))
    while len(best) > question.floor and not lower:
        budget, state = min(len(best) - 1, question.ceiling), new_state(cover)
        proof.ends[:] = 0
        outcome = refute(cover, state, budget, proof, flag)
        if outcome == STOPPED:
            return []
        if outcome == FULL:
            raise OutOfReach(f"the proof for one concept would list over {MAX_TREE:,} rivals")
        if outcome == FOUND:
            best = np.flatnonzero(state.taken)
        else:
            lower = budget + 1
    if not lower:
        proof.ends[:] = 0
    tree = {
        "concept": concept,
        "size": lower,
        "steps": _steps(proof, question.index.instances, rivals),
    }
    return [
        Answers(
            np.array([concept]),
            np.array([lower]),
            np.array([len(best)]),
            Rows.of_lists([question.index.instances[best].tolist()]),
            Rows.of_lists([rivals.tolist()]),
            [tree] if question.prove else [],
        )
    ]


def _steps(proof: Proof, instances: NDArray[Any], rivals: NDArray[Any]) -> list[Any]:
    codes, used = proof.steps[: proof.ends[0]], proof.ends[1]
    ends = np.cumsum(np.concatenate(([0], -codes[codes < 0])))
    # As objects, so that a rival named in a million packings is still one Python integer.
    listed = split(rivals.astype(object)[proof.rivals[:used]].tolist(), ends)
    weights = split(proof.weights[:used].tolist(), ends)
    packings = (
        {"rivals": own, "weights": heavy} for own, heavy in zip(listed, weights, strict=True)
    )
    return [int(instances[code]) if code >= 0 else next(packings) for code in codes.tolist()]
