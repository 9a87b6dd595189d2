"""`verified claim`."""

from typing import Any

import click

from verified.cli import _common as common
from verified.cli._common import Exit
from verified.cli._display import measure_line, save_certificate


@click.command("claim")
@click.argument("source", metavar="CLASS")
@click.argument("statements", metavar="STATEMENT...", nargs=-1, required=True)
@common.certificate_option
@common.time_limit_option
@common.jobs_option
@common.class_options
@common.json_option
def command(
    source: str,
    statements: tuple[str, ...],
    certificate: str | None,
    time_limit: float | None,
    jobs: int,
    as_json: bool,
    **reading: Any,
) -> Exit:
    """Prove or refute statements about a class.

    A statement uses the measures, |C| and |X|, arithmetic, comparisons and logic.

    \b
    Examples:
      verified claim least-teachable:6 "vc = 2" --certificate refutation.json
      verified claim warmuth "rtd <= vc" "td <= |C| - 2^vc + vc"
    """
    import verified

    common.guard_outputs(source, certificate)
    cls = verified.load(source, **reading)
    with common.stoppable():
        result = verified.claim(cls, *statements, jobs=jobs, time_limit=time_limit)
    save_certificate(certificate, result)
    if as_json:
        common.echo_json(result.to_json())
    else:
        for found in result.claims:
            click.echo(f"{found.verdict}: {found.statement}")
        for name, measure in result.measures.items():
            click.echo(f"  {measure_line(name, measure)}")
    verdicts = {found.verdict for found in result.claims}
    if "refuted" in verdicts:
        return Exit.REFUTED
    return Exit.UNDECIDED if "undecided" in verdicts else Exit.OK
