"""Grading a class: gather each student's attempts, mark the one that counts, apply the rulings."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from verified.classes.names import counted, some
from verified.errors import InputError
from verified.files import StrPath
from verified.grading.attempts import Attempt, candidates, day_first_readings
from verified.grading.core.key import Key, Question
from verified.grading.core.marks import Mark
from verified.grading.core.spelling import excerpt
from verified.grading.folders import read_files
from verified.grading.gradebook import Gradebook
from verified.grading.keys import open_course
from verified.grading.overrides import Overrides, case_code, read_overrides
from verified.grading.reporting import write_results
from verified.grading.results import Case, Grades, Student
from verified.grading.roster import Roster, read_roster
from verified.grading.tables import read_attempts

log = logging.getLogger("verified")

_REVIEWED_CHARACTERS = 2000


@dataclass
class _Person:
    id: str
    #: The place of the student's row in the roster and in the gradebook. The header's is 0.
    roster_row: int | None
    book_row: int | None
    attempts: list[Attempt] = field(default_factory=list)


def _people(attempts: list[Attempt], roster: Roster | None, book: Roster | None) -> list[_Person]:
    identities, nowhere = [attempt.identity for attempt in attempts], [None] * len(attempts)
    book_rows = book.match(identities) if book else nowhere
    if book:
        # The gradebook links a service's own number for a student to the email on the roster.
        identities = [
            own | {f"gradebook {k}": v for k, v in book.people.get(row or -1, {}).items()}
            for own, row in zip(identities, book_rows, strict=True)
        ]
    roster_rows = roster.match(identities) if roster else nowhere
    people: dict[object, _Person] = {}
    for attempt, roster_row, book_row in zip(attempts, roster_rows, book_rows, strict=True):
        name = roster.id(roster_row) if roster and roster_row else attempt.id
        same = roster_row or (book_row and -book_row) or (name.casefold() if "@" in name else name)
        people.setdefault(same, _Person(name, roster_row, book_row)).attempts.append(attempt)
    if roster and book:
        # And the roster links an id that the gradebook lacks to one that it has.
        unplaced = [person for person in people.values() if not person.book_row]
        rows = book.match(list(roster.people.values()))
        linked = dict(zip(roster.people, rows, strict=True))
        for person in unplaced:
            person.book_row = linked.get(person.roster_row or -1)
    return list(people.values())


class _Marker:
    def __init__(self, key: Key, overrides: Overrides, attempts: Sequence[Attempt]) -> None:
        self.key, self.overrides = key, overrides
        self.cases: dict[str, Case] = {}
        self._day_first = day_first_readings(attempts)
        self._marks: dict[tuple[str, str], Mark] = {}

    def student(self, person: _Person, known: bool) -> Student:
        rule, questions = self.key.content["attempts"], self.key.questions.values()
        attempts = person.attempts
        if rule != "best":
            attempts = candidates(attempts, rule, self._day_first)
        tries = [[self._answer(person, attempt, q) for q in questions] for attempt in attempts]
        if rule == "best":
            best = max(range(len(tries)), key=lambda at: sum(m.score or 0 for m, _ in tries[at]))
            # An attempt that could not be marked may be the best one.
            kept = [
                at
                for at, marks in enumerate(tries)
                if at == best or any(mark.score is None for mark, _ in marks)
            ]
            attempts, tries = [attempts[at] for at in kept], [tries[at] for at in kept]
        answers = {}
        for question, ((mark, case), *others) in zip(
            questions, zip(*tries, strict=True), strict=True
        ):
            text = "\n--- or ---\n".join(attempt.sheet.text(question.id) for attempt in attempts)
            if any(
                (other.verdict, other.score) != (mark.verdict, mark.score) for other, _ in others
            ):
                reason = f"The attempts differ, and it is not clear which is the {rule}."
                mark = question.without_reading("ungraded", reason)
                mark, case = self._ruled(person, question, mark, "")
            if mark.needs_review:
                shown = text[:_REVIEWED_CHARACTERS]
                new = Case(case, question.id, shown, mark.verdict, mark.reason, [])
                self.cases.setdefault(case, new).students.append(person.id)
            answers[question.id] = mark
        late = any(attempt.late for attempt in attempts)
        flags = {"unknown": not known, "repeated": len(person.attempts) > 1, "late": late}
        return Student(person.id, answers, tuple(flag for flag in flags if flags[flag]))

    def _answer(self, person: _Person, attempt: Attempt, question: Question) -> tuple[Mark, str]:
        text = attempt.sheet.text(question.id)
        if question.variation and not person.roster_row:
            reason = "The student is not on the roster, so their variant is unknown."
            mark = question.without_reading("ungraded", reason)
        elif question.variation or not text:
            mark = attempt.sheet.mark(question, person.id)
        elif (question.id, text) in self._marks:
            mark = self._marks[question.id, text]
        else:
            mark = self._marks[question.id, text] = attempt.sheet.mark(question, None)
        return self._ruled(person, question, mark, text)

    def _ruled(
        self, person: _Person, question: Question, mark: Mark, text: str
    ) -> tuple[Mark, str]:
        """The mark after any ruling, and the code of its case."""
        shared = mark.verdict != "ungraded"
        case = case_code(question.id, text if shared else f"\0{person.id}")
        if ruling := self.overrides.find(person.id, question.id, case):
            mark = ruling.applied(mark, question, person.id if person.roster_row else None)
        return mark, case


def _attempts(source: Path, key: Key, columns: Mapping[str, str]) -> list[Attempt]:
    if source.is_dir() or source.suffix.lower() == ".zip":
        attempts = read_files(source, list(key.questions))
    else:
        attempts = read_attempts(source, list(key.questions), columns)
    if not attempts:
        raise InputError(f"{source}: there are no submissions in it. Check that it is the export.")
    return attempts


def _warn(grades: Grades, overrides: Overrides) -> None:
    causes = {
        "missing": "No submission, so no mark",
        "unknown": "Not on the roster, or not in the gradebook",
        "repeated": f"Several attempts, of which the {grades.key.content['attempts']} counts",
        "late": "Late, with nothing taken off",
    }
    for flag, ids in grades.lists.items():
        if ids:
            log.warning("%s: %s.", causes[flag], some([excerpt(name) for name in ids]))
    if waiting := sum(len(case.students) for case in grades.review):
        log.warning("To review: %s.", counted(waiting, "answer"))
    for place in overrides.unused():
        log.warning("%s: this ruling fits no answer.", place)


def grade(
    assignment: StrPath,
    submissions: StrPath,
    *,
    out: StrPath | None = None,
    roster: StrPath | None = None,
    overrides: StrPath | None = None,
    columns: Mapping[str, str] | None = None,
    gradebook: StrPath | None = None,
    gradebook_column: str | None = None,
    rescale: bool = False,
) -> Grades:
    """Mark a table, folder or zip of submissions against an assignment file or a built key.

    Files are written only if `out` names a folder. Rulings are read from `overrides`, by default
    `overrides.csv` in that folder. `gradebook` is a Canvas or Moodle export to fill in a copy of.
    """
    if gradebook and out is None:
        raise InputError(f"{gradebook}: the filled-in copy needs a folder. Give --out.")
    course = open_course(assignment)
    key, source = course.key, Path(submissions)
    if roster and key.has_variants:
        raise InputError(f"{roster}: variants follow the assignment's own roster. Drop --roster.")
    roster_path = Path(roster) if roster else course.roster
    listed = read_roster(roster_path) if roster_path else None
    book = Gradebook(Path(gradebook), key, gradebook_column, rescale) if gradebook else None
    if overrides is None and out is not None and Path(out, "overrides.csv").exists():
        overrides = Path(out, "overrides.csv")
    rulings = read_overrides(Path(overrides), key) if overrides else Overrides()
    attempts = _attempts(source, key, columns or {})

    people = _people(attempts, listed, book.roster if book else None)
    marker = _Marker(key, rulings, attempts)
    students = [
        marker.student(p, bool((p.roster_row or not listed) and (p.book_row or not book)))
        for p in people
    ]
    missing = []
    if register := listed or (book and book.roster):
        present = {person.roster_row if listed else person.book_row for person in people}
        missing = [register.id(row) for row in register.people if row not in present]
    order = list(key.questions)
    cases = sorted(marker.cases.values(), key=lambda c: (order.index(c.question), -len(c.students)))
    grades = Grades(key, students, missing, cases)
    _warn(grades, rulings)
    if out is None:
        return grades
    rows = {p.book_row: s for p, s in zip(people, students, strict=True) if p.book_row}
    inputs = [assignment, source, *course.sources, roster_path, gradebook, overrides]
    written = write_results(grades, Path(out), book.filled(rows) if book else None, inputs)
    return replace(grades, written=written)
