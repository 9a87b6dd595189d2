"""Teaching dimension and its relatives, each with a proof that an independent checker accepts.

Names load on first use: numba, z3 and sympy take a while to import, and checking needs none.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from verified.analysis import analyze as analyze
    from verified.analysis import claim as claim
    from verified.analysis import teach as teach
    from verified.boxes.learner import fit as fit
    from verified.boxes.sample_size import pac as pac
    from verified.certify.exports import export as export
    from verified.checking import check as check
    from verified.classes import ConceptClass as ConceptClass
    from verified.counterexamples import search as search
    from verified.errors import InputError as InputError
    from verified.errors import Undecided as Undecided
    from verified.grading import assign as assign
    from verified.grading import grade as grade
    from verified.grading import grade_answer as grade_answer
    from verified.loading import load as load
    from verified.proofs import prove as prove

_HOMES = {
    "ConceptClass": "classes",
    "InputError": "errors",
    "Undecided": "errors",
    "analyze": "analysis",
    "assign": "grading",
    "check": "checking",
    "claim": "analysis",
    "export": "certify.exports",
    "fit": "boxes.learner",
    "grade": "grading",
    "grade_answer": "grading",
    "load": "loading",
    "pac": "boxes.sample_size",
    "prove": "proofs",
    "search": "counterexamples",
    "teach": "analysis",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'verified' has no attribute {name!r}")
    return getattr(import_module(f"verified.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
