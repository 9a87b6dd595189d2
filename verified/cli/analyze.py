"""`verified analyze`."""

from pathlib import Path
from typing import Any

import click

from verified.cli import _common as common
from verified.cli._common import OUTPUT_FILE, Exit
from verified.cli._display import measure_line, save_certificate, witness_lines

REPORT_MEASURES = ("td", "td_min", "td_avg", "rtd", "vc")


@click.command("analyze")
@click.argument("source", metavar="CLASS")
@click.option(
    "--measures",
    metavar="LIST",
    help="Any of td, td_min, td_avg, rtd, vc, nctd and ldim, or all.  [default: td,rtd,vc]",
)
@common.certificate_option
@click.option("--report", type=OUTPUT_FILE, help="Write an HTML page about the class.")
@click.option("--output", type=OUTPUT_FILE, help="Write the measures as .csv, .json or .tex.")
@common.time_limit_option
@common.jobs_option
@common.scheduler_option
@click.option("--no-check", is_flag=True, help="Skip the proofs: faster, but trusts the search.")
@common.class_options
@common.json_option
def command(
    source: str,
    measures: str | None,
    certificate: str | None,
    report: str | None,
    output: str | None,
    time_limit: float | None,
    jobs: int,
    scheduler: str | None,
    no_check: bool,
    as_json: bool,
    **reading: Any,
) -> Exit:
    """Compute and certify the dimensions of a class.

    CLASS is a file or a family (see `verified families`).

    \b
    Examples:
      verified analyze boxes:5x5
      verified analyze animals.csv --measures td,td_avg --certificate animals.json
    """
    import verified
    from verified.analysis.measuring import DEFAULT_MEASURES, measure_names
    from verified.classes.writing import output_form

    if no_check and certificate:
        raise verified.InputError("--no-check makes no proofs. Drop it, or drop --certificate.")
    common.guard_outputs(source, certificate, report, output)
    if output:
        output_form(output)
    names = measure_names(DEFAULT_MEASURES if measures is None else measures)
    cls = verified.load(source, **reading)
    if report and isinstance(cls, verified.ConceptClass):
        names = [*(REPORT_MEASURES if measures is None else ["td_avg"]), *names]
    with common.stoppable():
        result = verified.analyze(
            cls, names, check=not no_check, jobs=jobs, time_limit=time_limit, scheduler=scheduler
        )
    save_certificate(certificate, result)
    if report:
        from verified.report import write_report

        # Only the file's name: a page gets passed on, and its folders are nobody's business.
        write_report(result, report, title=Path(source).name)
    if output:
        from verified.report import write_result

        write_result(result, output)
    value = result.to_json()
    if as_json:
        common.echo_json(value)
    else:
        click.echo(f"{source}: {cls.shape_text}")
        for name, measure in result.measures.items():
            click.echo(measure_line(name, measure))
            if name in value["witnesses"]:
                for line in witness_lines(name, value["witnesses"][name]):
                    click.echo(f"  {line}")
    return Exit.OK if result.decided else Exit.UNDECIDED
