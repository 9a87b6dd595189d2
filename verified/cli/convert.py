"""`verified convert`: a class in another file form."""

from typing import Any

import click

from verified.cli._common import (
    OUTPUT_FILE,
    Exit,
    class_options,
    echo_json,
    guard_outputs,
    json_option,
)


@click.command("convert")
@click.argument("source", metavar="CLASS")
@click.argument("out", type=OUTPUT_FILE)
@class_options
@json_option
def command(source: str, out: str, as_json: bool, **reading: Any) -> Exit:
    """Write a class as CSV, TSV, JSON or LaTeX, by the ending of OUT.

    \b
    Example:
      verified convert warmuth warmuth.tex
    """
    from verified.classes import ConceptClass, write_class
    from verified.loading import load

    guard_outputs(source, out)
    cls = load(source, **reading)
    write_class(cls, out)
    concepts = instances = None
    if isinstance(cls, ConceptClass):
        concepts, instances = len(cls), len(cls.instances)
    if as_json:
        echo_json({"file": out, "concepts": concepts, "instances": instances})
    else:
        click.echo(f"Wrote {cls.shape_text} to {out}.")
    return Exit.OK
