"""The theorems of the lecture notes, proved for all sizes, and their errors, refuted.

`kernel/` is trusted, `theory/` is the mathematics, and `catalogue.py` lists the statements.
`prove` loads on first use, so that `bounds` can be imported without z3.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from verified.proofs.proving import prove as prove


def __getattr__(name: str) -> Any:
    if name != "prove":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from verified.proofs.proving import prove

    return prove
