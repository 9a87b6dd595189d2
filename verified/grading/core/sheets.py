"""From the files that one student handed in to one text for each question.

A file is either the filled-in template, with a line `q1:` before each answer, or one answer in a
file named after its question.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from verified.grading.core.key import Question
from verified.grading.core.marks import Mark
from verified.grading.core.reading.spelling import excerpt, without_html

MAX_FILE_BYTES = 2**21
MAX_FILES = 100
_MAX_VERSIONS = 10
_NOT_TEXT = {".doc", ".docx", ".heic", ".ipynb", ".jpeg", ".jpg", ".odt", ".pdf", ".png", ".rtf"}


@dataclass
class Sheet:
    #: For each question, the different answers found. More than one is for a person to settle.
    answers: dict[str, list[str]] = field(default_factory=dict)
    #: Why some of what was handed in could not be looked at.
    problems: list[str] = field(default_factory=list)

    def add(self, question: str, text: str) -> None:
        found, text = self.answers.setdefault(question, []), text.strip()
        if text and text not in found and len(found) < _MAX_VERSIONS:
            found.append(text)

    def text(self, question: str) -> str:
        return "\n--- and also ---\n".join(self.answers.get(question, ()))

    def mark(self, question: Question, student: str | None) -> Mark:
        found = self.answers.get(question.id, [])
        if not found and self.problems:
            return question.without_reading("ungraded", self.problems[0])
        marks = [question.mark(text, student) for text in found or [""]]
        if any(mark != marks[0] for mark in marks):
            return question.without_reading("ambiguous", "It is answered in more than one way.")
        return marks[0]


def is_litter(path: PurePosixPath) -> bool:
    """Whether an operating system or an editor left the file."""
    names = ("__MACOSX", "Thumbs.db", "desktop.ini")
    return any(p in names or (p.startswith((".", "~$")) and p != "..") for p in path.parts)


def _text(path: PurePosixPath, data: bytes) -> str:
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(f"is larger than {MAX_FILE_BYTES:,} bytes")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if path.suffix.lower() in _NOT_TEXT or "\0" in text:
        raise ValueError("is not a plain text file in UTF-8")
    if path.suffix.lower() in (".html", ".htm"):
        # Canvas puts the student's name above the answer, in a heading.
        start = "</h1>" if path.name.endswith("text.html") and "</h1>" in text else "</head>"
        body = text.split(start, 1)[-1].replace("<!DOCTYPE html>", "")
        return without_html(body)
    return text


def _sections(text: str, ids: dict[str, str]) -> list[tuple[str | None, str]]:
    """Each answer with its question; first, under None, whatever comes before any question."""
    names = "|".join(re.escape(name) for name in sorted(ids, key=len, reverse=True))
    start = rf"(?:question\s*)?({names})"
    inline = re.compile(rf"(?:\*\*)?{start}(?:\*\*)?\s*(?:[:)=]|\.(?!\d))(?:\*\*)?", re.IGNORECASE)
    alone = re.compile(rf"(?:#+\s*|(?!\d)){start}$", re.IGNORECASE)
    sections: list[tuple[str | None, list[str]]] = [(None, [])]
    for line in map(str.strip, text.splitlines()):
        heading = inline.match(line) or alone.match(line)
        if heading and heading[1].lower() in ids:
            sections.append((ids[heading[1].lower()], [line[heading.end() :]]))
        elif not line.startswith("#"):
            sections[-1][1].append(line)
    return [(question, "\n".join(lines)) for question, lines in sections]


def read_sheet(files: Iterable[tuple[str, bytes]], questions: Sequence[str]) -> Sheet:
    """Callers need read no more than `MAX_FILE_BYTES` + 1 bytes of a file."""
    sheet, ids = Sheet(), {question.lower(): question for question in questions}
    for name, data in files:
        path = PurePosixPath(name)
        try:
            (_, lead), *sections = _sections(_text(path, data), ids)
        except ValueError as error:
            sheet.problems.append(f"The file {excerpt(path.name)} {error}.")
            continue
        for question, answer in sections:
            sheet.add(question or "", answer)
        own = ids.get(path.stem.lower())
        if any(question == (own or questions[0]) for question, _ in sections):
            continue  # What comes before it is a name or a title.
        if own or len(ids) == 1:
            sheet.add(own or questions[0], lead)
        elif lead.strip():
            sheet.problems.append(
                f'The file {excerpt(path.name)} has no line such as "{questions[0]}:" before an '
                "answer."
            )
    return sheet
