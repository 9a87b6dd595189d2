"""What every table has in common, whether it holds a class, points or submissions."""

from verified.classes.table.reading import FORMATS, Table, read_table

__all__ = ["FORMATS", "Table", "read_table"]
