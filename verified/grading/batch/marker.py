"""Marking one student: the attempt that counts, then the rulings, then what is left to review."""

from collections.abc import Sequence

from verified.grading.batch.overrides import Overrides, case_code
from verified.grading.batch.results import Case, Student
from verified.grading.core.key import Key, Question
from verified.grading.core.marks import Mark
from verified.grading.submissions.attempts import Attempt, candidates, day_first_readings
from verified.grading.submissions.people import Person

_REVIEWED_CHARACTERS = 2000


class Marker:
    def __init__(self, key: Key, overrides: Overrides, attempts: Sequence[Attempt]) -> None:
        self.key, self.overrides = key, overrides
        self.cases: dict[str, Case] = {}
        self._day_first = day_first_readings(attempts)
        self._marks: dict[tuple[str, str], Mark] = {}

    def student(self, person: Person, known: bool) -> Student:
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
                reason = f"The attempts differ, and it is not clear which is this student's {rule}."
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

    def _answer(self, person: Person, attempt: Attempt, question: Question) -> tuple[Mark, str]:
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

    def _ruled(self, person: Person, question: Question, mark: Mark, text: str) -> tuple[Mark, str]:
        """The mark after any ruling, and the code of its case."""
        shared = mark.verdict != "ungraded"
        case = case_code(question.id, text if shared else f"\0{person.id}")
        if ruling := self.overrides.find(person.id, question.id, case):
            mark = ruling.applied(mark, question, person.id if person.roster_row else None)
        return mark, case
