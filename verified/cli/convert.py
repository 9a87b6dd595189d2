"""`verified convert`: a class in another file form."""

from typing import Any

import click

from verified.cli._common import OUTPUT_FILE, Exit, class_options, echo_json, json_option
from verified.errors import InputError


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
    import os

    from verified.classes import ConceptClass, write_class
    from verified.loading import load, source_file

    cls, path = load(source, **reading), source_file(source)
    if path and os.path.exists(out) and path.samefile(out):
        raise InputError(f"{out}: this is the input file. Write to another name.")
    write_class(cls, out)
    finite = isinstance(cls, ConceptClass)
    if as_json:
        concepts, instances = (len(cls), len(cls.instances)) if finite else (None, None)
        echo_json({"file": out, "concepts": concepts, "instances": instances})
    else:
        click.echo(f"Wrote {cls.shape_text if finite else source} to {out}.")
    return Exit.OK
