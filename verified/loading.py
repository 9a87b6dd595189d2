"""From what a user names, a file or a family, to a class."""

from collections.abc import Sequence
from pathlib import Path

from verified.classes import ConceptClass, IntegerBoxes, listings
from verified.classes.families import build_family, is_family
from verified.classes.table import read_table
from verified.files import StrPath, read_text


def load(
    source: StrPath | ConceptClass | IntegerBoxes,
    *,
    format: str | None = None,
    header: bool | None = None,
    names: bool | None = None,
    transpose: bool = False,
    ignore_columns: Sequence[str] = (),
    one_hot: bool = False,
    base: Path | None = None,
) -> ConceptClass | IntegerBoxes:
    """The class in a file or with a family's name."""
    if isinstance(source, ConceptClass | IntegerBoxes):
        return source
    if isinstance(source, str) and is_family(source):
        return build_family(source)
    path = (base or Path()) / source
    readers = {
        ".json": listings.read_json,
        ".cxt": listings.read_context,
        ".dat": listings.read_sets,
        ".sets": listings.read_sets,
        ".edgelist": listings.read_graph,
    }
    if path.suffix in readers:
        return readers[path.suffix](read_text(path))
    rows = read_table(path).rows
    if rows[0][0] == "concept":
        return ConceptClass(
            ["".join(row[1:]) for row in rows[1:]],
            concepts=[row[0] for row in rows[1:]],
            instances=rows[0][1:],
        )
    return ConceptClass(["".join(row) for row in rows])
