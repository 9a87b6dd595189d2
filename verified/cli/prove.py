"""`verified prove`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from verified.cli import _common as common
from verified.cli._common import Exit
from verified.cli._display import examples_text, listing, measure_line, printable

if TYPE_CHECKING:
    from verified.proofs.application import Application
    from verified.proofs.results import Outcome


@click.command("prove")
@click.argument("wanted", metavar="[NAME]...", nargs=-1)
@click.option(
    "--export", type=click.Path(file_okay=False), metavar="DIR", help="Write the proofs as SMT-LIB."
)
@click.option("--on", "source", metavar="CLASS", help="Show the bounds with this class's numbers.")
@click.option("--lemmas", is_flag=True, help="List the lemmas of each proof.")
@common.time_limit_option
@common.class_options
@common.json_option
def command(
    wanted: tuple[str, ...],
    export: str | None,
    source: str | None,
    lemmas: bool,
    time_limit: float | None,
    as_json: bool,
    **reading: Any,
) -> Exit:
    """Prove the theorems of the notes for all sizes, and refute their errors.

    Without a NAME it runs every statement. It exits 0 when each has its recorded verdict. With
    --on, a NAME may also be a bound of your own.

    \b
    Examples:
      verified prove
      verified prove vc-upper-bound --lemmas --export proofs
      verified prove --on warmuth
      verified prove --on warmuth "td <= 2 * vc"
    """
    import verified
    from verified.proofs import prove

    cls = None if source is None else verified.load(source, **reading)
    with common.stoppable():
        result = prove(wanted, on=cls, export=export, time_limit=time_limit)
    if as_json:
        common.echo_json(result.to_json())
    else:
        lines = [line for outcome in result for line in _outcome_lines(outcome, lemmas)]
        click.echo("\n".join([*lines, *(_class_lines(result.on) if result.on else ())]))
    if export is not None:
        click.echo(f"Wrote the proofs to {export}.", err=True)
    if result.on and result.on.refuted:
        return Exit.REFUTED
    return Exit.OK if result.decided else Exit.UNDECIDED


def _outcome_lines(outcome: "Outcome", with_lemmas: bool) -> Iterator[str]:
    yield f"{outcome.verdict}: {outcome.name}  ({outcome.reason or outcome.scope})"
    yield f"  {outcome.source}: {outcome.statement}"
    if outcome.reason:
        return
    if with_lemmas:
        yield from (f"  lemma {link.lemma.name}: {link.lemma.sentence}" for link in outcome.lemmas)
        yield from (f"  sympy: {check}" for check in outcome.checks)
    yield from (f"  found: {finding}" for finding in outcome.counterexample)
    if outcome.corrected:
        yield f"  corrected: {outcome.corrected}"
    yield from (f"  assumes: {assumption}" for assumption in outcome.assumes)
    yield f"  trusts: {'; '.join(outcome.trusts)}"


def _class_lines(on: "Application") -> Iterator[str]:
    yield f"On this class, |C| = {on.concepts} and |X| = {on.instances}:"
    yield from (f"  {measure_line(name, measure)}" for name, measure in on.measures.items())
    for bound in on.bounds:
        figures = f"{bound.left} against {bound.right}, slack {bound.slack}"
        detail = bound.note if bound.slack is None else figures
        yield f"{bound.verdict}: {bound.statement}" + (f"  ({detail})" if detail else "")
    for made in on.constructions:
        examples = made.sets[made.largest]
        yield f"{'checked' if made.checked else 'FAILED'}: the sets of {made.theorem}"
        yield f"  {made.method}"
        if split := made.split:
            yield f"  removed {printable(split['removed'])}, taught by {listing(split['sequence'])}"
            yield f"  S = {{{listing(split['S'])}}}, T = {{{listing(split['T'])}}}"
        yield f"  largest: {printable(made.largest)} by {examples_text(examples)}"
        yield f"  size {len(examples)}, bound {made.bound}, slack {made.bound - len(examples)}"
    if not on.complete:
        yield "undecided: stopped before every bound and construction was done"
