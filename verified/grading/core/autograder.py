"""What the Gradescope zip runs: from a folder of one student's files to `results.json`.

Each question gives two tests. One is visible at once and says only how the answer was read. The
other holds the mark, and is shown when the instructor publishes the grades.
"""

import json
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from verified.grading.core.key import Key
from verified.grading.core.marks import READING_FAULTS, Mark, tidy
from verified.grading.core.sheets import MAX_FILE_BYTES, is_litter, read_sheet

#: Without these, Gradescope would show a student's text as HTML.
AS_TEXT = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}


def unscored(message: str) -> dict[str, Any]:
    """A result with no score at all, so that it cannot be taken for a zero."""
    output = f"Not graded: {message} Please tell your instructor."
    return {"output": output, **AS_TEXT, "extra_data": {"review": True}}


def _files(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        name = PurePosixPath(path.relative_to(folder))
        # A link could lead to the key, and the visible test would then quote from it.
        inside = path.resolve().is_relative_to(folder.resolve())
        if inside and path.is_file() and not is_litter(name):
            with path.open("rb") as file:
                yield str(name), file.read(MAX_FILE_BYTES + 1)


def _student(root: Path) -> str | None:
    """The one student on the roster whom Gradescope names as the author."""
    roster = json.loads((root / "source" / "roster.json").read_bytes())
    users = json.loads((root / "submission_metadata.json").read_bytes())["users"]
    names = [str(user.get(field) or "").casefold() for user in users for field in ("email", "sid")]
    found = {roster[name] for name in names if name in roster}
    return str(found.pop()) if len(found) == 1 else None


def _tests(name: str, mark: Mark) -> list[dict[str, Any]]:
    reading = {
        "name": f"{name}: how your answer was read",
        "status": "failed" if mark.verdict in READING_FAULTS else "passed",
        "output": mark.told("read"),
        "visibility": "visible",
    }
    result = {
        "name": name,
        "score": mark.score,
        "max_score": mark.points,
        "status": "passed" if mark.score == mark.points else "failed",
        "output": mark.feedback,
        "visibility": "after_published",
    }
    return [reading, result]


def results(root: Path) -> dict[str, Any]:
    key = Key(json.loads((root / "source" / "key.json").read_bytes()))
    student = _student(root) if key.has_variants else None
    if key.has_variants and student is None:
        return unscored("the submission does not belong to exactly one student on the roster.")
    sheet = read_sheet(_files(root / "submission"), list(key.questions))
    # Here the student sees at once that a file cannot be read, and can hand in another.
    problems, sheet.problems = sheet.problems, []
    marks = {name: sheet.mark(question, student) for name, question in key.questions.items()}
    if failed := [name for name, mark in marks.items() if mark.score is None]:
        return unscored(f"the grader failed on {', '.join(failed)}.")
    return {
        "score": tidy(sum(mark.score or 0 for mark in marks.values())),
        "output": "\n".join([*problems, "Check below that each answer was read as you meant it."]),
        **AS_TEXT,
        "stdout_visibility": "hidden",
        "extra_data": {"review": bool(problems) or any(m.needs_review for m in marks.values())},
        "tests": [test for name, mark in marks.items() for test in _tests(name, mark)],
    }


def main(root: Path) -> None:
    text = json.dumps(results(root), indent=1)
    (root / "results" / "results.json").write_text(text, encoding="utf-8")
