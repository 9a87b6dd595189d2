"""`assign`: everything that comes from the assignment file before anyone has answered.

`handout/` is for students and is made without the solutions. `private/` is for the instructor.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from verified.classes import ConceptClass
from verified.classes.writing import MAX_CELLS, table_text
from verified.files import StrPath
from verified.grading.core.key import Key
from verified.grading.core.marks import points_text
from verified.grading.core.sets import quoted
from verified.grading.core.worlds import Finite
from verified.grading.gradescope import autograder_zip
from verified.grading.keys import certificate, open_course
from verified.grading.output import file_stems, page, write_all
from verified.grading.roster import read_roster
from verified.grading.solving import MAX_PRINTED_CONCEPTS, MAX_PRINTED_INSTANCES
from verified.grading.wording import answer_form, description, task


@dataclass(frozen=True)
class Published:
    key: Key
    written: list[Path]

    def to_json(self) -> dict[str, Any]:
        questions = [
            {"id": q.id, "kind": q.kind, "points": q.points, "optimum": q.entry["optimum"]}
            for q in self.key.questions.values()
        ]
        files = [str(path) for path in self.written]
        return {"title": self.key.title, "questions": questions, "files": files}


def _is_printed(world: Finite) -> bool:
    return world.table.size <= MAX_PRINTED_CONCEPTS and world.table.width <= MAX_PRINTED_INSTANCES


def _rows(world: Finite) -> Iterator[tuple[str, list[bool]]]:
    for concept in world.concept_at:
        yield world.concept_name(concept), [world.label(concept, x) for x in world.instance_at]


def _class_file(number: int, world: Finite) -> str:
    form = "csv" if world.table.size * world.table.width <= MAX_CELLS else "json"
    return f"class-{number + 1}.{form}"


def _class_files(key: Key) -> Iterator[tuple[str, str]]:
    """The tables that are too large to print."""
    worlds = {q.entry["class"]: q.seen_by(None).world for q in key.questions.values()}
    for number, world in worlds.items():
        listing = key.content["classes"][number]
        if description(listing) is None and not _is_printed(world):
            table, name = world.table, _class_file(number, world)
            cls = ConceptClass.from_members(
                table.members, instances=table.instances, concepts=table.concepts
            )
            if name.endswith(".json"):
                yield name, json.dumps(cls.to_json())
                continue
            cells = zip(cls.concepts, cls.matrix.astype("u1").astype(str).tolist(), strict=True)
            rows = [["concept", *cls.instances], *([concept, *row] for concept, row in cells)]
            yield name, table_text(rows, "csv")


def _handout(key: Key, student: str | None, *, solved: bool = False) -> str:
    questions: list[dict[str, Any]] = []
    first_use: dict[tuple[int, bool], str] = {}
    for question in key.questions.values():
        seen, number = question.seen_by(student), question.entry["class"]
        shown: dict[str, Any] = {
            "id": question.id,
            "points": points_text(question.points),
            "text": question.entry["text"],
            "task": task(question, seen),
            "form": answer_form(question, seen),
            "words": description(key.content["classes"][number]),
            "target": None if seen.target is None else seen.world.concept_name(seen.target),
        }
        earlier = first_use.setdefault((number, bool(student and question.variation)), question.id)
        if shown["words"] is None and earlier != question.id:
            shown["words"] = f"The class is that of {earlier}."
        elif shown["words"] is None and not _is_printed(seen.world):
            shown["words"] = f"The class is in the file {_class_file(number, seen.world)}."
        elif shown["words"] is None:
            domain = seen.world.domain
            shown["instances"] = [quoted(name, domain) for name in domain.instances]
            shown["rows"] = list(_rows(seen.world))
        if solved:
            shown["solution"] = seen.solution()
            shown["credit"] = {v: share for v, share in question.credit.items() if share}
            shown["also"] = question.entry["also_accept"]
        questions.append(shown)
    return page(
        "handout.html",
        title=f"{key.title}: solutions" if solved else key.title,
        text=key.content["text"],
        points=points_text(key.points),
        student=student,
        solved=solved,
        questions=questions,
    )


def _template(key: Key) -> str:
    lines = [
        f"# Answers for {' '.join(key.title.split())}",
        "# Write each answer after its colon. It may run over several lines.",
        "# Save the file as plain text. Lines that start with # are ignored.",
    ]
    for question in key.questions.values():
        lines += ["", f"# {answer_form(question, question.seen_by(None))}", f"{question.id}: "]
    return "\n".join([*lines, ""])


def assign(assignment: StrPath, out: StrPath) -> Published:
    """Solve an assignment, and write its handout, answer template, key and Gradescope zip."""
    course, folder = open_course(assignment), Path(out)
    key = course.key
    roster = read_roster(course.roster) if course.roster else None
    files: dict[str, str | bytes] = {}
    if roster and key.has_variants:
        ids = [roster.id(row) for row in roster.people]
        for stem, student in zip(file_stems(ids), ids, strict=True):
            files[f"handout/variants/{stem}.html"] = _handout(key, student)
    else:
        files["handout/handout.html"] = _handout(key, None)
    files["handout/answers.txt"] = _template(key)
    files |= {f"handout/{name}": text for name, text in _class_files(key)}
    files["private/key.json"] = course.stored(folder / "private")
    files["private/solutions.html"] = _handout(key, None, solved=True)
    files["private/gradescope.zip"] = autograder_zip(key, roster)
    for stem, question in zip(file_stems(list(key.questions)), key.questions.values(), strict=True):
        if proof := certificate(key, question):
            files[f"private/certificates/{stem}.json"] = json.dumps(proof) + "\n"
    owned = (
        "handout/handout.html",
        "handout/class-*",
        "handout/variants/*",
        "private/certificates/*",
    )
    inputs = [assignment, *course.sources, course.roster]
    return Published(key, write_all(folder, files, inputs, owned))
