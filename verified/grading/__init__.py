"""From an assignment file to a filled-in gradebook.

`core/` reads and marks one answer. The modules here build the key and the handout, gather the
submissions, and write the results.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from verified.grading.batch import grade as grade
    from verified.grading.keys import Undecided as Undecided
    from verified.grading.publishing import assign as assign
    from verified.grading.single import grade_answer as grade_answer

# Loaded on first use, so that `core` can be imported without NumPy and pydantic.
_HOMES = {"Undecided": "keys", "assign": "publishing", "grade": "batch", "grade_answer": "single"}
__all__ = ["Undecided", "assign", "grade", "grade_answer"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
