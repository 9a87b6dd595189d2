"""`verified search`."""

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any

import click

from verified.cli._common import (
    OUTPUT_FILE,
    Exit,
    certificate_option,
    echo_json,
    guard_outputs,
    jobs_option,
    json_option,
    scheduler_option,
    stoppable,
)

if TYPE_CHECKING:
    from verified.counterexamples.result import Example, Search

SHOWN_CONCEPTS, SHOWN_INSTANCES = 128, 96
_EXITS = {"counterexample": Exit.REFUTED, "none": Exit.OK, "undecided": Exit.UNDECIDED}
_SAMPLED = {
    "families": "named families and products",
    "orbits": "SAT over the orbits of groups",
    "random": "random classes",
}


@click.command("search")
@click.argument("statement")
@click.option(
    "--max-instances", type=click.IntRange(min=1), metavar="N", help="Look no further than this."
)
@click.option(
    "--time-limit",
    type=click.FloatRange(min=0),
    metavar="SECONDS",
    help="Stop after this long: 120 unless given, and inf for never.",
)
@click.option("--seed", type=int, default=0, metavar="N", help="The same seed repeats a search.")
@click.option("--families/--no-families", default=True, help="Try the named families.")
@certificate_option
@click.option("--save", type=OUTPUT_FILE, help="Write the counterexample: .csv .tsv .json .tex.")
@click.option(
    "--export",
    type=click.Path(file_okay=False),
    help="Write the SAT refutations to this folder, as CNF with DRAT proofs.",
)
@click.option("--checkpoint", type=OUTPUT_FILE, help="Keep the work here, and resume from it.")
@jobs_option
@scheduler_option
@json_option
def command(
    statement: str,
    certificate: str | None,
    save: str | None,
    export: str | None,
    as_json: bool,
    **options: Any,
) -> Exit:
    """Find the smallest class that breaks a statement, or say what was ruled out.

    \b
    Examples:
      verified search "rtd <= vc" --save smallest.csv
      verified search "vc = 2 implies rtd <= 3" --max-instances 7
    """
    from verified.classes.writing import output_form
    from verified.counterexamples import search

    if outputs := list(filter(None, (options["checkpoint"], certificate, save, export))):
        guard_outputs(*outputs)
    if save:
        output_form(save)
    with stoppable():
        result = search(statement, **options)
    # The answer is shown first, so that a file that cannot be written does not lose it.
    if as_json:
        echo_json(result.to_json())
    else:
        click.echo("\n".join(_lines(result)))
    _write(result, certificate, save, export)
    return _EXITS[result.verdict]


def _write(result: "Search", certificate: str | None, save: str | None, export: str | None) -> None:
    from verified.certify import write_certificate
    from verified.classes import write_class
    from verified.limits import interrupted

    if certificate and result.certificate:
        write_certificate(certificate, result.certificate)
    elif certificate:
        click.echo(f"{certificate} was not written: there is no certificate.", err=True)
    if save and result.concept_class:
        write_class(result.concept_class, save)
    elif save:
        click.echo(f"{save} was not written: there is no counterexample.", err=True)
    if export and not interrupted.is_set():
        written = _count(len(result.export(export)), "SAT refutation")
        click.echo(f"Wrote {written} to {export}.", err=True)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('s') else 's'}"


def _span(fewest: int, most: int) -> str:
    return _count(most, "instance") if fewest == most else f"{fewest} to {most} instances"


def _summary(example: "Example") -> str:
    listing = example.analysis.concept_class.to_json()
    parts = [_count(len(listing[f"{noun}s"]), noun) for noun in ("instance", "concept")]
    for name, measure in example.analysis.measures.items():
        ends = measure.lower if measure.exact else f"{measure.lower} to {measure.upper}"
        parts.append(f"{name} = {ends}")
    return ", ".join(parts)


def _rows(example: "Example") -> Iterator[str]:
    listing = example.analysis.concept_class.to_json()
    width = len(listing["instances"])
    if width > SHOWN_INSTANCES or len(listing["members"]) > SHOWN_CONCEPTS:
        yield "    (too large to show; --json lists it)"
        return
    rows = ["".join("01"[x in members] for x in range(width)) for members in listing["members"]]
    across = max(1, 76 // (width + 1))
    for first in range(0, len(rows), across):
        yield "    " + " ".join(rows[first : first + across])


def _lines(result: "Search") -> Iterator[str]:
    if found := result.counterexample:
        yield f"Counterexample to {result.statement}"
        yield f"  {_summary(found)} (checked)"
        yield from _rows(found)
        if result.smallest:
            yield f"It is a smallest one. Source: {found.source}."
        else:
            state = "shrunk" if result.shrunk else "shrunk until the limit"
            yield f"It is not known to be smallest. Source: {found.source}, {state}."
    elif result.verdict == "none":
        yield f"No counterexample to {result.statement} on {_span(1, result.exhausted_instances)}."
    else:
        yield f"Undecided: no counterexample to {result.statement} was established."
    yield from _account(result)
    for example in result.tight:
        kind = "Tight" if example.tight else "Closest"
        sides = f"sides {example.left:.6g} and {example.right:.6g}"
        yield f"{kind} ({sides}): {_summary(example)} (checked; {example.source})"
        yield from _rows(example)


def _account(result: "Search") -> Iterator[str]:
    for method, run in groupby(result.exhausted, lambda size: size.method if size.count else None):
        sizes = list(run)
        count = sum(size.count for size in sizes)
        means = {
            "census": f"a census of {_count(count, 'class')} up to symmetry",
            "sat": f"SAT ({_count(count, 'formula')} refuted)",
            None: "the ranges of the measures alone",
        }
        yield f"Exhausted: {_span(sizes[0].instances, sizes[-1].instances)}, by {means[method]}."
    if result.obstacle and not result.counterexample:
        yield f"Not exhausted beyond that. {result.obstacle}"
    for method, tried in result.sampled.items():
        if tried.most_instances > result.exhausted_instances:
            span = _span(
                max(tried.fewest_instances, result.exhausted_instances + 1), tried.most_instances
            )
            yield f"Only sampled: {span}, by {_SAMPLED[method]} ({tried.count:,} in all)."
    if result.skipped:
        yield f"Skipped: {_count(result.skipped, 'class')} on which a term is undefined."
    if result.unsettled:
        yield f"Left open: {_count(result.unsettled, 'class')} too hard to measure or to compare."
