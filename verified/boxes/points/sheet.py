"""Where the points lie in a table: under a title and a header, and beside a column of names."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

from verified.classes.names import MINUSES, counted, quoted, some
from verified.classes.table import read_table
from verified.classes.table.vocabulary import MISSING
from verified.errors import InputError
from verified.files import StrPath

_SAMPLE_ROWS = 200
_NUMERIC = re.compile(r"[+-]?[.,]?\d[\d.,/'’\s]*(e[+-]?\d+)?", re.IGNORECASE)
#: What people and data frames write above a column that only names or numbers the rows.
_NAMING = re.compile(r"|#|unnamed: 0|\.\.\.1|index|row|no\.|nr\.?|(.*[\W_])?(name|id)", re.I)

Row = list[str]


@dataclass
class Column:
    #: None if the table has no header.
    heading: str | None
    #: Its place in the table, from 1.
    number: int
    cells: Sequence[str]

    def __str__(self) -> str:
        return quoted(self.heading) if self.heading else f"column {self.number}"


@dataclass
class Sheet:
    source: str
    columns: list[Column]
    #: The number of each row, and what it counts: "line" or "row".
    lines: Sequence[int]
    unit: str
    delimiter: str | None = None
    names: Sequence[str] | None = None
    notes: list[str] = field(default_factory=list)

    def place(self, row: int) -> str:
        return f"{self.source}, {self.unit} {self.lines[row]}"

    def ignore(self, headings: Sequence[str]) -> set[str]:
        """Drop the columns with these headings or numbers. Returns those that were not found."""
        missing = set()
        for heading in headings:
            wanted = heading.strip().casefold()
            found = [c for c in self.columns if (c.heading or str(c.number)).casefold() == wanted]
            self.columns = [column for column in self.columns if column not in found]
            self.notes += [f"ignored {column}" for column in found]
            if not found:
                missing.add(heading)
        return missing

    def take_names(self) -> None:
        """Set aside the leading columns that name the rows, and keep the last of them."""
        while len(self.columns) > 1 and _holds_names(column := self.columns[0]):
            self.names = self.columns.pop(0).cells
            self.notes.append(f"names in {column}")


def is_numeric(cell: str) -> bool:
    """Whether this looks like a number in any convention."""
    return _NUMERIC.fullmatch(cell.translate(MINUSES)) is not None


def sheet_of_file(path: StrPath) -> Sheet:
    table = read_table(path)
    rows, lines = table.rows, table.lines
    widths = Counter(len(row) for row in rows[-_SAMPLE_ROWS:] if any(map(is_numeric, row)))
    if not widths:
        raise InputError(f"{path}: no row holds a number. Give one point a row, under any header.")
    width = max(widths, key=lambda width: (widths[width], width))
    top, header_row, header = _top(rows[: 2 * _SAMPLE_ROWS], width)
    notes = ["no header" if header is None else f"header on line {lines[header_row]}"]
    if skipped := [str(lines[row]) for row in range(top) if header is None or row != header_row]:
        notes.append(f"skipped line {some(skipped)}")
    rows, lines = rows[top:], lines[top:]
    if set(map(len, rows)) != {width}:
        # Rows may differ only by separators after the last column in use.
        full = [row for row in rows if len(row) == width]
        used = next(j + 1 for j in reversed(range(width)) if any(row[j] for row in full))
        for row, line in zip(rows, lines, strict=True):
            if len(row) < used or any(row[width:]):
                raise InputError(
                    f"{path}, line {line}: {counted(len(row), 'cell')}, but other rows have "
                    f"{width}. Complete the row or remove it."
                )
        width = used
    columns = [
        Column(header[j] if header else None, j + 1, [row[j] for row in rows]) for j in range(width)
    ]
    columns = [column for column in columns if column.heading or any(column.cells)]
    return Sheet(str(path), columns, lines, "line", table.delimiter, notes=notes)


def sheet_of_rows(rows: Any, source: str) -> Sheet:
    """From lists, an array or a DataFrame. A flat list is points on a line."""
    headings = getattr(rows, "columns", None)
    cells = np.array(rows if hasattr(rows, "__array__") else list(rows), dtype=object)
    if cells.ndim == 1 and not any(map(np.ndim, cells)):
        cells = cells[:, np.newaxis]
    if cells.ndim != 2 or not cells.size:
        raise InputError(f"{source}: give one row a point, all of one length, and at least one.")
    columns = [
        Column(None if headings is None else str(headings[j]), j + 1, list(map(str, column)))
        for j, column in enumerate(cells.T)
    ]
    return Sheet(source, columns, range(1, len(cells) + 1), "row")


def _top(rows: list[Row], width: int) -> tuple[int, int, Row | None]:
    """Where the points start; and where the header is, with a heading for each column."""
    start = next((i for i, row in enumerate(rows) if _is_point(row, width)), 0)
    if rows[start] == [str(j) for j in range(width)] and width > 2 and start + 1 < len(rows):
        start += 1  # How pandas heads columns that have no names, here without its index.
    for index in reversed(range(start)):
        if header := _as_header(rows[index], rows[start:], width):
            return index + 1, index, header
    # Without a header, whatever could be a damaged point is kept, and so refused.
    while start and not _is_title(rows[start - 1], width):
        start -= 1
    return start, 0, None


def _is_title(row: Row, width: int) -> bool:
    filled = [cell for cell in row if cell]
    if len(filled) == 1 or row[0].startswith("#"):
        return True
    return len(row) != width and 2 * sum(map(is_numeric, filled)) <= len(filled)


def _is_point(row: Row, width: int) -> bool:
    if len(row) != width or row[0].startswith("#"):
        return False
    numbers = list(map(is_numeric, row))
    if not row[0] and width > 2 and all(row[j] == str(j - 1) for j in range(1, width - 1)):
        return False  # How pandas heads its index and columns that have no names.
    return any(numbers[:-1] or numbers) or (width == 2 and numbers[1])


def _as_header(row: Row, below: list[Row], width: int) -> Row | None:
    below = [other for other in below if len(other) == width]
    if row[0].startswith("#") and len(row) > 1:  # NumPy's header is a comment.
        row = row[1:] if len(row) > width else [row[0][1:].strip(), *row[1:]]
    first = [other[0] for other in below]
    counts_up = first == [str(number + 1) for number in range(len(first))]
    if len(row) == width - 1 and len(row) > 1:
        if not any(other[-1] for other in below):
            row = [*row, ""]
        elif counts_up or not any(map(is_numeric, first)):
            row = ["", *row]  # R writes no heading above its row names.
    used = [j for j in range(width) if any(other[j] for other in below)]
    if len(row) < width or any(row[width:]) or not all(row[j] for j in used[1:]):
        return None
    # A row that ends as the points do is a damaged point.
    last = used[-1] if used else 0
    is_damaged = row[last] != "y" and any(row[last] == other[last] for other in below)
    return None if is_damaged and row[0] else row


def _holds_names(column: Column) -> bool:
    if column.heading is not None and _NAMING.fullmatch(column.heading):
        return True
    cells = [cell for cell in islice(column.cells, _SAMPLE_ROWS) if cell.casefold() not in MISSING]
    return sum(cell[0].isalpha() for cell in cells) > 0.8 * len(cells)
