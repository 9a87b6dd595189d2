"""How grading scales: a course of 10 questions, by the command, with a built key.

    python benchmarks/grading.py [STUDENTS ...]

Answers are the solution with examples dropped, added and shuffled, in several spellings, so few
are equal. Times are the CPU time of the whole process, which includes writing every output.
"""

import csv
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from verified.grading import assign
from verified.grading.core.key import Question

QUESTIONS = [
    ("teaching-set", "boxes:5x5", 'target = "[1,3]x[1,3]"'),
    ("teaching-set", "boxes:8x8", 'target = "[2,5]x[1,3]"'),
    ("teaching-set", "boxes:Z2", 'target = "[2,40]x[-6,9]"'),
    ("teaching-set", "intervals:30", 'target = "[7,19]"'),
    ("teaching-set", "monomials:4", 'target = "x1&!x3"'),
    ("teaching-set", "chen-cheng-tang", 'target = "h7"'),
    ("shattered-set", "boxes:5x5", ""),
    ("teaching-plan", "warmuth", ""),
    ("number", "warmuth", 'measure = "rtd"'),
    ("number", "hybrid:3", 'measure = "td_avg"'),
]
SPELLINGS = ("{0}", "({0},{1})", "{0}{1}", "{0}: {1}")


def answer(question: Question, student: str, rng: random.Random) -> str:
    seen = question.seen_by(student)
    world, spelling = seen.world, rng.choice(SPELLINGS)

    def examples(concept: object, instances: list[object]) -> str:
        chosen = [x for x in instances if rng.random() < 0.95]
        for _ in range(rng.choice((0, 0, 1, 3))):
            if world.domain.instances is None:
                chosen.append((rng.randint(-50, 50), rng.randint(-50, 50)))
            else:
                chosen.append(rng.randrange(len(world.domain.instances)))
        rng.shuffle(chosen)
        if concept is None:
            return ", ".join(map(world.instance_name, chosen))
        labelled = ((world.instance_name(x), "-+"[world.label(concept, x)]) for x in chosen)
        return "{" + ", ".join(spelling.format(*example) for example in labelled) + "}"

    if question.kind == "number":
        return rng.choice(("{}", "d = {}", "${}$")).format(seen.optimum + rng.randint(-1, 1))
    if question.kind == "teaching-plan":
        return "\n".join(f"{world.concept_name(c)}: {examples(c, x)}" for c, x in seen.witness)
    return examples(seen.target, seen.witness)


def cpu_seconds(*arguments: object) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "verified", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def measure(folder: Path, count: int, variants: bool) -> float:
    students, rng = [f"s{number:05}" for number in range(count)], random.Random(count)
    (folder / "roster.csv").write_text("\n".join(["id", *students]))
    parts = ['roster = "roster.csv"', 'variant_seed = "benchmark"' * variants]
    for number, (kind, cls, rest) in enumerate(QUESTIONS, 1):
        parts.append(f'[[question]]\nid = "q{number}"\nkind = "{kind}"\nclass = "{cls}"\n{rest}')
    (folder / "homework.toml").write_text("\n".join(parts))
    questions = assign(folder / "homework.toml", folder).key.questions
    with open(folder / "answers.csv", "w", newline="") as file:
        rows = ([s, *(answer(q, s, rng) for q in questions.values())] for s in students)
        csv.writer(file).writerows([["id", *questions], *rows])
    key = folder / "private" / "key.json"
    return cpu_seconds("grade", key, folder / "answers.csv", "--out", folder / "marks")


def main() -> None:
    print("students  variants  seconds")
    for count in [int(argument) for argument in sys.argv[1:]] or [1_000, 10_000]:
        for variants in (False, True):
            with tempfile.TemporaryDirectory() as folder:
                seconds = measure(Path(folder), count, variants)
            print(f"{count:8,}  {'yes' if variants else 'no':8}  {seconds:7.1f}", flush=True)


if __name__ == "__main__":
    main()
