"""Writing a class, or any table, in a form that the readers take back."""

import csv
import io
import json
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from verified.classes.concept_class import ConceptClass, IntegerBoxes
from verified.classes.readers.grid import NAME_HEADING
from verified.classes.table import latex
from verified.errors import InputError
from verified.files import StrPath, write_atomic

MAX_CELLS = 2**26
FORMS = ("csv", "tsv", "json", "tex")

#: What would be run as a formula, skipped as a comment or stripped of its zeros, guarded or not.
_LIVE = re.compile(r"'*(?:\s*[=+\-@#]|0[0-9]+$)")


def as_text_cell(text: str) -> str:
    """A cell that a spreadsheet keeps as text."""
    return "'" + text if _LIVE.match(text) else text


def from_text_cell(cell: str) -> str:
    """The inverse of `as_text_cell`."""
    return cell[1:] if cell.startswith("'") and _LIVE.match(cell) else cell


def output_form(path: StrPath) -> str:
    """The form that a file's ending asks for: one of `FORMS`."""
    form = Path(path).suffix.lower().removeprefix(".")
    if form not in FORMS:
        raise InputError(f"{path}: cannot write this form. End the name in .{', .'.join(FORMS)}.")
    return form


def table_text(rows: Sequence[Sequence[str]], form: str) -> str:
    """A header and its rows as `csv`, `tsv` or `tex`."""
    if form == "tex":
        return latex.tabular(rows)
    out = io.StringIO()
    safe = {cell: as_text_cell(cell) for cell in set().union(*rows)}
    # Outside quotes, another separator in the names could be taken for the file's own.
    confusing = re.search("[;|\t]" if form == "csv" else "[;|,]", "".join(safe))
    writer = csv.writer(
        out,
        delimiter="\t" if form == "tsv" else ",",
        lineterminator="\n",
        quoting=csv.QUOTE_ALL if confusing else csv.QUOTE_MINIMAL,
    )
    writer.writerows(map(safe.__getitem__, row) for row in rows)
    return out.getvalue()


def write_class(cls: ConceptClass | IntegerBoxes, path: StrPath) -> None:
    """Write a class as CSV, TSV, JSON or a LaTeX tabular, by the ending of `path`."""
    form = output_form(path)
    if form == "json":
        write_atomic(path, json.dumps(cls.to_json(), ensure_ascii=False) + "\n")
        return
    if isinstance(cls, IntegerBoxes):
        raise InputError(f"{path}: an infinite class has no table. Write it as .json.")
    if not 0 < len(cls) * len(cls.instances) <= MAX_CELLS:
        raise InputError(
            f"{path}: a table must have from 1 to {MAX_CELLS:,} cells, and this class has "
            f"{cls.shape_text}. Write it as .json."
        )
    cells = np.array(["0", "1"], object)[cls.matrix.view(np.uint8)].tolist()
    rows = [[name, *row] for name, row in zip(cls.concepts, cells, strict=True)]
    write_atomic(path, table_text([[NAME_HEADING, *cls.instances], *rows], form))
