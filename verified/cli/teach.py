"""`verified teach`."""

from typing import TYPE_CHECKING, Any

import click

from verified.cli import _common as common
from verified.cli._common import OUTPUT_FILE, Exit
from verified.cli._display import examples_text, listing, measure_line, printable, save_certificate

if TYPE_CHECKING:
    from verified.analysis import Analysis, Teaching


@click.command("teach")
@click.argument("source", metavar="CLASS")
@click.argument("concept", required=False)
@click.option("--all", "everyone", is_flag=True, help="Teach every concept, as a table.")
@common.certificate_option
@click.option("--plot", type=OUTPUT_FILE, help="Draw a box in the plane with its teaching set.")
@common.time_limit_option
@common.jobs_option
@common.class_options
@common.json_option
def command(
    source: str,
    concept: str | None,
    everyone: bool,
    certificate: str | None,
    plot: str | None,
    time_limit: float | None,
    jobs: int,
    as_json: bool,
    **reading: Any,
) -> Exit:
    """Find a minimum teaching set, and show which example rules out which rival.

    \b
    Examples:
      verified teach warmuth h1
      verified teach boxes:Z2 "[1,3]x[2,4]" --plot box.png
      verified teach animals.csv --all
    """
    import verified

    if everyone == (concept is not None) or (everyone and plot):
        raise click.UsageError("Name one concept, or else give --all (which draws no plot).")
    common.guard_outputs(source, certificate, plot)
    cls = verified.load(source, **reading)
    if concept is None:
        with common.stoppable():
            analysis = verified.analyze(cls, ["td_avg"], jobs=jobs, time_limit=time_limit)
        save_certificate(certificate, analysis)
        return _show_all(analysis, as_json)
    with common.stoppable():
        result = verified.teach(cls, concept, time_limit=time_limit)
    if plot:
        from verified.boxes.pictures import draw_teaching_set

        draw_teaching_set(result.concept, result.examples, plot)
    save_certificate(certificate, result)
    if as_json:
        common.echo_json(result.to_json())
    else:
        _show(result)
    return Exit.OK if result.size.exact else Exit.UNDECIDED


def _show(result: "Teaching") -> None:
    click.echo(f"{printable(result.concept)} is taught by {examples_text(result.examples)}")
    click.echo(measure_line("minimum size", result.size))
    left = sum(map(len, result.rules_out.values()))
    for instance, rivals in result.rules_out.items():
        left -= len(rivals)
        example = examples_text({instance: result.examples[instance]})
        click.echo(f"  {example} rules out {listing(rivals)} ({left} left)")


def _show_all(analysis: "Analysis", as_json: bool) -> Exit:
    from verified.analysis import Measure

    value = analysis.to_json()
    rows = value.pop("witnesses").get("td_avg", [])
    for row in rows:
        row["size"] = Measure(len(row["examples"]), len(row["examples"]), True).to_json()
    if as_json:
        common.echo_json(value | {"teaching_sets": rows})
    else:
        width = max(len(printable(name)) for name in ["concept", *(r["concept"] for r in rows)])
        click.echo(f"{'concept':{width}}  size  minimum teaching set")
        for row in rows:
            name, examples = printable(row["concept"]), row["examples"]
            click.echo(f"{name:{width}}  {len(examples):4}  {examples_text(examples)}")
        click.echo(measure_line("td_avg", analysis.measures["td_avg"]))
    return Exit.OK if analysis.decided else Exit.UNDECIDED
