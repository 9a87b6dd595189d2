"""From a file to a class: by the cells of a table, or by a listing of its concepts."""
