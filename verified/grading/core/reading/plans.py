"""A teaching plan, as a student writes it: steps in order, each a concept with its examples.

    step = [number ("." | ")")] concept arrow set  |  "(" concept "," set ")"  |  concept

A step starts a line, or follows a semicolon, or a comma after a closing bracket.
"""

from typing import NamedTuple

from verified.grading.core.reading.cursor import (
    ARROWS,
    CLOSERS,
    QUOTES,
    Ambiguous,
    Cursor,
    Unreadable,
)
from verified.grading.core.reading.domains import Domain, Names
from verified.grading.core.reading.examples import Example
from verified.grading.core.reading.sets import read_set


class Step(NamedTuple):
    concept: int
    examples: list[Example]


def _head(cursor: Cursor, concepts: Names, paired: bool) -> set[int] | None:
    """Read up to the examples of a step, and return the concepts that its name may mean."""
    if paired and not cursor.take(("(",)):
        return None
    quote = cursor.take(QUOTES)
    for end, places in concepts.at(cursor.text, cursor.tokens, cursor.at):
        cursor.at = end
        if quote and not cursor.take((quote,)):
            continue
        if cursor.take((",",) if paired else ARROWS) or cursor.peek() in ("", "\n", ";"):
            return places
    return None


def _heads(cursor: Cursor, concepts: Names) -> list[tuple[int, int, set[int], bool]]:
    """For each step: where it starts, where its examples do, its concept, and if it is a pair."""
    heads, depth = [], 0
    while cursor.peek():
        before, start = cursor.peek(-1), cursor.tokens[cursor.at].start
        follows_set = before == "," and cursor.peek(-2) in (")", "]", "}", "∅")
        if depth == 0 and (before in ("", "\n", ";") or follows_set):
            if cursor.peek().isdecimal() and cursor.peek(1) in (".", ")"):
                cursor.at += 2
            bare = cursor.attempt(lambda: _head(cursor, concepts, False))
            if places := bare or cursor.attempt(lambda: _head(cursor, concepts, True)):
                heads.append((start, cursor.tokens[cursor.at].start, places, not bare))
                depth = int(not bare)
                continue
        depth += (cursor.peek() in ("(", "[", "{")) - (cursor.peek() in (")", "]", "}"))
        cursor.at += bool(cursor.peek())
    return heads


def read_plan(text: str, domain: Domain, concepts: Names) -> list[Step]:
    """The steps in a plain text. Raises `Unreadable` or `Ambiguous`."""
    heads = _heads(Cursor(text), concepts)
    if not heads and CLOSERS.get(text[0]) == text[-1]:
        text = text[1:-1].strip()
        heads = _heads(Cursor(text), concepts)
    if not heads or heads[0][0] > 0:
        raise Unreadable("Expected one step a line: a concept, a colon, and its examples.")
    steps, doubts = [], []
    ends = [head[0] for head in heads[1:]] + [len(text)]
    for number, ((_, start, places, paired), end) in enumerate(zip(heads, ends, strict=True), 1):
        written = text[start:end].strip(" \t\n;,.")
        written = written.removesuffix(")") if paired else written
        if len(places) > 1:
            doubts.append(f"Step {number} could be about more than one concept.")
        try:
            if not written and number < len(heads):
                raise Unreadable("It lists no examples. The empty set is written {}.")
            steps.append(Step(min(places), read_set(written, domain) if written else []))
        except Unreadable as error:
            raise Unreadable(f"Step {number}: {error}") from None
        except Ambiguous as error:
            doubts.append(f"Step {number}: {error}")
    if doubts:
        raise Ambiguous(doubts[0])
    return steps
