"""Results as plain text."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import click

from verified.checker.report import describe
from verified.errors import InputError

if TYPE_CHECKING:
    from verified.analysis import Measure
    from verified.analysis.results import Result

#: The most names or plan levels that a summary lists. The JSON has them all.
SHOWN = 8


def measure_line(name: str, measure: "Measure") -> str:
    notes = ["certified" if measure.certified else "NOT checked"]
    if not measure.exact:
        notes.append("bounds only")
    return f"{describe(name, measure.lower, measure.upper)}  ({', '.join(notes)})"


def printable(name: str) -> str:
    """A user's name, with nothing in it that a terminal would act on."""
    return name if name.isprintable() else repr(name)


def listing(names: list[str], most: int = SHOWN) -> str:
    from verified.classes.names import some

    return some([*map(printable, names)], shown=most)


def examples_text(examples: Mapping[str, int]) -> str:
    signed = [f"{'-+'[label]}{instance}" for instance, label in examples.items()]
    return listing(signed, 100) or "no examples"


def taught_text(taught: Mapping[str, Any]) -> str:
    return f"{printable(taught['concept'])} by {examples_text(taught['examples'])}"


def witness_lines(measure: str, witness: Any) -> Iterator[str]:
    """`witness` is in the form of the JSON."""
    if isinstance(witness, str):
        yield witness
    elif measure in ("td", "td_min"):
        yield f"{'hardest' if measure == 'td' else 'easiest'} to teach: {taught_text(witness)}"
    elif measure == "td_avg":
        sizes = sorted(Counter(len(taught["examples"]) for taught in witness).items())
        yield "concepts by size of set: " + ", ".join(f"{n} of size {size}" for size, n in sizes)
    elif measure == "rtd":
        for number, level in enumerate(witness[:SHOWN], 1):
            yield from _sets(f"level {number}", level)
        if len(witness) > SHOWN:
            yield f"and {len(witness) - SHOWN} more levels"
    elif measure == "nctd":
        yield from _sets("without a clash", witness)
    elif measure == "vc":
        yield f"shattered: {{{listing(witness, 100)}}}"
    elif witness:
        yield f"mistake tree, level by level: {listing(witness, 15)}"


def _sets(title: str, sets: list[dict[str, Any]]) -> Iterator[str]:
    more = f"; and {len(sets) - 3} more" if len(sets) > 3 else ""
    yield f"{title}: {'; '.join(map(taught_text, sets[:3]))}{more}"


def save_certificate(path: str | None, result: "Result") -> None:
    if path is None:
        return
    if result.certificate is None:
        raise InputError(
            f"{path}: not written, because the proofs are too large to keep. "
            "Ask for fewer measures at a time."
        )
    from verified.certify import write_certificate

    write_certificate(path, result.certificate)
    click.echo(f"Wrote the certificate to {path}.", err=True)
