"""What the grading commands share."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from verified.cli._common import Exit

student_option = click.option("--student", metavar="ID", help="Whose variant of the questions.")


@contextmanager
def solving() -> Iterator[None]:
    """Around building a key. A question past its time limit is undecided, and nothing is marked."""
    from verified.grading import Undecided

    try:
        yield
    except Undecided as error:
        click.echo(f"Undecided: {error}", err=True)
        raise click.exceptions.Exit(Exit.UNDECIDED) from None


def echo_written(paths: Iterable[Path]) -> None:
    """Name each file, but only count those in the folders that have one for each student."""
    from verified.classes.names import counted

    many = Counter[Path]()
    for path in paths:
        if path.parent.name in ("feedback", "variants", "certificates") and path.suffix != ".csv":
            many[path.parent] += 1
        else:
            click.echo(f"Wrote {path}")
    for folder, count in many.items():
        click.echo(f"Wrote {counted(count, 'file')} in {folder}")
