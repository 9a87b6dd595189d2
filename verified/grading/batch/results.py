"""What `grade` returns."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from verified.grading.core.key import Key
from verified.grading.core.marks import Mark, points_text, tidy


@dataclass(frozen=True)
class Student:
    id: str
    answers: dict[str, Mark]
    #: `unknown` (not on the roster), `repeated` and `late`.
    flags: tuple[str, ...] = ()

    @property
    def total(self) -> float | None:
        """None while an answer is ungraded."""
        scores = [mark.score for mark in self.answers.values() if mark.score is not None]
        return tidy(sum(scores)) if len(scores) == len(self.answers) else None

    @property
    def feedback(self) -> str:
        parts = []
        for name, mark in self.answers.items():
            score = "" if mark.level == "read" else f": {out_of(mark.score, mark.points)}"
            parts.append(f"{name}{score}\n{mark.feedback}")
        return "\n\n".join(parts)

    def to_json(self) -> dict[str, Any]:
        answers = {name: mark.to_json() for name, mark in self.answers.items()}
        return {"id": self.id, "total": self.total, "answers": answers, "flags": list(self.flags)}


@dataclass(frozen=True)
class Case:
    """Equal answers to one question that wait for a ruling."""

    code: str
    question: str
    answer: str
    verdict: str
    reason: str
    students: list[str]


@dataclass(frozen=True)
class Grades:
    key: Key = field(repr=False)
    students: list[Student]
    #: On the roster, with no submission. They get no mark, which is not a zero.
    missing: list[str]
    review: list[Case]
    written: list[Path] = field(default_factory=list)

    def flagged(self, flag: str) -> list[str]:
        return [student.id for student in self.students if flag in student.flags]

    @property
    def lists(self) -> dict[str, list[str]]:
        """The students whom the instructor should look at, by reason."""
        return {"missing": self.missing} | {
            flag: self.flagged(flag) for flag in ("unknown", "repeated", "late")
        }

    def to_json(self) -> dict[str, Any]:
        return {
            "title": self.key.title,
            "points": self.key.points,
            "students": [student.to_json() for student in self.students],
            **self.lists,
            "review": [vars(case) for case in self.review],
        }


def out_of(score: float | None, points: float) -> str:
    return "not graded yet" if score is None else f"{points_text(score)} of {points_text(points)}"
