"""Where the class lies in a table: its title, header, name column and cells.

A wrong guess drops a concept or invents an instance, and either changes the dimensions. So each
guess needs evidence, and a table that reads well both ways is refused with the option to give.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from verified.classes.names import Misread, counted, quoted
from verified.classes.table import Table
from verified.classes.table.vocabulary import (
    MARKS,
    MISSING,
    WORDS,
    is_number,
    is_one_pair,
    kindred,
    word,
)

Row = list[str]

#: Heads the names in the tables that we write, and leaves no doubt about their layout.
NAME_HEADING = "concept"
_SAMPLE_ROWS = 200
#: What people write above a column of names.
_CORNER = re.compile(
    r"|#|unnamed: 0|concepts?|hypothes[ie]s|objects?|index|rows?|no\.|nr\.?|(.*[\W_])?(name|id)s?"
)


@dataclass
class Grid:
    """Rows of one length."""

    header: Row | None
    header_line: int
    rows: list[Row]
    lines: list[int]
    #: The number, in the file, of each column.
    columns: list[int]
    #: The lines that were passed over: titles, and comments that look like rows.
    skipped: list[int]

    def keep(self, kept: Sequence[int]) -> None:
        if list(kept) != list(range(len(self.columns))):
            self.rows = [[row[j] for j in kept] for row in self.rows]
            self.columns = [self.columns[j] for j in kept]
            self.header = self.header and [self.header[j] for j in kept]


def find_grid(table: Table, header: bool | None, names: bool | None) -> Grid:
    """`header` and `names` are None where the user has not said."""
    rows, lines, comments = _uncommented(table)
    rows = _bits_apart(rows, lines, names)
    width = _width(rows)
    top = 0
    while top < len(rows) - 1 and _is_title(rows[top], width, header):
        top += 1
    if header is not False and _is_one_short(rows[top:], width):
        below = _squared(rows[top + 1 :], lines[top + 1 :], width)
        if header is None and _is_header(below, lines[top + 1], names):
            top, header = top + 1, True
        elif names or _holds_names([row[0] for row in below]):
            # R writes no cell above the names.
            rows[top], header = ["", *rows[top]], True
        elif not header:
            top += 1
    body = _squared(rows[top:], lines[top:], width)
    columns = list(range(1, width + 1))
    if header or (header is None and _is_header(body, lines[top], names)):
        if len(body) == 1:
            raise Misread(lines[top], "a header with no rows of cells under it. Add the concepts.")
        grid = Grid(body[0], lines[top], body[1:], lines[top + 1 :], columns, lines[:top])
    else:
        while top and _could_be_marks(rows[top - 1], body) and lines[top - 1] + 1 == lines[top]:
            top -= 1
            body.insert(0, rows[top])
        if top and table.delimiter != " " and 2 * _filled(rows[top - 1]) > max(width, 2):
            raise _ragged(rows[top - 1], lines[top - 1], width, lines[top])
        grid = Grid(None, 0, body, lines[top:], columns, lines[:top])
        # NumPy writes its header as a comment.
        above = comments.get(lines[top] - 1, [])
        if header is None and len(set(above)) == len(above) == width > 1:
            grid.header_line, grid.header = lines[top] - 1, comments.pop(lines[top] - 1)
    grid.skipped += [line for line, row in comments.items() if len(row) > 1 and _is_data(row)]
    _drop_margins(grid)
    return grid


def _uncommented(table: Table) -> tuple[list[Row], list[int], dict[int, Row]]:
    """The rows, their lines, and by line the cells of each comment."""
    rows: list[Row] = []
    lines, comments = [], {}
    for line, row in zip(table.lines, table.rows, strict=True):
        if table.delimiter == " " and row[0] == "#":
            comments[line] = row[1:]
        elif table.delimiter and row[0].startswith("# " if len(row) > 1 else "#"):
            comments[line] = [row[0][1:].strip(), *row[1:]]
        else:
            rows.append(row)
            lines.append(line)
    if not rows:
        raise Misread(table.lines[0], "the file holds only comments. Add the concepts.")
    return rows, lines, comments


def _is_bits(cell: str) -> bool:
    """Whether this is a string such as 01101 or +--+, or one with a slip in it."""
    bits = max(cell.count("0") + cell.count("1"), sum(map(cell.count, "+-−")))
    return 2 * bits > len(cell) > 1 and word(cell) not in WORDS


def _bits_apart(rows: list[Row], lines: list[int], names: bool | None) -> list[Row]:
    """Bit strings, alone or after a name, as one cell a bit. Other tables stay as they are."""
    sample = [[cell for cell in row if cell] for row in rows[-_SAMPLE_ROWS:]]
    strings = [row for row in sample if len(row) <= 2 and _is_bits(row[-1])]
    if 2 * len(strings) < len(sample) or any(word(row[-1]) in WORDS for row in sample[1:]):
        return rows
    if names is None and all(len(row) == 2 and _is_bits(row[0]) for row in strings):
        raise Misread(
            lines[-1], "two bit strings. Join them, or give --names if the first is a name."
        )
    apart = []
    for row in rows:
        *name, last = [cell for cell in row if cell]
        if len(name) <= 1 and _is_bits(last):
            apart.append([*(cell.removesuffix(":") for cell in name), *last.removeprefix("'")])
        else:
            # A heading such as `name,bits` names no instances.
            apart.append([" ".join(row)] if len(name) == 1 and not apart else row)
    return apart


def _filled(row: Row) -> int:
    return len(row) - row.count("")


def _is_data(row: Row) -> bool:
    """Whether at least half of the filled cells say yes or no."""
    return 2 * sum(word(cell) in WORDS for cell in row) >= _filled(row)


def _is_one_short(rows: list[Row], width: int) -> bool:
    """Whether the first row has a cell too few, and is not just a row of cells cut short."""
    first = rows[0]
    if len(first) != width - 1 or not any(row[-1] for row in rows if len(row) == width):
        return False
    return not _is_data(first) or (len(set(first)) == len(first) and word(first[-1]) not in WORDS)


def _width(rows: list[Row]) -> int:
    sample = rows[:_SAMPLE_ROWS]
    counts = Counter(map(len, [row for row in sample if _is_data(row)] or sample))
    everywhere = Counter(map(len, rows))
    return max(counts, key=lambda width: (everywhere[width], width))


def _is_title(row: Row, width: int, header: bool | None) -> bool:
    if row[0] == NAME_HEADING and len(row) == width:
        return False
    if _is_data(row) or (header and _filled(row) > 1 and len(row) >= width - 1):
        return False
    if not width - 1 <= len(row) <= width:
        return any(row[width:]) or 2 * _filled(row) <= width or len(row) < width
    # A spreadsheet pads a title with empty cells, and a comma may have split it in two.
    if _filled(row) == 1:
        return len(row) > 2 or not row[-1]
    return width > 4 and not any(row[2:])


def _could_be_marks(row: Row, body: list[Row]) -> bool:
    """Whether a seeming title, a name with nothing after it, is a row like those under it."""
    words = {word(cell) for other in body for cell in other[1:]}
    return len(row) == len(body[0]) and _are_marks(words)


def _are_marks(words: set[str]) -> bool:
    return len(words - {""}) <= 1 and words <= {"", *MARKS}


def _ragged(row: Row, line: int, width: int, other_line: int) -> Misread:
    return Misread(
        line,
        f"{counted(len(row), 'cell')}, but line {other_line} has {width}. "
        "Give every row the same number of cells, and start a comment with '# '.",
    )


def _squared(rows: list[Row], lines: list[int], width: int) -> list[Row]:
    """The rows at one length. They may differ only by separators after the last column in use."""
    if set(map(len, rows)) == {width}:
        return rows
    full = [i for i, row in enumerate(rows) if len(row) == width]
    used = next((j + 1 for j in reversed(range(width)) if any(rows[i][j] for i in full)), width)
    for row, line in zip(rows, lines, strict=True):
        if len(row) < used or any(row[width:]):
            raise _ragged(row, line, width, lines[full[0] if full else 0])
    return [row[:width] + [""] * (width - len(row)) for row in rows]


def _counts_up(words: Sequence[str]) -> bool:
    return any(list(words) == [str(i + first) for i in range(len(words))] for first in (0, 1))


def _is_header(rows: list[Row], line: int, names: bool | None) -> bool:
    """Whether the first row is made of other words than the rows under it."""
    first = [word(cell) for cell in rows[0]]
    if first[0] == NAME_HEADING:
        return True
    if len(rows) == 1:
        return not WORDS.intersection(first) and any(first[1:] or first)
    columns = [list(map(word, column)) for column in zip(*rows[1:_SAMPLE_ROWS], strict=True)]
    lead = next(j for j, column in enumerate(columns) if first[j] or any(column))
    corner = bool(_CORNER.fullmatch(first[lead])) and not _repeats_a_word(columns[lead])
    named = corner or names or (first[lead] not in WORDS and not _repeats_a_word(columns[lead]))
    binary = [j for j, column in enumerate(columns) if _is_binary(column) and j >= lead]
    judged = [j for j in binary if j > lead or not named or len(columns) == 1]
    if not any(first[j] or any(columns[j]) for j in judged):
        # Every column is many-valued. A heading does not come up again as a value.
        fresh = all(cell not in column for cell, column in zip(first, columns, strict=True) if cell)
        return fresh and (corner or not all(map(is_number, first[lead + 1 :] or first)))

    native = kindred({text for j in judged for text in columns[j]}) or WORDS
    cells = [first[j] for j in judged if first[j] not in MISSING]
    foreign = [text for text in cells if text not in native]
    distinct = len(set(cells)) == len(cells)
    if corner and cells and distinct and (foreign or _counts_up(cells)):
        # An empty corner may also be a missing cell, or the first cell of a row of marks.
        return bool(foreign or first[lead] or _counts_up(columns[lead]) or len(cells) > 1)
    if not foreign or (not distinct and (len(foreign) < len(cells) or set(cells) <= WORDS)):
        return False
    if len(foreign) == len(cells) and (len(cells) > 1 or not is_number(cells[0])):
        return True
    # Headings such as 0, 1, 2, 3 or w, x, y, z overlap with the cells by chance.
    if len(foreign) > 1 and (_counts_up(cells) or all(map(str.isalpha, native & set(cells)))):
        return True
    raise Misread(
        line,
        f"this row could be a header, or a concept with the unknown cell {quoted(foreign[0])}. "
        "Give --header, or correct the cell.",
    )


def _is_binary(column: list[str]) -> bool:
    return 2 * sum(text in WORDS or text in MISSING for text in column) > len(column)


def _repeats_a_word(column: Sequence[str]) -> bool:
    """Whether a column says yes or no twice, or nothing at all, as no column of names does."""
    words = [text for text in column if text in WORDS or not text]
    return len(set(words)) < len(words) or not any(column)


def _holds_names(column: list[str]) -> bool:
    words = list(map(word, column))
    if _counts_up(words):
        return words != ["0", "1"][: len(words)]
    return 2 * sum(text in WORDS for text in words) < len(words) and not _repeats_a_word(words)


def _drop_margins(grid: Grid) -> None:
    """Drop the empty columns around a table. Among bare marks, they are instances."""
    header = grid.header or [""] * len(grid.columns)
    used = [j for j, name in enumerate(header) if name or any(row[j] for row in grid.rows)]
    if not used or len(used) == len(header):
        return
    if grid.header:
        grid.keep(used)
        return
    first = {word(row[used[0]]) for row in grid.rows}
    rest = {word(cell) for row in grid.rows for cell in row[used[0] + 1 :]}
    if not _are_marks(rest | first):
        grid.keep(range(used[0], len(header) if rest and _are_marks(rest) else used[-1] + 1))


def bring_names_first(grid: Grid) -> None:
    """If the first column holds cells, and one other is headed like names and holds them."""

    def column(j: int) -> list[str]:
        return [word(row[j]) for row in grid.rows]

    headed = [j for j, cell in enumerate(grid.header or []) if _CORNER.fullmatch(word(cell))]
    found = [j for j in headed if _holds_names(column(j)) and _is_varied(column(j))]
    if len(found) == 1 and 0 not in headed and _is_binary(column(0)):
        grid.keep([*found, *(j for j in range(len(grid.columns)) if j not in found)])


def _is_varied(column: list[str]) -> bool:
    return 2 * len(set(column)) > len(column)


def has_names(grid: Grid, one_hot: bool) -> bool:
    """Whether the first column names the rows."""
    if len(grid.columns) == 1:
        return False
    column = [word(row[0]) for row in grid.rows]
    distinct = set(column)
    corner = word(grid.header[0]) if grid.header else None
    if corner is not None and _CORNER.fullmatch(corner):
        return corner in ("", NAME_HEADING) or not _repeats_a_word(column) or not _is_binary(column)
    others = {word(cell) for row in grid.rows[:_SAMPLE_ROWS] for cell in row[1:]}
    foreign = distinct - MISSING - kindred(others)
    numbers = [text for text in foreign if is_number(text)]
    if not foreign or (is_one_pair(distinct) and not (len(column) > 1 and _counts_up(column))):
        return False
    if len(numbers) == len(foreign):
        if len(distinct) < len(column):
            return False
        # 0, 1, 2 could be cells with one slip among them.
        if _counts_up(column) and len(foreign) > 1 and not distinct <= WORDS:
            return True
    elif not _is_varied(column) or 2 * sum(text in foreign for text in column) <= len(column):
        return False
    elif not one_hot or 10 * len(distinct) >= 9 * len(column):
        return True
    row = next(row for row, text in enumerate(column) if text in foreign)
    title = f" {quoted(grid.header[0])}" if grid.header else ""
    raise Misread(
        grid.lines[row],
        f"the first column{title} holds {quoted(grid.rows[row][0])}, which could be a name or a "
        "cell. Give --names or --no-names (with --one-hot, if the column is many-valued).",
    )
