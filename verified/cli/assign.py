"""`verified assign`."""

import click

from verified.cli._common import Exit, echo_json, json_option
from verified.cli._grading import echo_written


@click.command("assign")
@click.argument("assignment")
@click.option("--out", required=True, metavar="DIR", help="Write handout/ and private/ here.")
@json_option
def command(assignment: str, out: str, as_json: bool) -> Exit:
    """Build an assignment's handout, answer template, certified key and Gradescope zip.

    Students get what is in DIR/handout. What is in DIR/private reveals the answers.

    \b
    Example:
      verified assign homework.toml --out homework
    """
    from verified.grading import assign

    published = assign(assignment, out)
    if as_json:
        echo_json(published.to_json())
        return Exit.OK
    click.echo(f"{published.key.title}: {published.key.points} points")
    for question in published.key.questions.values():
        click.echo(
            f"  {question.id}: {question.kind}, optimum {question.entry['optimum']}, certified"
        )
    echo_written(published.written)
    return Exit.OK
