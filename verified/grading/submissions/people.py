"""Gathering attempts by student, through the roster and the gradebook."""

from dataclasses import dataclass, field

from verified.grading.submissions.attempts import Attempt
from verified.grading.submissions.roster import Roster


@dataclass
class Person:
    id: str
    #: The place of the student's row in the roster and in the gradebook. The header's is 0.
    roster_row: int | None
    book_row: int | None
    attempts: list[Attempt] = field(default_factory=list)


def people_of(attempts: list[Attempt], roster: Roster | None, book: Roster | None) -> list[Person]:
    identities, nowhere = [attempt.identity for attempt in attempts], [None] * len(attempts)
    book_rows = book.match(identities) if book else nowhere
    if book:
        # The gradebook links a service's own number for a student to the email on the roster.
        identities = [
            own | {f"gradebook {k}": v for k, v in book.people.get(row or -1, {}).items()}
            for own, row in zip(identities, book_rows, strict=True)
        ]
    roster_rows = roster.match(identities) if roster else nowhere
    people: dict[object, Person] = {}
    for attempt, roster_row, book_row in zip(attempts, roster_rows, book_rows, strict=True):
        name = roster.id(roster_row) if roster and roster_row else attempt.id
        same = roster_row or (book_row and -book_row) or (name.casefold() if "@" in name else name)
        people.setdefault(same, Person(name, roster_row, book_row)).attempts.append(attempt)
    if roster and book:
        # And the roster links an id that the gradebook lacks to one that it has.
        unplaced = [person for person in people.values() if not person.book_row]
        rows = book.match(list(roster.people.values()))
        linked = dict(zip(roster.people, rows, strict=True))
        for person in unplaced:
            person.book_row = linked.get(person.roster_row or -1)
    return list(people.values())
