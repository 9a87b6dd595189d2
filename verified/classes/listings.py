"""Files that list a class instead of tabulating it: JSON, contexts, set lists and graphs."""

import json
import re
from collections.abc import Iterator
from itertools import chain

import numpy as np

from verified.classes.concept_class import ConceptClass, IntegerBoxes
from verified.classes.families import build_family, is_family
from verified.classes.names import MINUSES, counted, quoted
from verified.classes.sparse import Integers, Rows
from verified.errors import InputError


class Misread(InputError):
    """A fault on one line. The caller knows the file."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(f"line {line}: {message}")


def read_json(text: str) -> ConceptClass | IntegerBoxes:
    """The `class` object of a certificate, alone or in its certificate."""
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise Misread(error.lineno, f"not JSON ({error.msg}). Mend the file.") from None
    except (RecursionError, ValueError):
        raise InputError("the JSON is nested too deeply, or holds a huge number.") from None
    if isinstance(value, dict):
        value = value.get("class", value)
    match value:
        case {"members": list(members), "instances": list(instances)}:
            concepts = value.get("concepts")
            names = [*instances, *(concepts if isinstance(concepts, list) else [])]
            if not isinstance(concepts, list | None) or not set(map(type, names)) <= {str, int}:
                raise InputError('"instances" and "concepts" must be lists of names.')
            if not all(isinstance(row, list) for row in members):
                raise InputError('"members" must hold one list of indices for each concept.')
            return ConceptClass.from_members(members, instances=instances, concepts=concepts)
        case {"family": str(family)} if is_family(family):
            return build_family(family)
    raise InputError(
        'not a class. Write {"instances": ["x1", "x2"], "concepts": ["h1", "h2"], '
        '"members": [[], [0, 1]]}, or give a certificate.'
    )


def read_context(text: str) -> ConceptClass:
    """Burmeister's form: B, a name, two counts, the objects, the attributes, rows of X and dots."""
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines or lines[0][1].upper() != "B":
        raise Misread(lines[0][0] if lines else 1, "a .cxt file starts with B. Check --format.")
    # Line 2 may hold a name, which may be a number, so the counts are the pair that adds up.
    readings = [
        (int(lines[at][1]), int(lines[at + 1][1]), lines[at + 2 :])
        for at in (1, 2)
        if len(lines) > at + 1 and all(re.fullmatch("[0-9]{1,9}", lines[at + i][1]) for i in (0, 1))
    ]
    if not readings:
        raise Misread(3, "expected the number of objects, and of attributes on the next line.")
    height, width, body = min(readings, key=lambda r: abs(2 * r[0] + r[1] - len(r[2])))
    if len(body) != 2 * height + width:
        raise Misread(
            lines[-1][0],
            f"{counted(height, 'object')} and {counted(width, 'attribute')} need "
            f"{2 * height + width} lines after the counts, not {len(body)}. Correct the counts.",
        )
    names = [name for _, name in body[: height + width]]
    for number, row in body[height + width :]:
        if len(row) != width or row.strip("Xx."):
            raise Misread(number, f"{quoted(row)} is not {width} cells, each X or a dot. Mend it.")
    cells = np.frombuffer("".join(row for _, row in body[height + width :]).encode(), np.uint8)
    matrix = cells.reshape(height, width) != ord(".")
    return ConceptClass(matrix, concepts=names[:height], instances=names[height:])


def _items(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each line but the comments, split at spaces, commas and semicolons outside brackets."""
    if "−" in text:
        text = text.replace("−", "-")
    plain = not re.search('[,;("]', text)
    for number, line in enumerate(text.split("\n"), 1):
        if "#" in line or "%" in line:
            if line.lstrip().startswith(("#", "%")):
                continue
            line = re.split(r"\s#", line)[0]
        if plain:
            yield number, line.split()
        else:
            found = re.findall(r'"([^"]*)"|((?:\([^()]*\)|[^\s,;])+)', line)
            yield number, [inside or "".join(bare.split()) for inside, bare in found]


def _is_integer(word: str) -> bool:
    return re.fullmatch("-?[0-9]{1,18}", word.translate(MINUSES)) is not None


def _indexed(words: list[str]) -> tuple[list[str], Integers]:
    """The distinct words, in numeric order or else as first seen, and the place of each word."""
    names = list(dict.fromkeys(words))
    if re.fullmatch(r"(?:-?[0-9]{1,18} )*+", " ".join([*names, ""])):
        names.sort(key=int)
    places = dict(zip(names, range(len(names)), strict=True))
    return names, np.fromiter(map(places.__getitem__, words), np.int64, len(words))


def read_sets(text: str) -> ConceptClass:
    """One concept a line, as its positive instances."""
    sets: list[list[str]] = []
    blank = None
    for number, items in _items(text):
        if not items:
            blank = blank or (number if sets else None)
            continue
        if blank:
            raise Misread(
                blank, "a blank line could be the empty concept. Write {} for it, or delete it."
            )
        if items[0].startswith("{") and items[-1].endswith("}"):
            items[0] = items[0][1:]
            items[-1] = items[-1][:-1]
            items = [item for item in items if item]
        sets.append([] if items == ["∅"] else items)
    instances, positives = _indexed(list(chain.from_iterable(sets)))
    return ConceptClass.from_sparse(np.cumsum([0, *map(len, sets)]), positives, instances=instances)


def read_graph(text: str) -> ConceptClass:
    """The closed neighbourhoods of an undirected graph, each named after its vertex."""
    ends: list[str] = []
    for number, items in _items(text):
        # NetworkX follows an edge with a dictionary of its attributes.
        if len(items) == 2 or (len(items) > 2 and items[2].startswith("{")):
            ends += items[:2]
        elif items:
            raise Misread(
                number,
                f"{counted(len(items), 'item')}, but an edge is two vertices, `u v`. "
                "Remove weights, and write a lone vertex as `u u`.",
            )
    vertices, places = _indexed(ends)
    u, v, loops = places[0::2], places[1::2], np.arange(len(vertices))
    rows = Rows.of_pairs(np.r_[u, v, loops], np.r_[v, u, loops], len(vertices))
    return ConceptClass.from_sparse(*rows, instances=vertices, concepts=vertices)
